"""Review: a person's verdict on a diagnosis. It is kept beside it, and never changes it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict

from faultchain.core.database import shared_transaction
from faultchain.core.errors import InputError
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis, Status
from faultchain.engine.store import Page
from faultchain.service.diagnoses import PAGE_SIZE, Filter, get_diagnosis, list_diagnoses
from faultchain.service.fields import Name, Note
from faultchain.service.tables import verdicts


class Judgement(BaseModel):
    """What a reviewer says."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    outcome: Literal["confirmed", "corrected", "no_fault"]
    component: Name | None = None
    """Where the fault really was. A correction gives this, the mechanism, or both."""
    mechanism: Name | None = None
    note: Note = ""
    recovery: Note = ""
    """What fixed it."""
    approve: tuple[Name, ...] = ()
    """Proposed actions, by their `action`. Faultchain records the answer and runs nothing."""
    refuse: tuple[Name, ...] = ()


class Verdict(Judgement):
    """A judgement as it is kept. `component` and `mechanism` hold the cause, if there was one."""

    permitted: tuple[str, ...] = ()
    """The approved actions that the policy allows too, on a diagnosis that was confirmed."""
    diagnosis_id: str
    reviewer: str
    created_at: datetime


@dataclass(frozen=True, slots=True)
class _Cause:
    component: str | None = None
    mechanism: str | None = None


def open_tasks(settings: Settings, limit: int = PAGE_SIZE, cursor: str | None = None) -> Page:
    """The diagnoses that await a verdict. `engine.record.review_reason` says why each does."""
    return list_diagnoses(settings, Filter(needs_review=True, reviewed=False), limit, cursor)


def give_verdict(settings: Settings, id: str, judgement: Judgement, reviewer: str) -> Verdict:
    """Any diagnosis may get one. A later verdict overrules an earlier one, and both are kept."""
    diagnosis = get_diagnosis(settings, id).diagnosis
    _check_actions(diagnosis, judgement)
    cause = _cause(diagnosis, judgement)
    allowed = {each.action for each in diagnosis.policy.decisions if each.verdict != "denied"}
    is_confirmed = judgement.outcome == "confirmed"
    verdict = Verdict(
        outcome=judgement.outcome,
        component=cause.component,
        mechanism=cause.mechanism,
        note=redact(judgement.note),
        recovery=redact(judgement.recovery),
        approve=judgement.approve,
        refuse=judgement.refuse,
        permitted=tuple(each for each in judgement.approve if is_confirmed and each in allowed),
        diagnosis_id=diagnosis.id,
        reviewer=reviewer,
        created_at=datetime.now(UTC),
    )
    row = {"diagnosis_id": diagnosis.id, "document": verdict.model_dump_json()}
    with shared_transaction(settings.home) as connection:
        connection.execute(verdicts.insert(), row)
    return verdict


def verdicts_on(settings: Settings, id: str) -> list[Verdict]:
    """By the diagnosis's whole id. The last one stands."""
    query = sa.select(verdicts.c.document).where(verdicts.c.diagnosis_id == id)
    with shared_transaction(settings.home) as connection:
        documents = connection.scalars(query.order_by(verdicts.c.number))
        return [Verdict.model_validate_json(document) for document in documents]


def _cause(diagnosis: Diagnosis, judgement: Judgement) -> _Cause:
    found = next((_Cause(c.component, c.mechanism) for c in diagnosis.candidates), _Cause())
    said = _Cause(judgement.component, judgement.mechanism)
    if judgement.outcome == "corrected":
        if not (said.component or (said.mechanism and found.component)):
            raise InputError("component", "A correction names the real cause.", "Give it.")
        return _Cause(said.component or found.component, said.mechanism)
    cause = found if judgement.outcome == "confirmed" else _Cause()
    if _Cause(said.component or cause.component, said.mechanism or cause.mechanism) != cause:
        raise InputError("outcome", "Another cause is named.", "Make the outcome `corrected`.")
    names_nothing = not found.component and diagnosis.status is not Status.NO_ANOMALY
    if judgement.outcome == "confirmed" and names_nothing:
        fix = "Correct it, or say that there was no fault."
        raise InputError("outcome", "The diagnosis names no cause to confirm.", fix)
    return cause


def _check_actions(diagnosis: Diagnosis, judgement: Judgement) -> None:
    proposed = [each.action for first in diagnosis.candidates[:1] for each in first.recovery]
    for action in (*judgement.approve, *judgement.refuse):
        if action not in proposed:
            fix = f"It proposes: {', '.join(proposed) or 'nothing'}."
            raise InputError(action, "The diagnosis does not propose this action.", fix)
        if action in judgement.approve and action in judgement.refuse:
            raise InputError(action, "It is both approved and refused.", "Choose one.")
