"""Grafana Tempo's searches. A trace itself comes as OTLP."""

from typing import Annotated

from msgspec import Meta, Struct, field

from faultchain.formats.responses.shapes import decode


class _Trace(Struct):
    # Without its leading zeros, which Tempo does not need back.
    id: Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{1,32}\Z")] = field(name="traceID")


# Protobuf's JSON leaves an empty list out.
class _Search(Struct):
    traces: tuple[_Trace, ...] = ()


class _Values(Struct):
    values: tuple[str, ...] = field(default=(), name="tagValues")


def read_trace_ids(place: str, data: bytes) -> list[str]:
    """The ids of the traces that a search found."""
    return [trace.id for trace in decode(_Search, "Tempo", place, data).traces]


def read_tag_values(place: str, data: bytes) -> list[str]:
    """The values in Tempo's list of those of one tag, such as its service names."""
    return list(decode(_Values, "Tempo", place, data).values)
