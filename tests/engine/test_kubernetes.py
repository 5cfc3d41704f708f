"""Faults that need a kubelet, in objects written for the test; and the lab's recorded clusters."""

import copy
from pathlib import Path

import pytest

from benchmarks.cluster import app, live, node, stall, write
from faultchain.engine.pipeline import diagnose
from faultchain.evaluation.suite import bundles, judge

pytestmark = pytest.mark.slow

RECORDINGS = Path(__file__).parents[2] / "lab/recordings-kubernetes"
JUST_NOW = "2026-03-01T11:59:40Z"
RUNNING = {"running": {"startedAt": JUST_NOW}}
BACKING_OFF = {"waiting": {"reason": "CrashLoopBackOff"}}


class Cluster:
    """web calls cart, which calls db. Each has one pod."""

    def __init__(self, folder):
        self.folder = folder
        apps = [("web", ["cart"], ["n1"]), ("cart", ["db"], ["n2"]), ("db", [], ["n2"])]
        self.objects = [node("n1"), node("n2"), *(o for each in apps for o in app(*each))]

    def __call__(self, kind, name="cart"):
        named = (o for o in self.objects if o["kind"] == kind)
        return next(o for o in named if o["metadata"]["name"].startswith(name))

    def container(self, name="cart"):
        return self("Pod", name)["spec"]["containers"][0]

    def warn(self, reason, message, name="cart", count=9, time=JUST_NOW):
        about = {"kind": "Pod", "namespace": "shop", "name": f"{name}-5f7-0"}
        event = {"type": "Warning", "reason": reason, "message": message, "count": count}
        self.objects.append(
            live("Event", reason + name, involvedObject=about, lastTimestamp=time, **event)
        )

    def crash(self, reason="Error", code=1, log=None):
        last = {"terminated": {"reason": reason, "exitCode": code, "finishedAt": JUST_NOW}}
        stall(self("Pod"), BACKING_OFF, restartCount=4, lastState=last)
        if log:
            self.file("logs/cart.previous.log", f"{JUST_NOW} {log}\n")

    def wait(self, reason, message=""):
        stall(self("Pod"), {"waiting": {"reason": reason, "message": message}})
        self("Pod")["status"]["phase"] = "Pending"

    def file(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def stop(self, host, unit):
        self.file(f"hosts/{host}/{unit}.status.txt", "Active: inactive (dead)\n")

    def diagnose(self):
        return diagnose(write(self.objects, self.folder))

    def cause(self):
        diagnosis = self.diagnose()
        assert diagnosis.status.names_a_cause
        return diagnosis.candidates[0].component, diagnosis.candidates[0].mechanism


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path)


def test_every_recording_is_diagnosed_as_labelled():
    results = judge(RECORDINGS, {bundle.name: diagnose(bundle) for bundle in bundles(RECORDINGS)})
    assert [r.case for r in results if r.is_fault and not r.mechanism_found] == []
    assert {r.diagnosis.status for r in results if not r.is_fault} == {"no_anomaly"}


def test_a_healthy_cluster_with_leftovers_is_no_anomaly(cluster):
    cluster.warn("Unhealthy", "Liveness probe failed: timeout", time="2026-03-01T11:01:00Z")
    cluster.file("logs/cart.log", "2026-03-01T11:00:05Z dial tcp db:80: connection refused\n" * 9)
    cluster.container()["env"].append({"name": "MAIL_ADDR", "value": "optional-mailer:25"})
    cluster.objects.append(
        live("Pod", "debug", spec={"containers": []}, status={"phase": "Pending"})
    )
    assert cluster.diagnose().status == "no_anomaly"


@pytest.mark.parametrize(
    ("answer", "mechanism"),
    [
        ("rpc error: code = NotFound desc = cart:1: not found", "image_not_found"),
        (
            "failed to authorize: failed to fetch anonymous token: 401 Unauthorized",
            "image_pull_unauthorized",
        ),
        ("dial tcp: lookup registry.example: no such host", "registry_unreachable"),
    ],
)
def test_the_registrys_answer_tells_pull_failures_apart(cluster, answer, mechanism):
    cluster.wait("ImagePullBackOff")
    cluster.warn("Failed", f'Failed to pull image "cart:1": {answer}')
    assert cluster.cause() == ("cart", mechanism)


def test_a_missing_key_of_a_config_map(cluster):
    source = {"configMapKeyRef": {"name": "settings", "key": "mode"}}
    cluster.container()["env"].append({"name": "MODE", "valueFrom": source})
    cluster.objects.append(live("ConfigMap", "settings", data={"other": "1"}))
    cluster.wait("CreateContainerConfigError")
    assert cluster.cause() == ("cart", "config_map_missing")


def test_a_secret_that_only_an_event_says_is_missing(cluster):
    cluster.container()["envFrom"] = [{"secretRef": {"name": "login"}}]
    cluster.wait("CreateContainerConfigError")
    cluster.warn("Failed", 'Error: secret "login" not found')
    assert cluster.cause() == ("cart", "secret_missing")


@pytest.mark.parametrize(
    ("crash", "mechanism"),
    [
        ({"reason": "OOMKilled", "code": 137}, "oom_killed"),
        ({"log": "listen tcp :8080: bind: address already in use"}, "port_conflict"),
        ({"log": 'password authentication failed for user "cart"'}, "credentials_rejected"),
        ({"log": "panic: nil map"}, "application_error"),
    ],
)
def test_how_a_container_ended_names_the_mechanism(cluster, crash, mechanism):
    cluster.crash(**crash)
    assert cluster.cause() == ("cart", mechanism)


def test_a_failing_init_container(cluster):
    cluster.wait("PodInitializing")
    cluster("Pod")["spec"]["initContainers"] = [{"name": "migrate", "image": "migrate:1"}]
    state = {"terminated": {"reason": "Error", "exitCode": 2}}
    cluster("Pod")["status"]["initContainerStatuses"] = [{"name": "migrate", "state": state}]
    assert cluster.cause() == ("cart", "init_container_failed")


def test_a_crash_loop_after_a_rollout(cluster):
    old = copy.deepcopy(cluster("Pod"))
    old["metadata"] |= {"name": "cart-4e1-0", "creationTimestamp": "2026-02-01T00:00:00Z"}
    old["metadata"]["labels"]["pod-template-hash"] = "4e1"
    cluster.objects.append(old)
    cluster.crash(log="panic: nil map")
    assert cluster.cause() == ("cart", "bad_release")


def under_a_rollout(cluster, saved, kind="Rollout"):
    """cart's new pod is beside an old one, and neither is its Deployment's."""
    deployment, new = cluster("Deployment"), cluster("Pod")
    old = copy.deepcopy(new)
    old["metadata"] |= {"name": "cart-4e1-0", "creationTimestamp": "2026-02-01T00:00:00Z"}
    cluster.objects.append(old)
    template = deployment["spec"]["template"]
    for pod, hash in ((new, "5f7"), (old, "4e1")):
        pod["metadata"]["labels"] = {"app": "cart", "rollouts-pod-template-hash": hash}
        pod["metadata"]["ownerReferences"] = [
            {"kind": "ReplicaSet", "name": f"cart-{hash}", "controller": True}
        ]
        spec = {"replicas": 1, "template": template}
        replica_set = live("ReplicaSet", f"cart-{hash}", spec=spec, status={"replicas": 1})
        owner = {"kind": kind, "name": "cart", "controller": True}
        replica_set["metadata"]["ownerReferences"] = [owner]
        cluster.objects += [replica_set] * ("sets" in saved)
    holder = {"workloadRef": {"kind": "Deployment", "name": "cart"}}
    spec = {"replicas": 2} | (holder if "ref" in saved else {"template": template})
    rollout = live("Rollout", "cart", spec=spec, status={"replicas": 2})
    cluster.objects += [rollout | {"apiVersion": "argoproj.io/v1alpha1"}] * ("rollout" in saved)
    deployment["spec"]["replicas"], deployment["status"] = 0, {"observedGeneration": 2}
    if "deployment" not in saved:
        cluster.objects.remove(deployment)


@pytest.mark.parametrize(
    ("saved", "kind", "edited"),
    [
        ("", "Rollout", "rollout/cart"),
        ("sets", "Rollout", "rollout/cart"),
        ("rollout", "Rollout", "rollout/cart"),
        ("rollout sets", "Rollout", "rollout/cart"),
        ("rollout ref", "Rollout", "deployment/cart"),
        ("rollout ref deployment", "Rollout", "deployment/cart"),
        ("rollout ref deployment sets", "Rollout", "deployment/cart"),
        ("sets", "Experiment", "experiment/cart"),
    ],
)
def test_whatever_owns_the_replica_sets_is_blamed_and_edited(cluster, saved, kind, edited):
    under_a_rollout(cluster, saved, kind)
    cluster.wait("ImagePullBackOff")
    cluster.warn(
        "Failed", 'Failed to pull image "cart:1": code = NotFound desc = cart:1: not found'
    )
    leader = cluster.diagnose().candidates[0]
    assert (leader.component, leader.mechanism) == ("cart", "image_not_found")
    assert f"kubectl -n shop edit {edited}" in [each.command for each in leader.recovery]


def test_a_failing_canary_is_undone_by_argos_plugin(cluster):
    under_a_rollout(cluster, "rollout sets")
    assert cluster.diagnose().status == "no_anomaly"
    cluster.crash(log="panic: nil map")
    leader = cluster.diagnose().candidates[0]
    assert (leader.component, leader.mechanism) == ("cart", "bad_release")
    assert leader.recovery[0].command == "kubectl argo rollouts undo cart -n shop"


@pytest.mark.parametrize("probe", ["liveness", "readiness"])
@pytest.mark.parametrize(
    ("action", "fault"),
    [
        ({"httpGet": {"port": 9090}}, "wrong_port"),
        ({"grpc": {"port": 8080}}, "wrong_protocol"),
        ({"httpGet": {"port": 8080, "scheme": "HTTPS"}}, "wrong_protocol"),
    ],
)
def test_a_probe_that_differs_from_its_port(cluster, probe, action, fault):
    cluster.container()[f"{probe}Probe"] = action
    stall(cluster("Pod"), RUNNING, restartCount=3 if probe == "liveness" else 0)
    cluster.warn("Unhealthy", f"{probe.title()} probe failed: timeout")
    assert cluster.cause() == ("cart", f"{probe}_probe_{fault}")


def test_a_probe_on_an_undeclared_port_that_passes_is_no_fault(cluster):
    cluster.container()["livenessProbe"] = {"httpGet": {"port": 9090}}
    assert cluster.diagnose().status == "no_anomaly"


def test_a_liveness_probe_that_leaves_no_time_to_start(cluster):
    cluster.container()["livenessProbe"] |= {"periodSeconds": 1, "failureThreshold": 1}
    cluster.crash(code=143)
    cluster.warn("Unhealthy", "Liveness probe failed: connection refused")
    assert cluster.cause() == ("cart", "liveness_probe_too_strict")


@pytest.mark.parametrize("address", ["db-old:80", "db:81", "dbb.shop.svc.cluster.local:80"])
def test_an_address_that_misses_its_service(cluster, address):
    cluster.container()["env"][0]["value"] = address
    assert cluster.cause() == ("cart", "dependency_wrong_address")


def test_the_field_at_fault_is_cited_and_its_fix_proposed(cluster):
    cluster("Service")["spec"]["ports"][0]["targetPort"] = 8181
    diagnosis = cluster.diagnose()
    (fact,) = [e for e in diagnosis.evidence if e.id == diagnosis.candidates[0].broken_fact]
    lines = (cluster.folder / fact.source.file).read_text().splitlines()
    assert '"targetPort": 8181' in lines[fact.source.lines[0] - 1]
    assert diagnosis.candidates[0].recovery[0].command == "kubectl -n shop edit service cart"


@pytest.mark.parametrize(
    ("units", "mechanism"),
    [
        (["kubelet"], "kubelet_down"),
        (["kubelet", "containerd"], "container_runtime_down"),
        ([], "kubelet_down"),
    ],
)
def test_one_nodes_daemon_explains_all_its_pods(cluster, units, mechanism):
    silent = {
        "type": "Ready",
        "status": "Unknown",
        "message": "Kubelet stopped posting node status.",
    }
    cluster("Node", "n2")["status"]["conditions"] = [silent]
    for name in ("cart", "db"):
        stall(cluster("Pod", name), RUNNING)
    for unit in units:
        cluster.stop("n2", unit)
    assert cluster.cause() == ("n2", mechanism)
    assert {"cart", "db"} <= {each.component for each in cluster.diagnose().ruled_out}


def test_eviction_under_node_pressure(cluster):
    cluster("Node", "n2")["status"]["conditions"].append({"type": "DiskPressure", "status": "True"})
    cluster("Pod")["status"] = {"phase": "Failed", "reason": "Evicted", "message": "low on storage"}
    assert cluster.cause() == ("n2", "node_pressure_eviction")


def test_a_policy_is_blamed_only_when_something_is_blocked(cluster):
    spec = {"podSelector": {"matchLabels": {"app": "db"}}, "policyTypes": ["Ingress"]}
    cluster.objects.append(live("NetworkPolicy", "deny", spec=spec))
    assert cluster.diagnose().status == "no_anomaly"
    cluster.file("logs/cart.log", f"{JUST_NOW} ERROR dial tcp db:80: i/o timeout\n")
    assert cluster.cause() == ("db", "network_policy_blocked")


def test_a_database_explains_its_client(cluster):
    cluster.container("db")["image"] = "mysql:8"
    cluster.crash(log="The MySQL server is running with the --read-only option")
    assert cluster.cause() == ("db", "database_read_only")


def test_an_address_in_a_secret_is_checked_and_never_shown(cluster):
    cluster.container().update(env=[], envFrom=[{"secretRef": {"name": "login"}}])
    values = {"DB_HOST": "db", "DB_PORT": "31999", "DB_PASSWORD": "hunter2"}
    cluster.objects.append(live("Secret", "login", stringData=values))
    assert cluster.cause() == ("cart", "dependency_wrong_address")
    assert not {"31999", "hunter2"} & set(
        cluster.diagnose().model_dump_json().replace(":", " ").split()
    )


def test_a_route_that_breaks_its_tables_convention(cluster):
    cluster.objects += app("mail", [], ["n1"])
    targets = {"web": "web", "db": "db", "mail": "mail", "cart": "mail"}
    text = "".join(f"location /{p}/ {{ proxy_pass http://{to}; }}\n" for p, to in targets.items())
    cluster.objects.append(live("ConfigMap", "gateway", data={"nginx.conf": text}))
    assert cluster.cause() == ("cart", "route_misconfigured")


def test_two_independent_faults_are_two(cluster):
    cluster.crash("OOMKilled", 137)
    cluster("Service", "web")["spec"]["selector"] = {"app": "wbe"}
    first, second = cluster.diagnose().candidates[:2]
    assert {first.mechanism, second.mechanism} == {"oom_killed", "service_selector_mismatch"}
    assert (first.independent, second.independent) == (False, True)


def test_the_logs_in_a_cluster_info_dump_are_read_and_cited(cluster):
    cluster.crash()
    ends = [
        f"==== {word} logs for container main of pod shop/cart-5f7-0 ===="
        for word in ("START", "END")
    ]
    lines = [ends[0], f"{JUST_NOW} starting", f"{JUST_NOW} bind: address already in use", ends[1]]
    cluster.file("kubernetes/shop/cart-5f7-0/logs.txt", "\n".join(lines))
    assert cluster.cause() == ("cart", "port_conflict")
    sources = {(e.source.file, e.source.lines) for e in cluster.diagnose().evidence}
    assert ("kubernetes/shop/cart-5f7-0/logs.txt", (3,)) in sources


def test_events_alone_are_enough_to_suspect(cluster):
    cluster.objects = []
    cluster.warn("FailedScheduling", "0/3 nodes are available: 3 Insufficient cpu.", name="cart-x")
    assert cluster.cause()[1] == "insufficient_node_cpu"


def test_a_workload_whose_pods_were_not_saved_speaks_for_itself(cluster):
    cluster.objects = [each for each in cluster.objects if each["kind"] != "Pod"]
    assert cluster.diagnose().status == "no_anomaly"
    cluster("Deployment")["status"]["readyReplicas"] = 0
    assert cluster.cause() == ("cart", "unclassified")


def test_a_container_between_two_oom_kills_is_not_healthy(cluster):
    (status,) = cluster("Pod")["status"]["containerStatuses"]
    status |= {"restartCount": 14, "state": {"running": {"startedAt": "2026-03-01T11:56:00Z"}}}
    status["lastState"] = {"terminated": {"reason": "OOMKilled", "exitCode": 137}}
    assert cluster.cause() == ("cart", "oom_killed")


def test_a_probe_that_fails_because_the_app_crashed_is_not_blamed(cluster):
    cluster.crash(log="panic: nil map")
    cluster.warn("Unhealthy", "Liveness probe failed: dial tcp 10.0.0.9:8080: connection refused")
    assert cluster.cause() == ("cart", "application_error")


def test_a_pod_that_never_started_is_no_victim_of_its_callee(cluster):
    cluster.crash("OOMKilled", 137)
    cluster("Pod", "web")["status"] = {"phase": "Pending"}
    assert "web" in [candidate.component for candidate in cluster.diagnose().candidates]


def test_a_password_from_the_environment_is_masked_wherever_it_stands(cluster):
    cluster.container()["env"].append({"name": "DB_PASSWORD", "value": "hunter2!"})
    cluster.crash(log='password authentication failed for user "cart" with hunter2!')
    assert "hunter2" not in cluster.diagnose().model_dump_json()


def test_so_is_a_password_that_only_an_init_container_is_given(cluster):
    init = {
        "name": "migrate",
        "image": "cart",
        "env": [{"name": "DB_PASSWORD", "value": "hunter2!"}],
    }
    cluster("Pod")["spec"]["initContainers"] = [init]
    cluster.crash(log='password authentication failed for user "cart" with hunter2!')
    assert "hunter2" not in cluster.diagnose().model_dump_json()


def test_an_address_from_a_config_map_is_cited_by_its_key(cluster):
    source = {"configMapKeyRef": {"name": "settings", "key": "database"}}
    cluster.container()["env"] = [{"name": "DB_ADDR", "valueFrom": source}]
    cluster.objects.append(live("ConfigMap", "settings", data={"a": "1", "database": "db:81"}))
    diagnosis = cluster.diagnose()
    (fact,) = [e for e in diagnosis.evidence if e.id == diagnosis.candidates[0].broken_fact]
    lines = (cluster.folder / fact.source.file).read_text().splitlines()
    assert '"database": "db:81"' in lines[fact.source.lines[0] - 1]


def test_a_pod_tied_to_a_node_whose_host_name_differs(cluster):
    cluster("Node", "n2")["metadata"]["labels"]["kubernetes.io/hostname"] = "ip-10-0-0-2"
    term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["n2"]}]}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    cluster("Pod")["spec"] |= {"nodeName": "", "affinity": {"nodeAffinity": required}}
    cluster("Pod")["status"] = {"phase": "Pending"}
    cluster.container()["resources"]["requests"]["cpu"] = "20"
    verdict = "1 Insufficient cpu, 1 node(s) didn't match Pod's node affinity/selector."
    cluster.warn("FailedScheduling", f"0/2 nodes are available: {verdict}")
    assert cluster.cause() == ("cart", "insufficient_node_cpu")


def scale_down(cluster, names, time, backends):
    for name in names:
        cluster.objects.remove(cluster("Pod", name))
        cluster("Deployment", name)["spec"]["replicas"] = 0
        cluster("Deployment", name)["status"] = {}
        cluster("Deployment", name)["metadata"]["creationTimestamp"] = "2026-01-01T00:00:00Z"
        about = {"kind": "Deployment", "namespace": "shop", "name": name}
        event = {"reason": "ScalingReplicaSet", "lastTimestamp": time, "involvedObject": about}
        cluster.objects.append(live("Event", name, **event))
    for name in backends:
        paths = [{"path": "/", "backend": {"service": {"name": name}}}]
        cluster.objects.append(live("Ingress", name, spec={"rules": [{"http": {"paths": paths}}]}))


def test_a_front_end_that_only_an_ingress_calls_is_scaled_to_zero(cluster):
    scale_down(cluster, ["web"], JUST_NOW, ["web"])
    assert cluster.cause() == ("web", "scaled_to_zero")


@pytest.mark.parametrize(
    ("names", "time", "backends"),
    [
        pytest.param(["web"], JUST_NOW, [], id="nothing leads to it"),
        pytest.param(["web"], "2026-02-01T00:00:00Z", ["web"], id="parked long ago"),
        pytest.param(["web"], JUST_NOW, ["web", "cart"], id="a canary"),
        pytest.param(["web", "cart", "db"], JUST_NOW, ["web"], id="the namespace sleeps"),
    ],
)
def test_a_workload_that_is_meant_to_be_at_zero(cluster, names, time, backends):
    scale_down(cluster, names, time, backends)
    assert cluster.diagnose().status == "no_anomaly"


def cut_off(cluster):
    """cart fails a probe from outside, and refuses web."""
    cluster.file("probes.csv", f"time,source,entity,port,ok\n{JUST_NOW},,cart,80,false\n")
    refusal = "ERROR dial tcp cart:80: connect: connection refused"
    cluster.file("logs/web.log", "".join(f"2026-03-01T11:59:4{n}Z {refusal}\n" for n in range(5)))


def test_refusals_do_not_prove_a_process_down_while_its_pods_are_ready(cluster):
    cut_off(cluster)
    diagnosis = cluster.diagnose()
    assert diagnosis.status not in ("diagnosed", "no_anomaly")
    assert ("cart", "process_down") in {(e.component, e.mechanism) for e in diagnosis.ruled_out}


def test_refusals_prove_a_process_down_when_it_has_exited(cluster):
    cut_off(cluster)
    cluster.crash()
    assert cluster.cause() == ("cart", "process_down")


DESCRIBED_POD = """\
Name:         cart-5f7-0
Namespace:    shop
Node:         n2/10.0.0.2
Start Time:   Sun, 01 Mar 2026 11:00:00 +0000
Labels:       app=cart
              pod-template-hash=5f7
Status:       Running
IP:           10.1.0.9
Controlled By:  ReplicaSet/cart-5f7
Containers:
  main:
    Image:          registry.example/cart:1
    Port:           8080/TCP
    State:          Running
      Started:      Sun, 01 Mar 2026 11:00:00 +0000
    Ready:          True
    Restart Count:  0
Conditions:
  Type    Status
  Ready   True
QoS Class:       Burstable
Node-Selectors:  <none>
Events:          <none>
"""


def describe_the_pod(cluster):
    """As an older kubectl does, which shows no port's name."""
    cluster.objects.remove(cluster("Pod"))
    cluster.file("kubernetes/pod.txt", DESCRIBED_POD)


@pytest.mark.parametrize(("target", "status"), [("api", "diagnosed"), ("http", "no_anomaly")])
def test_a_named_target_port_is_held_against_the_templates_names(cluster, target, status):
    cluster.container()["ports"][0]["name"] = "http"
    describe_the_pod(cluster)
    cluster("Service")["spec"]["ports"][0]["targetPort"] = target
    if status == "diagnosed":
        cut_off(cluster)
        assert cluster.cause() == ("cart", "service_port_mismatch")
    assert cluster.diagnose().status == status


@pytest.mark.parametrize(
    ("subsets", "mechanisms"),
    [("", ["service_port_mismatch"]), ("  Addresses:  10.1.0.9\n", [])],
)
def test_where_no_file_names_the_ports_the_endpoints_tell(cluster, subsets, mechanisms):
    describe_the_pod(cluster)
    cluster.objects.remove(cluster("Deployment"))
    cluster("Service")["spec"]["ports"][0]["targetPort"] = "api"
    head = "Name:         cart\nNamespace:    shop\nLabels:       <none>\nAnnotations:  <none>\n"
    cluster.file("kubernetes/ep.txt", f"{head}Subsets:\n{subsets}Events:  <none>\n")
    assert [each.mechanism for each in cluster.diagnose().candidates] == mechanisms


@pytest.mark.parametrize(
    ("host", "tainted", "mechanism"),
    [
        ("n2", True, "taint_not_tolerated"),
        ("n2", False, "node_selector_unmet"),
        ("n9", True, "node_selector_unmet"),
    ],
)
def test_a_pod_tied_to_a_node_that_has_no_host_name_label(cluster, host, tainted, mechanism):
    cluster("Node", "n2")["metadata"]["labels"] = {}
    cluster("Pod")["spec"] |= {"nodeName": "", "nodeSelector": {"kubernetes.io/hostname": host}}
    cluster("Pod")["status"] = {"phase": "Pending"}
    verdict = "2 node(s) didn't match Pod's node affinity/selector."
    if tainted:
        cluster("Node", "n2")["spec"]["taints"] = [{"key": "repair", "effect": "NoSchedule"}]
        verdict = f"1 node(s) had untolerated taint {{repair: }}, 1{verdict[1:]}"
    cluster.warn("FailedScheduling", f"0/2 nodes are available: {verdict}")
    assert cluster.cause() == ("cart", mechanism)


MIRROR = "HEAD request to https://mirror.example/v2/x/manifests/1?ns=docker.io: 403 Forbidden"
REGISTRY = "HEAD request to https://registry.example/v2/x/manifests/1: 403 Forbidden"


@pytest.mark.parametrize(
    ("image", "answer", "status", "mechanism"),
    [
        ("nginx:stabel", MIRROR, "suspected", "image_not_found"),
        ("docker.io/library/ngnix", "pull access denied", "suspected", "image_not_found"),
        ("nginx", "failed to authorize: 401 Unauthorized", "diagnosed", "image_pull_unauthorized"),
        ("acme/cart:1", MIRROR, "suspected", "image_pull_unauthorized"),
        ("registry.example/cart:1", REGISTRY, "diagnosed", "image_pull_unauthorized"),
    ],
)
def test_a_refused_pull_does_not_always_want_credentials(cluster, image, answer, status, mechanism):
    cut_off(cluster)
    cluster.container()["image"] = image
    cluster.wait("ImagePullBackOff")
    cluster.warn("Failed", f'Failed to pull image "{image}": {answer}')
    assert (cluster.diagnose().status, *cluster.cause()) == (status, "cart", mechanism)


def kill_by_liveness(cluster, minute):
    """cart has been ready since that minute, after four kills."""
    cluster.container()["livenessProbe"] |= {"periodSeconds": 2, "failureThreshold": 1}
    time = f"2026-03-01T11:{minute}:00Z"
    (status,) = cluster("Pod")["status"]["containerStatuses"]
    status |= {"restartCount": 4, "state": {"running": {"startedAt": time}}}
    status["lastState"] = {"terminated": {"reason": "Error", "exitCode": 137, "finishedAt": time}}
    cluster.warn("Unhealthy", "Liveness probe failed: timeout", count=4, time=time)
    cluster.warn("Killing", "Container main failed liveness probe, will be restarted", time=time)


def test_a_container_that_is_ready_between_kills_by_its_liveness_probe(cluster):
    kill_by_liveness(cluster, 56)
    cause = ("cart", "liveness_probe_too_strict")
    assert (cluster.diagnose().status, cluster.cause()) == ("suspected", cause)
    cut_off(cluster)
    assert (cluster.diagnose().status, cluster.cause()) == ("diagnosed", cause)


def test_kills_by_a_liveness_probe_that_ended_long_ago_are_leftovers(cluster):
    kill_by_liveness(cluster, 20)
    assert cluster.diagnose().status == "no_anomaly"
