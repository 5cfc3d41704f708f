import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from faultchain.core.database import FILE_NAME, REVISION, SCHEMA, metadata, schema_text, transaction
from faultchain.core.errors import NotFoundError, StoreError
from faultchain.engine.pipeline import DEMO, diagnose
from faultchain.engine.store import find, latest
from faultchain.service import tables  # noqa: F401


def test_a_stored_diagnosis_reads_back_whole_by_the_start_of_its_id(home):
    diagnosis = diagnose(DEMO)
    assert find(diagnosis.id[:6], home).diagnosis == diagnosis


def test_the_same_input_is_the_same_diagnosis_stored_once(home):
    assert diagnose(DEMO) == diagnose(DEMO)
    assert len(list(latest(home))) == 1


def test_it_holds_the_hashes_of_its_inputs_and_rules():
    diagnosis = diagnose(DEMO)
    assert len(diagnosis.inputs["logs/order-service.log"]) == 64
    assert diagnosis.rules.digest
    assert set(diagnosis.rules.matched) < set(diagnosis.rules.ran)


def test_the_database_refuses_to_change_it(home):
    diagnose(DEMO)
    with pytest.raises(StoreError, match="immutable"), transaction(home) as connection:
        connection.execute(sa.text("UPDATE diagnoses SET document = '{}'"))


def test_one_that_was_altered_anyway_is_not_shown(home):
    id = diagnose(DEMO).id
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.executescript(
            "DROP TRIGGER diagnoses_are_immutable;"
            "UPDATE diagnoses SET document = replace(document, 'order-service', 'redis')"
        )
    with pytest.raises(StoreError, match="does not match its checksum"):
        find(id, home)


def test_a_wildcard_in_an_id_is_only_a_character(home):
    diagnose(DEMO)
    with pytest.raises(NotFoundError, match="No diagnosis has an id that starts '%'"):
        find("%", home)


def test_the_migrations_build_the_declared_tables(home):
    with transaction(home) as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISION


def test_a_new_file_starts_with_what_the_migrations_build():
    assert SCHEMA.read_text() == schema_text(), "Run: make schema"


def test_a_data_folder_that_is_a_file_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="Set FAULTCHAIN_HOME"):
        next(latest(tmp_path / "file"))
