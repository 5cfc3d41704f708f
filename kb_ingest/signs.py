"""What a ticket's sentences show of metrics and of the mechanism."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

from faultchain.core.metric_kinds import Kind
from faultchain.kb_ingest.concepts import Concepts, read_yaml
from faultchain.kb_ingest.entry import MetricFeature
from faultchain.kb_ingest.sentences import Sentence

SAYS, HINTS = 2.0, 0.8
# Of two signs that fit, the one with more parts is the more particular.
PER_PART = 0.1
# The sentence that gives the cause counts this many times.
CAUSE_WEIGHT = 2
# Each further sentence counts this share of the one before, so that length alone proves nothing.
FURTHER = 0.5
# One statement, or hints in the cause and elsewhere.
ENOUGH = 2.0
# Beyond this many sentences, each is more likely to mention a mechanism only in passing.
SHORT_TICKET = 10
# Advice and wishes name mechanisms that did not occur.
SUPPOSED = 0.4
# A direction belongs to a metric within this many words, and a sign's parts within this many each.
NEAR, SPAN_PER_PART = 6, 9

_MEASURED = {
    "latency": Kind.LATENCY,
    "error": Kind.ERRORS,
    "success": Kind.SUCCESS,
    "traffic": Kind.TRAFFIC,
    "cpu": Kind.CPU,
    "memory": Kind.MEMORY,
    "disk": Kind.DISK,
    "disk_io": Kind.DISK_IO,
    "bandwidth": Kind.TRANSFER,
    "queue": Kind.SATURATION,
    "gc": Kind.GC,
    "event_loop": Kind.EVENT_LOOP,
    "workers": Kind.SATURATION,
    "descriptors": Kind.SATURATION,
    "pool": Kind.SATURATION,
    "max_connections": Kind.SATURATION,
}
_Direction = Literal["up", "down"]
_DIRECTIONS: dict[str, _Direction] = {"rise": "up", "full": "up", "leak": "up", "fall": "down"}
# To name these at all is to say which way they went.
_IMPLIED: dict[str, tuple[Kind, _Direction]] = {
    "slow": (Kind.LATENCY, "up"),
    "latency": (Kind.LATENCY, "up"),
    "timeout": (Kind.ERRORS, "up"),
    "error": (Kind.ERRORS, "up"),
    "outage": (Kind.UP, "down"),
    "lag": (Kind.LAG, "up"),
    "replication_lag": (Kind.LAG, "up"),
    "cache_miss": (Kind.CACHE_MISSES, "up"),
    "oom": (Kind.MEMORY, "up"),
    "throttle": (Kind.THROTTLING, "up"),
    "packet_loss": (Kind.RETRANSMITS, "up"),
}


class _Sign(NamedTuple):
    mechanism: str
    weight: float
    needs: list[frozenset[str]]
    unless: frozenset[str]


def find_metrics(sentences: Iterable[Sentence]) -> dict[MetricFeature, Sentence]:
    """Each metric's first direction: a later one tells of the recovery."""
    found: dict[Kind, tuple[_Direction, Sentence]] = {}
    for sentence in sentences:
        for kind, direction in _moves(sentence.concepts):
            found.setdefault(kind, (direction, sentence))
    return {MetricFeature(kind=k, direction=way): said for k, (way, said) in sorted(found.items())}


def _moves(concepts: Concepts) -> Iterator[tuple[Kind, _Direction]]:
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
    sentences: Sequence[Sentence], cause: Sequence[Sentence], chosen: Sequence[Sentence] = ()
) -> tuple[str, Sentence] | None:
    """The mechanism that is best supported, if one is well enough, and its plainest sentence.

    `chosen` are the title and the sentences of the other fields.
    """
    support: dict[str, list[tuple[float, Sentence]]] = defaultdict(list)
    passing = min(1, SHORT_TICKET / max(1, len(sentences)))
    for sentence in sentences:
        if fits := _fits(sentence.concepts):
            weight = CAUSE_WEIGHT if sentence in cause else 1 if sentence in chosen else passing
            weight *= SUPPOSED if sentence.supposes else 1
            for mechanism, fit in fits.items():
                support[mechanism].append((weight * fit, sentence))
    totals = {
        mechanism: sum(fit * FURTHER**at for at, fit in enumerate(sorted(f for f, _ in fits)[::-1]))
        for mechanism, fits in support.items()
    }
    best = max(totals, key=totals.__getitem__, default=None)
    if best is None or totals[best] < ENOUGH or list(totals.values()).count(totals[best]) > 1:
        return None
    return best, max(support[best], key=lambda each: each[0])[1]


def states_a_mechanism(concepts: Concepts) -> bool:
    return any(fit >= SAYS for fit in _fits(concepts).values())


def _fits(concepts: Concepts) -> dict[str, float]:
    fits: dict[str, float] = {}
    for sign in _present(frozenset(concepts)):
        places = [[concepts[each] for each in part & concepts.keys()] for part in sign.needs]
        span = min(max(each) - min(each) for each in product(*places))
        weight = sign.weight if span <= SPAN_PER_PART * len(places) else min(sign.weight, HINTS)
        fits[sign.mechanism] = max(weight, fits.get(sign.mechanism, 0))
    return fits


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
    """By each concept of their first part."""
    signs = defaultdict(list)
    for mechanism, row in read_yaml("mechanisms.yaml").items():
        for kind, weight in (("says", SAYS), ("hints", HINTS)):
            for parts in map(str.split, row.get(kind, ())):
                needs = [frozenset(part.split("|")) for part in parts if part[0] != "-"]
                unless = frozenset(part[1:] for part in parts if part[0] == "-")
                sign = _Sign(mechanism, weight + PER_PART * len(needs), needs, unless)
                for concept in needs[0]:
                    signs[concept].append(sign)
    return dict(signs)
