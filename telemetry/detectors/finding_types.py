"""What a finding says about the entity that it is on."""

from enum import Enum

from faultchain.core.events import Event, Signal
from faultchain.telemetry.detectors.strength import MATERIAL


class Nature(Enum):
    SLOW = "slowed"
    """A symptom: it travels from a dependency to whatever needs it."""
    FAILING = "began to fail"
    """The other symptom."""
    DIRECT = "was at fault"
    """A state of the entity itself, which can cause either symptom."""
    CONTEXT = "changed"
    """It may go with a fault, and does not show one."""


SYMPTOMS = (Nature.SLOW, Nature.FAILING)

# Nothing says whether more of an unknown metric is bad, or why a series stopped.
UNCERTAIN = 0.6
# Enough to be looked into, and never enough to be named as the cause.
HINT = 0.25

# A finding that is not listed is direct, and counts in full.
_MEANINGS: dict[str | None, tuple[Nature, float]] = {
    "latency_rose": (Nature.SLOW, 1),
    "own_time_rose": (Nature.SLOW, 1),
    "saturation_rose": (Nature.SLOW, UNCERTAIN),
    "client_latency_rose": (Nature.SLOW, HINT),
    "errors_rose": (Nature.FAILING, 1),
    "error_logs_rose": (Nature.FAILING, 1),
    "step_skipped": (Nature.FAILING, 1),
    "unreachable": (Nature.FAILING, 1),
    "pods_unready": (Nature.FAILING, 1),
    "alert_fired": (Nature.FAILING, 1),
    "metrics_stopped": (Nature.FAILING, UNCERTAIN),
    "free_fell": (Nature.DIRECT, UNCERTAIN),
    "metric_rose": (Nature.CONTEXT, UNCERTAIN),
    "metric_fell": (Nature.CONTEXT, HINT),
    "traffic_rose": (Nature.CONTEXT, HINT),
    "traffic_fell": (Nature.CONTEXT, HINT),
    "transfer_rose": (Nature.CONTEXT, HINT),
    "log_appeared": (Nature.CONTEXT, HINT),
    "log_surged": (Nature.CONTEXT, HINT),
    "log_stopped": (Nature.CONTEXT, HINT),
}


def nature(finding: Event) -> Nature:
    return _meaning(finding)[0]


def blame(finding: Event, traced: bool) -> float:
    """How strongly the finding points at its own entity, if nothing else accounts for it."""
    # Spans say whose time each millisecond was, so there a plain rise in latency adds little.
    weight = HINT if traced and finding.name == "latency_rose" else _meaning(finding)[1]
    return weight * (finding.strength or 0)


def felt(finding: Event, traced: bool) -> float:
    """How strongly the finding shows that its entity suffered, whoever is to blame."""
    return blame(finding, traced and finding.signal is not Signal.SPANS)


def is_material(finding: Event) -> bool:
    return (finding.strength or 0) >= MATERIAL and nature(finding) is not Nature.CONTEXT


def _meaning(finding: Event) -> tuple[Nature, float]:
    if finding.signal is Signal.CHANGES or not finding.strength:
        return Nature.CONTEXT, 0
    return _MEANINGS.get(finding.name, (Nature.DIRECT, 1))
