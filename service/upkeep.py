"""Backup and retention."""

import shutil
import sqlite3
import tarfile
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from faultchain.core import observations
from faultchain.core.database import (
    FILE_NAME,
    diagnoses,
    is_shared,
    shared_transaction,
    transaction,
)
from faultchain.core.errors import InputError
from faultchain.core.given import Given
from faultchain.core.settings import Settings
from faultchain.engine.store import INVESTIGATIONS, UPLOADS
from faultchain.service.tables import alert_groups, alerts, jobs, upload_parts, verdicts

# An upload is on disk before its job is stored, and an investigation before its diagnosis is.
# Neither takes longer than this.
YOUNG = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Removed:
    diagnoses: int
    jobs: int
    uploads: int
    investigations: int


def back_up(settings: Settings, target: Path) -> None:
    """Writes the data folder as a .tar.gz, while servers go on using it."""
    home = settings.home
    if is_shared():
        fix = "Use pg_dump: uploads are in there too. For this folder, run it without the URL."
        raise InputError("backup", "The diagnoses are in PostgreSQL.", fix)
    if not (home / FILE_NAME).is_file():
        raise InputError(str(home), "Nothing is stored here.", "Check FAULTCHAIN_HOME.")
    if target.exists() or target.resolve().is_relative_to(home.resolve()):
        problem = "It exists already, or is in the data folder."
        raise InputError(str(target), problem, "Name a new file elsewhere.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            copy, draft = Path(folder, FILE_NAME), Path(folder, "draft")
            # The database goes first, so every upload that it names is on disk already.
            with transaction(home) as connection, closing(sqlite3.connect(copy)) as into:
                connection.connection.backup(into)
            draft.touch(0o600)
            with tarfile.open(draft, "w:gz", compresslevel=1) as archive:
                archive.add(copy, FILE_NAME)
                for path in sorted(home.iterdir()):
                    if not path.name.startswith(FILE_NAME):
                        # A config file may be a link, to a place that a restore will not have.
                        source = path.resolve() if path.is_file() else path
                        archive.add(source, path.name, filter=_unless_draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(str(error.filename or target), f"{error.strerror}.") from None


def _unless_draft(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if member.name.endswith(".draft") else member


def prune(settings: Settings, age: timedelta, *, dry_run: bool = False) -> Removed:
    """Removes old jobs and diagnoses with their alerts and bundles. What was reviewed stays."""
    now = datetime.now(UTC)
    old_jobs = jobs.delete().where(jobs.c.finished_at < now - age)
    # The same upload sent again is an old diagnosis, with a new job that still points to it.
    answered = sa.select(jobs.c.diagnosis_id).where(jobs.c.diagnosis_id.is_not(None))
    old_diagnoses = diagnoses.delete().where(
        diagnoses.c.created_at < now - age,
        diagnoses.c.id.not_in(sa.select(verdicts.c.diagnosis_id)),
        diagnoses.c.id.not_in(answered),
    )
    with shared_transaction(settings.home, exclusive=True) as connection:
        job_count = connection.execute(old_jobs).rowcount
        diagnosis_count = connection.execute(old_diagnoses).rowcount
        for table in (alerts, alert_groups):
            connection.execute(table.delete().where(table.c.job_id.not_in(sa.select(jobs.c.id))))
        stored = set(connection.scalars(sa.select(upload_parts.c.upload).distinct()))
        needed = _needed(connection)
        for name in stored - needed:
            connection.execute(upload_parts.delete().where(upload_parts.c.upload == name))
        if dry_run:
            connection.rollback()
    files = _spent_uploads(settings.home, needed, now - YOUNG)
    for path in () if dry_run else files:
        path.unlink(missing_ok=True)
    folders = _spent_investigations(settings.home, needed, now - max(age, YOUNG))
    for folder in () if dry_run else folders:
        try:
            shutil.rmtree(folder)
        except OSError as error:
            raise InputError(str(folder), f"It cannot be removed: {error.strerror}.") from None
    upload_count = len({p.name for p in files} | (stored - needed))
    return Removed(diagnosis_count, job_count, upload_count, len(folders))


def _needed(connection: sa.Connection) -> set[str]:
    """The names of the bundles that a job or a diagnosis refers to."""
    texts = connection.scalars(sa.select(diagnoses.c.bundle_path))
    diagnosed = {path.name for text in texts for path in Given.from_text(text).paths}
    return diagnosed | set(connection.scalars(sa.select(jobs.c.upload)))


def _spent_uploads(home: Path, needed: set[str], before: datetime) -> list[Path]:
    return [
        path
        for path in (home / UPLOADS).glob("*")
        if path.name not in needed and path.stat().st_mtime < before.timestamp()
    ]


def _spent_investigations(home: Path, needed: set[str], before: datetime) -> list[Path]:
    """They are matched by name, since a restored data folder may have another path."""
    return [
        folder
        for folder in (home / INVESTIGATIONS).glob("*")
        if folder.name not in needed and not folder.is_symlink()
        if (record := folder / observations.FILE_NAME).is_file()
        if record.stat().st_mtime < before.timestamp()
    ]
