from dataclasses import replace

import pytest

from faultchain.core.events import Signal
from faultchain.core.times import Window
from faultchain.engine.diagnosis import Candidate, Confidence, Evidence, Hop, Link, Source
from faultchain.engine.stages.audit import CHECKS, Claim, audit
from faultchain.engine.stages.scope import Scope
from faultchain.graph.topology import Edge, Topology
from faultchain.telemetry.prepare.periods import Periods
from tests.shop import at


def evidence(id, entity, signal, seconds, fact):
    time, source = at(seconds), Source(file="f")
    return Evidence(
        id=id, entity=entity, time=time, until=time, signal=signal, fact=fact, source=source
    )


EVIDENCE = {
    "e1": evidence("e1", "db", "changes", -3600, "pool size set to 5"),
    "e2": evidence("e2", "db", "metrics", 10, "waiting rose to 41.5"),
    "e3": evidence("e3", "web", "logs", 20, "timed out"),
}
TRIGGER = Link(role="trigger", entity="db", statement="Its pool shrank to 5.", evidence=["e1"])
MECHANISM = Link(role="mechanism", entity="db", statement="So 41.5 waited.", evidence=["e2"])
IMPACT = Link(role="impact", entity="web", statement="So web-2 gave 5xx.", evidence=["e3"])
SOUND = Claim(
    Candidate(
        component="db",
        mechanism="lock_contention",
        score=1,
        broken_fact="e2",
        chain=[TRIGGER, MECHANISM, IMPACT],
        path=[Hop(entity="db"), Hop(entity="web")],
    ),
    Confidence(total=50, parts={"core_signal": 40, "alternatives": 10}),
    EVIDENCE,
    supporting=EVIDENCE.keys(),
    open_rivals=[],
    scope=Scope(
        frozenset({"db", "web", "mail"}), Topology([Edge("web", "db"), Edge("mail", "smtp")])
    ),
    periods=Periods(Window(at(0), at(600))),
)


def with_candidate(**changes):
    return replace(SOUND, candidate=SOUND.candidate.model_copy(update=changes))


def with_impact(**changes):
    return with_candidate(chain=[TRIGGER, MECHANISM, IMPACT.model_copy(update=changes)])


def with_evidence(ids, **changes):
    altered = {id: EVIDENCE[id].model_copy(update=changes) for id in ids}
    return replace(SOUND, evidence=EVIDENCE | altered)


FAULTS = [
    ("citations_exist", with_impact(evidence=["e3", "e9"]), "e9 is not evidence of this diagnosis"),
    ("citations_exist", with_impact(evidence=[]), "the impact cites nothing"),
    (
        "evidence_supports_hypothesis",
        replace(SOUND, supporting={"e1", "e2"}),
        "e3 does not support this hypothesis",
    ),
    ("times_in_window", with_evidence(["e3"], time=at(900)), "e3 is after the incident"),
    (
        "times_in_window",
        replace(SOUND, periods=Periods(Window(at(500), at(600)))),
        "all of its evidence is from before the incident",
    ),
    (
        "entities_match",
        with_impact(entity="db"),
        "the impact is on db, and none of its evidence is",
    ),
    ("entities_in_scope", with_evidence(["e1"], entity="ghost"), "ghost is out of scope"),
    (
        "chain_follows_graph",
        with_candidate(path=[Hop(entity="web"), Hop(entity="db")]),
        "db does not depend on web",
    ),
    ("chain_follows_graph", with_impact(entity="mail"), "no path joins mail and db"),
    (
        "chain_runs_forward",
        with_evidence(["e2"], time=at(300)),
        "the impact began before the mechanism",
    ),
    (
        "roles_in_order",
        with_candidate(chain=[MECHANISM, TRIGGER]),
        "the order is mechanism, trigger",
    ),
    (
        "numbers_in_evidence",
        with_impact(statement="So 97% failed."),
        "the impact quotes 97, which is in none of the evidence",
    ),
    (
        "confidence_in_range",
        replace(SOUND, confidence=Confidence(total=45, parts={"core_signal": 45})),
        "core_signal is 45, outside 0 to 40",
    ),
    (
        "confidence_in_range",
        replace(SOUND, confidence=Confidence(total=99)),
        "the parts do not add up",
    ),
    (
        "one_trigger",
        with_candidate(chain=[TRIGGER, TRIGGER, MECHANISM, IMPACT]),
        "the chain has 2 triggers",
    ),
    ("all_roles", with_candidate(chain=[TRIGGER, MECHANISM]), "no evidence shows the impact"),
    ("two_sources", with_evidence(["e1", "e2"], signal=Signal.LOGS), "its only source is the logs"),
    ("no_open_rival", replace(SOUND, open_rivals=["mail fits too."]), "mail fits too."),
]


def test_a_sound_claim_passes_every_check():
    assert {check.result for check in audit(SOUND)} == {"passed"}


@pytest.mark.parametrize(("name", "claim", "detail"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_each_check_fails_on_its_fault(name, claim, detail):
    (check,) = [check for check in audit(claim) if check.name == name]
    assert (check.result, check.detail) == ("failed", detail)


def test_every_check_has_a_fault_here():
    assert {fault[0] for fault in FAULTS} == {
        t.__name__ for tests in CHECKS.values() for t in tests
    }


def test_with_no_graph_its_check_is_not_applicable():
    claim = replace(SOUND, scope=replace(SOUND.scope, topology=Topology()))
    results = {check.name: check.result for check in audit(claim)}
    assert results["chain_follows_graph"] == "not_applicable"
