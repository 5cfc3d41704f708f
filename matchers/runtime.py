"""Runs a library of rules over a timeline."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from faultchain.core.text import listed
from faultchain.core.times import Window
from faultchain.matchers.loader import Library
from faultchain.matchers.match import JudgedAbsence, Link, Match, Outcome, Result
from faultchain.matchers.rule import Rule
from faultchain.matchers.search.index import Index
from faultchain.matchers.search.lanes import TooMuchWorkError
from faultchain.matchers.search.sequence import Sequence
from faultchain.matchers.telling import merge
from faultchain.matchers.timeline import Timeline

__all__ = ["JudgedAbsence", "Link", "Match", "Outcome", "Result", "run_rules"]


def run_rules(library: Library, timeline: Timeline, window: Window | None = None) -> Outcome:
    """Only matches that touch `window` are returned, though all of the timeline is read."""
    index = Index(timeline, library.lexicon)
    found: dict[tuple[str, str], Match] = {}
    caps: list[str] = []
    for rule in library.rules:
        if all(map(index.may_have, rule.required.values())):
            found.update(((rule.id, m.entity), m) for m in _run(rule, index, window, caps))
    matches: list[Match] = []
    unknown: list[Match] = []
    for match in found.values():
        others = [
            found[key] for other in match.rule.unless if (key := (other, match.entity)) in found
        ]
        if any(not _doubt(other) for other in others):
            continue
        (unknown if others or _doubt(match) else matches).append(match)
    gaps = (*_gaps(filter(_doubt, unknown)), *caps)
    return Outcome(tuple(matches), tuple(unknown), gaps, tuple(rule.id for rule in library.rules))


def _run(rule: Rule, index: Index, window: Window | None, caps: list[str]) -> list[Match]:
    if not all(len(index.select(step)) for step in rule.required.values()):
        return []
    advice = "A shorter window or one more join key would narrow the search."
    try:
        sequence = Sequence(rule, index, window)
        found = sequence.run()
        matches = list(merge(sequence, found)) if found else []
    except TooMuchWorkError:
        caps.append(f"Rule {rule.id} hit its cap on work, and gave no result. {advice}")
        return []
    if sequence.capped:
        caps.append(
            f"Rule {rule.id} hit its cap on work: {sequence.capped:,} of {len(sequence.starts):,}"
            f" starts were not followed to the end, so it may have missed a match. {advice}"
        )
    return matches


def _doubt(match: Match) -> str | None:
    return next((each.fact for each in match.absences if each.result == Result.UNKNOWN), None)


def _gaps(unknown: Iterable[Match]) -> Iterator[str]:
    for rule_id, group in groupby(unknown, lambda match: match.rule.id):
        matches = list(group)
        entities = listed([match.entity for match in matches], 1)
        yield f"Rule {rule_id} is undecided for {entities}, as {_doubt(matches[0])}."
