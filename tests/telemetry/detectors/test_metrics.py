import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.times import Window
from faultchain.telemetry.bundle.model import METRIC_SCHEMA
from faultchain.telemetry.detectors.finding_types import is_material
from faultchain.telemetry.detectors.metrics import detect_metrics
from faultchain.telemetry.prepare.periods import Periods
from faultchain.telemetry.prepare.series import to_series
from tests.shop import at
from tests.telemetry import recording


def rows(metric, before, during, instance=None):
    """A sample a minute; None is a hole."""
    values = enumerate([*before, *during], start=-len(before))
    return [
        (at(60 * minute), "app", instance, metric, value, "metrics.csv", minute + 1000)
        for minute, value in values
        if value is not None
    ]


def changes(samples):
    table = pl.DataFrame(samples, schema=METRIC_SCHEMA, orient="row")
    periods = Periods(Window(at(0), at(3600)))
    return [e for e in detect_metrics(to_series(table, load_metric_kinds()), periods) if e.strength]


def test_a_shift_has_its_onset_figures_and_line():
    (event,) = changes(rows("latency_ms", [20, 22, 21], [21, 200, 210, 190]))
    assert (event.name, event.time, event.until, event.line) == (
        "latency_rose",
        at(60),
        at(180),
        1001,
    )
    assert event.message == "latency_ms rose from 21 ms to 200 ms"


@pytest.mark.parametrize(
    ("metric", "before", "during", "name"),
    [
        ("latency", [1, 1.1], [9, 9], "latency_rose"),
        ("latency", [1, None, None, 1], [None, 9, None, 9], "latency_rose"),
        ("availability", [100] * 5, [96, 95, 97], "errors_rose"),
        ("availability", [1] * 5, [0.96, 0.95, 0.97], "errors_rose"),
        ("errors", [0] * 5, [4, 6, 5], "errors_rose"),
        ("up", [1] * 5, [0, 0, 0], "up_fell"),
        ("requests", [50, 52, 51], [5, 4, 6], "traffic_fell"),
        ("errors_total", [10, 10, 10], [70, 130, 60, 120], "errors_rose"),
        ("cpu_percent", [30, 31, 95, 97, 32, 29, 30, 31], [90, 92], "cpu_rose"),
        ("kafka_consumergroup_lag", [0, 2, 1], [400, 900, 1500], "lag_rose"),
        ("nodejs_eventloop_lag_seconds", [0.01] * 3, [0.8] * 3, "event_loop_rose"),
        ("jvm_gc_pause_seconds_sum", [0, 0.1, 0.2], [30, 60, 90], "gc_rose"),
    ],
)
def test_changes_that_matter(metric, before, during, name):
    assert [event.name for event in changes(rows(metric, before, during))] == [name]


@pytest.mark.parametrize(
    ("metric", "before", "during"),
    [
        ("memory_bytes", [5e8] * 9, [5.01e8] * 3),
        ("memory_bytes", [1e6] * 9, [3e6] * 3),
        ("latency_ms", [0.1] * 9, [0.3] * 3),
        ("latency_ms", [20] * 9, [20, 900, 20]),
        ("latency_ms", [200] * 9, [20] * 3),
        ("cpu_percent", [1] * 9, [5] * 3),
        ("requests_total", [0, 60, 120], [180, 60, 120]),
        ("requests", range(0, 600, 60), range(600, 1800, 60)),
        ("latency_ms", [], [900] * 3),
        ("request_duration_milliseconds_sum", [0, 900, 1800], [2700, 3600, 4500]),
    ],
)
def test_changes_that_do_not(metric, before, during):
    assert changes(rows(metric, before, during)) == []


def test_a_histograms_sum_is_divided_by_its_count():
    counts = rows("duration_seconds_count", [0, 10, 20], [30, 40, 50])
    (event,) = changes(counts + rows("duration_seconds_sum", [0, 1, 2], [22, 42, 62]))
    assert (event.expected, event.observed) == ("100 ms", "2 s")


def test_a_new_instance_is_held_to_the_old_ones_range():
    (event,) = changes(rows("cpu", [1, 1, 1], [], "old") + rows("cpu", [], [9, 9], "new"))
    assert (event.name, event.instance) == ("cpu_rose", "new")


def test_the_nodes_cpu_does_not_speak_for_a_pod_that_reports_its_own():
    node = rows("node_cpu_percent", [5, 5], [95, 95])
    assert changes(node + rows("cpu_percent", [5, 5], [5, 5])) == []


def test_a_sum_of_times_that_grows_with_traffic_is_no_latency():
    name = "request_duration_milliseconds"
    sums = rows(f"{name}_sum", [0, 900, 1800], [10_800, 19_800, 28_800])
    counts = rows(f"{name}_count", [0, 10, 20], [120, 220, 320])
    assert [event.name for event in changes(sums + counts)] == ["traffic_rose"]


def test_a_sum_of_times_without_its_count_is_no_latency():
    sums = rows("request_duration_milliseconds_sum", [0, 900, 1800], [10_800, 19_800, 28_800])
    assert "latency_rose" not in [event.name for event in changes(sums)]


def test_a_message_or_two_in_a_queue_is_not_material():
    assert not any(map(is_material, changes(rows("kafka_consumergroup_lag", [0] * 9, [1, 0, 1]))))


def test_a_counter_that_is_born_in_the_incident_was_zero():
    usual = rows("jobs_total", [0, 60, 120], [180, 240, 300])
    (event,) = changes(usual + rows("pool_timeouts_total", [], [60, 120, 180]))
    assert (event.name, event.expected, event.observed) == ("errors_rose", "0/s", "1/s")


@pytest.mark.parametrize(("used", "percent", "is_full"), [(950, 95, True), (600, 60, False)])
def test_a_use_is_told_as_a_share_of_its_limit(used, percent, is_full):
    limit = rows("process_max_fds", [1000] * 3, [1000] * 3)
    (event,) = changes(limit + rows("process_open_fds", [50] * 3, [used] * 3))
    assert event.message.endswith(f"{percent}% of its limit")
    assert (event.fields["resource"], event.fields["at_capacity"]) == ("file_descriptors", is_full)


def test_the_one_replica_that_moved_is_named():
    calm = rows("cpu_percent", [20] * 3, [20] * 3, "app-0")
    (event,) = changes(calm + rows("cpu_percent", [20] * 3, [95] * 3, "app-1"))
    assert event.message == "cpu_percent rose from 20% to 95%, only on app-1"


values = st.lists(st.none() | st.floats(-1e12, 1e12), max_size=8)


@settings(max_examples=60)
@given(
    st.sampled_from(["lat", "errors", "availability", "cpu_pct", "x_total", "up"]), values, values
)
def test_any_series_gives_a_strength_from_0_to_1(metric, before, during):
    assert all(0 < event.strength <= 1 for event in changes(rows(metric, before, during)))


def test_a_kind_of_garbage_collection_that_first_runs_in_the_incident_is_found():
    young = recording.counter("jvm_gc_pause_seconds_sum", 0.01, action="minor")
    full = recording.counter("jvm_gc_pause_seconds_sum", None, 9, action="major")
    assert recording.findings(series=[young, full])["till", "gc_rose"].observed == "60%"
