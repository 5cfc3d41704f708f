"""Logs that a tool gathered from several programs, with each line's owner written before it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from faultchain.formats.logs.layouts import COLOURS
from faultchain.formats.logs.sample import Sample
from faultchain.formats.responses.grafana import read_labels
from faultchain.graph.spelling import workload_of
from faultchain.telemetry.labels import entity_of

_TIME = r"[0-9]{4}-[0-9T:.+-]+Z?"
# Many a log has its level, and then a bar, at the start of each line.
_LEVEL = r"^(?:trace|debug|info|notice|warn(?:ing)?|error|fatal)$"


class Part(NamedTuple):
    """What one writer wrote."""

    entity: str | None
    instance: str | None
    texts: pl.Series
    lines: pl.Series

    def blocks(self) -> Iterator[bytes]:
        yield self.texts.str.join("\n").cast(pl.Binary).item()


@dataclass(frozen=True, slots=True)
class Prefix:
    format: str
    pattern: str
    """Of the start of a line. Its groups are `writer`, and `kept`, which stays in the line."""
    entity: Callable[[str], str | None]
    names_instance: bool = False
    heading: str = ""
    """Of the start of the file, where not the lines but a heading tells the format."""

    def begins(self, head: str) -> bool:
        if self.heading:
            return bool(re.match(self.heading, head))
        writers = self._writers(_lines(head.encode()))
        return 2 * writers.count() > len(writers)

    def stripped(self, head: str) -> str:
        return "\n".join(self._strip(_lines(head.encode())))

    def parts(self, data: bytes) -> list[Part]:
        """Writers take turns, so only apart does a stack trace follow its own record."""
        lines = _lines(data)
        writers = self._writers(lines).fill_null(strategy="forward").fill_null(strategy="backward")
        entities = {writer: self.entity(writer) for writer in writers.drop_nulls().unique()}
        rows = pl.DataFrame(
            {
                "entity": writers.replace_strict(entities, default=None, return_dtype=pl.String),
                "instance": writers if self.names_instance else writers.clear(len(writers)),
                "text": self._strip(lines),
            }
        ).with_row_index("line", 1)
        return [
            Part(part["entity"][0], part["instance"][0], part["text"], part["line"])
            for part in rows.partition_by("entity", "instance")
        ]

    def _writers(self, lines: pl.Series) -> pl.Series:
        writers = lines.str.extract_groups(self.pattern).struct.field("writer")
        return writers.set(writers.str.contains(_LEVEL).fill_null(False), None)

    def _strip(self, lines: pl.Series) -> pl.Series:
        return lines.str.replace(self.pattern, "${kept}")


def _labelled(labels: str) -> str | None:
    return entity_of(read_labels(labels))


_GRAFANA_NOTES = r"(?:Common labels|Line limit|Total bytes processed|Deduplication count): "
_COMPOSE = Prefix(
    "docker compose",
    r"^(?<writer>[a-z][0-9A-Za-z_.-]*) +(?:\|(?: |$)|(?<kept>exited with ))",
    lambda container: re.sub(r"[-_]\d+$", "", container),
    names_instance=True,
)
_PREFIXES = (
    _COMPOSE,
    Prefix(
        "kubectl logs --prefix",
        rf"^(?<kept>{_TIME} )?\[pod/(?<writer>[^/\] ]+)/[^\] ]+\](?: |$)",
        lambda pod: workload_of(pod) or pod,
        names_instance=True,
    ),
    Prefix("logcli", rf'^(?<kept>{_TIME} )(?<writer>\{{(?:\w+="[^"]*"(?:, )?)*\}}) +', _labelled),
    Prefix(
        "Grafana log download",
        rf"^(?:Common labels: (?<writer>.*)|{_GRAFANA_NOTES}.*|[0-9]{{13}}\t(?<kept>{_TIME}\t))",
        _labelled,
        heading=rf"{_GRAFANA_NOTES}|\n\n[0-9]{{13}}\t",
    ),
)


def prefix_in(head: str) -> Prefix | None:
    return next((prefix for prefix in _PREFIXES if prefix.begins(head)), None)


def has_unnumbered_prefix(head: str) -> bool:
    """One line shows that `cart-1 |` is compose's prefix. It takes many to show it of `cart |`."""
    return " | " in head and not re.search(r"[-_]\d+ +\| ", head) and _COMPOSE.begins(head)


def sample_of(head: str) -> Sample | None:
    """Of the lines as their writers wrote them."""
    prefix = prefix_in(head)
    return Sample.of(prefix.stripped(head) if prefix else head)


def _lines(data: bytes) -> pl.Series:
    return pl.read_lines(data or b"\n").to_series().str.replace_all(COLOURS, "")
