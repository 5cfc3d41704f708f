"""Descriptions of services, ingresses and policies."""

import re

from faultchain.formats.kubernetes.describe.shared import selector
from faultchain.formats.kubernetes.outline import Outline, assignments, outline, pairs, value
from faultchain.formats.kubernetes.values import HIDDEN, Body

_BACKEND = re.compile(r"(?:^|\s)([a-z0-9-]+):[\w-]+ \(")


def service(labels: Outline, text: str) -> Body:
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


def endpoints(labels: Outline, _: str) -> Body:
    return {"subsets": [{}] if "Addresses:" in labels["Subsets"] else []}


def ingress(labels: Outline, _: str) -> Body:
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


def policy(labels: Outline, _: str) -> Body:
    inner = outline(labels["Spec"], 2)
    spec = {
        "podSelector": selector(value(inner.get("PodSelector"))),
        "policyTypes": re.findall(r"\w+", value(inner.get("Policy Types"))),
    }
    for direction in ("ingress", "egress"):
        block = inner.get(f"Allowing {direction} traffic", "<none>")
        if not block.lstrip().startswith("<none>"):
            spec[direction] = block.split("----------")
    # Go's own spelling of a time, which ends with the zone's abbreviation.
    created = "".join(re.findall(r"^\S+ \S+|[+-]\d{4}", value(labels["Created on"])))
    return {"spec": spec, "metadata": {"creationTimestamp": created}}
