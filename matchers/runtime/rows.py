"""Some rows of an event table: their fields, read only when asked for."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from faultchain.core.events import RAW_LINE, Event
from faultchain.core.frames import EVENT_SCHEMA, from_table
from faultchain.core.redaction import redact_record
from faultchain.formats.logs.levels import parse_levels
from faultchain.matchers.language.conditions import Condition, Scalar, captures
from faultchain.matchers.runtime.join_index import Ints
from faultchain.matchers.runtime.json_fields import json_field
from faultchain.matchers.runtime.predicates import compared, has_level, holds, is_comparable

ATTRIBUTES = {"event": "name"} | {
    name: name for name in EVENT_SCHEMA if name not in ("name", "fields")
}
"""The column of each attribute. `name` is left free, since so many records have such a field."""
# Only detectors fill these attributes, so a record's field of the same name may stand in.
_SHARED_NAMES = ("query", "expected", "observed")
UNMEASURED = "why unmeasured"
"""The column that marks a stretch in which a `held` could not be judged, and gives the reason."""


@dataclass(frozen=True, slots=True)
class Rows:
    """Some rows of an event table, by position, with the fields that patterns captured."""

    table: pl.DataFrame
    at: Ints
    captured: Mapping[str, pl.Series] = field(default_factory=dict)
    """Fields that patterns took from the messages, one value for each of `at`."""
    tell: Callable[[Event], Event] | None = None
    """Puts an event into words, where that is too slow to do for every row."""

    def __len__(self) -> int:
        return len(self.at)

    def take(self, positions: Ints) -> "Rows":
        """The rows at these positions among its own, with their captures."""
        captured = {name: gather(values, positions) for name, values in self.captured.items()}
        return Rows(self.table, self.at[positions], captured, self.tell)

    def column(self, name: str) -> pl.Series:
        """One column of the table, for these rows."""
        return gather(self.table.get_column(name), self.at)

    def values(self, name: str) -> pl.Series:
        """A capture, an attribute, a further column or a JSON field, as text."""
        if name == RAW_LINE:
            return self._raw_lines()
        values = self.captured.get(name)
        key = name.removeprefix("fields.")
        column = ATTRIBUTES.get(name) or (key if key not in EVENT_SCHEMA else "")
        if (values is None or values.has_nulls()) and column in self.table:
            values = _filled(values, _as_text(self.column(column)))
        in_json = name not in ATTRIBUTES or name in _SHARED_NAMES
        if values is None or (in_json and values.has_nulls()):
            values = _filled(values, json_field(self.column("fields"), key))
        return parse_levels(values) if name == "level" else values

    def _raw_lines(self) -> pl.Series:
        """A record that is no log line has only its message, and a finding was never written."""
        lines = self.column(RAW_LINE) if RAW_LINE in self.table else None
        if lines is not None and not lines.has_nulls():
            return lines
        messages = self.column("message").set(self.column("strength").is_not_null(), None)
        return _filled(lines, messages)

    def passing(self, name: str, condition: Condition) -> "Rows":
        """The rows whose field meets the condition, with what its patterns capture."""
        if name == "level":
            return self.take(np.flatnonzero(has_level(self.column(name), condition).to_numpy()))
        values = self.values(name)
        others = [self.values(other).alias(compared(other)) for other in condition.references]
        test = holds(condition) & is_comparable(condition) if others else holds(condition)
        kept = np.flatnonzero(pl.DataFrame([values, *others]).select(test).to_series().to_numpy())
        rows = self.take(kept)
        found: dict[str, pl.Series] = {}
        for pattern in filter(captures, condition.matches if len(kept) else ()):
            groups = gather(values, kept).str.extract_groups(pattern).struct
            for group in sorted(set(captures(pattern)).intersection(groups.fields)):
                found[group] = _filled(found.get(group), groups.field(group))
        for group, taken in found.items():
            found[group] = _filled(taken, rows.captured[group]) if group in rows.captured else taken
        return rows.with_fields(found)

    def with_fields(self, fields: Mapping[str, pl.Series]) -> "Rows":
        """The same rows with further captured fields, which replace any of the same name."""
        return replace(self, captured={**self.captured, **fields})

    def event(self, position: int) -> Event:
        """The row at a position as an event, with its captures as fields and their
        secrets masked.
        """
        row = self.table.slice(int(self.at[position]), 1)
        (event,) = from_table(row.drop(RAW_LINE, strict=False))
        taken = {name: values[position] for name, values in self.captured.items()}
        name = taken.pop("event", None) or event.name
        found = {name: value for name, value in taken.items() if value is not None}
        if found and event.strength is None:
            # A pattern may have taken a secret out of the message, or out of any field.
            texts = (row[name][0] for name in ("message", "fields", RAW_LINE) if name in row)
            for text in filter(None, texts):
                _, found = redact_record(text, found)
        event = replace(event, name=name, fields={**event.fields, **found})
        return self.tell(event) if self.tell else event


def union(parts: Sequence[Rows]) -> Rows:
    """The rows of all parts, each once, with the captures of the first part that has it."""
    if len(parts) == 1:
        return parts[0]
    captured = {
        name: pl.concat([part.captured.get(name, constant(None, len(part))) for part in parts])
        for name in {name for part in parts for name in part.captured}
    }
    joined = replace(parts[0], at=np.concatenate([part.at for part in parts]), captured=captured)
    return joined.take(np.unique(joined.at, return_index=True)[1])


def gather(values: pl.Series, positions: Ints) -> pl.Series:
    """The values at these positions, at a fifth of the fixed cost of `Series.gather`, which plans a
    query each time.
    """
    return values[pl.Series(positions.astype(np.uint32))]


def constant(value: Scalar | None, size: int) -> pl.Series:
    """A text column that holds one value `size` times."""
    text = value if isinstance(value, str | None) else json.dumps(value)
    return pl.Series([text], dtype=pl.String).new_from_index(0, size)


def _filled(values: pl.Series | None, others: pl.Series) -> pl.Series:
    if values is None or values.null_count() == len(values):
        return others
    return values.zip_with(values.is_not_null(), others)


def _as_text(values: pl.Series) -> pl.Series:
    if values.dtype.is_float():
        # A column of whole numbers with holes often arrives as floats: 7.0 must join with 7.
        return values.cast(pl.String).str.strip_suffix(".0")
    if values.dtype.is_nested():
        text = values.to_frame("_").select(pl.struct("_").struct.json_encode()).to_series()
        return json_field(text, "_")
    return values if values.dtype == pl.String else values.cast(pl.String)
