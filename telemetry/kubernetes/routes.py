"""The apps that an ingress or a mesh's route sends its requests to."""

from collections import defaultdict
from collections.abc import Iterator

from faultchain.formats.kubernetes.model import Route, RouteRule
from faultchain.telemetry.kubernetes.addresses import resolve
from faultchain.telemetry.kubernetes.apps import App
from faultchain.telemetry.kubernetes.snapshot import Snapshot


def host_of(rule: RouteRule) -> str:
    """Its service, as a pod in the route's namespace would name it."""
    return ".".join(filter(None, (rule.service, rule.namespace)))


def sole_backends(snapshot: Snapshot) -> Iterator[App]:
    """Each app that alone serves some path. A canary shares its path, and so is not one."""
    backends: dict[tuple[str, tuple[str, ...], str], set[App | None]] = defaultdict(set)
    for route in snapshot.cluster.live(Route):
        for rule in route.rules:
            service, _ = resolve(host_of(rule), route.namespace, snapshot)
            apps = snapshot.selected_by(service) if service else []
            backends[route.namespace, rule.hosts, rule.path].update(apps or [None])
    for serving in backends.values():
        if len(serving) == 1:
            yield from filter(None, serving)
