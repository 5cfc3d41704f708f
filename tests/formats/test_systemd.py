from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faultchain.core.errors import InputError
from faultchain.formats.systemd import read_units

FILE = "hosts/node-1/kubelet.status.txt"
RUNNING = """\
● nginx.service - A web server
     Loaded: loaded (/lib/systemd/system/nginx.service; enabled; preset: enabled)
     Active: active (running) since Wed 2024-12-25 08:00:00 UTC; 1 week ago
    Process: 10 ExecStartPre=/usr/sbin/nginx -t (code=exited, status=0/SUCCESS)
   Main PID: 11 (nginx)
"""
FAILED = """\
\u00d7 kubelet.service - The node agent
     Loaded: loaded (/lib/systemd/system/kubelet.service; enabled; preset: enabled)
     Active: failed (Result: exit-code) since Wed 2025-01-01 00:00:05 CST; 2min ago
   Main PID: 812 (code=exited, status=255/EXCEPTION)

Dec 31 23:59:58 node-1 kubelet[812]: cannot load the configuration
Jan 01 00:00:05 node-1 systemd[1]: kubelet.service: Failed with result 'exit-code'.
Hint: Some lines were ellipsized, use -l to show in full.
"""


def read(text, encoding="utf-8"):
    return read_units(FILE, text.encode(encoding), timezone="Asia/Shanghai")


def test_a_failed_unit():
    (unit,) = read(FAILED)
    assert (unit.name, unit.load, unit.active, unit.down) == ("kubelet", "loaded", "failed", True)
    assert (unit.result, unit.line) == ("exit-code", 3)
    assert unit.since == datetime(2024, 12, 31, 16, 0, 5, tzinfo=UTC)


def test_a_running_unit_in_utc():
    (unit,) = read(RUNNING)
    assert (unit.sub_state, unit.down) == ("running", False)
    assert unit.since == datetime(2024, 12, 25, 8, tzinfo=UTC)


def test_several_units():
    units = read(f"{RUNNING}\n{FAILED}")
    assert [(unit.name, unit.line) for unit in units] == [("nginx", 3), ("kubelet", 9)]


def test_a_unit_that_keeps_restarting():
    (unit,) = read(FAILED.replace("failed (", "activating (auto-restart) ("))
    assert (unit.sub_state, unit.down) == ("auto-restart", True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FAILED.replace("\n", "\r\n"), "utf-16"),
        (FAILED.replace("\u00d7", "*"), "ascii"),
        (FAILED.replace("failed (", "\x1b[0;1;31mfailed\x1b[0m ("), "utf-8"),
    ],
)
def test_another_spelling_changes_nothing(text, encoding):
    assert read(text, encoding) == read(FAILED)


@pytest.mark.parametrize(
    ("text", "down"),
    [
        ("inactive\n", True),
        ("active\n", False),
        ("Id=kubelet.service\nActiveState=failed\nSubState=failed\n", True),
        ("Unit kubelet.service could not be found.\n", False),
    ],
)
def test_short_answers(text, down):
    (unit,) = read(text)
    assert (unit.name, unit.down) == ("kubelet", down)


def test_other_text_is_refused():
    with pytest.raises(InputError) as error:
        read("ssh: connect to host node-1 port 22: Connection refused")
    assert str(error.value) == (
        f"{FILE}: there is no `Active:` line. "
        "Save the output of `systemctl status UNIT --no-pager --full`."
    )


@given(st.integers(0, len(FAILED)), st.integers(0, 20), st.text("0123456789 :-\nx", max_size=4))
def test_damage_gives_a_unit_or_a_clear_error(at, length, noise):
    with suppress(InputError):
        assert read(FAILED[:at] + noise + FAILED[at + length :])


def test_real_hosts(shared):
    for file in (shared / "cases/kubernetes/bundles").glob("*/hosts/*/*"):
        (unit,) = read_units(file.name, file.read_bytes())
        assert file.name == f"{unit.name}.status.txt"
        assert unit.down == ("Active: inactive" in file.read_text())
