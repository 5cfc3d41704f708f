"""Records one everyday fault on real servers, and reads it back from the raw exports."""

import gzip
import json
import tempfile
from datetime import datetime

import pytest
from typer.testing import CliRunner

from lab.errors import ServerMissingError
from lab.everyday.__main__ import app
from lab.everyday.system import require_programs
from lab.servers.order_service import ROOT


@pytest.fixture
def programs():
    try:
        require_programs()
    except ServerMissingError as error:
        pytest.skip(str(error))


@pytest.mark.full
def test_a_renamed_column_shows_in_traces_metrics_and_logs(programs, tmp_path):
    command = ["run", "schema-mismatch", "--healthy", "8", "--fault", "15", "--out", str(tmp_path)]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output

    [(name, label)] = json.loads((tmp_path / "labels.json").read_text()).items()
    assert (label["component"], label["mechanism"]) == ("postgres", "schema_mismatch")
    bundle = tmp_path / "bundles" / name
    incident = json.loads((bundle / "incident.json").read_text())
    start = datetime.fromisoformat(incident["start"]).timestamp()
    files = {
        file.stem: gzip.decompress(file.read_bytes()).decode() for file in bundle.rglob("*.gz")
    }

    failed_queries = [
        int(span["endTimeUnixNano"]) / 1e9
        for line in files["traces.jsonl"].splitlines()
        for resource in json.loads(line)["resourceSpans"]
        for scope in resource["scopeSpans"]
        for span in scope["spans"]
        if span["name"] == "SELECT" and "UndefinedColumn" in span["status"].get("message", "")
    ]
    assert min(failed_queries) >= start

    series = [each["metric"] for each in json.loads(files["metrics.json"])["data"]["result"]]
    assert {"pg_up", "redis_up"} <= {each["__name__"] for each in series}
    assert {each["job"] for each in series if each.get("status") == "500"} == {"schedule"}

    assert "RENAME COLUMN room" in files["postgres.log"]
    everything = "".join(files.values())
    assert 'File "/srv/clinic/schedule.py"' in everything
    assert str(ROOT) not in everything
    assert f"{tempfile.gettempdir()}/" not in everything
