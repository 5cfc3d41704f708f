"""The clinic's traffic: a random mix of requests that does not slow down when the system does."""

import json
import random
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from lab.loopback import fetch
from lab.timing import every

PER_SECOND = 8.0
MAX_IN_FLIGHT = 32

PATIENTS = 50_000
DOCTORS = 2_000
"""As many of each as `clinic/schema.sql` creates."""

BOOKING = "/bookings"
STATEMENT = "/patients/{patient}/statement"

USUAL_MIX = {
    "/doctors/{doctor}/wait": 36,
    "/patients/{patient}/visits": 30,
    BOOKING: 31,
    "/favicon.ico": 2,
    STATEMENT: 1,
}
"""The weight of each path."""


@contextmanager
def patients(port: int, per_second: float, mix: Mapping[str, int] = USUAL_MIX) -> Iterator[None]:
    def send() -> None:
        [path] = random.choices(list(mix), list(mix.values()))
        who = {"patient": random.randrange(PATIENTS), "doctor": random.randrange(DOCTORS)}
        booking = {**who, "due": f"2030-03-{random.randint(1, 28):02}T09:30"}
        fetch(port, path.format(**who), json.dumps(booking).encode() if path == BOOKING else None)

    # The answers are left unread: the system's own telemetry says what became of each request.
    with (
        ThreadPoolExecutor(MAX_IN_FLIGHT) as senders,
        every(1 / per_second, lambda: senders.submit(send)),
    ):
        yield
