import json
from datetime import UTC, datetime

import polars as pl
import pytest

from faultchain.core.errors import InputError
from faultchain.graph.topology import Edge
from faultchain.telemetry.bundle.model import METRIC_SCHEMA, SPAN_SCHEMA

NOW = datetime(2025, 1, 31, 14, tzinfo=UTC)
T = "2025-01-31T14:00:00Z"
SPANS = "time,entity,operation,trace_id,span_id,parent_id,duration_ms,status\n"


def test_parts_in_any_format_make_one_table(read):
    row = {"time": T, "entity": "a", "metric": "cpu", "value": 1}
    typed = pl.DataFrame([row | {"time": NOW}]).cast({"entity": pl.Categorical})
    metrics = read(
        {
            "metrics/1.parquet": typed,
            "metrics/2.tsv.gz": f"Timestamp\tService\tMetric Name\tValue\n{T}\ta\tcpu\t1\n",
            "metrics/3.jsonl": row,
            "metrics/4.csv": "date,time,entity,metric,value\n2025-01-31,14:00,a,cpu,1\n",
        }
    ).metrics
    assert metrics.schema == METRIC_SCHEMA
    assert metrics.drop("file", "line").rows() == [(NOW, "a", None, "cpu", 1)] * 4
    assert metrics["line"].to_list() == [None, 2, 1, 2]


def test_bad_rows_are_counted_and_holes_are_not(read):
    rows = [f"{T},a,cpu,1", f"{T},a,cpu,", f"{T},a,cpu,NaN", "soon,a,cpu,2", f"{T},a,cpu,high"]
    bundle = read({"metrics.csv": "\n".join(["time,entity,metric,value", *rows])})
    assert bundle.metrics["value"].to_list() == [1]
    assert bundle.gaps == (
        "metrics.csv: 2 rows were skipped; the first is at line 5: 'time' cannot be 'soon'.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"time,entity,metric\n{T},a,cpu", "line 1: There is no column 'value'"),
        (f"time,metric,value\n{T},cpu,1", "line 1: There is no column 'entity'"),
        ("a_cpu,a_mem\n1,2", "line 1: There is no column 'time'"),
        ("time,a_cpu\nsoon,1", "line 2: No row can be used: 'time' cannot be 'soon'."),
        ("time,a_cpu\n\n01/02/2025,1", "line 3: '01/02/2025' could be 02 January or 01 February."),
    ],
)
def test_bad_metrics_are_refused(read, text, message):
    with pytest.raises(InputError) as raised:
        read({"metrics.csv": text})
    assert str(raised.value).startswith(f"metrics.csv, {message}")


def test_wide_metrics_become_long(read):
    text = f"time,a_cpu,a-db_cpu,time.1,total\n{T},1,2,{T},3\n{T},,x,{T},3\n"
    bundle = read({"metrics.csv": text, "topology.csv": "source,target\nweb,a\n"})
    assert bundle.metrics.select("entity", "metric", "value", "line").rows() == [
        ("a", "cpu", 1, 2),
        ("a-db", "cpu", 2, 2),
    ]
    assert bundle.gaps == (
        "metrics.csv: 1 column was skipped; the first is at 'total': it names no entity.",
        "metrics.csv: 1 cell was skipped; the first is at line 3: 'a-db_cpu' cannot be 'x'.",
    )


def test_a_note_above_a_wide_header_is_not_the_header(read):
    metrics = read({"metrics.csv": f"Date,2025-01-31,\ntime,a_cpu,a_mem\n{T},1,2\n"}).metrics
    assert metrics.select("metric", "line").rows() == [("cpu", 3), ("mem", 3)]


def test_a_raw_logs_name_is_a_known_entity(read):
    bundle = read({"metrics.csv": f"time,a-b-c-d\n{T},1\n", "logs/a-b.log": f"{T} up\n"})
    assert bundle.metrics.select("entity", "metric").rows() == [("a-b", "c-d")]


def test_metrics_may_be_columns_beside_an_entity(read):
    metrics = read({"metrics.csv": f"time,service,cpu,mem\n{T},a,1,2\n"}).metrics
    assert metrics.select("entity", "metric", "value").rows() == [("a", "cpu", 1), ("a", "mem", 2)]


def test_labels_keep_series_apart(read):
    rows = [f"{time},a,latency,1,{q},ms" for time in (T, "2025-02-01") for q in ("0.5", "0.9")]
    metrics = read({"metrics.csv": "\n".join(["time,entity,metric,value,q,unit", *rows])}).metrics
    assert metrics["metric"].to_list() == ["latency{q=0.5}", "latency{q=0.9}"] * 2


def test_json_lines_in_logs_are_a_table_only_if_they_name_the_entity(read):
    row = {"time": T, "message": "up", "host": "n1"}
    logs = read({"logs/1.jsonl": row | {"entity": "a"}, "logs/b.jsonl": row}).logs
    assert logs["entity"].to_list() == ["a", "b"]


def test_span_statuses(read):
    failed = ["ERROR", "2", "STATUS_CODE_ERROR", "StatusCode.ERROR", "503", "503.0", "true"]
    passed = ["OK", "0", "1", "UNSET", "200", "404", "false"]
    rows = "".join(f"{T},a,get,t,s,,1,{status}\n" for status in [*failed, *passed, ""])
    spans = read({"spans.csv": SPANS + rows}).spans
    assert spans.schema == SPAN_SCHEMA
    assert spans["failed"].to_list() == [True] * 7 + [False] * 7 + [None]


def test_roots_have_no_parent(read):
    parents = ["", "root", "0", "0000000000000000", "null", "00a1"]
    rows = "".join(f"{T},a,get,t,s,{parent},1,\n" for parent in parents)
    assert read({"spans.csv": SPANS + rows}).spans["parent_id"].to_list() == [None] * 5 + ["00a1"]


def test_numbered_spans_keep_their_parents(read):
    rows = f"{T},a,get,t,0,,1,\n{T},a,get,t,1,0.0,1,\n{T},a,get,t,2,1.0,1,\n"
    assert read({"spans.csv": SPANS + rows}).spans["parent_id"].to_list() == [None, "0", "1"]


def test_a_duration_needs_its_unit(read):
    text = f"{SPANS}{T},a,get,t,s,,1500,\n"
    assert read({"spans.csv": text.replace("_ms", "_us")}).spans["duration_ms"][0] == 1.5
    with pytest.raises(InputError, match="A duration's name gives its unit"):
        read({"spans.csv": text.replace("_ms", "")})


def test_topology(read):
    bundle = read(
        {
            "topology.csv": "From,To,Relation\nweb,a,\na,node-1,Runs On\n",
            "alerts.csv": f"time,entity,name\n{T},a,Slow\n",
        }
    )
    assert bundle.edges == (Edge("web", "a", "calls"), Edge("a", "node-1", "runs_on"))


def test_records(read):
    records = read(
        {
            "events.csv": f"time,entity,name,Level,Pool Name\n{T},a,drained,WARN,main\n",
            "changes.csv": f"time,entity,kind,description,version\n{T},a,deploy,New cart,1.10\n",
            "alerts.csv": f"time,entity,name,message\n{T},a,Slow,p99 is 3 s\n",
            "probes.csv": f"time,source,entity,port,ok\n{T},n1,a,80,FALSE\n{T},,a,80,yes\n",
        }
    ).records
    assert records.select("signal", "name", "message", "level").rows() == [
        ("events", "drained", "drained", "warning"),
        ("changes", "change", "New cart", None),
        ("alerts", "alert", "p99 is 3 s", None),
        ("probes", "probe_failed", "A probe of a on port 80 from n1 failed", None),
        ("probes", "probe_ok", "A probe of a on port 80 succeeded", None),
    ]
    assert list(map(json.loads, records["fields"])) == [
        {"pool_name": "main"},
        {"kind": "deploy", "version": "1.10"},
        {"alert": "Slow"},
        {"source": "n1", "port": 80},
        {"port": 80},
    ]


def test_a_table_of_logs(read):
    messages = [
        "14:00:00.120 WARN  c.e.Cart#12 slow",
        '{"msg":"failed","level":50,"event":"pay","traceId":"t1","err":"no funds"}',
        json.dumps({"log": "level=debug msg=hello n=1\n", "stream": "stdout"}),
    ]
    table = pl.DataFrame({"time": NOW, "entity": "a", "message": messages, "zone": [None, 2, None]})
    logs = read({"logs/1.parquet": table, "logs/b.log": f"{T} up\n"}).logs
    assert logs.select("message", "level", "name", "trace_id").rows() == [
        (messages[0], "warning", None, None),
        ("failed: no funds", "error", "pay", "t1"),
        ("hello", "debug", None, None),
        ("up", None, None, None),
    ]
    assert logs["fields"][0] is None
    assert json.loads(logs["fields"][1]) == json.loads(messages[1]) | {"zone": 2}


def test_a_log_tables_own_columns(read):
    text = f"time,entity,event,severity,pod,error\n{T},a,pay,Critical,a-1,no funds\n"
    logs = read({"logs.csv": text}).logs
    assert logs.select("name", "message", "level", "instance").rows() == [
        ("pay", "pay: no funds", "fatal", "a-1")
    ]


@pytest.mark.parametrize(
    "name", ["metrics", "spans", "logs", "events", "changes", "alerts", "probes", "topology"]
)
def test_a_header_alone_is_an_empty_table(read, name):
    header = f"{SPANS.strip()},message,name,kind,description,ok,source,target,a_cpu\n"
    header = "time,a_cpu\n" if name == "metrics" else header
    bundle = read({f"{name}.csv": header, "logs/a.log": f"{T} up\n"})
    assert (len(bundle.logs), len(bundle.records), bundle.gaps) == (1, 0, ())


def test_a_span_with_a_negative_duration_still_ran(read):
    rows = (f"1738332300,cart,get,t,s{ms},,{ms},ok\n" for ms in (4, -9, 6))
    bundle = read({"spans.csv": SPANS + "".join(rows)})
    assert bundle.spans["duration_ms"].to_list() == [4, 5, 6]
    assert bundle.gaps == (
        "spans.csv: spans with a negative duration (1) count with their operation's usual one;"
        " the first is at line 3.",
    )
