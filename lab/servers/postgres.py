"""PostgreSQL, with one database: the shop's, unless another is given."""

import os
import pwd
import secrets
import signal
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import psycopg
from psycopg.rows import TupleRow

from lab.loopback import HOST
from lab.servers.process import Process, find

SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "fsync": "off",
    "shared_buffers": "16MB",
    "log_line_prefix": "%m [%p] %q%u@%d ",  # Debian's default
    "log_connections": "on",
    "log_lock_waits": "on",
    "log_min_duration_statement": "250ms",
    # Also how long a wait lasts before it is logged: keep it under the service's lock_timeout.
    "deadlock_timeout": "300ms",
}


class Database(NamedTuple):
    name: str
    roles: tuple[str, ...]
    schema: Path
    settings: Mapping[str, str] = {}
    """Server settings that replace or add to `SETTINGS`."""


SHOP = Database("shop", ("orders", "backoffice"), Path(__file__).parents[1] / "orders/schema.sql")


class Postgres:
    def __init__(self, folder: Path, logs: Path, port: int, database: Database = SHOP) -> None:
        self.port = port
        self._database = database
        self._folder = folder / "postgres"
        self._password = secrets.token_hex()
        # PostgreSQL refuses to run as root.
        self._user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self._initdb = Process("initdb", folder / "initdb.log", self._user)
        self._server = Process("postgres", logs / "postgres.log", self._user)

    def start(self) -> None:
        data = self._create_cluster()
        settings = {**SETTINGS, **self._database.settings}
        # As command-line options they would clash with the file, and each reload would log it.
        with (data / "postgresql.conf").open("a") as config:
            config.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
            config.write(f"port = {self.port}\n")
        self._server.start(find("postgres"), "-D", data)
        # Asking by connecting would put "the database system is starting up" errors in the log.
        self._server.await_ready(lambda: "ready" in (data / "postmaster.pid").read_text().split())
        with psycopg.connect(self.url("postgres", "postgres"), autocommit=True) as session:
            session.execute(f"CREATE DATABASE {self._database.name}".encode())
            for role in self._database.roles:
                session.execute(f"CREATE USER {role} PASSWORD '{self._password}'".encode())
        with self.connect() as session:
            session.execute(self._database.schema.read_bytes())

    def stop(self) -> None:
        try:
            self._initdb.stop()
        finally:
            # SIGTERM would wait for every client to leave.
            self._server.stop(signal.SIGINT)

    def url(self, role: str, database: str | None = None) -> str:
        database = database or self._database.name
        return f"postgresql://{role}:{self._password}@{HOST}:{self.port}/{database}"

    def connect(self, role: str = "postgres") -> psycopg.Connection[TupleRow]:
        return psycopg.connect(self.url(role), autocommit=True)

    def _create_cluster(self) -> Path:
        self._folder.mkdir(mode=0o700)
        password = self._folder / "password"
        password.write_text(self._password)
        if self._user:
            for path in (self._folder, password):
                os.chown(path, self._user.pw_uid, self._user.pw_gid)
        data = self._folder / "data"
        options = ["--no-sync", "--encoding=UTF8", "--username=postgres", "--auth=scram-sha-256"]
        self._initdb.start(find("initdb"), *options, f"--pwfile={password}", data)
        self._initdb.await_ready(lambda: self._initdb.exit_status == 0)
        return data
