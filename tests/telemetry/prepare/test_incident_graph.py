import pytest

from faultchain.graph.topology import Edge
from tests.telemetry.recording import Span, call, counter, gauge, observe, served, timer, traces


@pytest.fixture(scope="module")
def graph():
    mail = served("mailer", "process", 9, kind="consumer", system="kafka")
    send = Span("send", 1, (mail,), {"kind": "producer", "peer": "bus:9092", "system": "kafka"})
    root = served(
        "till",
        "POST /pay",
        5,
        call("ledger:5432", 2, system="postgresql"),
        call("localhost:6379", 1, system="redis"),
        call("api.cards.example.com:443", 30),
        call("10.1.2.3:8080", 1, served("redis-admin", "GET /", 4)),
        send,
        node="rack-4",
    )
    topology = {"topology.csv": "source,target\nkiosk,till\n"}
    return observe(topology, spans=traces(lambda *_: root, [-9, 9])).topology


def test_peers_that_leave_no_span_are_entities_of_their_kind(graph):
    assert {name: graph.kind(name) for name in graph.entities} == {
        **dict.fromkeys(("kiosk", "till", "mailer", "redis-admin"), "service"),
        "ledger": "database",
        "redis": "cache",
        "bus": "queue",
        "api.cards.example.com": "external",
        "rack-4": "host",
    }


def test_a_producer_needs_its_broker_and_not_its_consumer(graph):
    assert {Edge("till", "bus", "publishes"), Edge("mailer", "bus", "consumes")} <= {*graph.edges}
    assert graph.upstream("bus") == {"kiosk", "till", "mailer"}
    assert graph.upstream("mailer") == set()


def test_the_labels_of_metrics_give_edges():
    mesh = {"source_workload": "kiosk", "destination_workload": "till", "response_code": "200"}
    graph = observe(
        series=[
            counter("istio_requests_total", 9, **mesh),
            counter("istio_requests_total", 9, **mesh | {"source_workload": "unknown"}),
            *timer("http_client_request_duration_seconds", 0.1, server_address="tax.example.com"),
            *timer("db_client_operation_duration_seconds", 0.1, db_system="postgresql"),
            gauge("pg_up", 1, job="ledger"),
            gauge("container_memory_rss", 1e8, pod="till-7d9f8b6c5-x2k4p", node="rack-4"),
        ]
    ).topology
    assert set(graph.edges) == {
        Edge("kiosk", "till"),
        Edge("till", "tax.example.com"),
        Edge("till", "ledger"),
        Edge("till", "rack-4", "runs_on"),
    }
    assert graph.kind("ledger") == "database"


def test_an_exporters_series_belong_to_what_they_measure():
    exporter = {"job": "redis-exporter", "instance": "sessions:9121"}
    seen = observe(
        series=[
            gauge("redis_up", 1, **exporter),
            gauge("process_resident_memory_bytes", 2e7, **exporter),
            gauge("kafka_consumergroup_lag", 3, job="kafka-exporter", consumergroup="mailer"),
            gauge("haproxy_backend_current_queue", 0, job="haproxy", proxy="till"),
        ]
    )
    owners = {
        name.partition("{")[0]: e for name, e in seen.series.catalogue["name", "entity"].rows()
    }
    assert owners == {
        "redis_up": "sessions",
        "kafka_consumergroup_lag": "mailer",
        "haproxy_backend_current_queue": "till",
    }
    assert [seen.topology.kind(name) for name in ("sessions", "mailer")] == ["cache", "service"]


@pytest.mark.parametrize("label", ["service", "grpc_service", "rpc_service"])
def test_a_grpc_client_calls_the_entity_that_its_service_is_named_for(label):
    calls = timer("grpc_client_duration_seconds", 0.01, **{label: "shop.v1.TaxService"})
    seen = observe(series=[*calls, gauge("cpu_percent", 5, job="tax")])
    assert seen.topology.edges == (Edge("till", "tax"),)


@pytest.mark.parametrize(("stores", "called"), [(["mysql"], ["mysql"]), (["mysql", "pg"], [])])
def test_a_connection_pool_is_for_the_only_database(stores, called):
    series = [gauge(f"{name}_up", 1, job=name) for name in stores]
    seen = observe(series=[gauge("hikaricp_connections_active", 2), *series])
    assert seen.topology.dependencies("till") == called
