"""Which sentences of a ticket tell the symptom, the root cause and the recovery.

A section that is named for a field is believed. Without one, the wording decides.
"""

import re
from collections.abc import Sequence
from itertools import islice

from faultchain.formats.tickets.ticket import Role
from faultchain.kb_ingest.sentences import Sentence
from faultchain.kb_ingest.signs import states_a_mechanism

# A field is read at a glance; its passages and the entry's text have the rest.
MOST_SENTENCES = 3
ENOUGH_CHARACTERS = 350
# The symptom is among the first few sentences that tell of trouble.
OPENING = 4
_ACCOUNTS = (Role.SUMMARY, Role.DESCRIPTION, Role.RECOVERY)
_SYMPTOM_ROLES = ((Role.SUMMARY, Role.DESCRIPTION), (Role.TITLE,), (Role.TIMELINE, Role.COMMENT))

# How plainly a sentence gives a cause: "caused by", "we found that", "because", or only by
# describing a mechanism or something that was amiss.
NAMED, FOUND, CAUSAL, BARE, BLAMED = 3.0, 2.0, 1.0, 0.9, 0.8
# Another link of the chain stands within this many sentences of the plainest.
NEARBY = 3
# What a claim gains by also describing a mechanism.
WITH_MECHANISM = 0.5
# These are written afterwards, and a timeline holds the guesses too.
_HINDSIGHT = {Role.SUMMARY: 1.2, Role.RECOVERY: 0.6, Role.TITLE: 0.3}
IN_TIMELINE = 0.6

_TROUBLE = frozenset(
    ("error", "slow", "outage", "trouble", "hang", "timeout", "crash", "refused", "oom", "pending")
) | {"latency", "full", "deadlock", "packet_loss", "leak", "expired", "evict", "unbound"}
_SUFFERED = re.compile(r"experienc|unable|report|seeing|observ|affected|complain|现象|反馈")

# News of the response, which names the trouble only in passing.
_STATUS = re.compile(
    r"identified|recover|resolved|mitigat|continu|working (?:on|to)|affected users"
)

_CAUSE_NAMED = re.compile(
    r"\b(?:cause|culprit|reason)(?: \S+){0,6}? (?:was|is|were|to be|as|to an?)\b|caused by|traced"
    r"|turn(?:s|ed) out|triggered by an? |stemm|came down to|\bcause:|(?:be|was"
    r"|is) the (?:root )?cause"
    r"|(?:this|it|issue|outage|incident|problem|which) (?:was|is) (?:\w+ )?(?:due to|because"
    r"|the result)"
    r"|原因(?:是|为|在于|就是)|根因|根本原因|是因为|是由于|原来是|罪魁祸首"
)
_CAUSE_FOUND = re.compile(
    r"(?:identified|determined|found(?: out)?|discovered|reali[sz]ed|revealed|concluded) that"
    r"|(?:problem|issue|bug) (?:was|is) (?:that|identified as)|^found (?:it|the)|定位到|由于"
)
_CAUSAL = re.compile(
    r"due to|because|as a result of|caus(?:ed|ing|es)|led to|leading to|result(?:ed|ing) in"
    r"|prevent(?:ed|ing) |meant that|accidental|inadvertent|mistakenly|by mistake"
    r"|triggering|rendering (?:the|it)|induced|\bbroke (?:the|it)|, as the"
    r"|导致|造成|引起|引发|因为"
)
# One quick search passes over the many sentences that have none of the three.
_CAUSE_WORDS = re.compile(
    r"caus|culprit|reason|traced| out|trigger|stemm|came down|due to|result|ed that|found|s that"
    r"|identified|led to|leading to|prevent|meant|accident|inadvert|mistake|rendering|induced"
    r"|broke|, as the|[因由致成引原罪定]"
)
# What a report that was written afterwards mentions only if it was to blame.
_FAULT = re.compile(
    r"(?:immediately|shortly|right|just) (?:after|following)|destroyed|deprecated"
    r"|(?:after|following) an? (?:\w+ )?(?:upgrade|update|deploy|change|migration|release)"
    r"|misconfigur|missing|expired|exhaust|(?:ran"
    r"|running) out"
    r"|over (?:a|the|its) .{0,20}limit|regression|\bbug\b|typo|wrong|invalid|incorrect|deleted"
    r"|removed"
    r"|insufficient|not enough|had an outage|overload"
)
_STILL_LOOKING = re.compile(
    r"(?:investigat|identify|determine|determining|understand|establish|find|look)\w*"
    r" (?:\S+ ){0,3}(?:root |underlying )?cause|cause (?:\S+ ){0,5}(?:unknown|unclear|not known"
    r"|not yet"
    r"|under investigation|being investigated|still)|cause(?: of .{0,80})? and (?:are|is|have|we)"
    r"|cause .{0,40}understood|further investigation|原因(?:不明|未知|待)"
)
_POINTS_BACK = re.compile(
    r"(?:this|that|which|these|it) (?:\w+ ){0,2}(?:caus|led|result|meant)\w*+(?! by)"
)
_ANNOUNCES = re.compile(r"(?:found (?:it|the \w+)|.*:)\W*$")

_FIX_NAMED = re.compile(
    r"(?:fixed|resolved|mitigated|solved|remediated|restored|recovered|addressed)(?: \S+){0,4}?"
    r" (?:by|after|once|with|when)\b|(?:fix|solution|workaround|mitigation|resolution) (?:was|is)\b"
    r"(?! (?:currently|still|under|being|in progress))|to (?:fix|resolve|mitigate) (?:it|this"
    r"|the \w+),"
    r"|(?:fixed|resolved|cleared|solved|fixing) (?:it|this|the (?:issue|problem|outage))"
    r"|后恢复|后解决|解决(?:办法|方法|方案)|修复|恢复正常|问题解决"
)
_FIX_DONE = re.compile(
    r"(?:^|\b(?:we|i|they|team|engineers?|ops|platform|then|and|so) (?:have |had |then |also )?)"
    r"(?:restarted|rebooted|bounced|recycled|rolled|reverted|increased|raised|bumped|lowered"
    r"|reduced"
    r"|scaled|added|removed|deleted|disabled|enabled|replaced|renewed|rotated|patched|fixed"
    r"|corrected"
    r"|updated|upgraded|downgraded|redeployed|recreated|restored|killed|cleared|freed|moved|changed"
    r"|switched|failed over|drained|applied|capped|reconfigured|resized|wrapped|created|set|put"
    r"|trimmed|dropped|labell?ed|ran|started|made|sped up|turned (?:on|off)|brought|stopped)\b"
    r"|(?:回滚|重启|扩容|调大|调高|升级|清理)了"
)


def find_symptom(sentences: Sequence[Sentence], title: Sequence[Sentence]) -> list[Sentence]:
    if named := _section(sentences, Role.SYMPTOM):
        first = next((at for at, each in enumerate(named) if _is_trouble(each)), None)
        # An "Impact" that only says who was hit needs the summary's account of what happened.
        seen = [] if first is not None else _section(sentences, Role.SUMMARY)
        start = first if first and first >= MOST_SENTENCES else 0
        return _few([*islice(filter(_is_trouble, seen), 1), *named[start:]])
    for roles in _SYMPTOM_ROLES:
        told = _section([*title, *sentences], *roles)
        if troubled := [at for at, each in enumerate(told) if _is_trouble(each)]:
            best = max(troubled[:OPENING], key=lambda at: _plainness(told[at]))
            if best and states_a_mechanism(told[best].concepts) and any(map(_is_trouble, title)):
                return list(title)
            goes_on = best + 1 in troubled and _plainness(told[best + 1]) > 0
            return told[best : best + 1 + goes_on]
    return _section(sentences, Role.SUMMARY)[:1]


def find_cause(
    sentences: Sequence[Sentence], title: Sequence[Sentence], symptom: Sequence[Sentence]
) -> list[Sentence]:
    named = [s for s in _section(sentences, Role.ROOT_CAUSE) if not _is_still_looking(s)]
    if named:
        return _from_analysis(named)
    told = [each for each in (*sentences, *title) if each.role is not Role.ASIDE]
    claims = [_claim(each, is_symptom=each in symptom) for each in told]
    if any(each.role is Role.RECOVERY for each in told):
        claims = [claim or _blame(each) for claim, each in zip(claims, told, strict=True)]
    return _around_plainest(told, claims) if any(claims) else []


def _from_analysis(named: list[Sentence]) -> list[Sentence]:
    """A long analysis opens with how the system works."""
    if len(_few(named)) == len(named):
        return named
    return _few(named[next((at for at, each in enumerate(named) if _claim(each) >= FOUND), 0) :])


def _around_plainest(told: list[Sentence], claims: list[float]) -> list[Sentence]:
    at = claims.index(max(claims))
    lower = told[at].text.lower()
    if _ANNOUNCES.match(lower) and at + 1 < len(told):
        return [told[at + 1]] if lower.startswith("found") else told[at : at + 2]
    chosen = {at}
    if at and _POINTS_BACK.match(lower) and told[at - 1].role is told[at].role:
        chosen.add(at - 1)
    links = [n for n in _other_links(told, claims, at) if n not in chosen]
    return [told[n] for n in sorted([*chosen, *links[: MOST_SENTENCES - len(chosen)]])]


def _other_links(told: list[Sentence], claims: list[float], plainest: int) -> list[int]:
    """One sentence may give one link of the chain. Others open the summary, or stand near it."""
    role = told[plainest].role
    links = (
        n
        for n, each in enumerate(told)
        if (claims[n] >= CAUSAL or (claims[n] and _blame(each) == BLAMED))
        and (each.role is Role.SUMMARY or (each.role is role and abs(n - plainest) <= NEARBY))
    )
    return sorted(links, key=lambda n: told[n].role is not Role.SUMMARY)


def find_recovery(sentences: Sequence[Sentence], cause: Sequence[Sentence]) -> list[Sentence]:
    if named := _section(sentences, Role.RECOVERY):
        return _from_first_fix([each for each in named if each not in cause] or named)
    told = [each for each in sentences if each.role is not Role.ASIDE and not each.doubts]
    return _named_fix(told) or _last_thing_done(told, cause)


def _from_first_fix(section: list[Sentence]) -> list[Sentence]:
    """From its start, unless the fix would then be left out."""
    first = next((at for at, each in enumerate(section) if _is_fix(each)), 0)
    return _few(section[first:] if first >= len(_few(section)) else section)


def _named_fix(told: list[Sentence]) -> list[Sentence]:
    for at, each in enumerate(told):
        if _FIX_NAMED.search(each.text.lower()) and not each.supposes:
            return _few(told[at:]) if each.text.endswith(":") else [each]
    return []


def _last_thing_done(told: list[Sentence], cause: Sequence[Sentence]) -> list[Sentence]:
    """What was done before the cause was known is what broke it, or what did not help."""
    later = told[told.index(cause[-1]) + 1 :] if cause and cause[-1] in told else told[1:]
    if not cause:
        later = [each for each in later if each.role is not Role.DESCRIPTION or each is told[-1]]
    done = (each for each in reversed(later) if _FIX_DONE.search(each.text.lower()))
    return list(islice(done, 1))


def _plainness(sentence: Sentence) -> int:
    """How well it tells what was seen."""
    lower = sentence.text.lower()
    is_particular = bool((_TROUBLE - {"trouble"}) & sentence.concepts.keys())
    is_why = states_a_mechanism(sentence.concepts)
    is_other = bool(_STATUS.search(lower) or _CAUSE_NAMED.search(lower))
    return is_particular + bool(_SUFFERED.search(lower)) - 2 * is_other - is_why


def _claim(sentence: Sentence, is_symptom: bool = False) -> float:
    """How plainly it gives a cause."""
    lower = sentence.text.lower()
    worded = _CAUSE_WORDS.search(lower)
    mechanism = states_a_mechanism(sentence.concepts)
    if sentence.doubts or not (worded or mechanism) or _is_still_looking(sentence):
        return 0
    wording = _wording(lower) if worded else 0
    # Under "Impact", "because" gives the reason for the harm, and not for the fault.
    if wording < FOUND and (sentence.supposes or (sentence.role is Role.SYMPTOM and not mechanism)):
        return 0
    if not wording:
        return BARE if mechanism and not is_symptom and _may_tell_why(sentence) else 0
    claim = wording + WITH_MECHANISM * mechanism + _HINDSIGHT.get(sentence.role, 0)
    return claim * IN_TIMELINE if sentence.is_timed or sentence.role is Role.TIMELINE else claim


def _wording(lower: str) -> float:
    wordings = ((NAMED, _CAUSE_NAMED), (FOUND, _CAUSE_FOUND), (CAUSAL, _CAUSAL))
    return next((plainness for plainness, pattern in wordings if pattern.search(lower)), 0)


def _may_tell_why(sentence: Sentence) -> bool:
    """It is not the symptom, the fix or news of the response."""
    is_other = sentence.role in (Role.SYMPTOM, Role.TITLE) or _is_fix(sentence)
    return not is_other and not _STATUS.search(sentence.text.lower())


def _blame(sentence: Sentence) -> float:
    """For a ticket that was settled, and so tells its story with hindsight."""
    is_told = sentence.role in _ACCOUNTS and _FAULT.search(sentence.text.lower())
    is_other = not is_told or sentence.doubts or sentence.supposes or _is_fix(sentence)
    return 0 if is_other else BLAMED * (IN_TIMELINE if sentence.is_timed else 1)


def _is_still_looking(sentence: Sentence) -> bool:
    lower = sentence.text.lower()
    return bool(_STILL_LOOKING.search(lower)) and not re.search("caused by|due to|because", lower)


def _is_trouble(sentence: Sentence) -> bool:
    return not _TROUBLE.isdisjoint(sentence.concepts)


def _is_fix(sentence: Sentence) -> bool:
    lower = sentence.text.lower()
    return bool(_FIX_DONE.search(lower) or _FIX_NAMED.search(lower))


def _section(sentences: Sequence[Sentence], *roles: Role) -> list[Sentence]:
    """Status updates repeat themselves."""
    return list({each.text: each for each in sentences if each.role in roles}.values())


def _few(sentences: Sequence[Sentence]) -> list[Sentence]:
    kept: list[Sentence] = []
    for sentence in sentences[:MOST_SENTENCES]:
        if sum(len(each.text) for each in kept) < ENOUGH_CHARACTERS:
            kept.append(sentence)
    return kept
