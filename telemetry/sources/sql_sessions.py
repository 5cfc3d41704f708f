"""What a SQL database's sessions show: who waits for whom, and what has run for long."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from faultchain.telemetry.sources.data_store import StoreFact

# Above any max_connections that works.
MOST_SESSIONS = 10_000
# PostgreSQL's own default for logging a wait, and the library's for a slow statement.
LONG_S = 1.0


class DatabaseSession(NamedTuple):
    """One connection to a SQL database: what it runs, for how long, and who blocks it."""

    pid: int
    user: str | None
    state: str | None
    """In PostgreSQL's words: `active`, `idle`, `idle in transaction`."""
    statement: str | None
    in_transaction_s: float | None
    in_state_s: float | None
    blocked_by: list[int]
    lock: str

    def masked(self, literal: re.Pattern[str]) -> Self:
        """A copy with `?` for each of its statement's literals, which hold people's data."""
        return self._replace(statement=" ".join(literal.sub("?", self.statement or "").split()))


def session_facts(sessions: Sequence[DatabaseSession], now: datetime) -> list[StoreFact]:
    """Facts about the sessions that wait for locks, and those that have been at work for long."""
    return [*_waits(sessions, now), *_long_work(sessions, now)]


def _waits(sessions: Sequence[DatabaseSession], now: datetime) -> Iterator[StoreFact]:
    by_pid = {session.pid: session for session in sessions}
    queues: dict[int, list[DatabaseSession]] = {}
    for session in sessions:
        if session.blocked_by and (front := _front_of_queue(session, by_pid)):
            holder = front.blocked_by[0]
            queues.setdefault(holder, []).append(session)
            message = (
                f"Session {session.pid} waits for {front.lock}, which session {holder} holds:"
                f" {session.statement}"
            )
            fields = {"waiter": str(session.pid), "holder": str(holder), "lock": front.lock}
            # Any busy database has brief waits at any moment.
            held_s = by_pid[holder].in_transaction_s if holder in by_pid else session.in_state_s
            yield StoreFact(
                now, "lock_wait" if (held_s or 0) >= LONG_S else "brief_wait", message, fields
            )
    for pid, queue in queues.items():
        if (own := by_pid.get(pid)) and (seconds := own.in_transaction_s or 0) >= LONG_S:
            message = (
                f"Session {pid} of {own.user} is {own.state}, {seconds:.0f} s into its transaction,"
                f" with {len(queue)} waiting behind it. Its last statement: {own.statement}"
            )
            facts = {"holder": str(pid), "state": own.state, "waiters": len(queue)}
            yield StoreFact(
                now, "session_blocks_others", message, facts | {"seconds": round(seconds)}
            )


def _front_of_queue(
    session: DatabaseSession, by_pid: Mapping[int, DatabaseSession]
) -> DatabaseSession | None:
    """The waiter whose blocker waits for nobody. In a cycle, which the server will end, none."""
    passed = set()
    while (blocker := by_pid.get(session.blocked_by[0])) and blocker.blocked_by:
        if blocker.pid in passed:
            return None
        passed.add(blocker.pid)
        session = blocker
    return session


def _long_work(sessions: Sequence[DatabaseSession], now: datetime) -> Iterator[StoreFact]:
    names = {"active": "slow_statement", "idle in transaction": "idle_transaction"}
    for session in sessions:
        seconds = session.in_state_s or 0
        if session.state in names and seconds >= LONG_S and not session.blocked_by:
            message = f"Session {session.pid} has been {session.state} for {seconds:.0f} s"
            fields = {"seconds": int(seconds)}
            yield StoreFact(now, names[session.state], f"{message}: {session.statement}", fields)
