"""A table whose columns are known by name, and which counts the rows that it cannot use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import polars as pl

from faultchain.core.errors import InputError
from faultchain.core.times import NO_DATE
from faultchain.formats.json_columns import encode_object, encode_value
from faultchain.formats.tables.columns import Column, field_name, key_of
from faultchain.formats.tables.numbers import AmbiguousNumberError, parse_numbers
from faultchain.formats.tables.split_dates import DATE_PARTS, NO_YEAR, with_dates
from faultchain.formats.time.columns import AmbiguousTimeError, parse_times, read_clocks, to_utc
from faultchain.formats.time.user_format import TimeFormat


@dataclass(slots=True)
class Table:
    """A file's rows under known column names, with a gap for the rows that cannot be used."""

    file: str
    rows: pl.DataFrame
    """The columns that were asked for, by their names, and the further ones."""
    labels: Mapping[str, str]
    """What the file calls each column of `rows`."""
    further: Sequence[str]
    lines: pl.Series | None
    header_line: int | None = None
    gaps: list[str] = field(default_factory=list)
    time_format: TimeFormat | None = None
    near: Callable[[], datetime | None] = lambda: None
    """A time of the incident, which gives the year to dates that have none."""

    def __contains__(self, name: str) -> bool:
        return name in self.labels

    def require(self, *columns: Column) -> None:
        """Raises `InputError` for the first of these columns that the table lacks."""
        for column in columns:
            if column.name not in self:
                place = f"{self.file}, line {self.header_line}" if self.header_line else self.file
                raise column.missing(place, list(self.labels.values()))

    def text(self, name: str) -> pl.Series:
        """A column as text: null where a cell is empty, or the table has no such column."""
        if name not in self:
            return pl.Series(dtype=pl.String).clear(len(self.rows))
        values = self.rows[name]
        if values.dtype == pl.Binary:
            return values.bin.encode("hex")
        if values.dtype.is_nested() or values.dtype == pl.Duration:
            return self.rows.select(encode_value(pl.col(name)).replace("null", None)).to_series()
        values = values.cast(pl.String)
        return values.replace("", None) if (values == "").any() else values

    def names(self, name: str) -> pl.Series:
        """As `text`, for a column that repeats a few values: memory holds each of them once."""
        values = self.text(name)
        # Parquet's own dictionaries do as much.
        if self.lines is None or values.null_count() == len(values):
            return values
        distinct = pl.Categories.random()
        numbered = values.cast(pl.Categorical(distinct))
        return distinct.to_series().alias(values.name)[numbered.to_physical().rechunk()]

    def number(self, *names: str) -> pl.Series:
        """The columns end to end: NaN where a cell is empty, null where it holds no number."""
        cells = [self.rows[name] for name in names]
        if all(column.dtype.is_numeric() for column in cells):
            cells = [column.cast(pl.Float64) for column in cells]
        elif not all(column.dtype == pl.String for column in cells):
            cells = [self.text(name) for name in names]
        values = pl.concat(cells)
        try:
            return parse_numbers(values)
        except AmbiguousNumberError as error:
            raise InputError(
                self._place(error.row % len(self.rows)),
                f"The comma in {values[error.row]!r} could mark decimals or thousands.",
                "Write numbers like 1234.5.",
            ) from None

    def time(self, zone: str, name: str = "time") -> pl.Series:
        """A column as times in UTC, null where unreadable. `zone` is for those that state none."""
        values = self.rows[name]
        zone = "UTC" if key_of(self.labels[name]).endswith("utc") else zone
        if not values.dtype.is_temporal() or values.dtype == pl.Time:
            labels = {key_of(self.labels[other]): other for other in self.further}
            parts = {part: self.text(labels[part]) for part in DATE_PARTS if part in labels}
            if parts or self.time_format or not values.dtype.is_numeric():
                values = with_dates(self.text(name), parts)
        if self.time_format and values.dtype == pl.String:
            values = self.time_format.read(values).fill_null(values)
        if values.dtype == pl.String and values.head().str.contains(NO_YEAR).any():
            if not (near := self.near()):
                self.gaps.append(
                    f"{self.file}: its dates have no year. State the incident's `end`."
                )
            return to_utc(read_clocks(values, zone, near=near or NO_DATE), zone)
        try:
            return parse_times(values, zone)
        except AmbiguousTimeError as error:
            fix = "Write times like 2025-01-31 14:05:00, or state the `time_format`."
            raise InputError(self._place(error.row), error.problem, fix) from None

    def fields(self, **more: pl.Expr) -> pl.Series:
        """Each row's further columns, and `more`, as a JSON object."""
        members = {
            field_name(self.labels[name]): pl.lit(self.text(name))
            if self.rows[name].dtype == pl.Binary
            else pl.col(name)
            for name in self.further
        }
        if not members and not more:
            return self.text("")
        return self.rows.with_columns(fields=encode_object(members | more))["fields"]

    def usable(self, columns: Mapping[str, pl.Series], needed: Sequence[str]) -> pl.DataFrame:
        """`columns` with `file` and `line`, without the rows in which a needed one is null."""
        rows = pl.DataFrame(dict(columns)).with_columns(
            file=pl.lit(self.file),
            line=pl.lit(None, pl.UInt32) if self.lines is None else self.lines,
        )
        if not any(columns[name].has_nulls() for name in needed):
            return rows
        bad = rows.select(pl.any_horizontal(pl.col(needed).is_null())).to_series()
        first = bad.arg_true()[0]
        problem = self.describe(first, next(n for n in needed if columns[n][first] is None))
        if bad.all():
            raise InputError(
                self._place(first), f"No row can be used: {problem}.", "Correct that column."
            )
        self.skipped(int(bad.sum()), self.position(first), problem)
        return rows.filter(~bad)

    def describe(self, row: int, name: str) -> str:
        """What is wrong with a cell, for a message: it is empty, or its value cannot be used."""
        cell = self.text(name)[row]
        label = self.labels[name]
        return f"{label!r} is empty" if cell is None else f"{label!r} cannot be {cell[:60]!r}"

    def skipped(self, count: int, first: str, problem: str, what: str = "row") -> None:
        """Adds a gap that says how many rows were skipped, where the first is, and why."""
        counted = f"1 {what} was" if count == 1 else f"{count} {what}s were"
        self.gaps.append(f"{self.file}: {counted} skipped; the first is at {first}: {problem}.")

    def position(self, row: int) -> str:
        """Where a row is, for a message: `line 12` in a text file, or else `row 11`."""
        return f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"

    def _place(self, row: int) -> str:
        return f"{self.file}, {self.position(row)}"
