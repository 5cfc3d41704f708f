"""Changes that show in the telemetry itself: a new version, a deploy log, a flag, a migration."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

import polars as pl

from faultchain.core.events import Event, Signal
from faultchain.core.frames import from_table, to_table
from faultchain.formats.logs.root_errors import headline

# A version that first shows this long after its entity did is new, and was not just quiet.
QUIET_START = timedelta(seconds=10)
# Records of one kind on one entity within this time tell of one change.
SAME_CHANGE = timedelta(minutes=3)
LONGEST_ROLLOUT = timedelta(minutes=15)
# A log that tells of more changes than this, of one kind, tells of a routine.
MOST_OF_A_KIND = 5

_VERSION = r"v?[0-9]+(?:\.[0-9]+)+[\w.-]*"
# The hash in a pod's name that its ReplicaSet gives it, in the alphabet that Kubernetes uses.
_REPLICA_SET = r"-([bcdf4-9]{8,10})-[a-z0-9]{5}$"
# The kind of change, a word that each of its lines has, and its pattern.
_LOGGED = (
    ("deploy", "eploy", rf"(?i)\bdeploy(?:ing|ed)\b.{{0,60}}?\b(?P<version>{_VERSION})"),
    (
        "flag",
        "lag",
        r"(?i)\bflags?\b.*(?:\b(?:true|false|enabled|disabled|changed|toggled|flipped)"
        r"|(?:turned |switched |to |[=>] ?)o(?:n|ff))\b",
    ),
    ("schema", "statement: ", r"(?i)statement: (?:BEGIN; ?)?(?:ALTER|DROP|CREATE|TRUNCATE) [A-Z]"),
    ("flush", "FLUSH", r"\bFLUSH(?:ALL|DB)\b"),
)


def implied_changes(
    logs: pl.DataFrame, requests: Sequence[pl.DataFrame], records: pl.DataFrame
) -> pl.DataFrame:
    """Those that `records` do not tell of already, as rows of the same shape."""
    told = from_table(records.filter(signal=Signal.CHANGES.value))
    found = [*_logged(logs), *(change for rows in requests for change in _new_versions(rows))]
    rollouts = [change for rows in requests for change in _new_replica_sets(rows)]
    new: list[Event] = []
    for change in sorted(found, key=lambda each: (each.time, each.entity, each.message)):
        if not any(_is_same(change, other) for other in (*told, *new)):
            new.append(change)
    # Any change to a Deployment replaces its pods, so another record says better what it was.
    for change in sorted(rollouts, key=lambda each: (each.time, each.entity, each.message)):
        if not any(_is_near(change, other, LONGEST_ROLLOUT) for other in (*told, *new)):
            new.append(change)
    return to_table(new)


def _is_near(change: Event, other: Event, within: timedelta) -> bool:
    return change.entity == other.entity and abs(change.time - other.time) <= within


def _is_same(change: Event, other: Event) -> bool:
    is_near = _is_near(change, other, SAME_CHANGE)
    version = change.fields.get("version")
    is_versions = version and version == other.fields.get("version")
    is_kinds = change.fields["kind"] == other.fields.get("kind")
    return (is_near and is_kinds) or (bool(is_versions) and change.entity == other.entity)


def _logged(logs: pl.DataFrame) -> Iterator[Event]:
    message = pl.col("message")
    # For so few clues, a pattern is several times as fast as `contains_any`.
    hopeful = logs.filter(message.str.contains("|".join(pl.escape_regex(e[1]) for e in _LOGGED)))
    hopeful = hopeful.filter(~message.str.contains("(?i)CREATE TEMP"))
    for kind, _, pattern in _LOGGED if len(hopeful) else ():
        rows = hopeful.filter(message.str.contains(pattern)).sort("time", "file", "line")
        rows = rows.filter(message.n_unique().over("entity") <= MOST_OF_A_KIND)
        rows = rows.unique(["entity", "message"], keep="first", maintain_order=True)
        versions = rows["message"].str.extract(pattern)
        for line, version in zip(from_table(rows), versions, strict=True):
            fields = {"kind": kind, **({"version": version} if version else {})}
            said = headline(line.message).rpartition("statement: ")[2]
            # The instance that tells of a change need not be the only one that it reached.
            told = replace(line, message=said, instance=None, level=None)
            yield replace(told, signal=Signal.CHANGES, name="change", fields=fields)


def _new_versions(requests: pl.DataFrame) -> Iterator[Event]:
    for version, first in _late_comers(requests.lazy(), "version", requests["version"]):
        yield replace(
            first,
            message=f"version {version} began to serve",
            query=f"entity = {first.entity}, version = {version}",
            fields={"kind": "deploy", "version": version, **first.fields},
        )


def _new_replica_sets(requests: pl.DataFrame) -> Iterator[Event]:
    if not requests["instance"].count():
        return
    pods = requests["instance"].drop_nulls().unique()
    hashes = pods.str.extract(_REPLICA_SET)
    # A rollout gives one name two hashes.
    names = pods.str.extract(f"(.*){_REPLICA_SET}")
    if (names + hashes).n_unique() == names.n_unique():
        return
    of_pod = pl.col("instance").replace_strict(pods, hashes, default=None, return_dtype=pl.String)
    for hash, first in _late_comers(requests.lazy().with_columns(hash=of_pod), "hash", hashes):
        yield replace(
            first,
            message=f"the pods of ReplicaSet {hash} began to serve",
            query=f"entity = {first.entity}, instance like *-{hash}-*",
            fields={"kind": "rollout", **first.fields},
        )


def _late_comers(requests: pl.LazyFrame, by: str, values: pl.Series) -> Iterator[tuple[str, Event]]:
    """Each value of that column that an entity first shows after another, and where it does."""
    if values.null_count() == len(values):
        return
    time = pl.col("time")
    firsts = (
        requests.drop_nulls(by)
        .group_by("entity", by)
        .agg(time.min(), pl.col("file", "line").min_by("time"), pl.col("instance").unique().sort())
        .filter(time > time.min().over("entity") + QUIET_START)
    )
    for row in firsts.collect(engine="in-memory").iter_rows(named=True):
        value, instances = row.pop(by), list(filter(None, row.pop("instance")))
        fields = {"instances": instances} if instances else {}
        yield value, Event(**row, signal=Signal.CHANGES, name="change", message="", fields=fields)
