"""Lints rules, knowing the findings that the detectors declare."""

from faultchain.matchers.authoring.lint import DeclaredFindings, LintMessage, lint
from faultchain.matchers.authoring.suites import Workspace
from faultchain.telemetry.detectors.registry import ADDED_FIELDS, declared_findings, detectors


def lint_workspace(workspace: Workspace) -> list[LintMessage]:
    """Every problem in a workspace, given the built-in detectors and those of the plugins."""
    return lint(workspace, findings_for_lint())


def findings_for_lint() -> DeclaredFindings:
    """The names and fields of the findings that the detectors declare."""
    registry = detectors()
    listing = [each for each in registry.parts.values() if not (each.needs and each.needs.is_state)]
    return DeclaredFindings(
        names=frozenset(declared_findings()),
        with_known_fields=frozenset(name for each in listing for name in each.findings),
        fields=frozenset(ADDED_FIELDS).union(*(each.fields for each in listing)),
        failures=[error for _, error in registry.failures],
    )
