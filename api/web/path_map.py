"""The path on the topology: from the symptom down to the cause, with its neighbours beside it.

What depends on an entity of the path is on its left, and what it depends on is on its right.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, starmap

from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.engine.diagnosis import Candidate, Diagnosis, Hop, Status
from faultchain.engine.evidence.exhibits import Exhibits
from faultchain.graph.model import STORES, EntityKind
from faultchain.graph.topology import CALLS, CONSUMES, PUBLISHES, Edge, Topology

WIDTH, HEIGHT = 188, 48
"""Of a box, in the units of the view box."""
COLUMN_GAP, ROW_GAP, HOP_GAP, ARROW_GAP = 36, 6, 18, 3
# What fits across a box. A name has two lines, and its tooltip has the rest.
LINE_LENGTH = 25
# A gateway calls dozens of services. More than a few beside it would bury the path.
MOST_BESIDE_CAUSE = 3
MOST_BESIDE = 1

_ARROWS = {CALLS: "calls", PUBLISHES: "messages", CONSUMES: "messages"}
_VERBS = {PUBLISHES: "publishes to", CONSUMES: "consumes from"}

_LEADERS = {
    Status.DIAGNOSED: ("cause", "cause"),
    Status.SUSPECTED: ("suspect", "likely cause"),
    Status.INSUFFICIENT_EVIDENCE: ("suspect", "best lead"),
}

_BREAK = re.compile(r".*[-_/.: ]")


@dataclass(frozen=True, slots=True)
class Box:
    """An entity on the map: where it is drawn, and the part that it played."""

    name: str
    kind: str
    """cause, affected, unmeasured, cleared, suspect or other"""
    note: str
    evidence: str | None
    x: int
    y: int
    entity_kind: str = EntityKind.SERVICE

    @property
    def caption(self) -> str:
        """The note, after what the entity is, if that is no service and both fit."""
        both = " · ".join(filter(None, (self.entity_kind, self.note)))
        return (
            self.note if self.entity_kind == EntityKind.SERVICE or len(both) > LINE_LENGTH else both
        )

    @property
    def rounding(self) -> int:
        """The radius of the corners: stores are round, and hosts are square."""
        return 20 if self.entity_kind in STORES else 0 if self.entity_kind == EntityKind.HOST else 7

    @property
    def lines(self) -> list[str]:
        """The entity's name, wrapped into at most two lines."""
        return _wrapped(self.name)


@dataclass(frozen=True, slots=True)
class Arrow:
    """A connection between two boxes: its SVG path, its style and its tooltip."""

    curve: str
    kind: str
    """path, unseen, calls, messages or other"""
    title: str


@dataclass(frozen=True, slots=True)
class PathMap:
    """The laid-out map of a fault's path, and how many entities it leaves out."""

    width: int
    height: int
    boxes: list[Box]
    arrows: list[Arrow]
    left_out: int


def draw_path(diagnosis: Diagnosis, exhibits: Exhibits) -> PathMap:
    """Lays out the first candidate's path and its neighbours. There must be a candidate."""
    first, topology = diagnosis.candidates[0], Topology(exhibits.edges)
    hops = first.path[::-1] or (Hop(entity=first.component, evidence=first.broken_fact),)
    judged = _judged(diagnosis)
    spoken_of = {each.entity: each.id for each in reversed(diagnosis.evidence)}
    beside = _beside([hop.entity for hop in hops], topology, {*judged, *spoken_of})
    middle = WIDTH + COLUMN_GAP if any(left for left, _ in beside) else 0

    boxes, joined, top = [], set(), 0
    for hop, sides in zip(hops, beside, strict=True):
        rows = max(1, *map(len, sides))
        kind, note = _part_played(hop, diagnosis)
        boxes.append(Box(hop.entity, kind, note, hop.evidence, middle, _y(top, rows, 1, 0)))
        for x, names in zip((0, middle + WIDTH + COLUMN_GAP), sides, strict=True):
            for at, name in enumerate(names):
                kind, note, cited = judged.get(name, ("other", "", ()))
                evidence = cited[0] if cited else spoken_of.get(name)
                boxes.append(Box(name, kind, note, evidence, x, _y(top, rows, len(names), at)))
                joined |= {(name, hop.entity), (hop.entity, name)}
        top += rows * (HEIGHT + ROW_GAP) + HOP_GAP

    kinds = {**_kinds_in_evidence(diagnosis), **exhibits.kinds}
    boxes = [replace(box, entity_kind=kinds.get(box.name, EntityKind.SERVICE)) for box in boxes]
    placed = {box.name: box for box in boxes}
    arrows = [
        _across(edge, placed[edge.source], placed[edge.target])
        for edge in topology.edges
        if (edge.source, edge.target) in joined
    ]
    arrows += starmap(_upward, pairwise(placed[hop.entity] for hop in hops))
    width, height = max(box.x for box in boxes) + WIDTH, max(box.y for box in boxes) + HEIGHT
    return PathMap(width, height, boxes, arrows, len(topology.entities - set(placed)))


def _kinds_in_evidence(diagnosis: Diagnosis) -> dict[str, str]:
    """Entities' kinds by the findings, for when the bundle is gone. A record's may be anything."""
    findings = (e for e in diagnosis.evidence if e.source.query and "entity_kind" in e.fields)
    return {each.entity: str(each.fields["entity_kind"]) for each in findings}


def _judged(diagnosis: Diagnosis) -> dict[str, tuple[str, str, tuple[str, ...]]]:
    """The kind of box, the note and the evidence of each entity that was weighed as the cause."""
    # To rule out one mechanism in an entity is not to clear it.
    judged = {
        each.component: ("cleared", "ruled out", each.evidence)
        for each in diagnosis.ruled_out
        if each.mechanism == UNCLASSIFIED
    }
    return judged | {
        each.component: ("suspect", _rank(each), (each.broken_fact,))
        for each in diagnosis.candidates[1:]
    }


def _beside(path: list[str], topology: Topology, spoken_of: set[str]) -> list[list[list[str]]]:
    """Each hop's left and right neighbours. The cause chooses first, and no entity is in twice."""
    taken = set(path)
    beside: list[list[list[str]]] = []
    for entity in reversed(path):
        sides = []
        for names in (topology.dependants(entity), topology.dependencies(entity)):
            free = sorted(set(names) - taken, key=lambda name: (name not in spoken_of, name))
            sides.append(free[: MOST_BESIDE if beside else MOST_BESIDE_CAUSE])
            taken.update(sides[-1])
        beside.append(sides)
    return beside[::-1]


def _part_played(hop: Hop, diagnosis: Diagnosis) -> tuple[str, str]:
    if hop.entity == diagnosis.candidates[0].component:
        is_overruled = diagnosis.review and diagnosis.review.overrules
        return ("suspect", "blamed before review") if is_overruled else _LEADERS[diagnosis.status]
    return ("affected", "affected") if hop.evidence else ("unmeasured", "no data shows harm")


def _rank(candidate: Candidate) -> str:
    return "second fault" if candidate.independent else "less likely"


def _y(top: int, rows: int, count: int, at: int) -> int:
    """The top of box number `at`, of `count` that are centred in `rows` rows."""
    return top + (rows - count + 2 * at) * (HEIGHT + ROW_GAP) // 2


def _upward(upper: Box, lower: Box) -> Arrow:
    curve = f"M{lower.x + WIDTH // 2} {lower.y}V{upper.y + HEIGHT + ARROW_GAP}"
    if upper.evidence is None:
        return Arrow(curve, "unseen", f"{upper.name} depends on {lower.name}")
    return Arrow(curve, "path", f"The fault reached {upper.name} from {lower.name}")


def _across(edge: Edge, source: Box, target: Box) -> Arrow:
    x1, x2 = (source.x + WIDTH, target.x) if source.x < target.x else (source.x, target.x + WIDTH)
    y1, y2, bend = source.y + HEIGHT // 2, target.y + HEIGHT // 2, (x1 + x2) // 2
    verb = _VERBS.get(edge.relation, edge.relation.replace("_", " "))
    return Arrow(
        f"M{x1} {y1}C{bend} {y1} {bend} {y2} {x2} {y2}",
        _ARROWS.get(edge.relation, "other"),
        f"{edge.source} {verb} {edge.target}",
    )


def _wrapped(name: str) -> list[str]:
    """Names that are alike differ at their ends, so a long one loses its middle."""
    if len(name) <= LINE_LENGTH:
        return [name]
    words = _BREAK.match(name, 0, LINE_LENGTH)
    cut = words.end() if words and len(name) - words.end() <= LINE_LENGTH else LINE_LENGTH
    rest = name[cut:]
    return [name[:cut], rest if len(rest) <= LINE_LENGTH else f"…{rest[1 - LINE_LENGTH :]}"]
