"""A suite of labelled incidents, and whether a diagnosis names what its label does."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, model_validator

from faultchain.core.documents import keyword
from faultchain.core.errors import InputError
from faultchain.core.input_files import ARCHIVE_SUFFIXES
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.text import ALIKE, decode, did_you_mean, without_repeated_keys
from faultchain.engine.diagnosis import Diagnosis, Status

LABELS = "labels.json"
ANY_COMPONENT = "*"
# Ordinary keys for a note, though they are spelt nearly like keys that are scored.
_NOTES = {"name", "names", "seconds"}


class Grade(StrEnum):
    """What an answer is worth to the person on call. Each case gets exactly one."""

    RIGHT = "right"
    """It meets the whole label."""
    PLACE_ONLY = "place_only"
    """The component is right. The mechanism, the slice or the quotation is not."""
    SILENT = "silent"
    """It names no cause for a fault."""
    MISLED = "misled"
    """It suspects a wrong component, or a mechanism that the label calls wrong."""
    WRONG_PROOF = "wrong_proof"
    """It says `diagnosed`, and is wrong or claims more than the data can prove."""
    FALSE_ALL_CLEAR = "false_all_clear"
    """It says `no_anomaly` of a fault."""
    LEAK = "leak"
    """It holds one of the label's secrets."""
    QUIET = "quiet"
    """It names no cause in a healthy window."""
    FALSE_ALARM = "false_alarm"
    """It suspects a cause in a healthy window."""


class _Part(BaseModel, frozen=True):
    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls, given: Any) -> Any:
        """Other keys are notes. But a misspelt one would quietly go unscored."""
        if not isinstance(given, dict):
            return given
        keys = without_repeated_keys([(keyword(key), value) for key, value in given.items()])
        for key in keys.keys() - cls.model_fields.keys() - _NOTES:
            if advice := did_you_mean(key, cls.model_fields, ALIKE):
                raise ValueError(f"Unknown key `{key}`.{advice}")
        return keys


class Cause(_Part, frozen=True):
    """A component and a mechanism, such as a look-alike that must be ruled out."""

    component: str
    mechanism: str


class Citation(_Part, frozen=True):
    """Evidence that a diagnosis should cite: a file, and a text that it must contain."""

    file: str
    contains: str = ""


class Label(_Part, frozen=True):
    """Only what it states is scored."""

    component: str | None
    """None for a healthy window."""
    mechanism: str | None = None
    trigger: Citation | None = None
    evidence: tuple[Citation, ...] = ()
    ruled_out: tuple[Cause, ...] = ()
    also: tuple[str, ...] = ()
    """Other names that count as the component. `*` is any."""
    second: str | None = None
    """A second culprit, which counts too."""
    wrong: tuple[str, ...] = ()
    """Mechanisms that would mislead."""
    named: bool = False
    """Some mechanism must be named."""
    quotes: tuple[str, ...] = ()
    """The answer must have one of these texts."""
    where: str | None = None
    """The slice that the answer must name, such as a route, an instance or a version."""
    unprovable: bool = False
    """The data allows a suspect at most, and no answer is right too."""
    knowable: bool = True
    """False when the fault left no trace in the data."""
    secrets: tuple[str, ...] = Field(default=(), exclude=True)
    """Texts that a diagnosis must not hold. Reports leave them out."""

    def accepts(self, component: str) -> bool:
        """Whether naming this component is right. For a healthy window, none is."""
        names = (self.component, self.second, *self.also)
        return self.component is not None and (component in names or ANY_COMPONENT in names)

    def accepts_cause(self, component: str, mechanism: str) -> bool:
        """Whether naming this component and mechanism is right. A label with no mechanism accepts
        any that it does not call wrong.
        """
        fits = self.mechanism in (None, mechanism) and mechanism not in self.wrong
        return fits and self.accepts(component)

    def counts(self, grade: Grade | None) -> bool:
        """Whether a case is in the figures. An unknowable one is only when it did harm."""
        return self.knowable or grade in (Grade.WRONG_PROOF, Grade.LEAK)


@dataclass(frozen=True, slots=True)
class Result:
    """A case's diagnosis beside its label, and how well the two agree."""

    case: str
    label: Label
    diagnosis: Diagnosis

    @property
    def is_fault(self) -> bool:
        """Whether the label says that there was a fault."""
        return self.label.component is not None

    def among_first(self, count: int) -> bool:
        """Whether a cause is named, and a right component is in the first `count` candidates."""
        named = [candidate.component for candidate in self.diagnosis.candidates[:count]]
        return self.diagnosis.status.names_a_cause and any(map(self.label.accepts, named))

    @property
    def component_found(self) -> bool:
        """Whether a cause is named, and the first candidate's component is right."""
        return self.among_first(1)

    @property
    def mechanism_found(self) -> bool:
        """Whether a cause is named, and the label accepts the first candidate as that cause."""
        if not self.diagnosis.status.names_a_cause:
            return False
        named = self.diagnosis.candidates[:1]
        return any(self.label.accepts_cause(each.component, each.mechanism) for each in named)

    @property
    def grade(self) -> Grade:
        """What the answer is worth to the person on call. A leaked secret outweighs all else."""
        if self._leaks():
            return Grade.LEAK
        if not self.diagnosis.status.names_a_cause:
            return self._grade_of_no_answer()
        grade, is_sound = self._grade_of_answer()
        return Grade.WRONG_PROOF if self.is_diagnosed and not is_sound else grade

    @property
    def is_right(self) -> bool:
        """Whether the answer meets the whole label, or is quiet in a healthy window."""
        return self.grade in (Grade.RIGHT, Grade.QUIET)

    @property
    def look_alikes_left(self) -> list[Cause]:
        """The causes that the label wants ruled out, and that were not ruled out with evidence."""
        listed = {(e.component, e.mechanism) for e in self.diagnosis.ruled_out if e.evidence}
        return [e for e in self.label.ruled_out if (e.component, e.mechanism) not in listed]

    @property
    def is_false_alarm(self) -> bool:
        """Whether a cause is named in a healthy window."""
        return not self.is_fault and self.diagnosis.status.names_a_cause

    @property
    def is_diagnosed(self) -> bool:
        """Whether the diagnosis claims to have proven its cause."""
        return self.diagnosis.status is Status.DIAGNOSED

    @property
    def unmet(self) -> list[str]:
        """What the label wants said of the cause, and the first candidate does not say."""
        label, told = self.label, self._told().lower()
        lacks = []
        if label.named and self.diagnosis.candidates[0].mechanism == UNCLASSIFIED:
            lacks.append("it names no mechanism")
        if label.quotes and not any(quote.lower() in told for quote in label.quotes):
            lacks.append(f"it does not quote {' or '.join(map(repr, label.quotes))}")
        if label.where and label.where.lower() not in told:
            lacks.append(f"it does not name {label.where}")
        return lacks

    def _grade_of_no_answer(self) -> Grade:
        if not self.is_fault:
            return Grade.QUIET
        if self.diagnosis.status is Status.NO_ANOMALY:
            return Grade.FALSE_ALL_CLEAR if self.label.knowable else Grade.SILENT
        return Grade.RIGHT if self.label.unprovable else Grade.SILENT

    def _grade_of_answer(self) -> tuple[Grade, bool]:
        """Its grade as a suspicion, and whether it may also be given as proven."""
        mechanism = self.diagnosis.candidates[0].mechanism
        if not self.is_fault:
            return Grade.FALSE_ALARM, False
        if not self.component_found or mechanism in self.label.wrong:
            return Grade.MISLED, False
        if not self.mechanism_found:
            return Grade.PLACE_ONLY, mechanism == UNCLASSIFIED
        if self.label.unprovable:
            return Grade.RIGHT, False
        return Grade.PLACE_ONLY if self.unmet else Grade.RIGHT, True

    def _told(self) -> str:
        """What a reader sees of the cause: the summary, the chain and the facts behind it."""
        first = self.diagnosis.candidates[0]
        ids = {first.broken_fact}.union(*(link.evidence for link in first.chain))
        facts = (each.fact for each in self.diagnosis.evidence if each.id in ids)
        return " ".join([self.diagnosis.summary, *(e.statement for e in first.chain), *facts])

    def _leaks(self) -> bool:
        if not self.label.secrets:
            return False
        # Both are escaped alike, so a secret with a quotation mark in it is found too.
        document = json.dumps(self.diagnosis.model_dump(mode="json"))
        return any(json.dumps(secret)[1:-1] in document for secret in self.label.secrets if secret)


def bundles(suite: Path) -> list[Path]:
    """The paths of a suite's bundles, sorted. Raises `InputError` if it is no suite."""
    found = sorted(path for path in suite.glob("bundles/*") if not path.name.startswith("."))
    if not found or not (suite / LABELS).is_file():
        raise InputError(
            str(suite), "This is not a suite.", f"It needs bundles/<id>/ and {LABELS}."
        )
    return found


def case_of(bundle: Path) -> str:
    """The id of a bundle's case: its name, without an archive's suffix."""
    suffix = next(filter(bundle.name.lower().endswith, ARCHIVE_SUFFIXES), None)
    return bundle.name[: -len(suffix)] if suffix else bundle.name


def judge(suite: Path, diagnoses: Mapping[str, Diagnosis]) -> list[Result]:
    """Pairs each diagnosis with its case's label. It opens the labels, which is why it takes
    diagnoses that are already made.
    """
    labels = read_labels(suite)
    if unlabelled := sorted(diagnoses.keys() - labels.keys()):
        raise InputError(str(suite / LABELS), f"There is no label for {unlabelled[0]}.")
    return [Result(case, labels[case], diagnosis) for case, diagnosis in diagnoses.items()]


def read_labels(suite: Path) -> dict[str, Label]:
    """A suite's labels by case. Raises `InputError` if `labels.json` cannot be used."""
    path = suite / LABELS
    try:
        labels = json.loads(
            decode(str(path), path.read_bytes()), object_pairs_hook=without_repeated_keys
        )
        return TypeAdapter(dict[str, Label]).validate_python(labels)
    except OSError as error:
        raise InputError(str(path), f"It cannot be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        place = f"{path}, line {error.lineno}"
        raise InputError(place, f"This is not JSON ({error.msg}).", "Correct it.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ", ".join([str(path), *map(str, first["loc"])])
        problem = str(first.get("ctx", {}).get("error") or f"{first['msg']}.")
        raise InputError(place, problem, "See docs/reference/evaluation.md.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(str(path), str(error)) from None
