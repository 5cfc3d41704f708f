"""Log lines from Loki."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from string import Template
from typing import Literal

import polars as pl
from pydantic import Field

from faultchain.core.times import EPOCH
from faultchain.formats.responses.loki import read_streams
from faultchain.telemetry.sources.http import RESPONSE, Api, Label, matchers, quoted
from faultchain.telemetry.sources.log_store import LogStore, Session, Span
from faultchain.telemetry.sources.source import Deadline, Request

# How far back a check looks for a line: any busy system has written one.
RECENT = timedelta(minutes=15)


class Loki(LogStore):
    """Reads log lines from Grafana Loki."""

    tick = timedelta(microseconds=1)

    type: Literal["loki"] = "loki"
    label: Label = "service_name"
    """The label whose value is the entity. Loki 3 gives every stream this one."""
    matchers: dict[Label, str] = Field(default_factory=dict)
    selector: str = Field(default="{$label=$entity$matchers}", pattern=r"\$\{?entity")
    """LogQL, in which `$entity` is the name as a quoted string."""

    def query(self, request: Request) -> str:
        """The LogQL selector of each entity, for the record."""
        return "; ".join(self._selector(self.name_of(entity)) for entity in request.entities)

    def check(self, deadline: Deadline) -> str:
        """Asks for one line, and says whether any recent one has the configured label."""
        end = datetime.now(UTC)
        any_stream = f'{{{self.label}=~".+"{matchers(self.matchers)}}}'
        with self.connect(deadline) as api:
            lines = _query_range(Session(api), any_stream, Span(end - RECENT, end, True), 1)
        return f"it has {'' if len(lines) else 'no '}recent lines with the label {self.label}"

    @contextmanager
    def connect(self, deadline: Deadline) -> Iterator[Api]:
        """Opens a client that asks Loki to keep each line's metadata apart from its stream's
        labels.
        """
        with super().connect(deadline) as api:
            # Or a line's structured metadata could not be told from its stream's labels.
            api.client.headers["X-Loki-Response-Encoding-Flags"] = "categorize-labels"
            yield api

    def page(self, session: Session, name: str, span: Span, limit: int) -> pl.DataFrame:
        """Up to `limit` of an entity's lines: the span's first, or its last if it runs backward."""
        return _query_range(session, self._selector(name), span, limit).with_columns(
            entity=pl.lit(name)
        )

    def _selector(self, name: str) -> str:
        values = {"label": self.label, "entity": quoted(name), "matchers": matchers(self.matchers)}
        return Template(self.selector).safe_substitute(values)


def _query_range(session: Session, query: str, span: Span, limit: int) -> pl.DataFrame:
    start, end = ((time - EPOCH) // Loki.tick * 1000 for time in (span.start, span.end))
    direction = "backward" if span.backward else "forward"
    data = session.api.get(
        "loki/api/v1/query_range",
        {"query": query, "start": start, "end": end, "limit": limit, "direction": direction},
    )
    return read_streams(RESPONSE, data, warnings=session.warnings).sort("time", maintain_order=True)
