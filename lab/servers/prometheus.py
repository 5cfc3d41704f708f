"""Prometheus: it scrapes each second, evaluates the alert rules and answers queries."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from lab.errors import ServerNotReadyError
from lab.loopback import HOST, fetch
from lab.servers.process import Process, find

ALERT_RULES = Path(__file__).with_name("alerts.yaml")


class Target(NamedTuple):
    entity: str
    port: int
    path: str = "/metrics"
    instance: str = ""
    """Its `instance` label. Without one, Prometheus uses the address."""


class Sample(NamedTuple):
    time: datetime
    port: int
    """Of the target that it was scraped from."""
    value: float


class Alert(NamedTuple):
    time: datetime
    entity: str
    name: str
    message: str


class Prometheus:
    def __init__(self, folder: Path, port: int) -> None:
        self.port = port
        self._folder = folder / "prometheus"
        self._server = Process("prometheus", folder / "prometheus.log")

    def start(self, targets: Iterable[Target], interval_s: int = 1) -> None:
        """Returns at once: it finds its targets while the other servers start."""
        self._folder.mkdir()
        groups = [
            {
                "targets": [f"{HOST}:{target.port}"],
                "labels": {"job": target.entity, "__metrics_path__": target.path}
                | ({"instance": target.instance} if target.instance else {}),
            }
            for target in targets
        ]
        config = {
            "global": {"scrape_interval": f"{interval_s}s", "evaluation_interval": "1s"},
            "rule_files": [str(ALERT_RULES)],
            "scrape_configs": [{"job_name": "shop", "static_configs": groups}],
        }
        file = self._folder / "prometheus.json"
        file.write_text(json.dumps(config))
        self._server.start(
            find("prometheus"),
            f"--config.file={file}",
            f"--storage.tsdb.path={self._folder / 'data'}",
            f"--web.listen-address={HOST}:{self.port}",
        )

    def await_scraping(self, entities: int) -> None:
        self._server.await_ready(
            lambda: (
                fetch(self.port, "/-/ready").status == 200
                and self.holds(f"count(count by (job) (up == 1)) == {entities}")
            )
        )

    def stop(self) -> None:
        self._server.stop()

    def holds(self, condition: str) -> bool:
        """Whether a PromQL comparison is true of any series now."""
        return bool(self._ask("query", {"query": condition})["result"])

    def samples(self, query: str, start: datetime, end: datetime) -> Iterator[Sample]:
        """One a second for each series, on whole seconds."""
        span = {"start": int(start.timestamp()), "end": int(end.timestamp()), "step": 1}
        for series in self._ask("query_range", {"query": query, **span})["result"]:
            port = int(series["metric"]["instance"].rpartition(":")[2])
            for time, value in series["values"]:
                yield Sample(datetime.fromtimestamp(time, UTC), port, float(value))

    def dump(self, query: str, start: datetime, end: datetime, step_s: int) -> str:
        """The answer to a range query, as the API sends it."""
        span = {"start": int(start.timestamp()), "end": int(end.timestamp()), "step": step_s}
        return self._get("query_range", {"query": query, **span})

    def alerts(self) -> list[Alert]:
        return sorted(
            Alert(
                datetime.fromisoformat(alert["activeAt"]),
                alert["labels"]["job"],
                alert["labels"]["alertname"],
                alert["annotations"]["summary"],
            )
            for alert in self._ask("alerts", {})["alerts"]
            if alert["state"] == "firing"
        )

    def _ask(self, endpoint: str, parameters: Mapping[str, object]) -> Any:
        return json.loads(self._get(endpoint, parameters))["data"]

    def _get(self, endpoint: str, parameters: Mapping[str, object]) -> str:
        reply = fetch(self.port, f"/api/v1/{endpoint}?{urlencode(parameters)}")
        if reply.status != 200:
            raise ServerNotReadyError(f"prometheus refused a query: {reply.body.decode()}")
        return reply.body.decode()
