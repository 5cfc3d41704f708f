"""Data stores that are asked for their own state, which they tell as events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

import polars as pl

from faultchain.telemetry.sources.source import Reading, Secret, Source, SourceError

# Clients come and go, so a server that turns some away is seldom seen with no place left.
FULL_SHARE = 0.95


@dataclass(frozen=True, slots=True)
class StoreFact:
    """One thing that a data store says of its own state, which becomes an event."""

    time: datetime
    name: str
    message: str
    fields: Mapping[str, object] = field(default_factory=dict)


class Store(Source):
    """A database or a cache that is asked for its own state."""

    system: ClassVar[str]

    entity: str
    url: Secret
    password: Secret = ""

    def covers(self, entity: str) -> bool:
        """Whether the entity is this store."""
        return entity == self.entity

    def reading(self, facts: Iterable[StoreFact], gaps: Iterable[str] = ()) -> Reading:
        """The facts as a reading, with one event for each on this store's entity."""
        # The fields by which the rules' vocabulary knows a server's own word.
        shared = {"entity": self.entity, "db_system": self.system, "said_by": "server"}
        rows = [
            {"time": fact.time, "name": fact.name, "message": fact.message, **shared, **fact.fields}
            for fact in facts
        ]
        return Reading({"events": pl.from_dicts(rows, infer_schema_length=None)}, gaps=list(gaps))

    def connections(self, now: datetime, used: int, limit: int) -> StoreFact:
        """A fact on how many connections are in use: at the limit from 95%, or else with room."""
        name = "at_connection_limit" if used >= FULL_SHARE * limit else "connections_to_spare"
        message = f"{used} of the {limit} connections that it allows are in use"
        return StoreFact(now, name, message, {"used": used, "limit": limit})

    def turned_away(self, now: datetime, error: SourceError) -> Reading:
        """The reading for a store that refused a connection for lack of room, which is itself a
        fact.
        """
        fact = StoreFact(now, "at_connection_limit", f"It turned a new connection away: {error}")
        return self.reading([fact], ["Its state was not read: it has no connection to spare"])


def missing_extra(package: str, extra: str) -> SourceError:
    """The error for a driver that is not installed, with the command that installs it."""
    return SourceError(f"{package} is not installed. Run: pip install 'faultchain[{extra}]'")
