"""The entry: what the knowledge base keeps of one past incident."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from faultchain.core.documented import Documented
from faultchain.core.metric_kinds import MetricKind

FieldName = Literal[
    "title",
    "symptom",
    "metric_features",
    "log_keywords",
    "components",
    "root_cause",
    "mechanism",
    "recovery",
    "duration_s",
]
"""What is extracted, and can be corrected."""
FIELDS: tuple[FieldName, ...] = get_args(FieldName)

# What is worked out from a field, and so goes with it.
COMPANIONS = {
    "components": "unknown_components",
    "log_keywords": "log_events",
    "mechanism": "mechanism_title",
}
# Without one of these, an entry cannot tell the next person what to do.
ESSENTIAL: tuple[FieldName, ...] = ("symptom", "root_cause", "recovery")


class _Part(Documented, BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class MetricFeature(_Part):
    """A kind of metric and the way that it moved, such as `latency up`."""

    kind: MetricKind
    direction: Literal["up", "down"]

    def __str__(self) -> str:
        return f"{self.kind} {self.direction}"


class Passage(_Part):
    """The text that a field was taken from, and its place in the ticket."""

    place: str
    """A line, a heading or a column of the source."""
    text: str


class Paragraph(_Part):
    """A heading, a paragraph, a list item or a block of code in a ticket."""

    kind: Literal["heading", "prose", "item", "code"] = "prose"
    text: str


class Entry(_Part):
    """One past incident in the knowledge base: its symptom, root cause and recovery."""

    id: str = Field(min_length=1)
    title: str = ""
    symptom: str | None = None
    metric_features: tuple[MetricFeature, ...] = ()
    log_keywords: tuple[str, ...] = ()
    log_events: tuple[str, ...] = ()
    """What the rule library's vocabularies call the messages that the ticket quotes."""
    components: tuple[str, ...] = ()
    """Entities of the graph, as it spells them."""
    unknown_components: tuple[str, ...] = ()
    """Names that the graph does not have."""
    root_cause: str | None = None
    mechanism: str | None = None
    mechanism_title: str | None = None
    """Of a mechanism that a person declared."""
    recovery: str | None = None
    duration_s: int | None = Field(default=None, ge=0)
    passages: Mapping[FieldName, tuple[Passage, ...]] = {}
    """Where each field came from."""
    corrected: tuple[FieldName, ...] = ()
    """The fields that a person set, which ingesting the ticket again leaves alone."""
    uncorrected: Mapping[FieldName, str] = {}
    """What the ticket has for a corrected title or symptom, by which it is known again."""
    file: str = ""
    position: str = ""
    opened: str | None = None
    text: str = ""
    """The ticket's sentences, each once, and then its code. Without its chat, and masked."""
    body: tuple[Paragraph, ...] = ()
    """The ticket in its order and with its headings, to be read. Older entries have none."""
    duplicates: tuple["Entry", ...] = ()
    """Other tickets about the same incident, which were merged into this one."""
    borrowed: tuple[FieldName, ...] = ()
    """The fields that only a duplicate states."""

    def has(self, name: FieldName) -> bool:
        """Whether a field has a value. Components that the graph lacks count too."""
        return bool(getattr(self, name) or getattr(self, COMPANIONS.get(name, name)))

    def taking(self, other: "Entry", names: Sequence[FieldName]) -> "Entry":
        """A copy with these fields of another entry, and their passages."""
        fields = [*names, *(COMPANIONS[name] for name in names if name in COMPANIONS)]
        passages = {**self.passages, **{name: other.passages.get(name, ()) for name in names}}
        update = {name: getattr(other, name) for name in fields}
        return self.model_copy(
            update=update | {"passages": {n: p for n, p in passages.items() if p}}
        )

    def ticket(self, id: str) -> "Entry":
        """The duplicate that has this id, or else the entry itself."""
        return next((each for each in self.duplicates if each.id == id), self)

    @property
    def missing(self) -> list[FieldName]:
        """Which of the symptom, the root cause and the recovery the entry lacks."""
        return [name for name in ESSENTIAL if not getattr(self, name)]

    @property
    def source(self) -> str:
        """The file that the ticket came from, and its position there if it has one."""
        return f"{self.file}, {self.position}" if self.position else self.file
