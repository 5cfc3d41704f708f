"""Project: a hypothesis's evidence takes the roles of trigger, mechanism and impact."""

from collections.abc import Sequence
from dataclasses import dataclass

from faultchain.core.events import Event, Signal
from faultchain.engine.diagnosis import ROLES, Candidate, Hop, Link, Proposal, RoleName
from faultchain.engine.evidence import Ledger
from faultchain.engine.hypothesis import Hypothesis, link_events
from faultchain.engine.stages.challenge import RankingContext
from faultchain.telemetry.detectors.finding_types import SYMPTOMS, felt, is_material, nature

# Further findings that are cited beside a chain. More would repeat them.
MOST_SUPPORT = 5


@dataclass(frozen=True, slots=True)
class _Draft:
    entity: str
    statement: str
    events: Sequence[Event]

    @property
    def began(self) -> Event:
        return min(self.events, key=lambda event: event.time)


def project(
    hypothesis: Hypothesis, context: RankingContext, ledger: Ledger, independent: bool
) -> Candidate:
    from_rule = _rule_links(hypothesis)
    mechanism = from_rule.get("mechanism") or _mechanism(hypothesis, context)
    symptoms = _symptoms(hypothesis, mechanism.began, context)
    path = _path(hypothesis.component, symptoms, context)
    drafts = {
        "trigger": from_rule.get("trigger") or _trigger(hypothesis, mechanism, context),
        "mechanism": mechanism,
        "impact": _impact(from_rule.get("impact"), path, symptoms),
    }
    chain = tuple(
        Link(
            role=role,
            entity=draft.entity,
            statement=draft.statement,
            evidence=ledger.cite_all(draft.events),
        )
        for role in ROLES
        if (draft := drafts[role])
    )
    shown = {entity: events[0] for entity, events in symptoms.items()}
    shown[hypothesis.component] = hypothesis.core
    hops = tuple(
        Hop(entity=entity, evidence=ledger.cite(shown[entity]) if entity in shown else None)
        for entity in path
    )
    supporting = ledger.cite_all(_supporting(hypothesis, path, symptoms, context))
    in_chain = {id for link in chain for id in link.evidence} | {hop.evidence for hop in hops}
    ledger.supports[hypothesis.component, hypothesis.mechanism] |= {
        *supporting,
        *filter(None, in_chain),
    }
    return Candidate(
        component=hypothesis.component,
        mechanism=hypothesis.mechanism,
        score=round(hypothesis.score, 3),
        independent=independent,
        matches=sum(match.count for match in hypothesis.matches[:1]),
        broken_fact=ledger.cite(hypothesis.core),
        chain=chain,
        path=hops,
        support=tuple(id for id in supporting if id not in in_chain),
        recovery=tuple(
            Proposal(action=each.action, description=each.says, command=each.command)
            for match in hypothesis.matches[:1]
            for each in match.recovery
        ),
    )


def _rule_links(hypothesis: Hypothesis) -> dict[RoleName, _Draft]:
    """The strongest rule's links, merged into one for each role."""
    drafts = {}
    for role in ROLES:
        links = [link for m in hypothesis.matches[:1] for link in m.links if link.role == role]
        if events := [event for link in links for event in link_events(link)]:
            statement = " ".join(link.sentence for link in links)
            own = any(event.entity == hypothesis.component for event in events)
            entity = hypothesis.component if own and role != "impact" else events[-1].entity
            drafts[role] = _Draft(entity, statement, events)
    return drafts


def _trigger(hypothesis: Hypothesis, mechanism: _Draft, context: RankingContext) -> _Draft:
    """A change that the evidence ties to the fault; or else the earliest abnormal fact."""
    entity, own = hypothesis.component, context.on(hypothesis.component)
    if changes := [finding for finding in own if finding.signal is Signal.CHANGES]:
        return _Draft(entity, f"A change to {entity} set it off: {changes[0].message}.", changes)
    on_entity = (event for event in mechanism.events if event.entity == entity)
    onset = min(on_entity, key=lambda event: event.time, default=mechanism.began)
    # Signals are sampled at different rates, so only a clear lead makes another fact the first.
    earlier = [f for f in own if is_material(f) and f.time < onset.time - context.periods.slack]
    first = onset if onset.signal.is_state else min(earlier, key=lambda f: f.time, default=onset)
    return _Draft(
        first.entity,
        f"No change or event is known to have set it off. The earliest abnormal fact, on"
        f" {first.entity}: {first.message.splitlines()[0].rstrip('.')}.",
        [first],
    )


def _mechanism(hypothesis: Hypothesis, context: RankingContext) -> _Draft:
    entity, core = hypothesis.component, hypothesis.core
    if hypothesis.direct:
        why = f"That is {entity}'s own state, not something that it inherits"
    elif hypothesis.explained_by:
        why = f"{entity} depends on {hypothesis.explained_by}, which accounts for most of that"
    elif context.scope.places(entity):
        why = f"Nothing that was measured on what {entity} depends on accounts for that"
    else:
        why = f"Nothing else that was observed accounts for that in {entity}"
    where = (
        "the fault may lie elsewhere"
        if hypothesis.explained_by
        else "the fault most likely lies there"
    )
    unknown = "" if hypothesis.classified else "; no rule says how it works"
    return _Draft(core.entity, f"{why}, so {where}{unknown}.", [core])


def _symptoms(
    hypothesis: Hypothesis, onset: Event, context: RankingContext
) -> dict[str, list[Event]]:
    """What this fault could have caused, by entity, the plainest first."""
    reach = context.scope.can_affect(hypothesis.component) | {hypothesis.component}
    shown = {nature(finding) for finding in context.on(hypothesis.component)}
    kinds = set(SYMPTOMS) if hypothesis.direct else shown & set(SYMPTOMS)
    symptoms: dict[str, list[Event]] = {}
    for finding in sorted(
        context.findings, key=lambda each: -felt(each, each.entity in context.scope.traced)
    ):
        untimed = onset.signal.is_state or finding.signal.is_state
        follows = untimed or finding.time >= onset.time - context.periods.slack
        if finding.entity in reach and nature(finding) in kinds and follows:
            symptoms.setdefault(finding.entity, []).append(finding)
    return symptoms


def _path(cause: str, symptoms: dict[str, list[Event]], context: RankingContext) -> list[str]:
    """To the anchor; or without a way there, to the furthest entity that suffered."""
    graph, anchor = context.scope.topology, context.scope.anchor
    if anchor == cause or anchor in context.scope.can_affect(cause):
        return graph.path(cause, anchor, through=symptoms) or [cause, anchor]
    victims = [name for name, events in symptoms.items() if is_material(events[0])]
    paths = [graph.path(cause, victim, through=symptoms) for victim in victims[:MOST_SUPPORT]]
    return max([[cause], *paths], key=len)


def _impact(
    from_rule: _Draft | None, path: list[str], symptoms: dict[str, list[Event]]
) -> _Draft | None:
    """The rule's impact, carried on to the furthest entity on the path that suffered."""
    index = max((i for i, entity in enumerate(path) if entity in symptoms), default=None)
    if index is None or (from_rule and (index == 0 or from_rule.entity == path[index])):
        return from_rule
    victim, symptom = path[index], symptoms[path[index]][0]
    between = f" by way of {', '.join(path[1:index])}" if index > 1 else ""
    who = f"{victim}, which depends on {path[0]}{between}," if index else f"{victim} itself"
    figures = f" ({symptom.expected} became {symptom.observed})" if symptom.expected else ""
    suffered = f"{who} {nature(symptom).value}{figures}."
    if from_rule is None:
        return _Draft(victim, f"So {suffered}", [symptom])
    return _Draft(victim, f"{from_rule.statement} Then {suffered}", [*from_rule.events, symptom])


def _supporting(
    hypothesis: Hypothesis,
    path: list[str],
    symptoms: dict[str, list[Event]],
    context: RankingContext,
) -> list[Event]:
    """What its rules matched, and the plainest finding of each other kind near the cause."""
    matched = [event for m in hypothesis.matches for events in m.steps.values() for event in events]
    near = [
        f for f in context.on(hypothesis.component) if is_material(f) or f.signal is Signal.CHANGES
    ]
    near += [f for entity in path[1:] for f in symptoms.get(entity, ()) if is_material(f)]
    kinds: dict[tuple[Signal, str | None], Event] = {}
    for finding in near:
        kinds.setdefault((finding.signal, finding.name), finding)
    return [hypothesis.core, *matched, *list(kinds.values())[:MOST_SUPPORT]]
