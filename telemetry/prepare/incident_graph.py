"""The incident's graph: the edges and kinds of every source at once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl

from faultchain.formats.series_labels import unbraced
from faultchain.graph.kinds import Product, kind_of, product_called, product_in
from faultchain.graph.model import STORES, EntityKind
from faultchain.graph.topology import CALLS, CONSUMES, PUBLISHES, RUNS_ON, Edge, Topology
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.prepare.aliases import Aliases, is_outside
from faultchain.telemetry.prepare.call_tree import call_edges
from faultchain.telemetry.prepare.requests import ANY_DATABASE, caller_in
from faultchain.telemetry.prepare.series import Series

# The metrics of client libraries' pools, by what they connect to.
_POOLS = {
    ANY_DATABASE: r"^(?:hikaricp|jdbc|r2dbc|go_sql|db_client|db_pool|sqlalchemy|npgsql|pgxpool)_",
    "mongodb": r"^mongodb_driver_",
    "redis": r"^(?:lettuce|jedis|redis_pool)_",
}


@dataclass(slots=True)
class IncidentGraph:
    """The incident's entities and edges. It grows as each source is read, since a later one names
    its peers by the earlier ones.
    """

    aliases: Aliases
    edges: set[Edge]
    traced: set[str]
    stated: dict[str, EntityKind] = field(default_factory=dict)

    def product(self, entity: str) -> Product | None:
        """The store or broker product that an entity is; None if unknown, or if it has spans."""
        if entity in self.traced:
            return None
        is_store = kind_of(entity) in STORES
        return self.aliases.products.get(entity) or (product_in(entity) if is_store else None)

    def kind(self, entity: str) -> EntityKind:
        """An entity's kind: as stated, or else from its product or name. The default is service."""
        if product := self.product(entity):
            return self.stated.get(entity) or product.kind
        if entity in self.stated or entity in self.traced:
            return self.stated.get(entity, EntityKind.SERVICE)
        if is_outside(entity):
            return EntityKind.EXTERNAL
        named = kind_of(entity)
        return named if named and named in STORES else EntityKind.SERVICE

    def dependencies(self, entity: str) -> set[str]:
        """The entities that this one has an edge to, other than the nodes that it runs on."""
        return {to for name, to, relation in self.edges if name == entity and relation != RUNS_ON}

    def store_of(self, entity: str, system: str) -> str | None:
        """The one store of that product which the entity uses, or else the only one there is."""
        product = product_called(system)
        kind = product.kind if product else EntityKind.DATABASE if system == ANY_DATABASE else None
        for among in (self.dependencies(entity), self.aliases.entities - {entity}):
            fitting = [
                name
                for name in among
                if (own := self.product(name)) is product is not None
                or (self.kind(name) == kind and None in (own, product))
            ]
            if fitting:
                return fitting[0] if len(fitting) == 1 else None
        return None

    def add(self, edges: Iterable[Edge]) -> None:
        """Adds the edges, and makes both ends of each a known entity."""
        for edge in edges:
            self.edges.add(edge)
            self.aliases.entities.update(edge[:2])

    def topology(self) -> Topology:
        """The graph so far as a `Topology`, with the kind of every entity."""
        kinds = {name: self.kind(name) for name in self.aliases.entities}
        for _, target, relation in self.edges:
            if relation == RUNS_ON:
                kinds[target] = EntityKind.HOST
            elif relation in (PUBLISHES, CONSUMES) and kinds[target] not in STORES:
                kinds[target] = EntityKind.QUEUE
        return Topology(self.edges, kinds)


def find_graph(
    bundle: Bundle, aliases: Aliases, tree: pl.DataFrame, series: Series
) -> IncidentGraph:
    """Builds the incident's graph from the bundle's edges, its spans and its metrics' labels."""
    graph = IncidentGraph(aliases, set(), set(tree["entity"].unique()), dict(bundle.kinds))
    graph.add([*bundle.edges, *call_edges(tree)])
    # A peer that turned out to be an address of a traced service is no entity.
    placed = {name for edge in graph.edges for name in edge[:2]}
    aliases.entities -= set(tree["peer"].drop_nulls().unique()) - placed - graph.traced
    metrics = series.catalogue.select("entity", "name").unique().sort("entity", "name").rows()
    for entity, product in _exported_products(metrics):
        aliases.products.setdefault(entity, product)
    graph.add(
        Edge(caller, entity)
        for entity, metric in metrics
        if "{" in metric and (caller := caller_in(unbraced(metric)[1], aliases))
    )
    return graph


def add_pooled_stores(series: Series, graph: IncidentGraph) -> None:
    """Adds an edge from each entity with connection-pool metrics to its store, if only one can be
    meant.
    """
    for system, pattern in _POOLS.items():
        pooled = series.catalogue["entity"].filter(series.catalogue["metric"].str.contains(pattern))
        users = sorted(set(pooled) - graph.traced)
        graph.add([Edge(name, store) for name in users if (store := graph.store_of(name, system))])


def with_counted_calls(counters: pl.DataFrame, graph: IncidentGraph) -> pl.DataFrame:
    """Names the callee of each counter that knows only its product, and adds all their edges."""
    calls = counters.filter(~pl.col("entry")).select("entity", "callee", "system").unique().rows()
    for _, callee, system in calls:
        if callee and (product := product_called(system)):
            graph.aliases.products.setdefault(callee, product)
    graph.add(_call(entity, callee, graph) for entity, callee, _ in calls if callee)
    stores = [
        (entity, system, store)
        for entity, callee, system in calls
        if not callee and system and (store := graph.store_of(entity, system))
    ]
    if not stores:
        return counters
    graph.add([_call(entity, store, graph) for entity, _, store in stores])
    named = pl.DataFrame(stores, ["entity", "system", "store"], orient="row")
    return counters.join(named, ["entity", "system"], "left").with_columns(
        callee=pl.coalesce("callee", "store")
    )


def _call(entity: str, callee: str, graph: IncidentGraph) -> Edge:
    return Edge(entity, callee, PUBLISHES if graph.kind(callee) is EntityKind.QUEUE else CALLS)


def _exported_products(metrics: Iterable[tuple[str, str]]) -> Iterator[tuple[str, Product]]:
    """An entity is a product if most of its metrics are that product's exporter's."""
    prefixes: dict[str, Counter[Product | None]] = defaultdict(Counter)
    for entity, metric in metrics:
        # A consumer group's series are the broker's word about its client.
        if not metric.startswith(("container_", "kube_")):
            prefix = "" if "consumer" in metric else metric.partition("_")[0]
            prefixes[entity][product_called(prefix)] += 1
    for entity, counts in prefixes.items():
        ((product, count),) = counts.most_common(1)
        if product and 2 * count > counts.total():
            yield entity, product
