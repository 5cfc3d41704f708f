import gzip
import hashlib
import shutil
import tarfile
import zipfile
from datetime import UTC, datetime

import pytest

from faultchain.core.errors import InputError
from faultchain.core.frames import EVENT_SCHEMA
from faultchain.telemetry.bundle.files import Limits
from faultchain.telemetry.bundle.model import LOG_SCHEMA, METRIC_SCHEMA, SPAN_SCHEMA
from faultchain.telemetry.bundle.reader import read_bundle

METRICS = "time,entity,metric,value\n2025-01-31 14:00:00,orders,cpu,1\n"
LOG = "2025-01-31 14:00:00 INFO started\n"


def refusal(path, limits=None):
    with pytest.raises(InputError) as raised:
        read_bundle(path, limits)
    return str(raised.value).removeprefix(f"{path}: ")


@pytest.mark.parametrize("packing", ["zip", "gztar"])
@pytest.mark.parametrize("top", ["", "incident/", "tmp/monday/", "logs/"])
def test_an_archive_reads_as_its_folder(write, tmp_path, packing, top):
    files = {"metrics.csv": METRICS, "logs/orders.log.gz": gzip.compress(LOG.encode())}
    clutter = {"__MACOSX/._metrics.csv": "x", f"{top}.DS_Store": "x"}
    folder = write({top + name: content for name, content in files.items()} | clutter)
    archive = tmp_path / shutil.make_archive(str(tmp_path / "outage"), packing, folder)
    packed, plain = read_bundle(archive), read_bundle(write(files))
    assert (packed.name, packed.gaps, packed.hashes) == ("outage", (), plain.hashes)
    assert packed.metrics.equals(plain.metrics)
    assert packed.logs.equals(plain.logs)


def test_a_lone_folder_of_parts_is_no_top_folder(read):
    assert read({"logs/events.log": LOG}).logs["file"].to_list() == ["logs/events.log"]
    assert len(read({"metrics/metrics.1.csv": METRICS, "metrics/b.csv": METRICS}).metrics) == 2


def test_every_file_is_hashed_and_the_unread_are_gaps(read):
    why = "it is no known export or table, nor a log with time stamps"
    bundle = read({"metrics.csv": METRICS, "notes.md": "x", "spans.csv": "\n", "logs/a.png": "x"})
    assert bundle.hashes["notes.md"] == hashlib.sha256(b"x").hexdigest()
    assert bundle.gaps == (
        "spans.csv is empty.",
        f"logs/a.png was not understood: {why}.",
        f"notes.md was not understood: {why}.",
    )


def test_a_member_may_not_leave_its_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("../metrics.csv", METRICS)
    assert refusal(tmp_path / "a.zip") == (
        "Its member '../metrics.csv' points outside the archive. Pack the bundle's folder again."
    )


def test_links_out_of_the_bundle_are_not_followed(write, tmp_path):
    folder = write({"metrics.csv": METRICS, "logs/a.log": LOG})
    (folder / "logs/b.log").symlink_to(write({"other.log": LOG}) / "other.log")
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(folder, ".")
    for path in (folder, tmp_path / "a.tar.gz"):
        bundle = read_bundle(path)
        assert bundle.logs["entity"].to_list() == ["a"]
        assert bundle.gaps[0].startswith("logs/b.log was not read: it is ")


def test_limits_count_files_and_unpacked_bytes(write):
    folder = write({"metrics.csv": METRICS, "logs/a.log.gz": LOG * 50_000})
    assert refusal(folder, Limits(files=1)).startswith("It has more than 1 files.")
    assert refusal(folder, Limits(size=2**20)).startswith("It holds more than 1 MiB once unpacked.")


def test_a_file_that_unpacks_beyond_reason_is_refused(write):
    folder = write({"metrics.csv.gz": gzip.compress(bytes(80 * 2**20))})
    assert refusal(folder).startswith("metrics.csv.gz: It unpacks to more than 500 times its size.")


def test_what_is_no_bundle_is_refused(write):
    folder = write({"a.zip": "x", "a.tar.gz": b"x", "a.md": "x"})
    assert refusal(folder / "absent") == "There is no such folder or file. Check the path."
    assert refusal(folder / "a.md").startswith("It holds no telemetry. a.md was not understood")
    assert refusal(folder / "a.zip") == "It cannot be read (File is not a zip file). Copy it again."
    assert refusal(folder / "a.tar.gz").startswith("It cannot be read")
    cut = write({"metrics.csv.gz": gzip.compress(METRICS.encode())[:-12]})
    assert refusal(cut).startswith("metrics.csv.gz: It cannot be read (Compressed file ended")


@pytest.mark.parametrize(
    "files", [{}, {"incident.json": {}}, {"metrics.csv": "time,entity,metric,value\n"}]
)
def test_an_empty_bundle_is_refused(write, files):
    assert refusal(write(files)) == (
        "It holds no telemetry. Give logs, spans, metrics or Kubernetes objects."
    )


def test_times_without_a_zone_are_in_the_incidents(read):
    incident = {"Start": "2025-01-31 14:00", "end": 1738328709, "timezone": "europe/berlin"}
    baseline = {"baseline": {"start": "2025-01-30T10:00:00Z", "end": "2025-01-30T11:00:00Z"}}
    bundle = read({"incident.json": incident | baseline | {"entitty": "a"}, "metrics.csv": METRICS})
    start = datetime(2025, 1, 31, 13, tzinfo=UTC)
    assert bundle.incident.start == bundle.metrics["time"][0] == start
    assert (bundle.incident.end - start).seconds == 309
    assert bundle.incident.baseline.length.seconds == 3600
    assert bundle.gaps[0].startswith("incident.json: 'entitty' was not used; the keys are title,")


@pytest.mark.parametrize(
    ("incident", "message"),
    [
        (
            {"start": "2025-01-31T14:00:00Z", "end": "2025-01-31T13:00:00Z"},
            "end: The end (2025-01-31 13:00:00 UTC) is before the start (2025-01-31 14:00:00 UTC)."
            " Swap them, or check their time zones.",
        ),
        (
            {"timezone": "Mars/Olympus"},
            "timezone: 'Mars/Olympus' is not a time zone."
            " Use an IANA name, such as Europe/Berlin or UTC.",
        ),
        (
            {"start": "noon"},
            "start: 'noon' does not name one moment. Write it like 2025-01-31T14:05:00Z.",
        ),
        (
            {"baseline": {"start": "01/02/2025"}},
            "baseline.start: '01/02/2025' could be 02 January or 01 February."
            " Write times like 2025-01-31 14:05:00.",
        ),
        ({"baseline": {"end": 5}}, "baseline: It has only one end. Give both 'start' and 'end'."),
        ({"entity": ["a"]}, "entity: This is not text. Write it in quotes."),
        ('{\n"title": }', "line 2: This is not JSON (Expecting value). Correct it."),
    ],
)
def test_a_bad_incident_names_the_place_and_the_fix(write, incident, message):
    folder = write({"incident.json": incident, "metrics.csv": METRICS})
    assert refusal(folder) == f"incident.json, {message}"


@pytest.mark.parametrize("suite", ["boutique", "kubernetes", "petshop", "trainticket"])
@pytest.mark.slow
def test_real_bundles_lose_no_row(shared, suite):
    for path in sorted((shared / "cases" / suite / "bundles").iterdir())[::4]:
        bundle = read_bundle(path)
        tables = (bundle.metrics, bundle.spans, bundle.logs, bundle.records)
        assert [t.schema for t in tables] == [METRIC_SCHEMA, SPAN_SCHEMA, LOG_SCHEMA, EVENT_SCHEMA]
        assert not any(table["time"].has_nulls() for table in tables)
        assert [gap for gap in bundle.gaps if "skipped" in gap or "could not" in gap] == []
