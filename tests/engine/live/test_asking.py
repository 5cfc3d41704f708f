import json
import shutil
from pathlib import Path
from threading import Event

import httpx
import pytest

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.live.asking import ask, collect
from faultchain.engine.pipeline import diagnose
from faultchain.graph.model import CHANGED, Claims, Entity, Fact, Spelling, to_millis
from faultchain.graph.store import open_graph
from faultchain.telemetry.bundle.reader import read_bundle
from faultchain.telemetry.sources.files import Files
from faultchain.telemetry.sources.jaeger import Jaeger
from faultchain.telemetry.sources.loki import Loki
from faultchain.telemetry.sources.prometheus.source import Prometheus

pytestmark = pytest.mark.slow


def cause(diagnosis):
    first = diagnosis.candidates[0]
    return diagnosis.status, first.component, first.mechanism


def sources(diagnosis):
    return [(each.source, each.round) for each in diagnosis.observations]


def no_traces(shop):
    return Jaeger(**shop.through(lambda _: httpx.Response(200, json={"data": None})))


def loki_with(shop, lines, **settings):
    def answer(request):
        asked = request.url.params
        values = [
            [int(t.timestamp()) * 10**9 + 7000, f"{t:%Y-%m-%dT%H:%M:%SZ} {s}"] for t, s in lines
        ]
        values = [v for v in values if int(asked["start"]) <= v[0] < int(asked["end"])]
        values = values[:: -1 if asked["direction"] == "backward" else 1][: int(asked["limit"])]
        result = [{"stream": {}, "values": values}] if '"orders"' in asked["query"] else []
        data = {"resultType": "streams", "result": result}
        return httpx.Response(200, json={"status": "success", "data": data})

    return Loki(**shop.through(answer), **settings)


def test_a_question_is_answered_and_its_bundle_replays(shop):
    diagnosis = ask(shop.question, config=shop.config())
    assert cause(diagnosis) == ("diagnosed", "db", "process_down")
    assert diagnosis.title == shop.question
    assert {each.source.file for each in diagnosis.evidence} == {
        file for each in diagnosis.observations for file in each.files
    }
    shop.log.unlink()
    assert diagnose(Path(diagnosis.bundle)) == diagnosis
    assert Path(diagnosis.bundle).stat().st_mode & 0o077 == 0


def test_a_question_with_no_time_leaves_the_onset_to_the_data(shop):
    diagnosis = ask("订单一直报错", config=shop.config())
    assert cause(diagnosis) == ("diagnosed", "db", "process_down")
    assert abs((diagnosis.window.start - shop.start).total_seconds()) < 60


@pytest.mark.parametrize(
    ("route", "multi_helps", "reads_traces"),
    [("single", True, False), ("multi", False, True), ("auto", False, False), ("auto", True, True)],
)
def test_only_single_stops_early(shop, route, multi_helps, reads_traces):
    config = shop.config(multi_helps=multi_helps, jaeger=no_traces(shop))
    diagnosis = ask(shop.question, route=route, config=config)
    assert cause(diagnosis) == ("diagnosed", "db", "process_down")
    # A proof does not stand until the traces are read, if only in the challenge.
    assert ("jaeger", 0 if reads_traces else 1) in sources(diagnosis)


def test_the_challenge_asks_for_what_the_plan_left_out(shop):
    config = shop.config(files=None, jaeger=no_traces(shop))
    diagnosis = ask(shop.question.replace("failing", "down"), config=config)
    assert sources(diagnosis) == [("prometheus", 0), ("jaeger", 1)]


def test_the_challenge_asks_twice_at_most(shop):
    entities = {"orders": {"calls": ["db", *(f"s{n}" for n in range(100))]}}
    diagnosis = ask(shop.question, config=shop.config(entities=entities, files=None))
    assert sources(diagnosis) == [("prometheus", 0), ("prometheus", 1), ("prometheus", 2)]
    assert "prometheus (o3): 27 entities further from the symptom were not read." in diagnosis.gaps


def test_a_line_that_two_sources_hold_counts_once(shop):
    saved = collect(shop.question, config=shop.config(loki=loki_with(shop, shop.lines)))
    assert [each.rows for each in saved.observations if "logs" in each.files[0]] == [178, 178]
    assert len(read_bundle(saved.folder).logs) == 178


def test_a_log_that_was_cut_is_not_taken_for_whole_beyond_the_cut(shop):
    other = [(time, "INFO tick") for time, _ in shop.lines]
    saved = collect(shop.question, config=shop.config(loki=loki_with(shop, other, most_lines=10)))
    bundle = read_bundle(saved.folder)
    assert (bundle.logs["time"].max() - shop.start).total_seconds() == 45
    assert any("it has more than 10 lines" in gap for gap in bundle.gaps)


def test_rows_that_a_step_did_not_ask_for_are_not_used(shop):
    queries = {"other": '{__name__="up", job="stranger"}'}
    prometheus = Prometheus(**shop.through(shop.metrics), queries=queries)
    diagnosis = ask(shop.question, config=shop.config(prometheus=prometheus))
    assert "stranger" not in diagnosis.scope
    gap = "prometheus (o1): Its rows of stranger were not asked for, and are not used."
    assert gap in diagnosis.gaps


def test_a_day_earlier_is_a_baseline_for_metrics_only_while_logs_have_their_own(shop):
    yesterday = shop.start.replace(microsecond=0).timestamp() - 86_400 + 10
    shop.log.write_text(f'{{"time": {yesterday:.0f}, "msg": "old"}}\n{shop.log.read_text()}')
    bundle = read_bundle(collect(shop.question, config=shop.config()).folder)
    assert bundle.metrics["time"].min().timestamp() < yesterday
    assert "old" not in bundle.logs["message"]
    shop.log.write_text(shop.log.read_text().partition("\n")[0])
    assert "old" in read_bundle(collect(shop.question, config=shop.config()).folder).logs["message"]


def test_a_source_that_hangs_is_a_gap_and_the_rest_goes_on(shop):
    released = Event()
    hanging = Loki(**shop.through(lambda _: released.wait(30)), timeout=0.1)
    try:
        diagnosis = ask(shop.question, route="multi", config=shop.config(loki=hanging))
    finally:
        released.set()
    assert cause(diagnosis) == ("diagnosed", "db", "process_down")
    assert "loki was not read (o3): it did not answer in time." in diagnosis.gaps
    assert diagnose(Path(diagnosis.bundle)).gaps == diagnosis.gaps


def test_past_the_deadline_nothing_is_read_and_the_error_says_so(shop):
    with pytest.raises(InputError, match=r"files was not read \(o2\): the deadline had passed\."):
        ask(shop.question, config=shop.config(deadline=1e-9))


def test_no_secret_is_stored(shop, home, monkeypatch):
    monkeypatch.setenv("TOKEN", "c0rrect-h0rse")
    echo = shop.through(lambda asked: httpx.Response(401, text=f"no {asked.headers['x-key']}"))
    record = {"time": shop.start.isoformat(), "msg": "login", "user": "u", "password": "hunter22"}
    with shop.log.open("a") as log:
        log.write(f"{json.dumps(record)}\n{shop.start.isoformat()} to pg://u:hunter22@db/shop\n")
    config = shop.config(loki=Loki(**echo, headers={"X-Key": "${TOKEN}"}))
    diagnosis = ask(f"{shop.question} token=hunter22", route="multi", config=config)
    assert "loki was not read (o3): it answered 401: no [masked]." in diagnosis.gaps
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"hunter22" not in stored and b"h0rse" not in stored
    [fields] = read_bundle(Path(diagnosis.bundle)).logs.filter(message="login")["fields"]
    assert json.loads(fields)["user"] == "u"


def test_the_graph_gives_names_edges_and_changes_that_travel_with_the_bundle(shop, tmp_path):
    orders, db = Entity("orders", "shop"), Entity("db", "shop")
    detail = json.dumps({"description": "Deploy 2", "kind": "release"})
    change = Fact(Entity("c1"), CHANGED, db, to_millis(shop.start), detail)
    claims = Claims(
        {Spelling(e.name, e) for e in (orders, db)}, {Fact(orders, "calls", db), change}
    )
    with open_graph(Settings()) as graph:
        graph.replace({"test": claims})
    diagnosis = ask(shop.question, config=shop.config(entities={}))
    assert cause(diagnosis) == ("diagnosed", "db", "process_down")
    assert read_bundle(Path(diagnosis.bundle)).records["message"].to_list() == ["Deploy 2"]
    elsewhere = diagnose(Path(diagnosis.bundle), Settings(home=tmp_path / "other"))
    assert elsewhere.candidates == diagnosis.candidates


def test_a_file_that_was_changed_since_is_a_gap(shop, tmp_path):
    copy = shutil.copytree(collect(shop.question, config=shop.config()).folder, tmp_path / "copy")
    next(copy.glob("logs/*/*")).write_text("")
    assert "files (o2): Its files are not as they were fetched." in diagnose(copy).gaps
    (copy / "observations.jsonl").write_text('\n{"id": "o1"}')
    with pytest.raises(InputError, match=r"observations.jsonl, line 2: It is no observation \(sou"):
        diagnose(copy)


def test_sources_that_have_nothing_are_an_error(shop):
    config = shop.config(prometheus=None, files=Files(logs={"orders": f"{shop.log}.*"}))
    with pytest.raises(InputError, match=r"No source had anything on orders \(errors\) since"):
        ask(shop.question, config=config)
