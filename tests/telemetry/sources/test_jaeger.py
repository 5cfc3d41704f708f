"""What a span keeps on its way from Jaeger's reply to a bundle."""

import json

import pytest

from faultchain.formats.responses.jaeger import read_traces
from faultchain.telemetry.bundle.reader import read_bundle
from faultchain.telemetry.sources.jaeger import Jaeger
from faultchain.telemetry.sources.saving import to_files
from faultchain.telemetry.sources.source import Reading
from tests.telemetry.sources.test_responses import SPAN


def tagged(tags):
    return [{"key": key, "value": value} for key, value in tags.items()]


@pytest.fixture
def saved(tmp_path):
    def saved(tags):
        resource = tagged({"service.version": "1.10", "k8s.node.name": "n1"})
        trace = {
            "traceID": "t",
            "spans": [SPAN | {"references": [], "tags": tagged(tags)}],
            "processes": {"p1": {"serviceName": "front", "tags": resource}},
        }
        spans = read_traces("f", json.dumps({"data": [trace]}).encode()).spans
        source = Jaeger(url="http://jaeger", names={"shop": "front", "orders": "orders-v2"})
        [data] = to_files(Reading({"spans": source.with_our_names(spans)}), "o1", []).values()
        (tmp_path / "spans.csv").write_bytes(data)
        return read_bundle(tmp_path).spans.row(0, named=True)

    return saved


def test_a_served_request_keeps_its_status_and_origins(saved):
    span = saved({"span.kind": "server", "http.status_code": 503, "client.address": "10.0.0.7"})
    wanted = {"entity": "shop", "kind": "server", "failed": True, "response_code": "503"}
    wanted |= {"version": "1.10", "node": "n1", "client": "10.0.0.7"}
    assert span.items() >= wanted.items()


@pytest.mark.parametrize(("host", "peer"), [("orders-v2", "orders"), ("tax", "tax:80")])
def test_a_peer_goes_by_its_entitys_name(saved, host, peer):
    assert saved({"span.kind": "client", "server.address": host, "server.port": 80})["peer"] == peer


@pytest.mark.parametrize(
    ("statement", "kept"),
    [
        ("SELECT 1 FROM users WHERE name = 'O''Neil'", "SELECT 1 FROM users WHERE name = ?"),
        ("INSERT INTO notes VALUES ('cut sho", "INSERT INTO notes VALUES (?"),
        ("CONNECT password=hunter2x", "CONNECT password=[masked]"),
    ],
)
def test_a_statement_is_saved_without_its_values(saved, statement, kept):
    span = saved({"span.kind": "client", "db.system": "postgresql", "db.statement": statement})
    assert (span["system"], span["statement"]) == ("postgresql", kept)


def test_an_exception_is_masked(saved):
    said = "no way to postgres://app:hunter2x@db/shop\nafter 3 tries"
    span = saved({"error": True, "exception.type": "OSError", "exception.message": said})
    assert span["exception"] == f"OSError: {said.replace('hunter2x', '[masked]')}"
