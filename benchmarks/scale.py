"""`faultchain diagnose` on a large generated incident: its time, its memory and its answer.

    python -m benchmarks.scale [SHAPE...] [--scale 0.1 0.3 1] [--keep FOLDER]

At scale 1 a bundle has 5 million log records, 2 million spans and 10,000 series of 240 samples.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scale_incident import Shape, write_bundle

SHAPES = {
    "csv": Shape(),
    "parquet": Shape(tables="parquet", raw_logs=False),
    "log-table": Shape(raw_logs=False),
    "zip": Shape(archive="zip"),
    "no-start": Shape(has_start=False),
    "wide-metrics": Shape(wide_metrics=True),
    "few-services": Shape(services=5, calls=5),
    "many-services": Shape(services=2000),
    "many-templates": Shape(wordy=True),
    "deep-traces": Shape(fan_out=1, calls=100),
    "wide-traces": Shape(fan_out=100, calls=500),
}


def bundle_of(name: str, scale: float, folder: Path) -> Path:
    shape, bundle = SHAPES[name], folder / f"{name}-{scale:g}"
    path = Path(f"{bundle}.{shape.archive}") if shape.archive else bundle
    if not path.exists():
        # A child inherits its parent's peak memory, so this process must stay small.
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            apart.submit(write_bundle, bundle, shape, scale).result()
    return path


def measure(name: str, scale: float, folder: Path) -> bool:
    """Prints a row, and says whether the planted cause came first."""
    path, shape = bundle_of(name, scale, folder), SHAPES[name]
    command = [str(Path(sys.executable).with_name("faultchain")), "diagnose", str(path), "--json"]
    with TemporaryDirectory() as home, Path(home, "diagnosis.json").open("w+") as output:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, env=os.environ | {"FAULTCHAIN_HOME": home})
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        diagnosis = json.load(output) if child.returncode == 0 else {}
    first: dict[str, str] = next(iter(diagnosis.get("candidates", ())), {})
    found: bool = first.get("component") == shape.names[shape.culprit]
    files = [path] if shape.archive else path.rglob("*.*")
    print(
        f"| {name} | {scale:g} | {sum(file.stat().st_size for file in files) / 1e6:,.0f} MB"
        f" | {seconds:.1f} s | {usage.ru_utime + usage.ru_stime:.1f} s"
        f" | {usage.ru_maxrss * 1024 / 1e9:.2f} GB"
        f" | {'right' if found else 'WRONG'}: {first.get('component')}, {first.get('mechanism')} |",
        flush=True,
    )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--scale", nargs="+", type=float, default=[1.0])
    parser.add_argument("--keep", type=Path, help="a folder that keeps the bundles between runs")
    asked = parser.parse_args()
    if unknown := set(asked.shapes) - SHAPES.keys():
        parser.error(f"There is no shape {min(unknown)}. Choose from {', '.join(SHAPES)}.")
    print("| Shape | Scale | Files | Time | Processor time | Peak memory | Cause |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as scratch:
        found = [
            measure(name, scale, asked.keep or Path(scratch))
            for name in asked.shapes or SHAPES
            for scale in asked.scale
        ]
    sys.exit(not all(found))


if __name__ == "__main__":
    main()
