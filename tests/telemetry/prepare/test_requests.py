import json

import polars as pl
import pytest

from faultchain.core.events import Signal
from tests.shop import at
from tests.telemetry.recording import SCRAPES, counter, observe, timer

SERVED, CALLED = "http_requests_total", "http_client_requests_total"
OUTCOMES = [
    (SERVED, {"code": "503"}, True),
    (SERVED, {"status": "5xx"}, True),
    (SERVED, {"status_class": "5XX"}, True),
    (SERVED, {"statusCode": "500"}, True),
    (SERVED, {"http_response_status_code": "502"}, True),
    (SERVED, {"outcome": "SERVER_ERROR"}, True),
    (SERVED, {"result": "failure"}, True),
    (SERVED, {"status_code": "STATUS_CODE_ERROR"}, True),
    (SERVED, {"error_type": "TimeoutError"}, True),
    (SERVED, {"grpc_code": "Unavailable"}, True),
    (SERVED, {"grpc_code": "DeadlineExceeded"}, True),
    (SERVED, {"rpc_grpc_status_code": "13"}, True),
    (SERVED, {"response_code": "200", "grpc_response_status": "14"}, True),
    (SERVED, {"code": "200"}, False),
    (SERVED, {"code": "404"}, False),
    (SERVED, {"code": "429"}, False),
    (SERVED, {"status": "400", "outcome": "CLIENT_ERROR"}, False),
    (SERVED, {"status_code": "STATUS_CODE_UNSET"}, False),
    (SERVED, {"grpc_code": "NotFound"}, False),
    (SERVED, {"rpc_grpc_status_code": "0"}, False),
    (SERVED, {"rpc_grpc_status_code": "5"}, False),
    (CALLED, {"peer": "tax", "code": "429"}, True),
    (CALLED, {"peer": "tax", "code": "0"}, True),
    (CALLED, {"peer": "tax", "status": "IO_ERROR"}, True),
    (CALLED, {"peer": "tax", "code": "404"}, False),
]


@pytest.fixture(scope="module")
def counted():
    series = [
        counter(name, 9, route=f"/{number}", **labels)
        for number, (name, labels, _) in enumerate(OUTCOMES)
    ]
    return observe(series=series).requests[Signal.METRICS]


@pytest.mark.parametrize("outcome", OUTCOMES, ids=str)
def test_a_status_label_is_read_in_any_spelling(counted, outcome):
    rows = counted.filter(operation=f"/{OUTCOMES.index(outcome)}")
    name, _, failed = outcome
    assert rows.select("entry", "failed").unique().rows() == [(name == SERVED, failed)]


def test_every_kind_of_histogram_gives_its_requests_and_their_mean_time():
    name = "http_request_duration_seconds"
    native = [
        [at(second).timestamp(), {"count": str(60 * n), "sum": str(15 * n), "buckets": []}]
        for n, second in enumerate(SCRAPES)
    ]
    series = [
        *timer(name, 0.25, job="classic"),
        *timer("istio_request_duration_milliseconds", 250, job="milliseconds"),
        *timer("http_server_requests_seconds", 0.25, job="failing", status="500"),
        *(
            counter("rpc_duration_seconds_bucket", 60, job="buckets", le=le)
            for le in ("0.5", "+Inf")
        ),
        {"metric": {"__name__": name, "job": "native"}, "histograms": native},
    ]
    rows = observe(series=series).requests[Signal.METRICS]
    jobs = ("classic", "milliseconds", "failing", "buckets", "native")
    assert set(rows["entity", "count", "duration_ms"].rows()) == {(job, 60, 250) for job in jobs}


def test_one_services_sum_does_not_stand_in_for_anothers_buckets():
    name = "http_request_duration_seconds"
    buckets = [counter(f"{name}_bucket", 60, job="tax", le=le) for le in ("0.5", "+Inf")]
    rows = observe(series=[*timer(name, 0.25), *buckets]).requests[Signal.METRICS]
    assert set(rows["entity"]) == {"till", "tax"}


def test_a_tables_labels_may_be_written_as_a_spreadsheet_would():
    rows = [
        {"time": at(15 * n), "entity": "till", "metric": SERVED, "value": 9 * n}
        | {"Route": route, "Status Code": code}
        for n in range(4)
        for route in ("/seats", "/fares")
        for code in (200.0, 503.0)
    ]
    failed = observe(metrics=pl.DataFrame(rows)).requests[Signal.METRICS].filter("failed")
    assert set(failed["operation", "response_code"].rows()) == {
        ("/seats", "503"),
        ("/fares", "503"),
    }


def test_a_meshs_series_from_the_source_is_that_sources_call():
    labels = {"source_workload": "kiosk", "destination_workload": "till", "response_code": "200"}
    series = [
        counter("istio_requests_total", 9, reporter=side, **labels)
        for side in ("source", "destination")
    ]
    rows = observe(series=series).requests[Signal.METRICS]
    assert set(rows["entity", "callee"].rows()) == {("kiosk", "till"), ("till", None)}


def test_an_access_log_gives_requests():
    line = {"time": at(5).isoformat(), "msg": "done", "method": "GET", "path": "/seats/41?x=1"}
    timed = [line | {"request_time": 0.25}, line | {"duration_ms": 250}, line]
    seen = observe({"logs/till.log": "\n".join(map(json.dumps, timed))})
    rows = seen.requests[Signal.LOGS].filter(pl.col("entry"))
    assert rows["operation", "duration_ms"].rows() == [("GET /seats/?", 250)] * 2
