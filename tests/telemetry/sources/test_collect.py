"""The collector with a scripted kubectl. test_collect_live.py has the real one."""

import json
import sys

import pytest
from typer.testing import CliRunner

from faultchain.api.cli.collect import app
from faultchain.core.errors import InputError
from faultchain.formats.kubernetes import read_cluster
from faultchain.telemetry.sources.kubernetes.collection import LOG_BYTES, PODS_PER_WORKLOAD, collect
from faultchain.telemetry.sources.kubernetes.kubectl import Kubectl

SCRIPT = """
import json, pathlib, sys
here = pathlib.Path(sys.argv[0]).parent
with (here / "calls").open("a") as calls:
    calls.write(json.dumps(sys.argv[1:]) + "\\n")
answers = json.loads((here / "answers").read_text())
answer = answers.get(sys.argv[2]) or answers.get(sys.argv[1]) or {"items": []}
if str(answer).lower().startswith("error"):
    sys.exit(answer)
print(answer if isinstance(answer, str) else json.dumps(answer))
"""
FORBIDDEN = "Error from server (Forbidden): not for you"


@pytest.fixture
def scripted(tmp_path):
    def make(**answers):
        program = tmp_path / "kubectl"
        program.write_text(f"#!{sys.executable} -IS\n{SCRIPT}")
        program.chmod(0o755)
        namespace = {"namespace/shop": answers.pop("namespace", {"metadata": {"name": "shop"}})}
        (tmp_path / "answers").write_text(json.dumps(namespace | answers))
        return Kubectl(context="-x; echo $HOME", program=str(program))

    return make


def calls(folder):
    return [json.loads(line) for line in (folder / "calls").read_text().splitlines()]


def pod(name, restarts=0):
    owner = {"kind": "StatefulSet", "name": "db", "controller": True}
    status = {"name": "main", "restartCount": restarts, "state": {"running": {}}}
    return {
        "metadata": {"name": name, "namespace": "shop", "uid": name, "ownerReferences": [owner]},
        "status": {"containerStatuses": [status]},
    }


DATABASE = {"items": [{"metadata": {"name": "db", "namespace": "shop", "uid": "1"}}]}


def test_it_only_reads_and_passes_each_value_whole(scripted, tmp_path):
    collect(scripted(pods={"items": [pod("db-0")]}, logs="up"), "shop")
    assert {call[0] for call in calls(tmp_path)} == {"get", "logs"}
    assert {call[-1] for call in calls(tmp_path)} == {"--context=-x; echo $HOME"}


def test_logs_are_bounded_and_keep_their_end(scripted, tmp_path):
    pods = {"items": [pod(f"db-{n}", restarts=n) for n in range(9)]}
    kubectl = scripted(pods=pods, statefulsets=DATABASE, logs="a line\n" * 100_000 + "token=abc")
    log = collect(kubectl, "shop").files["logs/db.main.log"]
    assert len(log) <= PODS_PER_WORKLOAD * LOG_BYTES
    assert log.startswith(b"a line\n") and log.endswith(b"token=[masked]\n")
    asked = {call[1] for call in calls(tmp_path) if call[0] == "logs"}
    assert asked == {"pod/db-8", "pod/db-7", "pod/db-6"}


def test_what_is_forbidden_becomes_a_gap(scripted):
    pods = {"items": [pod("db-0"), pod("db-1")]}
    kubectl = scripted(namespace=FORBIDDEN, secrets=FORBIDDEN, logs=FORBIDDEN, pods=pods)
    files = collect(kubectl, "shop").files
    cluster = read_cluster(file for file in files.items() if file[0].startswith("kubernetes/"))
    assert cluster.gaps == (
        f"The secrets were not collected: {FORBIDDEN}",
        f"The log of db-0/main and 1 more was not collected: {FORBIDDEN}",
    )
    assert cluster.exists("Secret", "shop", "db") is None
    assert cluster.exists("ConfigMap", "shop", "db") is False


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (
            {"namespace": "error: connection refused"},
            "kubectl: The cluster did not answer: error: connection refused. "
            "Check the context, and that `kubectl get pods` works.",
        ),
        (
            {"namespace": FORBIDDEN, "get": FORBIDDEN},
            f"--namespace: Nothing in 'shop' can be read: {FORBIDDEN}. "
            "Check its name, and your rights in it.",
        ),
        (
            {"namespace": "hello"},
            "kubectl: It did not print JSON. Check that no wrapper around it prints anything else.",
        ),
    ],
)
def test_errors(scripted, answers, message):
    with pytest.raises(InputError) as error:
        collect(scripted(**answers), "shop")
    assert str(error.value) == message


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["-n", "shop"],
            "kubectl: The program was not found. Install it, or add its folder to PATH.",
        ),
        (
            ["-n", "../Shop"],
            "--namespace: '../Shop' is not a namespace's name. "
            "Use lower-case letters, digits and hyphens.",
        ),
        (["-n", "shop", "--out", "."], ".: The folder is not empty. Choose another --out."),
    ],
)
def test_the_command_refuses_before_it_reads(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other").touch()
    result = CliRunner().invoke(app, ["kubernetes", *arguments], env={"PATH": str(tmp_path)})
    assert str(result.exception) == message


def test_the_command_writes_a_private_folder(scripted, tmp_path):
    scripted(statefulsets=DATABASE)
    out = tmp_path / "bundle"
    arguments = ["-n", "shop", "--out", str(out), "--json"]
    result = CliRunner().invoke(app, ["kubernetes", *arguments], env={"PATH": str(tmp_path)})
    assert json.loads(result.stdout) == {"bundle": str(out), "objects": 2, "logs": 0, "notes": []}
    assert "end" in json.loads((out / "incident.json").read_text())
    assert out.stat().st_mode & 0o077 == 0
