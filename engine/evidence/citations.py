"""Reopens what a piece of evidence cites, without the detector or the rule that made it."""

import re
from dataclasses import dataclass

import polars as pl

from faultchain.core.events import Signal
from faultchain.core.redaction import MASK
from faultchain.engine.diagnosis import Evidence
from faultchain.telemetry.bundle.model import Bundle

_WORD = re.compile(r"[^\W\d_]{3,}")
# What is left of a word, or of a mask, where a quotation was cut.
_CUT = re.compile(r"\S*…\S*")


@dataclass(frozen=True, slots=True)
class CitedSources:
    """The rows of a bundle, by the files and lines that evidence names."""

    bundle: Bundle

    def contradiction(self, evidence: Evidence) -> str | None:
        """What the evidence says of its lines that they do not bear out."""
        source, bundle = evidence.source, self.bundle
        tables = {
            Signal.METRICS: bundle.metrics,
            Signal.SPANS: bundle.spans,
            Signal.LOGS: bundle.logs,
        }
        if evidence.signal not in tables or not source.lines:
            return None
        rows = tables[evidence.signal]
        rows = rows.filter(rows["line"] == source.lines[0]).filter(pl.col("file") == source.file)
        if rows.is_empty():
            return f"{source.file} has no {evidence.signal} at line {source.lines[0]}"
        is_summary = evidence.signal is Signal.LOGS and source.query
        if is_summary and (quoted := evidence.fields.get("error")):
            written = pl.concat([rows["message"], rows["fields"]]).str.join(" ").item()
            words = _WORD.findall(_CUT.sub(" ", quoted).replace(MASK, " "))
            if missing := [word for word in words if word not in written]:
                return f"line {source.lines[0]} of {source.file} does not say {missing[0]!r}"
        return None
