import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.telemetry.bundle.model import METRIC_SCHEMA
from faultchain.telemetry.prepare.series import to_series
from tests.shop import at


def table(metrics):
    """A sample every ten seconds; None is a hole."""
    rows = [
        (at(10 * step), "till", None, metric, value, "metrics.csv", 1)
        for metric, values in metrics.items()
        for step, value in enumerate(values)
        if value is not None
    ]
    return pl.DataFrame(rows, METRIC_SCHEMA, orient="row")


def values(rows):
    series = to_series(rows, load_metric_kinds())
    named = series.samples.join(series.catalogue, "series").sort("time")
    return dict(named.group_by("metric").agg(pl.col("value").round(6)).rows())


@pytest.mark.parametrize(
    ("metric", "samples", "read"),
    [
        ("jobs_total", [0, 10, 30], [1, 2]),
        ("jobs_total", [500, 510, 20, 30], [1, 2, 1]),
        ("jobs_total", [0, None, 40], [2]),
        ("requests", range(0, 100, 10), [1] * 9),
        ("requests", [1, 2, 3], [1, 2, 3]),
        ("jobs_total", [5, 3, 6, 2, 7, 4], [5, 3, 6, 2, 7, 4]),
        ("memory_bytes", range(10), list(range(10))),
        ("restarts_total", [0, 0, 1], [0, 0, 1]),
    ],
)
def test_a_counter_is_known_by_its_name_or_its_samples_and_becomes_a_rate(metric, samples, read):
    assert values(table({metric: samples})) == {metric: read}


@pytest.mark.parametrize(("late", "rates"), [([30, 40], [3, 1]), ([90_000, 90_010], [1])])
def test_a_counter_that_appears_late_was_zero_unless_it_had_long_been_counting(late, rates):
    metrics = {"jobs_total": range(5), "errors_total": [None] * 3 + late}
    assert values(table(metrics))["errors_total"] == rates


@pytest.mark.parametrize(
    ("metrics", "name", "read"),
    [
        (
            {"rpc_duration_ms_sum": [0, 50, 50, 450], "rpc_duration_ms_count": [0, 10, 10, 20]},
            "rpc_duration_ms_sum",
            [5, 40],
        ),
        (
            {
                'rpc_duration_seconds_bucket{le="1"}': [0, 10, 10, 10],
                'rpc_duration_seconds_bucket{le="3"}': [0, 10, 20, 20],
                'rpc_duration_seconds_bucket{le="+Inf"}': [0, 10, 20, 30],
            },
            "rpc_duration_seconds_sum",
            [0.5, 2, 3],
        ),
        (
            {"cache_misses_total": [0, 1, 10], "cache_hits_total": [0, 9, 10]},
            "cache_misses_total",
            [0.1, 0.9],
        ),
        (
            {"cfs_throttled_periods_total": [0, 0, 50], "cfs_periods_total": [0, 100, 200]},
            "cfs_throttled_periods_total",
            [0, 0.5],
        ),
        (
            {
                'node_cpu_seconds_total{cpu="0",mode="idle"}': [0, 10, 12],
                'node_cpu_seconds_total{cpu="1",mode="idle"}': [0, 8, 8],
                'node_cpu_seconds_total{cpu="1",mode="user"}': [0, 2, 12],
            },
            'node_cpu_seconds_total{mode!="idle"}',
            [0.1, 0.9],
        ),
    ],
)
def test_totals_that_belong_together_become_a_mean_or_a_share(metrics, name, read):
    assert values(table(metrics))[name] == read


@pytest.mark.parametrize(
    ("use", "limit", "joined"),
    [
        ("container_memory_working_set_bytes", "container_spec_memory_limit_bytes", 50_000),
        ("container_memory_rss", 'kube_pod_container_resource_limits{resource="memory"}', 50_000),
        ("container_memory_rss", 'kube_pod_container_resource_limits{resource="cpu"}', None),
        ("container_cpu_usage_seconds_total", "container_spec_cpu_quota", 0.5),
        ("process_open_fds", "process_max_fds", 50_000),
        ("redis_memory_used_bytes", "redis_memory_max_bytes", 50_000),
        ("pg_stat_database_numbackends", "pg_settings_max_connections", 50_000),
        ('hikaricp_connections_active{pool="a"}', 'hikaricp_connections_max{pool="a"}', 50_000),
        ('hikaricp_connections_active{pool="a"}', 'hikaricp_connections_max{pool="b"}', None),
        ("jvm_memory_used_bytes", "node_memory_MemTotal_bytes", None),
        ("memory_percent", "memory_limit_bytes", None),
    ],
)
def test_a_limit_is_joined_to_the_use_that_it_holds_for(use, limit, joined):
    series = to_series(table({use: [1, 2], limit: [50_000] * 2}), load_metric_kinds())
    assert series.catalogue.select("metric", "limit").rows() == [(use, joined)]


@settings(max_examples=20)
@given(
    st.lists(st.integers(0, 99), min_size=2, max_size=12), st.sets(st.integers(1, 11), max_size=2)
)
def test_resets_and_the_order_of_rows_never_make_a_rate_negative(steps, resets):
    totals = [0]
    for step, added in enumerate(steps):
        totals.append(added + (0 if step in resets else totals[-1]))
    rows = table({"jobs_total": totals})
    rates = values(rows)["jobs_total"]
    assert all(0 <= rate <= added / 10 for rate, added in zip(rates, steps, strict=True))
    assert values(rows.sample(fraction=1, shuffle=True, seed=1))["jobs_total"] == rates
