"""Intake: from a question to the entities, the type of symptom and the time."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from pydantic import create_model

from faultchain.core.errors import InputError
from faultchain.core.text import LONGEST_QUESTION, listed
from faultchain.core.times import Window, spell_duration, spell_time
from faultchain.engine.live.entities import KnownEntities
from faultchain.engine.live.plans import Symptom, symptom_of
from faultchain.engine.live.time_phrases import PLACE, When, read_when
from faultchain.engine.llm.asking import ask_for, one_of
from faultchain.engine.llm.protocol import LanguageModel
from faultchain.graph.model import Entity
from faultchain.telemetry.sources.source import DAY

# With no time in the question, the onset is sought in this much of the past.
LOOKBACK = timedelta(hours=1)
# The baseline is as long as the incident, within these.
SHORTEST_BASELINE = timedelta(minutes=15)
LONGEST_BASELINE = timedelta(hours=1)
# People round, and notice late. A baseline that held the fault's first minutes would hide it.
NOTICED_LATE = timedelta(minutes=5)
# As many as a small model can choose from, and as a person will read.
MOST_FOR_A_MODEL = 100
MOST_SUGGESTED = 5

_NAMELIKE = re.compile(
    r"(?<![\w-])[a-z][a-z0-9_-]*[-_](?:service|svc|server|api)(?![\w-])", re.A | re.I
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Inquiry:
    """A question as it was understood: its entities, its type of symptom and its time."""

    question: str
    entities: tuple[Entity, ...]
    """The first is where the symptom was seen."""
    corrected: bool = False
    """A model chose the entity."""
    symptom: Symptom
    when: When
    asked: datetime

    @property
    def end(self) -> datetime:
        """When the incident ended or, if it goes on, when the question was asked."""
        return self.when.end or self.asked

    @property
    def baseline(self) -> Window | None:
        """The period before the start that is taken as normal. None if no start was given."""
        if not (start := self.when.start):
            return None
        end = start - (timedelta(seconds=1) if self.when.exact else NOTICED_LATE)
        return Window(end - min(max(self.end - start, SHORTEST_BASELINE), LONGEST_BASELINE), end)

    @property
    def window(self) -> Window:
        """The incident with its baseline."""
        return Window(self.baseline.start if self.baseline else self.end - LOOKBACK, self.end)

    @property
    def day_before(self) -> Window | None:
        """The incident's period a day earlier. None when the incident is so long that this would
        run into it.
        """
        earlier = Window((self.when.start or self.window.start) - DAY, self.end - DAY)
        return earlier if earlier.end + LONGEST_BASELINE < self.window.start else None

    def __str__(self) -> str:
        period = f"in the last {spell_duration(LOOKBACK)}"
        if start := self.when.start:
            until = f" to {spell_time(self.when.end)}" if self.when.end else ""
            period = f"{'from' if until else 'since'} {spell_time(start)}{until}"
        chosen = ", as the model read it" if self.corrected else ""
        return f"{self.entities[0]}{chosen} ({self.symptom}) {period}"


def understand(
    question: str,
    known: KnownEntities,
    now: datetime,
    zone: tzinfo,
    *,
    entity: str | None = None,
    model: LanguageModel | None = None,
) -> Inquiry:
    """Reads a question's entities, symptom and time. Raises `InputError` if it names no known
    entity, or its time cannot be read. `model` is asked only if no name is found in it.
    """
    if len(question) > LONGEST_QUESTION:
        problem = f"It is longer than {LONGEST_QUESTION:,} characters."
        raise InputError(PLACE, problem, "Say what is wrong, where, and since when.")
    question = " ".join(question.encode(errors="replace").decode().split())
    text = unicodedata.normalize("NFKC", question)
    when = read_when(text, now, zone)
    named = [_resolved(entity, known, "--entity")] if entity else _mentioned(text, known)
    corrected = _chosen_by(model, text, known) if model and not named else None
    if not named and not corrected:
        raise _with_offer(PLACE, "It names no known entity.", _alike(text, known), known)
    return Inquiry(
        question=question,
        entities=(corrected,) if corrected else tuple(dict.fromkeys(named)),
        corrected=bool(corrected),
        symptom=symptom_of(text),
        when=when,
        asked=now,
    )


def _mentioned(text: str, known: KnownEntities) -> list[Entity]:
    mentions = known.names.mentions(text, loose=True)
    # Whatever else is named, the question may be about this one.
    for written in _NAMELIKE.finditer(text):
        if not mentions or written.start() < mentions[0].start:
            _resolved(written[0], known, PLACE)
    if mentions and not mentions[0].resolution.entity:
        _resolved(mentions[0].text, known, PLACE)
    return [each.resolution.entity for each in mentions if each.resolution.entity]


def _resolved(name: str, known: KnownEntities, place: str) -> Entity:
    found = known.names.resolve(name)
    if found.entity:
        return found.entity
    problem = f"{name!r} is ambiguous." if found.candidates else f"No entity is called {name!r}."
    raise _with_offer(place, problem, found.candidates or known.names.suggest(name), known)


def _chosen_by(model: LanguageModel, text: str, known: KnownEntities) -> Entity | None:
    """The known entity that a model takes the question to mean, if any."""
    names = known.everyone()
    candidates = names if len(names) <= MOST_FOR_A_MODEL else [*map(str, _alike(text, known))]
    if not candidates:
        return None
    shape = create_model("Meant", name=(one_of([*candidates, None]), ...))
    task = "Say which component the question reports trouble with, or null if it names none."
    answer = ask_for(shape, model, task, {"question": text}).answer
    chosen = answer.model_dump()["name"] if answer else None
    return known.names.resolve(chosen, fuzzy=False).entity if chosen in candidates else None


def _alike(text: str, known: KnownEntities) -> list[Entity]:
    words = dict.fromkeys(re.findall(r"[a-z][a-z0-9_-]{3,}", text.lower()))
    return list(dict.fromkeys(each for word in words for each in known.names.suggest(word)))


def _with_offer(
    place: str, problem: str, alike: Sequence[Entity], known: KnownEntities
) -> InputError:
    if alike:
        offer = f"Do you mean {' or '.join(map(str, alike[:MOST_SUGGESTED]))}?"
        return InputError(place, problem, offer, cli_fix=f"{offer} Say so with --entity.")
    if names := known.everyone():
        offer = f"There are {listed(names, MOST_SUGGESTED)}. Name one"
        return InputError(place, problem, f"{offer}.", cli_fix=f"{offer} with --entity.")
    return InputError(place, problem, "Import a graph, or list `entities` in the config file.")
