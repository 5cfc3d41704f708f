"""From a reviewed diagnosis, or a knowledge entry, to a rule that a person may adopt."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from faultchain.core.errors import InputError, NotFoundError
from faultchain.core.events import Event, Level, Signal
from faultchain.core.mechanisms import UNCLASSIFIED, mechanism_title
from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.redaction import redact, redact_all
from faultchain.core.settings import Settings
from faultchain.engine.authoring.inspection import detect_in
from faultchain.engine.authoring.rule_tests import run_cases
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.learning.cause_names import mechanism_titles
from faultchain.engine.store import Record, find, latest
from faultchain.kb_ingest.entry import Entry
from faultchain.kb_ingest.extract.personal_details import mask
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.matchers.authoring.draft_files import (
    DraftCause,
    Sign,
    known_error_files,
    rule_files,
)
from faultchain.matchers.authoring.rule_files import check_id, write_new
from faultchain.matchers.authoring.suites import Workspace
from faultchain.matchers.authoring.testing import run_examples
from faultchain.matchers.known_errors.model import KnownError
from faultchain.matchers.loader import Library, load_library
from faultchain.service.drafts.replay import DraftTrial, try_draft
from faultchain.service.drafts.signs import signs_in_entry, signs_in_evidence, signs_in_findings
from faultchain.service.replay import stored_bundle
from faultchain.service.review.judging import verdicts_on
from faultchain.service.review.verdicts import Verdict
from faultchain.telemetry.prepare.masked_texts import cluster_secrets

# Enough to tell an unnamed cause's draft from the next.
WORDS_IN_ID = 4

_NOTHING = "There is nothing to draft from"
_BY_HAND = "To write a rule by hand, run `faultchain rules new`."


@dataclass(frozen=True, slots=True)
class Draft:
    """A drafted rule or known error that was written to disk, with notes for its editor."""

    id: str
    files: list[Path]
    """The rule and its tests; or one file of a known error, whose example is its test."""
    notes: list[str]
    """What its editor should know."""
    record: Record | None
    """The diagnosis that it came from, if it came from one."""
    trial: DraftTrial | None
    """On that diagnosis."""


@dataclass(frozen=True, slots=True)
class _Source:
    cause: DraftCause
    record: Record | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Tried:
    texts: Mapping[str, str]
    passes_tests: bool
    trial: DraftTrial | None

    def is_sound(self, component: str | None) -> bool:
        trial = self.trial
        return self.passes_tests and (not trial or bool(trial.skipped) or component in trial.blames)


def write_draft(
    settings: Settings, source_id: str, folder: Path, id: str | None = None, as_rule: bool = False
) -> Draft:
    """Drafts a rule or a known error into `folder`, from a reviewed diagnosis or a knowledge entry.
    Only what passes its own tests, and matches its incident, is written.
    """
    _check_not_loaded(folder, settings)
    library = load_library(settings.rules)
    source = _source(settings, source_id, library)
    cause, record = source.cause, source.record
    id = _checked_id(id, library) if id else _free_id(cause, library, folder)
    known = _known_error(cause, library)
    tried = (_tried(texts, id, record, settings) for texts in _forms(cause, id, known, as_rule))
    if not (best := _best(each for each in tried if each.is_sound(cause.component))):
        raise InputError(source_id, f"{_NOTHING}: no rule of its signs matches it.", _BY_HAND)
    files = write_new(folder, best.texts)
    return Draft(id, files, [*source.notes, *_notes(cause, known)], record, best.trial)


def _best(sound: Iterable[_Tried]) -> _Tried | None:
    """The first that does not make its incident `diagnosed`, or else the first."""
    first = None
    for each in sound:
        if not (each.trial and each.trial.completes_proof):
            return each
        first = first or each
    return first


def replay_draft(settings: Settings, draft: Draft, limit: int) -> Iterator[DraftTrial]:
    """Tries a draft on the newest stored diagnoses, but for the one that it came from."""
    library = load_library([*settings.rules, draft.files[0]])
    own = draft.record and draft.record.diagnosis.id
    for record in latest(settings.home, limit):
        if record.diagnosis.id != own:
            yield try_draft(settings, library, draft.id, record)


def _check_not_loaded(folder: Path, settings: Settings) -> None:
    for loaded in settings.rules:
        if folder.resolve().is_relative_to(loaded.resolve()):
            problem = f"Rules are loaded from {loaded}, so a draft here would be in force unread."
            raise InputError(str(folder), problem, "Name another folder with --to.")


def _source(settings: Settings, id: str, library: Library) -> _Source:
    """A ticket's whole id, such as `12`, may also be the start of a diagnosis's."""
    entry = None
    with suppress(NotFoundError):
        entry = KnowledgeBase(settings).entry(id)
    if entry is None or entry.id != id:
        try:
            record = find(id, settings.home)
        except NotFoundError as error:
            if entry is None:
                raise NotFoundError(f"{error} No one entry has that id either.") from None
        else:
            return _from_diagnosis(settings, record, library)
    return _from_entry(entry, settings)


def _from_entry(entry: Entry, settings: Settings) -> _Source:
    mechanism, title = _mechanism(entry, settings)
    cause = DraftCause(
        origin=f"entry {entry.id}",
        component=next(iter((*entry.components, *entry.unknown_components)), None),
        mechanism=mechanism,
        title=title,
        signs=tuple(signs_in_entry(entry)),
        explanation=mask(entry.root_cause or ""),
        fix=mask(entry.recovery or ""),
    )
    if cause.has_only_symptoms:
        problem = f"{_NOTHING}: it quotes no error, and names no metric but the usual symptoms."
        raise InputError(entry.id, problem, "Add `log_keywords` with `faultchain kb edit`.")
    return _Source(cause)


def _from_diagnosis(settings: Settings, record: Record, library: Library) -> _Source:
    diagnosis, notes = record.diagnosis, []
    verdict = _standing_verdict(settings, diagnosis.id)
    component, (mechanism, title) = str(verdict.component), _mechanism(verdict, settings)
    try:
        findings = _findings(settings, record, library)
    except InputError as error:
        findings = None
        notes.append(f"{error} So it is drafted from the errors that the diagnosis quotes.")
    instances = {each.instance for each in (*(findings or ()), *diagnosis.candidates)}
    instances.update(name for each in findings or () for name in each.fields.get("instances", ()))
    pods = {name for name in instances if name and name not in diagnosis.scope}
    signs = _signs(diagnosis, findings, component, pods)
    if not signs and component not in diagnosis.scope and diagnosis.candidates:
        # A paste is named for its file, and its reviewer knows whose it really was.
        writer = diagnosis.candidates[0].component
        errors = (each for each in _signs(diagnosis, findings, writer, pods) if each.wording)
        if signs := [replace(each, optional=False) for each in errors][:1]:
            notes.append(
                f"The data has no {component}, so the draft blames {writer} for its error."
            )
            component = writer
    if not signs:
        why = (
            f"its files are gone or have changed, and it quotes no error of {component}"
            if findings is None
            else f"nothing abnormal was found on {component}"
        )
        raise InputError(diagnosis.id, f"{_NOTHING}: {why}.", _BY_HAND)
    cause = DraftCause(
        origin=f"diagnosis {diagnosis.id}",
        component=component,
        mechanism=mechanism,
        title=title,
        signs=tuple(signs),
        explanation=mask(verdict.note),
        fix=mask(verdict.recovery),
        instances=pods,
    )
    return _Source(cause, record, notes)


def _standing_verdict(settings: Settings, id: str) -> Verdict:
    verdict = next(reversed(verdicts_on(settings, id)), None)
    if verdict is None:
        fix = "Give one with `faultchain review confirm` or `faultchain review correct`."
        raise InputError(id, f"{_NOTHING}: it has no verdict yet.", fix)
    if verdict.component is None:
        raise InputError(id, f"{_NOTHING}: the verdict is that there was no fault.")
    return verdict


def _mechanism(said: Verdict | Entry, settings: Settings) -> tuple[str, str]:
    """Its id and its title. A rule's id for it is in ASCII and begins with a letter."""
    typed = said.mechanism or UNCLASSIFIED
    title = said.mechanism_title or mechanism_titles(settings).get(typed) or mechanism_title(typed)
    words = re.findall(r"[a-z0-9]+", typed.lower())
    return "_".join(words if words and words[0][0].isalpha() else ["cause", *words]), redact(title)


def _findings(settings: Settings, record: Record, library: Library) -> list[Event]:
    """The detectors' findings in a stored diagnosis's files, masked as its evidence is."""
    with stored_bundle(settings, record, library) as bundle:
        findings = detect_in(bundle, library, load_metric_kinds(settings.metric_kinds))[1]
        secrets = cluster_secrets(bundle)
    return [
        replace(e, message=redact(e.message, secrets), fields=redact_all(dict(e.fields), secrets))
        for e in findings
    ]


def _signs(
    diagnosis: Diagnosis, findings: Sequence[Event] | None, component: str, pods: set[str]
) -> list[Sign]:
    names, evidence = {*diagnosis.scope, *pods}, {each.id: each for each in diagnosis.evidence}
    own = (each for each in diagnosis.candidates if each.component == component)
    cited = [evidence[id] for each in own for id in each.cited if id in evidence]
    if findings is None:
        stored = (each for each in (*cited, *diagnosis.evidence) if each.entity == component)
        return signs_in_evidence(stored, names)
    on_it = [each for each in findings if each.entity == component]
    return signs_in_findings(on_it, names, [each.fact for each in cited])


def _known_error(cause: DraftCause, library: Library) -> KnownError | None:
    """What the catalogue takes the first sign's words for today."""
    if not (wording := cause.signs[0].wording):
        return None
    line = {"entity": "", "time": 0, "level": Level.ERROR.value, "fields": "{}"}
    found = library.catalogue.recognise(pl.DataFrame([line | {"message": wording.example}]))
    return next((library.catalogue[id] for id in found["known_error"]), None)


def _forms(
    cause: DraftCause, id: str, known: KnownError | None, as_rule: bool
) -> Iterator[dict[str, str]]:
    """The files of each way to write it, the best first."""
    first, *others = cause.signs
    if first.wording and first.signal is Signal.LOGS and first.event in (None, "error_logs_rose"):
        # The catalogue's own entry, with its advice, should give way only to another mechanism.
        is_known = known and cause.mechanism in (known.mechanism, UNCLASSIFIED)
        is_whole_story = first.wording.is_telling and all(each.is_symptom for each in others)
        if is_whole_story and not (is_known or as_rule):
            yield known_error_files(cause, id)
        if first.is_uncompared:
            line = Sign(name=first.name, signal=Signal.LOGS, wording=first.wording)
            yield rule_files(replace(cause, signs=(line, *others)), id)
    yield rule_files(cause, id)


def _notes(cause: DraftCause, known: KnownError | None) -> Iterator[str]:
    if known:
        yield f"These words are the known error `{known.id}` already, for {known.mechanism}."
    if cause.mechanism == UNCLASSIFIED:
        yield "No mechanism was named, so the draft says `unclassified`. Give it an id."
    if cause.has_only_symptoms:
        yield (
            f"Only symptoms were seen, which many causes share. So it is held to {cause.component}:"
            " add a step that tells this cause from the others."
        )


def _checked_id(id: str, library: Library) -> str:
    check_id(id)
    if _is_taken(id, library):
        raise InputError(id, "A rule has this id, and the draft would replace it.", "Pick another.")
    return id


def _free_id(cause: DraftCause, library: Library, folder: Path) -> str:
    first = cause.signs[0]
    seen = first.wording.shown if first.wording else first.event or ""
    words = re.findall(r"[a-z]+", seen.lower())[:WORDS_IN_ID]
    is_named = cause.mechanism != UNCLASSIFIED or not words
    stem = cause.mechanism.replace("_", "-") if is_named else "-".join(words)
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(i for i in ids if not (_is_taken(i, library) or any(folder.glob(f"{i}.*yaml"))))


def _is_taken(id: str, library: Library) -> bool:
    return id in library.sources or id in library.catalogue or id in library.catalogue.disabled


def _tried(texts: Mapping[str, str], id: str, record: Record | None, settings: Settings) -> _Tried:
    with TemporaryDirectory(prefix="faultchain-") as folder:
        workspace = Workspace.of(write_new(Path(folder), texts), settings.rules)
        results = [*run_cases(workspace, settings), *run_examples(workspace)]
        passes = all(each.passed for each in results)
        trial = try_draft(settings, workspace.library(), id, record) if record else None
        return _Tried(texts, passes, trial)
