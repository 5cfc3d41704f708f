"""Score: confidence from the evidence, and the status that it earns."""

from collections.abc import Mapping, Sequence

from faultchain.core.events import Signal
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.engine.diagnosis import (
    Candidate,
    Check,
    Confidence,
    ConfidenceParts,
    Evidence,
    Status,
)
from faultchain.engine.stages.challenge import RIVAL_SHARE
from faultchain.telemetry.detectors.strength import MATERIAL

DIAGNOSED_FROM = 60
SUSPECTED_FROM = 40
MOST_POINTS = ConfidenceParts(core_signal=40, logs_traces=30, corroboration=20, alternatives=10)
# A material core signal has this many points, and a plain one has them all.
MATERIAL_POINTS = 30
PLAIN = 0.5
# For each further piece of evidence, and for each further kind of source.
POINTS_EACH = 10
_SUPPORTING = (Signal.LOGS, Signal.SPANS, Signal.EVENTS, Signal.CLUSTER, Signal.HOSTS)


def score(
    candidate: Candidate, evidence: Mapping[str, Evidence], strength: float, rival_share: float
) -> Confidence:
    if strength < MATERIAL:
        # Nothing adds up to a finding while its core is within a healthy system's wander.
        return _total(ConfidenceParts(core_signal=int(MATERIAL_POINTS * strength / MATERIAL)))
    kinds = candidate.sources(evidence)
    further = [id for id in candidate.cited[1:] if evidence[id].signal in _SUPPORTING]
    other_kinds = max(len(kinds) - 1, 0)
    witnesses, most = other_kinds + (Signal.CHANGES in kinds), MOST_POINTS
    plainness = _fraction((strength - MATERIAL) / (PLAIN - MATERIAL))
    lead = _fraction((1 - rival_share) / (1 - RIVAL_SHARE))
    return _total(
        ConfidenceParts(
            core_signal=MATERIAL_POINTS + round((most.core_signal - MATERIAL_POINTS) * plainness),
            # More of the same source is not further support.
            logs_traces=min(POINTS_EACH * len(further), most.logs_traces) if other_kinds else 0,
            corroboration=min(POINTS_EACH * witnesses, most.corroboration),
            alternatives=round(most.alternatives * lead),
        )
    )


def status(candidate: Candidate, confidence: Confidence, checks: Sequence[Check]) -> Status:
    if confidence.total < SUSPECTED_FROM:
        return Status.INSUFFICIENT_EVIDENCE
    proven = candidate.mechanism != UNCLASSIFIED and all(c.result != "failed" for c in checks)
    return Status.DIAGNOSED if proven and confidence.total >= DIAGNOSED_FROM else Status.SUSPECTED


def _total(parts: ConfidenceParts) -> Confidence:
    return Confidence(total=sum(parts.model_dump().values()), parts=parts)


def _fraction(value: float) -> float:
    return min(max(value, 0), 1)
