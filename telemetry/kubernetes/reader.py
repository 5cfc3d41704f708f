"""Reads a snapshot from `kubernetes/*`, `hosts/<host>/*`, and loose files that hold the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import PurePosixPath

import polars as pl

from faultchain.core.errors import InputError, UsualGap
from faultchain.core.times import NO_DATE
from faultchain.formats.kubernetes.model import Cluster, DumpedLog, Key, Origin
from faultchain.formats.kubernetes.paste.commands import UNIT
from faultchain.formats.kubernetes.reader import read_cluster
from faultchain.formats.systemd import SystemdUnit, read_units
from faultchain.formats.terminal import printed_text
from faultchain.telemetry.bundle.files import BundleFile, head_of
from faultchain.telemetry.bundle.loose.prefixes import Part, prefix_in
from faultchain.telemetry.bundle.model import Incident
from faultchain.telemetry.bundle.raw_logs import LogSource, RawLog
from faultchain.telemetry.kubernetes.snapshot import Snapshot

# In capitals, as placeholders are, since they are shown in commands.
UNNAMED_HOST, UNNAMED_NAMESPACE = "HOST", "NAMESPACE"
# Their failure is their node's, and not that of a service of this name.
_NODE_DAEMONS = ("kubelet", "kube-proxy", "kube-scheduler", "containerd", "crio", "cri-docker")

_EMPTY_LIST = re.compile(rb"\bitems\"?: *\[\s*\]")


def read_snapshot(
    objects: Sequence[BundleFile],
    hosts: Sequence[BundleFile],
    incident: Incident,
    last: datetime | None,
    gaps: list[str],
) -> Snapshot | None:
    """Reads Kubernetes objects and systemd units into a snapshot; None if the files hold none. Its
    time is the incident's end, or else the newest time that anything shows.
    """
    units, pasted = [], list(objects)
    for file in hosts:
        try:
            found = read_units(file.name, file.read(), incident.timezone)
        except InputError as error:
            gaps.append(str(error))
            continue
        units += [(_host_of(file, unit), unit) for unit in found]
        # A bundle has the status of every daemon, and each has met some error in its time.
        is_of_note = not file.name.startswith("hosts/") or any(unit.failures for unit in found)
        if is_of_note and any(unit.sub_state or unit.result for unit in found):
            pasted.append(file)
    entities = {file.name: name for file in pasted if (name := file.entity or incident.entity)}
    files = ((file.name, file.read()) for file in pasted)
    cluster = read_cluster(files, incident.end, incident.timezone, entities, UNNAMED_NAMESPACE)
    gaps += cluster.gaps
    if cluster.taken_at == NO_DATE:
        times = filter(None, (last, incident.start, *(unit.since for _, unit in units)))
        cluster = cluster.dated(max(times, default=NO_DATE))
    if not (cluster.objects or cluster.events or cluster.logs or units):
        # A broken manifest stays a gap, since its lines may be secrets.
        loose = [f for f in objects if not cluster.gaps and not f.name.startswith("kubernetes/")]
        loose = [f for f in loose if not _EMPTY_LIST.search(f.read())]
        logs = tuple(_as_log(file, entities.get(file.name)) for file in loose)
        return Snapshot(replace(cluster, logs=logs)) if logs else None
    if _shows_too_little(cluster):
        partial = "Only a part of what kubectl shows was given. Add all of `kubectl describe`."
        gaps.append(UsualGap(partial))
    return Snapshot(cluster, units)


def _as_log(file: BundleFile, entity: str | None) -> DumpedLog:
    origin = Origin(file.name, 1, printed_text(file.read()))
    return DumpedLog(pod=Key("Pod", "", entity or "pod"), container="", origin=origin)


def _shows_too_little(cluster: Cluster) -> bool:
    """Whether it has only events and fragments, from which nobody can say that all is well. A
    table's row does not count as a fragment: it says how its object is.
    """
    shown = (not each.partial or not each.origin.text for each in cluster.objects.values())
    return bool(cluster.objects or cluster.events) and not any(shown)


def _host_of(file: BundleFile, unit: SystemdUnit) -> str:
    """The entity that a unit is blamed under: its host, or else the unit itself, unless that is a
    node's daemon.
    """
    named = file.entity or PurePosixPath(file.name).parent.name
    return named or (unit.host or UNNAMED_HOST if unit.name in _NODE_DAEMONS else unit.name)


def dumped_logs(snapshot: Snapshot) -> list[RawLog]:
    """The container logs that came in the same files as the objects, as raw logs."""
    return [each for log in snapshot.cluster.logs for each in _raw_logs(log, snapshot)]


def _raw_logs(log: DumpedLog, snapshot: Snapshot) -> Iterator[RawLog]:
    entity = _writer_of(log, snapshot)
    if entity is None:
        return
    origin, data = log.origin, log.origin.text.encode()
    if prefix := prefix_in(head_of(data)):
        parts = prefix.parts(data)
    else:
        texts = pl.Series(origin.text.split("\n"))
        parts = [
            Part(None, None, texts, pl.int_range(1, len(texts) + 1, dtype=pl.UInt32, eager=True))
        ]
    for part in parts:
        source = LogSource(
            part.entity or entity, log.container or None, log.previous, part.instance
        )
        yield RawLog(origin.file, source, part.blocks, part.lines + (origin.line - 1))


def _writer_of(log: DumpedLog, snapshot: Snapshot) -> str | None:
    """The entity that wrote a log; None for a listed pod that has ended, or is of no app."""
    if log.pod.kind == UNIT:
        own = [(host, unit) for host, unit in snapshot.units if unit.file == log.origin.file]
        hosts = (host for host, unit in own if len(own) == 1 or unit.name == log.pod.name)
        return next(hosts, log.pod.name)
    owner = snapshot.owner_of(log.pod)
    is_listed = log.pod in snapshot.cluster.objects and snapshot.cluster.lists(
        "Pod", log.pod.namespace
    )
    if isinstance(owner, str):
        return None if is_listed else owner
    return owner.name if not is_listed or any(p.key == log.pod for p in owner.pods) else None
