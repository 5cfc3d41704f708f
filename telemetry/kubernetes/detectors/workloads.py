"""Workloads: those that are short of ready pods, and what their definitions lack or override."""

from collections.abc import Iterator
from datetime import timedelta

from faultchain.core.events import Event
from faultchain.formats.kubernetes.model import REVISION_LABELS, ConfigMap, Pod, Reference, Secret
from faultchain.telemetry.kubernetes.addresses import find_addresses, sole_backends
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.snapshot import LOOPING_RESTARTS, ORDINARY_WAITS, Snapshot
from faultchain.telemetry.prepare.periods import SNAPSHOT_WINDOW

# A symptom that is beyond doubt, yet weaker than any rule that explains it.
UNREADY_STRENGTH = 0.6
# A pod this young, with no warning yet, is only starting.
STARTING = timedelta(seconds=30)
# As long as a cluster keeps its events. What has had no replicas for longer is parked on purpose.
JUST_SCALED = timedelta(hours=1)
# What a deployment and a stateful set report when they are scaled down.
_SCALED_DOWN = ("ScalingReplicaSet", "SuccessfulDelete")


def detect_workloads(snapshot: Snapshot) -> Iterator[Event]:
    """Facts about workloads: readiness, zero replicas, missing references, rollouts and DNS."""
    emptied = {app for app in snapshot.apps if _is_emptied(app, snapshot)}
    called = _called(emptied, snapshot) if emptied else set()
    for app in snapshot.apps:
        yield from _unready(app, snapshot)
        yield from _ready(app, snapshot)
        if app in emptied:
            yield _no_replicas(app, snapshot, called=app in called)
        if snapshot.suspect(app) or app.missing_pods:
            yield from _missing_references(app, snapshot)
            yield from _rolled_out(app, snapshot)
        yield from _own_dns(app, snapshot)


def _unready(app: App, snapshot: Snapshot) -> Iterator[Event]:
    troubled = [pod for pod in snapshot.troubled(app) if not _is_starting(pod, snapshot)]
    wanted = len(app.pods) + app.missing_pods
    ready = len(app.pods) - len(troubled)
    if not app.pods and app.workload and not app.is_job:
        wanted, ready = app.workload.desired or 0, app.ready_pods
    if ready >= wanted:
        return
    pod = next(iter(troubled), None)
    name = pod and (snapshot.cluster.stated_name("Pod", pod.name) or "the pod")
    why = f"{name} is {_state(pod)}" if pod else f"{app.missing_pods} could not be created"
    why = why if pod or app.missing_pods else "its pods were not saved"
    # Between two restarts, a pod is ready for a while.
    flaps = pod and any(status.ready and snapshot.is_failing(status) for status in pod.statuses)
    yield snapshot.fact(
        app,
        "pods_unready",
        f"{ready} of {wanted} pods {'stay' if flaps else 'are'} ready: {why}",
        pod.cite("status", "phase") if pod else app.definition.cite("replicas"),
        strength=UNREADY_STRENGTH,
        time=pod and (pod.started or pod.created),
        instance=pod and pod.name,
        expected=f"{wanted} of {wanted} pods ready",
        observed=f"{ready} of {wanted} pods {'that stay ready' if flaps else 'ready'}",
        never_ran=pod.phase == "Pending" if pod else bool(app.missing_pods),
    )


def _ready(app: App, snapshot: Snapshot) -> Iterator[Event]:
    """All its pods are ready, and none has restarted lately. It lasts from the latest start."""
    if not app.pods or app.is_job or app.missing_pods or snapshot.troubled(app):
        return
    running = [s for pod in app.pods for s in pod.statuses if s.current.state == "running"]
    starts = [(s.current.started, s.restarts) for s in running if s.current.started]
    if not starts or any(n and snapshot.time - start <= SNAPSHOT_WINDOW for start, n in starts):
        return
    turned = (pod.conditions["Ready"].since for pod in app.pods if "Ready" in pod.conditions)
    yield snapshot.fact(
        app,
        "pods_ready",
        f"{len(app.pods)} of {len(app.pods)} pods are ready, and none has restarted lately",
        app.pods[0].cite("status", "phase"),
        time=min(max([*(start for start, _ in starts), *filter(None, turned)]), snapshot.time),
    )


def _is_starting(pod: Pod, snapshot: Snapshot) -> bool:
    born = pod.started or pod.created
    waits = {status.current.reason for status in pod.statuses if not status.ready}
    ordinary = waits.issubset(ORDINARY_WAITS)
    young = born is not None and snapshot.time - born < STARTING
    return young and bool(pod.node) and ordinary and not snapshot.events_of(pod.key)


def _state(pod: Pod) -> str:
    for status in pod.statuses:
        if not status.ready and status.current.reason not in ("", "Completed", "PodInitializing"):
            return f"in {status.current.reason}"
    if pod.ready:
        once = max((status.restarts for status in pod.statuses), default=0) < LOOPING_RESTARTS
        return "only just running again" if once else "restarting again and again"
    if pod.reason:
        return pod.reason.lower() if pod.reason == "Evicted" else f"in {pod.reason}"
    return "not ready" if pod.phase == "Running" else (pod.phase or "not ready").lower()


def _is_emptied(app: App, snapshot: Snapshot) -> bool:
    if app.workload is None or app.workload.desired != 0:
        return False
    return not any(other.pods for each in app.services for other in snapshot.selected_by(each))


def _called(emptied: set[App], snapshot: Snapshot) -> set[App]:
    """Those that a running app has the address of, or that have just left a route unserved."""
    running = [app for app in snapshot.apps if app.pods]
    services = (address.service for app in running for address in find_addresses(app, snapshot))
    addressed = {app for each in services if each for app in snapshot.selected_by(each)}
    # A parked app often keeps its route, and a namespace that sleeps at night has no pods at all.
    awake = {app.namespace for app in running}
    routed = {
        app
        for app in emptied.intersection(sole_backends(snapshot))
        if app.namespace in awake and _was_just_scaled(app, snapshot)
    }
    return (addressed & emptied) | routed


def _was_just_scaled(app: App, snapshot: Snapshot) -> bool:
    scalings = snapshot.events_of(app.key, *_SCALED_DOWN)
    return any(snapshot.time - event.last <= JUST_SCALED for event in scalings)


def _no_replicas(app: App, snapshot: Snapshot, *, called: bool) -> Event:
    return snapshot.fact(
        app,
        "no_replicas",
        "replicas is 0, and no other workload stands in for it",
        app.definition.cite("replicas"),
        expected="at least 1 replica",
        observed="0 replicas",
        called=called,
    )


def _missing_references(app: App, snapshot: Snapshot) -> Iterator[Event]:
    pod = snapshot.suspect(app)
    source, warnings = pod or app.definition, _warnings(app, pod, snapshot)
    for reference, path in _still_wanted(app, pod):
        if lack := _lack(reference, app.namespace, warnings, snapshot):
            kind = "ImagePullSecret" if path[0] == "imagePullSecrets" else reference.kind
            field = path[0] if len(path) < 3 else path[1]
            yield snapshot.fact(
                app,
                "reference_missing",
                f"{field} refers to {reference.kind} {reference.name}, which {lack}",
                source.cite(*path),
                expected=f"{reference.kind} {reference.name} {reference.key}".rstrip(),
                observed=f"it {lack}",
                kind=kind,
                object=reference.name,
                key=reference.key or None,
            )


def _warnings(app: App, pod: Pod | None, snapshot: Snapshot) -> str:
    """All of the pod's; with no pod, the workload's latest."""
    if pod is None:
        return "".join(event.message for event in snapshot.events_of(app.definition.key)[:1])
    waits = (status.current.message or "" for status in pod.statuses)
    return " ".join([*(event.message for event in snapshot.events_of(pod.key)), *waits])


def _still_wanted(app: App, pod: Pod | None) -> Iterator[tuple[Reference, tuple[str, ...]]]:
    spec = pod.spec if pod else app.spec
    # A container that is running found all that it needs.
    if pod is None or pod.phase == "Pending":
        yield from ((ref, path) for ref, path in spec.references() if not ref.optional)
    if app.missing_pods:
        account = Reference(kind="ServiceAccount", name=app.spec.service_account)
        yield account, ("serviceAccountName",)
    for name in spec.image_pull_secrets or ():
        yield Reference(kind="Secret", name=name), ("imagePullSecrets", name)


def _lack(reference: Reference, namespace: str, warnings: str, snapshot: Snapshot) -> str | None:
    key = (reference.kind, namespace, reference.name)
    exists = snapshot.cluster.exists(*key)
    said = f'{reference.kind} "{reference.name}" not found'.lower() in warnings.lower()
    if exists is False or (exists is None and said):
        return "does not exist"
    secret, config = snapshot.cluster.get(Secret, key), snapshot.cluster.get(ConfigMap, key)
    keys = secret.keys if secret else config.data if config else None
    lacks_key = (
        f"find key {reference.key} in" in warnings if keys is None else reference.key not in keys
    )
    return f"has no key {reference.key}" if reference.key and lacks_key else None


def _rolled_out(app: App, snapshot: Snapshot) -> Iterator[Event]:
    """Only the pods of the newest revision fail, while older ones still serve."""
    workload, troubled = app.workload, snapshot.troubled(app)
    if workload is None or not troubled:
        return
    failing = {_revision(pod) for pod in troubled}
    serving = [pod for pod in app.pods if _revision(pod) not in failing]
    if len(failing) == 1 and serving and troubled[0] is app.pods[0]:
        new, old = (
            ", ".join(c.image for c in pod.spec.containers) for pod in (troubled[0], serving[0])
        )
        yield snapshot.fact(
            app,
            "rollout_stalled",
            f"the new pods (image {new}) fail, while the older ones ({old}) are ready",
            troubled[0].cite("containers", "image"),
            time=troubled[0].started,
            expected=f"new pods as ready as those of {old}",
            observed=f"pods of {new} fail",
            image=new,
        )


def _revision(pod: Pod) -> str | None:
    labels = (*REVISION_LABELS.values(), "controller-revision-hash")
    return next(filter(None, map(pod.labels.get, labels)), None)


def _own_dns(app: App, snapshot: Snapshot) -> Iterator[Event]:
    policy = app.spec.dns_policy
    if policy in ("None", "Default"):
        servers = ", ".join(app.spec.nameservers or ()) or "the node's name servers"
        yield snapshot.fact(
            app,
            "dns_overridden",
            f"dnsPolicy is {policy}, so names are looked up at {servers}, not in the cluster",
            app.definition.cite("dnsPolicy"),
            expected="dnsPolicy ClusterFirst",
            observed=f"dnsPolicy {policy}",
            servers=servers,
        )
