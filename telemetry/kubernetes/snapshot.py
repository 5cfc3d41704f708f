"""The snapshot that cluster detectors read, and the two ways in which they state a fact."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from faultchain.core.events import Event, Signal
from faultchain.core.redaction import names_a_secret
from faultchain.formats.kubernetes.model import (
    Cluster,
    ClusterEvent,
    ContainerStatus,
    Key,
    Node,
    Place,
    Pod,
    Quota,
    Service,
    Workload,
)
from faultchain.formats.systemd import Unit
from faultchain.telemetry.kubernetes.apps import App, find_apps
from faultchain.telemetry.prepare.periods import SNAPSHOT_WINDOW

# What happened longer ago than this, to an object that is healthy now, is a leftover.
RECENT = timedelta(minutes=2)
# One restart is a hiccup; from this many, a container that has only just started will fall again.
LOOPING_RESTARTS = 2

# A deployment's hash and a random ending; that ending alone; or a stateful set's number.
_POD_SUFFIX = re.compile(r"(?:-[b-df-hj-np-tv-z2-9]{6,10})?-[a-z0-9]{5}$|-\d+$")
_CONTROL_PLANE_LABELS = ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master")
# Of what is given with a fact, these belong to the event itself, and the rest are its fields.
_ATTRIBUTES = ("signal", "time", "instance", "strength", "expected", "observed")


class Snapshot:
    def __init__(self, cluster: Cluster, units: Iterable[tuple[str, Unit]] = ()) -> None:
        self.cluster = cluster
        self.time = cluster.taken_at
        self.units = tuple(units)
        """Each with the name of its host."""
        self.apps = find_apps(cluster)
        self.nodes = {node.name: node for node in cluster.live(Node)}
        self.services = {(s.namespace, s.name): s for s in cluster.live(Service)}
        self.pods_on: dict[str, list[Pod]] = defaultdict(list)
        for pod in (pod for app in self.apps for pod in app.pods):
            self.pods_on[pod.node].append(pod)
        self._by_name = {(app.namespace, app.key.name): app for app in self.apps}
        self._selected: dict[Key, list[App]] = defaultdict(list)
        for app in self.apps:
            for service in app.services:
                self._selected[service.key].append(app)
        self._events: dict[Key, list[ClusterEvent]] = defaultdict(list)
        for event in cluster.events:
            self._events[_subject_of(event, cluster)].append(event)

    @property
    def entities(self) -> set[str]:
        """Those that a diagnosis can blame."""
        apps = (name for app in self.apps for name in (app.name, app.namespace))
        spaces = (item.namespace for item in (*self.cluster.live(Quota), *self.services.values()))
        hosts = (*self.nodes, *self.pods_on, *(host for host, _ in self.units))
        return {*apps, *spaces, *hosts, *self.unlisted} - {""}

    def app_named(self, namespace: str, name: str) -> App | None:
        return self._by_name.get((namespace, name))

    def selected_by(self, service: Service) -> list[App]:
        return self._selected.get(service.key, [])

    def behind(self, service: Service) -> list[App]:
        """The apps that a service selects; or else the one of its name, which it was meant to."""
        namesake = self.app_named(service.namespace, service.name)
        return self.selected_by(service) or ([namesake] if namesake else [])

    def events_of(self, key: Key, *reasons: str) -> list[ClusterEvent]:
        """The newest first: those with one of the reasons, or with none given, the warnings."""
        found = self.cluster.objects.get(key)
        # Names are reused, and an earlier object's events outlive it.
        born = found and (found.created or (found.started if isinstance(found, Pod) else None))
        events = (
            event
            for event in self._events.get(key, ())
            if (event.reason in reasons if reasons else event.type == "Warning")
            and not (born and event.last < born - RECENT)
        )
        return sorted(events, key=lambda event: (event.last, event.message), reverse=True)

    def is_recent(self, time: datetime | None) -> bool:
        return time is not None and self.time - time <= RECENT

    def is_failing(self, status: ContainerStatus) -> bool:
        """Not ready, or ready for the moment between two restarts."""
        if status.init and status.current.exit_code == 0:
            return False
        return not status.ready or (status.restarts >= LOOPING_RESTARTS and self._will_fall(status))

    def _will_fall(self, status: ContainerStatus) -> bool:
        """It has just started, or not yet outlived its last run, or lately ran out of memory."""
        started, last = status.current.started, status.last
        if started is None or self.time - started > SNAPSHOT_WINDOW:
            return False
        lasted = last.finished - last.started if last and last.finished and last.started else RECENT
        return self.time - started <= max(lasted, RECENT) or bool(
            last and last.reason == "OOMKilled"
        )

    @cached_property
    def unlisted(self) -> dict[str, list[ClusterEvent]]:
        """By workload, the current warnings about its newest pod, where no pods were saved."""
        found: dict[str, list[ClusterEvent]] = {}
        for key, events in self._events.items():
            unknown = key.kind == "Pod" and self.cluster.exists(*key) is None
            latest = max(events, key=lambda event: event.last)
            if unknown and latest.type == "Warning" and self.time - latest.last <= SNAPSHOT_WINDOW:
                name = _POD_SUFFIX.sub("", key.name)
                app = self.app_named(key.namespace, name)
                healthy = app and app.workload and app.ready_pods >= (app.workload.desired or 0)
                if not healthy and (name not in found or found[name][0].last < latest.last):
                    found[name] = self.events_of(key)
        return found

    @cached_property
    def secrets(self) -> list[str]:
        """The values of variables that are named like credentials."""
        variables = (v for app in self.apps for each in app.spec.containers for v in each.env)
        return [v.value for v in variables if v.value and names_a_secret(v.name)]

    def troubled(self, app: App) -> list[Pod]:
        return [p for p in app.pods if not p.ready or any(map(self.is_failing, p.statuses))]

    def suspect(self, app: App) -> Pod | None:
        """The troubled pod to examine. One on a dead node shows only the node's trouble."""
        on_live_nodes = (pod for pod in self.troubled(app) if not self.is_down(pod.node))
        return next(on_live_nodes, None)

    def is_down(self, node: str) -> bool:
        ready = self.nodes[node].conditions.get("Ready") if node in self.nodes else None
        return ready is not None and ready.status != "True"

    @cached_property
    def control_plane(self) -> list[str]:
        labelled = (
            name
            for name, node in self.nodes.items()
            if any(label in node.labels for label in _CONTROL_PLANE_LABELS)
            or node.labels.get("kubernetes.io/role") == "master"
        )
        hosting = (host for host, unit in self.units if unit.name == "kube-scheduler")
        return sorted({*labelled, *hosting})

    def fact(self, on: App | str, name: str, message: str, place: Place, **more: Any) -> Event:
        """What the objects show. `more` is attributes of the event, and any others its fields."""
        own = {key: more.pop(key) for key in _ATTRIBUTES if more.get(key) is not None}
        fields = {key: value for key, value in more.items() if value is not None}
        if isinstance(on, App):
            target = f"{on.definition.kind.lower()}/{on.definition.name}"
            fields = {"namespace": on.namespace, "workload": target, **fields}
        file, line = place
        return Event(
            entity=on.name if isinstance(on, App) else on,
            name=name,
            message=message,
            file=file,
            line=line,
            fields=fields,
            **{"signal": Signal.CLUSTER, "time": self.time, "until": self.time, **own},
        )

    def reported(self, on: App | str, name: str, event: ClusterEvent, **more: Any) -> Event:
        """What a cluster event says of a state that still holds."""
        # With a strength, even of 0, no vocabulary takes the kubelet's words for the app's own.
        more = {
            "strength": 0.0,
            "reason": event.reason,
            "times": event.count,
            "container": event.container,
            **more,
        }
        time = min(event.first or event.last, self.time)
        place = Place(event.origin.file, event.origin.line)
        return self.fact(on, name, event.message, place, signal=Signal.EVENTS, time=time, **more)


def _subject_of(event: ClusterEvent, cluster: Cluster) -> Key:
    """A replica set's trouble is its deployment's."""
    about = event.about
    if workload := cluster.get(Workload, about):
        return (cluster.workload_of(workload) or workload).key
    owner = cluster.deployment_of(about) if about.kind == "ReplicaSet" else None
    return owner.key if owner else about
