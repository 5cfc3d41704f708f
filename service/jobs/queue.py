"""The queue of jobs, which is a table.

A worker holds a job by a lease that it keeps renewing. When a lease runs out, another worker takes
the job. Each attempt has a number, and only the latest may store a result: so a job ends once.
"""

import secrets
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import IO, Any

import sqlalchemy as sa
from pydantic import BaseModel, ConfigDict, Field

from faultchain.core.database import shared_transaction
from faultchain.core.documented import Documented
from faultchain.core.errors import ConflictError, InputError, NotFoundError, QueueFullError
from faultchain.core.input_files import LOOSE_SUFFIX, OPTIONS
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.store import UPLOADS, as_column, store
from faultchain.service.tables import jobs
from faultchain.service.uploads import archives as uploads
from faultchain.service.uploads import loose_files as loose
from faultchain.service.uploads.loose_files import LONGEST_NAME, Sent
from faultchain.service.uploads.pastes import pasted_bytes

# How long the job of a killed server lies idle. A busy one renews it several times meanwhile.
LEASE = timedelta(seconds=10)


class JobKind(StrEnum):
    """What a job diagnoses: uploaded files, a question to the live sources, or alerts."""

    BUNDLE = "bundle"
    QUESTION = "question"
    ALERTS = "alerts"


class State(StrEnum):
    """How far a job has come: waiting, running, or one of the three ways to end."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    REFUSED = "refused"
    """Its input was wrong."""
    FAILED = "failed"


class Job(Documented, BaseModel):
    """A request for a diagnosis, and how far it has come."""

    model_config = ConfigDict(frozen=True, from_attributes=True)

    id: str
    kind: JobKind
    state: State
    """`refused` means that the input was wrong, and `failed` that the server was."""
    subject: str
    """The names of the bundle or the files, the question, or the first alert."""
    created_at: datetime
    finished_at: datetime | None = None
    attempts: int = 0
    diagnosis_id: str | None = None
    error: str | None = None
    upload: str | None = Field(default=None, exclude=True)
    stated: Mapping[str, str] | None = Field(default=None, exclude=True)
    """What was stated of the incident, beside the upload."""
    error_place: str | None = Field(default=None, exclude=True)
    """The field or the file that `error` begins with, if the input was wrong."""

    @property
    def has_ended(self) -> bool:
        """Whether the job is done, was refused or has failed."""
        return self.finished_at is not None


def submit_files(
    settings: Settings,
    files: Sequence[Sent],
    stated: Mapping[str, str],
    key: str | None = None,
    text: str | bytes = "",
) -> Job:
    """Queues a job for one archive, or for loose files, pasted text or both. `stated` is what the
    sender says of the incident, and `key` an idempotency key.
    """
    pasted, stated = pasted_bytes(text), _checked(stated)
    if not (files or pasted):
        fix = "Paste an error, or add files."
        raise InputError("bundle", "No file was sent, and no text.", fix)
    if len(files) == 1 and not pasted and files[0].is_archive():
        return submit_bundle(settings, files[0].content, files[0].name, key, stated)
    named = loose.by_name(files, pasted)
    _check_room_unless_repeated(settings, key)
    with loose.packed(named, stated) as archive:
        upload = uploads.keep(settings.home, archive, LOOSE_SUFFIX)
    return _submit(settings, JobKind.BUNDLE, " ".join(named)[:LONGEST_NAME], upload, key, stated)


def _checked(stated: Mapping[str, str]) -> dict[str, str]:
    """In one order, so that the same request gives the same diagnosis."""
    for key, value in stated.items():
        if key not in OPTIONS:
            fix = f"The fields are bundle, text, {', '.join(OPTIONS)}."
            raise InputError(key, "There is no such field.", fix)
        if len(value) > LONGEST_NAME:
            raise InputError(key, f"It is longer than {LONGEST_NAME} characters.", "Shorten it.")
    return {key: stated[key] for key in OPTIONS if key in stated}


def submit_bundle(
    settings: Settings,
    content: IO[bytes],
    name: str,
    idempotency_key: str | None = None,
    stated: Mapping[str, str] | None = None,
) -> Job:
    """Stores an archive and queues its job. `name` is only ever shown: it is never a path."""
    _check_room_unless_repeated(settings, idempotency_key)
    upload, name = uploads.keep(settings.home, content), Sent(name, content).plain_name
    return _submit(settings, JobKind.BUNDLE, name or "bundle", upload, idempotency_key, stated)


def _check_room_unless_repeated(settings: Settings, key: str | None) -> None:
    """A refused upload should not fill the disk."""
    with shared_transaction(settings.home) as connection:
        if not _earlier(connection, key):
            _check_room(connection, settings)


def submit_question(settings: Settings, question: str, idempotency_key: str | None = None) -> Job:
    """Queues a job that puts a question to the live sources. A repeat with the same idempotency key
    returns the earlier job.
    """
    return _submit(settings, JobKind.QUESTION, question, None, idempotency_key)


def _submit(
    settings: Settings,
    kind: JobKind,
    subject: str,
    upload: str | None,
    key: str | None,
    stated: Mapping[str, str] | None = None,
) -> Job:
    subject = redact(subject).replace("\0", "")
    with shared_transaction(settings.home, exclusive=True) as connection:
        if earlier := _earlier(connection, key):
            is_same = (earlier.kind, earlier.subject, earlier.upload) == (kind, subject, upload)
            if not is_same or earlier.stated not in (None, stated or {}):
                raise ConflictError("This Idempotency-Key was used for a different request.")
            return earlier
        columns = {"upload": upload, "idempotency_key": key, "stated": stated or {}}
        job = enqueue(connection, settings, kind, subject, **columns)
        if upload:
            uploads.share(connection, settings.home, upload)
        return job


def _earlier(connection: sa.Connection, key: str | None) -> Job | None:
    row = key and connection.execute(jobs.select().where(jobs.c.idempotency_key == key)).first()
    return Job.model_validate(row) if row else None


def enqueue(
    connection: sa.Connection, settings: Settings, kind: JobKind, subject: str, **columns: Any
) -> Job:
    """Adds a job that is due now. Raises `QueueFullError` if the queue has no room."""
    _check_room(connection, settings)
    now = datetime.now(UTC)
    job = Job(
        id=secrets.token_hex(12), kind=kind, state=State.QUEUED, subject=subject, created_at=now
    )
    connection.execute(jobs.insert(), job.model_dump() | {"due_at": now} | columns)
    return job


def get_job(settings: Settings, id: str) -> Job:
    """The job with this id or, if its alerts were merged into another group, that one's."""
    with shared_transaction(settings.home) as connection:
        while row := connection.execute(jobs.select().where(jobs.c.id == id)).first():
            if not (id := row.merged_into):
                return Job.model_validate(row)
    raise NotFoundError(f"No job has the id {id!r}.")


def ended_among(settings: Settings, ids: Collection[str]) -> list[str]:
    """Also those that were merged into another."""
    query = sa.select(jobs.c.id).where(jobs.c.id.in_(ids), jobs.c.finished_at.is_not(None))
    with shared_transaction(settings.home) as connection:
        return list(connection.scalars(query))


def count_unfinished(connection: sa.Connection) -> int:
    """How many jobs are queued or running."""
    query = sa.select(sa.func.count()).where(jobs.c.due_at.is_not(None))
    return connection.execute(query).scalar_one()


def _check_room(connection: sa.Connection, settings: Settings) -> None:
    if count_unfinished(connection) >= settings.queue_limit:
        raise QueueFullError(f"The queue is full, at {settings.queue_limit} jobs. Try again soon.")


def claim(settings: Settings, lease: timedelta = LEASE) -> Job | None:
    """Takes the job that has been due the longest."""
    now = datetime.now(UTC)
    due = sa.select(jobs.c.id).where(jobs.c.due_at <= now).order_by(jobs.c.due_at).limit(1)
    take = jobs.update().where(jobs.c.id == due.with_for_update(skip_locked=True).scalar_subquery())
    take = take.values(state=State.RUNNING.value, attempts=jobs.c.attempts + 1, due_at=now + lease)
    with shared_transaction(settings.home) as connection:
        row = connection.execute(take.returning(jobs)).first()
    return Job.model_validate(row) if row else None


def renew(settings: Settings, job: Job) -> None:
    """Extends the lease on a running job, if this attempt still holds it."""
    with shared_transaction(settings.home) as connection:
        _update(connection, job, due_at=datetime.now(UTC) + LEASE)


def release(settings: Settings, job: Job) -> None:
    """Puts a running job back in the queue, if this attempt still holds it."""
    with shared_transaction(settings.home) as connection:
        _update(connection, job, state=State.QUEUED.value, due_at=datetime.now(UTC))


def finish(settings: Settings, job: Job, diagnosis: Diagnosis, upload: str) -> None:
    """Stores the diagnosis, ends the job and queues its notification: all of these or none."""
    with shared_transaction(settings.home) as connection:
        kept = loose.as_kept(settings.home / UPLOADS / upload, job.stated)
        id = store(connection, diagnosis, kept).id
        uploads.share(connection, settings.home, upload)
        if not _end(connection, settings, job, State.DONE, diagnosis_id=id):
            connection.rollback()


def fail(settings: Settings, job: Job, state: State, error: str, place: str = "") -> None:
    """Ends a job as refused or failed, with its error masked, if this attempt holds it."""
    said = {"error": as_column(redact(error)), "error_place": as_column(redact(place))}
    with shared_transaction(settings.home) as connection:
        _end(connection, settings, job, state, **said)


def _end(
    connection: sa.Connection, settings: Settings, job: Job, state: State, **columns: Any
) -> bool:
    now = datetime.now(UTC)
    columns |= {"finished_at": now, "notify_at": now if settings.webhook_url else None}
    return _update(connection, job, state=state.value, due_at=None, **columns)


def _update(connection: sa.Connection, job: Job, **columns: Any) -> bool:
    """False if this attempt no longer holds the job."""
    is_running = jobs.c.state == State.RUNNING.value
    held = (jobs.c.id == job.id, jobs.c.attempts == job.attempts, is_running)
    return connection.execute(jobs.update().where(*held).values(columns)).rowcount == 1
