"""Serves a Flask application on waitress, with request metrics and an access log."""

import os
import time

from flask import Flask, Response, g, request
from opentelemetry.instrumentation.flask import FlaskInstrumentor
from prometheus_client import Counter, Gauge, Histogram
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from lab.everyday.clinic import runtime
from lab.loopback import HOST

REQUESTS = Counter("http_requests", "Requests answered.", ["method", "route", "status"])
DURATION = Histogram(
    "http_request_duration_seconds",
    "Time in the handler.",
    ["route"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)


def serve(app: Flask, threads: int) -> None:
    runtime.start()
    FlaskInstrumentor().instrument_app(app)  # type: ignore[no-untyped-call]
    app.before_request(_start_clock)
    app.after_request(_count_and_log)
    pool = ThreadedTaskDispatcher()
    pool.set_thread_count(threads)
    Gauge("waitress_threads", "Worker threads.").set(threads)
    Gauge("waitress_threads_busy", "Workers in a request.").set_function(lambda: pool.active_count)
    Gauge("waitress_queue_depth", "Requests that wait.").set_function(lambda: len(pool.queue))
    create_server(app, host=HOST, port=int(os.environ["PORT"]), _dispatcher=pool).run()


def _start_clock() -> None:
    g.began = time.monotonic()


def _count_and_log(response: Response) -> Response:
    seconds = time.monotonic() - g.began
    route = request.url_rule.rule if request.url_rule else "unmatched"
    REQUESTS.labels(request.method, route, response.status_code).inc()
    DURATION.labels(route).observe(seconds)
    line = (request.method, request.path, response.status_code, seconds * 1000)
    runtime.log.info("%s %s %d %.0fms", *line)
    return response
