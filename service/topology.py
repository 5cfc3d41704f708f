"""The stored graph, as a request may read and change it."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Annotated, cast

from pydantic import BaseModel, ConfigDict, Field

from faultchain.core.documented import Documented
from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.core.times import Window, spell_time
from faultchain.engine.stages.stored_graph import CHANGES_BEFORE
from faultchain.formats.topology.files import File
from faultchain.graph.importers.catalogs import COMPOSE
from faultchain.graph.importers.draft import FileClaims
from faultchain.graph.importers.run import ImportReport, Options, import_files
from faultchain.graph.model import (
    ALWAYS,
    CHANGED,
    Claims,
    Entity,
    EntityKind,
    from_millis,
    to_millis,
)
from faultchain.graph.scope import neighbourhood
from faultchain.graph.store import open_graph
from faultchain.graph.topology import Edge
from faultchain.graph.views import EntityView, Neighbour, profile
from faultchain.service.fields import Moment, Name, Note
from faultchain.service.paths import without_paths


class Change(Documented, BaseModel):
    """A change to an entity, such as a deploy, to record in the graph."""

    model_config = ConfigDict(extra="forbid")

    entity: Name
    kind: Name
    """Such as deploy, config or flag."""
    description: Note = ""
    time: Annotated[Moment, Field(default_factory=lambda: datetime.now(UTC))]
    """By default, now. Give it, and sending a change twice stores it once."""
    version: Name | None = None
    instance: Name | None = None
    namespace: Name | None = None


def record_changes(settings: Settings, changes: Sequence[Change]) -> int:
    """Stores changes in the graph, and returns how many were new. Unlike an import, this closes
    nothing.
    """
    # A source for each day, so that telling new from old never reads them all.
    drafts: defaultdict[str, FileClaims] = defaultdict(lambda: FileClaims(cast(File, None)))
    added = 0
    with open_graph(settings) as graph:
        names = graph.names()
        for change in changes:
            time, stated = (
                change.time.astimezone(UTC),
                Entity(change.entity, change.namespace or ""),
            )
            target = names.resolve(str(stated), fuzzy=False).entity or stated
            detail = change.model_dump(include={"kind", "version", "instance"})
            detail["description"] = change.description or change.kind
            draft = drafts[f"changes posted for {time:%Y-%m-%d}"]
            draft.happened(EntityKind.CHANGE, time, draft.entity(*target), detail)
        with graph.backend.writing():
            for origin, draft in drafts.items():
                draft.claims.facts.update(draft.remarks)
                held = graph.backend.claims(origin)
                new = draft.finished() - held
                graph.backend.write(origin, new, Claims(), ALWAYS, to_millis())
                added += len(new.facts)
    return added


def import_upload(settings: Settings, path: Path, options: Options) -> ImportReport:
    """Imports an uploaded file into the graph. It may not name files of the server, so a Compose
    file, which can in several ways, is not read.
    """
    from faultchain.telemetry.graph_import import FORMATS

    formats = [replace(each, refers_to=lambda _: ()) for each in FORMATS if each is not COMPOSE]
    try:
        with open_graph(settings) as graph:
            report = import_files(graph, [path], formats, options)
    except InputError as error:
        place = without_paths(error.place, settings, path)
        raise InputError(place, without_paths(error.problem, settings, path), error.fix) from None
    return replace(report, notes=[without_paths(note, settings, path) for note in report.notes])


def describe_entity(settings: Settings, name: str, at: datetime | None) -> EntityView:
    """What the graph knows of an entity at a time, without the paths of its sources."""

    def plain(neighbours: list[Neighbour]) -> list[Neighbour]:
        """A source is a file's path, unless it was given a name."""
        return [replace(n, sources=[PurePath(s).name for s in n.sources]) for n in neighbours]

    with open_graph(settings) as graph:
        found = profile(graph, graph.find(name, at), at)
    return replace(
        found, dependencies=plain(found.dependencies), dependants=plain(found.dependants)
    )


def edges_around(settings: Settings, entities: Collection[Entity], at: datetime) -> list[Edge]:
    """The stored graph's edges in the neighbourhood of some entities at a time, sorted."""
    with open_graph(settings) as graph:
        edges = neighbourhood(graph, entities, at).edges
    return sorted({Edge(source.name, target.name, relation) for source, relation, target in edges})


def changes_near(settings: Settings, entities: Collection[Entity], at: datetime) -> list[str]:
    """A line for each change just before `at` to the entities or to what is around them, the latest
    first.
    """
    with open_graph(settings) as graph:
        near = neighbourhood(graph, entities, at).entities
        notes = graph.around(near, "target", notes=True, happened=Window(at - CHANGES_BEFORE, at))
    changes = {each.fact for each in notes if each.fact.relation == CHANGED}
    return [
        f"{fact.target.name} at {spell_time(from_millis(fact.time))}:"
        f" {json.loads(fact.detail)['description']}"
        for fact in sorted(changes, key=lambda fact: (-fact.time, fact))
    ]
