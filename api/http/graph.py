"""The stored graph, and change events."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import Body, Query, Response, UploadFile
from pydantic import Field

from faultchain.api.http.access import Admin, Configured, Running, Writer, new_router
from faultchain.api.http.form import on_disk
from faultchain.graph import views
from faultchain.graph.importers.run import ImportReport, Options
from faultchain.graph.names import MatchedBy
from faultchain.graph.store import open_graph
from faultchain.service.fields import Moment, Name
from faultchain.service.topology import Change, describe_entity, import_upload, record_changes

router = new_router("graph")

# A pipeline posts one or a few. A history is a file to import.
MOST_CHANGES = 1000

At = Annotated[Moment | None, Query(description="As the graph was at this time.")]
Changes = Annotated[list[Change], Field(max_length=MOST_CHANGES, fail_fast=True)]

_CHANGE = {"entity": "cart", "kind": "deploy", "version": "2.5.0", "description": "Deploy 2.5.0"}
_EXPORTS = {
    "jsonl": (views.as_json_lines, "application/jsonl"),
    "csv": (views.as_csv, "text/csv"),
    "mermaid": (views.as_mermaid, "text/plain"),
}


@dataclass(frozen=True, slots=True)
class Resolved:
    """The entities that a name may mean and how it matched, or suggestions if none does."""

    status: Literal["resolved", "ambiguous", "unknown"]
    how: MatchedBy | None
    candidates: list[str]
    suggestions: list[str]


@dataclass(frozen=True, slots=True)
class Recorded:
    """How many of the posted changes were new."""

    added: int


@router.post("/changes", status_code=201)
def post_changes(
    changes: Annotated[Change | Changes, Body(examples=[_CHANGE])], settings: Configured, _: Writer
) -> Recorded:
    """Record a deploy or another change, or a list of them, for later diagnoses to weigh."""
    return Recorded(record_changes(settings, changes if isinstance(changes, list) else [changes]))


@router.post("/graph/imports")
async def import_graph(
    file: UploadFile,
    source: Annotated[Name, Query(description="Importing it again closes what it no longer has.")],
    settings: Configured,
    runner: Running,
    _: Admin,
    namespace: Annotated[str, Query(description="Where the file names none.")] = "",
    dry_run: bool = False,
) -> ImportReport:
    """Import one file, in any format of `faultchain graph import` but Docker Compose."""
    options = Options(source=source, namespace=namespace, dry_run=dry_run)
    async with on_disk(file) as path:
        return await runner.run_aside(partial(import_upload, settings, path, options))


@router.get("/graph/entities/{name:path}")
def get_entity(name: str, settings: Configured, at: At = None) -> views.EntityView:
    """An entity's dependencies, dependants, changes and incidents."""
    return describe_entity(settings, name, at)


@router.get("/graph/resolve")
def resolve_name(name: Annotated[Name, Query()], settings: Configured, at: At = None) -> Resolved:
    """Which entity a name means."""
    with open_graph(settings) as graph:
        names = graph.names(at)
        found = names.resolve(name)
        suggestions = [] if found.candidates else names.suggest(name)
    return Resolved(
        found.status, found.how, [*map(str, found.candidates)], [*map(str, suggestions)]
    )


@router.get(
    "/graph/relations",
    response_class=Response,
    responses={200: {"content": {media_type: {} for _, media_type in _EXPORTS.values()}}},
)
def export_graph(
    settings: Configured, format: Literal["jsonl", "csv", "mermaid"] = "jsonl", at: At = None
) -> Response:
    """Every relation, one a line."""
    write, media_type = _EXPORTS[format]
    with open_graph(settings) as graph:
        lines = write(views.links(graph, at))
    return Response("".join(f"{line}\n" for line in lines), media_type=media_type)
