"""What an endpoint depends on: the settings, the runner, and a caller with the right role."""

import codecs
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic_core import from_json

from faultchain.api.http.problems import documented
from faultchain.core.settings import Settings
from faultchain.service.jobs.runner import Runner
from faultchain.service.keys import Caller, Role, check_key

# Each wrong member takes over a kilobyte to describe. The longest list allowed is half of this.
MOST_MEMBERS = 20_000

_bearer = HTTPBearer(
    auto_error=False, description="FAULTCHAIN_API_KEY, or a key from `faultchain keys create`."
)


def app_state(name: str) -> Any:
    """A FastAPI dependency that gives what `create_app` has kept under this name."""

    async def get(request: Request) -> Any:
        return getattr(request.app.state, name)

    return Depends(get)


async def authenticate(request: Request) -> Caller:
    """The caller whose key the request bears. Raises a 401 if it needs one and has none that is
    valid.
    """
    if not hasattr(request.state, "caller"):
        sent = await _bearer(request)
        key = sent.credentials if sent else None
        request.state.caller = await run_in_threadpool(check_key, request.app.state.settings, key)
    caller: Caller | None = request.state.caller
    if caller is None:
        detail = "Send a valid key, as `Authorization: Bearer KEY`."
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    return caller


async def _authorize(request: Request, role: Role) -> Caller:
    caller = await authenticate(request)
    if not caller.may(role):
        raise HTTPException(403, f"This needs the role {role}, and the key has {caller.role}.")
    return caller


def require(role: Role) -> Any:
    """A FastAPI dependency that gives the caller, and refuses one who lacks this role."""

    async def check(request: Request, _: Annotated[object, Depends(_bearer)]) -> Caller:
        return await _authorize(request, role)

    return Depends(check)


Configured = Annotated[Settings, app_state("settings")]
Running = Annotated[Runner, app_state("runner")]
Writer = Annotated[Caller, require(Role.WRITE)]
Admin = Annotated[Caller, require(Role.ADMIN)]


def media_type_of(request: Request) -> str:
    """The request's Content-Type, in lower case and without its parameters."""
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def parse_json(body: bytes) -> Any:
    """Parses a request's body, or raises a 400. Unlike Python's parser, this one bounds nesting and
    refuses broken Unicode.
    """
    try:
        return from_json(body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise HTTPException(400, f"The body is not JSON in UTF-8: {error}.") from None


def _parse_narrow(body: bytes) -> Any:
    level = [document := parse_json(body)]
    while level := [each for each in level if isinstance(each, list | dict) and each]:
        if max(map(len, level)) > MOST_MEMBERS:
            problem = f"A list or an object has more than {MOST_MEMBERS:,} members."
            raise HTTPException(422, f"{problem} Send them in several requests.")
        level = [m for each in level for m in (each.values() if isinstance(each, dict) else each)]
    return document


class _StrictRequest(Request):
    async def body(self) -> bytes:
        """Forms are streamed, and never come here. They may be too large to hold."""
        if media_type_of(self) != "application/json":
            raise HTTPException(415, "Send the body with `Content-Type: application/json`.")
        return await super().body()

    async def json(self) -> Any:
        return await run_in_threadpool(_parse_narrow, await self.body())


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_known(request: Request) -> Response:
            # FastAPI reads a body before it runs dependencies. A stranger's is not worth reading.
            await _authorize(request, Role.READ if request.method == "GET" else Role.WRITE)
            return await handle(_StrictRequest(request.scope, request.receive))

        return handle_known


def new_router(tag: str) -> APIRouter:
    """A router for the API, all of whose endpoints need a key that may read, at the least."""
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=_Route,
        dependencies=[require(Role.READ)],
        responses=documented(400, 401, 403, 404, 413, 415, 422, 503),
    )
