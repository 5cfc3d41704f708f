"""Warnings about pods, when the pods themselves were not saved."""

from collections.abc import Iterator

from faultchain.core.events import Event
from faultchain.telemetry.kubernetes.detectors.scheduling import from_the_message, scheduler_reasons
from faultchain.telemetry.kubernetes.snapshot import Snapshot

# Without the pod, nothing says that its trouble still holds.
WARNED_STRENGTH = 0.3


def detect_unlisted(snapshot: Snapshot) -> Iterator[Event]:
    for name, warnings in snapshot.unlisted.items():
        pod = warnings[0].about
        about = {"namespace": pod.namespace, "instance": pod.name}
        on = snapshot.app_named(pod.namespace, name) or name
        yield snapshot.reported(on, "pods_unready", warnings[0], strength=WARNED_STRENGTH, **about)
        for warning in warnings:
            yield snapshot.reported(on, "pod_warning", warning, **about)
            if warning.reason == "FailedScheduling":
                verdict = snapshot.reported(on, "pod_unschedulable", warning, **about)
                yield from (
                    verdict,
                    *from_the_message({}, list(scheduler_reasons(verdict)), snapshot),
                )
            elif warning.message.startswith('Failed to pull image "'):
                image = warning.message.split('"')[1]
                yield snapshot.reported(on, "pull_failed", warning, image=image, **about)
