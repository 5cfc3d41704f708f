"""What a CRE does to a diagnosis, and the commands on CREs."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from benchmarks.cre import tally
from faultchain.api.cli.app import app
from faultchain.api.web.pages import diagnosis_page
from faultchain.core.settings import Settings
from faultchain.engine.evidence.exhibits import Exhibits
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.matchers.loader import load_library
from tests.matchers.cre.writing import cre_text, log

pytestmark = pytest.mark.slow

SEQUENCE = (
    "{sequence: {window: 1m, event: {source: cre.log.ledger},"
    " order: [journal segment sealed, cannot book into sealed segment], negate: [reopened]}}"
)
ABOUT = {
    "title": "Bookings go to a sealed segment",
    "severity": 1,
    "cause": "Version 4 seals {entity} after 900 <b>seconds</b>.",
    "mitigation": "- Set [bold]seal_after[/bold] to 3600\x1b[2J\n- Restart it",
    "references": ["javascript:alert(1)"],
}
BROKEN = ("0 INFO journal segment sealed", "5 ERROR cannot book into sealed segment 7")


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), env={"COLUMNS": "200"})


@pytest.fixture
def cres(tmp_path):
    (folder := tmp_path / "cres").mkdir()
    (folder / "sealed.yaml").write_text(cre_text(SEQUENCE, **ABOUT))
    return folder


@pytest.fixture
def diagnosed(tmp_path, cres):
    def diagnosed(*lines, name="test.log"):
        (tmp_path / name).write_text(log(*lines))
        return diagnose([tmp_path / name], Settings(rules=[cres]))

    return diagnosed


def test_it_leads_as_a_suspect_where_no_rule_names_a_mechanism(diagnosed):
    diagnosis = diagnosed(*BROKEN)
    assert diagnosis.status == "suspected"
    assert "Bookings go to a sealed segment in test" in diagnosis.summary
    assert diagnosis.summary.endswith("It matches CRE-1.")
    assert (diagnosis.candidates[0].mechanism, diagnosis.rules.matched) == ("cre_1", ("cre-1",))
    (problem,) = diagnosis.known_problems
    assert (problem.cause, problem.mitigation) == (ABOUT["cause"], ABOUT["mitigation"])
    lines = {each.id: each.source.lines for each in diagnosis.evidence}
    assert [lines[id] for id in problem.evidence] == [(1,), (2,)]
    assert {e.kind for e in diagnosis.validation.checks if e.result == "failed"} == {"sufficiency"}
    assert not diagnosis.candidates[0].recovery


def test_its_words_stay_text_in_the_terminal_and_on_the_page(diagnosed):
    diagnosis = diagnosed(*BROKEN)
    shown, page = command("show", diagnosis.id).stdout, diagnosis_page(diagnosis, Exhibits())
    for text in ("CRE-1: Bookings", ABOUT["cause"], "[bold]seal_after[/bold]"):
        assert text in shown
    assert "\x1b[2J" not in shown
    assert all(e in page for e in ("900 &lt;b&gt;seconds", "- Restart it", "javascript:alert"))
    assert 'href="javascript' not in page


def test_it_stands_beside_a_known_error(diagnosed):
    diagnosis = diagnosed(*BROKEN, "6 ERROR write /data/7: No space left on device")
    assert [each.mechanism for each in diagnosis.candidates] == ["disk_full"]
    assert [each.id for each in diagnosis.known_problems] == ["CRE-1"]


def test_a_loose_one_leads_only_on_the_product_that_it_is_for(diagnosed, cres):
    rule = "{set: {event: {source: cre.log.ledger-server}, match: [sealed]}}"
    (cres / "sealed.yaml").write_text(cre_text(rule, **ABOUT))
    elsewhere = diagnosed(*BROKEN)
    assert elsewhere.candidates[0].mechanism == "unclassified"
    assert not elsewhere.known_problems[0].specific
    assert diagnosed(*BROKEN, name="ledger.log").candidates[0].mechanism == "cre_1"


def test_one_of_low_severity_raises_no_alarm(diagnosed, cres):
    (cres / "sealed.yaml").write_text(cre_text(SEQUENCE, **ABOUT | {"severity": 3}))
    diagnosis = diagnosed(*(line.replace("ERROR", "INFO") for line in BROKEN))
    assert not diagnosis.status.names_a_cause
    assert "test matches CRE-1" in diagnosis.summary


def test_one_that_matched_as_often_in_the_baseline_raises_no_alarm(tmp_path, cres):
    (logs := tmp_path / "bundle/logs").mkdir(parents=True)
    said = "INFO journal segment sealed, cannot book into sealed segment"
    (logs / "ledger.log").write_text(log(*(f"{at} {said}" for at in range(0, 1200, 10))))
    (logs.parent / "incident.json").write_text('{"start": "2025-03-01T10:10:00Z"}')
    diagnosis = diagnose(logs.parent, Settings(rules=[cres]))
    assert diagnosis.status == "no_anomaly"
    assert not diagnosis.known_problems[0].new


def test_it_changes_nothing_of_a_proof(cres):
    rule = "{set: {event: {source: cre.log.order}, match: [{regex: '.'}]}}"
    (cres / "all.yaml").write_text(cre_text(rule, id="CRE-2"))
    plain, loaded = diagnose(DEMO), diagnose(DEMO, Settings(rules=[cres]))
    assert plain.status == "diagnosed"
    assert "cre-2" in loaded.rules.matched
    kept = {"status", "summary", "candidates", "confidence", "ruled_out", "gaps", "policy"}
    assert loaded.model_dump(include=kept) == plain.model_dump(include=kept)


def test_secrets_are_not_quoted(diagnosed, cres):
    (cres / "all.yaml").write_text(cre_text("{set: {match: [ledger]}}", id="CRE-2"))
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "ledger"}}
    for line in (
        "0 INFO ledger password=hunter22",
        json.dumps(secret | {"data": {"a": "hunter22"}}),
    ):
        diagnosis = diagnosed(line)
        assert "cre-2" in diagnosis.rules.matched
        assert "hunter22" not in diagnosis.model_dump_json()


def test_one_that_cannot_run_is_a_gap_and_fails_lint_and_its_test(diagnosed, cres):
    (cres / "other").mkdir()
    (cres / "other/b.yaml").write_text(cre_text("{set: {match: [{promql: {}}]}}", id="CRE-2"))
    (cres / "other/test.log").write_text(log(*BROKEN))
    said = "CRE-2 was not run: `promql` is not supported, since it needs a Prometheus server."
    diagnosis = diagnosed(*BROKEN)
    assert f"{said} (b.yaml:3)" in diagnosis.gaps
    assert diagnosis.rules.matched == ("cre-1",)
    for name in ("lint", "test"):
        result = command("rules", name, cres)
        assert result.exit_code == 1
        assert said in result.stdout


def test_rules_test_runs_the_logs_beside_it(cres):
    (cres / "test.log").write_text(log(*BROKEN))
    (cres / "test-fp.log").write_text(log(*BROKEN, "2 INFO reopened"))
    assert "1 rule: 2 passed, 0 failed" in command("rules", "test", cres).stdout
    shutil.copy(cres / "test.log", cres / "test-fp.log")
    result = command("rules", "test", cres / "sealed.yaml")
    assert result.exit_code == 1
    assert "cre-1: test-fp.log\nExpected no match, but got a match." in result.stdout


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (BROKEN, "It matches, and blames test"),
        (BROKEN[:1], "It stops at `order[1]`: no log has `cannot book into sealed segment`."),
        (("90 INFO journal segment sealed", BROKEN[1]), "sealed segment`) within 60 s"),
        (
            (*BROKEN, "2 INFO reopened"),
            "veto: 2025-03-01 10:00:02 UTC test: INFO reopened (test.log:3)",
        ),
    ],
)
def test_explain_says_what_stops_it(cres, lines, said):
    (cres / "test.log").write_text(log(*lines))
    assert said in command("rules", "explain", "CRE-1", cres / "test.log", "--rules", cres).stdout


def test_list_and_replay_know_it(cres, tmp_path):
    listed = command("rules", "list", "--json", "--rules", cres).stdout.splitlines()
    assert json.loads(listed[-1])["id"] == "cre-1"
    (tmp_path / "test.log").write_text(log(*BROKEN))
    diagnose([tmp_path / "test.log"])
    replayed = command("rules", "replay", "--rules", cres).stdout
    assert "now  suspected: cre_1 in test (matches CRE-1)" in replayed


def test_prequels_library_loads_whole(shared):
    library = load_library([shared / "samples/cre"])
    assert len(library.cres) > 150
    assert not [each for each in library.unhonoured if each.is_left_out]


@pytest.mark.full
def test_prequels_cres_match_their_own_logs(shared, home):
    result = tally(shared / "samples/cre", home)
    assert all(log.name == "test.log" for log in result.wrong)
    assert len(result.wrong) <= 0.03 * result.logs["test.log"]
