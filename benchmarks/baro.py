"""The peer: BARO, from the package `rcaeval`, on a bundle's metrics."""

import runpy
import time
from importlib.resources import files
from pathlib import Path

import pandas as pd
import polars as pl

from faultchain.core.frames import falls_in
from faultchain.telemetry.bundle.reader import read_bundle

_SEPARATOR = "\t"
# Importing its package would import every other method in it, and all that they need.
baro = runpy.run_path(str(files("RCAEval") / "e2e" / "baro.py"))["baro"]


def rank_with_baro(path: Path) -> tuple[str | None, float]:
    """The entity of its first series, and the seconds that its ranking alone took."""
    bundle = read_bundle(path)
    incident, time_column = bundle.incident, pl.col("time")
    assert incident.start and incident.end
    during = time_column.is_between(incident.start, incident.end)
    normal = time_column < incident.start
    if incident.baseline:
        normal |= falls_in(incident.baseline)
    wide = (
        bundle.metrics.filter(during | normal)
        .select("time", "value", series=pl.concat_str("entity", "metric", separator=_SEPARATOR))
        .pivot("series", index="time", aggregate_function="mean", sort_columns=True)
        .sort(during, "time")
        .fill_null(strategy="forward")
        .fill_null(0)
    )
    # BARO splits one table at one time, so rows are numbered, with the baseline first.
    first_abnormal = wide.select((~during).sum()).item()
    if first_abnormal in (0, wide.height):
        return None, 0
    table = pd.DataFrame(wide.with_columns(time=pl.int_range(pl.len())).to_dict(as_series=False))
    started = time.perf_counter()
    ranks = baro(table, inject_time=first_abnormal, dataset="any")["ranks"]
    seconds = time.perf_counter() - started
    return next((name.split(_SEPARATOR)[0] for name in ranks), None), seconds
