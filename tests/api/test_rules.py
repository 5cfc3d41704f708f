import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from faultchain.api.cli.app import main
from faultchain.core.settings import Settings
from faultchain.service.rule_checks import RuleText, run_rule_tests

pytestmark = pytest.mark.slow

RULE, TESTS = Path("rules/mine.yaml"), Path("rules/mine.test.yaml")


@pytest.fixture
def rules(tmp_path, monkeypatch, capsys):
    """Runs `faultchain rules` in a folder that has the scaffold of the rule `mine`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["faultchain", "rules", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    run("new", "mine")
    return run


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def documents(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("path", ["rules", RULE, TESTS])
def test_a_scaffold_passes_by_its_folder_or_either_file(rules, path):
    assert rules("test", path) == (0, "1 rule: 5 passed, 0 failed\n")
    assert rules("lint", path) == (0, "2 files: 0 errors, 0 warnings\n")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("new mine", "rules/mine.yaml: This file exists already. Choose another id."),
        ("new ../up", "../up: This cannot be an id. Spell it like `queue-stalled`."),
        ("lint nope", "nope: There is no such file or folder. Check the path."),
        (
            "test rules --junit rules",
            "rules: It cannot be written: Is a directory. Write it elsewhere.",
        ),
    ],
)
def test_bad_input_has_status_2(rules, arguments, error):
    status, output = rules(*arguments.split())
    assert (status, output.splitlines()[-1]) == (2, f"error: {error}")


def test_a_folder_without_cases_does_not_pass(rules):
    TESTS.unlink()
    status, output = rules("test", "rules")
    assert (status, "There are no test cases here." in output) == (2, True)
    assert rules("lint", "rules")[1].startswith(
        "rules/mine.yaml:1: warning: `mine` has no test of kind match or near_miss."
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kind: match", "kind: near_miss", "Expected no match, but got a match."),
        ("kind: match", "kind: unknown", "Expected unknown, but got a match."),
        ("blames: app", "blames: db", "Expected it to blame db, not app."),
        ("says: Job 7", "says: Job 9", "Expected it to say `Job 9 failed.`. It says:"),
        ("retrying job 8", "retrying job 7", "Expected a match, but got no match."),
    ],
)
def test_a_failing_case_says_why(rules, old, new, message):
    edit(TESTS, old, new)
    status, output = rules("test", "rules", "--json", "--junit", "out/report.xml")
    (failed,) = (each for each in documents(output) if not each["passed"])
    assert (status, failed["line"], failed["message"].splitlines()[0]) == (1, 3, message)
    report = ElementTree.parse("out/report.xml").getroot()
    assert report.attrib == {"tests": "5", "failures": "1"}
    assert report.find("testsuite/testcase/failure").get("message") == message


def test_lint_reports_the_rule_and_its_tests_together(rules):
    edit(RULE, "within:", "whithin:")
    edit(TESTS, "blames:", "blamed:")
    status, output = rules("lint", "rules", "--json")
    assert status == 1
    assert [tuple(each.values()) for each in documents(output)] == [
        (str(TESTS), 5, "error", "Unknown key `blamed`. Did you mean `blames`?"),
        (str(RULE), 4, "error", "Unknown key `whithin`. Did you mean `within`?"),
    ]
    assert rules("test", "rules")[0] == rules("list", "--rules", "rules")[0] == 2


def test_lint_warns_of_a_misspelt_event(rules):
    edit(RULE, "level: error", "event: conection_checkout")
    assert rules("lint", "rules")[1].splitlines()[0] == (
        "rules/mine.yaml:7: warning: No vocabulary or other rule has the event"
        " `conection_checkout`. Did you mean `connection_checkout`?"
    )


def test_cases_must_name_a_rule_that_exists(rules):
    edit(TESTS, "'mine'", "mien")
    assert rules("test", "rules") == (
        2,
        "error: rules/mine.test.yaml:1: No rule has the id `mien`. Did you mean `mine`?\n",
    )


def test_list_shows_the_folders_of_the_setting(rules, monkeypatch):
    monkeypatch.setenv("FAULTCHAIN_RULES", "rules")
    listed = {each["id"]: each["built_in"] for each in documents(rules("list", "--json")[1])}
    assert (listed["mine"], listed["pool-connection-leak"]) == (False, True)
    assert "A failed job was never retried (rules/mine.yaml)" in rules("list")[1]


def test_the_schema_is_one_line_of_json(rules):
    (schema,) = documents(rules("schema", "--json")[1])
    assert schema["$defs"]["Rule"]["required"] == ["id", "mechanism", "steps"]


def write_rule(steps, *cases, says="It is so."):
    RULE.write_text(f"id: mine\nmechanism: overload\nwithin: 1m\nsays: '{says}'\nsteps: {steps}\n")
    named = [{"name": f"case {number}"} | case for number, case in enumerate(cases)]
    TESTS.write_text(json.dumps({"cases": named}))


BROKE = "2025-03-04 09:00:00 INFO ok\n" + "2025-03-04 09:05:00 ERROR build broke\n" * 2


@pytest.mark.parametrize(
    ("event", "data"),
    [
        ("error_logs_rose", {"logs": BROKE}),
        ("error_logs_rose", {"files": "../ci.log", "blames": "ci"}),
        ("error_logs_rose", {"files": ["../ci.log"], "entity": "jobs", "blames": "jobs"}),
        ("error_logs_rose", {"events": [{"level": "ERR", "message": "broke", "repeats": 9}]}),
        ("cpu_rose", {"metrics": [{"metric": "cpu_percent", "values": [9, 10] * 9 + [95] * 9}]}),
    ],
)
def test_the_detectors_run_in_a_test(rules, event, data):
    Path("ci.log").write_text(BROKE)
    write_rule(f"{{a: {{event: {event}}}}}", {"kind": "match"} | data, {"kind": "near_miss"} | data)
    status, output = rules("test", "rules")
    assert (status, output.splitlines()[-1]) == (1, "1 rule: 1 passed, 1 failed")
    assert "case 1\nExpected no match, but got a match." in output


def test_a_written_finding_stands_for_those_of_its_signal(rules):
    weak = {"event": "error_logs_rose", "strength": 0.01}
    case = {"kind": "near_miss", "logs": BROKE, "events": [weak]}
    write_rule("{a: {event: error_logs_rose, strength: {above: 0.01}}}", case)
    assert rules("test", "rules")[0] == 0


def test_a_case_has_raw_lines(rules):
    write_rule("{a: {raw: {contains: '09:05:00 ERROR'}}}", {"kind": "match", "logs": BROKE})
    assert rules("test", "rules")[0] == 0


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({"logs": "../ci.log"}, "For a file, write `files: ../ci.log`"),
        ({"logs": {"ci": "ci.log\n"}}, "For a file, write `files: ci.log`"),
        ({"files": "gone.log"}, "There is no file `gone.log`"),
        ({"files": "mine.yaml", "logs": BROKE}, "cannot have events, logs"),
        ({"events": [{"repeats": 10**9}]}, "can have 100,000 events"),
    ],
)
def test_a_case_whose_data_is_not_as_meant_is_refused(rules, data, error):
    write_rule("{a: {event: x}}", {"kind": "near_miss"} | data)
    status, output = rules("test", "rules")
    assert status == 2
    assert "mine.test.yaml:1" in output
    assert error in output


def test_a_test_that_is_sent_reads_no_file(tmp_path):
    (tmp_path / "ci.log").write_text(BROKE)
    case = {"name": "n", "kind": "near_miss", "files": str(tmp_path / "ci.log")}
    rule = "id: mine\nmechanism: overload\nsteps: {a: {level: error}}"
    report = run_rule_tests(Settings(), RuleText(rule=rule, tests=json.dumps({"cases": [case]})))
    assert (report.passed, report.cases) == (False, [])
    assert "cannot name files" in report.remarks[0].message


@pytest.mark.parametrize("left", ["mine.yaml.txt", "mine.test.yaml"])
def test_a_named_folder_with_no_rule_file_is_an_error(rules, left):
    TESTS.unlink()
    RULE.rename(RULE.with_name(left))
    status, output = rules("list", "--rules", "rules")
    assert status == 2
    assert "rules: There are no rule files here." in output


def test_such_a_folder_in_the_settings_is_only_a_warning(rules, monkeypatch):
    Path("empty").mkdir()
    monkeypatch.setenv("FAULTCHAIN_RULES", "empty")
    status, output = rules("lint", "rules")
    assert status == 0
    assert "empty: warning: There are no rule files here." in output


@pytest.mark.parametrize(
    ("step", "placeholder", "warning"),
    [
        ("message: {matches: 'at (?P<address>.+)'}", "adress", "Did you mean `address`?"),
        ("event: connection_refused", "colour", "write `{a.colour|other text}`"),
        ("level: error", "count", "gives `a` a `count`"),
        ("event: cpu_rose", "colour", "No finding has the field `colour`."),
        ("event: connection_refused", "host", None),
        ("level: error", "colour|none", None),
        ("level: error", "user", None),
        ("level: error, count: 2", "count", None),
        ("where: {colour: red}", "colour", None),
    ],
)
def test_a_placeholder_needs_something_that_gives_its_field(rules, step, placeholder, warning):
    cases = [{"kind": kind, "events": [{"user": "u"}]} for kind in ("match", "near_miss")]
    write_rule(f"{{a: {{{step}}}}}", *cases, says=f"It is {{a.{placeholder}}}.")
    assert (warning or "0 warnings") in rules("lint", "rules")[1]


@pytest.mark.parametrize(
    ("held", "warning"),
    [
        ("{metric: q, value: '> 5'}", "`> 5` is compared as text. Did you mean `{above: 5}`?"),
        ("{metric: q, value: {above: 2 x basline}}", "a metric. Did you mean `baseline`?"),
        ("{rate: 'r_total{code=\"5..\"}', value: {above: 1}}", "For a pattern, use `=~`."),
    ],
)
def test_lint_warns_of_a_test_that_can_never_hold(rules, held, warning):
    write_rule(f"{{a: {{held: {held}}}}}", {"kind": "match", "events": [{"user": "u"}]})
    assert warning in rules("lint", "rules")[1]
