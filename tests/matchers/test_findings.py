"""What `rules lint` knows of findings, against the detectors, the library and the manual."""

import re
from pathlib import Path

import pytest

from faultchain.core.mechanisms import known_mechanisms
from faultchain.core.metric_kinds import FALLING, MetricKind
from faultchain.engine.authoring.rule_lint import findings_for_lint, lint_workspace
from faultchain.matchers.authoring.suites import Workspace
from faultchain.matchers.loader import BUILT_IN
from faultchain.matchers.runtime.rows import ATTRIBUTES
from faultchain.telemetry import detectors
from faultchain.telemetry.detectors.metrics import EITHER_WAY

DECLARED = findings_for_lint()
FINDINGS, FINDING_FIELDS = DECLARED.with_known_fields, DECLARED.fields
MANUAL = (Path(__file__).parents[2] / "docs/reference/library.md").read_text("utf-8")
IN_MANUAL = set(re.findall(r"`(\w+)`", MANUAL))


def warnings(folder, step, says="It is so."):
    rule = f"id: mine\nmechanism: overload\nsteps:\n  one: {step}\nsays: '{says}'\n"
    (folder / "mine.yaml").write_text(rule)
    remarks = lint_workspace(Workspace.of([folder]))
    return [f"{each.line}: {each.message}" for each in remarks if "no test" not in each.message]


def test_each_kind_of_metric_has_its_finding():
    kinds = set(MetricKind) - {MetricKind.IGNORED, MetricKind.LIMIT, MetricKind.SUCCESS}
    names = {f"{kind}_rose" for kind in kinds - set(FALLING)}
    names |= {f"{kind}_fell" for kind in kinds & {*FALLING, *EITHER_WAY}}
    assert names - FINDINGS == set()


def test_each_finding_that_a_detector_names_is_known():
    code = " ".join(
        file.read_text("utf-8") for file in Path(detectors.__file__).parent.glob("*.py")
    )
    names = re.findall(r'\bname="(\w+)"|"(\w+_(?:rose|fell|slowed|steady))"', code)
    assert {given or spelt for given, spelt in names} - FINDINGS == set()


def test_each_fact_of_a_cluster_that_the_manual_lists_is_declared():
    table = MANUAL[MANUAL.index("| Workloads |") :].partition("\n\n")[0]
    cells = " ".join(row.split("|")[2] for row in table.splitlines())
    assert set(re.findall(r"`(\w+)`", cells)) == DECLARED.names - FINDINGS


def test_built_in_rules_ask_findings_only_for_fields_that_they_have():
    searches = (each for rule in Workspace.of([]).library().rules for each in rule.searches())
    asked = {
        name
        for each in searches
        if each.event and FINDINGS.issuperset(each.event)
        for name in each.where
    }
    assert asked - FINDING_FIELDS - ATTRIBUTES.keys() == set()


def test_the_manual_names_each_finding_and_field():
    assert sorted((DECLARED.names | FINDING_FIELDS) - IN_MANUAL) == []


def test_the_manual_names_each_mechanism_that_is_not_a_clusters():
    library = Workspace.of([]).library()
    mechanisms = {
        rule.mechanism
        for rule in library.rules
        if library.sources[rule.id].path.parent != BUILT_IN / "kubernetes"
    }
    assert mechanisms <= known_mechanisms().keys()
    assert mechanisms - IN_MANUAL == set()


def test_a_finding_that_no_built_in_rule_uses_is_known(tmp_path):
    assert warnings(tmp_path, "{event: calls_unanswered}") == []
    assert warnings(tmp_path, "{event: calls_unanswerd}") == [
        "4: No vocabulary or other rule has the event `calls_unanswerd`."
        " Did you mean `calls_unanswered`?"
    ]


def test_a_misspelt_field_is_noticed_in_a_condition_and_in_a_sentence(tmp_path):
    step = "{event: cpu_rose, where: {at_capcity: true}}"
    assert warnings(tmp_path, step, "It is at {one.obseved}.") == [
        "4: No finding has the field `at_capcity`. Did you mean `at_capacity`?",
        "5: No finding has the field `obseved`. Did you mean `observed`?",
    ]


@pytest.mark.parametrize(
    "step",
    [
        "{event: job_failed}",
        "{event: [errors_rose, job_failed]}",
        "{event: error_logs_rose, message: {matches: 'in (?P<operations>.+)'}}",
    ],
)
def test_a_record_or_a_pattern_may_have_any_field(tmp_path, step):
    assert warnings(tmp_path, step, "It failed in {one.operations}.") == []
