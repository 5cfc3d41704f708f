"""The snapshot that cluster detectors read. They make their events with `fact` and `reported`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from faultchain.core.events import Event, Signal
from faultchain.core.redaction import names_a_secret
from faultchain.formats.kubernetes.kinds import qualified_name, workload_name
from faultchain.formats.kubernetes.model import (
    REVISION_LABELS,
    Claim,
    Cluster,
    ClusterEvent,
    Condition,
    ContainerStatus,
    Key,
    Node,
    Place,
    Pod,
    Quota,
    Service,
    Workload,
)
from faultchain.formats.systemd import SystemdUnit
from faultchain.telemetry.kubernetes.apps import App, find_apps
from faultchain.telemetry.kubernetes.warnings import unresolved
from faultchain.telemetry.prepare.periods import SNAPSHOT_WINDOW

# What happened longer ago than this, to an object that is healthy now, is a leftover.
RECENT = timedelta(minutes=2)
# One restart is a hiccup; from this many, a container that has only just started will fall again.
LOOPING_RESTARTS = 2
# A container waits for these reasons while nothing is known to be wrong with it.
ORDINARY_WAITS = ("", "ContainerCreating", "PodInitializing", "Completed")

_CONTROL_PLANE_LABELS = ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master")
# The kinds that make their pods from a template.
_WITH_TEMPLATE = ("CronJob", "DaemonSet", "Deployment", "Job", "ReplicaSet", "StatefulSet")
# The kinds whose pods kubectl can find.
_WITH_PODS = ("DaemonSet", "Deployment", "Job", "Pod", "ReplicaSet", "StatefulSet")
# Of what is given with a fact, these belong to the event itself, and the rest are its fields.
_ATTRIBUTES = ("signal", "time", "instance", "strength", "expected", "observed")


class Snapshot:
    """A cluster and its hosts at one moment, indexed by app for the detectors."""

    def __init__(self, cluster: Cluster, units: Iterable[tuple[str, SystemdUnit]] = ()) -> None:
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

    @cached_property
    def entities(self) -> set[str]:
        """The names that a diagnosis can blame: apps, namespaces, hosts and objects of no app."""
        apps = (name for app in self.apps for name in (app.name, app.namespace))
        spaces = (item.namespace for item in (*self.cluster.live(Quota), *self.services.values()))
        hosts = (*self.nodes, *self.pods_on, *(host for host, _ in self.units))
        claims = (claim.key for claim in self.cluster.live(Claim) if not self.lists_pods)
        pods = (key for key in self._events if key.kind == "Pod" or not self.cluster.objects)
        owners = (*map(self.owner_of, (*claims, *pods)), *self.warnings, *dict(self.unbound))
        others = (owner for owner in owners if isinstance(owner, str))
        return {*apps, *spaces, *hosts, *others} - {""}

    def app_named(self, namespace: str, name: str) -> App | None:
        """The app whose workload has this namespace and name, or None."""
        return self._by_name.get((namespace, name))

    def selected_by(self, service: Service) -> list[App]:
        """The apps whose pods a service selects."""
        return self._selected.get(service.key, [])

    def behind(self, service: Service) -> list[App]:
        """The apps that a service selects; or else the one of its name, which it was meant to."""
        namesake = self.app_named(service.namespace, service.name)
        return self.selected_by(service) or ([namesake] if namesake else [])

    def events_of(self, key: Key, *reasons: str) -> list[ClusterEvent]:
        """An object's events with one of the reasons, newest first; with none given,
        its warnings.
        """
        events = (
            event
            for event in self._since_created(key)
            if (event.reason in reasons if reasons else event.type == "Warning")
        )
        return sorted(events, key=lambda event: (event.last, event.message), reverse=True)

    def _since_created(self, key: Key) -> list[ClusterEvent]:
        """An object's events, without those of an earlier object that had the same name."""
        found = self.cluster.objects.get(key)
        born = found and (found.created or (found.started if isinstance(found, Pod) else None))
        return [e for e in self._events.get(key, ()) if not (born and e.last < born - RECENT)]

    def is_recent(self, time: datetime | None) -> bool:
        """Whether a time is at most `RECENT` before the snapshot's. False for None."""
        return time is not None and self.time - time <= RECENT

    def is_failing(self, status: ContainerStatus) -> bool:
        """Whether a container is not ready, or is ready only between two restarts."""
        if status.init and status.current.exit_code == 0:
            return False
        last = status.last
        if not status.ready or (last and last.exit_code != 0 and status.current.started is None):
            # A fragment that shows how it last ended, and not when it started again, is about that.
            return True
        is_repeated = status.restarts >= LOOPING_RESTARTS or (last and last.reason == "OOMKilled")
        return bool(is_repeated) and self._will_fall(status)

    def _will_fall(self, status: ContainerStatus) -> bool:
        """Whether a container that has restarted is likely to end again: it has just started, has
        not yet outlived its last run, or lately ran out of memory.
        """
        started, last = status.current.started, status.last
        if started is None or self.time - started > SNAPSHOT_WINDOW:
            return False
        lasted = last.finished - last.started if last and last.finished and last.started else RECENT
        return self.time - started <= max(lasted, RECENT) or bool(
            last and last.reason == "OOMKilled"
        )

    @cached_property
    def lists_pods(self) -> bool:
        """Whether it has all the pods of some namespace, and so is more than a few fragments."""
        return any(kind == "Pod" for kind, _ in self.cluster.listed)

    def owner_of(self, key: Key) -> App | str:
        """The app that an object is part of; or else the name that it would be blamed under."""
        if key.kind == "Node":
            return key.name
        if owner := self._owners.get(key):
            return owner
        name = workload_name(key)
        return (
            self.app_named(key.namespace, key.name) or self.app_named(key.namespace, name) or name
        )

    @cached_property
    def _owners(self) -> dict[Key, App]:
        owners = {pod.key: app for app in self.apps for pod in (*app.pods, *app.ended)}
        for claim in self.cluster.live(Claim):
            waiting = [app for app in self.apps if self._waits_for(app, claim)]
            if len(waiting) == 1 or (waiting and not waiting[0].definition.partial):
                owners[claim.key] = waiting[0]
        return owners

    def _waits_for(self, app: App, claim: Claim) -> bool:
        """Whether an app's failing pod needs this unbound claim. Where a fragment shows no
        volumes, the claim's name or the scheduler's message decides.
        """
        pod = self.suspect(app) if claim.phase != "Bound" else None
        if pod is None or app.namespace != claim.namespace:
            return False
        sources = (source for volume in pod.spec.volumes for source in volume.sources)
        if any((source.kind, source.name) == (claim.kind, claim.name) for source in sources):
            return True
        said = any("PersistentVolumeClaim" in event.message for event in self.events_of(pod.key))
        return pod.partial and pod.unplaced and (said or app.key.name in claim.name)

    @cached_property
    def unbound(self) -> list[tuple[App | str, Claim]]:
        """The claims with no volume that a failing pod needs, or whose pods were not saved."""
        found: list[tuple[App | str, Claim]] = []
        for claim in self.cluster.live(Claim):
            if claim.phase not in ("Pending", "Lost"):
                continue
            events = self._events.get(claim.key, [])
            is_idle = bool(events) and events[-1].reason == "WaitForFirstConsumer"
            if claim.key in self._owners:
                found += [(app, claim) for app in self.apps if self._waits_for(app, claim)]
            elif not is_idle and not self.cluster.lists("Pod", claim.namespace):
                found.append((claim.name, claim))
        return found

    @cached_property
    def warnings(self) -> dict[App | str, list[ClusterEvent]]:
        """The events that tell of a failure that still holds, by whose it is; the newest first.

        Of a workload's pods, one speaks for all.
        """
        claims = {claim.key: on for on, claim in self.unbound}
        of_pods: dict[App | str, list[ClusterEvent]] = {}
        found: dict[App | str, list[ClusterEvent]] = defaultdict(list)
        for key in self._events:
            on = claims.get(key) or self.owner_of(key)
            if not (events := self._current_failures(key, on, is_unbound=key in claims)):
                continue
            if key.kind != "Pod":
                found[on] += events
            elif on not in of_pods or of_pods[on][0].last < events[0].last:
                of_pods[on] = events
        return {on: [*of_pods.get(on, ()), *found[on]] for on in (*of_pods, *found)}

    def _current_failures(self, key: Key, on: App | str, *, is_unbound: bool) -> list[ClusterEvent]:
        """An object's events that tell of a failure which still holds. `on` is its owner."""
        events, exists = unresolved(self._since_created(key)), self.cluster.exists(*key)
        if not events or exists is False:
            return []
        is_current = self._events_as_of - events[0].last <= SNAPSHOT_WINDOW
        if is_unbound or (key.kind == "Node" and self.is_down(key.name)):
            return events
        if isinstance(on, App) and key.kind == "Pod" and exists:
            if any(pod and pod.key == key for pod in (self.suspect(on), self.lost(on))):
                return events
        elif isinstance(on, App):
            is_failing = on.is_job or self.is_short(on)
            if is_failing and (key.kind != "Pod" or not on.pods):
                return events if is_current or on.missing_pods else []
        elif not exists:
            return events if is_current else []
        if self.lists_pods or (isinstance(on, App) and self.is_short(on)):
            return []
        return [event for event in events if self._counts_though_healthy(event)]

    def _counts_though_healthy(self, event: ClusterEvent) -> bool:
        """Whether a warning matters on an object that the user picked out and that looks well.
        A pod's must have persisted, since pods stumble while they start.
        """
        if self.time - event.last > SNAPSHOT_WINDOW or event.about.kind == "PersistentVolumeClaim":
            return False
        persists = event.first is not None and event.last - event.first > SNAPSHOT_WINDOW
        return persists or event.about.kind not in ("Pod", "ReplicaSet", *REVISION_LABELS)

    @cached_property
    def _events_as_of(self) -> datetime:
        """The time from which an event's age counts. Whoever pastes events alone is asking about
        them, however old the newest is.
        """
        events = self.cluster.events
        is_fragment = all(each.partial for each in self.cluster.objects.values())
        return events[-1].last if events and is_fragment else self.time

    def is_short(self, app: App) -> bool:
        """Whether it has fewer pods in good order than it should."""
        if app.pods or not app.workload:
            return bool(app.missing_pods or self.troubled(app))
        return app.ready_pods < (app.workload.desired or 0)

    def lost(self, app: App) -> Pod | None:
        """In a table of pods, one that has failed beside others, or that will not go away."""
        ended = [pod for pod in app.ended if pod.partial]
        if any(pod.phase == "Succeeded" for pod in ended) or self.troubled(app):
            return None
        return next((pod for pod in ended if pod.phase == "Failed" or not app.pods), None)

    @cached_property
    def failed_jobs(self) -> dict[App, Condition]:
        """The jobs that have failed, each with its `Failed` condition. Of a schedule's runs, only
        the last counts. In a whole namespace, a job may be a leftover, so there its pods decide.
        """
        jobs = (app for app in self.apps if app.key.kind == "Job" and app.workload)
        last = {(app.namespace, workload_name(app.key)): app for app in jobs}
        failed = ((app, app.definition.conditions.get("Failed")) for app in last.values())
        return {
            app: condition
            for app, condition in failed
            if condition and condition.status == "True" and not self.lists_pods
        }

    @cached_property
    def secrets(self) -> list[str]:
        """The values of variables that are named like credentials."""
        specs = (spec for app in self.apps for spec in (app.spec, *(pod.spec for pod in app.pods)))
        variables = (
            v for s in specs for each in (*s.containers, *s.init_containers) for v in each.env
        )
        return [v.value for v in variables if v.value and names_a_secret(v.name)]

    def troubled(self, app: App) -> list[Pod]:
        """The app's pods that are not ready, or that have a failing container."""
        return [p for p in app.pods if not p.ready or any(map(self.is_failing, p.statuses))]

    def suspect(self, app: App) -> Pod | None:
        """The troubled pod to examine. One on a dead node shows only the node's trouble."""
        on_live_nodes = (pod for pod in self.troubled(app) if not self.is_down(pod.node))
        return next(on_live_nodes, None)

    def is_down(self, node: str) -> bool:
        """Whether a node's `Ready` condition is other than true. False if it is not known."""
        ready = self.nodes[node].conditions.get("Ready") if node in self.nodes else None
        return ready is not None and ready.status != "True"

    @cached_property
    def control_plane(self) -> list[str]:
        """The names of the nodes that are labelled as control plane, or that run the scheduler."""
        labelled = (
            name
            for name, node in self.nodes.items()
            if any(label in node.labels for label in _CONTROL_PLANE_LABELS)
            or node.labels.get("kubernetes.io/role") == "master"
        )
        hosting = (host for host, unit in self.units if unit.name == "kube-scheduler")
        return sorted({*labelled, *hosting})

    def fact(self, on: App | str, name: str, message: str, place: Place, **more: Any) -> Event:
        """An event for something that the objects show, citing `place`. Those of `more` that are
        attributes of an event become so, and the others its fields.
        """
        more |= self._without_made_up_names(more)
        own = {key: more.pop(key) for key in _ATTRIBUTES if more.get(key) is not None}
        fields = {key: value for key, value in more.items() if value is not None}
        if isinstance(on, App):
            fields = {"namespace": on.namespace, **self._targets(on), **fields}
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

    def _targets(self, app: App) -> dict[str, str]:
        """For a command: the `workload` to edit, and the `pods` whose log or variables to read."""

        def target(kind: str, name: str) -> str:
            return qualified_name(kind, self.cluster.stated_name(kind, name) or kind.upper())

        edited = app.definition.kind, app.definition.name
        if app.workload and app.workload.template_in:
            edited = app.workload.template_in
        elif app.key.kind == "Rollout":
            edited = app.key.kind, app.key.name
        pod = self.suspect(app) or next(iter(app.pods), None)
        running = (pod.kind, pod.name) if pod and edited[0] not in _WITH_PODS else edited
        # Most of a pod's spec cannot be changed, and its owner would make the next one as before.
        if edited[0] == "Pod" and app.key.kind in _WITH_TEMPLATE:
            edited = app.key.kind, app.key.name
        return {"workload": target(*edited), "pods": target(*running)}

    def _without_made_up_names(self, more: Mapping[str, Any]) -> dict[str, str | None]:
        pod, container = more.get("instance"), more.get("container")
        return {
            "instance": pod and self.cluster.stated_name("Pod", pod),
            "container": None if (pod, container) in self._unnamed_containers else container,
        }

    @cached_property
    def _unnamed_containers(self) -> set[tuple[str, str]]:
        """Each with its pod's name. An event that names the container bears the guess out."""
        pods = self.cluster.live(Pod)
        told = {(event.about.name, event.container) for event in self.cluster.events}
        return {(pod.name, name) for pod in pods for name in pod.unnamed_containers} - told

    def pod_called(self, pod: Pod) -> str:
        """The pod in a sentence: `pod NAME`, or `the pod` if the files do not name it."""
        return f"pod {pod.name}" if self.cluster.stated_name("Pod", pod.name) else "the pod"

    def container_called(self, pod: Pod, name: str) -> str:
        """The container in a sentence: `container NAME`, or `the container` if it is unnamed."""
        is_unnamed = (pod.name, name) in self._unnamed_containers
        return "the container" if is_unnamed else f"container {name}"

    def reported(self, on: App | str, name: str, event: ClusterEvent, **more: Any) -> Event:
        """A fact that quotes a cluster event about a state that still holds."""
        # With a strength, even of 0, no vocabulary takes the kubelet's words for the app's own.
        more = {
            "strength": 0.0,
            "reason": event.reason,
            "times": event.count,
            "container": event.container,
            **more,
        }
        time = min(event.first or event.last, self.time)
        # With no object beside it, the event and its raw record are the cluster's one statement.
        is_alone = isinstance(on, str) and event.about not in self.cluster.objects
        signal = Signal.CLUSTER if is_alone else Signal.EVENTS
        return self.fact(on, name, event.message, event.place, signal=signal, time=time, **more)


def _subject_of(event: ClusterEvent, cluster: Cluster) -> Key:
    """The object that an event counts for: its own, or the workload that owns that."""
    about = event.about
    if workload := cluster.get(Workload, about):
        return (cluster.workload_of(workload) or workload).key
    owner = cluster.deployment_of(about) if about.kind == "ReplicaSet" else None
    return owner.key if owner else about
