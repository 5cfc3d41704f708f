from datetime import UTC, datetime, timedelta

import pytest

from faultchain.core.events import Event, Signal
from faultchain.core.frames import to_table
from faultchain.core.observations import Observation
from faultchain.core.times import Window
from faultchain.engine.live.asking import collect
from faultchain.engine.live.source_scoping import run_scoped_rules
from faultchain.engine.pipeline import diagnose
from faultchain.matchers.loader import load_library
from faultchain.matchers.runtime.timeline import Timeline

NOW = datetime(2025, 3, 5, tzinfo=UTC)
FILE = "events/o1.jsonl"


@pytest.mark.parametrize(
    ("tests", "found"),
    [((), ["lock_contention"]), (("lock_contention",), ["lock_contention"]), (("disk_full",), [])],
)
def test_a_read_supports_only_what_it_tests(tests, found):
    shared = {"time": NOW, "entity": "db", "signal": Signal.EVENTS, "name": "lock_wait"}
    waits = [
        Event(**shared, message=f"{n}", file=FILE, line=n, fields={"lock": "a"}) for n in (1, 2, 3)
    ]
    read = Observation(
        id="o1", source="db", query="", intent="", time=NOW, tests=tests, files=(FILE,)
    )
    window = Window(NOW - timedelta(minutes=1), NOW)
    outcome = run_scoped_rules(load_library(()), Timeline(to_table(waits)), window, [read])
    assert [match.rule.mechanism for match in outcome.matches] == found


def test_a_replay_is_held_to_what_each_read_declared(shop):
    folder = collect(shop.question, config=shop.config()).folder
    assert diagnose(folder).candidates[0].mechanism == "process_down"
    record = folder / "observations.jsonl"
    record.write_text(record.read_text().replace('"tests":[]', '"tests":["disk_full"]'))
    assert "process_down" not in {each.mechanism for each in diagnose(folder).candidates}
