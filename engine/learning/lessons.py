"""Lessons: what each standing verdict says of its incident, with that incident's feature vector."""

import re
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

import numpy as np
import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict

from faultchain.core.database import (
    FILE_NAME,
    diagnoses,
    is_shared,
    metadata,
    shared_transaction,
    upsert,
)
from faultchain.core.documented import Documented
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.times import is_dated
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.learning.features import SKETCH_LENGTH, FeatureVector

# So many of the nearest by their sketches are compared in full.
SHORTLIST = 120
# Sketches are stored this many to a row: ten thousand rows take longer to read than all the rest.
PAGE = 256

lessons = sa.Table(
    "lessons",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("diagnosis_id", sa.String, nullable=False, unique=True, index=True),
    # Its diagnosis has no vector, and its bundle has not been looked for yet.
    sa.Column("is_pending", sa.Boolean, nullable=False, index=True),
    sa.Column("digest", sa.String, index=True),
    sa.Column("document", sa.Text, nullable=False),
    sa.Column("vector", sa.LargeBinary),
)

sketches = sa.Table(
    "lesson_sketches",
    metadata,
    sa.Column("page", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

mechanisms = sa.Table(
    "mechanisms",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("title", sa.Text, nullable=False),
)

Cause = tuple[str | None, str]
"""A component, or None if there was no fault, and a mechanism."""


class Lesson(Documented, BaseModel):
    """What a reviewer's verdict teaches: an incident's cause and fix, or that it was no fault."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    number: int
    """Its verdict's place among all verdicts."""
    diagnosis_id: str
    component: str | None
    """None if there was no fault."""
    mechanism: str | None = None
    mechanism_title: str | None = None
    note: str = ""
    recovery: str = ""
    title: str | None = None
    began: datetime | None = None
    named: tuple[str, ...] = ()
    """The entities that its texts name."""
    was_ruled_out: bool = False
    """The diagnosis had ruled this cause out, and the reviewer knew better."""

    @property
    def cause(self) -> Cause:
        """Its component, or None for no fault, and its mechanism, or else `unclassified`."""
        return self.component, self.mechanism or UNCLASSIFIED

    def about(self, diagnosis: Diagnosis) -> "Lesson":
        """A copy with what a later diagnosis will say of this one, such as its title and start."""
        start = diagnosis.window.start
        told = re.sub(r"[-_ ]", "", f"{diagnosis.title}{self.note}{self.recovery}").lower()
        named = [name for name in diagnosis.scope if re.sub(r"[-_ ]", "", name).lower() in told]
        update = {
            "title": diagnosis.title,
            "was_ruled_out": self.cause
            in {(e.component, e.mechanism) for e in diagnosis.ruled_out},
            "began": start if is_dated(start) else None,
            "named": tuple(filter(None, {self.component: 0} | dict.fromkeys(named))),
        }
        return self.model_copy(update=update)


def entry_id(diagnosis_id: str) -> str:
    """The id of the knowledge entry that may be made from a diagnosis."""
    return f"diagnosis-{diagnosis_id}"


def teach(connection: sa.Connection, lesson: Lesson) -> None:
    """Stores a lesson, in place of any earlier one on that diagnosis or on the same data.

    The transaction must be exclusive.
    """
    own = diagnoses.c.id == lesson.diagnosis_id
    packed = connection.scalar(sa.select(diagnoses.c.vector).where(own))
    vector = FeatureVector(packed) if packed else None
    same = lessons.c.diagnosis_id == lesson.diagnosis_id
    same |= lessons.c.digest == vector.digest if vector else sa.false()
    numbers = connection.scalars(sa.select(lessons.c.number).where(same)).all()
    is_outdated = max(numbers, default=0) > lesson.number
    for number in numbers:
        if number <= lesson.number:
            connection.execute(lessons.delete().where(lessons.c.number == number))
            _set_sketch(connection, number, bytes(SKETCH_LENGTH))
    if is_outdated:
        return
    row = {
        "number": lesson.number,
        "diagnosis_id": lesson.diagnosis_id,
        "is_pending": vector is None,
        "digest": vector and vector.digest,
        "document": lesson.model_dump_json(),
        "vector": packed,
    }
    connection.execute(lessons.insert(), row)
    if lesson.mechanism and lesson.mechanism_title:
        declared = {"id": lesson.mechanism, "title": lesson.mechanism_title.replace("\0", "")}
        connection.execute(upsert(connection, mechanisms).on_conflict_do_nothing(), declared)
    # Where nothing moved, the little that did is noise, and would match only by chance.
    if vector and vector.stands_out:
        _set_sketch(connection, lesson.number, vector.sketch().tobytes())


def _set_sketch(connection: sa.Connection, number: int, sketch: bytes) -> None:
    page, slot = divmod(number, PAGE)
    stored = connection.scalar(sa.select(sketches.c.content).where(sketches.c.page == page))
    content = bytearray((stored or b"").ljust((slot + 1) * SKETCH_LENGTH, b"\0"))
    content[slot * SKETCH_LENGTH : (slot + 1) * SKETCH_LENGTH] = sketch
    row = {"page": page, "content": bytes(content)}
    connection.execute(
        upsert(connection, sketches)
        .values(row)
        .on_conflict_do_update(index_elements=["page"], set_=row)
    )


def vector_of(id: str, home: Path) -> FeatureVector | None:
    """The feature vector of the diagnosis with this whole id. None if it was stored without one."""
    query = sa.select(diagnoses.c.vector, diagnoses.c.features).where(diagnoses.c.id == id)
    with shared_transaction(home) as connection:
        packed, features = connection.execute(query).one()
    return FeatureVector.restored(packed, features) if packed else None


def has_lessons(home: Path) -> bool:
    """Whether any verdict has left a lesson. It creates no database to find out."""
    if not (is_shared() or (home / FILE_NAME).is_file()):
        return False
    with shared_transaction(home) as connection:
        return connection.scalar(sa.select(lessons.c.number).limit(1)) is not None


def nearest(
    home: Path, vector: FeatureVector, exclude: Collection[str] = ()
) -> list[tuple[Lesson, FeatureVector]]:
    """The lessons that may be like this incident, the earliest first.

    `exclude` are diagnoses' ids. With any, a lesson on this very data is left out too.
    """
    with shared_transaction(home) as connection:
        pages = connection.execute(sketches.select().order_by(sketches.c.page)).all()
        if not pages:
            return []
        stored = np.frombuffer(
            b"".join(e.ljust(PAGE * SKETCH_LENGTH, b"\0") for _, e in pages), np.int8
        )
        stored = stored.reshape(-1, SKETCH_LENGTH)
        # A sketch has the length 127, so no sum of products overflows.
        alike = np.einsum("ij,j", stored, vector.sketch(), dtype=np.int16)
        numbers = (PAGE * np.array([page for page, _ in pages])[:, None] + np.arange(PAGE)).ravel()
        used = np.flatnonzero(stored.view(np.int64).any(axis=1))[::-1]
        best = numbers[used[np.argsort(-alike[used], kind="stable")[:SHORTLIST]]]
        query = sa.select(lessons.c.document, lessons.c.vector).order_by(lessons.c.number)
        query = query.where(lessons.c.number.in_(best.tolist()))
        if exclude:
            query = query.where(lessons.c.diagnosis_id.not_in(exclude))
            query = query.where(lessons.c.digest != vector.digest)
        rows = connection.execute(query).all()
    return [(Lesson.model_validate_json(text), FeatureVector(packed)) for text, packed in rows]


def withdrawn_entries(home: Path, ids: Collection[str]) -> set[str]:
    """Those of the entries that were made from a diagnosis in which there was no fault after all.

    A verdict removes its entry, but not from another server, and did not in an earlier release.
    """
    made_from = [id.removeprefix(entry_id("")) for id in ids]
    query = sa.select(lessons.c.document).where(lessons.c.diagnosis_id.in_(made_from))
    with shared_transaction(home) as connection:
        said = map(Lesson.model_validate_json, connection.scalars(query))
        return {entry_id(each.diagnosis_id) for each in said if each.component is None}


def without_vectors(home: Path, *, pending: bool) -> list[Lesson]:
    """The lessons that cannot teach yet, the newest first. Or only those that are `pending`."""
    lacking = lessons.c.is_pending == sa.true() if pending else lessons.c.digest.is_(None)
    query = sa.select(lessons.c.document).where(lacking).order_by(lessons.c.number.desc())
    with shared_transaction(home) as connection:
        return list(map(Lesson.model_validate_json, connection.scalars(query)))


def declared_mechanisms(connection: sa.Connection) -> dict[str, str]:
    """The title of each mechanism that a reviewer declared."""
    return {row.id: row.title for row in connection.execute(mechanisms.select())}
