"""The kubelet's probes: those that keep failing, and how they differ from what they probe."""

from collections.abc import Iterator
from dataclasses import dataclass

from faultchain.core.events import Event
from faultchain.formats.kubernetes.model import ClusterEvent, Container, ContainerStatus, Pod, Probe
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.snapshot import LOOPING_RESTARTS, Snapshot
from faultchain.telemetry.prepare.periods import SNAPSHOT_WINDOW

# A slow start fails a probe a few times. More, and still going on, is not a start.
PERSISTENT_FAILURES = 5
# The prefixes by which service meshes tell a port's protocol from its name.
_NAMED_PROTOCOLS = {"grpc": "grpc", "http": "http", "https": "https"}
_NAMED_PROTOCOLS |= dict.fromkeys(
    ("redis", "mysql", "mongo", "postgres", "amqp"), "another protocol"
)


@dataclass(frozen=True, slots=True)
class _Failing:
    app: App
    pod: Pod
    container: Container
    type: str
    probe: Probe

    @property
    def port(self) -> int | None:
        return _number(self.probe.port, self.container)

    def fact(self, snapshot: Snapshot, name: str, text: str, field: str, **more: object) -> Event:
        return snapshot.fact(
            self.app,
            name,
            f"the {self.type} probe of "
            f"{snapshot.container_called(self.pod, self.container.name)} {text}",
            self.app.definition.cite("containers", self.container.name, f"{self.type}Probe", field),
            instance=self.pod.name,
            probe=self.type,
            container=self.container.name,
            **more,
        )


def detect_probes(snapshot: Snapshot) -> Iterator[Event]:
    """Facts about kubelet probes that keep failing, or that do not fit what they probe."""
    for app in snapshot.apps:
        warned = (pod for pod in app.pods if snapshot.events_of(pod.key, "Unhealthy"))
        if pod := snapshot.suspect(app) or next(warned, None):
            for container in app.spec.containers:
                yield from _examine(app, pod, container, snapshot)


def _examine(app: App, pod: Pod, container: Container, snapshot: Snapshot) -> Iterator[Event]:
    status = next((each for each in pod.statuses if each.name == container.name), None)
    if status is None:
        return
    failures = {type: _failures(pod, container, type, snapshot) for type in container.probes}
    for type, probe in container.probes.items():
        events = failures[type]
        count = sum(event.count or 1 for event in events)
        current = bool(events) and snapshot.is_recent(events[0].last)
        bites = _takes_effect(type, status, events, snapshot)
        repeats = current and count >= min(probe.failure_threshold, PERSISTENT_FAILURES)
        failing = _Failing(app, pod, container, type, probe)
        killed_lately = type == "liveness" and _was_killed_lately(pod, status, events, snapshot)
        if killed_lately:
            yield _timing(failing, "liveness_restarted_lately", status.restarts, snapshot)
        if not (bites or repeats or killed_lately):
            continue
        for event in events[:1]:
            yield snapshot.reported(
                app, "probe_failing", event, probe=type, bites=bites, instance=pod.name
            )
        if bites or count >= PERSISTENT_FAILURES:
            passing = _doing_no_worse(type, container, failures)
            yield from _port(failing, snapshot) or _protocol(failing, passing, snapshot)
        if (
            bites
            and type == "liveness"
            and _is_killed_without_answer(pod, status, events, snapshot)
        ):
            yield _timing(failing, "liveness_restarts", status.restarts, snapshot)


def _takes_effect(
    type: str, status: ContainerStatus, failures: list[ClusterEvent], snapshot: Snapshot
) -> bool:
    """Whether a failing probe keeps its container unready (readiness), or has restarted it."""
    if type == "readiness":
        settled = not status.restarts or not snapshot.is_recent(status.current.started)
        return not status.ready and status.current.state == "running" and settled
    if not failures or not status.restarts:
        return False
    return snapshot.is_recent(failures[0].last) or snapshot.is_failing(status)


def _doing_no_worse(
    type: str, container: Container, failures: dict[str, list[ClusterEvent]]
) -> list[Probe]:
    return [
        probe
        for other, probe in container.probes.items()
        if other != type and len(failures[other]) <= len(failures[type])
    ]


def _is_killed_without_answer(
    pod: Pod, status: ContainerStatus, failures: list[ClusterEvent], snapshot: Snapshot
) -> bool:
    """Whether a container is killed before it answers its probe, and does not exit by itself."""
    killed = _is_reported_killed(pod, snapshot)
    gave_up = status.last is not None and status.last.exit_code == 1
    return snapshot.is_failing(status) and not _answered(failures) and (killed or not gave_up)


def _was_killed_lately(
    pod: Pod, status: ContainerStatus, failures: list[ClusterEvent], snapshot: Snapshot
) -> bool:
    """It is ready now, but its probe killed it again and again until a few minutes ago."""
    ended = status.last and status.last.finished
    if not failures or not ended or snapshot.is_failing(status):
        return False
    looped = status.restarts >= LOOPING_RESTARTS and snapshot.time - ended <= SNAPSHOT_WINDOW
    return looped and _is_reported_killed(pod, snapshot) and not _answered(failures)


def _is_reported_killed(pod: Pod, snapshot: Snapshot) -> bool:
    return any("liveness" in event.message for event in snapshot.events_of(pod.key, "Killing"))


def _answered(failures: list[ClusterEvent]) -> bool:
    return "statuscode" in failures[0].message


def _failures(pod: Pod, container: Container, type: str, snapshot: Snapshot) -> list[ClusterEvent]:
    return [
        event
        for event in snapshot.events_of(pod.key, "Unhealthy")
        if event.message.lower().startswith(type) and event.container in (None, "", container.name)
    ]


def _port(failing: _Failing, snapshot: Snapshot) -> list[Event]:
    declared = {port.number for each in failing.app.containers for port in each.ports}
    declared = declared or {
        p.target for s in failing.app.services for p in s.ports if isinstance(p.target, int)
    }
    if failing.probe.kind == "exec" or not declared or failing.port in declared:
        return []
    if failing.app.definition.partial:
        return []
    own = [port.number for port in failing.container.ports] or sorted(declared)
    ports = ", ".join(map(str, own))
    fact = failing.fact(
        snapshot,
        "probe_port_undeclared",
        f"uses port {failing.probe.port}, and the container listens on {ports}",
        "port",
        expected=f"port {ports}",
        observed=f"port {failing.probe.port}",
        port=failing.probe.port,
        listens=own[0],
    )
    return [fact]


def _protocol(failing: _Failing, others: list[Probe], snapshot: Snapshot) -> list[Event]:
    used = _protocol_of(failing.probe)
    # What the port speaks: going by the container's other probes, and then by the port's names.
    spoken = [_protocol_of(p) for p in others if _number(p.port, failing.container) == failing.port]
    names = [port.name for port in failing.container.ports if port.number == failing.port]
    names += [
        port.app_protocol or port.name
        for service in failing.app.services
        for port in service.ports
        if _number(port.target, failing.container) == failing.port
    ]
    spoken += [_NAMED_PROTOCOLS.get(word) for name in names for word in (name or "").split("-")]
    known = next(filter(None, spoken), None)
    if used is None or known in (None, used):
        return []
    fact = failing.fact(
        snapshot,
        "probe_protocol_differs",
        f"speaks {used} to port {failing.port}, which serves {known}",
        "port",
        expected=f"a probe for {known}",
        observed=f"a probe for {used}",
        port=failing.port,
    )
    return [fact]


def _timing(failing: _Failing, name: str, restarts: int, snapshot: Snapshot) -> Event:
    probe = failing.probe
    allowed = probe.initial_delay_s + probe.period_s * probe.failure_threshold
    return failing.fact(
        snapshot,
        name,
        f"gives it {allowed} s to start (delay {probe.initial_delay_s} s, period"
        f" {probe.period_s} s, {probe.failure_threshold} failures), and has restarted it"
        f" {restarts} times",
        "initialDelaySeconds",
        expected="time to start",
        observed=f"{allowed} s",
        allowed_s=allowed,
        failure_threshold=probe.failure_threshold,
    )


def _protocol_of(probe: Probe) -> str | None:
    if probe.kind == "http":
        return (probe.scheme or "http").lower()
    return "grpc" if probe.kind == "grpc" else None


def _number(port: int | str, container: Container) -> int | None:
    named = (each.number for each in container.ports if each.name == port)
    return port if isinstance(port, int) else next(named, None)
