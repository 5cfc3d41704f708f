"""Changes that evidence ties to a fault. Being recent is not enough."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import polars as pl

from faultchain.core.events import Event, Signal
from faultchain.core.frames import from_table
from faultchain.core.times import spell_duration
from faultchain.formats.logs.levels import IS_ERROR
from faultchain.telemetry.detectors.strength import MATERIAL, failure_strength

# A rollout takes minutes to reach traffic. After this long, the timing says nothing.
LONGEST_DELAY = timedelta(minutes=15)


def detect_tied_changes(
    records: pl.DataFrame,
    findings: Sequence[Event],
    lines: pl.DataFrame,
    tree: pl.DataFrame,
    recorded_since: datetime,
) -> list[Event]:
    onsets: dict[str, datetime] = {}
    for each in findings:
        if (each.strength or 0) >= MATERIAL:
            onsets[each.entity] = min(each.time, onsets.get(each.entity, each.time))
    changes = defaultdict(list)
    for change in from_table(records.filter(signal=Signal.CHANGES.value).sort("time", "message")):
        if change.entity in onsets:
            changes[change.entity].append(change)
    if not changes:
        return []
    outcomes = _outcomes(lines, tree, list(changes))
    ties: list[Event] = []
    for entity, own in sorted(changes.items()):
        ties += _onset_follows(own, onsets[entity], recorded_since)
        if (entity,) in outcomes:
            ties += _new_instances_differ(own, outcomes[entity,])
    return ties


def _outcomes(
    lines: pl.DataFrame, tree: pl.DataFrame, entities: list[str]
) -> dict[tuple[str, ...], pl.DataFrame]:
    """Whether each line and each request of an instance `failed`, by its entity."""
    both = [
        lines.lazy().select("time", "entity", "instance", failed=IS_ERROR),
        tree.lazy().filter("entry").select("time", "entity", "instance", "failed"),
    ]
    wanted = pl.concat(both).drop_nulls("instance").filter(pl.col("entity").is_in(entities))
    return wanted.collect(engine="in-memory").partition_by("entity", as_dict=True)


def _onset_follows(changes: list[Event], onset: datetime, since: datetime) -> Iterator[Event]:
    """The last change before the onset, as far as so short a delay is unlikely to be chance."""
    for change in [change for change in changes if since < change.time <= onset][-1:]:
        delay = onset - change.time
        strength = 1 - 2 * delay / min(onset - since, 2 * LONGEST_DELAY)
        if strength >= MATERIAL:
            yield replace(
                change,
                name="change_preceded_fault",
                message=f"{_describe(change)}, {spell_duration(delay)} before the first fault here",
                until=onset,
                strength=strength,
            )


def _new_instances_differ(changes: list[Event], outcomes: pl.DataFrame) -> Iterator[Event]:
    """The change whose instances fail most while older ones, at the same time, do not."""
    failed = pl.col("failed").fill_null(False)
    born = outcomes.with_columns(born=pl.col("time").min().over("instance"))
    ties = []
    for change in changes:
        new = pl.col("born") >= change.time
        if change.instance:
            new = pl.col("instance") == change.instance
        shares = (
            born.filter(pl.col("time") >= change.time)
            .select(
                hits=(new & failed).sum(),
                of=new.sum(),
                usual_hits=(~new & failed).sum(),
                usual_of=(~new).sum(),
                until=pl.col("time").filter(new & failed).max(),
            )
            .with_columns(strength=failure_strength())
            .row(0, named=True)
        )
        if shares["strength"] >= MATERIAL:
            observed = f"{shares['hits']} of {shares['of']} records of the new instances"
            expected = f"{shares['usual_hits']} of {shares['usual_of']} of the older ones"
            tie = replace(
                change,
                name="new_instances_differ",
                message=f"{_describe(change)}; then {observed} were errors, against {expected}",
                until=shares["until"],
                strength=shares["strength"],
                expected=expected,
                observed=observed,
            )
            ties.append(tie)
    yield from sorted(ties, key=lambda tie: (tie.strength, tie.time))[-1:]


def _describe(change: Event) -> str:
    what = " ".join(str(change.fields[key]) for key in ("kind", "version") if key in change.fields)
    return f'{what or "change"} "{change.message}"'
