"""Which format a file is in, from its first lines."""

import re
from enum import StrEnum

from faultchain.core.given import STANDARD_INPUT
from faultchain.formats.logs import mysql_slow, postgres_csv
from faultchain.formats.logs.sample import Sample
from faultchain.formats.responses.grafana import is_download
from faultchain.telemetry.bundle.files import BundleFile


class Format(StrEnum):
    OTLP = "OTLP JSON"
    JAEGER = "Jaeger JSON"
    ZIPKIN = "Zipkin JSON"
    LOKI = "Loki response"
    PROMETHEUS = "Prometheus response"
    HITS = "Elasticsearch hits"
    ALERTS = "Alertmanager JSON"
    CSVLOG = "PostgreSQL csvlog"
    SLOW_LOG = "MySQL slow log"
    GRAFANA = "Grafana CSV"
    KUBERNETES = "Kubernetes"
    SYSTEMD = "systemctl status"
    TABLE = "table"
    JSON = "JSON"
    LOG = "log"


# What the first document of each export holds. The first that fits decides.
_JSON_SIGNS = {
    Format.OTLP: r'\A[^:]*(?::[^:]*)?"(?:resource(?:Spans|Logs|Metrics)|batches)"\s*:\s*\[',
    Format.JAEGER: r'"spanID"\s*:|"processes"\s*:\s*\{\s*"[^"]*"\s*:\s*\{',
    Format.ZIPKIN: r'"(?:localEndpoint|binaryAnnotations)"\s*:',
    Format.LOKI: r'"resultType"\s*:\s*"streams"|"result"\s*:\s*\[\s*\{\s*"stream"',
    Format.PROMETHEUS: r'"(?:resultType|errorType)"\s*:|"result"\s*:\s*\[\s*\{\s*"metric"',
    Format.HITS: r'"_source"\s*:\s*\{|"hits"\s*:\s*\[',
    Format.ALERTS: r'"(?:startsAt|activeAt|evalMatches)"\s*:|"alerts"\s*:\s*\[',
}
# A record that begins with its time or its entity is a line of a log, whatever it goes on to quote.
_RECORD = re.compile(r'"(?:@?time(?:stamp)?|ts|entity|level|msg)"\s*:', re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{\[\]])')
_JSON_LINE = re.compile(r"\s*\{[^\n]*\}\s*(?:\n|\Z)")
_OBJECTS = re.compile(
    r"""^[ -]*apiVersion: |\A\s*[{\[][^\n]*\n(?s:.*?)^\s*"apiVersion": |\A\{"(?:kind|apiVersion)":"""
    r"(?!.{0,40}audit\.k8s)|^Name: +\S+\n(?:Namespace|Roles|Labels): |^(?:NAMESPACE +)?LAST SEEN +",
    re.M,
)
_UNIT = re.compile(r"^.{0,2}\S+\.service\b.*\n\s+Loaded: ", re.M)
_LEGENDS = re.compile(r'\A(?:sep=.\n)?"Time"[,;\t][^\n]*(?:\{|\n[^\n]*\d (?:[mµn]?s|[KMG]i?B)\b)')
_HEADER = re.compile(r'(?:^|[,;\t|])\s*"?(?:@?time ?(?:stamp)?|date|ts)"?\s*[,;\t|]', re.I | re.M)
_LOG_NAME = re.compile(
    r"(?<![a-z])(?:(?:sys)?log(?:s|file)?|out|err|messages|std(?:out|err))(?![a-z])", re.I
)
_PROSE = re.compile(r"\.(?:md|rst|html?|ya?ml|toml|py|sh|sql)$|^(?:readme|notes?)\b", re.I)
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet")
# In any other file, fewer stamped records than this are quotations from a log.
_STAMPED_SHARE = 0.5


def export_in(file: BundleFile, head: str) -> Format | None:
    """The formats that no table or log of a bundle's own can be mistaken for."""
    if _JSON.match(head):
        return json_export_in(head)
    if postgres_csv.SIGN.search(head):
        return Format.CSVLOG
    if mysql_slow.SIGN.search(head):
        return Format.SLOW_LOG
    is_panel = _LEGENDS.match(head) or (file.suffix == ".csv" and is_download(file.name))
    return Format.GRAFANA if is_panel else None


def json_export_in(head: str) -> Format | None:
    line = _JSON_LINE.match(head)
    first = line[0] if line else head if _JSON.match(head) else ""
    for format, sign in _JSON_SIGNS.items():
        found = re.search(sign, first)
        if found and not (line and _RECORD.search(first, 0, found.start())):
            return format
    return None


def plain_format_of(file: BundleFile, head: str) -> Format | None:
    """Of a file that is no export, and whose place in the bundle says nothing."""
    name = file.name.rpartition("/")[2]
    is_named_log = name.startswith(STANDARD_INPUT) or bool(_LOG_NAME.search(name))
    if file.suffix in _TABLE_SUFFIXES:
        return Format.TABLE
    if "\0" in head.strip("\0"):
        return None
    if _UNIT.search(head):
        return Format.SYSTEMD
    sample = Sample.of(head)
    is_stamped = sample is not None and sample.stamped_share >= _STAMPED_SHARE
    if _OBJECTS.search(head) and not (is_stamped and not _JSON.match(head)):
        return Format.KUBERNETES
    if _JSON.match(head) and not _JSON_LINE.match(head):
        return Format.JSON
    if _PROSE.search(name):
        return None
    if _HEADER.search("\n".join(head.split("\n", 3)[:3])) and not _JSON.match(head):
        return Format.TABLE
    return Format.LOG if is_stamped or is_named_log else None
