"""The incident's periods, from what the user said and, failing that, from the data."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import cast

import numpy as np
import polars as pl

from faultchain.core.frames import moment
from faultchain.core.metric_kinds import MetricKind
from faultchain.core.times import Window
from faultchain.formats.logs.levels import IS_ERROR
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.prepare.bursts import find_bursts
from faultchain.telemetry.prepare.coverage import is_text_only
from faultchain.telemetry.prepare.periods import SNAPSHOT_WINDOW, START_ERROR, Periods
from faultchain.telemetry.prepare.time_bins import (
    HARM,
    SHORTEST_BASELINE,
    Binned,
    Signals,
    bin_levels,
)

# Shifts at least this share of the clearest belong to the same incident; the first is its onset.
COMPARABLE = 0.5
# A shift is measured against its series' noise plus this much, so that a flat line's twitch
# is small.
NOISE_FLOOR = 0.1
# A fault scatters its series, but so do a few stray failures. This much of that counts as noise.
LATER_SCATTER = 0.2
# In a long series, a rise of fewer bins than this is a spike.
SHORTEST_RISE = 3
# The best of all the cuts in mere noise reaches about this many standard errors.
CHANCE = 3
# If this many of the clearest shifts are all chance, so are the rest.
TESTED_SERIES = 200
# With only logs, errors must be this many times as common after an onset as before it.
CLEAR_RISE = 3
# A rise in harm of this many standard errors places the onset, whatever other metrics do.
PLAIN_RISE = 6
# A fault that is over shows best in the data up to its end, so these shares of it are tried.
PREFIXES = (1, 0.85, 0.7, 0.55, 0.4)
# With less than this share as many rows after a healthy time as before it, it was recorded last.
STRAGGLERS = 0.1
# An alert or a person may be this late. Harm that began earlier still is another incident's.
LATEST_START = timedelta(minutes=3)
# A start that is later by less than this spoils little of the baseline, and stays as stated.
SAME_START = timedelta(seconds=5)

_WATCHED_KINDS = set(MetricKind) - {MetricKind.TRAFFIC, MetricKind.TRANSFER}
# So few that the arrays which are made on the way stay in the processor's cache.
_SERIES_AT_ONCE = 128


def find_periods(bundle: Bundle, signals: Signals, recorded: Window) -> Periods:
    """The incident's window and baseline: as the user stated them, or else from the data."""
    incident = bundle.incident
    end = incident.end or max(recorded.end, incident.start or recorded.end)
    if not incident.start and bundle.snapshot and is_text_only(bundle):
        # A container's log begins with its start-up, which is neither a baseline nor an onset.
        window = Window(min(end, bundle.snapshot.time) - SNAPSHOT_WINDOW, end)
        return Periods(window, incident.baseline, normal_before=False)
    healthy = incident.baseline
    if healthy and not (incident.start or incident.end):
        end = _end_before(healthy, signals) or end
    if incident.start:
        start = incident.start if healthy else _true_start(signals, incident.start, end)
    else:
        start = _onset(signals, end) or min(recorded.start, end)
    is_guessed = not incident.start and not healthy
    if is_guessed and not any(map(len, signals.requests)) and (bursts := find_bursts(signals)):
        window = Window(max(bursts[0].start, recorded.start), end)
        return Periods(window, None, signals.interval, estimated=True, bursts=bursts)
    if is_guessed and is_text_only(bundle):
        start = min(_start_in_logs(signals.logs, start, recorded.start), end)
    if healthy and not incident.start and start <= healthy.end < end:
        start = healthy.end + timedelta(microseconds=1)
    if healthy and not incident.end and start < healthy.start <= end:
        end = healthy.start - timedelta(microseconds=1)
    return Periods(Window(start, end), healthy, signals.interval, estimated=not incident.start)


def _end_before(healthy: Window, signals: Signals) -> datetime | None:
    """The last row before the healthy time, if that was recorded after the incident."""
    tables = (signals.series.samples, *signals.requests, signals.logs)
    times = pl.concat(table["time"] for table in tables)
    before = times.filter(times < healthy.start)
    is_last = (times > healthy.end).sum() < STRAGGLERS * len(before)
    return cast(datetime, before.max()) if is_last else None


def _start_in_logs(lines: pl.DataFrame, onset: datetime, first: datetime) -> datetime:
    """With nothing but logs, the incident includes each known error that is news."""
    start = first if _fails_throughout(lines, onset) else onset
    return min(start, cast(datetime | None, lines["time"].filter(lines["is_news"]).min()) or start)


def _fails_throughout(lines: pl.DataFrame, onset: datetime) -> bool:
    """People cut a log down to its errors. Half of such a log is no baseline for the other."""
    is_before = pl.col("time") < moment(onset)
    is_error = IS_ERROR.fill_null(False)
    shares = lines.group_by("entity").agg(
        before=is_error.filter(is_before).mean(), after=is_error.filter(~is_before).mean()
    )
    rose = (pl.col("after") > CLEAR_RISE * pl.col("before").fill_null(0)).any()
    failed_before: bool = shares.select((pl.col("before") > 0).any() & ~rose).item()
    return failed_before


def _true_start(signals: Signals, stated: datetime, end: datetime) -> datetime:
    """The stated start, unless harm plainly began a little before and would spoil the baseline."""
    binned = bin_levels(signals, HARM, min(end, stated + START_ERROR))
    onset = binned and _cut(binned, signals, PLAIN_RISE)
    is_earlier = onset and stated - LATEST_START <= onset < stated - signals.interval - SAME_START
    return onset if onset and is_earlier else stated


def _onset(signals: Signals, end: datetime) -> datetime | None:
    """The moment that best splits the data into a quieter part and a worse one."""
    harm = bin_levels(signals, HARM, end)
    if harm and (onset := _cut(harm, signals, PLAIN_RISE, PREFIXES)):
        return onset
    anything = bin_levels(signals, _WATCHED_KINDS, end)
    return anything and _cut(anything, signals, 0)


def _cut(
    binned: Binned, signals: Signals, least: float, prefixes: Sequence[float] = (1,)
) -> datetime | None:
    """Where the first of the clearest rises begins, if the clearest is more than `least`.

    It looks at the one of these first shares of the data in which a rise is clearest.
    """
    times, edges, levels = binned
    ends = (max(round(share * len(edges)), SHORTEST_BASELINE + 1) for share in prefixes)
    rises = max((_rises(levels[:, :end]) for end in ends), key=np.max)
    levels = levels[:, : rises.shape[1] + 1]
    clarity = rises.max(axis=1)
    if clarity.max() <= least:
        return None
    cuts = rises[clarity >= COMPARABLE * clarity.max()].argmax(axis=1) + 1
    # Logs from before the first metric often tell of a start-up. A cut there is the last resort.
    samples = signals.series.samples
    measured = (edges <= samples["time"].min()).sum() if len(samples) else 0
    first = int(min(cuts, key=lambda cut: (cut <= measured, cut)))
    tested = clarity.argsort()[-TESTED_SERIES:]
    is_chance = not _beats_chance(levels[tested], rises[tested].argmax(axis=1) + 1)
    if len(samples) and not least:
        is_chance |= edges[first] - samples["time"].min() < SHORTEST_BASELINE * signals.interval
    if (least or len(samples)) and is_chance:
        if least:
            return None
        # A few samples that were low by chance are no baseline for the rest.
        first = max(first, len(edges) // 2)
    # The bin before may hold the first abnormal rows too, but not if it is a single moment.
    onset: datetime = edges[first if len(edges) == len(times) else max(first - 1, 1)]
    return onset


def _beats_chance(levels: np.ndarray, cuts: np.ndarray) -> bool:
    """Whether any series rises across its own cut by more than its scatter on both sides allows."""
    is_after = np.arange(levels.shape[1]) >= cuts[:, None]
    before, after = (np.ma.array(levels, mask=np.isnan(levels) | m) for m in (is_after, ~is_after))
    few, many = before.count(axis=1), after.count(axis=1)
    variance = (few * before.var(axis=1) + many * after.var(axis=1)) / (few + many)
    error = np.ma.sqrt(variance * (few + many) / np.maximum(few * many, 1))
    return bool((after.mean(axis=1) - before.mean(axis=1) > CHANCE * error).filled(False).any())


def _rises(levels: np.ndarray) -> np.ndarray:
    """For each series and each cut between two bins, the t statistic of the rise across it."""
    if len(levels) > _SERIES_AT_ONCE:
        starts = range(0, len(levels), _SERIES_AT_ONCE)
        return np.vstack([_rises(levels[at : at + _SERIES_AT_ONCE]) for at in starts])
    seen, values = ~np.isnan(levels), np.nan_to_num(levels)
    count, total = seen.cumsum(axis=1), values.cumsum(axis=1)
    before, after = count[:, :-1], count[:, -1:] - count[:, :-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        mean_before = total[:, :-1] / before
        mean_after = (total[:, -1:] - total[:, :-1]) / after
        squares = (values**2).cumsum(axis=1)
        scatter_before = (squares[:, :-1] / before - mean_before**2).clip(0)
        scatter_after = ((squares[:, -1:] - squares[:, :-1]) / after - mean_after**2).clip(0)
        noise = np.sqrt(scatter_before + LATER_SCATTER * scatter_after) + NOISE_FLOOR
        weight = np.sqrt(before * after / count[:, -1:])
        shift = np.nan_to_num((mean_after - mean_before) * weight)
        # The plain shift places the cut best; dividing by the noise there says how clear it is.
        shift[before < SHORTEST_BASELINE] = 0
        shift[after < np.minimum(SHORTEST_RISE, count[:, -1:] // (2 * SHORTEST_RISE))] = 0
        at_best = np.take_along_axis(noise, shift.argmax(axis=1)[:, None], axis=1)
        rises: np.ndarray = np.nan_to_num(shift / at_best)
    return rises
