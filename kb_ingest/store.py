"""The entries in the data folder's database. Each write is one transaction."""

import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from faultchain.core.database import transaction
from faultchain.core.errors import NotFoundError
from faultchain.kb_ingest.entry import Entry
from faultchain.kb_ingest.tables import entries, state

# New at each change, so that an index knows when it is out of date.
GENERATION = "generation"
_PAGE = 1000


class Shelf:
    """The entries, within one transaction."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    def find(self, ids: Collection[str]) -> dict[str, Entry]:
        query = sa.select(entries.c.id, entries.c.document).where(entries.c.id.in_(ids))
        rows = self.connection.execute(query)
        return {id: Entry.model_validate_json(document) for id, document in rows}

    def numbered(self, id: str) -> tuple[int, Entry]:
        query = sa.select(entries.c.number, entries.c.document).where(entries.c.id == id)
        if not (row := self.connection.execute(query).first()):
            raise NotFoundError(f"No entry has the id {id!r}. See `faultchain kb list`.")
        return row.number, Entry.model_validate_json(row.document)

    def page(
        self, after: int = 0, *, unembedded: bool = False, size: int = _PAGE
    ) -> dict[int, Entry]:
        query = sa.select(entries.c.number, entries.c.document).where(entries.c.number > after)
        query = query.where(~entries.c.is_embedded) if unembedded else query
        rows = self.connection.execute(query.order_by(entries.c.number).limit(size))
        return {number: Entry.model_validate_json(document) for number, document in rows}

    def count(self, *, unembedded: bool = False) -> int:
        query = sa.select(sa.func.count()).select_from(entries)
        query = query.where(~entries.c.is_embedded) if unembedded else query
        return self.connection.execute(query).scalar_one()

    def put(self, changed: Sequence[Entry]) -> None:
        # Only a writer needs numpy and the stemmer.
        from faultchain.kb_ingest.features import features_of

        rows = [
            {
                "id": entry.id,
                "is_embedded": False,
                "is_placed": bool(entry.components),
                "missing": len(entry.missing),
                "features": features_of(entry).packed.tobytes(),
                "document": entry.model_dump_json(exclude_defaults=True),
            }
            for entry in changed
        ]
        if rows:
            new = insert(entries)
            again = {name: new.excluded[name] for name in rows[0]}
            self.connection.execute(new.on_conflict_do_update(["id"], set_=again), rows)
            self.set(GENERATION, uuid.uuid4().hex)

    def move(self, entry: Entry) -> None:
        """Stores an entry of which only the source changed, and whose vectors so still hold."""
        document = entry.model_dump_json(exclude_defaults=True)
        self.connection.execute(entries.update().filter_by(id=entry.id), {"document": document})

    def remove(self, numbers: Collection[int]) -> None:
        self.connection.execute(entries.delete().where(entries.c.number.in_(numbers)))
        self.set(GENERATION, uuid.uuid4().hex)

    def mark_embedded(self, numbers: Collection[int]) -> None:
        rows = entries.update().where(entries.c.number.in_(numbers))
        self.connection.execute(rows.values(is_embedded=True))
        self.set(GENERATION, uuid.uuid4().hex)

    def get(self, name: str) -> str | None:
        value: str | None = self.connection.scalar(sa.select(state.c.value).filter_by(name=name))
        return value

    def set(self, name: str, value: str) -> None:
        row = insert(state).values(name=name, value=value)
        self.connection.execute(row.on_conflict_do_update(["name"], set_={"value": value}))


@contextmanager
def open_shelf(home: Path, *, to_write: bool = False) -> Iterator[Shelf]:
    with transaction(home) as connection:
        # The driver would begin only at the first write, after what it depends on was read.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if to_write else "BEGIN")
        yield Shelf(connection)


def all_entries(home: Path) -> Iterator[Entry]:
    """In the order in which they were first ingested."""
    last = 0
    while True:
        with open_shelf(home) as shelf:
            page = shelf.page(last)
        if not page:
            return
        yield from page.values()
        last = max(page)
