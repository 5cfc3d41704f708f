"""Reading a log store a page at a time, outwards from the onset.

What is read is one unbroken stretch, so a line that is not in it was not written then. Pages are
joined by time, which needs no cursor or snapshot on the server.
"""

from abc import abstractmethod
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import ClassVar

import polars as pl
from pydantic import Field

from faultchain.core.errors import FaultchainError
from faultchain.core.observations import Cut
from faultchain.core.times import spell_time
from faultchain.telemetry.sources.http import PARALLEL_REQUESTS, Api, HttpSource
from faultchain.telemetry.sources.source import Reading, Request, SourceError

# A day earlier is only a fallback baseline, and is read to this share of the limit.
DAY_BEFORE_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of time to read. It includes its start and not its end, as Loki's ranges do."""

    start: datetime
    end: datetime
    backward: bool = False


@dataclass(frozen=True, slots=True)
class Session:
    """What all the pages of one fetch share."""

    api: Api
    names: frozenset[str] = frozenset()
    """Of all the entities that it is for, as the store calls them."""
    warnings: set[str] = field(default_factory=set)
    """What the store said beside its lines. Each becomes a gap."""


@dataclass(frozen=True, slots=True)
class _Stretch:
    pages: list[pl.DataFrame]
    reached: datetime
    stopped: str | None = None
    """Why it is short."""


class LogStore(HttpSource):
    """A log server that is read a page at a time, outwards from the incident's onset."""

    tool = "logs"
    tick: ClassVar[timedelta]
    """The least difference in time that its queries can express."""

    page_size: int = Field(default=5000, ge=2, le=10_000)
    """Loki refuses more than 5,000 by default, and Elasticsearch more than 10,000."""
    most_lines: int = Field(default=20_000, ge=2, le=1_000_000)
    """Of one entity, on each side of the onset."""

    @abstractmethod
    def page(self, session: Session, name: str, span: Span, limit: int) -> pl.DataFrame:
        """The first lines of the span, or the last, with at least `time` and `entity`."""

    def fetch(self, request: Request) -> Reading:
        """Each entity's lines on both sides of the onset. A log that is cut short leaves a gap."""
        start, onset, end = map(
            self._floor, (request.window.start, request.onset, request.window.end + self.tick)
        )
        spans = [(Span(start, onset, True), self.most_lines), (Span(onset, end), self.most_lines)]
        if earlier := request.day_before:
            span = Span(self._floor(earlier.start), self._floor(earlier.end))
            spans.append((span, max(int(self.most_lines * DAY_BEFORE_SHARE), 2)))
        reading, parts = Reading(), []
        with self.connect(request.deadline) as api, ThreadPoolExecutor(PARALLEL_REQUESTS) as pool:
            session = Session(api, frozenset(map(self.name_of, request.entities)))
            calls = {
                entity: [pool.submit(self._read, session, self.name_of(entity), *s) for s in spans]
                for entity in request.entities
            }
            for entity, own in calls.items():
                before, after, *_ = stretches = [call.result() for call in own]
                pages = [page for stretch in stretches for page in stretch.pages]
                # A search of analysed text also finds `orders-db` for `orders`.
                is_own = pl.col("entity") == self.name_of(entity)
                parts += [page.filter(is_own).with_columns(entity=pl.lit(entity)) for page in pages]
                why = after.stopped or before.stopped
                if why and before.reached == after.reached:
                    reading.gaps.append(f"The log of {entity} was not read: {why}")
                elif why:
                    reading.cuts.append(cut := Cut(entity, before.reached, after.reached))
                    reading.gaps.append(cut_short(cut, why))
        reading.gaps += [f"It warned: {self.safe(each)}" for each in sorted(session.warnings)]
        if not parts:
            raise SourceError(why or "it was asked for no time")
        reading.tables["logs"] = pl.concat(parts).sort("entity", "time", maintain_order=True)
        return reading

    def _read(self, session: Session, name: str, span: Span, most: int) -> _Stretch:
        pages: list[pl.DataFrame] = []
        limit = min(self.page_size, most)
        while span.start < span.end:
            reached = span.end if span.backward else span.start
            if pages and sum(map(len, pages)) + limit > most:
                return _Stretch(pages, reached, f"it has more than {most:,} lines")
            try:
                page = self.page(session, name, span, limit)
            except FaultchainError as error:
                return _Stretch(pages, reached, str(error))
            if len(page) < limit:
                pages.append(page)
                break
            # The page may end among lines of one moment, so the next begins with all of those.
            times = page["time"].dt.truncate(self.tick)
            edge = times.min() if span.backward else times.max()
            if not isinstance(edge, datetime) or times.n_unique() == 1:
                return _Stretch(pages, reached, f"{limit:,} of its lines have the same time")
            pages.append(page.filter(times != edge))
            span = (
                Span(span.start, edge + self.tick, True) if span.backward else Span(edge, span.end)
            )
        return _Stretch(pages, span.start if span.backward else span.end)

    def _floor(self, time: datetime) -> datetime:
        return time - timedelta(microseconds=time.microsecond) % self.tick


def cut_short(cut: Cut, why: str) -> str:
    """The gap that says which stretch of an entity's log was read, and why no more."""
    read = f"from {spell_time(cut.start)} to {spell_time(cut.end)}"
    return f"The log of {cut.entity} was read only {read}: {why}"
