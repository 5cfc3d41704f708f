"""The record of one read of a live source."""

from dataclasses import dataclass
from datetime import datetime

from faultchain.core.documented import Documented
from faultchain.core.times import Window

FILE_NAME = "observations.jsonl"
"""Where a bundle keeps them."""


@dataclass(frozen=True, slots=True)
class Cut:
    """An entity's log went past a limit. Only this stretch of it was read in full."""

    entity: str
    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation(Documented):
    """One read of a live source: what was asked and why, and what came back."""

    id: str
    source: str
    query: str
    intent: str
    """The question about the cause that the read was to answer."""
    tests: tuple[str, ...] = ()
    """The mechanisms that it may speak for or against. With none listed, any."""
    entities: tuple[str, ...] = ()
    """The entities whose rows it may bring. With none listed, any."""
    round: int = 0
    """The round of the challenge that asked for it; 0 for a step of the plan."""
    day_before: Window | None = None
    """The second baseline that it fetched."""
    time: datetime
    duration_ms: int = 0
    rows: int = 0
    files: tuple[str, ...] = ()
    """Where the bundle keeps what it returned."""
    fingerprint: str | None = None
    """The SHA-256 of what it returned."""
    error: str | None = None
    gaps: tuple[str, ...] = ()
    """What it could not read, though it did not fail."""
    cuts: tuple[Cut, ...] = ()
