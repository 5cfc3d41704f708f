"""Every signal as rows of levels over bins of time, in which more is worse."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
import polars as pl

from faultchain.core.frames import moment
from faultchain.core.metric_kinds import FALLING, MILLISECONDS_IN, MetricKind
from faultchain.formats.logs.levels import IS_ERROR
from faultchain.telemetry.prepare.series import Series

# The data is cut into this many bins of time, at most.
BINS = 200
# An onset leaves at least this many bins before it, to be the baseline.
SHORTEST_BASELINE = 2
# What users feel. A healthy system's resources come in bursts, with each batch job.
HARM = (
    MetricKind.LATENCY,
    MetricKind.ERRORS,
    MetricKind.SUCCESS,
    MetricKind.UP,
    MetricKind.LAG,
    MetricKind.RESTARTS,
)
# Added to a request's time, so that a hiccup in a fast one stays small.
FLOOR_MS = 10.0
_FLOORS = {unit: FLOOR_MS / milliseconds for unit, milliseconds in MILLISECONDS_IN.items()}
# Likewise for a queue, which holds a few messages when all is well.
_LAG_FLOOR = 5.0
# A failure is as bad as a request that is e to this power times as slow.
_FAILURE = 3.0


@dataclass(frozen=True, slots=True)
class Signals:
    """The metrics, requests and logs that can show when an incident began."""

    series: Series
    requests: Sequence[pl.DataFrame]
    logs: pl.DataFrame
    interval: timedelta
    """The usual time between two samples of a metric."""
    ignored: Collection[str]
    """Entities whose harm is not the incident's."""


class Binned(NamedTuple):
    """Signals as a matrix of levels over bins of time, in which more is worse."""

    times: pl.Series
    """Each second that has a row, in order."""
    edges: pl.Series
    """Where each bin begins."""
    levels: np.ndarray
    """A row for each series and a column for each bin; NaN where it has no data."""


def bin_levels(signals: Signals, kinds: Collection[MetricKind], end: datetime) -> Binned | None:
    """The level in each time bin of the requests, the logs and these kinds of metric. None if they
    have too few moments.
    """
    counts = ~pl.col("entity").is_in(list(signals.ignored))
    metrics = _watched(signals.series, kinds, counts)
    seconds = pl.col("time").dt.truncate("1s").unique()
    tables = (metrics, *signals.requests, signals.logs)
    times = pl.concat(table.select(seconds) for table in tables)["time"].unique().sort()
    times = times.filter(times <= end)
    if len(times) <= SHORTEST_BASELINE:
        return None
    edges = times.gather_every(-(-len(times) // BINS))
    bin = pl.lit(edges).search_sorted(pl.col("time"), side="right") - 1
    is_in_time = pl.col("time") <= moment(end)
    parts = [
        _metric_cells(metrics.lazy().filter(is_in_time), bin),
        *(
            _request_cells(each.lazy().filter(is_in_time, counts), bin)
            for each in signals.requests
            if len(each)
        ),
    ]
    # One signal at a time, or memory would hold a further table of every row of them all.
    rows = [_matrix(part.collect(engine="in-memory"), len(edges), np.nan) for part in parts]
    if len(signals.logs):
        rows.append(_error_lines(signals.logs.lazy().filter(is_in_time, counts), bin, len(edges)))
    levels = np.vstack(rows)
    return Binned(times, edges, levels) if len(levels) else None


def harm_floor() -> pl.Expr:
    """For a catalogue of series: what is added to each, so that a tiny value stays tiny."""
    of_unit = pl.col("unit").replace_strict(_FLOORS, default=0.0, return_dtype=pl.Float64)
    floor = pl.when(pl.col("kind") == MetricKind.LAG).then(_LAG_FLOOR).otherwise(of_unit)
    return pl.coalesce("own_floor", floor)


def _watched(series: Series, kinds: Collection[MetricKind], counts: pl.Expr) -> pl.DataFrame:
    """series, time and value of the metrics of these kinds, where more is worse."""
    watched = series.catalogue.filter(pl.col("kind").is_in(list(kinds)), counts)
    falls = pl.col("kind").is_in(FALLING)
    value = pl.col("value").abs()
    worse = pl.when("falls").then(value.max().over("series") - value).otherwise(value)
    about = watched.lazy().select("series", falls=falls, least=harm_floor())
    samples = series.samples.lazy().join(about, on="series")
    return samples.select("series", "time", value=worse + pl.col("least")).collect(
        engine="in-memory"
    )


def _metric_cells(samples: pl.LazyFrame, bin: pl.Expr) -> pl.LazyFrame:
    """Each series' level in each bin, on a scale where equal steps matter about equally."""
    value = pl.col("value")
    scaled = samples.with_columns((value / value.mean().over("series")).log1p().fill_nan(0))
    return scaled.group_by("series", bin=bin).agg(value.mean())


def _request_cells(requests: pl.LazyFrame, bin: pl.Expr) -> pl.LazyFrame:
    """For each operation and each kind of call: how slow its requests are, and how many fail."""
    time, count = (pl.col("duration_ms") + FLOOR_MS).log(), pl.col("count")
    values = {
        "slow": (time - time.quantile(0.25).over("step")).clip(0),
        "failed": _FAILURE * pl.col("failed").fill_null(False),
    }
    cells = (
        requests.filter(pl.col("entry") | pl.col("callee").is_not_null())
        .select("count", **values, series="step", bin=bin)
        .group_by("series", "bin")
        .agg(*((pl.col(name) * count).sum() / count.sum() for name in values))
    )
    return pl.concat(
        cells.select(pl.col("series") ^ at, "bin", value=pl.col(name).cast(float))
        for at, name in enumerate(values)
    )


def _error_lines(logs: pl.LazyFrame, bin: pl.Expr, bins: int) -> np.ndarray:
    counts = (
        logs.filter(IS_ERROR).group_by(series=pl.col("entity").hash(), bin=bin).agg(value=pl.len())
    )
    levels: np.ndarray = np.log1p(_matrix(counts.collect(engine="in-memory"), bins, 0))
    return levels


def _matrix(cells: pl.DataFrame, bins: int, empty: float) -> np.ndarray:
    series = cells["series"].unique().sort()
    row = series.search_sorted(cells["series"]).to_numpy()
    levels = np.full((len(series), bins), empty, dtype=float)
    levels[row, cells["bin"].to_numpy()] = cells["value"].to_numpy()
    return levels
