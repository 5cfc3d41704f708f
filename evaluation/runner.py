"""A run: diagnose every case and store that, and only then open the labels and score."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.llm.endpoint import open_model, require_model
from faultchain.engine.llm.protocol import LanguageModel
from faultchain.evaluation import failure_modes, scorecard
from faultchain.evaluation.ledger import Run
from faultchain.evaluation.report import CaseReport, Graded, Outcome, Report, sum_up
from faultchain.evaluation.sources import Sources
from faultchain.evaluation.suite import Label, Result
from faultchain.evaluation.trials import Bank, Setup, Trial, digest_of
from faultchain.evaluation.verify import verify
from faultchain.matchers.loader import load_library

_Labels = Mapping[str, Mapping[str, Label]]
"""By suite, and then by case."""


def run_banks(banks: Sequence[Bank], setup: Setup, with_judge: bool = False) -> Report:
    """Diagnoses every case, then scores them against their labels, and keeps the run."""
    settings = setup.settings
    if len({bank.name for bank in banks}) < len(banks):
        raise InputError("the suites", "Two have the same name.", "Run them one at a time.")
    judge = require_model(settings, "--judge") if with_judge else None
    run = Run.begin(settings.home)
    trials = list(_try_and_store(banks, setup, run))
    labels = {bank.name: bank.labels() for bank in banks}
    cases = [
        _case(suite, trial, labels[suite].get(trial.case), settings, judge)
        for suite, trial in [*trials, *_untried(labels, trials)]
    ]
    parts = _bank_parts(banks, labels)
    model = open_model(settings)
    report = Report(
        run=run.folder.name,
        created_at=datetime.now(UTC),
        bank=parts,
        bank_version=digest_of(parts),
        setup={
            "rules": load_library(settings.rules).digest[:16],
            "model": model.name if model else None,
            "route": setup.route,
        },
        suites={name: sum_up([case for case in cases if case.suite == name]) for name in labels},
        cases=tuple(cases),
    )
    run.seal(report)
    return report


def _try_and_store(banks: Sequence[Bank], setup: Setup, run: Run) -> Iterator[tuple[str, Trial]]:
    for bank in banks:
        for trial in bank.trials(setup):
            if trial.diagnosis:
                run.store(bank.name, trial.case, trial.diagnosis)
            yield bank.name, trial


def _untried(labels: _Labels, trials: Sequence[tuple[str, Trial]]) -> list[tuple[str, Trial]]:
    tried = {(suite, trial.case) for suite, trial in trials}
    return [
        (suite, Trial(case, problem="It has a label, and no bundle."))
        for suite, own in labels.items()
        for case in own
        if (suite, case) not in tried
    ]


def _bank_parts(banks: Sequence[Bank], labels: _Labels) -> dict[str, str]:
    """A hash of each thing that two runs must share to be compared."""
    stated = {
        suite: {case: _stated(label) for case, label in own.items()}
        for suite, own in labels.items()
    }
    weights = [scorecard.WEIGHTS, scorecard.PASS_MARK, scorecard.BUDGET_S, scorecard.BUDGET_CALLS]
    return {
        "cases": digest_of({bank.name: bank.digest() for bank in banks}),
        "labels": digest_of(stated),
        "failure_modes": digest_of([mode.model_dump() for mode in failure_modes.load_modes()]),
        "weights": digest_of(weights),
    }


def _stated(label: Label) -> dict[str, object]:
    """The basic keys, and the others only where set, so that stored runs stay comparable."""
    basic = label.model_dump(include={"component", "mechanism", "trigger", "evidence", "ruled_out"})
    secrets = {"secrets": label.secrets} if label.secrets else {}
    return label.model_dump(exclude_defaults=True) | basic | secrets


def _case(
    suite: str, trial: Trial, label: Label | None, settings: Settings, judge: LanguageModel | None
) -> CaseReport:
    graded = grade(trial, label, settings, judge) if trial.diagnosis and label else None
    outcome: Outcome = "INFRA_INVALID"
    if graded:
        is_tidy = False not in (trial.recovered, trial.cleaned_up)
        passed = graded.diagnosis_right and graded.score_passed and is_tidy
        outcome = "VALID_PASS" if passed else "VALID_FAIL"
    return CaseReport(
        suite=suite,
        case=trial.case,
        bundle=str(trial.bundle.resolve()) if trial.bundle else None,
        outcome=outcome,
        reason=trial.problem or (None if label else "It has no label."),
        graded=graded,
        recovered=trial.recovered,
        cleaned_up=trial.cleaned_up,
    )


def grade(
    trial: Trial, label: Label, settings: Settings, judge: LanguageModel | None = None
) -> Graded:
    """Verifies a trial's diagnosis against its data, and scores it against its label."""
    diagnosis = trial.diagnosis
    assert diagnosis and trial.bundle
    result, sources = Result(trial.case, label, diagnosis), Sources(trial.bundle, settings)
    claims = verify(diagnosis, sources)
    subject = failure_modes.Subject(diagnosis, claims, result, trial.seconds)
    modes = failure_modes.detect_modes(subject, "eval")
    card = scorecard.score(
        scorecard.DiagnosedCase(result, sources, claims, modes, trial.seconds, trial.read_truth)
    )
    facts = {(each.entity, each.time, each.fact) for each in diagnosis.evidence}
    return Graded(
        diagnosis_right=result.is_right,
        model_available=diagnosis.model.failure is None if diagnosis.model else None,
        score_passed=card.passed,
        recovery_permitted=diagnosis.policy.execution_permitted,
        label=label,
        grade=result.grade,
        status=diagnosis.status,
        confidence=diagnosis.confidence.total,
        named=next((f"{c.mechanism} in {c.component}" for c in diagnosis.candidates), None),
        component_first=result.component_found,
        in_top_3=result.among_first(3),
        scorecard=card,
        claims=len(claims),
        hallucinations=tuple(claim.fault for claim in claims if claim.fault),
        modes=modes,
        judged_modes=failure_modes.judge_modes(diagnosis, judge, "eval") if judge else None,
        independent_sources=diagnosis.credibility.independent_sources,
        duplicate_evidence=len(diagnosis.evidence) - len(facts),
        tool_calls=diagnosis.credibility.tool_calls,
        model_calls=diagnosis.credibility.model_calls,
        seconds=round(trial.seconds, 3),
    )
