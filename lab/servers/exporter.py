"""Metrics of nginx, PostgreSQL and Redis, read from each at every scrape.

It stands in for three exporters, under their usual metric names where they have one.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast

import psycopg
import redis
from psycopg.rows import TupleRow

from lab.loopback import serving_text
from lab.servers.gateway import Gateway
from lab.servers.postgres import Postgres
from lab.servers.redis import Redis

Readings = Mapping[str, float]

ACCESS_LINE = re.compile(r'" (?P<status>\d{3}) .* rt=(?P<seconds>[\d.]+) ')

SESSION_STATES = ("active", "idle in transaction", "idle in transaction (aborted)")

POSTGRES_QUERIES = {
    "pg_stat_database_numbackends": "SELECT numbackends FROM database",
    "pg_stat_database_deadlocks": "SELECT deadlocks FROM database",
    "pg_settings_max_connections": "SELECT current_setting('max_connections')::int",
    **{
        f'pg_stat_activity_count{{state="{state}"}}': (
            f"SELECT count(*) FROM sessions WHERE state = '{state}'"
        )
        for state in SESSION_STATES
    },
    'pg_stat_activity_count{wait_event_type="Lock"}': (
        "SELECT count(*) FROM sessions WHERE wait_event_type = 'Lock'"
    ),
    "pg_stat_activity_max_tx_duration": (
        "SELECT greatest(extract(epoch FROM now() - min(xact_start)), 0) FROM sessions"
    ),
}

POSTGRES_VIEWS = """
WITH database AS (SELECT * FROM pg_stat_database WHERE datname = 'shop'),
     sessions AS (SELECT * FROM pg_stat_activity WHERE datname = 'shop' AND usename <> 'postgres')
"""

REDIS_FIELDS = {
    "redis_uptime_in_seconds": "uptime_in_seconds",
    "redis_connected_clients": "connected_clients",
    "redis_config_maxclients": "maxclients",
    "redis_rejected_connections_total": "rejected_connections",
    "redis_commands_processed_total": "total_commands_processed",
    "redis_memory_used_bytes": "used_memory",
}
"""Each metric's field in the reply to INFO."""


def read_gateway(access_log: Path) -> Readings:
    requests = ACCESS_LINE.findall(access_log.read_text())
    statuses = [int(status) for status, _ in requests]
    return {
        "nginx_http_requests_total": len(requests),
        "nginx_http_request_errors_total": sum(status >= 500 for status in statuses),
        "nginx_upstream_errors_total": sum(status in (502, 504) for status in statuses),
        "nginx_http_request_duration_seconds_count": len(requests),
        "nginx_http_request_duration_seconds_sum": sum(float(seconds) for _, seconds in requests),
    }


def read_postgres(session: psycopg.Connection[TupleRow]) -> Readings:
    columns = ", ".join(f"({query})" for query in POSTGRES_QUERIES.values())
    try:
        [row] = session.execute(f"{POSTGRES_VIEWS} SELECT {columns}".encode())
    except psycopg.OperationalError:
        return {"pg_up": 0}
    return {"pg_up": 1, **dict(zip(POSTGRES_QUERIES, row, strict=True))}


def read_redis(client: redis.Redis) -> Readings:
    try:
        info = cast("Mapping[str, Any]", client.info())
    except redis.RedisError:
        return {"redis_up": 0}
    return {"redis_up": 1, **{name: info[field] for name, field in REDIS_FIELDS.items()}}


@contextmanager
def exporting(port: int, gateway: Gateway, postgres: Postgres, cache: Redis) -> Iterator[None]:
    """Serve /gateway, /postgres and /redis."""
    # The connections last, so that a server which refuses new clients can still be watched.
    with postgres.connect() as session, cache.connect() as client:
        readers: Mapping[str, Callable[[], Readings]] = {
            "/gateway": partial(read_gateway, gateway.access_log),
            "/postgres": partial(read_postgres, session),
            "/redis": partial(read_redis, client),
        }

        def metrics(path: str) -> str | None:
            if path not in readers:
                return None
            return "".join(f"{name} {value}\n" for name, value in readers[path]().items())

        with serving_text(metrics, port):
            yield
