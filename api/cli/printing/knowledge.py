"""The knowledge base's output. Text from a ticket stays text."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING

from faultchain.api.cli.printing.tables import print_lines, print_table, printable
from faultchain.core.text import listed

if TYPE_CHECKING:
    from faultchain.formats.tickets.ticket import Note
    from faultchain.kb_ingest.editing.spreadsheet import SheetReport
    from faultchain.kb_ingest.entry import Entry
    from faultchain.kb_ingest.ingest import IngestReport
    from faultchain.kb_ingest.knowledge_base import Progress
    from faultchain.kb_ingest.recurring_causes import RecurringCause
    from faultchain.kb_ingest.search.ranking import Hit

# A terminal's worth. `--json` has the rest.
MOST_NOTES = 20
MOST_IDS = 5
LONGEST_CELL = 60


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """Yields a callback that draws a progress bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)

        def show(what: str, done: int, total: int) -> None:
            label = printable(what).replace("[", "(")
            bar.update(task, description=label, completed=done, total=total)

        yield show


def print_report(report: "IngestReport", dry_run: bool, as_json: bool) -> None:
    """Prints how many tickets an ingest added, updated and left out, and why."""
    notes = _by_kind(report.notes)
    counts = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
    if as_json:
        more = {"incomplete": len(report.incomplete), "renamed": report.renamed, "dry_run": dry_run}
        print(json.dumps(counts | notes | more), flush=True)
        return
    counts |= {kind: len(each) for kind, each in notes.items()}
    lines = [", ".join(f"{count} {kind}" for kind, count in counts.items()) + "."]
    notes["renamed"] = [
        {"source": source, "reason": f"Another ticket has its id, so it is {id}."}
        for source, id in report.renamed.items()
    ]
    lines += _note_lines(notes)
    if dry_run:
        lines.append("This was a dry run: nothing was stored.")
    elif report.incomplete:
        lacking = "Without a symptom, a root cause or a recovery"
        lines.append(f"{lacking}: {len(report.incomplete)}. See `faultchain kb list --incomplete`.")
    print_lines(lines)


def print_imported(report: "SheetReport", dry_run: bool, as_json: bool) -> None:
    """Prints the corrections that a spreadsheet made, or why it was refused."""
    notes = _by_kind(report.notes)
    counts = {"added": 0, "updated": report.updated, "unchanged": report.unchanged}
    if as_json:
        changes = [change._asdict() for change in report.changes]
        print(json.dumps(counts | notes | {"changes": changes, "dry_run": dry_run}), flush=True)
        return
    corrected = [
        {"source": f"{id}, {name}", "reason": f"{_shortened(old)!r} is now {_shortened(new)!r}"}
        for id, name, old, new in report.changes
    ]
    lines = _note_lines({"corrected": corrected, **notes})
    if report.is_refused:
        lines.append("Nothing was changed. Correct the file, and import it again.")
    else:
        lines.insert(0, f"{report.updated} updated, {report.unchanged} unchanged.")
        lines += ["This was a dry run: nothing was stored."] if dry_run else []
    print_lines(lines)


def _by_kind(notes: Sequence["Note"]) -> dict[str, list[dict[str, str]]]:
    return {
        kind: [
            {"source": note.source, "reason": note.reason}
            for note in notes
            if note.is_rejection == (kind == "rejected")
        ]
        for kind in ("rejected", "skipped")
    }


def _note_lines(notes: Mapping[str, Sequence[Mapping[str, str]]]) -> list[str]:
    lines = []
    for kind, each in notes.items():
        lines += [f"{kind}: {note['source']}: {note['reason']}" for note in each[:MOST_NOTES]]
        if len(each) > MOST_NOTES:
            lines.append(f"{kind}: {len(each) - MOST_NOTES} more, which --json lists.")
    return lines


def print_hits(asked: Mapping[str, str], hits: Sequence["Hit"], as_json: bool) -> None:
    """Prints the results of a search. `asked` holds the `query` or the `id` that was sought."""
    if as_json:
        fields = {"title", "symptom", "root_cause", "mechanism", "recovery"}
        results = [
            {"id": hit.entry.id, "score": hit.score, "why": hit.why}
            | hit.entry.model_dump(include=fields)
            for hit in hits
        ]
        print(json.dumps({**asked, "results": results}))
        return
    from faultchain.api.cli.printing import knowledge_cards

    knowledge_cards.print_hits(asked, hits)


def print_unknown(id: str, error: Exception, as_json: bool) -> None:
    """Reports an id that no entry has: on standard error, and also as JSON if asked."""
    if as_json:
        print(json.dumps({"id": id, "results": [], "error": str(error)}))
    print(f"error: {printable(str(error))}", file=sys.stderr)


def print_notices(notices: Iterable[str]) -> None:
    """Prints each notice as a note on standard error."""
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def print_entry(entry: "Entry", as_json: bool) -> None:
    """Prints one entry in full, as JSON or laid out for a terminal."""
    if as_json:
        print(entry.model_dump_json())
        return
    from faultchain.api.cli.printing import knowledge_cards

    knowledge_cards.print_entry(entry)


def print_entries(
    entries: Iterable["Entry"], incomplete: bool, mechanism: str | None, as_json: bool
) -> None:
    """Prints a table of entries. The filters only word the message for an empty one."""
    rows = [
        {
            "id": entry.id,
            "title": entry.title,
            "mechanism": entry.mechanism,
            "missing": entry.missing if as_json else ", ".join(entry.missing),
        }
        for entry in entries
    ]
    empty = "The knowledge base is empty. Try `faultchain kb ingest FOLDER`."
    if mechanism is not None:
        empty = f"No {'incomplete ' * incomplete}entry has this mechanism."
    elif incomplete:
        empty = "No entry is incomplete."
    print_table(rows, as_json, empty)


def print_uncovered(causes: Sequence["RecurringCause"], with_covered: bool, as_json: bool) -> None:
    """Prints the recurring causes that no rule covers, and then those that are covered. JSON has
    the latter only if `with_covered`.
    """
    uncovered = [each for each in causes if not each.is_covered]
    covered = [each for each in causes if each.is_covered]
    if as_json:
        shown = [*uncovered, *covered] if with_covered else uncovered
        rows = [{"count": len(e.ids), **asdict(e), "covered": e.is_covered} for e in shown]
        print_table(rows, as_json, "")
        return
    if uncovered:
        print("No rule or known error covers these:")
    rows = [_cause_row(each, {"log keywords": ", ".join(each.log_keywords)}) for each in uncovered]
    print_table(rows, False, "No cause recurs without a rule for it.")
    if covered:
        print("\nThese recur too, and are covered:")
        rows = [_cause_row(each, {"covered by": each.covered_by}) for each in covered]
        print_table(rows, False, "")


def _cause_row(cause: "RecurringCause", more: Mapping[str, str]) -> dict[str, object]:
    return {
        "count": len(cause.ids),
        "downtime": cause.downtime,
        "last": (cause.last or "")[:10],
        "cause": _shortened(cause.cause),
        **more,
        "such as": listed(cause.ids, MOST_IDS),
    }


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else f"{text[: LONGEST_CELL - 1]}…"
