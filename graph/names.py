"""Name resolution: from what telemetry, a person or a model wrote to the entity that it means.

    names = Names.of(["order-service", "payment"], aliases={"订单服务": "order-service"})
    names.resolve("order-server").entity            # Entity("order-service")
    [m.resolution.entity for m in names.mentions("订单服务超时了")]

`open_graph(settings).names()` gives the same over the stored graph.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Protocol

from faultchain.graph.mentions import Phrase, phrases_in
from faultchain.graph.model import STORES, Entity, EntityKind, Spelling
from faultchain.graph.spelling import is_compatible, is_typo, name_key, parts_of, workload_of

# Nobody blames these, and an instance's name stands for its workload.
_UNNAMED = frozenset(
    {EntityKind.INSTANCE, EntityKind.ALERT_RULE, EntityKind.CHANGE, EntityKind.INCIDENT}
)
_ALL_KINDS = frozenset(EntityKind)
_DNS = re.compile(r"(?:[\w-]+\.)??([\w-]+)\.([\w-]+)\.svc(?:\.[\w.-]*)?")
_SUGGESTIONS = 3
# A person chooses among suggestions, so they need only share an end and be roughly alike.
_SHARED_LETTERS = 3
_LEAST_PERCENT_ALIKE = 60


class MatchedBy(StrEnum):
    """The steps, in the order in which they are tried. The last two are only for written text."""

    NAME = "name"
    ALIAS = "alias"
    INSTANCE = "instance"
    SPELLING = "spelling"
    FUZZY = "fuzzy"


@dataclass(frozen=True, slots=True)
class Resolution:
    """The entities that a name may mean, and the step by which they were found."""

    candidates: tuple[Entity, ...] = ()
    how: MatchedBy | None = None

    @property
    def status(self) -> Literal["resolved", "ambiguous", "unknown"]:
        """Whether the name fits one entity, several or none."""
        return "resolved" if self.entity else "ambiguous" if self.candidates else "unknown"

    @property
    def entity(self) -> Entity | None:
        """The entity that the name means, or None if it is ambiguous or unknown."""
        return self.candidates[0] if len(self.candidates) == 1 else None


@dataclass(frozen=True, slots=True)
class Mention:
    """A name found in a text: where it stands, and the entities that it may mean."""

    text: str
    start: int
    end: int
    resolution: Resolution
    """Resolved or ambiguous."""


class NameIndex(Protocol):
    """Where `Names` looks spellings up: in memory, or in the stored graph."""

    def lookup(self, by: Literal["key", "stem"], values: Collection[str]) -> list[Spelling]:
        """The spellings whose key, or whose stem, is one of `values`."""

    def stems(self, start: str, end: str) -> Collection[str]:
        """The known stems that start with `start`, or with its first letter and end with `end`."""


class Names:
    """Resolves names, aliases, pod names and misspellings to the entities that they mean."""

    def __init__(self, *indexes: NameIndex) -> None:
        self._indexes = indexes

    @classmethod
    def of(cls, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> "Names":
        """A resolver over a plain set of names. `aliases` maps each alias to a name."""
        own = [Spelling(name, Entity(name)) for name in names]
        more = [
            Spelling(text, Entity(name), MatchedBy.ALIAS) for text, name in (aliases or {}).items()
        ]
        return cls(MemoryIndex([*own, *more]))

    def including(self, spellings: Iterable[Spelling]) -> "Names":
        """A resolver that knows these spellings too."""
        return Names(*self._indexes, MemoryIndex(spellings))

    def resolve(self, name: str, *, fuzzy: bool = True, namespace: str = "") -> Resolution:
        """The entities that a name may mean, and how it was matched. Pass `fuzzy=False` for
        telemetry. `namespace` chooses among entities of one name.
        """
        name = name.strip()
        found = self.resolve_exactly([name], namespace)[name]
        if found.candidates or not fuzzy or not name:
            return found
        local, within = _readings(name)[-1]
        for how, spellings in self._likenesses(local):
            if inside := [each for each in spellings if _is_in(each, within)]:
                return _chosen(inside, how, namespace)
        return found

    def resolve_exactly(self, names: Collection[str], namespace: str = "") -> dict[str, Resolution]:
        """Resolves many names in one look-up: by name, by alias, or from an instance to its
        workload.
        """
        tried = {name: list(_exact_forms(name)) for name in names}
        known = defaultdict(list)
        keys = {name_key(text) for forms in tried.values() for text, *_ in forms}
        for each in self._lookup("key", keys):
            known[each.text].append(each)

        def first(name: str) -> Resolution:
            for text, within, kinds, how in tried[name]:
                fits = [s for s in known[text] if _is_in(s, within) and s.kind in kinds]
                if fits:
                    return _chosen(fits, how, within or namespace)
            return Resolution()

        return {name: first(name) for name in names}

    def mentions(self, text: str, *, loose: bool = False, namespace: str = "") -> list[Mention]:
        """The entities that a text names, in order. Of two phrases that overlap, the longer counts.

        With `loose`, a plain word such as `orders` also finds `order-service`. That suits a
        question; in a long text it would take `in order to` for a service.
        """
        phrases = phrases_in(text, loose)
        keys = {name_key(each.text) for each in self._lookup("key", {p.key for p in phrases})}
        found: list[Mention] = []
        for start, end, _, _ in _worth_trying(phrases, keys):
            if not found or start >= found[-1].end:
                resolution = self.resolve(text[start:end], namespace=namespace)
                if resolution.candidates:
                    found.append(Mention(text[start:end], start, end, resolution))
        return found

    def suggest(self, name: str) -> list[Entity]:
        """Names like an unknown one, for a person to choose from."""
        from rapidfuzz import process

        stem = parts_of(name).stem
        near = process.extract(
            stem,
            sorted(self._stems(stem[:_SHARED_LETTERS], stem[-_SHARED_LETTERS:])),
            score_cutoff=_LEAST_PERCENT_ALIKE,
            limit=_SUGGESTIONS,
        )
        rank = {each: at for at, (each, _, _) in enumerate(near)}
        found = sorted(self._lookup("stem", rank), key=lambda s: (rank[parts_of(s.text).stem], s))
        return list(dict.fromkeys(each.entity for each in found))[:_SUGGESTIONS]

    def _likenesses(self, name: str) -> Iterator[tuple[MatchedBy, list[Spelling]]]:
        for text in filter(None, (name, workload_of(name.lower()))):
            yield MatchedBy.SPELLING, self._lookup("key", [name_key(text)])
        asked = parts_of(name)

        def fitting(stems: Collection[str]) -> list[Spelling]:
            found = self._lookup("stem", stems)
            return [s for s in found if is_compatible(asked, parts_of(s.text), s.entity.namespace)]

        stem, half = asked.stem, len(asked.stem) // 2
        yield MatchedBy.SPELLING, fitting([stem])
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        # One slip leaves either half of a name as it was.
        alike = self._stems(stem[:half], stem[half + 1 :]) if half > 1 else ()
        near = process.extract(stem, alike, scorer=OSA.distance, score_cutoff=1, limit=None)
        slips = fitting([each for each, _, _ in near])
        yield MatchedBy.FUZZY, [each for each in slips if is_typo(asked, parts_of(each.text))]

    def _lookup(self, by: Literal["key", "stem"], values: Collection[str]) -> list[Spelling]:
        found = (each for index in self._indexes if values for each in index.lookup(by, values))
        return [each for each in found if each.kind not in _UNNAMED]

    def _stems(self, start: str, end: str) -> set[str]:
        return {stem for index in self._indexes for stem in index.stems(start, end)}


class MemoryIndex:
    """A `NameIndex` over spellings that are held in memory."""

    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self._by: dict[str, dict[str, list[Spelling]]] = {"key": {}, "stem": {}}
        self._by_initial: dict[str, set[str]] = defaultdict(set)
        for each in spellings:
            stem = parts_of(each.text).stem
            self._by["key"].setdefault(name_key(each.text), []).append(each)
            self._by["stem"].setdefault(stem, []).append(each)
            self._by_initial[stem[:1]].add(stem)

    def lookup(self, by: Literal["key", "stem"], values: Collection[str]) -> list[Spelling]:
        """The spellings whose key, or whose stem, is one of `values`."""
        index = self._by[by]
        return [each for value in index.keys() & values for each in index[value]]

    def stems(self, start: str, end: str) -> Collection[str]:
        """The known stems that start with `start`, or with its first letter and end with `end`."""
        alike = self._by_initial.get(start[:1], ())
        return [stem for stem in alike if stem.startswith(start) or stem.endswith(end)]


def _worth_trying(phrases: Iterable[Phrase], keys: Collection[str]) -> list[Phrase]:
    hopeful = (each for each in phrases if each.is_namelike or each.key in keys)
    return sorted(hopeful, key=lambda each: (each.start, -each.end))


def _readings(name: str) -> list[tuple[str, str]]:
    """As it stands, then as a name in a namespace: `shop/cart`, `cart.shop.svc:80`, `pod/cart`."""
    host = re.sub(r"^\w+://|:\d+/?$", "", name)
    if dns := _DNS.fullmatch(host):
        return [(name, ""), (dns[1], dns[2])]
    within, _, local = host.rpartition("/")
    if within.lower() in ("pod", "service", "svc", "deployment", "deploy", "statefulset", "node"):
        within = ""
    return [(name, "")] if local == name else [(name, ""), (local, within)]


def _exact_forms(name: str) -> Iterator[tuple[str, str, Collection[str], MatchedBy | None]]:
    """Each text to look for, its namespace, the kinds that it may be, and how it was made."""
    readings = _readings(name)
    yield from ((text, within, _ALL_KINDS, None) for text, within in readings)
    local, within = readings[-1]
    if workload := workload_of(local):
        yield workload, within, _ALL_KINDS, MatchedBy.INSTANCE
    # `kafka-2` is a replica, but `search-2` may be a second service.
    if numbered := re.fullmatch(r"(.+)-\d{1,2}", local):
        yield numbered[1], within, STORES, MatchedBy.INSTANCE


def _is_in(spelling: Spelling, namespace: str) -> bool:
    return not namespace or spelling.entity.namespace in ("", namespace)


def _chosen(spellings: list[Spelling], how: MatchedBy | None, namespace: str) -> Resolution:
    """A name beats an alias, and an alias beats an instance."""
    best = min((MatchedBy(each.how) for each in spellings), key=list(MatchedBy).index)
    entities = {each.entity for each in spellings if each.how == best}
    entities -= {entity.bare for entity in entities if entity.namespace}
    preferred = {entity for entity in entities if entity.namespace == namespace}
    if namespace and len({entity.name for entity in entities}) == 1:
        entities = preferred or entities
    return Resolution(tuple(sorted(entities)), how or best)
