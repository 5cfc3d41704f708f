"""The `spans` table."""

import polars as pl

from faultchain.formats.tables.columns import Column, key_of
from faultchain.formats.tables.table import Table
from faultchain.telemetry.bundle.columns import ENTITY, INSTANCE, SPAN_ID, TIME_COLUMN, TRACE_ID

_MILLISECONDS = {"durationus": 1e-3, "durationns": 1e-6, "durations": 1e3, "durationseconds": 1e3}

SPAN_COLUMNS = (
    TIME_COLUMN,
    ENTITY,
    INSTANCE,
    Column("operation", "operation_name span_name name"),
    TRACE_ID,
    Column(SPAN_ID.name, "id"),
    Column("parent_id", "parent_span_id parent"),
    Column(
        "duration_ms",
        " ".join(["duration_millis", "latency_ms", "elapsed_ms", *_MILLISECONDS]),
        hint="A duration's name gives its unit: duration_ms, duration_us, duration_ns, duration_s.",
    ),
    Column("status", "status_code http.status_code http_status error failed", required=False),
)

_ROOT = r"^(?:0+|-1?|(?i:root|null|none|nil|nan|n/a))$"
_FAILED = (
    r"^(?:2|5[0-9][0-9](?: .*)?|true|yes|(?:status_?code[_.])?err(?:or)?|fail(?:ed|ure)?|timeout"
    # The gRPC codes that OpenTelemetry counts as the server's fault.
    r"|unknown|deadline_exceeded|unimplemented|internal|unavailable|data_loss)$"
)


def read_spans(table: Table, zone: str) -> pl.DataFrame:
    columns = {
        "time": table.time(zone),
        **{name: table.names(name) for name in ("entity", "instance", "operation", "trace_id")},
        "span_id": table.text("span_id"),
        "parent_id": _parents(table),
        "duration_ms": _durations(table),
        "failed": _failed(table),
    }
    columns["duration_ms"] = _without_negatives(table, columns)
    return table.usable(columns, ("time", "entity", "trace_id", "span_id", "duration_ms"))


def _parents(table: Table) -> pl.Series:
    parents = table.text("parent_id")
    if table.lines is not None or table.rows.schema["parent_id"].is_float():
        # pandas writes a column of whole numbers as floats once it has a hole.
        parents = parents.str.strip_suffix(".0")
    roots = parents.str.contains(_ROOT)
    if not roots.any():
        return parents
    # Where ids are counted from 0, that is a span like any other.
    roots &= ~parents.is_in(table.text("span_id").filter(table.text("span_id") == "0").implode())
    return parents.set(roots.fill_null(False), None)


def _durations(table: Table) -> pl.Series:
    if table.rows.schema["duration_ms"] == pl.Duration:
        durations = table.rows["duration_ms"].dt.total_nanoseconds() / 1e6
    else:
        durations = table.number("duration_ms")
        if scale := _MILLISECONDS.get(key_of(table.labels["duration_ms"])):
            durations *= scale
    wrong = ~durations.is_finite().fill_null(True)
    return durations.set(wrong, None) if wrong.any() else durations


def _without_negatives(table: Table, columns: dict[str, pl.Series]) -> pl.Series:
    """A clock that was set back spoils a span's time. Left out, it would be a skipped step."""
    durations = columns["duration_ms"]
    if not (negative := durations < 0).any():
        return durations
    ms = pl.col("duration_ms")
    usual = ms.filter(ms >= 0).median().over("entity", "operation")
    mended = pl.DataFrame(columns).select(pl.when(ms < 0).then(usual).otherwise(ms)).to_series()
    if len(rows := (negative & mended.is_not_null()).arg_true()):
        table.gaps.append(
            f"{table.file}: spans with a negative duration ({len(rows)}) count with their"
            f" operation's usual one; the first is at {table.position(rows[0])}."
        )
    return mended


def _failed(table: Table) -> pl.Series:
    if "status" not in table:
        return pl.Series(dtype=pl.Boolean).clear(len(table.rows))
    status = table.text("status").str.strip_suffix(".0")
    if key_of(table.labels["status"]) in ("error", "failed"):
        return ~status.str.contains(r"^(?i:0|false|no|none|null)$")
    return status.str.contains(f"(?i){_FAILED}")
