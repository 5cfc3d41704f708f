"""Detect: run every detector. The events that they make are called findings."""

from concurrent.futures import ThreadPoolExecutor

from faultchain.core.events import Event
from faultchain.core.times import Window
from faultchain.engine.stages.collect import Observations
from faultchain.engine.stages.scope import Scope
from faultchain.telemetry.detectors.changes import detect_tied_changes
from faultchain.telemetry.detectors.common_causes import detect_common_causes
from faultchain.telemetry.detectors.finding_types import is_material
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
from faultchain.telemetry.prepare.episodes import find_episode

# The worst stretch of a healthy system is a little abnormal, so an episode must plainly be so,
PLAIN_EPISODE = 0.5
# and in one of the ways that it was searched for.
_FELT = ("latency_rose", "errors_rose", "error_logs_rose", "up_fell")


def search(observations: Observations, scope: Scope) -> tuple[Observations, list[Event]]:
    """As `detect`. If no start was given and nothing lasting is wrong, it tries a past episode."""
    findings, periods = detect(observations, scope), observations.periods
    if not periods.is_guessed or any(map(is_material, findings)):
        return observations, findings
    if episode := find_episode(observations.bundle, observations.series, periods.incident.end):
        past = observations.within(episode)
        found = detect(past, scope)
        if any(each.name in _FELT and (each.strength or 0) >= PLAIN_EPISODE for each in found):
            return past, found
    return observations, findings


def detect(observations: Observations, scope: Scope) -> list[Event]:
    """The findings in scope, strongest first."""
    periods, records = observations.periods, observations.bundle.records
    window = Window(periods.incident.start - periods.slack, periods.incident.end)
    runs = count_runs(observations.tree)
    # polars and numpy let go of the interpreter, so the metrics can be judged beside the rest.
    with ThreadPoolExecutor(1) as beside:
        metrics = beside.submit(detect_metrics, observations.series, periods)
        findings = [
            *detect_silence(observations.series, observations.coverage, periods),
            *detect_span_times(observations.tree),
            *detect_span_errors(observations.tree),
            *detect_skipped_steps(observations.tree, observations.lines, runs),
            *detect_logs(observations.lines, runs, periods.incident),
            *detect_unreachable(records, periods.incident),
            *detect_cut_off_sources(records, periods.incident),
            *detect_alerts(records, window),
            *metrics.result(),
        ]
    if snapshot := observations.bundle.snapshot:
        # Imported here, since most bundles have no use for the cluster's many classes.
        from faultchain.telemetry.kubernetes.detectors import detect_cluster

        findings += detect_cluster(snapshot)
    findings += detect_common_causes(findings, observations.topology)
    findings += detect_tied_changes(
        records, findings, observations.lines, observations.tree, observations.recorded.start
    )
    return sorted(
        (finding for finding in findings if finding.entity in scope.entities),
        key=lambda finding: (
            -(finding.strength or 0),
            finding.time,
            finding.message,
            finding.entity,
        ),
    )
