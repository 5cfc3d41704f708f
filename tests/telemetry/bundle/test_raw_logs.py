import gzip
import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.formats.logs.reader import read_logs
from faultchain.telemetry.bundle.reader import read_bundle

NOW = datetime(2025, 1, 31, 14, 5, 9, tzinfo=UTC)
END = {"incident.json": {"end": "2025-01-31T14:30:00Z"}}
T = "2025-01-31 14:05:09"
KUBECTL = "2025-01-31T22:05:09.000000000+08:00 "
UPSTREAM = (
    "[error] 7#7: *31 connect() failed (111: Connection refused) while connecting to upstream,"
    ' client: 10.0.0.1, server: , request: "GET /a HTTP/1.1", upstream: "http://10.0.0.2:81/a"'
)


@pytest.fixture
def logs(read):
    return lambda text: read({"logs/a.log": text} | END).logs


@pytest.mark.parametrize(
    ("line", "level", "message", "fields"),
    [
        (f"{T}.000 UTC [41] LOG:  ready", "info", "[41] LOG:  ready", {"pid": 41}),
        (f"{T} UTC [41] app@shop FATAL:  no", "fatal", None, {"pid": 41, "database": "shop"}),
        (f"{T} UTC [41]: [3-1] user=a,db=b ERROR:  no", "error", None, {"pid": 41}),
        (f"{T} UTC:10.0.0.1(5):a@b:[41]:ERROR:  no", "error", None, {"pid": 41}),
        ("2025-01-31T14:05:09.000000Z 8 [Note] [MY-010914] x", "info", None, {"code": "MY-010914"}),
        ("2025-01-31 15:05:09 CET:10.0.0.1(5):a@b:[41]:ERROR:  no", "error", None, {"pid": 41}),
        (f"{T}.000000+00:00 [erro] x", "error", "[erro] x", {}),
        ("1738332309.000 41 FATAL:  no", "fatal", None, {}),
        ("2025-01-31T14:05:09+0000 n1 kernel: Killed", None, "Killed", {"host": "n1"}),
        ("Jan 31 14:05:09 MyHost cart[7]: x", None, "x", {"host": "MyHost", "program": "cart"}),
        (f"Fri {T} UTC n1 cart[7]: ERROR x", "error", "ERROR x", {"program": "cart"}),
        ("1738332309.000000 n1 cart[7]: x", None, "x", {"program": "cart"}),
        ("2025-01-31T14:05:09Z ERROR cart[7]: x", "error", "ERROR cart[7]: x", {}),
        (
            json.dumps({"time": T, "level": 50, "msg": "no", "err": {"stack": "E\n\tat C:\\a"}}),
            "error",
            "no: E\n\tat C:\\a",
            {},
        ),
        ("1:M 31 Jan 2025 14:05:09.000 # Full", "warning", "Full", {"pid": 1, "role": "M"}),
        (
            f"2025/01/31 14:05:09 {UPSTREAM}",
            "error",
            UPSTREAM,
            {"upstream": "http://10.0.0.2:81/a"},
        ),
        (
            '10.0.0.1 - - [31/Jan/2025:15:05:09 +0100] "GET /a HTTP/1.1" 502 9 "-" "curl"',
            "error",
            '10.0.0.1 - - "GET /a HTTP/1.1" 502 9 "-" "curl"',
            {"status": 502, "method": "GET", "path": "/a"},
        ),
        ('::1 - - [31/Jan/2025:14:05:09 +0000] "GET /ERROR HTTP/2.0" 404 9', "info", None, {}),
        (
            f"{T}.000  WARN 1 --- [  main] c.e.A : x",
            "warning",
            "WARN 1 --- [  main] c.e.A : x",
            None,
        ),
        ("14:05:09.000 [pool 1] ERROR c.e.A - x", "error", "[pool 1] ERROR c.e.A - x", None),
        (f"{T},000 - shop - CRITICAL - x", "fatal", None, None),
        (f"[{T},000: ERROR/MainProcess] x", "error", "[ERROR/MainProcess] x", None),
        (f"[{T} +0000] [7] [INFO] x", "info", "[7] [INFO] x", None),
        (f"[{T}.000][1][warning][main] x", "warning", None, None),
        (f"ERROR {T},000 x", "error", "ERROR x", None),
        (f"{T} \x1b[31mERROR\x1b[0m x", "error", "ERROR x", None),
        ("2025/01/31 14:05:09 retrying after an ERROR", None, "retrying after an ERROR", None),
        ("E0131 14:05:09.000000   7 a.go:3] x", "error", "7 a.go:3] x", None),
        ("Jan 31 14:05:09 n1 sshd[7]: error: x", "error", "error: x", {"program": "sshd"}),
        ("<11>1 2025-01-31T14:05:09Z n1 app 7 - - x", "error", "x", {"host": "n1"}),
        ("[Fri Jan 31 14:05:09.000 2025] [core:warn] x", "warning", None, None),
        ('2025-01-31T14:05:09Z\twarn\tx\t{"n": 1}', "warning", None, {"n": 1}),
        (f"{T} INFO took it pool=main n=1", "info", "INFO took it pool=main n=1", {"pool": "main"}),
        (f"{KUBECTL}2025-01-31 03:00:00 INFO x", "info", "INFO x", None),
        (f"web-1  | {KUBECTL}WARNING:root:x", "warning", "WARNING:root:x", None),
        ('2025-01-31T14:05:09Z stderr F {"level":40,"msg":"x"}', "warning", "x", {"level": 40}),
        (
            '{"log":"INFO x\\n","stream":"stdout","time":"2025-01-31T14:05:09Z"}',
            "info",
            "INFO x",
            None,
        ),
        (
            r'ts=2025-01-31T14:05:09Z lvl=eror msg="a \"b\" \x1b" u=/?a=b',
            "error",
            r'a "b" \x1b',
            {"u": "/?a=b"},
        ),
        ('{"time":1738332309000,"level":50,"msg":"x","err":{"message":"y"}}', "error", "x: y", {}),
        ('{"@timestamp":"2025-01-31T14:05:09Z","Event":"paid","n":[1]}', None, "paid", {"n": [1]}),
        ('{"instant":{"epochSecond":1738332309,"nanoOfSecond":7},"message":"x"}', None, "x", {}),
        (f'{{"time_local":"{T}","status":503}}', "error", None, {"status": 503}),
        ('{"t":{"$date":"2025-01-31T14:05:09Z"},"s":"W","msg":"x"}', "warning", "x", {}),
        (
            f'{{"timestamp":"{T} UTC","error_severity":"LOG","message":"[1] HINT:  x"}}',
            "info",
            "[1] HINT:  x",
            {},
        ),
    ],
)
def test_formats(logs, line, level, message, fields):
    [record] = logs(line).to_dicts()
    assert (record["time"], record["level"]) == (NOW, level)
    assert message in (None, record["message"])
    if fields is None:
        assert record["fields"] is None
    else:
        assert json.loads(record["fields"] or "{}").items() >= fields.items()


def test_a_padded_level_is_read(logs):
    line = json.dumps({"time": NOW.isoformat(), "level": "WARN ", "message": "slow"})
    assert logs(line)["level"].to_list() == ["warning"]


JAVA = f"""{T} ERROR c.e.A - failed

java.sql.SQLException: closed
The last packet was sent 5 ms ago.
\tat c.e.A.run(A.java:3)
Caused by: java.io.EOFException
\t... 4 more"""
TRACEBACK = """Traceback (most recent call last):
  File "a.py", line 3, in run
    pay()
    ^^^^^
KeyError: 'a'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "a.py", line 5, in run
    raise Refused
shop.Refused: no"""
PANIC = """panic: nil map

goroutine 1 [running]:
main.(*Cart).Add(...)
\t/src/cart.go:9 +0x1d
exit status 2"""
NODE = "Error: connect ECONNREFUSED\n    at connect (node:net:1:2) {\n  code: 1\n}"
POSTGRES = f"""{T} UTC [7] ERROR:  deadlock detected
{T} UTC [7] DETAIL:  Process 7 waits.
\tProcess 8 waits.
{T} UTC [7] STATEMENT:  UPDATE a"""


@pytest.mark.parametrize("prefix", ["", KUBECTL, "2025-01-31T14:05:09.5Z stdout F "])
@pytest.mark.parametrize(
    "record", [JAVA, f"{T} ERROR failed\n{TRACEBACK}", TRACEBACK, PANIC, NODE, POSTGRES]
)
@pytest.mark.parametrize("around", [f"{T} INFO fine", '{"msg":"fine"}'])
def test_a_stack_trace_is_one_record(logs, prefix, record, around):
    lines = [around, *record.split("\n"), around]
    records = logs("".join(f"{prefix}{line}\n" for line in lines))
    assert records["line"].to_list() == [1, 2, len(lines)]
    assert records["level"][1] == ("fatal" if record == PANIC else "error")
    assert records["message"][1].endswith(record[-8:])


def test_a_trace_without_its_indentation_is_one_record(logs):
    flat = "\n".join(line.strip() for line in TRACEBACK.split("\n"))
    assert logs(f"{flat}\nnext\n")["line"].to_list() == [1, 13]


def test_lines_that_only_follow_each_other_stay_apart(logs):
    assert len(logs(f"{T} built\n2025-01-31 14:06:00 exit status 1\n")) == 2
    assert len(logs("started\nValueError: a\nValueError: b\nstopped\n")) == 4
    assert len(logs(f"{KUBECTL}{T} INFO a\n{KUBECTL.replace(':09', ':19')}b\n")) == 2
    assert len(logs("2025-01-31T14:05:09Z   a\n2025-01-31T14:05:09Z   b\n")) == 2


def test_a_line_that_the_runtime_cut_is_whole_again(logs):
    text = '2025-01-31T14:05:09Z stdout P {"msg":"a \n2025-01-31T14:05:09Z stdout F b"}\n'
    assert logs(text).select("message", "line").rows() == [("a b", 1)]


def test_broken_json_and_stray_bytes_are_text(logs):
    records = logs(b'\xef\xbb\xbf{"msg":"a"}\r\n{"msg":}\r\n\r\ncaf\xe9\r\n')
    assert records.select("message", "line").rows() == [("a", 1), ('{"msg":}', 2), ("caf\ufffd", 4)]


def test_a_key_that_first_appears_late_is_read(logs):
    records = logs('{"msg":"a"}\n' * 500 + '{"Msg":"b","trace.id":"t","spanId":"s","pod":"p"}')
    assert records.select("message", "trace_id", "span_id", "instance").row(-1) == tuple("btsp")


def test_a_files_name_gives_entity_container_and_run(read):
    names = ["a.log.1", "a.proxy.previous.log.gz", "10.0.0.1.log", "b.example.log", "c.jsonl"]
    files = {f"logs/{name}": f'{{"time":"{T}","msg":"up"}}' for name in names}
    logs = read(files | {"incident.json": {"entity": "b.example"}}).logs
    assert logs["entity"].to_list() == ["10.0.0.1", "a", "a", "b.example", "c"]
    assert json.loads(logs["fields"][2]).items() >= {("container", "proxy"), ("previous", True)}


def test_what_is_no_log_is_not_read_as_one(read):
    error = 'Error from server (BadRequest): container "a" in pod "a-1" not found\n'
    files = {"a.previous.log": error, "b.log": error, "c.log": b"up\0\1\2 up"}
    files |= {"d.json": '{\n"a": 1\n}', "e.log": "", "f.log": f"{T} up"}
    bundle = read({f"logs/{name}": content for name, content in files.items()})
    assert bundle.logs["entity"].to_list() == ["f"]
    assert bundle.gaps == (
        "logs/d.json: There is no column 'time' (found: 'a'). Add it, or rename the column that"
        " holds it.",
        "logs/c.log was not read: it is not UTF-8 text.",
        "logs/b.log: kubectl's own error stands in place of the log.",
    )


def test_files_without_times_stand_at_the_end(read):
    files = {"logs/a.log": "up\n", "logs/b.log": "up\n", "logs/c.log": f"banner\n{T} up\n"}
    bundle = read(files)
    assert bundle.logs["time"].to_list() == [NOW] * 4
    assert bundle.gaps == (
        f"logs/a.log, logs/b.log: no line has a time stamp, so all stand at {T} UTC.",
    )
    assert read(files | END).logs["time"].dt.minute().to_list() == [30, 30, 5, 5]


def test_a_missing_year_or_date_comes_from_the_incident(read):
    files = {
        "incident.json": {"end": "2025-01-01T00:10:00Z"},
        "logs/a.log": "Dec 31 23:59:00 n1 a: x\nJan  1 00:01:00 n1 a: x\n",
        "logs/b.log": "09:00:00 x\n23:59:00 x\n00:01:00 x\n",
        "logs/c.log": "2024-12-20 10:00:00 x\n10:00:05 x\n",
        "logs/d.log": "02/01/2025 10:00:00 x\n",
    }
    days = read(files).logs["time"].dt.strftime("%y%m%d").to_list()
    before, after = "241231", "250101"
    assert days == [before, after, before, before, after, "241220", "241220", "250102"]


def test_a_log_that_fits_the_incident_only_as_utc_is_read_so(read):
    incident = {"end": "2025-01-31 22:10:00", "timezone": "Asia/Shanghai"}
    files = {"a.log": f"{T} x", "b.log": "2025-01-31 22:05:09 x", "c.log": "2025-01-31 12:05:09 x"}
    bundle = read(
        {f"logs/{name}": text for name, text in files.items()} | {"incident.json": incident}
    )
    assert bundle.logs["time"].to_list() == [NOW, NOW, NOW - timedelta(hours=10)]
    assert (
        "logs/a.log: read as UTC, since in Asia/Shanghai the times miss the incident."
        in bundle.gaps
    )


def test_a_log_that_merely_stopped_early_keeps_its_zone(read):
    incident = {"end": "2025-01-31T14:10:00Z", "timezone": "Europe/Berlin"}
    bundle = read({"logs/a.log": f"{T} x", "incident.json": incident})
    assert (bundle.logs["time"][0], bundle.gaps) == (NOW - timedelta(hours=1), ())


def test_an_unreadable_time_is_said(read):
    bundle = read({"logs/a.log": f"{T} a\n2025-02-30 10:00:00 b\n"})
    assert bundle.logs["time"].to_list() == [NOW, NOW]
    assert bundle.gaps == (
        "Log lines whose time could not be read (1) have their neighbours' time;"
        " the first is logs/a.log, line 2."
        " State the `time_format`, such as '%d/%m/%y %H:%M:%S'.",
    )


def test_records_span_the_batches_of_a_large_log():
    record = f"{T} ERROR failed\n" + f"\tat {'a' * 2000}.run(A.java:3)\n" * 99
    records = read_logs([[record.encode()[:9], record.encode()[9:]] * 100], "UTC")
    assert records["line"].to_list() == list(range(1, 10_000, 100))
    data = (record * 100).encode()
    blocks = [data[start : start + 10**6] for start in range(0, len(data), 10**6)]
    assert read_logs([blocks], "UTC").equals(records)


PIECES = [T, KUBECTL, *'\n\n\n \t"\\{}=:,[]', "ERROR", "a", "é", '"msg"', '{"log":', "1"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=3))
def test_any_text_gives_records_on_real_lines_with_valid_fields(texts):
    records = read_logs([[text.encode()] for text in texts], "UTC")
    for record in [] if records is None else records.to_dicts():
        assert texts[record["source"]].split("\n")[record["line"] - 1].strip()
        assert isinstance(json.loads(record["fields"] or "{}"), dict)


def test_postgresqls_two_formats_agree(shared, read):
    folder = shared / "samples/telemetry/postgres"
    text, objects = (
        read({"logs/db.log": (folder / name).read_bytes()}).logs
        for name in ("stderr.log", "jsonlog.json")
    )
    assert text["level"].equals(objects["level"])
    # The server reads its clock once for each format.
    assert (text["time"] - objects["time"]).abs().max() < timedelta(seconds=0.1)


@pytest.mark.parametrize("name", ["cut.log.gz", "logs/cut.log.gz"])
@pytest.mark.parametrize("kept", [99, 50_000])
def test_a_log_that_was_cut_short_is_a_gap_beside_the_others(tmp_path, name, kept):
    lines = "".join(f"2025-01-31 14:05:00 INFO billed order {n}\n" for n in range(50_000))
    (tmp_path / "logs").mkdir()
    (tmp_path / name).write_bytes(gzip.compress(lines.encode())[:kept])
    (tmp_path / "logs/whole.log").write_text("2025-01-31 14:05:00 INFO ready\n")
    bundle = read_bundle(tmp_path)
    assert "whole" in bundle.logs["entity"] and bundle.gaps[0].startswith(f"{name}: It cannot be")
