"""A table under any name: its header says what it holds."""

import json
from collections.abc import Sequence

import polars as pl

from faultchain.core.errors import InputError
from faultchain.formats.responses.grafana import read_legend
from faultchain.formats.responses.items import split_items
from faultchain.formats.tables.columns import Column, key_of, match_columns
from faultchain.formats.tables.reader import read_table
from faultchain.formats.tables.table import Table
from faultchain.telemetry.bundle.columns import ENTITY, SPAN_ID, TIME_COLUMN, TRACE_ID
from faultchain.telemetry.bundle.edges import EDGE_COLUMNS
from faultchain.telemetry.bundle.parts import COLUMNS
from faultchain.telemetry.labels import ENTITY_LABELS, entity_of

SERIES = "series"
"""The kind of a table that has only a time and a column for each series."""

_OWNER = Column("entity", " ".join([ENTITY.synonyms, *ENTITY_LABELS]), required=False)
# The columns that tell each kind from the later ones.
_TELLING: tuple[tuple[str, Sequence[Column]], ...] = (
    ("spans", [TRACE_ID, SPAN_ID, Column("parent_id", "parent_span_id parent")]),
    ("metrics", [Column("metric", "metric_name name kpi"), Column("value")]),
    ("probes", [Column("ok", "reachable"), Column("source", "target port")]),
    ("alerts", [Column("alert", "alert_name")]),
    ("changes", [Column("kind", "change_type change"), Column("description")]),
    ("logs", [Column("message", "msg body log text line content")]),
    ("events", [Column("event", "event_name reason")]),
    ("metrics", [ENTITY]),
)
_WRAPPERS = ("data", "items", "results", "logs")
_SHOWN_LABELS = 8


def read_any_table(
    file: str, data: bytes, named: str | None, suffix: str | None = None
) -> tuple[str, Table]:
    """Its kind, and its rows, which may lack `entity`. `named` is the kind that its name says."""
    table = read_table(file, data, [c.optional() for c in (TIME_COLUMN, *EDGE_COLUMNS)], suffix)
    labels = list(table.labels.values())
    kind = _kind_of(labels, named)
    if kind is None:
        shown = ", ".join(repr(label[:40]) for label in labels[:_SHOWN_LABELS]) or "none"
        raise InputError(file, f"It has no column of times (found: {shown}).")
    columns = [
        _OWNER if each.name == "entity" and each.synonyms == ENTITY.synonyms else each
        for each in COLUMNS.get(kind, [TIME_COLUMN])
    ]
    return kind, _by_labels(read_table(file, data, columns, suffix))


def read_list(file: str, data: bytes, named: str | None, gaps: list[str]) -> tuple[str, Table]:
    """JSON objects, in a list or end to end, as a table."""
    items = list(split_items(file, data, _WRAPPERS, gaps))
    if not items:
        raise InputError(file, "It holds no records.")
    lines = b"\n".join(item.text.replace(b"\n", b" ").replace(b"\r", b" ") for item in items)
    kind, table = read_any_table(file, lines, named, ".jsonl")
    assert table.lines is not None
    table.lines = pl.Series([item.line for item in items], dtype=pl.UInt32).gather(table.lines - 1)
    return kind, table


def holds_table(head: str, named: str | None) -> bool:
    """Whether JSON lines are rows of a table. Those of a program's own log may have any keys."""
    try:
        keys = list(json.loads(head.lstrip().partition("\n")[0]).keys())
    except (ValueError, AttributeError, RecursionError):
        return False
    is_said = bool(match_columns(keys, [Column("message", "msg level")]))
    kind = _kind_of(keys, named)
    return kind not in (None, "logs") and (
        kind == named or not (is_said or kind in (SERIES, "events"))
    )


def _kind_of(labels: Sequence[str], named: str | None) -> str | None:
    def has(columns: Sequence[Column]) -> bool:
        return len(match_columns(labels, columns)) == len(columns)

    if named:
        return named
    if has([TIME_COLUMN]) and len(labels) > 1:
        return next((kind for kind, telling in _TELLING if has(telling)), SERIES)
    return "topology" if has(EDGE_COLUMNS[:2]) else None


def _by_labels(table: Table) -> Table:
    """Grafana and logcli keep the labels of a line, and so its entity, in one column."""
    held = next((c for c in table.further if key_of(table.labels[c]) in ("labels", "fields")), None)
    if held and "entity" not in table:
        texts = table.text(held)
        entities = {text: entity_of(_labels_in(text)) for text in texts.drop_nulls().unique()}
        found = texts.replace_strict(entities, default=None, return_dtype=pl.String)
        table.rows, table.labels = (
            table.rows.with_columns(entity=found),
            {**table.labels, "entity": "entity"},
        )
    return table


def _labels_in(text: str) -> dict[str, str]:
    try:
        return {key: str(value) for key, value in json.loads(text).items() if value}
    except (ValueError, AttributeError, RecursionError):
        return read_legend(text)[1]
