"""Against a fake that follows Loki's documentation. It also stands for any HTTP source."""

import json
from datetime import timedelta

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faultchain.telemetry.sources.loki import Loki
from faultchain.telemetry.sources.source import DAY, Deadline, SourceError
from tests.telemetry.sources.asked import ONSET, about

URL = "http://loki.invalid"
SECOND = timedelta(seconds=1)


def answering(answer, **settings):
    return Loki(url=URL, transport=httpx.MockTransport(answer), **settings)


def holding(seconds, seen=None, **settings):
    """One line at each of these seconds after the onset, in two streams."""
    lines = [((int(ONSET.timestamp()) + s) * 10**9, f"line {n}") for n, s in enumerate(seconds)]

    def answer(request):
        asked = request.url.params
        (seen if seen is not None else []).append(request)
        found = [line for line in lines if int(asked["start"]) <= line[0] < int(asked["end"])]
        found = sorted(found, reverse=asked["direction"] == "backward")[: int(asked["limit"])]
        streams = [
            {
                "stream": {"service_name": "orders", "pod": f"p{n}", "detected_level": "warn"},
                "values": [[str(time), text] for time, text in found[n::2]],
            }
            for n in (0, 1)
        ]
        data = {"resultType": "streams", "result": streams, "stats": {}}
        return httpx.Response(200, json={"status": "success", "data": data})

    return answering(answer, **settings)


def test_lines_keep_their_labels_and_a_day_earlier_is_read_too():
    logs = holding([-86_400, -5, 5, 9999]).fetch(about("orders")).tables["logs"]
    assert logs["time"].to_list() == [ONSET - DAY, ONSET - 5 * SECOND, ONSET + 5 * SECOND]
    assert set(logs.select("entity", "instance", "level").rows()) == {("orders", "p0", "warn")}


@settings(max_examples=40)
@given(st.lists(st.integers(-8, 8), max_size=30), st.integers(2, 6), st.integers(6, 20))
def test_what_is_said_to_be_read_is_whole_and_once(seconds, page_size, most_lines):
    source = holding(seconds, page_size=page_size, most_lines=most_lines)
    reading = source.fetch(about("orders"))
    read = sorted(reading.tables["logs"]["message"])
    times = {f"line {n}": ONSET + s * SECOND for n, s in enumerate(seconds)}
    if reading.cuts:
        [cut] = reading.cuts
        times = {text: time for text, time in times.items() if cut.start <= time < cut.end}
    elif reading.gaps:
        times = {}
    assert read == sorted(times)


def test_a_limit_is_a_gap():
    reading = holding(range(100), page_size=10, most_lines=20).fetch(about("orders"))
    assert reading.cuts[0].end == ONSET + 18 * SECOND
    assert reading.gaps[0].startswith("The log of orders was read only from ")
    assert reading.gaps[0].endswith("it has more than 20 lines")


def test_a_name_is_only_a_name_and_the_login_is_sent(monkeypatch):
    monkeypatch.setenv("TOKEN", "t0k3n")
    seen, name = [], 'a"} |= `\\'
    login = {"token": "${TOKEN}", "headers": {"X-Scope-OrgID": "shop"}}
    holding([], seen, matchers={"namespace": "prod"}, **login).fetch(about(name))
    assert {(each.method, each.url.path) for each in seen} == {("GET", "/loki/api/v1/query_range")}
    assert seen[0].url.params["query"] == f'{{service_name={json.dumps(name)}, namespace="prod"}}'
    assert (seen[0].headers["authorization"], seen[0].headers["x-scope-orgid"]) == (
        "Bearer t0k3n",
        "shop",
    )


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (httpx.Response(400, text="max entries limit\n"), "it answered 400: max entries limit"),
        (httpx.Response(502, text="<html>no</html>"), "it answered 502: Bad Gateway"),
        (httpx.Response(302, headers={"location": "/login"}), "it answered 302: Found"),
        (
            httpx.Response(200, text="<html>log in</html>"),
            "its response: This is not a response of Loki (it is not a JSON object).",
        ),
        (
            httpx.Response(200, json={"status": "success", "data": {"resultType": "matrix"}}),
            "its response: This is not a response of Loki"
            " (Invalid enum value 'matrix' - at `$.data.resultType`).",
        ),
    ],
)
def test_a_failure_says_why(response, message):
    with pytest.raises(SourceError) as caught:
        answering(lambda _: response).fetch(about("orders"))
    assert str(caught.value) == message


def test_an_endless_response_is_refused():
    source = answering(lambda _: httpx.Response(200, content=iter(lambda: bytes(2**20), None)))
    with pytest.raises(SourceError, match="its response is larger than 64 MiB"):
        source.check(Deadline.after(20))


def test_a_missing_variable_is_named():
    with pytest.raises(SourceError, match="the environment variable NO_SUCH_TOKEN is not set"):
        holding([], token="${NO_SUCH_TOKEN}").check(Deadline.after(5))
