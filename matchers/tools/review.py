"""`rules lint`: the errors that stop a load, and warnings about rules that load but look wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from faultchain.core.documents import Document
from faultchain.core.errors import InputError, RuleError
from faultchain.core.text import did_you_mean
from faultchain.matchers.conditions import captures
from faultchain.matchers.lint import MISSPELT, Findings, searches, templates
from faultchain.matchers.rule import Rule
from faultchain.matchers.search.rows import ATTRIBUTES
from faultchain.matchers.sentences import placeholders
from faultchain.matchers.steps import Search
from faultchain.matchers.tools.cases import Kind
from faultchain.matchers.tools.findings import FINDING_FIELDS, FINDINGS
from faultchain.matchers.tools.suites import Suite, Workspace, is_built_in

_FIVE_KINDS = (
    Kind.MATCH,
    Kind.OTHER_WORDS,
    Kind.MISSING_LINK,
    Kind.WRONG_ORDER,
    Kind.OTHER_MECHANISM,
)


@dataclass(frozen=True, slots=True, order=True)
class Remark:
    file: str
    line: int
    """0 when it is about the whole file."""
    severity: Literal["error", "warning"]
    message: str

    @classmethod
    def of(cls, problem: InputError, severity: Literal["error", "warning"]) -> "Remark":
        file, _, line = problem.place.rpartition(":")
        message = f"{problem.problem} {problem.fix}".strip()
        if not line.isdigit():
            return cls(problem.place, 0, severity, message)
        return cls(file, int(line), severity, message)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.severity}: {self.message}"


def review(workspace: Workspace) -> list[Remark]:
    try:
        suites = workspace.suites()
    except RuleError as error:
        return sorted({Remark.of(problem, "error") for problem in error.problems})
    library, files = workspace.library(), {file.resolve() for file in workspace.files}
    by_id = defaultdict(list)
    for suite in suites:
        by_id[suite.rule.id].append(suite)
    users = Counter(name for rule in library.rules for name in _events_of(rule))
    users.update(library.lexicon.wordings.keys() | FINDINGS)
    remarks: list[Remark] = []
    for rule in library.rules:
        if (source := library.sources[rule.id]).path.resolve() in files:
            own = [suite for suite in by_id[rule.id] if suite.rule == rule]
            findings = (
                *_event_names(rule, users, own),
                *_field_names(rule),
                *_untested(rule, source, own),
            )
            remarks.extend(Remark.of(source.problem(*each), "warning") for each in findings)
    return sorted(remarks)


def _events_of(rule: Rule) -> set[str]:
    return {name for search in rule.searches() for name in search.event}


def _event_names(rule: Rule, users: Counter[str], suites: list[Suite]) -> Findings:
    """Records may carry any name, so a new one is suspect only when it is nearly a known one."""
    tested = {event.event for suite in suites for case in suite.cases for event in case.events}
    new = {name for name in _events_of(rule) if users[name] == 1}
    for spot, search in searches(rule):
        for name in search.event:
            if name in new - tested and (
                advice := did_you_mean(name, users.keys() - new, MISSPELT)
            ):
                yield (
                    (*spot, "event"),
                    f"No vocabulary or other rule has the event `{name}`.{advice}",
                )


def _field_names(rule: Rule) -> Findings:
    """A misspelt field of a finding is just missing, so its test or its sentence fails quietly."""
    used = [
        ((*spot, "where", name), search, name)
        for spot, search in searches(rule)
        for name in search.where
    ]
    used += [
        (spot, rule.steps[step], name)
        for spot, template in templates(rule)
        for step, name in placeholders(template or "")
        if name and step in rule.steps
    ]
    for spot, search, name in used:
        if search.event and FINDINGS.issuperset(search.event):
            known = _fields_of(search)
            if name not in known and (advice := did_you_mean(name, known, MISSPELT)):
                yield spot, f"No finding has the field `{name}`.{advice}"


def _fields_of(search: Search) -> set[str]:
    patterns = (pattern for _, condition in search.conditions() for pattern in condition.matches)
    return {*FINDING_FIELDS, *ATTRIBUTES, *(name for each in patterns for name in captures(each))}


def _untested(rule: Rule, source: Document, suites: list[Suite]) -> Findings:
    if lacking := list(_lacking(rule, source, {c.kind for suite in suites for c in suite.cases})):
        yield (), f"`{rule.id}` has no test of kind {' or '.join(lacking)}."


def _lacking(rule: Rule, source: Document, kinds: set[Kind]) -> Iterator[Kind]:
    if rule.ordered and len(rule.required) > 1 and is_built_in(source.path):
        yield from (kind for kind in _FIVE_KINDS if kind not in kinds)
        return
    if not any(kind.must_match for kind in kinds):
        yield Kind.MATCH
    if all(kind.must_match for kind in kinds):
        yield Kind.NEAR_MISS
