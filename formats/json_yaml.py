"""JSON and YAML as documents, each object with its place in the text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

import yaml

from faultchain.core.errors import InputError
from faultchain.core.yaml_files import NULLS, not_yaml

MAX_DEPTH = 100
"""The schema in a custom resource definition, the deepest real object, stays under 50."""

MAX_ALIASED_VALUES = 1_000_000
"""What aliases may add to a file. Real ones repeat a few labels or a container."""

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class Item(NamedTuple):
    """A parsed JSON or YAML value, with its first line and its text as written."""

    value: Any
    line: int
    text: str


class Document(NamedTuple):
    """One JSON or YAML document, with its members apart if it is a list."""

    whole: Item
    items: list[Item] | None
    """The members, if it is a list or has `items`."""


def json_documents(file: str, text: str) -> Iterator[Document]:
    """One document, or several in a row as `cluster-info dump` and `jq` print them."""
    scanner = _Scanner(text)
    try:
        while scanner.peek():
            yield scanner.document()
    except json.JSONDecodeError as error:
        problem = f"the JSON is broken or cut short ({error.msg})."
        raise InputError(f"{file}:{error.lineno}", problem, "Save it again.") from None
    except (RecursionError, ValueError):
        raise InputError(file, "the JSON nests too deeply, or has an endless number.") from None


class _Scanner:
    """Walks the outermost level by hand, since the json module does not say where values lie."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._counted = 0
        self._line = 1

    def peek(self) -> str:
        self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
        return self._text[self._at : self._at + 1]

    def document(self) -> Document:
        opener, start, line = self.peek(), self._at, self._line_here()
        if opener == "[":
            return Document(Item({}, line, ""), [self._item() for _ in self._members("[", "]")])
        body, items = {}, None
        for _ in self._members("{", "}"):
            key = str(self._item().value)
            self._take(":")
            if key == "items" and self.peek() == "[":
                items = [self._item() for _ in self._members("[", "]")]
            else:
                body[key] = self._item().value
        return Document(Item(body, line, self._text[start : self._at]), items)

    def _members(self, opener: str, closer: str) -> Iterator[None]:
        self._take(opener)
        while self.peek() != closer:
            yield
            if self.peek() != closer:
                self._take(",")
        self._at += 1

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise json.JSONDecodeError(f"Expecting '{mark}'", self._text, self._at)
        self._at += 1

    def _item(self) -> Item:
        self.peek()
        start, line = self._at, self._line_here()
        value, self._at = _DECODER.raw_decode(self._text, start)
        return Item(value, line, self._text[start : self._at])

    def _line_here(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line


@dataclass(slots=True)
class _Anchors:
    file: str
    values: dict[str, tuple[Any, int]] = field(default_factory=dict)
    """Each anchor's value, and how many values that holds once its aliases are expanded."""
    added: int = 0

    def expand(self, event: Any) -> Any:
        place = f"{self.file}:{event.start_mark.line + 1}"
        if event.anchor not in self.values:
            raise InputError(place, "this alias has no finished anchor before it.")
        value, size = self.values[event.anchor]
        self.added += size
        if self.added > MAX_ALIASED_VALUES:
            raise InputError(place, f"aliases expand to over {MAX_ALIASED_VALUES:,} values.")
        return value


def yaml_documents(file: str, text: str) -> Iterator[Document]:
    """Each document of a YAML text. Raises `InputError` if it is invalid or passes a limit."""
    try:
        yield from _build(file, text)
    except yaml.YAMLError as error:
        fix = (
            "Render it first: `helm template`." if "{{" in text else "Correct it, or save it again."
        )
        raise not_yaml(file, text, error, fix) from None


def _build(file: str, text: str) -> Iterator[Document]:
    """From libyaml's events: twice as fast as PyYAML's loader, which also has no limits.

    Every scalar but null stays text, so that a label such as `1.10` or `no` is what it says.
    """
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def item(value: Any, opening: Any, closing: Any) -> Item:
        first, last = opening.start_mark, closing.end_mark
        begin, end = (starts[min(m.line, len(starts) - 1)] + m.column for m in (first, last))
        indent = "" if opening.flow_style else " " * first.column
        return Item(value, first.line + 1, indent + text[begin:end])

    anchors = _Anchors(file)
    stack: list[tuple[list[Any], Any, int]] = []
    members: list[Any] = []
    items: list[Item] = []
    event: Any
    for number, event in enumerate(iter(yaml.CBaseLoader(text).get_event, None)):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            value = event.value
            members.append(None if value in NULLS and not event.style else value)
            if event.anchor:
                anchors.values[event.anchor] = members[-1], 1
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            stack.append((members, event, number + anchors.added))
            members = []
            if len(stack) > MAX_DEPTH:
                place = f"{file}:{event.start_mark.line + 1}"
                raise InputError(place, f"the YAML nests over {MAX_DEPTH} levels deep.")
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = _mapping(file, members, event) if kind is yaml.MappingEndEvent else members
            members, opening, before = stack.pop()
            members.append(value)
            if opening.anchor:
                anchors.values[opening.anchor] = value, number + anchors.added - before
            if not stack:
                listed = isinstance(value, list) or "items" in value
                yield Document(item(value, opening, event), items if listed else None)
                members, items = [], []
            elif len(stack) < 3 and _in_list(stack):
                items.append(item(value, opening, event))
        elif kind is yaml.AliasEvent:
            members.append(anchors.expand(event))


def _in_list(stack: list[tuple[list[Any], Any, int]]) -> bool:
    """Whether the open collection is the document itself as a list, or its `items`."""
    outer, opening, _ = stack[-1]
    return type(opening) is yaml.SequenceStartEvent and (len(stack) == 1 or outer[-1:] == ["items"])


def _mapping(file: str, members: list[Any], closing: Any) -> dict[str, Any]:
    try:
        mapping = dict(zip(members[::2], members[1::2], strict=True))
        if "<<" in mapping:
            bases = mapping.pop("<<")
            for base in bases if isinstance(bases, list) else [bases]:
                mapping = base | mapping
    except TypeError:
        problem = "a key here is not text."
        fix = "If this is a template, render it first: `helm template`."
        raise InputError(f"{file}:{closing.end_mark.line + 1}", problem, fix) from None
    return mapping
