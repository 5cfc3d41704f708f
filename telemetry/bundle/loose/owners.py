"""Logs that several programs share, and in which each line says whose it is."""

from collections.abc import Sequence

import polars as pl

from faultchain.formats.logs.sample import Sample
from faultchain.graph.spelling import workload_of
from faultchain.telemetry.bundle.files import BundleFile

# `docker compose logs` and `kubectl logs --prefix`
_PREFIX = (
    r"^(?:\x1b\[[0-9;]*[A-Za-z]|[0-9T:.+-]+Z? )*"
    r"(?:([A-Za-z][0-9A-Za-z_.-]*)[-_][0-9]+ +(?:\x1b\[0m)?\||\[pod/([^/\] ]+)/)"
)
# A key that only some lines have names what a line is about, and not who wrote it.
_OWN_SHARE = 0.9
# What these say is about their host.
_OF_HOST = ["kernel", "systemd", "init"]


def _field(*path: str) -> pl.Expr:
    value = pl.col("fields").str.json_path_match("$" + "".join(f"['{key}']" for key in path))
    return pl.when(value.str.contains(r"^[^{\[]")).then(value)


def _program(program: pl.Expr, host: pl.Expr) -> pl.Expr:
    name = program.str.extract(r"([^/]+)$").str.strip_suffix(".service")
    return pl.when(name.is_in(_OF_HOST)).then(host).otherwise(name)


def with_owners(logs: pl.DataFrame, files: Sequence[tuple[BundleFile, Sample]]) -> pl.DataFrame:
    owners = {
        file.name: owner for file, sample in files if (owner := _owner(file, sample)) is not None
    }
    if not owners:
        return logs
    parts = logs.partition_by("file", as_dict=True, maintain_order=True)
    return pl.concat(
        rows.with_columns(entity=pl.coalesce(owners[file], "entity")) if file in owners else rows
        for (file,), rows in parts.items()
    )


def _owner(file: BundleFile, sample: Sample) -> pl.Expr | None:
    """What gives the entity of each of the file's records."""
    if 2 * sample.lines.str.contains(_PREFIX).sum() > len(sample.lines):
        return pl.lit(_prefixes(file)).gather(pl.col("line") - 1)
    journal = pl.coalesce(map(_field, ("CONTAINER_NAME", "UNIT", "SYSLOG_IDENTIFIER", "_COMM")))
    candidates = [
        *map(_field, ("entity", "service.name", "service_name", "service", "app", "application")),
        _field("service", "name"),
        _field("kubernetes", "container_name"),
        _program(journal, _field("_HOSTNAME")),
        _program(_field("program"), _field("host")),
    ]
    shares = sample.records.select(
        each.is_not_null().mean().alias(str(at)) for at, each in enumerate(candidates)
    ).row(0)
    return next(
        (e for e, share in zip(candidates, shares, strict=True) if share >= _OWN_SHARE), None
    )


def _prefixes(file: BundleFile) -> pl.Series:
    """The entity of each line of the file, where its prefix names one."""
    found = pl.read_lines(file.text()).to_series().str.extract_groups(_PREFIX).struct.unnest()
    workloads = {pod: workload_of(pod) or pod for pod in found["2"].drop_nulls().unique()}
    return found["1"].fill_null(found["2"].replace(workloads))
