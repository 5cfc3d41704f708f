"""The knowledge base, as a request may read and add to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from faultchain.core.settings import Settings
from faultchain.formats.tickets.labels import Labels
from faultchain.kb_ingest.base import KnowledgeBase
from faultchain.kb_ingest.entry import Entry
from faultchain.kb_ingest.ingest import ingest
from faultchain.service.paths import without_paths


@dataclass(frozen=True, slots=True)
class LeftOut:
    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Ingested:
    added: int
    updated: int
    unchanged: int
    rejected: list[LeftOut]
    skipped: list[LeftOut]
    renamed: dict[str, str]


def ingest_upload(settings: Settings, path: Path, names: Sequence[str], dry_run: bool) -> Ingested:
    base = KnowledgeBase(settings)
    report = ingest(base, [path], Labels.parse(names), dry_run=dry_run, uploaded=True)
    if not dry_run:
        base.catch_up()
    left_out: dict[bool, list[LeftOut]] = {True: [], False: []}
    for source, reason, is_rejection in report.notes:
        said = (without_paths(text, settings, path) for text in (source, reason))
        left_out[is_rejection].append(LeftOut(*said))
    renamed = {without_paths(source, settings, path): id for source, id in report.renamed.items()}
    counts = report.added, report.updated, report.unchanged
    return Ingested(*counts, left_out[True], left_out[False], renamed)


def public_entry(entry: Entry) -> Entry:
    return entry.model_copy(update={"file": PurePath(entry.file).name})
