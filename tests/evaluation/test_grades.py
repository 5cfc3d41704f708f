"""The grade of one diagnosis, under each key that a label may have."""

import pytest

from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Status
from faultchain.engine.pipeline import DEMO, examine
from faultchain.evaluation.runner import grade
from faultchain.evaluation.suite import Label, Result
from faultchain.evaluation.trials import Trial

CAUSE = {"component": "order-service"}


@pytest.fixture(scope="module")
def leak(tmp_path_factory):
    """A connection leak in order-service, diagnosed."""
    diagnosis = examine(DEMO, Settings(home=tmp_path_factory.mktemp("home")), "case")
    return diagnosis.model_copy(update={"summary": 'GET /Orders ran out of "connections".'})


def grades(diagnosis, label, *statuses):
    variants = (diagnosis.model_copy(update={"status": Status(each)}) for each in statuses)
    return [Result("case", Label(**label), each).grade for each in variants]


@pytest.mark.parametrize(
    ("label", "suspected", "diagnosed"),
    [
        (CAUSE | {"mechanism": "connection_leak", "named": True}, "right", "right"),
        ({"component": "db"}, "misled", "wrong_proof"),
        ({"component": "db", "also": ["order-service"]}, "right", "right"),
        ({"component": "db", "also": ["*"]}, "right", "right"),
        ({"component": "db", "second": "order-service"}, "right", "right"),
        ({"component": None, "also": ["*"]}, "false_alarm", "wrong_proof"),
        (CAUSE | {"mechanism": "disk_full"}, "place_only", "wrong_proof"),
        (CAUSE | {"wrong": ["connection_leak"]}, "misled", "wrong_proof"),
        (CAUSE | {"quotes": ["no such text", "RAN OUT"]}, "right", "right"),
        (CAUSE | {"quotes": ["no such text"]}, "place_only", "place_only"),
        (CAUSE | {"where": "/orders"}, "right", "right"),
        (CAUSE | {"where": "/refunds"}, "place_only", "place_only"),
        (CAUSE | {"unprovable": True}, "right", "wrong_proof"),
        (CAUSE | {"secrets": ["hunter2"]}, "right", "right"),
        (CAUSE | {"secrets": ['of "connections']}, "leak", "leak"),
    ],
)
def test_an_answer(leak, label, suspected, diagnosed):
    assert grades(leak, label, "suspected", "diagnosed") == [suspected, diagnosed]


@pytest.mark.parametrize(
    ("label", "unsure", "all_clear"),
    [
        (CAUSE, "silent", "false_all_clear"),
        (CAUSE | {"unprovable": True}, "right", "false_all_clear"),
        (CAUSE | {"knowable": False}, "silent", "silent"),
        ({"component": None}, "quiet", "quiet"),
    ],
)
def test_no_answer(leak, label, unsure, all_clear):
    assert grades(leak, label, "insufficient_evidence", "no_anomaly") == [unsure, all_clear]


@pytest.mark.parametrize(
    ("more", "expected"),
    [({}, "right"), ({"named": True}, "place_only"), ({"mechanism": "disk_full"}, "place_only")],
)
def test_a_sure_place_with_no_mechanism_is_no_wrong_proof(leak, more, expected):
    first = leak.candidates[0].model_copy(update={"mechanism": "unclassified"})
    unclassified = leak.model_copy(update={"candidates": (first,)})
    assert grades(unclassified, CAUSE | more, "diagnosed") == [expected]


def test_a_missing_quotation_loses_the_answer_and_is_no_failure_mode(leak):
    result = grade(Trial("case", DEMO, leak), Label(**CAUSE, quotes=["zzz"]), Settings())
    lost = {item.name: item.lost_because for item in result.scorecard.items if item.lost_because}
    assert (lost, result.modes) == ({"answer": "it does not quote 'zzz'"}, {})


def test_holding_back_on_what_cannot_be_proven_passes(leak):
    unsure = leak.model_copy(update={"status": Status.INSUFFICIENT_EVIDENCE})
    result = grade(Trial("case", DEMO, unsure), Label(**CAUSE, unprovable=True), Settings())
    assert (result.diagnosis_right, result.score, result.modes) == (True, 100, {})
