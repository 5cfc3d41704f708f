"""What a `held` measures, as points in time: samples, sums, rates and ratios."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import polars as pl

from faultchain.core.frames import TIME
from faultchain.formats.series_labels import unbraced
from faultchain.matchers.language.conditions import BASELINE, Held, Quantity, Selector
from faultchain.matchers.runtime.entities import Entities
from faultchain.matchers.runtime.join_index import micros
from faultchain.matchers.runtime.metric_names import label_key, parse_metric, picked
from faultchain.matchers.runtime.predicates import EXACT_DIGITS, compared
from faultchain.matchers.runtime.readings import (
    counter_readings,
    gauge_readings,
    steps_between,
    with_holes_marked,
)
from faultchain.matchers.runtime.rows import UNMEASURED, Rows
from faultchain.matchers.runtime.selection import Selection
from faultchain.matchers.runtime.timeline import Timeline

# Long enough to hold several scrapes, so that a rare error does not make a rate flicker.
RATE_STEP = timedelta(minutes=1)
# Prometheus' usual interval, so that a gauge loses no sample.
GAUGE_STEP = timedelta(seconds=15)
# Of fewer points, a median is no better than any one of them.
FEWEST_IN_BASELINE = 3
# These say who scraped a series. A use and its limit often come from two exporters.
_SCRAPERS = {"job", "service", "endpoint", "metrics_path"}
_SAMPLES = pl.Schema(
    {"time": TIME, "value": pl.Float64(), "line": pl.UInt32()}
    | dict.fromkeys(("entity", "instance", "metric", "file"), pl.String())
)

_time, _value, _amount = pl.col("time"), pl.col("value"), pl.col("amount")


class MeasuredSeries(NamedTuple):
    """What identifies one series, or a sum of several: its entity, metric and labels."""

    entity: str
    metric: str | None
    labels: Mapping[str, str | None]
    """With its `instance`."""

    def key(self, labels: Sequence[str]) -> tuple[str | None, ...]:
        """Its entity and its values for these labels, by which series are grouped and paired."""
        return self.entity, *map(self.labels.get, labels)


class Points(NamedTuple):
    """Some series, and a table of their values over time."""

    series: Sequence[MeasuredSeries]
    rows: pl.DataFrame
    """In order: the `series` by its position, the time from `since` to `time`, the `value`, whether
    it `follows` the last with no hole, the `usual` interval, a `file` and a `line`. A point that
    cannot be judged has its reason in `UNMEASURED`.
    """


class Measures:
    """Computes the series that `held` conditions test, from a timeline's samples and records."""

    def __init__(
        self,
        timeline: Timeline,
        events: pl.DataFrame,
        entities: Entities,
        select: Callable[[Selector], Selection],
    ) -> None:
        self.timeline, self.entities = timeline, entities
        self._events, self._select = events, select
        self._samples = _SAMPLES.to_frame() if timeline.metrics is None else timeline.metrics

    @cached_property
    def metric_names(self) -> pl.Series:
        """The distinct names of the timeline's metrics, with their labels."""
        return self._samples["metric"].unique().drop_nulls()

    @cached_property
    def span(self) -> tuple[int, int]:
        """The first and the last moment of the data, in microseconds."""
        coverage = self.timeline.coverage
        times = [coverage["start"], coverage["end"], self._events["time"], self._samples["time"]]
        every = pl.concat(times).dt.epoch("us").to_frame("time")
        first, last = every.select(_time.min(), last=_time.max()).fill_null(0).row(0)
        return first, last

    def metrics(self, quantity: Quantity) -> list[str]:
        """The timeline's metrics that a quantity's names pick."""
        has_any = quantity.names and len(self.metric_names)
        return picked(quantity.names, self.metric_names) if has_any else []

    def points(self, held: Held) -> Points:
        """The values of a `held`'s measure over time, beside what its bounds compare them with."""
        if held.is_stepped:
            series, rows = self._stepped(held)
        else:
            series, rows = self._sampled(held, only_finite=held.is_computed)
            rows = rows.with_columns(since=_time)
        others = {compared(name): each.name for name, each in held.limits.items()}
        if held.over:
            others["whole"] = held.over.name
            share = pl.when(pl.col("whole") > 0).then(_value / pl.col("whole"))
            rows = rows.with_columns(part=_value, value=share)
        if held.is_stepped:
            rows = rows.with_columns(_value.round_sig_figs(EXACT_DIGITS))
        if BASELINE in held.references:
            others[compared(BASELINE)] = "its baseline"
            rows = rows.with_columns(self._baseline(rows).alias(compared(BASELINE)))
        reasons = (
            pl.when(pl.col(column).is_null())
            .then(pl.lit(f"{name} was not recorded"))
            .when(pl.col(column) <= 0)
            .then(pl.lit(f"{name} is not above 0"))
            for column, name in others.items()
        )
        reason = pl.coalesce(*reasons, pl.lit(None, pl.String))
        return Points(series, rows.with_columns(reason.alias(UNMEASURED)))

    def _baseline(self, rows: pl.DataFrame) -> pl.Series:
        # A rate is placed at the middle of its step, which may end as the incident begins.
        table = rows.select("series", "value", time=((pl.col("since") + _time) // 2).cast(TIME))
        usual = _value.filter(self.timeline.in_baseline(table) & _value.is_not_null())
        enough = pl.when(usual.len() >= FEWEST_IN_BASELINE).then(usual.median())
        return table.with_columns(value=enough.over("series"))["value"]

    def _stepped(self, held: Held) -> Points:
        has_rate = any(each.rate for each in held.quantities)
        length = micros(held.every or (RATE_STEP if has_rate else GAUGE_STEP))
        own = self._readings(held, held, length)
        if held.is_sum:
            groups, members = _grouped(own.series, held.by or ())
        else:
            groups, members = list(own.series), [(n, n) for n in range(len(own.series))]
        rows = _summed(own.rows, members, held).drop_nulls("value").sort("series", "step")
        follows = (pl.col("series").diff() == 0) & (pl.col("step").diff() == length)
        rows = rows.with_columns(
            usual=pl.max_horizontal("usual", length), follows=follows.fill_null(False)
        )
        others = {compared(name): each for name, each in held.limits.items()}
        for column, quantity in (others | ({"whole": held.over} if held.over else {})).items():
            other = self._readings(held, quantity, length)
            pairs = _paired(groups, other.series, _unpaired_labels(held, quantity))
            sums = _summed(other.rows, pairs, quantity)
            sums = sums.select("series", "step", _value.alias(column))
            rows = rows.join(sums, ["series", "step"], "left", maintain_order="left")
        return Points(groups, rows)

    def _readings(self, held: Held, quantity: Quantity, length: int) -> Points:
        if quantity.records:
            return self._counted(quantity, held.by or (), length)
        series, samples = self._sampled(quantity, only_finite=True)
        spelled = {label_key(label): label for label in held.by or ()}
        series = [
            each._replace(labels={spelled.get(key, key): v for key, v in each.labels.items()})
            for each in series
        ]
        if quantity.rate:
            return Points(series, counter_readings(samples, length))
        return Points(series, gauge_readings(samples, length, lingers=quantity is not held))

    def _sampled(self, quantity: Quantity, *, only_finite: bool) -> Points:
        usable = _value.is_finite() if only_finite else _value.is_not_nan()
        samples = self._samples.filter(pl.col("metric").is_in(self.metrics(quantity)), usable)
        listed, samples = _numbered(samples, ["entity", "instance", "metric"])
        series = [
            MeasuredSeries(entity, metric, unbraced(metric)[1] | ({"instance": one} if one else {}))
            for entity, one, metric in listed.drop("series").iter_rows()
        ]
        samples = samples.select("series", "value", "file", "line", _time.dt.epoch("us"))
        return Points(series, with_holes_marked(samples))

    def _counted(self, quantity: Quantity, by: Sequence[str], length: int) -> Points:
        """The records that fit in each whole step that was recorded, be they none."""
        assert quantity.records
        is_record = pl.col("strength").is_null() & (pl.col("signal") == quantity.signal.value)
        of_signal = self._events.select(is_record).to_series().to_numpy()
        fitting = self._select(quantity.records).rows
        fitting = fitting.take(np.flatnonzero(of_signal[fitting.at]))
        keys = ["entity", *(f"by {name}" for name in by)]

        def table(rows: Rows, *, fits: bool) -> pl.DataFrame:
            own = [rows.column(name) for name in ("entity", "time", "file", "line")]
            values = [rows.values(name).alias(f"by {name}") for name in by]
            return pl.DataFrame([*own, *values]).with_columns(_time.dt.epoch("us"), fits=fits)

        every = Rows(self._events, np.flatnonzero(of_signal))
        records = pl.concat([table(fitting, fits=True), table(every, fits=False)])
        listed, records = _numbered(records, keys)
        spans = records.group_by("series").agg(
            pl.first("entity"), pl.min("file"), low=_time.min(), high=_time.max()
        )
        recording = self.entities.recording(quantity.signal)
        if "instance" not in by:
            # An entity is recorded while it is silent too, but an instance may be gone.
            covered = self.timeline.coverage.filter(signal=quantity.signal.value)
            bounds = {"low": pl.min("start").dt.epoch("us"), "high": pl.max("end").dt.epoch("us")}
            own = covered.group_by("entity").agg(**bounds)
            shared = covered.filter(pl.col("entity").is_null()).select(**bounds).row(0)
            spans = spans.drop(*bounds).join(own, "entity", "left")
            spans = spans.with_columns(
                low=pl.min_horizontal("low", pl.lit(shared[0], pl.Int64)),
                high=pl.max_horizontal("high", pl.lit(shared[1], pl.Int64)),
            ).drop_nulls("low")
        rows = steps_between(spans.with_columns(pl.col("low") + length), length)
        since = rows["step"].to_numpy() - length
        _, until = recording.around(self.entities.codes(rows["entity"]), since)
        counts = (
            records.filter("fits")
            .group_by("series", step=(_time // length + 1) * length)
            .agg(pl.col("file", "line").sort_by("time", "file", "line").first(), amount=pl.len())
        )
        rows = rows.filter(pl.Series(until) >= rows["step"]).join(
            counts, ["series", "step"], "left", suffix=" found"
        )
        rows = rows.with_columns(
            since=pl.col("step") - length,
            time="step",
            usual=length,
            amount=_amount.fill_null(0).cast(pl.Float64),
            file=pl.coalesce("file found", "file"),
        )
        series = [
            MeasuredSeries(entity, None, dict(zip(by, values, strict=True)))
            for entity, *values in listed.drop("series").iter_rows()
        ]
        return Points(series, rows)


def _numbered(rows: pl.DataFrame, keys: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The distinct keys in order, and the rows, each with the position of its keys as `series`."""
    listed = rows.select(keys).unique().sort(keys).with_columns(series=pl.int_range(pl.len()))
    return listed, rows.join(listed, keys, nulls_equal=True)


def _grouped(
    series: Sequence[MeasuredSeries], by: Sequence[str]
) -> tuple[list[MeasuredSeries], list[tuple[int, int]]]:
    """One sum for each entity and each value of `by`, and the members of each."""
    found: dict[tuple[str | None, ...], list[int]] = defaultdict(list)
    for number, each in enumerate(series):
        found[each.key(by)].append(number)
    first = (series[numbers[0]] for numbers in found.values())
    groups = [
        MeasuredSeries(e.entity, e.metric, {name: e.labels.get(name) for name in by}) for e in first
    ]
    return groups, [(n, member) for n, numbers in enumerate(found.values()) for member in numbers]


def _paired(
    groups: Sequence[MeasuredSeries], others: Sequence[MeasuredSeries], ignored: set[str]
) -> list[tuple[int, int]]:
    """For each group, the other series of its entity that agree on the labels that both have."""
    shapes: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for number, other in enumerate(others):
        shapes[tuple(sorted(other.labels.keys() - ignored))].append(number)

    @cache
    def filed(shape: tuple[str, ...], labels: tuple[str, ...]) -> dict[object, list[int]]:
        by_values: dict[object, list[int]] = defaultdict(list)
        for number in shapes[shape]:
            by_values[others[number].key(labels)].append(number)
        return by_values

    pairs = []
    for (number, group), shape in product(enumerate(groups), shapes):
        shared = tuple(label for label in shape if label in group.labels)
        pairs += [(number, other) for other in filed(shape, shared).get(group.key(shared), ())]
    return pairs


def _unpaired_labels(held: Held, other: Quantity) -> set[str]:
    """Beside the whole of its own metric, a part differs in the very labels that pick it."""
    names = {parse_metric(name)[0] for name in other.names}
    own = (tests for name, tests in map(parse_metric, held.names) if name in names)
    tested = {test.label for tests in own for test in tests}
    return (tested | _SCRAPERS) - set(held.by or ())


def _summed(
    readings: pl.DataFrame, members: list[tuple[int, int]], quantity: Quantity
) -> pl.DataFrame:
    """Each group's `value` at each step. It is unknown if that of any member is."""
    groups = pl.DataFrame(members, {"group": pl.Int64, "series": pl.Int64}, orient="row")
    sums = (
        readings.join(groups, "series")
        .sort("series")
        .group_by("step", series="group")
        .agg(
            pl.first("file", "line"),
            pl.max("time", "usual"),
            pl.min("since"),
            value=_amount.sum(),
            holes=_amount.null_count(),
        )
    )
    value = pl.when(pl.col("holes") == 0).then(_value)
    if quantity.rate:
        return sums.with_columns(value=value / ((_time - pl.col("since")) / 1e6))
    return sums.with_columns(value=value, since=_time)
