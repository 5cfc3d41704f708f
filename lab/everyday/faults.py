"""The things that can be done to a running clinic. Each lasts until the run ends."""

import json
import signal
import time

import redis

from lab.everyday.clinic.settings import QUEUE, QUEUE_DB
from lab.everyday.patients import PER_SECOND, STATEMENT, patients
from lab.everyday.system import System
from lab.timing import every

PAUSE_S = 0.5
PAUSE_EVERY_S = 0.55
"""A starved replica runs for a tenth of the time, which is still enough for its requests."""

STATEMENTS_PER_SECOND = 1.8
"""At 2.5 s each, they need more than the four workers that `coverage` has."""

SLOW_RENDER_S = 1.5
"""Jobs arrive about four times as fast as this."""


def run_sql(system: System, statement: str) -> None:
    with system.postgres.connect() as session:
        session.execute(statement.encode())


def flush_cache(system: System) -> None:
    with system.redis.connect() as cache:
        cache.flushdb()


def refuse_checks(system: System, status: int, message: str, share: float) -> None:
    system.insurer.refused_share = share
    system.insurer.refusal = status, message


def slow_insurer(system: System) -> None:
    system.insurer.delay_s = 0.8


def attach_documents(system: System) -> None:
    system.insurer.documents = 4


def starve_replica(system: System, name: str) -> None:
    """Stop and continue its process, as a CPU quota or a crowded host would."""
    process = system.replicas[name].process

    def pause() -> None:
        process.send(signal.SIGSTOP)
        time.sleep(PAUSE_S)
        process.send(signal.SIGCONT)

    system.cleanup.enter_context(every(PAUSE_EVERY_S, pause))


def request_statements(system: System) -> None:
    system.cleanup.enter_context(patients(system.port, STATEMENTS_PER_SECOND, {STATEMENT: 1}))


def double_traffic(system: System) -> None:
    system.cleanup.enter_context(patients(system.port, PER_SECOND))


def queue_bad_job(system: System) -> None:
    job = {"visit": 48213, "due": "14/03/2030 09:30", "queued": time.time()}
    with redis.Redis.from_url(system.redis.url, db=QUEUE_DB) as queue:
        queue.lpush(QUEUE, json.dumps(job))


def slow_consumer(system: System) -> None:
    with system.changing_settings() as settings:
        settings.render_s = SLOW_RENDER_S


def turn_on(system: System, flag: str) -> None:
    with system.changing_settings() as settings:
        settings.flags.append(flag)
