"""Jaeger's `/api/v3`; and its older `/api/traces`, which is also what its pages save as JSON."""

import re
from dataclasses import dataclass

import msgspec
import polars as pl

from faultchain.formats.responses import spans
from faultchain.formats.responses.items import exploded, read_items, split_items, texts, whole_items
from faultchain.formats.responses.members import AS_WRITTEN, read_distinct
from faultchain.formats.responses.otlp import traces as otlp
from faultchain.formats.responses.shapes import decode

_TAGS = pl.List(pl.Struct(texts("key", "value")))
_PROCESS = {"serviceName": pl.String(), "tags": _TAGS}
_SPAN = pl.Struct(
    texts("traceID", "spanID", "parentSpanID", "operationName", "startTime", "duration")
    | texts("processID")
    | {"references": pl.List(pl.Struct(texts("refType", "traceID", "spanID")))}
    | {"tags": _TAGS, "process": AS_WRITTEN, "logs": pl.List(pl.Struct({"fields": _TAGS}))}
)
_TRACE = {"spans": pl.List(_SPAN), "processes": AS_WRITTEN, **texts("traceID")}
_PROCESSES = msgspec.json.Decoder(dict[str, msgspec.Raw] | None)


class _Error(msgspec.Struct):
    msg: str


class _Reply(msgspec.Struct):
    data: msgspec.Raw
    errors: list[_Error] | None = None


class _Services(msgspec.Struct):
    data: list[str] | None


class _V3Services(msgspec.Struct, forbid_unknown_fields=True):
    # Protobuf's JSON leaves an empty list out, so only other members tell another API's reply.
    services: list[str] | None = None


class _V3Error(msgspec.Struct):
    message: str


class _V3Chunk(msgspec.Struct):
    error: _V3Error | None = None


@dataclass(frozen=True, slots=True)
class Traces:
    """The spans in Jaeger's replies, and the errors that came with them."""

    spans: pl.DataFrame
    """In the columns of a bundle's `spans`."""
    errors: list[str]


def read_traces(place: str, data: bytes) -> Traces:
    """The spans and errors in replies of the older `/api/traces`, joined end to end."""
    replies = (decode(_Reply, "Jaeger", place, e.text) for e in whole_items(place, data, (), []))
    errors = [error.msg for reply in replies for error in reply.errors or ()]
    return Traces(read_spans(place, data, errors).drop("line"), errors)


def read_services(place: str, data: bytes) -> list[str]:
    """The service names in a reply of the older `/api/services`."""
    return decode(_Services, "Jaeger", place, data).data or []


def read_v3_traces(place: str, data: bytes) -> Traces:
    """OTLP in one `result`; or, from older servers, a stream of them that may end in an error."""
    errors: list[str] = []
    chunks = [
        (item.text, decode(_V3Chunk, "Jaeger", place, item.text).error)
        for item in whole_items(place, data, (), errors)
    ]
    errors += [error.message for _, error in chunks if error]
    results = b"\n".join(text for text, error in chunks if not error)
    found = otlp.read_spans(place, results, errors).drop("line")
    # Those servers also give a root a parent of zeros.
    return Traces(found.with_columns(pl.col("parent_id").replace("0" * 16, None)), errors)


def count_traces(data: bytes) -> int:
    """The number of traces in a reply of either API. One that a span only links to counts too."""
    return len(set(re.findall(rb'"traceI[dD]"\s*:\s*"([^"]+)', data)))


def read_v3_services(place: str, data: bytes) -> list[str]:
    """The service names in a reply of `/api/v3/services`."""
    return decode(_V3Services, "Jaeger", place, data).services or []


def read_spans(place: str, data: bytes, gaps: list[str]) -> pl.DataFrame:
    """The spans in Jaeger's JSON, in the columns of a bundle's `spans`, with `line`."""
    items = split_items(place, data, ["data"], gaps, [["spans"]])
    return read_items(place, "Jaeger's JSON", items, _TRACE, _flatten, r'"operationName"\s*:')


def _flatten(traces: pl.DataFrame) -> pl.DataFrame:
    traces = traces.rename({"traceID": "trace"}).with_row_index("item")
    rows = exploded(traces.drop("processes"), "spans").unnest("spans")
    rows = rows.with_columns(trace=pl.coalesce("trace", "traceID"))
    rows = rows.join(_processes(traces), ["item", "processID"], "left", maintain_order="left")
    rows = spans.with_exceptions(spans.with_tags(rows, "tags"), "logs", "fields")
    own = pl.when(pl.col("process") != b"null").then("process")
    rows = rows.hstack(_described(rows.select(pl.coalesce(own, "listed")).to_series()))
    links = exploded(rows.select("references", own="traceID").with_row_index("row"), "references")
    links = links.unnest("references").filter(
        ~(pl.col("traceID") != pl.col("own")).fill_null(False)
    )
    is_child = pl.col("refType") == "CHILD_OF"
    links = links.group_by("row").agg(
        parent=pl.col("spanID").filter(is_child).first(), follows_id=pl.first("spanID")
    )
    rows = rows.with_row_index("row").join(links, "row", "left", maintain_order="left")
    parent = pl.coalesce("parent", pl.col("parentSpanID").replace("", None))
    # A span that only follows from another is one that nobody waited for, as a consumer's is.
    only_follows = parent.is_null() & pl.col("follows_id").is_not_null()
    kind = pl.when(only_follows).then(pl.lit("consumer")).otherwise("span.kind")
    return rows.select(
        time=spans.at(spans.whole(pl.col("startTime"))),
        entity="entity",
        instance="instance",
        operation="operationName",
        trace_id="trace",
        span_id="spanID",
        parent_id=pl.coalesce(parent, "follows_id"),
        duration_ms=pl.col("duration").cast(pl.Float64, strict=False) / 1000,
        **spans.described(kind, pl.lit(False), pl.lit(None, pl.String)),
        version="version",
        node="node",
        line="line",
    )


def _processes(traces: pl.DataFrame) -> pl.DataFrame:
    """They are keyed by their ids, which no schema can name."""
    rows = [
        (item, id, bytes(process))
        for item, text in traces.select("item", "processes").drop_nulls().iter_rows()
        for id, process in (_PROCESSES.decode(text) or {}).items()
    ]
    schema = {"item": pl.UInt32(), **texts("processID"), "listed": AS_WRITTEN}
    return pl.DataFrame(rows, schema, orient="row")


def _described(processes: pl.Series) -> pl.DataFrame:
    tag = spans.pairs(pl.col("tags"))
    return read_distinct(
        processes,
        _PROCESS,
        entity=pl.col("serviceName"),
        instance=spans.first(tag, *spans.INSTANCE_TAGS),
        **spans.deployed(tag),
    )
