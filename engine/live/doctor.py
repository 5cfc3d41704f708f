"""Whether each source, each store, each plugin and the model can be used."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from faultchain.core import database
from faultchain.core.errors import FaultchainError
from faultchain.core.metric_kinds import MetricKinds, load_metric_kinds
from faultchain.core.redaction import redact
from faultchain.core.settings import Settings
from faultchain.core.times import Window
from faultchain.engine.live.config import Config, config_path, load_config
from faultchain.engine.live.entities import KnownEntities
from faultchain.engine.live.source_types import source_types
from faultchain.engine.live.steps import MOST_ENTITIES, within
from faultchain.engine.llm.asking import ask_for
from faultchain.engine.llm.endpoint import open_model
from faultchain.engine.stages.gate import load_policy
from faultchain.graph.store import open_graph
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.kb_ingest.search.vectors import open_vectors
from faultchain.telemetry.bundle.loose.file_formats import file_formats
from faultchain.telemetry.detectors.registry import detectors
from faultchain.telemetry.sources.source import Deadline, Request, Source, SourceError, SourceNote

# Long enough to migrate the database.
STORE_S = 60
# Long enough to hold a few samples of anything that is scraped or pushed.
SURVEYED = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Checkup:
    """Whether one source, store, policy or model can be used, and what was found."""

    name: str
    result: Literal["ok", "partial", "failed", "unused"]
    """What is `partial` can be used, but lacks a signal or needs a setting."""
    detail: str


class _Ready(BaseModel):
    ready: bool


def examine(settings: Settings) -> list[Checkup]:
    """Tries each source, each store, the policy and the model, and reports on each."""
    stores = {"database": _database, "graph": _graph, "vectors": _vectors}
    found = [_try(name, STORE_S, partial(check, settings)) for name, check in stores.items()]
    return [*_sources(settings), *found, *_plugins(), *_policy(settings), _model(settings)]


def _sources(settings: Settings) -> list[Checkup]:
    path = config_path(settings)
    if not settings.sources and not path.exists():
        return [Checkup("sources", "unused", f"there is no {path}")]
    try:
        config = load_config(settings)
        kinds = load_metric_kinds(settings.metric_kinds)
    except FaultchainError as error:
        return [Checkup("sources", "failed", str(error))]
    sources, check = config.sources, partial(_source, _entities(config, settings), kinds)
    with ThreadPoolExecutor(len(sources)) as pool:
        return list(chain.from_iterable(pool.map(check, sources, sources.values())))


def _entities(config: Config, settings: Settings) -> list[str]:
    """The config file's, and then the stored graph's, whose failure has a checkup of its own."""
    names = dict.fromkeys(config.entities)
    with suppress(FaultchainError), open_graph(settings) as graph:
        names |= dict.fromkeys(
            e.rpartition("/")[2] for e in KnownEntities(config, graph).everyone()
        )
    return list(names)


def _source(entities: list[str], kinds: MetricKinds, name: str, source: Source) -> list[Checkup]:
    check = partial(source.check, Deadline.after(source.timeout))
    found = [_try(name, source.timeout, check, source.safe)]
    if found[0].result == "failed" or not entities:
        return found
    now, deadline = datetime.now(UTC), Deadline.after(source.timeout)
    request = Request(
        entities=tuple(entities[:MOST_ENTITIES]),
        window=Window(now - SURVEYED, now),
        onset=now,
        kinds=kinds,
        deadline=deadline,
    )
    try:
        notes = within(deadline, partial(source.survey, request))
    except SourceError as error:
        notes = [SourceNote("entities", False, source.safe(f"they could not be listed: {error}"))]
    if notes and (left_out := len(entities[MOST_ENTITIES:])):
        notes.append(SourceNote("entities", False, f"{left_out} more were not looked for"))
    return found + [
        Checkup(
            f"{name}: {each.subject}",
            "ok" if each.is_whole else "partial",
            source.safe(each.text, None),
        )
        for each in notes
    ]


def _try(
    name: str, seconds: float, check: Callable[[], str], safe: Callable[[str], str] = redact
) -> Checkup:
    try:
        return Checkup(name, "ok", safe(within(Deadline.after(seconds), check)))
    except SourceError as error:
        return Checkup(name, "failed", safe(str(error)))


def _database(settings: Settings) -> str:
    with database.shared_transaction(settings.home) as connection:
        # It removes nothing, and fails where the file cannot be written.
        connection.execute(database.diagnoses.delete().where(sa.false()))
        stored = connection.scalar(sa.select(sa.func.count()).select_from(database.diagnoses))
    place = "PostgreSQL" if database.is_shared() else settings.home / database.FILE_NAME
    return f"{place} holds {stored} diagnoses"


def _graph(settings: Settings) -> str:
    with open_graph(settings) as graph:
        imports = len(graph.backend.sources())
    return f"{'the server' if settings.graph_url else 'the data folder'} holds {imports} imports"


def _vectors(settings: Settings) -> str:
    knowledge = KnowledgeBase(settings)
    knowledge.check_model()
    # Asking for a collection that need not exist reaches the store, and makes nothing in it.
    open_vectors(settings, "faultchain").get([0])
    where = "Qdrant" if settings.qdrant_url else "the data folder"
    return f"in {where}, by {knowledge.encoder.name if knowledge.encoder else 'no embedding model'}"


def _plugins() -> Iterator[Checkup]:
    for registry in (file_formats(), detectors(), source_types()):
        yield from (
            Checkup("plugin", "ok", f"{each} is loaded") for each in registry.plugins.values()
        )
        yield from (Checkup("plugin", "failed", str(error)) for _, error in registry.failures)


def _policy(settings: Settings) -> list[Checkup]:
    """One that cannot be read stops every diagnosis."""
    try:
        policy = load_policy(settings)
    except FaultchainError as error:
        return [Checkup("policy", "failed", str(error))]
    return [Checkup("policy", "ok", f"it has {len(policy.allow)} grants")] if policy else []


def _model(settings: Settings) -> Checkup:
    model = open_model(settings)
    if model is None:
        half_set = bool(settings.llm_url or settings.llm_model)
        detail = "it needs both FAULTCHAIN_LLM_URL and FAULTCHAIN_LLM_MODEL"
        return Checkup("model", "failed" if half_set else "unused", detail)
    if (asked := ask_for(_Ready, model, "Say that you are ready.", {})).failure:
        return Checkup("model", "failed", f"{model.name}, asked by {model.output}: {asked.why}")
    return Checkup("model", "ok", f"{model.name} answers by {model.output}")
