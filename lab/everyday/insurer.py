"""The outside provider: an HTTP server that leaves no trace, metric or log in a recording."""

import json
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from lab.loopback import HOST
from lab.timing import POLL_S

UNCOVERED_SHARE = 0.05
"""Healthy systems refuse requests too."""


@dataclass
class Insurer:
    """How it answers. A fault changes these fields."""

    delay_s: float = 0.03
    refusal: tuple[int, str] | None = None
    """The status and the message of an error."""
    refused_share: float = 1.0
    documents: int = 0
    """How many it attaches to each answer."""

    def answer(self) -> tuple[int, object]:
        time.sleep(self.delay_s * random.uniform(0.7, 1.3))
        if self.refusal and random.random() < self.refused_share:
            return self.refusal[0], {"error": self.refusal[1]}
        covered = random.random() > UNCOVERED_SHARE
        return 200, {"covered": covered, "documents": ["Terms of cover"] * self.documents}


@contextmanager
def serving(insurer: Insurer, port: int) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            status, body = insurer.answer()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer((HOST, port), Handler) as server:
        Thread(target=server.serve_forever, args=(POLL_S,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
