"""The knowledge base's commands."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from faultchain.api.cli.options import BAD_INPUT, AsJson, RuleFolders, settings_with
from faultchain.api.cli.printing import knowledge as kb_view
from faultchain.api.cli.printing.tables import print_result
from faultchain.core.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from faultchain.kb_ingest.entry import Entry, FieldName
    from faultchain.kb_ingest.knowledge_base import KnowledgeBase

app = typer.Typer(help="Keep past incidents, and find those like a new one.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(help="An entry's id.")]
Ids = Annotated[list[str], typer.Argument(help="Entries' ids.")]
Limit = Annotated[int, typer.Option(min=1, max=1000, help="How many results, at most.")]
Around = Annotated[
    str | None,
    typer.Option(metavar="ENTITY", help="Leave out tickets about other parts of the graph."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")]
Incomplete = Annotated[
    bool, typer.Option("--incomplete", help="Only those without a symptom, cause or recovery.")
]
Mechanism = Annotated[
    str | None,
    typer.Option(metavar="ID", help="Only those of this mechanism. `none` is those without one."),
]
Value = Annotated[str | None, typer.Option(metavar="TEXT")]
Values = Annotated[str | None, typer.Option(metavar="A,B")]


@app.command()
def ingest(
    paths: Annotated[list[Path], typer.Argument(help="Postmortems, runbooks, exports or folders.")],
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="NAME=FIELD", help="What a column or heading holds. Repeat for more."
        ),
    ] = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
    with_model: Annotated[
        bool, typer.Option("--model/--no-model", help="Let the model, if one is set, fill gaps.")
    ] = True,
) -> None:
    """Add tickets, or update them. Corrections are kept."""
    from faultchain.formats.tickets.labels import Labels
    from faultchain.kb_ingest.editing.json_export import is_export
    from faultchain.kb_ingest.ingest import ingest

    base, labels = _open(), Labels.parse(names or ())
    declared = _declared() if any(p.is_file() and is_export(p) for p in paths) else None
    with kb_view.progress_bar() as progress:
        report = ingest(base, paths, labels, dry_run=dry_run, progress=progress, declared=declared)
    if with_model and not dry_run:
        report.incomplete = _complete(base, report.incomplete)
    kb_view.print_report(report, dry_run, as_json)
    if not dry_run:
        with kb_view.progress_bar() as progress:
            base.catch_up(progress)
    took_any = report.added or report.updated or report.unchanged
    if any(note.is_rejection for note in report.notes) and not took_any:
        raise typer.Exit(BAD_INPUT)


@app.command("import")
def import_entries(
    file: Annotated[Path, typer.Argument(help="What `kb export` printed: .jsonl, .csv or .xlsx.")],
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Read an export back. What was edited in it becomes a correction."""
    from faultchain.kb_ingest.editing.json_export import SHEET_SUFFIXES, is_export
    from faultchain.kb_ingest.editing.spreadsheet import import_sheet

    if file.suffix.lower() in SHEET_SUFFIXES and not is_export(file):
        base = _open()
        base.check_model()
        imported = import_sheet(base, file, dry_run=dry_run, declared=_declared())
        kb_view.print_imported(imported, dry_run, as_json)
        if imported.updated and not dry_run:
            with kb_view.progress_bar() as progress:
                base.catch_up(progress)
        raise typer.Exit(BAD_INPUT if imported.is_refused else 0)
    if file.is_file() and not is_export(file):
        fix = "For a tracker's export, use `faultchain kb ingest`."
        raise InputError(str(file), "This is not what `kb export` prints.", fix)
    ingest([file], None, dry_run, as_json, with_model=False)


@app.command()
def export(
    as_csv: Annotated[
        bool, typer.Option("--csv", help="As a table to correct in a spreadsheet, and import.")
    ] = False,
    incomplete: Incomplete = False,
    mechanism: Mechanism = None,
    as_json: AsJson = False,
) -> None:
    """Print every entry, as one line of JSON each."""
    from faultchain.kb_ingest.editing.json_export import export_line

    if as_csv and as_json:
        raise InputError("kb export", "It cannot print both CSV and JSON.", "Leave out one.")
    entries = _chosen(incomplete, mechanism)
    lines: Iterator[str] = (f"{export_line(entry)}\n" for entry in entries)
    if as_csv:
        from faultchain.kb_ingest.editing.spreadsheet import sheet_lines

        lines = sheet_lines(entries)
    for line in lines:
        # As bytes, so that the file is UTF-8 whatever the terminal's encoding.
        typer.echo(line.encode(), nl=False)


@app.command()
def search(
    text: Annotated[list[str], typer.Argument(help="A symptom, a log line or a few words.")],
    limit: Limit = 5,
    around: Around = None,
    mechanism: Mechanism = None,
    as_json: AsJson = False,
) -> None:
    """Find the past incidents that are most like a description, or that have an id."""
    base, words = _open(), " ".join(text)
    hits = base.search(words, limit, base.around(around), base.mechanism_filter(mechanism))
    kb_view.print_hits({"query": words}, hits, as_json)
    kb_view.print_notices(base.notices)


@app.command()
def similar(ids: Ids, limit: Limit = 5, around: Around = None, as_json: AsJson = False) -> None:
    """Find the past incidents that are most like each of these."""
    base, failed = _open(), False
    scope = base.around(around)
    for id in ids:
        try:
            kb_view.print_hits({"id": id}, base.similar(id, limit, scope), as_json)
        except NotFoundError as error:
            failed = True
            kb_view.print_unknown(id, error, as_json)
    kb_view.print_notices(base.notices)
    raise typer.Exit(BAD_INPUT if failed else 0)


@app.command()
def show(
    id: Annotated[str, typer.Argument(help="An entry's id, or its start.")], as_json: AsJson = False
) -> None:
    """Print an entry, with the passage that each field came from."""
    from faultchain.kb_ingest.store import open_entry_store

    with open_entry_store(settings_with().home) as entry_store:
        entry = entry_store.starting_with(id)
    kb_view.print_entry(entry, as_json)


@app.command("list")
def list_entries(
    incomplete: Incomplete = False,
    mechanism: Mechanism = None,
    limit: Annotated[int | None, typer.Option(min=1, help="How many to list.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the entries."""
    entries = islice(_chosen(incomplete, mechanism), limit)
    kb_view.print_entries(entries, incomplete, mechanism, as_json)


@app.command()
def edit(
    id: Id,
    title: Value = None,
    symptom: Value = None,
    root_cause: Value = None,
    mechanism: Value = None,
    mechanism_title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Declares a mechanism that no rule knows.")
    ] = None,
    recovery: Value = None,
    duration: Value = None,
    components: Values = None,
    metrics: Values = None,
    log_keywords: Values = None,
    release: Annotated[
        bool, typer.Option("--release", help="Let the next ingest overwrite earlier corrections.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Correct an entry's fields. Empty text empties one."""
    from faultchain.kb_ingest.editing.corrections import correct

    options: dict[FieldName, str | None] = {
        "title": title,
        "symptom": symptom,
        "root_cause": root_cause,
        "mechanism": mechanism,
        "recovery": recovery,
        "duration_s": duration,
        "components": components,
        "metric_features": metrics,
        "log_keywords": log_keywords,
    }
    texts = {name: text for name, text in options.items() if text is not None}
    if not (texts or release or mechanism_title):
        raise InputError("kb edit", "No field was given.", "Add one, such as --root-cause TEXT.")
    released = options.keys() - texts if release else ()
    with _open().editing() as base:
        entry = correct(
            base, id, texts, released, mechanism_title=mechanism_title, declared=_declared()
        )
        kb_view.print_entry(entry, as_json)


@app.command()
def merge(
    id: Annotated[str, typer.Argument(help="The entry that stays.")],
    duplicates: Annotated[list[str], typer.Argument(help="Others about the same incident.")],
    as_json: AsJson = False,
) -> None:
    """Make one entry of several tickets about one incident. It lasts through later ingests."""
    from faultchain.kb_ingest.editing.merging import merge

    with _open().editing() as base:
        kb_view.print_entry(merge(base, id, duplicates), as_json)


@app.command()
def unmerge(ids: Ids, as_json: AsJson = False) -> None:
    """Make merged duplicates entries of their own again."""
    from faultchain.kb_ingest.editing.merging import unmerge

    with _open().editing() as base:
        unmerge(base, ids)
        print_result({"unmerged": len({*ids})}, f"Unmerged {len({*ids})}.", as_json)


@app.command()
def remove(ids: Ids, as_json: AsJson = False) -> None:
    """Remove entries. Ingesting their tickets again brings them back."""
    count = _open().remove(ids)
    print_result({"removed": count}, f"Removed {count}.", as_json)


@app.command()
def reindex(as_json: AsJson = False) -> None:
    """Make the index again, with the present embedding model and vector store."""
    base = _open()
    with kb_view.progress_bar() as progress:
        count = base.reindex(progress)
    model = base.encoder.name if base.encoder else None
    said = f"Indexed {count}, with {model or 'no embeddings'}."
    print_result({"indexed": count, "model": model}, said, as_json)


@app.command()
def uncovered(
    least: Annotated[int, typer.Option(min=1, help="How many tickets make a cause recur.")] = 2,
    with_covered: Annotated[
        bool, typer.Option("--all", help="With --json, also list those that are covered.")
    ] = False,
    rules: RuleFolders = None,
    as_json: AsJson = False,
) -> None:
    """List the causes that recur, their downtime, and whether a rule or known error covers them."""
    from faultchain.kb_ingest.recurring_causes import find_recurring
    from faultchain.matchers.loader import load_library

    library = load_library(settings_with(rules).rules)
    kb_view.print_uncovered(find_recurring(_entries(), library, least), with_covered, as_json)


def _complete(base: "KnowledgeBase", ids: list[str]) -> list[str]:
    """Lets the model, if one is set, fill the entries' gaps. Returns the ids still incomplete."""
    from faultchain.engine.llm.endpoint import open_model
    from faultchain.engine.llm.tickets import SentenceChooser
    from faultchain.kb_ingest.extract.model_completion import complete

    if not (model := open_model(settings_with())):
        return ids
    chooser = SentenceChooser(model)
    with kb_view.progress_bar() as progress:
        complete(base, ids, chooser, progress)
    if chooser.failure:
        typer.echo(f"The model failed ({chooser.failure}), and was not asked again.", err=True)
    return [id for id in ids if base.entry(id).missing]


def _chosen(incomplete: bool, mechanism: str | None) -> Iterator["Entry"]:
    wanted = None if mechanism is None else _open().mechanism_filter(mechanism)
    return (
        entry
        for entry in _entries()
        if (entry.missing or not incomplete) and wanted in (None, entry.mechanism or "")
    )


def _declared() -> dict[str, str]:
    """The titles of mechanisms by id, with those that reviewers declared in verdicts."""
    from faultchain.engine.learning.cause_names import mechanism_titles

    return mechanism_titles(settings_with())


def _entries() -> Iterator["Entry"]:
    """Every entry, read without loading the index or the extractor."""
    from faultchain.kb_ingest.store import all_entries

    return all_entries(settings_with().home)


def _open() -> "KnowledgeBase":
    from faultchain.kb_ingest.knowledge_base import KnowledgeBase

    return KnowledgeBase(settings_with())
