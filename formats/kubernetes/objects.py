"""The objects and events in a JSON or YAML document."""

from faultchain.formats.json_yaml import Document, Item
from faultchain.formats.kubernetes import events
from faultchain.formats.kubernetes.build import BUILDERS
from faultchain.formats.kubernetes.contents import (
    FileContents,
    ObjectRecord,
    errors_as_gaps,
    note_lists,
)
from faultchain.formats.kubernetes.kinds import listed_by_name
from faultchain.formats.kubernetes.model import Key, Origin
from faultchain.formats.kubernetes.values import Body, each, part, text

_ARGO_ROLLOUT = ("Rollout", "argoproj.io")
_STATUSES = {"containers": "containerStatuses", "initContainers": "initContainerStatuses"}


def read_document(contents: FileContents, document: Document) -> None:
    """Adds a document's objects and events to `contents`, and notes a complete list."""
    whole = document.whole.value
    kind = whole.get("kind") if isinstance(whole, dict) else "List"
    if document.items is None and not str(kind).endswith("List"):
        _read_object(contents, document.whole, "")
        return
    member = str(kind or "").removesuffix("List")
    entries, gaps = len(contents.entries), len(contents.gaps)
    for item in document.items or ():
        _read_object(contents, item, member)
    metadata = whole.get("metadata") if isinstance(whole, dict) else None
    paged = isinstance(metadata, dict) and metadata.get("continue")
    if paged or len(contents.gaps) > gaps:
        return
    if document.items:
        note_lists(contents, contents.entries[entries:], whole=True)
    elif empty := member or listed_by_name(contents.file):
        contents.lists.append((empty, set()))


def _read_object(contents: FileContents, item: Item, implied_kind: str) -> None:
    body, file = item.value, contents.file
    with errors_as_gaps(contents.gaps, file, item.line, "object"):
        kind = text(body.get("kind")) or implied_kind or listed_by_name(file)
        if not kind:
            raise KeyError("kind")
        group = text(body.get("apiVersion")).rpartition("/")[0]
        # Custom resources reuse names such as Service and NetworkPolicy.
        is_known = group.endswith((".k8s.io", ".istio.io")) or (kind, group) == _ARGO_ROLLOUT
        if "." in group and not is_known:
            contents.unused.add(f"{kind}.{group}")
        elif kind == "Event":
            contents.event_records.append(events.from_object(body, file, item.line))
        elif kind in BUILDERS:
            key = object_key(kind, body)
            partial = kind == "Pod" and _fill_in_containers(body)
            origin = origin_of(file, key, item)
            contents.entries.append(ObjectRecord(key, body, origin, _is_live(body), partial))
        else:
            contents.unused.add(kind)


def _fill_in_containers(pod: Body) -> bool:
    """Whether its containers were left out. Then it gets those that its status names."""
    spec, status = part(pod, "spec"), part(pod, "status")
    if spec.get("containers") or not status:
        return False
    pod["spec"] = spec | {
        group: [{"name": c["name"], "image": c.get("image")} for c in each(status, statuses)]
        for group, statuses in _STATUSES.items()
    }
    return True


def object_key(kind: str, body: Body) -> Key:
    """An object's key, from its metadata. Raises `KeyError` if it has no name."""
    metadata = part(body, "metadata")
    if not (name := metadata.get("name") or metadata.get("generateName")):
        raise KeyError("name")
    return Key(kind, text(metadata.get("namespace")), text(name))


def origin_of(file: str, key: Key, item: Item, *, described: bool = False) -> Origin:
    """Where an object was read from. A Secret's text is not kept."""
    return Origin(file, item.line, "" if key.kind == "Secret" else item.text, described)


def _is_live(body: Body) -> bool:
    """Generated manifests have a null creation time and a status of zeros, so neither counts."""
    metadata, status = part(body, "metadata"), part(body, "status")
    return any(map(metadata.get, ("uid", "creationTimestamp", "resourceVersion"))) or any(
        map(status.get, ("phase", "conditions", "observedGeneration", "containerStatuses"))
    )
