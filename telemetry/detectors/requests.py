"""Runs the detectors of requests on one source, and does the accounts of its time and errors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import polars as pl

from faultchain.core.events import Event, Signal
from faultchain.core.frames import MOST_ROWS_SIDE_BY_SIDE
from faultchain.graph.topology import Topology
from faultchain.telemetry.detectors.failed_requests import detect_failed_requests
from faultchain.telemetry.detectors.slow_calls import detect_slow_calls
from faultchain.telemetry.detectors.slow_requests import find_slow_slices, slow_findings
from faultchain.telemetry.detectors.traffic import detect_more_calls, detect_traffic

# Between them, these findings hold each added millisecond once, and each failure.
_ACCOUNTS = {
    "added_ms": (
        "own_time_rose",
        "network_time_rose",
        "queue_time_rose",
        "calls_slowed",
        "calls_per_request_rose",
    ),
    "failures": ("own_errors_rose", "calls_failed", "calls_unanswered"),
}


def detect_requests(
    requests: pl.DataFrame, signal: Signal, graph: Topology, interval: timedelta
) -> list[Event]:
    """Findings for slow or failed requests, extra calls and changed traffic in one signal.
    `requests` have the column `during`, and `interval` is the time that each row sums up.
    """
    during = requests["during"]
    if not (during.any() and (~during).any()):
        return []
    with ThreadPoolExecutor(1) as beside:
        slowed = beside.submit(find_slow_slices, requests)
        if len(requests) > MOST_ROWS_SIDE_BY_SIDE:
            slowed.result()
        counted = [
            *detect_failed_requests(requests, signal),
            *detect_more_calls(requests, signal, graph),
            *detect_traffic(requests, signal, interval),
        ]
        shifts, cells = slowed.result()
    findings = [
        *slow_findings(shifts, requests, signal),
        *detect_slow_calls(shifts, cells, requests, signal),
        *counted,
    ]
    if signal is Signal.SPANS:
        return list(_with_shares(findings))
    return [*findings, *_steady(requests, findings, signal)]


def _with_shares(findings: Sequence[Event]) -> Iterator[Event]:
    """Consumers keep accounts of their own, since nobody waits for them."""
    accounts = {name: account for account, names in _ACCOUNTS.items() for name in names}
    totals: dict[tuple[str, bool], float] = defaultdict(float)
    for each in findings:
        if account := accounts.get(each.name or ""):
            totals[account, "asynchronous" in each.fields] += max(each.fields[account], 0)
    for each in findings:
        account = accounts.get(each.name or "", "")
        if total := totals.get((account, "asynchronous" in each.fields)):
            share = max(each.fields[account], 0) / total
            said = f"{each.message}; that accounts for {share:.0%} of the added latency"
            message = said if account == "added_ms" else each.message
            yield replace(each, message=message, fields={**each.fields, "share": share})
        else:
            yield each


def _steady(requests: pl.DataFrame, findings: Sequence[Event], signal: Signal) -> Iterator[Event]:
    """What was measured in both periods, and did not rise. A rule can rule things out by it."""
    during, timed = pl.col("during"), pl.col("duration_ms").is_not_null()
    served = (
        requests.lazy()
        .filter("entry", (~during).any().over("entity"), during)
        .group_by("entity")
        .agg(
            pl.first("time", "file", "line", "family"),
            until=pl.last("time"),
            latency=timed.any(),
            errors=pl.col("response_code").is_not_null().any(),
        )
    )
    risen = {(each.entity, each.name) for each in findings}
    for row in served.collect(engine="in-memory").iter_rows(named=True):
        for kind, said in (("latency", "were no slower"), ("errors", "failed no more often")):
            if row[kind] and (row["entity"], f"{kind}_rose") not in risen:
                yield Event(
                    **{key: row[key] for key in ("time", "until", "entity", "file", "line")},
                    signal=signal,
                    name=f"{kind}_steady",
                    message=f"its requests {said} than before",
                    query=f"entity = {row['entity']}",
                    strength=0.0,
                    fields={"metric": row["family"]} if row["family"] else {},
                )
