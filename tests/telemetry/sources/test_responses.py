"""The parsers, on responses as each API documents them."""

import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.core.errors import InputError
from faultchain.formats.responses.jaeger import read_traces
from faultchain.formats.responses.loki import read_streams
from faultchain.formats.responses.prometheus import read_matrix
from faultchain.formats.responses.search import read_hits
from faultchain.telemetry.labels import entity_of

TIME = datetime(2025, 3, 5, tzinfo=UTC)
SECONDS = int(TIME.timestamp())
SERIES = {
    "metric": {"__name__": "queue", "job": "a", "instance": "i", "state": "full"},
    "values": [[SECONDS, "1.5"], [SECONDS + 1, "NaN"], [SECONDS + 2, "+Inf"]],
}
MATRIX = {"status": "success", "data": {"result": [SERIES]}, "warnings": ["a store is down"]}
STREAM = {"stream": {"app": "a"}, "values": [[f"{SECONDS}000000999", "hello", {"more": "x"}]]}
STREAMS = {"status": "success", "data": {"resultType": "streams", "result": [STREAM]}}
DOCUMENT = {"@timestamp": SECONDS * 1000, "app": "a", "body": "hi", "attributes": {"pool": "p"}}
HITS = {"_shards": {"total": 3, "failed": 1}, "hits": {"hits": [{"_source": DOCUMENT}]}}
SPAN = {
    "spanID": "s",
    "operationName": "buy",
    "references": [{"refType": "FOLLOWS_FROM", "spanID": "r"}],
    "startTime": SECONDS * 10**6,
    "duration": 1500,
    "processID": "p1",
    "tags": [{"key": "http.status_code", "type": "int64", "value": 503}],
}
PROCESSES = {"p1": {"serviceName": "a", "tags": None}}
TRACES = {"data": [{"traceID": "t", "spans": [SPAN], "processes": PROCESSES}], "errors": None}
READERS = [
    (read_matrix, MATRIX),
    (lambda place, data: read_streams(place, data, entity_of), STREAMS),
    (read_hits, HITS),
    (read_traces, TRACES),
]


def encoded(document):
    return json.dumps(document).encode()


def test_a_matrix_keeps_its_labels_and_warnings_and_drops_what_is_no_number():
    matrix = read_matrix("f", encoded(MATRIX))
    assert matrix.as_metrics(["job"], "").rows() == [(TIME, "a", "i", 'queue{state="full"}', 1.5)]
    assert matrix.warnings == ("a store is down",)


@pytest.mark.parametrize("values", [5, [1, 2], [[1]], [[1, "x"]], [[1, "2", 3]], [[-1, "2"]], [[]]])
def test_points_of_another_shape_are_refused(values):
    document = {"status": "success", "data": {"result": [SERIES | {"values": values}, SERIES]}}
    with pytest.raises(InputError, match="a point must be a time and a number"):
        read_matrix("f", encoded(document))


def test_a_failed_query_says_why():
    with pytest.raises(InputError, match=r"^f: The query failed: too many samples\.$"):
        read_matrix("f", encoded({"status": "error", "error": "too many samples"}))


def test_a_stream_is_dated_in_nanoseconds():
    assert read_streams("f", encoded(STREAMS), entity_of).row(0)[:3] == (TIME, "hello", "a")


def test_a_hit_is_a_json_line_and_failed_shards_are_noticed():
    hits = read_hits("f", encoded(HITS))
    assert hits.lines.rows() == [(TIME, "a", None, '{"message": "hi", "pool": "p"}')]
    assert hits.problem == "1 of 3 shards failed"


def test_a_span_that_only_follows_another_is_a_consumers():
    [span] = read_traces("f", encoded(TRACES)).spans.rows()
    assert span[:9] == (TIME, "a", None, "buy", "t", "s", "r", 1.5, "consumer")


def spoiled(value):
    """The same document with one part of it replaced."""
    junk = st.sampled_from([None, -1, 1e300, 10**30, "", "x", True, [], [[]], {}, {"a": None}])
    if not isinstance(value, dict | list) or not value:
        return junk

    def at(key):
        if isinstance(value, dict):
            return spoiled(value[key]).map(lambda new: value | {key: new})
        return spoiled(value[key]).map(lambda new: [*value[:key], new, *value[key + 1 :]])

    keys = list(value) if isinstance(value, dict) else range(len(value))
    return st.one_of(*map(at, keys), junk)


@pytest.mark.parametrize(("read", "document"), READERS)
@given(data=st.data())
def test_a_spoiled_response_is_read_or_refused_and_never_crashes(read, document, data):
    with suppress(InputError):
        assert read("f", encoded(data.draw(spoiled(document)))) is not None
