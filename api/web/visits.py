"""What every page shares: who visits it, its headers, and errors as pages."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.routing import APIRoute

from faultchain.api.http.access import authenticate
from faultchain.api.http.problems import FORESEEN, Problem, problem_for
from faultchain.api.web.pages import POLICY, render
from faultchain.service.keys import LOCAL, Role, check_key

COOKIE = "faultchain_key"
LOGIN, LOGOUT = "/login", "/logout"

# A stranger's form is read only to be handed back. This holds two notes in any alphabet.
UNSENT_BYTES = 2**18

_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    # With none at all, a browser would also hide the Origin that the cross-site guard reads.
    "Referrer-Policy": "same-origin",
}


def visit(request: Request) -> dict[str, object]:
    """The template values that the navigation needs: who visits, their rights, and the path."""
    caller = getattr(request.state, "caller", None)
    return {
        "visitor": caller,
        "has_key": caller not in (None, LOCAL),
        "may_write": bool(caller and caller.may(Role.WRITE)),
        "here": request.url.path,
    }


def page(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    """An HTML response from a template, with the visitor's navigation filled in."""
    return HTMLResponse(render(template, **visit(request), **values), status)


def redirect(path: str) -> Response:
    """A 303 redirect, which a browser follows with a GET."""
    return RedirectResponse(path, HTTPStatus.SEE_OTHER)


def new_pages() -> APIRouter:
    """A router for pages. All but the login need a key that may read, if the server has keys."""
    return APIRouter(route_class=_Page, include_in_schema=False)


class _Page(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_visit(request: Request) -> Response:
            try:
                # Before the body is read. Only pages take the cookie: the API never does.
                if request.url.path not in (LOGIN, LOGOUT):
                    if key := request.cookies.get(COOKIE):
                        settings = request.app.state.settings
                        caller = await run_in_threadpool(check_key, settings, unquote(key))
                        request.state.caller = caller
                    await authenticate(request)
                response = await handle(request)
            except FORESEEN as error:
                response = await _error_page(request, error)
            response.headers.update(_HEADERS)
            return response

        return handle_visit


def problem_in(request: Request, error: Exception) -> Problem:
    """The problem details with which the API would have answered this error."""
    return Problem.model_validate_json(bytes(problem_for(error, request.app.state.settings).body))


async def answer_error(request: Request, error: Exception) -> Response:
    """Answers an error with a page if a browser has asked for one, and else with problem details,
    as always under `/v1/`.
    """
    if "text/html" not in request.headers.get("accept", "") or request.url.path.startswith("/v1/"):
        return problem_for(error, request.app.state.settings)
    said = problem_in(request, error)
    response = page(request, "error", said.status, problem=said)
    response.headers.update(_HEADERS)
    return response


async def _error_page(request: Request, error: Exception) -> Response:
    said = problem_in(request, error)
    if said.status != HTTPStatus.UNAUTHORIZED:
        return page(request, "error", said.status, problem=said)
    query = request.scope["query_string"].decode(errors="replace")
    then = quote(request.scope["path"]) + (f"?{query}" if query else "")
    is_form = request.method == "POST"
    unsent = await _small_form(request) if is_form else ""
    if is_form and not unsent:
        # Not every address that takes a form is a page too.
        then = urlsplit(request.headers.get("referer", "")).path or "/"
    return page(request, "login", said.status, then=then, unsent=unsent, was_sending=is_form)


async def _small_form(request: Request) -> str:
    """The request's form, URL-encoded. Empty if it has files, or is too long to keep."""
    if not 0 < int(request.headers.get("content-length", 0)) <= UNSENT_BYTES:
        return ""
    async with request.form() as form:
        fields = form.multi_items()
        has_files = any(not isinstance(value, str) and value.filename for _, value in fields)
        return "" if has_files else urlencode([each for each in fields if isinstance(each[1], str)])
