"""A small shop whose sources are fakes, and whose logs are real files."""

from datetime import UTC, datetime, timedelta

import httpx
import pytest

from faultchain.engine.live.config import Config
from faultchain.telemetry.sources.files import Files
from faultchain.telemetry.sources.prometheus.source import Prometheus

ENTITIES = {"web": {"calls": "orders"}, "orders": {"calls": ["db"], "aliases": "订单"}}


class Shop:
    """For the last five minutes, db has been down and orders has been refused."""

    def __init__(self, folder):
        self.start = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=5)
        self.question = f"orders are failing since {self.start:%Y-%m-%d %H:%M:%S}"
        self.log = folder / "orders.log"
        refused = "ERROR dial tcp 10.0.0.7:5432: connect: connection refused"
        self.lines = [
            (self.start + timedelta(seconds=n), refused if n >= 0 else "INFO served")
            for n in range(-600, 290, 5)
        ]
        self.log.write_text("".join(f"{t:%Y-%m-%dT%H:%M:%SZ} {text}\n" for t, text in self.lines))

    def metrics(self, request):
        asked, result = request.url.params, []
        if request.url.path.endswith("/labels"):
            return httpx.Response(200, json={"status": "success", "data": ["__name__", "job"]})
        jobs = [job for job in ("orders", "db", "stranger") if job in asked["query"]]
        if asked["query"].startswith("count by (__name__"):
            result = [{"metric": {"__name__": "up", "job": job}, "value": [0, "1"]} for job in jobs]
        elif "step" in asked and '"up"' in asked["query"]:
            times = range(int(asked["start"]), int(asked["end"]) + 1, int(asked["step"]))
            down = self.start.timestamp()
            result = [
                {
                    "metric": {"__name__": "up", "job": job},
                    "values": [[t, "0" if job == "db" and t >= down else "1"] for t in times],
                }
                for job in jobs
            ]
        return httpx.Response(200, json={"status": "success", "data": {"result": result}})

    def config(self, deadline=30, multi_helps=False, entities=ENTITIES, **sources):
        usual = {
            "prometheus": Prometheus(**self.through(self.metrics), step=15),
            "files": Files(logs={"orders": str(self.log)}),
        }
        return Config(
            sources={name: each for name, each in (usual | sources).items() if each},
            entities=entities,
            timezone="UTC",
            deadline=deadline,
            multi_helps=multi_helps,
        )

    @staticmethod
    def through(answer):
        return {"url": "http://source.invalid", "transport": httpx.MockTransport(answer)}


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)
