from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from faultchain.core.database import URL_VARIABLE, metadata, shared_transaction
from faultchain.core.errors import ConflictError, InputError, QueueFullError, StoreError
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Status
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.service.diagnoses import Filter, bundle_of, get_diagnosis, list_diagnoses
from faultchain.service.jobs import queue as jobs
from faultchain.service.jobs.work import perform
from faultchain.service.replay import replay
from tests.service.examples import demo, perform_due, stored, submit


def test_a_job_gives_what_the_command_line_gives(settings):
    job = submit(settings)
    perform_due(settings)
    served = get_diagnosis(settings, jobs.get_job(settings, job.id).diagnosis_id).diagnosis
    assert served.bundle == "demo.zip"
    assert [each.changed or each.skipped for each in replay(settings, 1)] == [None]
    names = {"id", "bundle", "confirm"}
    assert served.model_dump(exclude=names) == diagnose(DEMO).model_dump(exclude=names)


def test_an_attempt_that_lost_its_lease_stores_nothing(settings):
    submit(settings)
    slow, next_ = jobs.claim(settings, lease=timedelta(0)), jobs.claim(settings)
    assert (slow.id, slow.attempts, next_.attempts) == (next_.id, 1, 2)
    for attempt in (slow, next_, next_):
        titled = demo().model_copy(update={"title": f"attempt {attempt.attempts}"})
        jobs.finish(settings, attempt, titled, attempt.upload)
    assert [each.diagnosis.title for each in list_diagnoses(settings).records] == ["attempt 2"]
    assert jobs.claim(settings) is None


def test_workers_side_by_side_never_take_the_same_job(settings):
    ids = [jobs.submit_question(settings, f"question {number}").id for number in range(20)]
    with ThreadPoolExecutor(8) as pool:
        taken = pool.map(lambda _: jobs.claim(settings), range(30))
    assert sorted(job.id for job in taken if job) == sorted(ids)


def test_one_idempotency_key_is_one_job(settings):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: submit(settings, key="k").id, range(8)))) == 1
    with pytest.raises(ConflictError, match="was used for a different request"):
        submit(settings, "Another", key="k")


def test_a_full_queue_refuses_all_but_a_repeat(settings):
    settings = settings.model_copy(update={"queue_limit": 1})
    job = submit(settings, key="k")
    for key in (None, "other"):
        with pytest.raises(QueueFullError, match="full, at 1 jobs"):
            submit(settings, "Another", key)
    assert submit(settings, key="k").id == job.id
    assert len(list((settings.home / "uploads").iterdir())) == 1


def test_a_bad_upload_is_refused_under_its_own_name(settings):
    job = jobs.submit_bundle(settings, BytesIO(b"PK no archive"), "../../etc/x.zip")
    perform_due(settings)
    job = jobs.get_job(settings, job.id)
    assert job.state == "refused"
    assert job.error == "x.zip: It cannot be read (File is not a zip file). Copy it again."


def test_servers_that_share_postgresql_need_no_shared_folder(postgres_url, tmp_path):
    takes, works, shows = (Settings(home=tmp_path / name) for name in "abc")
    job = submit(takes)
    perform(works, jobs.claim(works))
    works.home.rename(tmp_path / "elsewhere")
    record = get_diagnosis(shows, jobs.get_job(shows, job.id).diagnosis_id)
    assert bundle_of(shows, record).paths[0].is_relative_to(shows.home)


def test_postgresql_has_the_declared_tables_and_refuses_a_change(postgres_url, home):
    stored(Settings())
    with shared_transaction(home) as connection:
        declared = {
            "include_name": lambda name, kind, _: kind != "table" or name in metadata.tables
        }
        assert (
            compare_metadata(MigrationContext.configure(connection, opts=declared), metadata) == []
        )
    with pytest.raises(StoreError, match="immutable"), shared_transaction(home) as connection:
        connection.execute(sa.text("UPDATE diagnoses SET document = '{}'"))


def test_a_wrong_password_is_never_a_switch_to_sqlite(postgres, home, monkeypatch):
    monkeypatch.setenv(URL_VARIABLE, f"postgresql://postgres:hunter2@127.0.0.1:{postgres.port}/x")
    with pytest.raises(StoreError, match="password authentication failed") as caught:
        list_diagnoses(Settings())
    assert "hunter2" not in str(caught.value)


def test_pages_hold_their_place_while_diagnoses_arrive(settings):
    statuses = [Status.SUSPECTED, Status.DIAGNOSED] * 5
    ids = [stored(settings, title=str(n), status=each).id for n, each in enumerate(statuses)]
    only, seen, cursor = Filter(status=Status.SUSPECTED, component="order-service"), [], None
    for number in range(3):
        page = list_diagnoses(settings, only, 2, cursor)
        seen, cursor = seen + [each.diagnosis.id for each in page.records], page.next_cursor
        stored(settings, title=f"late {number}", status=Status.SUSPECTED)
    assert (seen, cursor) == (ids[-2::-2], None)
    with pytest.raises(InputError, match="cursor: It is not from a page"):
        list_diagnoses(settings, cursor="x")


def test_a_diagnosis_from_the_command_line_loses_its_path(settings):
    id = stored(
        settings, bundle="/srv/a b/x", confirm="faultchain events '/srv/a b/x' --entity db"
    ).id
    shown = get_diagnosis(settings, id).diagnosis
    assert (shown.bundle, shown.confirm) == ("x", "faultchain events x --entity db")
