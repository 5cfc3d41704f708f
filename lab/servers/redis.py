"""Redis, with a password and nothing saved to disk."""

import secrets
from pathlib import Path

import redis

from lab.loopback import HOST, TIMEOUT_S, accepts
from lab.servers.process import Process, find

MAX_CLIENTS = 32
"""Far more than the service needs, and few enough that filling them is no load."""


class Redis:
    def __init__(self, folder: Path, logs: Path, port: int) -> None:
        self.port = port
        self._folder = folder / "redis"
        self._password = secrets.token_hex()
        self._server = Process("redis", logs / "redis.log")

    def start(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        config = self._folder / "redis.conf"
        config.write_text(
            f'bind {HOST}\nport {self.port}\ndir "{self._folder}"\nsave ""\n'
            f"maxclients {MAX_CLIENTS}\nrequirepass {self._password}\n"
        )
        self._server.start(find("redis-server"), config)
        self._server.await_ready(lambda: accepts(self.port))

    def stop(self) -> None:
        self._server.stop()

    @property
    def url(self) -> str:
        return f"redis://:{self._password}@{HOST}:{self.port}?protocol=2"

    def connect(self) -> redis.Redis:
        return redis.Redis.from_url(self.url, socket_timeout=TIMEOUT_S)
