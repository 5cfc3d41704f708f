"""A file to import, parsed once however many formats look at it."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from faultchain.core.errors import InputError
from faultchain.core.yaml_files import yaml_text
from faultchain.formats.json_yaml import Document, json_documents, yaml_documents
from faultchain.formats.tables.columns import Column
from faultchain.formats.tables.reader import TABLE_SUFFIXES, read_table
from faultchain.formats.tables.table import Table

SUFFIXES = (".yaml", ".yml", ".json", *TABLE_SUFFIXES)
# All the objects of a large cluster, or a CMDB of a million rows, take a fifth of this.
MAX_BYTES = 2**30
_PIECE = 2**20
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\[\]])')


class File:
    """A file to import into the graph. It is read at once, and parsed only when asked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        try:
            self.data = _read(path)
        except (OSError, EOFError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(self.name, f"It cannot be read: {reason}.") from None
        # Excel saves a table with tabs as `.txt`.
        if self.suffix == ".txt" and b"\t" in self.data:
            self.suffix = ".tsv"

    @cached_property
    def documents(self) -> list[Any]:
        """Its JSON or YAML documents; none for a table. Every YAML scalar is text, and a list stays
        one document.
        """
        if self.suffix in (".csv", ".tsv", ".xlsx", ".parquet"):
            return []
        text = yaml_text(self.name, self.data)
        parse = json_documents if _JSON.match(text) else yaml_documents
        return [_value_of(document) for document in parse(self.name, text)]

    @cached_property
    def objects(self) -> list[dict[str, Any]]:
        """Its objects, out of the lists and the `items` and `data` wrappers that APIs put around
        them.
        """
        return [each for document in self.documents for each in _unwrapped(document)]

    def table(self, columns: Sequence[Column]) -> Table:
        """The file as a table. In JSON or YAML, each object is a row."""
        if self.suffix in TABLE_SUFFIXES:
            return read_table(self.name, self.data, columns)
        lines = "\n".join(map(json.dumps, self.objects))
        table = read_table(self.name, lines.encode(), columns, ".jsonl")
        table.lines = None
        return table


def _read(path: Path) -> bytes:
    """In pieces: one call to read up to the limit would reserve that much for any file."""
    data = io.BytesIO()
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        size = path.stat().st_size
        if isinstance(stream, gzip.GzipFile):
            # A seek unpacks without keeping, so one that is too large takes no memory.
            size = stream.seek(MAX_BYTES + 1)
            stream.rewind()
        while max(size, data.tell()) <= MAX_BYTES:
            if not data.write(stream.read(_PIECE)):
                return data.getvalue()
    raise InputError(str(path), "It is larger than 1 GB.", "Import it in parts.")


@contextmanager
def shaped_as(file: File, what: str) -> Iterator[None]:
    """Turns a field of the wrong shape into a message that names `what`."""
    try:
        yield
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        problem = (
            f"lacks {error}" if isinstance(error, KeyError) else "has a field of the wrong type"
        )
        raise InputError(file.name, f"{what} {problem}.", "Correct it there.") from None


def as_list(value: Any) -> list[Any]:
    """The value as a list, since people write one value where a list is expected. None is empty."""
    return value if isinstance(value, list) else [] if value is None else [value]


def listed_names(value: Any) -> list[Any]:
    """As `as_list`, and split at commas, Chinese ones too, since YAML reads `a, b` as one name."""
    return [
        name
        for item in as_list(value)
        for name in (re.split("[,\uff0c\u3001]", item) if isinstance(item, str) else [item])
        if name != ""
    ]


def _value_of(document: Document) -> Any:
    """With its `items`, which the parser keeps apart."""
    whole = document.whole.value
    if document.items is None:
        return whole
    items = [item.value for item in document.items]
    return {**whole, "items": items} if isinstance(whole, dict) and whole else items


def _unwrapped(value: Any, depth: int = 3) -> Iterator[dict[str, Any]]:
    if isinstance(value, list) and depth:
        yield from (each for item in value for each in _unwrapped(item, depth - 1))
    elif isinstance(value, dict):
        wrappers = [key for key in ("items", "data", "result") if key in value]
        if wrappers and depth and str(value.get("kind", "List")).endswith("List"):
            yield from _unwrapped(value[wrappers[0]], depth - 1)
        else:
            yield value
