"""Holds each labelled suite's counts against the floors and ceilings in accuracy_floors.yaml.

python -m benchmarks.accuracy_floors [--simulator FOLDER] [--record] SUITE...
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import yaml

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.evaluation.suite import Grade, Result, bundles, judge
from faultchain.evaluation.trials import try_bundle

FLOORS = Path(__file__).with_suffix(".yaml")
HEADER = "# Checked by `make accuracy`, and rewritten by `make accuracy RECORD=1`.\n"
SIMULATED = "simulated"
SIMULATOR_OPTIONS = ("--seed", "11", "--cases", "60")
# Each worker loads the whole engine, and past this many the simulator is what the run waits for.
MOST_WORKERS = 4

# What each limit counts. One that begins with `least` is a floor, and the others are ceilings.
LIMITS: dict[str, Callable[[Result], bool]] = {
    "least_right": lambda each: each.grade is Grade.RIGHT,
    "least_right_place": lambda each: each.grade in (Grade.RIGHT, Grade.PLACE_ONLY),
    "least_right_diagnosed": lambda each: each.grade is Grade.RIGHT and each.is_diagnosed,
    "most_wrong_proofs": lambda each: each.grade is Grade.WRONG_PROOF,
    "most_false_all_clears": lambda each: each.grade is Grade.FALSE_ALL_CLEAR,
    "most_false_alarms": lambda each: each.is_false_alarm,
    "most_leaks": lambda each: each.grade is Grade.LEAK,
}

Counts = Mapping[str, int]
"""A number for each of the limits."""


def count(results: Sequence[Result]) -> dict[str, int]:
    counted = [each for each in results if each.label.counts(each.grade)]
    return {limit: sum(map(is_one, counted)) for limit, is_one in LIMITS.items()}


def breaches(measured: Mapping[str, Counts], floors: Mapping[str, Counts]) -> Iterator[str]:
    """A sentence for each limit that is broken, and for each suite that has limits and no run."""
    for suite, limits in floors.items():
        if suite not in measured:
            yield f"{suite}: it has floors, and was not run."
            continue
        for limit, bound in limits.items():
            found, is_floor = measured[suite][limit], limit.startswith("least")
            if found < bound if is_floor else found > bound:
                wanted = "at least" if is_floor else "at most"
                yield f"{suite}: {found} {_noun(limit)}, where {wanted} {bound} are expected."


def table(measured: Mapping[str, Counts], floors: Mapping[str, Counts]) -> str:
    """Each count, and in brackets its limit where that differs."""
    rows = [["suite", *map(_noun, LIMITS)]]
    for suite, counts in measured.items():
        limits = floors.get(suite, {})
        cells = (
            str(n) if limits.get(limit) == n else f"{n} ({limits.get(limit, 'none')})"
            for limit, n in counts.items()
        )
        rows.append([suite, *cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _noun(limit: str) -> str:
    return limit.partition("_")[2].replace("all_clear", "all-clear").replace("_", " ")


def measure(suites: Sequence[Path], simulator: Path | None) -> dict[str, list[Result]]:
    """The simulator writes its suite in one worker, while the others begin on the rest."""
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with (
        tempfile.TemporaryDirectory() as scratch,
        # Polars' threads do not survive a fork.
        ProcessPoolExecutor(workers, get_context("spawn")) as pool,
    ):
        settings = Settings(home=Path(scratch, "home"), llm_url=None)
        simulated = simulator and pool.submit(_simulate, simulator, Path(scratch, SIMULATED))
        results = {suite.resolve().name: _run(suite, settings, pool) for suite in suites}
        if simulated:
            results[SIMULATED] = _run(simulated.result(), settings, pool)
    return results


def _simulate(simulator: Path, suite: Path) -> Path:
    package = simulator.resolve()
    command = [sys.executable, "-B", "-m", package.name, str(suite), *SIMULATOR_OPTIONS]
    subprocess.run(command, cwd=package.parent, check=True)
    return suite


def _run(suite: Path, settings: Settings, pool: Executor) -> list[Result]:
    """A bundle that is refused is named, and adds to no count."""
    diagnoses = {}
    for trial in pool.map(partial(try_bundle, settings=settings), bundles(suite)):
        if trial.diagnosis is None:
            print(f"{suite.resolve().name}: {trial.case} is refused.", flush=True)
        else:
            diagnoses[trial.case] = trial.diagnosis
    return judge(suite, diagnoses)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("suites", nargs="+", type=Path, metavar="SUITE")
    parser.add_argument("--simulator", type=Path, help="the folder of the `simulate` package")
    parser.add_argument("--floors", type=Path, default=FLOORS, help="the file of limits")
    parser.add_argument("--record", action="store_true", help="rewrite it from these counts")
    options = parser.parse_args(arguments)
    if options.simulator and not options.simulator.is_dir():
        parser.error(f"There is no simulator at {options.simulator}.")
    try:
        results = measure(options.suites, options.simulator)
    except InputError as error:
        parser.error(str(error))
    measured = {suite: count(results[suite]) for suite in sorted(results)}
    floors = yaml.safe_load(options.floors.read_text()) if options.floors.exists() else {}
    print(table(measured, floors))
    if options.record:
        options.floors.write_text(HEADER + yaml.safe_dump(measured, sort_keys=False))
        print(f"\nRecorded in {options.floors.name}.")
        return 0
    broken = list(breaches(measured, floors))
    print("", *broken or ["Every floor and ceiling holds."], sep="\n")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
