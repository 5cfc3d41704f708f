"""`kubernetes/*` and `hosts/<host>/*`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import PurePosixPath

import polars as pl

from faultchain.core.errors import InputError
from faultchain.formats.kubernetes.model import NO_TIME
from faultchain.formats.kubernetes.reader import read_cluster
from faultchain.formats.systemd import read_units
from faultchain.telemetry.bundle.files import BundleFile
from faultchain.telemetry.bundle.model import Incident
from faultchain.telemetry.bundle.raw_logs import LogSource, RawLog
from faultchain.telemetry.kubernetes.snapshot import Snapshot

UNNAMED_HOST = "host"


def read_snapshot(
    objects: Sequence[BundleFile],
    hosts: Sequence[BundleFile],
    incident: Incident,
    last: datetime | None,
    gaps: list[str],
) -> Snapshot | None:
    """It was taken at the incident's end; or else at the newest time that anything shows."""
    cluster = read_cluster(((f.name, f.read()) for f in objects), incident.end, incident.timezone)
    gaps += cluster.gaps
    units = []
    for file in hosts:
        try:
            found = read_units(file.name, file.read(), incident.timezone)
        except InputError as error:
            gaps.append(str(error))
        else:
            host = file.entity or PurePosixPath(file.name).parent.name or UNNAMED_HOST
            units += [(host, unit) for unit in found]
    if cluster.taken_at == NO_TIME:
        times = filter(None, (last, incident.start, *(unit.since for _, unit in units)))
        cluster = replace(cluster, taken_at=max(times, default=NO_TIME))
    return Snapshot(cluster, units) if cluster.objects or cluster.events or units else None


def dumped_logs(snapshot: Snapshot) -> list[RawLog]:
    apps = {pod.key: app.name for app in snapshot.apps for pod in app.pods}
    return [
        RawLog(
            log.origin.file,
            LogSource(apps[log.pod], log.container),
            partial(iter, [log.origin.text.encode()]),
            pl.int_range(log.origin.text.count("\n") + 1, dtype=pl.UInt32, eager=True)
            + log.origin.line,
        )
        for log in snapshot.cluster.logs
        if log.pod in apps
    ]
