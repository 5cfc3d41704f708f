"""Metric samples as series that can be compared: counters become rates, totals become means."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import polars as pl

from faultchain.core.metric_kinds import MetricKind, MetricKinds, Unit
from faultchain.formats.series_labels import braced, unbraced
from faultchain.telemetry.labels import PLACE_LABELS

# A series of these kinds that climbs at nearly every step is a counter, whatever its name.
COUNTABLE = [
    MetricKind.ERRORS,
    MetricKind.TRAFFIC,
    MetricKind.CPU,
    MetricKind.DISK_IO,
    MetricKind.TRANSFER,
    MetricKind.UNKNOWN,
]
# A gauge climbs at about half of its steps; a counter fails to only when it is reset.
CLIMBING_SHARE = 0.9
# In fewer samples than this, a gauge can climb at every step by chance.
CLIMBING_SAMPLES = 8
# Whatever its name, a series is a gauge if it falls this often for each time that it climbs,
FALLS_OF_A_GAUGE = 0.4
# and more often than a process is likely to restart.
MOST_RESETS = 2
# A counter that appears late began at zero, unless its first value is more than this, and more
# than a few of its later steps. Then it had been counting unscraped.
FRESH_TOTAL = 1000
FRESH_STEPS = 4
# Series whose sampling is read to find the usual interval.
SAMPLED_SERIES = 16

# Where one of these is scraped, the target is an exporter, and its process is not the entity's.
_EXPORTER = r"_exporter_|^(?:pg|redis|mysql|mongodb|nginx|haproxy|memcached|rabbitmq)_up\b"
_OWN_PROCESS = r"^(?:process|go)_"
_SUMMED = re.compile(r"_sum(?=\{|$)")
# A container's limit holds for whatever runs in it, under any of these prefixes.
_OF_CONTAINER = {"kube", "container", "pod", "k8s", "process", "memory", "mem", "cpu"}
_OF_HOST = {"node", "machine", "host", "system"}

_value, _kind, _series = pl.col("value"), pl.col("kind"), pl.col("series")
_MEANINGS = pl.Schema(
    dict.fromkeys(("metric", "name", "kind", "unit", "resource"), pl.String())
    | {
        "counter": pl.Boolean(),
        "of_host": pl.Boolean(),
        "scale": pl.Float64(),
        "own_floor": pl.Float64(),
    }
)


@dataclass(frozen=True, slots=True)
class Series:
    """An incident's metric series: a catalogue of them, and their comparable samples."""

    catalogue: pl.DataFrame
    """One row a series: series, entity, instance, metric, kind, unit, resource, counter, of_host,
    its `limit`, and `name`, which is the metric without the labels that say where it was scraped.
    A `mean` is a counter that was divided by another, and so is no rate.
    """
    samples: pl.DataFrame
    """series, time, value, file, line"""
    increments: pl.DataFrame
    """The same for each counter, with what it `added` since the sample before."""

    @property
    def consumers(self) -> set[str]:
        """The entities that have a queue to work off."""
        return set(self.catalogue.filter(kind=MetricKind.LAG.value)["entity"])

    def without(self, ids: pl.Series) -> "Series":
        """A copy without these series in its catalogue and samples. The increments stay."""
        if ids.is_empty():
            return self
        others = ~_series.is_in(ids.implode())
        return Series(self.catalogue.filter(others), self.samples.filter(others), self.increments)

    def interval(self) -> timedelta:
        """The usual time between two samples."""
        counts = self.samples["series"].value_counts().top_k(SAMPLED_SERIES, by=["count", "series"])
        steps = (
            self.samples.lazy()
            .filter(_series.is_in(counts["series"].implode()))
            .sort("series", "time")
            .select(step=pl.col("time").diff())
            .filter(pl.col("step") > timedelta(0))
            .select(pl.col("step").quantile(0.5, "lower"))
        )
        return steps.collect(engine="in-memory").item() or timedelta(0)


def to_series(metrics: pl.DataFrame, kinds: MetricKinds) -> Series:
    """Groups metric rows into series, turning counters into rates and totals into means."""
    samples = metrics.with_columns(
        series=pl.col("entity").hash(1) ^ pl.col("instance").hash(2) ^ pl.col("metric").hash(3)
    )
    listed = samples.select("series", "entity", "instance", "metric").filter(
        _series.is_first_distinct()
    )
    listed = listed.join(_meanings(listed["metric"].unique(), kinds), on="metric")
    samples = samples.select("series", "time", "value", "file", "line")
    listed, samples = _with_totals_of_buckets(listed, samples, kinds)
    is_exporter = pl.col("metric").str.contains(_EXPORTER).any().over("entity", "instance")
    listed = listed.filter(~(is_exporter & pl.col("metric").str.contains(_OWN_PROCESS)))
    catalogue = _with_limits(listed, samples).filter(
        ~_kind.is_in([MetricKind.IGNORED, MetricKind.LIMIT])
    )
    counters = _counters(listed, samples)
    catalogue = catalogue.with_columns(counter=_series.is_in(counters.implode()), mean=False)
    if counters.is_empty():
        return Series(catalogue, samples, samples.clear().with_columns(added=_value))
    counted = _series.is_in(counters.implode())
    increments = _increments(samples.filter(counted), samples["time"])
    catalogue, rates = _as_ratios(catalogue, listed, increments.drop("added"))
    kept = pl.concat([samples.filter(~counted), rates])
    return Series(catalogue, kept.filter(_series.is_in(catalogue["series"].implode())), increments)


def sample_key(series: str) -> pl.Expr:
    """One number for a row's `time` and its series in that column. Two keys join slowly."""
    return pl.col(series) ^ pl.col("time").hash()


def _meanings(metrics: pl.Series, kinds: MetricKinds) -> pl.DataFrame:
    rows = []
    for metric in metrics:
        each, (name, labels) = kinds.meaning(metric), unbraced(metric)
        name = metric if PLACE_LABELS.isdisjoint(labels) else name + braced(labels, PLACE_LABELS)
        kind, unit = each.kind.value, each.unit and each.unit.value
        rows.append(
            (
                metric,
                name,
                kind,
                unit,
                each.resource,
                each.counter,
                each.of_host,
                each.scale,
                each.floor,
            )
        )
    return pl.DataFrame(rows, schema=_MEANINGS, orient="row")


def _with_totals_of_buckets(
    listed: pl.DataFrame, samples: pl.DataFrame, kinds: MetricKinds
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Adds a `_count` and an estimated `_sum` for each histogram that came as buckets alone."""
    metric, bound = pl.col("metric"), pl.col("bound")
    is_bucket = listed["metric"].str.contains(r"_bucket\{.*\ble=")
    if not is_bucket.any():
        return listed, samples
    buckets = listed.filter(is_bucket).select(
        "series",
        "entity",
        "instance",
        metric=metric.str.replace(r'\ble="?[^,}]*,?', "").str.replace(r",\}$", "}"),
        bound=metric.str.extract(r'\ble="?([^",}]+)').cast(pl.Float64, strict=False),
    )
    summed = listed.select("entity", family=metric.str.extract(r"^([^{]*)_sum(?:\{|$)"))
    buckets = buckets.with_columns(family=metric.str.extract(r"^([^{]*)_bucket"))
    buckets = buckets.join(summed, ["entity", "family"], "anti").drop("family")
    if buckets.is_empty():
        return listed, samples
    # A request counts with the middle of its bucket, and in the last with that bucket's start.
    middle = pl.when(bound.is_finite()).then((bound + bound.shift(fill_value=0)) / 2)
    totals = (
        samples.join(buckets, on="series")
        .sort("bound")
        .group_by("entity", "instance", "metric", "time")
        .agg(
            pl.first("file", "line"),
            count=_value.max(),
            sum=(middle.otherwise(bound.shift()) * (_value - _value.shift(fill_value=0))).sum(),
        )
        .unpivot(["count", "sum"], index=["entity", "instance", "metric", "time", "file", "line"])
        .with_columns(
            metric.str.replace("_bucket", "_" + pl.col("variable")).str.strip_suffix("{}")
        )
        .with_columns(series=pl.struct("entity", "instance", "metric").hash())
    )
    more = totals.select("series", "entity", "instance", "metric").unique()
    more = more.join(_meanings(more["metric"].unique(), kinds), on="metric")
    more = more.join(listed, ["entity", "instance", "metric"], "anti", nulls_equal=True)
    return pl.concat([listed, more]), pl.concat([samples, totals.select(samples.columns)])


def _with_limits(listed: pl.DataFrame, samples: pl.DataFrame) -> pl.DataFrame:
    """Gives each use of a resource the last value of the limit that holds for it."""
    limits = listed.filter(_kind == MetricKind.LIMIT).drop_nulls("resource")
    if limits.is_empty():
        return listed.with_columns(limit=pl.lit(None, pl.Float64))
    last = samples.join(limits, "series", "semi").group_by("series").agg(_value.max_by("time"))
    of_entity = defaultdict(list)
    for limit in limits.join(last, "series").filter(_value > 0).sort("metric").rows(named=True):
        of_entity[limit["entity"], limit["resource"]].append(limit)
    found = {}
    uses = listed.filter(
        _kind.is_in([MetricKind.CPU, MetricKind.MEMORY, MetricKind.DISK, MetricKind.SATURATION])
    )
    for use in uses.iter_rows(named=True):
        holding = (each for each in of_entity[use["entity"], use["resource"]] if _holds(each, use))
        if limit := next(holding, {}):
            found[use["series"]] = limit["value"] * limit["scale"]
    return listed.with_columns(
        limit=_series.replace_strict(found, default=None, return_dtype=pl.Float64)
    )


def _holds(limit: dict[str, Any], use: dict[str, Any]) -> bool:
    (name, labels), (used, use_labels) = unbraced(limit["metric"]), unbraced(use["metric"])
    families = {re.split(r"[\W_]", each.lower())[0] for each in (name, used)}
    units = {limit["unit"], use["unit"]} - {None, Unit.SECONDS}
    return (
        limit["instance"] in (None, use["instance"])
        and (len(families) == 1 or families <= _OF_CONTAINER or families <= _OF_HOST)
        and all(use_labels.get(key, value) == value for key, value in labels.items())
        and use["unit"] not in (Unit.PERCENT, Unit.RATIO)
        and (use["resource"] == "cpu" or not use["counter"])
        and len(units) < 2
    )


def _counters(listed: pl.DataFrame, samples: pl.DataFrame) -> pl.Series:
    """Those whose name says so, unless their samples deny it, and those whose samples say so."""
    sums = listed["metric"].filter(listed["metric"].str.contains(r"_sum(\{|$)"))
    counts = sums.str.replace(r"_sum(\{|$)", "_count$1")
    # Restarts stay a running total: one restart is one step, too brief to show as a rate.
    named = (pl.col("counter") | pl.col("metric").is_in(counts.implode())) & (
        _kind != MetricKind.RESTARTS
    )
    doubtful = listed.select("series", named=named).filter(
        pl.col("named") | listed["kind"].is_in(COUNTABLE)
    )
    if doubtful.is_empty():
        return doubtful["series"]
    step, rises, falls = _value.diff(), pl.col("rises"), pl.col("falls")
    is_gauge = (falls > MOST_RESETS) & (falls >= FALLS_OF_A_GAUGE * rises)
    climbs = (rises >= CLIMBING_SHARE * (pl.col("len") - 1)) & (pl.col("len") >= CLIMBING_SAMPLES)
    return (
        samples.lazy()
        .filter(_series.is_in(doubtful["series"].implode()))
        .sort("time")
        .group_by("series")
        .agg(pl.len(), rises=(step > 0).sum(), falls=(step < 0).sum())
        .join(doubtful.lazy(), on="series")
        .filter(pl.when("named").then(~is_gauge).otherwise(climbs))
        .collect(engine="in-memory")["series"]
    )


def _increments(totals: pl.DataFrame, times: pl.Series) -> pl.DataFrame:
    """What each counter `added` at each sample, and that as a rate, which is its `value`."""
    time, is_first = pl.col("time"), _series.ne_missing(_series.shift())
    seconds = time.diff().dt.total_microseconds() / 1e6
    totals = totals.sort("series", "time", "value").with_columns(
        first=is_first, seconds=pl.when(~is_first).then(seconds)
    )
    usual = pl.col("seconds").median()
    # A labelled counter is exported from its first count on, so one that appears later was zero.
    late = (time - time.min().over("file")).dt.total_seconds() >= usual
    late |= (time - times.min()).dt.total_seconds() >= 2 * usual
    born = pl.when(late & (_value <= (FRESH_STEPS * pl.col("peak")).clip(FRESH_TOTAL))).then(_value)
    # A total that fell was reset, and has counted up from zero since.
    added = pl.when(_value.diff() < 0).then(_value).otherwise(_value.diff())
    return (
        totals.with_columns(added=pl.when(~pl.col("first")).then(added))
        .with_columns(peak=pl.col("added").max().over("series").fill_null(0))
        .with_columns(added=pl.coalesce("added", born))
        .with_columns(value=pl.col("added") / pl.col("seconds").fill_null(usual))
        .filter(_value.is_finite())
        .drop("first", "seconds", "peak")
    )


def _as_ratios(
    catalogue: pl.DataFrame, listed: pl.DataFrame, rates: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Divides each rate that means something only beside another, as a `_sum` by its `_count`."""
    ids = {
        row[:3]: row[3] for row in listed.select("entity", "instance", "metric", "series").rows()
    }
    counted = catalogue.filter("counter").select("series", "entity", "instance", "metric", "kind")
    pairs = [
        (series, ids[entity, instance, other], includes_itself, is_share)
        for series, entity, instance, metric, kind in counted.iter_rows()
        for other, includes_itself, is_share in _denominators(metric, kind)
        if other != metric and (entity, instance, other) in ids
    ]
    schema = pl.Schema({"series": pl.UInt64, "of": pl.UInt64, "both": bool, "share": bool})
    paired = pl.DataFrame(pairs, schema, orient="row")
    below = (
        rates.select("time", of="series", below="value")
        .join(paired, "of")
        .select("both", "below", sample=sample_key("series"))
    )
    whole = pl.col("below") + pl.when("both").then(_value).otherwise(0)
    rates = (
        rates.with_columns(sample=sample_key("series"))
        .join(below, "sample", "left")
        .with_columns(_value / whole.fill_null(1))
        .filter(_value.is_finite())
        .drop("below", "both", "sample")
    )
    # Seconds of garbage collection in each second are a share of the time.
    is_share = _series.is_in(paired.filter("share")["series"].implode())
    is_share |= (_kind == MetricKind.GC) & pl.col("counter") & (pl.col("unit") == Unit.SECONDS)
    is_paired = _series.is_in(paired["series"].implode())
    # Without its count, a total of durations rises with traffic as much as with latency.
    is_total = (
        _kind.is_in([MetricKind.LATENCY, MetricKind.CLIENT_LATENCY])
        & pl.col("counter")
        & ~is_paired
    )
    catalogue = catalogue.with_columns(
        kind=pl.when(is_total).then(pl.lit(MetricKind.UNKNOWN.value)).otherwise(_kind),
        unit=pl.when(is_share).then(pl.lit(Unit.RATIO.value)).otherwise("unit"),
        mean=is_paired | is_share.fill_null(False),
    )
    return _with_busy_cores(catalogue, rates)


def _denominators(metric: str, kind: str) -> Iterator[tuple[str, bool, bool]]:
    """The other metric, whether this one is added to it, and whether the result is a share."""
    if kind == MetricKind.CACHE_MISSES:
        yield re.sub("miss(es)?", lambda word: "hits" if word[1] else "hit", metric), True, True
    elif kind == MetricKind.THROTTLING:
        yield metric.replace("throttled_periods", "periods"), False, True
    elif kind != MetricKind.GC:
        yield _SUMMED.sub("_count", metric), False, False


def _with_busy_cores(
    catalogue: pl.DataFrame, rates: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A host's CPU comes by core and mode. It is as busy as its cores are not idle."""
    by_mode = (_kind == MetricKind.CPU) & pl.col("metric").str.contains(r'(?:mode|state)="?\w')
    is_idle = by_mode & pl.col("metric").str.contains(r'(?:mode|state)="?idle') & pl.col("counter")
    host = ("entity", "instance")
    idle = catalogue.filter(is_idle).with_columns(host=_series.min().over(host))
    if idle.is_empty():
        return catalogue.filter(~(by_mode & pl.col("metric").str.contains("idle"))), rates
    busy = (
        rates.join(idle.select("series", "host"), on="series")
        .group_by("time", series="host")
        .agg(pl.min("file", "line"), value=(1 - _value.mean()).clip(0, 1))
    )
    name = pl.col("metric").str.replace(r"\{.*", '{mode!="idle"}')
    hosts = idle.filter(_series == pl.col("host")).with_columns(
        metric=name, name=name, unit=pl.lit(Unit.RATIO.value), mean=True, limit=None
    )
    others = catalogue.filter(~(by_mode & is_idle.any().over(host)))
    return (
        pl.concat([others, hosts.select(others.columns).cast(others.schema)]),
        pl.concat([rates.join(idle, "series", "anti"), busy.select(rates.columns)]),
    )
