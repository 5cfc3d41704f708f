"""Raw log files as records. Small files are read together, and large ones a batch at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from faultchain.core.events import RAW_LINE
from faultchain.formats.json_columns import merge_objects
from faultchain.formats.logs.batches import count_lines, in_parallel, joined
from faultchain.formats.logs.folding import fold
from faultchain.formats.logs.levels import parse_levels
from faultchain.formats.logs.lines import IDS, as_written, read_lines, unwrap
from faultchain.formats.time.columns import read_clocks
from faultchain.formats.time.user_format import TimeFormat
from faultchain.formats.time.years import JOURNAL_HEADING, dated_by_messages

# Large enough that polars' cost for each call vanishes, small enough to leave memory to the result.
_BATCH_BYTES = 4 * 2**20
# Lines of one format are read faster than a mix, so this much text ends its batch with its file.
_WORTH_A_BATCH = 2**20
# A record that is longer than this is cut where a batch ends.
_CARRIED_LINES = 10_000


@dataclass(frozen=True, slots=True)
class _Piece:
    """Whole lines of one file."""

    source: int
    first_line: int
    count: int
    text: bytes


def read_logs(
    sources: Iterable[Iterable[bytes]],
    zone: str,
    time_format: TimeFormat | None = None,
    *,
    keep_raw: bool = False,
) -> pl.DataFrame | None:
    """The records of files that are given as blocks of bytes; `None` if they have no line.

    Each has its `source` (the file's position), `line`, `level`, `message`, `fields` and `IDS`.
    Its time is in `wall` and `zoned`, as `read_clocks` gives it, or else still in `stamp`. With
    `keep_raw` it also has its `RAW_LINE`.
    """
    parts: list[pl.DataFrame] = []
    carried = None
    for lines in in_parallel(
        lambda batch: _read_batch(batch, zone, time_format, keep_raw), _batches(sources)
    ):
        if carried is not None:
            lines, parts[-1] = pl.concat([carried, lines]), parts[-1].head(-1)
        records = fold(lines)
        if records.is_empty():
            continue
        parts.append(_kept(records))
        # The last record may go on in the next batch, so its lines are read again with that.
        last = records.row(-1, named=True)
        carried = lines.tail(_CARRIED_LINES).filter(
            pl.col("source") == last["source"], pl.col("line") >= last["line"]
        )
        if len(carried) == _CARRIED_LINES:
            carried = None
    return joined(parts) if parts else None


def _batches(sources: Iterable[Iterable[bytes]]) -> Iterator[list[_Piece]]:
    batch, size = [], 0
    for source, blocks in enumerate(sources):
        line = 1
        for data in _whole_lines(blocks):
            # One stray byte must not cost a log, so it becomes a replacement character.
            text = data if data.isascii() else _repaired(data)
            batch.append(_Piece(source, line, count_lines(text), text))
            line += batch[-1].count
            size += len(text)
            if size >= _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if size >= _WORTH_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _repaired(data: bytes) -> bytes:
    # A browser makes no-break spaces of the spaces that it must not collapse.
    return data.decode("utf-8-sig", "replace").replace("\xa0", " ").encode()


def _whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    unfinished: list[bytes] = []
    for block in blocks:
        if end := block.rfind(b"\n") + 1:
            yield b"".join([*unfinished, memoryview(block)[:end]])
            unfinished = []
        unfinished.append(block[end:])
    if any(unfinished):
        yield b"".join([*unfinished, b"\n"])


def _read_batch(
    batch: list[_Piece], zone: str, time_format: TimeFormat | None, keep_raw: bool
) -> pl.DataFrame:
    texts = pl.read_lines(b"".join(piece.text for piece in batch)).to_series()
    pieces = pl.DataFrame(
        [(piece.source, piece.first_line, piece.first_line + piece.count) for piece in batch],
        schema=dict.fromkeys(("source", "first", "end"), pl.UInt32),
        orient="row",
    )
    places = pieces.select("source", line=pl.int_ranges("first", "end", dtype=pl.UInt32))
    outer = unwrap(texts).hstack(places.explode("line", empty_as_null=False))
    outer = _rejoin(outer.hstack([as_written(texts, outer["text"])]) if keep_raw else outer)
    outer = outer.filter(pl.col("text").str.contains(r"[^ \t\r\x00]"))
    lines = _read_stated(outer["text"], time_format) if time_format else read_lines(outer["text"])
    # A runtime's time is preferred to the program's own, which often lacks its zone.
    stamps = outer["stamp"].fill_null(lines["stamp"])
    clocks = read_clocks(stamps, zone)
    lines = lines.with_columns(
        outer["source"],
        outer["line"],
        *clocks,
        *([outer[RAW_LINE]] if keep_raw else []),
        writer=outer["fields"],
        stamped=pl.col("stamp").is_not_null(),
        stamp=_unread(stamps, clocks["wall"]),
        level=pl.col("level").fill_null(parse_levels(outer["level"])),
        fields=merge_objects(outer["fields"], lines["fields"]),
    )
    if lines["stamp"].count():
        lines = lines.with_columns(wall=dated_by_messages(lines, outer["text"], zone))
        lines = lines.filter(~pl.col("message").str.contains(JOURNAL_HEADING))
    return lines.filter(pl.col("message") != "")


def _read_stated(texts: pl.Series, time_format: TimeFormat) -> pl.DataFrame:
    """As `read_lines`. A line that has a known stamp in another format keeps that."""
    leading, rest = time_format.cut_from(texts)
    lines = read_lines(rest)
    own = lines["stamp"]
    stamps = (leading, time_format.read(own), own, time_format.found_in(texts))
    return lines.with_columns(stamp=pl.coalesce(stamps))


def _unread(stamps: pl.Series, times: pl.Series) -> pl.Series:
    if times.null_count() == stamps.null_count():
        return stamps.clear(len(stamps))
    return stamps.set(times.is_not_null(), None)


def _rejoin(lines: pl.DataFrame) -> pl.DataFrame:
    """Puts together the long lines that a container runtime cut up."""
    if not lines["partial"].any():
        return lines
    goes_on = pl.col("partial").shift(fill_value=False) & (pl.col("source").diff() == 0)
    grouped = lines.group_by((~goes_on).cum_sum().alias("whole"), maintain_order=True)
    texts = [name for name in ("text", RAW_LINE) if name in lines]
    return grouped.agg(pl.col(texts).str.join(""), pl.exclude(texts).first())


def _kept(records: pl.DataFrame) -> pl.DataFrame:
    message = pl.col("message").str.strip_chars_start()
    raw = [RAW_LINE] if RAW_LINE in records else []
    return records.select(
        "source", "line", "wall", "zoned", "stamp", "level", message, "fields", *IDS, *raw
    )
