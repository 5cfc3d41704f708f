"""Scope: the entities that a diagnosis may mention, and how a fault can travel between them."""

from dataclasses import dataclass

import polars as pl

from faultchain.core.events import Signal
from faultchain.engine.stages.collect import Observations
from faultchain.graph.topology import Topology
from faultchain.telemetry.detectors.metrics import RESOURCES


@dataclass(frozen=True, slots=True)
class Scope:
    entities: frozenset[str]
    topology: Topology
    anchor: str | None = None
    """Where the symptom was seen."""
    observed: frozenset[str] = frozenset()
    """The entities that the data speaks of, and not the graph alone."""
    traced: frozenset[str] = frozenset()
    """The entities that have spans."""
    from_inside: frozenset[str] = frozenset()
    """Those with spans, logs or resource metrics of their own, not only their callers' timings."""

    def can_affect(self, entity: str) -> set[str]:
        """The entities that a fault in `entity` can reach.

        Where the graph does not place the anchor, anything may be behind it.
        """
        reached = self.topology.upstream(entity)
        if self.anchor and self.anchor != entity and not self.places(self.anchor):
            reached.add(self.anchor)
        return reached

    def on_path(self, entity: str) -> bool:
        """Whether a fault in `entity` can reach the symptom."""
        return self.anchor in (None, entity) or self.anchor in self.can_affect(entity)

    def places(self, *entities: str) -> bool:
        return all(entity in self.topology for entity in entities)


def find_scope(observations: Observations) -> Scope:
    """The anchor's part of the graph, and whatever was observed that the graph does not place."""
    topology, anchor = observations.topology, observations.bundle.incident.entity
    observed = set(observations.coverage["entity"])
    if anchor and anchor in topology:
        entities = topology.connected(anchor) | (observed - topology.entities)
    else:
        entities = observed | topology.entities
    traced = observations.recorded_for(Signal.SPANS)
    measured = observations.series.catalogue.filter(pl.col("kind").is_in(RESOURCES))["entity"]
    return Scope(
        frozenset(entities),
        topology,
        anchor if anchor in entities else None,
        frozenset(observed),
        frozenset(traced),
        frozenset(traced | observations.recorded_for(Signal.LOGS) | set(measured)),
    )
