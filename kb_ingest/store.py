"""The entries in the data folder's database. Each write is one transaction."""

import unicodedata
import uuid
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from faultchain.core.database import transaction
from faultchain.core.errors import NotFoundError
from faultchain.core.mechanisms import mechanism_title
from faultchain.core.text import listed
from faultchain.kb_ingest.entry import COMPANIONS, Entry, FieldName
from faultchain.kb_ingest.tables import entries, state

# New at each change, so that an index knows when it is out of date.
GENERATION = "generation"
_FEATURES = "features"
# The state has a row named so for each duplicate, which holds the id of the entry that it is in.
_DUPLICATE = "duplicate "
_PAGE = 1000
_MOST_SUGGESTED = 5


class EntryStore:
    """The entries, within one transaction."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    def find(self, ids: Collection[str]) -> dict[str, Entry]:
        """The entries that have these ids, by id. Unknown and merged ids are left out."""
        query = sa.select(entries.c.id, entries.c.document).where(entries.c.id.in_(ids))
        rows = self.connection.execute(query)
        return {id: Entry.model_validate_json(document) for id, document in rows}

    def with_prefix(self, prefix: str) -> list[Entry]:
        """The tickets whose id starts so, merged ones too."""
        every = _all_ids().c.id
        ids = self.connection.scalars(
            sa.select(every).where(every.startswith(prefix, autoescape=True))
        ).all()
        return [self.holding(id)[1].ticket(id) for id in ids]

    def numbered(self, id: str) -> tuple[int, Entry]:
        """The number and the entry with exactly this id. Raises `NotFoundError` for an unknown or a
        merged one.
        """
        query = sa.select(entries.c.number, entries.c.document).where(entries.c.id == id)
        if not (row := self.connection.execute(query).first()):
            if kept := self.get(_DUPLICATE + id):
                raise NotFoundError(
                    f"{id!r} was merged into {kept!r}.",
                    "Use that id, or undo the merge.",
                    cli_fix="Use that id, or undo it with `faultchain kb unmerge`.",
                )
            # `OPS-1` may be a ticket that was never ingested, so only reading takes it for OPS-12.
            longer = listed(self._ids_starting(id), _MOST_SUGGESTED)
            fix = f"Give a whole id, such as {longer}." if longer else ""
            cli_fix = fix or "See `faultchain kb list`."
            raise NotFoundError(f"No entry has the id {id!r}.", fix, cli_fix=cli_fix)
        return row.number, Entry.model_validate_json(row.document)

    def merged_into(self, ids: Collection[str]) -> dict[str, Entry]:
        """For each of these ids that is a duplicate's, the entry that it is in."""
        names = [_DUPLICATE + id for id in ids]
        rows = self.connection.execute(state.select().where(state.c.name.in_(names)))
        kept = {name.removeprefix(_DUPLICATE): id for name, id in rows}
        found = self.find({*kept.values()}) if kept else {}
        return {duplicate: found[id] for duplicate, id in kept.items()}

    def holding(self, id: str) -> tuple[int, Entry]:
        """The entry with this id, or the one that it was merged into."""
        return self.numbered(self.get(_DUPLICATE + id) or id)

    def mechanisms(self) -> dict[str, str]:
        """The titles, by id, of the mechanisms that entries have."""
        id, title = (_member(name) for name in ("mechanism", "mechanism_title"))
        query = sa.select(id, sa.func.max(title)).where(id.is_not(None)).group_by(id)
        return {row[0]: row[1] or mechanism_title(row[0]) for row in self.connection.execute(query)}

    def opened(self, numbers: Collection[int]) -> dict[int, str | None]:
        """When each entry's ticket was opened, as ISO text or None, by the entry's number."""
        query = sa.select(entries.c.number, _member("opened")).where(entries.c.number.in_(numbers))
        return {row[0]: row[1] for row in self.connection.execute(query)}

    def starting_with(self, start: str) -> Entry:
        """The entry with this id, or else the only one whose id starts so, in any letter case."""
        ids = self._ids_starting(start)
        if ids[1:]:
            several = listed(ids, _MOST_SUGGESTED)
            raise NotFoundError(f"Several ids start with {start!r}: {several}. Give more of it.")
        return self.holding(ids[0] if ids else start)[1]

    def _ids_starting(self, start: str) -> list[str]:
        typed = unicodedata.normalize("NFKC", start).strip()
        every = _all_ids().c.id
        query = sa.select(every).where((every == start) | every.istartswith(typed, autoescape=True))
        ids = sorted(self.connection.scalars(query)) if typed else []
        return [id for id in ids if id == start] or [i for i in ids if len(i) == len(typed)] or ids

    def numbers_of(self, ids: Collection[str]) -> list[int]:
        """The numbers of the entries that have one of these ids in any letter case, or a duplicate
        that has.
        """
        if not ids:
            return []
        every = _all_ids().c.id
        found = self.connection.scalars(sa.select(every).where(every.collate("NOCASE").in_(ids)))
        return [self.holding(id)[0] for id in found.all()]

    def page(
        self, after: int = 0, *, unembedded: bool = False, size: int = _PAGE
    ) -> dict[int, Entry]:
        """Up to `size` entries with numbers above `after`, by number and in that order."""
        query = sa.select(entries.c.number, entries.c.document).where(entries.c.number > after)
        query = query.where(~entries.c.is_embedded) if unembedded else query
        rows = self.connection.execute(query.order_by(entries.c.number).limit(size))
        return {number: Entry.model_validate_json(document) for number, document in rows}

    def pages(self) -> Iterator[dict[int, Entry]]:
        """Yields all the entries, a page at a time."""
        last = 0
        while page := self.page(last):
            yield page
            last = max(page)

    def latest(
        self, mechanism: str | None, lacking: Collection[FieldName], skip: int, limit: int
    ) -> tuple[list[Entry], int]:
        """A page of the entries of a mechanism that lack any of some fields, and how many there are
        in all.

        The last to be added comes first. The empty mechanism is that of entries without one.
        """
        tests = [sa.or_(*map(_lacks, lacking))] if lacking else []
        if mechanism is not None:
            tests.append(sa.func.coalesce(_member("mechanism"), "") == mechanism)
        query = sa.select(entries.c.document).where(*tests).order_by(entries.c.number.desc())
        documents = self.connection.scalars(query.offset(skip).limit(limit))
        found = [Entry.model_validate_json(document) for document in documents]
        count = sa.select(sa.func.count()).select_from(entries).where(*tests)
        return found, self.connection.execute(count).scalar_one()

    def count(self, *, unembedded: bool = False) -> int:
        """How many entries there are or, with `unembedded`, how many await an embedding."""
        query = sa.select(sa.func.count()).select_from(entries)
        query = query.where(~entries.c.is_embedded) if unembedded else query
        return self.connection.execute(query).scalar_one()

    def put(self, changed: Sequence[Entry]) -> None:
        """Adds or replaces entries with their feature vectors, and marks them to be embedded."""
        # Only a writer needs numpy and the stemmer.
        from faultchain.kb_ingest.search.features import VERSION, features_of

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
            if not self.get(GENERATION):
                self.set(_FEATURES, VERSION)
            self._forget_duplicates([entry.id for entry in changed])
            for entry in changed:
                for each in entry.duplicates:
                    self.set(_DUPLICATE + each.id, entry.id)
            new = insert(entries)
            again = {name: new.excluded[name] for name in rows[0]}
            self.connection.execute(new.on_conflict_do_update(["id"], set_=again), rows)
            self.set(GENERATION, uuid.uuid4().hex)

    def renew_features(self) -> None:
        """Makes the feature vectors again if another version made them. Embeddings stay."""
        from faultchain.kb_ingest.search.features import VERSION, features_of

        if self.get(_FEATURES) == VERSION:
            return
        self.set(_FEATURES, VERSION)
        update = entries.update().where(entries.c.number == sa.bindparam("row"))
        for page in self.pages():
            rows = [
                {"row": n, "features": features_of(e).packed.tobytes()} for n, e in page.items()
            ]
            self.connection.execute(update, rows)
        self.set(GENERATION, uuid.uuid4().hex)

    def move(self, entry: Entry) -> None:
        """Stores an entry of which only the source changed, and whose vectors so still hold."""
        document = entry.model_dump_json(exclude_defaults=True)
        self.connection.execute(entries.update().filter_by(id=entry.id), {"document": document})

    def remove(self, numbers: Collection[int]) -> None:
        """Deletes the entries with these numbers, and their duplicates. Embeddings stay."""
        self._forget_duplicates(sa.select(entries.c.id).where(entries.c.number.in_(numbers)))
        self.connection.execute(entries.delete().where(entries.c.number.in_(numbers)))
        self.set(GENERATION, uuid.uuid4().hex)

    def mark_embedded(self, numbers: Collection[int]) -> None:
        """Records that these entries' embeddings are up to date."""
        rows = entries.update().where(entries.c.number.in_(numbers))
        self.connection.execute(rows.values(is_embedded=True))
        self.set(GENERATION, uuid.uuid4().hex)

    def get(self, name: str) -> str | None:
        """A value of the knowledge base's own state, such as its generation, or None."""
        value: str | None = self.connection.scalar(sa.select(state.c.value).filter_by(name=name))
        return value

    def set(self, name: str, value: str) -> None:
        """Writes a value of the knowledge base's own state."""
        row = insert(state).values(name=name, value=value)
        self.connection.execute(row.on_conflict_do_update(["name"], set_={"value": value}))

    def _forget_duplicates(self, of: "Sequence[str] | sa.Select[tuple[str]]") -> None:
        self.connection.execute(state.delete().where(_is_duplicate(), state.c.value.in_(of)))


def _is_duplicate() -> sa.ColumnElement[bool]:
    return state.c.name.startswith(_DUPLICATE)


def _all_ids() -> sa.Subquery:
    merged = sa.select(sa.func.substr(state.c.name, len(_DUPLICATE) + 1)).where(_is_duplicate())
    return sa.union_all(sa.select(entries.c.id), merged).subquery()


def _member(name: str) -> sa.ColumnElement[str]:
    return sa.func.json_extract(entries.c.document, f"$.{name}")


def _lacks(name: FieldName) -> sa.ColumnElement[bool]:
    """The opposite of `Entry.has`. A document leaves out what is empty."""
    return sa.func.coalesce(_member(name), _member(COMPANIONS.get(name, name)), 0) == 0


@contextmanager
def open_entry_store(home: Path, *, to_write: bool = False) -> Iterator[EntryStore]:
    """Yields the entries in one transaction. `to_write` takes the write lock at once."""
    with transaction(home) as connection:
        # The driver would begin only at the first write, after what it depends on was read.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if to_write else "BEGIN")
        yield EntryStore(connection)


def all_entries(home: Path) -> Iterator[Entry]:
    """Yields every entry, in the order in which they were first ingested."""
    last = 0
    while True:
        with open_entry_store(home) as entry_store:
            page = entry_store.page(last)
        if not page:
            return
        yield from page.values()
        last = max(page)
