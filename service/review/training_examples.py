"""Reviewed diagnoses as examples for fine-tuning a model, in the chat format."""

import json
from collections import Counter
from dataclasses import dataclass, field

import sqlalchemy as sa
from pydantic import ValidationError

from faultchain.core.database import shared_transaction
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.llm.asking import outgoing, write_prompt
from faultchain.engine.llm.brief import write_brief
from faultchain.engine.llm.prose import Grounds
from faultchain.engine.llm.right_answer import AnswerKind, right_answer
from faultchain.engine.store import find
from faultchain.service.review.verdicts import Verdict, read_verdicts
from faultchain.service.tables import verdicts

FEWEST_EXAMPLES = 10
"""OpenAI refuses a training file with fewer."""

NO_BRIEF = "no candidate, so nothing to ask a model"
NO_MECHANISM = "corrected to the same component, with no mechanism"
REPEATED = "the same brief as one with a later verdict"
UNTELLABLE = "its answer would not pass the audit"


@dataclass(frozen=True, slots=True)
class Example:
    """One chat to train on: the prompt for a diagnosis, and the answer by its verdict."""

    system: str
    user: str
    assistant: str
    kind: AnswerKind

    @property
    def line(self) -> str:
        """The example as a line of JSON. It has only `messages`, since some services refuse a file
        with other keys.
        """
        roles = ("system", "user", "assistant")
        return json.dumps({"messages": [{"role": r, "content": getattr(self, r)} for r in roles]})


@dataclass(frozen=True, slots=True)
class TrainingSet:
    """The examples made from reviewed diagnoses, and a count of those that gave none."""

    examples: list[Example] = field(default_factory=list)
    """In the order of their verdicts."""
    left_out: Counter[str] = field(default_factory=Counter)
    """How many diagnoses, by the reason."""


def training_set(settings: Settings) -> TrainingSet:
    """Makes an example from each reviewed diagnosis that can give one. Of two with the same prompt,
    the later verdict's is kept.
    """
    by_brief: dict[tuple[str, str], Example] = {}
    left_out: Counter[str] = Counter()
    for verdict in _standing_verdicts(settings):
        diagnosis = find(verdict.diagnosis_id, settings.home).diagnosis
        example = _example(diagnosis, verdict, settings.llm_tokens)
        if isinstance(example, str):
            left_out[example] += 1
            continue
        if by_brief.pop((example.system, example.user), None):
            left_out[REPEATED] += 1
        by_brief[example.system, example.user] = example
    return TrainingSet(list(by_brief.values()), left_out)


def _standing_verdicts(settings: Settings) -> list[Verdict]:
    """The last verdict on each reviewed diagnosis, the earliest first."""
    reviewed = sa.select(verdicts.c.diagnosis_id).group_by(verdicts.c.diagnosis_id)
    with shared_transaction(settings.home) as connection:
        ids = connection.scalars(reviewed.order_by(sa.func.max(verdicts.c.number))).all()
        return [read_verdicts(connection, id)[-1] for id in ids]


def _example(diagnosis: Diagnosis, verdict: Verdict, tokens: int) -> Example | str:
    """The training example for a verdict, or the reason why there is none."""
    if not diagnosis.candidates:
        return NO_BRIEF
    leader = diagnosis.candidates[0]
    is_vague = verdict.outcome == "corrected" and not verdict.mechanism
    if is_vague and verdict.component == leader.component and leader.mechanism != UNCLASSIFIED:
        return NO_MECHANISM
    brief = write_brief(diagnosis, tokens)
    try:
        kind, answer = right_answer(brief, diagnosis.scope, verdict.component, verdict.mechanism)
    except ValidationError:  # A name is longer than a sentence may be.
        return UNTELLABLE
    if any(map(Grounds(brief, diagnosis.scope).fault_in, answer.explanation)):
        return UNTELLABLE
    prompt = write_prompt(brief.shape, brief.task, brief.data)
    return Example(
        prompt.system, prompt.user, outgoing(answer.model_dump(), prompt.stand_ins), kind
    )
