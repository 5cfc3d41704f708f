"""Ingesting files. It can be run again at any time: an entry is counted once it is committed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from rapidfuzz import fuzz

from faultchain.core.errors import InputError, NotFoundError
from faultchain.formats.tickets.labels import Labels
from faultchain.formats.tickets.reader import find_files, read_tickets
from faultchain.formats.tickets.ticket import Note, Ticket
from faultchain.kb_ingest.editing.cells import cell_of
from faultchain.kb_ingest.editing.corrections import Corrector, with_corrections, with_fields
from faultchain.kb_ingest.editing.json_export import (
    ExportedEntry,
    differing,
    is_export,
    is_sheet,
    read_entries,
)
from faultchain.kb_ingest.editing.merging import alone, merge, with_ticket
from faultchain.kb_ingest.entry import Entry, FieldName
from faultchain.kb_ingest.extract.duration import stated_times
from faultchain.kb_ingest.extract.model_completion import with_choices
from faultchain.kb_ingest.extract.personal_details import mask
from faultchain.kb_ingest.knowledge_base import KnowledgeBase, Progress, no_progress
from faultchain.kb_ingest.store import EntryStore, open_entry_store

# Half a second of work: what a kill can cost, and how long another writer waits at most.
BATCH = 500
# Two readings of one row are this alike, in percent.
SAME_TEXT = 90
_IDENTITY = {"id", "title", "symptom", "opened", "file", "position", "corrected", "uncorrected"}
_IS_SHEET = "It holds corrections from `kb export --csv`. Use `faultchain kb import`."


@dataclass(slots=True)
class IngestReport:
    """What an ingest added, updated, renamed and left out."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    incomplete: list[str] = field(default_factory=list)
    """Of all those, the ids of the entries that lack a symptom, a root cause or a recovery."""
    changed: dict[str, str] = field(default_factory=dict)
    """The titles, by id, of those that were added or updated."""
    notes: list[Note] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    """The ids given to tickets whose own belongs to another ticket, by their source."""


@dataclass(frozen=True, slots=True)
class _Read:
    entry: Entry
    source: str
    has_own_id: bool = True
    edited: Sequence[FieldName] | None = ()
    """Of an exported entry, as `ExportedEntry` has them."""
    has_duplicates: bool = False
    duplicate_of: str | None = None
    """The source of the entry that it was merged into."""


def ingest(
    base: KnowledgeBase,
    paths: Sequence[Path],
    labels: Labels | None = None,
    *,
    dry_run: bool = False,
    uploaded: bool = False,
    progress: Progress = no_progress,
    declared: Mapping[str, str] | None = None,
) -> IngestReport:
    """Reads the tickets in files and folders, and stores their entries. `base.catch_up()` then
    makes their index and embeddings.

    `declared` are further mechanisms that an edited export may name, as `Corrector` takes them.
    """
    base.check_model()
    run = _Run(IngestReport(), uploaded, Corrector(base, declared))
    reading = _read(base, paths, labels or Labels(), run.report.notes, progress)
    while batch := list(islice(reading, BATCH)):
        with open_entry_store(base.home, to_write=not dry_run) as entry_store:
            changed, moved = run.compare(batch, entry_store)
            if not dry_run:
                entry_store.put(changed)
                for entry in moved:
                    entry_store.move(entry)
    for duplicate, id in () if dry_run else run.merges.items():
        try:
            merge(base, id, [duplicate])
        except (NotFoundError, InputError) as error:
            run.report.notes.append(Note(duplicate, f"It was not merged into {id}: {error}"))
    return run.report


def _read(
    base: KnowledgeBase,
    paths: Sequence[Path],
    labels: Labels,
    notes: list[Note],
    progress: Progress,
) -> Iterator[_Read]:
    found = list(find_files(paths))
    notes += [each for each in found if isinstance(each, Note)]
    files = [each for each in found if isinstance(each, Path)]
    for done, file in enumerate(files):
        if is_sheet(file):
            notes.append(Note(str(file), _IS_SHEET, is_rejection=True))
            continue
        items = list(read_entries(file) if is_export(file) else read_tickets(file, labels))
        untimed: list[Ticket] = []
        for at, item in enumerate(items):
            progress(f"Reading {file.name}", done * len(items) + at, len(files) * len(items))
            if isinstance(item, Note):
                notes.append(item)
            elif isinstance(item, ExportedEntry):
                yield from _imported(item)
            elif (entry := base.extractor.extract(item)).title or entry.text:
                yield _Read(entry, item.source, item.has_own_id)
                if entry.duration_s is None and stated_times(item):
                    untimed.append(item)
            else:
                notes.append(Note(item.source, "It has no title and no text.", is_rejection=True))
        notes += [_no_duration(untimed)] if untimed else []


def _imported(line: ExportedEntry) -> Iterator[_Read]:
    """An entry, and then each of its duplicates."""
    own = tuple(name for name in line.entry.borrowed if name not in (line.edited or ()))
    entry = alone(line.entry.model_copy(update={"borrowed": own}))
    yield _Read(entry, line.place, edited=line.edited, has_duplicates=bool(line.entry.duplicates))
    for each in line.entry.duplicates:
        yield _Read(alone(each), f"{line.place}, duplicate {each.id}", duplicate_of=line.place)


def _no_duration(tickets: Sequence[Ticket]) -> Note:
    said = " to ".join(repr(mask(block.text)[:40]) for block in stated_times(tickets[0]))
    others = f", nor in {len(tickets) - 1} more" if tickets[1:] else ""
    fix = "Write a length like 1h 20m, or times like 2025-01-31 14:05."
    return Note(tickets[0].source, f"No duration was read from {said}{others}. {fix}")


@dataclass(slots=True)
class _Stored:
    """The entries that a batch touches, as they will be after it."""

    entry_store: EntryStore
    entries: dict[str, Entry] = field(default_factory=dict)
    kept_in: dict[str, str] = field(default_factory=dict)
    """The id of the entry that each duplicate is in."""

    def load(self, ids: Sequence[str]) -> None:
        merged = self.entry_store.merged_into(ids)
        self.kept_in |= {id: kept.id for id, kept in merged.items()}
        found = self.entry_store.find(ids) | {kept.id: kept for kept in merged.values()}
        self.entries = found | self.entries

    def ticket(self, id: str) -> Entry | None:
        kept = self.entries.get(self.kept_in.get(id, id))
        return kept and alone(kept.ticket(id))

    def update(self, ticket: Entry) -> Entry:
        """Returns the entry that the ticket is, or is in."""
        id = self.kept_in.get(ticket.id, ticket.id)
        self.entries[id] = with_ticket(self.entries[id], ticket) if id in self.entries else ticket
        return self.entries[id]


@dataclass(slots=True)
class _Run:
    report: IngestReport
    uploaded: bool
    """An upload has a new path each time, by which a document cannot be known again."""
    corrector: Corrector
    seen: dict[str, Entry] = field(default_factory=dict)
    """The entries so far, with only what tells one ticket from another."""
    merges: dict[str, str] = field(default_factory=dict)
    """For each imported duplicate, the id of the entry that it belongs in."""
    _imported_as: dict[str, str] = field(default_factory=dict)
    _rows: dict[str, dict[str, list[Entry]]] = field(default_factory=dict)
    """The rows that were stored before this run, by the name of their file and then by title."""

    def compare(
        self, batch: Sequence[_Read], entry_store: EntryStore
    ) -> tuple[list[Entry], list[Entry]]:
        """The entries that are new or changed, and those that are only in another place."""
        stored = _Stored(entry_store)
        stored.load([each.entry.id for each in batch])
        changed: dict[str, None] = {}
        moved: set[str] = set()
        for read in batch:
            new = self._with_free_id(self._with_earlier_id(read, stored), stored)
            first = self.seen.get(new.id)
            if first and first.file == new.file:
                reason = f"Its id, {new.id}, is also that of {first.position or 'an earlier one'}."
                self.report.notes.append(
                    Note(read.source, reason, is_rejection=first.title != new.title)
                )
                continue
            old = stored.ticket(new.id)
            try:
                new = self._with_edits(new, old, read)
            except InputError as error:
                self.report.notes.append(Note(f"{read.source}, {error.place}", error.advice, True))
                continue
            self.seen[new.id] = Entry(**new.model_dump(include=_IDENTITY))
            self._note_merge(new.id, read)
            new = with_choices(with_corrections(new, old), old) if old else new
            kept = stored.update(new)
            self.report.incomplete += [new.id] if kept.id == new.id and kept.missing else []
            if old and _says_the_same(old, new):
                self.report.unchanged += 1
                moved |= {kept.id} if old != new else set()
            else:
                self.report.updated += bool(old)
                self.report.added += not old
                self.report.changed[new.id] = new.title
                changed[kept.id] = None
        return [stored.entries[id] for id in changed], [stored.entries[id] for id in moved]

    def _with_edits(self, new: Entry, old: Entry | None, read: _Read) -> Entry:
        """What was edited in an export is a correction."""
        names = (differing(new, old) if old else []) if read.edited is None else read.edited
        if not names:
            return new
        typed = {name: cell_of(new, name) for name in names}
        is_declared = not old or old.mechanism_title != new.mechanism_title
        title = new.mechanism_title if is_declared else None
        edits = [self.corrector.read(name, text, title) for name, text in typed.items()]
        # The line no longer has what the ticket said.
        said = {n: text for n, text in _as_read(old).items() if n in names} if old else {}
        marked = {"corrected": (*new.corrected, *names), "uncorrected": {**said, **new.uncorrected}}
        return with_fields(new.model_copy(update=marked), edits)

    def _note_merge(self, id: str, read: _Read) -> None:
        if read.has_duplicates:
            self._imported_as[read.source] = id
        elif kept := self._imported_as.get(read.duplicate_of or ""):
            self.merges[id] = kept

    def _with_earlier_id(self, read: _Read, stored: _Stored) -> _Read:
        """A row with no id and no date is named for its text, which a later release may read a
        little differently. It keeps the id that it was stored under.
        """
        new = read.entry
        if read.has_own_id or not new.position or stored.ticket(new.id):
            return read
        if (stem := Path(new.file).stem) not in self._rows:
            self._rows[stem] = defaultdict(list)
            for each in stored.entry_store.with_prefix(f"{stem}-"):
                self._rows[stem][_as_read(each)["title"]].append(each)
        for old in self._rows[stem].get(new.title, ()):
            if old.id not in self.seen and _is_same_row(old, new):
                stored.load([old.id])
                return replace(read, entry=new.model_copy(update={"id": old.id}))
        return read

    def _with_free_id(self, read: _Read, stored: _Stored) -> Entry:
        """Renamed if its id is another ticket's. `stored` then gains what has the new id."""
        new = read.entry
        holder = self.seen.get(new.id) or stored.ticket(new.id)
        if holder is None or not _is_another(holder, read):
            return new
        mark = (new.opened or new.title) if new.position or self.uploaded else new.file
        id = f"{new.id}~{hashlib.sha256(mark.encode()).hexdigest()[:6]}"
        stored.load([id])
        self.report.renamed[read.source] = id
        return new.model_copy(update={"id": id})


def _is_same_row(old: Entry, new: Entry) -> bool:
    """An entry without a body was read by an earlier release."""
    if old.opened != new.opened:
        return False
    is_in_place = not old.body and old.position == new.position
    return old.text == new.text or (is_in_place and fuzz.ratio(old.text, new.text) >= SAME_TEXT)


def _says_the_same(old: Entry, new: Entry) -> bool:
    """It may be in another place, or gain the body that an older entry lacks."""
    update = {"file": new.file, "position": new.position, "body": old.body or new.body}
    return old.model_copy(update=update) == new


def _is_another(holder: Entry, read: _Read) -> bool:
    """Two trackers both have a ticket 42, and every incident's folder has its README."""
    new = read.entry
    # A title may have been corrected where its ticket was not at hand to compare with.
    is_retitled = "title" in holder.corrected and bool(new.text) and holder.text == new.text
    if holder.file == new.file or is_retitled:
        return False
    holder, new = (each.model_copy(update=dict(_as_read(each).items())) for each in (holder, new))
    # A row's id is made from its content, and a document's only from the name of its file.
    if not read.has_own_id and not new.position:
        alike = (holder.title == new.title, bool(new.symptom) and holder.symptom == new.symptom)
        # Beside the first file it must be a copy. In place of it, it may have been edited.
        return not (all(alike) if Path(holder.file).is_file() else any(alike))
    if holder.opened and new.opened:
        # Two exports of one ticket may be in two time zones.
        return holder.opened != new.opened and holder.title != new.title
    return _shares_little(holder, new)


def _as_read(entry: Entry) -> dict[FieldName, str]:
    """Its title and symptom, as its ticket has them."""
    return {"title": entry.title, "symptom": entry.symptom or "", **entry.uncorrected}


def _shares_little(one: Entry, other: Entry) -> bool:
    words = [set(each.title.lower().split()) for each in (one, other)]
    is_retitled = bool(one.symptom) and one.symptom == other.symptom
    return 2 * len(words[0] & words[1]) < min(map(len, words)) and not is_retitled
