"""Turns the runs of metric samples that meet a condition into lasting events."""

import polars as pl

from faultchain.core.events import Signal
from faultchain.core.frames import EVENT_SCHEMA
from faultchain.matchers.conditions import Held
from faultchain.matchers.search.predicates import holds

# One or two lost scrapes are routine. After a longer hole, nobody knows what the metric did.
LONGEST_HOLE = 3
_SERIES = ["entity", "instance", "metric"]
_ANY_VALUE = {"metric": "*", "value": {"exists": True}, "for": "0s"}


def sampled_stretches(samples: pl.DataFrame) -> pl.DataFrame:
    """When each entity's series were sampled without a hole."""
    runs = held_events(Held.model_validate(_ANY_VALUE), samples)
    return runs.select("entity", start="time", end="until")


def held_events(held: Held, samples: pl.DataFrame) -> pl.DataFrame:
    """`samples` are those of the metrics that `held` names."""
    if samples.is_empty():
        return EVENT_SCHEMA.to_frame()
    step, meets = pl.col("time").diff().over(_SERIES), pl.col("meets")
    usual = pl.col("time").unique(maintain_order=True).diff().median().over(_SERIES)
    goes_on = meets & meets.shift() & (step <= usual * LONGEST_HOLE)
    runs = (
        samples.lazy()
        .drop_nans("value")
        .drop_nulls("value")
        .select(pl.col("value").cast(pl.String).alias("text"), pl.all())
        .with_columns(meets=holds(held.value))
        .sort(*_SERIES, "time", "value", "file", "line")
        .with_columns(run=(~goes_on.fill_null(False)).cum_sum())
        .filter(meets)
        .group_by("run")
        .agg(
            pl.first(*_SERIES, "time", "file", "line"),
            until=pl.max("time"),
            lowest=pl.min("value"),
            highest=pl.max("value"),
        )
        .filter(pl.col("until") - pl.col("time") >= held.for_)
        .drop("run")
        .collect()
    )
    lowest, highest = (
        pl.col(name).round_sig_figs(6).cast(pl.String).str.strip_suffix(".0")
        for name in ("lowest", "highest")
    )
    observed = pl.when(lowest == highest).then(lowest).otherwise(lowest + " to " + highest)
    seconds = (pl.col("until") - pl.col("time")).dt.total_seconds()
    runs = runs.with_columns(
        signal=pl.lit(Signal.METRICS.value),
        name=pl.lit("metric_held"),
        message=pl.format("{} stayed at {} for {} s", "metric", observed, seconds),
        query=pl.format("entity = {}, metric = {}", "entity", "metric"),
        observed=observed,
    )
    return pl.concat([EVENT_SCHEMA.to_frame(), runs], how="diagonal_relaxed")
