"""Loki's `query_range`, for a query that selects lines."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Literal

import msgspec
import polars as pl

from faultchain.core.frames import TIME
from faultchain.formats.logs.error_fields import error_keys, with_errors
from faultchain.formats.responses.shapes import decode
from faultchain.formats.series_labels import Labels, first_label

_COLUMNS = {
    "level": ("level", "severity_text", "detected_level"),
    "instance": ("pod", "k8s_pod_name", "service_instance_id", "instance"),
    "trace_id": ("trace_id", "traceID", "traceId", "traceid"),
    "span_id": ("span_id", "spanID", "spanId", "spanid"),
}
# What OpenTelemetry and Loki add to a line's metadata. It says nothing of the line itself.
_SHIPPED = (
    *("cloud_", "container_", "host_", "k8s_", "log_file_", "observed_timestamp", "os_"),
    *("process_", "severity_number", "telemetry_", "__"),
)
_Nanoseconds = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class _Entry(msgspec.Struct, array_like=True, gc=False):
    time: _Nanoseconds
    line: str
    metadata: dict[str, str | dict[str, str]] | None = None
    """By category, if the query asked for that. Otherwise it is among the stream's labels."""

    @property
    def labels(self) -> dict[str, str]:
        labels: dict[str, str] = {}
        for key, value in (self.metadata or {}).items():
            labels |= value if isinstance(value, dict) else {key: value}
        return labels


class _Stream(msgspec.Struct):
    stream: dict[str, str]
    values: list[_Entry]


class _Data(msgspec.Struct):
    kind: Literal["streams"] = msgspec.field(name="resultType")
    result: list[_Stream]


class _Response(msgspec.Struct):
    status: Literal["success"]
    data: _Data
    warnings: list[str] | None = None


def read_streams(
    place: str,
    data: bytes,
    entity_of: Callable[[Labels], str | None] = lambda _: None,
    warnings: set[str] | None = None,
) -> pl.DataFrame:
    """The lines in Loki's response, in its order: time, message, entity, level, instance, trace_id,
    span_id, error, and `fields` as JSON. What Loki warns of is added to `warnings`.
    """
    response = decode(_Response, "Loki", place, data)
    if warnings is not None:
        warnings.update(response.warnings or ())
    label_sets: list[tuple[Labels, Labels]] = []
    entries: list[_Entry] = []
    labelled: list[int] = []
    for stream in response.data.result:
        # Most lines of a stream have the same metadata, if any.
        keys = list(map(str, map(attrgetter("metadata"), stream.values)))
        places = {}
        for key, entry in dict(zip(keys, stream.values, strict=True)).items():
            places[key], own = len(label_sets), entry.labels
            label_sets.append((stream.stream | own, own))
        entries += stream.values
        labelled += map(places.__getitem__, keys)
    times, messages = (list(map(attrgetter(name), entries)) for name in ("time", "line"))
    rows = pl.DataFrame(
        [labelled, times, messages],
        schema={"labels": pl.Int64, "ns": pl.Int64, "message": pl.String},
        orient="col",
    )
    lines = rows.select(time=(pl.col("ns") // 1000).cast(TIME), message="message")
    return lines.hstack(read_label_sets(label_sets, entity_of)[rows["labels"]])


def read_label_sets(
    label_sets: Sequence[tuple[Labels, Labels]],
    entity_of: Callable[[Labels], str | None] = lambda _: None,
) -> pl.DataFrame:
    """The columns of `read_streams`, for each pair of a line's labels and its own among them."""
    rows = pl.DataFrame(
        [
            (entity_of(labels), *(first_label(labels, k) for k in _COLUMNS.values()), _fields(own))
            for labels, own in label_sets
        ],
        schema=dict.fromkeys(("entity", *_COLUMNS, "fields"), pl.String),
        orient="row",
    )
    errors = {
        key: pl.Series([labels.get(key) for labels, _ in label_sets], dtype=pl.String)
        for key in error_keys(sorted({key for labels, _ in label_sets for key in labels}))
    }
    return rows.with_columns(error=with_errors(rows["entity"].clear(len(rows)), errors))


def _fields(metadata: Labels) -> str | None:
    fields = {key: value for key, value in metadata.items() if _is_field(key)}
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) if fields else None


@lru_cache(maxsize=1024)
def _is_field(key: str) -> bool:
    has_column = any(key in keys for keys in _COLUMNS.values()) or error_keys([key])
    return not has_column and not key.startswith(_SHIPPED)
