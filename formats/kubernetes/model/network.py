"""How traffic reaches pods: services, endpoints, routes and policies."""

from collections.abc import Mapping
from dataclasses import dataclass

from faultchain.formats.kubernetes.model.base import Object, Selector


@dataclass(frozen=True, slots=True, kw_only=True)
class ServicePort:
    name: str
    port: int
    target: int | str
    """A number, or the name of a container's port."""
    protocol: str
    app_protocol: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Service(Object):
    type: str
    selector: Mapping[str, str]
    """Empty when its endpoints are kept by hand."""
    ports: tuple[ServicePort, ...]
    cluster_ip: str
    """The text `None` for a headless service."""
    external_name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Endpoints(Object):
    """An Endpoints or an EndpointSlice. A service may have both, and several slices."""

    service: str
    empty: bool | None = None
    """Whether it lists no address at all, ready or not. None for a slice, which is only a part."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RouteRule:
    hosts: tuple[str, ...]
    path: str
    service: str
    """As written: a VirtualService may give `name.namespace.svc.cluster.local`."""
    namespace: str
    """Empty for the route's own."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Route(Object):
    """An Ingress, an HTTPRoute or a VirtualService."""

    rules: tuple[RouteRule, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class NetworkPolicy(Object):
    selector: Selector
    allows: Mapping[str, bool]
    """For `ingress` and `egress`, if it governs them: whether it lets any traffic pass."""
