import polars as pl
import pytest

from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.columns import conform
from faultchain.telemetry.bundle.model import LOG_SCHEMA, SPAN_SCHEMA, Bundle, Incident
from faultchain.telemetry.prepare.aliases import Aliases, is_outside, with_one_name_each
from tests.telemetry.recording import call, counter, gauge, observe, served, traces


def named(traced=(), logged=(), called=(), **more):
    """`called` are the address and the system of calls that `web` makes."""
    spans = [(name, None, None) for name in traced] + [("web", *each) for each in called]
    spans = pl.DataFrame(spans, dict.fromkeys(("entity", "peer", "system"), str), orient="row")
    logs = pl.DataFrame({"entity": logged}, {"entity": str})
    tables = {"spans": conform(spans, SPAN_SCHEMA), "logs": conform(logs, LOG_SCHEMA)}
    return with_one_name_each(Bundle(name="made up", **tables, **more))[0]


@pytest.mark.parametrize(
    ("known", "name", "instance"),
    [
        ("catalog", "catalog-1", "catalog-1"),
        ("catalog", "catalog_12", "catalog_12"),
        ("catalog", "catalog-7d9f8b6c5-x2k4p", "catalog-7d9f8b6c5-x2k4p"),
        ("catalog", "catalog:8080", None),
        ("orders", "shop/orders", None),
        ("pg-main", "pg-main.prod.svc.cluster.local", None),
        ("pg-main", "pg-main-0.pg-main.prod.svc.cluster.local:5432", None),
        ("bus", "rabbit@bus", "rabbit@bus"),
        ("bus", "rabbit@bus-0", "rabbit@bus-0"),
        ("rabbitmq", "rabbit@f3a9c1", None),
        ("postgresql", "postgres", None),
        ("mysql", "mysqld-exporter", None),
        ("mysql", "mysql-error", None),
        ("shop-cache", "shop-cache-exporter", None),
    ],
)
def test_another_name_for_a_known_entity_is_merged(known, name, instance):
    assert named([known], [name]).logs.select("entity", "instance").rows() == [(known, instance)]


@pytest.mark.parametrize(
    ("traced", "logged"),
    [
        (["search", "search-2"], ["search-2"]),
        (["travel"], ["travel2"]),
        (["orders"], ["orders-db", "orders-v2"]),
        (["orders"], ["shop/orders", "staging/orders"]),
        ([], ["cart.prod.svc.cluster.local", "cart.test.svc.cluster.local"]),
        ([], ["worker-1", "worker-2"]),
        (["api"], ["api.example.com"]),
        (["postgres"], ["mysql"]),
        (["orders"], ["invoice-exporter"]),
    ],
)
def test_different_things_stay_apart(traced, logged):
    assert named(traced, logged).logs["entity"].to_list() == logged


def test_a_name_in_the_topology_is_an_entity_of_its_own():
    bundle = named(["search"], ["search-2"], edges=(Edge("search", "search-2"),))
    assert bundle.logs["entity"].to_list() == ["search-2"]


def test_edges_and_the_symptom_follow_a_merged_name():
    edges, incident = (Edge("web", "shop/orders"),), Incident(entity="orders.shop.svc")
    bundle = named(["orders"], edges=edges, incident=incident)
    assert (bundle.edges, bundle.incident.entity) == ((Edge("web", "orders"),), "orders")


@pytest.mark.parametrize(
    ("called", "logged", "peers", "writers"),
    [
        ([("127.0.0.1:5432", "postgresql")], ["postgres"], ["postgres"], ["postgres"]),
        ([("10.0.0.7:5432", "postgresql")], ["postgres"], ["postgres"], ["postgres"]),
        ([("pg-main.prod.svc:5432", "postgresql")], ["postgres"], ["pg-main"], ["pg-main"]),
        ([("a-db", "postgresql"), ("b-db", "postgresql")], ["pg"], ["a-db", "b-db"], ["pg"]),
        ([("localhost:6379", "redis")], ["postgres"], ["redis"], ["postgres"]),
        ([("10.0.0.7:80", None), ("10.0.0.7:81", None)], [], ["10.0.0.7:80", "10.0.0.7:81"], []),
    ],
)
def test_a_products_name_is_the_one_store_of_that_product(called, logged, peers, writers):
    bundle = named([], logged, called)
    assert (bundle.spans["peer"].to_list(), bundle.logs["entity"].to_list()) == (peers, writers)


@pytest.mark.parametrize(
    ("address", "entity"),
    [
        ("http://ann@api:8080/v1?a=b", "api"),
        ("api.shop", "api"),
        ("api-2.eu.internal", "api"),
        ("10.0.0.7:9000", "api"),
        ("api.example.com", None),
        ("api.io", None),
    ],
)
def test_an_address_finds_its_entity(address, entity):
    assert Aliases({"api"}, {"10.0.0.7": "api"}).find(address) == entity


def test_another_port_of_localhost_is_another_thing():
    store = call("localhost:5432", 3, system="postgresql")
    spans = traces(lambda *_: served("till", "GET /", 5, store), [-9, 9])
    seen = observe(spans=spans, series=[gauge("up", 1, instance="localhost:8080")])
    assert seen.topology.edges == (Edge("till", "postgresql"),)


def test_only_a_public_zone_is_outside():
    hosts = ["pay.example.com", "pay", "pay.shop", "pay.shop.svc.cluster.local", "10.0.0.7"]
    assert list(filter(is_outside, hosts)) == ["pay.example.com"]


def test_a_replicas_log_an_exporter_and_a_span_meet_in_one_graph():
    store = call("pg-main.prod.svc.cluster.local:5432", 3, system="postgresql")
    seen = observe(
        {"logs/catalog-1.log": "2026-03-01T12:00:05Z INFO ready\n"},
        spans=traces(lambda *_: served("catalog", "GET /", 5, store), [-9, 9]),
        series=[
            gauge("pg_up", 1, job="postgres-exporter", instance="pg-main.prod.svc:9187"),
            counter("http_requests_total", 9, job="shop/catalog"),
        ],
    )
    assert seen.topology.edges == (Edge("catalog", "pg-main"),)
    assert seen.recorded_for("metrics") == {"catalog", "pg-main"}
    assert seen.lines.select("entity", "instance").rows() == [("catalog", "catalog-1")]
