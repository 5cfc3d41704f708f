"""The exports of telemetry systems, as tables of a bundle."""

import re
from collections.abc import Iterator

import polars as pl

from faultchain.core.errors import InputError
from faultchain.core.frames import TIME
from faultchain.formats.logs.mysql_slow import read_slow_log
from faultchain.formats.logs.postgres_csv import read_csvlog
from faultchain.formats.responses import alertmanager, jaeger, loki, prometheus, search, zipkin
from faultchain.formats.responses.items import divided, marked, texts, whole_items
from faultchain.formats.responses.otlp import logs, metrics, traces
from faultchain.telemetry.bundle.loose.recognise import Format
from faultchain.telemetry.bundle.loose.series import Caption, Unnamed
from faultchain.telemetry.labels import entity_of

Rows = tuple[str, pl.DataFrame]
"""The name of a bundle's table, and rows in its columns, with their `line`."""

SPAN_READERS = {
    Format.OTLP: traces.read_spans,
    Format.JAEGER: jaeger.read_spans,
    Format.ZIPKIN: zipkin.read_spans,
}
# Where Prometheus and Loki list what they found.
_RESULT = (["data"], ["result"])
_OTLP = (
    ("spans", (b'"scopeSpans"', b'"instrumentationLibrarySpans"'), traces.read_spans),
    ("logs", (b'"logRecords"',), logs.read_logs),
    ("metrics", (b'"resourceMetrics"',), metrics.read_metrics),
)


def read_export(
    format: Format, file: str, data: bytes, gaps: list[str]
) -> Iterator[Rows | Unnamed]:
    """The rows or series in a telemetry system's export. `data` is UTF-8."""
    match format:
        case Format.OTLP:
            for kind, signs, read in _OTLP:
                if any(sign in data for sign in signs):
                    yield kind, read(file, data, gaps)
        case Format.JAEGER | Format.ZIPKIN:
            yield "spans", SPAN_READERS[format](file, data, gaps)
        case Format.PROMETHEUS:
            yield from _series(file, data, gaps)
        case Format.LOKI:
            yield from _streams(file, data, gaps)
        case Format.HITS:
            yield "logs", search.read_saved_hits(file, data, gaps)
        case Format.ALERTS:
            yield "alerts", _alerts(file, data, gaps)
        case Format.CSVLOG:
            yield "logs", read_csvlog(data.decode())
        case Format.SLOW_LOG:
            yield "logs", read_slow_log(data)


def _series(file: str, data: bytes, gaps: list[str]) -> Iterator[Unnamed]:
    if re.match(rb'\s*\[\s*\{\s*"metric"', data):
        # promtool prints the result alone.
        data = b'{"status": "success", "data": {"result": %b}}' % data
    for response in whole_items(file, data, (), gaps):
        captions: list[Caption] = []
        warnings: dict[str, None] = {}
        samples = []
        for item in divided(file, response, _RESULT):
            matrix = prometheus.read_matrix(file, item.text)
            warnings |= dict.fromkeys(matrix.warnings)
            series, lines = matrix.samples["series"], pl.lit(item.line, pl.UInt32)
            if b"\n" in item.text:
                starts = marked([item], r'"metric"\s*:\s*\{|"result"\s*:\s*\[\s*[0-9]')
                lines = pl.lit(starts.gather(list(matrix.places)).gather(series))
            samples.append(matrix.samples.with_columns(line=lines, series=series + len(captions)))
            captions += [
                Caption(labels.get("__name__", ""), labels, is_mean=place in matrix.means)
                for labels, place in zip(matrix.labels, matrix.places, strict=True)
            ]
        gaps += [f"{file}: {warning}" for warning in warnings]
        if not captions:
            raise InputError(file, "The query found no series.", "Check its labels and its range.")
        if not any(map(len, samples)):
            raise InputError(file, "Its series have no numbers.", "Check the query and its range.")
        yield Unnamed(captions, pl.concat(samples))


def _streams(file: str, data: bytes, gaps: list[str]) -> Iterator[Rows]:
    for response in whole_items(file, data, (), gaps):
        parts = []
        warnings: set[str] = set()
        for item in divided(file, response, (*_RESULT, ["values"])):
            rows = loki.read_streams(file, item.text, entity_of, warnings)
            lines = marked([item], r'\[\s*"[0-9]+"\s*,') if b"\n" in item.text else None
            line = (
                lines
                if lines is not None and len(lines) == len(rows)
                else pl.lit(item.line, pl.UInt32)
            )
            parts.append(rows.with_columns(line=line))
        gaps += [f"{file}: {warning}" for warning in sorted(warnings)]
        yield "logs", pl.concat(parts)


def _alerts(file: str, data: bytes, gaps: list[str]) -> pl.DataFrame:
    rows = [
        (
            alert.began,
            entity_of(alert.tags),
            alert.name,
            alert.message,
            alert.tags.get("severity"),
            at,
        )
        for alert, at in alertmanager.read_alerts(file, data, gaps)
    ]
    if rows and not any(row[0] for row in rows):
        raise InputError(file, "No alert in it says when it began.", "Save /api/v1/alerts.")
    schema = {"time": TIME, **texts("entity", "name", "message", "level"), "line": pl.UInt32()}
    return pl.DataFrame(rows, schema, orient="row")
