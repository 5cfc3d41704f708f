"""Metric samples as series that can be compared: counters become rates, totals become means."""

from dataclasses import dataclass

import polars as pl

from faultchain.core.metric_kinds import Kind, MetricKinds

# A series of these kinds that climbs at nearly every step is a counter, whatever its name.
COUNTABLE = [Kind.ERRORS, Kind.TRAFFIC, Kind.CPU, Kind.DISK_IO, Kind.TRANSFER]
# A gauge climbs at about half of its steps; a counter fails to only when it is reset.
CLIMBING_SHARE = 0.9
# In fewer samples than this, a gauge can climb at every step by chance.
CLIMBING_SAMPLES = 8

_value = pl.col("value")


@dataclass(frozen=True, slots=True)
class Series:
    catalogue: pl.DataFrame
    """One row a series: series, entity, instance, metric, kind, unit, counter, of_host."""
    samples: pl.DataFrame
    """series, time, value, file, line"""


def to_series(metrics: pl.DataFrame, kinds: MetricKinds) -> Series:
    samples = metrics.with_columns(
        series=pl.col("entity").hash(1) ^ pl.col("instance").hash(2) ^ pl.col("metric").hash(3)
    )
    catalogue = (
        samples.select("series", "entity", "instance", "metric")
        .filter(pl.col("series").is_first_distinct())
        .join(_meanings(metrics["metric"].unique(), kinds), on="metric")
        .filter(pl.col("kind") != Kind.IGNORED)
    )
    samples = samples.select("series", "time", "value", "file", "line")
    counters = _counters(catalogue, samples)
    catalogue = catalogue.with_columns(counter=pl.col("series").is_in(counters.implode()))
    if counters.is_empty():
        return Series(catalogue, samples)
    counted = pl.col("series").is_in(counters.implode())
    rates = _mean_durations(catalogue, _rates(samples.filter(counted)))
    return Series(catalogue, pl.concat([samples.filter(~counted), rates]))


def _meanings(names: pl.Series, kinds: MetricKinds) -> pl.DataFrame:
    rows = []
    for name in names:
        meaning = kinds.meaning(name)
        unit = meaning.unit and meaning.unit.value
        rows.append((name, meaning.kind.value, unit, meaning.counter, meaning.of_host))
    schema = {"metric": str, "kind": str, "unit": str, "counter": bool, "of_host": bool}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _counters(catalogue: pl.DataFrame, samples: pl.DataFrame) -> pl.Series:
    # Restarts stay a running total: one restart is one step, too brief to show as a rate.
    named = catalogue.filter("counter", pl.col("kind") != Kind.RESTARTS)["series"]
    countable = catalogue.filter(~pl.col("counter"), pl.col("kind").is_in(COUNTABLE))["series"]
    climbing = (
        samples.lazy()
        .filter(pl.col("series").is_in(countable.implode()))
        .sort("time")
        .group_by("series")
        .agg(share=(_value.diff() > 0).mean(), samples=pl.len())
        .filter(pl.col("share") >= CLIMBING_SHARE, pl.col("samples") >= CLIMBING_SAMPLES)
        .collect(engine="in-memory")
    )
    return pl.concat([named, climbing["series"]])


def _rates(totals: pl.DataFrame) -> pl.DataFrame:
    seconds = pl.col("time").diff().dt.total_microseconds() / 1e6
    # A total that fell was reset, and has counted up from zero since.
    added = pl.when(_value.diff() < 0).then(_value).otherwise(_value.diff())
    return (
        totals.sort("series", "time", "value")
        .with_columns(value=added / seconds)
        .filter(pl.col("series") == pl.col("series").shift(), _value.is_finite())
    )


def _mean_durations(catalogue: pl.DataFrame, rates: pl.DataFrame) -> pl.DataFrame:
    """A histogram's `_sum` says how slow requests were only when divided by its `_count`."""
    sums = catalogue.filter(pl.col("metric").str.contains(r"_sum(\{|$)")).select(
        "entity", "instance", pl.col("metric").str.replace(r"_sum(\{|$)", "_count$1"), sum="series"
    )
    pairs = sums.join(catalogue, on=["entity", "instance", "metric"], nulls_equal=True)
    counts = rates.join(pairs.select("series", "sum"), on="series").select(
        "time", series="sum", count="value"
    )
    return (
        rates.join(counts, on=["series", "time"], how="left")
        .with_columns(_value / pl.col("count").fill_null(1))
        .filter(_value.is_finite())
        .drop("count")
    )
