"""The form that asks for a diagnosis, from a program or from the upload page."""

from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from faultchain.core.errors import InputError
from faultchain.core.given import OPTIONS
from faultchain.core.settings import Settings
from faultchain.service import jobs
from faultchain.service.loose import LONGEST_NAME, Sent

# While a form is read, each file takes up to 1 MiB of memory, and then a file descriptor.
MOST_FILES = 100
MOST_FIELDS = 10

SCHEMA: dict[str, Any] = {
    "type": "object",
    "required": ["bundle"],
    "properties": {
        "bundle": {
            "type": "array",
            "items": {"type": "string", "format": "binary"},
            "maxItems": MOST_FILES,
            "description": "Loose files, such as logs and traces. Or one .zip or .tar.gz, alone.",
        },
        **{
            key: {
                "type": "string",
                "maxLength": LONGEST_NAME,
                "description": f"{meaning} Only with loose files.",
            }
            for key, meaning in OPTIONS.items()
        },
    },
}


async def submit_form(request: Request, settings: Settings, key: str | None = None) -> jobs.Job:
    files: list[Sent] = []
    stated: dict[str, str] = {}
    fix = "With curl: -F bundle=@app.log"
    async with request.form(max_files=MOST_FILES, max_fields=MOST_FIELDS) as form:
        # A browser also sends the fields that were left empty.
        for field, value in form.multi_items():
            if isinstance(value, str):
                stated |= {field: value.strip()} if value.strip() else {}
            elif field != "bundle":
                raise InputError(field, "Files go in the field `bundle`.", fix)
            elif value.filename or value.size:
                files.append(Sent(value.filename or "", value.file))
        if not files:
            raise InputError("bundle", "No file was sent in this field.", fix)
        if "bundle" in stated:
            raise InputError("bundle", "One of its values is text, and not a file.", fix)
        return await run_in_threadpool(jobs.submit_files, settings, files, stated, key)
