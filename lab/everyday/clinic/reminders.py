"""The queue's consumer: it sends a reminder for each booking, one at a time and in order."""

import json
import time
from datetime import datetime
from typing import Any

from opentelemetry.propagate import extract
from opentelemetry.trace import SpanKind
from prometheus_client import Counter, Gauge

from lab.everyday.clinic.runtime import database, log, redis_client, settings, start, tracer
from lab.everyday.clinic.settings import QUEUE, QUEUE_DB

RETRY_S = 1.0

JOBS = Counter("jobs_processed", "Attempts at a job.", ["queue", "result"])
AGE = Gauge("job_age_seconds", "How long ago the latest job was queued.", ["queue"])


def consume() -> None:
    queue = redis_client(QUEUE_DB)
    while True:
        popped: Any = queue.brpop([QUEUE], timeout=2)
        if popped is None:
            continue
        job = json.loads(popped[1])
        try:
            _remind(job)
            JOBS.labels(QUEUE, "ok").inc()
        except Exception:
            # The bug: nothing limits the attempts, so one bad job holds up all the others.
            log.exception("job for visit %d failed, requeueing", job["visit"])
            JOBS.labels(QUEUE, "error").inc()
            queue.rpush(QUEUE, popped[1])
            time.sleep(RETRY_S)


def _remind(job: dict[str, Any]) -> None:
    AGE.labels(QUEUE).set(round(time.time() - job["queued"], 3))
    attributes = {
        "messaging.system": "redis",
        "messaging.destination.name": QUEUE,
        "messaging.message.id": str(job["visit"]),
    }
    name = f"process {QUEUE}"
    with tracer.start_as_current_span(name, extract(job), SpanKind.CONSUMER, attributes):
        due = datetime.fromisoformat(job["due"])
        time.sleep(settings.get().render_s)
        database().execute("UPDATE visits SET reminded = true WHERE id = %s", [job["visit"]])
        log.info("reminder sent for visit %d on %s", job["visit"], due.date())


if __name__ == "__main__":
    start()
    consume()
