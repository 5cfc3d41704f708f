"""A diagnosis's page, with its verdicts and the form that gives one."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from faultchain.api.http.access import Configured, Writer
from faultchain.api.web.pages import diagnosis_page
from faultchain.api.web.recent_exhibits import Recent, RecentExhibits
from faultchain.api.web.visits import new_pages, redirect, visit
from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Decision, Diagnosis, Proposal
from faultchain.engine.store import review_reason
from faultchain.service.diagnoses import get_diagnosis
from faultchain.service.fields import LONGEST_NAME, LONGEST_NOTE
from faultchain.service.review.judging import give_verdict, verdicts_on
from faultchain.service.review.permission import permission, standing_verdict
from faultchain.service.review.teaching import mechanisms_to_offer
from faultchain.service.review.verdicts import Judgement, NewerVerdictError, Verdict

_CAUSE = ("component", "mechanism", "mechanism_title")
_TEXTS = ("note", "recovery")
# Begins the name of each action's field, which says approve or refuse.
_ACTION = "action:"

router = new_pages()


@dataclass(frozen=True, slots=True)
class _Action:
    """A verdict answers all proposals of one name at once."""

    name: str
    proposals: list[tuple[Proposal, Decision]]
    """Each with what the policy says of it before any verdict."""

    @property
    def is_denied(self) -> bool:
        return all(decision.verdict == "denied" for _, decision in self.proposals)


@router.get("/diagnoses/{id}")
def diagnosis(request: Request, id: str, settings: Configured, exhibits: Recent) -> Response:
    """Shows a diagnosis, with its verdicts and the form that gives one."""
    return HTMLResponse(_with_review(request, id, settings, exhibits, sent=None, errors={}))


@router.get("/diagnoses/{id}/file")
def diagnosis_file(id: str, settings: Configured, exhibits: Recent) -> Response:
    """Downloads a diagnosis as one HTML file that needs nothing else."""
    record = get_diagnosis(settings, id)
    text = diagnosis_page(record.diagnosis, exhibits.of(record))
    name = f"diagnosis-{record.diagnosis.id}.html"
    return HTMLResponse(text, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@router.post("/diagnoses/{id}")
async def judge(
    request: Request, id: str, settings: Configured, exhibits: Recent, caller: Writer
) -> Response:
    """Records the verdict in the form, or shows the form again with what is wrong."""
    form = await request.form(max_files=0)
    sent = {name: str(value).replace("\r\n", "\n") for name, value in form.items()}
    try:
        verdict = await run_in_threadpool(
            give_verdict, settings, id, _judgement(sent), caller.name, is_whole=True
        )
        # A correction heads the page. A confirmation, and what it permits, follow the answer.
        place = "standing" if verdict.outcome == "confirmed" else "top"
        return redirect(f"/diagnoses/{verdict.diagnosis_id}#{place}")
    except InputError as error:
        field = error.field if error.field in (*_CAUSE, *_TEXTS) else "outcome"
        status, errors = HTTPStatus.UNPROCESSABLE_ENTITY, {field: error.advice}
    except NewerVerdictError as error:
        said = f"{error.problem} To overrule it, record yours again."
        status, errors = HTTPStatus.CONFLICT, {"outcome": said}
        # The form now shows that verdict, so it takes its number.
        sent.pop("after", None)
    text = await run_in_threadpool(_with_review, request, id, settings, exhibits, sent, errors)
    return HTMLResponse(text, status)


def _judgement(sent: Mapping[str, str]) -> Judgement:
    """The form hides the fields that its outcome has no use for, and sends them all the same."""
    outcome = sent.get("outcome")
    shown = ("outcome", "after", *_TEXTS, *(_CAUSE if outcome == "corrected" else ()))
    actions = {n.removeprefix(_ACTION): way for n, way in sent.items() if n.startswith(_ACTION)}
    ways = ("approve", "refuse") if outcome == "confirmed" else ("refuse",)
    return Judgement.checked(
        {name: sent[name] for name in shown if sent.get(name, "").strip()}
        | {way: [name for name in actions if actions[name] == way] for way in ways}
    )


def _as_form(verdict: Verdict) -> dict[str, str]:
    """A title is left out: beside a mistyped mechanism, it would declare a new one."""
    cause = ("component", "mechanism") if verdict.outcome == "corrected" else ()
    return (
        {name: getattr(verdict, name) or "" for name in ("outcome", *cause, *_TEXTS)}
        | {_ACTION + name: "approve" for name in verdict.approve}
        | {_ACTION + name: "refuse" for name in verdict.refuse}
    )


def _actions(diagnosis: Diagnosis, settings: Settings) -> list[_Action]:
    proposals = (each for first in diagnosis.candidates[:1] for each in first.recovery)
    decisions = permission(diagnosis, None, settings).decisions
    actions: dict[str, _Action] = {}
    for proposal, decision in zip(proposals, decisions, strict=False):
        action = actions.setdefault(proposal.action, _Action(proposal.action, []))
        action.proposals.append((proposal, decision))
    return list(actions.values())


def _with_review(
    request: Request,
    id: str,
    settings: Settings,
    exhibits: RecentExhibits,
    sent: Mapping[str, str] | None,
    errors: Mapping[str, str],
) -> str:
    """A diagnosis's page. Its form holds what was `sent`, or else the standing verdict."""
    record = get_diagnosis(settings, id)
    diagnosis = record.diagnosis
    standing = standing_verdict(diagnosis, settings)
    return diagnosis_page(
        diagnosis,
        exhibits.of(record),
        "review",
        standing=standing,
        earlier=verdicts_on(settings, diagnosis.id)[: standing.number - 1] if standing else [],
        awaits=review_reason(diagnosis),
        actions=_actions(diagnosis, settings),
        mechanisms=mechanisms_to_offer(settings),
        sent=sent or (_as_form(standing) if standing else {}),
        errors=errors,
        longest_name=LONGEST_NAME,
        longest_note=LONGEST_NOTE,
        **visit(request),
    )
