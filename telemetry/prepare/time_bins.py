"""Every signal as rows of levels over slices of time, in which more is worse."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import numpy as np
import polars as pl

from faultchain.core.metric_kinds import Kind
from faultchain.formats.logs.levels import IS_ERROR
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.detectors.metrics import FALLING
from faultchain.telemetry.prepare.series import Series

# The data is cut into this many slices of time, at most.
SLICES = 200
# An onset leaves at least this many slices before it, to be the baseline.
SHORTEST_BASELINE = 2


class Sliced(NamedTuple):
    times: pl.Series
    """Each moment that has a row, in order."""
    edges: pl.Series
    """Where each slice begins."""
    levels: np.ndarray
    """A row for each series and a column for each slice; NaN where it has no data."""


def slice_levels(
    bundle: Bundle, series: Series, kinds: Collection[Kind], end: datetime
) -> Sliced | None:
    """Of the spans, the logs and these kinds of metric. None if they have too few moments."""
    tables = (_watched(series, kinds), bundle.spans, bundle.logs)
    times = pl.concat(table["time"] for table in tables).sort().unique(maintain_order=True)
    times = times.filter(times <= end)
    if len(times) <= SHORTEST_BASELINE:
        return None
    edges = times.gather_every(-(-len(times) // SLICES))
    # One signal at a time, or memory would hold a further table of every row of them all.
    cells = pl.concat(_cells(points, edges, end) for points in _points(*tables))
    cells = cells.with_columns(row=pl.col("series").rank("dense") - 1)
    levels = np.full((cells["row"].n_unique(), len(edges)), np.nan)
    levels[cells["row"].to_numpy(), cells["slice"].to_numpy()] = cells["value"].to_numpy()
    return Sliced(times, edges, levels)


def _watched(series: Series, kinds: Collection[Kind]) -> pl.DataFrame:
    """series, time and value of the metrics of these kinds, where more is worse."""
    watched = series.catalogue.filter(pl.col("kind").is_in(list(kinds)))
    falls = pl.col("kind").is_in(FALLING)
    value = pl.col("value").abs()
    worse = pl.when("falls").then(value.max().over("series") - value).otherwise(value)
    samples = series.samples.lazy().join(watched.lazy().select("series", falls=falls), on="series")
    return samples.select("series", "time", value=worse).collect(engine="in-memory")


def _points(metrics: pl.DataFrame, spans: pl.DataFrame, logs: pl.DataFrame) -> list[pl.LazyFrame]:
    """Tables of series, time and value."""
    entity = pl.col("entity").hash()
    is_error = IS_ERROR.fill_null(False)
    return [
        metrics.lazy(),
        spans.lazy().select(series=entity, time="time", value="duration_ms"),
        spans.lazy().select(series=entity ^ 1, time="time", value=pl.col("failed").cast(float)),
        logs.lazy().select(series=entity ^ 2, time="time", value=is_error.cast(float)),
    ]


def _cells(points: pl.LazyFrame, edges: pl.Series, end: datetime) -> pl.DataFrame:
    """Each series' level in each slice, on a scale where equal steps matter about equally."""
    time, value = pl.col("time"), pl.col("value")
    return (
        points.drop_nulls()
        .with_columns(value=(value / value.mean().over("series")).log1p().fill_nan(0))
        .filter(time <= end)
        .group_by("series", slice=pl.lit(edges).search_sorted(time, side="right") - 1)
        .agg(value.mean())
        .collect(engine="in-memory")
    )
