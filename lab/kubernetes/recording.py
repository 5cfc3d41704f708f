"""Running a scenario, and saving the cluster in each form that people have."""

import gzip
import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

import yaml

from faultchain.telemetry.sources.kubernetes.collection import collect
from faultchain.telemetry.sources.kubernetes.kubectl import Kubectl
from lab.errors import FaultNotTakenError
from lab.kubernetes.kubelet import cluster, stamp
from lab.kubernetes.scenarios import Scenario
from lab.kubernetes.shop import NAMESPACE, Shop

KINDS = (
    "nodes,storageclasses,pv,pvc,resourcequotas,serviceaccounts,secrets,configmaps,services,"
    "endpoints,endpointslices,deployments,replicasets,statefulsets,daemonsets,jobs,cronjobs,pods,"
    "ingresses,networkpolicies"
)

Files = Mapping[str, str]


def record(scenario: Scenario) -> dict[str, Files]:
    """The files of one bundle for each form."""
    with cluster() as kubelets:
        shop = Shop(kubelets)
        scenario.setup(shop)
        shop.deploy()
        shop.expect(scenario.sign, f"events,{KINDS}")
        deployments = shop.plane.get("deployments", f"--namespace={NAMESPACE}")
        short = [d for d in deployments if d["status"].get("unavailableReplicas")]
        if short and not scenario.causes:
            raise FaultNotTakenError(f"{short[0]['metadata']['name']} is not healthy.")
        as_json = {"kubernetes/objects.json": _collected(shop)}
        as_text = {
            "kubernetes/describe.txt": _described(shop),
            "kubernetes/events.txt": shop.kubectl("get", "events"),
        }
        declared = [manifest for manifest in shop.manifests if manifest["kind"] != "Secret"]
        common = {
            "incident.json": json.dumps({"end": stamp()}) + "\n",
            "kubernetes/manifests.yaml": yaml.safe_dump_all(declared, sort_keys=False),
        }
    return {"json": as_json | common, "describe": as_text | common}


def record_tour() -> Files:
    """One cluster that uses every kind and field that the model has, in every format."""
    with cluster() as kubelets:
        kubelets.crashes["sidecar"] = "Traceback (most recent call last):\n  run()\nStatus: 500\n"
        kubelets.logs["api", False] = "listening on :8080\nready"
        shop = Shop(kubelets, "tour.yaml")
        shop.deploy()
        files = {
            "objects.json": shop.kubectl("get", f"{KINDS},events", "--output=json"),
            "objects.yaml": shop.kubectl("get", f"{KINDS},events", "--output=yaml"),
            "describe.txt": _described(shop),
            "events.txt": shop.kubectl("get", "events"),
            "events-bare.txt": shop.kubectl("get", "events", "--no-headers"),
            "events-all-wide.txt": shop.kubectl("get", "events", "-A", "--output=wide"),
            "events-bare-wide.txt": shop.kubectl("get", "events", "--no-headers", "--output=wide"),
            "events-command.txt": shop.kubectl("events"),
            "events-v1.json": shop.kubectl("get", "events.events.k8s.io", "--output=json"),
            "dump.txt": shop.kubectl("cluster-info", "dump"),
        }
        folder = shop.plane.kubeconfig.with_name("dump")
        shop.kubectl("cluster-info", "dump", f"--output-directory={folder}")
        dumped = [file for file in folder.rglob("*.*") if "kube-system" not in file.parts]
        return files | {f"dump/{file.relative_to(folder)}": file.read_text() for file in dumped}


def _collected(shop: Shop) -> str:
    """The collector's lists in one file, which gzip packs far better than twenty."""
    kubectl = Kubectl(kubeconfig=shop.plane.kubeconfig, environment=shop.plane.environment)
    files = collect(kubectl, NAMESPACE, logs=False).files
    return "".join(data.decode() for name, data in files.items() if name.startswith("kubernetes/"))


def _described(shop: Shop) -> str:
    return shop.kubectl("describe", f"namespace/{NAMESPACE}") + shop.kubectl("describe", KINDS)


def save(folder: Path, files: Files) -> None:
    for name, text in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if name == "incident.json":
            file.write_text(text)
        else:
            file.with_name(f"{file.name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def add_to_suite(suite: Path, scenario: Scenario, forms: Mapping[str, Files]) -> None:
    """A scenario that is recorded again replaces its bundles."""
    labels_file = suite / "labels.json"
    labels = json.loads(labels_file.read_bytes()) if labels_file.exists() else {}
    causes = scenario.causes or [(None, None)]
    first, *others = [{"component": name, "mechanism": mechanism} for name, mechanism in causes]
    for form, files in forms.items():
        # An id that says nothing of the fault.
        bundle = hashlib.sha256(f"{scenario.name} {form}".encode()).hexdigest()[:8]
        shutil.rmtree(suite / "bundles" / bundle, ignore_errors=True)
        save(suite / "bundles" / bundle, files)
        labels[bundle] = first | {"scenario": scenario.name, "form": form, "independent": others}
    labels_file.write_text(json.dumps(dict(sorted(labels.items())), indent=1) + "\n")
