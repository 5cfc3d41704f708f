"""The built-in known errors."""

import pytest

from faultchain.core.mechanisms import known_mechanisms
from faultchain.engine.pipeline import diagnose
from faultchain.matchers.authoring.suites import Workspace
from faultchain.matchers.authoring.testing import run_examples
from faultchain.matchers.catalogue import (
    CATALOGUE,
    INDEX,
    built_in_clues,
    built_in_error,
    index_text,
)


def test_the_index_is_current():
    assert INDEX.read_text() == index_text(), "Run: make catalogue"


@pytest.mark.slow
def test_each_example_is_taken_for_its_own_error():
    results = list(run_examples(Workspace.of([CATALOGUE])))
    assert [(each.rule, each.message) for each in results if not each.passed] == []
    assert {each.rule for each in results} == built_in_clues().keys()


def test_each_entry_names_a_known_mechanism_and_says_what_to_do():
    for error in map(built_in_error, built_in_clues()):
        assert error.mechanism in known_mechanisms(), error.id
        assert error.causes and error.check and error.fix, error.id
        assert error.docs or error.id.startswith("general-"), error.id


@pytest.mark.parametrize(
    ("text", "component", "mechanism", "quoted"),
    [
        (
            "http: Accept error: accept4: too many open files",
            "web",
            "file_descriptors_exhausted",
            "",
        ),
        ("dial tcp 10.0.0.5:6379: connect: connection refused", "redis", "connection_refused", ""),
        ("Unable to connect to the server: EOF", "kube-apiserver", "api_unavailable", ""),
        ("pods.go:41 failed to connect to the store", "web", "peer_unreachable", ""),
        (
            'level=error msg="pods is forbidden: User \\"a\\" cannot list resource \\"pods\\""\n'
            "panic: runtime error: invalid memory address or nil pointer dereference\n"
            "[signal SIGSEGV: segmentation violation code=0x1 addr=0x60 pc=0xa1b2c3]",
            "web",
            "permission_denied",
            "cannot list",
        ),
        (
            '{"level": "error", "msg": "request failed", "exc_info": "Traceback (most recent call'
            ' last):\\n  File \\"a.py\\", line 3, in f\\n    fees[zone]\\nKeyError: \'north\'"}',
            "web",
            "application_error",
            "KeyError: 'north'",
        ),
        (
            "Mar  4 09:05:00 lb haproxy[7]: backend shop has no server available!",
            "shop",
            "no_healthy_upstream",
            "has no server available",
        ),
    ],
)
def test_a_paste_is_explained(tmp_path, text, component, mechanism, quoted):
    (tmp_path / "web.log").write_text(text)
    found = diagnose([tmp_path / "web.log"])
    first = found.candidates[0]
    assert (found.status, first.component, first.mechanism) == ("suspected", component, mechanism)
    assert (quoted or text) in found.summary


def test_a_clusters_event_about_a_peer_names_it(tmp_path):
    (tmp_path / "events.txt").write_text(
        "  Warning  FailedCreate  75s  job-controller  Error creating: failed calling webhook"
        ' "pods.example.com": Post "https://guard.policy.svc:443/mutate": connection refused'
    )
    first = diagnose([tmp_path / "events.txt"]).candidates[0]
    assert (first.component, first.mechanism) == ("guard", "admission_webhook_unavailable")
