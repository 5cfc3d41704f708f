"""An entry as its page shows it: each field with its passages, and the ticket beside them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from faultchain.core.errors import InputError
from faultchain.kb_ingest.editing.corrections import PLACE
from faultchain.kb_ingest.entry import ESSENTIAL, Entry, FieldName, Paragraph
from faultchain.service.entry_edits import Edits, Refusal, text_of, version_of

LABELS: Mapping[FieldName, str] = {
    "symptom": "Symptom",
    "root_cause": "Root cause",
    "mechanism": "Mechanism",
    "recovery": "Recovery",
    "components": "Components",
    "duration_s": "Duration",
    "metric_features": "Metrics",
    "log_keywords": "Log keywords",
    "title": "Title",
}
"""In the order of the page."""


class QuotedPassage(NamedTuple):
    """A passage that a field came from, and where it is in the ticket."""

    place: str
    text: str
    paragraph: int | None
    """The index of the first that holds it."""


@dataclass(frozen=True, slots=True)
class EntryField:
    """One field on an entry's page: what is stored, what was typed, and any mistake."""

    name: FieldName
    label: str
    stored: str
    quotes: Sequence[QuotedPassage]
    is_released: bool
    """It still holds a correction, which the next ingest may overwrite."""
    typed: str
    version: str
    """Of the text that the edit is meant to replace."""
    is_edited: bool
    is_to_release: bool
    mistake: InputError | None
    is_overtaken: bool


def fields_of(entry: Entry, edits: Edits, refusal: Refusal) -> list[EntryField]:
    """The fields of an entry's page. What the visitor edited stays as typed, and the rest is as it
    is stored now.
    """
    body, changed, fields = paragraphs_of(entry), edits.changed, []
    for name, label in LABELS.items():
        stored, passages = text_of(entry, name), entry.passages.get(name, ())
        shown = edits.versions[name] if name in changed else version_of(stored)
        quoted = dict.fromkeys(each for each in passages if each.place != PLACE)
        fields.append(
            EntryField(
                name=name,
                label=label,
                stored=stored,
                quotes=[
                    QuotedPassage(each.place, each.text, _holder(each.text, body))
                    for each in quoted
                ],
                is_released=bool(stored and passages) and not (quoted or name in entry.corrected),
                typed=edits.texts[name] if name in changed else stored,
                version=refusal.overtaken.get(name, shown),
                is_edited=name in changed,
                is_to_release=name in edits.release,
                mistake=refusal.mistakes.get(name),
                is_overtaken=name in refusal.overtaken,
            )
        )
    return fields


def paragraphs_of(entry: Entry) -> Sequence[Paragraph]:
    """The paragraphs of an entry's ticket or, if none were kept, the lines of its text."""
    return entry.body or [Paragraph(text=line) for line in entry.text.splitlines()]


def marked_ticket(entry: Entry) -> list[tuple[str, list[str]]]:
    """Each paragraph's kind and pieces. Every second piece is the passage of an essential field."""
    said = {each.text for name in ESSENTIAL for each in entry.passages.get(name, ()) if each.text}
    passage = re.compile(f"({'|'.join(map(re.escape, sorted(said, key=len, reverse=True)))})")
    return [(p.kind, passage.split(p.text) if said else [p.text]) for p in paragraphs_of(entry)]


def _holder(text: str, body: Sequence[Paragraph]) -> int | None:
    return next((at for at, each in enumerate(body) if text in each.text), None)
