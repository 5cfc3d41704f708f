"""Whether accuracy rests on lucky constants, and what each detector adds.

python -m benchmarks.sensitivity SUITE...

Moves each tuned constant of the engine and the detectors by a third each way, then switches each
detector off. Every variant runs in a process of its own, on source that is altered as it loads.
"""

import ast
import importlib.util
import multiprocessing
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = (
    "engine/*.py",
    "engine/stages/*.py",
    "telemetry/prepare/*.py",
    "telemetry/detectors/*.py",
)
DETECTING = ("engine/stages/detect.py", "telemetry/detectors/requests.py")
# What these decide comes after the diagnosis.
NOT_DECIDING = ("advise", "evidence", "exhibits", "figures", "gate", "recall", "report", "store")
# Lengths of lists and texts, and the bands that define the statuses.
NOT_TUNED = (
    *("MOST_CANDIDATES", "MOST_SUPPORT", "MOST_IN_MEMORY", "LONGEST_STATEMENT", "_NAMES_SHOWN"),
    *("ROUNDS", "DIAGNOSED_", "SUSPECTED_"),
)
FACTORS = (2 / 3, 4 / 3)


@dataclass(frozen=True)
class Variant:
    module: str = ""
    name: str = "(as shipped)"
    value: str = ""
    """Python source, assigned to `name` in place of its definition."""


def constants() -> Iterator[Variant]:
    for path in sorted(path for pattern in SOURCES for path in ROOT.glob(pattern)):
        if path.stem in NOT_DECIDING:
            continue
        module = ".".join(("faultchain", *path.relative_to(ROOT).with_suffix("").parts))
        for node in ast.parse(path.read_text()).body:
            match node:
                case ast.Assign([ast.Name(name)], _) if name.startswith(NOT_TUNED):
                    pass
                case ast.Assign([ast.Name(name)], ast.Constant(int(value))):
                    yield from (Variant(module, name, str(round(value * by))) for by in FACTORS)
                case ast.Assign([ast.Name(name)], ast.Constant(float(value))):
                    for moved in _moved(value):
                        yield Variant(module, name, f"{moved:.3g}")
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("timedelta")) as call):
                    for by in FACTORS:
                        yield Variant(module, name, f"{ast.unparse(call)} * {by:.2f}")


def _moved(value: float) -> list[float]:
    """A share near 1 cannot grow by a third, so its distance from 1 moves instead."""
    if value < 1 < value * max(FACTORS):
        return [1 - (1 - value) * by for by in FACTORS]
    return [value * by for by in FACTORS]


def detectors() -> Iterator[Variant]:
    for node in (each for file in DETECTING for each in ast.parse((ROOT / file).read_text()).body):
        if isinstance(node, ast.ImportFrom):
            names = (alias.name for alias in node.names if alias.name.startswith("detect_"))
            yield from (Variant(node.module or "", name, "lambda *_: []") for name in names)


def _load_altered(variant: Variant) -> None:
    spec = importlib.util.find_spec(variant.module)
    assert spec and spec.origin
    tree = ast.parse(Path(spec.origin).read_text())
    for index, node in enumerate(tree.body):
        match node:
            case ast.Assign([ast.Name(variant.name)]) | ast.FunctionDef(variant.name):
                tree.body[index] = ast.parse(f"{variant.name} = {variant.value}").body[0]
    module = sys.modules[variant.module] = importlib.util.module_from_spec(spec)
    exec(compile(tree, spec.origin, "exec"), vars(module))


def run(job: tuple[Variant, list[Path]]) -> str:
    variant, suites = job
    if variant.module:
        _load_altered(variant)
    from faultchain.core.metric_kinds import load_metric_kinds
    from faultchain.engine.pipeline import investigate
    from faultchain.evaluation.suite import bundles, judge
    from faultchain.matchers.loader import load_library
    from faultchain.telemetry.bundle.reader import read_bundle

    library, kinds = load_library(), load_metric_kinds()
    judged = [
        judge(suite, {b.name: investigate(read_bundle(b), library, kinds) for b in bundles(suite)})
        for suite in suites
    ]
    every = [result for results in judged for result in results]
    figures = [sum(result.component_found for result in results) for results in judged]
    figures.append(sum(result.is_false_alarm for result in every))
    figures.append(sum(result.is_diagnosed for result in every))
    figures.append(sum(result.is_diagnosed and not result.mechanism_found for result in every))
    value = "off" if variant.name.startswith("detect_") else variant.value
    return f"| {variant.name} {value} | {' | '.join(map(str, figures))} |"


def main(suites: list[Path]) -> None:
    columns = ["Variant", *(s.name for s in suites), "False alarms", "`diagnosed`", "wrongly"]
    print("|", " | ".join(columns), "|\n|" + "---|" * len(columns))
    jobs = [(variant, suites) for variant in (Variant(), *detectors(), *constants())]
    with multiprocessing.get_context("spawn").Pool(maxtasksperchild=1) as pool:
        for row in pool.imap(run, jobs):
            print(row, flush=True)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
