"""What a metric measures and in which unit, worked out from its name by a table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from faultchain.core.yaml_files import read_yaml

BUILT_IN = Path(__file__).with_suffix(".yaml")


class MetricKind(StrEnum):
    """What a metric measures, such as latency, errors or memory."""

    LATENCY = "latency"
    CLIENT_LATENCY = "client_latency"
    """How long the entity waits for others."""
    ERRORS = "errors"
    SUCCESS = "success"
    TRAFFIC = "traffic"
    CPU = "cpu"
    THROTTLING = "throttling"
    MEMORY = "memory"
    DISK = "disk"
    DISK_IO = "disk_io"
    TRANSFER = "transfer"
    RETRANSMITS = "retransmits"
    SATURATION = "saturation"
    LAG = "lag"
    """Work that waits in a queue, or how far a replica is behind."""
    GC = "gc"
    EVENT_LOOP = "event_loop"
    CACHE_MISSES = "cache_misses"
    LIMIT = "limit"
    """The most of a resource that may be used. It is joined to that use."""
    FREE = "free"
    """What is left of a resource."""
    RESTARTS = "restarts"
    UP = "up"
    IGNORED = "ignored"
    UNKNOWN = "metric"


class Unit(StrEnum):
    """The unit of a metric's values."""

    PERCENT = "percent"
    RATIO = "ratio"
    MILLISECONDS = "ms"
    MICROSECONDS = "us"
    SECONDS = "s"
    BYTES = "bytes"
    CORES = "cores"


FALLING = [MetricKind.SUCCESS, MetricKind.FREE, MetricKind.UP]
"""The kinds of which less is worse."""
MILLISECONDS_IN: dict[str | None, float] = {"us": 1e-3, "ms": 1.0, "s": 1e3}


@dataclass(frozen=True, slots=True)
class MetricMeaning:
    """What a metric's name tells: its kind, its unit, and whether it is a counter."""

    kind: MetricKind
    unit: Unit | None
    counter: bool
    of_host: bool
    """The name speaks of the machine, which need not be the entity that reports it."""
    resource: str | None = None
    """What it is a use or a limit of, such as `connections`."""
    scale: float = 1
    """What a limit must be multiplied by to be in its unit."""
    floor: float | None = None
    """A value that is small for this metric, where that of its kind and unit would be too low."""


class _Row(BaseModel, frozen=True):
    model_config = ConfigDict(extra="forbid")

    words: re.Pattern[str]
    unless: re.Pattern[str] | None = None

    def matches(self, name: str) -> bool:
        return _says(name, self.words) and not (self.unless and _says(name, self.unless))


class _KindRow(_Row, frozen=True):
    kind: MetricKind
    labels: re.Pattern[str] | None = None
    unit: Unit | None = None
    counter: bool | None = None
    scale: float = 1
    floor: float | None = None


class _ResourceRow(_Row, frozen=True):
    resource: str


class _UnitRow(_Row, frozen=True):
    unit: Unit


class MetricKinds(BaseModel, frozen=True):
    """A table of patterns that give a metric's kind, unit and resource from its name."""

    model_config = ConfigDict(extra="forbid")

    kinds: tuple[_KindRow, ...] = ()
    units: tuple[_UnitRow, ...] = ()
    resources: tuple[_ResourceRow, ...] = ()

    @cached_property
    def meaning(self) -> Callable[[str], MetricMeaning]:
        """Gives what a metric measures, by the first rows that fit its name and labels."""
        # Thousands of series share a few names, so all that depends on the name alone is kept.
        remembered = lru_cache(_REMEMBERED)
        fitting, described = remembered(self._fitting), remembered(self._described)

        def meaning(metric: str) -> MetricMeaning:
            written, _, labels = metric.partition("{")
            name, rows = fitting(written)
            row = next((e for e in rows if not e.labels or e.labels.search(labels)), _UNKNOWN)
            counter = bool(_COUNTER.search(metric)) if row.counter is None else row.counter
            unit, resource = described(" ".join([name, *_DESCRIBING_LABEL.findall(labels)]))
            of_host = name.startswith(("node ", "host ", "machine "))
            return MetricMeaning(
                row.kind, row.unit or unit, counter, of_host, resource, row.scale, row.floor
            )

        return remembered(meaning)

    def _fitting(self, written: str) -> tuple[str, list[_KindRow]]:
        """A metric's name as plain words, and the rows that fit it."""
        name = " ".join(_WORD.findall(written.replace("%", " percent "))).lower()
        return name, [row for row in self.kinds if row.matches(name)]

    def _described(self, words: str) -> tuple[Unit | None, str | None]:
        """The unit and the resource that the words name."""
        unit = next((each.unit for each in self.units if each.matches(words)), None)
        return unit, next((each.resource for each in self.resources if each.matches(words)), None)


# A bound, since a server meets new names for as long as it runs.
_REMEMBERED = 2**16
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_UNKNOWN = _KindRow(words=re.compile(""), kind=MetricKind.UNKNOWN)
# Prometheus' suffixes for running totals, before any labels.
_COUNTER = re.compile(
    r"^[a-z_:0-9]+_(total|sum|(seconds|milliseconds|duration|latency|time)_count)(\{.*)?$"
)
_DESCRIBING_LABEL = re.compile(r'\b(?:resource|unit)="?(\w+)')


def load_metric_kinds(users_table: Path | None = None) -> MetricKinds:
    """Loads the table of metric kinds: the user's own rows, and then the built-in ones."""
    built_in = _built_in()
    if users_table is None:
        return built_in
    own = _read(users_table)
    return MetricKinds(
        kinds=own.kinds + built_in.kinds,
        units=own.units + built_in.units,
        resources=own.resources + built_in.resources,
    )


@cache
def _built_in() -> MetricKinds:
    return _read(BUILT_IN)


def _read(path: Path) -> MetricKinds:
    return read_yaml(path, MetricKinds, "See docs/reference/library.md.")


def _says(name: str, words: re.Pattern[str]) -> bool:
    return _as_whole_words(words.pattern).search(name) is not None


@cache
def _as_whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)
