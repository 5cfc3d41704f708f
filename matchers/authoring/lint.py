"""`rules lint`: the errors that stop a load, and warnings about rules that load but look wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from faultchain.core.documents import Document
from faultchain.core.errors import InputError, RuleError
from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.text import did_you_mean
from faultchain.graph.topology import CALLS, CONSUMES, PUBLISHES, RUNS_ON
from faultchain.matchers.authoring.cases import Case, CaseKind
from faultchain.matchers.authoring.suites import NO_RULE_FILES, Suite, Workspace, is_built_in
from faultchain.matchers.language.conditions import BASELINE, captures
from faultchain.matchers.language.placeholders import bare_placeholders, placeholders
from faultchain.matchers.language.rule import Rule
from faultchain.matchers.language.steps import Search, Step
from faultchain.matchers.language.validation import MISSPELT, Findings, searches, templates
from faultchain.matchers.loader import yaml_files
from faultchain.matchers.runtime.lexicon import Lexicon
from faultchain.matchers.runtime.rows import ATTRIBUTES

_FIVE_KINDS = (
    CaseKind.MATCH,
    CaseKind.OTHER_WORDS,
    CaseKind.MISSING_LINK,
    CaseKind.WRONG_ORDER,
    CaseKind.OTHER_MECHANISM,
)


HELD_FIELDS = {"metric", "lowest", "highest", "first", "last", "value", "baseline"}
_BOUNDS = {">": "above", ">=": "at_least", "<": "below", "<=": "at_most"}
_COMPARISON = re.compile(r"([<>]=?) *(-?[\d.]+%?)")
_PATTERN_AS_TEXT = re.compile(r'\w+="[^"]*(?:\.[.*+]|\|)[^"]*"')
_RELATIONS = (CALLS, RUNS_ON, PUBLISHES, CONSUMES)


@dataclass(frozen=True, slots=True)
class DeclaredFindings:
    """The findings that a rule may name, and their fields. Rules cannot import the detectors."""

    names: frozenset[str]
    with_known_fields: frozenset[str]
    """Those that have no fields but `fields`. A cluster's facts have others of their own."""
    fields: frozenset[str]
    failures: Sequence[InputError] = ()
    """Of the plugins that did not load, whose findings are missing here."""


@dataclass(frozen=True, slots=True, order=True)
class LintMessage:
    """An error or a warning about one place in a rule file."""

    file: str
    line: int
    """0 when it is about the whole file."""
    severity: Literal["error", "warning"]
    message: str

    @classmethod
    def of(cls, problem: InputError, severity: Literal["error", "warning"]) -> "LintMessage":
        """The message for an input error, with its place split into file and line."""
        file, _, line = problem.place.rpartition(":")
        if not line.isdigit():
            return cls(problem.place, 0, severity, problem.advice)
        return cls(file, int(line), severity, problem.advice)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.severity}: {self.message}"


def lint(workspace: Workspace, declared: DeclaredFindings) -> list[LintMessage]:
    """Lints the workspace, in file and line order. If it cannot load, only the errors that stop it
    are returned.
    """
    try:
        suites = workspace.suites()
    except RuleError as error:
        return sorted({LintMessage.of(problem, "error") for problem in error.problems})
    library, files = workspace.library(), workspace.resolved_files
    by_id = defaultdict(list)
    for suite in suites:
        by_id[suite.rule.id].append(suite)
    users = Counter(name for rule in library.rules for name in _events_of(rule))
    users.update(library.lexicon.wordings.keys() | declared.names)
    remarks = [
        LintMessage(str(place), 0, "warning", " ".join(NO_RULE_FILES))
        for place in workspace.layers
        if not yaml_files(place)
    ]
    remarks += [LintMessage.of(each, "error") for each in declared.failures]
    remarks += [
        LintMessage.of(each.problem, "error" if each.is_left_out else "warning")
        for each in library.unhonoured
        if each.path.resolve() in files
    ]
    for rule in library.rules:
        if (source := library.sources[rule.id]).path.resolve() in files:
            own = [suite for suite in by_id[rule.id] if suite.rule == rule]
            findings = (
                *_event_names(rule, users, own),
                *_field_names(rule, declared),
                *_relations(rule),
                *_counters_as_gauges(rule),
                *_tests_taken_as_text(rule),
                *_unfilled_placeholders(rule, library.lexicon, own, declared),
                *_untested(rule, source, own),
            )
            remarks.extend(LintMessage.of(source.problem(*each), "warning") for each in findings)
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


def _field_names(rule: Rule, declared: DeclaredFindings) -> Findings:
    """A misspelt field of a finding is just missing, so its test or its sentence fails quietly."""
    used = [
        ((*spot, "where", name), search, each)
        for spot, search in searches(rule)
        for name, condition in search.where.items()
        for each in (name, *condition.references)
    ]
    used += [
        (spot, rule.steps[step], name)
        for spot, template in templates(rule)
        for step, name in placeholders(template or "")
        if name and step in rule.steps
    ]
    for spot, search, name in used:
        picks_findings = search.event and declared.with_known_fields.issuperset(search.event)
        if picks_findings and name not in (known := declared.fields | _own_fields(search)):
            yield spot, f"No finding has the field `{name}`.{did_you_mean(name, known, MISSPELT)}"


def _relations(rule: Rule) -> Findings:
    """A topology may have relations of its own."""
    for spot, search in searches(rule):
        name = place.relation if (place := search.place(rule.first)) else None
        if name and name not in _RELATIONS and (advice := did_you_mean(name, _RELATIONS)):
            yield (*spot, "on"), f"`{name}` is no built-in relation.{advice}"


def _counters_as_gauges(rule: Rule) -> Findings:
    """A running total always rises, and its ratio is that of the process's whole life."""
    for spot, search in searches(rule):
        for name in search.held.metric if search.held and search.held.is_computed else ():
            if load_metric_kinds().meaning(name).counter:
                yield (*spot, "held"), f"`{name}` is named like a counter. Did you mean `rate`?"


def _tests_taken_as_text(rule: Rule) -> Findings:
    """These load, and then never hold."""
    for spot, search in searches(rule):
        held = search.held
        tests = {("where", name): each for name, each in search.where.items()}
        tests |= {("held", "value"): held.value} if held and held.value else {}
        for key, test in tests.items():
            for found in filter(None, (_COMPARISON.fullmatch(str(e)) for e in test.choices)):
                meant = f"{{{_BOUNDS[found[1]]}: {found[2]}}}"
                yield (*spot, *key), f"`{found[0]}` is compared as text. Did you mean `{meant}`?"
        for name in held.limits if held else ():
            if advice := did_you_mean(name, [BASELINE], MISSPELT):
                yield (*spot, "held", "value"), f"`{name}` is taken for a metric.{advice}"
        for name in (name for each in (held.quantities if held else ()) for name in each.names):
            if odd := _PATTERN_AS_TEXT.search(name):
                yield (*spot, "held"), f"`{odd[0]}` is compared as text. For a pattern, use `=~`."


def _own_fields(search: Search) -> set[str]:
    """Those that every event has, and those that the search makes itself."""
    patterns = (pattern for _, condition in search.conditions() for pattern in condition.matches)
    made = {"count"} if isinstance(search, Step) and search.count > 1 else set()
    return {*ATTRIBUTES, *made, *(name for each in patterns for name in captures(each))}


def _unfilled_placeholders(
    rule: Rule, lexicon: Lexicon, suites: list[Suite], declared: DeclaredFindings
) -> Findings:
    """A record may have any field, so one is believed if the rule or a test of it names it."""
    cases = [case for suite in suites for case in suite.cases]
    for spot, template in templates(rule):
        for step, name in bare_placeholders(template or ""):
            # A cluster's fact or a change comes with a name, and with fields that are its own.
            if not name or not lexicon.wordings.keys() >= set(rule.steps[step].event):
                continue
            given, key = _fields_given(rule, step, lexicon, declared), name.removeprefix("fields.")
            if given.isdisjoint((name, key)) and not any(_may_have(case, key) for case in cases):
                advice = did_you_mean(name, given, MISSPELT) or (
                    f" If only some records have it, write `{{{step}.{name}|other text}}`."
                )
                yield spot, f"No pattern, condition or test gives `{step}` a `{name}`.{advice}"


def _fields_given(rule: Rule, name: str, lexicon: Lexicon, declared: DeclaredFindings) -> set[str]:
    step = rule.steps[name]
    given = {*_own_fields(step), *step.where, *step.by, *filter(None, [step.distinct])}
    given |= {key.field for key in step.joins()} | rule.fields_read(name)
    for wording in (each for event in step.event for each in lexicon.wordings.get(event, ())):
        given |= {*wording.fields, *captures(wording.matches or "")}
    given |= {name for condition in step.where.values() for name in condition.references}
    if step.held:
        return given | HELD_FIELDS | set(step.held.by or ())
    return given | (declared.fields if step.strength else set())


def _may_have(case: Case, field: str) -> bool:
    outer = field.partition(".")[0]
    keys = {key for each in case.events for key in (*each.fields, *(each.model_extra or ()))}
    texts = str(case.logs) + "".join(each.metric for each in case.metrics)
    return bool(case.files) or outer in texts or not keys.isdisjoint((field, outer))


def _untested(rule: Rule, source: Document, suites: list[Suite]) -> Findings:
    if lacking := list(_lacking(rule, source, {c.kind for suite in suites for c in suite.cases})):
        yield (), f"`{rule.id}` has no test of kind {' or '.join(lacking)}."


def _lacking(rule: Rule, source: Document, kinds: set[CaseKind]) -> Iterator[CaseKind]:
    if rule.ordered and len(rule.required) > 1 and is_built_in(source.path):
        yield from (kind for kind in _FIVE_KINDS if kind not in kinds)
        return
    if not any(kind.must_match for kind in kinds):
        yield CaseKind.MATCH
    if all(kind.must_match for kind in kinds):
        yield CaseKind.NEAR_MISS
