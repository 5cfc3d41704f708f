"""Runs a draft over stored diagnoses, to show what it would match and what reviewers said."""

from dataclasses import dataclass, replace
from typing import Literal

from faultchain.core.errors import InputError
from faultchain.core.mechanisms import UNCLASSIFIED
from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.settings import Settings
from faultchain.engine.authoring.inspection import detect_in
from faultchain.engine.diagnosis import Status
from faultchain.engine.pipeline import investigate
from faultchain.engine.stages.match import match
from faultchain.engine.stages.scope import find_scope
from faultchain.engine.store import Record
from faultchain.matchers.loader import Library, load_library
from faultchain.service.replay import conclusion_of, stored_bundle
from faultchain.service.review.judging import verdicts_on
from faultchain.service.review.verdicts import Verdict

Agreement = Literal["agrees", "disagrees", "same_place", "unreviewed"]


@dataclass(frozen=True, slots=True)
class DraftTrial:
    """A draft, run on one stored diagnosis's files."""

    id: str
    bundle: str
    blames: tuple[str, ...] = ()
    """Empty if it does not match."""
    before: str | None = None
    """The conclusion under today's rules. Likewise `after`, with the draft beside them."""
    after: str | None = None
    reviewed: str | None = None
    """The cause by the standing verdict."""
    agreement: Agreement | None = None
    """Of the draft with that verdict. `same_place` is for one that names no mechanism."""
    skipped: str | None = None
    """Why it could not be run again."""

    @property
    def completes_proof(self) -> bool:
        """Whether the draft makes the incident `diagnosed`. It proves no mechanism itself, but may
        clear the last doubt about another rule's.
        """
        was, now = ((each or "").startswith(Status.DIAGNOSED) for each in (self.before, self.after))
        return now and not was


def try_draft(settings: Settings, library: Library, id: str, record: Record) -> DraftTrial:
    """Runs a draft on a stored diagnosis's files, to see what it blames and changes. `library`
    holds the draft of that id, beside the rules of the settings.
    """
    trial = DraftTrial(record.diagnosis.id, record.diagnosis.bundle)
    kinds = load_metric_kinds(settings.metric_kinds)
    alone = replace(library, rules=tuple(rule for rule in library.rules if rule.id == id))
    try:
        with stored_bundle(settings, record, library) as bundle:
            observations, findings = detect_in(bundle, library, kinds)
            outcome = match(alone, observations, findings, find_scope(observations)).outcome
            if not (blames := tuple(m.entity for m in outcome.matches if m.rule.id == id)):
                return trial
            before, after = (
                conclusion_of(investigate(bundle, each, kinds))
                for each in (load_library(settings.rules), library)
            )
    except InputError as error:
        return replace(trial, skipped=str(error))
    verdict = next(reversed(verdicts_on(settings, trial.id)), None)
    return replace(
        trial,
        blames=blames,
        before=before,
        after=after,
        reviewed=_cause(verdict) if verdict else None,
        agreement=_agreement(verdict, blames, library.rule(id).mechanism),
    )


def _cause(verdict: Verdict) -> str:
    if verdict.component is None:
        return "no fault"
    return f"{verdict.mechanism or UNCLASSIFIED} in {verdict.component}"


def _agreement(verdict: Verdict | None, blames: tuple[str, ...], mechanism: str) -> Agreement:
    if verdict is None:
        return "unreviewed"
    if verdict.component not in blames:
        return "disagrees"
    if UNCLASSIFIED in (verdict.mechanism or UNCLASSIFIED, mechanism):
        return "same_place"
    return "agrees" if verdict.mechanism == mechanism else "disagrees"
