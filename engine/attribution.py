"""Whose symptoms each abnormal entity can account for, along the graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from faultchain.core.events import Event
from faultchain.engine.hypothesis import Hypothesis
from faultchain.engine.stages.scope import Scope
from faultchain.graph.topology import CALLS
from faultchain.telemetry.detectors.finding_types import SYMPTOMS, Nature, blame, felt, nature
from faultchain.telemetry.detectors.strength import MATERIAL

# A caller's view of a service includes the network and retries, so it can be this much louder.
OUTSIDE_VIEW = 2.0
# Queues make a delay grow on its way up: a cause may show only this share of the time it costs.
SEED_OF_DELAY = 0.25
# With no graph, a direct fault of this strength may be behind any symptom. A weaker one is as
# likely to be a victim's strain.
PLAIN_FAULT = 0.6


@dataclass
class Profile:
    """One entity's strongest findings of each nature."""

    blamed: dict[Nature, float] = field(default_factory=lambda: defaultdict(float))
    """How much they point at it."""
    felt: dict[Nature, float] = field(default_factory=lambda: defaultdict(float))
    """How much they show that it suffered."""
    added_ms: float = 0
    """The time that its slow spans lost in all, if it has any."""
    members: list[str] = field(default_factory=list)
    """The entities whose symptoms one of its findings sums up."""
    never_ran: bool = False
    """So nothing that it calls can be what is wrong with it."""
    onset: datetime | None = None

    def add(self, kind: Nature, blamed: float, felt: float, event: Event) -> None:
        self.blamed[kind] = max(self.blamed[kind], blamed)
        self.felt[kind] = max(self.felt[kind], felt)
        if felt >= MATERIAL and kind is not Nature.CONTEXT and not event.signal.is_state:
            self.onset = min(self.onset or event.time, event.time)

    # The three below are read only once every finding has been added.
    @cached_property
    def trouble(self) -> float:
        return max(self.felt[kind] for kind in (*SYMPTOMS, Nature.DIRECT))

    @cached_property
    def symptom(self) -> float:
        return max(self.felt[kind] for kind in SYMPTOMS)

    @cached_property
    def inherited(self) -> float:
        """How much of its symptom is left for a dependency to explain, beside its own faults."""
        return max(self.symptom - self.blamed[Nature.DIRECT] ** 2, 0)

    def accounts_for(self, victim: "Profile", gain: float = 1) -> float:
        """The share of the victim's symptom that this entity's state could have caused."""
        passed = {
            kind: min(gain * max(self.blamed[kind], self.blamed[Nature.DIRECT]), victim.felt[kind])
            for kind in SYMPTOMS
        }
        if self.added_ms and victim.added_ms:
            passed[Nature.SLOW] *= min(self.added_ms / victim.added_ms / SEED_OF_DELAY, 1)
        # Squared, so that a faint blip in a dependency does not excuse a plain fault.
        return (max(passed.values()) / victim.symptom) ** 2 if victim.symptom else 0


def find_profiles(
    supported: Sequence[Hypothesis], findings: Sequence[Event], scope: Scope
) -> dict[str, Profile]:
    profiles: dict[str, Profile] = defaultdict(Profile)
    for finding in findings:
        traced = finding.entity in scope.traced
        if blamed := blame(finding, traced):
            profile = profiles[finding.entity]
            profile.add(nature(finding), blamed, felt(finding, traced), finding)
            profile.added_ms = max(profile.added_ms, finding.fields.get("added_ms", 0))
            profile.members += finding.fields.get("members", ())
            profile.never_ran |= finding.fields.get("never_ran", False)
    for each in supported:
        kind = Nature.FAILING if each.core.strength is None else Nature.CONTEXT
        kind = Nature.DIRECT if each.direct else kind
        profiles[each.component].add(kind, each.strength, each.strength, each.core)
    return dict(profiles)


def attribute(profiles: Mapping[str, Profile], scope: Scope) -> dict[str, dict[str, float]]:
    """For each entity, the share of its symptom that each other entity accounts for."""
    victims = {cause: _victims(cause, profiles, scope) for cause in profiles}
    shares: dict[str, dict[str, float]] = {entity: {} for entity in profiles}
    for cause, profile in profiles.items():
        for victim in victims[cause]:
            # In a cycle each could excuse the other: only the louder does.
            if cause not in victims[victim] or profile.trouble > profiles[victim].trouble:
                shares[victim][cause] = profile.accounts_for(profiles[victim])
        for service in sorted(_may_stand_for(cause, scope) & profiles.keys()):
            shares[cause][service] = profiles[service].accounts_for(profile, OUTSIDE_VIEW)
    for cause, profile in profiles.items():
        for member in profiles.keys() & profile.members:
            shares[member][cause], shares[cause][member] = 1, 0
    return shares


def _victims(cause: str, profiles: Mapping[str, Profile], scope: Scope) -> set[str]:
    reached = scope.can_affect(cause) & profiles.keys()
    if profiles[cause].blamed[Nature.DIRECT] >= PLAIN_FAULT and not scope.topology.edges:
        reached = profiles.keys() - {cause}
    graph = scope.topology
    hosted = set(graph.dependants(cause)) - set(graph.dependants(cause, CALLS))
    return {name for name in reached if name in hosted or not profiles[name].never_ran}


def _may_stand_for(entity: str, scope: Scope) -> set[str]:
    """A dead end that only one caller sees may be its address for a better-known dependency."""
    graph = scope.topology

    def is_dead_end(name: str) -> bool:
        alone = len(graph.dependants(name)) == 1 and not graph.dependencies(name)
        return alone and name not in scope.from_inside

    if not is_dead_end(entity):
        return set()
    (caller,) = graph.dependants(entity)
    return {sibling for sibling in graph.dependencies(caller, CALLS) if not is_dead_end(sibling)}
