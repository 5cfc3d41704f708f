"""Detect: run every detector. The events that they make are called findings."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain

from faultchain.core.events import Event, Signal
from faultchain.core.frames import MOST_ROWS_SIDE_BY_SIDE, to_table
from faultchain.core.plugins import DetectorGap, PluginError
from faultchain.core.times import Window
from faultchain.engine.stages.collect import Observations
from faultchain.engine.stages.scope import Scope
from faultchain.graph import model
from faultchain.graph.topology import Topology
from faultchain.matchers.known_errors.recognition import Catalogue
from faultchain.telemetry.detectors.detector import Telemetry
from faultchain.telemetry.detectors.finding_types import is_material
from faultchain.telemetry.detectors.registry import detectors, run_detector
from faultchain.telemetry.detectors.steps import count_runs
from faultchain.telemetry.prepare.episodes import find_episode
from faultchain.telemetry.prepare.time_bins import Signals

# The worst stretch of a healthy system is a little abnormal, so an episode must plainly be so,
PLAIN_EPISODE = 0.6
# and in one of the ways that it was searched for.
_FELT = ("latency_rose", "errors_rose", "error_logs_rose", "up_fell")
# So many changes are tried as the start, if this share of the data is before them.
MOST_CHANGES = 3
SHORTEST_HEALTH = 0.2


def search(observations: Observations, scope: Scope) -> tuple[Observations, list[Event]]:
    """Runs `detect`, and again on other times if no start was given and nothing lasting is wrong.
    It returns the findings, and the observations with the window that gave them.
    """
    observations, findings = detect(observations, scope)
    if not observations.periods.is_guessed or any(map(is_material, findings)):
        return observations, findings
    signals = observations.signals
    for window in _other_times(observations, signals):
        past, found = detect(observations.within(window), scope)
        if any(
            each.name in _FELT
            and each.entity not in signals.ignored
            and (each.strength or 0) >= PLAIN_EPISODE
            for each in found
        ):
            return past, found
        observations = _with_gaps(observations, past.bundle.gaps)
    return observations, findings


def _other_times(observations: Observations, signals: Signals) -> Iterator[Window]:
    """A past episode; then the time since each late change, whose harm may be in a small slice."""
    end, recorded = observations.periods.incident.end, observations.recorded
    if episode := find_episode(signals, end):
        yield episode
    if observations.counted():
        changes = observations.bundle.records.filter(signal=Signal.CHANGES.value)["time"]
        first = recorded.start + SHORTEST_HEALTH * recorded.length
        tried = changes.filter(changes.is_between(first, end, "none")).top_k(MOST_CHANGES)
        yield from (Window(time, end) for time in tried.sort())


def detect(observations: Observations, scope: Scope) -> tuple[Observations, list[Event]]:
    """The findings in scope, strongest first. A plugin that failed is among the bundle's gaps."""
    registry, telemetry = detectors(), _telemetry(observations)
    failures = [error for _, error in registry.failures]

    def run(name: str, given: Telemetry = telemetry) -> list[Event]:
        try:
            return run_detector(name, given)
        except PluginError as error:
            failures.append(error)
            return []

    later = [name for name, each in registry.parts.items() if each.reads_findings]
    # polars and numpy let go of the interpreter, so detectors can run side by side.
    is_large = max(map(len, observations.bundle.tables)) > MOST_ROWS_SIDE_BY_SIDE
    with ThreadPoolExecutor(1 if is_large else 2) as pool:
        found = pool.map(run, (name for name in registry.parts if name not in later))
        findings = _with_span_errors_recognised([*chain(*found)], observations.catalogue)
    for name in later:
        findings += run(name, replace(telemetry, findings=tuple(findings)))
    gaps = sorted(DetectorGap.of(error) for error in failures)
    return _with_gaps(observations, gaps), _in_scope(findings, scope, observations.topology)


def _telemetry(observations: Observations) -> Telemetry:
    return Telemetry(
        bundle=observations.bundle,
        periods=observations.periods,
        recorded=observations.recorded,
        topology=observations.topology,
        coverage=observations.coverage,
        series=observations.series,
        gauges=observations.gauges,
        requests=observations.requests,
        lines=observations.lines,
        reports=observations.reports,
        runs=count_runs(observations.tree),
    )


def _with_gaps(observations: Observations, gaps: Sequence[str]) -> Observations:
    bundle = observations.bundle
    if new := [gap for gap in gaps if gap not in bundle.gaps]:
        return replace(observations, bundle=replace(bundle, gaps=(*new, *bundle.gaps)))
    return observations


def _in_scope(findings: Sequence[Event], scope: Scope, graph: Topology) -> list[Event]:
    return sorted(
        (_placed(each, findings, graph) for each in findings if each.entity in scope.entities),
        key=lambda finding: (
            -(finding.strength or 0),
            finding.time,
            (finding.line or 0) if finding.signal is Signal.LOGS else 0,
            finding.message,
            finding.entity,
        ),
    )


def _with_span_errors_recognised(findings: Sequence[Event], catalogue: Catalogue) -> list[Event]:
    """A span's exception is known like a log line, if it is about the entity that it is on."""
    raised = [each for each in findings if each.signal is Signal.SPANS and "error" in each.fields]
    errors = to_table(replace(e, message=e.fields["error"], fields={}) for e in raised)
    recognised = {}
    for known in catalogue.recognise(errors).iter_rows(named=True):
        finding = raised[known["row"]]
        if finding.name == "own_errors_rose" or known["peer_product"]:
            fields = {name: known[name] for name in ("known_error", "error_kind", "phrase")}
            recognised[finding] = replace(finding, fields={**finding.fields, **fields})
    return [recognised.get(each, each) for each in findings]


def _placed(finding: Event, findings: Sequence[Event], graph: Topology) -> Event:
    """Adds what the graph knows: the entity's kind, and whether new traffic came from outside."""
    if finding.signal.is_state:
        return finding
    fields = {**finding.fields, "entity_kind": graph.kind(finding.entity).value}
    if finding.name == "latency_rose" and finding.strength:
        kinds = map(graph.kind, graph.dependencies(finding.entity))
        fields["calls_outside"] = model.EntityKind.EXTERNAL in kinds
    if finding.name == "traffic_rose":
        above = {finding.entity} | graph.upstream(finding.entity)
        busier = {each.entity for each in findings if each.name == finding.name}
        is_outside = any(not graph.dependants(name) for name in above & busier)
        fields["origin"] = "outside" if is_outside else "inside"
    return replace(finding, fields=fields)
