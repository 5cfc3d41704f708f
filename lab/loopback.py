"""The lab's whole network: ports that it owns on 127.0.0.1."""

import socket
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from lab.timing import POLL_S

HOST = "127.0.0.1"

TIMEOUT_S = 5.0
"""Longer than any timeout inside the stack, so that the stack's own answer is what is seen."""


class Reply(NamedTuple):
    status: int
    body: bytes


@contextmanager
def reserved_port() -> Iterator[int]:
    """A free port that stays ours even while its server is down.

    Linux lets a server listen beside this bound socket. When none does, connections are refused,
    so a fault never sends traffic to some other program that was handed the port meanwhile.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((HOST, 0))
        yield holder.getsockname()[1]


@contextmanager
def serving_text(
    answer: Callable[[str], str | None], port: int = 0, tls: ssl.SSLContext | None = None
) -> Iterator[int]:
    """Serves each path's `answer`, or 404 for None, in the background. Gives the port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if (text := answer(self.path)) is None:
                self.send_error(404)
                return
            self.send_response(200)
            # With this version, Prometheus takes the text for metrics.
            self.send_header("Content-Type", "text/plain; version=0.0.4")
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer((HOST, port), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(POLL_S,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def accepts(port: int) -> bool:
    try:
        socket.create_connection((HOST, port), TIMEOUT_S).close()
    except OSError:
        return False
    return True


def fetch(port: int, path: str, body: bytes | None = None) -> Reply:
    """GET, or POST when there is a body. Unlike urllib, this heeds no proxy setting."""
    with closing(HTTPConnection(HOST, port, timeout=TIMEOUT_S)) as connection:
        method = "GET" if body is None else "POST"
        connection.request(method, path, body, {"User-Agent": "storefront/3.2"})
        response = connection.getresponse()
        return Reply(response.status, response.read())
