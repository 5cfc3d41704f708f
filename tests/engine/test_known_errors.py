"""How known errors lead, on a small catalogue of invented messages."""

from datetime import timedelta

import pytest

from faultchain.core.errors import RuleError
from faultchain.core.settings import Settings
from faultchain.engine.pipeline import diagnose
from faultchain.matchers.loader import load_library
from tests.shop import START

pytestmark = pytest.mark.slow

CATALOGUE = """
known_errors:
  - id: till-drawer-jammed
    title: The drawer is jammed
    mechanism: lock_held
    matches: 'drawer (?P<drawer>\\w+) is jammed'
    except: 'drill only'
    means: Drawer {drawer|of the till} does not open, after 3 tries.
    causes: [A coin is stuck.]
    check: Look under {drawer|it}.
    confirm: tillctl show {drawer}
    fix: Take the coin out.
    docs: https://example.com/drawers
  - id: till-no-paper
    title: No paper
    mechanism: limit_reached
    matches: 'roll is used up'
    cleared_by: new roll
    means: It has no paper.
  - id: till-any-jam
    title: Something is jammed
    kind: general
    mechanism: queue_full
    matches: 'is jammed'
    means: Something is stuck.
  - id: till-gave-up
    title: The till gave up
    kind: effect
    mechanism: process_crashed
    matches: 'till gave up'
    means: It stopped.
  - id: till-advice
    title: Advice
    kind: notice
    mechanism: bad_config
    matches: 'oil the hinges'
    means: It is only advice.
  - id: till-vault-shut
    title: The vault is shut
    mechanism: store_not_ready
    matches: ['vault at (?P<peer>\\S+) is shut', 'the vault is shut']
    peer: redis
    means: The vault takes no calls.
"""
ROUTINE = "INFO sold one item"


@pytest.fixture
def explain(tmp_path):
    (tmp_path / "errors.yaml").write_text(CATALOGUE)

    def explain(*messages, seconds=10, extra=""):
        (tmp_path / "more.yaml").write_text(extra)
        times = (START + timedelta(seconds=seconds * n) for n in range(len(messages)))
        lines = (
            f"{time:%Y-%m-%dT%H:%M:%SZ} {text}\n"
            for time, text in zip(times, messages, strict=True)
        )
        (tmp_path / "till.log").write_text("".join(lines))
        rules = [tmp_path / "errors.yaml", tmp_path / "more.yaml"]
        return diagnose([tmp_path / "till.log"], Settings(rules=rules))

    return explain


def answer(diagnosis):
    first = diagnosis.candidates[0]
    return diagnosis.status, first.component, first.mechanism


def test_one_line_is_a_suspect_with_all_its_advice(explain):
    found = explain("ERROR Drawer left is JAMMED")
    first = found.candidates[0]
    assert answer(found) == ("suspected", "till", "lock_held")
    assert "Drawer left does not open, after 3 tries." in found.summary
    assert "Drawer left is JAMMED" in found.summary
    assert first.chain[1].statement == "Drawer left does not open, after 3 tries."
    assert (first.usual_causes, first.docs) == (
        ("A coin is stuck.",),
        "https://example.com/drawers",
    )
    assert (found.next_checks, found.confirm) == (("Look under left.",), "tillctl show left")
    assert "till-drawer-jammed" in found.rules.matched


@pytest.mark.parametrize(
    ("messages", "mechanism"),
    [
        (["ERROR the printer is jammed"], "queue_full"),
        (["ERROR drawer a is jammed (drill only)"], "queue_full"),
        (["ERROR the printer is jammed", "ERROR roll is used up"], "limit_reached"),
        (["ERROR roll is used up", "ERROR drawer a is jammed"], "limit_reached"),
        (["ERROR drawer a is jammed", *["ERROR roll is used up"] * 9], "lock_held"),
        (["ERROR roll is used up", *["FATAL till gave up"] * 9], "limit_reached"),
        (["ERROR roll is used up", "INFO new roll", "ERROR roll is used up"], "limit_reached"),
        (
            [*["ERROR the vault is shut", *[ROUTINE] * 9] * 9, "FATAL till gave up"],
            "process_crashed",
        ),
        (
            ["ERROR dial tcp 10.0.0.9:81: connection refused", "FATAL roll is used up"],
            "limit_reached",
        ),
        (["WARN oil the hinges", "FATAL till gave up"], "process_crashed"),
        (["ERROR roll is used up\nCaused by: a.JamError: drawer a is jammed"], "lock_held"),
        ([*[ROUTINE] * 60, "drawer a is jammed"], "lock_held"),
        ([*[ROUTINE] * 60, *["ERROR a.TillException: roll is used up"] * 30], "limit_reached"),
        (["ERROR roll is used up", *[ROUTINE] * 60, "ERROR the belt is jammed"], "queue_full"),
        ([*["ERROR roll is used up", *[ROUTINE] * 20] * 9, "ERROR it is jammed"], "queue_full"),
        (["INFO started", *[ROUTINE] * 30, "FATAL till gave up"] * 4, "process_crashed"),
    ],
)
def test_the_error_that_explains_leads(explain, messages, mechanism):
    assert answer(explain(*messages)) == ("suspected", "till", mechanism)


@pytest.mark.parametrize(
    "messages",
    [
        ["WARN oil the hinges"],
        ["ERROR roll is used up", "INFO new roll"],
        [*[ROUTINE] * 90, *["ERROR the belt is jammed", *[ROUTINE] * 30] * 8],
        ["WARN the belt is jammed", *[ROUTINE] * 3],
        ["INFO GET /help?q=roll is used up 200", "INFO no roll is used up"],
        ["ERROR the belt is jammed", *[ROUTINE] * 9] * 30,
        ["INFO checked whether anything is jammed"],
        ["ERROR roll is used up", *[ROUTINE] * 60],
        ["ERROR the belt is jammed", *[ROUTINE] * 30] * 9,
        [*[ROUTINE] * 60, "ERROR the belt is jammed", *[ROUTINE] * 60],
    ],
    ids=[
        "notice",
        "cleared",
        "sporadic",
        "retried",
        "mentioned",
        "frequent",
        "routine line",
        "over since start-up",
        "chronic",
        "passing",
    ],
)
def test_what_healthy_logs_hold_raises_no_suspect(explain, messages):
    assert not explain(*messages).status.names_a_cause


def test_a_notice_is_still_explained(explain):
    assert "It is only advice." in explain("WARN oil the hinges").summary


@pytest.mark.parametrize(
    ("message", "peer"),
    [
        ("ERROR vault at safe.shop.svc.cluster.local:81 is shut", "safe"),
        ("ERROR vault at 10.0.0.4:81 is shut", "redis"),
        ("ERROR the vault is shut", "redis"),
    ],
)
def test_an_error_about_a_peer_names_it(explain, message, peer):
    found = explain(message)
    assert answer(found) == ("suspected", peer, "store_not_ready")
    assert f'till logged "{message.removeprefix("ERROR ")}"' in found.summary


def test_an_unknown_error_just_before_a_crash_is_quoted(explain):
    found = explain("could not weigh the coins", "FATAL till gave up", seconds=1)
    assert 'Just before, it logged "could not weigh the coins"' in found.summary
    assert "could not weigh" in found.candidates[0].chain[0].statement


def test_the_telling_phrase_of_a_long_line_is_quoted(explain):
    found = explain(f"ERROR {'lorem ' * 80}roll is used up{' ipsum' * 80}")
    assert "roll is used up" in found.summary


def test_a_known_error_can_be_disabled(explain):
    found = explain("ERROR drawer a is jammed", extra="disable: [till-drawer-jammed]")
    assert answer(found) == ("suspected", "till", "queue_full")


@pytest.mark.parametrize(
    ("line", "is_failure"),
    [
        ("could not weigh the coins", True),
        ("weighing failed: scale 2", True),
        ("done, 0 failed", False),
        ("finished with no error", False),
        ("GET /error/page", False),
        ("error_count=4 retries=failed_only", False),
    ],
)
def test_a_failure_with_no_level_counts_after_a_healthy_time(explain, line, is_failure):
    found = explain(*["sold one item"] * 60, *[line] * 20)
    assert found.status.names_a_cause == is_failure


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (("roll is used up", "roll (is"), "errors.yaml:17: This is not a usable regular"),
        (("roll is used up", "[0-9]+"), "needs some plain text"),
        (("It has no paper", "It lacks {paper}"), "No pattern has a group for the placeholder"),
        (("limit_reached", "limit_reachd"), "Did you mean `limit_reached`"),
        (("till-no-paper", "till-advice"), "already the id of another"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_place(tmp_path, change, problem):
    (tmp_path / "errors.yaml").write_text(CATALOGUE.replace(*change))
    with pytest.raises(RuleError, match=problem):
        load_library([tmp_path])


@pytest.mark.parametrize(
    ("line", "resembles"),
    [("roll used up", True), ("ERROR used the roll", True), ("rolled it", False)],
)
def test_other_words_for_a_known_error_are_a_lead_and_name_no_mechanism(explain, line, resembles):
    found = explain(line)
    assert any("It has no paper." in check for check in found.next_checks) == resembles
    assert [each.mechanism for each in found.candidates] == ["unclassified"] * resembles
