"""Runs stored diagnoses again, to show what a change of rules would alter."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from faultchain.core.errors import InputError
from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.pipeline import investigate, read_incident
from faultchain.engine.store import Record, latest
from faultchain.matchers.loader import Library, load_library
from faultchain.service.diagnoses import opened_bundle
from faultchain.telemetry.bundle.model import Bundle


@dataclass(frozen=True, slots=True)
class Replay:
    """A stored diagnosis's conclusion, and the one that the current rules reach."""

    id: str
    bundle: str
    before: str
    after: str | None = None
    skipped: str | None = None
    """Why it could not be run again."""

    @property
    def changed(self) -> bool:
        """Whether it was run again and reached another conclusion."""
        return self.after not in (None, self.before)


def replay(settings: Settings, limit: int) -> Iterator[Replay]:
    """Runs the bundles of stored diagnoses again, with the rules as they are now."""
    library, kinds = load_library(settings.rules), load_metric_kinds(settings.metric_kinds)
    for stored in latest(settings.home, limit):
        old = stored.diagnosis
        result = Replay(old.id, old.bundle, conclusion_of(old))
        try:
            with stored_bundle(settings, stored, library) as bundle:
                after = conclusion_of(investigate(bundle, library, kinds))
        except InputError as error:
            yield replace(result, skipped=str(error))
        else:
            yield replace(result, after=after)


@contextmanager
def stored_bundle(settings: Settings, record: Record, library: Library) -> Iterator[Bundle]:
    """Yields the bundle of a stored diagnosis, read again as the library's rules need it. Raises
    `InputError` if its files are gone or have changed.
    """
    with opened_bundle(settings, record) as source:
        if source is None:
            raise InputError(record.diagnosis.bundle, "Its files are gone.")
        bundle = read_incident(source, library, settings)
        if bundle.hashes != record.diagnosis.inputs:
            raise InputError(str(record.given), "It has changed since.")
        yield bundle


def conclusion_of(diagnosis: Diagnosis) -> str:
    """A diagnosis in one line: its status, its first candidate and any matching CREs."""
    causes = (f": {each.mechanism} in {each.component}" for each in diagnosis.candidates[:1])
    cres = ", ".join(sorted(each.id for each in diagnosis.known_problems))
    return diagnosis.status + "".join(causes) + (f" (matches {cres})" if cres else "")
