"""One file: which format it is in, and the objects, events and logs that it holds."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from textwrap import dedent
from typing import NamedTuple

from faultchain.core.errors import InputError
from faultchain.formats.kubernetes import describe, events
from faultchain.formats.kubernetes.build import BUILDERS
from faultchain.formats.kubernetes.documents import Document, Item, json_documents, yaml_documents
from faultchain.formats.kubernetes.kinds import listed_by_name
from faultchain.formats.kubernetes.model import DumpedLog, Key, Origin
from faultchain.formats.kubernetes.values import MISSHAPEN, Body, part, text
from faultchain.formats.terminal import printed_text

NOTES_HEADING = "# Not collected"
"""Begins the file in which `faultchain collect` says what it could not get, one thing a line."""

_LOG_START = re.compile(r"^==== START logs for container (\S+) of pod (\S+?)/(\S+) ====\n", re.M)
_JSON_START = re.compile(r'^(?:\{\s*["}]|\[\s*[{\]])', re.M)
_YAML_KIND = re.compile(r"""^[ {-]*["']?(?:kind|apiVersion)["']?:""", re.M)
_NONE_FOUND = re.compile(r"\s*No resources found(?: in (\S+) namespace)?\.?\s*")
_PROMPT = re.compile(r"\A(?:[^\n]{0,100}[$#>%] )?(?:kubectl|oc|k) [^\n]*")

OPENING_LINES = 20
"""How far down a file its JSON or its table may begin, below a prompt, a title or warnings."""
_OPENING_CHARACTERS = 2**16
"""Room for those lines, so that a large file is not split to find them."""
_LONGEST_QUOTE = 300
"""Of an error of kubectl's, whose start says what was refused."""


class Entry(NamedTuple):
    key: Key
    """With an empty namespace if the file names none."""
    body: Body
    origin: Origin
    live: bool


@dataclass(slots=True)
class Contents:
    file: str
    entries: list[Entry] = field(default_factory=list)
    sightings: list[events.Sighting] = field(default_factory=list)
    logs: list[DumpedLog] = field(default_factory=list)
    lists: list[tuple[str, set[str]]] = field(default_factory=list)
    """Each whole list in it: the kind, and the namespaces that it is seen to cover."""
    unused: set[str] = field(default_factory=set)
    gaps: list[str] = field(default_factory=list)


@contextmanager
def noting(gaps: list[str], file: str, line: int, what: str) -> Iterator[None]:
    """Turn the failure to read one object into a gap."""
    try:
        yield
    except MISSHAPEN as error:
        cause = "a field has the wrong type"
        if type(error) is KeyError:
            cause = f"it lacks {error}"
        elif type(error) is ValueError:
            cause = str(error)
        gaps.append(f"{file}:{line}: this {what} was not read: {cause}.")


def read_file(file: str, data: bytes) -> Contents:
    contents = Contents(file)
    source = _PROMPT.sub("", printed_text(data))
    if source.startswith("```"):
        source = "\n" + source.partition("\n")[2].rstrip().removesuffix("```")
    try:
        _read(contents, dedent(source) if source.lstrip("\n")[:1] == " " else source)
    except InputError as error:
        contents.gaps.append(str(error))
    return contents


def _read(contents: Contents, source: str) -> None:
    file = contents.file
    if "==== START logs" in source:
        source = _take_logs(contents, source)
    opening = source[:_OPENING_CHARACTERS].lstrip("\n").split("\n")[:OPENING_LINES]
    if source.startswith(NOTES_HEADING):
        contents.gaps += filter(None, source.split("\n")[1:])
    elif none := _NONE_FOUND.fullmatch(source):
        if kind := listed_by_name(file):
            contents.lists.append((kind, {none[1]} if none[1] else set()))
    elif not source.strip():
        # kubectl prints nothing when there is nothing, but also when it is refused.
        contents.gaps += [] if contents.logs else [f"{file}: the file is empty."]
    elif describe.START.search("\n" + source):
        _read_descriptions(contents, source)
    elif any(events.ROW.match(line) or events.HEADER.match(line) for line in opening):
        contents.sightings += events.from_table(source, file)
    elif (start := _JSON_START.search(source)) and not _YAML_KIND.search(source, 0, start.start()):
        above = "\n" * source.count("\n", 0, start.start())
        for document in json_documents(file, above + source[start.start() :]):
            _read_document(contents, document)
    elif _YAML_KIND.search(source):
        for document in yaml_documents(file, source):
            _read_document(contents, document)
    elif opening[0].startswith(("Error from server", "error:")):
        raise InputError(file, f"it holds only kubectl's error: {opening[0][:_LONGEST_QUOTE]}")
    else:
        problem = "not Kubernetes objects, describe text or events."
        raise InputError(file, problem, "Save it with `kubectl get -o json` or `kubectl describe`.")


def _take_logs(contents: Contents, source: str) -> str:
    """The text with blank lines in place of the logs that a dump mixes in."""
    kept, *parts = _LOG_START.split(source)
    pieces, line = [kept], kept.count("\n") + 2
    for at in range(0, len(parts), 4):
        container, namespace, pod, rest = parts[at : at + 4]
        log, _, after = rest.partition(f"==== END logs for container {container} of pod ")
        origin = Origin(contents.file, line, log)
        pod_key = Key("Pod", namespace, pod)
        contents.logs.append(DumpedLog(pod=pod_key, container=container, origin=origin))
        pieces += ["\n" * (log.count("\n") + 2), after.partition("\n")[2]]
        line += rest.count("\n") + 1
    return "".join(pieces)


def _read_descriptions(contents: Contents, source: str) -> None:
    file = contents.file
    for found in describe.descriptions(source):
        with noting(contents.gaps, file, found.line, found.kind or "description"):
            if not found.kind:
                raise ValueError("its kind is not one that Faultchain knows")
            body = found.body()
            key = _key(found.kind, body)
            contents.sightings += events.from_description(
                found.events, key, file, found.events_line
            )
            if found.convert:
                origin = _origin(file, key, Item(body, found.line, found.text), described=True)
                contents.entries.append(Entry(key, body, origin, live=True))
            elif found.kind in BUILDERS:
                raise ValueError("it can be read only as JSON or YAML")
            else:
                contents.unused.add(found.kind)
    if not contents.gaps:
        _note_lists(contents, contents.entries, whole=False)


def _read_document(contents: Contents, document: Document) -> None:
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
        _note_lists(contents, contents.entries[entries:], whole=True)
    elif empty := member or listed_by_name(contents.file):
        contents.lists.append((empty, set()))


def _read_object(contents: Contents, item: Item, implied_kind: str) -> None:
    body, file = item.value, contents.file
    with noting(contents.gaps, file, item.line, "object"):
        kind = text(body.get("kind")) or implied_kind or listed_by_name(file)
        if not kind:
            raise KeyError("kind")
        group = text(body.get("apiVersion")).rpartition("/")[0]
        # Custom resources reuse names such as Service and NetworkPolicy.
        if "." in group and not group.endswith((".k8s.io", ".istio.io")):
            contents.unused.add(f"{kind}.{group}")
        elif kind == "Event":
            contents.sightings.append(events.from_object(body, file, item.line))
        elif kind in BUILDERS:
            key = _key(kind, body)
            contents.entries.append(Entry(key, body, _origin(file, key, item), _is_live(body)))
        else:
            contents.unused.add(kind)


def _key(kind: str, body: Body) -> Key:
    metadata = part(body, "metadata")
    if not (name := metadata.get("name") or metadata.get("generateName")):
        raise KeyError("name")
    return Key(kind, text(metadata.get("namespace")), text(name))


def _origin(file: str, key: Key, item: Item, *, described: bool = False) -> Origin:
    return Origin(file, item.line, "" if key.kind == "Secret" else item.text, described)


def _is_live(body: Body) -> bool:
    """Generated manifests have a null creation time and a status of zeros, so neither counts."""
    metadata, status = part(body, "metadata"), part(body, "status")
    return any(map(metadata.get, ("uid", "creationTimestamp", "resourceVersion"))) or any(
        map(status.get, ("phase", "conditions", "observedGeneration"))
    )


def _note_lists(contents: Contents, entries: list[Entry], *, whole: bool) -> None:
    """Outside a `whole` list, one object alone may have been asked for by name."""
    namespaces: dict[str, list[str]] = {}
    for entry in entries:
        if entry.live:
            namespaces.setdefault(entry.key.kind, []).append(entry.key.namespace)
    for kind, seen in namespaces.items():
        if whole or len(seen) > 1 or kind == listed_by_name(contents.file):
            contents.lists.append((kind, set(seen)))
