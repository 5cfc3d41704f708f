"""Against a real Prometheus, whose history is written beforehand."""

import json
import re
import subprocess
from datetime import timedelta

import polars as pl
import pytest
import yaml

from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.settings import Settings
from faultchain.engine.live.asking import ask
from faultchain.engine.live.config import Config
from faultchain.engine.live.doctor import examine
from faultchain.telemetry.prepare.series import to_series
from faultchain.telemetry.sources.prometheus import raw_series
from faultchain.telemetry.sources.prometheus import source as prometheus
from faultchain.telemetry.sources.prometheus.source import Prometheus
from faultchain.telemetry.sources.source import DAY, Deadline, SourceError
from lab.loopback import HOST, fetch
from lab.servers.process import Process
from tests.telemetry.sources.asked import END, MINUTE, ONSET, about

SCRAPE = timedelta(seconds=30)
ODD = 'a.b"} or up{job=~".+\\'
CPU = 'container_cpu_usage_seconds_total{{pod="{}",container="{}"}}'


def requests(job, status, gain, since):
    labels = f'{{job="{job}",instance="a",{status}}}'
    yield f"http_request_duration_seconds_count{labels}", gain, since
    yield f"http_request_duration_seconds_sum{labels}", gain / 100, since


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
    ('up{job="cart",instance="a"}', 0, None),
    ('up{job="tax",instance="a"}', 0, None),
    ('up{job="well",instance="a"}', 0, None),
    *requests("cart", 'status_code="200"', 2, None),
    *requests("cart", 'status_code="500"', 8, ONSET),
    *requests("tax", 'rc="200"', 2, None),
    *requests("tax", 'rc="500"', 8, ONSET),
    *requests("well", 'status_code="200"', 10, None),
    ('up{job="pods",app="shop/billing-svc",namespace="a",instance="a"}', 0, None),
    ('up{job="pods",app="mail",namespace="a",instance="a"}', 0, None),
    ('up{job="pods",app="mail",namespace="b",instance="b"}', 0, None),
    ('kafka_consumergroup_lag{job="kafka-exporter",consumergroup="orders",topic="t"}', 0, None),
    (
        'kube_pod_container_resource_limits{job="kube-state-metrics",resource="cpu",'
        'pod="orders-7d9f8b6c5d-x2k4q",container="app"}',
        0,
        None,
    ),
    ('proxy_requests_total{job="proxy",url="/a?token=hunter22x",code="200"}', 1, None),
    ('proxy_errors_created{job="proxy"}', 0, None),
    ('ALERTS{alertname="Errors",alertstate="firing",job="orders"}', 0, ONSET + MINUTE),
]


@pytest.fixture(scope="module")
def url(place):
    recent = [END - SCRAPE * n for n in range(60, -1, -1)]
    times = [*(time - DAY for time in recent), *recent]
    lines = [
        f"{series} {1 + gain * ((time - (since or times[0])) // SCRAPE)} {time.timestamp():.0f}\n"
        for series, gain, since in HISTORY
        for time in times
        if not since or time >= since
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


def gains(reading, metric):
    return set(values(reading, metric, ONSET).diff().drop_nulls())


def test_series_keep_their_route_and_status(reading):
    assert gains(reading, 'http_requests_total{path="/b",status="200"}') == {20}
    assert gains(reading, 'http_requests_total{path="/a",status="503"}') == {5}


def test_too_many_series_of_requests_are_summed_by_status(url, monkeypatch):
    monkeypatch.setattr(raw_series, "MOST_SERIES", 2)
    reading = Prometheus(url=url).fetch(about("orders"))
    assert gains(reading, 'http_requests_total{status="200"}') == {30}
    assert gains(reading, 'http_requests_total{status="503"}') == {5}
    assert reading.gaps == [
        "There are too many series, so these metrics were summed by instance, status and peer:"
        " http_requests_total of orders"
    ]


def test_past_the_limit_harm_is_read_first_and_the_rest_is_a_gap(url, monkeypatch):
    monkeypatch.setattr(prometheus, "MOST_SERIES_IN_ALL", 9)
    reading = Prometheus(url=url).fetch(about("orders"))
    assert reading.tables["metrics"]["metric"].n_unique() == 9
    assert gains(reading, 'http_requests_total{path="/a",status="503"}') == {5}
    [gap] = reading.gaps
    assert "these metrics were not read: container_cpu_usage_seconds_total of orders" in gap


def answer(url, entity, **settings):
    sources = {"prometheus": Prometheus(url=url, **settings)}
    config = Config(sources=sources, entities={entity: {}}, timezone="UTC")
    period = f"{ONSET:%Y-%m-%d %H:%M:%S} to {END:%Y-%m-%d %H:%M:%S}"
    return ask(f"{entity} failed from {period}", config=config)


def test_failures_show_under_any_name_for_a_status(url):
    diagnosis = answer(url, "cart")
    assert (diagnosis.status, diagnosis.candidates[0].component) == ("suspected", "cart")
    assert answer(url, "well").status == "no_anomaly"


def test_requests_whose_status_is_not_found_are_not_healthy(url):
    diagnosis = answer(url, "tax")
    assert diagnosis.status == "insufficient_evidence"
    assert "No metric shows the errors of tax." in diagnosis.gaps


def checkups(url, home, entities, **settings):
    config = {
        "entities": dict.fromkeys(entities),
        "sources": {"prometheus": {"url": url} | settings},
    }
    (home / "sources.yaml").write_text(json.dumps(config))
    found = (each for each in examine(Settings()) if each.name.startswith("prometheus: "))
    return {each.name.partition(" ")[2]: (each.result, each.detail) for each in found}


def proposed(found):
    settings = re.findall("`(.*?)`", found["settings"][1])
    return yaml.safe_load("\n".join(settings))


def test_doctor_says_what_it_found_and_its_query_finds_the_rest(url, home):
    found = checkups(url, home, ["cart", "tax", "none"])
    name = "http_request_duration_seconds"
    assert found["cart"] == ("ok", f"errors in {name}_count, latency in {name}_sum, up in up")
    assert found["tax"][1].startswith("no metric shows its errors; latency in")
    assert found["none"] == ("partial", "no series has it as its job")
    assert checkups(url, home, ["tax"], **proposed(found))["tax"] == found["cart"]
    assert answer(url, "tax", **proposed(found)).status == "suspected"


def test_doctor_proposes_the_label_the_names_and_a_namespace(url, home):
    settings = proposed(checkups(url, home, ["billing", "mail"]))
    assert settings == {"label": "app", "names": {"billing": "shop/billing-svc"}}
    found = checkups(url, home, ["billing", "mail"], **settings)
    assert found["billing"][1].endswith("up in up")
    assert found["settings"][1].startswith("mail is in the namespaces a, b. Set `matchers")


def test_the_usual_exporters_are_read(reading):
    assert gains(reading, "http_server_duration_milliseconds_sum") == {500}
    assert values(reading, "node_cpu_utilization").mean() == pytest.approx(0.75)
    assert set(values(reading, "container_cpu_usage_seconds_total").diff().drop_nulls()) == {3}
    assert set(values(reading, 'hikaricp_connections_pending{pool="main"}')) == {1}
    assert gains(reading, 'jvm_gc_pause_seconds_sum{cause="Allocation Failure"}') == {2}
    assert set(values(reading, 'kafka_consumergroup_lag{topic="t"}')) == {1}


def test_a_containers_use_meets_its_limit(reading):
    rows = reading.tables["metrics"].with_columns(file=pl.lit("f"), line=1)
    series = to_series(rows, load_metric_kinds()).catalogue
    assert series.filter(metric="container_cpu_usage_seconds_total")["limit"].to_list() == [1]


def test_a_secret_in_a_label_is_masked_and_a_birth_time_is_left_out(url):
    metrics = Prometheus(url=url).fetch(about("proxy")).tables["metrics"]["metric"]
    assert set(metrics) == {'proxy_requests_total{code="200",url="/a?token=[masked]"}'}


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
