"""What each service starts with: logging, tracing, metrics, settings and its connections."""

import logging
import os
import signal
import sys
import threading
from pathlib import Path

import psycopg
import redis
from opentelemetry import trace
from opentelemetry.exporter.otlp.json.file.trace_exporter import FileSpanExporter
from opentelemetry.instrumentation.psycopg import PsycopgInstrumentor
from opentelemetry.instrumentation.redis import RedisInstrumentor
from opentelemetry.instrumentation.requests import RequestsInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from prometheus_client import start_http_server
from psycopg.rows import TupleRow

from lab.everyday.clinic.settings import LiveSettings
from lab.loopback import HOST

SERVICE = os.environ["OTEL_SERVICE_NAME"]
VERSION = os.environ["VERSION"]

log = logging.getLogger(SERVICE)
tracer = trace.get_tracer(SERVICE)
settings = LiveSettings(Path(os.environ["SETTINGS_FILE"]))

_thread = threading.local()


def start() -> None:
    """The SDK takes its resource and its sampler from the standard `OTEL_*` variables."""
    logging.basicConfig(level="INFO", format="%(asctime)s %(levelname)s [%(name)s] %(message)s")
    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(FileSpanExporter(os.environ["TRACES_FILE"])))
    trace.set_tracer_provider(provider)
    PsycopgInstrumentor().instrument()
    RedisInstrumentor().instrument()
    RequestsInstrumentor().instrument()
    # An orderly exit sends the spans that are still in the batch.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    start_http_server(int(os.environ["METRICS_PORT"]), HOST)
    log.info("starting %s %s", SERVICE, VERSION)


def database() -> psycopg.Connection[TupleRow]:
    """This thread's connection to PostgreSQL."""
    if not hasattr(_thread, "connection"):
        _thread.connection = psycopg.connect(os.environ["DATABASE_URL"], autocommit=True)
    connection: psycopg.Connection[TupleRow] = _thread.connection
    return connection


def redis_client(db: int = 0) -> redis.Redis:
    return redis.Redis.from_url(os.environ["REDIS_URL"], db=db)
