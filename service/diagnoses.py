"""Stored diagnoses, as they may leave the server."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePath

import sqlalchemy as sa

from faultchain.core.database import diagnoses
from faultchain.core.given import Given
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Status
from faultchain.engine.store import UPLOADS, Page, Record, find, page
from faultchain.service import uploads
from faultchain.service.paths import without_paths
from faultchain.service.tables import verdicts

PAGE_SIZE = 50

_PATH = re.compile(r"~?/[^?=]+")
_HAS_VERDICT = sa.exists().where(verdicts.c.diagnosis_id == diagnoses.c.id)


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    status: Status | None = None
    component: str | None = None
    """Of the first candidate, as is `mechanism`."""
    mechanism: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    needs_review: bool | None = None
    reviewed: bool | None = None

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        names = ("status", "component", "mechanism", "needs_review")
        wanted = {name: getattr(self, name) for name in names}
        found = [diagnoses.c[name] == value for name, value in wanted.items() if value is not None]
        if self.since:
            found.append(diagnoses.c.created_at >= self.since)
        if self.until:
            found.append(diagnoses.c.created_at < self.until)
        if self.reviewed is not None:
            found.append(_HAS_VERDICT if self.reviewed else ~_HAS_VERDICT)
        return found


def get_diagnosis(settings: Settings, id: str) -> Record:
    return _public(find(id, settings.home), settings)


def list_diagnoses(
    settings: Settings,
    only: Filter | None = None,
    limit: int = PAGE_SIZE,
    cursor: str | None = None,
) -> Page:
    found = page(settings.home, *(only or Filter()).conditions(), limit=limit, cursor=cursor)
    return replace(found, records=[_public(record, settings) for record in found.records])


def bundle_of(settings: Settings, record: Record) -> Given | None:
    """The bundle on this server's disk, if it is still kept."""
    path = record.given.paths[0]
    if path.parent == settings.home / UPLOADS:
        uploads.fetch(settings.home, path.name)
    return record.given if record.given.exists() else None


def _public(record: Record, settings: Settings) -> Record:
    """The command line names a bundle by its path, and a read of log files names theirs."""
    diagnosis = record.diagnosis
    name = PurePath(diagnosis.bundle).name or diagnosis.bundle
    queries = (part for each in diagnosis.observations for part in each.query.split("; "))
    logs = [Path(query.partition("*")[0] + "_") for query in queries if _PATH.fullmatch(query)]
    if name == diagnosis.bundle and not logs:
        return record

    def plain(texts: Iterable[str]) -> tuple[str, ...]:
        more = (*logs, *(path.expanduser() for path in logs))
        return tuple(without_paths(text, settings, *more) for text in texts)

    observations = tuple(
        replace(
            each,
            query=plain([each.query])[0],
            error=each.error and plain([each.error])[0],
            gaps=plain(each.gaps),
        )
        for each in diagnosis.observations
    )
    confirm = diagnosis.confirm and _without_folders(diagnosis.confirm)
    shown = {"bundle": name, "confirm": confirm, "gaps": plain(diagnosis.gaps)}
    shown_whole = diagnosis.model_copy(update=shown | {"observations": observations})
    return replace(record, diagnosis=shown_whole)


def _without_folders(command: str) -> str:
    """Only Faultchain's own command names files. Its last word is an entity."""
    if not command.startswith("faultchain events "):
        return command
    *words, entity = shlex.split(command)
    plain = (word if word.startswith("--") else PurePath(word).name or word for word in words)
    return shlex.join([*plain, entity])
