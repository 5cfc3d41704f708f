"""The database, opened at the current schema.

It is a file in the data folder. With a PostgreSQL URL, diagnoses and the service's tables move
there, and the embedded graph and knowledge base stay: they have servers of their own to move to.
"""

import os
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import sqlalchemy as sa

from faultchain.core import disk, sqlite_file
from faultchain.core.errors import StoreError

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

FILE_NAME = "faultchain.db"
RESERVE_NAME = f"{FILE_NAME}.reserve"
# Read here, and not in the settings, so that all callers in a process use the same database.
URL_VARIABLE = "FAULTCHAIN_DATABASE_URL"
# The newest migration. Knowing it here saves importing Alembic on every start.
REVISION = "0006"
SCHEMA = Path(__file__).with_name("migrations") / "schema.sql"
"""What the migrations make of an empty SQLite file. A new one starts from it, without Alembic."""
# A server that is down gets its message soon.
CONNECT_SECONDS = 5
_BETWEEN_STATEMENTS = "\n\n"
# PostgreSQL names a lock by a number. Any will do that other programs are unlikely to choose.
_LOCK = 0x4661756C74


class Moment(sa.TypeDecorator[datetime]):
    """A column type for times, kept in UTC. SQLite would drop the zone of any other."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        """Converts a time to UTC as it is written."""
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        """Marks a time as UTC as it is read."""
        return value and value.replace(tzinfo=UTC)


metadata = sa.MetaData()

diagnoses = sa.Table(
    "diagnoses",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("bundle_path", sa.String, nullable=False),
    sa.Column("checksum", sa.String, nullable=False),
    sa.Column("document", sa.Text, nullable=False),
    # Copies from the document, to filter by.
    sa.Column("status", sa.String),
    sa.Column("component", sa.String, index=True),
    sa.Column("mechanism", sa.String),
    sa.Column("needs_review", sa.Boolean),
    # Its feature vector, and the names of the features. One from an earlier release has neither.
    sa.Column("vector", sa.LargeBinary),
    sa.Column("features", sa.LargeBinary),
    # Of the vector, and so the same for every diagnosis of the same data.
    sa.Column("digest", sa.String, index=True),
    # See `core.fingerprints`.
    sa.Column("fingerprint", sa.String),
    sa.Column("symptom_entity", sa.String),
    # All that lists filter by. In a row, SQLite reaches these only by reading past the document.
    sa.Index(
        "ix_diagnoses_listed",
        *("created_at", "id", "status", "needs_review"),
        *("component", "mechanism", "symptom_entity", "fingerprint"),
    ),
)


def is_shared() -> bool:
    """Whether servers with other data folders may use the same database."""
    return bool(os.environ.get(URL_VARIABLE))


def transaction(home: Path) -> AbstractContextManager[sa.Connection]:
    """A transaction on the SQLite file in the data folder, even if PostgreSQL is set."""
    return _transaction(home, None, False)


def shared_transaction(
    home: Path, *, exclusive: bool = False
) -> AbstractContextManager[sa.Connection]:
    """A transaction on PostgreSQL if that is set, and else on the file in the data folder.

    Exclusive transactions run one at a time, so one may write by what it has read.
    """
    return _transaction(home, os.environ.get(URL_VARIABLE) or None, exclusive)


@contextmanager
def file_connection(home: Path) -> Iterator[sqlite3.Connection]:
    """The driver's own connection to the file, for what cannot run in a transaction."""
    with transaction(home) as connection:
        yield cast(sqlite3.Connection, connection.connection.driver_connection)


@contextmanager
def _transaction(home: Path, url: str | None, exclusive: bool) -> Iterator[sa.Connection]:
    engine = None
    try:
        with (engine := _engine(home, url)).begin() as connection:
            driver = connection.connection.driver_connection
            if exclusive:
                _lock(connection)
            yield connection
            if isinstance(driver, sqlite_file.ReadOnly) and driver.is_stale():
                raise StoreError(f"{home / FILE_NAME}: It changed while it was read. Try again.")
    except (OSError, sqlite3.DatabaseError, sa.exc.DatabaseError, sa.exc.TimeoutError) as error:
        reason = getattr(error, "orig", error)
        if url:
            said = str(reason).partition("\n")[0]
            raise StoreError(f"PostgreSQL: {said}. Check {URL_VARIABLE}.") from error
        if engine and sqlite_file.is_write_failure(reason):
            engine.dispose()  # A connection that was opened meanwhile may never write.
        raise _file_error(home, reason) from error


def _file_error(home: Path, reason: BaseException) -> StoreError:
    """SQLite calls a full disk an I/O error or a read-only database, so the folder is asked."""
    fix = "Set FAULTCHAIN_HOME to a folder that you can write to."
    if not (home.is_dir() and sqlite_file.is_write_failure(reason)):
        return StoreError(f"{home / FILE_NAME}: {reason}. {fix}")
    cause = disk.why_unwritable(home) or reason
    if disk.is_full(home) and os.access(home, os.W_OK):
        fix = "Free some space on its disk, or run `faultchain prune`."
    return StoreError(f"{home / FILE_NAME}: {cause}. {fix}")


def upsert(connection: sa.Connection, table: sa.Table) -> "sqlite.Insert | postgresql.Insert":
    """An insert that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


@lru_cache(maxsize=4)
def _engine(home: Path, url: str | None) -> sa.Engine:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = _postgresql(url) if url else _sqlite(home)
    # Also at exit. As its last connection closes, SQLite moves its log into the file.
    weakref.finalize(engine, engine.pool.dispose)
    with engine.connect() as connection:
        if _revision(connection) != REVISION:
            _migrate(connection, home)
    return engine


def _sqlite(home: Path) -> sa.Engine:
    disk.keep_reserve(home / RESERVE_NAME)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(home / FILE_NAME)),
        creator=partial(sqlite_file.connect, home / FILE_NAME),
        max_overflow=-1,
    )

    @sa.event.listens_for(engine, "checkin")
    def close_if_read_only(driver: object, entry: sa.pool.ConnectionPoolEntry) -> None:
        if isinstance(driver, sqlite_file.ReadOnly):
            entry.close()

    return engine


def _postgresql(url: str) -> sa.Engine:
    if not url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise StoreError(f"{URL_VARIABLE} must look like postgresql://user:password@host/database.")
    try:
        engine = sa.create_engine(
            sa.make_url(url).set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": CONNECT_SECONDS, "options": "-c timezone=UTC"},
            pool_pre_ping=True,
        )
    except ImportError:
        raise StoreError("PostgreSQL needs: pip install 'faultchain[postgres]'") from None
    except (ValueError, sa.exc.ArgumentError):
        raise StoreError(f"{URL_VARIABLE} is not a URL. Percent-encode its password.") from None
    return engine


def _lock(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")


def _revision(connection: sa.Connection) -> Any:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))


def _migrate(connection: sa.Connection, home: Path) -> None:
    from filelock import FileLock

    is_file = connection.dialect.name == "sqlite"
    with FileLock(home / f"{FILE_NAME}.lock"):
        if is_file:
            connection.exec_driver_sql(sqlite_file.INCREMENTAL_VACUUM)
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # This also begins a transaction, which SQLite's driver would not do for DDL.
        _lock(connection)
        if is_file and not sa.inspect(connection).get_table_names():
            for statement in SCHEMA.read_text(encoding="utf-8").split(_BETWEEN_STATEMENTS):
                connection.exec_driver_sql(statement)
        else:
            _upgrade(connection, home)
        connection.commit()


def _upgrade(connection: sa.Connection, home: Path) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "faultchain.core:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError as error:
        raise StoreError(f"{home} was written by a newer Faultchain: {error}") from error


def schema_text() -> str:
    """What `SCHEMA` should hold. `make schema` writes it there."""
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as connection:
        _upgrade(connection, Path())
        _, *statements, _ = cast(sqlite3.Connection, connection.connection).iterdump()
    # Indexes are made in no fixed order.
    statements.sort(key=lambda each: (not each.startswith("CREATE TABLE"), each))
    return _BETWEEN_STATEMENTS.join(statements).replace(" \n", "\n") + "\n"
