import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.columns import conform
from faultchain.telemetry.bundle.model import SPAN_SCHEMA
from faultchain.telemetry.prepare.call_tree import call_edges, to_call_tree
from tests.shop import at


def span(entity, operation, id, parent, start, length, **columns):
    """Its start and length are in milliseconds."""
    ids = {"trace_id": "t", "span_id": id, "parent_id": parent, "file": "spans.csv", "line": 1}
    row = {"time": at(start / 1000), "entity": entity, "operation": operation, **ids}
    return row | {"duration_ms": length, **columns}


def tree(*spans):
    return to_call_tree(conform(pl.DataFrame(spans), SPAN_SCHEMA).cast(SPAN_SCHEMA))


def own_times(table):
    return dict(table.filter("entry").select("entity", "own_ms").rows())


WEB = span("web", "GET", "1", None, 0, 100)
CALL = span("web", "call db", "2", "1", 10, 60)
DB = span("db", "query", "3", "2", 15, 50)
UNTRACED = CALL | {"kind": "client", "peer": "ledger-db"}
FAILED = {"failed": True}


def test_time_is_split_into_own_work_and_the_gap():
    table = tree(WEB, CALL, DB)
    assert own_times(table) == {"web": 40, "db": 50}
    assert table.drop_nulls("gap_ms").select("callee", "gap_ms").rows() == [("db", 10)]


def test_a_call_is_an_edge_and_its_callee_does_not_call_itself():
    assert set(call_edges(tree(WEB, CALL, DB))) == {Edge("web", "db")}


def test_calls_side_by_side_are_waited_for_once():
    second = [span("web", "call cache", "4", "1", 20, 60), span("cache", "get", "5", "4", 20, 60)]
    assert own_times(tree(WEB, CALL, DB, *second))["web"] == 30


def test_a_remote_child_with_no_span_for_the_call_is_not_own_time():
    assert own_times(tree(WEB, DB | {"parent_id": "1"}))["web"] == 50


def test_a_call_that_left_no_span_in_its_callee_is_still_a_call():
    table = tree(WEB, CALL, DB, span("web", "call db", "4", "1", 70, 20))
    assert table.drop_nulls("away_ms").select("callee", "away_ms").rows() == [("db", 20)]
    assert own_times(table)["web"] == 20


def test_a_span_delivered_twice_counts_once():
    assert own_times(tree(WEB, CALL, CALL, DB)) == {"web": 40, "db": 50}


def test_both_sides_of_a_call_may_share_an_id():
    assert own_times(tree(WEB, CALL, DB | {"span_id": "2", "parent_id": "1"})) == {
        "web": 40,
        "db": 50,
    }


def test_a_cycle_of_parents_ends():
    assert own_times(tree(WEB | {"parent_id": "2"}, CALL)) == {}


def test_an_untraced_peers_time_is_not_the_callers_own():
    table = tree(WEB, UNTRACED)
    assert own_times(table) == {"web": 40}
    assert table.drop_nulls("away_ms").select("callee", "away_ms").rows() == [("ledger-db", 60)]


def test_a_librarys_span_around_its_drivers_is_one_call():
    inner = span("web", "SELECT", "3", "2", 20, 30, kind="client", peer="ledger-db")
    assert tree(WEB, UNTRACED, inner)["away_ms"].drop_nulls().to_list() == [30]


def test_a_call_that_outlives_its_request_takes_only_the_time_that_they_share():
    assert own_times(tree(WEB, UNTRACED | {"time": at(0.09), "duration_ms": 500})) == {"web": 90}


def test_nobody_waits_for_a_consumer():
    send = span("web", "send", "2", "1", 10, 5, kind="producer", peer="bus")
    work = span("mailer", "process", "3", "2", 2015, 900, kind="consumer")
    table = tree(WEB, send, work)
    assert own_times(table) == {"web": 95, "mailer": 900}
    assert table.filter("asynchronous").select("entity", "queued_ms").rows() == [("mailer", 2000)]
    assert set(call_edges(table)) == {("web", "bus", "publishes"), ("mailer", "bus", "consumes")}


@pytest.mark.parametrize(
    ("statement", "operation"),
    [
        (
            "SELECT *\n  FROM t2 WHERE a = 17 AND b = 'x y'",
            "SELECT * FROM t2 WHERE a = ? AND b = ?",
        ),
        ("UPDATE t SET a = $1", "UPDATE t SET a = $1"),
        ("/v2/seats/4711", "GET /v2/seats/?"),
        ("/seats/0a1b2c3d-1111-2222-3333-444455556666", "GET /seats/?"),
    ],
)
def test_a_call_is_named_by_its_statement_without_the_values(statement, operation):
    table = tree(WEB, UNTRACED | {"operation": "GET", "statement": statement})
    assert table.drop_nulls("callee")["operation"].to_list() == [operation]


@pytest.mark.parametrize(
    ("spans", "origin"),
    [
        ([WEB | FAILED, CALL | FAILED, DB | FAILED], ("db", None)),
        ([WEB | FAILED, CALL, DB], ("web", None)),
        ([WEB | FAILED, UNTRACED | FAILED], ("web", "ledger-db")),
        ([WEB | FAILED, UNTRACED | FAILED | {"exception": "duplicate key"}], ("web", None)),
        ([WEB, UNTRACED | FAILED | {"response_code": "429"}], ("web", "ledger-db")),
        ([WEB, UNTRACED | FAILED | {"response_code": "404"}], None),
    ],
)
def test_a_failure_begins_at_the_deepest_span_that_failed(spans, origin):
    origins = tree(*spans).filter("originates").select("entity", "callee").rows()
    assert origins == ([origin] if origin else [])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 50), st.integers(1, 50)), max_size=6), st.randoms())
def test_own_time_and_waits_add_up_to_the_duration_in_any_order_of_rows(calls, random):
    spans = [WEB] + [
        UNTRACED | {"span_id": f"c{number}", "time": at(start / 1000), "duration_ms": length}
        for number, (start, length) in enumerate(calls)
    ]
    random.shuffle(spans)
    table = tree(*spans)
    waited = len({ms for start, length in calls for ms in range(start, start + length)})
    assert own_times(table) == {"web": pytest.approx(100 - waited)}
    assert (table["away_ms"] * table["critical"]).sum() == pytest.approx(waited, abs=1e-3)
