"""The entities that a question may name: the stored graph's and the config file's, as one."""

from collections.abc import Iterable

from faultchain.engine.live.config import Config
from faultchain.graph.model import Entity, Spelling, to_millis
from faultchain.graph.names import MatchedBy
from faultchain.graph.scope import neighbourhood
from faultchain.graph.store import Graph
from faultchain.graph.topology import CALLS, RUNS_ON, Edge, Topology
from faultchain.telemetry.sources.data_store import Store
from faultchain.telemetry.sources.files import Files


class KnownEntities:
    """The entities of the stored graph and of the config file, as one index of names."""

    def __init__(self, config: Config, graph: Graph) -> None:
        self._graph = graph
        self._edges = [
            Edge(name, target, relation)
            for name, declared in config.entities.items()
            for relation, targets in ((CALLS, declared.calls), (RUNS_ON, declared.runs_on))
            for target in targets
        ]
        self._declared = {*config.entities, *(edge.target for edge in self._edges)}
        for source in config.sources.values():
            self._declared.update(source.logs if isinstance(source, Files) else ())
            self._declared.update([source.entity] if isinstance(source, Store) else ())
        aliases = [
            Spelling(alias, Entity(name), MatchedBy.ALIAS)
            for name, declared in config.entities.items()
            for alias in declared.aliases
        ]
        own = [Spelling(name, Entity(name)) for name in self._declared]
        self.names = graph.names().including([*own, *aliases])

    def everyone(self) -> list[str]:
        """The names of all known entities, sorted, each with its namespace if it has one."""
        stored = {each.entity.name for each in self._graph.backend.spellings(to_millis())}
        found = self.names.resolve_exactly(stored | self._declared).values()
        return sorted({str(entity) for each in found for entity in each.candidates})

    def around(self, entities: Iterable[Entity], namespace: str) -> Topology:
        """The config file's edges, with the stored graph's around these entities."""
        declared = Topology(self._edges)
        seeds = set(entities)
        needed = {name for seed in seeds for name in declared.downstream(seed.name)}
        found = self.names.resolve_exactly(needed, namespace).values()
        seeds |= {each.entity for each in found if each.entity}
        stored = neighbourhood(self._graph, seeds, namespace=namespace)
        edges = [Edge(one.name, other.name, relation) for one, relation, other in stored.edges]
        return Topology([*self._edges, *edges])
