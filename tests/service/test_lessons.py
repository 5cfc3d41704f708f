"""A verdict changes the next diagnosis of the same incident, and no other."""

import json
import os
import shutil
import tarfile
from datetime import timedelta
from functools import cache

import numpy as np
import polars as pl
import pytest
import sqlalchemy as sa
from alembic import command, config
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from faultchain.api.cli.app import app
from faultchain.api.http.app import create_app
from faultchain.api.web.pages import diagnosis_page
from faultchain.core.database import URL_VARIABLE, diagnoses, shared_transaction
from faultchain.core.errors import InputError, NotFoundError
from faultchain.core.metric_kinds import load_metric_kinds
from faultchain.core.settings import Settings
from faultchain.engine.diagnosis import Status
from faultchain.engine.evidence.exhibits import Exhibits
from faultchain.engine.pipeline import DEMO, analyse, decide, diagnose, examine
from faultchain.engine.stages.recall import open_memory
from faultchain.engine.store import record
from faultchain.kb_ingest.editing.corrections import correct
from faultchain.kb_ingest.ingest import ingest
from faultchain.kb_ingest.knowledge_base import KnowledgeBase
from faultchain.matchers.loader import load_library
from faultchain.service.review import teaching
from faultchain.service.review.judging import give_verdict
from faultchain.service.review.reuse import add_entry, learn_from_old_verdicts
from faultchain.service.review.verdicts import Judgement
from faultchain.service.tables import verdicts
from faultchain.service.upkeep import back_up, prune
from faultchain.telemetry.bundle.reader import read_bundle
from tests.service.examples import stored
from tests.shop import START, at

pytestmark = pytest.mark.slow

BACKUP = {"a": 6, "b": 3, "c": 0.4}
REPORT = {"c": 0.4, "d": 5, "e": 0.3}
FAINT = {"a": 1.2, "d": 0.85, "f": 1.2}
TAUGHT = {"component": "db", "mechanism": "nightly_backup", "mechanism_title": "The nightly backup"}


def write(folder, factors, seed, entity="db", title=None):
    """Metrics of no known meaning on two databases, whose pods differ from run to run."""
    noise, seconds = np.random.default_rng(seed), np.arange(-120, 60, 2)
    parts = [
        pl.DataFrame({"time": [at(int(each)) for each in seconds]}).with_columns(
            entity=pl.lit(name),
            instance=pl.lit(f"{name}-{seed}"),
            metric=pl.lit(f"m_{metric}"),
            value=noise.normal(100, 2, len(seconds))
            * np.where((seconds >= 0) & (name == entity), factors.get(metric, 1), 1),
        )
        for name in ("db", "archive")
        for metric in "abcdef"
    ]
    folder.mkdir()
    pl.concat(parts).write_csv(folder / "metrics.csv")
    (folder / "incident.json").write_text(json.dumps({"start": START.isoformat(), "title": title}))
    return folder


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """Diagnoses and stores an incident. Each is analysed once."""

    @cache
    def analysed(factors, *rest):
        folder = write(tmp_path_factory.mktemp("case") / "bundle", dict(factors), *rest)
        return analyse(read_bundle(folder), load_library(), load_metric_kinds()), folder

    def see(factors, seed=1, entity="db", settings=None):
        settings = settings or Settings()
        analysis, folder = analysed(tuple(factors.items()), seed, entity, f"INC-4{seed}")
        return record(decide(analysis, memory=open_memory(settings)), settings.home, folder)

    return see


def review(diagnosis, outcome="corrected", settings=None, **said):
    judgement = Judgement(outcome=outcome, **said)
    return give_verdict(settings or Settings(), diagnosis.id, judgement, "someone")


def cause(diagnosis):
    return next(((each.component, each.mechanism) for each in diagnosis.candidates), None)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_repeat_leads_with_the_taught_cause_and_its_fix_on_its_own_evidence(seen, settings):
    first = seen(BACKUP)
    review(first, **TAUGHT, recovery="Moved it to the replica.")
    repeat = seen(BACKUP | {"f": 1.6}, 2)
    assert (repeat.status, cause(repeat)) == (Status.SUSPECTED, ("db", "nightly_backup"))
    assert repeat.summary.startswith(
        "Likely cause: The nightly backup in db, as on 1 March 2026 (INC-41)"
    )
    [past] = repeat.similar
    assert (past.id, past.decided, past.recovery) == (first.id, True, "Moved it to the replica.")
    assert past.differs[0].startswith("Only now, on db: m_f rose")
    evidence = {each.id: each for each in repeat.evidence}
    assert [evidence[id].fact[:8] for id in past.evidence[:3]] == [
        "m_a rose",
        "m_b rose",
        "m_c fell",
    ]
    assert all(evidence[id].source.lines for id in past.evidence)
    assert {c.result for c in repeat.validation.checks if c.kind != "sufficiency"} == {"passed"}
    assert "Moved it to the replica." in diagnosis_page(repeat, Exhibits())
    assert seen(BACKUP | {"f": 1.6}, 2) == repeat


def test_what_is_unlike_every_lesson_is_left_alone(seen):
    others = [(REPORT, 2, "db"), (BACKUP, 2, "archive"), ({}, 2, "db")]
    before = [seen(*each) for each in others]
    review(seen(BACKUP), **TAUGHT)
    assert [seen(*each) for each in others] == before


def test_a_verdict_teaches_where_no_cause_was_found(seen):
    first = seen(FAINT)
    assert not first.status.names_a_cause
    review(first, **TAUGHT)
    assert [cause(seen(FAINT, seed)) for seed in (1, 2)] == [("db", "nightly_backup")] * 2


def test_a_later_verdict_replaces_the_lesson(seen, settings):
    review(first := seen(BACKUP), **TAUGHT)
    review(first, component="db", mechanism="Lock contention")
    assert cause(seen(BACKUP, 2)) == ("db", "lock_contention")
    # The same data again is another diagnosis, and the same incident.
    review(seen(BACKUP), component="db", mechanism="the NIGHTLY backup")
    assert cause(seen(BACKUP, 2)) == ("db", "nightly_backup")


def test_a_harmless_pattern_stops_alarming_until_it_is_more(seen):
    assert seen(BACKUP, 2).status is Status.SUSPECTED
    review(seen(BACKUP), "no_fault")
    repeat = seen(BACKUP, 2)
    assert (repeat.status, repeat.candidates) == (Status.NO_ANOMALY, ())
    assert "when a reviewer found no fault" in repeat.summary
    assert seen(BACKUP | {"f": 2}, 2).status is Status.SUSPECTED
    assert seen({"a": 60, "b": 30, "c": 0.01}, 2).status is Status.SUSPECTED


def test_one_wrong_verdict_is_outvoted(seen):
    for seed in (1, 2, 3):
        review(seen(BACKUP, seed), **TAUGHT)
    review(seen(BACKUP, 4), component="db", mechanism="lock_contention")
    assert cause(seen(BACKUP, 5)) == ("db", "nightly_backup")


@pytest.mark.parametrize("said", [{"outcome": "no_fault"}, {"component": "postgres"}])
def test_no_verdict_overrules_a_proof(said):
    review(first := stored(Settings()), **said)
    again = examine(DEMO, Settings(), "another name")
    assert (again.status, again.candidates) == (Status.DIAGNOSED, first.candidates)
    assert (again.similar[0].id, again.similar[0].decided) == (first.id, False)
    # Stored under its own name, it is still the diagnosis that has the verdict.
    same = again.model_copy(update={"bundle": first.bundle, "confirm": first.confirm})
    assert record(same, Settings().home, DEMO) == first


def test_an_unknown_error_in_a_paste_is_recognised_by_its_words(tmp_path):
    def paste(text):
        (tmp_path / "ledger.log").write_text(f"2025-01-31 14:05:00 ERROR {text}\n")
        return diagnose(tmp_path / "ledger.log")

    review(paste("frobnicator 12 lost its sprocket"), component="ledger", mechanism="bad_config")
    assert cause(paste("frobnicator 977 lost its sprocket")) == ("ledger", "bad_config")
    assert paste("the gizmo would not wobble").similar == ()


@pytest.mark.parametrize(
    ("now", "is_repeat"),
    [
        ("mail.shop.example is no longer verified, user=ann path /a/b 'x'", True),
        ("news.shop.example is no longer verified, user=bob path /c 'y'", True),
        ("mail.shop.example is frozen, and all of its mail is discarded", False),
    ],
)
def test_an_error_is_known_by_all_of_its_words_and_none_of_its_values(tmp_path, now, is_repeat):
    def paste(text):
        line = f"2025-01-31 14:05:00 ERROR could not deliver the batch to the relay: {text}\n"
        (tmp_path / "mailer.log").write_text(line)
        return diagnose(tmp_path / "mailer.log")

    review(paste("mail.shop.example is no longer verified, user=cy path /d/e 'z'"), "no_fault")
    assert (paste(now).status is Status.NO_ANOMALY) == is_repeat


def test_a_few_new_errors_beside_a_harmless_pattern_still_alarm(tmp_path):
    def incident(seed, errors):
        folder = write(tmp_path / str(seed), BACKUP, seed)
        lines = [(second, "INFO served an order") for second in range(-120, 60, 5)]
        lines += [(second, "ERROR the ledger rejected a stamp") for second in range(errors)]
        (folder / "logs").mkdir()
        text = "".join(f"{at(second).isoformat()} {line}\n" for second, line in sorted(lines))
        (folder / "logs/archive.log").write_text(text)
        return diagnose(folder)

    review(incident(1, 0), "no_fault")
    assert incident(2, 0).status is Status.NO_ANOMALY
    assert incident(3, 8).status is Status.SUSPECTED


def test_an_evaluation_does_not_see_the_verdict_on_its_own_case(tmp_path):
    review(diagnose(bundle := write(tmp_path / "case", BACKUP, 1)), **TAUGHT)
    assert examine(bundle, Settings(), "case", forget=["case"]).similar == ()


def test_a_component_outside_the_scope_is_never_named(seen):
    told = run("review", "correct", seen(BACKUP).id, "--component", "san-switch").stdout
    assert "san-switch is not in this incident's data" in " ".join(told.split())
    repeat = seen(BACKUP, 2)
    assert repeat.similar and "san-switch" not in repeat.model_dump_json()


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"component": "archve"}, "Did you mean `archive`"),
        ({"mechanism": "lock contension"}, "Did you mean `lock_contention`"),
        ({"component": "db", "mechanism_title": "Backup"}, "title needs its id"),
    ],
)
def test_a_slip_in_a_name_is_refused(seen, said, message):
    with pytest.raises(InputError, match=message):
        review(seen(BACKUP), **said)


def test_the_command_declares_a_mechanism_and_lists_the_features(seen):
    id = seen(BACKUP).id
    said = ("review", "correct", id, "--json", "--component", "DB", "--mechanism")
    verdict = json.loads(
        run(*said, "nightly_backup", "--mechanism-title", "The nightly backup").stdout
    )
    assert verdict.items() >= TAUGHT.items()
    known = json.loads(run(*said, "Full disk", "--mechanism-title", "Ignored").stdout)
    assert (known["mechanism"], known["mechanism_title"]) == ("disk_full", None)
    rows = map(json.loads, run("review", "features", id, "--json").stdout.splitlines())
    assert [(each["feature"], each["shift"] > 0) for each in rows][:3] == [
        ("m_a", True),
        ("m_b", True),
        ("m_c", False),
    ]


def test_an_entry_claims_only_what_was_reported_and_follows_later_verdicts():
    settings = Settings(embedding_model="none")
    base, diagnosis = KnowledgeBase(settings), stored(settings)
    action = diagnosis.candidates[0].recovery[0].action
    review(diagnosis, "confirmed", settings, approve=[action])
    entry = add_entry(settings, diagnosis.id)
    assert entry.recovery is None
    correct(base, entry.id, {"root_cause": "An early return skipped the release."})
    assert add_entry(settings, diagnosis.id).root_cause == "An early return skipped the release."
    review(diagnosis, settings=settings, **TAUGHT | {"component": "postgres"}, recovery="Moved it.")
    entry = base.entry(entry.id)
    assert (entry.mechanism, entry.recovery) == ("nightly_backup", "Moved it.")
    assert entry.root_cause == "An early return skipped the release."
    assert (entry.source, entry.passages["recovery"][0].place) == (
        f"diagnosis {diagnosis.id}",
        "the verdict",
    )


def test_a_verdict_of_no_fault_removes_an_entry_unless_a_person_edited_it(seen):
    settings = Settings(embedding_model="none")
    base, kept, removed = KnowledgeBase(settings), seen(BACKUP), seen(REPORT)
    for each in (kept, removed):
        review(each, **TAUGHT, recovery="Killed it.")
        add_entry(settings, each.id)
    with pytest.raises(NotFoundError, match=f"Give a whole id, such as diagnosis-{kept.id}"):
        correct(base, f"diagnosis-{kept.id[:8]}", {"recovery": "Moved it."})
    correct(base, f"diagnosis-{kept.id}", {"recovery": "Moved it to the replica."})
    for each in (kept, removed):
        review(each, "no_fault")
    assert [each.id for each in base.entries()] == [f"diagnosis-{kept.id}"]
    assert review(kept, **TAUGHT).recovery == "Killed it."
    assert seen(BACKUP, 2).similar[0].recovery == "Moved it to the replica."


def test_an_entry_of_an_earlier_release_follows_its_verdict_too(monkeypatch):
    settings = Settings(embedding_model="none")
    base, diagnosis = KnowledgeBase(settings), stored(settings)
    [fix, *_] = diagnosis.candidates[0].recovery
    review(diagnosis, "confirmed", settings, approve=[fix.action])
    id = add_entry(settings, diagnosis.id).id
    older = {"components": "order-service", "root_cause": diagnosis.summary, "mechanism": ""}
    correct(base, id, older | {"recovery": fix.description})
    entry = add_entry(settings, diagnosis.id)
    assert (entry.mechanism, entry.recovery) == ("connection_leak", None)
    # That release kept the entry after a verdict of no fault.
    monkeypatch.setattr(teaching, "update_entry", lambda *_: None)
    review(diagnosis, "no_fault", settings)
    assert examine(DEMO, settings, "again", forget=["itself"]).similar == ()


def test_lessons_outlast_their_bundles_pruning_and_a_restore(seen, tmp_path):
    review(diagnose(bundle := write(tmp_path / "case", BACKUP, 1)), **TAUGHT)
    shutil.rmtree(bundle)
    seen(REPORT)
    assert prune(Settings(), timedelta(0)).diagnoses == 1
    back_up(Settings(), tmp_path / "backup.tar.gz")
    with tarfile.open(tmp_path / "backup.tar.gz") as archive:
        archive.extractall(tmp_path / "restored", filter="data")
    restored = Settings(home=tmp_path / "restored")
    assert cause(seen(BACKUP, 2, settings=restored)) == ("db", "nightly_backup")


def test_verdicts_of_an_earlier_release_teach_where_their_bundles_exist(
    settings, tmp_path, monkeypatch
):
    url = os.environ.get(URL_VARIABLE, f"sqlite:///{settings.home}/faultchain.db")
    kept, moved = write(tmp_path / "kept", BACKUP, 1), write(tmp_path / "moved", REPORT, 1)
    with monkeypatch.context() as elsewhere:
        elsewhere.delenv(URL_VARIABLE, raising=False)
        ids = [diagnose(each, Settings(home=tmp_path / "other")).id for each in (kept, moved)]
        with shared_transaction(tmp_path / "other") as connection:
            newer = ("vector", "features", "digest", "fingerprint", "symptom_entity")
            old = [each for each in diagnoses.c if each.name not in newer]
            rows = [row._asdict() for row in connection.execute(sa.select(*old))]
    engine = sa.create_engine(
        url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
    )
    with engine.begin() as connection:
        older = config.Config(attributes={"connection": connection})
        older.set_main_option("script_location", "faultchain.core:migrations")
        command.upgrade(older, "0004")
        connection.execute(diagnoses.insert(), rows)
        for id, mechanism in [
            (ids[0], "disk_full"),
            (ids[0], "Lock contention"),
            (ids[1], "Big report"),
        ]:
            said = {"outcome": "corrected", "component": "DB", "mechanism": mechanism}
            said |= {"note": "", "recovery": "", "diagnosis_id": id, "reviewer": "someone"}
            document = json.dumps(said | {"created_at": START.isoformat()})
            connection.execute(verdicts.insert(), {"diagnosis_id": id, "document": document})
    moved.rename(tmp_path / "away")
    assert cause(diagnose(write(tmp_path / "again", BACKUP, 2))) == ("db", "lock_contention")
    assert learn_from_old_verdicts(settings).without_bundle == 1
    (tmp_path / "away").rename(moved)
    assert learn_from_old_verdicts(settings).taught == 1
    assert "Big report in db" in diagnose(write(tmp_path / "next", REPORT, 2)).summary


@pytest.mark.parametrize(
    ("place", "keyword", "mechanism"),
    [
        ("ledger", "frobnicator 12 lost its sprocket", "bad_config"),
        ("ledger", "lost its", "unclassified"),
        ("billing", "frobnicator 12 lost its sprocket", "unclassified"),
    ],
)
def test_only_a_specific_ticket_on_the_same_place_names_a_cause(
    tmp_path, place, keyword, mechanism
):
    ticket = {"id": "OPS-7", "title": "The frobnicator lost its sprocket", "fix": "Set it back."}
    (tmp_path / "tickets.json").write_text(json.dumps([ticket | {"cause": "A wrong setting."}]))
    base = KnowledgeBase(Settings(embedding_model="none"))
    ingest(base, [tmp_path / "tickets.json"])
    correct(
        base, "OPS-7", {"components": place, "log_keywords": keyword, "mechanism": "bad_config"}
    )
    (tmp_path / "ledger.log").write_text(
        "2025-01-31 14:05:00 ERROR frobnicator 977 lost its sprocket\n"
    )
    diagnosis = diagnose(tmp_path / "ledger.log")
    assert cause(diagnosis) == ("ledger", mechanism)
    assert (", as in ticket OPS-7" in diagnosis.summary) == (mechanism == "bad_config")


def test_the_page_and_the_api_declare_a_mechanism_and_suggest_a_name(seen):
    id = seen(BACKUP).id
    with TestClient(create_app(Settings(workers=0)), base_url="http://localhost") as client:
        form = {"outcome": "corrected", "component": "archve"}
        assert "mean <code>archive</code>?" in client.post(f"/diagnoses/{id}", data=form).text
        page = client.post(f"/diagnoses/{id}", data=form | TAUGHT).text
        assert "The nightly backup in db." in page and '<option value="nightly_backup">' in page
        said = {"outcome": "corrected", "mechanism": "Big report", "mechanism_title": "Big report"}
        verdict = client.post(f"/v1/diagnoses/{id}/verdicts", json=said).json()
        assert (verdict["component"], verdict["mechanism"]) == ("db", "big_report")
        page = client.get(f"/diagnoses/{seen(BACKUP, 2).id}").text
    assert "Likely cause: Big report in db" in page and f'href="/diagnoses/{id}"' in page
