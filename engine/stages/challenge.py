"""Challenge: try to unseat the leader, for two rounds at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from faultchain.core.events import Event, Signal
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.engine.diagnosis import Answer
from faultchain.engine.hypothesis import Hypothesis, Refutation
from faultchain.engine.stages.scope import Scope
from faultchain.graph.topology import RUNS_ON
from faultchain.telemetry.detectors.finding_types import Nature, nature
from faultchain.telemetry.detectors.strength import MATERIAL
from faultchain.telemetry.prepare.periods import Periods

ROUNDS = 2
# A deeper explanation takes the lead if it has this share of the leader's score.
DEEPER_SHARE = 0.5
# A hypothesis with this share of the leader's score is a rival that is still open.
RIVAL_SHARE = 0.8
# A fault that is proven this strongly stands by itself, whatever else is wrong.
SELF_STANDING = 0.8


@dataclass(frozen=True, slots=True)
class RankingContext:
    """All that the engine knows when it starts to argue."""

    findings: Sequence[Event]
    refutations: Sequence[Refutation]
    scope: Scope
    periods: Periods
    has_changes: bool

    def on(self, entity: str) -> list[Event]:
        return [finding for finding in self.findings if finding.entity == entity]


@dataclass(frozen=True, slots=True)
class RankedHypotheses:
    hypotheses: Sequence[Hypothesis] = ()
    """Those that are not ruled out, the leader first."""
    ruled_out: Sequence[Refutation] = ()
    answers: Sequence[Answer] = ()
    doubts: Sequence[str] = ()
    """Explanations other than the hypotheses that could not be ruled out."""


@dataclass(frozen=True, slots=True)
class _Reply:
    text: str
    successor: Hypothesis | None = None
    doubt: bool = False


def challenge(ranked: Sequence[Hypothesis], context: RankingContext) -> RankedHypotheses:
    if not ranked:
        return RankedHypotheses()
    order, answers = list(ranked), []
    for number in range(1, ROUNDS + 1):
        leader = order[0]
        replies = {
            "Is this an effect and not a cause?": _is_it_an_effect(leader, order, context),
            "Is another cause better proven?": _is_another_proven(leader, order),
            "Was there a change?": _was_there_a_change(leader, context),
            "Could a shared node explain it?": _is_it_the_node(leader, order, context),
            "What else is ruled out?": _what_is_ruled_out(leader, order, context),
        }
        answers += [
            Answer(round=number, component=leader.component, question=question, answer=reply.text)
            for question, reply in replies.items()
        ]
        successor = next((reply.successor for reply in replies.values() if reply.successor), None)
        if successor is None:
            break
        order = [successor, *(each for each in order if each is not successor)]
    ruled_out = list(_rule_out(order[0], order, context))
    gone = {(each.component, each.mechanism) for each in ruled_out}
    ranking = [order[0], *(e for e in order[1:] if (e.component, e.mechanism) not in gone)]
    return RankedHypotheses(
        ranking, ruled_out, answers, [r.text for r in replies.values() if r.doubt]
    )


def is_independent(other: Hypothesis, leader: Hypothesis) -> bool:
    """Whether `other` is a second fault."""
    return _is_proven(other) and other.component != leader.component and other.core != leader.core


def _is_proven(hypothesis: Hypothesis) -> bool:
    return hypothesis.classified and hypothesis.direct and hypothesis.strength >= SELF_STANDING


def closeness(subject: Hypothesis, others: Sequence[Hypothesis]) -> tuple[float, Hypothesis | None]:
    """The best rival, and its score as a share of the subject's."""
    rivals = [e for e in others if e is not subject and not is_independent(e, subject)]
    best = max(rivals, key=lambda each: each.score, default=None)
    share = best.score / subject.score if best else 0
    if best and share > 1:
        # The challenge put the subject ahead of it, on the strength of its proof.
        share = best.strength / subject.strength
    return share, best


def _is_it_an_effect(
    leader: Hypothesis, order: Sequence[Hypothesis], context: RankingContext
) -> _Reply:
    if leader.direct:
        return _Reply(f"No: what was measured is {leader.component}'s own state.")
    for other in order:
        if (
            other.direct
            and other.score >= DEEPER_SHARE * leader.score
            and leader.component in context.scope.can_affect(other.component)
            and other.core.time <= leader.core.time + context.periods.slack
        ):
            return _Reply(f"Yes: it depends on {other.component}, which is at fault itself.", other)
    if not context.scope.places(leader.component):
        return _Reply(f"Unknown: the graph does not say what {leader.component} depends on.")
    return _Reply(f"No: nothing that {leader.component} depends on accounts for it.")


def _is_another_proven(leader: Hypothesis, order: Sequence[Hypothesis]) -> _Reply:
    """Where the graph lacks an edge, a crowd of victims can outscore their proven cause."""
    proven = next(filter(_is_proven, order), None)
    if (
        proven
        and leader.strength < RIVAL_SHARE * proven.strength
        and proven.component != leader.component
    ):
        return _Reply(
            f"Yes: {proven.mechanism} in {proven.component} is measured directly.", proven
        )
    return _Reply("No.")


def _was_there_a_change(leader: Hypothesis, context: RankingContext) -> _Reply:
    for finding in context.on(leader.component):
        if finding.signal is Signal.CHANGES:
            return _Reply(f"Yes: {finding.message}.")
    if context.has_changes:
        return _Reply("None that the evidence ties to this fault.")
    return _Reply("Unknown: no change records were supplied.")


def _is_it_the_node(
    leader: Hypothesis, order: Sequence[Hypothesis], context: RankingContext
) -> _Reply:
    graph = context.scope.topology
    nodes = graph.dependencies(leader.component, RUNS_ON)
    if not nodes:
        return _Reply(f"Unknown: the graph does not say where {leader.component} runs.")
    troubled = {e.component for e in order if e.strength >= MATERIAL and not e.explained_by}
    for node in nodes:
        tenants = set(graph.dependants(node, RUNS_ON))
        hit = tenants & troubled
        # Most of its tenants, and more of them than elsewhere.
        if leader.component in hit and len(hit) > max(len(tenants) / 2, len(troubled) / 2, 1):
            text = f"{', '.join(sorted(hit))} are each abnormal, and all run on {node}."
            own = (e for e in order if e.component == node and e.strength >= MATERIAL)
            successor = next(own, None)
            return _Reply(text, successor, doubt=successor is None)
    return _Reply(f"No: trouble is not common to what runs on {', '.join(nodes)}.")


def _what_is_ruled_out(
    leader: Hypothesis, order: Sequence[Hypothesis], context: RankingContext
) -> _Reply:
    names = [f"{each.mechanism} in {each.component}" for each in _rule_out(leader, order, context)]
    return _Reply(f"{'; '.join(names) or 'Nothing'}.")


def _rule_out(
    leader: Hypothesis, order: Sequence[Hypothesis], context: RankingContext
) -> Iterator[Refutation]:
    """The nearest first: the leader's own look-alikes, then what it needs, then its victims."""
    cause, graph = leader.component, context.scope.topology
    victims, beneath = context.scope.can_affect(cause), graph.downstream(cause)
    yield from (each for each in context.refutations if each.component == cause)
    yield from (each for each in context.refutations if each.component in beneath - victims)

    if not leader.direct:
        wanted = "latency_steady" if nature(leader.core) is Nature.SLOW else "errors_steady"
        for dependency in graph.dependencies(cause):
            if steady := next(
                (each for each in context.on(dependency) if each.name == wanted), None
            ):
                reason = f"{cause} depends on it, but it stayed healthy."
                yield Refutation(dependency, UNCLASSIFIED, reason, (steady,))

    for each in order:
        loud = (each.core.strength or 1) >= MATERIAL
        if loud and each.explained_by and each.component in victims and each is not leader:
            reason = f"It depends on {cause}, whose fault accounts for what was seen there."
            yield Refutation(each.component, each.mechanism, reason, (each.core, leader.core))
    yield from (each for each in context.refutations if each.component in victims)
