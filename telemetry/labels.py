"""Which of the labels of a series, a stream or an alert name its entity."""

import re
from collections.abc import Iterator, Mapping

from faultchain.graph.spelling import workload_of

# The workload comes before where it runs.
ENTITY_LABELS = (
    *("entity", "deployment", "statefulset", "daemonset", "workload", "destination_workload"),
    *("app", "application", "app_kubernetes_io_name", "service_name", "service"),
    *("compose_service", "pod", "kubernetes_pod_name", "k8s_pod_name", "container"),
    *("container_name", "host", "hostname", "node", "job", "instance"),
)
# These say who measured it, and not what was measured.
_COLLECTOR = re.compile(
    r"exporter|kube-state-metrics|kubelet|cadvisor|^kubernetes-|(^|_)nodes?$|^unknown_service"
)


def entity_names(labels: Mapping[str, str]) -> Iterator[str]:
    """The likeliest first."""
    for label in ENTITY_LABELS:
        value = labels.get(label, "")
        if label == "instance":
            value = re.sub(r":\d+$", "", value)
        elif label != "entity" and _COLLECTOR.search(value):
            continue
        if value:
            yield (workload_of(value) or value) if "pod" in label else value


def entity_of(labels: Mapping[str, str]) -> str | None:
    return next(entity_names(labels), None)
