"""Services, endpoints, routes and policies."""

from faultchain.formats.kubernetes.build.shared import Common, selector
from faultchain.formats.kubernetes.model import (
    Endpoints,
    NetworkPolicy,
    Route,
    RouteRule,
    Service,
    ServicePort,
)
from faultchain.formats.kubernetes.values import (
    Body,
    count,
    each,
    part,
    port,
    shown,
    text,
    text_map,
    texts,
)


def service(body: Body, common: Common) -> Service:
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
                app_protocol=shown(raw.get("appProtocol"), text),
            )
            for raw in each(spec, "ports")
        ),
        cluster_ip=text(spec.get("clusterIP")),
        external_name=text(spec.get("externalName")),
    )


def endpoints(body: Body, common: Common) -> Endpoints:
    return Endpoints(**common, service=common["name"], empty=not body.get("subsets"))


def endpoint_slice(_: Body, common: Common) -> Endpoints:
    return Endpoints(**common, service=common["labels"].get("kubernetes.io/service-name", ""))


def ingress(body: Body, common: Common) -> Route:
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


def http_route(body: Body, common: Common) -> Route:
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


def virtual_service(body: Body, common: Common) -> Route:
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


def policy(body: Body, common: Common) -> NetworkPolicy:
    spec = part(body, "spec")
    implied = ("Ingress", "Egress") if spec.get("egress") else ("Ingress",)
    directions = [name.lower() for name in texts(spec.get("policyTypes")) or implied]
    return NetworkPolicy(
        **common,
        selector=selector(spec.get("podSelector")),
        allows={name: bool(each(spec, name)) for name in directions},
    )
