"""Who is hurt, and so which abnormal entities can be the cause of this incident."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from enum import Enum
from functools import cached_property

from faultchain.core.events import Event, Signal
from faultchain.core.times import Window
from faultchain.engine.stages.collect import Observations
from faultchain.engine.stages.scope import Scope
from faultchain.graph.model import STORES
from faultchain.graph.spelling import parts_of
from faultchain.telemetry.detectors.finding_types import finding_type, is_harm, weight
from faultchain.telemetry.prepare.coverage import is_text_only
from faultchain.telemetry.prepare.periods import START_ERROR

# A finding that ended with this share of the incident still to go is over.
OVER = 0.15
PLAIN_HARM = 0.5
_LATENCY, _ERRORS = ("latency_steady", "latency_rose"), ("errors_steady", "errors_rose")
_MEASURES_HARM = (*_LATENCY, *_ERRORS)
# An error of this sort may be any broken workload's doing, though it does not say whose.
_FAILED_CALL = re.compile(r"(?i)connect|timed? ?out|unavailable|unreachable|upstream|\b50[234]\b")


class Relevance(Enum):
    """How an entity stands to the harm, and what share of its score that leaves it."""

    ON_PATH = 1.0
    UNPLACED = 0.6
    """The graph does not say whether it can reach the symptom."""
    UNRELATED = 0.3
    """It cannot, so it never leads."""


@dataclass(frozen=True)
class _ScopeWithBystanders(Scope):
    bystanders: frozenset[str] = frozenset()
    """The cluster's objects that nothing ties to the anchor, and that cannot account for it."""

    def can_affect(self, entity: str) -> set[str]:
        return super().can_affect(entity) - ({self.anchor} if entity in self.bystanders else set())


@dataclass(frozen=True)
class Harm:
    """The harm to users that an incident's findings show."""

    findings: Sequence[Event]
    measured: frozenset[str]
    """The entities whose latency and errors were both compared with their baseline."""
    counted: frozenset[str]
    """Those whose requests were counted, so that a change in any slice of them would show."""
    scope: Scope
    incident: Window

    @cached_property
    def hurt(self) -> set[str]:
        """The entities that have a finding of harm."""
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

    @cached_property
    def _first_plain(self) -> datetime | None:
        plain = (e.time for e in self.findings if weight(e) >= PLAIN_HARM and not e.signal.is_state)
        return min(plain, default=None)

    def lateness(self, began: datetime) -> float:
        """How long after the first plain harm something began, as a share of the incident."""
        late = began - (self._first_plain or began) - START_ERROR
        return min(max(late / (self.incident.length + START_ERROR), 0), 1)

    def relevance(self, entity: str) -> Relevance:
        """Whether a fault in this entity can reach the symptom, cannot, or is not known to."""
        scope, hurt = self.scope, self.hurt
        if isinstance(scope, _ScopeWithBystanders) and entity in scope.bystanders:
            return Relevance.UNRELATED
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
    """The harm that the findings show, and where it was measured. A store's own gauges tell of no
    user, unless the question is about that store.
    """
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
    if bystanders := _bystanders(findings, observations):
        own = {each.name: getattr(scope, each.name) for each in fields(scope)}
        scope = _ScopeWithBystanders(**own, bystanders=bystanders)
    return Harm(harm, frozenset((timed & failing) | counted), frozenset(counted), scope, incident)


def _bystanders(findings: Sequence[Event], observations: Observations) -> frozenset[str]:
    """Any cluster has something broken in it. That it is in the same listing ties it to nothing."""
    bundle, graph = observations.bundle, observations.topology
    snapshot, anchor = bundle.snapshot, bundle.incident.entity
    # Metrics and spans show how trouble travels, and are judged by that.
    if not snapshot or not anchor or not is_text_only(bundle):
        return frozenset()
    own = [each for each in findings if each.entity == anchor]
    never_ran = any(each.fields.get("never_ran") for each in own)
    # A workload that runs and suffers may call anything, and its description need not show what.
    runs = any(app.name == anchor for app in snapshot.apps) and not never_ran
    is_own_fault = any(each.name == "image_not_pulled" or _was_killed(each) for each in own)
    if runs and not is_own_fault and not looks_well(findings, observations):
        return frozenset()
    if any(_FAILED_CALL.search(each.message) for each in own if each.signal is Signal.LOGS):
        return frozenset()
    # Everything may depend on these.
    shared = {each.entity for each in findings if each.name in ("node_not_ready", "unit_down")}
    shared |= {each.entity for each in findings if each.fields.get("namespace") == "kube-system"}
    akin = {name for name in snapshot.entities if _is_akin(name, anchor)}
    akin |= {app.name for app in snapshot.apps if app.namespace == anchor}
    tied = akin.union(shared, graph.downstream(anchor), *map(graph.downstream, akin))
    return frozenset(
        name for name in snapshot.entities - tied if anchor not in graph.downstream(name)
    )


def looks_well(findings: Sequence[Event], observations: Observations) -> bool:
    """Whether the incident's entity is a workload with ready pods, and nothing abnormal."""
    snapshot, anchor = observations.bundle.snapshot, observations.bundle.incident.entity
    if not snapshot or any(each.strength for each in findings if each.entity == anchor):
        return False
    apps = (app for app in snapshot.apps if app.name == anchor and not app.is_job)
    return any((app.pods or app.ready_pods) and not snapshot.is_short(app) for app in apps)


def _was_killed(finding: Event) -> bool:
    return finding.name == "container_exited" and finding.fields.get("reason") == "OOMKilled"


def _is_akin(one: str, other: str) -> bool:
    """As `cache` is to `cache-operator`: people shorten names, and charts add to them."""
    words = sorted((set(parts_of(name).words) for name in (one, other)), key=len)
    return words[0] <= words[1]


def stands_without_harm(finding: Event) -> bool:
    """Whether a finding still counts where nobody is hurt. A moving gauge does not, unless its
    resource is used up.
    """
    is_gauge = finding_type(finding).is_gauge or _is_stores_gauge(finding)
    return not is_gauge or finding.fields.get("at_capacity", False)


def _is_stores_gauge(finding: Event) -> bool:
    is_stores = finding.fields.get("entity_kind") in STORES and finding.signal is Signal.METRICS
    return is_stores and finding.name in _MEASURES_HARM
