"""The collector against a real control plane. The lab stands in for the kubelets."""

import base64
import json

import pytest

from faultchain.core.errors import InputError
from faultchain.engine.live.asking import ask
from faultchain.engine.live.config import Config
from faultchain.engine.pipeline import diagnose
from faultchain.formats.kubernetes import read_cluster
from faultchain.formats.kubernetes.model import Secret, Workload
from faultchain.telemetry.sources.kubernetes.collection import collect
from faultchain.telemetry.sources.kubernetes.kubectl import Kubectl
from faultchain.telemetry.sources.kubernetes.source import Kubernetes
from faultchain.telemetry.sources.source import Deadline
from lab.errors import ServerMissingError
from lab.kubernetes.control_plane import VIEWER, require_programs
from lab.kubernetes.kubelet import cluster
from lab.kubernetes.shop import Shop
from lab.loopback import HOST, reserved_port
from lab.timing import eventually

pytestmark = pytest.mark.full

STORED = "not-a-real-password"
TYPED = "typed-into-the-manifest"


@pytest.fixture(scope="module")
def shop():
    try:
        require_programs()
    except ServerMissingError as error:
        pytest.skip(str(error))
    with cluster() as kubelets:
        shop = Shop(kubelets)
        web = shop.pod("web")["containers"][0]
        web["args"] = ["--api-key", TYPED]
        web["env"] += [
            {"name": "SMTP_PASS", "value": TYPED},
            {"name": "CACHE_URL", "value": f"redis://:{TYPED}@cache:6379"},
        ]
        settings = next(m for m in shop.manifests if m["kind"] == "ConfigMap")
        settings["data"]["app.ini"] = f"host = postgres\npassword = {TYPED}\n"
        kubelets.crashes["orders"] = f"cannot log in with {STORED}"
        kubelets.logs["orders", True] = f"cannot log in with {STORED}"
        kubelets.logs["web", False] = "listening"
        shop.deploy()
        yield shop


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBECACHEDIR", str(tmp_path))


def read(collection):
    return read_cluster(f for f in collection.files.items() if f[0].startswith("kubernetes/"))


def test_a_whole_namespace(shop):
    collection = collect(Kubectl(kubeconfig=shop.plane.kubeconfig), "shop")
    found = read(collection)
    assert (collection.notes, found.gaps) == ([], ())
    assert found.get(Secret, ("Secret", "shop", "postgres")).keys == {"password"}
    assert found.exists("ResourceQuota", "shop", "any") is False
    env = found.get(Workload, ("Deployment", "shop", "web")).template.containers[0].env
    assert [variable.value for variable in env] == [
        "http://orders:8080",
        "[masked]",
        "redis://:[masked]@cache:6379",
    ]
    assert collection.files["logs/web.web.log"].count(b"Z listening\n") == 2
    assert collection.files["logs/orders.orders.previous.log"].endswith(b"in with [masked]\n")


@pytest.mark.parametrize("credential", [STORED, base64.b64encode(STORED.encode()).decode(), TYPED])
def test_no_credential_is_stored(shop, credential):
    assert credential in shop.kubectl("get", "secrets,deployments", "--output=json")
    files = collect(Kubectl(kubeconfig=shop.plane.kubeconfig), "shop").files
    assert [name for name, data in files.items() if credential.encode() in data] == []


def test_a_user_with_few_rights(shop):
    viewer = Kubectl(VIEWER, shop.plane.kubeconfig)
    with pytest.raises(InputError, match="Nothing in 'shop' can be read"):
        collect(viewer, "shop")
    shop.kubectl("create", "role", "look", "--verb=get,list", "--resource=pods,deployments")
    shop.kubectl("create", "rolebinding", "look", "--role=look", f"--user={VIEWER}")
    found = read(collect(viewer, "shop"))
    assert len(found.live(Workload)) == 3
    assert found.exists("Secret", "shop", "postgres") is None
    assert any(gap.startswith("The secrets were not collected: Error from") for gap in found.gaps)
    assert sum(gap.startswith("The log of") for gap in found.gaps) == 1


def test_an_unknown_namespace(shop):
    with pytest.raises(InputError) as error:
        collect(Kubectl(kubeconfig=shop.plane.kubeconfig), "shpo")
    assert str(error.value) == (
        "--namespace: The cluster has no namespace 'shpo'. List them with `kubectl get namespaces`."
    )


def test_an_unknown_context(shop):
    with pytest.raises(InputError, match=r"context.*nowhere"):
        collect(Kubectl("nowhere", shop.plane.kubeconfig), "shop")


def test_a_cluster_that_is_down(shop, tmp_path):
    config = json.loads(shop.plane.kubeconfig.read_text())
    with reserved_port() as port:
        config["clusters"][0]["cluster"]["server"] = f"https://{HOST}:{port}"
        (tmp_path / "config").write_text(json.dumps(config))
        with pytest.raises(InputError, match=r"The cluster did not answer: .*refused"):
            collect(Kubectl(kubeconfig=tmp_path / "config"), "shop")


def test_a_question_about_a_namespace_finds_what_its_collection_does(shop, tmp_path):
    collect(Kubectl(kubeconfig=shop.plane.kubeconfig), "shop").write(tmp_path / "bundle")
    source = Kubernetes(namespace="shop", kubeconfig=shop.plane.kubeconfig)
    config = Config(sources={"kubernetes": source}, entities={"orders": {}}, timezone="UTC")
    asked, collected = ask("orders keeps crashing", config=config), diagnose(tmp_path / "bundle")
    assert asked.candidates[0].component == collected.candidates[0].component == "orders"
    assert (asked.status, asked.candidates[0].mechanism) == (
        collected.status,
        collected.candidates[0].mechanism,
    )
    assert source.check(Deadline.after(10)).startswith("shop has ")


def test_an_argo_rollout_is_collected_and_is_the_workload(shop, tmp_path):
    """The test stands in for Argo's controller. Kubernetes' own makes the pods."""
    version = {"name": "v1alpha1", "served": True, "storage": True}
    anything = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    definition = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "rollouts.argoproj.io"},
        "spec": {
            "group": "argoproj.io",
            "scope": "Namespaced",
            "names": {"kind": "Rollout", "plural": "rollouts"},
            "versions": [version | {"schema": {"openAPIV3Schema": anything}}],
        },
    }
    shop.plane.apply([definition])
    shop.kubectl("wait", "--for=condition=Established", "crd/rollouts.argoproj.io")
    shop.plane.kubectl("create", "namespace", "canary")
    labels = {"app": "cart", "rollouts-pod-template-hash": "6d9c7b5f48"}
    container = {"name": "app", "image": "cart:2", "resources": {"requests": {"cpu": "999"}}}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
    spec = {"replicas": 1, "selector": {"matchLabels": labels}, "template": template}
    rollout = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout"}
    metadata = {"name": "cart", "namespace": "canary"}
    shop.plane.apply([rollout | {"metadata": metadata, "spec": spec, "status": {"replicas": 1}}])
    [made] = shop.plane.get("rollouts", "--namespace=canary")
    owner = rollout | {"name": "cart", "uid": made["metadata"]["uid"], "controller": True}
    metadata |= {"name": "cart-6d9c7b5f48", "ownerReferences": [owner]}
    shop.plane.apply(
        [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": metadata, "spec": spec}]
    )
    assert eventually(lambda: "Insufficient" in shop.plane.kubectl("events", "-ncanary"), 30)
    collection = collect(Kubectl(kubeconfig=shop.plane.kubeconfig), "canary")
    assert read(collection).lists("Rollout", "canary")
    collection.write(tmp_path / "bundle")
    leader = diagnose(tmp_path / "bundle").candidates[0]
    assert leader.component == "cart"
    assert "kubectl -n canary edit rollout/cart" in [each.command for each in leader.recovery]
