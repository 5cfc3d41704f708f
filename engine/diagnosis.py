"""The diagnosis: what users receive, and what is stored."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    SerializationInfo,
    computed_field,
)
from pydantic.json_schema import SkipJsonSchema

from faultchain.core.documented import Documented
from faultchain.core.events import Signal
from faultchain.core.observations import Observation
from faultchain.core.times import NO_DATE, has_clock, is_dated
from faultchain.engine.llm.protocol import Category

RoleName = Literal["trigger", "mechanism", "impact"]
CheckKind = Literal["integrity", "wording", "sufficiency"]
ROLES: tuple[RoleName, ...] = ("trigger", "mechanism", "impact")

NONE_OBSERVED = "none"
"""The `observed` of evidence that an expected event did not come."""
SHOWN = "shown"
"""The `context` of every dump that a user receives. In it, a time with no date is null.

The stored document keeps the placed time, which orders the evidence and holds its time of day.
"""


def _null_if_undated(time: datetime, info: SerializationInfo) -> datetime | None:
    return None if info.context == SHOWN and not is_dated(time) else time


def is_stated(time: datetime, signal: str) -> bool:
    """Whether any of the time may be shown. Only a log states a time of day with no date.

    An age in what kubectl printed is counted back from `NO_DATE`, so its clock is invented.
    """
    return is_dated(time) or (signal == Signal.LOGS and has_clock(time))


PlacedTime = Annotated[
    datetime, BeforeValidator(lambda time: time or NO_DATE), PlainSerializer(_null_if_undated)
]


class Status(StrEnum):
    """How far the evidence goes: a proven cause, a suspect, too little to say, or
    nothing abnormal.
    """

    DIAGNOSED = "diagnosed"
    SUSPECTED = "suspected"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"
    NO_ANOMALY = "no_anomaly"

    @property
    def names_a_cause(self) -> bool:
        """Whether a cause is diagnosed or suspected."""
        return self in (Status.DIAGNOSED, Status.SUSPECTED)


class _Part(Documented, BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Source(_Part):
    """Where in the input a piece of evidence can be found."""

    file: str
    """Relative to the bundle."""
    lines: tuple[int, ...] = ()
    """From 1, in a text file."""
    query: str | None = None
    """Which rows were summed up."""


class Evidence(_Part):
    """One fact about one entity, with the place in the input that shows it."""

    id: str
    entity: str
    time: PlacedTime
    """Null in JSON if its source gives no full date. Likewise `until`."""
    until: PlacedTime
    """When it was last seen."""
    signal: Signal
    fact: str
    headline: str | None = None
    """Of a log record with several lines: its first, and the root error of its stack trace."""
    expected: str | None = None
    observed: str | None = None
    fields: Mapping[str, Any] = {}
    source: Source

    @property
    def is_timed(self) -> bool:
        """Whether its source states its time, or at least the time of day."""
        return is_stated(self.time, self.signal)


class Link(_Part):
    """One step of a causal chain, with the ids of the evidence that it rests on."""

    role: RoleName
    entity: str
    statement: str
    """The inference. The facts that it rests on are in the evidence."""
    evidence: tuple[str, ...]
    known: bool = True
    """False for a trigger that was not found. The link then cites the earliest sign."""


class Hop(_Part):
    """One entity on the path from the cause to the symptom."""

    entity: str
    evidence: str | None = None
    """What was abnormal here, if anything was measured."""


class Proposal(_Part):
    """A way to recover. Faultchain never runs it."""

    action: str
    description: str
    command: str | None = None
    target: str | None = None
    """The entity that it changes, if that is not the one at fault."""


SLICES = ("instance", "version", "operation")
"""The fields of a candidate that confine its fault to a part of the entity."""


class Candidate(_Part):
    """A possible root cause: a component and a mechanism, with its chain of evidence."""

    component: str
    mechanism: str
    instance: str | None = None
    """The one instance that holds the fault, if its siblings do not. Likewise the next two."""
    version: str | None = None
    operation: str | None = None
    """A route, a statement or a topic."""
    score: float
    """Orders the candidates of one diagnosis. It is not a probability."""
    independent: bool = False
    """A second fault, not a rival explanation of the first."""
    matches: int = 0
    """How many times its strongest rule matched. The chain tells of one of them."""
    broken_fact: str
    """The evidence that measures the fault most directly."""
    chain: tuple[Link, ...]
    path: tuple[Hop, ...] = ()
    """From the cause to the symptom."""
    support: tuple[str, ...] = ()
    """Further evidence, which no link cites."""
    sources: tuple[Signal, ...] = ()
    """The kinds of source that show this mechanism or this place. A symptom upstream is none."""
    recovery: tuple[Proposal, ...] = ()
    usual_causes: tuple[str, ...] = ()
    """What commonly lies behind this mechanism. The evidence does not say which it is here."""
    docs: str | None = None
    """The address of the product's own documentation on it."""

    @property
    def cited(self) -> list[str]:
        """The ids of all its evidence, each once, with `broken_fact` first."""
        in_chain = [id for link in self.chain for id in link.evidence]
        on_path = [hop.evidence for hop in self.path if hop.evidence]
        return list(dict.fromkeys([self.broken_fact, *in_chain, *on_path, *self.support]))


def spell_slice(candidate: Candidate) -> str:
    """Such as `instance cart-2, version 1.4`. It is empty if the whole entity has the fault."""
    parts = ((name, getattr(candidate, name)) for name in SLICES)
    return ", ".join(f"{name} {value}" for name, value in parts if value)


class RuledOut(_Part):
    """A cause that was considered and rejected, with the reason and the evidence."""

    component: str
    mechanism: str
    reason: str
    evidence: tuple[str, ...]


class ConfidenceParts(_Part):
    """The four kinds of points that add up to the confidence."""

    core_signal: int = 0
    """0 to 40: the direct measurement of the fault."""
    logs_traces: int = 0
    """0 to 30: further support from logs, traces or cluster events."""
    corroboration: int = 0
    """0 to 20: a change, or another independent source."""
    alternatives: int = 0
    """0 to 10: how clearly the alternatives lost."""


class Confidence(_Part):
    """Points from 0 to 100 for the first candidate's evidence. It is not a probability."""

    total: int = 0
    parts: ConfidenceParts = ConfidenceParts()


class Answer(_Part):
    """One question that the challenge put to a leader."""

    round: int
    component: str
    question: str
    answer: str


class Check(_Part):
    """The result of one check of the audit on one candidate."""

    name: str
    kind: CheckKind
    """A failure drops the candidate, replaces a sentence by its fact, or caps it at `suspected`."""
    component: str
    mechanism: str
    result: Literal["passed", "failed", "not_applicable"]
    detail: str | None = None


class Period(_Part):
    """A stretch of time, such as the incident's window."""

    start: PlacedTime
    """Null in JSON if the data gives no full date. Likewise `end`."""
    end: PlacedTime


class RulesUsed(_Part):
    """The digest of the rule library, and the ids of the rules that ran and that matched."""

    digest: str
    ran: tuple[str, ...]
    matched: tuple[str, ...]


class Validation(_Part):
    """How the diagnosis was checked: by the audit, and by a language model if one was asked."""

    origin: Literal[
        "deterministic_grounded",
        "model_confirmed",
        "model_rejected",
        "deterministic_grounded_fallback",
    ] = "deterministic_grounded"
    """No model was asked; it agrees; it disagrees; or its call failed or its reply was invalid."""
    checks: tuple[Check, ...] = ()


class Prose(_Part):
    """One sentence of a language model's explanation, with the ids of its evidence."""

    text: str
    evidence: tuple[str, ...]


class ModelFailure(_Part):
    """Why a language model gave no usable answer, and at which stage it failed."""

    stage: Literal["call", "parse", "audit"]
    category: Category
    reason: str = ""
    """The endpoint's own words, masked, if it answered with an error."""

    @property
    def why(self) -> str:
        """The category in words, followed by the endpoint's reason if it gave one."""
        return ": ".join(filter(None, (self.category.replace("_", " "), self.reason)))


class ModelOpinion(_Part):
    """What a language model said of the diagnosis, or why it could not answer."""

    name: str
    attempts: int
    order: tuple[int, ...] = ()
    """Its order of the closest candidates, as places in `candidates`, which it never moves."""
    explanation: tuple[Prose, ...] = ()
    withheld: int = 0
    """Sentences left out for a word that could not be accounted for."""
    failure: ModelFailure | None = None


class Decision(_Part):
    """The gate's answer to one of the first candidate's proposals, in their order."""

    action: str
    target: str
    risk: str
    blast_radius: int
    """How many entities need the target."""
    verdict: Literal["permitted", "needs_approval", "denied"]
    reasons: tuple[str, ...]


class Policy(_Part):
    """A right diagnosis is not permission to act.

    It is stored as the gate answered then. It is served as the answer is now, from the current
    policy file and the standing verdict.
    """

    execution_permitted: bool = False
    manual_review: bool = True
    decisions: tuple[Decision, ...] = ()
    configured: bool = False
    """Whether there is a policy file. With none, everything is denied."""
    standing_verdict: int = 0
    """The number of the last verdict, or 0. Send it as a new one's `after`."""
    when_diagnosed: tuple[Decision, ...] | None = None
    """The stored decisions, if they no longer hold. They are history: never act on them."""


class Review(_Part):
    """The standing verdict: what a person last said of the diagnosis."""

    outcome: Literal["confirmed", "corrected", "no_fault"]
    component: str | None = None
    """Where the fault was. Null if there was none."""
    mechanism: str | None = None
    mechanism_title: str | None = None
    """Null if the mechanism is not known."""
    note: str = ""
    recovery: str = ""
    """What fixed it."""
    reviewer: str
    time: datetime

    @property
    def overrules(self) -> bool:
        """Whether its cause stands in place of the summary, the first candidate and their fixes."""
        return self.outcome != "confirmed"

    @property
    def cause(self) -> str:
        """Such as "Lock contention in postgres", "A fault in postgres" or "No fault"."""
        if self.component is None:
            return "No fault"
        return f"{self.mechanism_title or 'A fault'} in {self.component}"


class Credibility(_Part):
    """Counts of the work behind a diagnosis: reads, evidence, sources, model calls and checks."""

    tool_calls: int
    evidence_items: int
    independent_sources: int
    challenge_rounds: int
    model_calls: int
    checks_passed: int
    checks_run: int


class Similar(_Part):
    """A past incident like this one. It may put a suspect first, and is never evidence."""

    id: str
    """A knowledge entry's, or for a verdict its diagnosis's."""
    title: str
    score: float
    why: tuple[str, ...]
    root_cause: str | None = None
    mechanism: str | None = None
    recovery: str | None = None
    source: Literal["ticket", "verdict"] = "ticket"
    component: str | None = None
    """Where the fault was then, if that is known and in scope."""
    decided: bool = False
    """Whether the diagnosis takes its cause from this one, or that there is no fault."""
    evidence: tuple[str, ...] = ()
    """This incident's own facts: those that `why` tells of, then those that are new."""
    differs: tuple[str, ...] = ()


class KnownProblem(_Part):
    """A CRE that matched. Its texts are its author's, and are no findings about this incident."""

    id: str
    title: str
    severity: str | None = None
    """Critical, high, medium, low or info."""
    applications: tuple[str, ...] = ()
    """What it was written for."""
    entity: str
    also_on: tuple[str, ...] = ()
    matches: int
    """On `entity`. The evidence is that of one of them."""
    evidence: tuple[str, ...]
    specific: bool
    """The entity is named after its source, or it asks for text that few programs would write."""
    new: bool
    """It matches in the incident, and was not as common before."""
    description: str = ""
    cause: str = ""
    impact: str = ""
    mitigation: str = ""
    references: tuple[str, ...] = ()


class StoredVector(NamedTuple):
    """A `FeatureVector` as its columns hold it. To open a diagnosis needs no numpy."""

    vector: bytes
    features: bytes
    digest: str


class Diagnosis(_Part):
    """The answer for one incident: its likely causes, their evidence, and what to check next."""

    id: str = ""
    """The start of the checksum of all the rest, so equal diagnoses have equal ids."""
    bundle: str
    title: str | None = None
    review: Review | None = None
    """It is served and never stored. If it is no confirmation, it overrules the rest."""
    status: Status
    summary: str
    confidence: Confidence = Confidence()
    window: Period
    candidates: tuple[Candidate, ...] = ()
    ruled_out: tuple[RuledOut, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    similar: tuple[Similar, ...] = ()
    known_problems: tuple[KnownProblem, ...] = ()
    """The CREs that matched, the most telling first."""
    gaps: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """The gaps that may make the answer wrong, such as a file that was cut short."""
    next_checks: tuple[str, ...] = ()
    confirm: str | None = None
    """A read-only command that would confirm the first candidate."""
    anchor: str | None = None
    """Where the symptom was seen, if that was stated."""
    scope: tuple[str, ...] = ()
    """The only entities that the diagnosis may mention."""
    challenge: tuple[Answer, ...] = ()
    validation: Validation = Validation()
    model: ModelOpinion | None = None
    policy: Policy = Policy()
    observations: tuple[Observation, ...] = ()
    """The reads of live sources, if there were any."""
    rules: RulesUsed
    inputs: Mapping[str, str] = {}
    """The SHA-256 of each file of the bundle."""
    vector: SkipJsonSchema[StoredVector | None] = Field(default=None, exclude=True, repr=False)
    """On its way to the store, which keeps it beside the document."""

    @property
    def is_timed(self) -> bool:
        """Whether the window rests on times that the data states."""
        timed = [each.is_timed for each in self.evidence]
        return is_dated(self.window.start) or (bool(timed) and all(timed))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def credibility(self) -> Credibility:
        """Counts of the reads, evidence, sources and checks behind this diagnosis."""
        evidence = {each.id: each for each in self.evidence}
        sources: set[Signal] = set()
        for first in self.candidates[:1]:
            # A diagnosis that was stored without `sources` counts all that it cites.
            cited = {evidence[id].signal for id in first.cited if id in evidence}
            sources = set(first.sources) or cited - {Signal.ALERTS}
        results = [check.result for check in self.validation.checks]
        return Credibility(
            tool_calls=len(self.observations),
            evidence_items=len(evidence),
            independent_sources=len(sources),
            challenge_rounds=max((answer.round for answer in self.challenge), default=0),
            model_calls=self.model.attempts if self.model else 0,
            checks_passed=results.count("passed"),
            checks_run=len(results) - results.count("not_applicable"),
        )
