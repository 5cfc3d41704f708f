"""Finds the matches of a set or a sequence, for all starts at once.

A frame has an entry for each occurrence of each term. It begins as the earliest entries from its
start on, which make the shortest match and so the shortest windows of negation. If one of those
holds a veto, only a later entry at its anchor can escape it, so the frame moves on from there.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from faultchain.matchers.cre.entries import LogEntries
from faultchain.matchers.cre.model import Group, LineTest, Negation
from faultchain.matchers.runtime.join_index import FOREVER, Ints, Mask, micros

# Entries that the frames under way may hold: some tens of megabytes.
MOST_CELLS = 2_000_000
# How often a frame may move past a veto.
MOST_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class TermHits:
    """The matches of a term, in order. No two begin at one entry."""

    cited: Ints
    """A row of entries for each of `tests`, and a column for each match."""
    tests: tuple[LineTest, ...]
    is_open: Mask
    """A window of negation reaches beyond its log, so the absence is not certain."""

    def __len__(self) -> int:
        return len(self.is_open)

    @property
    def first(self) -> Ints:
        """The position of each match's first entry."""
        first: Ints = self.cited.min(axis=0, initial=FOREVER)
        return first

    @property
    def last(self) -> Ints:
        """The position of each match's last entry."""
        last: Ints = self.cited.max(axis=0, initial=0)
        return last

    def take(self, at: Ints | Mask) -> "TermHits":
        """The matches that these indices or this mask pick."""
        return TermHits(self.cited[:, at], self.tests, self.is_open[at])


_NO_HITS = TermHits(np.zeros((0, 0), np.int64), (), np.zeros(0, bool))


@dataclass(slots=True)
class CreSearch:
    """The search for one CRE's matches, which also notes its vetoes and its doubts."""

    entries: LogEntries
    is_capped: bool = False
    vetoes: dict[Negation, int] = field(default_factory=dict)
    """An entry with which each vetoed a match."""
    unknown_keys: set[str] = field(default_factory=set)
    """Correlations for which some match has no value."""

    def hits(self, term: LineTest | Group) -> TermHits:
        """All the matches of a term: one line's test, a set or a sequence."""
        if isinstance(term, LineTest):
            at = self.entries.passing(term)
            return TermHits(at[np.newaxis], (term,), np.zeros(len(at), bool))
        # In a set, a term that is listed twice needs two entries.
        occurrences = [each for each, count in term.terms for _ in range(count)]
        slots = occurrences if term.ordered else list(Counter(occurrences).elements())
        found = {}
        for each in dict.fromkeys(slots):
            found[each] = self.hits(each)
            if not len(found[each]):
                return _NO_HITS
        if len(slots) == 1 and not term.negations:
            return found[slots[0]]
        found |= {each.term: self.hits(each.term) for each in term.negations}
        lanes = self._lanes(term, list(found.values()))
        queues = {
            each: _Queue(hits, own, len(self.entries))
            for (each, hits), own in zip(found.items(), lanes, strict=True)
        }
        return _Frames(self, term, slots, queues).matches()

    def _lanes(self, group: Group, found: Sequence[TermHits]) -> list[Ints]:
        """Only hits with the same number go together: lines of one log, or groups of any."""
        in_one_log = any(isinstance(term, LineTest) for term, _ in group.terms)
        streams = [self.entries.streams[each.first] * in_one_log for each in found]
        if not group.correlations:
            return streams
        keys = [pl.concat(self._key(name, each) for each in found) for name in group.correlations]
        columns = pl.DataFrame([pl.Series(np.hstack(streams)), *keys])
        lanes = columns.select(pl.struct(pl.all()).rank("dense").cast(pl.Int64)).to_series()
        return np.split(lanes.to_numpy(), np.cumsum([len(each) for each in found])[:-1])

    def _key(self, name: str, hits: TermHits) -> pl.Series:
        """An extract of that name, or else a field. With neither, only one log is surely alike."""
        entries = self.entries
        choices = [
            entries.extracted(extract, at)
            for test, at in zip(hits.tests, hits.cited, strict=True)
            for extracted, extract in test.extracts
            if extracted == name
        ]
        values = pl.select(pl.coalesce(*choices, entries.field(name, hits.first))).to_series()
        if values.has_nulls():
            self.unknown_keys.add(name)
        logs = "\0" + pl.Series(entries.streams[hits.first]).cast(pl.String)
        return values.fill_null(logs).alias("")


class _Queue:
    """A term's hits, by lane and then in order."""

    def __init__(self, hits: TermHits, lanes: Ints, entries: int) -> None:
        order = np.argsort(lanes, kind="stable")
        # A lane has room for the entry that never comes, and for one after that.
        self._never, stride = entries, entries + 2
        self.hits, self.lanes, self._stride = hits.take(order), lanes[order], stride
        self.first = self.hits.first
        self._keys = np.concatenate([[-FOREVER], self.lanes * stride + self.first, [FOREVER]])

    def place(self, lanes: Ints, at: Ints) -> Ints:
        """Of the first hit at that entry or after it."""
        return np.searchsorted(self._keys, lanes * self._stride + at) - 1

    def next(self, lanes: Ints, at: Ints) -> Ints:
        """The entry of that hit; or if there is none, the entry that never comes."""
        found = self._keys[self.place(lanes, at) + 1] - lanes * self._stride
        return np.where(found < self._never, found, self._never)

    def previous(self, lanes: Ints, at: Ints) -> Ints:
        """The entry of the last hit before that entry, or a negative number."""
        found: Ints = self._keys[self.place(lanes, at)] - lanes * self._stride
        return found


@dataclass(frozen=True, slots=True)
class _Frames:
    """Frames are columns: their lane, and below it the entry of each slot."""

    search: CreSearch
    group: Group
    slots: Sequence[LineTest | Group]
    queues: dict[LineTest | Group, _Queue]

    def matches(self) -> TermHits:
        openers = self.slots[:1] if self.group.ordered else dict.fromkeys(self.slots)
        queues = [self.queues[each] for each in openers]
        starts = np.hstack([np.stack([each.lanes, each.first]) for each in queues])
        rows = [0] + [1] * len(self.slots)
        parts = np.array_split(starts, starts.shape[1] * len(rows) // MOST_CELLS + 1, axis=1)
        found = [hits for part in parts for hits in self._follow(part[rows])]
        cited, is_open = np.hstack([e.cited for e in found]), np.hstack([e.is_open for e in found])
        hits = TermHits(cited, found[0].tests, is_open)
        return hits.take(np.unique(hits.first, return_index=True)[1])

    def _follow(self, frames: Ints) -> Iterator[TermHits]:
        for _ in range(MOST_ROUNDS):
            frames = self._filled(frames)
            times = np.sort(self.search.entries.times[frames[1:]], axis=0)
            stands, is_open = np.ones(frames.shape[1], bool), np.zeros(frames.shape[1], bool)
            moved = [frames[:, :0]]
            for negation in self.group.negations:
                veto, is_beyond = self._veto(negation, frames, times)
                if (vetoed := stands & (veto >= 0)).any():
                    self.search.vetoes.setdefault(negation, int(veto[vetoed][0]))
                    moved += self._past(negation, frames[:, vetoed], veto[vetoed])
                stands, is_open = stands & ~vetoed, is_open | is_beyond
            yield self._hits(frames[:, stands], is_open[stands])
            if not (frames := np.unique(np.hstack(moved), axis=1)).size:
                return
            if frames.size > MOST_CELLS:
                break
        self.search.is_capped = True

    def _filled(self, earliest: Ints) -> Ints:
        """Each slot with its first hit from the given entry on; those that fit the window."""
        frames, lanes = earliest.copy(), earliest[0]
        for row, slot in enumerate(self.slots, 1):
            if row > 1 and (self.group.ordered or slot == self.slots[row - 2]):
                frames[row] = np.maximum(frames[row], frames[row - 1] + 1)
            frames[row] = self.queues[slot].next(lanes, frames[row])
        times = self.search.entries.times
        began, ended = times[frames[1:].min(axis=0)], times[frames[1:].max(axis=0)]
        return frames[:, (ended < FOREVER) & (ended - began <= micros(self.group.window))]

    def _veto(self, negation: Negation, frames: Ints, times: Ints) -> tuple[Ints, Mask]:
        """The last entry in each frame's window, or -1; and whether its log ends before it."""
        entries = self.search.entries
        opens = times[negation.anchor] + micros(negation.slide)
        closes = opens + micros(negation.window)
        if not negation.absolute:
            closes += times[-1] - times[0]
        after = np.searchsorted(entries.times, closes, "right")
        veto = self.queues[negation.term].previous(frames[0], after)
        first, last = (each[entries.streams[frames[1]]] for each in entries.recorded)
        is_within = veto >= np.searchsorted(entries.times, opens)
        return np.where(is_within, veto, -1), (opens < first) | (closes > last)

    def _past(self, negation: Negation, frames: Ints, veto: Ints) -> Iterator[Ints]:
        """The least changes after which the window may open later than the veto."""
        if not negation.anchor:
            return  # That takes a later start, which has a frame of its own.
        times = self.search.entries.times
        bound = np.searchsorted(times, times[veto] - micros(negation.slide), "right")
        for slot in [negation.anchor] if self.group.ordered else range(len(self.slots)):
            is_early = frames[slot + 1] < bound
            moved = frames[:, is_early]
            moved[slot + 1] = bound[is_early]
            yield moved

    def _hits(self, frames: Ints, is_open: Mask) -> TermHits:
        """Of a term that repeats, the first occurrence and the last are cited."""
        parts = []
        for at, slot in enumerate(self.slots):
            if at in (0, len(self.slots) - 1) or len(set(self.slots[at - 1 : at + 2])) > 1:
                queue = self.queues[slot]
                parts.append(queue.hits.take(queue.place(frames[0], frames[at + 1])))
        return TermHits(
            np.vstack([each.cited for each in parts]),
            tuple(test for each in parts for test in each.tests),
            np.logical_or.reduce([is_open, *(each.is_open for each in parts)]),
        )
