from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.core.events import Event, Signal
from faultchain.core.mechanisms import known_mechanisms
from faultchain.formats.tickets.labels import Labels
from faultchain.formats.tickets.outline import Outline
from faultchain.formats.tickets.ticket import Ticket
from faultchain.graph.names import Names
from faultchain.kb_ingest.extract.concepts import word_table
from faultchain.kb_ingest.extract.extractor import Extractor
from faultchain.kb_ingest.extract.keywords import Keywords
from faultchain.kb_ingest.search.live_incident import describe
from faultchain.matchers.loader import load_library

CHAT = """Hi team, hope you're well!
Since noon ledger-api has been timing out and CPU is very high.
Any update?
The log says `FATAL:  sorry, too many clients already` and PSQLException.
I thought it was a deadlock.
It turned out that the workers had exceeded max_connections on the billing database.
We raised the limit. The outage lasted about 1h 20m.
Thanks a lot, cheers"""


def extract(text, names=None):
    blocks = Outline(Labels(), numbered=True).read(text).blocks
    return Extractor(load_library(), names).extract(Ticket(id="t", file="t.md", blocks=blocks))


def test_a_chatty_ticket_gives_every_field_and_none_of_its_chat():
    entry = extract(CHAT, Names.of(["billing"]))
    assert entry.symptom == "Since noon ledger-api has been timing out and CPU is very high."
    assert list(map(str, entry.metric_features)) == ["cpu up", "errors up", "up down"]
    assert "PSQLException" in entry.log_keywords and entry.log_events == ("too_many_connections",)
    assert (entry.components, entry.unknown_components) == (("billing",), ("ledger-api",))
    assert entry.root_cause.startswith("It turned out that the workers")
    assert (entry.mechanism, entry.recovery) == ("server_connection_limit", "We raised the limit.")
    assert entry.duration_s == 4800
    assert not any(chat in entry.text for chat in ("Hi team", "hope", "Any update", "Thanks"))


@pytest.mark.parametrize("status", ["HTTP 413", "HTTP 503", "status code 422", "522 error"])
def test_any_failing_status_is_a_keyword(status):
    assert extract(f"Uploads ended with {status} all day.").log_keywords == (status,)


def test_each_field_points_to_its_passage():
    passages = extract(CHAT).passages
    assert len(passages) == 8 and passages["root_cause"][0].place == "line 6"
    assert all(each.text in " ".join(CHAT.split()) for f in passages.values() for each in f)


@pytest.mark.parametrize(
    "text",
    [
        "Logins fail. We are still investigating the root cause.",
        "Logins fail. Could it be because the disk is full?",
        "## Impact\nLogins fail.\n## Lessons\nWe were slow because the pager was off.",
        "Logins fail. There was no deadlock in the database.",
        "Logins fail.\n## Root cause\nTBD\n## Resolution\nN/A",
        "Logins fail.\n## Action items\n### Fix\nAlert when the disk is full, because it matters.",
    ],
)
def test_what_is_not_said_stays_empty(text):
    entry = extract(text)
    assert entry.symptom == "Logins fail."
    assert (entry.root_cause, entry.mechanism, entry.recovery, entry.duration_s) == (None,) * 4


def test_chinese_prose():
    entry = extract(
        "大家好。订单接口大量超时。原因是数据库连接没有释放。重启后恢复。故障持续了25分钟。谢谢"
    )
    assert (entry.symptom, entry.root_cause) == ("订单接口大量超时。", "原因是数据库连接没有释放。")
    assert (entry.mechanism, entry.recovery) == ("connection_leak", "重启后恢复。")
    assert entry.duration_s == 1500 and "谢谢" not in entry.text


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("Between 11:50 PM and 12:10 AM PST, calls failed.", 20),
        ("From 9:05 to 9:40 PM calls failed.", 35),
        ("Between 23:00 UTC on 30 Jun 2024 and 01:00 UTC on 2 Jul 2024 calls failed.", 1560),
        ("Start time: 2024-03-01 10:00\nEnd time: 2024-03-01 10:45", 45),
        ("**Time to resolve**: 1 day, 2 hours", 1560),
        ("Duration: 1,5 h", 90),
        ("The outage lasted 1,200 minutes.", 1200),
    ],
)
def test_durations(text, minutes):
    assert extract(text).duration_s == minutes * 60


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("Mail first.last@example.com about it.", "first.last"),
        ("It used postgres://app:hunter2x@db/shop and failed.", "hunter2x"),
        ("The password is hunter2x, I think.", "hunter2x"),
        ("密码是hunter2x", "hunter2x"),
        ("Call +44 20 7946 0958 or not.", "7946"),
        ("Call (415) 555-0134 or not.", "555"),
        ("电话13800138000打不通", "13800138000"),
        ("Card 4111 1111 1111 1111 failed.", "4111"),
        ("Asked @someuser and [~otheruser] about /home/thirduser/x.", "user"),
        ("Requests from 93.184.216.34 failed.", "93.184"),
        ("Author: Firstname Lastname\n\nFirstname restarted it.", "Firstname"),
        ("It was acknowledged by Firstname Lastname at once.", "Lastname"),
        (
            "-----BEGIN RSA PRIVATE KEY-----\nMIIEabc\nQUJDdef\n-----END RSA PRIVATE KEY-----",
            "QUJD",
        ),
    ],
)
def test_secrets_and_personal_details_are_masked(text, private):
    stored = extract(f"Logins fail.\n\n{text}").model_dump_json()
    assert private not in stored and "Logins fail." in stored


@pytest.mark.parametrize(
    "text",
    [
        "At 2024-03-01 10:00:00 +0000 build 1709287200 of 3.1.0.2 failed on 10.0.200.7:5432.",
        "Logins fail since the upgrade to 2.53.7.1.",
        "Logins fail since we took in @some-scope/login-kit.",
        "Logins fail in version 120.0.99.71.",
        "Logins fail with Missing secret: db-credentials-v2.",
    ],
)
def test_what_only_looks_personal_is_kept(text):
    assert extract(text).symptom == text


@pytest.mark.parametrize(
    ("mechanism", "cause"),
    [
        ("disk_io_saturation", "The backup used up all of the volume's IOPS."),
        ("overload", "A sale tripled the traffic and overwhelmed the service."),
        ("worker_pool_exhausted", "The thread pool was exhausted."),
        ("event_loop_blocked", "A synchronous hash blocked the event loop."),
        ("gc_pressure", "GC pauses grew to several seconds."),
        ("file_descriptors_exhausted", "The proxy ran out of file descriptors."),
        ("pool_too_small", "The connection pool was too small for the peak."),
        ("bad_config", "The feature flag had the wrong value."),
        ("resource_deleted", "The bucket was deleted by a clean-up job."),
        ("rate_limited", "We exceeded the provider's rate limit."),
        ("dependency_failing", "Our payment provider had an outage."),
        ("dependency_slow", "The third party API was slow."),
        ("permission_denied", "Writes were denied after the IAM policy changed."),
        ("slow_query", "A missing index turned the search into a full table scan."),
        ("slow_transaction", "A long transaction ran a slow query."),
        ("n_plus_one_queries", "The list page had an N+1 query."),
        ("cache_miss_storm", "The cache was flushed, and every read went to the database."),
        ("schema_mismatch", "The query read a column that does not exist."),
        ("replication_lag", "Replication lag reached ten minutes."),
        ("consumer_lag", "The consumers fell behind."),
        ("poison_message", "The consumer crashed on a malformed message."),
        ("broker_blocked", "RabbitMQ raised a memory alarm."),
    ],
)
def test_everyday_mechanisms(mechanism, cause):
    assert extract(f"Logins fail.\n## Root cause\n{cause}").mechanism == mechanism


def test_findings_about_calls_have_the_metric_features_of_a_ticket():
    place = {"time": datetime.now(UTC), "entity": "a", "signal": Signal.SPANS, "file": "f"}
    names = ("calls_failed", "calls_slowed", "lag_rose")
    findings = [Event(**place, name=name, message="") for name in names]
    live = describe(findings, [], Keywords(load_library()), None)
    ticket = extract("Calls were slow and failed, and there was a backlog.")
    assert live.metric_features == ticket.metric_features


def test_the_signs_use_only_known_mechanisms_and_concepts():
    signs, concepts = word_table("mechanisms.yaml"), word_table("concepts.yaml")
    assert signs.keys() <= known_mechanisms().keys()
    rows = signs.values()
    assert {each for row in rows for each in row.get("explains", ())} <= signs.keys()
    text = " ".join(
        sign for row in rows for kind in ("says", "hints") for sign in row.get(kind, ())
    )
    assert set(text.replace("|", " ").replace("-", " ").split()) <= concepts.keys()


WORDS = [
    "Cause:",
    "because",
    "fails",
    "fixed by",
    ".",
    "\n",
    "from 9:99",
    "to 31 Feb 1:00",
    ":",
    "。",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=5)).map(" ".join))
def test_a_field_is_filled_exactly_when_it_has_a_passage(text):
    entry = extract(text)
    for name in ("symptom", "root_cause", "recovery", "mechanism"):
        assert bool(getattr(entry, name)) == (name in entry.passages)


def test_what_a_program_logged_is_a_keyword_and_a_terse_fix_is_no_chat(feed, base):
    told = 'Orders hung. Log said "ledger shard rejected stamp". Ann said "this is all too much".'
    feed("a.json", [{"id": "a", "description": told, "fix": "+1 worker added"}])
    entry = base.entry("a")
    assert (entry.log_keywords, entry.recovery) == (
        ("ledger shard rejected stamp",),
        "+1 worker added",
    )
    assert "Log said" in entry.text and "Ann" not in entry.text
