"""Two runs side by side, and paired campaigns of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from faultchain.core.errors import InputError
from faultchain.evaluation.report import CaseReport, Figures, Report, Share, sum_up
from faultchain.evaluation.runner import require_model, run_banks
from faultchain.evaluation.trials import Bank, Setup

ARMS = "route=single, route=multi, model=on, model=off, rules=built-in or rules=DIR"


class Flip(BaseModel, frozen=True):
    suite: str
    case: str
    before: str
    after: str


class Comparison(BaseModel, frozen=True):
    runs: tuple[str, str]
    differs: tuple[str, ...] = ()
    """The parts of the test bank that are not the same. With any, there are no deltas."""
    deltas: dict[str, dict[str, float]] = {}
    """For each suite, the second run less the first."""
    flipped: tuple[Flip, ...] = ()


class Arm(BaseModel, frozen=True):
    name: str
    runs: tuple[str, ...]
    figures: Figures


class Campaign(BaseModel, frozen=True):
    arms: tuple[Arm, Arm]
    pairs: int
    """Runs of one case in one repeat that were valid in both arms. The figures are of these."""
    only_first_right: int
    only_second_right: int


def compare(first: Report, second: Report) -> Comparison:
    runs = (first.run, second.run)
    differs = tuple(part for part, digest in first.bank.items() if second.bank.get(part) != digest)
    if differs:
        return Comparison(runs=runs, differs=differs)
    deltas = {}
    for suite, figures in first.suites.items():
        before, after = headline(figures), headline(second.suites[suite])
        deltas[suite] = {key: round(after[key] - before[key], 3) for key in before if key in after}
    # The suites may have been named in another order.
    later = {(each.suite, each.case): each.outcome for each in second.cases}
    flipped = tuple(
        Flip(suite=each.suite, case=each.case, before=each.outcome, after=outcome)
        for each in first.cases
        if (outcome := later[each.suite, each.case]) != each.outcome
    )
    return Comparison(runs=runs, deltas=deltas, flipped=flipped)


def headline(figures: Figures) -> dict[str, float]:
    rates = {name: value.rate for name, value in figures if isinstance(value, Share)}
    return {name: rate for name, rate in rates.items() if rate is not None} | figures.means


def run_campaign(
    banks: Sequence[Bank], base: Setup, arms: tuple[str, str], repeats: int
) -> Campaign:
    if len({arm.partition("=")[0] for arm in arms}) > 1:
        raise InputError(" and ".join(arms), "The arms must vary the same thing.", f"Use {ARMS}.")
    setups = [_varied(base, arm) for arm in arms]
    reports: tuple[list[Report], list[Report]] = ([], [])
    for repeat in range(repeats):
        # The arms take turns to go first, so that neither has the warmer caches.
        for arm in (repeat % 2, 1 - repeat % 2):
            reports[arm].append(run_banks(banks, setups[arm]))
    cases = ([case for report in own for case in report.cases] for own in reports)
    pairs = [pair for pair in zip(*cases, strict=True) if all(case.graded for case in pair)]
    right = [(_is_right(one), _is_right(other)) for one, other in pairs]
    first, second = (
        Arm(
            name=arms[arm],
            runs=tuple(report.run for report in reports[arm]),
            figures=sum_up([pair[arm] for pair in pairs]),
        )
        for arm in (0, 1)
    )
    return Campaign(
        arms=(first, second),
        pairs=len(pairs),
        only_first_right=right.count((True, False)),
        only_second_right=right.count((False, True)),
    )


def _is_right(case: CaseReport) -> bool:
    return bool(case.graded and case.graded.diagnosis_right)


def _varied(base: Setup, arm: str) -> Setup:
    match arm.split("=", 1):
        case ["route", "single"]:
            return replace(base, route="single")
        case ["route", "multi"]:
            return replace(base, route="multi")
        case ["model", "on"]:
            require_model(base, arm)
            return base
        case ["model", "off"]:
            return replace(base, settings=base.settings.model_copy(update={"llm_url": None}))
        case ["rules", folder]:
            rules = () if folder == "built-in" else (Path(folder),)
            return replace(base, settings=base.settings.model_copy(update={"rules": rules}))
    raise InputError(arm, "This is not an arm.", f"Use {ARMS}.")
