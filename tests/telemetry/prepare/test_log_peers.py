import polars as pl
import pytest

from tests.telemetry.recording import call, lines, observe, served, traces

TOPOLOGY = "source,target\nkiosk,till\ntill,tax\ntill,stock\ntill,pg-main\ntill,redis\n"
ERRORS = [
    ("till", "503 Server Error: Unavailable for url: http://tax:8080/rates", "tax", "503"),
    ("till", 'Get "http://stock.shop.svc.cluster.local/a": EOF', "stock", None),
    ("till", "POST https://api.cards.example.com/v1 returned 429", "api.cards.example.com", "429"),
    ("till", "dial tcp 10.0.0.9:5432: connection refused", "pg-main", None),
    ("till", "psycopg.OperationalError: the server closed the connection", "pg-main", None),
    ("till", "redis.exceptions.TimeoutError: no reply", "redis", None),
    ("till", "no order\nCaused by: PSQLException: lost\nCaused by: EOFException", "pg-main", None),
    ("kiosk", "timeout of 2000ms exceeded", "till", None),
    ("till", "timeout of 3000ms exceeded", None, None),
    ("till", "bad setting, see https://docs.example.com/settings", None, None),
    ("till", "psycopg.errors.UniqueViolation: duplicate key", None, None),
    ("till", "lost the connection to kiosk:51234", None, None),
    ("till", "cannot listen on till:8080", None, None),
    ("pg-main", "could not send data to tax:40112", None, None),
]


@pytest.fixture(scope="module")
def seen():
    logs = pl.concat(lines(entity, message) for entity, message, *_ in ERRORS)
    return observe({"topology.csv": TOPOLOGY}, logs=logs)


@pytest.mark.parametrize(("entity", "message", "peer", "status"), ERRORS)
def test_an_error_is_about_the_peer_that_it_names(seen, entity, message, peer, status):
    line = seen.lines.filter(entity=entity, message=message)
    assert line["peer", "response_code"].rows() == [(peer, status)]


def test_a_failed_call_with_no_address_went_to_a_traced_services_only_callee():
    till = served("till", "GET /", 5, call("tax", 1, served("tax", "GET /", 5)))
    spans = traces(lambda *_: served("kiosk", "GET /", 5, call("till", 1, till)), [-9, 9])
    seen = observe(spans=spans, logs=lines("till", "socket hang up"))
    assert seen.lines["peer"].to_list() == ["tax"]


def test_an_outside_host_that_a_log_names_joins_the_graph(seen):
    assert seen.topology.dependants("api.cards.example.com") == ["till"]
    assert seen.topology.kind("api.cards.example.com") == "external"
    assert "docs.example.com" not in seen.topology
