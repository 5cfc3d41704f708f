import gzip
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from faultchain.api.cli.app import app
from faultchain.core.settings import Settings
from faultchain.engine.pipeline import DEMO
from faultchain.service.diagnoses import bundle_of, get_diagnosis
from faultchain.service.review.reuse import add_case
from faultchain.telemetry.bundle.reader import read_bundle
from tests.service.examples import perform_due

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
LOG = b"".join(
    b"2025-01-31 14:05:0%d ERROR cannot write /data/a: No space left on device\n" % n
    for n in range(3)
)
STATED = {"entity": "orders", "start": "14:05", "timezone": "Europe/Berlin"}


def post(client, files, key="k", **fields):
    return client.post(
        "/v1/diagnoses?wait=true&timeout=0.01",
        files=[("bundle", file) for file in files],
        data=fields,
        headers={"Idempotency-Key": key},
    )


def answer(client, files, **fields):
    post(client, files, **fields)
    perform_due(Settings())
    return post(client, files, **fields).json()


@pytest.mark.parametrize(
    ("files", "stated"),
    [
        ({name: (EXAMPLES / name).read_bytes() for name in ("traces.json", "app.log")}, STATED),
        ({"app.log": LOG}, STATED),
        ({"app.log.gz": gzip.compress(LOG)}, STATED),
        ({"orders.log": LOG.decode().encode("utf-16")}, {}),
        ({"app.log": LOG, "incident.json": b'{"title": "Full", "entity": "x"}'}, STATED),
        ({"orders.log": LOG, "metrics.csv": b"a,b\n1,2\n"}, {}),
    ],
)
def test_files_give_the_diagnosis_that_the_command_gives(
    client, tmp_path, monkeypatch, files, stated
):
    monkeypatch.chdir(tmp_path)
    for name, content in files.items():
        Path(name).write_bytes(content)
    options = (f"--{key}={value}" for key, value in stated.items())
    printed = CliRunner().invoke(app, ["diagnose", *files, *options, "--json"]).stdout
    assert answer(client, files.items(), **stated) == json.loads(printed)


def test_names_are_plain_and_no_file_is_lost(client):
    names = ["../../a/app.log", "b\\app.log", ".hidden.log", "--rules.log"]
    found = answer(client, [(name, LOG) for name in names])
    assert set(found["inputs"]) == {"app.log", "2/app.log", "hidden.log", "rules.log"}


def test_what_was_stated_is_a_part_of_the_request(client):
    assert post(client, [("app.log", LOG)], start="14:05").status_code == 202
    assert post(client, [("app.log", LOG)], start="14:06").status_code == 409


def test_the_files_are_read_again_as_they_were_stated(client, tmp_path):
    id, settings = answer(client, [("app.log", LOG)], **STATED)["id"], Settings()
    client.post(f"/v1/diagnoses/{id}/verdicts", json={"outcome": "no_fault"})
    kept = bundle_of(settings, get_diagnosis(settings, id))
    for source in (kept, add_case(settings, id, tmp_path / "suite")):
        assert read_bundle(source).incident.start.isoformat() == "2025-01-31T13:05:00+00:00"


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar"])
def test_an_archive_is_known_without_its_name(client, tmp_path, kind):
    archive = Path(shutil.make_archive(tmp_path / "demo", kind, DEMO)).read_bytes()
    assert answer(client, [("blob", archive)])["candidates"][0]["mechanism"] == "connection_leak"


@pytest.mark.parametrize(
    ("files", "fields", "said"),
    [
        ([("a.log", LOG)], {"start": "soon"}, "start: 'soon' does not name one moment."),
        ([("a.log", LOG)], {"timezone": "Mars"}, "timezone: 'Mars' is not a time zone."),
        ([("a.log", LOG)], {"start": "14:05", "end": "14:00"}, "end: The end (2025-01-31"),
        ([("a.log", LOG)], {"zone": "UTC"}, "zone: There is no such field."),
        ([("a.log", LOG)], {"entity": "x" * 256}, "entity: It is longer than 255 characters."),
        ([("a.log", LOG)], {"bundle": "b.log"}, "bundle: One of its values is text"),
        ([("notes.txt", b"\n")], {}, "notes.txt: It holds no telemetry."),
        ([("a.log", LOG), ("b.zip", b"")], {}, "bundle: b.zip is an archive"),
        ([("b.zip", b"")], {"begin": "14:05"}, "begin: There is no such field."),
        ([("a.log", LOG)] * 101, {}, "Too many files. Maximum number of files is 100."),
        ([("a.log", b"x" * 2**19)] * 3, {}, "What was sent is larger than 1 MiB."),
    ],
)
def test_a_wrong_form_is_refused(client, files, fields, said):
    assert answer(client, files, **fields)["detail"].startswith(said)


def test_an_archive_takes_the_fields_that_the_command_takes(client, tmp_path, monkeypatch):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/orders.log").write_bytes(LOG)
    monkeypatch.chdir(tmp_path)
    archive = [("a.zip", Path(shutil.make_archive("a", "zip", base_dir="logs")).read_bytes())]
    served = answer(client, archive, **STATED)
    assert served["window"]["start"] == "2025-01-31T13:05:00Z"
    assert bundle_of(Settings(), get_diagnosis(Settings(), served["id"])).incident == STATED
    assert post(client, archive, entity="web").status_code == 409
    options = [f"--{key}={value}" for key, value in STATED.items()]
    printed = CliRunner().invoke(app, ["diagnose", "a.zip", "--json", *options]).stdout
    assert json.loads(printed) == served


@pytest.mark.parametrize(("mib", "is_read"), [(2, True), (11, False)])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_upload_over_the_limit_keeps_what_was_typed(client, home, mib, is_read, is_chunked):
    # In the order of the page, which has fields on both sides of its files.
    parts = [("text", (None, "pasted line")), ("bundle", ("big.log", b"x" * mib * 2**20))]
    form = client.build_request("POST", "/upload", files=[*parts, ("entity", (None, "checkout"))])
    response = client.post(
        "/upload",
        content=iter([form.read()]) if is_chunked else form.read(),
        headers={"Content-Type": form.headers["Content-Type"]},
    )
    assert response.status_code == 413 and "larger than 1 MiB" in response.text
    assert ("pasted line" in response.text) == ('value="checkout"' in response.text) == is_read
    assert not list(home.glob("uploads/*"))


def test_tickets_over_the_limit_are_not_ingested_and_keep_what_was_typed(client):
    tickets = b"id,title\n" + b"T-1,Disk full\n" * 200_000
    parts = [("files", ("t.csv", tickets)), ("map", (None, "Outcome=root_cause"))]
    response = client.post("/tickets/ingest", files=parts)
    assert response.status_code == 413 and "larger than 1 MiB" in response.text
    assert "Outcome=root_cause" in response.text
    assert client.get("/v1/kb/entries/T-1").status_code == 404


def test_uploaded_files_and_pastes_are_replayed(client):
    answer(client, [("app.log", LOG)], key="file")
    answer(client, [("app.log", LOG)], key="paste", text="ERROR: disk full")
    replayed = CliRunner().invoke(app, ["rules", "replay"]).stdout
    assert replayed == "0 of 2 would change; 0 could not be run again.\n"
