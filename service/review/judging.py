"""Review: a person's verdict on a diagnosis. It is kept beside it, and never changes it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import takewhile
from typing import NamedTuple

from faultchain.core.database import shared_transaction
from faultchain.core.errors import InputError
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis, Policy, Status
from faultchain.engine.store import Page, find
from faultchain.service.diagnoses import PAGE_SIZE, Filter, count_diagnoses, list_diagnoses
from faultchain.service.keys import ADMINISTRATOR, LOCAL
from faultchain.service.review.permission import permission, with_permitted
from faultchain.service.review.verdicts import (
    Judgement,
    NewerVerdictError,
    Verdict,
    keep_verdict,
    read_verdicts,
    standing_verdicts,
)

# Many people may go by each of these, so the name does not show that a verdict is one's own.
_SHARED_NAMES = {LOCAL.name, ADMINISTRATOR.name}
_OPEN = Filter(needs_review=True, reviewed=False)


class _Cause(NamedTuple):
    component: str | None = None
    mechanism: str | None = None


def open_tasks(settings: Settings, limit: int = PAGE_SIZE, cursor: str | None = None) -> Page:
    """The diagnoses that await a verdict. `engine.store.review_reason` says why each does."""
    return list_diagnoses(settings, _OPEN, limit, cursor)


def count_open_tasks(settings: Settings) -> int:
    """How many diagnoses await a verdict."""
    return count_diagnoses(settings, _OPEN)


def give_verdict(
    settings: Settings, id: str, judgement: Judgement, reviewer: str, *, is_whole: bool = False
) -> Verdict:
    """Records a reviewer's verdict on a diagnosis, and returns it. A later verdict overrules an
    earlier one, and both are kept. A repeat is not kept again.

    It teaches at once: a repeat of the incident is given its cause. A judgement that `is_whole`,
    as that of a form which showed the standing verdict, takes only the refusals from that one.
    Raises `NewerVerdictError` if the reviewer may not have seen the standing one.
    """
    # Imported here, since to list or read verdicts needs no numpy.
    from faultchain.service.review import teaching

    diagnosis = find(id, settings.home).diagnosis
    _check_actions(diagnosis, judgement)
    judgement = teaching.with_checked_names(judgement, diagnosis, settings)
    with shared_transaction(settings.home, exclusive=True) as connection:
        earlier = read_verdicts(connection, diagnosis.id)
        if (judgement.after or 0) > len(earlier):
            problem = f"The diagnosis has no verdict {judgement.after}."
            raise InputError("after", problem, "Give the `number` of the last one, or 0.")
        # Until it has a verdict of its own, one on the same files may stand for it.
        carried = [] if earlier else [*standing_verdicts(connection, [diagnosis]).values()]
        seen = carried or earlier[: judgement.after]
        verdict = _following(seen, diagnosis, judgement, reviewer, is_whole)
        verdict = teaching.with_title(verdict, judgement, connection)
        policy = permission(diagnosis, verdict, settings)
        if carried and judgement.after is None and _lifts_a_refusal(verdict, policy, carried):
            raise NewerVerdictError(carried[0])
        if earlier:
            standing = with_permitted(earlier[-1], permission(diagnosis, earlier[-1], settings))
            if verdict.repeats(standing):
                return standing
            is_blind = judgement.after is None and _lifts_a_refusal(verdict, policy, earlier)
            if is_blind or verdict.number <= standing.number:
                raise NewerVerdictError(standing)
        verdict = with_permitted(verdict, policy)
        teaching.keep_lesson(connection, keep_verdict(connection, verdict), verdict, diagnosis)
    teaching.update_entry(settings, diagnosis, [*earlier, verdict])
    return verdict


def verdicts_on(settings: Settings, id: str) -> list[Verdict]:
    """The verdicts on the diagnosis with this whole id, in order. The last one stands."""
    with shared_transaction(settings.home) as connection:
        found = read_verdicts(connection, id)
    if not any(each.approve for each in found):
        return found
    policy = permission(find(id, settings.home).diagnosis, found[-1], settings)
    return [with_permitted(each, policy) for each in found]


def _following(
    seen: Sequence[Verdict],
    diagnosis: Diagnosis,
    judgement: Judgement,
    reviewer: str,
    is_whole: bool,
) -> Verdict:
    """The judgement, with what it leaves out taken from the last verdict of `seen`.

    A refusal lasts until the action is approved, and the fix is the last fault's. Approvals
    and the note were about one cause, and end with it.
    """
    refused, number = (seen[-1].refuse, seen[-1].number) if seen else ((), 0)
    seen = () if is_whole else seen
    last = seen[-1] if seen else None
    cause = _cause(diagnosis, judgement, last)
    is_same = last and last.outcome == judgement.outcome and _cause_in(last) == cause
    approved, note = (last.approve, last.note) if last and is_same else ((), "")
    faults = (each.recovery for each in reversed(seen) if each.outcome != "no_fault")
    recovery = "" if judgement.outcome == "no_fault" else next(faults, "")
    return Verdict(
        outcome=judgement.outcome,
        component=cause.component,
        mechanism=cause.mechanism,
        note=redact(judgement.note) or note,
        recovery=redact(judgement.recovery) or recovery,
        approve=_joined(approved, judgement.approve, but=judgement.refuse),
        refuse=_joined(refused, judgement.refuse, but=judgement.approve),
        diagnosis_id=diagnosis.id,
        reviewer=reviewer,
        created_at=datetime.now(UTC),
        number=number + 1,
    )


def _joined(old: Sequence[str], new: Sequence[str], but: Sequence[str]) -> tuple[str, ...]:
    return tuple(action for action in dict.fromkeys([*old, *new]) if action not in but)


def _lifts_a_refusal(verdict: Verdict, policy: Policy, earlier: Sequence[Verdict]) -> bool:
    """Whether it frees an action that someone else holds back. `policy` is the answer under it."""
    freed = {each.action for each in policy.decisions if each.verdict == "permitted"}
    own = {verdict.reviewer} - _SHARED_NAMES
    return any(_held_back_by(action, earlier) - own for action in {*freed, *verdict.approve})


def _held_back_by(action: str, earlier: Sequence[Verdict]) -> set[str]:
    holding = takewhile(lambda each: each.holds_back(action), reversed(earlier))
    return {each.reviewer for each in holding}


def _cause_in(said: Judgement | Verdict) -> _Cause:
    return _Cause(said.component, said.mechanism)


def _cause(diagnosis: Diagnosis, judgement: Judgement, last: Verdict | None) -> _Cause:
    found = next((_Cause(c.component, c.mechanism) for c in diagnosis.candidates), _Cause())
    said = _cause_in(judgement)
    if judgement.outcome == "corrected":
        if last and last.outcome == "corrected" and said in (_Cause(), _Cause(last.component)):
            return _cause_in(last)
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
