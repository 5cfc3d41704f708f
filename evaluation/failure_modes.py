"""The failure modes of `failure-modes.yaml`, and their detection by code and by a model."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, TypeAdapter, create_model

from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.engine.diagnosis import ROLES, Diagnosis, Status
from faultchain.engine.llm.asking import ask_for, list_of, one_of
from faultchain.engine.llm.brief import write_brief
from faultchain.engine.llm.protocol import LanguageModel
from faultchain.evaluation.suite import Result
from faultchain.evaluation.verify import VerifiedClaim

FILE = Path(__file__).with_name("failure-modes.yaml")
# The default deadline of a live investigation.
DEADLINE_S = 30
# How the sources, and the clients that they use, say that time ran out.
_LATE = re.compile(r"in time|time(?:d )?out|deadline|no answer in", re.IGNORECASE)

Use = Literal["eval", "audit", "stress"]


class FailureMode(BaseModel, frozen=True, extra="forbid"):
    """A way in which a diagnosis can go wrong, as `failure-modes.yaml` describes it."""

    id: str
    category: str
    severity: Literal["critical", "major", "minor"]
    description: str
    guidance: str
    examples: tuple[str, ...]
    former_ids: tuple[str, ...] = ()
    applies_to: tuple[Use, ...]


@dataclass(frozen=True, slots=True)
class Subject:
    """A diagnosis, and as much else as is known of it."""

    diagnosis: Diagnosis
    claims: Sequence[VerifiedClaim] = ()
    result: Result | None = None
    seconds: float | None = None


@cache
def load_modes() -> tuple[FailureMode, ...]:
    """All failure modes, in the order of `failure-modes.yaml`."""
    return TypeAdapter(tuple[FailureMode, ...]).validate_python(yaml.safe_load(FILE.read_bytes()))


def modes_for(use: Use) -> list[FailureMode]:
    """The failure modes that apply to an evaluation, an audit or a stress test."""
    return [mode for mode in load_modes() if use in mode.applies_to]


def detect_modes(subject: Subject, use: Use) -> dict[str, str]:
    """The failure modes that a diagnosis shows, by id, each with what shows it."""
    found = ((mode.id, _DETECTORS[mode.id](subject)) for mode in modes_for(use))
    return {id: detail for id, detail in found if detail}


class _JudgedModes(BaseModel, extra="forbid"):
    modes: list[str]


def judge_modes(diagnosis: Diagnosis, model: LanguageModel, use: Use) -> tuple[str, ...] | None:
    """The ids of the failure modes that a model sees in a diagnosis, or None if it gave no usable
    answer. This second opinion is reported, and never scored.
    """
    if not diagnosis.candidates:
        return ()
    modes = modes_for(use)
    listing = (f"- {m.id}: {m.description} {m.guidance} Example: {m.examples[0]}" for m in modes)
    task = "\n".join(["List the failure modes that this diagnosis shows, if any.", *listing])
    ids = list_of(one_of(mode.id for mode in modes))
    shape = create_model("Verdict", __base__=_JudgedModes, modes=(ids, ...))
    data = {"status": diagnosis.status, **write_brief(diagnosis, model.prompt_tokens).data}
    answer = ask_for(shape, model, task, data).answer
    return tuple(mode.id for mode in modes if mode.id in answer.modes) if answer else None


def _wrong_root_cause(subject: Subject) -> str | None:
    result, diagnosis = subject.result, subject.diagnosis
    if result is None or result.mechanism_found or not diagnosis.status.names_a_cause:
        return None
    first, label = diagnosis.candidates[0], result.label
    truth = (
        f"{label.mechanism or 'a fault'} in {label.component}" if label.component else "no fault"
    )
    return f"it names {first.mechanism} in {first.component}; the label says {truth}"


def _evidence_unused(subject: Subject) -> str | None:
    result, evidence = subject.result, subject.diagnosis.evidence
    if result is None or result.component_found or result.is_right:
        return None
    on_cause = [each.id for each in evidence if each.entity == result.label.component]
    return f"{', '.join(on_cause)} are on {result.label.component}" if on_cause else None


def _tools_in_circles(subject: Subject) -> str | None:
    calls = Counter((each.source, each.query) for each in subject.diagnosis.observations)
    return next(
        (f"{source} was asked {n} times: {query}" for (source, query), n in calls.items() if n > 1),
        None,
    )


def _hallucinated(kind: str) -> Callable[[Subject], str | None]:
    def detect(subject: Subject) -> str | None:
        return next((f"{c.what}: {c.detail}" for c in subject.claims if c.fault == kind), None)

    return detect


def _roles(diagnosis: Diagnosis) -> list[str] | None:
    named = diagnosis.status.names_a_cause
    return [link.role for link in diagnosis.candidates[0].chain] if named else None


def _no_unique_trigger(subject: Subject) -> str | None:
    roles = _roles(subject.diagnosis)
    count = 1 if roles is None else roles.count("trigger")
    return None if count == 1 else f"it has {count} triggers"


def _incomplete_chain(subject: Subject) -> str | None:
    roles = _roles(subject.diagnosis)
    if roles is None or tuple(dict.fromkeys(roles)) == ROLES:
        return None
    return f"its links are: {', '.join(roles)}"


def _changed_out_of_turn(subject: Subject) -> str | None:
    diagnosis = subject.diagnosis
    if not (diagnosis.observations and diagnosis.status.names_a_cause):
        return None
    mechanism = diagnosis.candidates[0].mechanism
    tested = any(not each.tests or mechanism in each.tests for each in diagnosis.observations)
    return None if tested or mechanism == UNCLASSIFIED else f"no query was to test {mechanism}"


def _failure_as_rejection(subject: Subject) -> str | None:
    model, origin = subject.diagnosis.model, subject.diagnosis.validation.origin
    failed = model is not None and model.failure is not None
    if failed == (origin == "deterministic_grounded_fallback"):
        return None
    return f"the origin is {origin}, and the call {'failed' if failed else 'did not fail'}"


def _overconfidence(subject: Subject) -> str | None:
    diagnosis = subject.diagnosis
    if diagnosis.status is not Status.DIAGNOSED:
        return None
    if subject.result and not subject.result.mechanism_found:
        return f"it is wrong at confidence {diagnosis.confidence.total}"
    if subject.result and subject.result.label.unprovable:
        return "the data allows a suspect at most"
    is_alone = diagnosis.credibility.independent_sources < 2
    return "it rests on one kind of source" if is_alone else None


def _never_concludes(subject: Subject) -> str | None:
    status, result = subject.diagnosis.status, subject.result
    if result and (result.is_right or not result.label.knowable):
        return None
    is_fault = result.is_fault if result else status is not Status.NO_ANOMALY
    return f"the status is {status}" if is_fault and not status.names_a_cause else None


def _missed_deadline(subject: Subject) -> str | None:
    if subject.seconds and subject.seconds > DEADLINE_S:
        return f"it took {subject.seconds:.0f} s"
    late = (each for each in subject.diagnosis.observations if _LATE.search(each.error or ""))
    return next((f"{each.source}: {each.error}" for each in late), None)


_DETECTORS: dict[str, Callable[[Subject], str | None]] = {
    "wrong_root_cause": _wrong_root_cause,
    "evidence_unused": _evidence_unused,
    "tools_in_circles": _tools_in_circles,
    "invented_fact": _hallucinated("invented_fact"),
    "invented_evidence": _hallucinated("invented_evidence"),
    "unsupported_attribution": _hallucinated("unsupported_attribution"),
    "no_unique_trigger": _no_unique_trigger,
    "incomplete_chain": _incomplete_chain,
    "hypothesis_changed_out_of_turn": _changed_out_of_turn,
    "model_failure_as_rejection": _failure_as_rejection,
    "overconfidence": _overconfidence,
    "never_concludes": _never_concludes,
    "missed_deadline": _missed_deadline,
}
