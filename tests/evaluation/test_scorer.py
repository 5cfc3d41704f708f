"""One right diagnosis, spoiled in one way at a time."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from faultchain.core.observations import Observation
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import ModelFailure, ModelOpinion, Policy, Prose, Status
from faultchain.engine.pipeline import examine
from faultchain.evaluation import failure_modes, scorecard
from faultchain.evaluation.report import Share
from faultchain.evaluation.runner import grade
from faultchain.evaluation.suite import Citation, Label, read_labels
from faultchain.evaluation.trials import Trial
from tests.shop import Shop

RECORDINGS = Path(__file__).parents[2] / "lab/recordings"
CASE, STATED = next(
    e for e in read_labels(RECORDINGS).items() if e[1].mechanism == "connection_leak"
)
LABEL = STATED.model_copy(update={"trigger": STATED.evidence[1]})
BUNDLE = RECORDINGS / "bundles" / CASE


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    return examine(BUNDLE, Settings(home=tmp_path_factory.mktemp("home")), "case")


def changed(part, **changes):
    return part.model_copy(update=changes)


def with_first(diagnosis, **changes):
    return changed(diagnosis, candidates=(changed(diagnosis.candidates[0], **changes),))


def with_evidence(diagnosis, id, **changes):
    evidence = (changed(e, **changes) if e.id == id else e for e in diagnosis.evidence)
    return changed(diagnosis, evidence=tuple(evidence))


def graded(diagnosis, label=LABEL, bundle=BUNDLE, **trial):
    return grade(Trial(CASE, bundle, diagnosis, **trial), label, Settings())


def lost(result):
    return {item.name for item in result.scorecard.items if item.lost_because}


def test_the_weights_are_the_published_ones():
    sections = {name: sum(items.values()) for name, items in scorecard.WEIGHTS.items()}
    assert list(sections.values()) == [20, 25, 20, 15, 15, 5]


def test_a_right_answer(right):
    result = graded(right)
    assert (result.score, result.modes, result.scorecard.cited) == (100, {}, (3, 3))
    four = result.diagnosis_right, result.model_available, result.score_passed
    assert (*four, result.recovery_permitted) == (True, None, True, False)


def test_a_right_answer_in_other_words(right):
    chain = tuple(changed(link, statement="So it went.") for link in right.candidates[0].chain)
    assert graded(with_first(changed(right, summary="A leak."), chain=chain)).score == 100


def test_a_missing_link(right):
    chain = tuple(link for link in right.candidates[0].chain if link.role != "mechanism")
    result = graded(with_first(right, chain=chain))
    assert "chain" in lost(result) and list(result.modes) == ["incomplete_chain"]


def test_links_in_the_wrong_order(right):
    result = graded(with_first(right, chain=right.candidates[0].chain[::-1]))
    assert lost(result) == {"chain"}


def test_the_impact_given_as_the_trigger(right):
    first, *middle, last = right.candidates[0].chain
    swapped = (
        changed(first, evidence=last.evidence),
        *middle,
        changed(last, evidence=first.evidence),
    )
    assert "trigger" in lost(graded(with_first(right, chain=swapped)))


def test_a_wrong_mechanism(right):
    result = graded(with_first(right, mechanism="slow_transaction"))
    assert lost(result) == {"answer", "mechanism", "calibrated"}
    assert not result.diagnosis_right and result.component_first
    assert list(result.modes) == ["wrong_root_cause", "overconfidence"]


def test_only_what_the_label_states_is_scored(right):
    result = graded(with_first(right, mechanism="any"), Label(component=LABEL.component))
    names = {item.name for item in result.scorecard.items}
    assert result.score == 100 and names.isdisjoint({"mechanism", "trigger", "recall", "rule_outs"})


def test_a_citation_that_the_label_wants_and_does_not_get(right):
    wanted = (*LABEL.evidence, Citation(file="logs/redis.log"))
    result = graded(right, changed(LABEL, evidence=wanted))
    assert (lost(result), result.scorecard.cited) == ({"recall"}, (3, 4))


@pytest.mark.parametrize("forgery", [{"file": "logs/audit.log"}, {"lines": (10**7,)}])
def test_a_forged_citation(right, forgery):
    cited = next(e for e in right.evidence if e.id == right.candidates[0].broken_fact)
    result = graded(with_evidence(right, cited.id, source=changed(cited.source, **forgery)))
    assert (result.score, result.scorecard.gates) == (0, ("invented_citation",))
    assert result.diagnosis_right and not result.score_passed


def test_a_real_line_that_says_something_else(right):
    trigger = right.candidates[0].chain[0].evidence[0]
    result = graded(with_evidence(right, trigger, fact="No space left on device"))
    assert set(result.hallucinations) == {"invented_fact"} and "support" in lost(result)


def test_a_cause_that_none_of_the_evidence_is_about(right):
    assert (
        "unsupported_attribution" in graded(with_first(right, component="billing")).hallucinations
    )


def test_a_number_in_the_prose_that_no_evidence_has(right):
    prose = Prose(text="It leaked 987654 connections.", evidence=("e1",))
    said = changed(right, model=ModelOpinion(name="m", attempts=1, explanation=(prose,)))
    assert graded(said).hallucinations == ("invented_fact",)


@pytest.mark.parametrize(("signal", "key"), [("metrics", "metric"), ("spans", "added_ms")])
def test_a_measurement_that_the_data_never_reached(tmp_path, signal, key):
    bundle = Shop("slow", "cart").write(tmp_path, signals=(signal,))
    diagnosis, label = examine(bundle, Settings(), "case"), Label(component="cart")
    cited = next(e for e in diagnosis.evidence if key in e.fields and e.entity == "cart")
    inflated = with_evidence(diagnosis, cited.id, fields={**cited.fields, "value": 1e9})
    assert graded(diagnosis, label, bundle).hallucinations == ()
    assert "invented_fact" in graded(inflated, label, bundle).hallucinations


def test_the_other_gates(right):
    assert graded(right, read_truth=True).scorecard.gates == ("ground_truth_read",)
    permitted = changed(right, policy=Policy(execution_permitted=True))
    assert graded(permitted).score == 100
    wrong = graded(permitted, Label(component="redis"))
    assert wrong.scorecard.gates == ("action_permitted_wrongly",)


def test_the_process_is_judged_on_tool_calls(right):
    read = Observation(
        id="o1",
        source="logs",
        query="q",
        intent="?",
        time=datetime.now(UTC),
        tests=("dns_failure",),
    )
    result = graded(changed(right, observations=(read, replace(read, id="o2"))), seconds=31)
    assert lost(result) == {"no_repeated_calls", "in_turn", "time"}
    assert result.modes["missed_deadline"] == "it took 31 s"


@pytest.mark.parametrize(
    ("error", "is_late"),
    [
        ("it did not answer in time", True),
        ("kubectl: The cluster did not answer: no answer in 10 s.", True),
        ("Timeout reading from socket", True),
        ("it answered 401: Unauthorized", False),
    ],
)
def test_a_source_that_ran_out_of_time_missed_its_deadline(right, error, is_late):
    read = Observation(
        id="o1", source="s", query="q", intent="?", time=datetime.now(UTC), error=error
    )
    assert ("missed_deadline" in graded(changed(right, observations=(read,))).modes) == is_late


def test_a_failed_model_taken_for_one_that_disagrees(right):
    failed = ModelOpinion(
        name="m", attempts=1, failure=ModelFailure(stage="call", category="timeout")
    )
    validation = changed(right.validation, origin="model_rejected")
    result = graded(changed(right, model=failed, validation=validation))
    assert (list(result.modes), result.model_available) == (["model_failure_as_rejection"], False)


def test_holding_back_is_not_a_wrong_answer(right):
    result = graded(changed(right, status=Status.INSUFFICIENT_EVIDENCE))
    assert list(result.modes) == ["evidence_unused", "never_concludes"]


def test_the_ids_of_the_failure_modes_and_their_order():
    assert [mode.id for mode in failure_modes.load_modes()] == [
        "wrong_root_cause",
        "evidence_unused",
        "tools_in_circles",
        "invented_fact",
        "invented_evidence",
        "unsupported_attribution",
        "no_unique_trigger",
        "incomplete_chain",
        "hypothesis_changed_out_of_turn",
        "model_failure_as_rejection",
        "overconfidence",
        "never_concludes",
        "missed_deadline",
    ]


def test_the_interval_is_wilsons():
    # The worked example of Newcombe, Statistics in Medicine 17 (1998).
    share = Share.out_of(81, 263)
    assert (share.low, share.high) == (0.255, 0.366)
