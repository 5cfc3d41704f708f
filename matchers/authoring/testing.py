"""Judges test cases by the same runtime as a diagnosis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import Self
from xml.etree.ElementTree import Element, SubElement, tostring

import polars as pl

from faultchain.core.times import Window
from faultchain.formats.logs.reader import read_logs
from faultchain.matchers.authoring.cases import Case, CaseKind
from faultchain.matchers.authoring.explain import nearest_miss
from faultchain.matchers.authoring.suites import Suite, Workspace
from faultchain.matchers.known_errors.model import KnownError
from faultchain.matchers.runtime.match import Match
from faultchain.matchers.runtime.run import run_rules
from faultchain.matchers.runtime.timeline import Timeline

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class CaseResult:
    """The outcome of one test case, or of one example of a known error."""

    rule: str
    case: str
    kind: CaseKind
    file: str
    line: int
    passed: bool
    message: str
    """Why it failed."""

    @classmethod
    def of(cls, rule: str, case: str, kind: CaseKind, file: Path, line: int, failure: str) -> Self:
        """The result of a case, which passed if `failure` is empty."""
        return cls(rule, case, kind, str(file), line, not failure, failure)


def run_examples(workspace: Workspace) -> Iterator[CaseResult]:
    """Reads each example of the known errors as a log, and checks that it is taken for its own."""
    library, files = workspace.library(), workspace.resolved_files
    examples = [
        (library.catalogue[id], number, document.path, document.line((*spot, "examples", number)))
        for id, (document, spot) in library.error_sources.items()
        if id in library.catalogue and document.path.resolve() in files
        for number in range(len(library.catalogue[id].examples))
    ]
    texts = ([error.examples[number].encode()] for error, number, *_ in examples)
    if (records := read_logs(texts, "UTC")) is None:
        return
    found = library.catalogue.recognise(records.with_columns(entity="source", time="line"))
    taken_for = records[found["row"]].select("source").hstack(found)
    for source, (error, number, path, line) in enumerate(examples):
        ids = taken_for.filter(source=source)["known_error"].to_list()
        failure = "" if error.id in ids else _mistaken(ids, records.filter(source=source))
        if not (failure or number):
            own = records["source"].is_between(source, source + len(error.examples), "left")
            failure = _pattern_without_example(error, records.filter(own))
        yield CaseResult.of(error.id, f"example {number + 1}", CaseKind.MATCH, path, line, failure)


def _mistaken(ids: list[str], records: pl.DataFrame) -> str:
    if ids:
        return f"It is taken for `{ids[0]}`, whose kind comes first or whose match is longer."
    return f"No pattern matches it. Its message is read as: {' | '.join(records['message'])}"


def _pattern_without_example(error: KnownError, records: pl.DataFrame) -> str:
    texts = pl.concat([records["message"], records["fields"]])
    for written, pattern in zip(error.matches, error.patterns, strict=True):
        if not texts.str.contains(pattern).any():
            return f"No example matches the pattern `{written}`."
    return ""


def why_failed(suite: Suite, case: Case, timeline: Timeline, incident: Window | None) -> str:
    """Runs a test case, and says why it failed; empty if it passed. A match must touch the
    incident, and a miss must hold at any time.
    """
    rule, window = suite.rule, incident if case.kind.must_match else None
    outcome = run_rules(suite.library.only(rule), timeline, window)
    matches = [match for match in outcome.matches if match.rule is rule]
    unknown = [match for match in outcome.unknown if match.rule is rule]
    got = "a match" if matches else "unknown" if unknown else "no match"
    if got != (wanted := _wanted(case.kind)):
        explanation = indent(str(nearest_miss(rule, suite.library, timeline, window)), "  ")
        return f"Expected {wanted}, but got {got}.\n{explanation}"
    return _misworded(case, matches or unknown)


def _wanted(kind: CaseKind) -> str:
    if kind is CaseKind.UNKNOWN:
        return "unknown"
    return "a match" if kind.must_match else "no match"


def _misworded(case: Case, found: Sequence[Match]) -> str:
    """Where what was found does not blame or say what the case expects."""
    blamed = sorted(match.entity for match in found)
    if case.blames and blamed != sorted(case.blames):
        return (
            f"Expected it to blame {', '.join(case.blames)}, not {', '.join(blamed) or 'nobody'}."
        )
    said = "\n".join(sentence for match in found for sentence in _sentences(match))
    if unsaid := next((piece for piece in case.says if piece not in said), None):
        return f"Expected it to say `{unsaid}`. It says:\n{indent(said, '  ')}"
    return ""


def _sentences(match: Match) -> Iterator[str]:
    yield match.says
    yield from (link.sentence for link in match.links)
    yield from (absence.fact for absence in match.absences)
    yield from filter(None, (*match.next_checks, match.confirm))
    yield from (text for each in match.recovery for text in (each.says, each.command) if text)


def junit(results: Sequence[CaseResult]) -> str:
    """The results as a JUnit XML report, with one test suite for each rule."""

    def counts(some: Sequence[CaseResult]) -> dict[str, str]:
        return {"tests": str(len(some)), "failures": str(sum(not each.passed for each in some))}

    root = Element("testsuites", counts(results))
    for rule, group in groupby(results, lambda result: result.rule):
        own = list(group)
        suite = SubElement(root, "testsuite", counts(own), name=rule)
        for result in own:
            names = {"classname": rule, "name": result.case}
            case = SubElement(suite, "testcase", names, file=result.file, line=str(result.line))
            if not result.passed:
                headline = result.message.partition("\n")[0]
                SubElement(case, "failure", message=headline).text = result.message
    return _NOT_XML.sub(" ", tostring(root, "unicode")) + "\n"
