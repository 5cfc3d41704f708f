"""The trial: one case, diagnosed, before anyone has looked at its label."""

import hashlib
import json
import os
import pkgutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.live.routes import Route
from faultchain.engine.pipeline import examine
from faultchain.evaluation.suite import LABELS, Label, bundles, case_of, read_labels

# For each trial under way, the label files that this process has opened since it began.
_opened_labels: list[list[str]] = []


@dataclass(frozen=True, slots=True)
class Setup:
    """What a run may vary."""

    settings: Settings
    route: Route = "auto"


@dataclass(frozen=True, slots=True)
class Trial:
    """One attempt at a case: its diagnosis and how long that took, or why it has none."""

    case: str
    bundle: Path | None = None
    diagnosis: Diagnosis | None = None
    seconds: float = 0
    read_truth: bool = False
    problem: str | None = None
    """With no diagnosis, why the trial is invalid. With one, what failed afterwards."""
    recovered: bool | None = None
    cleaned_up: bool | None = None


class Bank(Protocol):
    """A suite's cases: bundles in a folder, or faults in a live system."""

    @property
    def name(self) -> str:
        """What reports call the suite. No two in a run may share a name."""

    def trials(self, setup: Setup) -> Iterator[Trial]:
        """Diagnoses each case in turn, without looking at its label."""

    def labels(self) -> Mapping[str, Label]:
        """The label of each case, by its id. It is called only after the trials."""

    def digest(self) -> str:
        """A hash of the cases, which changes when one of them does."""


def watched(case: str, make: Callable[[], tuple[Diagnosis, Path]]) -> Trial:
    """Times `make`, which gives a diagnosis and its bundle, and sees if it opens any labels."""
    _watch_for_labels()
    opened: list[str] = []
    _opened_labels.append(opened)
    try:
        started = time.perf_counter()
        diagnosis, bundle = make()
        return Trial(case, bundle, diagnosis, time.perf_counter() - started, bool(opened))
    finally:
        _opened_labels.pop()


@cache
def _watch_for_labels() -> None:
    # Python cannot remove an audit hook, so there is one, which is idle between trials.
    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        if _opened_labels and event == "open" and isinstance(arguments[0], str | os.PathLike):
            path = os.fsdecode(arguments[0])
            if os.path.basename(path) == LABELS:  # noqa: PTH119
                _opened_labels[-1].append(path)

    sys.addaudithook(on_event)


def try_bundle(bundle: Path, settings: Settings) -> Trial:
    """Diagnoses a bundle as one trial. The engine is not told the folder's name, which may give its
    label away.
    """
    case = case_of(bundle)
    try:
        return watched(case, lambda: (examine(bundle, settings, "case", forget=[case]), bundle))
    except InputError as error:
        return Trial(case, bundle, problem=str(error))


@dataclass(frozen=True, slots=True)
class FolderBank:
    """A suite on disk: a folder with `bundles/` and `labels.json`."""

    path: Path

    @property
    def name(self) -> str:
        """The suite's name, which is that of its folder."""
        return self.path.resolve().name

    def trials(self, setup: Setup) -> Iterator[Trial]:
        """Diagnoses each bundle in turn, in the order of their names."""
        return (try_bundle(bundle, setup.settings) for bundle in bundles(self.path))

    def labels(self) -> Mapping[str, Label]:
        """The labels in `labels.json`, by case."""
        return read_labels(self.path)

    def digest(self) -> str:
        """A hash of the names and contents of all files under `bundles/`."""
        files = sorted(path for path in self.path.glob("bundles/**/*") if path.is_file())
        return digest_of({path.relative_to(self.path).as_posix(): _sha256(path) for path in files})


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of(value: object) -> str:
    """A short hash of a JSON value, in which the order of keys does not count."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def import_bank(module: str) -> Bank:
    """Imports the bank `module:NAME`, or a module's `BANK`, from the working directory."""
    sys.path.insert(0, str(Path.cwd()))
    try:
        bank: Bank = pkgutil.resolve_name(module if ":" in module else f"{module}:BANK")
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(module, f"{error}.", "See docs/reference/evaluation.md.") from error
    return bank
