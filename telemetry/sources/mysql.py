"""MySQL's or MariaDB's sessions, locks and replication, as they are now."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

from faultchain.telemetry.sources.data_store import Store, StoreFact, missing_extra
from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError, expand
from faultchain.telemetry.sources.sql_sessions import MOST_SESSIONS, DatabaseSession, session_facts

# A replica counts its lag in whole seconds, and a healthy one shows a few at times.
BEHIND_S = 10

_SERVER = """
SELECT @@version AS version, @@max_connections AS most, @@global.read_only AS read_only
"""
# An account's own limit, or else the one for all.
_USER_LIMITS = """
SELECT user AS user, MAX(IF(max_user_connections, max_user_connections,
                            @@global.max_user_connections)) AS most
FROM mysql.user GROUP BY user HAVING most > 0
"""
_CONNECTED = "SHOW GLOBAL STATUS LIKE 'Threads_connected'"
# It fails without the PROCESS privilege, where the process list would only leave others out.
_TRANSACTIONS = "SELECT COUNT(*) FROM information_schema.innodb_trx"
# InnoDB dates a transaction in the zone of the server's host.
_SESSIONS = f"""
SELECT p.id AS pid, p.user AS user, p.command AS command, p.time AS seconds, p.info AS statement,
       TIMESTAMPDIFF(SECOND, t.trx_started, NOW()) AS in_transaction
FROM information_schema.processlist p
LEFT JOIN information_schema.innodb_trx t ON t.trx_mysql_thread_id = p.id
WHERE p.id <> CONNECTION_ID() AND p.command IN ('Sleep', 'Query', 'Execute')
  AND p.user NOT IN ('system user', 'event_scheduler')
ORDER BY t.trx_started IS NULL, t.trx_started, p.id LIMIT {MOST_SESSIONS}
"""
# Each waiter's oldest blocker comes first. No lock's data is read: it holds the row's key.
_ROW_WAITS = f"""
SELECT r.trx_mysql_thread_id AS waiter, b.trx_mysql_thread_id AS holder,
       CONCAT('a row of ', {{table}}) AS what
FROM {{waits}} w JOIN {{locks}} l ON l.{{lock}} = w.{{requested}}
JOIN information_schema.innodb_trx r ON r.trx_id = w.requesting_{{trx}}
JOIN information_schema.innodb_trx b ON b.trx_id = w.blocking_{{trx}}
ORDER BY b.trx_wait_started IS NOT NULL, b.trx_started LIMIT {MOST_SESSIONS}
"""
_ROW_WAITS_SINCE_8 = _ROW_WAITS.format(
    table="l.object_schema, '.', l.object_name",
    waits="performance_schema.data_lock_waits",
    locks="performance_schema.data_locks",
    lock="engine_lock_id",
    requested="requesting_engine_lock_id",
    trx="engine_transaction_id",
)
_ROW_WAITS_BEFORE_8 = _ROW_WAITS.format(
    table="REPLACE(l.lock_table, '`', '')",
    waits="information_schema.innodb_lock_waits",
    locks="information_schema.innodb_locks",
    lock="lock_id",
    requested="requested_lock_id",
    trx="trx_id",
)
# A change of schema waits for the transactions that have used its table, and all else for it.
_TABLE_WAITS = f"""
SELECT r.processlist_id AS waiter, b.processlist_id AS holder,
       CONCAT('the table ', w.object_schema, '.', w.object_name) AS what
FROM performance_schema.metadata_locks w
JOIN performance_schema.metadata_locks h USING (object_type, object_schema, object_name)
JOIN performance_schema.threads r ON r.thread_id = w.owner_thread_id
JOIN performance_schema.threads b ON b.thread_id = h.owner_thread_id
WHERE w.object_type = 'TABLE' AND w.lock_status = 'PENDING' AND h.lock_status = 'GRANTED'
  AND r.thread_id <> b.thread_id AND b.processlist_id IS NOT NULL
ORDER BY b.processlist_time DESC LIMIT {MOST_SESSIONS}
"""
# Either quote makes a string. A comment may hold anything, and a statement may end inside one.
_LITERAL = re.compile(
    r"""'(?:[^'\\]|\\.?|'')*'?|"(?:[^"\\]|\\.?|"")*"?|/\*.*?(?:\*/|$)|(?:--\s|\#)[^\n]*"""
    r"|(?<![$\w])\d[\w.]*",
    re.S,
)
_TOO_MANY_CONNECTIONS, _SYNTAX_ERROR = 1040, 1064
_GRANTS = "The manual's page on live sources lists the grants that it needs"

_Row = Mapping[str, Any]
_Select = Callable[[str], Sequence[_Row]]


class _ServerError(SourceError):
    def __init__(self, code: object, message: str) -> None:
        super().__init__(message)
        self.code = code


class MySQL(Store):
    """Reads the current sessions, locks and replication status of MySQL or MariaDB."""

    tool = "database"
    system = "mysql"

    type: Literal["mysql"] = "mysql"
    ca_file: str | None = None
    """The certificates to trust. With it, the server must use TLS and prove its name."""

    def query(self, request: Request) -> str:
        """Says in words what is read from the server, for the record."""
        return "the process list, InnoDB's transactions, lock waits and the replica's status"

    def check(self, deadline: Deadline) -> str:
        """Names the server's version. Raises `SourceError` if a read fails, as for lack
        of a grant.
        """
        gaps: list[str] = []
        with self._connect(deadline) as select:
            [server] = select(_SERVER)
            _sessions(select, server["version"], gaps)
            _replication(select, gaps)
            _optional(select, "Its users' limits", gaps, _USER_LIMITS)
        if gaps:
            raise SourceError(gaps[0])
        product = "MariaDB" if "MariaDB" in server["version"] else "MySQL"
        return f"{product} {server['version'].partition('-')[0]}"

    def fetch(self, request: Request) -> Reading:
        """Events for the server's connections, lock waits, long work and replication, as of now."""
        now, gaps = request.window.end, list[str]()
        try:
            with self._connect(request.deadline) as select:
                [server], [connected] = select(_SERVER), select(_CONNECTED)
                sessions = _sessions(select, server["version"], gaps)
                channels = _replication(select, gaps)
                users = _optional(select, "Its users' limits", gaps, _USER_LIMITS)
        except _ServerError as error:
            if error.code != _TOO_MANY_CONNECTIONS:
                raise
            return self.turned_away(now, error)
        # Less this connection.
        room = self.connections(now, int(connected["Value"]) - 1, server["most"])
        full = list(self._full_users(sessions, users, now))
        facts = full if full and room.name != "at_connection_limit" else [room, *full]
        facts += [*session_facts(sessions, now), *_replica_facts(server, channels, now)]
        return self.reading(facts, gaps)

    def _full_users(
        self, sessions: Sequence[DatabaseSession], limits: Sequence[_Row], now: datetime
    ) -> Iterator[StoreFact]:
        for row in limits:
            used = sum(session.user == row["user"] for session in sessions)
            fact = self.connections(now, used, int(row["most"]))
            if fact.name == "at_connection_limit":
                message = f"The user {row['user']} has {used} of the {row['most']} connections"
                yield StoreFact(now, fact.name, f"{message} that it may have", fact.fields)

    @contextmanager
    def _connect(self, deadline: Deadline) -> Iterator[_Select]:
        try:
            import pymysql
        except ImportError:
            raise missing_extra("PyMySQL", "mysql") from None
        try:
            url = urlsplit(expand(self.url))
            host, port = url.hostname, url.port
        except ValueError:
            host = None
        if not host or url.scheme.partition("+")[0] not in ("mysql", "mariadb") or url.query:
            raise SourceError("its url is malformed. Write mysql://USER@HOST:PORT, with no options")
        seconds = math.ceil(deadline.allowance())
        try:
            connection = pymysql.connect(
                host=host,
                port=port or 3306,
                user=unquote(url.username or ""),
                password=(expand(self.password) or unquote(url.password or "")).encode(),
                connect_timeout=seconds,
                read_timeout=seconds,
                ssl_ca=self.ca_file,
                ssl_verify_cert=bool(self.ca_file) or None,
                ssl_verify_identity=bool(self.ca_file) or None,
                program_name="faultchain",
                autocommit=True,
                init_command="SET SESSION TRANSACTION READ ONLY",
            )
        except pymysql.Error as error:
            raise _ServerError(error.args[0], str(error.args[-1])) from None
        except OSError as error:
            raise SourceError(f"its ca_file cannot be used: {error.strerror}") from None

        def select(statement: str) -> Sequence[_Row]:
            deadline.allowance()
            try:
                with connection.cursor(pymysql.cursors.DictCursor) as cursor:
                    cursor.execute(statement)
                    return cursor.fetchall()
            except pymysql.Error as error:
                raise _ServerError(error.args[0], str(error.args[-1])) from None

        with closing(connection):
            select("SET time_zone = 'SYSTEM'")
            yield select


def _optional(select: _Select, what: str, gaps: list[str], *spellings: str) -> Sequence[_Row]:
    """The rows of the first spelling that the server knows; or none, and a gap."""
    for statement in spellings:
        try:
            return select(statement)
        except _ServerError as error:
            if error.code != _SYNTAX_ERROR or statement is spellings[-1]:
                advice = f". {_GRANTS}" if "denied" in str(error) else ""
                gaps.append(f"{what} could not be read: {error}{advice}")
                break
    return []


def _replication(select: _Select, gaps: list[str]) -> Sequence[_Row]:
    return _optional(select, "Its replication", gaps, "SHOW REPLICA STATUS", "SHOW SLAVE STATUS")


def _sessions(select: _Select, version: str, gaps: list[str]) -> list[DatabaseSession]:
    is_since_8 = "MariaDB" not in version and not version.startswith("5.")
    if not _optional(select, "Its sessions", gaps, _TRANSACTIONS):
        return []
    rows = select(_SESSIONS)
    waits = defaultdict(list)
    for query in (_ROW_WAITS_SINCE_8, _TABLE_WAITS) if is_since_8 else (_ROW_WAITS_BEFORE_8,):
        for wait in _optional(select, "Its locks", gaps, query):
            waits[wait["waiter"]].append(wait)
    return [_session(row, waits[row["pid"]]).masked(_LITERAL) for row in rows]


def _session(row: _Row, waits: Sequence[_Row]) -> DatabaseSession:
    in_transaction = row["in_transaction"]
    idle = "idle" if in_transaction is None else "idle in transaction"
    return DatabaseSession(
        pid=row["pid"],
        user=row["user"],
        state=idle if row["command"] == "Sleep" else "active",
        # The process list forgets the statement of a session that is idle.
        statement=row["statement"] or "not known",
        # One that holds only a table's lock is in no transaction of InnoDB's.
        in_transaction_s=row["seconds"] if in_transaction is None else in_transaction,
        in_state_s=row["seconds"],
        blocked_by=[wait["holder"] for wait in waits],
        lock=waits[0]["what"] if waits else "",
    )


def _replica_facts(server: _Row, channels: Sequence[_Row], now: datetime) -> Iterator[StoreFact]:
    if server["read_only"] not in (0, "OFF"):
        yield StoreFact(now, "store_is_replica", "It is read-only, and takes no writes")
    for channel in channels:
        lag = channel.get("Seconds_Behind_Source", channel.get("Seconds_Behind_Master"))
        if lag is None:
            yield StoreFact(
                now, "replication_stopped", "It is a replica, and is applying no changes"
            )
        elif lag >= BEHIND_S:
            message = f"It is {lag} s behind its primary"
            yield StoreFact(now, "replica_behind", message, {"seconds": lag})
