"""What Loki and Elasticsearch say beside a line, read live and from a saved response."""

import json

import httpx
import pytest

from faultchain.telemetry.bundle.reader import read_bundle
from faultchain.telemetry.sources.elasticsearch import Elasticsearch
from faultchain.telemetry.sources.loki import Loki
from faultchain.telemetry.sources.saving import to_files
from faultchain.telemetry.sources.source import SourceError
from tests.telemetry.sources.asked import ONSET, about

NANOSECONDS = int(ONSET.timestamp()) * 10**9
METADATA = {
    "exception_type": "java.sql.SQLException",
    "exception_message": "pool is empty",
    "exception_stacktrace": "java.sql.SQLException: pool is empty\n\tat Pool.get(Pool.java:7)",
    "severity_text": "ERROR",
    "trace_id": "ab12",
    "tenant": "acme",
    "password": "not-a-real-one",
    "telemetry_sdk_name": "opentelemetry",
}


def bundle_of(files, folder):
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    return read_bundle(folder)


def saved(response, folder):
    return bundle_of({"saved.json": json.dumps(response).encode()}, folder)


def streams(line, *, categorized, found=True, **more):
    labels, entry = {"service_name": "orders"}, [str(NANOSECONDS), line]
    stream = (
        {"stream": labels, "values": [[*entry, {"structuredMetadata": METADATA}]]}
        if categorized
        else {"stream": labels | METADATA, "values": [entry]}
    )
    data = {"resultType": "streams", "result": [stream] if found else []}
    return {"status": "success", **more, "data": data}


def loki(line, **more):
    def answer(request):
        asked = request.url.params
        flags = request.headers.get("X-Loki-Response-Encoding-Flags")
        found = int(asked["start"]) <= NANOSECONDS < int(asked["end"])
        body = streams(line, categorized=flags == "categorize-labels", found=found, **more)
        return httpx.Response(200, json=body)

    return Loki(url="http://loki.invalid", transport=httpx.MockTransport(answer))


@pytest.mark.parametrize("line", ["no order", '{"msg": "no order"}', 'level=error msg="no order"'])
@pytest.mark.parametrize("way", ["live", "categorized", "plain"])
def test_a_line_keeps_its_structured_metadata(way, line, tmp_path):
    if way == "live":
        files = to_files(loki(line).fetch(about("orders")), "o1", [])
        assert METADATA["password"].encode() not in files["logs/o1.jsonl"]
        logs = bundle_of(files, tmp_path).logs
    else:
        logs = saved(streams(line, categorized=way == "categorized"), tmp_path).logs
    assert logs.select("entity", "message", "level", "trace_id").rows() == [
        ("orders", f"no order: {METADATA['exception_stacktrace']}", "error", "ab12")
    ]
    if way != "plain":
        fields = json.loads(logs["fields"][0])
        assert (fields["tenant"], "telemetry_sdk_name" in fields) == ("acme", False)


@pytest.mark.parametrize("held", ["fields", "labels"], ids=["Grafana", "logcli"])
def test_a_download_keeps_it_too(held, tmp_path):
    line = {"line": "no order", "timestamp": str(NANOSECONDS)}
    labelled = line | {held: {"service_name": "orders"} | METADATA}
    logs = saved([labelled, line | {held: {"service_name": "cart"}}], tmp_path).logs
    assert set(logs.select("entity", "message", "level", "trace_id").rows()) == {
        ("orders", f"no order: {METADATA['exception_stacktrace']}", "error", "ab12"),
        ("cart", "no order", None, None),
    }


def test_lokis_warning_is_a_gap_once_and_costs_no_line(tmp_path):
    reading = loki("hello", warnings=["partial results"]).fetch(about("orders"))
    assert (reading.gaps, len(reading.tables["logs"])) == (["It warned: partial results"], 1)
    response = streams("hello", categorized=True, warnings=["partial results"])
    assert "saved.json: partial results" in saved(response, tmp_path).gaps


def hits(*documents, **outcome):
    found = [
        {"_source": {"@timestamp": ONSET.isoformat(), "message": "hello", **each}}
        for each in documents or [{"service": "orders"}]
    ]
    shards = {"total": 3, "successful": 3, "skipped": 2, "failed": 0}
    return {"timed_out": False, "_shards": shards, "hits": {"hits": found}} | outcome


def search(response):
    transport = httpx.MockTransport(lambda _: httpx.Response(200, json=response))
    return Elasticsearch(url="http://search.invalid", transport=transport)


@pytest.mark.parametrize(
    ("outcome", "problem"),
    [
        ({"_shards": {"total": 3, "successful": 2, "failed": 0}}, "1 of 3 shards did not answer"),
        ({"_clusters": {"total": 3, "successful": 2, "skipped": 1}}, "1 of 3 clusters were"),
        ({"_clusters": {"total": 2, "successful": 1, "failed": 1}}, "1 of 2 clusters were"),
        ({"_clusters": {"total": 2, "successful": 2, "partial": 1}}, "1 of 2 clusters were"),
        ({"timed_out": True}, "the search timed out"),
    ],
)
def test_a_partial_answer_does_not_pass_as_whole(outcome, problem, tmp_path):
    with pytest.raises(SourceError, match=problem):
        search(hits(**outcome)).fetch(about("orders"))
    for response in (hits(**outcome), {"is_partial": True, "response": hits(**outcome)}):
        [gap] = [gap for gap in saved(response, tmp_path).gaps if "saved.json" in gap]
        assert gap.startswith(f"saved.json may lack lines: {problem}")


@pytest.mark.parametrize(
    ("total", "outcome", "gaps"),
    [
        (1, {"_clusters": {"total": 2, "successful": 2, "skipped": 0}}, []),
        (1, {"terminated_early": True}, ["may lack lines: the search was stopped early."]),
        ({"value": 900}, {}, ["holds only 1 of the 900 or more lines that match."]),
        (900, {"_scroll_id": "next"}, []),
    ],
)
def test_a_saved_search_says_what_it_left_out(total, outcome, gaps, tmp_path):
    response = hits(**outcome)
    response["hits"]["total"] = total
    said = [gap for gap in saved(response, tmp_path).gaps if "saved.json" in gap]
    assert said == [f"saved.json {gap}" for gap in gaps]


@pytest.mark.parametrize(
    "document",
    [
        {"service": "orders", "kubernetes": {"container": {"name": "app"}}},
        {"kubernetes": {"container_name": "main", "labels": {"app": "orders"}}},
        {"service": "payments", "kubernetes": {"container_name": "orders"}},
    ],
)
def test_a_container_names_the_entity_unless_its_name_is_generic(document, tmp_path):
    logs = search(hits(document)).fetch(about("orders", "payments")).tables["logs"]
    assert set(logs["entity"]) == set(saved(hits(document), tmp_path).logs["entity"]) == {"orders"}


def test_a_hit_is_kept_by_whichever_field_it_matched():
    document = {"service": "orders", "kubernetes": {"container": {"name": "spring-boot"}}}
    assert set(search(hits(document)).fetch(about("orders")).tables["logs"]["entity"]) == {"orders"}
