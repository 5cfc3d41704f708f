"""One contract, which both stores keep."""

import os
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from faultchain.core.errors import InputError, NotFoundError
from faultchain.core.settings import Settings
from faultchain.graph.model import Entity
from faultchain.graph.scope import HUB, MOST_ADDED, neighbourhood
from faultchain.graph.views import profile

JANUARY, FEBRUARY, MARCH = (datetime(2025, month, 1, tzinfo=UTC) for month in (1, 2, 3))


@pytest.fixture(params=["embedded", "bolt"])
def store(request):
    return request.getfixturevalue("bolt") if request.param == "bolt" else Settings()


def table(*pairs):
    return "source,target\n" + "".join(f"{pair.replace('>', ',')}\n" for pair in pairs)


def around(graph, *names, namespace=""):
    found = neighbourhood(graph, [Entity(name, namespace) for name in names], namespace=namespace)
    return found, sorted(f"{source}>{target}" for source, _, target in found.edges)


def test_importing_again_changes_nothing(load, graph):
    first = load({"a.csv": table("web>cart", "cart>db")}).counts
    before = sorted(graph.facts())
    again = load({"a.csv": table("cart>db", "web>cart")}).counts
    assert (first.added, again.added, again.closed, again.unchanged) == (2, 0, 0, 2)
    assert sorted(graph.facts()) == before


def test_a_source_closes_what_it_no_longer_has_and_nothing_else(load, edges, graph):
    load({"a.csv": table("web>cart", "web>search", "web>ads"), "b.csv": table("web>search")})
    assert load({"a.csv": table("web>cart")}).counts.closed == 2
    assert edges() == ["web>cart", "web>search"]
    assert graph.names().resolve("ads").status == "unknown"


def test_each_time_has_its_own_graph(load, edges, graph):
    load({"a.csv": table("web>old")}, at=JANUARY)
    load({"a.csv": table("web>new")}, at=MARCH)
    assert (edges(at=FEBRUARY), edges(at=MARCH)) == (["web>old"], ["web>new"])
    assert graph.names(FEBRUARY).resolve("old").entity == Entity("old")
    with pytest.raises(InputError, match="It was last imported at 2025-03-01 00:00:00 UTC"):
        load({"a.csv": table("web>older")}, at=FEBRUARY)


def test_a_first_import_also_serves_for_the_past(load, edges):
    load({"a.csv": table("web>cart")})
    load({"a.csv": table("web>cart", "web>new")})
    assert edges(at=JANUARY) == ["web>cart"]


def test_a_dry_run_counts_and_writes_nothing(load, graph):
    assert load({"a.csv": table("web>cart")}, dry_run=True).counts.added == 1
    assert (graph.facts(), graph.backend.sources()) == ([], {})


def test_a_failure_midway_leaves_the_old_graph(load, edges):
    load({"a.csv": table("web>cart")}, at=JANUARY)
    load({"b.csv": table("web>search")}, at=MARCH)
    with pytest.raises(InputError):
        load({"a.csv": table("web>new"), "b.csv": table("web>newer")}, at=FEBRUARY)
    assert edges() == ["web>cart", "web>search"]


KILLED_WHILE_WRITING = """
import os, signal, sys
from faultchain.core.settings import Settings
from faultchain.graph.model import Claims, Entity, Fact
from faultchain.graph.store import open_graph

class Sources(dict):
    def items(self):
        yield sys.argv[1], Claims(facts={Fact(Entity("web"), "calls", Entity("new"))})
        os.kill(os.getpid(), signal.SIGKILL)

open_graph(Settings()).replace(Sources())
"""


def test_a_kill_during_an_import_leaves_the_old_graph(load, edges, store):
    load({"a.csv": table("web>cart")}, source="team")
    environment = dict(os.environ)
    if store.graph_url:
        names = ("graph_url", "graph_user", "graph_database")
        environment |= {f"FAULTCHAIN_{n.upper()}": getattr(store, n) or "" for n in names}
        environment["FAULTCHAIN_GRAPH_PASSWORD"] = store.graph_password.get_secret_value()
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, "team"], env=environment)
    assert (killed.returncode, edges()) == (-9, ["web>cart"])
    assert load({"a.csv": table("web>next")}, source="team").counts.closed == 1


@pytest.mark.parametrize("name", ["o'brien\\", "x'}) DETACH DELETE n //", "a%_ $id :at", "订单"])
def test_a_name_is_just_a_name(load, graph, name):
    load({"a.csv": table(f"web>{name}", "cart>db")})
    assert graph.names().resolve(name).entity == Entity(name)
    assert around(graph, name)[1] == [f"web>{name}"]
    assert len(graph.facts()) == 2


def test_names_resolve_in_every_way(load, graph):
    load({"a.yaml": "entities: [{name: inventory-service, aliases: 库存, instances: box7}]"})
    asked = ["库存", "box7", "Inventory Server", "invetnory", "inventroy-svc"]
    found = [graph.names().resolve(name) for name in asked]
    assert {each.entity for each in found} == {Entity("inventory-service")}
    assert [each.how for each in found] == ["alias", "instance", "spelling", "fuzzy", "fuzzy"]
    assert graph.names(in_memory=True).resolve("invetnory") == found[3]


def test_two_namespaces_hold_one_name(load, graph):
    load({"prod.csv": table("web>db")}, namespace="prod")
    load({"dev.csv": table("web>mock")}, namespace="dev")
    assert graph.names().resolve("web").candidates == (Entity("web", "dev"), Entity("web", "prod"))
    assert around(graph, "web", namespace="prod")[1] == ["prod/web>prod/db"]
    with pytest.raises(NotFoundError, match=r"'web' is ambiguous. Do you mean dev/web or prod/web"):
        graph.find("web")


def test_a_source_without_namespaces_joins_one_that_has_them(load, graph):
    load({"traces.csv": table("web>cart"), "more.csv": table("db>disk")})
    load({"cluster.csv": table("cart>db")}, namespace="shop")
    assert around(graph, "web")[1] == ["shop/cart>shop/db", "shop/db>disk", "web>shop/cart"]


def test_a_scope_stops_at_a_hub_but_keeps_its_edges_within(load, graph):
    tenants = [f"s{n}>db" for n in range(HUB + 5)] + [f"gate>s{n}" for n in range(HUB + 5)]
    load({"a.csv": table(*tenants)})
    found, joined = around(graph, "gate", "s54", "db")
    assert joined == ["gate>s54", "s54>db"]
    assert found.cut == {Entity("db"), Entity("gate")}


def test_a_scope_has_a_limit_and_says_where_it_was_reached(load, graph):
    fan = [(f"root>a{n}", f"a{n}>b{n}x{m}") for n in range(20) for m in range(20)]
    load({"a.csv": table(*(pair for both in fan for pair in both))})
    found, _ = around(graph, "root")
    assert len(found.entities) == 1 + MOST_ADDED
    assert Entity("a9") in found.cut


def test_an_alias_is_given_and_taken(load, graph):
    load({"a.csv": table("web>cart")})
    graph.alias(Entity("cart"), "basket")
    load({"a.csv": table("web>cart", "web>db")})
    assert graph.names(JANUARY).resolve("basket").entity == Entity("cart")
    with pytest.raises(InputError, match=r"'basket': It already means cart\. Choose another"):
        graph.alias(Entity("web"), "basket")
    graph.unalias(Entity("cart"), "basket")
    assert graph.names(JANUARY).resolve("basket").status == "unknown"


def test_removing_an_entity_keeps_its_past(load, edges, graph):
    load({"a.csv": table("web>cart", "web>db"), "b.csv": table("cart>db")})
    assert graph.remove(Entity("cart")) == 2
    assert (edges(), len(edges(at=JANUARY))) == (["web>db"], 3)


def test_a_profile_has_changes_and_incidents(load, graph):
    text = """
        entities: [{name: cart, calls: db, aliases: basket}, {name: db, kind: database}]
        changes: [{time: 2025-01-05 10:00, entity: basket, description: set password=hunter2}]
        incidents: [{id: INC-1, time: 2025-01-06 10:00, entity: [cart, db], description: Down}]
    """
    load({"a.yaml": text})
    cart, db = profile(graph, Entity("cart")), profile(graph, Entity("db"))
    assert [each.description for each in cart.changes] == ["set password=[masked]"]
    assert (db.kind, db.dependants[0].name, db.incidents[0].name) == ("database", "cart", "INC-1")
