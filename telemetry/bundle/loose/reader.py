"""Reads the files that were known by their content. One that cannot be read is a gap."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import polars as pl

from faultchain.core.errors import InputError
from faultchain.core.given import STANDARD_INPUT
from faultchain.formats.logs.sample import Sample, program_of
from faultchain.formats.responses.grafana import panel_title
from faultchain.formats.tables.table import Table
from faultchain.telemetry.bundle.edges import peer_edges
from faultchain.telemetry.bundle.files import BundleFile
from faultchain.telemetry.bundle.inbox import Inbox, table_named_by
from faultchain.telemetry.bundle.logs import LogSource, RawLog
from faultchain.telemetry.bundle.loose import owners
from faultchain.telemetry.bundle.loose.exports import read_export
from faultchain.telemetry.bundle.loose.names import named_by, stem_of
from faultchain.telemetry.bundle.loose.recognise import Format
from faultchain.telemetry.bundle.loose.series import Unnamed, read_columns
from faultchain.telemetry.bundle.loose.tables import SERIES, holds_table, read_any_table, read_list
from faultchain.telemetry.bundle.model import Bundle, Incident
from faultchain.telemetry.bundle.parts import Parts

_TABLES = (Format.TABLE, Format.GRAFANA)
_ERROR_PARTS = ("error", "stack")


class Loose:
    """Reads all but logs and series at once. Those are named by the entities of the rest."""

    def __init__(self, inbox: Inbox, incident: Incident, parts: Parts) -> None:
        self._inbox, self._incident, self._parts = inbox, incident, parts
        self._logs: list[tuple[BundleFile, Sample]] = []
        self._series: list[tuple[BundleFile, Unnamed | Table]] = []
        self._guessed: set[str] = set()
        for file, format in sorted(inbox.loose, key=lambda each: list(Format).index(each[1])):
            with self._noting(file):
                self._read(file, format)

    def raw_logs(self) -> list[RawLog]:
        return [
            RawLog(
                file.name,
                LogSource(self._owner(file), previous=".previous" in file.name),
                file.text_blocks,
            )
            for file, _ in self._logs
        ]

    def read_series(self) -> None:
        for file, series in self._series:
            with self._noting(file):
                if isinstance(series, Unnamed):
                    title = panel_title(stem_of(file.name))
                    series = _as_table(file, series.named(title, self._parts.known(), file.entity))
                self._add(file, "metrics", series)

    def with_owners(self, bundle: Bundle) -> Bundle:
        """Gives the lines of a shared log their own entities, and a lone file the incident's."""
        shared = [(file, sample) for file, sample in self._logs if not file.entity]
        logs = owners.with_owners(bundle.logs, shared)
        bundle = replace(bundle, logs=logs)
        entities = {name for table in bundle.tables for name in table["entity"].unique()}
        own = set(logs.filter(pl.col("file").is_in([file.name for file, _ in shared]))["entity"])
        guessed, wanted = (self._guessed | own) & entities, self._incident.entity
        is_placed = bundle.snapshot or any(wanted in edge[:2] for edge in bundle.edges)
        if not wanted or wanted in entities or is_placed or len(guessed) != 1:
            return bundle
        renamed = pl.col("entity").replace(guessed.pop(), wanted)
        metrics, spans, logs, records = (table.with_columns(renamed) for table in bundle.tables)
        return replace(bundle, metrics=metrics, spans=spans, logs=logs, records=records)

    def _read(self, file: BundleFile, format: Format) -> None:
        if format is Format.LOG:
            self._read_lines(file)
        elif format is Format.JSON:
            self._add_table(
                file,
                *read_list(file.name, file.text(), table_named_by(file.name), self._inbox.notes),
            )
        elif format in _TABLES:
            named = table_named_by(file.name) if format is Format.TABLE else None
            self._add_table(file, *read_any_table(file.name, file.read(), named))
        else:
            found = list(read_export(format, file.name, file.text(), self._inbox.notes))
            filled = [each for each in found if isinstance(each, Unnamed) or len(each[1])]
            if not filled:
                raise InputError(file.name, f"This {format} has no records.")
            for each in filled:
                if isinstance(each, Unnamed):
                    self._series.append((file, each))
                else:
                    self._add(file, each[0], _as_table(file, each[1]))

    def _read_lines(self, file: BundleFile) -> None:
        named, head = table_named_by(file.name), file.head()
        if holds_table(head, named):
            self._add_table(file, *read_list(file.name, file.text(), named, self._inbox.notes))
        elif sample := Sample.of(head):
            self._inbox.formats[file.name] = sample.format
            self._logs.append((file, sample))

    def _add_table(self, file: BundleFile, kind: str, table: Table) -> None:
        if kind == SERIES:
            self._series.append((file, read_columns(table, self._parts.zone)))
            self._inbox.notes += table.gaps
        elif kind == "metrics":
            self._series.append((file, table))
        else:
            self._add(file, kind, table)

    def _add(self, file: BundleFile, kind: str, table: Table) -> None:
        names_own = kind == "topology" or (kind == "metrics" and "value" not in table)
        if not names_own and (entities := table.text("entity")).has_nulls():
            table.rows = table.rows.with_columns(entity=entities.fill_null(self._owner(file)))
            table.labels = {"entity": "entity", **table.labels}
        self._parts.add(kind, [table])
        self._parts.edges += peer_edges(table.rows) if "peer" in table else []
        self._inbox.notes += table.gaps

    def _owner(self, file: BundleFile) -> str:
        """Whose the rows are that do not say."""
        if file.entity:
            return file.entity
        program = program_of(self._inbox.formats[file.name])
        named = named_by(panel_title(file.name), self._parts.known())
        if file.name.startswith(STANDARD_INPUT):
            named = self._incident.entity
        owner = named or program or self._incident.entity or stem_of(file.name)
        self._guessed.add(owner)
        return owner

    @contextmanager
    def _noting(self, file: BundleFile) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            # What is wrong with the whole bundle, such as its size, is no gap.
            if not error.place.startswith(file.name):
                raise
            self._inbox.notes.append(str(error))


def _as_table(file: BundleFile, rows: pl.DataFrame) -> Table:
    labels = {name: name for name in rows.columns if name != "line"}
    further = [name for name in _ERROR_PARTS if name in labels]
    return Table(file.name, rows, labels, further, rows["line"])
