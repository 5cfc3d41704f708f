"""`kubectl describe` text, turned into the shape that the API gives the same objects."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from faultchain.formats.kubernetes.model import Key
from faultchain.formats.kubernetes.outline import (
    UNDESCRIBED_IN_CLAIM,
    UNDESCRIBED_IN_POD,
    Outline,
    assignments,
    fold,
    lines,
    numbers,
    outline,
    pairs,
    rows,
    value,
)
from faultchain.formats.kubernetes.values import HIDDEN, Body

_REQUIREMENT = re.compile(r"(!?)([\w./-]+)(?:(!?=)=?([\w.-]*)| (in|notin) \(([^)]*)\))?")
_OPERATORS = {"=": "In", "!=": "NotIn", "in": "In", "notin": "NotIn"}

_PORT = re.compile(r"\b(\d+)/(\w+)(?: \(([^)]*)\))?")
_TIMINGS = re.compile(r"(\d+)s timeout=\d+s period=(\d+)s \S+=\d+ \S+=(\d+)")
_TIMING_FIELDS = ("initialDelaySeconds", "periodSeconds", "failureThreshold")
_URL = re.compile(r"(\w+)://(?:\[[^]]*]|[^:/]*):([^/]*)")
_KEY = re.compile(r"<set to the key '(.*?)' (?:in|of) (secret|config map) '(.*?)'>\s+\S+ (\w+)")
_FIELD = re.compile(r"\((?:v1:[^()\s]+|(?:limits|requests)\.[\w-]+)\)$")
_SOURCE = re.compile(r"(\S+)\s+(Secret|ConfigMap)(?: with prefix '(.*)')?\s+Optional: (\w+)")
_MOUNT = re.compile(r"(.+) from (\S+) \(r[ow]\b")

_NEVER_SHOWN = dict.fromkeys(UNDESCRIBED_IN_POD, HIDDEN)
_UNCOUNTED = dict.fromkeys(("readyReplicas", "availableReplicas", "updatedReplicas"), HIDDEN)
_PROJECTED = {"SecretName": "secret", "ConfigMapName": "configMap"}
_TOLERATION = re.compile(r"(?!op=)([^=:\s]*)(?:=([^:\s]*))?(?::(\w+))?|")

_BACKEND = re.compile(r"(?:^|\s)([a-z0-9-]+):[\w-]+ \(")

_QUOTA_TABLE = re.compile(r"\nResource\s+Used\s+Hard")

_ACCESS_MODES = {
    "RWO": "ReadWriteOnce",
    "ROX": "ReadOnlyMany",
    "RWX": "ReadWriteMany",
    "RWOP": "ReadWriteOncePod",
}
_NODE_CONDITION = ("type", "status", "lastHeartbeatTime", "lastTransitionTime", "reason", "message")
_DATA_KEY = re.compile(r"\n([\w.-]+):\n----(?=\n|$)")
_SIZED_KEY = re.compile(r"\n([\w.-]+):")


# Parts that the descriptions of several kinds have


def _metadata(labels: Outline) -> Body:
    kind, _, owner = value(labels.get("Controlled By")).partition("/")
    return {
        "name": value(labels.get("Name")),
        "namespace": value(labels.get("Namespace")),
        "labels": assignments(lines(labels.get("Labels"))),
        "creationTimestamp": value(labels.get("CreationTimestamp")),
        "deletionTimestamp": value(labels.get("Status")).startswith("Terminating"),
        "ownerReferences": [{"kind": kind, "name": owner, "controller": True}] if owner else [],
    }


def _phase(labels: Outline) -> str:
    """An object that is being deleted shows that in place of its phase."""
    status = value(labels.get("Status"))
    return "" if status.startswith("Terminating") else status


def _selector(text: str) -> Body:
    """From `app=web,tier in (a,b),!canary`."""
    terms = []
    for no, key, sign, one, word, many in _REQUIREMENT.findall("" if text[:1] == "<" else text):
        operator = _OPERATORS.get(sign or word) or ("DoesNotExist" if no else "Exists")
        values = [one] if sign else re.findall(r"[^, ]+", many)
        terms.append({"key": key, "operator": operator, "values": values})
    return {"matchExpressions": terms}


def _conditions(block: str | None) -> list[Body]:
    """From a table of type, status and, for a workload, reason."""
    has_reason = "Reason" in "".join(lines(block)[:1])
    return [
        {
            "type": row[0],
            "status": row[1],
            "reason": "".join(row[2:3]) if has_reason else HIDDEN,
            "message": HIDDEN,
        }
        for row in rows(block)
        if len(row) > 1
    ]


def _amounts(block: str | None) -> dict[str, str]:
    """From lines such as `cpu:  500m`."""
    split = (line.partition(":") for line in lines(block))
    return {name: amount.strip() for name, _, amount in split if amount}


# The containers in the description of a pod or of a template


def _containers(block: str, depth: int) -> tuple[list[Body], list[Body]]:
    """Each container's spec and, where it has one, its status."""
    specs, statuses = [], []
    for name, text in pairs(block, depth):
        labels = outline(text, 4)
        specs.append(_container_spec(name, labels))
        if "State" in labels or "Last State" in labels:
            statuses.append(_container_status(name, labels))
    return specs, statuses


def _container_spec(name: str, labels: Outline) -> Body:
    ports = _PORT.findall(labels.get("Port") or labels.get("Ports", ""))
    spec = {
        "name": name,
        "image": value(labels.get("Image")),
        "command": lines(labels.get("Command")),
        "args": lines(labels.get("Args")),
        "ports": [
            {"containerPort": number, "protocol": protocol, "name": named or HIDDEN}
            for number, protocol, named in ports
        ],
        "resources": {
            "requests": _amounts(labels.get("Requests")),
            "limits": _amounts(labels.get("Limits")),
        },
        "env": [_variable(*pair) for pair in pairs(labels.get("Environment", ""), 6)],
        "envFrom": [
            {
                "secretRef" if found[2] == "Secret" else "configMapRef": {
                    "name": found[1],
                    "optional": found[4],
                },
                "prefix": found[3],
            }
            for found in map(_SOURCE.match, lines(labels.get("Environment Variables from")))
            if found
        ],
        "volumeMounts": [
            {"mountPath": m[1], "name": m[2]}
            for m in map(_MOUNT.match, lines(labels.get("Mounts")))
            if m
        ],
        "restartPolicy": HIDDEN,
    }
    for label in ("Liveness", "Readiness", "Startup"):
        if label in labels:
            spec[f"{label.lower()}Probe"] = _probe(value(labels[label]))
    return spec


def _variable(name: str, block: str) -> Body:
    text = block.strip()
    if "\n" in text:
        first, *rest = block.split("\n")
        margin = len("      :") + len(name) + len(first) - len(first.lstrip())
        return {"name": name, "value": "\n".join([first, *(line[margin:] for line in rest)])}
    if found := _KEY.match(text):
        field = "secretKeyRef" if found[2] == "secret" else "configMapKeyRef"
        source = {"key": found[1], "name": found[3], "optional": found[4]}
        return {"name": name, "valueFrom": {field: source}}
    if text.endswith(")") and _FIELD.search(text):
        return {"name": name, "valueFrom": {"fieldRef": {}}}
    return {"name": name, "value": text}


def _probe(text: str) -> Body:
    """A probe from its line. One with no action is taken to run a command."""
    action, _, rest = text.rpartition(" delay=")
    timings = _TIMINGS.match(rest)
    if not timings:
        raise ValueError("a probe's line is cut short")
    probe: Body = dict(zip(_TIMING_FIELDS, timings.groups(), strict=True))
    kind, _, target = action.partition(" ")
    if kind == "http-get" and (url := _URL.match(target)):
        probe["httpGet"] = {"scheme": url[1].upper(), "port": url[2]}
    elif kind in ("tcp-socket", "grpc"):
        number = target.partition(" ")[0].rpartition(":")[2]
        probe["grpc" if kind == "grpc" else "tcpSocket"] = {"port": number}
    return probe


def _container_status(name: str, labels: Outline) -> Body:
    return {
        "name": name,
        "ready": value(labels.get("Ready")),
        "restartCount": value(labels.get("Restart Count")),
        "state": _container_state(labels["State"]) if "State" in labels else None,
        "lastState": _container_state(labels["Last State"]) if "Last State" in labels else None,
    }


def _container_state(block: str) -> Body:
    state, labels = value(block).lower(), outline(block, 6)
    return {
        state: {
            "reason": value(labels.get("Reason")),
            "message": value(labels.get("Message")) or (HIDDEN if state == "waiting" else ""),
            "exitCode": value(labels.get("Exit Code")) or HIDDEN,
            "startedAt": value(labels.get("Started")),
            "finishedAt": value(labels.get("Finished")),
        }
    }


# Descriptions of pods and workloads


def _pod(labels: Outline, _: str) -> Body:
    spec, status = _pod_spec(labels, 2)
    return {
        "spec": spec | {"nodeName": value(labels.get("Node")).partition("/")[0]},
        "status": status
        | {
            "phase": _phase(labels),
            "reason": value(labels.get("Reason")),
            "message": value(labels.get("Message")),
            "startTime": value(labels.get("Start Time")),
            "conditions": _conditions(labels.get("Conditions")),
        },
    }


def _deployment(labels: Outline, _: str) -> Body:
    counts = numbers(labels.get("Replicas"))
    status = {
        "replicas": counts["total"],
        "updatedReplicas": counts["updated"],
        "availableReplicas": counts["available"],
    }
    return _workload(labels, {"replicas": counts["desired"]}, status)


def _replica_set(labels: Outline, _: str) -> Body:
    counts = numbers(labels.get("Replicas"))
    return _workload(labels, {"replicas": counts["desired"]}, {"replicas": counts["current"]})


def _stateful_set(labels: Outline, _: str) -> Body:
    counts = numbers(labels.get("Replicas"))
    return _workload(labels, {"replicas": counts["desired"]}, {"replicas": counts["total"]})


def _daemon_set(labels: Outline, _: str) -> Body:
    fields = {
        "desiredNumberScheduled": "Desired Number of Nodes Scheduled",
        "currentNumberScheduled": "Current Number of Nodes Scheduled",
        "updatedNumberScheduled": "Number of Nodes Scheduled with Up-to-date Pods",
        "numberAvailable": "Number of Nodes Scheduled with Available Pods",
    }
    status = {field: value(labels.get(label)) for field, label in fields.items()}
    return _workload(labels, {}, status | {"numberReady": HIDDEN})


def _job(labels: Outline, _: str) -> Body:
    return _workload(labels, {"parallelism": value(labels["Parallelism"])}, {})


def _cron_job(labels: Outline, _: str) -> Body:
    return {"spec": {"jobTemplate": {"spec": _workload(labels, {}, {})["spec"]}}}


def _workload(labels: Outline, spec: Body, status: Body) -> Body:
    inner = outline(labels.get("Pod Template", ""), 2)
    template = {"metadata": _metadata(inner), "spec": _pod_spec(inner, 3)[0]}
    return {
        "spec": spec | {"template": template},
        "status": _UNCOUNTED | status | {"conditions": _conditions(labels.get("Conditions"))},
    }


def _pod_spec(labels: Outline, depth: int) -> tuple[Body, Body]:
    """A pod's spec, and its containers' statuses. `depth` is the indentation of their names."""
    main, statuses = _containers(labels.get("Containers", ""), depth)
    init, init_statuses = _containers(labels.get("Init Containers", ""), depth)
    # Before kubectl 1.30, a template showed neither of these.
    nodes, tolerations = labels.get("Node-Selectors"), labels.get("Tolerations")
    spec = _NEVER_SHOWN | {
        "containers": main,
        "initContainers": init,
        "volumes": [_pod_volume(*pair) for pair in pairs(labels.get("Volumes", ""), depth)],
        "serviceAccountName": value(labels.get("Service Account")),
        "nodeSelector": assignments(lines(nodes)) if nodes else HIDDEN,
        "tolerations": list(map(_toleration, lines(tolerations))) if tolerations else HIDDEN,
    }
    return spec, {"containerStatuses": statuses, "initContainerStatuses": init_statuses}


def _toleration(line: str) -> Body:
    key, wanted, effect = _TOLERATION.match(line).groups()  # type: ignore[union-attr]
    operator = "Exists" if "op=Exists" in line else "Equal"
    return {"key": key, "value": wanted, "effect": effect, "operator": operator}


def _pod_volume(name: str, block: str) -> Body:
    fields = [(label, value(text)) for label, text in pairs(block, 4)]
    labels = dict(fields)
    kind = fields[0][1].partition(" ")[0] if fields else "unknown"
    if kind != "Projected":
        source = {
            "name": labels.get("SecretName") or labels.get("ClaimName") or labels.get("Name"),
            "optional": labels.get("Optional"),
        }
        return {"name": name, kind[:1].lower() + kind[1:].removesuffix("Volume"): source}
    sources = [
        # Older kubectl prints the address of `optional`, when it is set, in place of its value.
        {_PROJECTED[label]: {"name": text, "optional": optional not in ("", "false")}}
        for (label, text), (_, optional) in pairwise(fields)
        if label in _PROJECTED
    ]
    return {"name": name, "projected": {"sources": sources}}


# Descriptions of services, ingresses and policies


def _service(labels: Outline, text: str) -> Body:
    ports: list[Body] = []
    for label, block in pairs(text, 0):
        name, _, last = value(block).rpartition(" ")
        number, _, protocol = last.partition("/")
        if label == "Port":
            own = {"name": value(name), "port": number, "protocol": protocol}
            ports.append(own | {"appProtocol": HIDDEN})
        elif label in ("TargetPort", "AppProtocol"):
            ports[-1][label[0].lower() + label[1:]] = last if label == "AppProtocol" else number
    spec = {
        "type": value(labels.get("Type")),
        "selector": assignments(value(labels.get("Selector")).split(",")),
        "ports": ports,
        "clusterIP": value(labels.get("IP")),
        "externalName": value(labels.get("External Name")),
    }
    return {"spec": spec}


def _endpoints(labels: Outline, _: str) -> Body:
    return {"subsets": [{}] if "Addresses:" in labels["Subsets"] else []}


def _ingress(labels: Outline, _: str) -> Body:
    rules: list[Body] = []
    for line in labels.get("Rules", "").split("\n")[3:]:
        if line[2:3].strip():
            host = line.split()[0]
            rules.append({"host": "" if host == "*" else host, "http": {"paths": []}})
        # With no rules of its own, it shows its default backend as one, on the host's line.
        elif backend := _backend(line):
            path = line.split()[0]
            own = {"path": path if path.startswith("/") else "", "backend": backend}
            rules[-1]["http"]["paths"].append(own)
    default = _backend(value(labels["Default backend"]))
    # Before kubectl 1.23 or so, this one was shown whenever an ingress had no default.
    implied = "default-http-backend:80" in labels["Default backend"]
    return {"spec": {"rules": rules, "defaultBackend": None if implied else default}}


def _backend(text: str) -> Body | None:
    found = _BACKEND.search(text)
    return {"service": {"name": found[1]}} if found else None


def _policy(labels: Outline, _: str) -> Body:
    inner = outline(labels["Spec"], 2)
    spec = {
        "podSelector": _selector(value(inner.get("PodSelector"))),
        "policyTypes": re.findall(r"\w+", value(inner.get("Policy Types"))),
    }
    for direction in ("ingress", "egress"):
        block = inner.get(f"Allowing {direction} traffic", "<none>")
        if not block.lstrip().startswith("<none>"):
            spec[direction] = block.split("----------")
    # Go's own spelling of a time, which ends with the zone's abbreviation.
    created = "".join(re.findall(r"^\S+ \S+|[+-]\d{4}", value(labels["Created on"])))
    return {"spec": spec, "metadata": {"creationTimestamp": created}}


# Descriptions of nodes, storage, configuration and quotas


def _node(labels: Outline, _: str) -> Body:
    taints = []
    for line in lines(labels.get("Taints")):
        setting, _, effect = line.rpartition(":")
        key, _, wanted = setting.partition("=")
        taints.append({"key": key, "value": wanted, "effect": effect})
    allocated = rows(labels.get("Allocated resources"))
    return {
        "spec": {"taints": taints, "unschedulable": value(labels.get("Unschedulable"))},
        "status": {
            "conditions": [
                dict(zip(_NODE_CONDITION, row, strict=False))
                for row in rows(labels.get("Conditions"))
            ],
            "allocatable": _amounts(labels.get("Allocatable")),
            "addresses": [
                {"type": kind, "address": value(block)}
                for kind, block in pairs(labels.get("Addresses", ""), 2)
            ],
        },
        "lease": value(outline(labels.get("Lease", ""), 2).get("RenewTime")),
        "requested": {
            row[0]: row[1].partition(" ")[0]
            for row in allocated
            if len(row) > 1 and row[1][0].isdigit() and row[0][0].isalpha()
        },
    }


def _claim(labels: Outline, _: str) -> Body:
    spec = dict.fromkeys(UNDESCRIBED_IN_CLAIM, HIDDEN) | {
        "storageClassName": value(labels.get("StorageClass")),
        "volumeName": value(labels.get("Volume")),
    }
    return {"spec": spec, "status": {"phase": _phase(labels)}}


def _volume(labels: Outline, _: str) -> Body:
    namespace, _, name = value(labels.get("Claim")).rpartition("/")
    modes = re.findall(r"\w+", value(labels.get("Access Modes")))
    size = value(labels.get("Capacity"))
    spec = {
        "claimRef": {"namespace": namespace, "name": name} if name else None,
        "capacity": {"storage": size} if size else {},
        "accessModes": [_ACCESS_MODES.get(mode, mode) for mode in modes],
        "storageClassName": value(labels.get("StorageClass")),
    }
    return {"spec": spec, "status": {"phase": _phase(labels)}}


def _storage_class(labels: Outline, _: str) -> Body:
    return {"provisioner": value(labels.get("Provisioner"))}


def _secret(_: Outline, text: str) -> Body:
    keys = _SIZED_KEY.findall(text.partition("\nData\n====")[2])
    return {"data": dict.fromkeys(keys)}


def _config_map(_: Outline, text: str) -> Body:
    data, _found, binary = text.partition("\nData\n====")[2].partition("\nBinaryData\n====")
    parts = _DATA_KEY.split(data)
    return {
        "data": {key: block[1:] for key, block in zip(parts[1::2], parts[2::2], strict=True)},
        "binaryData": dict.fromkeys(_SIZED_KEY.findall(binary)),
    }


def _quota(_: Outline, text: str) -> Body:
    table = [line.split() for line in lines(_QUOTA_TABLE.split(text)[1])[1:]]
    amounts = [row for row in table if len(row) == 3 and row[1][0].isdigit()]
    used, hard = ({row[0]: row[column] for row in amounts} for column in (1, 2))
    return {"status": {"used": used, "hard": hard}}


# The kinds

_Convert = Callable[[Outline, str], Body]


def _metadata_only(_labels: Outline, _text: str) -> Body:
    return {}


# Describe text does not say its kind. The first of these labels that an object has tells it.
_KINDS: list[tuple[str, str, _Convert | None]] = [
    ("IsDefaultClass", "StorageClass", _storage_class),
    ("Containers", "Pod", _pod),
    ("StrategyType", "Deployment", _deployment),
    ("Desired Number of Nodes Scheduled", "DaemonSet", _daemon_set),
    ("Schedule", "CronJob", _cron_job),
    ("Parallelism", "Job", _job),
    ("Volume Claims", "StatefulSet", _stateful_set),
    ("Update Strategy", "StatefulSet", _stateful_set),
    ("Pods Status", "ReplicaSet", _replica_set),
    ("Unschedulable", "Node", _node),
    ("Session Affinity", "Service", _service),
    ("Subsets", "Endpoints", _endpoints),
    ("AddressType", "EndpointSlice", _metadata_only),
    ("Default backend", "Ingress", _ingress),
    ("Created on", "NetworkPolicy", _policy),
    ("Reclaim Policy", "PersistentVolume", _volume),
    ("Access Modes", "PersistentVolumeClaim", _claim),
    ("Image pull secrets", "ServiceAccount", _metadata_only),
    ("Min replicas", "HorizontalPodAutoscaler", None),
    ("Min available", "PodDisruptionBudget", None),
    ("Max unavailable", "PodDisruptionBudget", None),
    ("Subjects", "RoleBinding", None),
    ("PolicyRule", "Role", None),
]


class Description(NamedTuple):
    """One object's `kubectl describe` text, without its events, split by its labels."""

    kind: str
    """Empty if it is not known."""
    labels: Outline
    text: str
    convert: _Convert | None

    @property
    def key(self) -> Key:
        """With an empty namespace, or name, if the text shows none."""
        return Key(self.kind, value(self.labels.get("Namespace")), value(self.labels.get("Name")))

    def body(self) -> Body:
        """The object in the API's shape. For a kind with no converter, only its metadata."""
        own = self.convert(self.labels, self.text) if self.convert else {}
        return own | {"metadata": _metadata(self.labels) | own.get("metadata", {})}


def description(text: str, kind: str = "") -> Description:
    """Splits one object's describe text and finds its kind. `kind` is for a fragment, whose labels
    may not tell it.
    """
    head, data, _ = text.partition("\nData\n====")
    labels = outline("\n" + fold(head), 0)
    if kind:
        convert = next((convert for _, known, convert in _KINDS if known == kind), None)
    else:
        kind, convert = _kind(labels, text, has_data=bool(data))
    return Description(kind, labels, text, convert)


def _kind(labels: Outline, text: str, *, has_data: bool) -> tuple[str, _Convert | None]:
    if "API Version" in labels:
        return value(labels.get("Kind")), None
    if has_data:
        is_secret = "Type" in labels
        return ("Secret", _secret) if is_secret else ("ConfigMap", _config_map)
    for label, kind, convert in _KINDS:
        if label in labels:
            return kind, convert
    if "Namespace" not in labels and value(labels.get("Status")) in ("Active", "Terminating"):
        return "Namespace", _metadata_only
    if _QUOTA_TABLE.search(text):
        return "ResourceQuota", _quota
    return "LimitRange" if "Default Request" in text else "", None
