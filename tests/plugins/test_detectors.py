import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.authoring.inspection import list_findings
from faultchain.engine.authoring.rule_lint import lint_workspace
from faultchain.engine.authoring.rule_tests import run_cases
from faultchain.matchers.authoring.suites import Workspace
from faultchain.plugins import Detector, Event, FindingType, Nature, Signal
from tests.plugins.incident import diagnose_healthy, diagnose_hot, with_rules

NAMED = "The detector plugin `trial` of acme 2.1: "
WORN = Event(
    name="worn",
    entity="web",
    time=datetime(2025, 1, 31, 14, 21, tzinfo=UTC),
    message="it is worn",
    strength=0.9,
    signal=Signal.METRICS,
    file="metrics.csv",
    line=23,
)
DIRECT = FindingType(Nature.DIRECT)


def finding(*made, meaning=DIRECT, fields=("wear", "usual", "value"), **more):
    return Detector(detect=lambda _: made, findings={"worn": meaning}, fields=fields, **more)


def raising(error):
    def detect(telemetry):
        yield WORN
        raise error

    return replace(finding(), detect=detect)


def test_the_example_proves_a_cause_and_clears_a_healthy_system(site):
    diagnosis = diagnose_hot()
    assert (diagnosis.status, diagnosis.candidates[0].mechanism) == (
        "diagnosed",
        "thermal_throttling",
    )
    assert ("rack.sensors", (5,)) in {(e.source.file, e.source.lines) for e in diagnosis.evidence}
    assert diagnose_healthy().status == "no_anomaly"


@pytest.mark.parametrize(
    ("meaning", "blamed"),
    [
        (FindingType(Nature.FAILING), ["web"]),
        (FindingType(Nature.FAILING, weight=0.1), []),
        (FindingType(Nature.DIRECT, is_gauge=True), []),
    ],
)
def test_the_ranking_weighs_a_finding_as_it_is_declared(install, meaning, blamed):
    install("detectors", finding(WORN, meaning=meaning))
    diagnosis = diagnose_healthy()
    assert [e.component for e in diagnosis.candidates if diagnosis.status == "suspected"] == blamed


def test_a_finding_is_made_plain_and_masked(install):
    fields = {"wear": np.float64(2), "usual": 1, "value": 2}
    made = replace(WORN, message="password=hunter22 is worn", fields=fields, signal="metrics")
    install("detectors", finding(replace(made, strength=np.float32(1), line=np.int64(23))))
    diagnosis = diagnose_healthy()
    assert diagnosis.evidence[0].fields["wear"] == 2
    assert "hunter22" not in diagnosis.model_dump_json()


def test_a_detector_may_read_the_findings_of_others(install):
    seen = []
    detect = lambda telemetry: seen.extend(each.name for each in telemetry.findings) or ()  # noqa: E731
    install("detectors", replace(finding(reads_findings=True), detect=detect))
    diagnose_hot()
    assert {"overheated", "latency_rose"} <= set(seen)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"entity": "mars"}, "`worn` is on 'mars', which is neither in the data nor in the graph"),
        ({"file": "none.csv"}, "cites 'none.csv', line 23, where no metrics data was read"),
        ({"line": 999}, "cites 'metrics.csv', line 999"),
        ({"line": None}, "cites 'metrics.csv' with no line"),
        ({"signal": Signal.LOGS}, "where no logs data was read"),
        ({"signal": Signal.CLUSTER}, "where no cluster data was read"),
        ({"name": "cpu_rose"}, "it does not declare the finding `cpu_rose`"),
        ({"strength": float("nan")}, "has the strength nan"),
        ({"time": WORN.time.replace(tzinfo=None)}, "has a time with no zone"),
        ({"time": WORN.time + timedelta(days=1)}, "a time that the data does not cover"),
        ({"message": None}, "a finding's `message` is wrong"),
        ({"fields": {"known_error": "x"}}, "the field `known_error`, which its detector does not"),
        ({"fields": {"value": "high"}}, "cannot have a str as its `value`"),
        ({"fields": {"wear": {1}}}, "not JSON serializable"),
    ],
)
def test_a_wrong_finding_is_a_gap_and_never_evidence(install, change, reason):
    install("detectors", finding(WORN, replace(WORN, **change)))
    diagnosis = diagnose_healthy()
    assert (diagnosis.status, diagnosis.evidence) == ("insufficient_evidence", ())
    assert diagnosis.warnings[0].startswith(NAMED + "Its findings were not used: ")
    assert reason in diagnosis.warnings[0]


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        ("absent_module:part", "It was not loaded: ModuleNotFoundError: No module named"),
        (len, "it is a builtin_function_or_method, and not a `Detector`"),
        (replace(finding(), findings={"pod_lost": DIRECT}), "`cluster` already makes the finding"),
        (replace(finding(), findings={"overheated": DIRECT}), "`overheating` already makes"),
        (finding(meaning="direct"), "`worn` needs a type"),
        (finding(meaning=FindingType(Nature.SLOW, 5)), "the weight of `worn` is not from 0 to 1"),
        (finding(fields=["added_ms"]), "the field `added_ms` has a meaning in built-in findings"),
        (finding("worn"), "it returned a str, and not an `Event`"),
        (raising(KeyError("token=abc123def456")), " of test_detectors.py: "),
        (raising(SystemExit(0)), "SystemExit"),
    ],
)
def test_a_broken_detector_allows_no_all_clear(install, part, reason):
    install("detectors", part)
    diagnosis = diagnose_healthy()
    assert diagnosis.status == "insufficient_evidence"
    assert diagnosis.gaps[0].startswith(NAMED)
    assert reason in diagnosis.gaps[0]
    assert "abc123def456" not in diagnosis.gaps[0]


def test_a_plugin_cannot_replace_a_built_in_detector(install):
    install("detectors", finding(), name="metrics")
    assert "It was not loaded: another detector has that name." in diagnose_healthy().gaps[0]


def test_a_failed_detector_allows_no_proof_and_stops_a_listing(install):
    install("detectors", raising(ValueError()))
    diagnosis = diagnose_hot()
    assert (diagnosis.status, diagnosis.candidates[0].component) == ("suspected", "payments")
    assert [each.name for each in diagnosis.validation.checks if each.result == "failed"] == [
        "detectors_ran"
    ]
    with pytest.raises(InputError, match=NAMED):
        list_findings(Path("rack.sensors"), Settings(), None, in_full=False)


def test_lint_knows_a_plugins_findings_and_fields(site):
    with_rules()
    rule = Path("rules/heat.yaml")
    rule.write_text(rule.read_text("utf-8").replace("{celsius:", "{celsiuss:"), "utf-8")
    (remark,) = lint_workspace(Workspace.of([Path("rules")]))
    assert remark.message == "No finding has the field `celsiuss`. Did you mean `celsius`?"


def test_lint_and_rule_tests_name_a_plugin_that_did_not_load(install):
    install("detectors", "absent_module:part")
    settings, workspace = with_rules(), Workspace.of([Path("rules")])
    assert NAMED + "error: It was not loaded" in str(lint_workspace(workspace)[0])
    with pytest.raises(InputError, match=NAMED):
        run_cases(workspace, settings)


def test_looking_for_plugins_imports_nothing_slow_when_there_are_none():
    code = (
        "import sys; from faultchain.core.plugins import load_registry;"
        "print(load_registry('detector', {}, print).parts, 'importlib.metadata' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).split() == [
        b"{}",
        b"False",
    ]
