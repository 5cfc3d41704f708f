"""Linting and testing rules that arrive as text, beside the server's own library."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel, ConfigDict

from faultchain.core.documented import Documented
from faultchain.core.errors import InputError, RuleError
from faultchain.core.settings import Settings
from faultchain.engine.authoring.rule_lint import lint_workspace
from faultchain.engine.authoring.rule_tests import run_cases
from faultchain.matchers.authoring.lint import LintMessage
from faultchain.matchers.authoring.suites import Workspace
from faultchain.matchers.authoring.testing import CaseResult
from faultchain.matchers.loader import BUILT_IN
from faultchain.service.paths import without_paths


class RuleText(Documented, BaseModel):
    """A rule to check, and its tests if it has any, as YAML text."""

    model_config = ConfigDict(extra="forbid")

    rule: str
    """The YAML of a rule file. Messages call it rule.yaml."""
    tests: str | None = None
    """The YAML of its test cases. Messages call it rule.test.yaml."""


@dataclass(frozen=True, slots=True)
class RuleReport:
    """The result of linting or testing a rule."""

    passed: bool
    """There is no error, and no case failed."""
    remarks: list[LintMessage] = field(default_factory=list)
    cases: list[CaseResult] = field(default_factory=list)


def lint_rule(settings: Settings, text: RuleText) -> RuleReport:
    """Lints a rule that was sent as text, beside the server's own rules."""
    with _workspace(settings, text) as workspace:
        return _report(settings, workspace, lint_workspace(workspace), [])


def run_rule_tests(settings: Settings, text: RuleText) -> RuleReport:
    """Runs the test cases sent with a rule, or lints it if it does not load. Raises `InputError` if
    there are no cases.
    """
    with _workspace(settings, text) as workspace:
        try:
            cases = run_cases(workspace, settings)
        except RuleError:
            return _report(settings, workspace, lint_workspace(workspace), [])
        if not cases:
            raise InputError("tests", "There are no test cases.", "See docs/reference/rules.md.")
        return _report(settings, workspace, [], cases)


@contextmanager
def _workspace(settings: Settings, text: RuleText) -> Iterator[Workspace]:
    with TemporaryDirectory(prefix="faultchain-") as folder:
        for name, content in (("rule.yaml", text.rule), ("rule.test.yaml", text.tests)):
            if content is not None:
                Path(folder, name).write_text(content, encoding="utf-8")
        yield replace(Workspace.of([Path(folder)], settings.rules), was_sent=True)


def _report(
    settings: Settings, workspace: Workspace, remarks: list[LintMessage], cases: list[CaseResult]
) -> RuleReport:
    def plain(text: str) -> str:
        return without_paths(text, settings, workspace.files[0], BUILT_IN)

    return RuleReport(
        all(each.severity != "error" for each in remarks) and all(each.passed for each in cases),
        [replace(each, file=plain(each.file), message=plain(each.message)) for each in remarks],
        [replace(each, file=plain(each.file), message=plain(each.message)) for each in cases],
    )
