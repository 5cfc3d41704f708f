import json
import subprocess
import sys

import numpy as np
import pytest

from faultchain.api.cli.printing.diagnosis_sections import sections
from faultchain.core.settings import Settings
from faultchain.engine.pipeline import DEMO, diagnose, examine
from faultchain.graph.names import Names
from faultchain.kb_ingest.ingest import ingest
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from tests.shop import Shop, at

pytestmark = pytest.mark.slow

LEAK = {
    "id": "leak",
    "title": "Invoices hang in billing-api",
    "cause": "An early return in billing-api never released its connection.",
    "fix": "Closed it in a finally block.",
}
SLOW = {
    "id": "slow",
    "title": "Timeouts while waiting for the pool",
    "cause": "A report held its transaction open for a minute.",
    "fix": "Moved the report.",
}


@pytest.fixture
def remember(tmp_path):
    def store(*tickets, graph=()):
        (tmp_path / "tickets.json").write_text(json.dumps(tickets))
        base = KnowledgeBase(Settings(embedding_model="none"))
        base.extractor.names = Names.of(graph)
        ingest(base, [tmp_path / "tickets.json"])

    return store


def test_a_like_incident_comes_with_its_fix_and_changes_nothing_else(remember):
    before = diagnose(DEMO)
    remember(SLOW, LEAK)
    after = diagnose(DEMO)
    first = after.similar[0]
    assert (first.id, first.mechanism, first.recovery) == ("leak", "connection_leak", LEAK["fix"])
    assert "mechanism: connection_leak" in first.why
    assert after.model_copy(update={"similar": (), "id": before.id}) == before
    assert "Seen before" in [section.label for section in sections(after)]


def test_no_name_from_outside_the_scope_is_brought_in(remember):
    remember(LEAK)
    diagnosis = diagnose(DEMO)
    assert diagnosis.similar[0].title == "Invoices hang in [another component]"
    assert "billing" not in diagnosis.model_dump_json()


def test_a_ticket_about_another_part_of_the_graph_is_left_out(remember):
    shared = LEAK | {"id": "shared", "components": "postgres"}
    remember(LEAK, shared, graph=["billing-api", "postgres"])
    assert [each.id for each in diagnose(DEMO).similar] == ["shared"]


def test_tickets_can_be_forgotten_for_an_evaluation(remember):
    remember(LEAK, LEAK | {"id": "other"})
    assert [e.id for e in examine(DEMO, Settings(), "case", forget=["leak"]).similar] == ["other"]


def test_a_healthy_window_recalls_nothing(remember, tmp_path):
    remember(LEAK, SLOW)
    assert diagnose(Shop().write(tmp_path / "bundle", ["metrics"])).similar == ()


@pytest.fixture
def twins(tmp_path):
    """Two services that grow slow in just the same way."""
    rows = [
        f"{at(second).isoformat()},{name},latency_ms,{(900 if second >= 0 else 20) + second % 7}\n"
        for second in range(-600, 300, 15)
        for name in ("alpha", "omega")
    ]
    (tmp_path / "twins").mkdir()
    (tmp_path / "twins/metrics.csv").write_text("time,entity,metric,value\n" + "".join(rows))
    return tmp_path / "twins"


def test_the_past_breaks_a_tie_and_suggests_a_check_but_adds_no_confidence(remember, twins):
    before = diagnose(twins)
    second = before.candidates[1].component
    cause = f"A slow query in {second}."
    remember({"id": "past", "title": "Latency rose", "cause": cause, "fix": "Added an index."})
    after = diagnose(twins)
    assert after.candidates[0].component == second and "past was alike" in after.challenge[0].answer
    assert (after.status, after.confidence) == (before.status, before.confidence)
    assert after.next_checks[-1].startswith("Test for this too: Slow query.")


def test_an_empty_knowledge_base_is_not_even_imported():
    code = (
        "import sys; from faultchain.engine.pipeline import DEMO, diagnose; diagnose(DEMO);"
        "print(*sorted(m for m in sys.modules if 'kb_ingest.' in m or 'tickets' in m))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert loaded.stdout.split() == ["faultchain.kb_ingest.tables"]


class Slowness:
    """A model that knows that a sluggish service has a high latency."""

    name = "slowness"

    def __init__(self):
        self.texts = []

    def encode(self, texts):
        self.texts += texts
        about = [any(word in text.lower() for word in ("treacle", "latency")) for text in texts]
        return np.array([[each, not each] for each in about], np.float32)


@pytest.fixture
def model(remember, monkeypatch):
    cause, fix = "A noisy neighbour.", "Moved it."
    remember(LEAK, {"id": "treacle", "title": "Like wading in treacle", "cause": cause, "fix": fix})
    model = Slowness()
    KnowledgeBase(Settings(), model).reindex()
    model.texts.clear()
    monkeypatch.setattr("faultchain.kb_ingest.knowledge_base.open_encoder", lambda _: model)
    return model


def test_a_ticket_in_other_words_is_found_by_its_embedding(model, twins):
    assert [(e.id, e.why) for e in diagnose(twins).similar] == [("treacle", ("close in meaning",))]


def test_a_cause_that_a_rule_names_does_not_wait_for_the_model(model):
    assert (diagnose(DEMO).similar[0].id, model.texts) == ("leak", [])


def test_a_diagnosis_goes_on_without_a_model_that_fails_and_says_so(model, twins):
    model.name = "another"
    diagnosis = diagnose(twins)
    assert diagnosis.candidates and not diagnosis.similar
    assert diagnosis.gaps[-1].startswith("Past tickets were compared without embeddings. The emb")
