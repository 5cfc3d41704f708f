"""The files of a bundle, whether it is a folder, an archive or loose files."""

import codecs
import gzip
import hashlib
import json
import os
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BufferedReader, BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

from faultchain.core import progress
from faultchain.core.errors import InputError
from faultchain.core.given import LOOSE_SUFFIX, MAX_BYTES, Given, is_bundle, is_piped

# Text is handed on in blocks, so that memory holds a large log's records but never its bytes too.
_BLOCK_BYTES = 2**20
# Enough of a file to tell its format by.
_HEAD_BYTES = 32 * 2**10
# Telemetry packs to a tenth or a hundredth. Only a file made to exhaust its reader packs to less
# than this share, and small files are let off because they can do no harm.
_MAX_EXPANSION = 500
_HARMLESS_BYTES = 32 * 2**20

_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError, RuntimeError)
_SMALLER = "Cut it down to the time around the incident."


@dataclass(frozen=True, slots=True)
class Limits:
    """Several times what ten million rows of telemetry need."""

    files: int = 20_000
    size: int = MAX_BYTES
    """Bytes in all, once unpacked."""


@dataclass(slots=True)
class _Allowance:
    """What a bundle has left of its limits."""

    bundle: str
    limits: Limits
    files: int = 0
    size: int = 0

    def spend(self, size: int, files: int = 0) -> None:
        self.files += files
        self.size += size
        if self.files > self.limits.files:
            problem = f"It has more than {self.limits.files:,} files."
            raise InputError(self.bundle, problem, "Join small parts into larger ones.")
        if self.size > self.limits.size:
            problem = f"It holds more than {self.limits.size / 2**20:,.0f} MiB once unpacked."
            raise InputError(self.bundle, problem, _SMALLER)


@dataclass(frozen=True, slots=True)
class BundleFile:
    name: str
    """Its path in the bundle."""
    _path: Path
    _allowance: _Allowance
    entity: str | None = None
    """Whose the user says it is."""

    @property
    def suffix(self) -> str:
        """In lower case, and before any `.gz`."""
        return "." + self.name.lower().removesuffix(".gz").rpartition(".")[2]

    @property
    def is_piped(self) -> bool:
        return is_piped(self._path)

    def sha256(self) -> str:
        with self._open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def size(self) -> int:
        with _reading(self.name):
            return self._path.stat().st_size

    def read(self) -> bytes:
        # Joining the blocks would leave as much memory again with the allocator.
        data = BytesIO()
        data.writelines(self.blocks())
        return data.getvalue()

    def head(self) -> str:
        with self._open() as stream:
            return head_of(_unpacked(stream).read(_HEAD_BYTES))

    def text(self) -> bytes:
        """All of it as UTF-8, in which a stray byte has become a replacement character."""
        data = b"".join(self.text_blocks())
        return data if data.isascii() else data.decode("utf-8-sig", "replace").encode()

    def text_blocks(self) -> Iterator[bytes]:
        """As `blocks`, but in UTF-8 where PowerShell's `>` has written UTF-16."""
        with self._open() as stream:
            encoding = json.detect_encoding(_unpacked(stream).read(4))
        if encoding != "utf-16":
            return self.blocks()
        return (text.encode() for text in codecs.iterdecode(self.blocks(), encoding, "replace"))

    def blocks(self) -> Generator[bytes, None, None]:
        """The content, unpacked if it is gzipped."""
        with self._open() as stream:
            content, stored, done = _unpacked(stream), self.size(), 0
            while block := content.read(min(_BLOCK_BYTES, stored * 16 + 1)):
                progress.advance(stream.tell() - done)
                done = stream.tell()
                if content is not stream:
                    self._allowance.spend(len(block))
                    _check_expansion(self.name, stored, content.tell())
                yield block

    @contextmanager
    def _open(self) -> Iterator[BufferedReader]:
        with _reading(self.name), self._path.open("rb") as stream:
            yield stream


@dataclass(slots=True)
class Listing:
    files: list[BundleFile] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    is_loose: bool = False
    """Whether the files were given one by one."""


@contextmanager
def open_files(given: Given, limits: Limits) -> Iterator[Listing]:
    """The files in order of their names. Those of an archive last until the block ends."""
    allowance, path = _Allowance(str(given), limits), given.paths[0]
    if not is_bundle(path) or not path.exists():
        yield _list_loose(given, allowance)
    elif path.is_dir():
        with _reading(str(path)):
            listing = _list_folder(path, allowance)
        yield listing
    else:
        progress.begin("Unpacking")
        with TemporaryDirectory(prefix="faultchain-") as folder:
            with _reading(str(path)):
                listing = _unpack(path, Path(folder), allowance)
            yield listing


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise InputError(place, f"{error.strerror}.", "Make it readable.") from None
    except _DAMAGE as error:
        reason = str(error).partition("\n")[0].rstrip(":")
        raise InputError(place, f"It cannot be read ({reason}).", "Copy it again.") from None


def head_of(data: bytes) -> str:
    """The first lines, or the start of one that is very long."""
    text = data[:_HEAD_BYTES].decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")
    return text if len(data) < _HEAD_BYTES else text[: text.rfind("\n") + 1] or text


def _unpacked(stream: BufferedReader) -> BufferedReader | gzip.GzipFile:
    return gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _list_loose(given: Given, allowance: _Allowance) -> Listing:
    """Each is named by its path from the folder that holds them all."""
    paths = {Path(os.path.abspath(path)): path for path in given.paths}  # noqa: PTH100
    folders = [path.parent for path in paths if not is_piped(path)]
    root = os.path.commonpath(folders) if folders else ""
    files = []
    for whole, path in paths.items():
        if not path.is_file():
            raise InputError(str(path), "There is no such folder or file.", "Check the path.")
        spelled = path.name if is_piped(path) else whole.relative_to(root).as_posix()
        name = os.fsencode(spelled).decode(errors="replace")
        files.append(BundleFile(name, path, allowance, given.entities.get(path)))
        allowance.spend(files[-1].size(), files=1)
    return Listing(sorted(files, key=lambda file: file.name), is_loose=True)


def _list_folder(root: Path, allowance: _Allowance) -> Listing:
    listing = Listing()
    inside = root.resolve()
    folders = [(str(root), "")]
    while folders:
        folder, prefix = folders.pop()
        for entry in list(os.scandir(folder)):
            # A name that is not UTF-8 could be neither stored nor printed.
            name, path = prefix + os.fsencode(entry.name).decode(errors="replace"), Path(entry.path)
            if _is_clutter(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append((entry.path, f"{name}/"))
            elif entry.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(inside):
                listing.gaps.append(f"{name} was not read: it is a link that leaves the bundle.")
            elif not path.is_file():
                listing.gaps.append(f"{name} was not read: it is not a plain file.")
            else:
                allowance.spend(entry.stat().st_size, files=1)
                listing.files.append(BundleFile(name, path, allowance))
    return Listing(sorted(listing.files, key=lambda file: file.name), sorted(listing.gaps))


def _unpack(archive: Path, folder: Path, allowance: _Allowance) -> Listing:
    files, gaps = {}, []
    stored = archive.stat().st_size
    for number, (spelled, size, content) in enumerate(_members(archive)):
        allowance.spend(size, files=1)
        _check_expansion(str(archive), stored, allowance.size)
        name = PurePosixPath(spelled.replace("\\", "/").encode(errors="replace").decode())
        if name.is_absolute() or ".." in name.parts:
            problem = f"Its member {spelled!r} points outside the archive."
            raise InputError(str(archive), problem, "Pack the bundle's folder again.")
        if any(map(_is_clutter, name.parts)):
            continue
        if content is None:
            gaps.append(f"{name} was not read: it is not a plain file.")
            continue
        # Stored under a number, so that no name in an archive ever becomes a path on this disk.
        path = folder / str(number)
        with path.open("wb") as copy:
            shutil.copyfileobj(content, copy)
        files[str(name)] = BundleFile(str(name), path, allowance)
    is_loose = archive.name.endswith(LOOSE_SUFFIX)
    return Listing([files[name] for name in sorted(files)], sorted(gaps), is_loose)


def _members(archive: Path) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    """Each member's name, size and content. Both libraries stop reading at the stated size."""
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    with zipped.open(entry) as content:
                        yield entry.filename, entry.file_size, content
    else:
        with tarfile.open(archive) as tar:
            for member in tar:
                if not member.isdir():
                    plain = tar.extractfile(member) if member.isfile() else None
                    yield member.name, member.size, plain


def _check_expansion(place: str, stored: int, unpacked: int) -> None:
    if unpacked > _HARMLESS_BYTES + _MAX_EXPANSION * stored:
        problem = f"It unpacks to more than {_MAX_EXPANSION} times its size."
        raise InputError(place, problem, "If that is right, unpack it first.")
