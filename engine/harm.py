"""Who is hurt, and so which abnormal entities can be the cause of this incident."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from faultchain.core.events import Event, Signal
from faultchain.core.times import Window
from faultchain.engine.stages.collect import Observations
from faultchain.engine.stages.scope import Scope
from faultchain.graph.model import STORES
from faultchain.telemetry.detectors.finding_types import finding_type, is_harm, weight
from faultchain.telemetry.prepare.periods import START_ERROR

# A finding that ended with this share of the incident still to go is over.
OVER = 0.15
PLAIN_HARM = 0.5
_LATENCY, _ERRORS = ("latency_steady", "latency_rose"), ("errors_steady", "errors_rose")
_MEASURES_HARM = (*_LATENCY, *_ERRORS)


class Relevance(Enum):
    """How an entity stands to the harm, and what share of its score that leaves it."""

    ON_PATH = 1.0
    UNPLACED = 0.6
    """The graph does not say whether it can reach the symptom."""
    UNRELATED = 0.3
    """It cannot, so it never leads."""


@dataclass(frozen=True, slots=True)
class Harm:
    """The harm to users that an incident's findings show."""

    findings: Sequence[Event]
    measured: frozenset[str]
    """The entities whose latency and errors were both compared with their baseline."""
    counted: frozenset[str]
    """Those whose requests were counted, so that a change in any slice of them would show."""
    scope: Scope
    incident: Window

    @property
    def hurt(self) -> set[str]:
        return {each.entity for each in self.findings}

    @property
    def is_absent(self) -> bool:
        """Whether harm was measured, and there is none."""
        return bool(self.measured) and not self.findings

    @property
    def spares_users(self) -> bool:
        """Whether the requests at every way into the system were counted, and are no worse."""
        scope, graph = self.scope, self.scope.topology
        called = {name for name in scope.linked if graph.dependants(name)}
        ways_in = {scope.anchor} if scope.anchor else scope.linked - called - scope.consumers
        is_measured = bool(ways_in) and ways_in <= self.counted
        return is_measured and self.hurt.isdisjoint(ways_in | scope.consumers)

    def lateness(self, began: datetime) -> float:
        """How long after the first plain harm something began, as a share of the incident."""
        plain = (e.time for e in self.findings if weight(e) >= PLAIN_HARM and not e.signal.is_state)
        late = began - min(plain, default=began) - START_ERROR
        return min(max(late / (self.incident.length + START_ERROR), 0), 1)

    def relevance(self, entity: str) -> Relevance:
        scope, hurt = self.scope, self.hurt
        reached = scope.can_affect(entity) | {entity}
        if scope.anchor in reached or not scope.linked:
            return Relevance.ON_PATH
        if reached & scope.consumers & hurt and scope.anchor not in hurt:
            return Relevance.ON_PATH
        if reached.isdisjoint(scope.linked):
            # Spans would show its calls, and what has passed by itself is not what users feel.
            own = [each for each in self.findings if each.entity == entity]
            if entity in scope.consumers:
                return Relevance.UNPLACED
            is_apart = bool(own) and all(map(self._is_over, own))
            is_apart |= entity in scope.traced and not hurt.isdisjoint(scope.linked)
            is_apart |= scope.anchor in self.counted - hurt
            return Relevance.UNRELATED if is_apart else Relevance.UNPLACED
        if scope.anchor is None:
            return Relevance.ON_PATH
        is_known = {entity, scope.anchor} <= scope.traced and scope.anchor in hurt
        is_known &= reached.isdisjoint(scope.consumers)
        return Relevance.UNRELATED if is_known else Relevance.UNPLACED

    def _is_over(self, finding: Event) -> bool:
        left = self.incident.end - finding.last_seen
        return not finding.signal.is_state and left > OVER * self.incident.length


def find_harm(findings: Sequence[Event], observations: Observations, scope: Scope) -> Harm:
    """A store's own gauges tell of no user, unless the question is about that store."""
    incident, counted = observations.periods.incident, observations.counted()

    def is_felt(finding: Event) -> bool:
        return not _is_stores_gauge(finding) or finding.entity == scope.anchor

    compared = {(e.entity, e.name) for e in findings if e.name in _MEASURES_HARM and is_felt(e)}
    timed, failing = (
        {entity for entity, name in compared if name in names} for names in (_LATENCY, _ERRORS)
    )
    harm = [
        each for each in findings if is_harm(each) and (is_felt(each) or not (compared or counted))
    ]
    return Harm(harm, frozenset((timed & failing) | counted), frozenset(counted), scope, incident)


def stands_without_harm(finding: Event) -> bool:
    """Where nobody is hurt, a moving gauge is a remark, unless its resource is used up."""
    is_gauge = finding_type(finding).is_gauge or _is_stores_gauge(finding)
    return not is_gauge or finding.fields.get("at_capacity", False)


def _is_stores_gauge(finding: Event) -> bool:
    is_stores = finding.fields.get("entity_kind") in STORES and finding.signal is Signal.METRICS
    return is_stores and finding.name in _MEASURES_HARM
