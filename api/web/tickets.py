"""The pages of the knowledge base."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial
from http import HTTPStatus
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from faultchain.api.http.access import Configured, Running, Writer
from faultchain.api.http.form import MOST_FILES, form_parts, on_disk
from faultchain.api.http.guards import BodyLimit
from faultchain.api.web.entry_view import LABELS, fields_of, marked_ticket
from faultchain.api.web.visits import new_pages, page, redirect
from faultchain.core.errors import InputError
from faultchain.core.mechanisms import mechanism_title
from faultchain.core.settings import Settings
from faultchain.engine.learning.cause_names import mechanism_titles
from faultchain.formats.tickets.labels import Labels
from faultchain.formats.tickets.records import MAP_HINT
from faultchain.kb_ingest.entry import ESSENTIAL, FIELDS, FieldName
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.kb_ingest.store import open_entry_store
from faultchain.service.diagnoses import get_diagnosis
from faultchain.service.entry_edits import Edits, Refusal, save_edits
from faultchain.service.fields import Note
from faultchain.service.knowledge import (
    MOST_HITS,
    PAGE_SIZE,
    Ingested,
    browse,
    diagnoses_of,
    entry_of,
    ingest_upload,
    public_entry,
    recurring_causes,
)
from faultchain.service.review.judging import verdicts_on
from faultchain.service.review.reuse import add_entry

# Far past any knowledge base, and within what the database can count.
LAST_PAGE = 10**6

router = new_pages()


@router.get("/tickets")
def list_tickets(
    request: Request,
    settings: Configured,
    q: Note = "",
    mechanism: str = "",
    missing: FieldName | Literal["", "essential"] = "",
    number: Annotated[int, Query(alias="page", ge=1, le=LAST_PAGE)] = 1,
) -> Response:
    """Lists or searches the knowledge base, filtered by mechanism and by missing field."""
    base, skip = KnowledgeBase(settings), (number - 1) * PAGE_SIZE
    lacking = ESSENTIAL if missing == "essential" else [missing] if missing else []
    wanted = "" if mechanism == "none" else mechanism or None
    found = browse(base, q, wanted, lacking, skip)
    with open_entry_store(settings.home) as entry_store:
        # The last entry of the chosen one may have been corrected since.
        mechanisms = (
            {wanted: mechanism_title(wanted)} if wanted else {}
        ) | entry_store.mechanisms()
        is_empty = not entry_store.count()
    return page(
        request,
        "tickets",
        found=found,
        query={"q": q, "mechanism": mechanism, "missing": missing},
        number=number,
        skip=skip,
        most_hits=MOST_HITS,
        mechanisms=mechanisms,
        labels=LABELS,
        is_empty=is_empty,
        notices=base.notices,
    )


@router.get("/tickets/recurring")
async def recurring(request: Request, settings: Configured, runner: Running) -> Response:
    """Shows the causes that recur, and whether a rule or a known error covers each."""
    causes = await runner.run_aside(partial(recurring_causes, settings))
    return page(request, "recurring", causes=causes)


@router.get("/tickets/ingest")
def ingest_form(request: Request, settings: Configured, _: Writer) -> Response:
    """Shows the form that uploads tickets."""
    return _ingest_page(request, settings, FormData(), {})


@router.post("/tickets/ingest")
async def ingest(request: Request, settings: Configured, runner: Running, _: Writer) -> Response:
    """Ingests the uploaded tickets, and shows what was added and what was left out."""
    (limit := BodyLimit.of(request)).allow_overrun()
    async with form_parts(request) as (form, is_cut), AsyncExitStack() as copies:
        files = [f for f in form.getlist("files") if not isinstance(f, str) and f.filename]
        mistakes = {} if files else {"files": "Choose at least one file."}
        if limit.is_exceeded:
            mistakes["files"] = f"They are larger than {settings.upload_mib} MiB. Send fewer."
        if is_cut:
            mistakes["map"] = "It is too long."
        try:
            labels = Labels.parse(filter(str.strip, _text(form, "map").split("\n")))
        except InputError as error:
            mistakes["map"] = f"{error.place.removeprefix('--map ')}: {error.advice}"
        if mistakes:
            return _ingest_page(request, settings, form, mistakes)
        paths = [await copies.enter_async_context(on_disk(file)) for file in files]
        work = partial(ingest_upload, settings, paths, labels, "dry_run" in form)
        return _ingest_page(request, settings, form, {}, await runner.run_aside(work))


# The id is no part of the path: a tracker's may hold any character.
@router.get("/ticket")
def ticket(request: Request, settings: Configured, id: str) -> Response:
    """Shows an entry beside its ticket, with the form that corrects it."""
    return _entry_page(request, settings, id, Edits({}, {}), Refusal({}, {}))


@router.post("/ticket")
async def correct_ticket(request: Request, settings: Configured, id: str, _: Writer) -> Response:
    """Saves the edits to an entry, or shows the form again with why they were refused."""
    form = await request.form(max_files=0)
    names = [name for name in FIELDS if name in form]
    edits = Edits(
        texts={name: _text(form, name) for name in names},
        versions={name: _text(form, f"version:{name}") for name in names},
        release=[name for name in names if name in form.getlist("release")],
        mechanism_title=_text(form, "mechanism_title").strip(),
    )
    if refusal := await run_in_threadpool(save_edits, settings, id, edits):
        return await run_in_threadpool(_entry_page, request, settings, id, edits, refusal)
    saved = next((name for name in LABELS if name in (*edits.changed, *edits.release)), "top")
    return redirect(f"{_address(id)}#{saved}")


@router.get("/diagnoses/{id}/entry")
def entry_of_diagnosis(request: Request, settings: Configured, id: str) -> Response:
    """Leads to its entry, or offers to make one."""
    id = get_diagnosis(settings, id).diagnosis.id
    if entry := entry_of(settings, id):
        return redirect(_address(entry.id))
    return page(request, "new_entry", id=id, verdicts=verdicts_on(settings, id))


@router.post("/diagnoses/{id}/entry")
def learn_from_diagnosis(settings: Configured, id: str, _: Writer) -> Response:
    """Makes a knowledge entry from a reviewed diagnosis, and leads to it."""
    return redirect(_address(add_entry(settings, id).id))


def _address(id: str) -> str:
    return f"/ticket?{urlencode({'id': id})}"


def _text(form: FormData, name: str) -> str:
    """A browser sends each line break as CRLF."""
    return str(form.get(name, "")).replace("\r\n", "\n")


def _ingest_page(
    request: Request,
    settings: Settings,
    form: FormData,
    mistakes: Mapping[str, str],
    report: Ingested | None = None,
) -> Response:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if mistakes else HTTPStatus.OK
    return page(
        request,
        "ingest",
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE if BodyLimit.of(request).is_exceeded else status,
        report=report,
        mistakes=mistakes,
        map=_text(form, "map"),
        dry_run="dry_run" in form,
        map_hint=MAP_HINT,
        most_files=MOST_FILES,
        limit=settings.upload_mib,
    )


def _entry_page(
    request: Request, settings: Settings, id: str, edits: Edits, refusal: Refusal
) -> Response:
    entry = public_entry(KnowledgeBase(settings).entry(id))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refusal.mistakes else HTTPStatus.OK
    return page(
        request,
        "ticket",
        HTTPStatus.CONFLICT if refusal.overtaken else status,
        entry=entry,
        fields=fields_of(entry, edits, refusal),
        tickets=[(each, marked_ticket(each)) for each in (entry, *entry.duplicates)],
        diagnoses=diagnoses_of(settings, entry),
        mechanisms=mechanism_titles(settings),
        mechanism_title=edits.mechanism_title,
    )
