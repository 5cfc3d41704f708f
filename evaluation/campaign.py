"""A paired campaign: the same cases, with one thing varied."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from faultchain.core.errors import InputError
from faultchain.engine.llm.endpoint import require_model
from faultchain.evaluation.report import CaseReport, Figures, Report, sum_up
from faultchain.evaluation.runner import run_banks
from faultchain.evaluation.trials import Bank, Setup

ARMS = "route=single, route=multi, model=on, model=off, rules=built-in or rules=DIR"


class Arm(BaseModel, frozen=True):
    """One side of a campaign: its setting, the ids of its runs, and their figures."""

    name: str
    runs: tuple[str, ...]
    figures: Figures


class Campaign(BaseModel, frozen=True):
    """Two arms run on the same cases, and how often only one of them was right."""

    arms: tuple[Arm, Arm]
    pairs: int
    """Runs of one case in one repeat that were valid in both arms. The figures are of these."""
    only_first_right: int
    only_second_right: int


def run_campaign(
    banks: Sequence[Bank], base: Setup, arms: tuple[str, str], repeats: int
) -> Campaign:
    """Runs every case `repeats` times under each of two settings, such as `model=on` and
    `model=off`, and pairs the results.
    """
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
            require_model(base.settings, arm)
            return base
        case ["model", "off"]:
            return replace(base, settings=base.settings.model_copy(update={"llm_url": None}))
        case ["rules", folder]:
            rules = () if folder == "built-in" else (Path(folder),)
            return replace(base, settings=base.settings.model_copy(update={"rules": rules}))
    raise InputError(arm, "This is not an arm.", f"Use {ARMS}.")
