"""How far a long run has come. The stages say so here, and whoever watches is told."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Watcher(Protocol):
    def begin(self, stage: str, size: int | None) -> None: ...

    def advance(self, size: int) -> None: ...


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def begin(stage: str, size: int | None = None) -> None:
    """`size` is the bytes that the stage will read."""
    if (watcher := _watcher.get()) is not None:
        watcher.begin(stage, size)


def advance(size: int) -> None:
    if (watcher := _watcher.get()) is not None:
        watcher.advance(size)
