"""Log files on this machine. A large one is searched by time, and not read through."""

import glob
import gzip
import io
import json
import os
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

import polars as pl
from pydantic import BeforeValidator, Field

from faultchain.core.frames import TIME, falls_in
from faultchain.core.observations import Cut
from faultchain.formats.logs.reader import read_logs
from faultchain.formats.time.log_records import place
from faultchain.telemetry.sources.log_store import DAY_BEFORE_SHARE, cut_short
from faultchain.telemetry.sources.source import Deadline, Reading, Request, Source, SourceError

# Of one file, on each side of the onset: about as many lines as are read from a log store.
MOST_BYTES = 4 * 2**20
# A file that is gzipped or in UTF-16 cannot be searched, so it is converted in memory.
MOST_UNPACKED = 256 * 2**20
# Of one entity, the newest first. Rotation leaves few that were written to in a day.
MOST_FILES = 20
# Enough to hold a time stamp, even beside a long stack trace.
PROBE_BYTES = 2**16

_Patterns = Annotated[list[str], BeforeValidator(lambda x: [x] if isinstance(x, str) else x)]


@dataclass(frozen=True, slots=True)
class _Excerpt:
    entity: str
    path: Path
    text: bytes
    more_before: bool = False
    more_after: bool = False
    is_earlier: bool = False
    """It is for the day before, and any recent line in it would stand apart from the rest."""


class Files(Source):
    """Reads each entity's log files on this machine."""

    tool = "logs"

    type: Literal["files"] = "files"
    logs: dict[Annotated[str, Field(pattern=r"^[^./\\][^/\\]*$")], _Patterns]
    """Each entity's files. A path may hold `*`."""

    def covers(self, entity: str) -> bool:
        """Whether any files are configured for the entity."""
        return entity in self.logs

    def query(self, request: Request) -> str:
        """The configured paths of the entities' files, for the record."""
        return "; ".join(pattern for entity in request.entities for pattern in self.logs[entity])

    def check(self, deadline: Deadline) -> str:
        """Counts the files. Raises `SourceError` if a path matches none that can be read."""
        patterns = [pattern for own in self.logs.values() for pattern in own]
        for pattern in patterns:
            if not any(os.access(path, os.R_OK) for path in _find(pattern)):
                raise SourceError(f"no file that can be read matches {pattern}")
        return f"{sum(len(_find(pattern)) for pattern in patterns)} files"

    def fetch(self, request: Request) -> Reading:
        """The records of the entities' files that lie in the windows. An unreadable
        file is a gap.
        """
        reading = Reading()
        excerpts: list[_Excerpt] = []
        for entity in request.entities:
            for path in self._recent_files(entity, request, reading.gaps):
                request.deadline.allowance()
                try:
                    excerpts += _excerpts(entity, path, request)
                except (OSError, EOFError, zlib.error) as error:
                    why = getattr(error, "strerror", None) or error
                    reading.gaps.append(f"{path} was not read: {why}")
        times = _times([excerpt.text for excerpt in excerpts], request)
        for at, (excerpt, own) in enumerate(zip(excerpts, times, strict=True)):
            if not own.is_empty():
                _keep(excerpt, own, request, at, reading)
            elif excerpt.text.strip():
                reading.gaps.append(f"{excerpt.path} was not read: no line has a time stamp")
        return reading

    def _recent_files(self, entity: str, request: Request, gaps: list[str]) -> list[Path]:
        found = {pattern: _find(pattern) for pattern in self.logs[entity]}
        gaps += [f"No file matches {pattern}" for pattern, paths in found.items() if not paths]
        # By the real path, since a link to the current file often lies beside it.
        written = {path.resolve(): path.stat().st_mtime for own in found.values() for path in own}
        since = (request.day_before or request.window).start.timestamp()
        recent = sorted((p for p in written if written[p] >= since), key=lambda p: -written[p])
        if len(recent) > MOST_FILES:
            gaps.append(
                f"Only the newest {MOST_FILES} of {len(recent)} files of {entity} were read"
            )
        return sorted(recent[:MOST_FILES])


def _find(pattern: str) -> list[Path]:
    # Path.glob takes no absolute pattern.
    paths = map(Path, glob.glob(str(Path(pattern).expanduser())))  # noqa: PTH207
    return [path for path in paths if path.is_file()]


def _excerpts(entity: str, path: Path, request: Request) -> Iterator[_Excerpt]:
    with _opened(path) as file:
        size = file.seek(0, os.SEEK_END)
        if size <= 2 * MOST_BYTES:
            yield _Excerpt(entity, path, _whole_lines(file, 0, size, size))
            return
        onset = _offset_of(request.onset, file, size, request)
        start, end = max(onset - MOST_BYTES, 0), min(onset + MOST_BYTES, size)
        yield _Excerpt(entity, path, _whole_lines(file, start, end, size), start > 0, end < size)
        if request.day_before and start:
            first = _offset_of(request.day_before.start, file, start, request)
            last = min(first + int(MOST_BYTES * DAY_BEFORE_SHARE), start)
            yield _Excerpt(entity, path, _whole_lines(file, first, last, size), is_earlier=True)


def _opened(path: Path) -> BinaryIO:
    """As UTF-8, where PowerShell's `>` has written UTF-16."""
    is_packed = path.suffix == ".gz"
    with gzip.open(path) if is_packed else path.open("rb") as file:
        is_wide = json.detect_encoding(file.read(4)) == "utf-16"
        if not (is_packed or is_wide):
            return path.open("rb")
        file.seek(0)
        data = file.read(MOST_UNPACKED + 1)
    if len(data) > MOST_UNPACKED:
        form = "unpacked" if is_packed else "in UTF-16"
        raise OSError(f"{form}, it is larger than {MOST_UNPACKED >> 20} MiB")
    return io.BytesIO(data.decode("utf-16", "replace").encode() if is_wide else data)


def _whole_lines(file: BinaryIO, start: int, end: int, size: int) -> bytes:
    file.seek(start)
    data = file.read(end - start)
    data = data.partition(b"\n")[2] if start else data
    return data[: data.rfind(b"\n") + 1] if end < size else data


def _offset_of(time: datetime, file: BinaryIO, size: int, request: Request) -> int:
    """The start of the block in which the log reaches `time`."""

    def reaches(offset: int) -> bool:
        request.deadline.allowance()
        [times] = _times([_whole_lines(file, offset, offset + PROBE_BYTES, size)], request)
        return bool((times["time"] >= time).any())

    return bisect_left(range(0, size, PROBE_BYTES), True, key=reaches) * PROBE_BYTES


def _times(texts: Sequence[bytes], request: Request) -> list[pl.DataFrame]:
    """The first `line` and the `time` of each text's records; none if it has no time stamp."""
    records = read_logs([[text] for text in texts], request.zone)
    if records is None:
        return [pl.DataFrame(schema={"line": int, "time": TIME}) for _ in texts]
    placed = place(records, request.zone, start=request.onset, end=request.window.end, last=None)
    dated = records.select("source", "line", time=placed.times).filter(
        ~pl.col("source").is_in(placed.undated)
    )
    return [dated.filter(source=at) for at in range(len(texts))]


def _keep(
    excerpt: _Excerpt, times: pl.DataFrame, request: Request, at: int, reading: Reading
) -> None:
    """Adds the records that lie in the windows, each with all of its lines."""
    window = request.window
    earlier = falls_in(request.day_before or window)
    wanted = earlier if excerpt.is_earlier else earlier | falls_in(window)
    text = excerpt.text.decode("utf-8-sig", "replace")
    lines = pl.DataFrame({"text": text.removesuffix("\n").split("\n")}).with_row_index("line", 1)
    kept = lines.join_asof(times.sort("line"), on="line").filter(wanted)["text"]
    if len(kept):
        # The part between the dots is read as a container, which must not be a number.
        part = re.sub(r"[^A-Za-z0-9]+", "-", excerpt.path.stem)
        reading.files[f"logs/{excerpt.entity}.{at}-{part}.log"] = "\n".join([*kept, ""]).encode()
    first, last = times.select(pl.min("time"), last=pl.max("time")).row(0)
    start = max(first, window.start) if excerpt.more_before else window.start
    end = min(last, window.end) if excerpt.more_after else window.end
    if start <= end and (start, end) != (window.start, window.end):
        reading.cuts.append(cut := Cut(excerpt.entity, start, end))
        reading.gaps.append(cut_short(cut, f"{excerpt.path.name} has too many lines"))
