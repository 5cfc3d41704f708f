import shutil

from faultchain.engine.pipeline import DEMO
from tests.api.test_diagnoses import documents, run

LEAK = "pool-connection-leak"


def test_explain_shows_the_match():
    (result,) = documents(run("rules", "explain", LEAK, DEMO, "--json"))
    assert (result["blames"], result["stops_at"]) == (["order-service"], None)


def test_explain_takes_loose_files_as_diagnose_does():
    files = (f"orders={DEMO / 'logs/order-service.log'}", DEMO / "metrics.csv")
    (result,) = documents(run("rules", "explain", LEAK, *files, "--timezone", "UTC", "--json"))
    assert result["blames"] == ["orders"]


def test_explain_names_the_step_that_failed(tmp_path):
    log = shutil.copytree(DEMO, tmp_path / "b") / "logs/order-service.log"
    lines = log.read_text().splitlines(keepends=True)
    log.write_text(
        "".join(line for line in lines if "QueuePool" not in line and "acquire" not in line)
    )
    assert "It stops at `timeout`" in run("rules", "explain", LEAK, tmp_path / "b").stdout


def test_replay_shows_what_a_change_of_rules_would_alter(tmp_path):
    run("demo")
    assert "0 of 1 would change" in run("rules", "replay").stdout
    (tmp_path / "off.yaml").write_text(f"disable: [{LEAK}]\n")
    (result,) = documents(run("rules", "replay", "--rules", tmp_path, "--json"))
    assert result["before"] == "diagnosed: connection_leak in order-service"
    assert result["changed"]
    assert len(documents(run("list", "--json"))) == 1


def test_replay_skips_a_bundle_that_has_changed(tmp_path):
    run("diagnose", shutil.copytree(DEMO, tmp_path / "b"))
    (tmp_path / "b/probes.csv").unlink()
    assert "has changed since" in run("rules", "replay").stdout
