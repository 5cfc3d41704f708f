"""The types of live source, built in or from a plugin, and the checks of what a plugin returns."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from inspect import isabstract
from typing import Any, Literal, TypeVar

import polars as pl
from pydantic import TypeAdapter, create_model

from faultchain.core.observations import Cut
from faultchain.core.plugins import PluginError, ProtocolError, Registry, failing_as, load_registry
from faultchain.engine.live.plans import TOOLS
from faultchain.telemetry.bundle.loose.file_formats import checked_table
from faultchain.telemetry.sources.elasticsearch import Elasticsearch
from faultchain.telemetry.sources.files import Files
from faultchain.telemetry.sources.jaeger import Jaeger
from faultchain.telemetry.sources.kubernetes.source import Kubernetes
from faultchain.telemetry.sources.loki import Loki
from faultchain.telemetry.sources.mysql import MySQL
from faultchain.telemetry.sources.postgres import Postgres
from faultchain.telemetry.sources.prometheus.source import Prometheus
from faultchain.telemetry.sources.redis import Redis
from faultchain.telemetry.sources.saving import masked_texts, to_files
from faultchain.telemetry.sources.source import (
    Deadline,
    Reading,
    Request,
    Source,
    SourceError,
    SourceNote,
)
from faultchain.telemetry.sources.tempo import Tempo

_T = TypeVar("_T")
_BUILT_IN: dict[str, type[Source]] = {
    "prometheus": Prometheus,
    "loki": Loki,
    "elasticsearch": Elasticsearch,
    "opensearch": Elasticsearch,
    "jaeger": Jaeger,
    "tempo": Tempo,
    "kubernetes": Kubernetes,
    "postgres": Postgres,
    "mysql": MySQL,
    "redis": Redis,
    "files": Files,
}
# Only logs are masked when they are saved, and no name may lead out of the bundle's folder.
_LOG_FILE = re.compile(r"logs/\w[\w.@-]*\.log")


@cache
def source_types() -> Registry[type[Source]]:
    """The class of each `type` in the config file. Loads the plugins, once for each process."""
    return load_registry("source", _BUILT_IN, _checked_declaration)


def _checked_declaration(
    name: str, source: object, others: Mapping[str, type[Source]]
) -> type[Source]:
    if not (isinstance(source, type) and issubclass(source, Source)):
        raise ProtocolError("it is not a subclass of `Source`")
    if isabstract(source):
        raise ProtocolError(f"it lacks the method `{min(source.__abstractmethods__)}`")
    if getattr(source, "tool", None) not in TOOLS:
        raise ProtocolError(f"its `tool` must be one of {', '.join(TOOLS)}")
    if name != name.lower():
        raise ProtocolError("its name must be in lower case, as a source's `type` is")
    tag: Any = Literal[name]
    typed = create_model(source.__name__, __base__=_guarded(name, source), type=(tag, name))
    # A setting that pydantic cannot read fails here, and not with the whole config file.
    typed.model_rebuild()
    return typed


def _guarded(name: str, source: type[Source]) -> type[Source]:
    """A subclass that fails as a built-in source does: with a `SourceError`, and no secret."""

    def guard(self: Source, method: str, call: Callable[[], _T]) -> _T:
        plugin = source_types().plugins[name]
        try:
            with failing_as(plugin, f"Its `{method}` failed", self.safe, passing=(SourceError,)):
                return call()
        except PluginError as error:
            raise SourceError(str(error)) from None

    class Guarded(source):  # type: ignore[valid-type, misc]
        def covers(self, entity: str) -> bool:
            with suppress(SourceError):
                return guard(self, "covers", lambda: bool(source.covers(self, entity)))
            return True  # `fetch` tells why.

        def query(self, request: Request) -> str:
            with suppress(SourceError):
                return self._query(request)
            return ""  # `fetch` tells why.

        def _query(self, request: Request) -> str:
            return guard(self, "query", lambda: _safe(source.query(self, request), self))

        def fetch(self, request: Request) -> Reading:
            guard(self, "covers", lambda: [*map(partial(source.covers, self), request.entities)])
            self._query(request)
            return guard(self, "fetch", lambda: _checked(source.fetch(self, request), self))

        def check(self, deadline: Deadline) -> str:
            return guard(self, "check", lambda: _text(source.check(self, deadline)))

        def survey(self, request: Request) -> list[SourceNote]:
            notes = TypeAdapter(list[SourceNote]).validate_python
            return guard(self, "survey", lambda: notes(source.survey(self, request)))

    return Guarded


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ProtocolError(f"it returned a {type(value).__name__}, and not text")
    return value


def _safe(query: object, source: Source) -> str:
    return source.safe(_text(query), None)


def _checked(reading: object, source: Source) -> Reading:
    """The reading, with its times in UTC and the source's secrets masked."""
    if not isinstance(reading, Reading):
        raise ProtocolError(f"it returned a {type(reading).__name__}, and not a `Reading`")
    for path in reading.files:
        if not _LOG_FILE.fullmatch(path):
            raise ProtocolError(f"the file {path!r} is not named like `logs/ENTITY.log`")
    reading = replace(
        reading,
        tables={name: _checked_rows(name, rows, source) for name, rows in reading.tables.items()},
        asked=[_safe(each, source) for each in reading.asked],
        gaps=list(map(_text, reading.gaps)),
        cuts=TypeAdapter(list[Cut]).validate_python(reading.cuts),
    )
    # What cannot be saved, such as a list in a cell of `metrics`, is the plugin's failure too.
    to_files(replace(reading, tables={k: v.head(1) for k, v in reading.tables.items()}), "", ())
    return reading


def _checked_rows(name: str, rows: pl.DataFrame, source: Source) -> pl.DataFrame:
    if isinstance(rows, pl.DataFrame) and rows.is_empty():
        return rows
    checked_table((name, rows), name)
    if not getattr(rows.schema.get("time"), "time_zone", None) or "entity" not in rows:
        raise ProtocolError(f"its {name} need an `entity`, and a `time` that has a zone")
    rows = rows.with_columns(pl.col(pl.Categorical, pl.Enum).cast(pl.String))
    texts = (masked_texts(each, source.secrets()) for each in rows.select(pl.col(pl.String)))
    return rows.with_columns(pl.col("time").dt.convert_time_zone("UTC"), *texts)
