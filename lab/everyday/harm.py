"""Reads from a recording whether patients were hurt, to confirm that a scenario is as labelled."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from lab.everyday.recording import INCIDENT, METRICS, TRACES

HURT_SHARE = 0.1
"""Every fault that requests feel reaches at least this share of them."""

SLOW_MS = 100
"""A request is slow when it takes this much more than twice its route's median before the start."""

BACKLOG = 10
"""Jobs in the queue. A healthy consumer leaves one or two."""

SERVER_KIND = 2
ERROR_STATUS = 2


class Harm(StrEnum):
    ERRORS = "errors"
    LATENCY = "latency"
    BACKLOG = "backlog"


class Request(NamedTuple):
    time: float
    route: str
    ms: float
    failed: bool


def harms(files: Mapping[str, str], *, before: bool = False) -> set[Harm]:
    """The harms that show after the incident's start, or else `before` it."""
    start = datetime.fromisoformat(json.loads(files[INCIDENT])["start"]).timestamp()
    requests = list(_requests(files[TRACES]))
    usual = defaultdict[str, list[float]](list)
    for request in requests:
        if request.time < start:
            usual[request.route].append(request.ms)
    limit_ms = {route: 2 * median(times) + SLOW_MS for route, times in usual.items()}
    judged = [each for each in requests if (each.time < start) == before]
    slow = sum(each.ms > limit_ms.get(each.route, each.ms) for each in judged)
    queued = [
        float(value)
        for series in json.loads(files[METRICS])["data"]["result"]
        if series["metric"]["__name__"] == "redis_key_size"
        for time, value in series["values"]
        if (time < start) == before
    ]
    shown = {
        Harm.ERRORS: sum(each.failed for each in judged) > HURT_SHARE * len(judged),
        Harm.LATENCY: slow > HURT_SHARE * len(judged),
        Harm.BACKLOG: max(queued, default=0) >= BACKLOG,
    }
    return {harm for harm, shows in shown.items() if shows}


def _requests(traces: str) -> Iterator[Request]:
    """The server spans that begin a trace, which are those of `frontdesk`."""
    for line in traces.splitlines():
        for resource in json.loads(line)["resourceSpans"]:
            for span in (span for scope in resource["scopeSpans"] for span in scope["spans"]):
                if span["kind"] == SERVER_KIND and not span.get("parentSpanId"):
                    began, ended = int(span["startTimeUnixNano"]), int(span["endTimeUnixNano"])
                    failed = span.get("status", {}).get("code") == ERROR_STATUS
                    yield Request(began / 1e9, span["name"], (ended - began) / 1e6, failed)
