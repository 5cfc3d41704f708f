"""Prometheus' alerting rules, from their files to a diagnosis."""

import json
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from faultchain.api.cli.app import app
from faultchain.core.errors import InputError, RuleError
from faultchain.core.input_files import InputFiles
from faultchain.core.settings import Settings
from faultchain.engine.authoring.inspection import explain_rule
from faultchain.engine.authoring.rule_lint import lint_workspace
from faultchain.engine.authoring.rule_tests import run_cases
from faultchain.engine.pipeline import diagnose
from faultchain.matchers.authoring.suites import Workspace
from faultchain.service.alert_rules.importing import import_alerts

pytestmark = pytest.mark.slow

FILE, FOLDER = Path("alerts.yaml"), Path("imported")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def groups(*alerts):
    return {"groups": [{"name": "g", "rules": [{"alert": "TooHigh"} | each for each in alerts]}]}


def imported(expr, **more):
    FILE.write_text(yaml.dump(groups({"expr": expr} | more)))
    (result,) = import_alerts([FILE], FOLDER)
    return result


def rule_of(result):
    return yaml.safe_load(Path(result.rule).read_text())


def export(*series):
    """Each is its labels and its values, 15 seconds apart from 09:20."""
    result = [
        {"metric": labels, "values": [[1741080000 + 15 * n, str(v)] for n, v in enumerate(values)]}
        for labels, values in series
    ]
    data = {"status": "success", "data": {"resultType": "matrix", "result": result}}
    Path("export.json").write_text(json.dumps(data))
    return (Path("export.json"),)


@pytest.mark.parametrize(
    ("expr", "held"),
    [
        ("a > 5", {"metric": "a", "value": {"above": 5}}),
        ("5 * 60 >= (a)", {"metric": "a", "value": {"at_most": 300}}),
        ("a != 0", {"metric": "a", "value": {"not": {"equals": 0}}}),
        ("-a / 2 ^ 10 < -1", {"metric": "a", "value": {"above": 1024}}),
        ("(1 - a / b) * 100 > 90", {"over": {"metric": "b"}, "value": {"below": 0.1}}),
        ("a >= 0.9 * b", {"over": {"metric": "b"}, "value": {"at_least": 0.9}}),
        ("increase(a[1m]) > 1", {"rate": "a", "by": "*", "value": {"above": 0.01666666667}}),
        ("increase(a[1d]) > 0", {"every": "24h", "value": {"above": 0}}),
        ("rate(a[5m]) / b > 0.8", {"rate": "a", "over": {"metric": "b"}, "every": "5m"}),
        ("sum by (pod, namespace, q) (a) > 1", {"by": ["instance", "q"]}),
        (
            'sum(rate(a{code=~"5\\\\d{2}",path!="/up"}[2m])) / sum(rate(a[2m])) > 0.05',
            {"rate": 'a{code=~"5\\\\d{2}",path!="/up"}', "over": {"rate": "a"}, "by": []},
        ),
    ],
)
def test_a_threshold_becomes_a_rule_that_lints_and_passes_its_tests(expr, held):
    written = rule_of(imported(expr, **{"for": "3m"}))["steps"]["alert"]["held"]
    assert written == written | held | {"for": "3m"}
    workspace = Workspace.of([FOLDER])
    assert lint_workspace(workspace) == []
    assert {each.passed for each in run_cases(workspace, Settings())} == {True}


@pytest.mark.parametrize(
    ("expr", "reason"),
    [
        ("vector(1)", "`vector()`"),
        ("a", "no threshold"),
        ("1 > bool 0", "`bool`"),
        ("a > 1 and b > 1", "`and`"),
        ("(a > 1) == 2", "comparison within"),
        ("a / on (x) b > 1", "`on`"),
        ("a - b > 1", "more than one ratio"),
        ("a / 0 > 1", "no number"),
        ("a > Inf", "finite"),
        ("a offset 1h > 1", "`offset`"),
        ("avg(a) > 1", "`avg`"),
        ("sum(a) < 3", "part of a sum"),
        ("sum(a) / b > 1", "summed in different ways"),
        ("rate(a[1m]) / rate(b[5m]) > 1", "different times"),
        ("increase(a[1h]) > 5", "averages over"),
        ('up{job="node-exporter"} == 0', "no entity"),
        ('sum(a{pod="x"}) > 1', "within a sum"),
        ('a{x="1",x="2"} > 1', "no value of `x`"),
        ('count_over_time({app="x"} |= "error" [1m]) > 1', "not PromQL"),
    ],
)
def test_any_other_is_listed_with_its_reason(expr, reason):
    result = imported(expr)
    assert reason in result.reason
    assert not FOLDER.exists()


UP = {"__name__": "up", "instance": "h:1"}
CHECK = {"__name__": "check", "job": "db"}
SENT = {"__name__": "sent_total", "job": "db"}


@pytest.mark.parametrize(
    ("expr", "series", "blames"),
    [
        ('up{job="a"} == 0', [(UP | {"job": "a"}, [0]), (UP | {"job": "b"}, [0])], ["a"]),
        ('up{job!="a"} == 0', [(UP | {"job": "a"}, [0]), (UP | {"job": "b"}, [0])], ["b"]),
        ('up{instance=~"h.*",namespace="x"} == 0', [(UP | {"job": "a"}, [0])], ["a"]),
        ('up{instance=~"g.*"} == 0', [(UP | {"job": "a"}, [0])], []),
        ('check{name="FULL"} > 0', [(CHECK | {"name": "SLOW"}, [1])], []),
        ('check{name="FULL"} > 0', [(CHECK | {"name": n}, [1]) for n in ("SLOW", "FULL")], ["db"]),
        # Each grows by 1 a second, and only their sum by more.
        ("rate(sent_total[1m]) > 1.5", [(SENT | {"q": q}, range(0, 300, 15)) for q in "xy"], []),
        ("rate(sent_total[1m]) > .5", [(SENT | {"q": q}, range(0, 300, 15)) for q in "xy"], ["db"]),
        (
            "sum(rate(sent_total[1m])) > 1.5",
            [(SENT | {"q": q}, range(0, 300, 15)) for q in "xy"],
            ["db"],
        ),
    ],
)
def test_it_picks_the_series_of_an_export_that_the_alert_would(expr, series, blames):
    imported(expr)
    files = export(*((labels, [*values] * (20 // len(values))) for labels, values in series))
    explained = explain_rule("prometheus-too-high", InputFiles(files), Settings(rules=(FOLDER,)))
    assert [match.entity for match in explained.matches] == blames


def test_a_diagnosis_tells_it_in_the_alerts_words_unless_it_was_so_all_along():
    words = {
        "description": "Queue {{ $labels.q }} of {{$labels.job}} has {x}\nVALUE = {{ $value }}"
    }
    imported("waiting > 100", annotations=words | {"runbook_url": "https://wiki.example/q"})
    labels, settings = {"__name__": "waiting", "job": "db", "q": "mail"}, Settings(rules=(FOLDER,))

    def diagnosed(values):
        return diagnose(
            InputFiles(export((labels, values)), {"start": "2025-03-04 09:40"}), settings
        )

    found = diagnosed([5] * 80 + [150] * 40)
    assert (found.status, found.candidates[0].docs) == ("suspected", "https://wiki.example/q")
    assert "Queue mail of db has {{x}}" in found.summary
    assert not diagnosed([150] * 120).candidates


def test_manifests_and_lists_are_read_and_namesakes_kept_apart():
    alerts = [{"expr": "a > 1", "for": "0m", "labels": {"severity": "page"}}] * 3
    manifest = {"kind": "PrometheusRule", "spec": groups(*alerts)}
    recording = {"groups": [{"rules": [{"record": "a:sum", "expr": 1}]}]}
    documents = [{"kind": "Service"}, {"kind": "List", "items": [manifest]}, recording]
    FILE.write_text(yaml.dump_all(json.loads(json.dumps(documents))))
    done = CliRunner().invoke(app, ["rules", "import", str(FILE), "--json"])
    results = [json.loads(line) for line in done.output.splitlines()]
    names = [Path(each["rule"]).stem.removeprefix("prometheus-too-high") for each in results]
    assert (done.exit_code, names) == (0, ["", "-page", "-2"])
    lines = FILE.read_text().splitlines()
    assert all("TooHigh" in lines[int(each["place"].split(":")[1]) - 1] for each in results)


def test_no_file_is_replaced():
    Path(imported("a > 1").rule).write_text("edited")
    with pytest.raises(InputError, match="exists already"):
        imported("a > 2")
    assert (FOLDER / "prometheus-too-high.yaml").read_text() == "edited"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("scrape_configs: []", "alerts.yaml: It holds no alerting rule"),
        ("groups:\n- rules:\n  - alert: A", "alerts.yaml:3: .*expr: It is required"),
    ],
)
def test_a_file_of_another_kind_is_an_error(text, error):
    FILE.write_text(text)
    with pytest.raises((InputError, RuleError), match=error):
        import_alerts([FILE], FOLDER)
