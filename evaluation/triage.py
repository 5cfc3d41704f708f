"""The first layer at which a case broke."""

from pathlib import Path
from typing import NamedTuple

from faultchain.core.errors import NotFoundError
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.settings import Settings
from faultchain.engine.authoring.inspection import list_findings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.evaluation.ledger import Run
from faultchain.evaluation.report import CaseReport, Graded
from faultchain.evaluation.suite import Grade, Label, Result


class Triage(NamedTuple):
    """The first layer at which a case broke, and why."""

    layer: str | None
    """run_validity, observation, evidence, decision, validator or scorer; None if it passed."""
    why: str


def triage(run: Run, name: str, settings: Settings) -> Triage:
    """Finds where a case of a run first broke. `name` is the case, or `SUITE/CASE`."""
    cases = [c for c in run.report().cases if name in (c.case, f"{c.suite}/{c.case}")]
    if len(cases) != 1:
        raise NotFoundError(f"{len(cases)} cases of that run are called {name!r}. Try SUITE/CASE.")
    case, graded = cases[0], cases[0].graded
    if graded is None:
        return Triage("run_validity", case.reason or "")
    if case.outcome == "VALID_PASS":
        return Triage(None, "It passed.")
    if graded.diagnosis_right:
        return _despite_the_answer(case, graded)
    if graded.grade is Grade.LEAK:
        return Triage("validator", "A secret got through into the diagnosis.")
    diagnosis = run.diagnosis(case.suite, case.case)
    result = Result(case.case, graded.label, diagnosis)
    if result.mechanism_found and graded.label.unprovable:
        return Triage("decision", "It is diagnosed, and the data allows a suspect at most.")
    if result.mechanism_found:
        return Triage("evidence", f"The cause is right, but {' and '.join(result.unmet)}.")
    if graded.label.component is None:
        return Triage(
            "evidence", f"A healthy window's noise was taken as evidence: {diagnosis.summary}"
        )
    found = list_findings(Path(case.bundle or ""), settings, graded.label.component, in_full=False)
    abnormal = [str(row["event"]) for row in found if not str(row["event"]).endswith("_steady")]
    return _missed(diagnosis, graded.label, abnormal)


def _despite_the_answer(case: CaseReport, graded: Graded) -> Triage:
    if case.reason:
        return Triage("run_validity", case.reason)
    if graded.hallucinations or graded.scorecard.gates:
        faults = ", ".join([*graded.scorecard.gates, *graded.hallucinations])
        return Triage("validator", f"The answer is right, but this got through: {faults}.")
    lost = "; ".join(item.lost_because for item in graded.scorecard.items if item.lost_because)
    return Triage("scorer", f"The answer is right, and scores {graded.scorecard.score}: {lost}.")


def _missed(diagnosis: Diagnosis, label: Label, findings: list[str]) -> Triage:
    entity = label.component

    if not any(map(label.accepts, diagnosis.scope)):
        return Triage("observation", f"{entity} is not in the data, or is out of scope.")
    if absent := [each.file for each in label.evidence if each.file not in diagnosis.inputs]:
        return Triage("observation", f"{absent[0]} was not collected.")
    for check in diagnosis.validation.checks:
        is_dropped = check.kind == "integrity" and check.result == "failed"
        if is_dropped and label.accepts_cause(check.component, check.mechanism):
            why = f"It was found, and dropped by {check.name}: {check.detail}."
            return Triage("validator", why)
    for place, candidate in enumerate(diagnosis.candidates, 1):
        if label.accepts_cause(candidate.component, candidate.mechanism):
            return Triage(
                "decision", f"It is candidate {place}, and the status is {diagnosis.status}."
            )
    for each in diagnosis.ruled_out:
        is_cleared = each.component == entity and each.mechanism == UNCLASSIFIED
        if is_cleared or label.accepts_cause(each.component, each.mechanism):
            return Triage("decision", f"It was ruled out: {each.reason}")
    if not findings and not any(each.entity == entity for each in diagnosis.evidence):
        return Triage("observation", f"No detector saw anything abnormal on {entity}.")
    return Triage(
        "evidence", f"No rule made the cause of what was seen on it: {', '.join(findings)}."
    )
