"""One file of a bundle: its bytes and its text, within the bundle's limits."""

import codecs
import errno
import gzip
import hashlib
import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from io import BufferedReader, BytesIO
from pathlib import Path

from faultchain.core import progress
from faultchain.core.errors import InputError
from faultchain.core.input_files import MAX_BYTES, is_piped
from faultchain.formats.logs.batches import count_lines
from faultchain.formats.tables.reader import BINARY_SUFFIXES
from faultchain.formats.terminal import COMMAND_LINE, file_read_by, subject_of

# Text is handed on in blocks, so that memory holds a large log's records but never its bytes too.
_BLOCK_BYTES = 2**20
# Enough of a file to tell its format by.
_HEAD_BYTES = 32 * 2**10
# So many heads are looked at together: 4 MiB at most, which is a batch of a log.
_HEADS_AT_ONCE = 128
# Telemetry packs to a tenth or a hundredth. Only a file made to exhaust its reader packs to less
# than this share, and small files are let off because they can do no harm.
_MAX_EXPANSION = 500
_HARMLESS_BYTES = 32 * 2**20
# gzip does not state a size past 4 GiB, and unpacking that much takes many seconds. So the size is
# judged by this share of each file, which for a refusal must itself unpack to 512 MiB.
_SAMPLED_SHARE = 1 / 8
# gzip's reader has taken up to this much more of a file than it has unpacked.
_READ_AHEAD_BYTES = 128 * 2**10

_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError, RuntimeError)
_AROUND_JSON = re.compile(rf"{COMMAND_LINE}|^ *```\w*|``` *$")
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{\[\]])')
# A command and a fence, with blank lines between, take no more lines than this at either end.
_WRAPPING_LINES = 5
_ODD_SIGNS = re.compile(r"\0+|[\x01-\x08\x0e-\x1a\ufffd]")
# A crash or a rotation leaves a run of NUL bytes in a log. Other files are full of such signs.
_ODD_SHARE = 0.1
_SMALLER = "Cut it down to the time around the incident."


class DamagedFileError(InputError):
    """A file's bytes cannot be read or unpacked, as when it was cut short."""


@dataclass(frozen=True, slots=True)
class Limits:
    """The most that a bundle may hold: several times what ten million rows need."""

    files: int = 20_000
    size: int = MAX_BYTES
    """Bytes in all, once unpacked."""
    line: int = 64 * 2**20
    """Bytes in one line. A JSON export may be all one line, so there it is in one value."""


@dataclass(slots=True)
class Allowance:
    """What a bundle has left of its limits."""

    bundle: str
    limits: Limits
    files: int = 0
    size: int = 0
    _unpacked: dict[Path, int] = field(default_factory=dict)

    def spend(self, size: int, files: int = 0) -> None:
        """Counts more bytes and files, and raises `InputError` if that passes a limit."""
        self.files += files
        self.size += size
        if self.files > self.limits.files:
            problem = f"It has more than {self.limits.files:,} files."
            raise InputError(self.bundle, problem, "Join small parts into larger ones.")
        self.check(0)

    def spend_on(self, path: Path, unpacked: int) -> None:
        """Counts the bytes unpacked from a gzipped file: once, however often it is read."""
        if (more := unpacked - self._unpacked.get(path, 0)) > 0:
            self._unpacked[path] = unpacked
            self.spend(more)

    def check(self, expected: float, remark: str = "") -> None:
        """Raises if `expected` more bytes would pass the limit."""
        if self.size + expected > self.limits.size:
            problem = f"It holds more than {self.limits.size / 2**20:,.0f} MiB once unpacked."
            raise InputError(self.bundle, problem + remark, _SMALLER)


@dataclass(frozen=True, slots=True)
class BundleFile:
    """One file of a bundle, read on demand and within the bundle's limits."""

    name: str
    """Its path in the bundle."""
    _path: Path
    _allowance: Allowance
    entity: str | None = None
    """Whose the user says it is."""

    @property
    def suffix(self) -> str:
        """The file's extension with its dot, in lower case, and before any `.gz`."""
        return "." + self.name.lower().removesuffix(".gz").rpartition(".")[2]

    @property
    def is_piped(self) -> bool:
        """Whether its content was piped in, so that its name says nothing about it."""
        return is_piped(self._path)

    @property
    def may_be_pasted(self) -> bool:
        """Whether it may hold any text at all, which is a log if it is nothing else."""
        return self.is_piped or self.suffix in (".txt", ".log")

    def sha256(self) -> str:
        """The hex SHA-256 of the file as it is stored, before any unpacking."""
        with self._open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def size(self) -> int:
        """The file's size in bytes as it is stored, before any unpacking."""
        with reading(self.name):
            return self._path.stat().st_size

    def read(self) -> bytes:
        """The whole content, unpacked if it is gzipped. Unlike `text`, it keeps the encoding."""
        if self.suffix in BINARY_SUFFIXES:
            return _joined(self.blocks())
        return _joined(self._within_line_limit(self.blocks(), may_be_export=True))

    def is_blank(self) -> bool:
        """Whether it holds only white space. The first bytes nearly always tell."""
        with self._open() as stream:
            return not _unpacked(stream).read(64).strip() and not self.read().strip()

    def head(self) -> str:
        """The first lines as text, up to 32 KiB, by which its format is recognised."""
        with self._open() as stream:
            head = head_of(_unpacked(stream).read(_HEAD_BYTES))
        return _unwrapped(head)

    def text(self) -> bytes:
        """All of it as UTF-8, in which a stray byte has become a replacement character."""
        data = _joined(self._within_line_limit(self._as_text(), may_be_export=True))
        if data.isascii() and not _is_wrapped(data[:_HEAD_BYTES].decode()):
            return data
        return _unwrapped(data.decode("utf-8-sig", "replace")).encode()

    def text_blocks(self) -> Iterator[bytes]:
        """As `blocks`, but in UTF-8 where PowerShell's `>` has written UTF-16, with `\\n` where
        lines end in a bare `\\r`, and without stray NUL bytes.
        """
        return self._within_line_limit(self._as_text(), may_be_export=False)

    def _as_text(self) -> Iterator[bytes]:
        with self._open() as stream:
            start = _unpacked(stream).read(_HEAD_BYTES)
        blocks: Iterator[bytes] = self.blocks()
        if json.detect_encoding(start) == "utf-16":
            blocks = (text.encode() for text in codecs.iterdecode(blocks, "utf-16", "replace"))
        elif not _is_binary(start.decode(errors="replace")):
            blocks = (block.replace(b"\0", b"") if 0 in block else block for block in blocks)
        if _ends_lines_with_cr(start.decode("latin-1")):
            blocks = (block.replace(b"\r", b"\n") for block in blocks)
        return blocks

    def blocks(self) -> Generator[bytes, None, None]:
        """The content, unpacked if it is gzipped."""
        with self._open() as stream:
            content, stored, done = _unpacked(stream), self.size(), 0
            while block := content.read(min(_BLOCK_BYTES, stored * 16 + 1)):
                progress.advance(stream.tell() - done)
                done = stream.tell()
                if content is not stream:
                    self._allowance.spend_on(self._path, content.tell())
                    check_expansion(self.name, stored, content.tell())
                yield block

    def expected_size(self, of_others: float) -> float:
        """What a gzipped text unpacks to, judged by its start. Raises if that passes a limit."""
        stored, expected = self.size(), 0.0
        sampled, convincing = stored * _SAMPLED_SHARE, self._allowance.limits.size * _SAMPLED_SHARE
        remark = f" That is judged by the start of each gzipped file, up to {self.name}."
        # Damage is reported by the file's reader.
        with suppress(*_DAMAGE), self._path.open("rb") as stream:
            content = _unpacked(stream)
            if content is stream or _is_binary(head_of(content.read(_HEAD_BYTES))):
                return 0
            while content.read(_BLOCK_BYTES):
                used, unpacked = stream.tell(), content.tell()
                expected = unpacked * stored / max(used, sampled)
                check_expansion(self.name, used if unpacked > convincing else stored, unpacked)
                self._allowance.check(of_others + expected, remark)
                if used > sampled and unpacked <= _MAX_EXPANSION * (used - _READ_AHEAD_BYTES):
                    break
        return expected

    def _within_line_limit(
        self, blocks: Iterable[bytes], *, may_be_export: bool
    ) -> Iterator[bytes]:
        """Raises before memory holds more of a line than its limit."""
        line, length, limit = 1, 0, self._allowance.limits.line
        is_json = cache(lambda: _JSON.match(self.head()))
        for block in blocks:
            line += count_lines(block)
            end = max(block.rfind(b"\n"), block.rfind(b"\r"))
            if may_be_export and len(block) - end > _HEAD_BYTES and is_json():
                end = max(end, block.rfind(b'"'))
            length = len(block) - end - 1 + (length if end < 0 else 0)
            if length > limit:
                problem = f"It is longer than {limit / 2**20:,.0f} MiB."
                raise InputError(f"{self.name}, line {line}", problem, "Remove or shorten it.")
            yield block

    @contextmanager
    def _open(self) -> Iterator[BufferedReader]:
        with reading(self.name), self._path.open("rb") as stream:
            yield stream


def check_expected_size(files: Iterable[BundleFile]) -> None:
    """Refuses files that would unpack past the limits, before any of them is parsed."""
    expected = 0.0
    for file in files:
        expected += file.expected_size(expected)


def in_groups(files: Sequence[BundleFile]) -> Iterator[Sequence[BundleFile]]:
    """Few enough at a time that memory may hold all their heads."""
    return (files[at : at + _HEADS_AT_ONCE] for at in range(0, len(files), _HEADS_AT_ONCE))


def _joined(blocks: Iterable[bytes]) -> bytes:
    # `join` would hold the blocks and their copy at once.
    data = BytesIO()
    data.writelines(blocks)
    return data.getvalue()


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Turns an error in reading or unpacking into an `InputError` that names `place`."""
    try:
        yield
    except PermissionError as error:
        raise InputError(place, f"{error.strerror}.", "Make it readable.") from None
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            problem = f"It cannot be unpacked into the temporary folder: {error.strerror}."
            raise InputError(place, problem, "Free some space, or set TMPDIR.") from None
        reason = str(error).partition("\n")[0].rstrip(":")
        raise DamagedFileError(place, f"It cannot be read ({reason}).", "Copy it again.") from None


def head_of(data: bytes) -> str:
    """The first lines, or the start of one that is very long."""
    start = data[:_HEAD_BYTES].lstrip(b"\0") or data[:_HEAD_BYTES]
    text = start.decode(json.detect_encoding(start), "replace").replace("\r\n", "\n")
    if "\0" in text and not _is_binary(text):
        text = text.replace("\0", "") or text
    if _ends_lines_with_cr(text):
        text = text.replace("\r", "\n")
    return text if len(data) < _HEAD_BYTES else text[: text.rfind("\n") + 1] or text


def _is_binary(head: str) -> bool:
    return "\0" in head and len(_ODD_SIGNS.findall(head)) > max(1, _ODD_SHARE * len(head))


def _ends_lines_with_cr(head: str) -> bool:
    """Among lines that end otherwise, a bare `\\r` is a progress bar's, and starts no line."""
    inner = head.rstrip("\r\n\0")
    return "\r" in inner and "\n" not in inner


def _is_wrapped(head: str) -> bool:
    bare = _without_wrapping(head)
    if bare == head or not _JSON.match(bare) or _JSON.match(head):
        return False
    # A log's JSON lines keep the command above them, which says whose they are.
    above = head[: head.find("{")].splitlines()
    names_log = any(subject_of(line) or file_read_by(line) for line in above)
    return not (names_log and bare.lstrip().partition("\n")[0].endswith("}"))


def _unwrapped(text: str) -> str:
    """JSON that was copied with its command or its fence, without those and on the same lines."""
    return _without_wrapping(text) if _is_wrapped(text[:_HEAD_BYTES]) else text


def _without_wrapping(text: str) -> str:
    *first, rest = text.split("\n", _WRAPPING_LINES)
    lines = [*first, *rest.rsplit("\n", _WRAPPING_LINES)]
    return "\n".join(e if "\n" in e else _AROUND_JSON.sub("", e.removesuffix("\r")) for e in lines)


def _unpacked(stream: BufferedReader) -> BufferedReader | gzip.GzipFile:
    return gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream


def check_expansion(place: str, stored: int, unpacked: int) -> None:
    """Raises `InputError` if data unpacks to so many times its size that it may be a zip bomb."""
    if unpacked > _HARMLESS_BYTES + _MAX_EXPANSION * stored:
        problem = f"It unpacks to more than {_MAX_EXPANSION} times its size."
        raise InputError(place, problem, "If that is right, unpack it first.")
