"""A user's file as text, and the word that a slip in it was meant to be."""

import io
import json
from collections.abc import Iterable
from difflib import get_close_matches

from faultchain.core.errors import InputError

ALIKE = 0.8
"""How like a known word an unknown one must be, to be refused as a slip: two swapped in five."""


def decode(file: str, data: bytes) -> str:
    """The text of a file, with `\\n` for every kind of line break."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding=json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{file}, line {line}", "This is not UTF-8 text.", "Save the file as UTF-8."
        ) from None


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.75) -> str:
    close = get_close_matches(word.lower(), sorted(choices), 1, cutoff)
    return f" Did you mean `{close[0]}`?" if close else ""
