"""Events: as objects, as the table that `kubectl get events` prints, and under a description."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from faultchain.formats.kubernetes.kinds import BY_LOWER_CASE
from faultchain.formats.kubernetes.model import ClusterEvent, Key, Origin
from faultchain.formats.kubernetes.values import Body, age, count, part, text, time

_AGE = r"(?:\d{1,4}[smhdy]){1,2}|<unknown>|<invalid>"
_SEEN = rf"({_AGE})(?: \(x(\d{{1,12}}) over ({_AGE})\))?"
ROW = re.compile(rf"(?:([a-z0-9-]+)\s+)?{_SEEN}\s+([A-Z]\w+)\s+(?:(\S+)\s+)?([\w.]+)/(\S*)\s*(.*)")
"""Namespace (with -A), age, type, reason, the object's kind and name, and the rest."""
HEADER = re.compile(r"(?:NAMESPACE\s+)?LAST SEEN\s+TYPE\s")
# With `-o wide`, the sub-object and the source stand before the message, and the first age, the
# count and the name after it.
_WIDE_START = re.compile(r"(?:(spec\.\w+\{\S*\}) {2,})?(?:[\w./-]+(?:, \S+)? {2,})?(.*)")
_WIDE_END = re.compile(rf"({_AGE}) (\d{{1,12}}) \S+\.[0-9a-f]+")
_DESCRIBED = re.compile(rf"  (\w+)\s+(\S+)\s+{_SEEN}\s+(.*)")
_CONTAINER = re.compile(r"spec\.\w+\{([^}]*)\}(?:: )?")

When = datetime | timedelta
"""A time, or an age at the time of the snapshot."""


@dataclass(slots=True)
class Sighting:
    """An event as one file shows it. The namespace is empty where the file does not say."""

    about: Key
    type: str
    reason: str
    message: str
    first: When | None
    last: When | None
    count: int | None
    container: str | None
    file: str
    line: int


def from_object(body: Body, file: str, line: int) -> Sighting:
    """From core/v1 or events.k8s.io/v1."""

    def field(*names: str) -> str:
        return next((text(body[name]) for name in names if body.get(name)), "")

    about = part(body, "involvedObject") or part(body, "regarding")
    series = part(body, "series")
    created = part(body, "metadata").get("creationTimestamp")
    first = time(field("firstTimestamp", "deprecatedFirstTimestamp", "eventTime") or created)
    last = series.get("lastObservedTime") or field("lastTimestamp", "deprecatedLastTimestamp")
    container = _CONTAINER.match(text(about.get("fieldPath")))
    return Sighting(
        Key(text(about["kind"]), text(about.get("namespace")), text(about.get("name"))),
        field("type") or "Normal",
        field("reason"),
        field("message", "note").strip(),
        first,
        time(last) or first,
        count(series.get("count") or field("count", "deprecatedCount"), 1),
        container[1] if container else "",
        file,
        line,
    )


def from_table(table: str, file: str) -> Iterator[Sighting]:
    """From `kubectl get events` or `kubectl events`. A line that is no row continues a message."""
    previous = None
    for line, row in enumerate(table.split("\n"), 1):
        found = ROW.match(row)
        if not found:
            if previous and row.strip() and not HEADER.match(row):
                previous.message += "\n" + row.rstrip()
            continue
        namespace, last, times, first, type_, reason, kind, name, message = found.groups()
        container = None
        if "  " in message:
            words = message.rsplit(None, 3)
            if (end := _WIDE_END.fullmatch(" ".join(words[1:]))) and (
                start := _WIDE_START.match(words[0])
            ):
                first, times = end.groups()
                path, message = start.groups("")
                container = path.partition("{")[2].rstrip("}")
        previous = Sighting(
            Key(BY_LOWER_CASE.get(kind.lower(), kind), namespace or "", name),
            type_,
            reason or "",
            message.rstrip(),
            _age(first),
            _age(last),
            int(times) if times else None,
            container,
            file,
            line,
        )
        yield previous


def from_description(section: str, about: Key, file: str, first_line: int) -> list[Sighting]:
    found: list[Sighting] = []
    for line, row in enumerate(section.split("\n"), first_line):
        if cells := _DESCRIBED.match(row):
            type_, reason, last, times, first, rest = cells.groups()
            source, gap, message = rest.partition("  ")
            message = message.strip() if gap else source
            container = _CONTAINER.match(message)
            found.append(
                Sighting(
                    about,
                    type_,
                    reason,
                    message[container.end() :] if container else message,
                    _age(first or last),
                    _age(last),
                    int(times or 1),
                    container[1] if container else None,
                    file,
                    line,
                )
            )
        elif found and row.strip() and not row.startswith("$ "):
            found[-1].message += "\n" + row.rstrip()
    return found


def _age(raw: str | None) -> timedelta | None:
    return None if raw in (None, "<unknown>") else age(raw)


def merge(sightings: Iterable[Sighting], taken_at: datetime) -> tuple[ClusterEvent, ...]:
    """One event for each object, reason and message. Those with no time at all are left out."""
    groups: dict[tuple[Key, str, str], list[Sighting]] = {}
    for seen in sightings:
        if seen.last is not None:
            # The table cuts a message at its first line break, and marks that with dots.
            opening = seen.message.partition("\n")[0].rstrip(". ")
            groups.setdefault((seen.about, seen.reason, opening), []).append(seen)
    events = (_merged(group, taken_at) for group in groups.values())
    return tuple(sorted(events, key=lambda e: (e.last, e.about, e.reason, e.message)))


def _merged(group: list[Sighting], taken_at: datetime) -> ClusterEvent:
    def at(when: When | None) -> datetime:
        return when if isinstance(when, datetime) else taken_at - (when or timedelta())

    best = group[0]
    first, last, times = None if best.first is None else at(best.first), at(best.last), best.count
    if len(group) > 1:
        group = [seen for seen in group if isinstance(seen.last, datetime)] or group
        best = max(group, key=lambda s: (s.count is not None, at(s.last), s.message, s.file))
        last = max(at(seen.last) for seen in group)
        own = [seen for seen in group if seen.file == best.file]
        first = None if best.first is None else min(at(s.first or s.last) for s in own)
        # Rows of one file are different occurrences. Other files repeat them.
        times = best.count and sum(seen.count or 1 for seen in own)
    return ClusterEvent(
        about=best.about,
        type=best.type,
        reason=best.reason,
        message=best.message,
        first=first,
        last=last,
        count=times,
        container=best.container,
        origin=Origin(best.file, best.line),
    )
