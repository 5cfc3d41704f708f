"""Records as Prequel would cut them into log entries, and which entries pass each test."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import polars as pl

from faultchain.core.events import RAW_LINE, Event, Signal
from faultchain.core.frames import from_table
from faultchain.formats.tables.reader import TABLE_SUFFIXES
from faultchain.formats.time.columns import parse_times
from faultchain.matchers.cre.jq_filters import JqFilter
from faultchain.matchers.cre.model import LineTest
from faultchain.matchers.cre.re2 import Pattern
from faultchain.matchers.runtime.index import merged_rows, rows_by_clue
from faultchain.matchers.runtime.join_index import FOREVER, Ints
from faultchain.matchers.runtime.json_fields import json_field
from faultchain.matchers.runtime.literal_prefilter import NO_CLUES

# Beyond this many lines with no time, it is a program that does not stamp its lines.
LONGEST_ENTRY = 200

_CLOCK = r"[0-9]:[0-9]{2}:[0-9]{2}"
# Within a record, a time further on in a line is one that its message speaks of.
_BEGINS_ENTRY = rf"^\{{|^(?:\S.{{0,60}})?{_CLOCK}"
# Prequel takes this for a container runtime's, and cuts it off.
_RUNTIME_STAMP = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]+(?:Z|[+-][0-9:]+) "
# Times that Prequel reads and our logs' reader does not: of Kubernetes objects and Windows events.
_FURTHER_TIME = r'(?:"(?:stamp|creationTimestamp)"\s*:\s*"|/Date\()([0-9][0-9T:.Z+-]+)'
_TABLE = rf"(?i)(?:{'|'.join(map(pl.escape_regex, TABLE_SUFFIXES))})(?:\.gz)?$"


class LogEntries:
    """The log entries that CREs search, in the order of their times and then of their lines. Each
    is known by its position in that order.
    """

    def __init__(self, records: pl.DataFrame, tests: Collection[LineTest]) -> None:
        """`records` are in `EVENT_SCHEMA`, with a `RAW_LINE`, and in the order of their files."""
        self._records = records
        timed = _with_further_times(records)
        self._table = _in_order(_fold(timed), timed)
        self._clues = NO_CLUES.union(*(each.test.clues for each in tests))
        self._passing: dict[LineTest, Ints] = {}
        self.times: Ints = np.append(self._table["time"].to_physical().to_numpy(), FOREVER)
        """In microseconds. One more stands for an entry that never comes."""

    def __len__(self) -> int:
        return len(self._table)

    @cached_property
    def streams(self) -> Ints:
        """A number for each entry's log: its instance's, or a text file's that several share."""
        writer, file = pl.struct("entity", "instance", "signal").hash(), pl.col("file")
        rows = self._records.select("file", writer=writer)
        pairs = rows.unique()
        shared = pairs.filter(file.is_duplicated(), ~file.str.contains(_TABLE))["file"]
        stream = pl.when(file.is_in(shared.implode())).then(file.hash()).otherwise("writer")
        numbers = rows.select(stream.rank("dense").cast(pl.Int64)).to_series()
        return numbers.gather(self._table["record"]).to_numpy()

    @cached_property
    def recorded(self) -> tuple[Ints, Ints]:
        """The first time and the last of each stream."""
        size = self.streams.max(initial=0) + 1
        first, last = np.full(size, FOREVER), np.full(size, -FOREVER)
        np.minimum.at(first, self.streams, self.times[:-1])
        np.maximum.at(last, self.streams, self.times[:-1])
        return first, last

    def passing(self, test: LineTest) -> Ints:
        """The positions of the entries that pass a test, in order."""
        if test not in self._passing:
            at = self._holding_a_clue(test)
            self._passing[test] = at[self._passes(test, at).to_numpy()] if len(at) else at
        return self._passing[test]

    def extracted(self, extract: Pattern | JqFilter, at: Ints) -> pl.Series:
        """What a pattern or a jq program takes from each entry at these positions."""
        return extract.extract(self._texts(at))

    def field(self, name: str, at: Ints) -> pl.Series:
        """A field of the entries at `at`: from their JSON, or else from their parsed records."""
        texts = self._texts(at)
        own = json_field(texts.set(~texts.str.starts_with("{"), None), name)
        return own.fill_null(json_field(self.column("fields", at), name))

    def column(self, name: str, at: Ints) -> pl.Series:
        """A column of the first record of each entry at these positions."""
        return self._records[name].gather(self._table["record"].gather(at))

    def event(self, at: int, tests: Collection[LineTest]) -> Event:
        """The event to cite for an entry: the first of its records that passes a test by itself, or
        else its first record.
        """
        first, last = self._table.select("record", "last_record").row(at)
        records = self._records[first : last + 1]
        if last > first:
            passing = (records.filter(each.test.holds(records[RAW_LINE])) for each in tests)
            records = pl.concat([pl.concat(passing).sort("line"), records])
        return from_table(records.head(1).drop(RAW_LINE))[0]

    @cached_property
    def _by_clue(self) -> dict[str, Ints]:
        return rows_by_clue(self._table, pl.col("text"), self._clues)

    def _holding_a_clue(self, test: LineTest) -> Ints:
        if not test.test.clues:
            return np.arange(len(self))
        return merged_rows([self._by_clue[e] for e in test.test.clues if e in self._by_clue])

    def _texts(self, at: Ints) -> pl.Series:
        return self._table["text"].gather(at).str.replace(_RUNTIME_STAMP, "")

    def _passes(self, line_test: LineTest, at: Ints) -> pl.Series:
        test = line_test.test
        if isinstance(test, JqFilter):
            texts = self._texts(at)
            return test.holds(texts.set(~texts.str.contains(r"^\s*[{\[]"), None))
        if line_test.field:
            # A line of text may not set its fields apart, and is then searched whole.
            texts = self._texts(at)
            whole = texts.set(texts.str.starts_with("{"), None)
            return test.holds(self.field(line_test.field, at).fill_null(whole))
        passes = test.holds(self._table["text"].gather(at))
        return passes | test.holds(self._texts(at)) if test.is_anchored else passes


def _with_further_times(records: pl.DataFrame) -> pl.DataFrame:
    """Spreads out the lines of a file that all stand at one time. Its last line stays there."""
    time = pl.col("time")
    files = records.group_by("file").agg(is_flat=time.min() == time.max()).filter("is_flat")
    if files.is_empty():
        return records
    raw = pl.when(pl.col("file").is_in(files["file"].implode())).then(RAW_LINE)
    stamps = records.select(raw.str.extract(_FURTHER_TIME)).to_series()
    timed, own = records.with_columns(own=parse_times(stamps, "UTC")), pl.col("own")
    earlier = (own.max() - own.forward_fill().backward_fill()).over("file")
    return timed.with_columns(time=pl.coalesce(time - earlier, time)).drop("own")


def _fold(records: pl.DataFrame) -> pl.DataFrame:
    """Each entry's `text`, `record` and `last_record`. A line that has no time goes on the one
    before it, with nothing between them, so that `.*` reaches through a stack trace.
    """
    col, text = pl.col, pl.col("text")
    writer = pl.struct("file", "entity", "instance")
    files = records["file"].unique()
    is_row = col("file").is_in(files.filter(files.str.contains(_TABLE)).implode())
    lines = records.select(
        text=RAW_LINE,
        record=pl.int_range(pl.len()),
        has_time=col(RAW_LINE).str.contains(_CLOCK),
        # A table's row and a cluster's event are whole.
        stands_apart=writer.ne_missing(writer.shift())
        | is_row
        | (col("signal") != Signal.LOGS.value),
        is_later=(col("time") != col("time").shift()).fill_null(True),
    )
    if lines["has_time"].all() and not lines["text"].str.contains("\n", literal=True).any():
        return lines.select("text", "record", last_record="record")
    lines = lines.with_columns(text.str.split("\n")).explode("text", empty_as_null=False)
    opens_record = col("record").ne_missing(col("record").shift())
    follows_time = pl.when(col("has_time") | col("stands_apart")).then("has_time").forward_fill()
    begins = opens_record & (col("stands_apart") | col("is_later") | ~follows_time)
    begins |= (opens_record & text.str.contains(_CLOCK)) | text.str.contains(_BEGINS_ENTRY)
    row = pl.int_range(pl.len())
    lines = lines.with_columns(begins=begins, follows_time=follows_time).select(
        "text",
        "record",
        begins=(row - pl.when("begins").then(row).forward_fill()) % LONGEST_ENTRY == 0,
        # Prequel passes over what stands above the first time. Only remarks are safe to.
        is_remark=~col("follows_time") & text.str.starts_with("# "),
    )
    lines = lines.with_columns(entry=col("begins").cum_sum() - 1).with_columns(
        text=pl.when("is_remark").then(pl.lit("")).otherwise(text)
    )
    # Most entries are one line, and only the others are grouped.
    parts = lines.filter(~col("begins") | ~col("begins").shift(-1, fill_value=True))
    long = parts.group_by("entry").agg(text.str.join(""), pl.max("record")).sort("entry")
    heads = lines.filter("begins")
    return heads.select(
        heads["text"].scatter(long["entry"], long["text"]),
        "record",
        last_record=heads["record"].clone().scatter(long["entry"], long["record"]),
    )


def _in_order(entries: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    placed = entries.hstack(records.select("time", "file", "line")[entries["record"]])
    return placed.sort("time", "file", "line", maintain_order=True).drop("file", "line")
