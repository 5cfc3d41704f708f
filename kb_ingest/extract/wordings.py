"""The turns of phrase that show what a sentence tells, by their names in wordings.yaml."""

import re
from functools import cache

from faultchain.kb_ingest.extract.concepts import word_table
from faultchain.kb_ingest.search.words import HAN

_CHINESE = re.compile(f"[{HAN}]")
_START = re.compile(r"(?<!\[)\^")


def find_wording(name: str, lower: str) -> tuple[int, int] | None:
    """Where the first wording of this name starts and ends in lower-case text, or None."""
    is_chinese = not lower.isascii() and bool(_CHINESE.search(lower))
    found = _pattern(name, is_chinese).search(f" {lower}")
    return (max(0, found.start() - 1), found.end() - 1) if found else None


@cache
def _pattern(name: str, with_chinese: bool) -> re.Pattern[str]:
    """English wordings start at a space, which makes a search twice as quick."""
    lines = _START.sub("(?<=^ )", word_table("wordings.yaml")[name]).splitlines()
    english = "|".join(line for line in lines if not _CHINESE.search(line))
    chinese = filter(_CHINESE.search, lines) if with_chinese else ()
    return re.compile("|".join([rf" [(<\[\"`*]?(?:{english})", *chinese]))
