"""`kubectl describe` text, turned into the shape that the API gives the same objects."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from faultchain.formats.kubernetes.describe import network, pods, resources
from faultchain.formats.kubernetes.describe.shared import metadata
from faultchain.formats.kubernetes.outline import Outline, fold, outline, value
from faultchain.formats.kubernetes.values import Body

START = re.compile(r"\nName:[ \t]+\S+[ \t]*\n(?:Namespace|Labels|Roles|IsDefaultClass|Selector):")
"""Two lines, since a config map's data may well have a line that begins with `Name:`."""

_Convert = Callable[[Outline, str], Body]


def _metadata_only(_labels: Outline, _text: str) -> Body:
    return {}


# Describe text does not say its kind. The first of these labels that an object has tells it.
_KINDS: list[tuple[str, str, _Convert | None]] = [
    ("IsDefaultClass", "StorageClass", resources.storage_class),
    ("Containers", "Pod", pods.pod),
    ("StrategyType", "Deployment", pods.deployment),
    ("Desired Number of Nodes Scheduled", "DaemonSet", pods.daemon_set),
    ("Schedule", "CronJob", pods.cron_job),
    ("Parallelism", "Job", pods.job),
    ("Volume Claims", "StatefulSet", pods.stateful_set),
    ("Update Strategy", "StatefulSet", pods.stateful_set),
    ("Pods Status", "ReplicaSet", pods.replica_set),
    ("Unschedulable", "Node", resources.node),
    ("Session Affinity", "Service", network.service),
    ("Subsets", "Endpoints", network.endpoints),
    ("AddressType", "EndpointSlice", _metadata_only),
    ("Default backend", "Ingress", network.ingress),
    ("Created on", "NetworkPolicy", network.policy),
    ("Reclaim Policy", "PersistentVolume", resources.volume),
    ("Access Modes", "PersistentVolumeClaim", resources.claim),
    ("Image pull secrets", "ServiceAccount", _metadata_only),
    ("Min replicas", "HorizontalPodAutoscaler", None),
    ("Min available", "PodDisruptionBudget", None),
    ("Max unavailable", "PodDisruptionBudget", None),
    ("Subjects", "RoleBinding", None),
    ("PolicyRule", "Role", None),
]


class Description(NamedTuple):
    kind: str
    """Empty if it is not known."""
    labels: Outline
    text: str
    line: int
    events: str
    events_line: int
    convert: _Convert | None

    def body(self) -> Body:
        own = self.convert(self.labels, self.text) if self.convert else {}
        return own | {"metadata": metadata(self.labels) | own.get("metadata", {})}


def descriptions(text: str) -> Iterator[Description]:
    # A copy from a terminal pads every line.
    text = "\n".join(map(str.rstrip, text.split("\n")))
    starts = [found.start() for found in START.finditer("\n" + text)]
    line = 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        whole = text[start:end]
        own, found, events = whole.rpartition("\nEvents:")
        own, events = (own, events) if found else (whole, "")
        head, data, _ = own.partition("\nData\n====")
        labels = outline("\n" + fold(head), 0)
        kind, convert = _kind(labels, own, has_data=bool(data))
        events_line = line + own.count("\n") + 1
        yield Description(kind, labels, own, line, events, events_line, convert)
        line += whole.count("\n")


def _kind(labels: Outline, text: str, *, has_data: bool) -> tuple[str, _Convert | None]:
    if "API Version" in labels:
        return value(labels.get("Kind")), None
    if has_data:
        is_secret = "Type" in labels
        return ("Secret", resources.secret) if is_secret else ("ConfigMap", resources.config_map)
    for label, kind, convert in _KINDS:
        if label in labels:
            return kind, convert
    if "Namespace" not in labels and value(labels.get("Status")) in ("Active", "Terminating"):
        return "Namespace", _metadata_only
    if resources.QUOTA_TABLE.search(text):
        return "ResourceQuota", resources.quota
    return "LimitRange" if "Default Request" in text else "", None
