import polars as pl
import pytest

from tests.shop import at
from tests.telemetry.recording import call, findings, served, traces


def ties(request, entity="till", second=-5):
    change = {"time": at(second), "entity": entity, "kind": "config", "description": "New rates"}
    found = findings(spans=traces(request), changes=pl.DataFrame([change]))
    return {key for key, each in found.items() if each.signal == "changes"}


def failing(second, _):
    tax = call("tax", 1, served("tax", "GET /rates", 5))
    return served("till", "POST /pay", 8, tax, status="ERROR" if second >= 0 else "OK")


@pytest.mark.parametrize(
    ("entity", "second", "tied"),
    [
        ("till", -5, {("till", "change_preceded_fault")}),
        ("tax", -5, {("tax", "change_preceded_callers_fault")}),
        ("till", -280, set()),
        ("till", 120, set()),
        ("mailer", -5, set()),
    ],
)
def test_a_change_is_tied_to_a_fault_that_follows_it_closely(entity, second, tied):
    assert ties(failing, entity, second) == tied


def test_a_change_that_no_fault_follows_is_no_finding():
    assert ties(lambda *_: served("till", "POST /pay", 8)) == set()


@pytest.mark.parametrize(
    ("broken", "tied"),
    [("new", {"new_instances_differ", "change_preceded_fault"}), ("old", set())],
)
def test_new_instances_are_held_against_the_old_beside_them(broken, tied):
    def request(second, number):
        instance = "new" if second >= 0 and number % 2 else "old"
        status = "ERROR" if second >= 0 and instance == broken else "OK"
        return served("till", "POST /pay", 8, instance=instance, status=status)

    assert {name for _, name in ties(request)} == tied


@pytest.mark.parametrize(("serves", "idle"), [(False, True), (True, False)])
def test_a_release_whose_instance_never_serves_is_found(serves, idle):
    def request(second, number):
        other = "old-b" if second < 0 else "new" if serves else "old-a"
        status = "ERROR" if second >= 0 and number % 3 == 0 else "OK"
        return served("till", "GET /", 8, instance=("old-a", other)[number % 2], status=status)

    release = {"time": at(-5), "entity": "till", "kind": "deploy", "version": "2.0"}
    found = findings(spans=traces(request), changes=pl.DataFrame([release | {"description": "Go"}]))
    assert (("till", "new_instances_idle") in found) is idle
