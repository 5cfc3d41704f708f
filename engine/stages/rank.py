"""Rank: which hypothesis explains the most. The loudest entity is usually a victim."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from faultchain.core.events import Event
from faultchain.engine.attribution import attribute, find_profiles
from faultchain.engine.hypothesis import Hypothesis
from faultchain.engine.stages.scope import Scope
from faultchain.telemetry.detectors.finding_types import Nature, blame, nature
from faultchain.telemetry.detectors.strength import MATERIAL
from faultchain.telemetry.prepare.periods import Periods

# The share of a score that is earned by explaining the trouble elsewhere.
REACH_WEIGHT = 0.5
# The share that is lost by beginning a whole incident later than the first abnormal fact.
LATENESS_WEIGHT = 0.3
# What is left to an entity with no known path to the symptom, since the graph may lack an edge.
OFF_PATH = 0.6
# A victim keeps this much of its symptom, so that victims still have an order.
VICTIMS_SHARE = 0.1
# A second kind of finding on an entity closes this share of the way from its first to 1.
SECOND_FINDING = 0.3


def score(own: float, reach: float, lateness: float) -> float:
    """All three are from 0 to 1.

    own       how abnormal the entity is, less what its dependencies account for
    reach     the share of all the trouble that is its own, or that it accounts for
    lateness  how long after the first abnormal fact it began
    """
    return own * (1 - REACH_WEIGHT * (1 - reach)) * (1 - LATENESS_WEIGHT * lateness)


def rank(
    supported: Sequence[Hypothesis], findings: Sequence[Event], scope: Scope, periods: Periods
) -> list[Hypothesis]:
    """The rules' hypotheses, and an unclassified one for each other abnormal entity; best first."""
    profiles = find_profiles(supported, findings, scope)
    shares = attribute(profiles, scope)
    # Squared, so that many faint blips do not outweigh one plain symptom.
    explained = {entity: profile.trouble**2 for entity, profile in profiles.items()}
    total = sum(explained.values())
    for victim, causes in shares.items():
        for cause, share in causes.items():
            explained[cause] += share * profiles[victim].inherited ** 2
    first = min((profile.onset for profile in profiles.values() if profile.onset), default=None)

    ranked = []
    for entity, hypotheses in _by_entity(supported, findings, scope).items():
        excuses = ((share, explained[cause], cause) for cause, share in shares[entity].items())
        excused, _, cause = max(excuses, default=(0.0, 0.0, ""))
        weighed = [_weighed(each, excused, cause, scope) for each in hypotheses]
        weighed.sort(key=lambda each: -each.strength)
        reach = explained[entity] / total if total else 1
        own = _own(weighed)
        points = score(own, reach, _lateness(profiles[entity].onset, first, periods))
        named = _named(weighed)
        ranked += [
            replace(each, own=weighed[0].strength, score=points * each.strength / named[0].strength)
            for each in named
        ]
    return sorted(ranked, key=lambda each: (-round(each.score, 9), each.core.time, each.component))


def _by_entity(
    supported: Sequence[Hypothesis], findings: Sequence[Event], scope: Scope
) -> dict[str, list[Hypothesis]]:
    hypotheses = defaultdict(list)
    for each in supported:
        hypotheses[each.component].append(each)
    for finding in findings:
        if strength := blame(finding, finding.entity in scope.traced):
            direct = nature(finding) is Nature.DIRECT
            hypotheses[finding.entity].append(
                Hypothesis(component=finding.entity, core=finding, direct=direct, strength=strength)
            )
    return hypotheses


def _weighed(hypothesis: Hypothesis, excused: float, cause: str, scope: Scope) -> Hypothesis:
    strength = hypothesis.strength * (1 if scope.on_path(hypothesis.component) else OFF_PATH)
    if hypothesis.direct:
        return replace(hypothesis, strength=strength)
    return replace(
        hypothesis,
        strength=strength * max(1 - excused, VICTIMS_SHARE),
        explained_by=cause if excused > 1 - excused else None,
    )


def _own(hypotheses: Sequence[Hypothesis]) -> float:
    best = hypotheses[0]
    second = next((each.strength for each in hypotheses if each.core.name != best.core.name), 0)
    return best.strength + SECOND_FINDING * second * (1 - best.strength)


def _named(hypotheses: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
    """The entity's mechanisms, or else its place. A faint match cannot name a plain fault."""
    faintest = min(MATERIAL, hypotheses[0].strength / 2)
    return [e for e in hypotheses if e.classified and e.strength >= faintest] or hypotheses[:1]


def _lateness(onset: datetime | None, first: datetime | None, periods: Periods) -> float:
    if onset is None or first is None:
        return 0
    late = (onset - first - periods.slack) / (periods.incident.length + periods.slack)
    return min(max(late, 0), 1)
