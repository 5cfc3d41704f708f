"""Names for the objects of fragments that were cut off below theirs."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from faultchain.formats.kubernetes.contents import FileContents, ObjectRecord
from faultchain.formats.kubernetes.events import EventRecord
from faultchain.formats.kubernetes.kinds import workload_name
from faultchain.formats.kubernetes.model import Key
from faultchain.formats.kubernetes.paste.layout import UNNAMED
from faultchain.formats.kubernetes.values import SHAPE_ERRORS, Body, each, part

_NAME = "[a-z0-9][a-z0-9.-]*"
_IN_MESSAGE = {
    "Pod": (
        rf"Successfully assigned (?:(?P<namespace>{_NAME})/)?(?P<name>{_NAME}) to ",
        rf'pod[ =]"?(?P<name>{_NAME})_(?P<namespace>{_NAME})\(',
        rf'network for pod "(?P<name>{_NAME})"',
    ),
    "Node": (rf"Node (?P<name>{_NAME}) status is now",),
    "PersistentVolumeClaim": (rf'for claim "(?P<namespace>{_NAME})/(?P<name>{_NAME})"',),
    **dict.fromkeys(
        ("Job", "ReplicaSet", "DaemonSet"), (rf'pods "(?P<name>{_NAME})-\w*" is forbidden',)
    ),
    "StatefulSet": (rf"in StatefulSet (?P<name>{_NAME}) ",),
    "Deployment": (rf'(?:replica set |ReplicaSet ")(?P<name>{_NAME})-\w+',),
}
_IMAGE = re.compile(r'[Ii]mage "([^"\s]+)"')
_CONTAINER = re.compile(rf"(?:Created|Started|failed) container:? ({_NAME})(?: in pod|$)")
_NEUTRAL = {"PersistentVolumeClaim": "CLAIM"}


def named_in(kind: str, messages: Sequence[str]) -> Key | None:
    """The object that its own events or statuses name."""
    for pattern in _IN_MESSAGE.get(kind, ()):
        for message in messages:
            if found := re.search(pattern, message):
                return Key(kind, found.groupdict().get("namespace") or "", found["name"])
    return None


def settle_names(contents: list[FileContents], entities: Mapping[str, str]) -> set[tuple[str, str]]:
    """Names the objects that have no name. Within a file, all that has none is taken to be about
    one object of each kind.

    Returns the kind and name of each object that no file calls so.
    """
    stated = {(key.kind, key.name) for found in contents for key in found.keys}
    given: set[tuple[str, str]] = set()
    for found in contents:
        unnamed = {key for key in found.keys if not key.name}
        names = {key: _named(key, found, contents, entities.get(found.file)) for key in unnamed}
        found.entries = [_renamed(e, names.get(e.key, e.key)) for e in found.entries]
        found.logs = [replace(log, pod=names.get(log.pod, log.pod)) for log in found.logs]
        for seen in found.event_records:
            seen.about = names.get(seen.about, seen.about)
        given.update((key.kind, key.name) for key in names.values())
    return given - stated


def _named(key: Key, found: FileContents, contents: list[FileContents], entity: str | None) -> Key:
    """A key for a nameless object: that of the one which is seen to fail elsewhere, or else one
    named after the user's entity, its image or its container.
    """
    for files in ([found], contents):
        failing = sorted(_failing(key.kind, files))
        failing = [each for each in failing if entity in (None, each.name, workload_name(each))]
        if len(set(map(workload_name, failing))) == 1:
            return failing[0]
    offered = next(_candidate_names(found), None) if key.kind == "Pod" else None
    return key._replace(name=entity or offered or _NEUTRAL.get(key.kind, key.kind.upper()))


def _failing(kind: str, contents: Iterable[FileContents]) -> Iterator[Key]:
    for found in contents:
        for entry in found.entries:
            if entry.key.kind == kind and entry.key.name and _is_failing(entry.body):
                yield entry.key
        if not found.entries:
            warned = (seen.about for seen in found.event_records if seen.type == "Warning")
            yield from (key for key in warned if key.kind == kind and key.name)


def _is_failing(body: Body) -> bool:
    try:
        status = part(body, "status")
        ready = (c["status"] for c in each(status, "conditions") if c["type"] == "Ready")
        is_ready = next(ready, str(status.get("phase") == "Bound")) == "True"
        return not is_ready and status.get("phase") != "Succeeded"
    except SHAPE_ERRORS:
        return False


def _candidate_names(found: FileContents) -> Iterator[str]:
    """Images come first, since many a container is called `app` or `manager`."""
    unnamed: list[EventRecord] = [seen for seen in found.event_records if not seen.about.name]
    containers = [
        container
        for entry in found.entries
        if not entry.key.name
        for group in ("containers", "initContainers")
        for container in each(part(entry.body, "spec"), group)
    ]
    images = [container.get("image") for container in containers]
    images += [image for seen in unnamed for image in _IMAGE.findall(seen.message)]
    yield from filter(None, map(_image_name, images))
    yield from (c["name"] for c in containers if c["name"] and not c["name"].startswith(UNNAMED))
    yield from filter(None, (seen.container for seen in unnamed))
    yield from (name for seen in unnamed for name in _CONTAINER.findall(seen.message))


def _image_name(image: str | None) -> str:
    return re.split("[:@]", (image or "").partition("@")[0].rpartition("/")[2])[0]


def _renamed(entry: ObjectRecord, key: Key) -> ObjectRecord:
    """A container with no name is called after its workload, as most are."""
    if not entry.partial or not (entry.origin.lines or not entry.origin.text):
        return entry
    text, names = entry.origin.text, dict[str, str]()
    for section in (part(entry.body, "spec"), part(entry.body, "status")):
        for group in ("containers", "initContainers", "containerStatuses", "initContainerStatuses"):
            for container in each(section, group):
                if (given := container["name"])[:1] in ("", UNNAMED):
                    name = _image_name(container.get("image")) or workload_name(key)
                    name += f"-{len(names) + 1}" if name in names.values() else ""
                    container["name"] = names.setdefault(given, name)
                    text = text.replace(f"\n  {given}:", f"\n  {names[given]}:")
    origin = replace(entry.origin, text=text)
    return entry._replace(key=key, origin=origin, unnamed_containers=frozenset(names.values()))
