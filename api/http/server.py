"""Listening on a port."""

import logging
import signal
import socket
from ipaddress import ip_address

import uvicorn

from faultchain.api.http.app import create_app
from faultchain.api.http.guards import host_names
from faultchain.api.http.operations import JsonLines
from faultchain.core.database import shared_transaction
from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.stages.gate import load_policy
from faultchain.matchers.loader import load_library
from faultchain.service.jobs.runner import Runner
from faultchain.service.keys import keys_required

log = logging.getLogger(__name__)

# How long open requests get once the server is told to stop. Their jobs outlive them.
DRAIN_SECONDS = 10
# Connections that may wait to be accepted: as many as on a socket that uvicorn opens itself.
BACKLOG = 2048


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, runner: Runner) -> None:
        super().__init__(config)
        self._runner = runner

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._runner.wind_down()
        await super().shutdown(sockets)


def serve(settings: Settings, host: str, port: int) -> None:
    """Serves the API and the pages until SIGINT or SIGTERM."""
    _check(settings, host)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        raise InputError(f"{host}:{port}", f"{error.strerror}.", "Try another --port.") from None
    # Otherwise a reply's body waits for the acknowledgement of its headers, some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("faultchain").setLevel(logging.INFO)
    config = uvicorn.Config(
        app := create_app(settings),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    with listener:
        shown = f"[{host}]" if ":" in host else host
        log.info("Listening on http://%s:%d", shown, listener.getsockname()[1])
        server = _Server(config, app.state.runner)
        # Uvicorn raises the signal again once it has stopped, which would look like a crash.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        server.run([listener])


def _check(settings: Settings, host: str) -> None:
    """Raises for a setting that is unsafe or would fail every job, before any is accepted."""
    if (not _is_loopback(host) or host_names(settings)) and not keys_required(settings):
        raise InputError(
            ", ".join(sorted(host_names(settings))) or host,
            "Other machines could reach the server here, and it has no key.",
            "Set FAULTCHAIN_API_KEY, or run `faultchain keys create NAME`.",
        )
    url = settings.webhook_url
    if url and not url.get_secret_value().startswith(("http://", "https://")):
        raise InputError("FAULTCHAIN_WEBHOOK_URL", "It must begin with https:// or http://.")
    load_library(settings.rules)
    load_policy(settings)
    with shared_transaction(settings.home):
        pass  # Migrates it.


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
