"""What the clinic's operators could export for a window of time, as the files of a bundle."""

import json
import re
import sysconfig
from datetime import datetime
from pathlib import Path

from lab.everyday.system import SCRAPE_S, System
from lab.servers.order_service import ROOT
from lab.timing import now

INCIDENT = "incident.json"
TRACES = "traces.jsonl.gz"
METRICS = "metrics.json.gz"

METRIC_NAMES = (
    "up|(http|waitress|jobs?)_.*",
    "process_(cpu_seconds_total|resident_memory_bytes|open_fds|max_fds|start_time_seconds)",
    "pg_(up|locks_count|stat_activity_(count|max_tx_duration))",
    "pg_stat_database_(numbackends|xact_.*|blks_.*|tup_.*|deadlocks)",
    "redis_(up|connected_clients|blocked_clients|memory_used_bytes|db_keys|key_size)",
    "redis_(commands|keyspace_hits|keyspace_misses|evicted_keys|expired_keys)_total",
)
"""What a dashboard would show. The exporters have over a thousand further series."""

QUERY = f'{{__name__=~"{"|".join(METRIC_NAMES)}", datname=~"clinic|"}}'


class Recorder:
    """Records from the moment that it is made."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._began = now()
        self._files = {f"logs/{log.name}.gz": log for log in sorted(system.logs.iterdir())}
        self._files[TRACES] = system.traces
        self._skipped = {file: file.read_bytes().rfind(b"\n") + 1 for file in self._files.values()}

    def export(self, entity: str, start: datetime) -> dict[str, str]:
        """The text of each file, by its path in the bundle. A log with no lines is left out."""
        incident = {"entity": entity, "start": f"{start:%Y-%m-%dT%H:%M:%SZ}"}
        files = {path: self._new_lines(file) for path, file in self._files.items()}
        files[METRICS] = self._system.prometheus.dump(QUERY, self._began, now(), SCRAPE_S)
        files[INCIDENT] = json.dumps(incident) + "\n"
        return {path: text for path, text in files.items() if text}

    def _new_lines(self, file: Path) -> str:
        """The whole lines since the beginning, with this machine's folders given neutral names."""
        data = file.read_bytes()
        text = data[self._skipped[file] : data.rfind(b"\n") + 1].decode()
        text = re.sub(r'/[^\s"]*/site-packages/', "/srv/clinic/site-packages/", text)
        folders = {
            str(self._system.folder): "/var/lib/clinic",
            sysconfig.get_path("stdlib"): "/srv/clinic/python",
            str(ROOT / "lab" / "everyday" / "clinic"): "/srv/clinic",
        }
        for folder, neutral in folders.items():
            text = text.replace(folder, neutral)
        return text
