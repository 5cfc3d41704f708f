"""What every request must pass, pages too: its Host, where it came from, and its size."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from faultchain.core.settings import Settings

MIB = 2**20
# Anything but a file is held in memory whole. A notification of 10,000 alerts is under 10 MiB.
BODY_MIB = 32
# A browser sends a form's fields after its files. To show them again, a form of up to this many
# times the limit is read to its end, and its files are discarded.
FORM_OVERRUN = 10
_BODY_LIMIT = "body_limit"

Refuse = Callable[[Request, Exception], Awaitable[Response]]


def host_names(settings: Settings) -> set[str]:
    """The configured names by which other machines reach this server."""
    names = {_host(name.strip()) for name in settings.hosts.split(",")}
    return (names | {_host(settings.public_url or "")}) - {"", "localhost"}


class Guards:
    """Middleware that refuses an unknown Host, a cross-site write and too large a body."""

    def __init__(self, app: ASGIApp, settings: Settings, refuse: Refuse) -> None:
        self._app, self._refuse = app, refuse
        self._names = {"localhost", *host_names(settings)}
        self._upload_mib = settings.upload_mib
        public = urlsplit(settings.public_url or "")
        self._public = {public.netloc.lower()} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        is_file = headers.get("content-type", "").lower().startswith("multipart/form-data")
        length = int(headers.get("content-length", 0))
        limit = BodyLimit(self._upload_mib if is_file else BODY_MIB, length, receive)
        scope[_BODY_LIMIT] = limit
        try:
            self._check_host(headers.get("host", ""))
            if scope["method"] not in ("GET", "HEAD", "OPTIONS"):
                self._check_site(headers)
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise HTTPException(400, "The URL holds a NUL character.")
        except HTTPException as refusal:
            response = await self._refuse(Request(scope), refusal)
            return await response(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
            await send(message)

        return await self._app(scope, limit.receive, send_guarded)

    def _check_host(self, host: str) -> None:
        """Another site can point a name of its own at this server. It cannot own an address."""
        if (name := _host(host)) not in self._names:
            try:
                ip_address(name)
            except ValueError:
                detail = f"This server is not called {name!r}. If it is, set FAULTCHAIN_HOSTS."
                raise HTTPException(400, detail) from None

    def _check_site(self, headers: Headers) -> None:
        """Browsers say where a request comes from, and other clients act for nobody else."""
        if site := headers.get("sec-fetch-site"):
            is_own = site in ("same-origin", "none")
        else:
            origin = headers.get("origin")
            own = {headers.get("host", "").lower(), *self._public}
            is_own = origin is None or origin.lower().partition("://")[2] in own
        if not is_own:
            raise HTTPException(403, "Another site's page may not send requests here.")


class BodyLimit:
    """Counts a body as it arrives, since a chunked one does not say its length.

    It refuses only when the body is asked for, so that the page which asks can answer.
    """

    def __init__(self, mib: int, length: int, receive: Receive) -> None:
        self._mib, self._length, self._receive, self._received = mib, length, receive, 0
        self._most_read = mib * MIB

    @staticmethod
    def of(request: Request) -> "BodyLimit":
        """The limit that `Guards` has put on this request."""
        limit: BodyLimit = request.scope[_BODY_LIMIT]
        return limit

    @property
    def is_exceeded(self) -> bool:
        """Whether the body is known to be over the limit."""
        return max(self._length, self._received) > self._mib * MIB

    def refusal(self) -> HTTPException:
        """The 413 for a body that is over the limit."""
        fix = "Upload an archive, cut down to the time around the incident."
        return HTTPException(413, f"What was sent is larger than {self._mib} MiB. {fix}")

    def allow_overrun(self) -> None:
        """Lets `FORM_OVERRUN` times the limit be read. The reader must then refuse it itself."""
        self._most_read = FORM_OVERRUN * self._mib * MIB

    async def receive(self) -> Message:
        """The request's next message. Raises the refusal once there is too much to read."""
        self._check(self._length)
        message = await self._receive()
        self._received += len(message.get("body", b""))
        self._check(self._received)
        return message

    def _check(self, size: int) -> None:
        if size > self._most_read:
            raise self.refusal()


def _host(address: str) -> str:
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""
