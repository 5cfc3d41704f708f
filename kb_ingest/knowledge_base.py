"""The knowledge base: the one way in to its entries, its index and its embeddings."""

import re
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from faultchain.core.errors import InputError, StoreError
from faultchain.core.mechanisms import known_mechanisms, mechanism_named
from faultchain.core.settings import Settings
from faultchain.graph.names import Names
from faultchain.graph.scope import neighbourhood
from faultchain.graph.store import open_graph
from faultchain.kb_ingest.entry import Entry
from faultchain.kb_ingest.search.embedding import Encoder, embed, open_encoder
from faultchain.kb_ingest.search.features import folded
from faultchain.kb_ingest.search.index import Floats, SearchIndex, open_index
from faultchain.kb_ingest.search.ranking import TICKET, TYPED, Hit, Meaning, Query, search
from faultchain.kb_ingest.search.vectors import Vectors, open_vectors
from faultchain.kb_ingest.store import GENERATION, EntryStore, all_entries, open_entry_store

if TYPE_CHECKING:
    from faultchain.kb_ingest.extract.extractor import Extractor
    from faultchain.matchers.loader import Library

# A few seconds of encoding: the most that a kill wastes.
EMBEDDED_AT_ONCE = 256
_MADE_WITH, _COLLECTION = "embeddings", "collection"
_HEADING_MARK = re.compile(r"(?m)^\s*#+\s+")
# Among other words, `OPS-12` and `#12` may be ids, and a bare word or number is not.
_ID_LIKE = re.compile(r"#(\d+)|\b([A-Za-z][\w~-]*\d[\w~-]*)", re.ASCII)

Progress = Callable[[str, int, int], None]
"""Takes what is being done, how much of it is, and how much there is."""


def no_progress(_task: str, _done: int, _total: int) -> None:
    """A `Progress` callback that shows nothing."""


class KnowledgeBase:
    """The past incidents of one data folder: their entries, and search over them."""

    def __init__(self, settings: Settings, encoder: Encoder | None = None) -> None:
        """`encoder` stands in for the settings' model."""
        self.settings, self.home = settings, settings.home
        self.encoder = encoder or open_encoder(settings)
        self.notices: dict[str, None] = {}
        """What the user should know of the searches so far."""
        self._indexed: tuple[str | None, SearchIndex] | None = None

    @cached_property
    def extractor(self) -> "Extractor":
        """The extractor of entries, with the user's rules and all the graph's names loaded."""
        with open_graph(self.settings) as graph:
            names = graph.names(in_memory=True) if graph.backend.stems("", "") else None
        return self._new_extractor(names)

    @cached_property
    def mechanisms(self) -> dict[str, str]:
        """The titles, by id, of the built-in mechanisms and those of the user's rules."""
        library = self._library
        brought = {
            each.mechanism: each.mechanism_title or library.mechanism_title(each.mechanism)
            for each in (*library.rules, *(error.rule for error in library.catalogue.own.values()))
        }
        return {**brought, **known_mechanisms()}

    def around(self, name: str | None) -> set[str] | None:
        """The scope of a search: the part of the graph around an entity."""
        if name is None:
            return None
        with open_graph(self.settings) as graph:
            return {each.name for each in neighbourhood(graph, [graph.find(name)]).entities}

    def entry(self, id: str) -> Entry:
        """The entry with this id, or the one that it was merged into. Raises `NotFoundError` if
        there is neither.
        """
        with open_entry_store(self.home) as entry_store:
            return entry_store.holding(id)[1]

    def entries(self) -> Iterator[Entry]:
        """Yields every entry, in the order in which they were first ingested."""
        return all_entries(self.home)

    def edited_fixes(self, ids: Collection[str]) -> dict[str, str]:
        """By id, the `recovery` of those entries in which a person has corrected it."""
        with open_entry_store(self.home) as entry_store:
            found = entry_store.find(ids)
        return {id: e.recovery or "" for id, e in found.items() if "recovery" in e.corrected}

    def mechanism_filter(self, typed: str | None) -> str | None:
        """The id that a person means. `none`, for entries without one, is the empty id."""
        if typed is None or typed.strip().lower() in ("", "none"):
            return None if typed is None else ""
        with open_entry_store(self.home) as entry_store:
            known = {**entry_store.mechanisms(), **self.mechanisms}
        try:
            return mechanism_named(typed, known)
        except InputError as error:
            raise InputError(error.place, error.problem, "`kb list` shows those in use.") from None

    def search(
        self,
        text: str,
        limit: int = 5,
        scope: Collection[str] | None = None,
        mechanism: str | None = None,
    ) -> list[Hit]:
        """The entries most like a typed text, the closest first. One whose id is in the text comes
        before the rest.
        """
        from faultchain.formats.tickets.labels import Labels
        from faultchain.formats.tickets.outline import Outline
        from faultchain.formats.tickets.ticket import Block, Role, Ticket

        ids = _possible_ids(text)
        text = _HEADING_MARK.sub("", folded(text)).strip()
        blocks = Outline(Labels()).read(text).blocks or [Block(Role.DESCRIPTION, text, "")]
        with open_graph(self.settings) as graph:
            # One text names few entities: looking those up is quicker than reading every name.
            extractor = self._new_extractor(graph.names())
            asked = extractor.extract(Ticket(id="query", file="", blocks=blocks))
        # A search may be a question, or a word that a ticket would drop as chat.
        incident = asked.model_copy(update={"text": text})
        with open_entry_store(self.home) as entry_store:
            index, encoder = self._index(entry_store), self._usable_encoder(entry_store)
            vector = embed(encoder, [incident])[0] if encoder and text else None
            query = Query(
                incident=incident,
                blend=TYPED,
                limit=limit,
                scope=scope,
                mechanism=mechanism,
                named=entry_store.numbers_of(ids),
            )
            return search(query, entry_store, index, self._meaning(vector))

    def similar(self, id: str, limit: int = 5, scope: Collection[str] | None = None) -> list[Hit]:
        """The other entries that are most like this one. It uses the stored embeddings, so no model
        is loaded.
        """
        with open_entry_store(self.home) as entry_store:
            index, (number, entry) = self._index(entry_store), entry_store.holding(id)
            vector = (
                self._vectors.get([number]).get(number)
                if self._usable_encoder(entry_store)
                else None
            )
            own = [entry.id]
            query = Query(incident=entry, blend=TICKET, limit=limit, scope=scope, exclude=own)
            return search(query, entry_store, index, self._meaning(vector))

    def recall(self, query: Query, *, by_meaning: bool) -> list[Hit]:
        """The entries most like a live incident, for a diagnosis. It goes on without embeddings if
        the model or its store fails.

        They only fill the places that features leave empty: telemetry and prose are too unlike
        for them to improve the order.
        """
        with open_entry_store(self.home) as entry_store:
            index = self._index(entry_store)
            hits = search(query, entry_store, index)
            try:
                is_wanted = by_meaning and len(hits) < query.limit
                if is_wanted and (encoder := self._usable_encoder(entry_store)):
                    meaning = self._meaning(embed(encoder, [query.incident])[0])
                    others = [*query.exclude, *(hit.entry.id for hit in hits)]
                    rest = replace(query, exclude=others, limit=query.limit - len(hits))
                    hits += search(rest, entry_store, index, meaning)
            except StoreError as error:
                self.notices[f"Past tickets were compared without embeddings. {error}"] = None
            return hits

    def remove(self, ids: Sequence[str]) -> int:
        """Removes entries, and returns how many: all of them, or none if one is unknown."""
        with open_entry_store(self.home, to_write=True) as entry_store:
            numbers = {entry_store.numbered(id)[0] for id in ids}
            entry_store.remove(numbers)
        self.forget_embeddings(numbers)
        return len(numbers)

    def forget_embeddings(self, numbers: Collection[int]) -> None:
        """Deletes the embeddings of the entries with these numbers, if any are stored."""
        with open_entry_store(self.home) as entry_store:
            has_vectors = entry_store.get(_MADE_WITH)
        if has_vectors and numbers:
            self._vectors.remove(numbers)

    def check_model(self) -> None:
        """Raises `StoreError` if the embeddings were made with another model or vector store than
        the settings ask for.
        """
        with open_entry_store(self.home) as entry_store:
            self._check_model(entry_store)

    @contextmanager
    def editing(self) -> Iterator[Self]:
        """For a block that changes entries: `check_model` before it, and `catch_up` after it."""
        self.check_model()
        yield self
        self.catch_up()

    def catch_up(self, progress: Progress = no_progress) -> None:
        """Brings the index and the embeddings up to date with the entries."""
        with open_entry_store(self.home, to_write=True) as entry_store:
            self._check_model(entry_store)
            entry_store.renew_features()
            total, done = entry_store.count(unembedded=True), 0
        while self.encoder and done < total:
            progress("Embedding", done, total)
            with open_entry_store(self.home) as entry_store:
                page = entry_store.page(unembedded=True, size=EMBEDDED_AT_ONCE)
            if not page:
                break
            embedded = dict(zip(page, embed(self.encoder, list(page.values())), strict=True))
            with open_entry_store(self.home, to_write=True) as entry_store:
                self._check_model(entry_store)
                entry_store.set(_MADE_WITH, self._made_with)
            self._vectors.put(embedded)
            with open_entry_store(self.home, to_write=True) as entry_store:
                now = entry_store.find([entry.id for entry in page.values()])
                entry_store.mark_embedded(
                    [n for n, entry in page.items() if now.get(entry.id) == entry]
                )
            done += len(page)
        with open_entry_store(self.home) as entry_store:
            self._index(entry_store)

    def reindex(self, progress: Progress = no_progress) -> int:
        """Makes every feature vector and embedding anew, with the present model and store."""
        if self.encoder:
            # A model that cannot load must not cost the embeddings that there are.
            self.encoder.encode(["ready"])
        vectors = self._vectors
        with open_entry_store(self.home, to_write=True) as entry_store:
            total, done = entry_store.count(), 0
            for page in entry_store.pages():
                entry_store.put(list(page.values()))
                done += len(page)
                progress("Indexing", done, total)
        vectors.clear()
        with open_entry_store(self.home, to_write=True) as entry_store:
            entry_store.set(_MADE_WITH, "")
        self.catch_up(progress)
        return total

    def _new_extractor(self, names: Names | None) -> "Extractor":
        """Imported late: it loads the rules and polars, which stored entries do not need."""
        from faultchain.kb_ingest.extract.extractor import Extractor

        return Extractor(self._library, names)

    @cached_property
    def _library(self) -> "Library":
        from faultchain.matchers.loader import load_library

        return load_library(self.settings.rules)

    @cached_property
    def _vectors(self) -> Vectors:
        collection = ""
        if self.settings.qdrant_url:
            # Its own, so that two data folders can share a server.
            with open_entry_store(self.home, to_write=True) as entry_store:
                collection = entry_store.get(_COLLECTION) or f"faultchain-{uuid.uuid4().hex[:12]}"
                entry_store.set(_COLLECTION, collection)
        return open_vectors(self.settings, collection)

    @property
    def _made_with(self) -> str:
        where = "Qdrant" if self.settings.qdrant_url else "the data folder"
        return f"{self.encoder.name} in {where}" if self.encoder else ""

    def _check_model(self, entry_store: EntryStore) -> None:
        if self.encoder and (made := entry_store.get(_MADE_WITH)) and made != self._made_with:
            raise StoreError(
                f"The embeddings are those of {made}, and the settings ask for {self._made_with}."
                " Run `faultchain kb reindex`, or change the settings back."
            )

    def _usable_encoder(self, entry_store: EntryStore) -> Encoder | None:
        self._check_model(entry_store)
        if self.encoder and entry_store.count(unembedded=True):
            notice = (
                "Some entries have no embedding, so none was used. Run `faultchain kb reindex`."
            )
            self.notices[notice] = None
            return None
        return self.encoder if entry_store.get(_MADE_WITH) else None

    def _meaning(self, vector: Floats | None) -> Meaning | None:
        return None if vector is None else Meaning(vector, self._vectors)

    def _index(self, entry_store: EntryStore) -> SearchIndex:
        generation = entry_store.get(GENERATION)
        if self._indexed is None or self._indexed[0] != generation:
            self._indexed = generation, open_index(entry_store, self.home)
            # SQLite's vectors are held in memory, and would be out of date too.
            vars(self).pop("_vectors", None)
        return self._indexed[1]


def _possible_ids(text: str) -> set[str]:
    """The whole query, if it is one word, and each word that looks like a tracker's key."""
    whole = folded(text).strip().lstrip("# ")
    words = {number or key for number, key in _ID_LIKE.findall(folded(text))}
    return words | ({text.strip(), whole} if len(whole.split()) == 1 else set())
