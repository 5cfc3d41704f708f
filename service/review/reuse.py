"""What a reviewed diagnosis can become: a labelled case, and a knowledge entry."""

import json
from functools import partial
from itertools import chain, count
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from faultchain.core.errors import ConflictError, InputError
from faultchain.core.input_files import InputFiles
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.settings import Settings
from faultchain.engine.learning.old_verdicts import Learned, learn_from_all
from faultchain.engine.store import Record
from faultchain.kb_ingest.entry import Entry
from faultchain.service.diagnoses import get_diagnosis, opened_bundle
from faultchain.service.review.judging import verdicts_on
from faultchain.service.review.verdict_entries import write_entry
from faultchain.service.review.verdicts import Verdict
from faultchain.telemetry.bundle.files import BundleFile
from faultchain.telemetry.bundle.incident import FILE_NAME, is_bare_clock
from faultchain.telemetry.bundle.model import Incident
from faultchain.telemetry.bundle.reader import read_bundle
from faultchain.telemetry.bundle.sorted_files import open_bundle


def add_case(settings: Settings, id: str, suite: Path) -> Path:
    """Adds a reviewed diagnosis to a suite, as `bundles/<id>/` and a label in `labels.json`.
    Returns the bundle's folder.
    """
    record, (*_, verdict) = _reviewed(settings, id)
    with opened_bundle(settings, record) as source:
        if source and (bundle := read_bundle(source)).hashes == record.diagnosis.inputs:
            return _write_case(source, bundle.incident, verdict, suite)
    raise ConflictError(f"The bundle of {record.diagnosis.id} is gone or has changed.")


def _write_case(source: InputFiles, incident: Incident, verdict: Verdict, suite: Path) -> Path:
    id, labels_file = verdict.diagnosis_id, suite / "labels.json"
    mechanism = None if verdict.mechanism == UNCLASSIFIED else verdict.mechanism
    label = {"component": verdict.component, "mechanism": mechanism, "reviewer": verdict.reviewer}
    folder = suite / "bundles" / id
    try:
        labels = _labels(labels_file) | {id: label}
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=suite) as drafts:
            if not folder.exists():
                _copy(source, incident, Path(drafts, id))
                Path(drafts, id).rename(folder)
            draft = Path(drafts, labels_file.name)
            draft.write_text(json.dumps(labels, indent=1, sort_keys=True) + "\n")
            draft.replace(labels_file)
    except OSError as error:
        raise InputError(str(suite), f"It cannot be written: {error.strerror}.") from None
    return folder


def add_entry(settings: Settings, id: str) -> Entry:
    """Makes a knowledge entry from a reviewed diagnosis, searchable like a ticket. Later verdicts
    keep it up to date.
    """
    record, verdicts = _reviewed(settings, id)
    if verdicts[-1].component is None:
        raise ConflictError("The verdict is that there was no fault, so it makes no entry.")
    return write_entry(settings, record.diagnosis, verdicts)


def learn_from_old_verdicts(settings: Settings) -> Learned:
    """Works out the feature vectors that reviewed diagnoses lack."""
    return learn_from_all(settings, partial(opened_bundle, settings))


def _reviewed(settings: Settings, id: str) -> tuple[Record, list[Verdict]]:
    record = get_diagnosis(settings, id)
    verdicts = verdicts_on(settings, record.diagnosis.id)
    if not verdicts:
        raise ConflictError(f"Diagnosis {record.diagnosis.id} has no verdict yet. Review it first.")
    return record, verdicts


def _labels(file: Path) -> dict[str, Any]:
    try:
        return {**json.loads(file.read_bytes())} if file.exists() else {}
    except (ValueError, TypeError):
        raise InputError(str(file), "This is not a JSON object of labels.", "Repair it.") from None


def _copy(source: InputFiles, incident: Incident, folder: Path) -> None:
    """With an `incident.json` that says what the command's options said."""
    with open_bundle(source) as listing:
        for file in listing.files:
            path = _place_for(file, folder)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as copy:
                copy.writelines(file.blocks())
    if source.incident:
        path = folder / FILE_NAME
        written = json.loads(path.read_bytes().strip() or "{}") if path.exists() else {}
        # A time of day may be stated, but the file needs its date.
        times = {"start": incident.start, "end": incident.end}
        whole = {
            k: t.isoformat()
            for k, t in times.items()
            if t and is_bare_clock(source.incident.get(k, ""))
        }
        path.write_text(json.dumps(written | dict(source.incident) | whole, indent=1) + "\n")


def _place_for(file: BundleFile, folder: Path) -> Path:
    """A file's name says whose it is, so an entity's second `web.log` is `2/web.log`."""
    name = PurePath(f"{file.name}.log" if file.is_piped else file.name)
    if file.entity:
        name = name.with_name(file.entity + PurePath(file.name.removesuffix(".gz")).suffix)
    others = (folder / str(number) / name for number in count(2))
    return next(path for path in chain([folder / name], others) if not path.exists())
