"""The relations that a snapshot's objects imply, and the incident's edges that they make."""

from collections.abc import Iterator
from typing import NamedTuple

from faultchain.formats.kubernetes.kinds import qualified_name
from faultchain.formats.kubernetes.model import Claim, Endpoints, Key, Object, Quota
from faultchain.graph.model import IN_NAMESPACE, INSTANCE_OF
from faultchain.graph.topology import CALLS, RUNS_ON, Edge
from faultchain.telemetry.kubernetes.addresses import find_addresses
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.snapshot import Snapshot

USES = "uses"


class Relation(NamedTuple):
    """A relation between apps or other objects, before its ends are given names."""

    source: App | Key
    name: str
    target: App | Key
    shown_by: Object


def relations_of(app: App) -> Iterator[Relation]:
    """An app's namespace, pods and nodes, which the stored graph holds too."""
    yield Relation(app, IN_NAMESPACE, Key("Namespace", "", app.namespace), app.definition)
    for pod in app.pods:
        yield Relation(pod.key, INSTANCE_OF, app, pod)
        if pod.node:
            yield Relation(app, RUNS_ON, Key("Node", "", pod.node), pod)


def cluster_edges(snapshot: Snapshot) -> Iterator[Edge]:
    """The edges that a snapshot adds to an incident's graph.

    Apps, nodes and namespaces have their plain names, and only they are ever blamed. Every other
    object is `kind/name`, as kubectl spells it.
    """
    for app in snapshot.apps:
        for source, relation, target, _ in relations_of(app):
            yield Edge(_name(source), _name(target), relation)
        yield from _needs(app, snapshot)
        yield from (Edge(_name(service.key), app.name, "selects") for service in app.services)
    for claim in snapshot.cluster.live(Claim):
        if claim.volume:
            yield Edge(_name(claim.key), qualified_name("PersistentVolume", claim.volume), USES)
    for endpoints in snapshot.cluster.live(Endpoints):
        yield Edge(qualified_name("Service", endpoints.service), _name(endpoints.key), USES)
    for quota in snapshot.cluster.live(Quota):
        yield Edge(quota.namespace, _name(quota.key), "limited_by")


def _needs(app: App, snapshot: Snapshot) -> Iterator[Edge]:
    yield Edge(app.name, qualified_name("ServiceAccount", app.spec.service_account), USES)
    for reference, _ in app.spec.references():
        yield Edge(app.name, qualified_name(reference.kind, reference.name), USES)
    yield from (Edge(app.name, pod.node, RUNS_ON) for pod in app.ended if pod.node)
    if any(pod.unplaced for pod in app.pods):
        # A pod that has no node is waiting for the scheduler, and for any node that is down.
        waits_for = (*snapshot.control_plane, *filter(snapshot.is_down, snapshot.nodes))
        yield from (Edge(app.name, node, "waits_for") for node in waits_for)
    for address in find_addresses(app, snapshot):
        for callee in snapshot.behind(address.service) if address.service else ():
            yield Edge(app.name, callee.name, CALLS)


def _name(end: App | Key) -> str:
    if isinstance(end, App) or end.kind in ("Namespace", "Node"):
        return end.name
    return qualified_name(end.kind, end.name)
