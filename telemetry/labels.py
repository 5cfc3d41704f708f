"""Which of the labels of a series, a stream or an alert name its entity."""

import re
from collections.abc import Iterator, Mapping

from faultchain.graph.spelling import workload_of

# The workload comes before where it runs.
ENTITY_LABELS = (
    *("entity", "deployment", "statefulset", "daemonset", "workload", "destination_workload"),
    # What an exporter measures: a consumer group, a proxy's backend, a group of processes.
    *("destination_service_name", "consumergroup", "consumer_group", "backend", "groupname"),
    *("app", "application", "app_kubernetes_io_name", "service_name", "service"),
    *("compose_service", "pod", "kubernetes_pod_name", "k8s_pod_name", "container"),
    *("container_name", "host", "hostname", "node", "job", "instance"),
)
# These say who measured it, and not what was measured.
_COLLECTOR = re.compile(
    r"exporter|kube-state-metrics|kubelet|cadvisor|^kubernetes-|(^|_)nodes?$|^unknown(_service|$)"
)


PLACE_LABELS = frozenset(
    {*ENTITY_LABELS, "namespace", "cluster", "prometheus", "endpoint", "metrics_path"}
    | {"id", "uid", "image", "name"}
)
"""They say where a series was scraped, and would only lengthen its name."""


def entity_names(labels: Mapping[str, str]) -> Iterator[str]:
    """The likeliest first."""
    if labels.get("__name__", "").startswith("haproxy_") and labels.get("proxy"):
        yield labels["proxy"]
    for label in ENTITY_LABELS:
        value = labels.get(label, "")
        if label == "instance":
            value = re.sub(r":\d+$", "", value)
        elif label != "entity" and _COLLECTOR.search(value):
            continue
        elif label == "service" and labels.get("__name__", "").startswith("grpc_") and "." in value:
            # Micrometer's name for the gRPC service, which a client's series has too.
            continue
        elif label == "job":
            # OpenTelemetry's convention is `namespace/service`, and the operator's the same.
            value = value.rpartition("/")[2]
        if value:
            yield (workload_of(value) or value) if "pod" in label else value


def entity_of(labels: Mapping[str, str]) -> str | None:
    return next(entity_names(labels), None)
