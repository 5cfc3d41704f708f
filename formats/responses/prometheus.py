"""Prometheus' `query` and `query_range`, which VictoriaMetrics, Mimir and Thanos also answer."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np
import polars as pl
from polars.exceptions import PolarsError

from faultchain.core.errors import InputError
from faultchain.core.frames import TIME
from faultchain.formats.responses.shapes import decode, not_a_response
from faultchain.formats.series_labels import INSTANCE_LABELS, Labels, braced, first_label

_LAST_SECOND = 1e11
_Seconds = Annotated[float, msgspec.Meta(ge=0, lt=_LAST_SECOND)]
_NAME = ("metric", "__name__")
# A scalar is one time and one value, with no labels.
_SCALAR = re.compile(rb'"result"\s*:\s*(\[\s*[-0-9][^]]*\])')
_NO_POINTS = msgspec.Raw(b"[]")
_BRACKET_TO_BREAK = bytes.maketrans(b"[", b"\n")
_POINT = {"time": pl.Float64, "value": pl.Float64}


class _Histogram(msgspec.Struct):
    count: float
    sum: float


class _Series(msgspec.Struct):
    metric: dict[str, str]
    values: msgspec.Raw = _NO_POINTS
    """Left as JSON, since a Python object for each point would take most of the time."""
    value: tuple[_Seconds, float] | None = None
    histograms: tuple[tuple[_Seconds, _Histogram], ...] = ()
    histogram: tuple[_Seconds, _Histogram] | None = None

    @property
    def gives_mean(self) -> bool:
        return bool(self.histogram or self.histograms) and "__name__" not in self.metric

    def as_floats(self) -> Iterator[tuple[Labels, bytes]]:
        """Its labels, and its points as `_csv`. A native histogram gives a classic one's `_count`
        and `_sum`.

        One without a name was computed, as by `rate`. It holds no totals, and gives its mean.
        """
        histograms = [self.histogram] if self.histogram else self.histograms
        points = _written([self.value]) if self.value else _csv(bytes(self.values))
        if points or not histograms:
            yield self.metric, points
        if not histograms:
            return
        if name := self.metric.get("__name__"):
            for part in ("count", "sum"):
                totals = [(time, getattr(each, part)) for time, each in histograms]
                yield {**self.metric, "__name__": f"{name}_{part}"}, _written(totals)
        else:
            yield self.metric, _written([(t, e.sum / e.count) for t, e in histograms if e.count])


class _Data(msgspec.Struct):
    result: list[_Series]


class _Response(msgspec.Struct):
    status: str
    data: _Data | None = None
    error: str = ""
    warnings: tuple[str, ...] = ()
    # VictoriaMetrics says so here when a storage node did not answer.
    partial: bool = msgspec.field(default=False, name="isPartial")


class _Names(msgspec.Struct):
    data: list[str] | None = None


@dataclass(frozen=True, slots=True)
class Matrix:
    """The result of a PromQL query: each series' labels, and all their samples."""

    labels: Sequence[Labels]
    samples: pl.DataFrame
    """series (a position in `labels`), time, value. NaN and infinities are left out."""
    warnings: Sequence[str] = ()
    places: Sequence[int] = ()
    """Where in the response each of `labels` is."""
    means: Collection[int] = ()
    """The places of the histograms that gave their mean."""

    def as_metrics(self, entity_labels: Sequence[str], name: str) -> pl.DataFrame:
        """The samples as rows of time, entity, instance, metric and value. `name` is for series
        that have none.
        """
        taken = {*entity_labels, *INSTANCE_LABELS, *_NAME}
        rows = [
            (
                first_label(labels, entity_labels),
                first_label(labels, INSTANCE_LABELS),
                (first_label(labels, _NAME) or name) + braced(labels, taken),
            )
            for labels in self.labels
        ]
        names = dict.fromkeys(("entity", "instance", "metric"), pl.String)
        series = pl.DataFrame(rows, schema=names, orient="row")[self.samples["series"]]
        return self.samples.hstack(series).select("time", *names, "value")


def read_matrix(place: str, data: bytes) -> Matrix:
    """Parses a response of `query` or `query_range`. Raises `InputError` if the query failed."""
    as_series = _SCALAR.sub(rb'"result": [{"metric": {}, "value": \1}]', data)
    response = decode(_Response, "Prometheus", place, as_series)
    if response.status != "success" or response.data is None:
        raise InputError(place, f"The query failed: {response.error or 'it gave no data'}.")
    result = [
        (at, *each) for at, own in enumerate(response.data.result) for each in own.as_floats()
    ]
    samples = _samples(place, [points for *_, points in result])
    warnings = (*response.warnings, *(["The result is partial."] if response.partial else []))
    labels = [own for _, own, _ in result]
    means = {at for at, each in enumerate(response.data.result) if each.gives_mean}
    return Matrix(labels, samples, warnings, [at for at, *_ in result], means)


def read_names(place: str, data: bytes) -> list[str]:
    """The names of labels, or the values of one."""
    return decode(_Names, "Prometheus", place, data).data or []


def _csv(points: bytes) -> bytes:
    """`[[1, "2"], [3, "4"]]` as a line for each point. Each line begins with its line break."""
    lines = points.removeprefix(b"[").translate(_BRACKET_TO_BREAK, b'" \t\r\n]')
    return lines.replace(b",\n", b"\n")


def _written(points: Sequence[tuple[float, float]]) -> bytes:
    return "".join(f"\n{time},{value}" for time, value in points).encode()


def _samples(place: str, series: Sequence[bytes]) -> pl.DataFrame:
    """The `samples` of a matrix, from the points of each series as `_csv`."""
    counts = [points.count(b"\n") for points in series]
    wrong = not_a_response("Prometheus", place, "a point must be a time and a number")
    if not all(points.startswith(b"\n") for points in series if points):
        raise wrong
    try:
        points = pl.read_csv(b"".join([b"time,value", *series]), schema=_POINT)
    except PolarsError:
        raise wrong from None
    is_timed = points["time"].is_between(0, _LAST_SECOND, "left").fill_null(False).all()
    if len(points) != sum(counts) or not is_timed or points["value"].has_nulls():
        raise wrong
    return points.select(
        series=np.repeat(np.arange(len(series), dtype=np.int64), counts),
        time=(pl.col("time") * 1e6).round().cast(pl.Int64).cast(TIME),
        value="value",
    ).filter(pl.col("value").is_finite())
