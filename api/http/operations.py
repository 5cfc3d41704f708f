"""Health, readiness, metrics, and a line of log for each request."""

import json
import logging
import os
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, exposition
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from faultchain.api.http.access import Configured, Running, require
from faultchain.api.http.problems import documented
from faultchain.core.database import FILE_NAME, is_shared, shared_transaction
from faultchain.core.disk import why_unwritable
from faultchain.core.redaction import redact_all
from faultchain.core.settings import Settings
from faultchain.engine.store import UPLOADS
from faultchain.service.jobs.queue import count_unfinished
from faultchain.service.keys import Role

log = logging.getLogger(__name__)
router = APIRouter(tags=["operations"], responses=documented(400))

# Machines ask for these every few seconds, and would bury the rest of the log.
_QUIET = ("/healthz", "/readyz", "/metrics")
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


@router.get("/healthz")
async def health() -> dict[str, str]:
    """The process is alive. Needs no key."""
    return {"status": "ok"}


@router.get("/readyz", responses=documented(503))
def readiness(settings: Configured, runner: Running) -> dict[str, str]:
    """The database answers, uploads can be stored, and the workers have started. Needs no key."""
    _unfinished(settings)
    if cause := _why_no_uploads(settings.home):
        raise HTTPException(503, cause)
    if not runner.is_ready:
        raise HTTPException(503, "The workers are starting or stopping.")
    return {"status": "ready"}


@router.get(
    "/metrics",
    dependencies=[require(Role.READ)],
    response_class=PlainTextResponse,
    responses=documented(401, 503),
)
def metrics(request: Request) -> Response:
    """In Prometheus's text format."""
    text = exposition.generate_latest(request.app.state.registry)
    return Response(text, media_type="text/plain; version=0.0.4")


def new_registry(settings: Settings) -> CollectorRegistry:
    """A Prometheus registry with the process's metrics and the count of unfinished jobs."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    queue = Gauge(
        "faultchain_jobs_unfinished", "Queued or running, on any server.", registry=registry
    )
    queue.set_function(lambda: _unfinished(settings))
    return registry


def _why_no_uploads(home: Path) -> str | None:
    """Why an upload could not be stored, or None. It names no path, since anyone may ask."""
    folders = {"data": home, "uploads": home / UPLOADS, "temporary": Path(tempfile.gettempdir())}
    for name, folder in folders.items():
        if folder.exists() and (cause := why_unwritable(folder)):
            return f"The {name} folder cannot be written to: {cause}."
    if not (is_shared() or os.access(home / FILE_NAME, os.W_OK)):
        return "The database file is read-only."
    return None


def _unfinished(settings: Settings) -> int:
    with shared_transaction(settings.home) as connection:
        return count_unfinished(connection)


class Measured:
    """Middleware that times each request, and logs all but health checks and scrapes."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._seconds = Histogram(
            "faultchain_request_seconds", "Requests.", ["endpoint", "status"], registry=registry
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def send_noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, send_noted)
        finally:
            seconds = time.perf_counter() - began
            # By the endpoint's name: a label for each path would be one for each id.
            endpoint = getattr(scope.get("endpoint"), "__name__", "none")
            self._seconds.labels(endpoint, status).observe(seconds)
            if scope["path"] not in _QUIET:
                caller = scope.get("state", {}).get("caller")
                about = {"method": scope["method"], "path": scope["path"], "status": status}
                about |= {"seconds": round(seconds, 3), "caller": caller and caller.name}
                log.info("request", extra=about)


class JsonLines(logging.Formatter):
    """Formats the server's log as one JSON object a line, with secrets masked."""

    def format(self, record: logging.LogRecord) -> str:
        """The record's time, level, message, extra fields and traceback, as a line of JSON."""
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(redact_all(line), default=str)
