"""Runs CREs over a bundle's records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from faultchain.core.frames import TIME
from faultchain.core.text import listed
from faultchain.core.times import Window
from faultchain.matchers.cre.entries import LogEntries
from faultchain.matchers.cre.model import Cre, Group
from faultchain.matchers.cre.search import CreSearch, TermHits
from faultchain.matchers.language.steps import Role
from faultchain.matchers.runtime.join_index import micros
from faultchain.matchers.runtime.match import Match, MatchLink


@dataclass(frozen=True, slots=True)
class CreMatch:
    """All the matches of one CRE that begin on one entity, told through one of them."""

    cre: Cre
    match: Match
    in_window: bool
    is_open: bool
    """A window of negation reaches beyond the log."""


def entries_for(cres: Sequence[Cre], records: pl.DataFrame) -> LogEntries:
    """Cuts the records into log entries, ready for all the tests of these CREs."""
    tests = {test for cre in cres for test in cre.group.line_tests(negated=True)}
    return LogEntries(records, tests)


def run_cres(
    cres: Sequence[Cre], records: pl.DataFrame, window: Window
) -> tuple[list[CreMatch], list[str]]:
    """The matches at any time, told through one in the window if there is one; and the gaps."""
    entries = entries_for(cres, records)
    matches: list[CreMatch] = []
    gaps: list[str] = []
    for cre in cres:
        search = CreSearch(entries)
        hits = search.hits(cre.group)
        matches += told(cre, hits, entries, window)
        gaps += doubts(cre, hits, search)
    return matches, gaps


def told(cre: Cre, hits: TermHits, entries: LogEntries, window: Window) -> Iterator[CreMatch]:
    """One match for each entity that hits begin on. It cites a hit in the window, if any."""
    if not len(hits):
        return
    starts, ends = entries.times[hits.first], entries.times[hits.last]
    inside = (starts >= micros(window.start)) & (ends <= micros(window.end))
    entities = entries.column("entity", hits.first).to_frame().with_row_index("row")
    for entity, places in entities.group_by("entity").agg("row").sort("entity").iter_rows():
        rows = np.array(places)
        best = rows[np.lexsort((hits.is_open[rows], ~inside[rows]))[0]]
        cited = (entries.event(int(at), hits.tests) for at in np.unique(hits.cited[:, best]))
        events = tuple(dict.fromkeys(cited))
        says = f"It matches {cre.id.upper()}."
        match = Match(
            rule=cre.rule,
            entity=entity,
            steps={cre.rule.first: events},
            sizes={},
            absences=(),
            count=len(rows),
            starts=pl.Series("starts", starts[rows], TIME),
            ends=pl.Series("ends", ends[rows], TIME),
            says=says,
            links=(MatchLink(Role.MECHANISM, says, events),),
            causes=(),
            next_checks=(),
            confirm=None,
            recovery=(),
        )
        yield CreMatch(cre, match, bool(inside[best]), bool(hits.is_open[best]))


def doubts(cre: Cre, hits: TermHits, search: CreSearch) -> Iterator[str]:
    """Sentences that say why a CRE's result is uncertain, such as a cap on work."""
    name = cre.id.upper()
    if search.is_capped:
        yield f"{name} hit its cap on work, so it may have missed a match."
    if len(hits) and hits.is_open.all():
        yield f"{name} matches, but the log does not cover all the time in which it may be negated."
    is_in_doubt = search.unknown_keys and not len(hits)
    if is_in_doubt and len(CreSearch(search.entries).hits(_uncorrelated(cre.group))):
        keys = listed(sorted(search.unknown_keys), len(search.unknown_keys))
        yield f"{name} is undecided: its lines are there, but do not all give their {keys}."


def _uncorrelated(group: Group) -> Group:
    terms = ((_uncorrelated(e) if isinstance(e, Group) else e, count) for e, count in group.terms)
    return replace(group, terms=tuple(terms), correlations=())
