"""Admission: pods that the API server refused, and objects that a quota has no room for."""

import math
import re
from collections.abc import Iterator, Mapping

from faultchain.core.events import Event
from faultchain.core.metric_kinds import Unit
from faultchain.core.quantities import spell_number, spell_quantity
from faultchain.formats.kubernetes.kinds import plural
from faultchain.formats.kubernetes.model import Claim, Object, Place, Quota, Service
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.snapshot import Snapshot

# The quota admission plugin names the quota, and only the resources that would go over.
_EXCEEDED = re.compile(r"exceeded quota: (?P<quota>[\w.-]+), requested: (?P<requested>\S+), used")
_UNSTATED = re.compile(r"failed quota: (?P<quota>[\w.-]+): must specify (?P<resource>[\w.]+)")
# A quota counts objects as `count/<plural>.<API group>`. The core group has no name.
_GROUPS = {
    **dict.fromkeys(("DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"), ".apps"),
    **dict.fromkeys(("CronJob", "Job"), ".batch"),
    **dict.fromkeys(("Ingress", "NetworkPolicy"), ".networking.k8s.io"),
    "HTTPRoute": ".gateway.networking.k8s.io",
}


def detect_admission(snapshot: Snapshot) -> Iterator[Event]:
    """Facts about pods that the API server refused, and about quotas that have no room."""
    quotas = snapshot.cluster.live(Quota)
    for app in snapshot.apps:
        if app.missing_pods:
            yield from _refused_pods(app, quotas, snapshot)
    yield from _full(quotas, snapshot)
    yield from _refused_objects(quotas, snapshot)


def _refused_pods(app: App, quotas: list[Quota], snapshot: Snapshot) -> Iterator[Event]:
    over = _over_quota(app.definition, _pod_needs(app), quotas, snapshot)
    if (refusal := _refusal(app, snapshot)) is None:
        yield from over
        return
    yield refusal
    # Where the server gave a reason, only that one counts.
    said = list(_quota_in_refusal(refusal, app, snapshot))
    named = {each.fields["resource"] for each in said}
    yield from [each for each in over if each.fields["resource"] in named] or said


def _full(quotas: list[Quota], snapshot: Snapshot) -> Iterator[Event]:
    for quota in quotas:
        for resource, used in (quota.used or {}).items():
            if 0 < used >= quota.hard.get(resource, math.inf):
                message = f"quota {quota.name} has used all of its {resource}"
                place = quota.cite("hard", resource)
                yield snapshot.fact(
                    quota.namespace,
                    "quota_full",
                    message,
                    place,
                    quota=quota.name,
                    resource=resource,
                )


def _refused_objects(quotas: list[Quota], snapshot: Snapshot) -> Iterator[Event]:
    for item in snapshot.cluster.only_declared(Object):
        exists, needs = snapshot.cluster.exists(*item.key), _needs(item)
        for fact in _over_quota(item, needs, quotas, snapshot):
            # If its kind was not listed, it may be in what is used, unless that is too little.
            if exists is False or fact.fields["needs"] > fact.fields["used"]:
                yield fact


def _refusal(app: App, snapshot: Snapshot) -> Event | None:
    """The server's latest refusal of a pod. An earlier one has since been overcome, or repeated."""
    failure = app.workload.conditions.get("ReplicaFailure") if app.workload else None
    if events := snapshot.events_of(app.key, "FailedCreate"):
        return snapshot.reported(app, "pod_refused", events[0])
    if failure and failure.message:
        place = app.definition.cite("conditions", "ReplicaFailure")
        return snapshot.fact(app, "pod_refused", failure.message, place, time=failure.since)
    return None


def _quota_in_refusal(refusal: Event, app: App, snapshot: Snapshot) -> Iterator[Event]:
    if found := _EXCEEDED.search(refusal.message):
        resources = [each.partition("=")[0] for each in found["requested"].split(",")]
    elif found := _UNSTATED.search(refusal.message):
        resources = [found["resource"]]
    else:
        return
    for resource in resources:
        yield snapshot.fact(
            app.namespace,
            "quota_exceeded",
            refusal.message,
            Place(refusal.file, refusal.line or 1),
            signal=refusal.signal,
            time=refusal.time,
            quota=found["quota"],
            resource=resource,
            object=f"a pod of {refusal.fields['workload']}",
        )


def _over_quota(
    item: Object, needs: Mapping[str, float], quotas: list[Quota], snapshot: Snapshot
) -> Iterator[Event]:
    for quota in quotas:
        for resource in sorted(quota.hard.keys() & needs.keys()):
            used, hard = (quota.used or {}).get(resource, 0), quota.hard[resource]
            # Rounded, since sums of millicores are not exact.
            if quota.namespace == item.namespace and round(used + needs[resource], 6) > hard:
                figures = [_spell(resource, each) for each in (hard, used, needs[resource])]
                name = f"{'a pod of ' if 'pods' in needs else ''}{item.kind.lower()}/{item.name}"
                yield snapshot.fact(
                    quota.namespace,
                    "quota_exceeded",
                    f"quota {quota.name} allows {figures[0]} of {resource} and {figures[1]} is"
                    f" used, so there is no room for the {figures[2]} that {name} needs",
                    quota.cite("hard", resource),
                    expected=f"room for {figures[2]}",
                    observed=f"{figures[1]} of {figures[0]} used",
                    quota=quota.name,
                    resource=resource,
                    object=name,
                    needs=needs[resource],
                    used=used,
                )


def _pod_needs(app: App) -> dict[str, float]:
    needs = {"pods": 1.0, "count/pods": 1.0}
    for resource, amount in app.spec.requests.items():
        needs[resource] = needs[f"requests.{resource}"] = amount
    for container in app.spec.containers:
        for resource, amount in container.limits.items():
            needs[f"limits.{resource}"] = needs.get(f"limits.{resource}", 0) + amount
    return needs


def _needs(item: Object) -> dict[str, float]:
    objects = plural(item.kind)
    needs = {objects: 1.0, f"count/{objects}{_GROUPS.get(item.kind, '')}": 1.0}
    if isinstance(item, Service) and item.type in ("NodePort", "LoadBalancer"):
        needs["services.nodeports"] = len(item.ports)
        needs |= {"services.loadbalancers": 1} if item.type == "LoadBalancer" else {}
    if isinstance(item, Claim):
        own = {"requests.storage": item.requested or 0, objects: 1}
        of_class = f"{item.storage_class}.storageclass.storage.k8s.io"
        needs |= own | {f"{of_class}/{resource}": amount for resource, amount in own.items()}
    return needs


def _spell(resource: str, amount: float) -> str:
    in_bytes = resource.endswith(("memory", "storage"))
    return spell_quantity(amount, Unit.BYTES) if in_bytes else spell_number(amount)
