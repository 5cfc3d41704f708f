"""Collecting one namespace as a bundle."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from faultchain.core.errors import InputError
from faultchain.core.text import listed
from faultchain.formats.kubernetes import read_cluster
from faultchain.formats.kubernetes.build import BUILDERS
from faultchain.formats.kubernetes.files import NOTES_HEADING
from faultchain.formats.kubernetes.kinds import WITHOUT_NAMESPACE, plural
from faultchain.formats.kubernetes.model import Cluster, Pod
from faultchain.formats.kubernetes.values import Body, each
from faultchain.telemetry.sources.kubernetes.kubectl import Kubectl, KubectlOutput
from faultchain.telemetry.sources.kubernetes.masking import Masker

PARALLEL_CALLS = 4
"""Quick enough, and light on an API server that may be part of the incident."""

PODS_PER_WORKLOAD = 3
"""Replicas log alike. The least healthy are taken first."""

MAX_LOGS = 400
"""With `LOG_BYTES`, this keeps a bundle's logs under 100 MiB."""

LOG_LINES = 2000
LOG_BYTES = 256 * 2**10
"""What is kept of one container's log, from its end."""

FETCHED_BYTES = 16 * LOG_BYTES
"""kubectl's own limit drops the newest lines, so it is only a guard against endless ones."""

NOTES_FILE = "kubernetes/not-collected.txt"

_NAME = re.compile(r"[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?")
# Named in full, since other projects define kinds with the same names.
_CUSTOM = {
    "HTTPRoute": "httproutes.gateway.networking.k8s.io",
    "Rollout": "rollouts.argoproj.io",
    "VirtualService": "virtualservices.networking.istio.io",
}
_RESOURCES = {kind: plural(kind) for kind in (*BUILDERS, "Event") if kind != "Namespace"} | _CUSTOM


@dataclass(slots=True)
class Collection:
    """The files collected from a namespace, which make a bundle, and what was missed."""

    files: dict[str, bytes] = field(default_factory=dict)
    """By their paths in the bundle."""
    objects: int = 0
    notes: list[str] = field(default_factory=list)
    """What could not be collected."""

    @property
    def logs(self) -> int:
        """How many log files it holds."""
        return sum(name.startswith("logs/") for name in self.files)

    def write(self, folder: Path) -> None:
        """Saves the files in an unused folder, which it creates for its owner alone: masking goes
        by patterns, and logs may hold anything.
        """
        require_unused(folder)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.chmod(0o700)
            for name, data in self.files.items():
                (folder / name).parent.mkdir(mode=0o700, exist_ok=True)
                (folder / name).write_bytes(data)
        except OSError as error:
            raise _unusable(folder, error.strerror) from None


class _Log(NamedTuple):
    workload: str
    pod: str
    container: str
    previous: bool


def require_unused(folder: Path) -> None:
    """Raises `InputError` unless the folder is new or empty, since earlier files would be read as
    part of this collection.
    """
    try:
        used = folder.exists() and any(folder.iterdir())
    except OSError as error:
        raise _unusable(folder, error.strerror) from None
    if used:
        raise _unusable(folder, "The folder is not empty")


def _unusable(folder: Path, why: str | None) -> InputError:
    return InputError(str(folder), f"{why}.", "Choose another --out.")


def collect(kubectl: Kubectl, namespace: str, *, logs: bool = True) -> Collection:
    """Fetches a namespace's objects, events and pod logs, with their credentials masked."""
    if not _NAME.fullmatch(namespace):
        fix = "Use lower-case letters, digits and hyphens."
        raise InputError("--namespace", f"{namespace!r} is not a namespace's name.", fix)
    collection = Collection()
    lists = _fetch_objects(kubectl, namespace, collection.notes)
    masker = Masker(
        lists.get("Secret", ()),
        public={item["metadata"]["name"] for items in lists.values() for item in items},
    )
    for kind, items in lists.items():
        # A typed list says what was listed even when it is empty.
        document = {"kind": f"{kind}List", "items": [masker.object(kind, item) for item in items]}
        collection.files[f"kubernetes/{plural(kind)}.json"] = _as_json(document)
        collection.objects += len(items)
    if logs:
        cluster = read_cluster(collection.files.items())
        _fetch_logs(kubectl, namespace, list(_wanted_logs(cluster)), masker, collection)
    if collection.notes:
        notes = "\n".join([NOTES_HEADING, *collection.notes, ""])
        collection.files[NOTES_FILE] = notes.encode()
    incident = {"title": f"Namespace {namespace}", "end": datetime.now(UTC).isoformat()}
    collection.files["incident.json"] = _as_json(incident)
    return collection


def _as_json(document: Mapping[str, object]) -> bytes:
    # Indented, so that evidence can cite the line of one field.
    return (json.dumps(document, indent=2) + "\n").encode()


def _fetch_objects(kubectl: Kubectl, namespace: str, notes: list[str]) -> dict[str, list[Body]]:
    own = kubectl.run("get", f"namespace/{namespace}", "--output=json")
    if "(NotFound)" in own.error and "namespaces" in own.error:
        fix = "List them with `kubectl get namespaces`."
        raise InputError("--namespace", f"The cluster has no namespace {namespace!r}.", fix)
    # Whoever has rights in one namespace only may not read the namespace itself.
    if own.error and "(Forbidden)" not in own.error:
        fix = "Check the context, and that `kubectl get pods` works."
        raise InputError("kubectl", f"The cluster did not answer: {own.error.rstrip('.')}.", fix)
    lists = {} if own.error else {"Namespace": [_parsed(own)]}

    def fetch(resource: str) -> KubectlOutput:
        return kubectl.run("get", resource, f"--namespace={namespace}", "--output=json")

    with ThreadPoolExecutor(PARALLEL_CALLS) as pool:
        answers = dict(zip(_RESOURCES, pool.map(fetch, _RESOURCES.values()), strict=True))
    for kind, answer in answers.items():
        if not answer.error:
            lists[kind] = each(_parsed(answer), "items")
        elif "doesn't have a resource type" not in answer.error:
            notes.append(f"The {plural(kind)} were not collected: {answer.error}")
    if lists.keys() <= WITHOUT_NAMESPACE:
        problem = f"Nothing in {namespace!r} can be read: {answers['Pod'].error.rstrip('.')}."
        raise InputError("--namespace", problem, "Check its name, and your rights in it.")
    return lists


def _parsed(answer: KubectlOutput) -> Body:
    try:
        return dict(json.loads(answer.output))
    except (TypeError, ValueError):
        fix = "Check that no wrapper around it prints anything else."
        raise InputError("kubectl", "It did not print JSON.", fix) from None


def _wanted_logs(cluster: Cluster) -> Iterator[_Log]:
    taken: dict[str, int] = defaultdict(int)
    for pod in sorted(cluster.live(Pod), key=_urgency):
        workload = (cluster.workload_of(pod) or pod).name
        logs = [
            _Log(workload, pod.name, status.name, previous)
            for status in pod.statuses
            for previous, ran in ((False, status.current.state != "waiting"), (True, status.last))
            if ran and all(map(_NAME.fullmatch, (workload, pod.name, status.name)))
        ]
        if logs and taken[workload] < PODS_PER_WORKLOAD:
            taken[workload] += 1
            yield from logs


def _urgency(pod: Pod) -> tuple[bool, int]:
    return pod.ready or pod.phase == "Succeeded", -sum(status.restarts for status in pod.statuses)


def _fetch_logs(
    kubectl: Kubectl, namespace: str, wanted: list[_Log], masker: Masker, collection: Collection
) -> None:
    def fetch(log: _Log) -> KubectlOutput:
        output, error = kubectl.run(
            "logs",
            f"pod/{log.pod}",
            f"--namespace={namespace}",
            f"--container={log.container}",
            f"--previous={str(log.previous).lower()}",
            "--timestamps",
            f"--tail={LOG_LINES}",
            f"--limit-bytes={FETCHED_BYTES}",
        )
        # Masked before it is cut, so that no cut leaves the end of a credential unrecognised.
        masked = masker.prose(_last_lines(output, 2 * LOG_BYTES).decode(errors="replace"))
        return KubectlOutput(_last_lines(masked.encode(), LOG_BYTES), error)

    if len(wanted) > MAX_LOGS:
        left = len(wanted) - MAX_LOGS
        collection.notes.append(f"{left} logs were not collected: the limit is {MAX_LOGS}.")
    failed: dict[str, list[str]] = defaultdict(list)
    with ThreadPoolExecutor(PARALLEL_CALLS) as pool:
        for log, (output, error) in zip(wanted, pool.map(fetch, wanted[:MAX_LOGS]), strict=False):
            name = f"logs/{log.workload}.{log.container}{'.previous' if log.previous else ''}.log"
            if error:
                cause = error.replace(log.pod, "POD") if "(Forbidden)" in error else error
                failed[cause].append(f"{log.pod}/{log.container}")
            elif output.strip():
                collection.files[name] = collection.files.get(name, b"") + output.rstrip() + b"\n"
    for cause, containers in failed.items():
        collection.notes.append(f"The log of {listed(containers, 1)} was not collected: {cause}")


def _last_lines(log: bytes, size: int) -> bytes:
    return log if len(log) <= size else log[-size:].partition(b"\n")[2]
