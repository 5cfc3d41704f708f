"""Looking inside a run without storing it: its findings, and one rule's nearest miss."""

from pathlib import Path

from faultchain.core.events import Event
from faultchain.core.input_files import InputFiles
from faultchain.core.metric_kinds import MetricKinds, load_metric_kinds
from faultchain.core.plugins import DetectorGap
from faultchain.core.redaction import redact_all
from faultchain.core.settings import Settings
from faultchain.core.times import iso_time, spell_time
from faultchain.engine.diagnosis import is_stated
from faultchain.engine.pipeline import read_incident
from faultchain.engine.stages.collect import Observations, collect
from faultchain.engine.stages.cres import cre_records
from faultchain.engine.stages.detect import search
from faultchain.engine.stages.match import to_timeline
from faultchain.engine.stages.scope import find_scope
from faultchain.matchers.authoring.explain import Explanation, nearest_miss
from faultchain.matchers.cre.explain import explain_cre
from faultchain.matchers.loader import Library, load_library
from faultchain.telemetry.bundle.model import Bundle


def list_findings(
    source: Path | InputFiles, settings: Settings, entity: str | None, in_full: bool
) -> list[dict[str, object]]:
    """The detectors' findings as masked rows, the strongest first: all, or one entity's. `in_full`
    adds each one's end, signal, source and fields.
    """
    rows = []
    for finding in _detected(source, settings)[1]:
        row: dict[str, object] = {
            "entity": finding.entity,
            "event": finding.name,
            "strength": round(finding.strength or 0, 2),
            "time": iso_time(finding.time) if in_full else _time_cell(finding),
            "message": finding.message,
        }
        if in_full:
            row |= {"until": iso_time(finding.last_seen), "signal": finding.signal}
            row |= {"file": finding.file, "line": finding.line, "fields": dict(finding.fields)}
        if entity in (None, finding.entity):
            rows.append(redact_all(row))
    return rows


def _time_cell(finding: Event) -> str:
    if not is_stated(finding.time, finding.signal):
        return ""
    return iso_time(finding.time, "seconds") or spell_time(finding.time)


def explain_rule(rule_id: str, source: Path | InputFiles, settings: Settings) -> Explanation:
    """Why a rule, a known error or a CRE does or does not match the given data."""
    library = load_library(settings.rules)
    if cres := [cre for cre in library.cres if cre.id == rule_id.lower()]:
        observations = _detected(source, settings)[0]
        records, window = cre_records(observations.bundle), observations.periods.described
        each = [explain_cre(cre, records, window) for cre in cres]
        return max(each, key=lambda explanation: bool(explanation.matches))
    rule = library.rule(rule_id)
    observations, findings = _detected(source, settings)
    return nearest_miss(
        rule, library, to_timeline(observations, findings), observations.periods.described
    )


def detect_in(
    bundle: Bundle, library: Library, kinds: MetricKinds
) -> tuple[Observations, list[Event]]:
    """Runs the pipeline as far as the detectors, and returns the observations and findings."""
    observations = collect(bundle, kinds, library.catalogue)
    observations, findings = search(observations, find_scope(observations))
    for gap in observations.bundle.gaps:
        if isinstance(gap, DetectorGap):
            # A diagnosis goes on without them, but here missing findings would mislead.
            raise gap.error
    return observations, findings


def _detected(source: Path | InputFiles, settings: Settings) -> tuple[Observations, list[Event]]:
    library = load_library(settings.rules)
    bundle = read_incident(source, library, settings)
    return detect_in(bundle, library, load_metric_kinds(settings.metric_kinds))
