"""An event as a row of text, in each layout that kubectl has had."""

import re
from collections.abc import Callable
from functools import lru_cache

from faultchain.formats.kubernetes.events import CONTAINER_PATH, EventRecord, When
from faultchain.formats.kubernetes.kinds import BY_LOWER_CASE
from faultchain.formats.kubernetes.model import Key
from faultchain.formats.kubernetes.values import AGE, age, time

HEADING = re.compile(
    r"\s*(?:Events:(?:\s+<none>)?$|No events\.$|Type\s+Reason\s+(?:Age|Last)\s"
    r"|FirstSeen\s+LastSeen\s|(?:NAMESPACE\s+)?(?:LAST ?SEEN|FIRST ?SEEN)\s+[A-Z]{4})"
)

_SEEN = rf"(?P<last>{AGE})(?: \(x(?P<times>\d{{1,12}}) over (?P<first>{AGE})\))?"
_NAMESPACE = r"\s*(?:(?P<namespace>[a-z0-9-]+)\s+)??"
_DATE = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d{4} \S+|\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}"
_LISTED = re.compile(
    rf"{_NAMESPACE}{_SEEN}\s+(?P<type>[A-Z]\w+)\s+(?:(?P<reason>\S+)\s+)?"
    # In kubectl 1.12 and 1.13, the kind stands alone.
    rf"(?:(?P<kind>[\w.]+)/(?P<name>\S*)|(?P<bare>{'|'.join(BY_LOWER_CASE.values())})\s)"
    r"\s*(?P<rest>.*)"
)
_DESCRIBED = re.compile(rf"\s*(?P<type>[A-Z]\w+)\s+(?P<reason>\S+)\s+{_SEEN}\s+(?P<rest>.*)")
# Before kubectl 1.8 under a description, and before 1.12 in a list.
_COUNTED = re.compile(
    rf"{_NAMESPACE}(?P<one>{AGE}|{_DATE})\s+(?P<other>{AGE}|{_DATE})\s+(?P<times>\d{{1,12}})\s+"
    r"(?P<middle>\S.{0,400}?)\s(?P<type>Normal|Warning)\s*(?P<reason>\S+)\s+(?P<rest>.*)"
)
_COUNTED_OBJECT = re.compile(r"(\S+?)(?:\.[0-9a-f]{16})?\s+([A-Z]\w+)(?:\s|$)")
# With `-o wide`, the sub-object and the source stand before the message, and the first age, the
# count and the name after it.
_WIDE_START = re.compile(r"(?:(spec\.\w+\{\S*\}) {2,})?(?:[\w./-]+(?:, \S+)? {2,})?(.*)")
_WIDE_END = re.compile(rf"({AGE}) (\d{{1,12}}) \S+\.[0-9a-f]+")
# Where the columns have lost their padding, only a source that is known can be told from a word.
_SOURCE = re.compile(
    r"(\{[^}]*\}|[^\s,]+(?:,? \S+)?(?= {2}|\t)"
    r"|(?:kubelet|\S*(?:scheduler|controller|autoscaler|manager|provisioner)[^\s,]*)(?:, \S+)?)\s+"
)
_KIND_BY_SOURCE = {
    "cronjob-controller": "CronJob",
    "job-controller": "Job",
    "replicaset-controller": "ReplicaSet",
    "deployment-controller": "Deployment",
    "statefulset-controller": "StatefulSet",
    "daemonset-controller": "DaemonSet",
    "service-controller": "Service",
    "persistentvolume-controller": "PersistentVolumeClaim",
    "horizontal-pod-autoscaler": "HorizontalPodAutoscaler",
}
_KIND_BY_REASON = {
    "PersistentVolumeClaim": re.compile("Provisioning|FailedBinding"),
    "Node": re.compile(
        "NodeHas|NodeAlloc|ImageGC|FreeDiskSpace|EvictionThreshold|SystemOOM|Rebooted"
    ),
}
_TYPES = ("Normal", "Warning")

_ReadCells = Callable[[re.Match[str], EventRecord], None]


def event_in(row: str, file: str, line: int, *, expected: bool = False) -> EventRecord | None:
    """The event in a row of text, or None. What the row does not say of its object is empty. Only
    where an event is `expected`, as under its heading, may it be of a type that a controller made
    up.
    """
    if (found := _match(row, expected)) is None:
        return None
    cells, read = found
    seen = EventRecord(
        Key("", "", ""), cells["type"], cells["reason"] or "", cells["rest"],
        None, None, int(cells["times"]) if cells["times"] else None, None, file, line,
    )  # fmt: skip
    read(cells, seen)
    return seen


def is_event(row: str, *, expected: bool = False) -> bool:
    """Whether `event_in` would find an event in the row."""
    return _match(row, expected) is not None


# A row is matched to end the message above it, and then at once to be read.
@lru_cache(maxsize=1)
def _match(row: str, expected: bool) -> tuple[re.Match[str], _ReadCells] | None:
    if expected or "Normal" in row or "Warning" in row:
        for layout, read in ((_LISTED, _listed), (_DESCRIBED, _described), (_COUNTED, _counted)):
            if (cells := layout.match(row)) and (expected or cells["type"] in _TYPES):
                return cells, read
    return None


def _listed(cells: re.Match[str], seen: EventRecord) -> None:
    kind, first = cells["kind"] or cells["bare"], cells["first"]
    kind = BY_LOWER_CASE.get(kind.lower(), kind)
    seen.about = Key(kind, cells["namespace"] or "", cells["name"] or "")
    if "  " in seen.message:
        words = seen.message.rsplit(None, 3)
        if (end := _WIDE_END.fullmatch(" ".join(words[1:]))) and (
            start := _WIDE_START.match(words[0])
        ):
            first, seen.count = end[1], int(end[2])
            path, seen.message = start.groups("")
            seen.container = path.partition("{")[2].rstrip("}")
    seen.first, seen.last = _when(first), _when(cells["last"])


def _described(cells: re.Match[str], seen: EventRecord) -> None:
    source = _take_source(seen)
    if container := CONTAINER_PATH.match(seen.message):
        seen.container, seen.message = container[1], seen.message[container.end() :]
    seen.about = Key(_kind(source, seen.reason), "", "")
    seen.first, seen.last = _when(cells["first"] or cells["last"]), _when(cells["last"])
    seen.count = seen.count or 1


def _counted(cells: re.Match[str], seen: EventRecord) -> None:
    seen.first, seen.last = _when(cells["one"]), _when(cells["other"])
    if about := _COUNTED_OBJECT.match(cells["middle"]):
        seen.about = Key(about[2], cells["namespace"] or "", about[1])
        seen.first, seen.last = seen.last, seen.first
        _take_source(seen)
    else:
        seen.about = Key(_kind(cells["middle"], seen.reason), "", "")
    if container := CONTAINER_PATH.search(cells["middle"]):
        seen.container = container[1]


def _take_source(seen: EventRecord) -> str:
    source = _SOURCE.match(seen.message)
    seen.message = seen.message[source.end() if source else 0 :]
    return source[1] if source else ""


def _kind(source: str, reason: str) -> str:
    """Empty unless who reported it, or why, tells that it is not about a pod."""
    by_source = (kind for name, kind in _KIND_BY_SOURCE.items() if name in source)
    by_reason = (kind for kind, reasons in _KIND_BY_REASON.items() if reasons.match(reason))
    return next(by_source, None) or next(by_reason, "")


def _when(raw: str | None) -> When | None:
    if not raw or raw == "<unknown>":
        return None
    if ":" not in raw:
        return age(raw)
    try:
        # Go's own spelling ends with the zone's abbreviation.
        return time(raw if "," in raw else "".join(raw.rsplit(" ", 2)[:2]))
    except (ValueError, OverflowError):
        return None
