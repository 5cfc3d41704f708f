"""PostgreSQL's sessions, locks and wait graph, as they are now."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from faultchain.telemetry.sources.data_store import FULL_SHARE, Store, StoreFact, missing_extra
from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError, expand
from faultchain.telemetry.sources.sql_sessions import MOST_SESSIONS, DatabaseSession, session_facts

if TYPE_CHECKING:
    from psycopg import Connection
    from psycopg.rows import TupleRow

_SESSIONS = f"""
SELECT a.pid, a.usename, a.state, a.query,
       extract(epoch FROM now() - a.xact_start)::float8,
       extract(epoch FROM now() - a.state_change)::float8,
       CASE WHEN a.wait_event_type = 'Lock' THEN pg_blocking_pids(a.pid) ELSE '{{}}' END,
       CASE l.locktype WHEN 'transactionid' THEN 'transaction ' || l.transactionid
            ELSE concat_ws(' ', l.locktype, l.relation::regclass) END
FROM pg_stat_activity a LEFT JOIN pg_locks l ON l.pid = a.pid AND NOT l.granted
WHERE a.datname IS NOT NULL AND a.pid <> pg_backend_pid()
  AND coalesce(a.backend_type, 'client backend') = 'client backend'
ORDER BY a.xact_start, a.pid LIMIT {MOST_SESSIONS}
"""
_SERVER = """
SELECT current_setting('server_version'),
       current_setting('max_connections')::int
         - current_setting('superuser_reserved_connections')::int
         - coalesce(current_setting('reserved_connections', true)::int, 0),
       pg_is_in_recovery(), pg_has_role('pg_read_all_stats', 'USAGE')
"""
# Each role and database that has a CONNECTION LIMIT. A superuser is exempt from its role's.
_OWN_LIMITS = """
WITH others AS (
  SELECT usesysid, datid FROM pg_stat_activity
  WHERE pid <> pg_backend_pid() AND coalesce(backend_type, 'client backend') = 'client backend'
)
SELECT 'role', rolname, (SELECT count(*) FROM others WHERE usesysid = r.oid), rolconnlimit
FROM pg_roles r WHERE rolconnlimit >= 0 AND rolcanlogin AND NOT rolsuper
UNION ALL
SELECT 'database', datname, (SELECT count(*) FROM others WHERE datid = d.oid), datconnlimit
FROM pg_database d WHERE datconnlimit >= 0 AND datallowconn
ORDER BY 1, 2
"""
# Statements hold people's data in their literals. One that was cut may end inside a literal.
_LITERAL = re.compile(
    r"[eE]'(?:[^'\\]|\\.|'')*'?|'(?:[^']|'')*'?|(\$[A-Za-z_]*\$).*?(?:\1|$)|(?<![$\w])\d[\d.]*",
    re.S,
)
_FULL = re.compile(r"too many clients|too many connections for|remaining connection slots")
_BLIND = "Its role cannot see others' sessions. Grant it pg_monitor"


class Postgres(Store):
    """Reads the current sessions and locks of PostgreSQL."""

    tool = "database"
    system = "postgres"

    type: Literal["postgres"] = "postgres"

    def query(self, request: Request) -> str:
        """Names the views that are read, for the record."""
        return "pg_stat_activity, pg_locks and pg_blocking_pids(), in a read-only transaction"

    def check(self, deadline: Deadline) -> str:
        """Names the server's version. Raises `SourceError` if the role cannot see all sessions."""
        with self._connect(deadline) as connection:
            [(version, _, _, sees_all)] = connection.execute(_SERVER)
        if not sees_all:
            raise SourceError(_BLIND)
        return f"PostgreSQL {version.split()[0]}"

    def fetch(self, request: Request) -> Reading:
        """Events for the server's connections, lock waits, long work and standby role,
        as of now.
        """
        now = request.window.end
        try:
            with self._connect(request.deadline) as connection:
                [(_, limit, is_standby, sees_all)] = connection.execute(_SERVER)
                sessions = [
                    DatabaseSession(*row).masked(_LITERAL) for row in connection.execute(_SESSIONS)
                ]
                own_limits = connection.execute(_OWN_LIMITS).fetchall()
        except SourceError as error:
            if not _FULL.search(str(error)):
                raise
            return self.turned_away(now, error)
        facts = list(_limits_reached(own_limits, now))
        whole = self.connections(now, len(sessions), limit)
        # Room on the server is of no use to a client whose role or database has none.
        if not facts or whole.name == "at_connection_limit":
            facts.append(whole)
        facts += session_facts(sessions, now)
        if is_standby:
            facts.append(StoreFact(now, "store_is_replica", "It is a standby, and takes no writes"))
        return self.reading(facts, [] if sees_all else [_BLIND])

    @contextmanager
    def _connect(self, deadline: Deadline) -> Iterator["Connection[TupleRow]"]:
        try:
            import psycopg
        except ImportError:
            raise missing_extra("psycopg", "postgres") from None
        try:
            with psycopg.connect(
                expand(self.url),
                password=expand(self.password) or None,
                connect_timeout=math.ceil(deadline.allowance()),
                application_name="faultchain",
            ) as connection:
                connection.read_only = True
                # Local to the transaction, so that it is safe behind a pooler.
                limit = f"{math.ceil(deadline.allowance() * 1000)}ms"
                connection.execute("SELECT set_config('statement_timeout', %s, true)", [limit])
                yield connection
        except psycopg.ProgrammingError as error:
            # libpq would quote the part that it cannot read, which may be of a password.
            raise SourceError(str(error) if error.sqlstate else "its url is malformed") from None
        except psycopg.Error as error:
            raise SourceError(str(error).partition("\n")[0]) from None


def _limits_reached(
    limits: Iterable[tuple[str, str, int, int]], now: datetime
) -> Iterator[StoreFact]:
    for kind, name, used, limit in limits:
        if used >= FULL_SHARE * limit:
            message = f"The {kind} {name} has {used} connections, and a CONNECTION LIMIT of {limit}"
            fields = {"used": used, "limit": limit, kind: name}
            yield StoreFact(now, "at_connection_limit", message, fields)
