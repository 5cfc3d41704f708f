"""Spans: requests that failed, and calls that failed without reaching their callee."""

import polars as pl

from faultchain.core.events import Event, Signal
from faultchain.core.metric_kinds import Unit
from faultchain.telemetry.detectors.figures import spell_quantity
from faultchain.telemetry.detectors.strength import FAINTEST, failure_strength


def detect_span_errors(tree: pl.DataFrame) -> list[Event]:
    """`tree` is a call tree with the column `during`."""
    if not tree["failed"].any():
        return []
    failed = pl.col("failed").fill_null(False)
    requests = tree.with_columns(entity=pl.when("entry").then("entity"), failed=failed)
    calls = tree.with_columns(entity="callee", instance=None, failed=failed & pl.col("unanswered"))
    return [
        *_failures(requests, "errors_rose", "requests failed"),
        *_failures(calls, "calls_unanswered", "calls to it failed and left no span there"),
    ]


def _failures(spans: pl.DataFrame, name: str, what: str) -> list[Event]:
    """Spans with no entity do not count."""
    during, failed = pl.col("during"), pl.col("failed")
    failures = spans.filter(during & failed).drop_nulls("entity")
    if failures.is_empty():
        return []
    totals = (
        spans.lazy()
        .group_by("entity")
        .agg(of=during.sum(), usual_hits=(~during & failed).sum(), usual_of=(~during).sum())
    )
    shares = (
        failures.lazy()
        .sort("time", "file", "line")
        .group_by("entity")
        .agg(
            pl.first("time", "instance", "operation", "file", "line"),
            until=pl.last("time"),
            hits=pl.len(),
        )
        .join(totals, on="entity")
        .with_columns(strength=failure_strength())
        .filter(pl.col("strength") >= FAINTEST)
        .collect(engine="in-memory")
    )
    events = []
    for row in shares.iter_rows(named=True):
        usual, value = row["usual_hits"] / row["usual_of"], row["hits"] / row["of"]
        expected = spell_quantity(usual, Unit.RATIO)
        events.append(
            Event(
                time=row["time"],
                until=row["until"],
                entity=row["entity"],
                instance=row["instance"],
                signal=Signal.SPANS,
                name=name,
                message=f"{row['hits']} of {row['of']} {what}, against {expected} before",
                file=row["file"],
                line=row["line"],
                query=f"operation = {row['operation']}, status = error",
                strength=row["strength"],
                expected=f"{expected} failed",
                observed=f"{spell_quantity(value, Unit.RATIO)} failed",
                fields={"operation": row["operation"], "usual": usual, "value": value},
            )
        )
    return events
