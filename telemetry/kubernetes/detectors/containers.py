"""Containers: how those of a failing pod last ended, why they wait, and the pod's warnings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from faultchain.core.events import Event
from faultchain.formats.kubernetes.model import Container, ContainerStatus, Pod
from faultchain.formats.kubernetes.values import as_quantity
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.snapshot import Snapshot

_PULL_FAILURES = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull")
# Docker Hub's official images, such as `nginx:1.27`. Anyone may pull them.
_OFFICIAL_IMAGE = re.compile(r"(?:(?:index\.|registry-1\.)?docker\.io/)?(?:library/)?[^/]+")
# Volumes that Kubernetes fills itself, and whose permissions are therefore right.
_PROVIDED = ("projected", "secret", "configmap", "downwardapi")
# A pod repeats a few warnings in many wordings.
MOST_WARNINGS = 6


def detect_containers(snapshot: Snapshot) -> Iterator[Event]:
    """Facts about failing pods: warnings, exits, failed pulls, port clashes and evictions."""
    for app in snapshot.apps:
        yield from _evicted(app, snapshot)
        if (pod := snapshot.suspect(app)) is None:
            continue
        containers = {each.name: each for each in (*pod.spec.containers, *pod.spec.init_containers)}
        limits = [each.limits["memory"] for each in pod.spec.containers if "memory" in each.limits]
        for event in snapshot.events_of(pod.key)[:MOST_WARNINGS]:
            yield snapshot.reported(
                app, "pod_warning", event, instance=pod.name, memory_limit=min(limits, default=None)
            )
        for status in filter(snapshot.is_failing, pod.statuses):
            if container := containers.get(status.name):
                yield from _exit(app, pod, container, status, snapshot)
                yield from _pull_failure(app, pod, container, status, snapshot)
        yield from _shared_ports(app, pod, snapshot)


def _exit(
    app: App, pod: Pod, container: Container, status: ContainerStatus, snapshot: Snapshot
) -> Iterator[Event]:
    current = status.current.state == "terminated"
    ended = status.current if current else status.last
    if ended is None and pod.partial and status.current.reason == "CrashLoopBackOff":
        # That it has exited is all that is shown.
        ended, current = replace(status.current, message=None), True
    if ended is None:
        return
    data = {volume.name for volume in pod.spec.volumes if volume.kind not in _PROVIDED}
    limit = container.limits.get("memory")
    how = "exited" if ended.exit_code is None else f"exited with code {ended.exit_code}"
    how += f" ({ended.reason})" if ended.reason else ""
    restarts = (
        f", and has been restarted {'once' if status.restarts == 1 else f'{status.restarts} times'}"
    )
    state = ("containerStatuses", status.name, "state" if current else "lastState")
    if ended.message:
        # Often the end of its log, which vocabularies can read.
        place = pod.cite(*state, "message")
        yield snapshot.fact(
            app, "last_words", ended.message, place, time=ended.finished, instance=pod.name
        )
    yield snapshot.fact(
        app,
        "container_exited",
        f"{snapshot.container_called(pod, status.name)} {how}{restarts if status.restarts else ''}",
        pod.cite(*state, "reason"),
        time=ended.finished,
        instance=pod.name,
        expected="it keeps running",
        observed=f"it {how}",
        container=status.name,
        init=status.init and not container.sidecar and not container.probes,
        reason=ended.reason,
        exit_code=ended.exit_code,
        exit_status=None if ended.exit_code is None else f"code {ended.exit_code}",
        restarts=status.restarts,
        memory_limit=as_quantity(limit) if limit else "its memory limit" if pod.partial else None,
        mount=next((mount.path for mount in container.mounts if mount.volume in data), None),
    )


def _pull_failure(
    app: App, pod: Pod, container: Container, status: ContainerStatus, snapshot: Snapshot
) -> Iterator[Event]:
    if status.current.reason not in _PULL_FAILURES:
        return
    # The registry's answer is in an event, or for a while in the status.
    answers = [e for e in snapshot.events_of(pod.key) if "Failed to pull image" in e.message]
    image = container.image or (image_in(answers[0].message) if answers else None)
    fields = {
        "container": container.name,
        "image": image,
        "official": bool(image and _OFFICIAL_IMAGE.fullmatch(image)),
        "instance": pod.name,
    }
    yield snapshot.fact(
        app,
        "image_not_pulled",
        f"{snapshot.container_called(pod, container.name)} waits in {status.current.reason} for "
        + (f"image {image}" if image else "its image"),
        app.definition.cite("containers", container.name, "image"),
        expected="an image that can be pulled",
        observed=status.current.reason,
        reason=status.current.reason,
        **fields,
    )
    if answers:
        yield snapshot.reported(app, "pull_failed", answers[0], **fields)
    elif status.current.message:
        place = pod.cite("containerStatuses", status.name, "message")
        yield snapshot.fact(app, "pull_failed", status.current.message, place, **fields)


def image_in(message: str) -> str | None:
    """The image that an event says could not be pulled."""
    return message.split('"')[1] if message.startswith('Failed to pull image "') else None


def _shared_ports(app: App, pod: Pod, snapshot: Snapshot) -> Iterator[Event]:
    """Ports that several of a pod's containers declare, though they share one network namespace."""
    claimed = [
        {(port.number, port.protocol) for port in each.ports} for each in pod.spec.containers
    ]
    for (number, _), count in sorted(Counter(port for each in claimed for port in each).items()):
        if count > 1:
            yield snapshot.fact(
                app,
                "port_declared_twice",
                f"{count} containers of {snapshot.pod_called(pod)} declare port {number}",
                pod.cite("containers", "ports", number),
                port=number,
            )


def _evicted(app: App, snapshot: Snapshot) -> Iterator[Event]:
    """An evicted pod stays listed for good: it counts while its node or its app still suffers."""
    for pod in [pod for pod in (*app.pods, *app.ended) if pod.reason == "Evicted"][:1]:
        node = snapshot.nodes.get(pod.node)
        pressed = node and any(name.endswith("Pressure") for name in node.bad_conditions)
        if pressed or app.missing_pods or snapshot.troubled(app):
            where = pod.node or "its node"
            message = f"{snapshot.pod_called(pod)} was evicted from {where}: {pod.message}"
            place = pod.cite("status", "reason")
            yield snapshot.fact(
                app, "pod_evicted", message.rstrip(": "), place, instance=pod.name, node=pod.node
            )
