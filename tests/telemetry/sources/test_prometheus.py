"""Against a real Prometheus, whose history is written beforehand."""

import json
import subprocess
from datetime import timedelta

import polars as pl
import pytest

from faultchain.telemetry.sources.prometheus import Prometheus
from faultchain.telemetry.sources.source import DAY, Deadline, SourceError
from lab.loopback import HOST, fetch
from lab.servers.process import Process
from tests.telemetry.sources.asked import END, MINUTE, ONSET, about

SCRAPE = timedelta(seconds=30)
ODD = 'a.b"} or up{job=~".+\\'
CPU = 'container_cpu_usage_seconds_total{{pod="{}",container="{}"}}'
# Each series, what it gains at each scrape, and when it begins.
HISTORY = [
    ('up{job="orders",instance="a"}', 0, None),
    ('up{job="orders-db",instance="b"}', 0, None),
    ('up{job="aXb",instance="b"}', 0, None),
    (f'up{{job={json.dumps(ODD)},instance="b"}}', 0, None),
    ('http_requests_total{job="orders",instance="a",path="/a",status="200"}', 10, None),
    ('http_requests_total{job="orders",instance="a",path="/b",status="200"}', 20, None),
    ('http_requests_total{job="orders",instance="a",path="/a",status="503"}', 5, ONSET),
    ('http_server_duration_milliseconds_sum{job="orders",instance="a"}', 500, None),
    ('http_server_duration_milliseconds_count{job="orders",instance="a"}', 10, None),
    ('hikaricp_connections_pending{job="orders",instance="a",pool="main"}', 0, None),
    ('jvm_gc_pause_seconds_sum{job="orders",instance="a",cause="Allocation Failure"}', 2, None),
    ('kafka_consumer_fetch_manager_records_lag{job="orders",instance="a",partition="0"}', 0, None),
    ('http_client_requests_seconds_count{job="orders",instance="a",client_name="tax"}', 0, None),
    (CPU.format("orders-7d9f8b6c5d-x2k4q", "app"), 3, None),
    (CPU.format("orders-7d9f8b6c5d-x2k4q", ""), 3, None),
    (CPU.format("orders-db-0", "app"), 9, None),
    ('node_cpu_seconds_total{instance="n1:9100",mode="idle",cpu="0"}', 7.5, None),
    ('ALERTS{alertname="Errors",alertstate="firing",job="orders"}', 0, ONSET + MINUTE),
]


@pytest.fixture(scope="module")
def url(place):
    recent = [END - SCRAPE * n for n in range(60, -1, -1)]
    times = [*(time - DAY for time in recent), *recent]
    lines = [
        f"{series} {1 + gain * n} {time.timestamp():.0f}\n"
        for series, gain, since in HISTORY
        for n, time in enumerate(t for t in times if not since or t >= since)
    ]
    history, data, config = (place.folder / name for name in ("history", "data", "config"))
    history.write_text("".join([*lines, "# EOF\n"]))
    config.touch()
    fill = [place.program("promtool"), "tsdb", "create-blocks-from", "openmetrics", history, data]
    subprocess.run(fill, check=True, capture_output=True)
    port, server = place.port(), Process("prometheus", place.folder / "log")
    place.callback(server.stop)
    server.start(
        place.program("prometheus"),
        f"--config.file={config}",
        f"--storage.tsdb.path={data}",
        f"--web.listen-address={HOST}:{port}",
    )
    server.await_ready(lambda: fetch(port, "/-/ready").status == 200)
    return f"http://{HOST}:{port}"


@pytest.fixture(scope="module")
def reading(url):
    return Prometheus(url=url).fetch(about("orders", "n1"))


def values(reading, metric, since=ONSET - 5 * MINUTE):
    return reading.tables["metrics"].filter(pl.col("time") >= since, metric=metric)["value"]


def test_every_default_query_is_valid(reading):
    assert reading.gaps == []
    assert set(reading.tables["metrics"]["entity"]) == {"orders", "n1"}


def test_samples_are_as_far_apart_as_scrapes_and_reach_back_a_day(reading):
    times = reading.tables["metrics"].filter(metric="up")["time"]
    assert (times.min(), times.max(), times.diff().min()) == (ONSET - DAY, END, SCRAPE)


def test_paths_are_summed_and_errors_have_a_baseline(reading):
    assert set(values(reading, "http_requests_total", ONSET).diff().drop_nulls()) == {35}
    assert values(reading, "server_errors_total").gather([0, -1]).to_list() == [0, 101]


def test_the_usual_exporters_are_read(reading):
    assert values(reading, "request_duration_ms").mean() == pytest.approx(50)
    assert values(reading, "node_cpu_utilization").mean() == pytest.approx(0.75)
    assert set(values(reading, "container_cpu_usage_seconds_total").diff().drop_nulls()) == {3}
    assert set(values(reading, "hikaricp_connections_pending")) == {1}
    assert set(values(reading, "jvm_gc_pause_seconds_sum").diff().drop_nulls()) == {2}
    assert set(values(reading, "kafka_consumer_fetch_manager_records_lag")) == {1}


def test_a_clients_calls_keep_their_peer(reading):
    assert set(values(reading, 'http_client_requests_seconds_count{client_name="tax"}')) == {1}


def test_an_alert_is_dated_when_it_began_to_fire(reading):
    assert reading.tables["alerts"].rows() == [(ONSET + MINUTE, "orders", "Errors")]


@pytest.mark.parametrize(("name", "found"), [(ODD, {ODD}), ("a.b", set()), (".*", set())])
def test_a_name_is_only_a_name(url, name, found):
    reading = Prometheus(url=url).fetch(about(name))
    assert (set(reading.tables["metrics"]["entity"]), reading.gaps) == (found, [])


def test_an_entity_may_have_another_name_there(url):
    reading = Prometheus(url=url, names={"db": "orders-db"}).fetch(about("db"))
    assert set(reading.tables["metrics"]["entity"]) == {"db"}


def test_queries_can_be_added_and_removed_and_a_bad_one_is_a_gap(url):
    queries = {"up": None, "twice": "2 * up{$selector}", "bad": "sum(", "bare": "sum(up)"}
    reading = Prometheus(url=url, queries=queries).fetch(about("aXb", day_before=None))
    assert set(reading.tables["metrics"].select("metric", "value").rows()) == {("twice", 2)}
    assert reading.gaps[0].startswith("The query bad failed: it answered 400: ")
    assert reading.gaps[1:] == ["The query bare lacks the label job or entity"]


def test_a_wrong_path_fails_the_check(url):
    with pytest.raises(SourceError, match="it answered 404: 404 page not found"):
        Prometheus(url=f"{url}/other").check(Deadline.after(5))
