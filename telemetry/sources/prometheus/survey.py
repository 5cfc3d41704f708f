"""What a Prometheus has on each entity, and the settings that would find more."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from faultchain.core.errors import FaultchainError
from faultchain.core.metric_kinds import MetricKind, MetricKinds
from faultchain.core.text import either, listed
from faultchain.formats.series_labels import braced
from faultchain.graph.spelling import parts_of
from faultchain.telemetry.labels import ENTITY_LABELS
from faultchain.telemetry.prepare.harm_signals import harm_signals
from faultchain.telemetry.prepare.requests import is_status_label
from faultchain.telemetry.sources.http import quoted
from faultchain.telemetry.sources.prometheus.promql import Server
from faultchain.telemetry.sources.prometheus.raw_series import Census
from faultchain.telemetry.sources.source import SourceNote

# Enough of a counter's series to see what its labels hold.
SAMPLED_SERIES = 50
NAMED_NAMESPACES = 3
SETTINGS = "settings"
"""The subject of the notes that propose one."""

# Those that name a workload, and not one of its replicas or where it runs.
_WORKLOAD_LABELS = [
    label for label in ENTITY_LABELS if not re.search("pod|host|node|instance|consumer", label)
]


def survey(
    census: Census,
    labels: Collection[str],
    entities: Mapping[str, str],
    queries: Mapping[str, str],
    kinds: MetricKinds,
) -> list[SourceNote]:
    """Notes on what the server has on each entity, and on settings that would find more. `entities`
    are by the server's names for them, and `queries` are the configured ones.
    """
    main, server = census.owners[0], census.server
    metrics: dict[str, set[str]] = defaultdict(set)
    namespaces: dict[str, set[str]] = defaultdict(set)
    labelled = set()
    for metric, found, _ in census.rows(["namespace", *filter(is_status_label, labels)]):
        metrics[metric.entity].add(found.get("__name__", "") + braced(found, ["__name__"]))
        if metric.owner is main:
            labelled.add(metric.entity)
            namespaces[metric.entity].update(filter(None, [found.get("namespace")]))
    notes = []
    for title, query in queries.items():
        try:
            for found in server.instant(query).labels:
                name = found.get("entity") or found.get(main.label, "")
                metrics[name].add(found.get("__name__", title) + braced(found, ["__name__"]))
        except FaultchainError as error:
            notes.append(SourceNote(SETTINGS, False, f"the query {title} fails: {error}"))
    for name, entity in entities.items():
        signals = harm_signals(metrics[name], kinds)
        notes.append(_described(entity, signals, name in labelled or bool(signals), main.label))
        if MetricKind.TRAFFIC in signals and MetricKind.ERRORS not in signals:
            notes += _status_query(server, main.selector([name]), signals[MetricKind.TRAFFIC])
    if mixed := next((name for name in entities if len(namespaces[name]) > 1), None):
        among = listed(sorted(namespaces[mixed]), NAMED_NAMESPACES)
        text = f"{entities[mixed]} is in the namespaces {among}. Set `matchers: {{namespace: …}}`"
        notes.append(SourceNote(SETTINGS, False, text))
    if entities.keys() - labelled:
        candidates = dict.fromkeys(e for e in (main.label, *_WORKLOAD_LABELS) if e in labels)
        notes += _naming(server, list(candidates), main.label, entities, len(labelled))
    return sorted(dict.fromkeys(notes), key=lambda note: note.subject == SETTINGS)


def _described(
    entity: str, signals: Mapping[MetricKind, str], is_found: bool, label: str
) -> SourceNote:
    if not is_found:
        return SourceNote(entity, False, f"no series has it as its {label}")
    shown = [
        f"{kind} in {name}" for kind, name in signals.items() if kind is not MetricKind.TRAFFIC
    ]
    # A consumer serves no requests. Its backlog is its harm.
    is_consumer = MetricKind.LAG in signals and MetricKind.TRAFFIC not in signals
    missing = (
        []
        if is_consumer
        else [e.value for e in (MetricKind.ERRORS, MetricKind.LATENCY) if e not in signals]
    )
    lacks = [f"no metric shows its {either(missing)}"] if missing else []
    return SourceNote(entity, not missing, "; ".join(filter(None, [*lacks, ", ".join(shown)])))


def _status_query(server: Server, selector: str, counter: str) -> Iterator[SourceNote]:
    """A query for a counter whose HTTP status is in a label of another name."""
    series = server.ever(f"__name__={quoted(counter)}, {selector}")
    sample = server.instant(f"topk({SAMPLED_SERIES}, {series})").labels
    for label in sorted({label for each in sample for label in each}):
        values = [each.get(label, "") for each in sample]
        if all(re.fullmatch(r"[1-5](?:\d\d|xx)", v) for v in values) and min(values) < "3":
            # A histogram's sum must keep the labels of its count.
            names = re.sub(r"_count$", "_(sum|count)", counter)
            query = f'{{__name__=~"{names}", $selector}}, "status", "$1", "{label}", "(.*)"'
            text = f"`queries: {{{counter}: 'label_replace({query})'}}`"
            yield SourceNote(SETTINGS, False, f"the label {label} holds a status. Set {text}")


def _naming(
    server: Server, labels: Sequence[str], current: str, entities: Mapping[str, str], found: int
) -> Iterator[SourceNote]:
    """The label and the `names` by which the server has the most entities, if more than now."""
    spelled = {label: _spellings(server.label_values(label), entities) for label in labels}
    best = max(spelled, key=lambda label: len(spelled[label]), default=None)
    if best is None or len(spelled[best]) <= found:
        return
    names = {entities[name]: value for name, value in spelled[best].items() if name != value}
    settings = [f"`label: {best}`"] if best != current else []
    settings += [f"`names: {json.dumps(names, ensure_ascii=False)}`"] if names else []
    advice = f"Set {' and '.join(settings)}" if settings else "Check `matchers`"
    text = f"the label {best} names {len(spelled[best])} of the {len(entities)} entities. {advice}"
    yield SourceNote(SETTINGS, False, text)


def _spellings(values: Collection[str], names: Collection[str]) -> dict[str, str]:
    """The one value that each name can mean, as `shop/orders-svc` is `orders`."""
    alike = defaultdict(list)
    for value in values:
        alike[parts_of(value.rpartition("/")[2]).stem].append(value)
    meant = {name: [name] if name in values else alike[parts_of(name).stem] for name in names}
    return {name: own[0] for name, own in meant.items() if len(own) == 1}
