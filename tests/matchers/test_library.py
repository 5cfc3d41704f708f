"""Every built-in rule against the cases beside it."""

import pytest

from faultchain.core.settings import Settings
from faultchain.engine.authoring.rule_lint import lint_workspace
from faultchain.engine.authoring.rule_tests import run_cases
from faultchain.matchers.authoring.suites import Workspace
from faultchain.matchers.loader import BUILT_IN


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", sorted({path.parent.name for path in BUILT_IN.glob("*/*.test.yaml")})
)
def test_the_cases_pass(folder):
    results = run_cases(Workspace.of([BUILT_IN / folder]), Settings())
    assert results
    assert not "\n".join(f"{r.rule}: {r.case}: {r.message}" for r in results if not r.passed)


def test_no_rule_lacks_a_kind_of_test_or_has_any_other_lint():
    assert [str(remark) for remark in lint_workspace(Workspace.of([]))] == []
