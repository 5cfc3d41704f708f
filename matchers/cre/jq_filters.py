"""A term's jq program, run by jq itself on the entries that may fit."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from faultchain.matchers.cre.re2 import Pattern
from faultchain.matchers.runtime.literal_prefilter import (
    NO_CLUES,
    Clues,
    clues_of_any,
    most_selective,
)

# As in Prequel, a program sees one entry, and neither the environment nor a terminal.
_SEALED = (
    "def env: {}; def input: empty; def inputs: empty; def debug: .; def debug(f): .;"
    " def stderr: .; def halt: empty; def halt_error: error; def halt_error(f): error;"
    " {} as $ENV | "
)
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|(?:\.[A-Za-z_]\w*)+|\w+|[=!<>]=|\S', re.DOTALL)
# With no other words and signs than these, a program makes no text that its input lacks.
_SEARCHES = ("contains", "startswith", "endswith", "test")
_HARMLESS = {
    *("select", "any", "all", "has", "and", "or", "not", "null", "true", "false", "length"),
    *("ascii_downcase", "ascii_upcase", *_SEARCHES),
    *("|", ",", ";", ".", "?", "(", ")", "[", "]", "==", "!=", "<", "<=", ">", ">="),
}
_EMPTY_DEFAULT = re.compile(r'//\s*(?:""|\[\]|false|0)(?=\s*[)|])')
# JSON may escape any other character.
_UNESCAPED = re.compile(r"[\w .:,=-]+", re.ASCII)


@dataclass(frozen=True)
class JqFilter:
    """A jq program that tests a JSON log entry, or extracts a value from it."""

    written: str

    @classmethod
    def of(cls, written: str) -> "JqFilter":
        """The filter for a jq program. Raises `ValueError` if it does not compile."""
        made = cls(written)
        try:
            _ = made._program
        except ValueError as error:
            why = str(error).removeprefix("jq: error: ").partition(" at <top-level>")[0]
            raise ValueError(why.partition("\n")[0]) from None
        return made

    @cached_property
    def clues(self) -> Clues:
        """Texts of which a passing entry must hold one. Empty if none can be derived."""
        tokens = _TOKEN.findall(_EMPTY_DEFAULT.sub("", self.written))
        is_plain = all(
            token in _HARMLESS or token.isdigit() or (token[0] in '."' and "\\(" not in token)
            for token in tokens
        )
        return _clues(tokens) if is_plain else NO_CLUES

    @property
    def plain_characters(self) -> int:
        """The length of its shortest clue, as a measure of how distinctive it is."""
        return min(map(len, self.clues), default=0)

    def holds(self, texts: pl.Series) -> pl.Series:
        """For each text, whether the program gives anything but false or null, and no error."""
        return self.extract(texts).is_not_null()

    def extract(self, texts: pl.Series) -> pl.Series:
        """For each text, the program's first result that is neither false nor null, as text. It is
        null if there is none, or on an error.
        """
        distinct = texts.drop_nulls().unique()
        values = self._program.input_value(distinct.to_list()).first()
        return texts.replace_strict(distinct, pl.Series(values, dtype=pl.String), default=None)

    @cached_property
    def _program(self) -> Any:
        # Most libraries have no jq term, and need not wait for its import.
        import jq

        first = f"[fromjson | ({self.written}\n) | select(.) | tostring][0]"
        return jq.compile(f"{_SEALED}map(try {first} catch null)")


def _clues(tokens: Sequence[str]) -> Clues:
    """Texts of which an entry must hold one, for this expression to give something true."""
    if (stages := _split(tokens, "|"))[1:]:
        filters = (each for each in stages[:-1] if _argument(each, "select"))
        return most_selective([*map(_clues, filters), _clues(stages[-1])])
    for operator in (",", "or"):
        if (choices := _split(tokens, operator))[1:]:
            each = list(map(_clues, choices))
            return clues_of_any(each)
    if (needed := _split(tokens, "and"))[1:]:
        return most_selective(list(map(_clues, needed)))
    if (sides := _split(tokens, "=="))[1:]:
        return most_selective([_text_clues(side) for side in sides])
    if inner := _argument(tokens, "select") or _argument(tokens, "any") or _argument(tokens):
        return _clues(_split(inner, ";")[-1])
    if inner := _argument(tokens, "test"):
        return _pattern_clues(inner[0]) if inner[1:] in ([], [";", '"i"']) else NO_CLUES
    return most_selective([_text_clues(_argument(tokens, name)) for name in _SEARCHES])


def _split(tokens: Sequence[str], operator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if token == operator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _argument(tokens: Sequence[str], *name: str) -> list[str]:
    """What is in the brackets, if the tokens are `name(…)` and no more."""
    opening = [*name, "("]
    is_call = list(tokens[: len(opening)]) == opening and _split(tokens, ")")[1:] == [[]]
    return list(tokens[len(opening) : -1]) if is_call else []


def _text_clues(tokens: Sequence[str]) -> Clues:
    if len(tokens) != 1 or tokens[0][0] != '"':
        return NO_CLUES
    pieces = _UNESCAPED.findall(json.loads(tokens[0], strict=False))
    return Pattern.of_text(max(pieces, key=len, default="")).clues


def _pattern_clues(token: str) -> Clues:
    try:
        found = Pattern.of_re2(json.loads(token, strict=False)).clues
    except ValueError:
        return NO_CLUES
    each = [_text_clues([json.dumps(clue)]) for clue in found]
    return clues_of_any(each)
