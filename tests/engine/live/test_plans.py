import pytest

from faultchain.core.mechanisms import known_mechanisms
from faultchain.engine.live.investigation import nearest
from faultchain.engine.live.plans import TOOLS, Symptom, symptom_of
from faultchain.graph.topology import CONSUMES, PUBLISHES, Edge, Topology


@pytest.mark.parametrize(
    ("question", "symptom"),
    [
        ("orders has long GC pauses", Symptom.RESOURCES),
        ("the mailer has a backlog", Symptom.LATENCY),
        ("orders gets 429s", Symptom.ERRORS),
        ("orders on GCP is odd", Symptom.UNCLEAR),
    ],
)
def test_the_type_of_a_symptom(question, symptom):
    assert symptom_of(question) is symptom


def test_tools_test_only_known_mechanisms():
    assert {each for tool in TOOLS.values() for each in tool.tests} <= known_mechanisms().keys()


def test_a_question_about_a_broker_reads_its_users():
    graph = Topology([Edge("orders", "kafka", PUBLISHES), Edge("mailer", "kafka", CONSUMES)])
    assert nearest(graph, ["kafka"]) == ["kafka", "orders", "mailer"]
