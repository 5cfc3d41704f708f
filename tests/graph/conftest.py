import os
from contextlib import ExitStack
from textwrap import dedent

import neo4j
import pytest

from benchmarks.bolt_server import bolt_server
from faultchain.core.settings import Settings
from faultchain.graph.importers.run import Options, import_files
from faultchain.graph.store import open_graph
from faultchain.telemetry.graph_import import FORMATS
from lab.errors import ServerMissingError


def run_cypher(settings, statement, **parameters):
    auth = (settings.graph_user, settings.graph_password.get_secret_value())
    with (
        neo4j.GraphDatabase.driver(settings.graph_url, auth=auth) as driver,
        driver.session(database=settings.graph_database) as session,
    ):
        return session.execute_write(lambda writer: writer.run(statement, parameters).data())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real Neo4j if TEST_NEO4J_URL names one, and otherwise a Bolt server of our own."""
    if url := os.environ.get("TEST_NEO4J_URL"):
        settings = Settings(graph_url=url, graph_password=os.environ["TEST_NEO4J_PASSWORD"])
        if run_cypher(settings, "MATCH (n) RETURN 1 AS found LIMIT 1"):
            pytest.fail("The tests erase the database at TEST_NEO4J_URL, so it must be empty.")
        yield settings
        return
    with ExitStack() as stack:
        try:
            settings = stack.enter_context(bolt_server(tmp_path_factory.mktemp("bolt")))
        except ServerMissingError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield settings


@pytest.fixture
def bolt(server, home):
    yield server.model_copy(update={"home": home})
    run_cypher(server, "MATCH (n) DETACH DELETE n")


@pytest.fixture
def cypher(bolt):
    return lambda statement, **parameters: run_cypher(bolt, statement, **parameters)


@pytest.fixture
def store():
    """The embedded one, unless a module asks for both."""
    return Settings()


@pytest.fixture
def graph(store):
    with open_graph(store) as opened:
        yield opened


@pytest.fixture
def load(graph, tmp_path):
    """Writes files, given by name and text, and imports all but the hidden ones."""

    def write_and_import(files, **options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(dedent(text))
        paths = [tmp_path / name for name in files if ".env" not in name]
        return import_files(graph, paths, FORMATS, Options(**options))

    return write_and_import


@pytest.fixture
def edges(graph):
    def listed(relation="calls", at=None):
        facts = (each.fact for each in graph.facts(at))
        return sorted({f"{f.source}>{f.target}" for f in facts if f.relation == relation})

    return listed
