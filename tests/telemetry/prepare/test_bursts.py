import polars as pl
import pytest

from faultchain.telemetry.prepare.bursts import find_bursts
from tests.shop import at
from tests.telemetry.recording import observe


@pytest.mark.parametrize(
    ("pattern", "slow_ms", "starts"),
    [
        ("......####" * 3, 900, [50, 150, 250]),
        ("......####" * 3, 50, []),
        ("....#" * 6, 900, []),
        ("." * 15 + "#" * 15, 900, []),
    ],
    ids=["bursts", "mild", "spikes", "step"],
)
def test_bursts_are_slow_stretches_that_recur(pattern, slow_ms, starts):
    rows = [
        {"time": at(10 * step), "entity": "till", "latency_ms": slow_ms if mark == "#" else 20}
        for step, mark in enumerate(pattern)
    ]
    bursts = find_bursts(observe(metrics=pl.DataFrame(rows)).signals)
    assert [(each.start, each.end) for each in bursts] == [(at(s), at(s + 40)) for s in starts]
