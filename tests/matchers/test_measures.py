"""Rates, ratios, trends and multiples as an author meets them: what they say, and their errors."""

import json
from pathlib import Path
from random import Random

import pytest

from faultchain.core.errors import RuleError
from faultchain.core.settings import Settings
from faultchain.engine.authoring.rule_lint import lint_workspace
from faultchain.engine.pipeline import diagnose
from faultchain.matchers.authoring.explain import nearest_miss
from faultchain.matchers.authoring.suites import Workspace
from faultchain.matchers.loader import load_library
from tests.matchers.authoring import library, run, timeline

RISING = "{metric: m, trend: rising, for: 10m}"
FAILING = """{rate: 'r_total{code=~"5.."}', over: r_total, value: {above: 5%}, for: 2m}"""
NEAR_LIMIT = "{metric: heap_bytes, value: {at_least: 90% of max_tokens_bytes}}"
DOUBLED = "{metric: wait_seconds, value: {at_least: 2 x baseline}, for: 1m}"
OK, BAD = 'r_total{code="200"}', 'r_total{code="503"}'


def rule(held):
    return f"steps: {{a: {{held: {held}}}}}"


def case(series, **more):
    return json.dumps({"metrics": [{"metric": m, "values": v} for m, v in series.items()], **more})


def result(held, series, **more):
    outcome = run(rule(held), case(series, **more))
    said = [match.steps["a"][0].message for match in outcome.matches]
    return said[0] if said else "unknown" if outcome.unknown else "no"


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([5, 5, *range(5, 60, 5), 55, 55], "m rose steadily from 5 to 55 in 10 min"),
        ([*[5] * 6, *range(5, 50, 5), *[45] * 6], "no"),
        ([*[5] * 10, *[500] * 10], "no"),
        ([5] * 20, "no"),
        ([*range(6), None, None, None, None, *range(10, 16)], "unknown"),
    ],
)
def test_a_trend_is_a_long_climb_and_no_jump(values, said):
    assert result(RISING, {"m": values}) == said


def test_noise_hides_no_trend_and_makes_none():
    rng = Random(0)
    noise = [rng.gauss(100, 5) for _ in range(3000)]
    assert result(RISING, {"m": noise}) == "no"
    assert "rose" in result(RISING, {"m": [each + 6 * n for n, each in enumerate(noise[:30])]})


def test_a_ratio_of_counters_goes_through_a_reset():
    said = result(FAILING, {OK: [9000, 9540, 540, 1080], BAD: [10, 70, 60, 120]})
    assert said.endswith("over the rate of r_total was 10% for 3 min (on average 1/s of 10/s)")
    assert result(FAILING, {OK: [100, 700, 1300, 1900], BAD: [900, 901, 902, 903]}) == "no"
    assert result(FAILING, {OK: [7] * 4, BAD: [1] * 4}) == "unknown"


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ([2**30] * 2, "heap_bytes was 973 MiB, while max_tokens_bytes was 1 GiB"),
        ([2**31] * 2, "no"),
        ([0, 0], "unknown"),
        ([None], "unknown"),
    ],
)
def test_a_limit_must_be_known(limit, said):
    used = [1, 0.95 * 2**30]
    assert result(NEAR_LIMIT, {"heap_bytes": used, "max_tokens_bytes": limit}) == said


def test_a_baseline_must_be_known():
    series = {"wait_seconds": [0.1, 0.1, 0.1, 0.2, 0.3]}
    said = "wait_seconds was 200 ms to 300 ms for 60 s, against a baseline of 100 ms"
    assert result(DOUBLED, series, baseline={"to": "2m"}) == said
    assert result(DOUBLED, series, baseline={"to": "1m"}) == "unknown"


def test_a_missing_metric_is_a_gap_only_where_it_keeps_something_undecided():
    seen = "[{event: x}]"
    alone = run(rule(RISING), seen)
    assert (len(alone.unknown), alone.gaps) == (1, ())
    (gap,) = run(f"steps: {{x: {{event: x}}, a: {{held: {RISING}}}}}", seen).gaps
    assert gap.startswith("Rule r is undecided for app, as m is unknown on app from")
    waiting = f"{rule(RISING)}\n---\n{{id: s, unless: r, steps: {{x: {{event: x}}}}}}"
    assert len(run(waiting, seen).gaps) == 1


@pytest.mark.parametrize(
    ("held", "said"),
    [
        ("{metric: quue, trend: rising, for: 2m}", "no series is `quue` (Did you mean `queue`?)"),
        ("{metric: queue, trend: falling, for: 2m}", "no trend is so steady for so long"),
        ("{metric: queue, value: {above: 2}, for: 2m}", "never for so long"),
        ("{rate: queue, value: {above: 1}}", "the rate of queue was 0.0167/s for 3 min"),
        ("{metric: queue, over: size, value: {above: 1}}", "size was not recorded; no series is"),
    ],
)
def test_a_miss_says_what_was_measured(held, said):
    rules, seen = library(rule(held)), timeline(case({"queue": [1, 2, 3, 4]}))
    assert said in str(nearest_miss(rules.rules[0], rules, seen))


def written(folder, keys):
    (folder / "r.yaml").write_text(f"id: r\nmechanism: overload\nweight: 1\n{keys}\n")
    return [folder]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (rule("{metric: m, trend: rising}"), "add `for: 10m`"),
        (rule("{metric: m, over: baseline, value: 2}"), "{above: 2 x baseline}"),
        (rule("{metric: m, value: {above: 90%}}"), "90% of what?"),
        (rule("{rate: 'rate(m[5m])', value: 1}"), "is no metric's name"),
        (rule("""{rate: 'm{code=~"("}', value: 1}"""), "unclosed group"),
        ("steps: {a: {metric: m}}", "A measure goes under `held`"),
        ("steps: {a: {where: {used: {above: size}}}}", "`100% of size`"),
        ("steps: {a: {where: {used: {above: 2 x a.size}}}}", "cannot come from another step"),
        ("within: forever\nsteps: {a: {event: x}}", "write `state: true`"),
        (
            rule(FAILING) + "\nabsent: [{event: x, on: {sibling_of: a}, during: a}]",
            "Add `by: instance`",
        ),
    ],
)
def test_a_mistake_has_its_place_and_a_suggestion(tmp_path, keys, said):
    with pytest.raises(RuleError) as error:
        load_library(written(tmp_path, keys))
    (problem,) = error.value.problems
    assert Path(problem.place).name in ("r.yaml:4", "r.yaml:5")
    assert said in problem.problem


def test_lint_warns_of_a_counter_that_is_read_as_a_gauge(tmp_path):
    folders = written(tmp_path, rule("{metric: a_total, over: b_total, value: {above: 5%}}"))
    assert any(
        "Did you mean `rate`?" in each.message for each in lint_workspace(Workspace.of(folders))
    )


def test_a_diagnosis_cites_the_measure_and_names_the_instance(tmp_path):
    rows = [
        f"2025-03-01T10:{minute:02}:00Z,api,{pod},slots,{100 + pace * max(0, minute - 15)}"
        for minute in range(30)
        for pod, pace in (("api-0", 0), ("api-1", 50))
    ]
    (tmp_path / "metrics.csv").write_text("\n".join(["time,entity,instance,metric,value", *rows]))
    held = "held: {metric: slots, trend: rising, for: 10m}"
    keys = f"steps: {{a: {{{held}, role: mechanism, says: 'It reached {{a.observed}}.'}}}}"
    keys += f"\nabsent: [{{{held}, on: {{sibling_of: a}}, during: a}}]"
    settings = Settings(home=tmp_path / "home", rules=written(tmp_path, keys))
    diagnosis = diagnose(tmp_path / "metrics.csv", settings)
    leader = diagnosis.candidates[0]
    assert (leader.mechanism, leader.instance) == ("overload", "api-1")
    assert "It reached 800." in [link.statement for link in leader.chain]
    fact = "slots (instance api-1) rose steadily from 100 to 800 in 14 min"
    assert fact in [each.fact for each in diagnosis.evidence]
