"""What the spans of Jaeger, Zipkin and OTLP have in common: OpenTelemetry's names for tags."""

from collections.abc import Callable

import polars as pl

from faultchain.core.frames import TIME

Tag = Callable[[str], pl.Expr]
"""The value of a tag, as text."""

INSTANCE_TAGS = ("k8s.pod.name", "service.instance.id", "hostname", "host.name")
_STATUS_TAGS = ("http.response.status_code", "http.status_code")
_STORE_TAGS = ("db.system", "db.system.name", "messaging.system")
_ADDRESS_TAGS = ("server.address", "net.peer.name")
_ERROR_TAGS = ("error", "otel.status_code")
SPAN_TAGS = (*_STATUS_TAGS, *_STORE_TAGS, *_ADDRESS_TAGS, *_ERROR_TAGS, "peer.service")

# The year 2262, where polars' and Python's times part.
_LATEST_MICROSECOND = 2**63 // 1000


def status(tag: Tag, failed: pl.Expr) -> pl.Expr:
    """`failed` is the format's own sign of an error."""
    flagged = [tag(key).str.to_lowercase().is_in(["true", "error"]) for key in _ERROR_TAGS]
    refused = first(tag, *_STATUS_TAGS).str.starts_with("5")
    has_failed = pl.any_horizontal(failed, refused, *flagged)
    return pl.when(has_failed).then(pl.lit("error")).otherwise(pl.lit("ok"))


def peer(tag: Tag, kind: pl.Expr, remote: pl.Expr | None = None) -> pl.Expr:
    """What a span says that it called, which may have left no span: a database, a broker."""
    is_call = kind.str.contains(r"(?i)^[34]$|client|producer")
    store = pl.when(first(tag, *_STORE_TAGS).is_not_null()).then(first(tag, *_ADDRESS_TAGS))
    return pl.when(is_call).then(pl.coalesce(remote, first(tag, "peer.service"), store))


def first(tag: Tag, *keys: str) -> pl.Expr:
    return pl.coalesce(tag(key).replace("", None) for key in keys)


def pairs(column: pl.Expr, value: Callable[[pl.Expr], pl.Expr] = lambda value: value) -> Tag:
    """Of a list of `key` and `value`."""
    key, held = (pl.element().struct[name] for name in ("key", "value"))
    values = column.list.eval(value(held))
    keys = column.list.eval(key)

    def tag(name: str) -> pl.Expr:
        at = keys.list.eval(pl.element() == name)
        return pl.when(at.list.any()).then(values.list.get(at.list.arg_max(), null_on_oob=True))

    return tag


def whole(text: pl.Expr) -> pl.Expr:
    """Tools that hold numbers as floats write large ones with an exponent."""
    rounded = text.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False)
    return pl.coalesce(text.cast(pl.Int64, strict=False), rounded)


def at(microseconds: pl.Expr) -> pl.Expr:
    """Zero is a time that was never set."""
    return pl.when(microseconds.is_between(1, _LATEST_MICROSECOND)).then(microseconds).cast(TIME)
