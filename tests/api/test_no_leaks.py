"""A planted secret, at any offset and in any field, reaches no output."""

import csv
import json
import os
import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from faultchain.api.web.pages import diagnosis_page
from faultchain.core.input_files import InputFiles
from faultchain.core.settings import Settings
from faultchain.engine.authoring.inspection import list_findings
from faultchain.engine.evidence.exhibits import find_exhibits
from faultchain.engine.llm.asking import StandIns
from faultchain.engine.pipeline import diagnose
from faultchain.engine.stages.explain import explain
from faultchain.engine.store import find, record
from tests.shop import START

pytestmark = pytest.mark.slow

SECRET = "Zq7vKw9xJpLmRt4yHn"
CARD = "4111111111111111"
CARRIERS = (
    f"postgres://app:{SECRET}@db:5432/shop",
    f"app:{SECRET}@tcp(db:3306)/shop",
    f"password={SECRET}",
    f"password='two {SECRET}'",
    f"Authorization: Bearer {SECRET}",
    f"Cookie: a=1; theme={SECRET}",
    f"/cart;jsessionid={SECRET}",
    f"next=%2Fa%3Faccess_token%3D{SECRET}",
    f"AUTH app {SECRET}",
    f"session_id={SECRET}",
    f"{SECRET}@example.com",
    f"card {CARD}",
)
ERRORS = ("the step broke", "a.StepException: too many open files", "connection refused")
# A rule of the user's that takes the end of a line out of its context.
RULE = """
id: last-word
mechanism: bad_config
steps: {said: {level: error, message: {matches: '(?P<word>\\w+)\\W*$'}, role: mechanism}}
says: It ended with {said.word}.
"""


def write(folder, place, error, text):
    times = [f"{START + timedelta(seconds=10 * n):%Y-%m-%dT%H:%M:%SZ}" for n in range(60)]
    lines = [f"{time} INFO served" for time in times[:40]]
    for time in times[40:]:
        line = {"time": time, "level": "error", "msg": error}
        lines.append(
            {
                "message": f"{time} ERROR {error} {text}",
                "routine line": f"{time} INFO {text}\n{time} ERROR {error}",
                "stack trace": f"{time} ERROR {error}\nCaused by: a.RootException: {text}",
                "field": json.dumps(line | {"detail_of_call": {"to": [text]}}),
                "pair": f'time={time} level=error msg="{error}" note={json.dumps(text)}',
            }.get(place, f"{time} ERROR {error}")
        )
    (folder / "logs").mkdir()
    (folder / "logs/till.log").write_text("\n".join(lines))
    tables = {
        "changes": [("time", "entity", "kind", "description"), (times[39], "till", "deploy", text)],
        "alerts": [("time", "entity", "name", "message"), (times[41], "till", "Errors", text)],
        "spans": [
            ("time", "entity", "operation", "trace_id", "span_id", "parent_id", "duration_ms"),
            *((time, "till", text, n, n, "", 5 + n // 40 * 900) for n, time in enumerate(times)),
        ],
    }
    if place in tables:
        with (folder / f"{place}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(tables[place])
    (folder / "incident.json").write_text(json.dumps({"title": text, "start": times[40]}))


class Listener:
    """A model that keeps what it is sent."""

    name, timeout_s, prompt_tokens = "listener", 5, 4000

    def __init__(self):
        self.heard = []

    def complete(self, messages, schema, timeout_s):
        self.heard += [message.content for message in messages]
        return "{}"


@settings(
    max_examples=50,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    carrier=st.sampled_from(CARRIERS),
    place=st.sampled_from(
        ["message", "routine line", "stack trace", "field", "pair", "changes", "alerts", "spans"]
    ),
    error=st.sampled_from(ERRORS),
    # Texts are cut at these lengths, from their start or their end.
    cut=st.sampled_from([0, 120, 200, 240, 300, 1000, 2000]),
    back=st.integers(0, 70),
    from_end=st.booleans(),
    has_rule=st.booleans(),
)
@example(
    carrier=CARRIERS[5],
    place="message",
    error=ERRORS[0],
    cut=0,
    back=0,
    from_end=False,
    has_rule=True,
)
def test_a_planted_secret_reaches_no_output(
    tmp_path, carrier, place, error, cut, back, from_end, has_rule
):
    filler = ("lorem " * 400)[: max(cut - back, 0)]
    text = f"{'ipsum ' * 50}{carrier} {filler}" if from_end else f"{filler} {carrier}"
    (tmp_path / "rule.yaml").write_text(RULE)
    options = Settings(rules=[tmp_path / "rule.yaml"] * has_rule)
    with TemporaryDirectory() as name:
        write(Path(name), place, error, text.strip())
        diagnosis, model = diagnose(name, options), Listener()
        explain(diagnosis, model)
        exhibits = find_exhibits(diagnosis, InputFiles.of(Path(name)), options)
        outputs = [
            diagnosis.model_dump_json(),
            diagnosis_page(diagnosis, exhibits),
            json.dumps(list_findings(Path(name), options, None, in_full=True)),
            *model.heard,
        ]
    assert diagnosis.status.names_a_cause
    pieces = [each[at : at + 8] for each in (SECRET, CARD) for at in range(len(each) - 7)]
    assert re.findall("|".join(pieces), " ".join(outputs)) == []


@pytest.fixture
def incident(tmp_path):
    write(tmp_path, "message", "the step broke", "for 192.0.2.77 and 2001:db8::7")
    return tmp_path


def test_an_ip_address_stays_in_the_diagnosis_and_never_reaches_a_model(incident):
    diagnosis, model = diagnose(incident), Listener()
    explain(diagnosis, model)
    assert "192.0.2.77" in diagnosis.summary
    assert "for ip-address-1 and ip-address-2" in model.heard[1]
    assert not re.search(r"192\.0|db8", " ".join(model.heard))


def test_a_models_words_name_the_address_again():
    stand_ins = StandIns()
    assert stand_ins.hide(["10.0.0.7:80 at 09:05:00"]) == ["ip-address-1:80 at 09:05:00"]
    assert stand_ins.restore("IP-address-1, not ip-address-2") == "10.0.0.7, not ip-address-2"


def test_what_was_stored_unmasked_is_masked_when_it_is_opened(incident, home):
    earlier = diagnose(incident).model_copy(update={"summary": f"pat@example.com paid by {CARD}"})
    opened = find(record(earlier, home, incident).id, home).diagnosis
    assert opened.summary == "[masked] paid by [masked]"


def test_rules_still_join_on_what_is_masked(tmp_path):
    (tmp_path / "rule.yaml").write_text(
        "{id: twice, mechanism: retry_storm, within: 1m,"
        " steps: {tried: {level: error, count: 2, by: session_id}}}"
    )

    def matched(*sessions):
        lines = (
            f"time=2025-03-04T09:00:0{n}Z level=error msg=again session_id={session}\n"
            for n, session in enumerate(sessions)
        )
        (tmp_path / "till.log").write_text("".join(lines))
        rules = Settings(rules=[tmp_path / "rule.yaml"])
        return "twice" in diagnose([tmp_path / "till.log"], rules).rules.matched

    assert matched("a1", "a1")
    assert not matched("a1", "b2")


def test_a_huge_line_makes_a_small_diagnosis(tmp_path):
    huge = "lorem ipsum " * 100_000
    fields = {f"key{n}": "x" for n in range(5000)} | {"body_sent": huge}
    line = {"time": "2025-03-04T09:00:00Z", "level": "error", "msg": f"too many open files {huge}"}
    (tmp_path / "till.log").write_text(f"{json.dumps(line | fields)}\n" * 3)
    assert len(diagnose([tmp_path / "till.log"]).model_dump_json()) < 50_000


def test_the_same_files_get_the_same_id_in_any_process():
    command = [
        Path(sys.executable).with_name("faultchain"),
        "diagnose",
        "app.log",
        "traces.json",
        "--json",
    ]
    examples = Path(__file__).parents[2] / "docs/examples"
    runs = [
        subprocess.run(
            command, cwd=examples, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True
        )
        for seed in "123"
    ]
    assert len({json.loads(run.stdout)["id"] for run in runs}) == 1


def test_huge_names_make_a_small_diagnosis(tmp_path):
    huge = "lorem" * 100_000
    (tmp_path / "logs.csv").write_text(f"time,entity,message\n2025-03-04,{huge},ERROR it broke\n")
    (tmp_path / "incident.json").write_text(json.dumps({"title": huge}))
    assert len(diagnose(tmp_path).model_dump_json()) < 100_000
