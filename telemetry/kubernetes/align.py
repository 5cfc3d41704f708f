"""Fits a bundle to its snapshot: names pods by their app, and drops log lines of earlier runs."""

from dataclasses import replace
from datetime import datetime, timedelta

import polars as pl

from faultchain.core.frames import EVENT_SCHEMA, TIME, to_table
from faultchain.core.times import NO_DATE
from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.model import Bundle
from faultchain.telemetry.kubernetes.records import failure_records
from faultchain.telemetry.kubernetes.snapshot import Snapshot

# A process that has just started fails to reach whatever has not started yet.
WARM_UP = timedelta(minutes=1)


def aligned_with(bundle: Bundle, snapshot: Snapshot) -> Bundle:
    """Names pods and services by their app, and adds the snapshot's failures to the records."""
    cluster = snapshot.cluster
    if not (cluster.objects or cluster.events or snapshot.units):
        # It held nothing but logs, which have their own baseline.
        return replace(bundle, snapshot=None)
    if snapshot.time == NO_DATE and isinstance(last := bundle.logs["time"].max(), datetime):
        snapshot = Snapshot(cluster.dated(last), snapshot.units)
    failures = to_table(list(failure_records(snapshot))).select(*EVENT_SCHEMA)
    names = {
        name: apps[0].name
        for (_, name), service in snapshot.services.items()
        if len(apps := snapshot.behind(service)) == 1
    }
    names |= {pod.name: app.name for app in snapshot.apps for pod in app.pods}
    unsaved = (e.about for e in cluster.events if e.about.kind == "Pod")
    names |= {key.name: on for key in unsaved if isinstance(on := snapshot.owner_of(key), str)}
    names |= {app.name: app.name for app in snapshot.apps}
    entity = pl.col("entity").replace(names)

    anchor = bundle.incident.entity
    return replace(
        bundle,
        incident=replace(bundle.incident, entity=names.get(anchor or "", anchor)),
        edges=tuple(Edge(names.get(a, a), names.get(b, b), by) for a, b, by in bundle.edges),
        logs=bundle.logs.with_columns(entity),
        metrics=bundle.metrics.with_columns(entity),
        records=pl.concat([bundle.records.with_columns(entity), failures]),
        snapshot=snapshot,
    )


def without_leftovers(bundle: Bundle, snapshot: Snapshot) -> Bundle:
    """Drops the earlier runs and the start-up noise of apps that are healthy now."""
    settled = {
        app.name: min(starts) + WARM_UP
        for app in snapshot.apps
        if not snapshot.troubled(app)
        # Lines that were pasted below a description are what its author is asking about.
        and (snapshot.lists_pods or not snapshot.cluster.logs)
        and (
            starts := [s.current.started for p in app.pods for s in p.statuses if s.current.started]
        )
    }
    since = pl.col("entity").replace_strict(settled, default=None, return_dtype=TIME)
    previous = pl.col("file").str.contains(".previous.", literal=True)
    leftover = since.is_not_null() & (previous | (pl.col("time") < since))
    return replace(bundle, logs=bundle.logs.filter(~leftover))
