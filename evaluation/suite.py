"""A suite of labelled incidents, and whether a diagnosis names what its label does."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError, model_validator

from faultchain.core.documents import keyword
from faultchain.core.errors import InputError
from faultchain.core.given import ARCHIVE_SUFFIXES
from faultchain.core.text import ALIKE, decode, did_you_mean, each_once
from faultchain.engine.diagnosis import Diagnosis, Status

LABELS = "labels.json"


class _Part(BaseModel, frozen=True):
    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls, given: Any) -> Any:
        """Other keys are notes. But a misspelt one would quietly go unscored."""
        if not isinstance(given, dict):
            return given
        keys = each_once([(keyword(key), value) for key, value in given.items()])
        for key in keys.keys() - cls.model_fields.keys():
            if advice := did_you_mean(key, cls.model_fields, ALIKE):
                raise ValueError(f"Unknown key `{key}`.{advice}")
        return keys


class Cause(_Part, frozen=True):
    component: str
    mechanism: str


class Citation(_Part, frozen=True):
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


@dataclass(frozen=True, slots=True)
class Result:
    case: str
    label: Label
    diagnosis: Diagnosis

    @property
    def is_fault(self) -> bool:
        return self.label.component is not None

    def among_first(self, count: int) -> bool:
        named = [candidate.component for candidate in self.diagnosis.candidates[:count]]
        return self.diagnosis.status.names_a_cause and self.label.component in named

    @property
    def component_found(self) -> bool:
        return self.among_first(1)

    @property
    def mechanism_found(self) -> bool:
        """The component too. A label with no mechanism accepts any."""
        wanted = self.label.mechanism
        return self.component_found and wanted in (None, self.diagnosis.candidates[0].mechanism)

    @property
    def is_right(self) -> bool:
        return self.mechanism_found if self.is_fault else not self.is_false_alarm

    @property
    def look_alikes_left(self) -> list[Cause]:
        listed = {(e.component, e.mechanism) for e in self.diagnosis.ruled_out if e.evidence}
        return [e for e in self.label.ruled_out if (e.component, e.mechanism) not in listed]

    @property
    def is_false_alarm(self) -> bool:
        return not self.is_fault and self.diagnosis.status.names_a_cause

    @property
    def is_diagnosed(self) -> bool:
        return self.diagnosis.status is Status.DIAGNOSED


def bundles(suite: Path) -> list[Path]:
    found = sorted(path for path in suite.glob("bundles/*") if not path.name.startswith("."))
    if not found or not (suite / LABELS).is_file():
        raise InputError(
            str(suite), "This is not a suite.", f"It needs bundles/<id>/ and {LABELS}."
        )
    return found


def case_of(bundle: Path) -> str:
    suffix = next(filter(bundle.name.lower().endswith, ARCHIVE_SUFFIXES), None)
    return bundle.name[: -len(suffix)] if suffix else bundle.name


def judge(suite: Path, diagnoses: Mapping[str, Diagnosis]) -> list[Result]:
    """Opens the labels, which is why it takes diagnoses that are already made."""
    labels = read_labels(suite)
    if unlabelled := sorted(diagnoses.keys() - labels.keys()):
        raise InputError(str(suite / LABELS), f"There is no label for {unlabelled[0]}.")
    return [Result(case, labels[case], diagnosis) for case, diagnosis in diagnoses.items()]


def read_labels(suite: Path) -> dict[str, Label]:
    path = suite / LABELS
    try:
        labels = json.loads(decode(str(path), path.read_bytes()), object_pairs_hook=each_once)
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
