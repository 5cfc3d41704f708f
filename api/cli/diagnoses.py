"""The commands that make and show diagnoses."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from faultchain.api.cli.given import End, Entity, Inputs, Start, Timezone, incidents
from faultchain.api.cli.options import BAD_INPUT, AsJson, RuleFolders, settings_with
from faultchain.api.cli.output import print_table, printable
from faultchain.core.errors import FaultchainError, InputError
from faultchain.core.given import Given, is_bundle

if TYPE_CHECKING:
    from faultchain.engine.diagnosis import Diagnosis

app = typer.Typer()

AsMarkdown = Annotated[bool, typer.Option("--markdown", help="Print Markdown, for a ticket.")]
HtmlFile = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE.html", help="Also write a web page, as one file."),
]


@app.command()
def diagnose(
    inputs: Inputs = None,
    entity: Entity = None,
    start: Start = None,
    end: End = None,
    timezone: Timezone = None,
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
    rules: RuleFolders = None,
    html: HtmlFile = None,
) -> None:
    """Find the root cause of an incident, from a bundle or loose files, and store the diagnosis."""
    from faultchain.api.cli.watching import showing_progress
    from faultchain.engine import pipeline

    settings, failed = settings_with(rules), False
    with incidents(inputs, entity=entity, start=start, end=end, timezone=timezone) as all_given:
        is_alone = len(all_given) == 1
        if html and not is_alone:
            raise InputError("--html", "A page holds one diagnosis.", "Give one bundle.")
        for given in all_given:
            try:
                with showing_progress():
                    diagnosis = pipeline.diagnose(given, settings)
                if html:
                    _write_page(diagnosis, given, html)
                _print(diagnosis, as_json, as_markdown)
            except Exception as error:
                # Whatever goes wrong with one bundle, the others are still diagnosed.
                if is_alone and not isinstance(error, InputError):
                    raise
                failed, text = True, _explain(error)
                if as_json:
                    typer.echo(json.dumps({"bundle": str(given), "error": text}))
                where = "" if is_alone or str(given) in text else f"{given}: "
                typer.echo(f"error: {printable(where + text)}", err=True)
    raise typer.Exit(BAD_INPUT if failed else 0)


@app.command()
def inspect(
    inputs: Inputs = None,
    entity: Entity = None,
    start: Start = None,
    end: End = None,
    timezone: Timezone = None,
    as_json: AsJson = False,
) -> None:
    """Show what is understood of each file: format, rows, entities, times. Nothing is stored."""
    from faultchain.api.cli.survey_view import print_survey
    from faultchain.api.cli.watching import showing_progress
    from faultchain.telemetry.bundle.survey import survey

    failed = False
    with incidents(inputs, entity=entity, start=start, end=end, timezone=timezone) as all_given:
        for given in all_given:
            with showing_progress():
                found = survey(given)
            print_survey(str(given), found, as_json)
            failed |= not any(each.rows for each in found.files)
    raise typer.Exit(BAD_INPUT if failed else 0)


@app.command()
def demo(as_json: AsJson = False, as_markdown: AsMarkdown = False, html: HtmlFile = None) -> None:
    """Diagnose a connection leak that was recorded on real servers."""
    from faultchain.engine.pipeline import DEMO

    diagnose([DEMO], as_json=as_json, as_markdown=as_markdown, html=html)


@app.command()
def show(
    id: Annotated[str, typer.Argument(help="A diagnosis's id, or the start of it.")],
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
    html: HtmlFile = None,
) -> None:
    """Print a stored diagnosis again."""
    from faultchain.engine.record import find

    stored = find(id, settings_with().home)
    if html:
        from faultchain.service.diagnoses import bundle_of

        bundle = bundle_of(settings_with(), stored) or stored.given
        _write_page(stored.diagnosis, bundle, html)
    _print(stored.diagnosis, as_json, as_markdown)


@app.command("list")
def list_diagnoses(
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List stored diagnoses, the newest first."""
    from faultchain.engine.record import latest

    rows = [
        {
            "id": each.diagnosis.id,
            "created_at": each.created_at.isoformat(timespec="seconds"),
            "status": each.diagnosis.status,
            "component": next((c.component for c in each.diagnosis.candidates), None),
            "mechanism": next((c.mechanism for c in each.diagnosis.candidates), None),
            "bundle": each.diagnosis.bundle,
        }
        for each in latest(settings_with().home, limit)
    ]
    print_table(rows, as_json, "No diagnosis is stored yet. Try `faultchain demo`.")


@app.command()
def events(
    inputs: Inputs = None,
    entity: Annotated[str | None, typer.Option(help="Only this entity's.")] = None,
    start: Start = None,
    end: End = None,
    timezone: Timezone = None,
    as_json: AsJson = False,
) -> None:
    """List what the detectors find in a bundle, the strongest first. Nothing is stored."""
    from faultchain.engine.inspection import list_findings

    with incidents(inputs, start=start, end=end, timezone=timezone) as all_given:
        for given in all_given:
            if entity and not is_bundle(given.paths[0]):
                # As in `diagnose`, it names a lone log.
                given = replace(given, incident={**given.incident, "entity": entity})
            rows = list_findings(given, settings_with(), entity, in_full=as_json)
            print_table(rows, as_json, "The detectors found nothing.")


def _explain(error: Exception) -> str:
    if isinstance(error, FaultchainError):
        return str(error)
    return f"Faultchain failed on it ({type(error).__name__}). Diagnose it alone for a traceback."


def _write_page(diagnosis: "Diagnosis", given: Given, file: Path) -> None:
    from faultchain.api.web.pages import diagnosis_page
    from faultchain.engine.exhibits import find_exhibits

    # After `--html a.zip b.zip`, the first bundle must still be there.
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(str(file), "--html takes the file to write.", "End its name in .html.")
    if any(file.resolve().is_relative_to(path.resolve()) for path in given.paths):
        raise InputError(str(file), "A page there would change the bundle.", "Write it elsewhere.")
    page = diagnosis_page(diagnosis, find_exhibits(diagnosis, given, settings_with()))
    try:
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(str(file), f"{error.strerror}.", "Write it elsewhere.") from None
    typer.echo(f"Wrote {file}", err=True)


def _print(diagnosis: "Diagnosis", as_json: bool, as_markdown: bool) -> None:
    if as_json:
        typer.echo(diagnosis.model_dump_json())
        return
    from faultchain.api.cli import render

    if as_markdown:
        typer.echo(render.to_markdown(diagnosis))
    else:
        render.print_diagnosis(diagnosis)
