import gzip
import hashlib
import json
import os
import shutil
import tarfile
from datetime import timedelta
from io import BytesIO

import pytest
import sqlalchemy as sa
from alembic import command, config
from typer.testing import CliRunner

from faultchain.api.cli.app import app
from faultchain.core.errors import ConflictError, InputError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Status, Validation
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.engine.store import find
from faultchain.evaluation.suite import judge
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.service.diagnoses import bundle_of, get_diagnosis, list_diagnoses
from faultchain.service.jobs import queue as jobs
from faultchain.service.keys import Role, check_key, create_key, revoke_key
from faultchain.service.review.judging import give_verdict, open_tasks, verdicts_on
from faultchain.service.review.reuse import add_case, add_entry
from faultchain.service.review.verdicts import Judgement
from faultchain.service.upkeep import Removed, back_up, prune
from faultchain.service.uploads.loose_files import Sent
from faultchain.telemetry.bundle.reader import read_bundle
from tests.service.examples import demo, perform_due, stored, submit

pytestmark = pytest.mark.slow

CONFIRMED = Judgement(outcome="confirmed")


def uploaded(settings, title=None):
    job = submit(settings, title)
    perform_due(settings)
    return jobs.get_job(settings, job.id).diagnosis_id


def sent_loose(settings):
    log = b"2025-01-31 14:05:00 ERROR cannot write /data/a: No space left on device\n"
    stated = {"entity": "orders", "start": "14:05", "timezone": "Europe/Berlin"}
    return jobs.submit_files(settings, [Sent("app.log", BytesIO(log))], stated)


def assert_read_as_sent(settings, job):
    record = get_diagnosis(settings, jobs.get_job(settings, job.id).diagnosis_id)
    kept = bundle_of(settings, record)
    assert kept.paths[0].is_relative_to(settings.home)
    bundle = read_bundle(kept)
    assert bundle.hashes == record.diagnosis.inputs
    assert bundle.incident.start.isoformat() == "2025-01-31T13:05:00+00:00"


def tasks(settings):
    return {each.diagnosis.id for each in open_tasks(settings).records}


def run(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_what_is_unproven_or_doubted_awaits_review(settings):
    stored(settings)
    origins = ("model_rejected", "deterministic_grounded_fallback")
    doubted = {stored(settings, validation=Validation(origin=each)).id for each in origins}
    unproven = stored(settings, status=Status.SUSPECTED).id
    assert tasks(settings) == {*doubted, unproven}


def test_a_verdict_closes_the_task_and_leaves_the_diagnosis(settings):
    diagnosis = stored(settings, status=Status.SUSPECTED)
    give_verdict(settings, diagnosis.id[:6], CONFIRMED, "first")
    give_verdict(settings, diagnosis.id, Judgement(outcome="corrected", component="db"), "second")
    said = [(each.reviewer, each.component) for each in verdicts_on(settings, diagnosis.id)]
    assert said == [("first", "order-service"), ("second", "db")]
    assert (tasks(settings), find(diagnosis.id, settings.home).diagnosis) == (set(), diagnosis)


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"outcome": "corrected"}, "A correction names the real cause"),
        ({"outcome": "confirmed", "component": "db"}, "Make the outcome `corrected`"),
        ({"outcome": "confirmed", "approve": ["reboot"]}, "does not propose this action"),
    ],
)
def test_a_verdict_that_makes_no_sense_is_refused(said, message):
    with pytest.raises(InputError, match=message):
        give_verdict(Settings(), stored(Settings()).id, Judgement(**said), "someone")


def test_a_reviewed_upload_becomes_a_case_that_can_be_scored(tmp_path):
    settings = Settings()
    id = uploaded(settings)
    with pytest.raises(ConflictError, match="has no verdict yet"):
        add_case(settings, id, tmp_path)
    give_verdict(settings, id, CONFIRMED, "someone")
    (tmp_path / "labels.json").write_text('{"older": {"component": null}}')
    folder = add_case(settings, id, tmp_path)
    assert (folder / "incident.json").is_file()
    assert judge(tmp_path, {id: diagnose(folder)})[0].mechanism_found
    assert "older" in json.loads((tmp_path / "labels.json").read_text())


def test_a_reviewed_diagnosis_becomes_one_entry_by_its_last_verdict():
    settings = Settings()
    id = stored(settings).id
    give_verdict(settings, id, Judgement(outcome="confirmed", recovery="Rolled back."), "someone")
    entry = add_entry(settings, id)
    assert (entry.mechanism, entry.recovery) == ("connection_leak", "Rolled back.")
    assert KnowledgeBase(settings).search("connection pool timeouts")[0].entry.id == entry.id
    run("review", "correct", id, "--component", "postgres", "--mechanism", "lock_contention")
    run("review", "to-entry", id)
    assert [each.mechanism for each in KnowledgeBase(settings).entries()] == ["lock_contention"]


def test_retention_spares_what_was_reviewed_and_what_is_queued(settings):
    reviewed, _ = uploaded(settings, "Reviewed"), uploaded(settings, "Forgotten")
    give_verdict(settings, reviewed, CONFIRMED, "someone")
    submit(settings, "Queued")
    for path in (settings.home / "uploads").iterdir():
        os.utime(path, (0, 0))
    assert prune(settings, timedelta(days=1)) == Removed(0, 0, 0, 0)
    for dry_run in (True, False):
        assert prune(settings, timedelta(0), dry_run=dry_run) == Removed(1, 2, 1, 0)
    perform_due(settings)
    left = list_diagnoses(settings).records
    assert [each.diagnosis.title for each in left] == ["Queued", "Reviewed"]
    assert all(bundle_of(settings, each) for each in left)


def test_retention_removes_the_old_investigations_that_no_diagnosis_needs(settings):
    folder = settings.home / "investigations"
    for name in ("diagnosed", "interrupted", "running"):
        (shutil.copytree(DEMO, folder / name) / "observations.jsonl").touch()
    for name in ("diagnosed", "interrupted"):
        os.utime(folder / name / "observations.jsonl", (0, 0))
    (folder / "notes").mkdir()
    diagnose(folder / "diagnosed", settings)
    for dry_run in (True, False):
        assert prune(settings, timedelta(days=1), dry_run=dry_run) == Removed(0, 0, 0, 1)
    assert {path.name for path in folder.iterdir()} == {"diagnosed", "running", "notes"}
    assert prune(settings, timedelta(0)) == Removed(1, 0, 0, 1)
    assert {path.name for path in folder.iterdir()} == {"running", "notes"}


def test_a_backup_restores_into_another_folder(tmp_path, home):
    id, restored = uploaded(Settings()), Settings(home=tmp_path / "restored")
    run("backup", tmp_path / "backup.tar.gz")
    with pytest.raises(InputError, match="It exists already"):
        back_up(Settings(), tmp_path / "backup.tar.gz")
    home.rename(tmp_path / "lost")
    with tarfile.open(tmp_path / "backup.tar.gz") as archive:
        archive.extractall(restored.home, filter="data")
    assert bundle_of(restored, get_diagnosis(restored, id)).paths[0].is_relative_to(restored.home)


def test_loose_files_are_restored_with_what_was_stated(tmp_path, home):
    job, restored = sent_loose(Settings()), Settings(home=tmp_path / "restored")
    perform_due(Settings())
    run("backup", tmp_path / "backup.tar.gz")
    home.rename(tmp_path / "lost")
    with tarfile.open(tmp_path / "backup.tar.gz") as archive:
        archive.extractall(restored.home, filter="data")
    assert_read_as_sent(restored, job)


def test_loose_files_reach_every_server_of_a_shared_database(postgres_url, tmp_path):
    taker, worker, reader = (Settings(home=tmp_path / name) for name in "abc")
    job = sent_loose(taker)
    perform_due(worker)
    shutil.rmtree(worker.home)
    assert prune(reader, timedelta(days=1)) == Removed(0, 0, 0, 0)
    assert_read_as_sent(reader, job)


def test_a_restored_investigation_is_found_in_its_new_place(tmp_path, home, monkeypatch):
    id = diagnose(shutil.copytree(DEMO, home / "investigations" / "asked")).id
    run("backup", tmp_path / "backup.tar.gz")
    shutil.rmtree(home / "investigations")
    with tarfile.open(tmp_path / "backup.tar.gz") as archive:
        archive.extractall(tmp_path / "restored", filter="data")
    monkeypatch.setenv("FAULTCHAIN_HOME", str(tmp_path / "restored"))
    run("show", id, "--html", tmp_path / "page.html")
    assert "The bundle is gone" not in (tmp_path / "page.html").read_text()


def test_revoking_the_last_key_leaves_the_server_shut(settings):
    assert check_key(settings, None).role is Role.ADMIN
    key = create_key(settings, "ci", Role.WRITE)
    assert (check_key(settings, key).name, check_key(settings, None)) == ("ci", None)
    revoke_key(settings, "ci")
    assert check_key(settings, key) is check_key(settings, None) is None


def test_a_key_is_shown_once_and_stored_hashed(home):
    [made] = run("keys", "create", "ci", "--role", "write")
    assert [each["role"] for each in run("keys", "list")] == ["write"]
    assert not any(made["key"].encode() in file.read_bytes() for file in home.glob("*.db*"))


def test_diagnoses_of_an_older_schema_join_the_queue(home):
    document = demo().model_copy(update={"status": Status.SUSPECTED}).model_dump_json()
    checksum = hashlib.sha256(document.encode()).hexdigest()
    engine = sa.create_engine(f"sqlite:///{home}/faultchain.db", poolclass=sa.NullPool)
    with engine.begin() as connection:
        older = config.Config(attributes={"connection": connection})
        older.set_main_option("script_location", "faultchain.core:migrations")
        command.upgrade(older, "0003")
        row = (checksum[:16], "2025-01-31 14:00:00.000000", "x", checksum, document)
        connection.exec_driver_sql("INSERT INTO diagnoses VALUES (?, ?, ?, ?, ?)", row)
    assert tasks(Settings()) == {checksum[:16]}


def test_a_case_keeps_every_file_that_was_given_the_same_entity(tmp_path):
    line = b"2025-01-31 14:05:00 ERROR cannot write %s: No space left on device\n"
    (tmp_path / "one.log").write_bytes(line % b"/one")
    (tmp_path / "two.log.gz").write_bytes(gzip.compress(line % b"/two"))
    (tmp_path / "three.log").write_bytes(line % b"/three")
    (tmp_path / "web.log").write_bytes(line % b"/four")
    owned = (f"web={tmp_path / name}" for name in ("one.log", "two.log.gz", "three.log"))
    (diagnosis,) = run("diagnose", *owned, tmp_path / "web.log")
    run("review", "correct", diagnosis["id"], "--no-fault")
    (case,) = run("review", "to-case", diagnosis["id"], tmp_path / "suite")
    files = run("inspect", case["bundle"])[0]["files"]
    assert [(each["entities"], each["rows"]) for each in files] == [(["web"], 1)] * 4
