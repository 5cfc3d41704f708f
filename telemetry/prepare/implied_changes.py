"""Changes that show in the telemetry itself: a new version, a deploy log, a flag, a migration."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

import polars as pl

from faultchain.core.events import Event, Signal
from faultchain.core.frames import from_table, to_table
from faultchain.core.redaction import redact
from faultchain.formats.logs.root_errors import headline

# A version that first shows this long after its entity did is new, and was not just quiet.
QUIET_START = timedelta(seconds=10)
# Records of one kind on one entity within this time tell of one change.
SAME_CHANGE = timedelta(minutes=3)
# A log that tells of more changes than this, of one kind, tells of a routine.
MOST_OF_A_KIND = 5

_VERSION = r"v?[0-9]+(?:\.[0-9]+)+[\w.-]*"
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
    new: list[Event] = []
    for change in sorted(found, key=lambda each: (each.time, each.entity, each.message)):
        if not any(_is_same(change, other) for other in (*told, *new)):
            new.append(change)
    return to_table(new)


def _is_same(change: Event, other: Event) -> bool:
    is_near = change.entity == other.entity and abs(change.time - other.time) <= SAME_CHANGE
    version = change.fields.get("version")
    is_versions = version and version == other.fields.get("version")
    is_kinds = change.fields["kind"] == other.fields.get("kind")
    return (is_near and is_kinds) or (bool(is_versions) and change.entity == other.entity)


def _logged(logs: pl.DataFrame) -> Iterator[Event]:
    message = pl.col("message")
    hopeful = logs.filter(message.str.contains_any([clue for _, clue, _ in _LOGGED]))
    hopeful = hopeful.filter(~message.str.contains("(?i)CREATE TEMP"))
    for kind, _, pattern in _LOGGED if len(hopeful) else ():
        rows = hopeful.filter(message.str.contains(pattern)).sort("time", "file", "line")
        rows = rows.filter(message.n_unique().over("entity") <= MOST_OF_A_KIND)
        rows = rows.unique(["entity", "message"], keep="first", maintain_order=True)
        versions = rows["message"].str.extract(pattern)
        for line, version in zip(from_table(rows), versions, strict=True):
            fields = {"kind": kind, **({"version": version} if version else {})}
            said = redact(headline(line.message).rpartition("statement: ")[2])
            # The instance that tells of a change need not be the only one that it reached.
            told = replace(line, message=said, instance=None, level=None)
            yield replace(told, signal=Signal.CHANGES, name="change", fields=fields)


def _new_versions(requests: pl.DataFrame) -> Iterator[Event]:
    if requests["version"].null_count() == len(requests):
        return
    time = pl.col("time")
    firsts = (
        requests.lazy()
        .drop_nulls("version")
        .group_by("entity", "version")
        .agg(time.min(), pl.col("file", "line").min_by("time"))
        .filter(time > time.min().over("entity") + QUIET_START)
    )
    for entity, version, first, file, line in firsts.collect(engine="in-memory").iter_rows():
        yield Event(
            time=first,
            entity=entity,
            signal=Signal.CHANGES,
            name="change",
            message=f"version {version} began to serve",
            file=file,
            line=line,
            query=f"entity = {entity}, version = {version}",
            fields={"kind": "deploy", "version": version},
        )
