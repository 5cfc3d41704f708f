"""Keeps a live read from changing any hypothesis but those that it was made to test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from faultchain.core.observations import Observation
from faultchain.core.times import Window
from faultchain.matchers.loader import Library
from faultchain.matchers.runtime.match import Outcome
from faultchain.matchers.runtime.run import run_rules
from faultchain.matchers.runtime.timeline import Timeline


def run_scoped_rules(
    library: Library, timeline: Timeline, window: Window, observations: Sequence[Observation]
) -> Outcome:
    """As `run_rules`, but a mechanism's rules never see a read that does not test it."""
    narrow = [each for each in observations if each.tests and each.files]
    if not narrow:
        return run_rules(library, timeline, window)
    by_hidden: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for mechanism in sorted({rule.mechanism for rule in library.rules}):
        hidden = (file for each in narrow if mechanism not in each.tests for file in each.files)
        by_hidden[tuple(hidden)].add(mechanism)
    matches, unknown = [], []
    gaps: list[str] = []
    for files, mechanisms in by_hidden.items():
        shown = ~pl.col("file").is_in(files)
        metrics = None if timeline.metrics is None else timeline.metrics.filter(shown)
        seen = replace(timeline, events=timeline.events.filter(shown), metrics=metrics)
        own = (rule for rule in library.rules if rule.mechanism in mechanisms)
        outcome = run_rules(library.only(*own), seen, window)
        matches += [each for each in outcome.matches if each.rule.mechanism in mechanisms]
        unknown += [each for each in outcome.unknown if each.rule.mechanism in mechanisms]
        gaps += outcome.gaps
    matches.sort(key=lambda each: (each.rule.id, each.entity))
    ran = tuple(rule.id for rule in library.rules)
    return Outcome(tuple(matches), tuple(unknown), tuple(dict.fromkeys(gaps)), ran)
