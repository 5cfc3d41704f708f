"""Requests and calls in one shape, whether spans, counters or an access log recorded them."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import polars as pl

from faultchain.core.frames import TIME, gathered
from faultchain.core.metric_kinds import MILLISECONDS_IN, MetricKind, MetricKinds
from faultchain.formats.series_labels import first_label, unbraced
from faultchain.graph.kinds import product_in
from faultchain.graph.spelling import name_key
from faultchain.telemetry.bundle.columns import conform
from faultchain.telemetry.prepare.aliases import Aliases
from faultchain.telemetry.prepare.series import Series, sample_key
from faultchain.telemetry.statuses import GRPC_NAMES, REFUSAL, SERVER_FAULT

_TEXTS = ("entity", "instance", "version", "node", "client", "operation", "callee")
REQUEST_SCHEMA = pl.Schema(
    {
        "time": TIME,
        **dict.fromkeys((*_TEXTS, "callee_instance", "response_code", "exception"), pl.String()),
        # The metric that it was counted in, and the series of that.
        **dict.fromkeys(("family", "metric", "file"), pl.String()),
        "line": pl.UInt32(),
        # Numbers for its operation, and for that of the request which it is part of.
        **dict.fromkeys(("step", "within"), pl.UInt64()),
        **dict.fromkeys(("entry", "failed", "originates", "asynchronous"), pl.Boolean()),
        # How many requests the row stands for. Its times are their mean.
        "count": pl.Float32(),
        **dict.fromkeys(("duration_ms", "own_ms", "gap_ms", "away_ms", "queued_ms"), pl.Float64()),
        "critical": pl.Float32(),
    }
)
"""An `entry` is a request that the entity served, and a row with a `callee` a call that it made.
`to_call_tree` explains the rest.
"""

ANY_DATABASE = "database"
"""The `system` of a pool that does not say which database it connects to."""

_STATUS_LABEL = re.compile(r"(?:status|code|outcome|result|error_type)(?:_class)?$", re.IGNORECASE)
_METHOD_LABELS = ("http_request_method", "http_method", "method", "db_operation_name")
_ROUTE_LABELS = (
    *("http_route", "route", "uri", "handler", "path", "url", "operation", "span_name"),
    *("grpc_method", "rpc_method", "db_collection_name", "messaging_destination_name", "topic"),
)
_PEER_LABELS = (
    *("peer_service", "server_address", "net_peer_name", "client_name", "peer", "callee"),
    *("upstream", "envoy_cluster_name", "dependency", "target", "grpc_target"),
)
_RPC_SERVICE_LABELS = ("grpc_service", "rpc_service")
_SYSTEM_LABELS = ("db_system_name", "db_system", "messaging_system")
_CALLER_LABELS = ("source_workload", "source_app", "caller")
_VERSION_LABELS = ("service_version", "destination_version", "app_version", "version")
_CALLING = re.compile(r"(?:^|_)(?:client|upstream|outbound|outgoing)_")
# What clients count in place of a status when no answer came.
_NO_ANSWER = ("0", "CLIENT_ERROR", "IO_ERROR")

# The fields in which access logs give a request's duration, and the milliseconds in each.
_DURATION_FIELDS = {
    **dict.fromkeys(("duration_ms", "durationMs", "latency_ms", "elapsed_ms", "took_ms"), 1.0),
    **dict.fromkeys(("responseTime", "response_time_ms"), 1.0),
    **dict.fromkeys(("request_time", "rt", "duration_s", "duration_seconds"), 1000.0),
}


class Counted(NamedTuple):
    """What the labels of one counter of requests say."""

    family: str
    entity: str
    instance: str | None
    entry: bool
    caller: str | None
    callee: str | None
    system: str | None
    operation: str | None
    version: str | None
    response_code: str | None
    exception: str | None
    failed: bool | None


def requests_in_spans(tree: pl.DataFrame) -> pl.DataFrame:
    """The call tree, row for row, with the columns of `REQUEST_SCHEMA` that it lacks."""
    nothing = pl.lit(None, pl.String)
    return tree.with_columns(
        callee_instance=pl.col("instance").gather("answer"),
        within=pl.col("step").gather("request"),
        count=pl.lit(1, pl.Float32),
        family=nothing,
        metric=nothing,
    )


def request_counters(series: Series, kinds: MetricKinds, aliases: Aliases) -> pl.DataFrame:
    """A row for each counter of requests: `Counted`, its `series`, and its `_sum` as `timer`."""
    counters = series.catalogue.filter("counter").select("entity", "instance", "metric", "series")
    ids = {row[:3]: row[3] for row in counters.iter_rows()}
    rows = []
    for (entity, instance, metric), id in ids.items():
        name, labels = unbraced(metric)
        summed = metric.replace("_count", "_sum", 1) if name.endswith("_count") else ""
        timer, meaning = ids.get((entity, instance, summed)), kinds.meaning(summed or metric)
        is_timed = timer is not None and meaning.kind in (
            MetricKind.LATENCY,
            MetricKind.CLIENT_LATENCY,
        )
        # A label such as `status="500"` makes its kind `errors`, so the name must speak alone.
        if timer is not None and meaning.kind is MetricKind.ERRORS:
            meaning = kinds.meaning(unbraced(summed)[0])
            is_timed = meaning.kind in (MetricKind.LATENCY, MetricKind.CLIENT_LATENCY)
        is_counted = kinds.meaning(name).kind is MetricKind.TRAFFIC and "cache" not in name
        if is_timed or (is_counted and not name.endswith("_sum") and _outcome(labels, False)[0]):
            is_call = meaning.kind is MetricKind.CLIENT_LATENCY or is_clients(name)
            counted = _counted(name, labels, entity, instance, is_call, aliases)
            # Seconds are the base unit of Prometheus and of OpenTelemetry.
            scale = MILLISECONDS_IN.get(meaning.unit, MILLISECONDS_IN["s"])
            rows.append((*counted, metric, id, timer if is_timed else None, scale))
    schema: dict[str, type[pl.DataType]] = dict.fromkeys((*Counted._fields, "metric"), pl.String)
    schema |= {"entry": pl.Boolean, "failed": pl.Boolean}
    schema |= {"series": pl.UInt64, "timer": pl.UInt64, "scale": pl.Float64}
    return pl.DataFrame(rows, schema, orient="row")


def requests_in_metrics(series: Series, counters: pl.DataFrame) -> pl.DataFrame:
    """A row for each sample in which a counter counted any request."""
    if counters.is_empty():
        return REQUEST_SCHEMA.to_frame()
    counters = counters.filter(pl.col("entry") | pl.col("callee").is_not_null()).with_columns(
        step=pl.struct("entity", "family", "entry", "callee", "operation").hash(),
        within=pl.col("entity").hash(),
        originates=pl.col("failed") & ~pl.col("entry"),
    )
    counters = counters.sort("entity", "metric", "instance").with_row_index("counter")
    added = series.increments.lazy()
    totals = added.select(sample=sample_key("series"), total="added")
    # Only numbers are joined and sorted. The counters' many texts are added last.
    samples = (
        added.filter(pl.col("added") > 0)
        .join(counters.lazy().select("series", "timer", "scale", "counter"), on="series")
        .with_columns(sample=sample_key("timer"))
        .join(totals, on="sample", how="left")
        .select(
            *("time", "counter", "file", "line"),
            duration_ms=pl.col("total") * pl.col("scale") / pl.col("added"),
            count=pl.col("added").cast(pl.Float32),
        )
        .sort("time", "counter")
        .collect(engine="in-memory")
    )
    told = counters.select(name for name in counters.columns if name in REQUEST_SCHEMA)
    rows = samples.hstack(gathered(told, samples["counter"])).with_columns(
        away_ms=pl.when(~pl.col("entry")).then("duration_ms"), critical=pl.lit(1, pl.Float32)
    )
    return conform(rows, REQUEST_SCHEMA)


def requests_in_logs(logs: pl.DataFrame, traced: Collection[str]) -> pl.DataFrame:
    """The lines that give a request's duration, of the entities whose spans do not."""
    if logs["fields"].null_count() == len(logs):
        return REQUEST_SCHEMA.to_frame()
    fields = pl.col("fields")
    timed = rf'"({"|".join(_DURATION_FIELDS)})": ?"?([0-9.]+)'
    untraced = pl.when(~pl.col("entity").is_in(list(traced))).then(fields) if traced else fields
    rows = logs.lazy().filter(untraced.str.contains(timed))

    def field(*keys: str) -> pl.Expr:
        return fields.str.extract(rf'"(?:{"|".join(keys)})": ?"([^"?]*)')

    found = rows.select("time", "entity", "instance", "file", "line", "fields").collect()
    if found.is_empty():
        return REQUEST_SCHEMA.to_frame()
    key, value = (fields.str.extract(timed, group) for group in (1, 2))
    path = field("route", "path", "url", "uri", "topic").str.replace_all(r"[\w-]*[0-9][\w-]*", "?")
    found = found.with_columns(
        operation=pl.concat_str(field("method"), path, separator=" ", ignore_nulls=True),
        client=field("client", "ip", "remote_addr", "client_ip"),
        duration_ms=value.cast(pl.Float64, strict=False) * key.replace_strict(_DURATION_FIELDS),
        entry=True,
        count=pl.lit(1, pl.Float32),
        critical=pl.lit(1, pl.Float32),
    ).with_columns(pl.col("operation").replace("", None))
    return conform(found.with_columns(step=pl.struct("entity", "operation").hash()), REQUEST_SCHEMA)


def _counted(
    name: str,
    labels: Mapping[str, str],
    entity: str,
    instance: str | None,
    is_call: bool,
    aliases: Aliases,
) -> Counted:
    caller, callee, system = caller_in(labels, aliases), None, None
    if labels.get("reporter") == "source" and caller:
        # A mesh's series is named for its destination, even where the source's proxy counts it.
        entity, callee, caller, is_call = caller, entity, None, True
    elif is_call:
        system = first_label(labels, _SYSTEM_LABELS) or _system_in(name)
        address = first_label(labels, _PEER_LABELS)
        port = labels.get("server_port")
        callee = address and aliases.name(f"{address}:{port}" if port else address, system)
        callee = callee or _server_of(first_label(labels, _RPC_SERVICE_LABELS), aliases)
    has_status, code, exception, failed = _outcome(labels, is_call)
    parts = (first_label(labels, _METHOD_LABELS), first_label(labels, _ROUTE_LABELS))
    return Counted(
        family=name,
        entity=entity,
        instance=instance,
        entry=not is_call,
        caller=caller,
        callee=callee,
        system=system,
        operation=" ".join(filter(None, parts)) or None,
        version=first_label(labels, ("source_version",) if callee else _VERSION_LABELS),
        response_code=code,
        exception=exception,
        failed=failed if has_status or exception else False,
    )


def caller_in(labels: Mapping[str, str], aliases: Aliases) -> str | None:
    """The entity whose requests a series counts, if a label says."""
    caller = first_label(labels, _CALLER_LABELS)
    return aliases.name(caller) if caller and caller != "unknown" else None


def is_status_label(label: str) -> bool:
    """Whether a metric's label holds a request's outcome, as `status` or `grpc_code` does."""
    return bool(_STATUS_LABEL.search(label))


def is_party_label(label: str) -> bool:
    """Whether it says who called, who was called, or which version answered."""
    peers = (*_PEER_LABELS, "server_port", *_RPC_SERVICE_LABELS, *_SYSTEM_LABELS)
    return label in (*peers, *_CALLER_LABELS, "reporter", *_VERSION_LABELS, "source_version")


def is_clients(name: str) -> bool:
    """Whether a metric counts the calls that an entity makes, and not those that it serves."""
    return bool(_CALLING.search(name))


def _server_of(rpc_service: str | None, aliases: Aliases) -> str | None:
    """The one entity named like the last part of `package.NameService`, suffix or not."""
    if not rpc_service:
        return None
    wanted = name_key(rpc_service.rpartition(".")[2]).removesuffix("service")
    alike = [name for name in aliases.entities if name_key(name).removesuffix("service") == wanted]
    return alike[0] if len(alike) == 1 else None


def _system_in(name: str) -> str | None:
    product = product_in(name)
    return product.name if product else ANY_DATABASE if "connection" in name else None


def _outcome(labels: Mapping[str, str], is_call: bool) -> tuple[bool, str | None, str | None, bool]:
    """Whether any label is a status; the status; the exception; and whether it is a failure."""
    statuses = {key: value for key, value in labels.items() if is_status_label(key)}
    code, failed = None, False
    for key, value in statuses.items():
        if "grpc" in key:
            value = GRPC_NAMES.get(value.lower(), value)
        if re.fullmatch(r"[1-5]\d\d", value) or ("grpc" in key and value != "OK"):
            code = value
        failed |= bool(re.match(SERVER_FAULT, value) or (is_call and re.match(REFUSAL, value)))
        failed |= value in _NO_ANSWER and key not in ("outcome", "status_code") and "rpc" not in key
    named = first_label(labels, ("error_type", "exception")) or ""
    exception = None if named.isdigit() or named.lower() in ("", "none") else named
    return bool(statuses), code, exception, failed or bool(exception and "error_type" in labels)
