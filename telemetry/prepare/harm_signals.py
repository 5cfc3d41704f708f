"""Which signals of harm an entity's metrics hold. One that they lack is unknown, not healthy."""

import re
from collections import defaultdict
from collections.abc import Iterable

from faultchain.core.metric_kinds import MetricKind, MetricKinds
from faultchain.formats.series_labels import unbraced
from faultchain.telemetry.prepare.requests import is_clients, is_status_label

_SIGNALS = (
    MetricKind.ERRORS,
    MetricKind.LATENCY,
    MetricKind.TRAFFIC,
    MetricKind.LAG,
    MetricKind.UP,
)
_REQUEST_COUNTER = re.compile(r"(?:http|rpc|request|response|calls).*_(?:total|count)$")


def harm_signals(metrics: Iterable[str], kinds: MetricKinds) -> dict[MetricKind, str]:
    """For errors, latency, traffic, lag and `up`, the name of a metric that shows it.

    `metrics` are one entity's, with their labels. The calls that it makes do not count.
    """
    names: dict[MetricKind, set[str]] = defaultdict(set)
    with_status = set()
    for name, labels in map(unbraced, metrics):
        kind = kinds.meaning(name).kind
        if not is_clients(name):
            names[MetricKind.ERRORS if kind is MetricKind.SUCCESS else kind].add(name)
            if kind is MetricKind.TRAFFIC and any(map(is_status_label, labels)):
                with_status.add(name)
    if requests := set(filter(_REQUEST_COUNTER.search, names[MetricKind.TRAFFIC])):
        # Beside counted requests, a pool's timeouts or a network card's errors are not theirs.
        prefixes = tuple(name.partition("_")[0] for name in requests)
        names[MetricKind.TRAFFIC] = requests
        names[MetricKind.ERRORS] = {
            name for name in names[MetricKind.ERRORS] if name.startswith(prefixes)
        }
    names[MetricKind.ERRORS] = with_status & names[MetricKind.TRAFFIC] or names[MetricKind.ERRORS]
    return {kind: min(names[kind]) for kind in _SIGNALS if names[kind]}
