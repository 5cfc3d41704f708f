import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from faultchain.core.settings import Settings
from faultchain.formats.responses.alertmanager import read_alerts
from faultchain.service.alerts.grouping import alerts_of, receive
from faultchain.service.alerts.intake import Notification
from faultchain.service.diagnoses import get_diagnosis, list_diagnoses
from faultchain.service.jobs import queue as jobs
from faultchain.service.topology import Change, record_changes
from tests.service.examples import START, alert, perform_due, store_graph

pytestmark = pytest.mark.slow


def send(settings, *alerts, **more):
    return receive(settings, Notification.model_validate({"alerts": alerts, **more}).firing(START))


def groups(settings):
    found = iter(lambda: jobs.claim(settings), None)
    return sorted(sorted(each.entity for each in alerts_of(settings, job)) for job in found)


def diagnoses(settings):
    perform_due(settings)
    ids = (each.diagnosis.id for each in list_diagnoses(settings).records)
    return [get_diagnosis(settings, id).diagnosis for id in ids]


def test_a_storm_of_500_related_alerts_is_one_diagnosis(settings):
    store_graph(settings, *(f"service{number} db" for number in range(50)))
    storm = [alert(f"service{number % 50}", number / 100, pod=str(number)) for number in range(500)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda start: send(settings, *storm[start::20]), range(20)))
    [diagnosis] = diagnoses(settings)
    assert diagnosis.title == "Errors on service0, and 499 more"


@pytest.mark.parametrize("order", list(permutations(["web", "db", "cache"])))
def test_what_the_graph_joins_is_one_group_in_any_order(order):
    settings = Settings(alert_wait=0)
    store_graph(settings, "web api", "api db", "web cache", "batch store")
    ids = [id for name in (*order, "batch") for id in send(settings, alert(name)).jobs]
    assert len({jobs.get_job(settings, id).id for id in ids}) == 2
    assert groups(settings) == [["batch"], ["cache", "db", "web"]]


def test_without_a_graph_time_and_namespace_decide(settings):
    send(settings, alert("a"), alert("b", 2), alert("c", 60), alert("d", namespace="other"))
    assert groups(settings) == [["a", "b"], ["c"], ["d"]]


def test_repeats_stragglers_and_resolutions_start_nothing(settings):
    [id] = send(settings, alert("a"), groupKey="g").jobs
    perform_due(settings)
    late = send(
        settings, alert("a"), alert("b", 1), alert("c") | {"status": "resolved"}, groupKey="g"
    )
    assert (late.new, late.repeated, late.jobs) == (1, 1, [id])
    assert groups(settings) == []


def test_a_late_alert_that_is_only_near_gets_its_own_diagnosis(settings):
    send(settings, alert("a"))
    perform_due(settings)
    send(settings, alert("b", 5))
    assert groups(settings) == [["b"]]


def test_a_group_waits_for_quiet():
    settings = Settings(alert_wait=600)
    assert send(settings, alert("a")).jobs
    assert jobs.claim(settings) is None


@pytest.mark.parametrize(
    ("labels", "entity"),
    [
        ({"service": "kube-state-metrics", "pod": "cart-7d9f8b6c5d-x2x9k"}, "cart"),
        ({"job": "node-exporter", "instance": "db-1:9100"}, "db-1"),
        ({"job": "cart", "instance": "10.0.0.1:80"}, "cart"),
        ({"Service": " cart "}, "cart"),
        ({"team": "blue"}, "unknown"),
    ],
)
def test_the_entity_is_what_was_measured(labels, entity):
    settings = Settings(alert_wait=0)
    send(settings, {"labels": labels})
    assert groups(settings) == [[entity]]


def test_real_notifications_each_give_a_diagnosis(shared):
    settings, files = Settings(alert_wait=0), list(shared.glob("samples/telemetry/alerts/*.json"))
    for file in files:
        receive(settings, Notification.model_validate_json(file.read_bytes()).firing(START))
    assert len(diagnoses(settings)) == len(files) == 4


def test_a_secret_in_an_alert_is_not_stored():
    settings = Settings(alert_wait=0)
    send(settings, alert("a") | {"annotations": {"summary": "postgres://u:hunter22@db failed"}})
    [kept] = alerts_of(settings, jobs.claim(settings))
    assert kept.message == "postgres://u:[masked]@db failed"


def test_without_sources_the_graph_and_its_changes_are_read():
    settings = Settings(alert_wait=0)
    store_graph(settings, "web cart", "cart db")
    deploy = Change(entity="cart", kind="deploy", time=START - timedelta(minutes=1))
    assert [record_changes(settings, [deploy]) for _ in range(2)] == [1, 0]
    send(settings, alert("web"), alert("cart"))
    [diagnosis] = diagnoses(settings)
    assert diagnosis.scope == ("cart", "db", "web")
    assert diagnosis.gaps[0].startswith("No live source is configured")
    assert "No change records were supplied." not in diagnosis.gaps
    assert diagnosis.next_checks[0] == "Check the change to cart at 2025-01-31 14:07:00 UTC: deploy"


@pytest.fixture
def with_logs(home, tmp_path):
    start = datetime.now(UTC) - timedelta(minutes=3)
    lines = [
        f"{(start + timedelta(seconds=second)).isoformat()} "
        + ("INFO served a cart" if second < 0 else "ERROR No space left on device")
        for second in range(-600, 170, 2)
    ]
    (tmp_path / "cart.log").write_text("\n".join(lines) + "\n")
    logs = {"cart": [str(tmp_path / "cart.log"), str(tmp_path / "old" / "*.log")]}
    (home / "sources.yaml").write_text(json.dumps({"sources": {"files": {"logs": logs}}}))
    return start


def test_with_sources_an_alert_is_investigated(with_logs, tmp_path):
    settings = Settings(alert_wait=0)
    send(settings, alert("cart") | {"startsAt": with_logs.isoformat()})
    [diagnosis] = diagnoses(settings)
    assert diagnosis.candidates[0].component == "cart"
    assert diagnosis.observations
    assert str(tmp_path.parent) not in diagnosis.model_dump_json()


def test_an_alert_that_the_sources_do_not_know_is_still_diagnosed(with_logs):
    settings = Settings(alert_wait=0)
    send(settings, alert("stranger"))
    assert diagnoses(settings)[0].gaps[0].startswith("No live source was read.")


def test_a_question_is_answered_from_the_sources(with_logs):
    jobs.submit_question(Settings(), "cart has been failing for 3 minutes")
    assert diagnoses(Settings())[0].candidates[0].component == "cart"


@pytest.mark.parametrize(
    ("odd", "minutes"),
    [
        ({"startsAt": "2025-01-31T14:09:00"}, 1),
        ({"startsAt": "2025-01-31 14:09"}, 1),
        ({"startsAt": ""}, 0),
        ({"startsAt": "just now"}, 0),
        ({"labels": {"service": "b", "code": 500, "team": None}, "annotations": {"n": 1.5}}, 0),
    ],
)
def test_one_odd_alert_does_not_lose_the_batch(odd, minutes):
    settings = Settings(alert_wait=0)
    send(settings, alert("a"), alert("b") | odd)
    kept = alerts_of(settings, jobs.claim(settings))
    assert [each.time for each in kept] == [START, START + timedelta(minutes=minutes)]


def test_a_saved_alert_without_a_zone_is_read_and_remarked_on():
    gaps, listed = [], [alert("a") | {"startsAt": "2025-01-31T14:08:00"}, alert("a")]
    found = read_alerts("alerts.json", json.dumps(listed).encode(), gaps)
    assert [each.began for each, _ in found] == [START]
    assert gaps == ["alerts.json: times that name no zone were read as UTC."]


def pods(namespace, node="node-a", name="KubePodNotReady"):
    return [
        alert(f"{namespace}-{part}", 1, alertname=name, namespace=namespace, node=node)
        for part in ("web", "api")
    ]


DEAD_NODES = [
    alert("kube-state-metrics", alertname="KubeNodeNotReady", node="node-a", namespace="ops"),
    alert("node-exporter", alertname="TargetDown", instance="node-a:9100"),
]


@pytest.mark.parametrize("dead", DEAD_NODES)
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_dead_nodes_storm_is_one_group_in_any_order(dead, order):
    settings, storm = Settings(alert_wait=0), [[dead], pods("mail"), pods("shop", name="Down")]
    for at in order:
        send(settings, *storm[at], groupKey=str(at))
    send(settings, *pods("blog", "node-b"))
    assert list(map(len, groups(settings))) == [2, 5]


def test_a_storm_that_arrives_at_once_is_one_diagnosis_of_the_node(settings):
    storm = [DEAD_NODES[:1], *(pods(f"team{number}") for number in range(5))]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda batch: send(settings, *batch), storm))
    [diagnosis] = diagnoses(settings)
    assert diagnosis.candidates[0].component == "node-a"


@pytest.mark.parametrize(
    ("first", "late", "is_new"),
    [
        (DEAD_NODES[:1], pods("shop"), False),
        (pods("mail"), pods("shop"), False),
        (pods("mail"), pods("shop", name="SlowQueries"), True),
        (pods("mail"), DEAD_NODES[:1], True),
    ],
)
def test_a_late_alert_on_a_node_is_diagnosed_only_if_it_is_news(first, late, is_new):
    settings = Settings(alert_wait=0)
    send(settings, *first)
    perform_due(settings)
    send(settings, *late)
    assert bool(groups(settings)) == is_new


def both_ways(sent):
    """The messages of the alerts that count, as the webhook and as the reader of files see them."""
    gaps, body = [], {"alerts": [sent]}
    filed = [each.message for each, _ in read_alerts("f", json.dumps(body).encode(), gaps)]
    return [each.message for each in Notification.model_validate(body).firing(START)], filed, gaps


@pytest.mark.parametrize(
    ("state", "messages", "gap"),
    [
        *((state, [], None) for state in ("Normal (NoData)", "Normal (Error)", "inactive")),
        *((state, [], None) for state in ("Pending (NoData)", "Normal (NoData, KeepLast)")),
        *((state, ["Errors"], None) for state in ("Alerting", "Recovering", "firing")),
        ("Alerting (Error, KeepLast)", ["Errors"], None),
        ("Alerting (NoData)", ["Errors fires because its query found no data"], None),
        ("NoData", [], "found no data"),
        *((state, [], "could not be evaluated") for state in ("Error", "Alerting (Error)")),
    ],
)
def test_grafanas_states(state, messages, gap):
    gaps = [f"f: Grafana's rule 'Errors' {gap}, so it is no evidence."] if gap else []
    assert both_ways(alert("a") | {"state": state})[1:] == (messages, gaps)


@pytest.mark.parametrize(
    ("sent", "gaps"),
    [
        (alert("a", alertname="DatasourceNoData", rulename="Errors"), 1),
        (alert("a", alertname="DatasourceError", rulename="Errors"), 1),
        (alert("a") | {"annotations": {"grafana_state_reason": "Error"}}, 1),
        (alert("a", alertname="Watchdog"), 0),
    ],
)
def test_an_alert_about_the_monitoring_is_not_one_about_its_entity(sent, gaps):
    received, filed, said = both_ways(sent)
    assert (received, filed, len(said)) == ([], [], gaps)


def test_alerts_that_the_sender_cut_are_a_gap(settings):
    gap, gaps = "The sender left out 40 alerts. Raise `max_alerts` in its webhook.", []
    send(settings, alert("a"), truncatedAlerts=40)
    assert gap in diagnoses(settings)[0].gaps
    saved = json.dumps({"alerts": [alert("a")], "truncatedAlerts": 40}).encode()
    assert (len(list(read_alerts("f", saved, gaps))), gaps) == (1, [f"f: {gap}"])
