"""Conclude: project, score and audit each hypothesis, and keep those that hold up."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from faultchain.engine.diagnosis import Candidate, Check, Confidence, Status
from faultchain.engine.evidence import Ledger
from faultchain.engine.hypothesis import Hypothesis
from faultchain.engine.stages.audit import Claim, audit, has_integrity
from faultchain.engine.stages.chain import project
from faultchain.engine.stages.challenge import (
    RIVAL_SHARE,
    RankedHypotheses,
    RankingContext,
    closeness,
    is_independent,
)
from faultchain.engine.stages.score import score, status

# Nobody reads further down a list of causes.
MOST_CANDIDATES = 5
# Below this, a hypothesis is a healthy system's wander and not worth a look.
NOTABLE = 0.2
# A rule of this weight or less suggests a mechanism, and does not prove it.
SUGGESTIVE = 0.6


@dataclass(slots=True)
class Conclusion:
    ledger: Ledger = field(default_factory=Ledger)
    leader: Hypothesis | None = None
    status: Status = Status.NO_ANOMALY
    confidence: Confidence = field(default_factory=Confidence)
    candidates: list[Candidate] = field(default_factory=list)
    leaders_checks: list[Check] = field(default_factory=list)
    dropped_checks: list[Check] = field(default_factory=list)
    """The failures that cost other candidates their place."""


def conclude(ranking: RankedHypotheses, context: RankingContext) -> Conclusion:
    result = Conclusion()
    ledger = result.ledger
    notable = [each for each in ranking.hypotheses if each.own >= NOTABLE]
    for index, hypothesis in enumerate(notable):
        independent = result.leader is not None and is_independent(hypothesis, result.leader)
        candidate = project(hypothesis, context, ledger, independent)
        share, rival = closeness(hypothesis, notable[index:])
        confidence = score(candidate, ledger.evidence, hypothesis.own, share)
        supporting = ledger.supports[candidate.component, candidate.mechanism]
        doubts = [*_rivalry(rival, share), *_unproven(hypothesis), *ranking.doubts]
        checks = audit(
            Claim(
                candidate,
                confidence,
                ledger.evidence,
                supporting,
                doubts,
                context.scope,
                context.periods,
            )
        )
        if not has_integrity(checks):
            result.dropped_checks += [check for check in checks if check.result == "failed"]
            result.status = result.status if result.leader else Status.INSUFFICIENT_EVIDENCE
            continue
        if result.leader is None:
            result.leader, result.confidence, result.leaders_checks = hypothesis, confidence, checks
            result.status = status(candidate, confidence, checks)
        result.candidates.append(candidate)
        if len(result.candidates) == MOST_CANDIDATES:
            break
    return result


def _rivalry(rival: Hypothesis | None, share: float) -> Iterator[str]:
    if rival and share >= RIVAL_SHARE:
        what = rival.mechanism if rival.classified else "a fault"
        yield f"{what} in {rival.component} fits almost as well."


def _unproven(hypothesis: Hypothesis) -> Iterator[str]:
    for rule in [match.rule for match in hypothesis.matches[:1]]:
        if rule.weight <= SUGGESTIVE:
            yield f"other mechanisms leave the same signs as those that rule {rule.id} looks for."
