"""Facts of each kind hold against their sources, and stop holding once they are altered."""

import json
from pathlib import Path

import polars as pl
import pytest

from faultchain.core.events import Signal
from faultchain.core.settings import Settings
from faultchain.engine.pipeline import examine
from faultchain.evaluation.sources import Sources

pytestmark = pytest.mark.slow

RECORDINGS = Path(__file__).parents[2] / "lab/recordings-everyday"
SCENARIOS = ("schema-mismatch", "cache-flush", "n-plus-one", "descriptors-exhausted")


@pytest.fixture(scope="module")
def facts(tmp_path_factory):
    """Each piece of evidence of a few diagnoses, with its sources."""
    settings, facts = Settings(home=tmp_path_factory.mktemp("home")), []
    for case, label in json.loads((RECORDINGS / "labels.json").read_bytes()).items():
        if label["scenario"] in SCENARIOS:
            bundle = RECORDINGS / "bundles" / case
            sources = Sources(bundle, settings)
            facts += [(each, sources) for each in examine(bundle, settings, case).evidence]
    return facts


def forged(evidence, **changes):
    return evidence.model_copy(update=changes)


def with_fields(evidence, **fields):
    return forged(evidence, fields={**evidence.fields, **fields})


def quotes(evidence):
    return evidence.source.query and "error" in evidence.fields


FORGERIES = {
    "a log's words": (
        lambda e: quotes(e) and e.signal is Signal.LOGS,
        lambda e: forged(e, fact=e.fact.replace('logged "', 'logged "disk full: ')),
    ),
    "a span's exception": (
        lambda e: quotes(e) and e.signal is Signal.SPANS,
        lambda e: forged(e, fact=e.fact[:-1] + ': disk full"'),
    ),
    "a count of lines": (
        lambda e: (e.observed or "").endswith("such lines"),
        lambda e: forged(e, observed="999999 such lines"),
    ),
    "a count of failures": (
        lambda e: "failures" in e.fields,
        lambda e: forged(e, fact=f"999999 of 999999 {e.fact.split(' ', 3)[3]}"),
    ),
    "a metric's level": (
        lambda e: e.signal is Signal.METRICS and e.fields.get("value"),
        lambda e: with_fields(e, value=e.fields["value"] * 1234.5),
    ),
    "a span's time": (
        lambda e: e.signal is Signal.SPANS and "value" in e.fields,
        lambda e: with_fields(e, value=1e9),
    ),
    "a callee": (
        lambda e: e.signal is Signal.SPANS and "caller" in e.fields,
        lambda e: forged(e, entity="billing"),
    ),
    "an entity": (
        lambda e: e.fields.keys().isdisjoint({"caller", "callee", "members"}),
        lambda e: forged(e, entity="billing"),
    ),
    "a version": (
        lambda e: e.signal is Signal.CHANGES and "version" in e.fields,
        lambda e: with_fields(e, version="77.7.1"),
    ),
}


@pytest.mark.slow
def test_sound_facts_hold(facts):
    faults = (sources.missing_source(e) or sources.contradiction(e) for e, sources in facts)
    assert list(filter(None, faults)) == []


@pytest.mark.parametrize("what", FORGERIES)
def test_forged_ones_do_not(facts, what):
    applies, forge = FORGERIES[what]
    forgeries = [(forge(each), sources) for each, sources in facts if applies(each)]
    assert forgeries
    assert [each.fact for each, sources in forgeries if not sources.contradiction(each)] == []


def test_a_cut_quotation_of_a_root_error_in_a_replicas_log_holds(tmp_path):
    lines = [f"2026-03-01T12:00:{second:02}Z INFO served\n" for second in range(30)]
    lines += [
        f"2026-03-01T12:00:{second}Z ERROR failed trace_id=0af7 for {'a long name ' * 30}\n"
        "java.lang.RuntimeException: wrapped\n\tat a.B.c(B.java:1)\n"
        "Caused by: java.io.IOException: password=hunter2x was not taken\n"
        for second in range(30, 60)
    ]
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/cart-1.log").write_text("".join(lines))
    (tmp_path / "incident.json").write_text('{"entity": "cart", "start": "2026-03-01T12:00:30Z"}')
    quoting = next(e for e in examine(tmp_path, Settings(), "case").evidence if quotes(e))
    assert quoting.entity == "cart" and all(each in quoting.fact for each in ("…", "[masked]"))
    assert Sources(tmp_path, Settings()).contradiction(quoting) is None


@pytest.mark.parametrize(
    "gains",
    [
        {'node_cpu_seconds_total{cpu="0",mode="idle"}': (9, 0.3)},
        {"cache_hits_total": (95, 10), "cache_misses_total": (5, 90)},
        {
            f'http_request_duration_seconds_bucket{{le="{bound}"}}': gained
            for bound, gained in {"0.1": (50, 0), "2": (50, 50), "+Inf": (50, 50)}.items()
        },
    ],
)
def test_a_level_that_is_worked_out_from_counters(tmp_path, gains):
    rows = [
        (1_772_366_400 + 10 * n, "cart", metric, 1e3 + before * min(n, 30) + after * max(n - 30, 0))
        for metric, (before, after) in gains.items()
        for n in range(60)
    ]
    table = pl.DataFrame(rows, ["time", "entity", "metric", "value"], orient="row")
    table.write_csv(tmp_path / "metrics.csv")
    (tmp_path / "incident.json").write_text('{"entity": "cart", "start": "2026-03-01T12:05:00Z"}')
    sources = Sources(tmp_path, Settings())
    [risen, *_] = examine(tmp_path, Settings(), "case").evidence
    assert sources.contradiction(risen) is None
    assert sources.contradiction(with_fields(risen, value=1e6))
