"""The `_search` response of Elasticsearch and OpenSearch, where each document is a log line."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
import polars as pl

from faultchain.formats.logs.error_fields import error_keys
from faultchain.formats.responses.items import batches, divided, split_items, whole_items
from faultchain.formats.responses.shapes import decode
from faultchain.formats.time.columns import AmbiguousTimeError, parse_times

_API = "Elasticsearch or OpenSearch"
# `_msearch`, `_async_search` and Kibana put these around a response.
_WRAPPERS = ("responses", "response", "rawResponse")
# As the Elastic Common Schema, OpenTelemetry's exporters and Fluent Bit name them.
TIME_FIELD = "@timestamp"
_TIME_FIELDS = (TIME_FIELD, "timestamp", "time", "ts")
CONTAINER_FIELDS = ("kubernetes.container.name", "kubernetes.container_name")
ENTITY_FIELDS = (
    "service.name",
    "resource.service.name",
    "resource.attributes.service.name",
    *CONTAINER_FIELDS,
    "service",
    "app",
)
# What charts and platforms call the container of every workload. Then the pod's label names it.
GENERIC_CONTAINERS = ("app", "application", "container", "main", "server", "user-container")
# Shippers may replace the dots in a label's name.
POD_LABEL_FIELDS = tuple(
    f"kubernetes.labels.{label}"
    for label in ("app.kubernetes.io/name", "app_kubernetes_io/name", "app")
)
# With no one to ask, the container or the host is better than nothing.
_SAVED_ENTITY_FIELDS = (*ENTITY_FIELDS, "container.name", "container_name", "host.name")
MESSAGE_FIELDS = ("message", "body", "body.text", "log", "msg")
_SAVED_MESSAGE_FIELDS = (
    *MESSAGE_FIELDS,
    *("line", "text", "content", "log_message", "log.message", "short_message", "event.original"),
)
# A field of the user's own naming is known by its value, or by an epoch under such a name.
_DATE_AND_CLOCK = re.compile(r"\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.,]* ?(?:Z|[+-][\d:]+)?")
_EPOCH = re.compile(r"1\d{9}(?:\d{3}){0,3}(?:\.\d+)?")
_TIME_NAME = re.compile(r"time|date|stamp|epoch|(?:^|[._])(?:ts|at)$", re.IGNORECASE)
# These tell when a document was stored, or when something that it mentions ends.
_OTHER_TIME = re.compile(r"ingest|index|receiv|process|updat|modif|expir|until|end", re.IGNORECASE)
_NO_SENTENCE = re.compile(r"agent|request|query|thread|time|date", re.IGNORECASE)
_INSTANCE_FIELDS = ("kubernetes.pod.name", "kubernetes.pod_name", "resource.k8s.pod.name")
# What a shipper adds. It is the same on every line, and most of a document's size.
_SHIPPED = ("agent.", "cloud.", "data_stream.", "ecs.", "host.", "kubernetes.", "resource.")


class _Hit(msgspec.Struct):
    source: dict[str, Any] = msgspec.field(default_factory=dict, name="_source")
    fields: dict[str, list[Any]] = msgspec.field(default_factory=dict)


class _Hits(msgspec.Struct):
    hits: list[_Hit]


class _Shards(msgspec.Struct):
    total: int = 1
    successful: int | None = None
    """With those that were skipped because they cannot match."""
    failed: int = 0


class _Clusters(msgspec.Struct):
    total: int = 0
    successful: int = 0
    partial: int = 0


class _Outcome(msgspec.Struct):
    timed_out: bool = False
    shards: _Shards = msgspec.field(default_factory=_Shards, name="_shards")
    clusters: _Clusters = msgspec.field(default_factory=_Clusters, name="_clusters")


class _Count(msgspec.Struct):
    value: int


class _Found(msgspec.Struct):
    total: int | _Count | None = None


class _Saved(_Outcome):
    """With the signs that only someone else's query can cause."""

    terminated_early: bool = False
    scroll_id: str | None = msgspec.field(default=None, name="_scroll_id")
    pit_id: str | None = None
    hits: _Found = msgspec.field(default_factory=_Found)

    @property
    def matched(self) -> int:
        """How many documents match. Not for one page of several, which holds only its share."""
        total = None if self.scroll_id or self.pit_id else self.hits.total
        return total.value if isinstance(total, _Count) else total or 0


class _Response(_Outcome, kw_only=True):
    hits: _Hits


@dataclass(frozen=True, slots=True)
class Hits:
    """The log lines in one search response, and why some may be missing."""

    lines: pl.DataFrame
    """time, entity, instance, message: a row for each document."""
    problem: str | None
    """Why documents may be missing. Such a response has status 200 all the same."""


def read_hits(
    place: str,
    data: bytes,
    time_field: str = TIME_FIELD,
    entity_fields: Sequence[str] = ENTITY_FIELDS,
    message_fields: Sequence[str] = MESSAGE_FIELDS,
    wanted: Collection[str] = (),
) -> Hits:
    """The log lines in a `_search` response. Where a document's fields give several names, one that
    is `wanted` is its entity.
    """
    response = decode(_Response, _API, place, data)
    lines = _lines(place, response.hits.hits, [time_field], entity_fields, message_fields, wanted)
    return Hits(lines, _problem(response))


def read_saved_hits(place: str, data: bytes, gaps: list[str]) -> pl.DataFrame:
    """As `Hits.lines`, with `line`. Of responses, or of the bare hits that dump tools write."""
    matched = 0
    for response in whole_items(place, data, _WRAPPERS, gaps):
        item = next(divided(place, response, [["hits"], ["hits"]]))
        if b'"_shards"' in item.text:
            saved = decode(_Saved, _API, place, item.text)
            matched = max(matched, saved.matched)
            stopped = saved.terminated_early and "the search was stopped early"
            if problem := _problem(saved) or stopped:
                gaps.append(f"{place} may lack lines: {problem}.")
    parts = []
    for items in batches(split_items(place, data, (*_WRAPPERS, "hits"), [])):
        hits = (decode(_Hit, _API, f"{place}, line {item.line}", item.text) for item in items)
        lines = _lines(
            place, hits, _TIME_FIELDS, _SAVED_ENTITY_FIELDS, _SAVED_MESSAGE_FIELDS, by_values=True
        )
        parts.append(lines.with_columns(line=pl.Series([e.line for e in items], dtype=pl.UInt32)))
    lines = pl.concat(parts)
    if len(lines) < matched:
        gaps.append(
            f"{place} holds only {len(lines):,} of the {matched:,} or more lines that match."
        )
    return lines


def _lines(
    place: str,
    hits: Iterable[_Hit],
    time_fields: Sequence[str],
    entity_fields: Sequence[str],
    message_fields: Sequence[str],
    wanted: Collection[str] = (),
    *,
    by_values: bool = False,
) -> pl.DataFrame:
    """With `by_values`, a document that has none of the named fields is searched for others."""
    rows = []
    for hit in hits:
        document = _flattened(hit.source, "", {})
        if hit.fields:
            document |= {name: values[0] for name, values in hit.fields.items() if values}
        naming = _naming_fields(document, entity_fields, wanted)
        time, entity = _take(document, time_fields), _take(document, naming)
        instance = _take(document, _INSTANCE_FIELDS)
        message = _take(document, message_fields)
        if by_values:
            time = time or _take(document, _time_fields(document))
            message = message or _take(document, _text_fields(document))
        rows.append((time, entity, instance, _as_line(message, document)))
    columns = dict.fromkeys(("time", "entity", "instance", "message"), pl.String)
    lines = pl.DataFrame(rows, schema=columns, orient="row")
    try:
        return lines.with_columns(time=parse_times(lines["time"], "UTC"))
    except AmbiguousTimeError as error:
        raise error.at(f"{place}, {time_fields[0]}") from None


def _naming_fields(
    document: Mapping[str, Any], fields: Sequence[str], wanted: Collection[str]
) -> list[str]:
    """Those that may name the document's entity, the likeliest first."""
    held = [field for field in fields if field in document]
    generic = [e for e in held if e in CONTAINER_FIELDS and document[e] in GENERIC_CONTAINERS]
    if generic:
        labels = [field for field in POD_LABEL_FIELDS if field in document]
        own = [field for field in held if field in ENTITY_FIELDS and field not in generic]
        held = [*own, *labels, *generic]
    return [field for field in held if wanted and str(document[field]) in wanted] or held


def _time_fields(document: Mapping[str, Any]) -> list[str]:
    """The likeliest first."""
    fields = [
        key
        for key, value in document.items()
        if _DATE_AND_CLOCK.fullmatch(str(value))
        or (_EPOCH.fullmatch(str(value)) and _TIME_NAME.search(key))
    ]
    return sorted(
        fields, key=lambda key: (bool(_OTHER_TIME.search(key)), not _TIME_NAME.search(key))
    )


def _text_fields(document: Mapping[str, Any]) -> list[str]:
    """The one field that holds a sentence, if the others are names, numbers or an error."""
    texts = [key for key, value in document.items() if isinstance(value, str) and " " in value]
    own = [key for key in texts if not key.startswith(_SHIPPED) and not error_keys([key])]
    sentences = [
        key for key in own if not _NO_SENTENCE.search(key) and document[key].count(" ") > 1
    ]
    return sentences if len(sentences) == 1 else []


def _flattened(document: Mapping[str, Any], prefix: str, flat: dict[str, Any]) -> dict[str, Any]:
    """Adds its values to `flat`, under dotted names."""
    for key, value in document.items():
        if type(value) is dict:
            _flattened(value, f"{prefix}{key}.", flat)
        elif value is not None:
            flat[prefix + key] = value
    return flat


def _take(document: dict[str, Any], fields: Sequence[str]) -> str | None:
    for field in fields:
        if field in document:
            return str(document.pop(field))
    return None


def _as_line(message: str | None, document: Mapping[str, Any]) -> str:
    """As a JSON line, whose level, ids and fields the reader of logs knows how to find."""
    own = {name: document[key] for name, key in _own_fields(tuple(document))}
    if message is not None and (message.startswith("{") or not own):
        return message
    line = msgspec.json.encode({"message": message, **own} if message else own)
    return msgspec.json.format(line, indent=0).decode()


# The documents of an index have few shapes.
@lru_cache(maxsize=256)
def _own_fields(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """Those that the program wrote, each after its name in the line."""
    return [(key.removeprefix("attributes."), key) for key in keys if not key.startswith(_SHIPPED)]


def _problem(response: _Outcome) -> str | None:
    shards, clusters = response.shards, response.clusters
    if lacking := max(clusters.total - clusters.successful, clusters.partial):
        return f"{lacking} of {clusters.total} clusters were skipped, or answered in part"
    if shards.failed:
        return f"{shards.failed} of {shards.total} shards failed"
    # A shard that no node holds is not counted as failed.
    if shards.successful is not None and shards.successful < shards.total:
        return f"{shards.total - shards.successful} of {shards.total} shards did not answer"
    if not shards.total:
        return "no index has that name"
    return "the search timed out" if response.timed_out else None
