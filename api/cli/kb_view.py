"""The knowledge base's output. Text from a ticket stays text."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING

from faultchain.api.cli.output import print_table, printable
from faultchain.kb_ingest.entry import Entry

if TYPE_CHECKING:
    from faultchain.kb_ingest.base import Progress
    from faultchain.kb_ingest.ingest import Report
    from faultchain.kb_ingest.search import Hit
    from faultchain.kb_ingest.uncovered import Recurring

# A terminal's worth. `--json` has the rest.
MOST_NOTES = 20
MOST_IDS = 5


@contextmanager
def progress_bar() -> Iterator["Progress"]:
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


def print_report(report: "Report", dry_run: bool, as_json: bool) -> None:
    notes = {
        kind: [
            {"source": note.source, "reason": note.reason}
            for note in report.notes
            if note.is_rejection == (kind == "rejected")
        ]
        for kind in ("rejected", "skipped")
    }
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
    for kind, each in notes.items():
        lines += [f"{kind}: {note['source']}: {note['reason']}" for note in each[:MOST_NOTES]]
        if len(each) > MOST_NOTES:
            lines.append(f"{kind}: {len(each) - MOST_NOTES} more, which --json lists.")
    if dry_run:
        lines.append("This was a dry run: nothing was stored.")
    elif report.incomplete:
        lacking = "Without a symptom, a root cause or a recovery"
        lines.append(f"{lacking}: {len(report.incomplete)}. See `faultchain kb list --incomplete`.")
    print(*map(printable, lines), sep="\n", flush=True)


def print_hits(asked: Mapping[str, str], hits: Sequence["Hit"], as_json: bool) -> None:
    if as_json:
        fields = {"title", "symptom", "root_cause", "mechanism", "recovery"}
        results = [
            {"id": hit.entry.id, "score": hit.score, "why": hit.why}
            | hit.entry.model_dump(include=fields)
            for hit in hits
        ]
        print(json.dumps({**asked, "results": results}))
        return
    from faultchain.api.cli import kb_cards

    kb_cards.print_hits(asked, hits)


def print_unknown(id: str, error: Exception, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"id": id, "results": [], "error": str(error)}))
    print(f"error: {printable(str(error))}", file=sys.stderr)


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def print_entry(entry: Entry, as_json: bool) -> None:
    if as_json:
        print(entry.model_dump_json())
        return
    from faultchain.api.cli import kb_cards

    kb_cards.print_entry(entry)


def print_entries(entries: Iterable[Entry], incomplete: bool, as_json: bool) -> None:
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
    print_table(rows, as_json, "No entry is incomplete." if incomplete else empty)


def print_uncovered(causes: Sequence["Recurring"], as_json: bool) -> None:
    rows = [
        {"count": len(each.ids), **asdict(each)}
        if as_json
        else {
            "count": len(each.ids),
            "cause": each.cause,
            "log keywords": ", ".join(each.log_keywords),
            "such as": ", ".join(each.ids[:MOST_IDS]),
        }
        for each in causes
    ]
    print_table(rows, as_json, "No cause recurs without a rule for it.")
