"""Nodes, storage, configuration and quotas."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress

from faultchain.formats.kubernetes.build.shared import Common, conditions, selector
from faultchain.formats.kubernetes.model import (
    Claim,
    ConfigMap,
    Key,
    Node,
    Object,
    Quota,
    Secret,
    StorageClass,
    Taint,
    Volume,
)
from faultchain.formats.kubernetes.values import (
    Body,
    each,
    flag,
    part,
    quantities,
    shown,
    text,
    text_map,
    texts,
    time,
)

_OLD_CLASS = "volume.beta.kubernetes.io/storage-class"
_ADDRESS_KEY = re.compile(r"(?:host|hostname|port|addr|address|url|uri|dsn)$", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"^(?:[\w+:-]+://)?(?:.*@)?([\w.-]+(?::\d+)?)(?:[/?;]|$)")


def node(body: Body, common: Common) -> Node:
    spec, status = part(body, "spec"), part(body, "status")
    taints = [
        Taint(text(raw["key"]), text(raw.get("value")), text(raw.get("effect")))
        for raw in each(spec, "taints")
    ]
    # `lease` and `requested` are not the API's: describe text adds them from other objects.
    beats = [body.get("lease"), *(c.get("lastHeartbeatTime") for c in each(status, "conditions"))]
    return Node(
        **common,
        taints=tuple(sorted(taints)),
        unschedulable=flag(spec.get("unschedulable")),
        conditions=conditions(status),
        heartbeat=max(filter(None, map(time, beats)), default=None),
        allocatable=quantities(status.get("allocatable")),
        requested=quantities(body["requested"]) if body.get("requested") else None,
        addresses={
            text(raw["type"]): text(raw["address"]) for raw in reversed(each(status, "addresses"))
        },
    )


def claim(body: Body, common: Common) -> Claim:
    spec, status = part(body, "spec"), part(body, "status")
    return Claim(
        **common,
        phase=text(status.get("phase")) or None,
        volume=text(spec.get("volumeName")),
        storage_class=_class_of(body),
        requested=shown(
            spec.get("resources"), lambda raw: quantities(part(raw, "requests")).get("storage")
        ),
        access_modes=shown(spec.get("accessModes"), lambda raw: frozenset(texts(raw))),
        selector=shown(spec.get("selector"), selector),
    )


def volume(body: Body, common: Common) -> Volume:
    spec = part(body, "spec")
    holder = part(spec, "claimRef")
    return Volume(
        **common,
        phase=text(part(body, "status").get("phase")) or None,
        claim=Key("PersistentVolumeClaim", text(holder.get("namespace")), text(holder["name"]))
        if holder
        else None,
        storage_class=_class_of(body),
        capacity=quantities(spec.get("capacity")).get("storage"),
        access_modes=frozenset(texts(spec.get("accessModes"))),
    )


def _class_of(body: Body) -> str:
    annotated = part(body, "metadata", "annotations").get(_OLD_CLASS)
    return text(annotated or part(body, "spec").get("storageClassName"))


def storage_class(body: Body, common: Common) -> StorageClass:
    return StorageClass(**common, provisioner=text(body.get("provisioner")))


def secret(body: Body, common: Common) -> Secret:
    keys = part(body, "data").keys() | part(body, "stringData").keys()
    return Secret(**common, keys=frozenset(keys), addresses=dict(_addresses(body)))


def _addresses(body: Body) -> Iterator[tuple[str, str]]:
    for section in ("data", "stringData"):
        for key, value in part(body, section).items():
            if _ADDRESS_KEY.search(key) and isinstance(value, str | int):
                # A value that was masked is no base64.
                with suppress(ValueError):
                    plain = (
                        b64decode(str(value), validate=True).decode()
                        if section == "data"
                        else str(value)
                    )
                    yield from ((key, found[1]) for found in _HOST_AND_PORT.finditer(plain))


def config_map(body: Body, common: Common) -> ConfigMap:
    data = {key: value.rstrip() for key, value in text_map(body.get("data")).items()}
    return ConfigMap(**common, data=data | dict.fromkeys(part(body, "binaryData"), ""))


def quota(body: Body, common: Common) -> Quota:
    status = part(body, "status")
    return Quota(
        **common,
        hard=quantities(status.get("hard") or part(body, "spec", "hard")),
        used=quantities(status["used"]) if status.get("used") else None,
    )


def name_only(_: Body, common: Common) -> Object:
    """A kind of which it matters only whether it exists."""
    return Object(**common)
