"""The service that patients call. It calls `schedule` and `coverage`, each replica in turn."""

from itertools import count
from typing import Any

import requests
from flask import Flask, request

from lab.everyday.clinic.runtime import log, settings
from lab.everyday.clinic.web import serve
from lab.loopback import HOST

THREADS = 24
"""Enough that it never runs out while it waits for a slow service."""

TIMEOUT_S = 4.0

app = Flask("frontdesk")
_turns = {"schedule": count(), "coverage": count()}


@app.get("/doctors/<int:doctor>/wait")
def waiting_time(doctor: int) -> Any:
    return _call("schedule", f"/waiting-times/{doctor}")


@app.get("/patients/<int:patient>/visits")
def visits(patient: int) -> Any:
    return _call("schedule", f"/history/{patient}")


@app.get("/patients/<int:patient>/statement")
def statement(patient: int) -> Any:
    return _call("coverage", f"/statements/{patient}")


@app.post("/bookings")
def book() -> Any:
    booking = request.get_json(force=True)
    if not _call("coverage", "/checks", booking)["covered"]:
        log.warning("booking refused: patient %d has no cover", booking["patient"])
        return {"error": "not covered"}, 422
    return _call("schedule", "/visits", booking), 201


@app.errorhandler(requests.RequestException)
def upstream_failed(error: requests.RequestException) -> Any:
    log.error("upstream call failed: %s", error)
    return {"error": "try again later"}, 504 if isinstance(error, requests.Timeout) else 502


def _call(service: str, path: str, body: Any = None) -> Any:
    ports = settings.get().ports[service]
    url = f"http://{HOST}:{ports[next(_turns[service]) % len(ports)]}{path}"
    response = requests.request("POST" if body else "GET", url, json=body, timeout=TIMEOUT_S)
    response.raise_for_status()
    return response.json()


if __name__ == "__main__":
    serve(app, THREADS)
