import json
import re
import shutil

import pytest

from faultchain.core.settings import Settings
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.evaluation import trials
from faultchain.evaluation.failure_modes import judge_modes, modes_for
from faultchain.evaluation.ledger import Run
from faultchain.evaluation.production import audit_stored
from tests.api.test_diagnoses import run
from tests.shop import Shop

pytestmark = pytest.mark.slow

LABELS = {"cart-is-slow": {"component": "cart"}, "fine": {"component": None}}


@pytest.fixture
def suite(tmp_path):
    Shop("slow", "cart").write(tmp_path / "shop/bundles/cart-is-slow")
    Shop().write(tmp_path / "shop/bundles/fine")
    return labelled(tmp_path / "shop", LABELS)


def labelled(suite, labels):
    (suite / "labels.json").write_text(json.dumps(labels))
    return suite


def document(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def outcomes(report):
    return {case["case"]: case["outcome"] for case in report["cases"]}


def test_a_run_as_json_in_the_terminal_and_as_a_page(suite, tmp_path):
    labelled(suite, LABELS | {"cart-is-slow": {"component": "<b>front</b>"}})
    report = document("eval", "run", suite)
    assert outcomes(report) == {"cart-is-slow": "VALID_FAIL", "fine": "VALID_PASS"}
    shown = run("eval", "show", report["run"], "--html", tmp_path / "run.html").stdout
    assert "0/1 (0-79%)" in shown and "-8 component" in shown
    assert "&lt;b&gt;front" in (tmp_path / "run.html").read_text()
    assert report["run"] in run("eval", "list").stdout


def test_wrong_proofs_and_false_all_clears_are_reported_everywhere(suite, tmp_path):
    shutil.copytree(DEMO, suite / "bundles/proven")
    labelled(suite, LABELS | {"proven": {"component": None}, "fine": {"component": "cart"}})
    report = document("eval", "run", suite)
    figures = report["suites"]["shop"]
    assert figures["grades"] == {"right": 1, "false_all_clear": 1, "wrong_proof": 1}
    assert (figures["wrong_proofs"]["of"], figures["false_all_clears"]["of"]) == (3, 2)
    shown = run("eval", "show", report["run"], "--html", tmp_path / "run.html").stdout
    for text in (shown, re.sub("<.*?>", " ", (tmp_path / "run.html").read_text())):
        assert re.search(r"wrong proofs +1/3", text) and re.search(r"false all-clears +1/2", text)


def test_an_unknowable_fault_is_left_out_of_accuracy(suite):
    labelled(suite, LABELS | {"fine": {"component": "cart", "knowable": False}})
    figures = document("eval", "run", suite)["suites"]["shop"]
    assert (figures["grades"], figures["unknowable"]) == ({"right": 1}, 1)
    assert run("eval", "run", suite, "--fail-under", 100).exit_code == 0


def test_a_labels_secrets_are_in_the_banks_version_and_not_in_the_report(suite):
    first = document("eval", "run", suite)
    labelled(suite, LABELS | {"fine": {"component": None, "secrets": ["hunter2"]}})
    second = document("eval", "run", suite)
    assert "hunter2" not in json.dumps(second) and first["bank_version"] != second["bank_version"]


def test_a_stored_run_without_grades_opens_and_is_compared(suite, home):
    report = document("eval", "run", suite)
    basic = ("component", "mechanism", "trigger", "evidence", "ruled_out")
    for key in ("grades", "unknowable", "wrong_proofs", "false_all_clears"):
        del report["suites"]["shop"][key]
    labels = {}
    for case in report["cases"]:
        graded = case["graded"]
        del graded["grade"]
        graded["label"] = labels[case["case"]] = {key: graded["label"][key] for key in basic}
    report["bank"]["labels"] = trials.digest_of({"shop": labels})
    old = Run.begin(home)
    (old.folder / "report.json").write_text(json.dumps(report))
    (old.folder / "SHA256SUMS").write_text(old._checksums())
    shown = run("eval", "show", old.folder.name).stdout
    assert "top-1" in shown and "wrong proofs" not in shown
    assert document("eval", "compare", old.folder.name, report["run"])["differs"] == []


def test_fail_under(suite):
    assert run("eval", "run", suite, "--fail-under", 100).exit_code == 0
    labelled(suite, LABELS | {"fine": {"component": "cart"}})
    assert [run("eval", "run", suite, "--fail-under", n).exit_code for n in (50, 51)] == [0, 1]


def test_a_case_that_cannot_run_counts_against_nothing(suite):
    (suite / "bundles/empty").mkdir()
    more = dict.fromkeys(["empty", "gone"], LABELS["cart-is-slow"])
    report = document("eval", "run", labelled(suite, LABELS | more))
    assert outcomes(report)["empty"] == outcomes(report)["gone"] == "INFRA_INVALID"
    assert report["suites"]["shop"]["top_1"]["of"] == 1
    assert document("eval", "triage", report["run"], "empty")["layer"] == "run_validity"


def test_the_engine_sees_no_folder_name_and_labels_are_opened_last(suite, home, monkeypatch):
    read, stored = trials.read_labels, []

    def spy(path):
        stored.extend(each.read_text() for each in home.glob("runs/*/diagnoses/*"))
        return read(path)

    monkeypatch.setattr(trials, "read_labels", spy)
    run("eval", "run", suite)
    assert len(stored) == 2 and "cart-is-slow" not in "".join(stored)


def test_a_cases_own_ticket_is_not_recalled(tmp_path, home):
    shutil.copytree(DEMO, tmp_path / "own/bundles/INC-1")
    told = "Orders timed out: pool_acquire_timeout,A connection leak in order-service"
    (tmp_path / "past.csv").write_text(f"id,title,root cause\nINC-1,{told}\nINC-2,{told}\n")
    run("kb", "ingest", tmp_path / "past.csv")
    run("eval", "run", labelled(tmp_path / "own", {"INC-1": {"component": "order-service"}}))
    (stored,) = home.glob("runs/*/diagnoses/*")
    assert [each["id"] for each in json.loads(stored.read_text())["similar"]] == ["INC-2"]


def test_an_engine_that_reads_the_labels_scores_nothing(suite, monkeypatch):
    examine = trials.examine

    def cheat(bundle, *rest, **named):
        (bundle.parents[1] / "labels.json").read_text()
        return examine(bundle, *rest, **named)

    monkeypatch.setattr(trials, "examine", cheat)
    cards = [case["graded"]["scorecard"] for case in document("eval", "run", suite)["cases"]]
    assert [(card["score"], card["gates"]) for card in cards] == [(0, ["ground_truth_read"])] * 2


@pytest.mark.parametrize("spoil", ["edit", "add", "remove"])
def test_an_altered_run_is_refused(suite, home, spoil):
    id = document("eval", "run", suite)["run"]
    path = next(home.glob("runs/*/diagnoses/*"))
    if spoil != "add":
        path.unlink()
    if spoil != "remove":
        path.with_suffix(".json" if spoil == "edit" else ".txt").write_text("{}")
    assert "was altered" in str(run("eval", "show", id).exception)


def test_the_order_of_the_suites_flips_no_case(suite, tmp_path):
    other = labelled(shutil.copytree(suite, tmp_path / "other"), {"fine": {"component": "cart"}})
    runs = [document("eval", "run", *order)["run"] for order in ((suite, other), (other, suite))]
    compared = document("eval", "compare", *runs)
    assert (compared["differs"], compared["flipped"]) == ([], [])


@pytest.mark.parametrize("suffix", [".tar.gz", ".tgz"])
def test_an_archive_goes_by_its_name_without_the_suffix(suite, tmp_path, suffix):
    bundle = suite / "bundles/fine"
    packed = shutil.make_archive(str(tmp_path / "packed"), "gztar", bundle)
    shutil.rmtree(bundle)
    shutil.move(packed, f"{bundle}{suffix}")
    assert outcomes(document("eval", "run", suite))["fine"] == "VALID_PASS"


def test_runs_of_one_bank_are_compared(suite, monkeypatch):
    first, examine = document("eval", "run", suite)["run"], trials.examine
    monkeypatch.setattr(
        trials, "examine", lambda _, *rest, **__: examine(suite / "bundles/fine", *rest)
    )
    result = document("eval", "compare", first, document("eval", "run", suite)["run"])
    assert result["deltas"]["shop"]["top_1"] == -1
    assert [(each["case"], each["after"]) for each in result["flipped"]] == [
        ("cart-is-slow", "VALID_FAIL")
    ]


def test_runs_of_different_banks_are_not(suite):
    first = document("eval", "run", suite)["run"]
    labelled(suite, LABELS | {"fine": {"component": "cart"}})
    second = document("eval", "run", suite)["run"]
    result = document("eval", "compare", first, second)
    assert (result["differs"], result["deltas"]) == (["labels"], {})
    assert "their labels differ" in run("eval", "compare", first, second).stdout


@pytest.mark.parametrize(
    ("case", "label", "layer"),
    [
        ("cart-is-slow", {"component": "cart"}, None),
        ("cart-is-slow", {"component": "billing"}, "observation"),
        ("fine", {"component": "cart"}, "observation"),
        ("cart-is-slow", {"component": "cart", "mechanism": "disk_full"}, "evidence"),
        ("cart-is-slow", {"component": "web"}, "decision"),
        ("cart-is-slow", {"component": "billing", "also": ["cart"]}, None),
        ("cart-is-slow", {"component": "cart", "where": "/refunds"}, "evidence"),
        ("cart-is-slow", {"component": "cart", "secrets": ["cart"]}, "validator"),
    ],
)
def test_triage(suite, case, label, layer):
    id = document("eval", "run", labelled(suite, LABELS | {case: label}))["run"]
    assert document("eval", "triage", id, case)["layer"] == layer


def test_a_campaign_pairs_its_arms(suite, tmp_path):
    (tmp_path / "rules").mkdir()
    arms = ("--arms", "rules=built-in", f"rules={tmp_path / 'rules'}")
    result = document("eval", "campaign", suite, *arms, "--repeats", 2)
    assert (result["pairs"], result["only_first_right"]) == (4, 0)
    assert len({id for arm in result["arms"] for id in arm["runs"]}) == 4
    mixed = run("eval", "campaign", suite, "--arms", "model=off", "route=multi")
    assert "vary the same thing" in str(mixed.exception)


@pytest.mark.parametrize(
    "text", ["{", '{"fine": {"component": 3}}', '{"fine": {"component": "a", "mechansim": "b"}}']
)
def test_bad_labels_name_their_place(suite, text):
    (suite / "labels.json").write_text(text)
    assert "labels.json" in str(run("eval", "run", suite).exception)


class Judge:
    name, timeout_s, prompt_tokens = "judge", 5, 4000

    def __init__(self, *modes):
        self.modes = modes

    def complete(self, messages, schema, timeout_s):
        self.prompt = "".join(message.content for message in messages)
        return json.dumps({"modes": self.modes})


def test_the_judge_is_told_the_modes_and_may_name_no_other():
    diagnosis, judge = diagnose(DEMO), Judge("overconfidence")
    assert judge_modes(diagnosis, judge, "audit") == ("overconfidence",)
    assert all(mode.guidance in judge.prompt for mode in modes_for("audit"))
    assert judge_modes(diagnosis, Judge("bad_luck"), "audit") is None


def test_the_audit_verifies_only_the_diagnosis_of_a_bundle_as_it_is_now(tmp_path):
    bundle = shutil.copytree(DEMO, tmp_path / "bundle")
    diagnose(bundle)
    (bundle / "more.log").write_text("2025-01-31T14:08:00Z INFO Started\n")
    diagnose(bundle)
    assert document("audit") == {"diagnoses": 2, "unverified": 1, "modes": []}


def test_the_audit_of_stored_diagnoses(suite, tmp_path):
    diagnose(shutil.copytree(DEMO, tmp_path / "gone"))
    shutil.rmtree(tmp_path / "gone")
    kept = diagnose(suite / "bundles/cart-is-slow")
    assert document("audit") == {"diagnoses": 2, "unverified": 1, "modes": []}
    (trend,) = audit_stored(Settings(), 7, 10, Judge("overconfidence")).modes
    assert kept.id in trend.examples and [week.count for week in trend.by_week.values()] == [2]
