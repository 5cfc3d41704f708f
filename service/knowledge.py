"""The knowledge base, as a request may read and add to it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from pydantic import BaseModel, ConfigDict, Field

from faultchain.core.documented import Documented
from faultchain.core.errors import InputError, NotFoundError
from faultchain.core.settings import Settings
from faultchain.engine.learning.cause_names import mechanism_titles
from faultchain.engine.learning.lessons import entry_id
from faultchain.engine.store import find
from faultchain.formats.tickets.labels import Labels
from faultchain.kb_ingest.editing.corrections import LONGEST_DURATION_S, Typed, correct
from faultchain.kb_ingest.entry import FIELDS, Entry, FieldName, MetricFeature
from faultchain.kb_ingest.ingest import ingest
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.kb_ingest.recurring_causes import RecurringCause, find_recurring
from faultchain.kb_ingest.search.ranking import Hit
from faultchain.kb_ingest.store import all_entries, open_entry_store
from faultchain.matchers.loader import load_library
from faultchain.service.fields import Name, Note
from faultchain.service.paths import without_paths

# Far more than extraction keeps.
MOST_ITEMS = 100
PAGE_SIZE = 50
# Nobody reads further down a ranking.
MOST_HITS = 200


class Correction(Documented, BaseModel):
    """The fields to set. One that is left out stays, and one that is null or empty is emptied."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: Note | None = None
    symptom: Note | None = None
    root_cause: Note | None = None
    mechanism: Note | None = None
    """An id or a title, in any letter case."""
    mechanism_title: Name | None = None
    """Declares a mechanism that no rule knows."""
    recovery: Note | None = None
    duration_s: int | None = Field(default=None, ge=0, le=LONGEST_DURATION_S, strict=True)
    components: list[Name] | None = Field(default=None, max_length=MOST_ITEMS)
    metric_features: list[MetricFeature | Name] | None = Field(default=None, max_length=MOST_ITEMS)
    """As an entry has them, or like `latency up`."""
    log_keywords: list[Name] | None = Field(default=None, max_length=MOST_ITEMS)
    release: list[FieldName] = []
    """Fields whose corrections the next ingest may overwrite."""


class Merge(Documented, BaseModel):
    """A request to merge duplicate entries into one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    """The entry that stays."""
    duplicates: list[str] = Field(min_length=1, max_length=MOST_ITEMS)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A ticket or a file that was not ingested, and why."""

    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Ingested:
    """What an upload of tickets added, updated and left out."""

    added: int
    updated: int
    unchanged: int
    rejected: list[LeftOut]
    skipped: list[LeftOut]
    renamed: dict[str, str]
    changed: dict[str, str]
    """The titles, by id, of the entries that were added or updated."""
    incomplete: int
    """How many of the tickets lack a symptom, a root cause or a recovery."""


@dataclass(frozen=True, slots=True)
class Listing:
    """One page of entries."""

    entries: list[Entry]
    total: int
    """On all pages."""
    hits: Sequence[Hit] = ()
    """Of a search: how close each of the entries is."""


def browse(
    base: KnowledgeBase, text: str, mechanism: str | None, lacking: Collection[FieldName], skip: int
) -> Listing:
    """A page of entries: the closest to `text` or, without one, the latest. It can be limited to a
    mechanism, and to entries that lack any of some fields.
    """
    if not text:
        with open_entry_store(base.home) as entry_store:
            return Listing(*entry_store.latest(mechanism, lacking, skip, PAGE_SIZE))
    hits = base.search(text, MOST_HITS, mechanism=mechanism)
    hits = [hit for hit in hits if not (lacking and all(map(hit.entry.has, lacking)))]
    shown = hits[skip : skip + PAGE_SIZE]
    return Listing([hit.entry for hit in shown], len(hits), shown)


def recurring_causes(settings: Settings) -> list[RecurringCause]:
    """The causes that recur in the knowledge base, with the rules that cover them."""
    return find_recurring(all_entries(settings.home), load_library(settings.rules))


def ingest_upload(
    settings: Settings, paths: Sequence[Path], labels: Labels, dry_run: bool
) -> Ingested:
    """Ingests uploaded tickets, and reports on them without the server's paths."""
    base, declared = KnowledgeBase(settings), mechanism_titles(settings)
    report = ingest(base, paths, labels, dry_run=dry_run, uploaded=True, declared=declared)
    if not dry_run:
        base.catch_up()
    left_out: dict[bool, list[LeftOut]] = {True: [], False: []}
    for source, reason, is_rejection in report.notes:
        said = (without_paths(text, settings, *paths) for text in (source, reason))
        left_out[is_rejection].append(LeftOut(*said))
    renamed = {without_paths(source, settings, *paths): id for source, id in report.renamed.items()}
    counts = report.added, report.updated, report.unchanged
    incomplete = len(report.incomplete)
    return Ingested(*counts, left_out[True], left_out[False], renamed, report.changed, incomplete)


def correct_entry(settings: Settings, id: str, said: Correction) -> Entry:
    """Sets or releases the fields that a correction names, and returns the entry."""
    typed: dict[FieldName, Typed] = {
        name: list(map(str, value)) if isinstance(value := getattr(said, name), list) else value
        for name in FIELDS
        if name in said.model_fields_set
    }
    if not (typed or said.release or said.mechanism_title):
        raise InputError("The body", "No field was given.", "Add one, such as `root_cause`.")
    released = {*said.release} - typed.keys()
    title, declared = said.mechanism_title, mechanism_titles(settings)
    with KnowledgeBase(settings).editing() as base:
        return correct(
            base, id, typed, released, mechanism_title=title, declared=declared, places={}
        )


def entry_of(settings: Settings, diagnosis_id: str) -> Entry | None:
    """The entry that was made from a diagnosis, or the one that it was merged into."""
    with suppress(NotFoundError):
        return KnowledgeBase(settings).entry(entry_id(diagnosis_id))
    return None


def diagnoses_of(settings: Settings, entry: Entry) -> list[str]:
    """The ids of the stored diagnoses that an entry, or a duplicate of it, was made from."""
    found = []
    for ticket in (entry, *entry.duplicates):
        if (id := ticket.id.removeprefix(entry_id(""))) != ticket.id:
            with suppress(NotFoundError):
                # A ticket called `diagnosis-1` is not of the one whose id starts with 1.
                found += [id] if find(id, settings.home).diagnosis.id == id else []
    return found


def public_entry(entry: Entry) -> Entry:
    """The entry with its file, and those of its duplicates, named without folders."""
    duplicates = tuple(map(public_entry, entry.duplicates))
    return entry.model_copy(update={"file": PurePath(entry.file).name, "duplicates": duplicates})
