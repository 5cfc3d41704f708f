"""What the lab and the services agree on: names, and the settings that change while they run."""

import json
import logging
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

INSURER = "api.insurer.example"
"""The outside provider. It is reached through a proxy on loopback, so it is never looked up."""

QUEUE = "reminder-jobs"
QUEUE_DB = 1
"""The Redis database of the queue. The cache has database 0, and is flushed alone."""

FIRST_VERSION = "3.8.0"
HARMLESS_VERSION = "3.8.1"
QUERY_PER_VISIT_VERSION = "3.9.0"

log = logging.getLogger("settings")


@dataclass
class Settings:
    ports: dict[str, list[int]] = field(default_factory=dict)
    """For each service, the ports of the replicas that take requests."""
    flags: list[str] = field(default_factory=list)
    """The feature flags that are on."""
    render_s: float = 0.02
    """How long a reminder takes to render."""

    def write(self, file: Path) -> None:
        draft = file.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(file)

    @classmethod
    def read(cls, file: Path) -> Self:
        return cls(**json.loads(file.read_bytes()))


class LiveSettings:
    """A service's view of the settings file, which it reads again whenever the file changes."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._modified = 0
        self._settings = Settings()

    def get(self) -> Settings:
        if (modified := self._file.stat().st_mtime_ns) != self._modified:
            old, self._settings = self._settings, Settings.read(self._file)
            self._modified = modified
            for flag in sorted({*self._settings.flags} - {*old.flags}):
                log.info("feature flag %s changed: off -> on", flag)
        return self._settings
