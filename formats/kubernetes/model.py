"""The state of a cluster at one moment, as far as a detector or the graph reads it.

Throughout, `None` means "not known": the format does not show the field, or the object is only
declared. What is known to be unset is empty ("", (), {}). Times are in UTC. Quantities are
numbers in base units: cores, bytes, or a count.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple, Self, TypeVar

from faultchain.core.times import NO_DATE
from faultchain.formats.kubernetes.locate import describes, locate

ALL_NAMESPACES = "*"
REVISION_LABELS = {"Deployment": "pod-template-hash", "Rollout": "rollouts-pod-template-hash"}
"""The kinds that make a replica set of each revision, and the label that holds its hash."""


# Where an object was read, and the line of any one of its fields


class Place(NamedTuple):
    """A file and a line in it, which evidence cites."""

    file: str
    line: int


@dataclass(frozen=True, slots=True)
class Origin:
    """Where an object was read from, with its text, in which a field's line can be found."""

    file: str
    line: int
    """The object's first line, from 1."""
    text: str = field(default="", repr=False)
    """The object as written. That of a Secret or an event is not kept."""
    described: bool = False
    """Whether it is `kubectl describe` text, rather than JSON or YAML."""
    lines: tuple[int, ...] = field(default=(), repr=False)
    """The file's line for each of `text`, where that was rebuilt from a fragment."""

    def line_of(self, *path: str | int) -> int:
        """The line of a field, in any format; see `Object.cite`."""
        offset = locate(self.text, path, described=self.described)
        return self.lines[offset] if self.lines else self.line + offset


# What all kinds of object share


class Key(NamedTuple):
    """What identifies a Kubernetes object: its kind, namespace and name."""

    kind: str
    """As the API spells it, such as `PersistentVolumeClaim`."""
    namespace: str
    """Empty for a kind that has none."""
    name: str


class Owner(NamedTuple):
    """The kind and name of an object's controller, which is in the same namespace."""

    kind: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Object:
    """What every Kubernetes object has: its identity, labels, owner and origin."""

    kind: str
    namespace: str
    name: str
    labels: Mapping[str, str]
    owner: Owner | None
    created: datetime | None
    terminating: bool
    live: bool
    """False for an object that is only declared: it is in a manifest, and in no other file."""
    partial: bool
    """Only a fragment of it was given, so that a field is empty says nothing."""
    origin: Origin = field(compare=False)
    manifest: Self | None = field(compare=False, repr=False)
    """A live object as it is declared, if it is."""

    @property
    def key(self) -> Key:
        """Its kind, namespace and name, under which `Cluster.objects` holds it."""
        return Key(self.kind, self.namespace, self.name)

    def cite(self, *path: str | int) -> Place:
        """Where a field is written: in the manifest, if only that shows it.

        Each step is a field's name in the API, or a name or value that picks an item of a list.
        Levels may be left out, and a step that is not found is passed over:

            cite("containers", "web", "livenessProbe", "port")
            cite("containers", "web", "env", "DATABASE_URL")
            cite("containerStatuses", "web", "lastState", "reason")
            cite("ports", 80, "targetPort")
        """
        origin = self.origin
        if self.manifest and origin.described and not describes(self.kind, origin.text, path):
            origin = self.manifest.origin
        return Place(origin.file, origin.line_of(*path))


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition:
    """One of an object's status conditions, such as `Ready`, and since when it holds."""

    status: str
    """`True`, `False` or `Unknown`."""
    reason: str | None
    message: str | None
    since: datetime | None


@dataclass(frozen=True, slots=True, order=True)
class Requirement:
    """One term of a label selector, such as `tier in (web,api)`."""

    key: str
    operator: str
    """`In`, `NotIn`, `Exists`, `DoesNotExist`, `Gt` or `Lt`. `a=b` is `In` with one value."""
    values: tuple[str, ...] = ()

    def matches(self, labels: Mapping[str, str]) -> bool:
        """Whether the labels meet it. `Gt` and `Lt` fail on a value that is no integer."""
        value = labels.get(self.key)
        if self.operator in ("In", "NotIn"):
            return (value in self.values) == (self.operator == "In")
        if self.operator in ("Exists", "DoesNotExist"):
            return (value is not None) == (self.operator == "Exists")
        try:
            excess = int(value or "") - int(self.values[0])
        except (ValueError, IndexError):
            return False
        return excess > 0 if self.operator == "Gt" else excess < 0

    def __str__(self) -> str:
        if self.operator in ("Exists", "DoesNotExist"):
            return self.key if self.operator == "Exists" else f"!{self.key}"
        if self.operator == "In" and len(self.values) == 1:
            return f"{self.key}={self.values[0]}"
        return f"{self.key} {self.operator.lower()} ({','.join(self.values)})"


@dataclass(frozen=True, slots=True)
class Selector:
    """Matches labels that meet every requirement, so an empty one matches all."""

    requirements: tuple[Requirement, ...] = ()

    def matches(self, labels: Mapping[str, str]) -> bool:
        """Whether the labels meet every requirement."""
        return all(requirement.matches(labels) for requirement in self.requirements)

    def __str__(self) -> str:
        return ",".join(map(str, self.requirements))


# What pods need: nodes, storage, configuration, accounts and room in their namespace


@dataclass(frozen=True, slots=True, order=True)
class Taint:
    """A mark on a node that keeps off the pods which do not tolerate it."""

    key: str
    value: str
    effect: str

    def __str__(self) -> str:
        return f"{self.key}{'=' if self.value else ''}{self.value}:{self.effect}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Node(Object):
    """A cluster node: its conditions, its taints and the resources that it can allocate."""

    taints: tuple[Taint, ...]
    unschedulable: bool
    conditions: Mapping[str, Condition]
    heartbeat: datetime | None
    """When its kubelet last reported. Only describe text shows the lease, which is the fresher."""
    allocatable: Mapping[str, float]
    requested: Mapping[str, float] | None
    """By all its pods: known from describe text, or from a list of every namespace's pods."""
    addresses: Mapping[str, str]
    """The first of each type, such as `InternalIP`."""

    @property
    def bad_conditions(self) -> dict[str, Condition]:
        """The conditions that show trouble: `Ready` unless it is true, and each other
        one that is.
        """
        conditions = self.conditions.items()
        return {name: c for name, c in conditions if (c.status == "True") != (name == "Ready")}


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim(Object):
    """A PersistentVolumeClaim: the storage that it asks for, and the volume that it got."""

    phase: str | None
    volume: str
    storage_class: str
    requested: float | None
    access_modes: frozenset[str] | None
    """What it asks for, spelt in full: `ReadWriteOnce`."""
    selector: Selector | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Volume(Object):
    """A PersistentVolume: the storage that it offers, and the claim that holds it."""

    phase: str | None
    claim: Key | None
    """The claim that holds or has reserved it, if any."""
    storage_class: str
    capacity: float | None
    access_modes: frozenset[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class StorageClass(Object):
    """A class of storage, and the provisioner that creates its volumes."""

    provisioner: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Secret(Object):
    """A Secret's keys. Of its values, only hosts and ports are kept."""

    keys: frozenset[str]
    addresses: Mapping[str, str] = field(compare=False, repr=False)
    """Of the keys named for an address, the host or port alone. They are never to be shown."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfigMap(Object):
    """A ConfigMap with its values, which are not masked."""

    data: Mapping[str, str]
    """Unmasked, without trailing white space. A binary value is empty."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Quota(Object):
    """A ResourceQuota: a namespace's limit on each resource, and how much is used."""

    hard: Mapping[str, float]
    used: Mapping[str, float] | None


# Pods, their containers, and the workloads that make them


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """A use of another object in the same namespace."""

    kind: str
    """`Secret`, `ConfigMap` or `PersistentVolumeClaim`."""
    name: str
    key: str = ""
    """The one key that a variable takes."""
    prefix: str = ""
    """What `envFrom` puts before each key."""
    optional: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class EnvVar:
    """A container's environment variable: its value, or where that is taken from."""

    name: str
    value: str | None
    """Unmasked. None when it comes from `source`, or from a field of the pod."""
    source: Reference | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Port:
    """A port that a container declares."""

    number: int
    protocol: str
    name: str | None
    """None unless describe text names it, since older kubectl names none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Probe:
    """A container's liveness, readiness or startup probe: what it checks, and how often."""

    kind: str
    """`http`, `tcp`, `grpc` or `exec`."""
    port: int | str
    """A number, or the name of a container's port. 0 for `exec`."""
    scheme: str
    """`HTTP` or `HTTPS`, for `http`."""
    initial_delay_s: int
    period_s: int
    failure_threshold: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Mount:
    """The path at which a container mounts one of its pod's volumes."""

    path: str
    volume: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Container:
    """A container as a pod's spec defines it. `ContainerStatus` says how it runs."""

    name: str
    image: str
    command: tuple[str, ...]
    args: tuple[str, ...]
    """Like `command`, split at line breaks and without blank lines, as describe text has them."""
    ports: tuple[Port, ...]
    env: tuple[EnvVar, ...]
    env_from: tuple[Reference, ...]
    requests: Mapping[str, float]
    limits: Mapping[str, float]
    probes: Mapping[str, Probe]
    """By `liveness`, `readiness` or `startup`."""
    mounts: tuple[Mount, ...]
    sidecar: bool | None
    """Whether it is an init container that keeps running."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PodVolume:
    """A volume in a pod's spec, with the Secrets, ConfigMaps or claim that it comes from."""

    name: str
    kind: str
    """The API's field, in lower case: `secret`, `hostpath`, `persistentvolumeclaim`..."""
    sources: tuple[Reference, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Toleration:
    """A pod's permission to run on nodes that have a matching taint."""

    key: str
    value: str
    effect: str
    any_value: bool
    """The operator `Exists`."""

    def tolerates(self, taint: Taint) -> bool:
        """Whether it matches the taint. An empty key or effect matches any."""
        return (
            self.effect in ("", taint.effect)
            and self.key in ("", taint.key)
            and (self.any_value or self.value == taint.value)
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class PodAffinityTerm:
    """The pods to keep apart from, and the node label that defines being in the same place."""

    selector: Selector
    topology_key: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Affinity:
    """A pod's required node affinity and anti-affinity. A preference never keeps it
    from running.
    """

    nodes: tuple[Selector, ...] = ()
    """A node must match one of these, if there are any. Its name is the label `metadata.name`."""
    apart_from_pods: tuple[PodAffinityTerm, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class PodSpec:
    """A pod's definition: its containers, its volumes and where it may be scheduled."""

    containers: tuple[Container, ...]
    init_containers: tuple[Container, ...]
    volumes: tuple[PodVolume, ...]
    service_account: str
    """`default` when none is named."""
    node_selector: Mapping[str, str] | None
    tolerations: tuple[Toleration, ...] | None
    affinity: Affinity | None
    image_pull_secrets: tuple[str, ...] | None
    scheduler: str | None
    dns_policy: str | None
    nameservers: tuple[str, ...] | None

    @property
    def requests(self) -> dict[str, float]:
        """What the scheduler and a quota count. A limit stands in for a missing request."""
        total: Counter[str] = Counter()
        for container in (*self.containers, *(c for c in self.init_containers if c.sidecar)):
            total.update({**container.limits, **container.requests})
        most: dict[str, float] = dict(total)
        for container in self.init_containers:
            for resource, amount in {**container.limits, **container.requests}.items():
                most[resource] = max(amount, most.get(resource, 0))
        return most

    def references(self) -> Iterator[tuple[Reference, tuple[str, ...]]]:
        """Each secret, config map and claim that the pod uses, with the path of its field."""
        for volume in self.volumes:
            yield from ((source, ("volumes", volume.name)) for source in volume.sources)
        for each in (*self.init_containers, *self.containers):
            yield from ((source, (each.name, "envFrom", source.name)) for source in each.env_from)
            yield from ((v.source, (each.name, "env", v.name)) for v in each.env if v.source)


@dataclass(frozen=True, slots=True, kw_only=True)
class ContainerState:
    """Whether a container waits, runs or has ended, with the reason and the times."""

    state: str
    """`waiting`, `running` or `terminated`."""
    reason: str
    message: str | None
    """Describe text does not show that of a waiting container."""
    exit_code: int | None
    started: datetime | None
    finished: datetime | None


@dataclass(frozen=True, slots=True, kw_only=True)
class ContainerStatus:
    """How one container of a pod is doing: readiness, restarts, and its last two states."""

    name: str
    init: bool
    ready: bool
    restarts: int
    current: ContainerState
    last: ContainerState | None
    """How its previous run ended, if it had one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pod(Object):
    """A pod: its spec, its node, and the status of each of its containers."""

    spec: PodSpec
    node: str
    phase: str | None
    reason: str
    """Such as `Evicted`."""
    message: str
    started: datetime | None
    conditions: Mapping[str, Condition]
    statuses: tuple[ContainerStatus, ...]
    """Those of init containers first."""
    unnamed_containers: frozenset[str] = frozenset()
    """The names that were made up for containers whose own a fragment does not show."""

    @property
    def ready(self) -> bool:
        """Whether its `Ready` condition is true. False if it has none."""
        return "Ready" in self.conditions and self.conditions["Ready"].status == "True"

    @property
    def unplaced(self) -> bool:
        """Whether it has no node. A fragment that has started is taken to have left that out."""
        return not self.node and not (self.partial and (self.statuses or self.phase == "Failed"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Workload(Object):
    """A Deployment, Argo Rollout, ReplicaSet, StatefulSet, DaemonSet, Job or CronJob."""

    template: PodSpec
    template_labels: Mapping[str, str]
    template_in: Owner | None = None
    """The workload that holds a Rollout's template, if it refers to one."""
    desired: int | None
    current: int | None
    """How many pods exist."""
    updated: int | None
    ready: int | None
    available: int | None
    conditions: Mapping[str, Condition]


# How traffic reaches pods: services, endpoints, routes and policies


@dataclass(frozen=True, slots=True, kw_only=True)
class ServicePort:
    """A port that a Service exposes, and the port of its pods that it forwards to."""

    name: str
    port: int
    target: int | str
    """A number, or the name of a container's port."""
    protocol: str
    app_protocol: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Service(Object):
    """A Kubernetes Service: the pods that it selects, and the ports that it exposes."""

    type: str
    selector: Mapping[str, str]
    """Empty when its endpoints are kept by hand."""
    ports: tuple[ServicePort, ...]
    cluster_ip: str
    """The text `None` for a headless service."""
    external_name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoints(Object):
    """An Endpoints or an EndpointSlice. A service may have both, and several slices."""

    service: str
    empty: bool | None = None
    """Whether it lists no address at all, ready or not. None for a slice, which is only a part."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RouteRule:
    """One rule of a route: the service that gets the requests for some hosts and a path."""

    hosts: tuple[str, ...]
    path: str
    service: str
    """As written: a VirtualService may give `name.namespace.svc.cluster.local`."""
    namespace: str
    """Empty for the route's own."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Route(Object):
    """An Ingress, an HTTPRoute or a VirtualService."""

    rules: tuple[RouteRule, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class NetworkPolicy(Object):
    """A NetworkPolicy: the pods that it governs, and whether it lets any traffic pass."""

    selector: Selector
    allows: Mapping[str, bool]
    """For `ingress` and `egress`, if it governs them: whether it lets any traffic pass."""


# Every object and event that the files hold


ObjectT = TypeVar("ObjectT", bound=Object)


@dataclass(frozen=True, slots=True, kw_only=True)
class ClusterEvent:
    """A Kubernetes event about one object, merged from every file that shows it."""

    about: Key
    """The object, which may be gone by now."""
    type: str
    """`Normal` or `Warning`."""
    reason: str
    message: str
    first: datetime | None
    last: datetime
    count: int | None
    container: str | None
    origin: Origin = field(compare=False)

    @property
    def place(self) -> Place:
        """The file and line that show it."""
        return Place(self.origin.file, self.origin.line)


@dataclass(frozen=True, slots=True, kw_only=True)
class DumpedLog:
    """A container's log, as `kubectl cluster-info dump` includes it, or as it was pasted."""

    pod: Key
    """Or whatever else the lines belong to: a workload, a claim, a systemd unit."""
    container: str
    previous: bool = False
    origin: Origin
    """Its `text` is the log."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cluster:
    """A cluster at one moment: the objects, events and logs of all the files together."""

    taken_at: datetime = NO_DATE
    """`NO_DATE` when none was given and the files hold none."""
    objects: Mapping[Key, Object] = field(default_factory=dict)
    """Both live and only declared, in the order of their keys."""
    events: tuple[ClusterEvent, ...] = ()
    """Oldest first. Those with the same object, reason and message are one."""
    listed: frozenset[tuple[str, str]] = frozenset()
    """Each kind and namespace of which the files hold a whole list. Ask through `lists`."""
    unnamed: frozenset[tuple[str, str]] = frozenset()
    """The kind and made-up name of each object whose own name the files do not show."""
    logs: tuple[DumpedLog, ...] = ()
    gaps: tuple[str, ...] = ()

    def dated(self, taken_at: datetime) -> "Cluster":
        """A copy taken at another time, with its events moved too, for files that give
        only ages.
        """
        shift = taken_at - self.taken_at
        events = tuple(
            replace(event, first=event.first and event.first + shift, last=event.last + shift)
            for event in self.events
        )
        return replace(self, taken_at=taken_at, events=events)

    def live(self, kind: type[ObjectT]) -> list[ObjectT]:
        """The objects of one class that were seen in the cluster: `cluster.live(Pod)`."""
        return [o for o in self.objects.values() if isinstance(o, kind) and o.live]

    def only_declared(self, kind: type[ObjectT]) -> list[ObjectT]:
        """The objects of one class that only a manifest has. `exists` tells whether they are
        missing.
        """
        return [o for o in self.objects.values() if isinstance(o, kind) and not o.live]

    def get(self, kind: type[ObjectT], key: tuple[str, str, str]) -> ObjectT | None:
        """One object, live or not: `cluster.get(Secret, ("Secret", "shop", "db"))`."""
        found = self.objects.get(Key(*key))
        return found if isinstance(found, kind) else None

    def stated_name(self, kind: str, name: str) -> str | None:
        """The name, or None if it was made up for a fragment and so is fit for no command."""
        return None if (kind, name) in self.unnamed else name

    def lists(self, kind: str, namespace: str = "") -> bool:
        """Whether the files hold a complete list of this kind in the namespace."""
        return (kind, namespace) in self.listed or (kind, ALL_NAMESPACES) in self.listed

    def exists(self, kind: str, namespace: str, name: str) -> bool | None:
        """Whether an object is in the cluster. None when its kind was not listed there."""
        found = self.objects.get(Key(kind, namespace, name))
        if found and found.live:
            return True
        return False if self.lists(kind, namespace) else None

    def deployment_of(self, replica_set: Key) -> Workload | None:
        """The Deployment or Rollout of a replica set, by its name `<deployment>-<hash>`; or None.
        People seldom save the replica set itself.
        """
        name = replica_set.name.rpartition("-")[0]
        owners = (
            self.get(Workload, (kind, replica_set.namespace, name)) for kind in REVISION_LABELS
        )
        return next(filter(None, owners), None)

    def workload_of(self, item: Object) -> Workload | None:
        """The topmost workload in the files that owns `item`, or that `item` is."""
        top = item if isinstance(item, Workload) else None
        seen = {item.key}
        while item.owner:
            kind, name = item.owner
            owner = self.get(Workload, (kind, item.namespace, name))
            if owner is None and kind == "ReplicaSet":
                owner = self.deployment_of(Key(kind, item.namespace, name))
            if owner is None or owner.key in seen:
                break
            seen.add(owner.key)
            item = top = owner
        return top
