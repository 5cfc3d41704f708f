"""A clue is plain text without which a pattern cannot match.

One pass over the messages finds every clue of every pattern. A pattern then runs only on the few
lines that hold one of its clues, and most are never even compiled.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from faultchain.matchers.language.conditions import Condition

if TYPE_CHECKING:
    import polars as pl

Clues = frozenset[str]
"""In lower case. A match holds at least one of them; with none, nothing is known."""

NO_CLUES: Clues = frozenset()
# Shorter text is in nearly every line, so looking for it would save nothing.
SHORTEST = 3
# Longer text is no more selective, and makes the automaton slower to build.
LONGEST = 24
# In so few bytes, to look for each clue in turn is quicker than to build an automaton of them all.
_LITTLE_TEXT = 4000

_Outline = Sequence[Sequence["str | _Outline"]]
"""A pattern's alternatives, each with the clues and the groups that it needs."""
_ANYTHING: _Outline = [[]]

_PLAIN = r"[^\\\[\](){}|.^$*+?\x80-\U0010ffff]|\\[ -/:;=?@\[-`{-~]"
_TOKEN = re.compile(
    rf"""(?P<text>(?:(?:{_PLAIN})(?![*?{{]))+)
    |(?P<open>\((?:\?(?:P?<\w+>|[a-zA-Z-]*:))?(?!\?))
    |(?P<close>\)(?P<maybe>[*?]|\{{\s*0[^}}]*\}})?)
    |(?P<bar>\|)
    |\(\?[a-zA-Z-]+\)
    |\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\[\\])*\]
    |\\[pPxuUb]\{{[^}}]*\}}|\\[pP].|\\x..|\\u....|\\U........|\\.
    |\{{[^}}]*\}}
    |(?P<unclear>\[|\(\?)
    |.""",
    re.VERBOSE | re.DOTALL,
)
# With the x flag, spaces and comments in a pattern are not text.
_VERBOSE = re.compile(r"\(\?[a-zA-Z]*x")
_ESCAPE = re.compile(r"\\(.)")


def clues_in(texts: "pl.Series", clues: Collection[str]) -> "pl.Series":
    """For each text, the list of the clues that it holds, in any letter case."""
    # An automaton that ignores case takes four times as long to build.
    texts = texts.str.to_lowercase()
    if texts.str.len_bytes().sum() <= _LITTLE_TEXT:
        together = texts.str.join("\n").item()
        # polars refuses an empty list, so one that is absent stands in.
        clues = [clue for clue in clues if clue in together] or list(islice(clues, 1))
    return texts.str.extract_many(list(clues), overlapping=True)


@lru_cache(maxsize=4096)
def pattern_clues(pattern: str) -> Clues:
    """The most telling ones, which are all that the pass over the messages looks for."""
    return _best_clues(_outline(pattern))


def could_match(pattern: str, lower_text: str) -> bool:
    """Whether the text has all the plain text that a match needs. Far quicker than compiling."""
    return _is_met(_outline(pattern), lower_text)


def _best_clues(outline: _Outline) -> Clues:
    def of(part: "str | _Outline") -> Clues:
        return frozenset([part]) if isinstance(part, str) else _best_clues(part)

    return clues_of_any([most_selective(list(map(of, branch))) for branch in outline])


def _is_met(outline: _Outline, text: str) -> bool:
    return any(
        all(part in text if isinstance(part, str) else _is_met(part, text) for part in branch)
        for branch in outline
    )


@lru_cache(maxsize=4096)
def _outline(pattern: str) -> _Outline:
    tokens = list(_TOKEN.finditer(pattern))
    if _VERBOSE.search(pattern) or any(token.lastgroup == "unclear" for token in tokens):
        return _ANYTHING
    return _group(iter(tokens))


def _group(tokens: Iterator[re.Match[str]]) -> _Outline:
    """Reads up to the end of a group."""
    branches: list[list[str | _Outline]] = [[]]
    for token in tokens:
        match token.lastgroup:
            case "text":
                branches[-1].extend(_text_clues(_ESCAPE.sub(r"\1", token[0])))
            case "open":
                branches[-1].append(_group(tokens))
            case "bar":
                branches.append([])
            case "close":
                if token["maybe"]:
                    return _ANYTHING
                break
    return branches


def _text_clues(text: str) -> Clues:
    # The end of a phrase tells more than its start, which is often "could not" or "failed to".
    usable = len(text) >= SHORTEST and text.isascii()
    return frozenset([text.lower()[-LONGEST:]]) if usable else NO_CLUES


def most_selective(choices: list[Clues]) -> Clues:
    """Of several parts that must all match, the clues whose shortest is the longest."""
    return max(choices, key=lambda clues: min(map(len, clues), default=0), default=NO_CLUES)


def clues_of_any(alternatives: list[Clues]) -> Clues:
    """The clues of all the alternatives; none if one of them can match without any."""
    return NO_CLUES.union(*alternatives) if all(alternatives) else NO_CLUES


def condition_clues(condition: Condition) -> Clues:
    """Plain texts, of which each value that meets a condition holds one. Empty if unknown."""
    pieces = [[_text_clues(piece) for piece in glob.split("*")] for glob in condition.like]
    return most_selective(
        [
            clues_of_any([pattern_clues(pattern) for pattern in condition.matches]),
            clues_of_any([_text_clues(text) for text in condition.contains]),
            clues_of_any([most_selective(choices) for choices in pieces]),
        ]
    )
