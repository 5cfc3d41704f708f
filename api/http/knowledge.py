"""The knowledge base of past incidents."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Query, UploadFile

from faultchain.api.http.access import Admin, Configured, Running, Writer, new_router
from faultchain.api.http.form import on_disk
from faultchain.api.http.problems import documented
from faultchain.formats.tickets.labels import Labels
from faultchain.kb_ingest.editing import merging
from faultchain.kb_ingest.entry import Entry
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.kb_ingest.search.ranking import Hit
from faultchain.service.fields import Name, Note
from faultchain.service.knowledge import (
    Correction,
    Ingested,
    Merge,
    correct_entry,
    ingest_upload,
    public_entry,
)
from faultchain.service.review.reuse import add_entry

router = new_router("knowledge")

Limit = Annotated[int, Query(ge=1, le=100)]
Around = Annotated[Name | None, Query(description="Only tickets near this entity in the graph.")]


@dataclass(frozen=True, slots=True)
class Found:
    """The past incidents that a search found, the closest first."""

    results: list[Hit]

    @classmethod
    def of(cls, hits: list[Hit]) -> "Found":
        """The hits, with the server's folders cut from their entries' file names."""
        return cls([Hit(public_entry(hit.entry), hit.score, hit.why) for hit in hits])


@router.get("/kb/search")
def search_tickets(
    q: Annotated[Note, Query(description="A symptom, a log line or a few words.")],
    settings: Configured,
    limit: Limit = 5,
    around: Around = None,
    mechanism: Annotated[Name | None, Query(description="Only this one's, or `none`.")] = None,
) -> Found:
    """The past incidents that are most like a description. None, if none is close."""
    base = KnowledgeBase(settings)
    return Found.of(base.search(q, limit, base.around(around), base.mechanism_filter(mechanism)))


@router.get("/kb/similar")
def similar_tickets(
    id: str, settings: Configured, limit: Limit = 5, around: Around = None
) -> Found:
    """The past incidents that are most like this entry."""
    base = KnowledgeBase(settings)
    return Found.of(base.similar(id, limit, base.around(around)))


@router.get("/kb/entries/{id:path}")
def get_entry(id: str, settings: Configured) -> Entry:
    """An entry, with the passage that each field came from."""
    return public_entry(KnowledgeBase(settings).entry(id))


@router.patch("/kb/entries/{id:path}")
def edit_entry(id: str, correction: Correction, settings: Configured, _: Writer) -> Entry:
    """Correct an entry's fields. Ingesting its ticket again leaves them alone."""
    return public_entry(correct_entry(settings, id, correction))


@router.post("/kb/merges")
def merge_duplicates(merge: Merge, settings: Configured, _: Writer) -> Entry:
    """Make one entry of several tickets about one incident."""
    with KnowledgeBase(settings).editing() as base:
        return public_entry(merging.merge(base, merge.id, merge.duplicates))


@router.delete("/kb/merges/{id:path}", status_code=204)
def unmerge_duplicate(id: str, settings: Configured, _: Writer) -> None:
    """Make a merged duplicate an entry of its own again."""
    with KnowledgeBase(settings).editing() as base:
        merging.unmerge(base, [id])


@router.delete("/kb/entries/{id:path}", status_code=204)
def remove_entry(id: str, settings: Configured, _: Admin) -> None:
    """Ingesting its ticket again brings it back."""
    KnowledgeBase(settings).remove([id])


@router.post("/kb/ingests")
async def ingest_tickets(
    file: UploadFile,
    settings: Configured,
    runner: Running,
    _: Writer,
    map: Annotated[
        tuple[str, ...], Query(description="NAME=FIELD: what a column or heading holds.")
    ] = (),
    dry_run: bool = False,
) -> Ingested:
    """Add or update the tickets of one postmortem or export. Its name's ending tells its format."""
    labels = Labels.parse(map)
    async with on_disk(file) as path:
        return await runner.run_aside(partial(ingest_upload, settings, [path], labels, dry_run))


@router.post("/diagnoses/{id}/entry", status_code=201, responses=documented(409))
def learn_from_diagnosis(id: str, settings: Configured, _: Writer) -> Entry:
    """Turn a reviewed diagnosis into an entry, by its last verdict."""
    return public_entry(add_entry(settings, id))
