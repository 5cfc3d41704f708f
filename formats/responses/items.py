"""The items of a JSON export, each with its line: traces, batches of spans, hits.

An export is one document, one a line, or several end to end. Its items are cut out as text, and
read a batch at a time, since a whole document would take many times its size.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec
import polars as pl
from polars.exceptions import PolarsError

from faultchain.core.errors import InputError
from faultchain.formats.logs.batches import in_parallel
from faultchain.formats.responses.members import Schema, read_members

# Reading a batch takes many times its size.
_BATCH_BYTES = 4 * 2**20
MAX_ITEM_BYTES = 128 * 2**20
# Lists in lists and wrappers in wrappers: no API has more than three.
_MAX_DEPTH = 5
# Enough of a part to find it by. Preparing a search for all of it takes longer than reading it.
_SOUGHT_BYTES = 16

_LINE = re.compile(rb"\S[^\n]*")
_DOCUMENTS = msgspec.json.Decoder(msgspec.Raw)
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_ELEMENTS = msgspec.json.Decoder(list[msgspec.Raw])

KeyPath = Sequence[Collection[str]]
"""The way down to a list: for each level, the names that its key may have."""


class Item(NamedTuple):
    """One JSON value cut out of an export, unparsed, with the line on which it begins."""

    text: bytes
    line: int


def split_items(
    place: str, data: bytes, wrappers: Collection[str], gaps: list[str], path: KeyPath = ()
) -> Iterator[Item]:
    """The objects that are left when lists, and members named in `wrappers`, are opened.

    A large one comes in pieces, `divided` along `path`.
    """
    for item in whole_items(place, data, wrappers, gaps):
        yield from divided(place, item, path)


def whole_items(
    place: str, data: bytes, wrappers: Collection[str], gaps: list[str]
) -> Iterator[Item]:
    """As `split_items`, but of any size."""
    return _located(_opened(_documents(place, data, gaps), wrappers, _MAX_DEPTH), Item(data, 1))


def divided(place: str, item: Item, path: KeyPath) -> Iterator[Item]:
    """A large object as several of its shape. Each has a batch of the list that `path` leads to,
    on the same lines, and all the other members.
    """
    members = _MEMBERS.decode(item.text) if path and _is_large_object(item) else {}
    key = next((key for key in path[0] if key in members), None) if members else None
    if key:
        yield from _pieces(place, item, members, key, path[1:])
    elif len(item.text) > MAX_ITEM_BYTES:
        problem = f"This record takes more than {MAX_ITEM_BYTES >> 20} MiB."
        raise InputError(f"{place}, line {item.line}", problem, "Remove or shorten it.")
    else:
        yield item


def _is_large_object(item: Item) -> bool:
    return len(item.text) > _BATCH_BYTES and item.text.startswith(b"{")


def _pieces(
    place: str, item: Item, members: dict[str, msgspec.Raw], key: str, path: KeyPath
) -> Iterator[Item]:
    value = members.pop(key)
    # The key goes last, with a stand-in for its value. In valid JSON a line break is only a space.
    frame = msgspec.json.encode({**members, key: 0}).replace(b"\n", b" ").removesuffix(b"0}")
    is_list = bytes(memoryview(value)[:1]) == b"["
    elements = _located(map(bytes, _ELEMENTS.decode(value) if is_list else [value]), item)
    inner = (piece for each in elements for piece in divided(place, each, path))
    if len(frame) > _BATCH_BYTES:
        # Its bulk is elsewhere, and would be repeated in every piece.
        yield from divided(place, item, ())
    elif is_list:
        for at, batch in enumerate(batches(inner)):
            if batch or not at:
                line = batch[0].line if batch else item.line
                yield Item(b"%b[%b]}" % (frame, _on_their_lines(batch)), line)
    else:
        yield from (Item(b"%b%b}" % (frame, each.text), each.line) for each in inner)


def _on_their_lines(items: Sequence[Item]) -> bytes:
    if not items or items[0].line == items[-1].line:
        return b",".join(each.text for each in items)
    spaced = (
        each.text + b"\n" * (following.line - each.line - each.text.count(b"\n"))
        for each, following in pairwise(items)
    )
    return b",".join([*spaced, *(each.text for each in items[-1:])])


def _located(found: Iterable[bytes], within: Item) -> Iterator[Item]:
    """Parts of an item's text, in their order, each with its line."""
    whole, line = within
    if whole.find(b"\n", 0, -1) < 0:
        # As servers write it: all on one line.
        yield from (Item(text, line) for text in found)
        return
    last = end = 0
    for text in found:
        start = whole.index(text[:_SOUGHT_BYTES], end)
        if not whole.startswith(text, start):
            start = whole.index(text, start)
        line += whole.count(b"\n", last, start)
        yield Item(text, line)
        last, end = start, start + len(text)


def read_items(
    place: str,
    api: str,
    items: Iterable[Item],
    schema: Schema,
    flatten: Callable[[pl.DataFrame], pl.DataFrame],
    mark: str,
) -> pl.DataFrame:
    """The rows that `flatten` makes of the items, whose `line` it must keep. See `marked`.

    It gets the members of `schema`.
    """

    def read(batch: Sequence[Item]) -> pl.DataFrame:
        lines = pl.Series([item.line for item in batch], dtype=pl.UInt32)
        members = read_members((item.text for item in batch), schema)
        rows = flatten(members.with_columns(line=lines))
        if not any(b"\n" in item.text for item in batch):
            # Each record is on its item's line.
            return rows
        found = marked(batch, mark)
        return rows.with_columns(line=found) if len(found) == len(rows) else rows

    try:
        return pl.concat(in_parallel(read, batches(items)))
    except (PolarsError, msgspec.ValidationError):
        raise InputError(place, f"This is not {api}: a field has the wrong type.") from None


def marked(items: Sequence[Item], mark: str) -> pl.Series:
    """The line of each match of `mark`, a pattern that every record of an item has once."""
    rows = pl.DataFrame(items, {"text": pl.Binary, "line": pl.UInt32}, orient="row")
    # JSON has no NUL of its own.
    stretches = pl.col("text").cast(pl.String).str.replace_all(mark, "\0$0").str.split("\0")
    breaks = pl.col("text").str.count_matches("\n", literal=True)
    return (
        exploded(rows.with_columns(stretches).with_row_index("item"), "text")
        .with_columns(pl.col("line") + breaks.cum_sum().over("item"))
        .filter(pl.col("item") == pl.col("item").shift(-1))["line"]
    )


def exploded(rows: pl.DataFrame, column: str) -> pl.DataFrame:
    """A row for each element of a list. Go writes an empty list as null."""
    return rows.explode(column, empty_as_null=False, keep_nulls=False)


def texts(*names: str) -> dict[str, pl.DataType]:
    """Members that are read as text, since exporters write a number with or without quotes."""
    return dict.fromkeys(names, pl.String())


def _documents(place: str, data: bytes, gaps: list[str]) -> Iterator[msgspec.Raw]:
    try:
        yield from _DOCUMENTS.decode_lines(data)
        return
    except (msgspec.DecodeError, RecursionError) as error:
        byte = re.search(r"byte (\d+)", str(error))
    # A file that is still being written ends in half a line.
    broken = []
    for number, found in enumerate(_LINE.finditer(data)):
        try:
            yield _DOCUMENTS.decode(found[0].rstrip(b", \r"))
        except (msgspec.DecodeError, RecursionError):
            if number == 0:
                line = data.count(b"\n", 0, int(byte[1]) if byte else len(data.rstrip())) + 1
                problem = "This is not JSON." if byte else "The JSON is cut short."
                raise InputError(f"{place}, line {line}", problem, "Export it again.") from None
            broken.append(found.start())
    if broken:
        line = data.count(b"\n", 0, broken[0]) + 1
        gaps.append(f"{place}: lines that are not JSON ({len(broken)}); the first is line {line}.")


def _opened(
    values: Iterable[msgspec.Raw], wrappers: Collection[str], depth: int
) -> Iterator[bytes]:
    for value in values:
        opening, inner = chr(memoryview(value)[0]), None
        if depth and opening == "[":
            inner = _ELEMENTS.decode(value)
        elif depth and opening == "{" and wrappers:
            members = _MEMBERS.decode(value)
            inner = [members[key] for key in wrappers if key in members]
        if inner:
            yield from _opened(inner, wrappers, depth - 1)
        elif opening == "{":
            yield bytes(value)


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """The items in lists of about 4 MiB. The last may be empty, so there is always one."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += len(item.text)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
