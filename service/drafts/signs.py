"""Which of the things seen in an incident, or told in a ticket, a drafted rule should ask for."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from faultchain.core.events import Event, Signal
from faultchain.engine.diagnosis import Evidence
from faultchain.engine.stages.conclude import NOTABLE
from faultchain.kb_ingest.entry import Entry
from faultchain.kb_ingest.extract.personal_details import mask
from faultchain.matchers.authoring.draft_files import Sign
from faultchain.matchers.authoring.draft_patterns import DraftWording, wording_of
from faultchain.matchers.known_errors.model import WEIGHT, ErrorKind
from faultchain.telemetry.detectors.finding_types import Nature, finding_type, nature, weight
from faultchain.telemetry.detectors.registry import declared_findings
from faultchain.telemetry.detectors.strength import MATERIAL

# Each further step is one more way to miss the next incident.
MOST_REQUIRED, MOST_SIGNS = 2, 4
# A match is as strong as its weakest finding, and names its mechanism only if that is material,
# or half as strong as the entity's strongest.
STRONG, OF_STRONGEST = MATERIAL / WEIGHT, 0.5 / WEIGHT

# Fields that say what kind of thing happened, and not to whom, when or how much.
_QUALIFIERS = (
    *("status", "timed_out", "repeated", "at_capacity", "resource", "origin", "callee_kind"),
    *("blocker", "reason", "exit_code", "probe", "field", "direction", "condition", "result"),
)
_QUALIFIER = re.compile(r"[A-Za-z_.]+|[0-9]{1,3}")
_UNKNOWN_METRICS = ("metric_rose", "metric_fell")
# They tell of health, of what an entity is, or of something that another finding measures.
_NO_SIGNS = {
    *("pods_ready", "data_store", "alert_fired", "client_latency_rose", "traffic_fell"),
    *("log_appeared", "log_surged", "log_stopped"),
}
# What an entity's users see, whatever the cause.
_OUTWARD = ("latency_rose", "errors_rose", "pods_unready")


def signs_in_findings(
    findings: Sequence[Event], names: Collection[str], cited: Sequence[str]
) -> list[Sign]:
    """The signs that a draft should ask for, chosen from a component's findings. `cited` are the
    facts of its chain, the mechanism's first.
    """
    usable = [
        each
        for each in findings
        if each.name not in _NO_SIGNS
        and each.signal is not Signal.CHANGES
        and ((each.strength or 0) >= NOTABLE or _is_fact(each))
    ]
    least = min(STRONG, OF_STRONGEST * max(map(weight, usable), default=0))
    seen = [(each, _sign(each, names)) for each in usable]

    def telling(pair: tuple[Event, Sign]) -> tuple[object, ...]:
        finding, sign = pair
        is_faint = 0 < (finding.strength or 0) < least
        place = cited.index(finding.message) if finding.message in cited else len(cited)
        last = is_faint, sign.is_symptom, finding.name in _OUTWARD, sign.is_context
        return *last, place, not sign.wording, not sign.where, -(finding.strength or 0)

    by_family: dict[object, Sign] = {}
    for finding, found in sorted(seen, key=telling):
        is_faint = 0 < (finding.strength or 0) < least
        # Load is a cause where the chain tells of it, and elsewhere it only comes and goes.
        is_load = finding.name == "traffic_rose" and finding.message in cited
        sign = replace(found, optional=is_faint, is_context=found.is_context and not is_load)
        if not by_family or sign.least_strength or sign.wording or _is_fact(finding):
            by_family.setdefault(_family(finding), sign)
    return _settled(list(by_family.values()))


def signs_in_evidence(evidence: Iterable[Evidence], names: Collection[str]) -> list[Sign]:
    """The first error that the evidence quotes, as a draft's only sign, if there is one. A stored
    diagnosis keeps such errors, though not its findings' names.
    """
    for each in evidence:
        wording = _wording(each.fields, names)
        if wording and each.signal in (Signal.LOGS, Signal.CLUSTER, Signal.HOSTS):
            event = "calls_failed" if "caller" in each.fields else "error_logs_rose"
            event = "failure_reported" if each.signal.is_state else event
            sign = Sign(name="error", event=event, signal=each.signal, wording=wording)
            return [replace(sign, is_uncompared=not (each.expected or "phrase" in each.fields))]
    return []


def signs_in_entry(entry: Entry) -> list[Sign]:
    """The signs in a ticket's log keywords and metric features. Only the most telling is required,
    since a ticket seldom says whose metric moved.
    """
    names = (*entry.components, *entry.unknown_components)
    wordings = filter(None, (wording_of(mask(each), names) for each in entry.log_keywords))
    wording = max(wordings, key=lambda each: each.words, default=None)
    signs = [Sign(name="error", signal=Signal.LOGS, wording=wording)] if wording else []
    moved = (
        "errors_rose"
        if (each.kind, each.direction) == ("success", "down")
        else f"{each.kind}_{'rose' if each.direction == 'up' else 'fell'}"
        for each in entry.metric_features
    )
    metrics = [
        Sign(
            name=_step_name(event),
            event=event,
            signal=Signal.METRICS,
            least_strength=MATERIAL,
            # A ticket calls any outage a service that is down.
            is_symptom=event in (*_OUTWARD, "up_fell"),
        )
        for event in dict.fromkeys(moved)
        if event in declared_findings().keys() - _NO_SIGNS - set(_UNKNOWN_METRICS)
    ]
    return _settled([*signs, *sorted(metrics, key=lambda each: each.is_symptom)], most=1)


def _settled(signs: Sequence[Sign], most: int = MOST_REQUIRED) -> list[Sign]:
    """Keeps the first few, and makes optional those that the next incident may well lack."""
    if not signs:
        return []
    first, *others = signs
    if first.is_context:
        # Metrics of unknown meaning tell causes apart only together, and show no harm.
        harm = [each for each in others if not each.is_context][:1]
        context = [each for each in others if each.is_context and not each.optional]
        others, most = [*context[:most], *harm], MOST_SIGNS
    else:
        others = [
            replace(each, optional=each.optional or (each.is_symptom and not first.is_symptom))
            for each in others
            if not each.is_context
        ]
        # An error's words, and a cluster's fact, are as particular as a sign can be.
        most = most if first.least_strength else 1
    settled = [replace(first, optional=False)]
    for at, sign in enumerate(others[: MOST_SIGNS - 1], 1):
        names = (sign.name, *(f"{sign.name}_{number}" for number in range(2, MOST_SIGNS + 1)))
        name = next(n for n in names if all(n != each.name for each in settled))
        settled.append(replace(sign, name=name, optional=sign.optional or at >= most))
    return sorted(settled, key=lambda each: each.optional)


def _is_fact(finding: Event) -> bool:
    """A cluster's facts have no strength."""
    is_of_cluster = finding.signal.is_state or finding.signal is Signal.EVENTS
    return is_of_cluster and not finding.strength


def _family(finding: Event) -> object:
    """Findings of one family say the same thing, so a rule asks for one of them."""
    if _is_fact(finding):
        return "fact"
    if finding.name in _UNKNOWN_METRICS:
        return _metric_name(finding)
    kind = finding_type(finding)
    is_felt = kind.nature in (Nature.SLOW, Nature.FAILING) and not kind.is_gauge
    return kind.nature if is_felt and finding.name != "lag_rose" else finding.name


def _sign(finding: Event, names: Collection[str]) -> Sign:
    fields = {
        name: value
        for name in _QUALIFIERS
        if (value := finding.fields.get(name)) and _QUALIFIER.fullmatch(str(value))
    }
    wording, name = _wording(finding.fields, names), _step_name(finding.name or "")
    if wording:
        fields, name = {k: v for k, v in fields.items() if k == "status"}, "error"
    where: dict[str, Any] = dict(fields)
    is_saturation = finding.name == "saturation_rose"
    if finding.name in _UNKNOWN_METRICS or (is_saturation and "resource" not in fields):
        fields["metric"] = metric = _metric_name(finding)
        is_whole = metric == finding.fields["metric"]
        where["metric"] = metric if is_whole else {"like": f"{metric}*"}
        name = "_".join(re.findall(r"[a-z][a-z0-9]*", metric.lower())[-3:]) or name
    strength = finding.strength or 0
    # Whatever slows a service keeps more of its workers and connections in use.
    is_busier = is_saturation and fields.keys() == {"resource"}
    is_felt = is_busier or _family(finding) in (Nature.SLOW, Nature.FAILING)
    return Sign(
        name=name,
        event=finding.name,
        signal=finding.signal,
        where=where,
        fields=fields,
        wording=wording,
        least_strength=MATERIAL if strength >= MATERIAL and not wording else None,
        is_symptom=is_felt and not wording,
        is_context=bool(strength) and nature(finding) is Nature.CONTEXT,
        is_uncompared=strength < MATERIAL,
    )


def _wording(fields: Mapping[str, Any], names: Collection[str]) -> DraftWording | None:
    """Where the catalogue knows the error, it knows best which of its words tell."""
    names = [*names, str(fields.get("container", ""))]
    error, phrase = str(fields.get("error", "")), str(fields.get("phrase", ""))
    if fields.get("error_kind") in (ErrorKind.CAUSE, ErrorKind.GENERAL) and phrase in error:
        wording = wording_of(phrase, names)
        if wording and wording.is_telling:
            return wording
    return wording_of(error, names, str(fields.get("template", "")))


def _metric_name(finding: Event) -> str:
    """A finding's metric without its labels, which hold the names of pods."""
    return str(finding.fields["metric"]).partition("{")[0]


def _step_name(event: str) -> str:
    return re.sub(r"_(?:rose|fell)$", "", event)
