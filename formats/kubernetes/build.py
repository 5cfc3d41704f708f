"""Builds the typed model from objects in the API's shape, into which every format is first put."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, TypedDict

from faultchain.formats.kubernetes.model import (
    Affinity,
    Claim,
    Condition,
    ConfigMap,
    Container,
    ContainerState,
    ContainerStatus,
    Endpoints,
    EnvVar,
    Key,
    Mount,
    NetworkPolicy,
    Node,
    Object,
    Origin,
    Owner,
    Pod,
    PodAffinityTerm,
    PodSpec,
    PodVolume,
    Port,
    Probe,
    Quota,
    Reference,
    Requirement,
    Route,
    RouteRule,
    Secret,
    Selector,
    Service,
    ServicePort,
    StorageClass,
    Taint,
    Toleration,
    Volume,
    Workload,
)
from faultchain.formats.kubernetes.values import (
    Body,
    count,
    each,
    flag,
    part,
    port,
    quantities,
    text,
    text_map,
    texts,
    time,
    unless_hidden,
)

_PROBE_KINDS = {"httpGet": "http", "tcpSocket": "tcp", "grpc": "grpc", "exec": "exec"}

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_SOURCES = {
    "secret": "Secret",
    "configMap": "ConfigMap",
    "persistentVolumeClaim": "PersistentVolumeClaim",
}
_REPLICAS = {"current": "replicas", "ready": "readyReplicas", "available": "availableReplicas"}
_COUNTS = {
    "Deployment": _REPLICAS | {"updated": "updatedReplicas"},
    "Rollout": _REPLICAS | {"updated": "updatedReplicas"},
    "StatefulSet": _REPLICAS | {"updated": "updatedReplicas"},
    "ReplicaSet": _REPLICAS,
    "DaemonSet": {
        "desired": "desiredNumberScheduled",
        "current": "currentNumberScheduled",
        "updated": "updatedNumberScheduled",
        "ready": "numberReady",
        "available": "numberAvailable",
    },
    "Job": {},
    "CronJob": {},
}
"""For each kind, the field of its status that holds each of the model's counts."""


_OLD_CLASS = "volume.beta.kubernetes.io/storage-class"
_ADDRESS_KEY = re.compile(r"(?:host|hostname|port|addr|address|url|uri|dsn)$", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"^(?:[\w+:-]+://)?(?:.*@)?([\w.-]+(?::\d+)?)(?:[/?;]|$)")


# Parts that several kinds have


class _Common(TypedDict):
    """The fields of `Object`."""

    kind: str
    namespace: str
    name: str
    labels: Mapping[str, str]
    owner: Owner | None
    created: datetime | None
    terminating: bool
    live: bool
    partial: bool
    origin: Origin
    manifest: Any


def _conditions(status: Body) -> dict[str, Condition]:
    return {
        text(raw["type"]): Condition(
            status=text(raw.get("status")),
            reason=unless_hidden(raw.get("reason"), text),
            message=unless_hidden(raw.get("message"), text),
            since=time(raw.get("lastTransitionTime")),
        )
        for raw in each(status, "conditions")
    }


def _selector(raw: Body | None) -> Selector:
    raw = raw or {}
    found = [Requirement(k, "In", (v,)) for k, v in text_map(raw.get("matchLabels")).items()]
    for term in each(raw, "matchExpressions"):
        values = tuple(sorted(texts(term.get("values"))))
        found.append(Requirement(text(term["key"]), text(term["operator"]), values))
    return Selector(tuple(sorted(found)))


# Containers: what they are told to be, and how they are doing


def _container(raw: Body) -> Container:
    resources = part(raw, "resources")
    # Of two variables with one name, the later counts.
    env = {variable.name: variable for variable in map(_variable, each(raw, "env"))}
    return Container(
        name=text(raw["name"]),
        image=text(raw.get("image")),
        command=_lines(raw.get("command")),
        args=_lines(raw.get("args")),
        ports=tuple(map(_port, each(raw, "ports"))),
        env=tuple(env.values()),
        env_from=tuple(map(_env_source, each(raw, "envFrom"))),
        requests=quantities(resources.get("requests")),
        limits=quantities(resources.get("limits")),
        probes={
            role: _probe(probe)
            for role in ("liveness", "readiness", "startup")
            if (probe := raw.get(f"{role}Probe"))
        },
        mounts=tuple(sorted(map(_mount, each(raw, "volumeMounts")), key=lambda m: m.path)),
        sidecar=unless_hidden(raw.get("restartPolicy"), lambda policy: policy == "Always"),
    )


def _reference(kind: str, raw: Body, prefix: str = "") -> Reference:
    return Reference(
        kind=kind,
        name=text(raw.get("name") or raw.get("secretName") or raw.get("claimName")),
        key=text(raw.get("key")),
        prefix=prefix,
        optional=flag(raw.get("optional")),
    )


def _container_status(raw: Body, *, init: bool) -> ContainerStatus:
    last = raw.get("lastState")
    return ContainerStatus(
        name=text(raw["name"]),
        init=init,
        ready=flag(raw.get("ready")),
        restarts=count(raw.get("restartCount")),
        current=_container_state(raw.get("state") or {"waiting": {}}),
        last=_container_state(last) if last else None,
    )


def _container_state(raw: Body) -> ContainerState:
    state = next((name for name in ("running", "terminated") if raw.get(name) is not None), None)
    detail = part(raw, state or "waiting")
    return ContainerState(
        state=state or "waiting",
        reason=text(detail.get("reason")),
        message=unless_hidden(detail.get("message"), lambda message: text(message).strip()),
        exit_code=unless_hidden(detail.get("exitCode"), count) if state == "terminated" else None,
        started=time(detail.get("startedAt")),
        finished=time(detail.get("finishedAt")),
    )


def _lines(raw: Any) -> tuple[str, ...]:
    stripped = (line.strip() for word in texts(raw) for line in word.split("\n"))
    return tuple(filter(None, stripped))


def _port(raw: Body) -> Port:
    return Port(
        number=count(raw["containerPort"]),
        protocol=text(raw.get("protocol")) or "TCP",
        name=unless_hidden(raw.get("name"), text),
    )


def _variable(raw: Body) -> EnvVar:
    name, source = text(raw["name"]), raw.get("valueFrom")
    if not source:
        return EnvVar(name=name, value=text(raw.get("value")).strip())
    for kind, field in (("Secret", "secretKeyRef"), ("ConfigMap", "configMapKeyRef")):
        if source.get(field):
            return EnvVar(name=name, value=None, source=_reference(kind, source[field]))
    return EnvVar(name=name, value=None)


def _env_source(raw: Body) -> Reference:
    kind, field = ("Secret", "secretRef") if raw.get("secretRef") else ("ConfigMap", "configMapRef")
    return _reference(kind, raw[field], text(raw.get("prefix")))


def _probe(raw: Body) -> Probe:
    field = next((name for name in _PROBE_KINDS if raw.get(name)), "exec")
    action = part(raw, field)
    # Zero stands for the API's default, as does nothing.
    return Probe(
        kind=_PROBE_KINDS[field],
        port=port(action.get("port")),
        scheme=(text(action.get("scheme")) or "HTTP") if field == "httpGet" else "",
        initial_delay_s=count(raw.get("initialDelaySeconds")),
        period_s=count(raw.get("periodSeconds")) or 10,
        failure_threshold=count(raw.get("failureThreshold")) or 3,
    )


def _mount(raw: Body) -> Mount:
    return Mount(path=text(raw["mountPath"]), volume=text(raw["name"]))


# Pods and workloads


def _pod(body: Body, common: _Common) -> Pod:
    spec, status = part(body, "spec"), part(body, "status")
    return Pod(
        **common,
        spec=_pod_spec(spec),
        node=text(spec.get("nodeName")),
        phase=text(status.get("phase")) or None,
        reason=text(status.get("reason")),
        message=text(status.get("message")).strip(),
        started=time(status.get("startTime")),
        conditions=_conditions(status),
        statuses=(
            *(_container_status(raw, init=True) for raw in each(status, "initContainerStatuses")),
            *(_container_status(raw, init=False) for raw in each(status, "containerStatuses")),
        ),
    )


def _workload(body: Body, common: _Common) -> Workload:
    kind, spec, status = common["kind"], part(body, "spec"), part(body, "status")
    template = part(part(spec, "jobTemplate", "spec") or spec, "template")
    fields = _COUNTS[kind] if common["live"] else {}
    counts = {name: unless_hidden(status.get(field), count) for name, field in fields.items()}
    if kind in ("Deployment", "Rollout", "StatefulSet", "ReplicaSet", "Job"):
        counts["desired"] = count(spec.get("parallelism" if kind == "Job" else "replicas"), 1)
    holder = part(spec, "workloadRef")
    return Workload(
        **common,
        template_in=Owner(text(holder["kind"]), text(holder["name"])) if holder else None,
        template=_pod_spec(part(template, "spec")),
        template_labels=text_map(part(template, "metadata", "labels")),
        desired=counts.get("desired"),
        current=counts.get("current"),
        updated=counts.get("updated"),
        ready=counts.get("ready"),
        available=counts.get("available"),
        conditions=_conditions(status),
    )


def _pod_spec(raw: Body) -> PodSpec:
    return PodSpec(
        containers=tuple(map(_container, each(raw, "containers"))),
        init_containers=tuple(map(_container, each(raw, "initContainers"))),
        volumes=tuple(map(_pod_volume, each(raw, "volumes"))),
        service_account=text(raw.get("serviceAccountName") or raw.get("serviceAccount"))
        or "default",
        node_selector=unless_hidden(raw.get("nodeSelector"), text_map),
        tolerations=unless_hidden(raw.get("tolerations"), _tolerations),
        affinity=unless_hidden(raw.get("affinity"), _affinity),
        image_pull_secrets=unless_hidden(raw.get("imagePullSecrets"), _names),
        scheduler=unless_hidden(
            raw.get("schedulerName"), lambda name: text(name) or "default-scheduler"
        ),
        dns_policy=unless_hidden(raw.get("dnsPolicy"), lambda name: text(name) or "ClusterFirst"),
        nameservers=unless_hidden(
            raw.get("dnsConfig"), lambda dns: texts(part(dns).get("nameservers"))
        ),
    )


def _names(raw: list[Body] | None) -> tuple[str, ...]:
    return tuple(text(item.get("name")) for item in raw or ())


def _pod_volume(raw: Body) -> PodVolume:
    kind = next((field for field in raw if field != "name"), "emptyDir")
    holders = each(part(raw, kind), "sources") if kind == "projected" else [raw]
    return PodVolume(
        name=text(raw["name"]),
        kind=kind.lower(),
        sources=tuple(
            _reference(target, holder[field])
            for holder in holders
            for field, target in _SOURCES.items()
            if holder.get(field)
        ),
    )


def _tolerations(raw: list[Body] | None) -> tuple[Toleration, ...]:
    found = (
        Toleration(
            key=text(item.get("key")),
            value=text(item.get("value")),
            effect=text(item.get("effect")),
            any_value=item.get("operator") == "Exists",
        )
        for item in raw or ()
    )
    return tuple(sorted(found, key=lambda item: (item.key, item.effect, item.value)))


def _affinity(raw: Body | None) -> Affinity:
    node_terms = each(part(raw, "nodeAffinity", _REQUIRED), "nodeSelectorTerms")
    return Affinity(
        nodes=tuple(map(_node_term, node_terms)),
        apart_from_pods=tuple(
            PodAffinityTerm(
                selector=_selector(term["labelSelector"]), topology_key=text(term["topologyKey"])
            )
            for term in each(part(raw, "podAntiAffinity"), _REQUIRED)
            # A term with no selector matches no pod.
            if term.get("labelSelector") is not None
        ),
    )


def _node_term(raw: Body) -> Selector:
    """The one field that a term can match is `metadata.name`, as a daemon set's pods do."""
    return _selector({"matchExpressions": each(raw, "matchExpressions") + each(raw, "matchFields")})


# Services, endpoints, routes and policies


def _service(body: Body, common: _Common) -> Service:
    spec = part(body, "spec")
    return Service(
        **common,
        type=text(spec.get("type")) or "ClusterIP",
        selector=text_map(spec.get("selector")),
        ports=tuple(
            ServicePort(
                name=text(raw.get("name")),
                port=count(raw["port"]),
                target=port(raw.get("targetPort")) or count(raw["port"]),
                protocol=text(raw.get("protocol")) or "TCP",
                app_protocol=unless_hidden(raw.get("appProtocol"), text),
            )
            for raw in each(spec, "ports")
        ),
        cluster_ip=text(spec.get("clusterIP")),
        external_name=text(spec.get("externalName")),
    )


def _endpoints(body: Body, common: _Common) -> Endpoints:
    return Endpoints(**common, service=common["name"], empty=not body.get("subsets"))


def _endpoint_slice(_: Body, common: _Common) -> Endpoints:
    return Endpoints(**common, service=common["labels"].get("kubernetes.io/service-name", ""))


def _ingress(body: Body, common: _Common) -> Route:
    spec = part(body, "spec")
    paths = [
        (rule.get("host"), path.get("path"), part(path, "backend", "service"))
        for rule in each(spec, "rules")
        for path in each(part(rule, "http"), "paths")
    ]
    rules = [
        RouteRule(
            hosts=(text(host),) if host else (),
            path=text(path),
            service=text(backend["name"]),
            namespace="",
        )
        for host, path, backend in [*paths, ("", "", part(spec, "defaultBackend", "service"))]
        if backend
    ]
    return Route(**common, rules=tuple(rules))


def _http_route(body: Body, common: _Common) -> Route:
    spec = part(body, "spec")
    rules = [
        RouteRule(
            hosts=texts(spec.get("hostnames")),
            path=text(part(match, "path").get("value")) or "/",
            service=text(backend["name"]),
            namespace=text(backend.get("namespace")),
        )
        for rule in each(spec, "rules")
        for match in each(rule, "matches") or [{}]
        for backend in each(rule, "backendRefs")
        if backend.get("kind", "Service") == "Service"
    ]
    return Route(**common, rules=tuple(rules))


def _virtual_service(body: Body, common: _Common) -> Route:
    spec = part(body, "spec")
    rules = [
        RouteRule(
            hosts=texts(spec.get("hosts")),
            path=text(next(iter(part(match, "uri").values()), "")),
            service=text(route["destination"]["host"]),
            namespace="",
        )
        for rule in each(spec, "http") + each(spec, "tcp") + each(spec, "tls")
        for match in each(rule, "match") or [{}]
        for route in each(rule, "route")
    ]
    return Route(**common, rules=tuple(rules))


def _policy(body: Body, common: _Common) -> NetworkPolicy:
    spec = part(body, "spec")
    implied = ("Ingress", "Egress") if spec.get("egress") else ("Ingress",)
    directions = [name.lower() for name in texts(spec.get("policyTypes")) or implied]
    return NetworkPolicy(
        **common,
        selector=_selector(spec.get("podSelector")),
        allows={name: bool(each(spec, name)) for name in directions},
    )


# Nodes, storage, configuration and quotas


def _node(body: Body, common: _Common) -> Node:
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
        conditions=_conditions(status),
        heartbeat=max(filter(None, map(time, beats)), default=None),
        allocatable=quantities(status.get("allocatable")),
        requested=quantities(body["requested"]) if body.get("requested") else None,
        addresses={
            text(raw["type"]): text(raw["address"]) for raw in reversed(each(status, "addresses"))
        },
    )


def _claim(body: Body, common: _Common) -> Claim:
    spec, status = part(body, "spec"), part(body, "status")
    return Claim(
        **common,
        phase=text(status.get("phase")) or None,
        volume=text(spec.get("volumeName")),
        storage_class=_class_of(body),
        requested=unless_hidden(
            spec.get("resources"), lambda raw: quantities(part(raw, "requests")).get("storage")
        ),
        access_modes=unless_hidden(spec.get("accessModes"), lambda raw: frozenset(texts(raw))),
        selector=unless_hidden(spec.get("selector"), _selector),
    )


def _volume(body: Body, common: _Common) -> Volume:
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


def _storage_class(body: Body, common: _Common) -> StorageClass:
    return StorageClass(**common, provisioner=text(body.get("provisioner")))


def _secret(body: Body, common: _Common) -> Secret:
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


def _config_map(body: Body, common: _Common) -> ConfigMap:
    data = {key: value.rstrip() for key, value in text_map(body.get("data")).items()}
    return ConfigMap(**common, data=data | dict.fromkeys(part(body, "binaryData"), ""))


def _quota(body: Body, common: _Common) -> Quota:
    status = part(body, "status")
    return Quota(
        **common,
        hard=quantities(status.get("hard") or part(body, "spec", "hard")),
        used=quantities(status["used"]) if status.get("used") else None,
    )


def _name_only(_: Body, common: _Common) -> Object:
    """A kind of which it matters only whether it exists."""
    return Object(**common)


# The kinds

BUILDERS: dict[str, Callable[[Body, _Common], Object]] = {
    "ConfigMap": _config_map,
    "CronJob": _workload,
    "DaemonSet": _workload,
    "Deployment": _workload,
    "EndpointSlice": _endpoint_slice,
    "Endpoints": _endpoints,
    "HTTPRoute": _http_route,
    "Ingress": _ingress,
    "Job": _workload,
    "Namespace": _name_only,
    "NetworkPolicy": _policy,
    "Node": _node,
    "PersistentVolume": _volume,
    "PersistentVolumeClaim": _claim,
    "Pod": _pod,
    "ReplicaSet": _workload,
    "ResourceQuota": _quota,
    "Rollout": _workload,
    "Secret": _secret,
    "Service": _service,
    "ServiceAccount": _name_only,
    "StatefulSet": _workload,
    "StorageClass": _storage_class,
    "VirtualService": _virtual_service,
}


def build(
    key: Key, body: Body, origin: Origin, *, live: bool, partial: bool = False, manifest: Any = None
) -> Object:
    """The typed object for a body in the API's shape. Its kind must be in `BUILDERS`."""
    metadata = part(body, "metadata")
    owners = [o for o in each(metadata, "ownerReferences") if flag(o.get("controller"))]
    common = _Common(
        kind=key.kind,
        namespace=key.namespace,
        name=key.name,
        labels=text_map(metadata.get("labels")),
        owner=Owner(text(owners[0]["kind"]), text(owners[0]["name"])) if owners else None,
        created=time(metadata.get("creationTimestamp")),
        terminating=bool(metadata.get("deletionTimestamp")),
        live=live,
        partial=partial,
        origin=origin,
        manifest=manifest,
    )
    return BUILDERS[key.kind](body, common)
