"""Which of the entities' series to fetch as they are stored, within a limit on their number.

Nothing here interprets a series. That is left to the code that reads Prometheus' exports.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from faultchain.core.metric_kinds import MetricKind, MetricKinds
from faultchain.core.text import listed
from faultchain.formats.series_labels import INSTANCE_LABELS, Labels
from faultchain.telemetry.prepare.requests import is_party_label, is_status_label
from faultchain.telemetry.sources.prometheus.promql import Server, matching, one_of

# Of one metric of one entity. More than this are the paths or the users of a label.
MOST_SERIES = 1000
# Of one query, unless they are one metric's: about 10 MB, and a URL that any proxy accepts.
SERIES_IN_QUERY = 400
METRICS_IN_QUERY = 80
# Of the metrics that a gap is about.
NAMED_METRICS = 3

# The suffixes of a Deployment's, a DaemonSet's and a StatefulSet's pods. Random ones have no vowel.
POD_SUFFIX = "-(?:(?:[b-df-hj-np-tv-z0-9]{6,10}-)?[b-df-hj-np-tv-z0-9]{5}|[0-9]+)"
# A histogram's `_sum` and `_count` say what its buckets would, `_created` is a counter's birth
# time, and alerts have a query of their own.
_UNWANTED = '__name__!~".*_(bucket|created)|ALERTS.*"'
# They add up, so they can be summed over the labels that only multiply them.
_COUNTED = (MetricKind.ERRORS, MetricKind.TRAFFIC, MetricKind.LATENCY, MetricKind.CLIENT_LATENCY)
_HARM = (*_COUNTED, MetricKind.SUCCESS, MetricKind.LAG, MetricKind.UP, MetricKind.RESTARTS)
# With too many series, the cheapest metrics are read. One of these kinds costs this many times
# its series, and any other four times.
_COST = {**dict.fromkeys(_HARM, 1), MetricKind.TRANSFER: 16, MetricKind.UNKNOWN: 64}
_USUAL_COST = 4
# It is no signal, but the throttled periods are a share of it.
_DIVISOR = "container_cpu_cfs_periods_total"


@dataclass(frozen=True, slots=True)
class Owner:
    """A label by which series belong to entities."""

    label: str
    matchers: str
    """Further ones, each after a comma."""
    suffix: str = ""
    """A pattern for what follows the entity's name in the label's value."""

    def selector(self, names: Sequence[str]) -> str:
        """The PromQL matchers, without braces, for the series of these entities."""
        pattern = f"(?:{one_of(names)}){self.suffix}" if self.suffix else one_of(names)
        return f"{matching(self.label, pattern)}{self.matchers}"

    def name_in(self, labels: Labels, names: Sequence[str]) -> str | None:
        """The one of `names` that a series with these labels belongs to, or None."""
        value = labels.get(self.label, "")
        fitting = (n for n in names if value.startswith(n))
        return next((n for n in fitting if re.fullmatch(self.suffix, value[len(n) :])), None)


class Metric(NamedTuple):
    """One entity's series of one name; or a histogram's `_sum` and `_count`, which go together."""

    owner: Owner
    entity: str
    stem: str


class Query(NamedTuple):
    """A PromQL query for some of one entity's stored series."""

    entity: str
    text: str


@dataclass(frozen=True, slots=True)
class Census:
    """The series that a server has of some entities, by the server's names for them."""

    server: Server
    owners: Sequence[Owner]
    entities: Sequence[str]

    def rows(
        self, by: Sequence[str] = (), summed_by: Sequence[str] = ()
    ) -> Iterator[tuple[Metric, Labels, int]]:
        """The number of series of each name and each set of values of `by`."""
        for owner in self.owners:
            series = self.server.ever(f"{owner.selector(self.entities)}, {_UNWANTED}")
            if summed_by:
                series = f"count by ({_listed(owner, summed_by)}) ({series})"
            for labels, count in self.server.numbers(f"count by ({_listed(owner, by)}) ({series})"):
                if entity := owner.name_in(labels, self.entities):
                    stem = re.sub(r"_(?:sum|count)$", "", labels.get("__name__", ""))
                    yield Metric(owner, entity, stem), labels, count


@dataclass(frozen=True, slots=True)
class _Choice:
    metric: Metric
    names: frozenset[str]
    size: int
    summed_by: Sequence[str] = ()


def plan_queries(
    census: Census, labels: Collection[str], kinds: MetricKinds, most: int, skipped: Collection[str]
) -> tuple[list[Query], list[str]]:
    """Queries for at most `most` series, and gaps for what they leave out.

    `labels` are all that the server has, and `skipped` the names of metrics that are not wanted.
    """
    names: dict[Metric, set[str]] = defaultdict(set)
    sizes: Counter[Metric] = Counter()
    for metric, found, count in census.rows():
        name = found.get("__name__", "")
        if name not in skipped and (
            name == _DIVISOR or _kind(name, kinds) is not MetricKind.IGNORED
        ):
            names[metric].add(name)
            sizes[metric] += count
    whole = [_Choice(metric, frozenset(names[metric]), size) for metric, size in sizes.items()]
    if sizes.total() <= most and all(size <= MOST_SERIES for size in sizes.values()):
        return list(_queries(whole)), []
    kept = [
        label
        for label in sorted(labels)
        if label in INSTANCE_LABELS or is_status_label(label) or is_party_label(label)
    ]
    sums: Counter[Metric] = Counter()
    for metric, _, count in census.rows(summed_by=kept):
        sums[metric] += count
    summed = [
        replace(each, size=sums[each.metric], summed_by=kept)
        for each in whole
        if 0 < sums[each.metric] < each.size and all(_adds_up(n, kinds) for n in each.names)
    ]
    chosen = _choose([*summed, *whole], kinds, most)
    cuts = {
        "were summed by instance, status and peer": [c.metric for c in chosen if c.summed_by],
        "were not read": sizes.keys() - {each.metric for each in chosen},
    }
    gaps = [
        f"There are too many series, so these metrics {what}: {_named(metrics, sizes)}"
        for what, metrics in cuts.items()
        if metrics
    ]
    return list(_queries(chosen)), gaps


def _choose(choices: Sequence[_Choice], kinds: MetricKinds, most: int) -> list[_Choice]:
    """The cheapest first, so a metric's sum comes before all of its series, which replace it."""

    def cost(choice: _Choice) -> tuple[int, str, str]:
        weight = min(_COST.get(_kind(name, kinds), _USUAL_COST) for name in choice.names)
        return choice.size * weight, choice.metric.entity, choice.metric.stem

    chosen: dict[Metric, _Choice] = {}
    for choice in sorted(choices, key=cost):
        more = choice.size - (chosen[choice.metric].size if choice.metric in chosen else 0)
        if more <= most and choice.size <= MOST_SERIES:
            chosen[choice.metric] = choice
            most -= more
    return list(chosen.values())


def _queries(choices: Sequence[_Choice]) -> Iterator[Query]:
    batches: dict[tuple[Owner, str, bool], list[list[_Choice]]] = defaultdict(lambda: [[]])
    for each in sorted(choices, key=lambda each: (each.metric.entity, each.metric.stem)):
        own = batches[each.metric.owner, each.metric.entity, bool(each.summed_by)]
        size = each.size + sum(other.size for other in own[-1])
        if own[-1] and (size > SERIES_IN_QUERY or len(own[-1]) == METRICS_IN_QUERY):
            own.append([])
        own[-1].append(each)
    for (owner, entity, _), own in batches.items():
        for batch in own:
            names = one_of(sorted(name for each in batch for name in each.names))
            text = f"{{{matching('__name__', names)}, {owner.selector([entity])}}}"
            by = batch[0].summed_by
            yield Query(entity, f"sum by ({_listed(owner, by)}) ({text})" if by else text)


def _kind(name: str, kinds: MetricKinds) -> MetricKind:
    return kinds.meaning(name).kind


def _adds_up(name: str, kinds: MetricKinds) -> bool:
    meaning = kinds.meaning(name)
    return meaning.kind is MetricKind.LAG or (meaning.counter and meaning.kind in _COUNTED)


def _listed(owner: Owner, labels: Sequence[str]) -> str:
    return ", ".join(dict.fromkeys(["__name__", owner.label, *labels]))


def _named(metrics: Collection[Metric], sizes: Mapping[Metric, int]) -> str:
    """The largest first."""
    ordered = sorted(metrics, key=lambda each: (-sizes[each], each.entity, each.stem))
    return listed([f"{each.stem} of {each.entity}" for each in ordered], NAMED_METRICS)
