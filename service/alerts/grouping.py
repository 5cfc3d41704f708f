"""Groups alerts by time and topology, so that a storm of them is one job.

Each alert has ties: its entity, what that depends on, and its node. Alerts that began close
together and share a tie may share a cause. A group's job waits until the storm has been quiet for
a moment.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache, partial

import sqlalchemy as sa

from faultchain.core.database import shared_transaction
from faultchain.core.errors import QueueFullError
from faultchain.core.settings import Settings
from faultchain.graph.model import Entity, to_millis
from faultchain.graph.store import Graph, open_graph
from faultchain.graph.stores.backend import FactQuery
from faultchain.service.alerts.intake import UNKNOWN, Alert
from faultchain.service.jobs.queue import Job, JobKind, State, enqueue
from faultchain.service.tables import alert_groups, alerts, jobs

# Rules wait (`for:`) for different times, mostly up to this, before they fire for one fault.
WINDOW = timedelta(minutes=15)
# From a gateway to a service to another to its database.
DEPTH = 3
# A storm that never pauses is diagnosed after this many times the usual wait.
MOST_WAITS = 4


@dataclass(frozen=True, slots=True)
class Intake:
    """How many of a batch's alerts were new or repeated, and the jobs that they joined."""

    new: int
    repeated: int
    """Those that were received before."""
    jobs: list[str]
    """The job of each group that the new alerts joined."""


@dataclass(slots=True, eq=False)
class _Group:
    started_at: datetime
    ties: set[str]
    job: sa.Row[tuple[str, str, datetime]] | None = None
    new: list[Alert] = field(default_factory=list)
    absorbed: list[str] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.job is None or self.job.state == State.QUEUED


def receive(settings: Settings, received: Sequence[Alert]) -> Intake:
    """Stores the new alerts, each in a related group or in a new one with its own job. Raises
    `QueueFullError`, and stores none, if the queue has no room.
    """
    with open_graph(settings) as graph:
        placed = _placed(graph, received)
    with shared_transaction(settings.home, exclusive=True) as connection:
        known = set(connection.scalars(sa.select(alerts.c.id).where(alerts.c.id.in_(placed))))
        new = sorted(
            (placed[id] for id in placed.keys() - known), key=lambda p: (p[0].time, p[0].id)
        )
        groups = _stored_groups(connection, new[0][0].time, new[-1][0].time) if new else []
        most = len(groups) + settings.queue_limit
        for alert, ties in new:
            _join(groups, alert, ties)
            if len(groups) > most:
                raise QueueFullError("These alerts are more incidents than the queue can hold.")
        ids = [_save(connection, settings, group) for group in groups if group.new]
    return Intake(len(new), len(received) - len(new), ids)


def alerts_of(settings: Settings, job: Job) -> list[Alert]:
    """The alerts that were grouped into a job, the earliest first."""
    query = sa.select(alerts.c.document).where(alerts.c.job_id == job.id)
    with shared_transaction(settings.home) as connection:
        found = [Alert.model_validate_json(each) for each in connection.scalars(query)]
    return sorted(found, key=lambda alert: (alert.time, alert.entity, alert.id))


def _placed(graph: Graph, received: Sequence[Alert]) -> dict[str, tuple[Alert, set[str]]]:
    """Each alert by its id, with its entity filled in, and its ties."""
    names, placed = graph.names(), {}
    asked: dict[str, set[str]] = defaultdict(set)
    for alert in received:
        asked[alert.namespace].update(alert.names)
    resolved = {within: names.resolve_exactly(asked[within], within) for within in asked}
    entities = [
        next(filter(None, (resolved[alert.namespace][name].entity for name in alert.names)), None)
        for alert in received
    ]
    needs = cache(partial(_dependencies, graph, _targets(graph, set(filter(None, entities)))))
    for alert, entity in zip(received, entities, strict=True):
        name = entity.name if entity else next(iter(alert.names), UNKNOWN)
        ties = needs(entity) if entity else set()
        place = {"entity": name, "known_as": entity, "reach": len(ties)}
        if not ties:
            # Where the graph is silent, the sender's group and the namespace stand in for it.
            ties = {f"entity {Entity(name, alert.namespace)}", f"near {alert.namespace}"}
            ties |= {f"group {alert.group}"} if alert.group else set()
        if alert.node:
            ties = ties | {_on_node(alert.node), f"storm {alert.name} on {alert.node}"}
        placed[alert.id] = alert.model_copy(update=place), ties
    return placed


def _targets(graph: Graph, entities: set[Entity]) -> dict[Entity, set[Entity]]:
    """What each needs directly, and so on to `DEPTH`. In a storm, most of it is shared."""
    targets: dict[Entity, set[Entity]] = {}
    for _ in range(DEPTH):
        if unread := {each for one in entities for each in (one, one.bare)} - targets.keys():
            targets |= {each: set() for each in unread}
            for fact, _, _ in graph.backend.around(FactQuery(unread, "source", to_millis())):
                targets[fact.source].add(fact.target)
        entities = {target for each in unread for target in targets[each]}
    return targets


def _dependencies(graph: Graph, targets: dict[Entity, set[Entity]], entity: Entity) -> set[str]:
    """An entity and what it depends on, as ties. Empty if the graph joins it to nothing."""
    reached = edge = {entity}
    for _ in range(DEPTH):
        edge = {target for each in edge for target in targets[each] | targets[each.bare]} - reached
        reached = reached | edge
    if reached == {entity} and not graph.around(reached, "target"):
        return set()
    return {f"entity {Entity(each.name, each.namespace or entity.namespace)}" for each in reached}


def _stored_groups(connection: sa.Connection, first: datetime, last: datetime) -> list[_Group]:
    query = (
        sa.select(jobs.c.id, jobs.c.state, jobs.c.created_at, *alert_groups.c["started_at", "ties"])
        .join_from(alert_groups, jobs, jobs.c.id == alert_groups.c.job_id)
        .where(alert_groups.c.started_at.between(first - WINDOW, last + WINDOW))
        .where(jobs.c.state.in_([State.QUEUED, State.RUNNING, State.DONE]))
        .order_by(jobs.c.created_at)
        .with_for_update(of=jobs)  # No worker may take a job while alerts are added to it.
    )
    return [_Group(row.started_at, set(row.ties), row) for row in connection.execute(query)]


def _join(groups: list[_Group], alert: Alert, ties: set[str]) -> None:
    # An alert that joins a group late gets no diagnosis of its own. Mere nearness is too little.
    firm = {tie for tie in ties if not tie.startswith("near ")}
    # A node's own alert may name it by any label, and in any namespace.
    firm |= {_about(alert.node)} if alert.node else set()
    loose = {*ties, *firm, _on_node(alert.entity)}
    ties = {*ties, _about(alert.entity)}
    related = [
        group
        for group in groups
        if abs(alert.time - group.started_at) <= WINDOW
        if not group.ties.isdisjoint(loose if group.is_open else firm)
    ]
    if not related:
        groups.append(_Group(alert.time, ties, new=[alert]))
        return
    first, *others = [group for group in related if group.is_open] or related[:1]
    first.new.append(alert)
    if not first.is_open:
        return
    first.ties |= ties
    first.started_at = min(first.started_at, alert.time, *(each.started_at for each in others))
    for other in others:
        groups.remove(other)
        first.ties |= other.ties
        first.new += other.new
        first.absorbed += [*other.absorbed, *([other.job.id] if other.job else [])]


def _on_node(node: str) -> str:
    return f"near node {node}"


def _about(entity: str) -> str:
    return f"about {entity}"


def _save(connection: sa.Connection, settings: Settings, group: _Group) -> str:
    now, wait = datetime.now(UTC), timedelta(seconds=settings.alert_wait)
    first = group.new[0]
    job = group.job or enqueue(
        connection, settings, JobKind.ALERTS, f"{first.name} on {first.entity}"
    )
    rows = [{"id": a.id, "job_id": job.id, "document": a.model_dump_json()} for a in group.new]
    connection.execute(alerts.insert(), rows)
    if group.is_open:
        due = min(now + wait, job.created_at + MOST_WAITS * wait)
        gone = group.absorbed
        for statement in (
            jobs.update().where(jobs.c.id == job.id).values(due_at=due),
            jobs.update()
            .where(jobs.c.id.in_(gone))
            .values(merged_into=job.id, state=State.DONE, due_at=None, finished_at=now),
            alerts.update().where(alerts.c.job_id.in_(gone)).values(job_id=job.id),
            alert_groups.delete().where(alert_groups.c.job_id.in_([job.id, *gone])),
            alert_groups.insert().values(
                job_id=job.id, started_at=group.started_at, ties=sorted(group.ties)
            ),
        ):
            connection.execute(statement)
    return job.id
