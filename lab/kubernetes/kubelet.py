"""A stand-in for the kubelets: it registers nodes, writes pods' status and serves made-up logs."""

import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from urllib.parse import parse_qs, urlsplit

from lab.errors import FaultNotTakenError
from lab.kubernetes.control_plane import ControlPlane, Manifest, control_plane
from lab.loopback import HOST, serving_text
from lab.timing import now

CONTROL_NODE = "control-1"
WORKERS = ("worker-1", "worker-2")
ROOM = {"cpu": "2", "memory": "4Gi", "pods": "110"}

QUIET_S = 2.5
"""With no change for this long, the controllers are done: they retry within a second at first."""

SETTLE_S = 60.0
"""The volume controller looks again every 15 s; the rest is for a busy machine."""


def stamp(when: datetime | None = None) -> str:
    return f"{when or now():%Y-%m-%dT%H:%M:%SZ}"


@dataclass(slots=True)
class Kubelets:
    plane: ControlPlane
    crashes: dict[str, str] = field(default_factory=dict)
    """The last words of each container that is to be in a crash loop, by its name."""
    logs: dict[tuple[str, bool], str] = field(default_factory=dict)
    """By a container's name, and whether it is the previous run's."""
    _hosts: Iterator[int] = field(default_factory=lambda: count(2))

    def register(self, port: int) -> None:
        for name in (CONTROL_NODE, *WORKERS):
            labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux"}
            taints = []
            if name == CONTROL_NODE:
                labels["node-role.kubernetes.io/control-plane"] = ""
                taints = [{"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}]
            ready = {"type": "Ready", "status": "True", "reason": "KubeletReady"}
            ready |= {"message": "kubelet is posting ready status"}
            ready |= {"lastHeartbeatTime": stamp(), "lastTransitionTime": stamp()}
            node = {
                "apiVersion": "v1",
                "kind": "Node",
                "metadata": {"name": name, "labels": labels},
                "spec": {"taints": taints},
                "status": {
                    "capacity": ROOM,
                    "allocatable": ROOM,
                    "conditions": [ready],
                    "addresses": [{"type": "InternalIP", "address": HOST}],
                    "daemonEndpoints": {"kubeletEndpoint": {"Port": port}},
                },
            }
            self.plane.apply([node])
        self.plane.kubectl("taint", "nodes", "--all", "node.kubernetes.io/not-ready-")

    def settle(self) -> None:
        """Start each pod that is scheduled and end each that is deleted, until nothing changes."""
        deadline, quiet_since, before = time.monotonic() + SETTLE_S, time.monotonic(), None
        while time.monotonic() - quiet_since < QUIET_S:
            if time.monotonic() > deadline:
                raise FaultNotTakenError(f"The cluster was still changing after {SETTLE_S:.0f} s.")
            items = self.plane.get("pods,pvc,deployments,endpoints", "--all-namespaces")
            for item in items:
                if item["kind"] == "Pod" and item["spec"].get("nodeName"):
                    self._tend(item)
            versions = [item["metadata"]["resourceVersion"] for item in items]
            if versions != before:
                before, quiet_since = versions, time.monotonic()
            time.sleep(QUIET_S / 5)

    def _tend(self, pod: Manifest) -> None:
        name, namespace = pod["metadata"]["name"], pod["metadata"]["namespace"]
        if "deletionTimestamp" in pod["metadata"]:
            gone = ("--force", "--grace-period=0", "--ignore-not-found", "--wait=false")
            self.plane.kubectl("delete", f"pod/{name}", f"--namespace={namespace}", *gone)
        elif pod["status"]["phase"] == "Pending":
            self.plane.set_status(pod, self._started(pod["spec"]))

    def _started(self, spec: Manifest) -> Manifest:
        statuses = [self._container(container) for container in spec["containers"]]
        ready = str(all(status["ready"] for status in statuses))
        done = {"terminated": {"exitCode": 0, "reason": "Completed", **_ran()}}
        ip = f"10.244.0.{next(self._hosts)}"
        states = {"Initialized": "True", "ContainersReady": ready, "Ready": ready}
        return {
            "phase": "Running",
            "hostIP": HOST,
            "podIP": ip,
            "podIPs": [{"ip": ip}],
            "startTime": stamp(),
            "conditions": [
                {"type": name, "status": status, "lastTransitionTime": stamp()}
                for name, status in states.items()
            ],
            "initContainerStatuses": [
                self._container(init) | {"state": done} for init in spec.get("initContainers", ())
            ],
            "containerStatuses": statuses,
        }

    def _container(self, container: Manifest) -> Manifest:
        name = container["name"]
        status = {"name": name, "image": container["image"], "imageID": "", "restartCount": 0}
        if name not in self.crashes:
            return status | {"ready": True, "state": {"running": {"startedAt": stamp()}}}
        waiting = {
            "reason": "CrashLoopBackOff",
            "message": "back-off 40s restarting failed container",
        }
        ended = {"exitCode": 1, "reason": "Error", "message": self.crashes[name], **_ran()}
        looping = {"state": {"waiting": waiting}, "lastState": {"terminated": ended}}
        return status | looping | {"ready": False, "restartCount": 3}


def _ran() -> Manifest:
    return {"startedAt": stamp(), "finishedAt": stamp()}


@contextmanager
def cluster() -> Iterator[Kubelets]:
    """A new control plane with three nodes."""
    with control_plane() as plane:
        kubelets = Kubelets(plane)
        with _serve_logs(plane, kubelets.logs) as port:
            kubelets.register(port)
            yield kubelets


def _serve_logs(
    plane: ControlPlane, logs: Mapping[tuple[str, bool], str]
) -> AbstractContextManager[int]:
    def log(path: str) -> str:
        url = urlsplit(path)
        query = parse_qs(url.query)
        text = logs.get((url.path.rpartition("/")[2], "previous" in query), "")
        prefix = f"{stamp()} " if "timestamps" in query else ""
        return "".join(f"{prefix}{line}\n" for line in text.splitlines())

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(plane.certificate, plane.key)
    return serving_text(log, tls=tls)
