"""What kubectl and systemctl print, as people paste it. Each file in `fragments/` is one way."""

import json
import re
from pathlib import Path
from textwrap import indent

import pytest

from faultchain.engine.pipeline import diagnose
from faultchain.engine.stages.collect import with_entities_named
from faultchain.telemetry.bundle.reader import read_bundle

pytestmark = pytest.mark.slow

FRAGMENTS = Path(__file__).parent / "fragments"
WHOLE = (FRAGMENTS / "whole-pod.txt").read_text()


def fragment(name):
    return (FRAGMENTS / f"{name}.txt").read_text()


@pytest.fixture
def paste(tmp_path):
    def saved(text, entity=None, name="paste.txt"):
        (tmp_path / name).write_text(text)
        if entity:
            (tmp_path / "incident.json").write_text(json.dumps({"entity": entity}))
        return tmp_path

    return saved


def cause(bundle):
    diagnosis = diagnose(bundle)
    assert diagnosis.status.names_a_cause, diagnosis.summary
    return diagnosis.candidates[0].component, diagnosis.candidates[0].mechanism


def records(bundle):
    named, _ = with_entities_named(read_bundle(bundle))
    return named.records.select("entity", "line", "message").rows()


@pytest.mark.parametrize(
    ("name", "component", "mechanism"),
    [
        ("grepped-state", "ledger", "oom_killed"),
        ("table-then-state", "ledger", "oom_killed"),
        ("watch", "ledger", "oom_killed"),
        ("yaml-status", "ledger", "oom_killed"),
        ("yaml-elided", "ledger", "oom_killed"),
        ("jsonpath", "ledger", "oom_killed"),
        ("init-row", "ledger", "init_container_failed"),
        ("pull-events", "ledger", "image_not_found"),
        ("old-described-events", "ledger", "image_not_found"),
        ("old-listed-events", "ledger", "insufficient_node_cpu"),
        ("unknown-age", "POD", "insufficient_node_memory"),
        ("yaml-conditions", "POD", "insufficient_node_cpu"),
        ("mount-output", "ledger", "volume_permission_denied"),
        ("claim", "ledger-data", "storage_class_mismatch"),
        ("deployment", "NAMESPACE", "cpu_quota_exceeded"),
        ("table-then-logs", "ledger", "port_conflict"),
        ("state-then-logs", "ledger", "port_conflict"),
    ],
)
def test_a_fragment_names_its_cause(paste, name, component, mechanism):
    assert cause(paste(fragment(name))) == (component, mechanism)


@pytest.mark.parametrize(
    ("name", "entity", "line", "message"),
    [
        ("evicted-rows", "ledger", 2, "Evicted"),
        ("evicted-head", "ledger", 5, "Evicted: The node was low on resource: ephemeral-storage."),
        ("nodes", "worker-2", 8, "KubeletNotReady: container runtime network not ready"),
        ("custom-resource", "ledger-tls", 8, "DoesNotExist: Issuing certificate"),
        ("unit-cut", "ledger", 2, "ledger: Process: 812 ExecStart=/opt/ledger/run (code=exited"),
        ("unit", "nginx", 5, "nginx: Process: 812"),
    ],
)
def test_a_failure_is_a_record_on_its_entity(paste, name, entity, line, message):
    bundle = paste(fragment(name))
    ((on, at, text),) = records(bundle)
    assert (on, at, text[: len(message)]) == (entity, line, message)
    assert cause(bundle)[0] == entity


def test_a_waiting_and_a_terminated_state_are_records(paste):
    assert records(paste(WHOLE))[1:] == [
        ("ledger", 19, "CrashLoopBackOff: container api is waiting"),
        ("ledger", 21, "OOMKilled: container api terminated with exit code 137"),
    ]


def numbered(prefix):
    return lambda text: "".join(
        f"{prefix}{n}:{line}" for n, line in enumerate(text.splitlines(keepends=True), 1)
    )


COPIED = {
    "without indentation": lambda text: re.sub(r"(?m)^ +", "", text),
    "without padding": lambda text: re.sub(r" +", " ", re.sub(r"(?m)^ +", "", text)),
    "indented": lambda text: indent(text, "    "),
    "quoted": lambda text: indent(text, "> "),
    "in backticks": lambda text: f"`{text.strip()}`",
    "from Windows": lambda text: text.replace("\n", "\r\n"),
    "by grep -n": numbered(""),
    "by grep -rn": numbered("saved/pod.txt:"),
    "elided": lambda text: re.sub(r"(?m)^(?:Annotations|IP|    Port):.*", "[...]", text),
}


@pytest.mark.parametrize("way", COPIED)
def test_the_way_of_copying_changes_nothing(paste, way):
    expected = records(paste(WHOLE))
    bundle = paste(COPIED[way](WHOLE))
    diagnosis = diagnose(bundle)
    assert records(bundle) == expected
    assert (diagnosis.status, diagnosis.candidates[0].mechanism) == ("diagnosed", "oom_killed")
    assert "192Mi" in diagnosis.summary
    assert "tr0ub4dor" not in diagnosis.model_dump_json()


@pytest.mark.parametrize("name", ["pod.yaml", "notes.md", "output", "ledger.log"])
def test_the_files_name_changes_nothing(paste, name):
    assert cause(paste(fragment("grepped-state"), name=name)) == ("ledger", "oom_killed")


@pytest.mark.parametrize("first", range(0, 54, 5))
@pytest.mark.parametrize("length", [3, 20])
def test_no_part_of_a_description_is_refused_or_cleared(paste, first, length):
    text = "".join(WHOLE.splitlines(keepends=True)[first : first + length])
    diagnosis = diagnose(paste(text))
    assert diagnosis.status != "no_anomaly"
    if "OOMKilled" in text:
        assert diagnosis.candidates[0].mechanism == "oom_killed"


def test_the_log_below_a_table_keeps_its_lines_and_its_pod(paste):
    logs = read_bundle(paste(fragment("table-then-logs"))).logs
    assert logs.select("entity", "line").rows() == [("ledger", 6), ("ledger", 7)]


def test_the_journal_below_a_units_status_is_its_log(paste):
    logs = read_bundle(paste(fragment("unit"))).logs
    assert logs.select("entity", "line").rows() == [("nginx", 8), ("nginx", 9), ("nginx", 10)]


def test_variables_that_lost_their_indentation_are_no_log(paste):
    flat = COPIED["without indentation"](WHOLE.partition("    Mounts:")[0])
    assert read_bundle(paste(flat)).logs.is_empty()


def test_events_older_than_the_newest_date_are_still_their_objects(paste):
    text = re.sub(r"(?m)^ +(?:Started|Finished):.*\n", "", WHOLE.replace("40s (x61", "9m (x61"))
    assert "BackOff: Back-off restarting" in records(paste(text))[0][2]


@pytest.mark.parametrize("name", ["unknown-age", "pull-events", "mount-output", "watch"])
def test_events_alone_or_rows_alone_prove_nothing(paste, name):
    assert diagnose(paste(fragment(name))).status == "suspected"


def test_healthy_rows_are_no_anomaly(paste):
    assert diagnose(paste(fragment("healthy-table"))).status == "no_anomaly"


def test_warnings_that_a_pod_got_past_are_no_records(paste):
    bundle = paste(fragment("recovered-events"))
    assert records(bundle) == []
    assert diagnose(bundle).status == "insufficient_evidence"


def test_the_entity_names_what_has_no_name(paste):
    assert cause(paste(fragment("unknown-age"), "teller"))[0] == "teller"


def test_a_single_kill_for_memory_is_no_all_clear(paste):
    running = "Running\n      Started:      Tue, 04 Mar 2025 09:20:32 +0000"
    text = WHOLE.partition("Events:")[0].replace(
        "Waiting\n      Reason:       CrashLoopBackOff", running
    )
    text = text.replace("False", "True").replace("Count:  7", "Count:  1")
    assert cause(paste(text)) == ("ledger", "oom_killed")


BYSTANDER = """\
filler-7b9c6d5f48-k2x7q   0/1   Pending   0   3h
2m Warning FailedScheduling pod/filler-7b9c6d5f48-k2x7q 0/3 nodes are available: 3 Insufficient cpu.
"""


def test_a_broken_workload_never_leads_for_another_entity(paste):
    assert not diagnose(paste(BYSTANDER, "export")).candidates
    assert cause(paste(BYSTANDER, "filler")) == ("filler", "insufficient_node_cpu")


def test_it_is_listed_as_unrelated_to_the_entitys_own_fault(paste):
    paste("2025-03-04T09:05:20Z ERROR KeyError: 'region'\n" * 5, name="export.log")
    diagnosis = diagnose(paste(BYSTANDER, "export"))
    assert [each.component for each in diagnosis.candidates] == ["export"]
    assert "filler" in [each.component for each in diagnosis.ruled_out]


def test_it_stays_a_suspect_when_the_entitys_calls_fail(paste):
    paste("2025-03-04T09:05:20Z ERROR connect to 10.0.0.7:80 refused\n" * 5, name="export.log")
    diagnosis = diagnose(paste(BYSTANDER, "export"))
    assert "filler" in [each.component for each in diagnosis.candidates]


PODS = """\
$ kubectl get pods -n shop
NAME                    READY   STATUS             RESTARTS      AGE
cart-7b9c6d5f48-k2x7q   1/1     Running            0             3d
web-5d8f7c9b6d-x2x9p    0/1     CrashLoopBackOff   12 (2m ago)   40m
db-0                    0/1     Pending            0             41m
"""


def test_an_entity_that_looks_well_is_told_from_what_else_is_broken(paste):
    diagnosis = diagnose(paste(PODS, "cart"))
    assert (diagnosis.status, diagnosis.candidates) == ("insufficient_evidence", ())
    assert re.match(r"cart looks well.* web \(CrashLoopBackOff.* db \(0 of 1", diagnosis.summary)


@pytest.mark.parametrize(
    ("name", "text", "suspect"),
    [
        ("cart.log", "2025-03-04T09:05:20Z ERROR connect to 10.0.0.7:80 refused\n" * 5, "web"),
        ("topology.csv", "source,target\ncart,web\n", "web"),
        ("nodes.txt", "node2   NotReady   <none>   9d   v1.30.1\n", "node2"),
    ],
)
def test_what_may_hurt_an_entity_with_ready_pods_stays_a_suspect(paste, name, text, suspect):
    paste(text, name=name)
    assert suspect in [each.component for each in diagnose(paste(PODS, "cart")).candidates]


def test_the_fix_for_a_described_pod_edits_its_owner(paste):
    diagnosis = diagnose(paste(WHOLE))
    assert diagnosis.candidates[0].recovery[0].command == "kubectl -n bank edit deployment/ledger"
    assert diagnosis.confirm == "kubectl -n bank describe pod ledger-6c8d7f9b54-x7q2m"


def test_a_known_errors_command_has_the_pasted_names(paste):
    assert diagnose(paste(PODS)).confirm == "kubectl logs web-5d8f7c9b6d-x2x9p -n shop --previous"
    unplaced = diagnose(paste(PODS.partition("\n")[2]))
    assert unplaced.confirm == "kubectl logs web-5d8f7c9b6d-x2x9p -n NAMESPACE --previous"


@pytest.mark.parametrize(("image", "entity"), [("", None), ("", "cart"), ("Image: cart:1\n", None)])
def test_a_name_that_was_not_pasted_is_a_placeholder(paste, image, entity):
    state = "Last State:  Terminated\n  Reason:  OOMKilled\n  Exit Code:  137\nReady:  False\n"
    diagnosis = diagnose(paste(image + state, entity))
    assert diagnosis.confirm == "kubectl -n NAMESPACE describe pod POD"
    assert "The container needs more memory" in diagnosis.summary
    document = diagnosis.model_dump_json()
    assert "kubectl -n NAMESPACE edit pod/POD" in document
    assert not re.search(r"(?i)(container|pod)[ /](pod is|cart)|-n default", document)


@pytest.mark.parametrize(
    "answer",
    [
        "rpc error: code = NotFound desc = no match for platform in manifest: not found",
        "no matching manifest for linux/arm64/v8 in the manifest list entries",
        'no image found in image index for architecture arm64, variant "v8", OS linux',
    ],
)
def test_an_image_for_another_platform_is_not_called_missing(paste, answer):
    row = f'Warning  Failed  39s  kubelet  Failed to pull image "acme/web:1.4": {answer}\n'
    assert [each.mechanism for each in diagnose(paste(row)).candidates] == ["wrong_architecture"]


JOBS = "NAME      STATUS   COMPLETIONS   DURATION   AGE\n"


@pytest.mark.parametrize(
    "text",
    [
        JOBS + "migrate   Failed   0/1   12m   12m",
        JOBS + "seed   Complete   1/1   2s   1h\nmigrate   FailureTarget   1/3   12m   12m",
        "job.batch/migrate   Failed   0/1   12m   12m",
    ],
)
def test_a_failed_jobs_row_is_a_cause(paste, text):
    assert cause(paste(text)) == ("migrate", "job_failed")


def test_a_failed_job_gives_its_own_reason_where_it_has_one(paste):
    failed = {"type": "Failed", "status": "True", "reason": "BackoffLimitExceeded"}
    job = {"apiVersion": "batch/v1", "kind": "Job", "status": {"conditions": [failed]}}
    job["metadata"] = {"name": "migrate", "namespace": "shop", "uid": "1"}
    assert diagnose(paste(json.dumps(job))).confirm == "kubectl logs job/migrate -n shop"


def test_a_later_run_of_its_schedule_clears_a_failed_job(paste):
    rows = "dump-28471230   Failed   0/1   9m   12m\ndump-28471240   Complete   1/1   2s   2m\n"
    assert diagnose(paste(JOBS + rows)).status == "no_anomaly"


@pytest.mark.parametrize(
    "text",
    [
        "NAME   STATUS   VOLUME   CAPACITY   STORAGECLASS   AGE\ndata-db-0   Pending   fast   41m",
        "db-0   0/1   Pending   0   41m",
    ],
)
def test_what_has_no_log_is_checked_by_its_events(paste, text):
    checks = " ".join(diagnose(paste(text)).next_checks)
    assert "events" in checks
    assert "logs" not in checks
