"""Detect: run every detector. The events that they make are called findings."""

from concurrent.futures import ThreadPoolExecutor

from faultchain.core.events import Event
from faultchain.core.times import Window
from faultchain.engine.collect import Observations
from faultchain.engine.natures import is_material
from faultchain.engine.scope import Scope
from faultchain.telemetry.detectors.changes import detect_tied_changes
from faultchain.telemetry.detectors.common_causes import detect_common_causes
from faultchain.telemetry.detectors.logs import detect_logs
from faultchain.telemetry.detectors.metrics import detect_metrics
from faultchain.telemetry.detectors.records import (
    detect_alerts,
    detect_cut_off_sources,
    detect_unreachable,
)
from faultchain.telemetry.detectors.silence import detect_silence
from faultchain.telemetry.detectors.span_errors import detect_span_errors
from faultchain.telemetry.detectors.span_times import detect_span_times
from faultchain.telemetry.detectors.steps import count_runs, detect_skipped_steps
from faultchain.telemetry.episodes import find_episode

# The worst stretch of a healthy system is a little abnormal, so an episode must plainly be so,
PLAIN_EPISODE = 0.5
# and in one of the ways that it was searched for.
_FELT = ("latency_rose", "errors_rose", "error_logs_rose", "up_fell")


def search(seen: Observations, scope: Scope) -> tuple[Observations, list[Event]]:
    """As `detect`. If no start was given and nothing lasting is wrong, it tries a past episode."""
    findings, periods = detect(seen, scope), seen.periods
    if not periods.is_guessed or any(map(is_material, findings)):
        return seen, findings
    if episode := find_episode(seen.bundle, seen.series, periods.incident.end):
        past = seen.within(episode)
        found = detect(past, scope)
        if any(each.name in _FELT and (each.strength or 0) >= PLAIN_EPISODE for each in found):
            return past, found
    return seen, findings


def detect(seen: Observations, scope: Scope) -> list[Event]:
    """The findings in scope, strongest first."""
    periods, records = seen.periods, seen.bundle.records
    window = Window(periods.incident.start - periods.slack, periods.incident.end)
    runs = count_runs(seen.tree)
    # polars and numpy let go of the interpreter, so the metrics can be judged beside the rest.
    with ThreadPoolExecutor(1) as beside:
        metrics = beside.submit(detect_metrics, seen.series, periods)
        findings = [
            *detect_silence(seen.series, seen.coverage, periods),
            *detect_span_times(seen.tree),
            *detect_span_errors(seen.tree),
            *detect_skipped_steps(seen.tree, seen.lines, runs),
            *detect_logs(seen.lines, runs, periods.incident),
            *detect_unreachable(records, periods.incident),
            *detect_cut_off_sources(records, periods.incident),
            *detect_alerts(records, window),
            *metrics.result(),
        ]
    if snapshot := seen.bundle.snapshot:
        # Imported here, since most bundles have no use for the cluster's many classes.
        from faultchain.telemetry.detectors.cluster import detect_cluster

        findings += detect_cluster(snapshot)
    findings += detect_common_causes(findings, seen.topology)
    findings += detect_tied_changes(records, findings, seen.lines, seen.tree, seen.recorded.start)
    return sorted(
        (finding for finding in findings if finding.entity in scope.entities),
        key=lambda finding: (
            -(finding.strength or 0),
            finding.time,
            finding.message,
            finding.entity,
        ),
    )
