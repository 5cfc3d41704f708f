"""One process of a clinic service, which keeps its name and its ports from release to release."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lab.loopback import accepts
from lab.servers.order_service import ROOT
from lab.servers.process import Process

SAMPLED_SHARE = 0.5
"""The share of traces that is kept, so that a suite stays small enough to commit."""

OLD_CONVENTIONS = ("frontdesk",)
"""Real systems mix OpenTelemetry's old and stable names for HTTP attributes, and so does this."""


@dataclass
class Replica:
    service: str
    name: str
    port: int | None
    """A consumer has none."""
    metrics_port: int
    logs: Path
    env: Mapping[str, str]

    def __post_init__(self) -> None:
        self.process = Process(self.name, self.logs / f"{self.name}.log")

    def start(self, version: str) -> None:
        resource = f"service.version={version},service.instance.id={self.name}"
        env = {
            "PYTHONPATH": str(ROOT),
            "VERSION": version,
            "PORT": str(self.port or ""),
            "METRICS_PORT": str(self.metrics_port),
            "PROMETHEUS_DISABLE_CREATED_SERIES": "true",
            "OTEL_SERVICE_NAME": self.service,
            "OTEL_RESOURCE_ATTRIBUTES": resource,
            "OTEL_TRACES_SAMPLER": "parentbased_traceidratio",
            "OTEL_TRACES_SAMPLER_ARG": str(SAMPLED_SHARE),
            "OTEL_BSP_SCHEDULE_DELAY": "1000",
            "OTEL_SEMCONV_STABILITY_OPT_IN": "" if self.service in OLD_CONVENTIONS else "http",
        }
        module = f"lab.everyday.clinic.{self.service}"
        self.process.start(sys.executable, "-m", module, env={**self.env, **env})

    def await_ready(self) -> None:
        self.process.await_ready(lambda: accepts(self.port or self.metrics_port))
