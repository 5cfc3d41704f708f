"""Metrics and firing alerts from Prometheus, or from a server that has its API."""

import math
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

import polars as pl
import yaml
from pydantic import Field

from faultchain.core.errors import FaultchainError
from faultchain.core.frames import TIME
from faultchain.core.redaction import redact_column, telling_secrets
from faultchain.formats.responses.prometheus import Matrix, read_matrix
from faultchain.formats.series_labels import Labels, first_label
from faultchain.telemetry.bundle.loose.series import Caption, Unnamed
from faultchain.telemetry.sources.http import (
    PARALLEL_REQUESTS,
    RESPONSE,
    HttpSource,
    Label,
    matchers,
    quoted,
)
from faultchain.telemetry.sources.prometheus.promql import Server, matching, one_of
from faultchain.telemetry.sources.prometheus.raw_series import (
    MOST_SERIES,
    POD_SUFFIX,
    Census,
    Owner,
    Query,
    plan_queries,
)
from faultchain.telemetry.sources.prometheus.survey import survey
from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError, SourceNote

# Of one series: more than a detector needs.
MOST_POINTS = 1000
# Prometheus refuses a range of more than 11,000 steps, however few of them hold a sample.
MOST_STEPS = 10_000
# Of the stored series in one call. So many are fetched and diagnosed in a few seconds.
MOST_SAMPLES = 1_000_000
MOST_SERIES_IN_ALL = 5000
# Where nothing shows how often it samples: the default of Prometheus and of OpenTelemetry.
USUAL_STEP_S = 60
# A rate needs two samples, and this many steps hold two even when a scrape is missed.
RATE_STEPS = 4

_ALERTS = "ALERTS"
_CONTAINERS = "containers"
# cAdvisor and kube-state-metrics know a workload only by the names of its pods.
_OF_CONTAINERS = (
    ', __name__=~"container_(cpu|memory_working_set|oom|spec_(cpu_quota|memory_limit)).*'
    '|kube_pod_container_(status_restarts_total|resource_limits)", container!~"POD|"'
)
# A broker's exporter and a mesh measure an entity from outside, under a job of their own.
_MEASURED_LABELS = ("consumergroup", "consumer_group", "destination_workload")

_Calls = list[tuple[str, Future[Matrix]]]
"""A query's call for each window, after the words by which a gap names it."""


class Prometheus(HttpSource):
    """Reads metrics and firing alerts from Prometheus, or from a server that has its API."""

    tool = "metrics"

    type: Literal["prometheus"] = "prometheus"
    label: Label = "job"
    """The label whose value is the entity."""
    matchers: dict[Label, str] = Field(default_factory=dict)
    """Labels that every series must have, such as a namespace."""
    step: int | None = Field(default=None, gt=0)
    """Seconds between samples. By default, as often as the entities are scraped."""
    queries: dict[str, str | None] = Field(default_factory=dict)
    """Further PromQL. It replaces a default query or a metric of that name; null removes one."""

    def query(self, request: Request) -> str:
        """The selector of the entities' series, for the record."""
        return f"query_range for {{{self._selector(request)}}}"

    def check(self, deadline: Deadline) -> str:
        """Says how many values of the configured label the server's targets have."""
        query = f'count by ({self.label}) ({{__name__=~"up|target_info"{matchers(self.matchers)}}})'
        with self.connect(deadline) as api:
            found = read_matrix(RESPONSE, api.get("api/v1/query", {"query": query}))
        count = sum(self.label in labels for labels in found.labels)
        return f"its targets have {count} values of the label {self.label}"

    def survey(self, request: Request) -> list[SourceNote]:
        """Notes on which signals each entity's metrics hold, and on settings that would
        find more.
        """
        with self.connect(request.deadline) as api:
            server = Server(api, request.window)
            labels = server.label_names()
            names = {self.name_of(entity): entity for entity in request.entities}
            own = self._own_queries(request, self.step or USUAL_STEP_S)
            queries = {name: text for name, text in own.items() if name in self.queries}
            census = self._census(server, labels, request)
            return survey(census, labels, names, queries, request.kinds)

    def fetch(self, request: Request) -> Reading:
        """The entities' metrics and firing alerts. A failed query is a gap, unless all fail."""
        reading = Reading()
        gaps = reading.gaps
        with self.connect(request.deadline) as api, ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            server = Server(api, request.window)
            step, points = self._sampling(server, request)

            def call(name: str, query: str) -> _Calls:
                reading.asked.append(query)
                servers = {name: server}
                if request.day_before and name != _ALERTS:
                    servers[f"{name}, a day earlier,"] = Server(api, request.day_before)
                return [(what, pool.submit(s.samples, query, step)) for what, s in servers.items()]

            alerts = call(_ALERTS, f'ALERTS{{alertstate="firing", {self._selector(request)}}}')
            own = {n: call(n, query) for n, query in self._own_queries(request, step).items()}
            planned = self._plan(server, request, points, gaps)
            stored = [(each.entity, call(f"for {each.entity}", each.text)) for each in planned]
            computed = [(name, m) for name, calls in own.items() for m in _results(calls, gaps)]
            raw = [(entity, m) for entity, calls in stored for m in _results(calls, gaps)]
            for matrix in _results(alerts, gaps):
                reading.tables["alerts"] = self._alerts(matrix)
        if not (computed or raw or reading.tables):
            raise SourceError(gaps[0])
        # What a configured query gives under a metric's own name would otherwise count twice.
        replaced = {
            (first_label(labels, ("entity", self.label)), labels.get("__name__"))
            for _, matrix in computed
            for labels in matrix.labels
        }
        parts = [self._rows(name, matrix, gaps) for name, matrix in computed]
        parts.append(_as_exported(raw, replaced, self.secrets()))
        rows = pl.concat(parts).with_columns(pl.col("entity").replace(self.entities_by_name))
        reading.tables["metrics"] = rows.sort("entity", "metric", "instance", "time")
        return reading

    def _plan(self, server: Server, request: Request, points: int, gaps: list[str]) -> list[Query]:
        most = min(MOST_SAMPLES // points, MOST_SERIES_IN_ALL)
        try:
            labels = server.label_names()
            census = self._census(server, labels, request)
            queries, left_out = plan_queries(census, labels, request.kinds, most, self.queries)
        except FaultchainError as error:
            gaps.append(f"Its series could not be listed: {error}")
            return []
        gaps += left_out
        return queries

    def _census(self, server: Server, labels: Collection[str], request: Request) -> Census:
        """The first of its owners is the configured label."""
        shared = matchers(self.matchers)
        measured = [label for label in _MEASURED_LABELS if label in labels and label != self.label]
        owners = [Owner(label, shared) for label in (self.label, *measured)]
        if "pod" in labels and _CONTAINERS not in self.queries:
            owners.append(Owner("pod", _OF_CONTAINERS + shared, POD_SUFFIX))
        return Census(server, owners, [self.name_of(entity) for entity in request.entities])

    def _sampling(self, server: Server, request: Request) -> tuple[int, int]:
        """The step, and the points that a series will have.

        The step is the least multiple of the scrape interval that gives few enough. With a
        shorter one, a counter would stand still and jump in turn, and hide its rate.
        """
        selector, length = self._selector(request), request.window.length.total_seconds()
        beats = [f"{name}{{{selector}}}" for name in ("up", "target_info")]
        recent = server.instant(f'{{__name__=~"up|target_info", {selector}}}[5m]').samples
        slowest = recent.group_by("series").agg(pl.col("time").diff().median())["time"].max()
        interval, recorded = USUAL_STEP_S, length
        if isinstance(slowest, timedelta):
            interval = max(round(slowest.total_seconds()), 1)
            # A target that is younger than the window has fewer samples, and needs them all.
            scrapes = " or ".join(f"count_over_time({each}{server.range})" for each in beats)
            recorded = min([length, *(interval * n for _, n in server.numbers(f"max({scrapes})"))])
        step = self.step or interval
        step *= max(math.ceil(max(recorded / MOST_POINTS, length / MOST_STEPS) / step), 1)
        earlier = request.day_before.length.total_seconds() if request.day_before else 0
        return step, int((recorded + earlier) / step) + 1

    def _rows(self, name: str, matrix: Matrix, gaps: list[str]) -> pl.DataFrame:
        rows = matrix.as_metrics(("entity", self.label), name)
        if rows["entity"].has_nulls():
            gaps.append(f"The query {name} lacks the label {self.label} or entity")
        return rows.drop_nulls("entity")

    def _names(self, request: Request) -> str:
        return one_of(map(self.name_of, request.entities))

    def _selector(self, request: Request) -> str:
        return matching(self.label, self._names(request)) + matchers(self.matchers)

    def _own_queries(self, request: Request, step: int) -> dict[str, str]:
        names = quoted(self._names(request))[1:-1]
        values = {
            "label": self.label,
            "selector": self._selector(request),
            "matchers": matchers(self.matchers),
            "entities": names,
            "pods": f"({names}){POD_SUFFIX}",
            "hosts": f"({names})(?::[0-9]+)?",
            "range": f"{RATE_STEPS * step}s",
        }
        texts = _defaults() | self.queries
        return {name: Template(t).safe_substitute(values) for name, t in texts.items() if t}

    def _alerts(self, matrix: Matrix) -> pl.DataFrame:
        began = matrix.samples.group_by("series").agg(pl.min("time")).sort("time", "series")
        labels = [matrix.labels[at] for at in began["series"]]
        entities = pl.Series([first_label(each, [self.label]) for each in labels], dtype=pl.String)
        return began.select(
            "time",
            entity=entities.replace(self.entities_by_name),
            name=pl.Series([each.get("alertname") for each in labels], dtype=pl.String),
        )


def _results(calls: _Calls, gaps: list[str]) -> list[Matrix]:
    found = []
    for what, call in calls:
        try:
            matrix = call.result()
        except FaultchainError as error:
            gaps.append(f"The query {what} failed: {error}")
            continue
        gaps += [f"The query {what} warned: {each}" for each in matrix.warnings]
        if (count := len(matrix.labels)) > MOST_SERIES:
            gaps.append(f"The query {what} was cut to {MOST_SERIES} of {count} series")
            matrix = replace(matrix, samples=matrix.samples.filter(pl.col("series") < MOST_SERIES))
        found.append(matrix)
    return found


def _as_exported(
    found: Sequence[tuple[str, Matrix]], replaced: Collection[object], secrets: Sequence[str]
) -> pl.DataFrame:
    """Each entity's stored series, under the names that they would have in an exported file."""
    places: dict[frozenset[tuple[str, str]], int] = {}
    owned: list[Labels] = []
    parts = [pl.DataFrame(schema={"series": pl.Int64, "time": TIME, "value": pl.Float64})]
    for entity, matrix in found:
        own = {}
        for at, labels in enumerate(matrix.labels):
            if (entity, labels.get("__name__")) not in replaced:
                # A series comes once for each window, and again if two labels select it.
                own[at] = places.setdefault(frozenset(labels.items()), len(owned))
                if own[at] == len(owned):
                    owned.append({**labels, "entity": entity})
        series = pl.col("series").replace_strict(own, default=None, return_dtype=pl.Int64)
        parts.append(matrix.samples.with_columns(series).drop_nulls("series"))
    # A label may hold a URL with its token, or a connection string.
    values = pl.Series(list({value for each in owned for value in each.values()}), dtype=pl.String)
    masked = dict(zip(values, redact_column(values, telling_secrets(secrets)), strict=True))
    captions = [
        Caption(labels.get("__name__", ""), {key: masked[value] for key, value in labels.items()})
        for labels in owned
    ]
    rows = Unnamed(captions, pl.concat(parts).unique(["series", "time"])).named("", (), None)
    return rows.select("time", "entity", "instance", "metric", "value")


@cache
def _defaults() -> dict[str, str | None]:
    return dict(yaml.safe_load(Path(__file__).with_name("queries.yaml").read_bytes()))
