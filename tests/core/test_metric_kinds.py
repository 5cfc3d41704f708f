import pytest

from faultchain.core.errors import InputError
from faultchain.core.metric_kinds import load_metric_kinds


@pytest.mark.parametrize(
    ("name", "kind", "unit", "counter"),
    [
        ("http_request_duration_seconds", "latency", "s", False),
        ("http_request_duration_seconds_count", "traffic", "s", True),
        ("responseTimeMs", "latency", "ms", False),
        ("lat_90", "latency", None, False),
        ("upstream_response_time", "client_latency", None, False),
        ("container_cpu_usage_seconds_total", "cpu", "s", True),
        ("container_cpu_cfs_throttled_periods_total", "throttling", None, True),
        ("CPUUtilization", "cpu", "ratio", False),
        ("Memory used (%)", "memory", "percent", False),
        ("node_memory_MemAvailable_bytes", "free", "bytes", False),
        ("container_spec_memory_limit_bytes", "limit", "bytes", False),
        ("http_5xx_total", "errors", None, True),
        ('http_requests_total{code="503"}', "errors", None, True),
        ('http_requests_total{handler="/memory"}', "traffic", None, True),
        ('node_cpu_seconds_total{mode="idle"}', "cpu", "s", True),
        ("availability", "success", None, False),
        ("requests per second", "traffic", None, False),
        ("pool_connections_idle", "free", None, False),
        ("redis_up", "up", None, False),
        ("request_duration_milliseconds_count", "traffic", "ms", True),
        ("kafka_consumergroup_lag", "lag", None, False),
        ("executor_queue_size", "saturation", None, False),
        ("rate_limit_exceeded_total", "errors", None, True),
        ("jvm_gc_pause_seconds_sum", "gc", "s", True),
        ("nodejs_eventloop_lag_p99_seconds", "event_loop", "s", False),
        ("redis_keyspace_misses_total", "cache_misses", None, True),
        ("promhttp_metric_handler_errors_total", "ignored", None, True),
        ("latency_us_p99", "latency", "us", False),
        ("us_east_latency_seconds", "latency", "s", False),
        ("cache_miss_latency_ms", "latency", "ms", False),
        ("gc_errors_total", "errors", None, True),
        ("go_memstats_heap_alloc_bytes", "memory", "bytes", False),
        ("frobnications", "metric", None, False),
    ],
)
def test_a_name_says_what_is_measured(name, kind, unit, counter):
    meaning = load_metric_kinds().meaning(name)
    assert (meaning.kind, meaning.unit, meaning.counter) == (kind, unit, counter)


def test_a_users_rows_come_first(tmp_path):
    table = tmp_path / "kinds.yaml"
    table.write_text("kinds:\n  - {kind: latency, words: cpu wait, unit: ms}\n")
    kinds = load_metric_kinds(table)
    assert (kinds.meaning("cpuWait").kind, kinds.meaning("cpuWait").unit) == ("latency", "ms")
    assert kinds.meaning("cpu").kind == "cpu"


def test_a_users_rows_may_name_a_limit_and_its_resource(tmp_path):
    table = tmp_path / "kinds.yaml"
    table.write_text(
        "kinds: [{kind: limit, words: desks k, scale: 1000}]\n"
        "resources: [{resource: workers, words: desks}]\n"
    )
    meaning = load_metric_kinds(table).meaning("desks_k")
    assert (meaning.kind, meaning.resource, meaning.scale) == ("limit", "workers", 1000)


def test_a_bad_row_is_named(tmp_path):
    table = tmp_path / "kinds.yaml"
    table.write_text("kinds:\n  - {kind: speed, words: x}\n")
    with pytest.raises(InputError, match=r"kinds.yaml:2: kinds.0.kind: Input should be 'latency'"):
        load_metric_kinds(table)
