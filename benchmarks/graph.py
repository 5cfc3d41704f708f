"""The stored graph: its speed at 100,000 entities, and how well names resolve.

python -m benchmarks.graph speed [--bolt]
python -m benchmarks.graph names SAMPLES/topology
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

import yaml

from benchmarks.bolt_server import bolt_server
from faultchain.core.settings import Settings
from faultchain.graph.importers.run import Options, import_files
from faultchain.graph.model import Entity
from faultchain.graph.scope import neighbourhood
from faultchain.graph.store import open_graph
from faultchain.telemetry.graph_import import FORMATS

ENTITIES, RELATIONS, HUBS, QUESTIONS = 100_000, 500_000, 20, 200


def speed(folder: Path, on_bolt: bool) -> None:
    chance = random.Random(0)
    names, table = _made_up_names(chance), folder / "graph.csv"
    pairs = {(name, chance.choice(names[:HUBS])) for name in names[HUBS:]}
    while len(pairs) < RELATIONS:
        source, target = chance.sample(names, 2)
        pairs.add((source, target))
    table.write_text("source,target\n" + "".join(f"{a},{b}\n" for a, b in sorted(pairs)))
    embedded = nullcontext(Settings(home=folder, graph_url=None))
    with bolt_server(folder / "bolt") if on_bolt else embedded as where, open_graph(where) as graph:
        for label in ("import", "import again"):
            start = time.perf_counter()
            counts = import_files(graph, [table], FORMATS, Options()).counts
            print(f"{label}: {time.perf_counter() - start:.1f} s, {counts}", flush=True)
        asked, resolve = chance.sample(names, QUESTIONS), graph.names().resolve
        _time("scope", lambda name: neighbourhood(graph, [Entity(name)]), asked)
        _time("scope of a hub", lambda name: neighbourhood(graph, [Entity(name)]), names[:HUBS])
        _time("exact name", resolve, asked)
        _time("respelled name", resolve, [name.replace("-", " ").title() for name in asked])
        _time("mistyped name", resolve, [name[:7] + name[8:] for name in asked])
        _time("unknown name", resolve, [f"{name}-other" for name in asked])


def _made_up_names(chance: random.Random) -> list[str]:
    """Of a few hundred words, so that many begin or end alike, as real ones do."""
    syllables = [a + b for a in "bcdfgklmnprstv" for b in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(400)]
    names: dict[str, None] = {}
    while len(names) < ENTITIES:
        role = chance.choice(["service", "db", "worker", "api", "cache"])
        names["-".join([*chance.sample(words, 2), role])] = None
    return list(names)


def _time(label: str, work: Callable[[str], object], names: Sequence[str]) -> None:
    times = []
    for name in names:
        start = time.perf_counter()
        work(name)
        times.append(1000 * (time.perf_counter() - start))
    slowest = statistics.quantiles(times, n=20)[-1]
    print(f"{label}: median {statistics.median(times):.1f} ms, 95% {slowest:.1f} ms", flush=True)


def names(folder: Path, samples: Path) -> None:
    groups = yaml.safe_load(Path(__file__).with_name("graph_names.yaml").read_text("utf-8"))
    variants = misses = resolved = wrong = 0
    for number, group in enumerate(groups):
        graph = open_graph(Settings(home=folder / str(number), graph_url=None))
        import_files(graph, [samples / file for file in group["files"]], FORMATS, Options())
        cases = [(text, name) for name, texts in group["variants"].items() for text in texts]
        variants, misses = variants + len(cases), misses + len(group["misses"])
        for text, meant in (*cases, *((text, None) for text in group["misses"])):
            entity = graph.names().resolve(text).entity
            found = entity.name if entity else None
            resolved += found is not None and found == meant
            wrong += found not in (None, meant)
            if found != meant:
                print(f"  {text!r}: {found}, not {meant}")
    print(f"{resolved} of {variants} variants resolved ({resolved / variants:.1%})")
    print(f"{wrong} wrong merges among those and {misses} near misses")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:2] == ["names"]:
            names(Path(scratch), Path(sys.argv[2]))
        else:
            speed(Path(scratch), "--bolt" in sys.argv)
