"""All the files together: one object for each key, and one event for each thing that happened."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import MAXYEAR, UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from faultchain.core.errors import UsualGap
from faultchain.core.times import NO_DATE
from faultchain.formats.kubernetes import events
from faultchain.formats.kubernetes.build import build
from faultchain.formats.kubernetes.contents import FileContents, ObjectRecord, errors_as_gaps
from faultchain.formats.kubernetes.controllers import with_controllers
from faultchain.formats.kubernetes.files import read_file
from faultchain.formats.kubernetes.model import (
    ALL_NAMESPACES,
    Cluster,
    Key,
    Node,
    Object,
    Pod,
    Workload,
)
from faultchain.formats.kubernetes.namespaces import DEFAULT_NAMESPACE, Listed, settle_namespaces
from faultchain.formats.kubernetes.paste.naming import settle_names
from faultchain.formats.kubernetes.values import HIDDEN, part

MAX_GAPS = 50
"""More would bury the diagnosis, and they are then all of one sort."""


class UndatedEventsGap(str):
    """The gap that says how many events have no time."""


def read_cluster(
    files: Iterable[tuple[str, bytes]],
    taken_at: datetime | None = None,
    timezone: str = "UTC",
    entities: Mapping[str, str] | None = None,
    namespace: str = DEFAULT_NAMESPACE,
) -> Cluster:
    """Read files of any format and in any order. Whatever is wrong with one becomes a gap.

    Kubernetes writes every time with its zone, so `timezone` is only for a `taken_at` with none.
    `entities` has, by a file's name, whose it is if nothing in it says. `namespace` is that of
    objects which nothing places.
    """
    contents = sorted((read_file(*file) for file in files), key=lambda found: found.file)
    gaps = [gap for found in contents for gap in found.gaps]
    unnamed = settle_names(contents, entities or {})
    listed = settle_namespaces(contents, namespace)
    objects = with_controllers(_merged_objects(contents, listed, gaps))
    if ("Pod", ALL_NAMESPACES) in listed:
        objects |= _with_requests(objects)
    event_records = [seen for found in contents for seen in found.event_records]
    _date_lone_warnings(event_records)
    if taken_at is None:
        times = (*_times(objects.values(), event_records), *_implied_times(objects, event_records))
        taken_at = max(filter(None, times), default=NO_DATE)
    taken_at = taken_at.replace(tzinfo=taken_at.tzinfo or ZoneInfo(timezone)).astimezone(UTC)
    return Cluster(
        taken_at=taken_at,
        objects=objects,
        events=events.merge(event_records, taken_at),
        listed=frozenset(listed),
        unnamed=frozenset(unnamed),
        logs=tuple(log for found in contents for log in found.logs),
        gaps=(*_capped(gaps), *_unused(contents, event_records)),
    )


def _date_lone_warnings(event_records: list[events.EventRecord]) -> None:
    """Some versions of kubectl show the scheduler's age as `<unknown>`. With nothing later about
    the object, the warning still holds.
    """
    timed = {seen.about for seen in event_records if seen.last is not None}
    for seen in event_records:
        if seen.type == "Warning" and seen.about not in timed:
            seen.last = timedelta()


def _capped(gaps: list[str]) -> list[str]:
    if len(gaps) <= MAX_GAPS:
        return gaps
    return [*gaps[:MAX_GAPS], f"{len(gaps) - MAX_GAPS} more problems in the Kubernetes files."]


def _unused(contents: list[FileContents], event_records: list[events.EventRecord]) -> Iterator[str]:
    if kinds := sorted({kind for found in contents for kind in found.unused}):
        yield UsualGap(f"Kubernetes objects of these kinds are not used: {', '.join(kinds)}.")
    if undated := sum(seen.last is None for seen in event_records):
        yield UndatedEventsGap(f"Kubernetes events with no time are not used: {undated} of them.")


def _merged_objects(
    contents: list[FileContents], listed: Listed, gaps: list[str]
) -> dict[Key, Object]:
    """One object for each key. A list with one that cannot be read is taken out of `listed`."""
    copies: dict[Key, list[ObjectRecord]] = defaultdict(list)
    for found in contents:
        for entry in found.entries:
            copies[entry.key].append(entry)
    objects = {}
    for key in sorted(copies):
        if merged := _merge(copies[key], gaps):
            objects[key] = merged
        else:
            listed -= {(key.kind, key.namespace), (key.kind, ALL_NAMESPACES)}
    return objects


def _merge(copies: list[ObjectRecord], gaps: list[str]) -> Object | None:
    """The fullest and newest live copy, with what it cannot show taken from the manifest."""
    manifest, declared = None, None
    for entry in copies:
        if not entry.live:
            with errors_as_gaps(gaps, entry.origin.file, entry.origin.line, entry.key.kind):
                manifest, declared = build(entry.key, entry.body, entry.origin, live=False), entry
    live = sorted((entry for entry in copies if entry.live), key=_precedence)
    if not live:
        return manifest
    key, body, origin, _, partial, unnamed = live[-1]
    with errors_as_gaps(gaps, origin.file, origin.line, key.kind):
        if declared and origin.described and "spec" in body:
            _fill(body["spec"], part(declared.body, "spec"))
        # A described node says more than its JSON does.
        whole = live[0].body | body if key.kind == "Node" else body
        built = build(key, whole, origin, live=True, partial=partial, manifest=manifest)
        return replace(built, unnamed_containers=unnamed) if isinstance(built, Pod) else built
    return None


def _precedence(entry: ObjectRecord) -> tuple[bool, bool, int, str]:
    """Sorts an object's copies, the best last. Of fragments, a description beats a table's row."""
    version = str(entry.body["metadata"].get("resourceVersion", ""))
    return not entry.partial, entry.origin.described == entry.partial, len(version), version


def _fill(described: Any, declared: Any) -> None:
    """Replace what is hidden with what the manifest has in the same place, be that nothing."""
    if isinstance(described, dict) and isinstance(declared, dict):
        for name, value in described.items():
            if value is HIDDEN:
                described[name] = declared.get(name)
            else:
                _fill(value, declared.get(name))
    elif isinstance(described, list) and isinstance(declared, list):
        twins = {_identity(item): item for item in declared}
        for item in described:
            _fill(item, twins.get(_identity(item)))


def _identity(item: Any) -> str:
    if not isinstance(item, dict):
        return ""
    return str(item.get("containerPort") or item.get("port") or item.get("name"))


def _with_requests(objects: Mapping[Key, Object]) -> dict[Key, Object]:
    requested: dict[str, Counter[str]] = defaultdict(Counter)
    for pod in objects.values():
        if isinstance(pod, Pod) and pod.live and pod.phase not in ("Succeeded", "Failed"):
            requested[pod.node].update(pod.spec.requests)
    return {
        key: replace(node, requested={r: round(n, 9) for r, n in requested[node.name].items()})
        for key, node in objects.items()
        if isinstance(node, Node) and node.requested is None
    }


def _implied_times(
    objects: Mapping[Key, Object], event_records: list[events.EventRecord]
) -> Iterator[datetime]:
    """Times that the snapshot cannot be earlier than, since an object is at least as old as its
    events. A pod's scheduling comes before its start.
    """
    for seen in event_records:
        item, age = objects.get(seen.about), seen.first or seen.last
        if item and seen.described and isinstance(age, timedelta):
            started = item.started if isinstance(item, Pod) and "Sched" not in seen.reason else None
            if (born := item.created or started) and born.year + age.days // 365 < MAXYEAR:
                yield born + age


def _times(
    objects: Iterable[Object], event_records: list[events.EventRecord]
) -> Iterator[datetime | None]:
    yield from (seen.last for seen in event_records if isinstance(seen.last, datetime))
    for item in objects:
        yield item.created
        if isinstance(item, Pod | Workload | Node):
            yield from (condition.since for condition in item.conditions.values())
        if isinstance(item, Node):
            yield item.heartbeat
        if isinstance(item, Pod):
            yield item.started
            for status in item.statuses:
                for state in filter(None, (status.current, status.last)):
                    yield state.finished or state.started
