"""Time: one kind of window, and one way to spell a time and a duration for people."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of time that includes both of its ends."""

    start: datetime
    end: datetime

    def __contains__(self, time: datetime) -> bool:
        return self.start <= time <= self.end

    @property
    def length(self) -> timedelta:
        return self.end - self.start


def spell_time(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def spell_duration(length: timedelta) -> str:
    seconds = length.total_seconds()
    for unit, size in (("d", 86400), ("h", 3600), ("min", 60), ("s", 1)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds * 1000:.0f} ms"


def is_plausible(time: datetime) -> bool:
    """Go writes a time that was never set as the year 1, and a zone can push 9999 out of range."""
    return 1970 < time.year < 9999
