"""Prometheus' HTTP API, as far as the source and its survey use it."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from faultchain.core.times import Window
from faultchain.formats.responses.prometheus import Matrix, read_matrix, read_names
from faultchain.formats.series_labels import Labels
from faultchain.telemetry.sources.http import RESPONSE, Api, quoted


@dataclass(frozen=True, slots=True)
class Server:
    """Runs PromQL queries on one server, over one window of time."""

    api: Api
    window: Window

    @property
    def range(self) -> str:
        """The window's length as a PromQL range, such as `[600s]`, to follow a selector."""
        return f"[{math.ceil(self.window.length.total_seconds())}s]"

    def instant(self, query: str) -> Matrix:
        """The result of an instant query at the window's end."""
        return self._query("query", query=query, time=str(self.window.end.timestamp()))

    def samples(self, query: str, step: int) -> Matrix:
        """The result of a range query over the window, with a sample every `step` seconds."""
        # On multiples of the step, so that the queries' samples line up and caches can serve them.
        start, end = (
            int(time.timestamp()) // step * step for time in (self.window.start, self.window.end)
        )
        return self._query(
            "query_range", query=query, start=str(start), end=str(end), step=str(step)
        )

    def ever(self, selector: str) -> str:
        """An instant vector of the series that have a sample in the window, with their names."""
        return f"last_over_time({{{selector}}}{self.range})"

    def numbers(self, query: str) -> list[tuple[Labels, int]]:
        """Each series of an instant query, such as a count, as its labels and a whole number."""
        found = self.instant(query)
        rows = found.samples.select("series", "value").iter_rows()
        return [(found.labels[at], int(value)) for at, value in rows]

    def label_names(self) -> list[str]:
        """The names of the labels in the window that PromQL can write without quotes."""
        return [name for name in self._names("labels") if re.fullmatch(r"[A-Za-z_]\w*", name, re.A)]

    def label_values(self, label: str) -> list[str]:
        """The values that a label has in the window."""
        return self._names(f"label/{label}/values")

    def _names(self, path: str) -> list[str]:
        span = {"start": self.window.start.timestamp(), "end": self.window.end.timestamp()}
        return read_names(RESPONSE, self.api.get(f"api/v1/{path}", span))

    def _query(self, path: str, **asked: str) -> Matrix:
        timeout = f"{math.ceil(self.api.deadline.allowance())}s"
        return read_matrix(RESPONSE, self.api.get(f"api/v1/{path}", asked | {"timeout": timeout}))


def one_of(names: Iterable[str]) -> str:
    """A regular expression for exactly these names, in Go and in Python."""
    return "|".join(re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", name) for name in names)


def matching(label: str, pattern: str) -> str:
    """A PromQL matcher for a regular expression: `label=~"pattern"`."""
    return f"{label}=~{quoted(pattern)}"
