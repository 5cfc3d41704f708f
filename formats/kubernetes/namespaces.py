"""The namespace of what names none, and the namespaces that each list covers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from faultchain.formats.kubernetes.contents import FileContents
from faultchain.formats.kubernetes.kinds import WITHOUT_NAMESPACE
from faultchain.formats.kubernetes.model import ALL_NAMESPACES, Key

DEFAULT_NAMESPACE = "default"

Listed = set[tuple[str, str]]
"""Each kind and namespace of which the files hold a whole list."""


def settle_namespaces(contents: list[FileContents], fallback: str) -> Listed:
    """Give a namespace to the manifests and events that name none, and say what was listed."""
    homes: dict[tuple[str, str], set[str]] = defaultdict(set)
    for found in contents:
        for entry in found.entries:
            if entry.live and entry.key.namespace:
                homes[entry.key.kind, entry.key.name].add(entry.key.namespace)
        for seen in found.event_records:
            if seen.about.namespace and not found.lists:
                homes[seen.about.kind, seen.about.name].add(seen.about.namespace)
    known = set[str]().union(*homes.values())
    if any(e.key.namespace == DEFAULT_NAMESPACE for found in contents for e in found.entries):
        fallback = DEFAULT_NAMESPACE
    listed: Listed = set()
    for found in contents:
        keys = found.keys
        home = _home(found.file, keys, homes, known)
        settled = {key: _settled(key, home or fallback) for key in keys}
        found.entries = [entry._replace(key=settled[entry.key]) for entry in found.entries]
        for seen in found.event_records:
            seen.about = settled[seen.about]
        found.logs = [replace(log, pod=settled[log.pod]) for log in found.logs]
        listed.update(_listed(found, home))
    return listed


def _home(
    file: str, keys: set[Key], homes: Mapping[tuple[str, str], set[str]], known: set[str]
) -> str:
    """Where most of a file's objects live; else the namespace of its folder, or the only one."""
    votes = Counter(
        namespace
        for kind, named, name in keys
        if not named
        for namespace in homes.get((kind, name), ())
    )
    if votes:
        return max(sorted(votes), key=votes.__getitem__)
    if (folder := PurePosixPath(file).parent.name) in known:
        return folder
    return min(known) if len(known) == 1 else ""


def _settled(key: Key, home: str) -> Key:
    namespace = "" if key.kind in WITHOUT_NAMESPACE else key.namespace or home
    return key._replace(namespace=namespace)


def _listed(found: FileContents, home: str) -> Iterator[tuple[str, str]]:
    for kind, namespaces in found.lists:
        # Nobody asks for kube-system along with another namespace, except by asking for all.
        if kind in WITHOUT_NAMESPACE or namespaces > {"kube-system"}:
            yield kind, ALL_NAMESPACES
        else:
            yield from ((kind, namespace) for namespace in namespaces or {home} if namespace)
