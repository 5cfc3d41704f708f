"""Drain, in a time that grows no faster than its input."""

from collections.abc import Iterable
from typing import Any

from drain3.drain import Drain

# Lines that share this much of their words are one template. Drain's own default of 0.4 merges
# "connection opened" with "connection refused".
SIMILARITY = 0.7
# Drain compares a line with every template of its length and first word, and free text makes a
# template of each line. So only this many of the first are kept, and as many of the latest.
MOST_ALIKE = 50


class _BoundedDrain(Drain):  # type: ignore[misc]
    def fast_match(self, cluster_ids: list[int], *more: Any) -> Any:
        del cluster_ids[MOST_ALIKE:-MOST_ALIKE]
        return super().fast_match(cluster_ids, *more)


def mine(lines: Iterable[str]) -> list[str]:
    """The template of each line. The commonest lines should come first."""
    miner = _BoundedDrain(sim_th=SIMILARITY)
    clusters = [miner.add_log_message(line)[0] for line in lines]
    return [cluster.get_template() for cluster in clusters]
