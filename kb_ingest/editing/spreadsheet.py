"""Correcting entries in bulk: a table for a spreadsheet, and reading it back after its edits."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from faultchain.core.errors import FaultchainError, InputError
from faultchain.core.text import did_you_mean
from faultchain.core.times import SHORT_MONTH
from faultchain.formats.tables.columns import Column, key_of
from faultchain.formats.tables.reader import read_table
from faultchain.formats.tables.table import Table
from faultchain.formats.tickets.ticket import Note
from faultchain.kb_ingest.editing.cells import CHECKSUMS, Checksums, cell_of, checksum
from faultchain.kb_ingest.editing.corrections import Corrector, with_fields
from faultchain.kb_ingest.entry import Entry, FieldName
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.kb_ingest.store import EntryStore, open_entry_store

_LABELS: Mapping[FieldName, str] = {
    "title": "title",
    "symptom": "symptom",
    "root_cause": "root_cause",
    "recovery": "recovery",
    "duration_s": "duration",
    "components": "components",
    "metric_features": "metrics",
    "log_keywords": "log_keywords",
    "mechanism": "mechanism",
}
_HEADER = ("id", *_LABELS.values(), "mechanism_title", "source", CHECKSUMS)
_COLUMNS = (
    Column("id"),
    *(Column(name, label, required=False) for name, label in _LABELS.items()),
    *(Column(name, required=False) for name in ("mechanism_title", "source", CHECKSUMS)),
)
_MONTH = SHORT_MONTH + "[a-z]{0,6}"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value. It
# keeps a whole number as it is, up to eleven digits.
_NOT_KEPT = re.compile(
    r"(?is)(?![1-9]\d{0,10}$)'*(?:\s*[-=+@\uff0d\uff1d\uff0b\uff20].*|[\t\r].*|true|false|#[\w/]+[!?]?"
    rf"|[$(.]*\d[\d\s.,:/%)+e-]*(?:[ap]m)?|{_MONTH}[-/ ][\d, /-]+|\d+[-/ ]{_MONTH}[\d/ -]*)"
)
_FORMULA_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:VALUE|REF|NUM|NULL|DIV/0|ERROR|SPILL)!)|Err:\d+")


class CellChange(NamedTuple):
    """A field of an entry that a spreadsheet changed, with its old and new text."""

    id: str
    field: FieldName
    old: str
    new: str


@dataclass(slots=True)
class SheetReport:
    """What importing a spreadsheet changed, or why it was refused."""

    updated: int = 0
    unchanged: int = 0
    changes: list[CellChange] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def is_refused(self) -> bool:
        """Whether anything in the file was rejected, in which case nothing was stored."""
        return any(note.is_rejection for note in self.notes)


def sheet_lines(entries: Iterable[Entry]) -> Iterator[str]:
    """Yields the entries as lines of CSV, after a header. Excel takes it for UTF-8 only by the
    byte-order mark.
    """
    yield "\ufeff" + _line(_HEADER)
    for entry in entries:
        cells = (cell_of(entry, name) for name in _LABELS)
        row = (entry.id, *cells, entry.mechanism_title or "", entry.source)
        yield _line((*map(_as_text, row), str(Checksums.of(entry))))


def import_sheet(
    base: KnowledgeBase,
    path: Path,
    *,
    dry_run: bool = False,
    declared: Mapping[str, str] | None = None,
) -> SheetReport:
    """Stores each edited cell of a spreadsheet as a correction. If any row is wrong, none is."""
    report, corrector = SheetReport(), Corrector(base, declared)
    rows = _rows(_table(path, report.notes))
    with open_entry_store(base.home) as entry_store:
        edits = list(_edits(rows, entry_store, report))
    # A mechanism that one row declares may be used in any other.
    edits.sort(key=lambda edit: not edit.mechanism_title)
    corrections: dict[str, list[Entry]] = {}
    for edit in edits:
        try:
            read = corrector.read(edit.name, edit.text, edit.mechanism_title)
            corrections.setdefault(edit.id, []).append(read)
        except InputError as error:
            report.notes.append(Note(edit.place, error.advice, True))
    if report.is_refused:
        return SheetReport(notes=report.notes)
    with open_entry_store(base.home, to_write=not dry_run) as entry_store:
        changed = []
        for id, fields in corrections.items():
            new = with_fields(old := entry_store.numbered(id)[1], fields)
            if changes := list(_changes(old, new)):
                changed.append(new)
                report.changes += changes
        if not dry_run:
            entry_store.put(changed)
    report.updated, report.unchanged = len(changed), report.unchanged - len(changed)
    return report


class _Row(NamedTuple):
    file: str
    position: str
    cells: dict[str, str]
    """Of the columns that the table has."""

    def place(self, column: str = "") -> str:
        return f"{self.file}, {self.position}" + (f", column {column}" if column else "")


class _Edit(NamedTuple):
    place: str
    id: str
    name: FieldName
    text: str
    mechanism_title: str


def _line(cells: Iterable[str]) -> str:
    # All quoted, since a spreadsheet that splits at semicolons would find formulas inside a cell.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(cells)
    return text.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_KEPT.fullmatch(cell) else cell


def _as_typed(cell: str) -> str:
    """Some spreadsheets save the apostrophe, and others do not."""
    return cell[1:] if cell.startswith("'") and _NOT_KEPT.fullmatch(cell[1:]) else cell


def _table(path: Path, notes: list[Note]) -> Table:
    try:
        table = read_table(str(path), path.read_bytes(), _COLUMNS)
    except OSError as error:
        raise InputError(str(path), f"It cannot be read: {error.strerror}.") from None
    for gap in table.gaps:
        problem = gap.partition("the first is at ")[2]
        position, _, problem = problem.partition(": ")
        fix = "Put a cell that holds the separator in quotes."
        notes.append(Note(f"{path}, {position}", f"{problem.capitalize()} {fix}", True))
    for name in table.further:
        place, label = f"{path}, column {table.labels[name]!r}", table.labels[name]
        if key_of(label) in map(key_of, (*_HEADER, *_LABELS)):
            raise InputError(place, "Two columns hold this field.", "Keep one.")
        if advice := did_you_mean(label, (c.name for c in _COLUMNS if c.name not in table)):
            raise InputError(place, f"No field has this name.{advice}")
        if CHECKSUMS not in table:
            fix = "For a tracker's export, use `faultchain kb ingest`."
            raise InputError(place, "This is no column of `kb export --csv`.", fix)
        notes.append(Note(place, "It is no field of an entry."))
    if not any(name in table for name in _LABELS):
        fix = f"Add one of {', '.join(_LABELS.values())}."
        raise InputError(str(path), "No column holds a field to correct.", fix)
    return table


def _rows(table: Table) -> list[_Row]:
    columns = {each.name: table.text(each.name) for each in _COLUMNS if each.name in table}
    rows = [
        _Row(table.file, table.position(at), dict(zip(columns, cells, strict=True)))
        for at, texts in enumerate(zip(*columns.values(), strict=True))
        if any(cells := [_as_typed(text or "") for text in texts])
    ]
    if key_of(table.labels.get("duration_s", "")) == key_of("duration_s"):
        for row in rows:
            row.cells["duration_s"] = re.sub(r"^(\d+)$", r"\1s", row.cells["duration_s"])
    return rows


def _edits(rows: Iterable[_Row], entry_store: EntryStore, report: SheetReport) -> Iterator[_Edit]:
    firsts: dict[str, _Row] = {}
    for row in rows:
        first = firsts.setdefault(row.cells["id"], row)
        try:
            if not row.cells["id"]:
                raise InputError(row.place(), "It has no id.", "Fill it in, or delete the row.")
            if first.cells != row.cells:
                raise InputError(row.place(), f"Its id is also that of {first.position}.")
            if first is row:
                report.unchanged += 1
                yield from _edits_in(row, entry_store, report.notes)
        except InputError as error:
            report.notes.append(Note(error.place, error.advice, True))
        except FaultchainError as error:
            report.notes.append(Note(row.place(), str(error), True))


def _edits_in(row: _Row, entry_store: EntryStore, notes: list[Note]) -> Iterator[_Edit]:
    id, exported = row.cells["id"], _checksums(row)
    title = row.cells.get("mechanism_title", "")
    if exported and checksum(title) == exported.mechanism_title:
        title = ""
    edited = [
        name
        for name in _LABELS
        if name in row.cells
        and not (exported and checksum(row.cells[name]) == exported.fields[name])
    ]
    edited += ["mechanism"] if title and "mechanism" not in edited else []
    if not edited and not entry_store.find([id]):
        notes.append(Note(row.place(), f"{id} was removed or merged since the export."))
        return
    _, entry = entry_store.numbered(id)
    for name, label in _LABELS.items():
        place, text, stored = row.place(label), row.cells.get(name, ""), cell_of(entry, name)
        is_retitled = name == "mechanism" and title not in ("", entry.mechanism_title)
        if not is_retitled and (name not in row.cells or checksum(text) == checksum(stored)):
            continue
        if name not in edited:
            if name in entry.corrected:
                notes.append(Note(place, "It was corrected since the export, and stays so."))
        elif not (text or exported or is_retitled):
            notes.append(Note(place, f"Without `{CHECKSUMS}`, an empty cell changes nothing."))
        else:
            _check_undamaged(place, text, stored)
            yield _Edit(place, id, name, text, title if name == "mechanism" else "")


def _checksums(row: _Row) -> Checksums | None:
    if not (text := row.cells.get(CHECKSUMS)):
        return None
    found = Checksums.parse(text)
    if not found or found.id != checksum(row.cells["id"]):
        problem = f"Its `{CHECKSUMS}` was not exported with the id {row.cells['id']!r}."
        fix = "Undo any edit of these two cells, or any sort of only some columns."
        raise InputError(row.place(), problem, fix)
    return found


def _check_undamaged(place: str, text: str, stored: str) -> None:
    if _FORMULA_ERROR.fullmatch(text):
        fix = "Type the text again, with an apostrophe before it."
        raise InputError(place, f"The spreadsheet took it for a formula, and saved {text}.", fix)
    lost = sum(not each.isascii() for each in stored) - sum(not each.isascii() for each in text)
    if 0 < lost <= text.count("?") - stored.count("?"):
        problem = "Letters outside ASCII were saved as question marks."
        raise InputError(place, problem, "Save the file as CSV UTF-8, or as xlsx.")


def _changes(old: Entry, new: Entry) -> Iterator[CellChange]:
    for name in _LABELS:
        before, after = (cell_of(each, name) for each in (old, new))
        if before != after or (name == "mechanism" and old.mechanism_title != new.mechanism_title):
            yield CellChange(old.id, name, before, after)
