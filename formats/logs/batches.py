"""Runs batches of lines side by side, since polars gives each text expression only one core."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

import numpy as np
import polars as pl

Batch = TypeVar("Batch")

# Each batch under way holds about ten times its text in memory.
_MAX_THREADS = 4
# Enough that polars' cost for each call vanishes.
_BATCH_ROWS = 100_000


def in_parallel(
    read: Callable[[Batch], pl.DataFrame], batches: Iterable[Batch]
) -> Iterator[pl.DataFrame]:
    """As `map`. Unlike `Executor.map`, it takes a batch only when a thread is about to be free."""
    rest = iter(batches)
    first = list(islice(rest, 2))
    if len(first) < 2:
        yield from map(read, first)
        return
    threads = min(pl.thread_pool_size(), _MAX_THREADS)
    running: deque[Future[pl.DataFrame]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for batch in chain(first, rest):
            running.append(pool.submit(read, batch))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def in_slices(read: Callable[[pl.DataFrame], pl.DataFrame], rows: pl.DataFrame) -> pl.DataFrame:
    """As `read(rows)`, where no row depends on another. What it makes on the way stays small."""
    starts = range(0, max(len(rows), 1), _BATCH_ROWS)
    return joined(list(in_parallel(read, (rows.slice(start, _BATCH_ROWS) for start in starts))))


def count_lines(text: bytes) -> int:
    """The line breaks: five times as fast as `bytes.count`, and other threads run meanwhile."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))


def joined(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """The parts end to end, which empties the list.

    One column is copied at a time and an empty one not at all, or memory would hold all twice.
    """
    if len(parts) == 1:
        return parts.pop()
    rows = pl.concat(parts)
    parts.clear()
    columns = []
    for name in rows.columns:
        column = rows.drop_in_place(name)
        empty = column.null_count() == len(column)
        columns.append(column.clear(len(column)) if empty else column.rechunk())
    return pl.DataFrame(columns)
