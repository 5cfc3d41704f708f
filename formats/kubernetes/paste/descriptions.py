"""The object in a description, or in as much of one as there is."""

from textwrap import dedent

from faultchain.formats.json_yaml import Item
from faultchain.formats.kubernetes import describe
from faultchain.formats.kubernetes.build import BUILDERS
from faultchain.formats.kubernetes.contents import FileContents, ObjectRecord, errors_as_gaps
from faultchain.formats.kubernetes.model import Key, Origin
from faultchain.formats.kubernetes.objects import object_key, origin_of
from faultchain.formats.kubernetes.outline import BREAK, value
from faultchain.formats.kubernetes.paste import layout
from faultchain.formats.kubernetes.paste.layout import Numbered
from faultchain.formats.kubernetes.values import Body, each
from faultchain.formats.terminal import ELISION

Described = tuple[Key, ObjectRecord | None]
"""What it is about, and the object if it says enough of that."""


def read_description(contents: FileContents, lines: Numbered, *, has_start: bool) -> Described:
    """The key and object in all or part of a description. `has_start` is whether it begins with the
    object's name, as kubectl printed it.
    """
    text = "\n".join(line for _, line in lines) + "\n"
    text = dedent(text) if text[0] == " " else text
    found = describe.description(text) if has_start else None
    is_whole = found and found.kind and (found.kind != "Pod" or _is_whole_pod(found))
    if not found or not is_whole or (found.convert and layout.is_malformed(text)):
        kind = layout.kind_in(line for _, line in lines)
        if not found or (kind and found.kind in ("", "Pod", kind)):
            return _fragment(contents, lines, kind)
    key = found.key
    with errors_as_gaps(contents.gaps, contents.file, lines[0][0], found.kind or "description"):
        if not found.kind:
            raise ValueError("its kind is not one that Faultchain knows")
        if found.convert:
            body = found.body()
            item = Item(body, lines[0][0], text)
            origin = origin_of(contents.file, object_key(found.kind, body), item, described=True)
            return key, ObjectRecord(key, body, origin, live=True)
        if found.kind in BUILDERS:
            raise ValueError("it can be read only as JSON or YAML")
        contents.unused.add(found.kind)
    return key, None


def _is_whole_pod(found: describe.Description) -> bool:
    """It has its first labels and one of its last."""
    labels = found.labels.keys()
    return {"Name", "Node", "Containers"} <= labels and bool({"Volumes", "QoS Class"} & labels)


def _fragment(contents: FileContents, lines: Numbered, kind: str) -> Described:
    shaped = layout.reindented(lines)
    found = describe.description("\n".join(line for _, line in shaped), kind)
    key = found.key._replace(kind=kind)
    if not kind or not shaped:
        return key, None
    with errors_as_gaps(contents.gaps, contents.file, lines[0][0], kind):
        body = found.body()
        is_elided = any(ELISION.fullmatch(line) for _, line in lines)
        partial = is_elided or kind != "Pod" or not _is_whole_pod(found)
        if kind == "Pod" and not _settle_readiness(body["status"], found):
            return key, None
        numbers = tuple(n for n, line in shaped for _ in line.split(BREAK))
        origin = Origin(contents.file, numbers[0], found.text, described=True, lines=numbers)
        return key, ObjectRecord(key, body, origin, live=True, partial=partial)
    return key, None


def _settle_readiness(status: Body, found: describe.Description) -> bool:
    """Infers what the fragment does not state. False if nothing in it says how the pod is."""
    containers = [*each(status, "initContainerStatuses"), *each(status, "containerStatuses")]
    for container in containers:
        state = container["state"] or {}
        is_done = state.get("terminated", {}).get("reason") == "Completed"
        container["ready"] = container["ready"] or str("running" in state or is_done)
    stated = {condition["type"] for condition in status["conditions"]}
    is_stuck = status["phase"] in ("Pending", "Failed") or bool(status["reason"])
    if "Ready" not in stated and (containers or is_stuck):
        is_ready = not is_stuck and all(each["ready"] == "True" for each in containers)
        status["conditions"].append({"type": "Ready", "status": str(is_ready)})
    return bool(status["conditions"]) or value(found.labels.get("Status")).startswith("Terminating")
