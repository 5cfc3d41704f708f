"""The commands that fill, read and correct the stored graph."""

import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from faultchain.api.cli.options import CHECK_FAILED, AsJson, settings_with
from faultchain.api.cli.printing.tables import print_lines, print_result, print_table, printable
from faultchain.core.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from faultchain.graph.store import Graph

app = typer.Typer(help="Keep the topology that every diagnosis uses.", no_args_is_help=True)

ExportFormat = Literal["jsonl", "csv", "mermaid"]
At = Annotated[str | None, typer.Option(metavar="TIME", help="As it was at this time (UTC).")]
# A terminal's page. `--json` gives them all.
_MOST_SHOWN = 40


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="Files or folders, in any known format.")],
    source: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Import them as this one source.", show_default="paths"),
    ] = None,
    namespace: Annotated[
        str, typer.Option("--namespace", "-n", help="Or environment, where the files name none.")
    ] = "",
    at: Annotated[
        str | None, typer.Option(metavar="TIME", help="When the files were true, if not now.")
    ] = None,
    timezone: Annotated[str, typer.Option(help="For times that have no zone.")] = "UTC",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, and change nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Import Kubernetes, Compose, Backstage, Jaeger, traces, CMDB tables, alert rules or changes.

    Importing a source again closes the facts that it no longer has.
    """
    from zoneinfo import available_timezones

    from faultchain.graph.importers.run import Options, import_files
    from faultchain.telemetry.graph_import import FORMATS

    if timezone != "UTC" and timezone not in available_timezones():
        raise InputError("--timezone", f"{timezone!r} is no zone.", "Write it like Asia/Shanghai.")
    when = _time(at, timezone)
    options = Options(
        source=source, namespace=namespace, timezone=timezone, at=when, dry_run=dry_run
    )
    with _graph() as graph:
        report = import_files(graph, files, FORMATS, options)
    counts = report.counts
    for note in () if as_json else report.notes:
        typer.echo(f"note: {printable(note)}", err=True)
    read = ", ".join(f"{name} ({count})" for name, count in report.formats.items())
    outcome = f"{counts.added:,} added, {counts.closed:,} closed, {counts.unchanged:,} unchanged"
    said = f"Read {read}: {counts.entities:,} entities and {counts.relations:,} relations.\n"
    said += f"Would be {outcome}. Nothing was written." if dry_run else f"{outcome}."
    more = {"formats": report.formats, "dry_run": dry_run, "notes": report.notes}
    print_result(asdict(counts) | more, said, as_json)


@app.command()
def show(entity: str, at: At = None, as_json: AsJson = False) -> None:
    """Show an entity's dependencies, dependants, changes and incidents."""
    from faultchain.graph.views import profile

    when = _time(at)
    with _graph() as graph:
        meant = graph.find(entity, when)
        found = profile(graph, meant, when)
    if as_json:
        typer.echo(json.dumps(asdict(found)))
        return
    sections = {
        "Depends on": [f"{each.name} ({each.relation})" for each in found.dependencies],
        "Needed by": [f"{each.name} ({each.relation})" for each in found.dependants],
        "Instances": found.instances,
        "Alert rules": found.alert_rules,
        "Changes": [f"{each.time}  {each.description}" for each in found.changes],
        "Incidents": [f"{each.time}  {each.name}: {each.description}" for each in found.incidents],
    }
    rows = [f"{meant} ({found.kind})"]
    for title, lines in sections.items():
        if len(lines) > _MOST_SHOWN:
            lines = [*lines[:_MOST_SHOWN], f"and {len(lines) - _MOST_SHOWN:,} more"]
        rows += (f"  {'' if number else title:<13}{line}" for number, line in enumerate(lines))
    print_lines(rows)


@app.command()
def resolve(name: str, at: At = None, as_json: AsJson = False) -> None:
    """Say which entity a name means. Exits with 1 if it is ambiguous or unknown."""
    with _graph() as graph:
        names = graph.names(_time(at))
        found = names.resolve(name)
        suggestions = [] if found.candidates else list(map(str, names.suggest(name)))
    candidates = list(map(str, found.candidates))
    if found.entity:
        said = f"{found.entity} (by {found.how})"
    else:
        offered = " or ".join(candidates or suggestions)
        said = f"{name!r} is {found.status}." + (f" Do you mean {offered}?" if offered else "")
    entity, namespace = found.entity or (None, None)
    result = {"name": name, "status": found.status, "entity": entity, "namespace": namespace}
    more = {"how": found.how, "candidates": candidates, "suggestions": suggestions}
    print_result(result | more, printable(said), as_json)
    if not found.entity:
        raise typer.Exit(CHECK_FAILED)


@app.command()
def export(
    format: Annotated[ExportFormat, typer.Option(help="What to print.")] = "csv",
    at: At = None,
    as_json: AsJson = False,
) -> None:
    """Print every relation."""
    from faultchain.graph import views

    writers = {"jsonl": views.as_json_lines, "csv": views.as_csv, "mermaid": views.as_mermaid}
    with _graph() as graph:
        links = views.links(graph, _time(at))
    print_lines(writers["jsonl" if as_json else format](links))


@app.command()
def alias(
    entity: str,
    alias: str,
    remove: Annotated[bool, typer.Option("--remove", help="Take the alias away.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give an entity another name."""
    with _graph() as graph:
        meant = graph.find(entity, fuzzy=False)
        (graph.unalias if remove else graph.alias)(meant, alias)
    said = f"{alias} {'no longer' if remove else 'now'} means {meant}."
    print_result({"entity": str(meant), "alias": alias, "removed": remove}, said, as_json)


@app.command()
def remove(
    name: Annotated[str, typer.Argument(help="An entity, or with --source, a source.")],
    source: Annotated[bool, typer.Option("--source", help="Remove a whole source.")] = False,
    as_json: AsJson = False,
) -> None:
    """Remove an entity or a source from now on. Earlier incidents still see it."""
    from faultchain.graph.model import Claims

    with _graph() as graph:
        if source:
            known = graph.backend.sources()
            origin = name if name in known else str(Path(name).resolve())
            if origin not in known:
                raise NotFoundError(f"No source is named {name!r}. See `faultchain graph sources`.")
            closed = graph.replace({origin: Claims()}).closed
        else:
            closed = graph.remove(graph.find(name, fuzzy=False))
    said = f"Removed {name}. Relations closed: {closed:,}."
    print_result({"removed": name, "closed": closed}, said, as_json)


@app.command()
def sources(as_json: AsJson = False) -> None:
    """List the sources, and when each was last imported."""
    from faultchain.graph.model import from_millis

    with _graph() as graph:
        rows = [
            {"source": origin, "imported": from_millis(time).isoformat(timespec="seconds")}
            for origin, time in graph.backend.sources().items()
        ]
    print_table(rows, as_json, "The graph is empty. Fill it with `faultchain graph import`.")


def _graph() -> "Graph":
    from faultchain.graph.store import open_graph

    return open_graph(settings_with())


def _time(text: str | None, zone: str = "UTC") -> datetime | None:
    if text is None:
        return None
    import polars as pl

    from faultchain.formats.time.columns import AmbiguousTimeError, parse_times

    try:
        time: datetime | None = parse_times(pl.Series([text]), zone)[0]
    except AmbiguousTimeError as error:
        raise error.at("--at") from None
    if time is None:
        raise InputError("--at", f"{text!r} is no time.", "Write it like 2025-01-31T14:00Z.")
    return time
