"""A person's verdicts on a diagnosis, as they are said and as they are kept."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, Self

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from faultchain.core.database import diagnoses
from faultchain.core.documented import Documented
from faultchain.core.errors import ConflictError, InputError
from faultchain.core.mechanisms import UNCLASSIFIED, mechanism_title
from faultchain.core.redaction import redact
from faultchain.engine.diagnosis import Diagnosis, Review, Status
from faultchain.engine.store import as_column
from faultchain.service.fields import Name, Note
from faultchain.service.tables import verdicts

_among = verdicts.alias()
_last = sa.select(sa.func.max(_among.c.number)).correlate(diagnoses)
STANDING = sa.func.coalesce(
    _last.where(_among.c.diagnosis_id == diagnoses.c.id).scalar_subquery(),
    _last.where(_among.c.fingerprint == diagnoses.c.fingerprint).scalar_subquery(),
)
"""For a row of `diagnoses`, the row of its last verdict, or else of the last on the same files."""


class _Said(Documented, BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    outcome: Literal["confirmed", "corrected", "no_fault"]
    component: Name | None = None
    """Where the fault really was. A correction gives this, the mechanism, or both."""
    mechanism: Name | None = None
    """An id or a title, in any letter case."""
    mechanism_title: Name | None = None
    """Declares a mechanism that no rule knows. It is ignored for a known one."""
    note: Note = ""
    recovery: Note = ""
    """What fixed it."""
    approve: tuple[Name, ...] = ()
    """Proposed actions, by their `action`. Faultchain records the answer and runs nothing."""
    refuse: tuple[Name, ...] = ()


class Judgement(_Said):
    """What a reviewer says. What it leaves out is taken from the standing verdict."""

    after: int | None = Field(default=None, ge=0)
    """The `number` of the last verdict that the reviewer saw, or 0. A newer one refuses this."""

    @classmethod
    def checked(cls, said: Mapping[str, object]) -> Self:
        """The judgement with these fields. Raises `InputError` at the first that is wrong."""
        try:
            return cls.model_validate(said)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(str(first["loc"][0]), f"{first['msg']}.") from None


class Verdict(_Said):
    """A judgement as it is kept. `component` and `mechanism` hold the cause, if there was one."""

    permitted: tuple[str, ...] = ()
    """Those of the approved actions that may run now, as the diagnosis's `policy` says."""
    diagnosis_id: str
    reviewer: str
    created_at: datetime
    number: int = 0
    """Its place among the verdicts on this diagnosis, from 1."""

    def holds_back(self, action: str) -> bool:
        """Whether the verdict stops an action: it refuses it, or confirms no diagnosis."""
        return action in self.refuse or self.outcome != "confirmed"

    def review(self) -> Review:
        """The verdict in the short form that a diagnosis carries as its `review`."""
        said = self.model_dump(include=set(Review.model_fields))
        if self.mechanism and self.mechanism != UNCLASSIFIED:
            said["mechanism_title"] = self.mechanism_title or mechanism_title(self.mechanism)
        return Review(**said, time=self.created_at)

    def repeats(self, other: "Verdict") -> bool:
        """Whether the same reviewer said exactly the same in the other verdict."""
        return all(getattr(self, f) == getattr(other, f) for f in (*_Said.model_fields, "reviewer"))


class NewerVerdictError(ConflictError):
    """The reviewer may not have seen the standing verdict."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict
        said = [verdict.outcome.replace("_", " ")]
        said += [f"refused {action}" for action in verdict.refuse]
        said += [f"approved {action}" for action in verdict.approve]
        note = f' Its note: "{verdict.note}"' if verdict.note else ""
        which = f"verdict {verdict.number}" if verdict.number else "a verdict on the same files"
        super().__init__(
            f"Nothing was recorded, since {verdict.reviewer} gave {which}:"
            f" {', '.join(said)}.{note}",
            f'To overrule it, send "after": {verdict.number}.',
        )


def read_verdicts(connection: sa.Connection, id: str) -> list[Verdict]:
    """The verdicts on the diagnosis with this whole id, the earliest first. `permitted` is as it
    was stored.
    """
    query = sa.select(verdicts.c.document).where(verdicts.c.diagnosis_id == id)
    stored = connection.scalars(query.order_by(verdicts.c.number))
    return [_opened(document, number) for number, document in enumerate(stored, 1)]


def standing_verdicts(connection: sa.Connection, of: Sequence[Diagnosis]) -> dict[str, Verdict]:
    """The verdict that stands for each diagnosis that has one, by the diagnosis's id. One that was
    given on another diagnosis of the same files has the `number` 0.
    """
    by_id = {each.id: each for each in of}
    own = sa.select(sa.func.count()).where(_among.c.diagnosis_id == diagnoses.c.id)
    query = sa.select(diagnoses.c.id, verdicts.c.document, own.scalar_subquery())
    query = query.join_from(diagnoses, verdicts, verdicts.c.number == STANDING)
    found = {}
    for id, document, number in connection.execute(query.where(diagnoses.c.id.in_(by_id))):
        verdict = _opened(document, number)
        found[id] = verdict if number else _carried_over(verdict, by_id[id])
    return found


def _carried_over(verdict: Verdict, diagnosis: Diagnosis) -> Verdict:
    """The cause and the refusals hold. The approvals were of another diagnosis's proposals."""
    found = next(((each.component, each.mechanism) for each in diagnosis.candidates), (None, None))
    is_same, outcome = found == (verdict.component, verdict.mechanism), verdict.outcome
    if is_same and diagnosis.status is Status.DIAGNOSED:
        outcome = "confirmed"
    elif outcome == "confirmed" and not is_same:
        outcome = "corrected" if verdict.component else "no_fault"
    return verdict.model_copy(update={"outcome": outcome, "approve": (), "permitted": ()})


def _opened(document: str, number: int) -> Verdict:
    verdict = Verdict.model_validate_json(document)
    # Masked again, since one may be from before some kind of secret was known.
    texts = {"note": redact(verdict.note), "recovery": redact(verdict.recovery)}
    return verdict.model_copy(update={"number": number, **texts})


def keep_verdict(connection: sa.Connection, verdict: Verdict) -> int:
    """Stores a verdict, and returns its place among the verdicts on all diagnoses."""
    fingerprint = sa.select(diagnoses.c.fingerprint).where(diagnoses.c.id == verdict.diagnosis_id)
    insert = verdicts.insert().values(
        diagnosis_id=verdict.diagnosis_id,
        document=verdict.model_dump_json(exclude={"number"}),
        fingerprint=fingerprint.scalar_subquery(),
        component=as_column(verdict.component),
    )
    place: int = connection.execute(insert.returning(verdicts.c.number)).scalar_one()
    return place
