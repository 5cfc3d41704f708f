"""What one file was found to hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from faultchain.formats.kubernetes import events
from faultchain.formats.kubernetes.kinds import listed_by_name
from faultchain.formats.kubernetes.model import DumpedLog, Key, Origin
from faultchain.formats.kubernetes.values import SHAPE_ERRORS, Body


class ObjectRecord(NamedTuple):
    """One object as a file shows it, before it is merged with other copies and typed."""

    key: Key
    """With an empty namespace, or name, if the file gives none."""
    body: Body
    origin: Origin
    live: bool
    partial: bool = False
    unnamed_containers: frozenset[str] = frozenset()


@dataclass(slots=True)
class FileContents:
    """The objects, events, logs and gaps that were found in one file."""

    file: str
    entries: list[ObjectRecord] = field(default_factory=list)
    event_records: list[events.EventRecord] = field(default_factory=list)
    logs: list[DumpedLog] = field(default_factory=list)
    lists: list[tuple[str, set[str]]] = field(default_factory=list)
    """Each whole list in it: the kind, and the namespaces that it is seen to cover."""
    unused: set[str] = field(default_factory=set)
    gaps: list[str] = field(default_factory=list)

    @property
    def keys(self) -> set[Key]:
        """Every object that it shows, or has an event or a log of."""
        return {
            *(entry.key for entry in self.entries),
            *(seen.about for seen in self.event_records),
            *(log.pod for log in self.logs),
        }


class UnreadGap(str):
    """The gap that an object leaves which could not be read."""


@contextmanager
def errors_as_gaps(gaps: list[str], file: str, line: int, what: str) -> Iterator[None]:
    """Turn the failure to read one object into a gap."""
    try:
        yield
    except SHAPE_ERRORS as error:
        cause = "a field has the wrong type"
        if type(error) is KeyError:
            cause = f"it lacks {error}"
        elif type(error) is ValueError:
            cause = str(error)
        gaps.append(UnreadGap(f"{file}:{line}: this {what} was not read: {cause}."))


def note_lists(contents: FileContents, entries: list[ObjectRecord], *, whole: bool) -> None:
    """Records the kinds of which these entries are a complete list. Outside a `whole` list, one
    object alone may have been asked for by name.
    """
    namespaces: dict[str, list[str]] = {}
    for entry in entries:
        if entry.live and not entry.partial:
            namespaces.setdefault(entry.key.kind, []).append(entry.key.namespace)
    for kind, seen in namespaces.items():
        if whole or len(seen) > 1 or kind == listed_by_name(contents.file):
            contents.lists.append((kind, set(seen)))
