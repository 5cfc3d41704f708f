import json

import polars as pl
import pytest

from tests.shop import at
from tests.telemetry.recording import lines, observe, served, traces

LOGGED = [
    ("Deploying till v2.4.1 to production", {"kind": "deploy", "version": "v2.4.1"}),
    ("feature flag fast_refunds set to true", {"kind": "flag"}),
    ("statement: DROP INDEX seats_by_row", {"kind": "schema"}),
    ("feature flag beta changed: off -> on", {"kind": "flag"}),
    ("client 7 ran FLUSHALL", {"kind": "flush"}),
    ("statement: SELECT 1", None),
    ("statement: CREATE TEMP TABLE scratch (a int)", None),
    ("the deployment is healthy", None),
    ("replica lag is fine: true", None),
]


def changes(**sources):
    return observe(**sources).bundle.records.filter(signal="changes")


@pytest.fixture(scope="module")
def logged():
    logs = (lines(f"app{n}", text, level="info") for n, (text, _) in enumerate(LOGGED))
    return changes(logs=pl.concat(logs))


@pytest.mark.parametrize(("message", "fields"), LOGGED)
def test_a_log_line_may_tell_of_a_change(logged, message, fields):
    found = logged.filter(message=message.removeprefix("statement: "))["fields"]
    assert list(map(json.loads, found)) == ([fields] if fields else [])


def test_what_a_log_says_all_the_time_is_no_change():
    routine = (f"flag beta is true for user {number}" for number in range(9))
    assert changes(logs=lines("till", *routine, level="info")).is_empty()


def versions(of):
    return traces(lambda s, n: served("till", "GET /", 5, version=of(s, n)), range(-60, 60, 3))


RELEASE = versions(lambda second, _: "2.0" if second >= 0 else "1.9")


def test_a_new_version_is_a_change_from_its_first_request():
    found = changes(spans=RELEASE)["time", "entity", "message"]
    assert found.rows() == [(at(0.5), "till", "version 2.0 began to serve")]


def test_versions_that_always_ran_side_by_side_are_none():
    assert changes(spans=versions(lambda _, number: f"1.{number % 2}")).is_empty()


def test_a_change_that_the_bundle_records_is_not_told_twice():
    row = {"time": at(-900), "entity": "till", "kind": "release", "version": "2.0"}
    told = pl.DataFrame([row | {"description": "New prices"}])
    assert changes(spans=RELEASE, changes=told)["message"].to_list() == ["New prices"]


def pods(of):
    return traces(lambda s, n: served("till", "GET /", 5, instance=of(s, n)), range(-60, 60, 3))


ROLLOUT = pods(lambda s, n: "till-d94f6c8b7-zc5vk" if s >= 0 and n % 2 else "till-5f7c8b6d97-b8n2r")


def test_the_pods_of_a_new_replica_set_are_a_rollout():
    (fields,) = map(json.loads, changes(spans=ROLLOUT)["fields"])
    assert fields == {"kind": "rollout", "instances": ["till-d94f6c8b7-zc5vk"]}


def test_a_further_pod_of_the_same_replica_set_is_none():
    scaled = pods(lambda second, _: f"till-5f7c8b6d97-{'zc5vk' if second >= 0 else 'b8n2r'}")
    assert changes(spans=scaled).is_empty()


def test_a_recorded_change_says_what_a_rollout_was():
    told = pl.DataFrame(
        [{"time": at(-200), "entity": "till", "kind": "config", "description": "Tune"}]
    )
    assert changes(spans=ROLLOUT, changes=told)["time"].to_list() == [at(-200)]
