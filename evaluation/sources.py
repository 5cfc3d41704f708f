"""Holds a piece of evidence against the data that it cites, without the detectors or the audit."""

import json
import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from pathlib import Path

import polars as pl

from faultchain.core.events import Signal
from faultchain.core.given import Given
from faultchain.core.redaction import MASK
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Evidence
from faultchain.engine.stages.stored_graph import with_stored_graph
from faultchain.telemetry.bundle.inbox import open_bundle
from faultchain.telemetry.bundle.loose.recognise import Format
from faultchain.telemetry.bundle.reader import read_bundle

# A row stands within this of the time that is cited for it.
SAME_TIME = timedelta(milliseconds=1)
# Rates and means are worked out in floating point.
ROUNDING = 1e-6
# Of a quotation that is not in its source: enough to find it by.
LONGEST_SHOWN = 80

_OBJECT_FIELDS = ("instance", "service", "claim", "container", "image", "quota", "variable", "unit")
_QUOTED = re.compile(r'(?:like this, [^"]*|logged )"(.*)"$', re.DOTALL)
_NOT_WORD = re.compile(r"\\[nrt]|\\u[0-9a-f]{4}|\W|_")


class Sources:
    def __init__(self, source: Path | Given, settings: Settings) -> None:
        self._source = source
        self._bundle = with_stored_graph(read_bundle(source), settings)
        self._texts: dict[str, list[str]] = {}

    @property
    def hashes(self) -> dict[str, str]:
        return dict(self._bundle.hashes)

    def cited_text(self, evidence: Evidence) -> str:
        """As it is told, and as its lines stand in the file."""
        source = evidence.source
        known = source.file in self._bundle.hashes and source.lines
        lines = self._lines(source.file) if known else []
        return "\n".join(
            [evidence.fact, *(lines[n - 1] for n in source.lines if 0 < n <= len(lines))]
        )

    def missing_source(self, evidence: Evidence) -> str | None:
        source = evidence.source
        if source.file not in self._bundle.hashes:
            is_stored = source.file in self._bundle.records["file"]
            return None if is_stored else f"the bundle has no file {source.file}"
        if past := [n for n in source.lines if not 0 < n <= len(self._lines(source.file))]:
            return f"{source.file} has no line {past[0]}"
        return None

    def contradiction(self, evidence: Evidence) -> str | None:
        """What the evidence says that its source, which exists, does not."""
        if self._holds_objects(evidence.source.file) and evidence.signal is not Signal.LOGS:
            return next(self._in_objects(evidence), None)
        return next(self._in_tables(evidence), None)

    def _in_tables(self, evidence: Evidence) -> Iterator[str]:
        bundle, file = self._bundle, evidence.source.file
        tables = {
            Signal.METRICS: bundle.metrics,
            Signal.SPANS: bundle.spans,
            Signal.LOGS: bundle.logs,
        }
        rows = tables.get(evidence.signal, bundle.records)
        cited = rows.filter(file=file)
        if lines := evidence.source.lines:
            cited = cited.filter(pl.col("line").is_in(lines))
        elif evidence.fields.get("change") != "stopped":
            cited = cited.filter((pl.col("time") - evidence.time).abs() <= SAME_TIME)
        if cited.is_empty():
            yield f"{file} has no {evidence.signal} at the place that is cited"
        # What is blamed on a node or a callee is measured on its tenants or its caller.
        fields = evidence.fields
        measured_on = {evidence.entity, fields.get("caller"), *fields.get("members", ())}
        is_renamed = bundle.snapshot or evidence.signal is Signal.PROBES
        is_own = not is_renamed and "calls to it" not in evidence.fact
        if is_own and measured_on.isdisjoint(cited["entity"]):
            yield f"the cited rows of {file} are not about {evidence.entity}"
        yield from self._misstated(evidence, rows, cited)

    def _misstated(
        self, evidence: Evidence, rows: pl.DataFrame, cited: pl.DataFrame
    ) -> Iterator[str]:
        """Its quotation or its figure. `rows` are all of its signal, and `cited` are its own."""
        file, fields = evidence.source.file, evidence.fields
        if quoted := _QUOTED.search(evidence.fact):
            yield from _unwritten(quoted[1], self._bundle.logs["message"], file)
        elif evidence.signal is Signal.METRICS and "metric" in fields:
            yield from _out_of_range(evidence, rows.filter(metric=fields["metric"]))
        elif evidence.signal is Signal.SPANS and "added_ms" in fields:
            spans = rows.filter(operation=fields["operation"])["duration_ms"]
            if not (spans >= fields["value"] - ROUNDING).any():
                yield f"no span of {fields['operation']} took as long as {evidence.observed}"
        elif evidence.signal in (Signal.LOGS, Signal.EVENTS) and evidence.observed is None:
            yield from _unwritten(evidence.fact, cited["message"], file)

    def _in_objects(self, evidence: Evidence) -> Iterator[str]:
        """An event is quoted, and a fact about objects names values that the objects hold."""
        if evidence.signal is Signal.EVENTS:
            yield from _unwritten(evidence.fact, pl.Series([self._objects]), "the cluster's files")
        for name in _OBJECT_FIELDS:
            if (value := evidence.fields.get(name)) and _plain(str(value)) not in self._objects:
                yield f"no object has the {name} {value}"

    @cached_property
    def _objects(self) -> str:
        names = filter(self._holds_objects, self._bundle.hashes)
        return _plain("".join(name + "".join(self._lines(name)) for name in names))

    def _holds_objects(self, name: str) -> bool:
        return self._bundle.formats.get(name) in (Format.KUBERNETES, Format.SYSTEMD)

    def _lines(self, name: str) -> list[str]:
        if name not in self._texts:
            with open_bundle(self._source) as listing:
                data = next(file for file in listing.files if file.name == name).read()
            self._texts[name] = data.decode(json.detect_encoding(data), "replace").split("\n")
        return self._texts[name]


def _unwritten(text: str, messages: pl.Series, where: str) -> Iterator[str]:
    written = messages.str.replace_all(_NOT_WORD.pattern, "").str.to_lowercase()
    for piece in text.split(MASK):
        if not written.str.contains(_plain(piece), literal=True).any():
            yield f"{where} does not say {piece[:LONGEST_SHOWN]!r}"


def _out_of_range(evidence: Evidence, samples: pl.DataFrame) -> Iterator[str]:
    """Its level is a sample of the series, or a rate between two."""
    level, value = evidence.fields["value"], pl.col("value")
    seconds = pl.col("time").diff().dt.total_seconds(fractional=True)
    rate = (pl.when(value.diff() < 0).then(value).otherwise(value.diff()) / seconds).over(
        "entity", "instance"
    )
    near = [(each - level).abs() <= ROUNDING * (1 + abs(level)) for each in (value, rate)]
    is_mean = "_sum" in evidence.fields["metric"] and not samples.is_empty()
    if not is_mean and not samples.sort("time").select(pl.any_horizontal(near).any()).item():
        yield f"{evidence.fields['metric']} never stood at {evidence.observed}"


def _plain(text: str) -> str:
    """Letters and digits alone, so that quoting, escapes and wrapped lines do not matter."""
    return _NOT_WORD.sub("", text).lower()
