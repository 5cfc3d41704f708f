"""The failure modes of stored diagnoses, which have no labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from pydantic import BaseModel

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.llm.protocol import LanguageModel
from faultchain.engine.store import Record, latest
from faultchain.evaluation.failure_modes import (
    FailureMode,
    Subject,
    detect_modes,
    judge_modes,
    modes_for,
)
from faultchain.evaluation.report import Share
from faultchain.evaluation.sources import Sources
from faultchain.evaluation.verify import VerifiedClaim, verify

# Of each mode: enough to review, and to see what they share.
EXAMPLES = 3


class ModeTrend(BaseModel, frozen=True):
    """How often one failure mode shows in stored diagnoses, in all and by week."""

    mode: str
    severity: str
    share: Share
    by_week: dict[str, Share]
    """By the date of each week's Monday."""
    examples: dict[str, str]
    """What shows it, by the ids of the newest diagnoses."""


class Audit(BaseModel, frozen=True):
    """The failure modes that were found in stored diagnoses."""

    diagnoses: int
    unverified: int
    """Those whose bundle is gone or has changed, so that their claims could not be checked."""
    modes: tuple[ModeTrend, ...]


def audit_stored(
    settings: Settings, days: int, limit: int, judge: LanguageModel | None = None
) -> Audit:
    """Looks for failure modes in the newest `limit` diagnoses of the last `days` days. With a
    `judge`, a model's opinion counts too.
    """
    since = datetime.now(UTC) - timedelta(days=days)
    records = list(takewhile(lambda each: each.created_at >= since, latest(settings.home, limit)))
    verified = _verified(records, settings)
    found: dict[str, list[tuple[Record, str]]] = defaultdict(list)
    for record in records:
        claims = verified.get(record.diagnosis.id, ())
        judged = judge_modes(record.diagnosis, judge, "audit") if judge else None
        modes = dict.fromkeys(judged or (), "in the model's opinion")
        modes |= detect_modes(Subject(record.diagnosis, claims), "audit")
        for mode, detail in modes.items():
            found[mode].append((record, detail))
    weeks = Counter(map(_week, records))
    trends = (_trend(each, found[each.id], weeks) for each in modes_for("audit") if found[each.id])
    unverified = len(records) - len(verified)
    return Audit(diagnoses=len(records), unverified=unverified, modes=tuple(trends))


def _trend(mode: FailureMode, found: list[tuple[Record, str]], weeks: Counter[str]) -> ModeTrend:
    """`weeks` counts all the diagnoses of each week."""
    hits = Counter(_week(record) for record, _ in found)
    return ModeTrend(
        mode=mode.id,
        severity=mode.severity,
        share=Share.out_of(hits.total(), weeks.total()),
        by_week={week: Share.out_of(hits[week], weeks[week]) for week in sorted(weeks)},
        examples={record.diagnosis.id: why for record, why in found[:EXAMPLES]},
    )


def _verified(records: Iterable[Record], settings: Settings) -> dict[str, list[VerifiedClaim]]:
    """The claims, by id, of those whose bundle is unchanged. Each bundle is read once."""
    by_bundle = defaultdict(list)
    for record in records:
        by_bundle[record.given.to_text()].append(record)
    claims: dict[str, list[VerifiedClaim]] = {}
    for same in by_bundle.values():
        try:
            sources = Sources(same[0].given, settings)
        except InputError:
            continue
        unchanged = (each.diagnosis for each in same if each.diagnosis.inputs == sources.hashes)
        claims |= {each.id: verify(each, sources) for each in unchanged}
    return claims


def _week(record: Record) -> str:
    day = record.created_at.date()
    return (day - timedelta(days=day.weekday())).isoformat()
