"""Finds the events that a selector picks, after one pass over the names and one over the text."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property

import numpy as np
import polars as pl

from faultchain.core.events import Signal
from faultchain.formats.logs.batches import in_slices
from faultchain.matchers.language.conditions import Condition, Held, Selector
from faultchain.matchers.language.steps import Step
from faultchain.matchers.language.vocabulary import Wording
from faultchain.matchers.runtime.entities import Entities
from faultchain.matchers.runtime.join_index import Ints, run_starts
from faultchain.matchers.runtime.lexicon import Lexicon, selector_clues
from faultchain.matchers.runtime.literal_prefilter import Clues, clues_in, pattern_clues
from faultchain.matchers.runtime.measures import Measures
from faultchain.matchers.runtime.metric_conditions import Runs
from faultchain.matchers.runtime.rows import Rows, constant, union
from faultchain.matchers.runtime.selection import Selection
from faultchain.matchers.runtime.timeline import Timeline

_NONE: Ints = np.zeros(0, np.int64)
# Every record of these is an event, so their findings only say again what is there.
_RECORDED = {Signal.LOGS, Signal.EVENTS, Signal.CHANGES, Signal.ALERTS, Signal.PROBES}


def means_findings(selector: Selector) -> bool:
    """Whether a selector that names no event may pick findings. Text and levels alone
    mean records.
    """
    return bool(selector.strength or selector.where or set(selector.signal) - _RECORDED)


def can_be_unknown(selector: Selector) -> bool:
    """Whether a lack of data leaves this step undecided, where any other just finds nothing."""
    is_one = isinstance(selector, Step) and selector.count == 1 and not selector.optional
    return is_one and selector.held is not None and selector.held.is_computed


class EventIndex:
    """Selects a timeline's events. It lives for one run, so that rules share what they select."""

    def __init__(self, timeline: Timeline, lexicon: Lexicon) -> None:
        self._timeline = timeline
        self._lexicon = lexicon
        self._events = timeline.events
        if self._events["time"].has_nulls() or self._events["entity"].has_nulls():
            self._events = self._events.drop_nulls(["time", "entity"])
        self._named: dict[str, Rows] = {}
        self._clue_rows: dict[str, dict[str, Ints]] = {}
        self._selections: dict[tuple[str, bool, bool], Selection] = {}
        self._runs: dict[str, Runs] = {}
        self._ids_taken = [len(self._events)]
        self._is_doubting = False

    @cached_property
    def entities(self) -> Entities:
        """The timeline's entities, by code."""
        return Entities(self._timeline)

    @cached_property
    def measures(self) -> Measures:
        """The series that `held` conditions read from the timeline."""
        return Measures(self._timeline, self._events, self.entities, self.select)

    def doubting(self) -> "EventIndex":
        """A copy in which an unmeasured stretch can fill a step, since it may hide a match."""
        other = copy(self)
        other._is_doubting = True
        return other

    def may_have(self, selector: Selector) -> bool:
        """Whether any event may fit a selector. A few lookups rule out most rules on most data."""
        if selector.held:
            return selector.held.is_computed or bool(self.measures.metrics(selector.held))
        if selector.event:
            return not self._possible_events.isdisjoint(selector.event)
        text, clues = selector_clues(selector)
        return not self._were_sought(text, clues) or not clues.isdisjoint(self._by_clue(text))

    def select(self, selector: Selector) -> Selection:
        """The events that fit a selector, in time order. Equal selectors share the result."""
        is_counted = isinstance(selector, Step) and selector.count > 1
        prefers_records = is_counted or not selector.event
        doubts = self._is_doubting and can_be_unknown(selector)
        if (key := (selector.fingerprint, prefers_records, doubts)) not in self._selections:
            rows = self.starting_rows(selector)
            first_id = sum(self._ids_taken) if selector.held else 0
            self._ids_taken += [len(rows.table)] if selector.held else []
            for name, condition in selector.conditions():
                rows = rows.passing(name, condition) if len(rows) else rows
            if doubts:
                rows = union([rows, self.unmeasured(selector)])
            if prefers_records and rows.table is self._events:
                rows = self._without_summaries(rows)
            self._selections[key] = Selection(rows, self.entities, first_id)
        return self._selections[key]

    def _without_summaries(self, rows: Rows) -> Rows:
        """A finding gives way to the records of its signal, which it would count once more."""
        is_record = self._is_record[rows.at]
        if is_record.all() or not is_record.any():
            return rows
        signals = rows.column("signal")
        is_summary = signals.is_in(signals.filter(is_record).unique().to_list()).to_numpy()
        return rows.take(np.flatnonzero(is_record | ~is_summary))

    def starting_rows(self, selector: Selector) -> Rows:
        """The rows that may fit a selector, before its conditions are tried on them."""
        if selector.held:
            return self.runs(selector.held).held
        if selector.event:
            return union([self._rows_named(name) for name in selector.event])
        at = self._holding(*selector_clues(selector))
        return Rows(self._events, at if means_findings(selector) else at[self._is_record[at]])

    def runs(self, held: Held) -> Runs:
        """The stretches in which a `held` condition was met, or could not be judged."""
        if (key := held.model_dump_json()) not in self._runs:
            self._runs[key] = Runs(held, self.measures)
        return self._runs[key]

    def unmeasured(self, selector: Selector) -> Rows:
        """The stretches in which a selector's `held` could not be judged. They have no values, so
        only their entity is tested.
        """
        assert selector.held
        rows = self.runs(selector.held).unmeasured
        return rows.passing("entity", selector.entity) if selector.entity and len(rows) else rows

    def _rows_named(self, name: str) -> Rows:
        if name not in self._named:
            rows = own = Rows(self._events, self._by_name.get(name, _NONE))
            wordings = self._lexicon.wordings.get(name, ())
            if parts := [part for wording in wordings for part in self._worded(wording)]:
                rows = union([*parts, own] if len(own) else parts)
                rows = rows.with_fields({"event": constant(name, len(rows))})
            self._named[name] = rows
        return self._named[name]

    def _worded(self, wording: Wording) -> Iterator[Rows]:
        if wording.matches:
            clues = pattern_clues(wording.matches)
            at = self._holding("message", clues) if self._has_records else _NONE
        else:
            at = merged_rows([self._by_name.get(alias, _NONE) for alias in wording.named])
        if not len(at) or not len(rows := Rows(self._events, at[self._is_record[at]])):
            return
        if wording.matches:
            rows = rows.passing("message", Condition(matches=(wording.matches,)))
        if len(rows):
            fallback = wording.fields.items()
            yield rows.with_fields(
                {
                    name: rows.values(name).fill_null(constant(value, 1)[0])
                    for name, value in fallback
                }
            )

    def _were_sought(self, text: str, clues: Clues) -> bool:
        return bool(clues) and clues <= self._lexicon.clues[text]

    def _holding(self, text: str, clues: Clues) -> Ints:
        if not self._were_sought(text, clues):
            return np.arange(len(self._events))
        by_clue = self._by_clue(text)
        return merged_rows([by_clue[clue] for clue in clues if clue in by_clue])

    @cached_property
    def _is_record(self) -> np.ndarray:
        """Vocabularies name raw records. A detector's sentence only quotes one."""
        return self._events["strength"].is_null().to_numpy()

    @cached_property
    def _has_records(self) -> bool:
        return self._events["strength"].has_nulls()

    @cached_property
    def event_names(self) -> set[str]:
        """Every event name that the timeline or a vocabulary has."""
        return {*self._by_name, *self._lexicon.wordings}

    @cached_property
    def _possible_events(self) -> set[str]:
        names = set(self._by_name)
        if self._has_records:
            by_alias, by_clue = self._lexicon.events_by_alias, self._lexicon.events_by_clue
            names.update(*(by_alias[name] for name in by_alias.keys() & self._by_name.keys()))
            names.update(*(by_clue.get(clue, ()) for clue in ("", *self._by_clue("message"))))
        return names

    @cached_property
    def _by_name(self) -> dict[str, Ints]:
        return _grouped(self._events.select(word="name").with_row_index("row"))

    def _by_clue(self, text: str) -> dict[str, Ints]:
        if text not in self._clue_rows:
            column = pl.col("message")
            if text != "message" and text in self._events:
                column = pl.coalesce(text, column)
            clues = self._lexicon.clues[text]
            self._clue_rows[text] = rows_by_clue(self._events, column, clues) if clues else {}
        return self._clue_rows[text]


def rows_by_clue(events: pl.DataFrame, text: pl.Expr, clues: Clues) -> dict[str, Ints]:
    """For each clue that occurs, the rows whose text holds it in any letter case."""

    def words(part: pl.DataFrame) -> pl.DataFrame:
        found = part.select("row", word=clues_in(part.select(text).to_series(), clues))
        return found.explode("word", empty_as_null=False).drop_nulls()

    return _grouped(in_slices(words, events.with_row_index("row")))


def _grouped(words: pl.DataFrame) -> dict[str, Ints]:
    """The rows that have each word."""
    groups = words.drop_nulls().group_by("word").agg(pl.col("row").cast(pl.Int64))
    ends = groups["row"].list.len().to_numpy().cumsum().tolist()
    rows = groups["row"].explode().to_numpy()
    bounds = zip([0, *ends], ends, strict=False)
    return {
        word: rows[start:end] for word, (start, end) in zip(groups["word"], bounds, strict=True)
    }


def merged_rows(parts: list[Ints]) -> Ints:
    """The union of several arrays of row numbers, sorted and without repeats."""
    if not parts:
        return _NONE
    rows = np.sort(np.concatenate(parts), kind="stable")
    return rows[run_starts(rows)]
