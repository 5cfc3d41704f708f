"""The running clinic: four services, PostgreSQL, Redis and the insurer, watched by Prometheus."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.errors import ServerMissingError
from lab.everyday.clinic.settings import FIRST_VERSION, QUEUE, QUEUE_DB, Settings
from lab.everyday.insurer import Insurer, serving
from lab.everyday.patients import DOCTORS, PER_SECOND, patients
from lab.everyday.replica import Replica
from lab.loopback import HOST, reserved_port
from lab.servers.postgres import Database, Postgres
from lab.servers.process import Process, find
from lab.servers.prometheus import Prometheus, Target
from lab.servers.redis import Redis

REPLICAS = {"frontdesk": 1, "schedule": 3, "coverage": 1, "reminders": 1}

POSTGRES_EXPORTER = "prometheus-postgres-exporter"
REDIS_EXPORTER = "prometheus-redis-exporter"

CLINIC = Database(
    "clinic",
    ("schedule", "reminders", "monitor"),
    Path(__file__).with_name("clinic") / "schema.sql",
    # A scan then takes one processor, and the exporter's connections stay out of the log.
    {"max_parallel_workers_per_gather": "0", "jit": "off", "log_connections": "off"},
)

SCRAPE_S = 2

UNCACHED_EVERY = 50
"""One doctor in so many starts outside the cache: a healthy cache has misses too."""

DRAIN_S = 0.5
"""Lets a replica finish its requests once it is given no more."""


def require_programs() -> None:
    for program in ("postgres", "redis-server", "prometheus", POSTGRES_EXPORTER, REDIS_EXPORTER):
        find(program)
    if not (find_spec("waitress") and find_spec("opentelemetry.instrumentation")):
        raise ServerMissingError("The lab's packages are missing. Run: pip install -e '.[lab]'")


class System:
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self.folder = folder
        self.cleanup = cleanup
        """Stops what is entered into it, latest first, when the run ends."""
        self.logs = folder / "logs"
        self.logs.mkdir(mode=0o700)
        self.traces = folder / "traces.jsonl"
        self.postgres = Postgres(folder, self.logs, self._port(), CLINIC)
        self.redis = Redis(folder, self.logs, self._port())
        self.prometheus = Prometheus(folder, self._port())
        self.insurer = Insurer()
        self._insurer_port = self._port()
        self._settings_file = folder / "settings.json"
        self.replicas = {
            name: self._replica(service, name)
            for service, count in REPLICAS.items()
            for name in (f"{service}-{number + 1}" for number in range(count))
        }
        self._settings = Settings()
        with self.changing_settings() as settings:
            for replica in self.replicas.values():
                if replica.port:
                    settings.ports.setdefault(replica.service, []).append(replica.port)
        [self.port] = self._settings.ports["frontdesk"]

    def start(self) -> None:
        for server in (self.postgres, self.redis, self.prometheus):
            self.cleanup.callback(server.stop)
        self.postgres.start()
        self.redis.start()
        with self.redis.connect() as cache:
            cache.mset({f"wait:{n}": n % 37 for n in range(DOCTORS) if n % UNCACHED_EVERY})
        self.cleanup.enter_context(serving(self.insurer, self._insurer_port))
        targets = self._start_exporters()
        for replica in self.replicas.values():
            self.cleanup.callback(replica.process.stop)
            replica.start(FIRST_VERSION)
            targets.append(Target(replica.service, replica.metrics_port, instance=replica.name))
        self.prometheus.start(targets, SCRAPE_S)
        for replica in self.replicas.values():
            replica.await_ready()
        self.cleanup.enter_context(patients(self.port, PER_SECOND))
        self.prometheus.await_scraping(entities=len({target.entity for target in targets}))

    @contextmanager
    def changing_settings(self) -> Iterator[Settings]:
        """The services see the changes when the block ends."""
        yield self._settings
        self._settings.write(self._settings_file)

    def release(self, service: str, version: str) -> None:
        """Restart the replicas on `version`, one at a time, while the others take the requests."""
        for replica in self.replicas.values():
            if replica.service == service and replica.port:
                with self.changing_settings() as settings:
                    settings.ports[service].remove(replica.port)
                time.sleep(DRAIN_S)
                replica.process.stop()
                replica.start(version)
                replica.await_ready()
                with self.changing_settings() as settings:
                    settings.ports[service].append(replica.port)

    def _port(self) -> int:
        return self.cleanup.enter_context(reserved_port())

    def _replica(self, service: str, name: str) -> Replica:
        env = {
            "SETTINGS_FILE": str(self._settings_file),
            "TRACES_FILE": str(self.traces),
            "TMPDIR": str(self.folder),
            "DATABASE_URL": self.postgres.url(service),
            "REDIS_URL": self.redis.url,
            "EGRESS_PROXY": f"http://{HOST}:{self._insurer_port}",
        }
        port = None if service == "reminders" else self._port()
        return Replica(service, name, port, self._port(), self.logs, env)

    def _start_exporters(self) -> list[Target]:
        postgres = {
            "DATA_SOURCE_NAME": f"{self.postgres.url('monitor')}?sslmode=disable",
            "PG_EXPORTER_DISABLE_SETTINGS_METRICS": "true",
        }
        redis = {
            "REDIS_ADDR": self.redis.url.partition("?")[0],
            "REDIS_EXPORTER_CHECK_SINGLE_KEYS": f"db{QUEUE_DB}={QUEUE}",
        }
        return [
            self._start_exporter(POSTGRES_EXPORTER, "postgres", postgres),
            self._start_exporter(REDIS_EXPORTER, "redis", redis),
        ]

    def _start_exporter(self, program: str, job: str, env: dict[str, str]) -> Target:
        target = Target(job, self._port())
        process = Process(program, self.folder / f"{program}.log")
        self.cleanup.callback(process.stop)
        process.start(find(program), f"--web.listen-address={HOST}:{target.port}", env=env)
        return target


@contextmanager
def running() -> Iterator[System]:
    """Start everything, with the usual traffic. Leaving the block stops and removes it."""
    require_programs()
    with TemporaryDirectory(prefix="faultchain-lab-") as folder, ExitStack() as cleanup:
        # Under root, PostgreSQL runs as another user, who must be able to reach its folder.
        Path(folder).chmod(0o711)
        system = System(Path(folder), cleanup)
        system.start()
        yield system
