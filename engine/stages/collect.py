"""Collect: a bundle's observations, in the shapes that detectors read."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import polars as pl

from faultchain.core.errors import InputError
from faultchain.core.metric_kinds import MetricKinds
from faultchain.core.times import Window
from faultchain.graph.topology import Topology
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.detectors.steps import with_runs
from faultchain.telemetry.kubernetes.align import aligned_with, without_leftovers
from faultchain.telemetry.prepare.call_tree import call_edges, to_call_tree
from faultchain.telemetry.prepare.coverage import find_coverage
from faultchain.telemetry.prepare.log_templates import with_templates
from faultchain.telemetry.prepare.onset import find_periods
from faultchain.telemetry.prepare.periods import Periods
from faultchain.telemetry.prepare.series import Series, to_series


@dataclass(frozen=True, slots=True)
class Observations:
    bundle: Bundle
    series: Series
    tree: pl.DataFrame
    """The call tree, with `during`."""
    lines: pl.DataFrame
    """The logs, with templates, runs and `during`."""
    topology: Topology
    coverage: pl.DataFrame
    recorded: Window
    """From the first row of any signal to the last."""
    periods: Periods

    def recorded_for(self, signal: str) -> set[str]:
        return set(self.coverage["entity"].filter(self.coverage["signal"] == str(signal)))

    def within(self, incident: Window) -> "Observations":
        """The same, with the incident at another time."""
        if incident == self.periods.incident:
            return self
        periods = replace(self.periods, incident=incident)
        tree = self.tree.with_columns(periods.during(self.bundle.spans))
        lines = self.lines.with_columns(periods.during(self.bundle.logs))
        return replace(self, tree=tree, lines=lines, periods=periods)


def collect(bundle: Bundle, kinds: MetricKinds) -> Observations:
    if bundle.snapshot:
        bundle = aligned_with(bundle, bundle.snapshot)
    with ThreadPoolExecutor(1) as beside:
        call_tree = beside.submit(to_call_tree, bundle.spans)
        series = to_series(bundle.metrics, kinds)
        coverage = find_coverage(bundle, series)
        if coverage.is_empty():
            problem = "Nothing in it can be measured: a counter needs two samples."
            raise InputError(bundle.name, problem, "Export a longer time, or add spans or logs.")
        if bundle.snapshot:
            bundle = without_leftovers(bundle, bundle.snapshot)
        recorded = Window(*coverage.select(pl.min("start"), pl.max("end")).row(0))
        periods = find_periods(bundle, series, recorded)
        tree = call_tree.result().with_columns(periods.during(bundle.spans))
    topology = Topology([*bundle.edges, *call_edges(tree)])
    lines = with_templates(with_runs(bundle.logs.with_columns(periods.during(bundle.logs)), tree))
    return Observations(bundle, series, tree, lines, topology, coverage, recorded, periods)
