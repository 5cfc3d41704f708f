"""The trial: one case, diagnosed, before anyone has looked at its label."""

import hashlib
import json
import pkgutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.live.routes import Route
from faultchain.engine.pipeline import examine
from faultchain.evaluation.blind import watching_labels
from faultchain.evaluation.suite import Label, bundles, case_of, read_labels


@dataclass(frozen=True, slots=True)
class Setup:
    """What a run may vary."""

    settings: Settings
    route: Route = "auto"


@dataclass(frozen=True, slots=True)
class Trial:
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
    def name(self) -> str: ...

    def trials(self, setup: Setup) -> Iterator[Trial]: ...

    def labels(self) -> Mapping[str, Label]: ...

    def digest(self) -> str:
        """Changes when a case does."""


def watched(case: str, make: Callable[[], tuple[Diagnosis, Path]]) -> Trial:
    """Times `make`, which gives a diagnosis and its bundle, and sees if it opens any labels."""
    with watching_labels() as opened:
        started = time.perf_counter()
        diagnosis, bundle = make()
        return Trial(case, bundle, diagnosis, time.perf_counter() - started, bool(opened))


def try_bundle(bundle: Path, settings: Settings) -> Trial:
    """The engine is not told the folder's name, which may give its label away."""
    case = case_of(bundle)
    try:
        return watched(case, lambda: (examine(bundle, settings, "case", forget=[case]), bundle))
    except InputError as error:
        return Trial(case, bundle, problem=str(error))


@dataclass(frozen=True, slots=True)
class Folder:
    path: Path

    @property
    def name(self) -> str:
        return self.path.resolve().name

    def trials(self, setup: Setup) -> Iterator[Trial]:
        return (try_bundle(bundle, setup.settings) for bundle in bundles(self.path))

    def labels(self) -> Mapping[str, Label]:
        return read_labels(self.path)

    def digest(self) -> str:
        files = sorted(path for path in self.path.glob("bundles/**/*") if path.is_file())
        return digest_of({path.relative_to(self.path).as_posix(): _sha256(path) for path in files})


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def import_bank(module: str) -> Bank:
    """`module:NAME`, or a module's `BANK`, as imported from the working directory."""
    sys.path.insert(0, str(Path.cwd()))
    try:
        bank: Bank = pkgutil.resolve_name(module if ":" in module else f"{module}:BANK")
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(module, f"{error}.", "See docs/reference/evaluation.md.") from error
    return bank
