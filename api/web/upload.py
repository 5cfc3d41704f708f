"""The page that asks for a diagnosis. Whatever is refused comes back in its form."""

from contextlib import AbstractContextManager
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated

from fastapi import Form as FormField
from fastapi import Request, Response
from fastapi.concurrency import contextmanager_in_threadpool, run_in_threadpool

from faultchain.api.http.access import Configured, Running, Writer
from faultchain.api.http.form import MOST_FILES, Form, read_form
from faultchain.api.http.guards import BodyLimit
from faultchain.api.http.problems import FORESEEN
from faultchain.api.web.visits import new_pages, page, problem_in, redirect, visit
from faultchain.core.errors import InputError
from faultchain.core.input_files import OPTIONS
from faultchain.core.settings import Settings
from faultchain.core.text import LONGEST_QUESTION
from faultchain.engine.live.time_phrases import PLACE as QUESTION_PLACE
from faultchain.service.jobs import queue as jobs
from faultchain.service.jobs.queue import Job, JobKind, State
from faultchain.service.uploads import archives as uploads
from faultchain.service.uploads import loose_files as loose
from faultchain.service.uploads.loose_files import LONGEST_NAME, Sent
from faultchain.service.uploads.pastes import TEXT_MIB

# A job's page waits this long, so that most uploads lead straight to their diagnosis.
WAIT_SECONDS = 3.0

router = new_pages()


@router.get("/upload")
def upload_form(request: Request, _: Writer) -> Response:
    """Shows the form that asks for a diagnosis."""
    return _form_page(request, Form())


@router.post("/upload")
async def upload(request: Request, settings: Configured, _: Writer) -> Response:
    """Queues a diagnosis of the form's files and text, and leads to its job."""
    form, earlier = Form(), None
    BodyLimit.of(request).allow_overrun()
    try:
        async with read_form(request) as form:
            # No page can fill in a file field, so the form names the job that has the files.
            if (id := form.stated.pop("files_of", None)) and not form.files:
                earlier = await run_in_threadpool(jobs.get_job, settings, id)
                opening = await run_in_threadpool(_sent_to, earlier, settings)
                async with contextmanager_in_threadpool(opening) as (files, _text):
                    job = await replace(form, files=files).submit(settings)
            else:
                job = await form.submit(settings)
    except FORESEEN as error:
        said = problem_in(request, error)
        place = error.field if isinstance(error, InputError) else ""
        kept = {"files_of": earlier.id, "files": earlier.subject} if earlier else {}
        return _form_page(request, form, said.status, said.detail, place, **kept)
    return redirect(f"/jobs/{job.id}")


@router.post("/ask")
def ask(
    request: Request, settings: Configured, _: Writer, question: Annotated[str, FormField()] = ""
) -> Response:
    """Queues a question to the live sources, and leads to its job."""
    try:
        if not 0 < len(question.strip()) <= LONGEST_QUESTION:
            problem = f"Say what is wrong, in up to {LONGEST_QUESTION:,} characters."
            raise InputError("question", problem)
        return redirect(f"/jobs/{jobs.submit_question(settings, question.strip()).id}")
    except FORESEEN as error:
        said = problem_in(request, error)
        return _form_page(request, Form(), said.status, said.detail, "question", question=question)


@router.get("/jobs/{id}")
async def job(request: Request, id: str, settings: Configured, runner: Running) -> Response:
    """Shows a job's progress. A finished one leads to its diagnosis, and a refused one back to its
    form.
    """
    job = await runner.wait(await run_in_threadpool(jobs.get_job, settings, id), WAIT_SECONDS)
    if job.diagnosis_id:
        return redirect(f"/diagnoses/{job.diagnosis_id}")
    if (
        job.state is State.REFUSED
        and job.kind is not JobKind.ALERTS
        and visit(request)["may_write"]
    ):
        return await run_in_threadpool(_refused_form, request, job, settings)
    return page(request, "job", job=job)


def _sent_to(job: Job, settings: Settings) -> AbstractContextManager[tuple[list[Sent], bytes]]:
    if job.upload is None:
        raise InputError("bundle", "The files are no longer kept.", "Choose them again.")
    return loose.sent_again(uploads.fetch(settings.home, job.upload), job.subject)


def _refused_form(request: Request, job: Job, settings: Settings) -> Response:
    error, place = job.error or "", job.error_place or ""
    if job.kind is JobKind.QUESTION:
        error = error.removeprefix(f"{QUESTION_PLACE}: ")
        return _form_page(request, Form(), error=error, place="question", question=job.subject)
    with _sent_to(job, settings) as (files, text):
        names = ", ".join(each.name for each in files)
    if not files and place not in OPTIONS:
        error, place = error.removeprefix(f"{place}: "), "text"
    form = Form(text=text, stated=dict(job.stated or {}))
    return _form_page(request, form, error=error, place=place, files_of=job.id, files=names)


def _form_page(
    request: Request,
    form: Form,
    status: int = HTTPStatus.OK,
    error: str = "",
    place: str = "",
    **more: str,
) -> Response:
    """The error stands beside the field that `place` names, or else beside the files."""
    field = place if place in (*OPTIONS, "text", "question") else "bundle"
    text = form.text if isinstance(form.text, str) else form.text.decode(errors="replace")
    return page(
        request,
        "upload",
        status,
        sent={**form.stated, "text": text.replace("\r\n", "\n"), **more},
        errors={field: error.removeprefix(f"{field}: ")} if error else {},
        has_lost_files=bool(form.files),
        limit=request.app.state.settings.upload_mib,
        most_files=MOST_FILES,
        text_limit=TEXT_MIB,
        longest_name=LONGEST_NAME,
    )
