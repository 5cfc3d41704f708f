"""Multipart forms: the one that asks for a diagnosis, and the files that others upload."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser

from faultchain.api.http.access import media_type_of
from faultchain.api.http.guards import BodyLimit
from faultchain.core.errors import InputError
from faultchain.core.input_files import OPTIONS
from faultchain.core.settings import Settings
from faultchain.service.jobs import queue as jobs
from faultchain.service.uploads.loose_files import LONGEST_NAME, Sent
from faultchain.service.uploads.pastes import TEXT_BYTES, TEXT_HELP, too_long

# While a form is read, each file takes up to 1 MiB of memory, and then a file descriptor.
MOST_FILES = 100
MOST_FIELDS = 10
# What a file system takes. A document's name is its id, so no more is cut.
NAME_BYTES = 255

SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {
        "bundle": {
            "type": "array",
            "items": {"type": "string", "format": "binary"},
            "maxItems": MOST_FILES,
            "description": "Loose files, such as logs and traces. Or one .zip or .tar.gz, alone.",
        },
        "text": {"type": "string", "description": f"{TEXT_HELP} Alone, or beside loose files."},
        **{
            key: {"type": "string", "maxLength": LONGEST_NAME, "description": meaning}
            for key, meaning in OPTIONS.items()
        },
    },
}


@dataclass(slots=True)
class Form:
    """A form that was read: its files, its pasted text, and what it states of the incident."""

    files: list[Sent] = field(default_factory=list)
    text: str | bytes = ""
    stated: dict[str, str] = field(default_factory=dict)
    mistake: InputError | HTTPException | None = None
    """One that was met in reading it. The rest is read all the same, to be shown again."""

    async def submit(self, settings: Settings, key: str | None = None) -> jobs.Job:
        """Queues the form's job, or raises the mistake that was met in reading it."""
        if self.mistake:
            raise self.mistake
        sent = (self.files, self.stated, key, self.text)
        return await run_in_threadpool(jobs.submit_files, settings, *sent)


class _Parser(MultiPartParser):
    """Reads on past a field that is too long, which Starlette would refuse without its name, and
    past the files of a form that is too large.
    """

    body_limit: BodyLimit
    is_cut = False

    def on_part_data(self, data: bytes, start: int, end: int) -> None:
        if self._current_part.file and self.body_limit.is_exceeded:
            return
        try:
            super().on_part_data(data, start, end)
        except MultiPartException:
            self.is_cut = True


@asynccontextmanager
async def form_parts(request: Request) -> AsyncIterator[tuple[FormData, bool]]:
    """Yields a multipart request's parts, whose files are open until the block ends, and whether a
    field was too long and was cut. The files are incomplete if the body's limit `is_exceeded`.
    """
    if media_type_of(request) != "multipart/form-data":
        raise HTTPException(415, "Send application/json, or a form in multipart/form-data.")
    limits = {"max_files": MOST_FILES, "max_fields": MOST_FIELDS, "max_part_size": TEXT_BYTES}
    parser = _Parser(request.headers, request.stream(), **limits)
    parser.body_limit = BodyLimit.of(request)
    try:
        parts = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from None
    try:
        yield parts, parser.is_cut
    finally:
        await parts.close()


@asynccontextmanager
async def read_form(request: Request) -> AsyncIterator[Form]:
    """Reads a multipart request into a `Form`, whose files are open until the block ends."""
    form, limit = Form(), BodyLimit.of(request)
    async with form_parts(request) as (parts, is_cut):
        # A browser also sends the fields that were left empty.
        for name, value in parts.multi_items():
            if name == "text":
                form.text = value if isinstance(value, str) else await value.read(TEXT_BYTES + 1)
            elif isinstance(value, str):
                form.stated |= {name: value.strip()} if value.strip() else {}
            elif name != "bundle":
                form.mistake = InputError(name, "Files go in the field `bundle`.")
            elif value.filename or value.size:
                form.files.append(Sent(value.filename or "", value.file))
        if "bundle" in form.stated:
            fix = "Pasted text goes in the field `text`."
            form.mistake = InputError("bundle", "One of its values is text, and not a file.", fix)
        if len(parts.getlist("text")) > 1:
            fix = "Join the texts, or send files."
            form.mistake = InputError("text", "It is given twice.", fix)
        if is_cut:
            # A part of the text must not be shown as if it were all.
            form.text, form.mistake = "", too_long()
        if limit.is_exceeded:
            form.mistake = limit.refusal()
        yield form


@asynccontextmanager
async def on_disk(file: UploadFile) -> AsyncIterator[Path]:
    """Yields a temporary copy of an upload, under a safe form of the name that was sent."""
    sent = re.split(r"[/\\]", file.filename or "")[-1]
    printable = "".join(each if each.isprintable() else "_" for each in sent)
    name = printable.encode()[-NAME_BYTES:].decode(errors="ignore").strip(". ") or "upload"
    with TemporaryDirectory(prefix="faultchain-") as folder:
        with Path(folder, name).open("wb") as copy:
            await run_in_threadpool(shutil.copyfileobj, file.file, copy)
        yield Path(folder, name)
