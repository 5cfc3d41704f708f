from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.core.errors import InputError
from faultchain.core.settings import Settings
from faultchain.engine.live.config import Config
from faultchain.engine.live.entities import KnownEntities
from faultchain.engine.live.intake import understand
from faultchain.engine.live.time_phrases import read_when
from faultchain.graph.store import open_graph
from faultchain.telemetry.sources.files import Files

ZONE = ZoneInfo("Asia/Shanghai")
NOW = datetime(2025, 3, 5, 15, 0, tzinfo=ZONE).astimezone(UTC)
ENTITIES = {
    "gateway": {"calls": ["order-service", "payment-service", "payment-server"]},
    "order-service": {"calls": "postgres", "aliases": ["订单"]},
}


@pytest.fixture
def read():
    config = Config(sources={"files": Files(logs={})}, entities=ENTITIES)
    with open_graph(Settings()) as graph:
        yield lambda text, **more: understand(text, KnownEntities(config, graph), NOW, ZONE, **more)


@pytest.mark.parametrize(
    ("question", "entities", "symptom"),
    [
        ("orders have been timing out since 14:00", ["order-service"], "latency"),
        ("订单从14点开始超时", ["order-service"], "latency"),
        ("Gateway returns 502", ["gateway"], "unavailable"),
        ("order-servcie slowed down", ["order-service"], "latency"),
        ("deadlocks between orders and Postgres", ["order-service", "postgres"], "data store"),
        ("[FIRING:1] HighErrorRate job=gateway", ["gateway"], "errors"),
        ("postgres内存很高", ["postgres"], "resources"),
        ("what is up with the gateway?", ["gateway"], "unclear"),
    ],
)
def test_entities_and_symptom(read, question, entities, symptom):
    inquiry = read(question)
    assert ([each.name for each in inquiry.entities], inquiry.symptom) == (entities, symptom)


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("since 14:00", "05 14:00"),
        ("since 2pm", "05 14:00"),
        ("since 2.30 p.m.", "05 14:30"),
        ("since 2:30", "05 14:30"),
        ("since 02:30", "05 02:30"),
        ("since noon", "05 12:00"),
        ("since 23:50", "04 23:50"),
        ("since 06:00 UTC", "05 14:00"),
        ("since 2025-03-05T06:00:00Z", "05 14:00"),
        ("since 2025-03-05T01:00:00-05:00", "05 14:00"),
        ("since 07:00+01:00", "05 14:00"),
        ("at 9:15am", "05 09:15 to 05 09:45"),
        ("at 14:50", "05 14:50"),
        ("at 13:00 for 10 minutes", "05 13:00 to 05 13:10"),
        ("between 13:00 and 13:20", "05 13:00 to 05 13:20"),
        ("13:00-13:20", "05 13:00 to 05 13:20"),
        ("13:00:00-13:30:00", "05 13:00 to 05 13:30"),
        ("from 23:50 to 00:10", "04 23:50 to 05 00:10"),
        ("yesterday from 14:00 to 14:30", "04 14:00 to 04 14:30"),
        ("last night at 11:30", "04 23:30 to 05 00:00"),
        ("for 20 minutes", "05 14:40"),
        ("in the last hour", "05 14:00"),
        ("for half an hour", "05 14:30"),
        ("started 1h 30m ago", "05 13:30"),
        ("take 5 seconds, past 10 min", "05 14:50"),
        ("从14点开始", "05 14:00"),
        ("下午两点半开始", "05 14:30"),
        ("十四点二十五分以来", "05 14:25"),
        ("昨天晚上11点到11点20分", "04 23:00 to 04 23:20"),
        ("3月4日 14:00 至 14:30", "04 14:00 to 04 14:30"),
        ("最近十分钟", "05 14:50"),
        ("一个半小时前", "05 13:30"),
        ("超时半小时了", "05 14:30"),
        ("for 10 minutes and getting worse", "05 14:50"),
        ("for 1 hour and 20 minutes", "05 13:40"),
        ("for an hour and a half", "05 13:30"),
        ("for two and a half hours", "05 12:30"),
        ("twenty five minutes ago", "05 14:35"),
        ("两个多小时了", "05 13:00"),
        ("between 1 and 2pm", "05 13:00 to 05 14:00"),
        ("11-1pm", "05 11:00 to 05 13:00"),
        ("since 14:00 and we restarted it at 14:20", "05 14:00"),
        ("since 14:00, order-service was restarted at 14:20", "05 14:00"),
        ("deployed at 13:50, slow since 14:00", "05 14:00"),
        ("13:50发布,14:00开始超时", "05 14:00"),
        ("down since 14:00, recovered at 14:20", "05 14:00 to 05 14:20"),
        ("14点开始,14点半恢复", "05 14:00 to 05 14:30"),
        ("2025-03-04T23:50:00 to 2025-03-05T00:20:00", "04 23:50 to 05 00:20"),
        ("昨天23:50到今天00:20", "04 23:50 to 05 00:20"),
        ("broke at 14:00 and is still down", "05 14:00"),
        ("14点到现在", "05 14:00"),
        ("the day before yesterday at 14:00", "03 14:00 to 03 14:30"),
        ("2 days ago at 14:00", "03 14:00 to 03 14:30"),
        ("last night at 1am", "05 01:00 to 05 01:30"),
        ("昨天晚上12点", "05 00:00 to 05 00:30"),
        ("昨晚11点到1点", "04 23:00 to 05 01:00"),
        ("两点一刻开始", "05 14:15"),
        ("since 14:00 response time is high on the 2nd replica", "05 14:00"),
        ("昨天还正常,今天14点开始超时", "05 14:00"),
        ("since 14:00, deployed 2 days ago", "05 14:00"),
        ("yesterday, at 14:00, but fine now", "04 14:00 to 04 14:30"),
        ("有一点慢", ""),
        ("hang for 30 seconds on db:5432, 10.0.0.1:80 and cache:11 today", ""),
        ("3/4 of the requests may fail since the deploy", ""),
        ("since 2.4.1 was released", ""),
    ],
)
def test_times(text, period):
    when = read_when(text, NOW, ZONE)
    ends = [f"{time.astimezone(ZONE):%d %H:%M}" for time in (when.start, when.end) if time]
    assert " to ".join(ends) == period


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("since Monday 14:00", "The time 'monday' is not understood."),
        ("since 01/02 14:00", "The time '01/02 14:00' is not understood."),
        ("since Mar 4 14:00", "The time 'mar 4' is not understood."),
        ("since 14:00 CST", "The time 'cst' is not understood."),
        ("since 14:00 SGT", "The time 'sgt' is not understood."),
        ("since 14.00", "The time 'since 14.00' is not understood."),
        ("since 1am Eastern", "The time 'eastern' is not understood."),
        ("since the 4th at 14:00", "The time 'since the 4th' is not understood."),
        ("4号14点", "The time '4号' is not understood."),
        ("since 9 this morning", "The time 'since 9' is not understood."),
        ("since 14h30", "The time 'since 14h30' is not understood."),
        ("since half past 2pm", "The time 'half past 2pm' is not understood."),
        ("since 14:00, yesterday was fine", "It does not say whether 14:00 is on 2025-03-04."),
        ("since 25:00", "It has a date or a time that does not exist."),
        ("since 15:05", "The start, 2025-03-05 07:05:00 UTC, has not come yet."),
        ("yesterday", "It names a day, 2025-03-04, but no time of day."),
        ("for 3 weeks", "It spans more than 7 days."),
    ],
)
def test_a_time_is_never_guessed(text, message):
    with pytest.raises(InputError) as caught:
        read_when(text, NOW, ZONE)
    assert caught.value.problem == message


def test_beijing_time_is_not_read_in_the_configured_zone():
    assert read_when("北京时间14点开始", NOW, UTC) == read_when("since 14:00", NOW, ZONE)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("since 14:00 Tokyo time", "since 05:00"),
        ("since 1am New York time", "since 06:00"),
        ("since 05:00 response time is high", "since 05:00"),
        ("down 2 hours ago for 10 minutes", "from 05:00 to 05:10"),
    ],
)
def test_two_ways_to_say_one_time(text, same):
    assert read_when(text, NOW, UTC) == read_when(same, NOW, UTC)


WORDS = "since to for ago last - : 0 12 99 2025-03-05 t z +8 pm 点 半 分钟 昨天 两 十 hour an days"


@given(st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=12))
def test_any_text_gives_a_period_in_the_past_or_a_message(words):
    try:
        when = read_when("".join(words), NOW, ZONE)
    except InputError:
        return
    assert when.start is None or when.start < (when.end or NOW) <= NOW


def test_a_rounded_start_is_kept_apart_from_the_baseline(read):
    rounded, exact = (read(f"gateway since {time}") for time in ("14:00", "14:00:00"))
    assert (rounded.when.start - rounded.baseline.end).total_seconds() == 300
    assert (exact.when.start - exact.baseline.end).total_seconds() == 1
    assert (NOW - exact.day_before.end).days == 1


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (
            "payments fail",
            "'payments' is ambiguous. Do you mean payment-server or payment-service?"
            " Say so with --entity.",
        ),
        ("postgresdb1 is slow", "It names no known entity. Do you mean postgres? Say so with"),
        ("cart-service cannot reach postgres", "No entity is called 'cart-service'."),
        ("全都很慢", "It names no known entity. There are gateway, order-service, payment-server,"),
        ("x" * 4001, "It is longer than 4,000 characters."),
    ],
)
def test_a_name_is_never_guessed(read, question, message):
    with pytest.raises(InputError) as caught:
        read(question)
    assert str(caught.value).startswith(f"the question: {message}")


def test_the_entity_can_be_given(read):
    assert read("payments fail", entity="payment-server").entities[0].name == "payment-server"


class Scripted:
    name, timeout_s, prompt_tokens = "scripted", 5, 1000

    def __init__(self, reply):
        self.complete = lambda *_: reply


def test_a_model_may_choose_only_a_known_name_and_only_when_none_was_found(read):
    model = Scripted('{"name": "gateway"}')
    assert str(read("网关报错", model=model)).startswith("gateway, as the model read it")
    assert read("订单报错", model=model).entities[0].name == "order-service"
    for invented in ("cdn", "gatewya"):
        with pytest.raises(InputError, match="It names no known entity"):
            read("网关报错", model=Scripted(f'{{"name": "{invented}"}}'))


@pytest.mark.parametrize("calls", ["db, cache", ["db\uff0ccache"], ["db", "cache"]])
def test_names_with_commas_between_are_several(calls):
    config = Config(sources={"files": Files(logs={})}, entities={"orders": {"calls": calls}})
    assert config.entities["orders"].calls == ["db", "cache"]
