"""Times and events as polars holds them. Apart, so that what reads no table needs no polars."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache

import polars as pl

from faultchain.core.events import Event, Signal
from faultchain.core.redaction import redact_record
from faultchain.core.times import EPOCH, Window

TIME = pl.Datetime("us", "UTC")
MOST_ROWS_SIDE_BY_SIDE = 1_000_000
"""On more, one query fills the cores, and two at once would only need the memory of both."""

EVENT_SCHEMA = pl.Schema(
    {
        "time": TIME,
        "entity": pl.String(),
        "signal": pl.String(),
        "name": pl.String(),
        "message": pl.String(),
        "file": pl.String(),
        "line": pl.UInt32(),
        "query": pl.String(),
        "until": TIME,
        "instance": pl.String(),
        "level": pl.String(),
        "strength": pl.Float64(),
        "expected": pl.String(),
        "observed": pl.String(),
        # A JSON object as text. Sources differ in their fields, and a column for each would cost
        # memory on every row of every other source.
        "fields": pl.String(),
    }
)

COVERAGE_SCHEMA = pl.Schema(
    {"entity": pl.String(), "signal": pl.String(), "start": TIME, "end": TIME}
)
"""When each signal of each entity was being recorded: outside it, silence proves nothing."""


def to_table(events: Iterable[Event]) -> pl.DataFrame:
    """Events as the rows of a table with `EVENT_SCHEMA`."""
    rows = list(events)
    columns = {name: [getattr(event, name) for event in rows] for name in EVENT_SCHEMA}
    columns["signal"] = [event.signal.value for event in rows]
    columns["fields"] = [json.dumps(dict(event.fields)) for event in rows]
    return pl.DataFrame(columns, schema=EVENT_SCHEMA)


def from_table(table: pl.DataFrame) -> list[Event]:
    """Rows as events. A column beyond the schema is one more field.

    Rules match records as they were written. Here, where they leave the tables, they are masked.
    """
    events = []
    for row in table.iter_rows(named=True):
        own = {name: row.pop(name) for name in EVENT_SCHEMA}
        extra = {name: value for name, value in row.items() if value is not None}
        message, fields = own["message"] or "", json.loads(own["fields"] or "{}") | extra
        if own["strength"] is None:
            message, fields = redact_record(message, fields)
        own |= {"signal": Signal(own["signal"]), "message": message, "fields": fields}
        events.append(Event(**own))
    return events


def spread(values: pl.Series, rows: pl.Series, length: int) -> pl.Series:
    """A column with the values at those rows. If all are null, it takes no memory."""
    column = values.clear(length)
    return column.scatter(rows, values) if values.count() else column


def gathered(table: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
    """As `table[rows]`, but a column in which all are null takes no time and no memory."""
    return pl.DataFrame(
        [each.gather(rows) if each.count() else each.clear(len(rows)) for each in table]
    )


@lru_cache(maxsize=256)
def moment(time: datetime) -> pl.Expr:
    """A time as a polars literal, at a tenth of the cost of `pl.lit`, which looks up the zone each
    time.
    """
    return pl.lit((time - EPOCH) // timedelta(microseconds=1), pl.Int64).cast(TIME)


def falls_in(window: Window, column: str = "time") -> pl.Expr:
    """An expression for whether a column's time is in the window, its ends included."""
    return pl.col(column).is_between(moment(window.start), moment(window.end))


def find_repeats(table: pl.DataFrame, rank: pl.Expr, *keys: str | pl.Expr) -> pl.Series:
    """Marks the rows that a source of a lower `rank` has too. What one source has twice happened
    twice.
    """
    rows = table.select(key=pl.struct(*keys).hash(), rank=rank)
    rows = rows.with_columns(nth=pl.int_range(pl.len()).over("key", "rank"))
    return rows.select(pl.col("rank") > pl.min("rank").over("key", "nth")).to_series()
