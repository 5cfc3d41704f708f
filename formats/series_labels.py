"""The labels of a series, and Prometheus' way to write them: `name{key="value"}`."""

import json
import re
from collections.abc import Collection, Mapping, Sequence

Labels = Mapping[str, str]
INSTANCE_LABELS = ("pod", "k8s_pod_name", "kubernetes_pod_name", "instance")

_LABEL = re.compile(r'([\w.]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^,}]*))')
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def first_label(labels: Labels, names: Sequence[str]) -> str | None:
    """The value of the first of these labels that is set and not empty, or None."""
    return next((labels[name] for name in names if labels.get(name)), None)


def braced(labels: Labels, taken: Collection[str]) -> str:
    """The labels other than `taken`, sorted, as `{key="value"}`; empty if none is left."""
    keys = sorted(labels.keys() - set(taken))
    pairs = [f"{key}={_quoted(labels[key])}" for key in keys]
    return f"{{{','.join(pairs)}}}" if pairs else ""


def unbraced(metric: str) -> tuple[str, dict[str, str]]:
    """The name and the labels of `name{key="value"}`. Quotes and the keys' case do not count."""
    name, _, labels = metric.partition("{")
    return name.strip(), {
        key.replace(".", "_").lower(): quoted or bare
        for key, quoted, bare in _LABEL.findall(labels)
    }
