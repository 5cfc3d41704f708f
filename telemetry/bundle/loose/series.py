"""Series that have labels or a legend, and a file's title, in place of an entity and a metric."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import polars as pl

from faultchain.core.errors import InputError
from faultchain.core.metric_kinds import MetricKind, load_metric_kinds
from faultchain.formats.responses.grafana import holds_quantities, read_legend, read_quantities
from faultchain.formats.responses.items import texts
from faultchain.formats.series_labels import INSTANCE_LABELS, braced, first_label
from faultchain.formats.tables.numbers import AmbiguousNumberError
from faultchain.formats.tables.table import Table
from faultchain.graph.spelling import workload_of
from faultchain.graph.topology import RUNS_ON, Edge
from faultchain.telemetry.bundle.series_names import SeriesName, split_names
from faultchain.telemetry.labels import PLACE_LABELS, entity_of

_NO_NAME = re.compile(r"(?:value|[A-Z]-series)(?: #?\w+)?|", re.IGNORECASE)
_NO_NUMBERS = "No column holds numbers or a log's messages."
_LEGEND_COLUMNS = ("metric", "series", "__name__")
# A status, a route or a whole query tells the series of one entity apart.
_NO_ENTITY = re.compile(r"\d[\dx]{2}|.*[/(].*")


class Caption(NamedTuple):
    """What an export says about one series: its name or legend, its labels and its unit."""

    name: str
    labels: Mapping[str, str]
    is_legend: bool = False
    """Whether a person chose the name, which may then be an entity's."""
    unit: str | None = None
    is_mean: bool = False
    """Whether it is the mean of a native histogram."""


@dataclass(frozen=True, slots=True)
class Unnamed:
    """Series from an export that have yet to be given an entity and a metric name."""

    captions: Sequence[Caption]
    samples: pl.DataFrame
    """series (a position in `captions`), time, value, line"""

    def named(self, title: str, known: Collection[str], owner: str | None) -> pl.DataFrame:
        """A long `metrics` table. The entity is null where nothing but `owner` could say."""
        # What is computed from a counter is often saved under the counter's name.
        title = title.removesuffix("_total")
        whole = None if owner else _split([title], known).get(title)
        entity, title = whole or (None, title)
        legends = [each.name for each in self.captions if each.is_legend and not each.labels]
        by_legend = {} if owner or whole else _read_legends(legends, title, known)

        names = [_row(each, title, entity, by_legend, PLACE_LABELS) for each in self.captions]
        namesakes = defaultdict(list)
        for at, name in enumerate(names):
            namesakes[name].append(at)
        for alike in (each for each in namesakes.values() if len(each) > 1):
            first, *others = (self.captions[at].labels for at in alike)
            shared = [k for k in PLACE_LABELS if all(o.get(k) == first.get(k) for o in others)]
            for at in alike:
                names[at] = _row(self.captions[at], title, entity, by_legend, shared)
        series = pl.DataFrame(names, texts("entity", "instance", "metric"), orient="row")
        # A legend such as `{{app}}` is the same for each of its replicas.
        nth = pl.col("metric").cum_count().over("entity", "instance", "metric")
        numbered = pl.concat_str("instance", "#" + nth.cast(pl.String), ignore_nulls=True)
        series = series.with_columns(instance=pl.when(nth > 1).then(numbered).otherwise("instance"))
        return self.samples.hstack(series[self.samples["series"]]).drop("series")

    def placements(self) -> set[Edge]:
        """The node that each workload runs on, where a series of one of its pods names it."""
        placed = (each.labels for each in self.captions if {"pod", "node"} <= each.labels.keys())
        return {Edge(name, each["node"], RUNS_ON) for each in placed if (name := entity_of(each))}


def read_columns(table: Table, zone: str, *, is_panel: bool) -> Unnamed:
    """Reads the series of a wide table, which has a column for each."""
    tags = _label_columns(table) if is_panel else []
    columns = [name for name in table.further if name not in tags]
    if not columns:
        raise InputError(table.file, _NO_NUMBERS)
    cells = {name: table.text(name) for name in table.further}
    rows = table.usable({"time": table.time(zone), **cells}, ["time"])
    group = pl.struct(tags).rank("dense") - 1 if tags else pl.lit(0)
    rows = rows.with_columns(group=group.cast(pl.Int64))
    firsts = rows.unique("group").sort("group").select("group", *tags).rows()
    groups = [
        {table.labels[tag]: text for tag, text in zip(tags, said, strict=True) if text}
        for _, *said in firsts
    ]
    long = rows.unpivot(columns, index=["time", "line", "group"], variable_name="series")
    try:
        quantities = read_quantities(long["value"])
    except AmbiguousNumberError as error:
        problem = f"The comma in {long['value'][error.row]!r} could mark decimals or thousands."
        raise InputError(table.file, problem, "Export it without formatting.") from None
    if len(wrong := long.filter(quantities["value"].is_null())):
        if quantities["value"].is_not_nan().sum() == 0:
            raise InputError(table.file, _NO_NUMBERS)
        place = f"line {wrong['line'][0]}" if wrong["line"][0] else "a row"
        table.skipped(
            len(wrong), place, f"{table.labels[wrong['series'][0]]!r} is no number", "cell"
        )
    position = pl.col("series").replace_strict(columns, range(len(columns))) * len(groups)
    samples = long.with_columns(position + pl.col("group"), *quantities).drop_nulls("value")
    units = dict(samples.drop_nulls("unit").group_by("series").agg(pl.first("unit")).iter_rows())
    captions = [
        _caption(table.labels[column], labels, units.get(at))
        for at, (column, labels) in enumerate(product(columns, groups))
    ]
    return Unnamed(captions, samples.drop("unit", "group"))


def _label_columns(table: Table) -> list[str]:
    """Grafana's tables, and its series as rows, have the labels in columns."""
    others = [name for name in table.further if not _NO_NAME.fullmatch(table.labels[name])]
    has_value, repeats = len(others) < len(table.further), table.rows["time"].is_duplicated().any()
    if has_value and repeats:
        # Beside `Value`, even a number is a label, as a status is.
        return others
    worded = [name for name in others if not holds_quantities(table.text(name))]
    return worded if has_value or repeats else []


def _caption(header: str, tags: Mapping[str, str], unit: str | None) -> Caption:
    named = next((key for key in tags if key.lower() in _LEGEND_COLUMNS), "")
    name, labels = read_legend(tags.get(named, header))
    if named and not _NO_NAME.fullmatch(header):
        name = f"{name} {header}"
    labels |= {key: text for key, text in tags.items() if key != named}
    return Caption(name, labels, is_legend=True, unit=unit)


def _row(
    caption: Caption,
    title: str,
    owner: str | None,
    by_legend: Mapping[str, SeriesName],
    dropped: Collection[str],
) -> tuple[str | None, str | None, str]:
    name, labels = "" if _NO_NAME.fullmatch(caption.name) else caption.name, caption.labels
    entity: str | None
    if found := by_legend.get(name):
        entity = workload_of(found.entity) or re.sub(r":\d+$", "", found.entity)
        instance, metric = found.entity if entity != found.entity else None, found.metric
    else:
        entity, instance = entity_of(labels) or owner, first_label(labels, INSTANCE_LABELS)
        is_whole = name and (labels or not caption.is_legend or not _is_metric(title))
        metric = name if is_whole else f"{title} {name}".strip()
    if caption.unit and load_metric_kinds().meaning(metric).unit != caption.unit:
        metric = f"{re.sub(r'(?i)[ _(]+(?:s|seconds)[)]?$', '', metric)} {caption.unit}"
    if caption.is_mean and _is_time_without_unit(metric):
        # Prometheus' convention, which the libraries that write native histograms keep to.
        metric += "_seconds"
    if name.startswith("grpc_") and "." in labels.get("service", ""):
        labels = {**labels, "grpc_service": labels["service"]}
    return entity, instance, metric + braced(labels, {*dropped, "__name__"})


def _read_legends(
    legends: Sequence[str], title: str, known: Collection[str]
) -> dict[str, SeriesName]:
    """Each names an entity under a metric's title, or both; or none names an entity."""
    legends = [e for e in legends if not (_NO_NAME.fullmatch(e) or _NO_ENTITY.fullmatch(e))]
    open_ = [each for each in legends if each not in known]
    named = {each: SeriesName(each, title) for each in legends if each in known}
    if 2 * sum(map(_is_metric, open_)) > len(legends):
        return split_names(open_, known) | named if _split(open_, known) else named
    return {each: SeriesName(each, title) for each in legends}


def _split(names: Sequence[str], known: Collection[str]) -> dict[str, SeriesName]:
    """Those that are an entity's name followed by a metric's."""
    return {
        name: found
        for name, found in split_names(names, known).items()
        if _is_metric(found.metric) and (found.entity in known or not _is_metric(found.entity))
    }


def _is_time_without_unit(metric: str) -> bool:
    meaning = load_metric_kinds().meaning(metric)
    return meaning.kind in (MetricKind.LATENCY, MetricKind.CLIENT_LATENCY) and meaning.unit is None


def _is_metric(name: str) -> bool:
    return load_metric_kinds().meaning(name).kind is not MetricKind.UNKNOWN
