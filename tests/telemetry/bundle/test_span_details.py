"""What a span says beyond its time: its kind, its outcome and whom it called."""

import json

import pytest

from faultchain.telemetry.statuses import tells_of_waiting
from tests.exports import attributes

HEADER = "time,entity,operation,trace_id,span_id,parent_id,duration_ms"
ROW = "2026-03-01T12:00:00Z,till,GET,t,s,,5"
MICROS = 1772366400 * 10**6


@pytest.fixture
def span(read):
    return lambda header, cells: read(
        {"spans.csv": f"{HEADER},{header}\n{ROW},{cells}\n"}
    ).spans.row(0, named=True)


@pytest.mark.parametrize(
    ("header", "cells", "failed", "code"),
    [
        ("status", "2", True, None),
        ("status", "1", False, None),
        ("status", "Unset", False, None),
        ("status", "STATUS_CODE_ERROR", True, None),
        ("status", "503 Service Unavailable", True, "503"),
        ("status", "14", True, "UNAVAILABLE"),
        ("status", "DEADLINE_EXCEEDED", True, "DEADLINE_EXCEEDED"),
        ("status", "DeadlineExceeded", True, "DEADLINE_EXCEEDED"),
        ("status", "StatusCode.UNAVAILABLE", True, "UNAVAILABLE"),
        ("status", "NOT_FOUND", False, "NOT_FOUND"),
        ("status,kind", "PermissionDenied,client", True, "PERMISSION_DENIED"),
        ("rpc.grpc.status_code", "2", True, "UNKNOWN"),
        ("rpc.grpc.status_code", "0", False, "OK"),
        ("status,http.status_code", "Unset,502.0", True, "502"),
        ("http.status_code,rpc.grpc.status_code", ",14", True, "UNAVAILABLE"),
        ("status,http.status_code,rpc.grpc.status_code", "Unset,200,14", True, "UNAVAILABLE"),
        ("http_status", "500", True, "500"),
        ("response_code,kind", "429,SPAN_KIND_CLIENT", True, "429"),
        ("response_code,kind", "429,server", False, "429"),
        ("response_code,kind", "404,3", False, "404"),
        ("error,response_code", "false,200", False, "200"),
        ("error,http.status_code", "true,200", True, "200"),
        ("status,response_code", ",", None, None),
    ],
)
def test_a_status_says_whether_a_span_failed(span, header, cells, failed, code):
    row = span(header, cells)
    assert (row["failed"], row["response_code"]) == (failed, code)


def test_columns_may_have_opentelemetrys_names(span):
    header = "span.kind,server.address,db.system,db.statement,service.version,k8s.node.name"
    row = span(header, "Client,ledger,postgresql,SELECT 1,1.10,rack-4")
    names = ("kind", "peer", "system", "statement", "version", "node")
    assert [row[n] for n in names] == [
        "client",
        "ledger",
        "postgresql",
        "SELECT 1",
        "1.10",
        "rack-4",
    ]


def test_each_row_takes_whichever_of_several_such_columns_it_fills(span):
    header = "db.system,messaging.system,peer.service,server.address,kind"
    rows = [span(header, f",kafka,,bus,{kind}") for kind in ("producer", "server")]
    assert [(row["system"], row["peer"]) for row in rows] == [("kafka", "bus"), (None, None)]


def dotted(tags):
    return {key.replace("__", "."): value for key, value in tags.items()}


def otlp(kind, tags):
    span = {"traceId": "a1", "spanId": "b1", "name": "GET", "kind": f"SPAN_KIND_{kind.upper()}"}
    span |= {"startTimeUnixNano": f"{MICROS}000", "endTimeUnixNano": f"{MICROS + 9}000"}
    resource = {"attributes": attributes(service__name="till", service__version="2.0")}
    scope = {"spans": [span | {"attributes": attributes(**tags)}]}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [scope]}]}


def jaeger(kind, tags):
    listed = [{"key": k, "value": v} for k, v in (dotted(tags) | {"span.kind": kind}).items()]
    span = {"traceID": "a1", "spanID": "b1", "operationName": "GET", "processID": "p"}
    span |= {"startTime": MICROS, "duration": 9, "tags": listed}
    process = {"serviceName": "till", "tags": [{"key": "service.version", "value": "2.0"}]}
    return {"data": [{"traceID": "a1", "spans": [span], "processes": {"p": process}}]}


def zipkin(kind, tags):
    span = {"traceId": "a1", "id": "b1", "name": "GET", "kind": kind.upper(), "duration": 9}
    texts = {key: str(value) for key, value in dotted(tags).items()} | {"service.version": "2.0"}
    return [span | {"timestamp": MICROS, "localEndpoint": {"serviceName": "till"}, "tags": texts}]


@pytest.mark.parametrize("export", [otlp, jaeger, zipkin])
@pytest.mark.parametrize(
    ("kind", "tags", "columns"),
    [
        (
            "client",
            {"db__system__name": "mysql", "server__address": "ledger", "server__port": 3306},
            {"system": "mysql", "peer": "ledger:3306", "failed": False},
        ),
        (
            "client",
            {"db__system": "mysql", "net__peer__name": "ledger", "db__statement": "SELECT 1"},
            {"system": "mysql", "peer": "ledger", "statement": "SELECT 1"},
        ),
        (
            "client",
            {"http__url": "https://ann:pw@pay.example.com/v1?key=a", "http__status_code": 429},
            {"peer": "pay.example.com", "statement": "/v1", "failed": True},
        ),
        (
            "server",
            {"server__address": "till", "client__address": "10.0.0.9"},
            {"peer": None, "client": "10.0.0.9"},
        ),
        (
            "server",
            {"http__status_code": 200, "grpc__status_code": 14},
            {"response_code": "UNAVAILABLE", "failed": True},
        ),
        (
            "producer",
            {"messaging__system": "kafka", "messaging__destination__name": "receipts"},
            {"system": "kafka", "statement": "receipts"},
        ),
    ],
)
def test_tags_old_and_new_are_read_from_every_format(read, export, kind, tags, columns):
    row = read({"traces.json": json.dumps(export(kind, tags))}).spans.row(0, named=True)
    assert (row["kind"], row["version"]) == (kind, "2.0")
    assert {name: row[name] for name in columns} == columns


def test_an_exception_comes_from_the_last_event_that_has_one(read):
    export = otlp("server", {})
    events = [attributes(exception__type=name, exception__message="no") for name in ("A", "B")]
    (span,) = export["resourceSpans"][0]["scopeSpans"][0]["spans"]
    span["events"] = [{"attributes": each} for each in (*events, attributes(note="done"))]
    assert read({"traces.json": export}).spans["exception"].to_list() == ["B: no"]


@pytest.mark.parametrize(
    ("status", "error", "waited"),
    [("504", None, True), (None, "Read timed out", True), ("500", "KeyError: 'spool'", None)],
)
def test_a_timeout_is_told_from_other_failures(status, error, waited):
    assert tells_of_waiting(status, error) is waited
