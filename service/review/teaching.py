"""What turns a verdict into a lesson: its checked names, and the entry that follows it."""

from collections.abc import Sequence

import sqlalchemy as sa

from faultchain.core.database import shared_transaction, transaction
from faultchain.core.errors import InputError
from faultchain.core.mechanisms import (
    UNCLASSIFIED,
    known_mechanisms,
    mechanism_named,
    mechanism_title,
)
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Diagnosis
from faultchain.engine.learning.lessons import (
    Lesson,
    declared_mechanisms,
    entry_id,
    teach,
    vector_of,
)
from faultchain.engine.store import find
from faultchain.kb_ingest.tables import entries
from faultchain.service.review.verdicts import Judgement, Verdict


def with_checked_names(judgement: Judgement, diagnosis: Diagnosis, settings: Settings) -> Judgement:
    """The judgement with its component and mechanism as diagnoses spell them. Only a mechanism that
    is not built in keeps a title.
    """
    component, mechanism, title = judgement.component, judgement.mechanism, None
    if judgement.mechanism_title and not mechanism:
        raise InputError("mechanism", "A mechanism's title needs its id.", "Give both.")
    is_built_in = mechanism is None or mechanism in known_mechanisms()
    if not is_built_in or (component and component not in diagnosis.scope):
        # Imported here, since most verdicts need neither the rules nor the graph.
        from faultchain.engine.learning.cause_names import component_named, mechanism_titles

        component = component and component_named(redact(component), diagnosis.scope, settings)
        if mechanism and not is_built_in:
            new = " ".join(redact(judgement.mechanism_title or "").split())
            titles = {c.mechanism: mechanism_title(c.mechanism) for c in diagnosis.candidates}
            titles |= mechanism_titles(settings)
            mechanism = mechanism_named(redact(mechanism), titles, new)
            title = None if mechanism in known_mechanisms() else titles.get(mechanism, new)
    update = {"component": component, "mechanism": mechanism, "mechanism_title": title}
    return judgement.model_copy(update=update)


def with_title(verdict: Verdict, judgement: Judgement, connection: sa.Connection) -> Verdict:
    """The verdict with its mechanism's title, from the judgement or as declared earlier."""
    title = judgement.mechanism_title or declared_mechanisms(connection).get(
        verdict.mechanism or ""
    )
    return verdict.model_copy(update={"mechanism_title": title})


def keep_lesson(
    connection: sa.Connection, place: int, verdict: Verdict, diagnosis: Diagnosis
) -> None:
    """Stores what a verdict teaches. `place` is its number among all verdicts."""
    said = {"diagnosis_id", "component", "mechanism", "mechanism_title", "note", "recovery"}
    teach(connection, Lesson(number=place, **verdict.model_dump(include=said)).about(diagnosis))


def update_entry(settings: Settings, diagnosis: Diagnosis, verdicts: Sequence[Verdict]) -> None:
    """Makes the diagnosis's knowledge entry, if it has one, follow the last verdict."""
    own = sa.select(entries.c.number).where(entries.c.id == entry_id(diagnosis.id))
    with transaction(settings.home) as connection:
        if connection.scalar(own) is None:
            return
    # Imported here, since it brings the whole knowledge base.
    from faultchain.service.review.verdict_entries import follow_verdict

    follow_verdict(settings, diagnosis, verdicts)


def what_it_teaches(settings: Settings, verdict: Verdict) -> str:
    """A sentence that tells the reviewer what the verdict does for a repeat of the incident."""
    vector = vector_of(verdict.diagnosis_id, settings.home)
    if vector is None:
        return "It teaches if its bundle is still there: see `faultchain review learn`."
    if not vector.stands_out:
        return "Nothing moved in this incident's data, so a repeat cannot be recognised."
    if verdict.component is None:
        return "The same pattern will not alarm again, unless a cause is proven."
    if verdict.component not in find(verdict.diagnosis_id, settings.home).diagnosis.scope:
        return (
            f"{verdict.component} is not in this incident's data or graph. A repeat can name it"
            " only if its own has it, and else shows this verdict as a hint."
        )
    title = verdict.mechanism_title or mechanism_title(verdict.mechanism or UNCLASSIFIED)
    fix = f" What fixed it: {verdict.recovery}" if verdict.recovery else ""
    cause = f"{title} in {verdict.component}"
    return f"A repeat will lead with: {cause}, unless another is proven.{fix}"


def mechanisms_to_offer(settings: Settings) -> dict[str, str]:
    """The titles, by id, of the built-in mechanisms and those that reviewers declared."""
    with shared_transaction(settings.home) as connection:
        return {**declared_mechanisms(connection), **known_mechanisms()}
