"""A suite on disk: `bundles/<id>/` and, apart from them, `labels.json`."""

import gzip
import json
import secrets
from collections.abc import Mapping
from pathlib import Path

from lab.errors import SuiteError
from lab.recording import Recording
from lab.scenarios.model import METRICS, SERVICE_LOG, Scenario

LARGE_FILES = (SERVICE_LOG, METRICS)
"""Gzipped in every bundle alike, so that a file's name says nothing about the fault."""


class Suite:
    def __init__(self, folder: Path, *, plain: bool = False) -> None:
        """Open a suite to add to, or begin one."""
        self._bundles = folder / "bundles"
        self._labels_file = folder / "labels.json"
        self._gzipped = () if plain else LARGE_FILES
        try:
            self._bundles.mkdir(parents=True, exist_ok=True)
            self._labels()
        except OSError as error:
            raise SuiteError(f"{folder}: {error.strerror}. Choose another --out.") from error

    def add(self, scenario: Scenario, recording: Recording) -> Path:
        files = {self._stored(path): text for path, text in recording.items()}
        return self.write(files, self._label(scenario))

    def write(self, files: Mapping[str, str], label: object) -> Path:
        """Add a bundle under a random id. A file whose path ends in `.gz` is gzipped."""
        bundle = self._bundles / secrets.token_hex(4)
        for path, text in files.items():
            file = bundle / path
            file.parent.mkdir(parents=True, exist_ok=True)
            data = text.encode()
            file.write_bytes(gzip.compress(data, mtime=0) if file.suffix == ".gz" else data)
        labels = self._labels() | {bundle.name: label}
        # Replaced in one step, so that Ctrl-C cannot cost the labels of earlier runs.
        draft = self._labels_file.with_suffix(".draft")
        draft.write_text(json.dumps(dict(sorted(labels.items())), indent=1) + "\n")
        draft.replace(self._labels_file)
        return bundle

    def _labels(self) -> dict[str, object]:
        if not self._labels_file.exists():
            return {}
        try:
            return {**json.loads(self._labels_file.read_bytes())}
        except (ValueError, TypeError) as error:
            problem = "not a JSON object of labels. Repair it, or choose another --out."
            raise SuiteError(f"{self._labels_file}: {problem}") from error

    def _label(self, scenario: Scenario) -> object:
        component, mechanism = scenario.cause or (None, None)
        return {
            "component": component,
            "mechanism": mechanism,
            "scenario": scenario.name,
            "ruled_out": [hypothesis._asdict() for hypothesis in scenario.ruled_out],
            "evidence": [
                {"file": self._stored(file), "contains": text} for file, text in scenario.evidence
            ],
            "decisive": [self._stored(file) for file in scenario.decisive],
        }

    def _stored(self, path: str) -> str:
        return f"{path}.gz" if path in self._gzipped else path
