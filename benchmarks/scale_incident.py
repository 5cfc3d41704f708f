"""A generated hour of a large system, in which one service runs out of processor time."""

import json
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import polars as pl

from faultchain.core.frames import TIME

LINES, SPANS, SERIES = 5_000_000, 2_000_000, 10_000
BEGIN, LENGTH = datetime(2025, 3, 4, 9, tzinfo=UTC), timedelta(hours=1)
FAULT = BEGIN + timedelta(minutes=40)
SCRAPE = timedelta(seconds=15)
ROUTES = 60
SLOWER, FAILING = 25, 0.1
"""How many times longer the culprit works on a request, and the share of them that it fails."""

_AREAS = "order cart user stock price search billing mail media audit"
_ROLES = "api worker store cache router reader writer sync index proxy"
_THINGS = "account basket coupon invoice parcel profile receipt refund review session token voucher"
_DEEDS = "loaded saved checked queued merged priced signed copied ranked closed"
_ROUTINE = (
    "{} {} for customer {} in {} ms",
    "cache lookup of {} was {}, key {} with {} entries",
    "published {} {} to partition {} at offset {}",
    "SELECT on {} {} id {} and returned {} rows",
)
_STACK = (
    "\njava.util.concurrent.TimeoutException: no answer in time"
    + "\n\tat com.example.shop.Client.call(Client.java:88)"
    + "\n\tat com.example.shop.Handler.handle(Handler.java:41)" * 6
    + "\n\t... 23 more"
)
# Each metric's usual level. One that ends in `_total` is a counter that climbs by as much.
_METRICS = {
    "cpu_usage_percent": 20, "memory_usage_bytes": 4e8, "latency_p99_ms": 80, "error_rate": 0.002,
    "http_requests_total": 300, "latency_p50_ms": 20, "network_receive_bytes_total": 2e6,
    "network_transmit_bytes_total": 3e6, "threads": 40, "open_fds": 120, "latency_p90_ms": 50,
    "gc_pause_seconds_total": 0.02, "heap_used_bytes": 2e8, "disk_read_bytes_total": 1e5,
    "disk_write_bytes_total": 4e5, "queue_length": 5, "pool_active_connections": 8,
    "pool_idle_connections": 12, "cache_hits_total": 900, "cache_misses_total": 60,
    "tcp_connections": 70, "sessions": 400, "batch_size": 32, "jobs_total": 20, "workers": 16,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Shape:
    tables: str = "csv"
    raw_logs: bool = True
    archive: str | None = None
    wide_metrics: bool = False
    has_start: bool = True
    services: int = 100
    calls: int = 10
    """Services that one request enters."""
    fan_out: int = 4
    """How many callees a service has."""
    wordy: bool = False
    """Whether lines hold names without digits, so that masking leaves nearly all distinct."""

    @property
    def names(self) -> pl.Series:
        pairs = [f"{area}-{role}" for role in _ROLES.split() for area in _AREAS.split()]
        rounds = (divmod(number, len(pairs)) for number in range(self.services))
        return pl.Series([pairs[at] + (f"-v{turn}" if turn else "") for turn, at in rounds])

    @property
    def culprit(self) -> int:
        return self.services // 8 + 1


def write_bundle(folder: Path, shape: Shape, scale: float) -> None:
    """Writes the folder, or an archive of that name."""
    rng = np.random.default_rng(0)
    (folder / "logs").mkdir(parents=True)
    incident = {"entity": shape.names[0], "start": FAULT.isoformat() if shape.has_start else None}
    (folder / "incident.json").write_text(json.dumps(incident))
    requests = _requests(rng, shape, int(SPANS * scale))
    records = _records(rng, shape, requests, int(LINES * scale))
    tables = {"spans": _spans(requests), "metrics": _metrics(rng, shape, int(SERIES * scale))}
    if shape.raw_logs:
        for (service, entity), own in records.group_by("service", "entity"):
            path = folder / "logs" / f"{entity}.log"
            own.select(_line(service)).write_csv(path, include_header=False, quote_style="never")
    else:
        tables["logs"] = records.drop("service", "took")
    for name, table in tables.items():
        getattr(table, f"write_{shape.tables}")(folder / f"{name}.{shape.tables}")
    if shape.archive:
        shutil.make_archive(str(folder), shape.archive, folder)
        shutil.rmtree(folder)


def _route(rng: np.random.Generator, shape: Shape, number: int) -> tuple[list[int], list[int]]:
    """The services that a kind of request enters, and the position of the caller of each."""
    services, callers = [0], [0]
    goal = shape.culprit if number % 4 == 0 else int(rng.integers(1, shape.services))
    while len(services) < shape.calls:
        path = [goal]
        while (above := (path[-1] - 1) // shape.fan_out) not in services:
            path.append(above)
        for service in reversed(path):
            callers.append(services.index((service - 1) // shape.fan_out))
            services.append(service)
        goal = int(rng.integers(1, shape.services))
    return services, callers


def _requests(rng: np.random.Generator, shape: Shape, spans: int) -> pl.DataFrame:
    """A row each time that a request enters a service, which calls its callees in turn."""
    routes = [_route(rng, shape, number) for number in range(ROUTES)]
    count = max(spans // sum(2 * len(services) - 1 for services, _ in routes), 1)
    names, parts = shape.names, []
    for number, (services, callers) in enumerate(routes):
        size = (len(services), count)
        begun = np.tile(rng.uniform(0, LENGTH.total_seconds() * 1000, count), (len(services), 1))
        late = begun >= (FAULT - BEGIN).total_seconds() * 1000
        hit = late & (np.array(services) == shape.culprit)[:, None]
        took = rng.lognormal(1.5, 0.4, size) * np.where(hit, SLOWER, 1)
        failed = rng.random(size) < np.where(hit, FAILING, 0.0002)
        wire, wait = rng.lognormal(-0.5, 0.3, size), np.zeros(size)
        for at in range(len(services) - 1, 0, -1):
            wait[at] = took[callers[at]]
            took[callers[at]] += took[at] + wire[at]
            failed[callers[at]] |= failed[at]
        for at in range(1, len(services)):
            begun[at] = begun[callers[at]] + wait[at] + wire[at] / 2
        span_ids = _ids(rng, took.size)
        above = (np.array(callers)[:, None] * count + np.arange(count)).ravel()
        service = np.repeat(services, count)
        columns = {
            "service": service,
            "begun": begun.ravel(),
            "took": took.ravel(),
            "wire": wire.ravel(),
            "failed": failed.ravel(),
            "entity": names[service],
            "caller": names[service[above]],
            "pod": rng.integers(4, size=took.size),
            "trace_id": pl.concat([_ids(rng, count) + _ids(rng, count)] * len(services)),
            "span_id": span_ids,
            "call_id": _ids(rng, took.size),
            "caller_id": span_ids[above],
        }
        operation = pl.format(f"/{{}}/{_THINGS.split()[number % 12]}", "entity")
        parts.append(pl.DataFrame(columns).with_columns(operation=operation))
    return pl.concat(parts, rechunk=True)


def _spans(requests: pl.DataFrame) -> pl.DataFrame:
    def side(entity: str, verb: str, span: str, parent: pl.Expr, more: pl.Expr) -> list[pl.Expr]:
        return [
            _time(pl.col("begun") - more / 2),
            pl.col(entity).alias("entity"),
            pl.format("{}-7c9d-{}", entity, "pod").alias("instance"),
            (verb + pl.col("operation")).alias("operation"),
            pl.col("trace_id"),
            pl.col(span).alias("span_id"),
            parent.alias("parent_id"),
            (pl.col("took") + more).round(3).alias("duration_ms"),
            pl.when("failed").then(pl.lit("ERROR")).otherwise(pl.lit("OK")).alias("status"),
        ]

    called = pl.col("service") > 0
    served = side("entity", "GET ", "span_id", pl.when(called).then("call_id"), pl.lit(0.0))
    calls = side("caller", "call ", "call_id", pl.col("caller_id"), pl.col("wire"))
    return pl.concat([requests.select(served), requests.filter(called).select(calls)]).sort("time")


def _records(
    rng: np.random.Generator, shape: Shape, requests: pl.DataFrame, count: int
) -> pl.DataFrame:
    def words(choices: str) -> pl.Expr:
        return pl.lit(pl.Series(choices.split())[rng.integers(len(choices.split()), size=count)])

    def numbers(below: int) -> pl.Expr:
        return pl.lit(pl.Series(rng.integers(below, size=count)))

    rows = requests[rng.integers(len(requests), size=count)].with_columns(
        thing=words(_THINGS),
        deed=words(_DEEDS),
        id=numbers(10**7),
        amount=numbers(500),
        form=numbers(len(_ROUTINE)),
        luck=pl.Series(rng.random(count)),
    )
    if shape.wordy:
        name = pl.col("id").cast(pl.String).str.replace_many(list("0123456789"), list("aeioubdgkm"))
        rows = rows.with_columns(id=name)
    parts = ("thing", "deed", "id", "amount")
    routine = pl.coalesce(
        pl.when(form=at).then(pl.format(form, *parts)) for at, form in enumerate(_ROUTINE)
    )
    is_error, is_warning = pl.col("failed") & (pl.col("luck") < 0.3), pl.col("luck") > 0.99
    return rows.select(
        _time(pl.col("begun") + pl.col("took") * pl.col("luck")),
        "service",
        "entity",
        "trace_id",
        "span_id",
        pl.col("took").round(1),
        level=pl.when(is_error)
        .then(pl.lit("ERROR"))
        .when(is_warning)
        .then(pl.lit("WARN"))
        .otherwise(pl.lit("INFO")),
        message=pl.when(is_error)
        .then(pl.format("request {} failed after {} ms", "id", pl.col("took").round()))
        .when(is_warning)
        .then(pl.format("retrying {} {}, attempt 2", "thing", "id"))
        .otherwise(routine),
    ).sort("time")


def _line(service: int) -> pl.Expr:
    """Of five services, two write JSON, one logfmt, and two text: Java's way and Python's."""
    iso = pl.col("time").dt.strftime("%Y-%m-%dT%H:%M:%S%.3fZ")
    local = pl.col("time").dt.strftime("%Y-%m-%d %H:%M:%S%.3f")
    lower = pl.col("level").str.to_lowercase()
    match service % 5:
        case 0 | 1:
            record = pl.struct(iso, lower, "message", "trace_id", "span_id", duration_ms="took")
            return record.struct.json_encode()
        case 2:
            form = 'ts={} level={} msg="{}" trace_id={} took={}ms'
            return pl.format(form, iso, lower, "message", "trace_id", "took")
        case 3:
            stack = pl.when(level="ERROR").then(pl.lit(_STACK)).otherwise(pl.lit(""))
            form = "{} {} [http-exec-7,{}] c.e.shop.Handler : {}{}"
            return pl.format(form, local, "level", "trace_id", "message", stack)
        case _:
            return pl.format("{} - shop.views - {} - {}", local, "level", "message")


def _metrics(rng: np.random.Generator, shape: Shape, count: int) -> pl.DataFrame:
    samples = LENGTH // SCRAPE
    rest, service = np.divmod(np.arange(count), shape.services)
    pod, metric = np.divmod(rest, len(_METRICS))
    names = pl.Series(list(_METRICS))[metric]
    levels = np.array(list(_METRICS.values()))[metric] * rng.uniform(0.7, 1.3, count)
    values = levels[:, None] * rng.lognormal(0, 0.05, (count, samples))
    strained = (service == shape.culprit) & names.str.contains("^(cpu|latency)").to_numpy()
    values[strained, (FAULT - BEGIN) // SCRAPE :] *= 4
    counters = names.str.ends_with("_total").to_numpy()
    values[counters] = values[counters].cumsum(axis=1)
    series = pl.DataFrame({"entity": shape.names[service], "pod": pod, "metric": names})
    times = pl.select(_time(pl.int_range(samples) * SCRAPE.total_seconds() * 1000))
    if shape.wide_metrics:
        labels = series.select(pl.format("{}_{}(pod {})", "entity", "metric", "pod")).to_series()
        return times.hstack(pl.DataFrame(values.T.round(4), schema=list(labels), orient="row"))
    series = series.select("entity", "metric", instance=pl.format("{}-7c9d-{}", "entity", "pod"))
    rows = times.join(series, how="cross", maintain_order="left_right")
    return rows.with_columns(value=values.T.ravel().round(4))


def _time(milliseconds: pl.Expr) -> pl.Expr:
    return (
        (int(BEGIN.timestamp()) * 10**6 + (milliseconds * 1000).cast(pl.Int64))
        .cast(TIME)
        .alias("time")
    )


def _ids(rng: np.random.Generator, count: int) -> pl.Series:
    digits = np.frombuffer(rng.bytes(8 * count).hex().encode(), "S16")
    return pl.Series(digits).cast(pl.String)
