"""What a ticket's sentences show of metrics and of the mechanism."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from faultchain.core.metric_kinds import MetricKind
from faultchain.formats.tickets.ticket import Role
from faultchain.kb_ingest.entry import MetricFeature
from faultchain.kb_ingest.extract.concepts import Concepts, word_table
from faultchain.kb_ingest.extract.sentences import TicketSentence

SAYS, HINTS = 2.0, 0.8
# Of two signs that fit, the one with more parts is the more particular.
PER_PART = 0.1
# The sentence that gives the cause counts this many times.
CAUSE_WEIGHT = 2
# Each further sentence counts this share of the one before, so that length alone proves nothing.
FURTHER = 0.5
# One statement, or hints in the cause and elsewhere.
ENOUGH = 2.05
# A hint in the cause will do for a search, where a wrong guess is not stored.
ENOUGH_TO_SEARCH = 2.0
# Beyond this many sentences, each is more likely to mention a mechanism only in passing.
SHORT_TICKET = 10
# Advice, wishes and fixes that failed name mechanisms that did not occur.
SUPPOSED = 0.4
# A direction belongs to a metric within this many words, and a sign's parts within this many each.
NEAR, SPAN_PER_PART = 6, 9

_TABLE = "mechanisms.yaml"
_MEASURED = {
    "latency": MetricKind.LATENCY,
    "error": MetricKind.ERRORS,
    "success": MetricKind.SUCCESS,
    "traffic": MetricKind.TRAFFIC,
    "cpu": MetricKind.CPU,
    "memory": MetricKind.MEMORY,
    "disk": MetricKind.DISK,
    "disk_io": MetricKind.DISK_IO,
    "bandwidth": MetricKind.TRANSFER,
    "queue": MetricKind.SATURATION,
    "gc": MetricKind.GC,
    "event_loop": MetricKind.EVENT_LOOP,
    "workers": MetricKind.SATURATION,
    "descriptors": MetricKind.SATURATION,
    "pool": MetricKind.SATURATION,
    "max_connections": MetricKind.SATURATION,
}
_Direction = Literal["up", "down"]
_DIRECTIONS: dict[str, _Direction] = {"rise": "up", "full": "up", "leak": "up", "fall": "down"}
# To name these at all is to say which way they went.
_IMPLIED: dict[str, tuple[MetricKind, _Direction]] = {
    "slow": (MetricKind.LATENCY, "up"),
    "latency": (MetricKind.LATENCY, "up"),
    "timeout": (MetricKind.ERRORS, "up"),
    "error": (MetricKind.ERRORS, "up"),
    "outage": (MetricKind.UP, "down"),
    "lag": (MetricKind.LAG, "up"),
    "replication_lag": (MetricKind.LAG, "up"),
    "cache_miss": (MetricKind.CACHE_MISSES, "up"),
    "oom": (MetricKind.MEMORY, "up"),
    "throttle": (MetricKind.THROTTLING, "up"),
    "packet_loss": (MetricKind.RETRANSMITS, "up"),
}


class _Sign(NamedTuple):
    mechanism: str
    weight: float
    needs: list[frozenset[str]]
    unless: frozenset[str]


class _Support(NamedTuple):
    weight: float
    sentence: TicketSentence
    states: bool
    points: bool
    """It can bring up the mechanism, and not only bear it out."""


def find_metrics(sentences: Iterable[TicketSentence]) -> dict[MetricFeature, TicketSentence]:
    """The metrics that are said to have moved, each with its sentence. Only a metric's first
    direction counts: a later one tells of the recovery.
    """
    found: dict[MetricKind, tuple[_Direction, TicketSentence]] = {}
    for sentence in sentences:
        for kind, direction in _moves(sentence.concepts):
            found.setdefault(kind, (direction, sentence))
    return {MetricFeature(kind=k, direction=way): said for k, (way, said) in sorted(found.items())}


def _moves(concepts: Concepts) -> Iterator[tuple[MetricKind, _Direction]]:
    for concept, at in concepts.items():
        if concept in _IMPLIED:
            yield _IMPLIED[concept]
        # A "memory limit" or a "CPU request" is a setting.
        elif concept in _MEASURED and at + 1 not in map(
            concepts.get, ("limit", "request", "quota")
        ):
            ways = [(abs(concepts[c] - at), way) for c, way in _DIRECTIONS.items() if c in concepts]
            if ways and min(ways)[0] <= NEAR:
                yield _MEASURED[concept], min(ways)[1]


def find_mechanism(
    sentences: Sequence[TicketSentence],
    cause: Sequence[TicketSentence],
    seen: Sequence[TicketSentence] = (),
    recovery: Sequence[TicketSentence] = (),
    enough: float = ENOUGH,
) -> tuple[str, TicketSentence] | None:
    """The mechanism that is best supported, if one is well enough, and its plainest sentence.

    `seen` are the title and the symptom. Where a cause is given, the rest of the ticket can only
    bear out a mechanism that the cause or one of those points to.
    """
    support: dict[str, list[_Support]] = defaultdict(list)
    passing = min(1, SHORT_TICKET / max(1, len(sentences)))
    for sentence in sentences:
        if not (fits := _fits(sentence.concepts)):
            continue
        is_cause, is_seen = sentence in cause, sentence in seen
        weight = CAUSE_WEIGHT if is_cause else 1 if is_seen or sentence in recovery else passing
        if sentence.supposes or (not is_cause and not is_seen and sentence.says("in_vain")):
            weight *= SUPPOSED
        for mechanism, fit in fits.items():
            is_telling = is_seen and (sentence.role is Role.TITLE or not is_general(mechanism))
            points = is_cause or is_telling or not cause
            support[mechanism].append(_Support(weight * fit, sentence, fit >= SAYS, points))
    best = _best({id: each for id, each in support.items() if _reaches(each, enough)})
    return (best, max(support[best], key=lambda each: each.weight).sentence) if best else None


def _reaches(support: Sequence[_Support], enough: float) -> bool:
    return any(each.points for each in support) and _total(support) >= enough


def _total(support: Iterable[_Support]) -> float:
    weights = sorted((each.weight for each in support), reverse=True)
    return sum(weight * FURTHER**at for at, weight in enumerate(weights))


def _best(support: dict[str, list[_Support]]) -> str | None:
    """Of those that give way to no stated one, the one that is ahead."""
    stated = [id for id, each in support.items() if any(one.states for one in each)]
    explained = {other for id in stated for other in word_table(_TABLE)[id].get("explains", ())}
    if not all(map(is_general, stated)):
        explained.update(filter(is_general, support))
    totals = {id: _total(each) for id, each in support.items() if id not in explained}
    ahead = [id for id, total in totals.items() if total == max(totals.values())]
    return ahead[0] if len(ahead) == 1 else None


def is_general(mechanism: str) -> bool:
    """Whether a mechanism is often a mere effect of another."""
    return "general" in word_table(_TABLE).get(mechanism, ())


def states_a_mechanism(concepts: Concepts, *, particular: bool = False) -> bool:
    """Whether a sentence's concepts state some mechanism, and do not only hint at one. With
    `particular`, one that is often a mere effect does not count.
    """
    fits = _fits(concepts) if _may_state(frozenset(concepts)) else {}
    return any(fit >= SAYS and not (particular and is_general(id)) for id, fit in fits.items())


def _fits(concepts: Concepts) -> dict[str, float]:
    fits: dict[str, float] = {}
    for sign in _present(frozenset(concepts)):
        places = [[concepts[each] for each in part & concepts.keys()] for part in sign.needs]
        span = min(max(each) - min(each) for each in product(*places))
        weight = sign.weight if span <= SPAN_PER_PART * len(places) else min(sign.weight, HINTS)
        fits[sign.mechanism] = max(weight, fits.get(sign.mechanism, 0))
    return fits


@lru_cache(maxsize=2**14)
def _may_state(concepts: frozenset[str]) -> bool:
    return any(sign.weight >= SAYS for sign in _present(concepts))


@lru_cache(maxsize=2**14)
def _present(concepts: frozenset[str]) -> list[_Sign]:
    return [
        sign
        for concept in sorted(concepts)
        for sign in _signs().get(concept, ())
        if concepts.isdisjoint(sign.unless) and not any(map(concepts.isdisjoint, sign.needs))
    ]


@cache
def _signs() -> dict[str, list[_Sign]]:
    """The signs of all mechanisms, by each concept of their first part."""
    signs = defaultdict(list)
    for mechanism, row in word_table(_TABLE).items():
        for kind, weight in (("says", SAYS), ("hints", HINTS)):
            for parts in map(str.split, row.get(kind, ())):
                needs = [frozenset(part.split("|")) for part in parts if part[0] != "-"]
                unless = frozenset(part[1:] for part in parts if part[0] == "-")
                sign = _Sign(mechanism, weight + PER_PART * len(needs), needs, unless)
                for concept in needs[0]:
                    signs[concept].append(sign)
    return dict(signs)
