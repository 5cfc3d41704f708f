"""What an importer found in one file, before its references are resolved against the graph."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from faultchain.core.redaction import redact, redact_all
from faultchain.formats.topology.files import File
from faultchain.graph.model import (
    AFFECTED,
    CHANGED,
    INSTANCE_OF,
    Claims,
    Entity,
    EntityKind,
    Fact,
    Spelling,
    to_millis,
)
from faultchain.graph.topology import CALLS, RUNS_ON


@dataclass(slots=True)
class FileClaims:
    """The entities and relations that an importer has found in one file so far."""

    file: File
    namespace: str = ""
    """For the entities to which the file gives none."""
    timezone: str = "UTC"
    kinds: dict[Entity, str] = field(default_factory=dict)
    claims: Claims = field(default_factory=Claims)
    addresses: list[tuple[Entity, Sequence[Entity]]] = field(default_factory=list)
    """Callers, each with what one of its addresses may be. The first that exists is called."""
    remarks: list[Fact] = field(default_factory=list)
    """Notes whose target may be an alias or an instance of some entity."""
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Rows or objects that could not be read, and so may still state what they stated before."""

    def entity(
        self,
        name: str,
        namespace: str | None = None,
        kind: EntityKind | None = None,
        aliases: Iterable[str] = (),
    ) -> Entity:
        """Declares an entity, with its kind and aliases, and returns it."""
        entity = Entity(_masked(name), namespace or self.namespace)
        if kind and kind is not EntityKind.SERVICE:
            self.kinds[entity] = kind.value
        else:
            self.kinds.setdefault(entity, EntityKind.SERVICE.value)
        others = (_masked(alias) for alias in aliases if alias != name)
        self.claims.spellings.update(Spelling(alias, entity, "alias") for alias in others)
        return entity

    def relate(self, source: Entity, relation: str, target: Entity) -> None:
        """Records a relation between two different entities, and the kind that it implies: a
        service that is run on becomes a host.
        """
        if source == target:
            return
        self.claims.facts.add(Fact(source, relation, target))
        if relation == RUNS_ON and self.kinds.get(target) == EntityKind.SERVICE:
            self.kinds[target] = EntityKind.HOST.value
        elif relation == INSTANCE_OF:
            self.kinds[source] = EntityKind.INSTANCE.value
            self.claims.spellings.add(Spelling(source.name, target, "instance"))

    def call(self, source: Entity, target: Entity) -> None:
        """Records that `source` calls `target`."""
        self.relate(source, CALLS, target)

    def happened(
        self, kind: EntityKind, time: datetime, target: Entity, detail: Mapping[str, object]
    ) -> None:
        """Records a change or an incident on `target`. `detail` has its `description`, and may have
        its `id`.
        """
        known = redact_all({key: value for key, value in detail.items() if value is not None})
        name = known.get("id") or f"{known.get('kind', kind.value)} {time:%Y-%m-%dT%H:%M:%SZ}"
        event = self.entity(str(name), target.namespace, kind)
        relation = CHANGED if kind is EntityKind.CHANGE else AFFECTED
        text = json.dumps(known, sort_keys=True, ensure_ascii=False)
        self.remarks.append(Fact(event, relation, target, to_millis(time), text))

    def finished(self) -> Claims:
        """The file's claims as they are stored, with each entity's own name and final kind."""
        names = {Spelling(entity.name, entity, "name", kind) for entity, kind in self.kinds.items()}
        others = {
            each._replace(kind=self.kinds.get(each.entity, each.kind))
            for each in self.claims.spellings
        }
        return Claims(names | others, self.claims.facts)


@dataclass(frozen=True, slots=True)
class ImportFormat:
    """A kind of file that the graph imports: how to recognise it, and how to read it."""

    name: str
    recognises: Callable[[File], bool]
    read: Callable[[Sequence[FileClaims]], None]
    """Is given all its files at once, since they refer to each other."""
    refers_to: Callable[[File], Iterable[Path]] = lambda _: ()


def _masked(name: str) -> str:
    """An inventory may name a database by its URL. Without an `@`, `token:80` is only a name."""
    return redact(name) if "@" in name else name
