"""Which sentences of a ticket tell the root cause.

A section that is named for it is believed. Without one, the wording decides.
"""

import re
from collections.abc import Sequence

from faultchain.formats.tickets.ticket import Role
from faultchain.kb_ingest.extract.concepts import find_concepts
from faultchain.kb_ingest.extract.recovery import is_only_fix
from faultchain.kb_ingest.extract.sentences import (
    MOST_SENTENCES,
    TicketSentence,
    leading_sentences,
    own_words,
    section,
)
from faultchain.kb_ingest.extract.signs import states_a_mechanism
from faultchain.kb_ingest.extract.symptom import tells_of_harm
from faultchain.kb_ingest.extract.wordings import find_wording

# How plainly a sentence gives a cause: "caused by", "we found that", "because", or only by
# describing a mechanism or something that was amiss.
NAMED, FOUND, CAUSAL, BARE, BLAMED = 3.0, 2.0, 1.0, 0.9, 0.8
# One failure led to another, and the first is left unexplained.
KNOCK_ON = 0.7
# A contributing factor comes after any sentence that says what was amiss.
FACTOR = 0.45
# Another link of the chain stands within this many sentences of the plainest.
NEARBY = 3
# What a claim gains by also describing a mechanism, or something that was amiss.
WITH_MECHANISM, WITH_FAULT = 0.5, 0.3
# These are written afterwards, and a timeline holds the guesses too.
_HINDSIGHT = {Role.SUMMARY: 1.2, Role.RECOVERY: 0.6}
IN_TIMELINE = 0.6
# A title is short, so the text's own "because" tells more.
IN_TITLE = 0.6

_ACCOUNTS = (Role.SUMMARY, Role.DESCRIPTION, Role.RECOVERY, Role.FACTORS)
# Words for what was seen, which explain nothing by themselves.
_EFFECTS = frozenset(("outage", "error", "trouble", "slow", "timeout", "latency"))
_ANNOUNCES = re.compile(r"(?:found (?:it|the \w+)|.*[:\uff1a])\W*$")


def find_cause(
    sentences: Sequence[TicketSentence],
    title: Sequence[TicketSentence],
    symptom: Sequence[TicketSentence],
) -> list[TicketSentence]:
    """The sentences that tell the root cause: from its section, or else by their wording. Empty if
    the ticket gives none.
    """
    analysis = section(sentences, Role.ROOT_CAUSE)
    if named := [each for each in analysis if not (each.is_boilerplate or _is_still_looking(each))]:
        # Beside a heading for the cause, this one is about the response.
        named = [each for each in named if "went wrong" not in each.place.lower()] or named
        return _with_summary(_from_analysis(named), named, sentences)
    told = [each for each in (*sentences, *title) if each.role is not Role.ASIDE]
    claims = [_claim(each, is_symptom=each in symptom) for each in told]
    if max(claims, default=0) < FOUND and any(map(_admits_unknown, told)):
        return []
    if any(each.role in (Role.RECOVERY, Role.TIMELINE, Role.FACTORS) for each in told):
        claims = [claim or _blame(each) for claim, each in zip(claims, told, strict=True)]
    return _around_plainest(told, claims) if any(claims) else _undone_change(told)


def _from_analysis(named: list[TicketSentence]) -> list[TicketSentence]:
    """A long analysis opens with how the system works, and may go on to the fix."""
    named = [named[0], *(each for each in named[1:] if not _is_response(each))]
    opening = leading_sentences(named)
    if len(opening) == len(named):
        return named
    plain = next((at for at, each in enumerate(named) if _claim(each) >= FOUND), None)
    amiss = [at for at, each in enumerate(named) if _claim(each) or _is_amiss(each)]
    if plain is not None and (plain >= len(opening) or plain == amiss[0]):
        return leading_sentences([*(named[at] for at in amiss[:1] if at < plain), *named[plain:]])
    start = amiss[0] if amiss else 0
    if start and named[start].says("points_back"):
        start -= 1
    return leading_sentences(named[start:]) if start >= len(opening) - 1 else opening


def _with_summary(
    chosen: list[TicketSentence],
    analysis: list[TicketSentence],
    sentences: Sequence[TicketSentence],
) -> list[TicketSentence]:
    """Where a long analysis never comes to the point, the summary may."""
    if len(analysis) <= MOST_SENTENCES or any(_claim(each) >= FOUND for each in chosen):
        return chosen
    stated = [e for e in section(sentences, Role.SUMMARY) if _claim(e) and e.says("cause_named")]
    return [*stated[:1], *chosen]


def _is_response(sentence: TicketSentence) -> bool:
    """It tells what was done or will be, and gives no reason."""
    # Under this heading, what else was done is more likely what broke it.
    is_ours = sentence.meant.startswith(("we ", "i ")) and sentence.says("remedy")
    is_fix = (is_ours or sentence.says("fix_named")) and is_only_fix(sentence)
    is_done = is_fix or sentence.says("plan")
    return is_done and not (sentence.says("cause_named") and sentence.says("fault"))


def _around_plainest(told: list[TicketSentence], claims: list[float]) -> list[TicketSentence]:
    at = claims.index(max(claims))
    plainest = told[at]
    if _ANNOUNCES.match(plainest.meant) and at + 1 < len(told) and not told[at + 1].opens_item:
        return [told[at + 1]] if plainest.meant.startswith("found") else told[at : at + 2]
    chosen = {at}
    for n in range(at, max(0, at - MOST_SENTENCES + 1), -1):
        if not told[n].says("points_back") or told[n - 1].role is not plainest.role:
            break
        chosen.add(n - 1)
    links = [n for n in _other_links(told, claims, at) if n not in chosen]
    return [told[n] for n in sorted([*chosen, *links[: MOST_SENTENCES - len(chosen)]])]


def _other_links(told: list[TicketSentence], claims: list[float], plainest: int) -> list[int]:
    """One sentence may give one link of the chain. Others open the summary, or stand near it."""
    role = told[plainest].role
    links = (
        n
        for n, each in enumerate(told)
        if (claims[n] >= CAUSAL or (claims[n] and (role is Role.FACTORS or _blame(each) == BLAMED)))
        and not _is_response(each)
        and (
            each.role is Role.SUMMARY
            or (each.role is role and abs(n - plainest) <= NEARBY)
            or (claims[n] >= NAMED * IN_TIMELINE and each.says("cause_named"))
        )
    )
    return sorted(links, key=lambda n: (-claims[n] // NAMED, told[n].role is not Role.SUMMARY))


def _undone_change(told: list[TicketSentence]) -> list[TicketSentence]:
    """The step of a timeline just before the trouble, if it is a change and was rolled back."""
    steps = [each for each in told if each.is_step]
    began = next((at for at, each in enumerate(steps) if tells_of_harm(each)), 0)
    undone = [each for each in steps[began:] if "rollback" in each.concepts]
    if not undone or any(each.says("in_vain") for each in steps[steps.index(undone[0]) :]):
        return []
    return [each for each in steps[:began] if each.says("change")][-1:]


def _claim(sentence: TicketSentence, is_symptom: bool = False) -> float:
    """How plainly it gives a cause."""
    wording = _wording(sentence) if sentence.says("about_cause") else 0
    mechanism = states_a_mechanism(sentence.concepts)
    if not (wording or mechanism) or _is_still_looking(sentence) or sentence.is_boilerplate:
        return 0
    if sentence.says("hindered"):
        return 0
    # Under "Impact", "because" gives the reason for the harm, and not for the fault.
    if wording < FOUND and (sentence.supposes or (sentence.role is Role.SYMPTOM and not mechanism)):
        return 0
    if sentence.role is Role.FACTORS and wording < NAMED:
        return _blame(sentence)
    if not wording:
        return BARE if not is_symptom and _may_tell_why(sentence) else 0
    gain = WITH_MECHANISM if mechanism else WITH_FAULT * sentence.says("fault")
    claim = wording + gain + _HINDSIGHT.get(sentence.role, 0)
    if sentence.role is Role.TITLE:
        return claim * IN_TITLE
    return claim * IN_TIMELINE if sentence.is_step else claim


def _wording(sentence: TicketSentence) -> float:
    if sentence.says("cause_named"):
        return NAMED
    if sentence.says("cause_found"):
        return FOUND if _is_amiss(sentence) or not sentence.is_step else 0
    if sentence.says("found") and _is_amiss(sentence, plainly=True) and not is_only_fix(sentence):
        return FOUND if sentence.is_step else CAUSAL
    # "Because" also gives the reasons for what the team did, and for how long that took.
    if not sentence.says("causal") or is_only_fix(sentence) or sentence.says("reasoning"):
        return 0
    if sentence.says("points_back") and not sentence.is_step:
        return CAUSAL
    if sentence.is_step and not _is_amiss(sentence):
        return 0
    if _is_amiss(sentence, plainly=True):
        return CAUSAL
    return 0 if sentence.says("process") and not sentence.is_step else _explains(sentence)


def _explains(sentence: TicketSentence) -> float:
    """Scores what stands before "caused". "The site was down, causing complaints" gets nothing."""
    effect = find_wording("effect", sentence.meant)
    before = sentence.meant[: effect[0]] if effect else ""
    if not effect or sentence.says("reason") or find_wording("change", before):
        return CAUSAL
    if _EFFECTS.isdisjoint(find_concepts(before)):
        return CAUSAL * any(own_words(before))
    return 0 if sentence.says("the_whole") else KNOCK_ON


def _is_amiss(sentence: TicketSentence, *, plainly: bool = False) -> bool:
    """It tells of a fault, or, unless `plainly`, of any harm."""
    is_fault = sentence.says("fault") or states_a_mechanism(sentence.concepts)
    return is_fault or (not plainly and tells_of_harm(sentence))


def _may_tell_why(sentence: TicketSentence) -> bool:
    """It is not the symptom, the fix or news of the response."""
    is_other = sentence.role in (Role.SYMPTOM, Role.TITLE) or is_only_fix(sentence)
    is_effect = not states_a_mechanism(sentence.concepts, particular=True)
    is_effect = is_effect and not (sentence.says("fault") or sentence.says("change"))
    return not (is_other or is_effect or sentence.says("response"))


def _blame(sentence: TicketSentence) -> float:
    """Scores a sentence that tells of a fault as a cause, in a ticket written with hindsight."""
    if sentence.role not in _ACCOUNTS or not sentence.meant or sentence.supposes:
        return 0
    if sentence.role is Role.FACTORS:
        is_plain = _is_amiss(sentence, plainly=True)
        if sentence.says("process") and not states_a_mechanism(sentence.concepts):
            return 0
        return FACTOR + WITH_FAULT * is_plain
    if not sentence.says("fault") or is_only_fix(sentence) or sentence.says("process"):
        return 0
    if sentence.role is Role.RECOVERY and sentence.says("step") and not tells_of_harm(sentence):
        return 0
    return BLAMED * (IN_TIMELINE if sentence.is_timed else 1)


def _admits_unknown(sentence: TicketSentence) -> bool:
    return ("cause" in sentence.meant or "原因" in sentence.meant) and sentence.says("unknown")


def _is_still_looking(sentence: TicketSentence) -> bool:
    is_open = sentence.says("still_looking") or sentence.says("unknown")
    return is_open and not re.search("caused by|due to|because|suspect", sentence.meant)
