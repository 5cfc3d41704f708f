"""Random rules over random events, on few enough values that ties and shared keys abound."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

import polars as pl
import pytest

from faultchain.core.events import RAW_LINE, Event, Signal
from faultchain.core.frames import COVERAGE_SCHEMA, TIME, falls_in, to_table
from faultchain.core.times import Window
from faultchain.graph.model import EntityKind
from faultchain.graph.topology import Edge, Topology
from faultchain.matchers.authoring.cases import ZERO
from faultchain.matchers.authoring.explain import nearest_miss
from faultchain.matchers.language import validation as lint
from faultchain.matchers.language.conditions import Held
from faultchain.matchers.language.rule import Rule
from faultchain.matchers.loader import Library
from faultchain.matchers.runtime.index import EventIndex
from faultchain.matchers.runtime.rows import UNMEASURED
from faultchain.matchers.runtime.run import run_rules
from faultchain.matchers.runtime.timeline import Timeline
from tests.matchers.brute_force import ONE_EDGE, Fact, World, brute_force
from tests.matchers.brute_force_held import COMPARISONS, Sampled, stretches

SEEDS_EACH = 100
EDGES = [("a", "b", "calls"), ("b", "c", "calls"), ("a", "c", "runs_on"), ("b", "c", "runs_on")]
EDGES += [("a", "b", "consumes"), ("c", "b", "consumes")]
KINDS = {"b": EntityKind.QUEUE, "c": EntityKind.HOST}
RECORDS = {"event": ["x", "y", "z"]}
WAYS = ["entity_of", "dependency_of", "dependant_of", "same_node_as", "node_of", *ONE_EDGE]


def some_world(rng, *, lasting, ties):
    entities = rng.choice(["a", "aab", "abc"])
    times = (rng.choices if ties else rng.sample)(range(20), k=rng.randint(4, 18))
    facts = [
        Fact(
            time,
            time + (rng.choice([0, 0, 3, 9]) if lasting else 0),
            rng.choice(entities),
            rng.choice("xyz"),
            *rng.choices(["1", "1", "1", "2", "2", "3", None], k=2),
            instance=rng.choice(["i", "i", "i", "ii", "ii", "iii", "iv", "v", None]),
            raw=rng.choice(["level=WARN", "level=warn slow", "level=info"]),
        )
        for time in times
    ]
    stretches = [[(-9, 40)], [(-9, 40)], [(0, 9), (9, 20)], [(0, 9), (11, 30)], [(5, 15)], []]
    coverage = [(entity, *ends) for entity in "abc" for ends in rng.choice(stretches)]
    return World(list(dict.fromkeys(facts)), EDGES, coverage, KINDS)


def some_search(rng, anchors, ways):
    search = {"event": rng.sample("xyz", rng.choice([1, 1, 2]))}
    if anchors and rng.random() < 0.3:
        on = {rng.choice(WAYS): rng.choice(anchors)}
        if next(iter(on)).startswith("depend"):
            on |= rng.choice([{}, {"direct": True}, {"relation": "runs_on"}])
        on |= rng.choice([{}, {}, {}, {"kind": "queue"}, {"kind": "service"}])
        search["on"] = rng.choice([on, on, "any"])
    elif anchors and rng.random() < 0.2:
        search["on"] = {"sibling_of": rng.choice(anchors)}
    if rng.random() < 0.1:
        search["raw"] = {"contains": "warn"}
    if rng.random() < 0.1:
        test = {rng.choice(list(COMPARISONS)): f"{rng.choice([50, 100])}% of j"}
        search["where"] = {"k": rng.choice([test, {"not": test}])}
    for name in "kj" if anchors else ():
        if rng.random() < 0.3:
            target = rng.choice(anchors) + rng.choice(["", "", ".k"])
            search.setdefault(rng.choice(ways), {})[name] = target
    return search


def some_absence(rng, names, anchors):
    ways = ["same", "same", "same_if_known"]
    absence = some_search(rng, anchors, ways)
    if len(names) > 1 and rng.random() < 0.5:
        absence["between"] = sorted(rng.sample(names, 2))
    else:
        absence[rng.choice(["before", "after", "during"])] = rng.choice(names)
        absence["for"] = rng.choice(["0s", "2s", "5s", "recording"])
    if rng.random() < 0.2:
        absence["grace"] = "1s"
    if rng.random() < 0.2:
        absence["until"] = some_search(rng, anchors, ways)
    return absence


def some_rule(rng, *, counts):
    names, steps, anchors = ["p", "q", "r"][: rng.randint(1, 3)], {}, []
    ordered = rng.random() < 0.7
    for name in names:
        step = steps[name] = some_search(rng, anchors, ["same", "same", "differs"])
        if ordered and anchors and rng.random() < 0.3:
            step["gap"] = rng.choice([{"at_most": "2s"}, {"at_least": "2s"}])
        if counts and rng.random() < 0.5:
            step["count"] = rng.randint(2, 3)
            step |= rng.choice([{}, {}, {"distinct": "j"}, {"distinct": "entity"}, {"by": ["k"]}])
            step |= rng.choice([{}, {"within": "4s"}])
        if "count" not in step or not anchors:
            anchors.append(name)
    absences = rng.choice([0, 1, 1, 2])
    timing = {"within": rng.choice(["0s", "4s", "8s", "20s"]), "ordered": ordered}
    if rng.random() < 0.1:
        timing = {"state": True} | ({"ordered": True} if ordered else {})
    return timing | {
        "id": "r",
        "mechanism": "unclassified",
        "steps": steps,
        "absent": [some_absence(rng, names, anchors) for _ in range(absences)],
        "blame": rng.choice(["p", *anchors]),
    }


def at(seconds):
    return ZERO + timedelta(seconds=seconds)


def timeline_of(world, rng):
    """The facts in any order, with some delivered again in a second file."""
    again = rng.sample(world.facts, min(2, len(world.facts)))
    facts = [*((fact, "f") for fact in world.facts), *((fact, "g") for fact in again)]
    rng.shuffle(facts)
    events = [
        Event(
            time=at(fact.time),
            until=at(fact.last) if fact.last > fact.time else None,
            entity=fact.entity,
            signal=Signal.LOGS,
            name=fact.name,
            instance=fact.instance,
            message="",
            file=file,
            line=line,
            fields={"k": fact.k, "j": fact.j},
        )
        for line, (fact, file) in enumerate(facts, 1)
    ]
    stretches = [(entity, "logs", at(start), at(end)) for entity, start, end in world.coverage]
    coverage = pl.DataFrame(stretches, COVERAGE_SCHEMA, orient="row")
    samples = [
        (at(time), value, s.entity, s.instance, s.metric + f'{{code="{s.code}"}}' * bool(s.code))
        for s in world.series
        for time, value in s.samples
    ]
    rng.shuffle(samples)
    schema = {"time": TIME, "value": float} | dict.fromkeys(("entity", "instance", "metric"), str)
    metrics = pl.DataFrame(samples, schema, orient="row")
    return Timeline(
        to_table(events).with_columns(pl.Series(RAW_LINE, [fact.raw for fact, _ in facts])),
        coverage,
        Topology((Edge(*edge) for edge in world.edges), world.kinds),
        metrics.with_columns(file=pl.lit("m"), line=pl.row_index()),
        in_baseline=lambda _: falls_in(Window(*map(at, world.baseline))),
    )


def examples(family, seeds=None):
    lasting, counts = family == "lasting", family.startswith("counts")
    for seed in seeds or range(SEEDS_EACH):
        rng = Random(f"{family} {seed}")
        while True:
            data = some_rule(rng, counts=counts)
            if family == "counts with ties":
                # Which of several tied events ends a run is the runtime's own choice.
                data["absent"] = []
            rule = Rule.model_validate(data)
            if not list(lint.findings(rule)) and not joins_to_a_count(rule):
                break
        for _ in range(3):
            yield rng, data, rule, some_world(rng, lasting=lasting, ties=family != "counts")


def joins_to_a_count(rule):
    """That splits the count by the field, which `test_steps.py` covers."""
    return any(
        rule.fields_read(name) - {""} or (rule.fields_read(name) and step.distinct == "entity")
        for name, step in rule.steps.items()
        if step.count > 1
    )


def summary(outcome):
    kinds = {"match": outcome.matches, "unknown": outcome.unknown}
    return {m.entity: (kind, m.count) for kind, matches in kinds.items() for m in matches}


@pytest.mark.slow
@pytest.mark.parametrize("family", ["instants", "lasting", "counts", "counts with ties"])
def test_the_runtime_agrees_with_brute_force(family, seeds=None):
    kinds = []
    for rng, data, rule, world in examples(family, seeds):
        ends = sorted(rng.choices(range(22), k=2))
        for window, bounds in ((None, ()), (Window(*map(at, ends)), (ends,))):
            expected = brute_force(data, world, *bounds)
            outcome = run_rules(Library((rule,)), timeline_of(world, rng), window)
            assert summary(outcome) == expected, (data, world, bounds)
            kinds += [kind for kind, _ in expected.values()]
    assert kinds.count("match") > 50


def test_order_and_repeated_deliveries_do_not_change_what_is_cited():
    def cited(rule, timeline):
        matches = run_rules(Library((rule,)), timeline).matches
        events = [event for m in matches for events in m.steps.values() for event in events]
        return [(replace(event, line=None), event.fields) for event in events]

    for rng, _, rule, world in examples("counts with ties", range(40)):
        assert cited(rule, timeline_of(world, rng)) == cited(rule, timeline_of(world, rng))


@pytest.mark.parametrize("family", ["lasting", "counts"])
def test_every_miss_has_an_explanation(family):
    for rng, data, rule, world in examples(family, range(40)):
        matched = any(kind == "match" for kind, _ in brute_force(data, world).values())
        explanation = nearest_miss(rule, Library((rule,)), timeline_of(world, rng))
        assert (explanation.miss is None) == matched
        assert matched or explanation.miss.stage in [stage.name for stage in explanation.stages]


def some_samples(rng):
    """Gauges and counters alike, with holes, resets, zeros and scrapes that do not line up."""
    every, value = rng.choice([1, 2, 2, 3]), rng.choice([0, 5, 40])
    hole = range(start := rng.randint(0, 60), start + rng.choice([0, 0, 3, 11]))
    moves = rng.choice(
        [[0], [1, 2, 3], [0, 0, 1, 7], [-3, -2, -1, 0], [-2, 0, 2, 5], [3] * 9 + [-99]]
    )
    for time in range(rng.choice([0, 0, 0, 1, 14]), rng.choice([41, 41, 41, 25]), every):
        value = max(0, value + rng.choice(moves))
        if time not in hole:
            yield time, value


def some_measured_world(rng):
    world = some_world(rng, lasting=False, ties=True)
    shapes = [
        [(None, None)],
        [("i", None), ("ii", None)],
        [("i", "5"), ("i", "2"), ("ii", "5")],
        [],
    ]
    series = [
        Sampled(entity, metric, *labels, samples)
        for entity in rng.choice(["a", "a", "ab"])
        for metric in "mn"
        for labels in rng.choices(shapes, [3, 3, 3, 1])[0]
        if (samples := tuple(some_samples(rng)))
    ]
    coverage = [(entity, 0, rng.choice([40, 40, 17])) for entity in "abc"]
    return replace(world, series=series, coverage=coverage, baseline=(0, rng.choice([1, 12, 12])))


def some_held(rng):
    kind, others = rng.choice(
        [("metric", ["m", "n"]), ("rate", ["m", "n"]), ("rate", ["n", RECORDS])]
    )
    own = {"event": ["x"]} if RECORDS in others else rng.choice(["m", "m", "m{code=5}"])
    held = {kind: own, "for": rng.choice(["0s", "4s", "10s"])}
    bounds = [1, 8, "1.5 x baseline", "0.5 x n"]
    if rng.random() < 0.35:
        held["over"], bounds = rng.choice(others), ["50%", 1, "1.5 x baseline"]
    if rng.random() < 0.3:
        held |= {"trend": rng.choice(["rising", "rising", "falling"]), "for": "10s"}
    if "trend" not in held or rng.random() < 0.2:
        held["value"] = {rng.choice(list(COMPARISONS)): rng.choice(bounds)}
    if rng.random() < 0.3:
        held["by"] = "instance" if RECORDS in others else rng.choice(["instance", "code", "*"])
    if kind == "rate" or rng.random() < 0.4:
        held["every"] = rng.choice(["2s", "4s", "5s"])
    return held


def measured_examples(seeds):
    for seed in seeds:
        rng = Random(f"held {seed}")
        held = some_held(rng)
        if Held.model_validate(held).is_computed:
            yield rng, held, some_measured_world(rng)


def test_each_measure_agrees_with_brute_force(seeds=range(150)):
    kinds = Counter()
    for rng, held, world in measured_examples(seeds):
        runs = EventIndex(timeline_of(world, rng), Library(()).lexicon).runs(
            Held.model_validate(held)
        )
        what = pl.when(pl.col(UNMEASURED).is_null()).then(pl.lit("held"))
        what = what.when(name="metric_missing").then(pl.lit("missing")).otherwise(pl.lit("unknown"))
        found = runs.held.table.select(what, "entity", "instance", "time", "until").rows()
        found += [("measured", *row) for row in runs.measured.rows()]
        expected = [
            (what, entity, instance, at(start), at(end))
            for entity in "abc"
            for what, instance, start, end in stretches(world, entity, held)
        ]
        assert Counter(found) == Counter(expected), (held, world)
        kinds.update((what, "trend" in held) for what, *_ in expected)
    assert min(kinds.values()) >= 5


def test_rules_with_measures_agree_with_brute_force(seeds=range(1000, 1080)):
    kinds = Counter()
    for rng, held, world in measured_examples(seeds):
        steps = [{"held": held}, {"event": ["x"]}]
        steps = dict(
            zip("pq", rng.choice([steps, steps[::-1], steps[:1], steps[1:]]), strict=False)
        )
        on = rng.choice([{}, {"on": {"sibling_of": "p"}}])
        absent = [{"held": held, "during": "p", "for": "1s"} | on] if "q" not in steps else []
        data = {"id": "r", "mechanism": "unclassified", "within": "5s", "steps": steps}
        data |= {"blame": "p", "absent": absent if on or "event" in steps["p"] else []}
        rule = Rule.model_validate(data)
        if list(lint.findings(rule)):
            continue
        timeline = timeline_of(world, rng)
        expected = {entity: kind for entity, (kind, _) in brute_force(data, world).items()}
        found = summary(run_rules(Library((rule,)), timeline))
        assert {entity: kind for entity, (kind, _) in found.items()} == expected, (data, world)
        explanation = nearest_miss(rule, Library((rule,)), timeline)
        assert (explanation.miss is None) == ("match" in expected.values())
        kinds.update(expected.values())
    assert min(kinds["match"], kinds["unknown"]) >= 10
