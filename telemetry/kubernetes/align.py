"""A bundle as its snapshot sees it: under its names, and without leftovers."""

from dataclasses import replace
from datetime import timedelta

import polars as pl

from faultchain.core.frames import TIME
from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.kubernetes.snapshot import Snapshot

# A process that has just started fails to reach whatever has not started yet.
WARM_UP = timedelta(minutes=1)


def aligned_with(bundle: Bundle, snapshot: Snapshot) -> Bundle:
    """Names pods and services by their app."""
    names = {
        name: apps[0].name
        for (_, name), service in snapshot.services.items()
        if len(apps := snapshot.behind(service)) == 1
    }
    names |= {pod.name: app.name for app in snapshot.apps for pod in app.pods}
    names |= {app.name: app.name for app in snapshot.apps}
    entity = pl.col("entity").replace(names)

    anchor = bundle.incident.entity
    return replace(
        bundle,
        incident=replace(bundle.incident, entity=names.get(anchor or "", anchor)),
        edges=tuple(Edge(names.get(a, a), names.get(b, b), by) for a, b, by in bundle.edges),
        logs=bundle.logs.with_columns(entity),
        metrics=bundle.metrics.with_columns(entity),
        records=bundle.records.with_columns(entity),
    )


def without_leftovers(bundle: Bundle, snapshot: Snapshot) -> Bundle:
    """Drops the earlier runs and the start-up noise of apps that are healthy now."""
    settled = {
        app.name: min(starts) + WARM_UP
        for app in snapshot.apps
        if not snapshot.troubled(app)
        and (
            starts := [s.current.started for p in app.pods for s in p.statuses if s.current.started]
        )
    }
    since = pl.col("entity").replace_strict(settled, default=None, return_dtype=TIME)
    previous = pl.col("file").str.contains(".previous.", literal=True)
    leftover = since.is_not_null() & (previous | (pl.col("time") < since))
    return replace(bundle, logs=bundle.logs.filter(~leftover))
