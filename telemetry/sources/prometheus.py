"""Metrics and firing alerts from Prometheus, or from a server that has its API."""

import math
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import cache
from pathlib import Path
from string import Template
from typing import Literal

import polars as pl
import yaml
from pydantic import Field

from faultchain.core.errors import FaultchainError
from faultchain.core.times import Window
from faultchain.formats.responses.prometheus import Matrix, first_label, read_matrix
from faultchain.telemetry.sources.http import (
    PARALLEL_REQUESTS,
    RESPONSE,
    Api,
    HttpSource,
    Label,
    matchers,
    quoted,
)
from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError

# Far below Prometheus' limit of 11,000 a series, and more than a detector needs.
MOST_POINTS = 1000
# Of one query. More than this are the paths or the users of a label that should be summed away.
MOST_SERIES = 1000
# Where nothing shows how often it samples: the default of Prometheus and of OpenTelemetry.
USUAL_STEP_S = 60
# A rate needs two samples, and this many steps hold two even when a scrape is missed.
RATE_STEPS = 4

# The suffixes of a Deployment's, a DaemonSet's and a StatefulSet's pods. Random ones have no vowel.
_POD_SUFFIX = "-(?:(?:[b-df-hj-np-tv-z0-9]{6,10}-)?[b-df-hj-np-tv-z0-9]{5}|[0-9]+)"
_ALERTS = "ALERTS"


class Prometheus(HttpSource):
    tool = "metrics"

    type: Literal["prometheus"] = "prometheus"
    label: Label = "job"
    """The label whose value is the entity."""
    matchers: dict[Label, str] = Field(default_factory=dict)
    """Labels that every series must have, such as a namespace."""
    step: int | None = Field(default=None, gt=0)
    """Seconds between samples. By default, as often as the entities are scraped."""
    queries: dict[str, str | None] = Field(default_factory=dict)
    """Added to the default ones. One with the same name replaces it, and null removes it."""

    def query(self, request: Request) -> str:
        return f"query_range {', '.join(self._templates())} for {{{self._selector(request)}}}"

    def check(self, deadline: Deadline) -> str:
        query = f'count by ({self.label}) ({{__name__=~"up|target_info"{matchers(self.matchers)}}})'
        with self.connect(deadline) as api:
            found = read_matrix(RESPONSE, api.get("api/v1/query", {"query": query}))
        count = sum(self.label in labels for labels in found.labels)
        return f"its targets have {count} values of the label {self.label}"

    def fetch(self, request: Request) -> Reading:
        reading, parts, failures = Reading(), [], []
        with self.connect(request.deadline) as api, ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            step = self._step(api, request)
            queries = self._queries(request, step)
            reading.asked = list(queries.values())
            calls = [
                (name, window, pool.submit(_query_range, api, query, window, step))
                for window in filter(None, (request.window, request.day_before))
                for name, query in queries.items()
                if window is request.window or name != _ALERTS
            ]
            for name, window, call in calls:
                what = name if window is request.window else f"{name}, a day earlier,"
                try:
                    matrix = call.result()
                except FaultchainError as error:
                    failures.append(error)
                    reading.gaps.append(f"The query {what} failed: {error}")
                    continue
                reading.gaps += [f"The query {what} warned: {each}" for each in matrix.warnings]
                if name == _ALERTS:
                    reading.tables["alerts"] = self._alerts(matrix)
                else:
                    parts.append(self._metrics(matrix, name, what, reading.gaps))
        if not parts:
            raise SourceError(str(failures[0]) if failures else "it has no queries")
        rows = pl.concat(parts).drop_nulls("entity")
        rows = rows.with_columns(pl.col("entity").replace(self.entities_by_name))
        reading.tables["metrics"] = rows.sort("entity", "metric", "instance", "time")
        return reading

    def _step(self, api: Api, request: Request) -> int:
        """The least multiple of the scrape interval that gives few enough points."""
        shortest = request.window.length.total_seconds() / MOST_POINTS
        step = self.step or self._scrape_interval(api, request)
        return step * max(math.ceil(shortest / step), 1)

    def _metrics(self, matrix: Matrix, name: str, what: str, gaps: list[str]) -> pl.DataFrame:
        if (count := len(matrix.labels)) > MOST_SERIES:
            gaps.append(f"The query {what} was cut to {MOST_SERIES} of {count} series")
            matrix = Matrix(matrix.labels, matrix.samples.filter(pl.col("series") < MOST_SERIES))
        rows = matrix.as_metrics(("entity", self.label), name)
        if rows["entity"].has_nulls():
            gaps.append(f"The query {what} lacks the label {self.label} or entity")
        return rows

    def _templates(self) -> dict[str, str]:
        return {name: text for name, text in (_defaults() | self.queries).items() if text}

    def _names(self, request: Request) -> str:
        """The entities as a regular expression, escaped for that and then for a string."""
        names = [
            re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", self.name_of(e)) for e in request.entities
        ]
        return quoted("|".join(names))[1:-1]

    def _selector(self, request: Request) -> str:
        return f'{self.label}=~"{self._names(request)}"{matchers(self.matchers)}'

    def _queries(self, request: Request, step: int) -> dict[str, str]:
        names = self._names(request)
        values = {
            "label": self.label,
            "selector": self._selector(request),
            "matchers": matchers(self.matchers),
            "entities": names,
            "pods": f"({names}){_POD_SUFFIX}",
            "hosts": f"({names})(?::[0-9]+)?",
            "range": f"{RATE_STEPS * step}s",
        }
        texts = self._templates() | {_ALERTS: 'ALERTS{alertstate="firing", $selector}'}
        return {name: Template(text).safe_substitute(values) for name, text in texts.items()}

    def _scrape_interval(self, api: Api, request: Request) -> int:
        """With a shorter step a counter would stand still and jump in turn, and hide its rate."""
        query = f'{{__name__=~"up|target_info", {self._selector(request)}}}[5m]'
        asked = {"query": query, "time": str(request.window.end.timestamp())}
        samples = read_matrix(RESPONSE, api.get("api/v1/query", asked)).samples
        steps = samples.group_by("series").agg(pl.col("time").diff().median())
        slowest = steps["time"].max()
        if not isinstance(slowest, timedelta):
            return USUAL_STEP_S
        return max(round(slowest.total_seconds()), 1)

    def _alerts(self, matrix: Matrix) -> pl.DataFrame:
        began = matrix.samples.group_by("series").agg(pl.min("time")).sort("time", "series")
        labels = [matrix.labels[at] for at in began["series"]]
        entities = pl.Series([first_label(each, [self.label]) for each in labels], dtype=pl.String)
        return began.select(
            "time",
            entity=entities.replace(self.entities_by_name),
            name=pl.Series([each.get("alertname") for each in labels], dtype=pl.String),
        )


def _query_range(api: Api, query: str, window: Window, step: int) -> Matrix:
    # On multiples of the step, so that the queries' samples line up and caches can serve them.
    start, end = (int(time.timestamp()) // step * step for time in (window.start, window.end))
    timeout = f"{math.ceil(api.deadline.allowance())}s"
    asked = {"query": query, "start": str(start), "end": str(end), "step": str(step)}
    return read_matrix(RESPONSE, api.get("api/v1/query_range", asked | {"timeout": timeout}))


@cache
def _defaults() -> dict[str, str | None]:
    return dict(yaml.safe_load(Path(__file__).with_name("queries.yaml").read_bytes()))
