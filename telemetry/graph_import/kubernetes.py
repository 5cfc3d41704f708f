"""Kubernetes objects, live or only declared, as claims for the stored graph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from faultchain.core.errors import InputError
from faultchain.formats.kubernetes.contents import UnreadGap
from faultchain.formats.kubernetes.kinds import qualified_name
from faultchain.formats.kubernetes.model import Key, Object, Route, Service
from faultchain.formats.kubernetes.reader import UndatedEventsGap, read_cluster
from faultchain.formats.topology.addresses import LONGEST_VALUE, possible_hosts
from faultchain.formats.topology.files import File
from faultchain.graph.importers.draft import FileClaims, ImportFormat
from faultchain.graph.kinds import kind_of_image
from faultchain.graph.model import IN_NAMESPACE, INSTANCE_OF, Entity, EntityKind
from faultchain.telemetry.kubernetes.addresses import environment_of, readings_of, resolve
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.edges import relations_of
from faultchain.telemetry.kubernetes.snapshot import Snapshot

_VARIABLE = re.compile(r"\$\(([\w.-]+)\)")
# `kafka-0` means the stateful set `kafka`. Of more replicas than this, the pods must be listed.
_MOST_ORDINALS = 100


def _is_kubernetes(file: File) -> bool:
    wrappers = (each for each in file.documents if isinstance(each, dict) and "items" in each)
    return any(str(each.get("kind")).endswith("List") for each in wrappers) or any(
        "backstage.io/" not in str(each.get("apiVersion"))
        and isinstance(each.get("metadata"), dict)
        and ("apiVersion" in each or "spec" in each)
        for each in file.objects
    )


def _read(drafts: Sequence[FileClaims]) -> None:
    cluster = read_cluster((draft.file.name, draft.file.data) for draft in drafts)
    problems = [gap for gap in cluster.gaps if isinstance(gap, UnreadGap)]
    if problems and not cluster.objects:
        place, _, problem = problems[0].partition(": ")
        raise InputError(place, problem, "Correct it there.")
    for draft in drafts:
        draft.skipped += [gap for gap in problems if gap.startswith(f"{draft.file.name}:")]
    drafts[0].notes += [e for e in cluster.gaps if not isinstance(e, UnreadGap | UndatedEventsGap)]
    # The graph takes a manifest at its word.
    declared = {key: replace(each, live=True) for key, each in cluster.objects.items()}
    _Importer(Snapshot(replace(cluster, objects=declared)), drafts).add_all()


class _Importer:
    def __init__(self, snapshot: Snapshot, drafts: Sequence[FileClaims]) -> None:
        self._snapshot = snapshot
        self._drafts = {draft.file.name: draft for draft in drafts}
        self._default = drafts[0].namespace or "default"
        self._workloads = {app.key.name for app in snapshot.apps}

    def add_all(self) -> None:
        snapshot = self._snapshot
        for node in snapshot.nodes.values():
            self._draft(node).entity(
                node.name, kind=EntityKind.HOST, aliases=node.addresses.values()
            )
        for app in snapshot.apps:
            self._add_app(app)
        for service in snapshot.services.values():
            for entity in self._entities_of(service):
                self._draft(service).entity(*entity, aliases=[service.name])
        for route in snapshot.cluster.live(Route):
            self._add_route(route)

    def _add_app(self, app: App) -> None:
        draft, containers = self._draft(app.definition), app.spec.containers
        kind = kind_of_image(containers[0].image) if containers else None
        entity = draft.entity(*self._in(app.definition, app.key.name), kind)
        for source, relation, target, shown_by in relations_of(app):
            # A namespace and a workload of one name would be taken for one thing.
            if relation != IN_NAMESPACE or entity.namespace not in self._workloads:
                own = self._draft(shown_by)
                own.relate(self._declare(source, own), relation, self._declare(target, own))
        if app.workload and app.key.kind == "StatefulSet":
            for ordinal in range(min(app.workload.desired or 1, _MOST_ORDINALS)):
                pod_name = f"{entity.name}-{ordinal}"
                draft.relate(draft.entity(pod_name, entity.namespace), INSTANCE_OF, entity)
        for host in self._hosts(app):
            if callees := self._behind(host, app.namespace):
                for callee in callees if entity not in callees else ():
                    draft.call(entity, callee)
            else:
                readings = readings_of(host, entity.namespace)
                draft.addresses.append((entity, [Entity(name, at) for at, name in readings]))

    def _declare(self, end: App | Key, draft: FileClaims) -> Entity:
        kind, namespace, name = end.key if isinstance(end, App) else end
        if kind == "Namespace":
            entity = Entity(self._namespace(name))
            draft.kinds[entity] = EntityKind.NAMESPACE.value
            return entity
        host = EntityKind.HOST if kind == "Node" else None
        return draft.entity(name, self._namespace(namespace), host)

    def _add_route(self, route: Route) -> None:
        draft = self._draft(route)
        name = qualified_name(route.kind, route.name)
        gateway = draft.entity(*self._in(route, name), EntityKind.GATEWAY)
        for rule in route.rules:
            namespace = rule.namespace or route.namespace
            readings = readings_of(rule.service, self._namespace(namespace))[-1:]
            unlisted = [Entity(name, within) for within, name in readings]
            for target in self._behind(rule.service, namespace) or unlisted:
                draft.relate(gateway, "routes_to", draft.entity(*target))

    def _hosts(self, app: App) -> Iterator[str]:
        for container in (*app.spec.init_containers, *app.spec.containers):
            values: dict[str, str] = {}
            for name, setting in environment_of(container, app, self._snapshot):
                values[name] = _expanded(setting.value, values)
            command = [_expanded(part, values) for part in (*container.command, *container.args)]
            yield from possible_hosts(values.items(), command)

    def _behind(self, host: str, namespace: str) -> list[Entity]:
        service, _ = resolve(host, namespace, self._snapshot)
        return self._entities_of(service) if service else []

    def _entities_of(self, service: Service) -> list[Entity]:
        names = [app.key.name for app in self._snapshot.behind(service)] or [service.name]
        return [self._in(service, name) for name in names]

    def _draft(self, item: Object) -> FileClaims:
        return self._drafts[item.origin.file]

    def _in(self, item: Object, name: str) -> Entity:
        return Entity(name, self._namespace(item.namespace))

    def _namespace(self, stated: str) -> str:
        return self._default if stated == "default" else stated


def _expanded(text: str, values: dict[str, str]) -> str:
    """`$(NAME)` is a variable that was defined earlier."""
    return _VARIABLE.sub(lambda found: values.get(found[1], found[0]), text)[:LONGEST_VALUE]


KUBERNETES = ImportFormat("Kubernetes", _is_kubernetes, _read)
