"""Whole traces from Jaeger's query service."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Literal

import polars as pl
from pydantic import Field

from faultchain.core.errors import FaultchainError
from faultchain.core.times import Window
from faultchain.formats.responses.jaeger import Traces, read_services, read_traces
from faultchain.telemetry.sources.http import PARALLEL_REQUESTS, RESPONSE, Api, HttpSource
from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError

# A search has no pages, and returns the newest traces. Slices spread a sample over its window.
SLICES = 4
# A trace holds all that a service called, so the services nearest to the symptom bring the rest.
MOST_SERVICES = 2


class Jaeger(HttpSource):
    tool = "traces"

    type: Literal["jaeger"] = "jaeger"
    most_traces: int = Field(default=50, ge=1, le=1500)
    """Of one search."""

    def query(self, request: Request) -> str:
        return f"api/traces through {', '.join(map(self.name_of, request.entities))}"

    def check(self, deadline: Deadline) -> str:
        with self.connect(deadline) as api:
            return f"it knows {len(read_services(RESPONSE, api.get('api/services')))} services"

    def fetch(self, request: Request) -> Reading:
        before = Window(request.window.start, request.onset)
        windows = [*_slices(before), *_slices(Window(request.onset, request.window.end))]
        windows += filter(None, [request.day_before])
        found, failures = [], []
        with self.connect(request.deadline) as api, ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            known = read_services(RESPONSE, api.get("api/services"))
            services = [name for name in map(self.name_of, request.entities) if name in known]
            if not services:
                return Reading(gaps=[f"It has no traces of {', '.join(request.entities)}"])
            calls = [
                pool.submit(self._search, api, service, window)
                for service in services[:MOST_SERVICES]
                for window in windows
            ]
            for call in calls:
                try:
                    found.append(call.result())
                except FaultchainError as error:
                    failures.append(str(error))
        if not found:
            raise SourceError(failures[0])
        failures += [error for traces in found for error in traces.errors]
        gaps = [f"A search failed: {failure}" for failure in failures]
        if any(traces.spans["trace_id"].n_unique() >= self.most_traces for traces in found):
            gaps.append(f"The traces are a sample: a search gives {self.most_traces} at most")
        spans = pl.concat(traces.spans for traces in found).unique(["trace_id", "span_id"])
        spans = self.with_our_names(spans).sort("time", "trace_id", "span_id")
        return Reading({"spans": spans}, gaps=gaps)

    def with_our_names(self, spans: pl.DataFrame) -> pl.DataFrame:
        """A service that goes by another name in Jaeger does so where it is called, too."""
        names, peer = self.entities_by_name, pl.col("peer")
        host = peer.str.replace(r":[0-9]+$", "")
        return spans.with_columns(
            pl.col("entity").replace(names),
            pl.when(host.is_in(list(names))).then(host.replace(names)).otherwise(peer),
        )

    def _search(self, api: Api, service: str, window: Window) -> Traces:
        start, end = (round(time.timestamp() * 1e6) for time in (window.start, window.end))
        data = api.get(
            "api/traces",
            {"service": service, "start": start, "end": end, "limit": self.most_traces},
        )
        return read_traces(RESPONSE, data)


def _slices(window: Window) -> list[Window]:
    edges = [window.start + window.length * at / SLICES for at in range(SLICES + 1)]
    return [Window(start, end) for start, end in pairwise(edges) if start < end]
