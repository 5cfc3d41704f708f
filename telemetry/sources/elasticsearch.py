"""Log lines from Elasticsearch or OpenSearch."""

import math
from collections.abc import Mapping
from datetime import timedelta
from typing import Literal
from urllib.parse import quote

import polars as pl
from pydantic import Field

from faultchain.formats.responses.search import (
    CONTAINER_FIELDS,
    ENTITY_FIELDS,
    GENERIC_CONTAINERS,
    MESSAGE_FIELDS,
    POD_LABEL_FIELDS,
    TIME_FIELD,
    read_hits,
)
from faultchain.telemetry.sources.http import RESPONSE
from faultchain.telemetry.sources.log_store import LogStore, Session, Span
from faultchain.telemetry.sources.source import Deadline, Request, SourceError


class Elasticsearch(LogStore):
    """Reads log lines from Elasticsearch or OpenSearch."""

    tick = timedelta(milliseconds=1)

    type: Literal["elasticsearch", "opensearch"] = "opensearch"
    index: str = Field(default="logs-*", pattern=r"[^.]")
    time_field: str = TIME_FIELD
    entity_field: str | None = None
    """By default, the first of the usual ones that a document has."""
    message_field: str | None = None
    matchers: dict[str, str] = Field(default_factory=dict)
    """Fields that every document must have, such as a namespace."""

    def query(self, request: Request) -> str:
        """The index and the entities that are searched for, for the record."""
        names = ", ".join(map(self.name_of, request.entities))
        return f"{self.index}/_search where {self.entity_field or 'the service'} is one of {names}"

    def check(self, deadline: Deadline) -> str:
        """Reads the newest document. Raises `SourceError` if it has no time or no entity."""
        with self.connect(deadline) as api:
            newest = self._search(Session(api), [], backward=True, limit=1)
        for part, setting in (("time", "time_field"), ("entity", "entity_field")):
            if newest[part].has_nulls():
                raise SourceError(f"its newest document has no {part}. Set {setting}")
        return f"{self.index} has {'' if len(newest) else 'no '}documents"

    def page(self, session: Session, name: str, span: Span, limit: int) -> pl.DataFrame:
        """Up to `limit` of an entity's lines: the span's first, or its last if it runs backward."""
        start, end = (round(time.timestamp() * 1000) for time in (span.start, span.end))
        during = {"range": {self.time_field: {"gte": start, "lt": end, "format": "epoch_millis"}}}
        return self._search(session, [during, self._is_of(name)], span.backward, limit)

    def _is_of(self, name: str) -> Mapping[str, object]:
        named = _is(self._entity_fields, name)
        if self.entity_field:
            return named
        labelled = [_is(CONTAINER_FIELDS, *GENERIC_CONTAINERS), _is(POD_LABEL_FIELDS, name)]
        return _any_of([named, {"bool": {"filter": labelled}}])

    @property
    def _entity_fields(self) -> tuple[str, ...]:
        return (self.entity_field,) if self.entity_field else ENTITY_FIELDS

    def _search(
        self, session: Session, filters: list[Mapping[str, object]], backward: bool, limit: int
    ) -> pl.DataFrame:
        fixed = [_is((field,), value) for field, value in self.matchers.items()]
        # The types let indices that lack the field, or keep nanoseconds, be sorted with the rest.
        order = {"order": "desc" if backward else "asc"}
        order |= {"unmapped_type": "date", "numeric_type": "date"}
        body = {
            "size": limit,
            "query": {"bool": {"filter": [*filters, *fixed]}},
            "sort": [{self.time_field: order}],
            # The time as it was indexed, however the document spells it.
            "docvalue_fields": [
                {"field": self.time_field, "format": "strict_date_optional_time_nanos"}
            ],
            "track_total_hits": False,
            "timeout": f"{math.ceil(session.api.deadline.allowance())}s",
        }
        data = session.api.search(quote(self.index, safe="*,:"), body)
        messages = (self.message_field,) if self.message_field else MESSAGE_FIELDS
        hits = read_hits(
            RESPONSE, data, self.time_field, self._entity_fields, messages, session.names
        )
        if hits.problem:
            raise SourceError(hits.problem)
        return hits.lines


def _is(fields: tuple[str, ...], *values: str) -> Mapping[str, object]:
    """Terms have no syntax to escape. Dynamic mapping keeps a text's whole value in `.keyword`."""
    names = (field + part for field in fields for part in ("", ".keyword"))
    return _any_of([{"terms": {name: values}} for name in names])


def _any_of(queries: list[Mapping[str, object]]) -> Mapping[str, object]:
    return {"bool": {"should": queries, "minimum_should_match": 1}}
