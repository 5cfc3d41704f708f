import polars as pl

from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.model import SPAN_SCHEMA
from faultchain.telemetry.prepare.call_tree import call_edges, to_call_tree
from tests.shop import at


def tree(*spans):
    """Each span is entity, operation, id, parent, start and length in milliseconds."""
    rows = [
        (at(start / 1000), entity, None, operation, "t", id, parent, length, None, "spans.csv", 1)
        for entity, operation, id, parent, start, length in spans
    ]
    return to_call_tree(pl.DataFrame(rows, schema=SPAN_SCHEMA, orient="row"))


def own_times(table):
    return dict(table.filter("entry").select("entity", "own_ms").rows())


WEB = ("web", "GET", "1", None, 0, 100)
CALL = ("web", "call db", "2", "1", 10, 60)
DB = ("db", "query", "3", "2", 15, 50)


def test_time_is_split_into_own_work_and_the_gap():
    table = tree(WEB, CALL, DB)
    assert own_times(table) == {"web": 40, "db": 50}
    assert table.drop_nulls("gap_ms").select("callee", "gap_ms").rows() == [("db", 10)]
    assert call_edges(table) == [Edge("web", "db")]


def test_calls_side_by_side_are_waited_for_once():
    second = [("web", "call cache", "4", "1", 20, 60), ("cache", "get", "5", "4", 20, 60)]
    assert own_times(tree(WEB, CALL, DB, *second))["web"] == 30


def test_a_remote_child_with_no_span_for_the_call_is_not_own_time():
    assert own_times(tree(WEB, ("db", "query", "3", "1", 15, 50)))["web"] == 50


def test_a_call_that_left_no_span_in_its_callee_is_still_a_call():
    table = tree(WEB, CALL, DB, ("web", "call db", "4", "1", 70, 20))
    assert table.filter("unanswered")["callee"].to_list() == ["db"]
    assert own_times(table)["web"] == 20


def test_a_span_delivered_twice_counts_once():
    assert own_times(tree(WEB, CALL, CALL, DB)) == {"web": 40, "db": 50}


def test_both_sides_of_a_call_may_share_an_id():
    assert own_times(tree(WEB, CALL, ("db", "query", "2", "1", 15, 50))) == {"web": 40, "db": 50}


def test_a_cycle_of_parents_ends():
    assert own_times(tree(("web", "a", "1", "2", 0, 5), ("web", "b", "2", "1", 0, 5))) == {}
