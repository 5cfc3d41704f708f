"""One planned read of a source. Whatever the source does, it ends in time, with an observation."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime
from threading import Thread
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field, InstanceOf

from faultchain.core.errors import FaultchainError
from faultchain.core.observations import Observation
from faultchain.engine.live.plans import TOOLS, Tool
from faultchain.telemetry.sources.saving import to_files
from faultchain.telemetry.sources.source import Deadline, Reading, Request, Source, SourceError

# A source stops asking at its deadline, and has this long to hand over what it has by then.
GRACE_S = 0.5
# Of one call. A source that fails each of its queries alike need not say so for all.
MOST_GAPS = 6
# Of one call. More would make a query too long for a URL, and too slow for the deadline.
MOST_ENTITIES = 25

CHALLENGE_ROUNDS = 2

T = TypeVar("T")


class LiveStep(BaseModel):
    """One planned read: a source, and the entities to ask it about."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    id: str = Field(pattern=r"^o[0-9]+$")
    name: str
    """The source's, in the config file."""
    source: InstanceOf[Source]
    entities: tuple[str, ...] = Field(min_length=1, max_length=MOST_ENTITIES)
    """Resolved names."""
    left_out: int = 0
    """How many more entities could matter, and will not be read."""
    round: int = Field(ge=0, le=CHALLENGE_ROUNDS)

    @property
    def tool(self) -> Tool:
        """The kind of read that its source offers."""
        return TOOLS[self.source.tool]


def call(step: LiveStep, request: Request) -> tuple[Observation, dict[str, bytes]]:
    """Reads a step's source, and returns the observation and the files that hold its data. A
    failure becomes the observation's `error`.
    """
    source, tool = step.source, step.tool
    began, started = datetime.now(UTC), time.monotonic()
    deadline = Deadline.after(min(source.timeout, request.deadline.left))
    request = replace(request, entities=step.entities, deadline=deadline)
    reading, error = Reading(), None
    try:
        reading = within(deadline, lambda: source.fetch(request))
    except SourceError as failure:
        error = source.safe(str(failure))
    gaps = list(dict.fromkeys(map(source.safe, reading.gaps)))
    if len(gaps) > MOST_GAPS:
        gaps[MOST_GAPS - 1 :] = [f"It had {len(gaps) - MOST_GAPS + 1} more problems"]
    if step.left_out:
        gaps.append(f"{step.left_out} entities further from the symptom were not read")
    lines = [data.count(b"\n") for data in reading.files.values()]
    observation = Observation(
        id=step.id,
        source=step.name,
        query="\n".join(reading.asked) or source.query(request),
        intent=tool.intent,
        tests=tool.tests,
        entities=() if tool.follows_calls else step.entities,
        round=step.round,
        day_before=None if tool.only_now else request.day_before,
        time=began,
        duration_ms=round(1000 * (time.monotonic() - started)),
        rows=sum(lines) + sum(map(len, reading.tables.values())),
        error=error,
        gaps=tuple(gaps),
        cuts=tuple(reading.cuts),
    )
    return observation, to_files(reading, step.id, source.secrets())


def within(deadline: Deadline, work: Callable[[], T]) -> T:
    """Runs `work` until the deadline, and raises only `SourceError`. A name lookup or a dead mount
    heeds no timeout, so it runs on a thread that can be left behind.
    """
    if not deadline.left:
        raise SourceError("the deadline had passed")
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except FaultchainError as error:
            result.set_exception(SourceError(str(error)))
        # One source must not end the investigation. The text may hold anything, so it is dropped.
        except Exception as error:
            result.set_exception(SourceError(f"reading it raised {type(error).__name__}"))

    Thread(target=run, daemon=True).start()
    try:
        return result.result(deadline.left + GRACE_S)
    except TimeoutError:
        raise SourceError("it did not answer in time") from None
