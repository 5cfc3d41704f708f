"""One thing under several names is one entity: a replica's log, a DNS name, a product's name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import polars as pl

from faultchain.graph.kinds import Product, product_called
from faultchain.graph.spelling import workload_of
from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.model import Bundle

_ADDRESS = re.compile(r"(?:[\w+.-]+://)?(?:[^@/]*@)?(\[[^\]]*\]|[^:/?#]*)(?::(\d+))?(?:[/?#].*)?")
_CLUSTER_DNS = re.compile(r"(?:[\w-]+\.)??([\w-]+)\.[\w-]+\.svc(?:\.[\w.-]*)?")
_LOOPBACK = re.compile(r"localhost|127\.[0-9.]+|0\.0\.0\.0|\[?::1?\]?|")
_IP = re.compile(r"[0-9.]+|\[.*\]")
_NUMBERED = re.compile(r"(.+?)[-_]\d{1,3}")
# An exporter, or one of several logs, is named for what it tells of.
_TELLS_OF = re.compile(r"(?:prometheus-)?(.+?)[-_.](?:exporter|errors?|access|slow)")
# What follows a service's name in a private zone. `api.example.com` is not the service `api`.
_PRIVATE_ZONE = re.compile(r"[\w-]+|(?:.*\.)?(?:local|internal|lan|consul|localdomain|corp)")
_PROXIES = ("nginx", "haproxy", "apache", "httpd", "envoy", "traefik")
_PUBLIC_ZONE = re.compile(r"com|net|org|io|dev|ai|co|app|cloud|example|test")


@dataclass(slots=True)
class Aliases:
    """The entities of an incident, and the other ways in which its data spells them."""

    entities: set[str]
    others: dict[str, str] = field(default_factory=dict)
    """The entity that each instance, address or merged name stands for."""
    products: dict[str, Product] = field(default_factory=dict)
    """Of the data stores and brokers that spans name."""

    def find(self, address: str) -> str | None:
        """The known entity that a name, an address or a URL stands for."""
        host, port = split_address(address)
        label, _, zone = host.partition(".")
        forms = [address, f"{host}:{port}"]
        is_own_host = _LOOPBACK.fullmatch(host)
        if not is_own_host:
            forms += [host, local_name(host)]
        if not is_own_host and not _IP.fullmatch(host) and _is_private(zone):
            numbered = _NUMBERED.fullmatch(label)
            forms += [label, workload_of(label) or "", numbered[1] if numbered else ""]
        known = (self.others.get(form, form) for form in forms)
        found = next((name for name in known if name in self.entities), None)
        product = product_called(address)
        stores = [name for name, each in self.products.items() if each is product]
        return found or (stores[0] if len(stores) == 1 else None)

    def name(self, address: str | None, system: str | None = None) -> str | None:
        """As `find`, or else a name for the new entity that is called there."""
        if address and (found := self.find(address)):
            return found
        host, port = split_address(address or "")
        if system and _LOOPBACK.fullmatch(host):
            return self.others.get(system, system)
        has_no_name = _LOOPBACK.fullmatch(host) or _IP.fullmatch(host)
        return (f"{host}:{port}" if host and port and has_no_name else local_name(host)) or None


def split_address(address: str) -> tuple[str, str]:
    """The host and the port, which may be empty."""
    found = _ADDRESS.fullmatch(address)
    return (found[1].rstrip("."), found[2] or "") if found else (address, "")


def local_name(host: str) -> str:
    """`cart` for `cart.shop.svc.cluster.local`. Any other name stays."""
    found = _CLUSTER_DNS.fullmatch(host)
    return found[1] if found else host


def is_outside(host: str) -> bool:
    """Whether it is a name in a public DNS zone."""
    zone = host.partition(".")[2]
    return bool(re.fullmatch(r"[\w.-]+\.[a-z]{2,}", host)) and not _is_private(zone)


def with_one_name_each(bundle: Bundle) -> tuple[Bundle, Aliases]:
    """The bundle with its entities merged, and the peers of its spans named as entities."""
    # Hashes are quicker to compare than texts.
    is_first = (pl.col("entity").hash(1) ^ pl.col("instance").hash(2)).is_first_distinct()
    pairs = [table.select("entity", "instance").filter(is_first) for table in bundle.tables]
    in_metrics, in_spans, in_logs, in_records = (set(each["entity"]) for each in pairs)
    anchor = bundle.incident.entity
    # These were named on purpose, so `search-2` among them is a service of its own.
    declared = in_spans | {name for edge in bundle.edges for name in edge[:2]}
    declared |= bundle.snapshot.entities if bundle.snapshot else set()
    observed = in_metrics | in_logs | in_records
    aliases = Aliases(declared | observed, _instances(row for each in pairs for row in each.rows()))
    merged, replicas = _merged(aliases, declared, anchor)
    aliases.entities = {merged.get(name, name) for name in aliases.entities}
    aliases.others = {name: merged.get(to, to) for name, to in aliases.others.items()} | merged

    calls = bundle.spans.select("peer", "system")
    has_calls = calls.null_count().row(0) != (len(calls), len(calls))
    called = calls.unique().rows() if has_calls else []
    peers = {call: name for call in called if (name := aliases.name(*call))}
    for (_, system), name in sorted(peers.items(), key=str):
        if product := product_called(system):
            aliases.products.setdefault(name, product)
    same = _same_product(aliases, declared, {merged.get(name, name) for name in observed})
    merged = {name: same.get(to, to) for name, to in merged.items()} | same
    peers = {call: same.get(name, name) for call, name in peers.items()}
    aliases.products = {same.get(name, name): each for name, each in aliases.products.items()}
    aliases.entities = (aliases.entities - same.keys()) | set(peers.values())
    aliases.others = {name: same.get(to, to) for name, to in aliases.others.items()} | same
    aliases.others |= {address: name for (address, _), name in peers.items() if address}
    if anchor:
        anchor = anchor if anchor in aliases.entities else aliases.find(anchor) or anchor
    bundle = replace(
        bundle,
        incident=replace(bundle.incident, entity=anchor),
        spans=_with_peers(bundle.spans, peers),
    )
    return _renamed(bundle, merged, replicas), aliases


def _is_private(zone: str) -> bool:
    return not zone or (bool(_PRIVATE_ZONE.fullmatch(zone)) and not _PUBLIC_ZONE.fullmatch(zone))


def _instances(pairs: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """The entity of each instance, and of its host, where only one entity has it."""
    owners = defaultdict(set)
    for entity, instance in pairs:
        if instance:
            owners[instance].add(entity)
            owners[split_address(instance)[0]].add(entity)
    return {name: min(own) for name, own in owners.items() if len(own) == 1}


def _merged(
    aliases: Aliases, declared: Collection[str], anchor: str | None
) -> tuple[dict[str, str], set[str]]:
    """The entity that each other name is merged into, and which of those names are replicas."""
    names, merged, replicas = aliases.entities, {}, set()
    # A node may be the `instance` of a service, and is an entity all the same.
    aliases.others = {name: to for name, to in aliases.others.items() if name not in names}
    qualified = {name: _unqualified(name) for name in names}
    uses = Counter(qualified[name] for name in names if qualified[name] != name)
    for name, local in qualified.items():
        is_sure = local in names or ".svc" in name
        # Namesakes in two namespaces are two things.
        if local != name and uses[local] == 1 and is_sure:
            merged[name] = local
        elif name not in declared and (subject := _subject_of(name, names)):
            merged[name] = subject
        elif name not in declared:
            host = name.rpartition("@")[2]
            numbered = _NUMBERED.fullmatch(host)
            bases = (host, workload_of(host), numbered and numbered[1])
            known = (base for base in bases if base != name and (base in names or base == anchor))
            if base := next(filter(None, known), None):
                merged[name] = base
                replicas.add(name)
    return {name: merged.get(to, to) for name, to in merged.items()}, replicas


def _subject_of(name: str, names: Collection[str]) -> str | None:
    """`redis` for `redis-exporter`, and `nginx` for `nginx-access`."""
    subject = found[1] if (found := _TELLS_OF.fullmatch(name)) else ""
    is_server = product_called(subject) or subject in _PROXIES
    return subject if is_server or subject in names else None


def _unqualified(name: str) -> str:
    """Without its namespace, whether that comes first or is part of a DNS name."""
    found = re.fullmatch(r"[\w-]+/([\w.-]+)", name)
    return found[1] if found else local_name(re.sub(r"(?<=[a-z]):\d+$", "", name))


def _same_product(aliases: Aliases, declared: set[str], observed: set[str]) -> dict[str, str]:
    """Joins a log or an exporter that has only a product's name to the one such store."""
    same: dict[str, str] = {}
    bare: dict[Product, list[str]] = defaultdict(list)
    for name in sorted(observed | declared, key=lambda name: (name not in declared, name)):
        if product := product_called(name.partition("@")[0]):
            bare[product].append(name)
    for product, names in bare.items():
        called = [name for name, each in aliases.products.items() if each == product]
        kept = names[0]
        if len(called) == 1 and called[0] not in observed | declared:
            has_own_name = not (product_called(called[0]) or _IP.match(called[0]))
            kept = called[0] if has_own_name and kept not in declared else kept
            same[called[0]] = kept
        same |= {name: kept for name in names if name not in declared}
    return {name: kept for name, kept in same.items() if name != kept}


def _with_peers(
    spans: pl.DataFrame, peers: Mapping[tuple[str | None, str | None], str]
) -> pl.DataFrame:
    if not peers:
        return spans
    columns = ("peer", "system")
    schema = dict.fromkeys((*columns, "name"), pl.String)
    names = pl.DataFrame([(*call, name) for call, name in peers.items()], schema, orient="row")
    named = spans.select(columns).join(
        names, columns, "left", nulls_equal=True, maintain_order="left"
    )
    return spans.with_columns(peer=named["name"])


def _renamed(bundle: Bundle, merged: Mapping[str, str], replicas: Collection[str]) -> Bundle:
    if not merged:
        return bundle
    entity = pl.col("entity")
    instance = pl.coalesce("instance", pl.when(entity.is_in(list(replicas))).then(entity))
    metrics, spans, logs, records = (
        table.with_columns(entity.replace(merged), instance=instance) for table in bundle.tables
    )
    edges = tuple(Edge(merged.get(a, a), merged.get(b, b), by) for a, b, by in bundle.edges)
    return replace(bundle, edges=edges, metrics=metrics, spans=spans, logs=logs, records=records)
