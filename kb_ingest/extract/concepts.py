"""The concepts that a sentence speaks of, whichever words it has for them."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from faultchain.kb_ingest.search.words import stems

# "No deadlock", "not a leak": what follows one of these this closely is denied.
_DENIALS = frozenset(("no", "not", "t", "without", "nor", "没", "无", "非"))
_REACH = 2
_UNITS = frozenset(stems("m ms mi mb mib gi gb gib k users requests connections rows"))
# The other concepts are things, and "no node" or "can't connect" still speaks of them.
_DENIABLE = frozenset(
    ("deadlock", "leak", "oom", "error", "slow", "packet_loss", "timeout", "outage", "crash")
) | {"rise", "fall", "full", "quota", "expired", "retry", "wrong", "stale", "regression", "trouble"}

Concepts = dict[str, int]
"""Each concept, and the word of the sentence at which it starts."""
_Phrase = tuple[list[str], str]
"""Its stems and its concept."""


def find_concepts(sentence: str) -> Concepts:
    """The concepts that a sentence speaks of, each with the index of its first word. One that is
    denied, as in "no deadlock", is left out.
    """
    words, phrases = stems(sentence), _phrases()
    found: Concepts = {}
    for at, (word, following) in enumerate(pairwise([*words, ""])):
        # "500 ms" is no status code.
        if word not in phrases or (following in _UNITS and word.isdigit()):
            continue
        by_second = phrases[word]
        for phrase, concept in by_second.get(following) or by_second[""]:
            if len(phrase) > 2 and words[at : at + len(phrase)] != phrase:
                continue
            if concept not in _DENIABLE or _DENIALS.isdisjoint(words[max(0, at - _REACH) : at]):
                found.setdefault(concept, at)
    return found


@cache
def word_table(name: str) -> Any:
    """One of the word tables beside this module, with every value as text."""
    text = Path(__file__).with_name(name).read_bytes()
    return yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


@cache
def _phrases() -> dict[str, dict[str, list[_Phrase]]]:
    """By their first word, and then by the word that follows it. `""` stands for any other."""
    phrases: dict[str, list[_Phrase]] = defaultdict(list)
    for concept, listed in word_table("concepts.yaml").items():
        for phrase in map(stems, listed.split(",")):
            phrases[phrase[0]].append((phrase, concept))
    return {first: _by_second_word(each) for first, each in phrases.items()}


def _by_second_word(phrases: list[_Phrase]) -> dict[str, list[_Phrase]]:
    seconds = {"", *(words[1] for words, _ in phrases if words[1:])}
    return {word: [each for each in phrases if each[0][1:2] in ([], [word])] for word in seconds}
