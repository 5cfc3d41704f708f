"""The service that keeps visits in PostgreSQL, caches waiting times and queues reminders."""

import json
import time
from typing import Any

from flask import Flask, request
from opentelemetry.propagate import inject
from opentelemetry.trace import SpanKind

from lab.everyday.clinic.runtime import VERSION, database, redis_client, settings, tracer
from lab.everyday.clinic.settings import QUERY_PER_VISIT_VERSION, QUEUE, QUEUE_DB
from lab.everyday.clinic.web import serve

THREADS = 4
CACHE_S = 3600

HISTORY = "SELECT id, doctor, room FROM visits WHERE lower(patient) = %s ORDER BY due DESC LIMIT 30"
WAITING_TIME = (
    "SELECT avg(waited_min) FILTER (WHERE doctor = %s) FROM visits"
    " WHERE extract(isodow FROM due) < 6"
)
BOOK = "INSERT INTO visits (patient, doctor, due) VALUES (%s, %s, %s) RETURNING id"

app = Flask("schedule")
cache = redis_client()
queue = redis_client(QUEUE_DB)


@app.get("/waiting-times/<int:doctor>")
def waiting_time(doctor: int) -> Any:
    minutes: Any = cache.get(f"wait:{doctor}")
    if minutes is None:
        [(minutes,)] = database().execute(WAITING_TIME, [doctor])
        cache.set(f"wait:{doctor}", int(minutes or 0), ex=CACHE_S)
    return {"minutes": int(minutes or 0)}


@app.get("/history/<int:patient>")
def history(patient: int) -> Any:
    visits = database().execute(HISTORY, [_address(patient)]).fetchall()
    ids = [visit[0] for visit in visits]
    if VERSION == QUERY_PER_VISIT_VERSION:
        query = "SELECT code FROM prescriptions WHERE visit = %s"
        codes = [code for each in ids for code in database().execute(query, [each])]
    else:
        query = "SELECT code FROM prescriptions WHERE visit = ANY(%s::bigint[])"
        codes = database().execute(query, [ids]).fetchall()
    return {"visits": visits, "prescriptions": codes}


@app.post("/visits")
def book() -> Any:
    booking = request.get_json()
    if "video_visits" in settings.get().flags:
        booking["remote"] = booking["channel"] == "video"
    row = [_address(booking["patient"]), booking["doctor"], booking["due"]]
    [(visit,)] = database().execute(BOOK, row)
    attributes = {"messaging.system": "redis", "messaging.destination.name": QUEUE}
    with tracer.start_as_current_span(f"send {QUEUE}", None, SpanKind.PRODUCER, attributes):
        job = {"visit": visit, "due": booking["due"], "queued": time.time()}
        inject(job)
        queue.lpush(QUEUE, json.dumps(job))
    return {"visit": visit}, 201


def _address(patient: int) -> str:
    return f"patient-{patient}@mail.example"


if __name__ == "__main__":
    serve(app, THREADS)
