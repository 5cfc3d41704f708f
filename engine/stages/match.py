"""Match: run the rules, and turn what they find into hypotheses and refutations."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import polars as pl

from faultchain.core.events import RAW_LINE, Event, Level, Signal
from faultchain.core.frames import EVENT_SCHEMA, falls_in, moment, to_table
from faultchain.core.times import Window
from faultchain.engine.live.source_scoping import run_scoped_rules
from faultchain.engine.reasoning.hypothesis import Hypothesis, Refutation, link_events
from faultchain.engine.reasoning.known_errors import known_errors_in, with_explaining_error_first
from faultchain.engine.stages.collect import Observations
from faultchain.engine.stages.scope import Scope
from faultchain.matchers.loader import Library
from faultchain.matchers.runtime.match import Match, Outcome
from faultchain.matchers.runtime.timeline import Timeline
from faultchain.telemetry.detectors.finding_types import SYMPTOMS, nature
from faultchain.telemetry.prepare.coverage import is_text_only

# A rule that matches this many times more often than it did before is telling of the incident.
SURGE = 3
# What is left of a match that was as common before the start, when nobody vouched for that time.
ALREADY_SO = 0.3


@dataclass(frozen=True, slots=True)
class Matched:
    """The hypotheses that rules support and those that they refute, with the run's own outcome."""

    supported: Sequence[Hypothesis]
    refutations: Sequence[Refutation]
    outcome: Outcome


def to_timeline(observations: Observations, findings: Sequence[Event]) -> Timeline:
    """The observations and the findings as the timeline that rules run over."""
    logs = observations.bundle.logs
    ids = [name for name in ("trace_id", "span_id") if logs[name].null_count() < logs.height]
    ids += [RAW_LINE] if RAW_LINE in logs else []
    tables = [logs.select(*EVENT_SCHEMA, *ids), observations.bundle.records, to_table(findings)]
    events = pl.concat([*tables, _span_exceptions(observations.tree)], how="diagonal")
    # These are kept for a whole system, so an entity with no row in them had nothing to record.
    shared = (
        observations.coverage.filter(
            pl.col("signal").is_in([Signal.CHANGES, Signal.ALERTS, Signal.CLUSTER])
        )
        .unique("signal")
        .with_columns(
            entity=pl.lit(None, pl.String),
            start=moment(observations.recorded.start),
            end=moment(observations.recorded.end),
        )
    )
    return Timeline(
        events,
        pl.concat([observations.coverage, shared]),
        observations.topology,
        observations.bundle.metrics,
        observations.aliases.find,
        observations.bundle.find_in_graph,
        in_baseline=observations.in_baseline,
        kinds=observations.kinds,
    )


def _span_exceptions(tree: pl.DataFrame) -> pl.DataFrame:
    """The error of each span where a failure began, as a record that a vocabulary can name."""
    failures = tree.filter(tree["originates"] & tree["exception"].is_not_null())
    return failures.select(
        *("time", "entity", "instance", "file", "line"),
        message="exception",
        signal=pl.lit(Signal.SPANS.value),
        level=pl.lit(Level.ERROR.value),
    )


def match(
    library: Library, observations: Observations, findings: Sequence[Event], scope: Scope
) -> Matched:
    """Runs the rules, and merges their matches in scope into hypotheses and refutations."""
    timeline, reads = to_timeline(observations, findings), observations.bundle.observations
    library = library.with_known_errors(known_errors_in(findings))
    outcome = run_scoped_rules(library, timeline, observations.periods.described, reads)
    by_hypothesis: dict[tuple[str, str], list[Match]] = defaultdict(list)
    for each in outcome.matches:
        if each.entity in scope.entities:
            by_hypothesis[each.entity, each.rule.mechanism].append(each)

    supported, refutations = [], []
    for matches in by_hypothesis.values():
        hypothesis = _merged([m for m in matches if m.rule.verdict == "supports"], observations)
        against = max(
            (m for m in matches if m.rule.verdict == "refutes"),
            key=lambda each: each.rule.weight,
            default=None,
        )
        # A finding's strength is below 1, so a direct refutation beats indirect support.
        if against and against.rule.weight > (hypothesis.strength if hypothesis else 0):
            refutations.append(_refutation(against))
        elif hypothesis:
            supported.append(hypothesis)
    supported = with_explaining_error_first(supported)
    return Matched(
        [_unless_echo(each, supported, scope) for each in supported], refutations, outcome
    )


def _unless_echo(hypothesis: Hypothesis, others: Sequence[Hypothesis], scope: Scope) -> Hypothesis:
    """A caller logs its dependency's error text too, which is no proof about the caller."""
    if any(event.signal is not Signal.LOGS for event in _required_events(hypothesis.matches[0])):
        return hypothesis
    graph, entity = scope.topology, hypothesis.component
    beneath = graph.downstream(entity) - graph.upstream(entity)
    echoes = any(e.mechanism == hypothesis.mechanism and e.component in beneath for e in others)
    return replace(hypothesis, direct=False) if echoes else hypothesis


def _merged(matches: Sequence[Match], observations: Observations) -> Hypothesis | None:
    """Many matches of one hypothesis are one hypothesis, as strong as the strongest."""
    each = sorted((_hypothesis(m, observations) for m in matches), key=lambda h: -h.strength)
    kept = [hypothesis for hypothesis in each if hypothesis.strength]
    if not kept:
        return None
    first = _storyteller(kept, is_text_only(observations.bundle))
    return replace(
        first,
        strength=kept[0].strength,
        matches=tuple(h.matches[0] for h in sorted(kept, key=lambda h: h is not first)),
        explains=frozenset().union(*(h.explains for h in kept)),
    )


def _storyteller(strongest_first: Sequence[Hypothesis], has_only_text: bool) -> Hypothesis:
    """A proof tells the story, even where a hint of the same mechanism is stronger. But a known
    error says more than a rule that read nothing but the same lines.
    """
    known = next((each for each in strongest_first if each.known_error), None)
    rules = [each for each in strongest_first if not each.known_error] or strongest_first
    first = max(rules, key=lambda hypothesis: hypothesis.proven)
    if known is None or len(first.matches[0].rule.required) > 1:
        return first
    error, read = known.core, first.core
    is_same = (error.file, error.line) == (read.file, read.line)
    is_same |= error.fields["phrase"] in read.message
    is_proof = first.proven and not (has_only_text and read.signal is Signal.LOGS)
    return known if is_same and not is_proof else first


def _hypothesis(match: Match, observations: Observations) -> Hypothesis:
    events = _required_events(match)
    findings = [e for e in events if e.strength and e.signal is not Signal.CHANGES]
    weakest = min((finding.strength or 0 for finding in findings), default=None)
    own = [finding for finding in findings if finding.entity == match.entity]
    # A symptom may be a dependency's doing, and so may whatever only its callers say of an entity.
    on_it = own or [event for event in events if event.entity == match.entity]
    is_direct = any(event.strength is None or nature(event) not in SYMPTOMS for event in on_it)
    effects = (name for name, step in match.rule.steps.items() if step.role == "impact")
    hit = {e.entity for name in effects for e in match.steps.get(name, ()) if e.strength}
    return Hypothesis(
        component=match.entity,
        mechanism=match.rule.mechanism,
        core=(_mechanism_events(match) or own or events)[0],
        strength=match.rule.weight * (weakest or novelty(match, observations)),
        direct=is_direct or bool(hit - {match.entity}),
        explains=frozenset(hit - {match.entity}),
        matches=(match,),
    )


def _mechanism_events(match: Match) -> list[Event]:
    """Those that the rule's mechanism rests on, without the ones of its optional steps."""
    optional = {e for found in match.steps.values() for e in found} - set(_required_events(match))
    links = (link for link in match.links if link.role == "mechanism")
    return [event for link in links for event in link_events(link) if event not in optional]


def _required_events(match: Match) -> list[Event]:
    steps = match.rule.steps
    return [e for name, events in match.steps.items() if not steps[name].optional for e in events]


def novelty(match: Match, observations: Observations) -> float:
    """How much a match on raw records counts, since healthy systems log errors all day: 1 if it is
    new, and little or nothing if it was as common before.
    """
    periods = observations.periods
    before, vouched = _time_before(observations)
    if before is None:
        return 1
    ends = match.ends.to_frame("time")
    usual, now = ends.select(
        falls_in(before).sum().alias("usual"), falls_in(periods.incident).sum()
    ).row(0)
    is_new = not usual or now * before.length >= SURGE * (usual + 1) * periods.incident.length
    # A guessed start says too little: an export may begin when the metric was wrong already.
    asks_since = match.rule.only_if_new and not periods.is_guessed
    if is_new and not (asks_since and _held_since(match, before.start + periods.slack)):
        return 1
    return 0 if vouched else ALREADY_SO


def _held_since(match: Match, time: datetime) -> bool:
    """Whether it only tests levels of metrics, and each had met its test by then."""
    are_levels = all(step.held and not step.held.trend for step in match.rule.required.values())
    began = (event.time for event in _required_events(match))
    return are_levels and max(began) <= time and bool((match.starts <= time).all())


def _time_before(observations: Observations) -> tuple[Window | None, bool]:
    """And whether the user vouched that it was healthy."""
    periods = observations.periods
    if periods.healthy:
        return periods.healthy, True
    end = periods.incident.start - periods.slack
    if periods.normal_before and observations.recorded.start < end:
        return Window(observations.recorded.start, end), False
    return None, False


def _refutation(match: Match) -> Refutation:
    events = tuple(event for events in match.steps.values() for event in events)
    return Refutation(match.entity, match.rule.mechanism, match.says, events)
