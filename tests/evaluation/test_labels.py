import re

import pytest

from faultchain.core.errors import InputError
from faultchain.evaluation.suite import Cause, Label, read_labels


def test_labels_that_powershell_saved_are_read(tmp_path):
    text = '{"A": {"Component": "café", "RuledOut": [{"Component": "db", "Mechanism": "x"}]}}'
    (tmp_path / "labels.json").write_bytes(text.encode("utf-16"))
    ruled_out = (Cause(component="db", mechanism="x"),)
    assert read_labels(tmp_path) == {"A": Label(component="café", ruled_out=ruled_out)}


def test_notes_are_ignored(tmp_path):
    notes = '"name": "n", "what": "w", "shape": null, "seen_in": [], "seconds": 3'
    (tmp_path / "labels.json").write_text(f'{{"a": {{"component": "x", "where": null, {notes}}}}}')
    assert read_labels(tmp_path) == {"a": Label(component="x")}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"a": {"component": "x"}, "a": {}}', "labels.json: The key `a` is given twice."),
        (b'{"a": {"component": "caf\xe9"}}', "This is not UTF-8 text. Save the file as UTF-8."),
        (b'{"a": {"component": "x"},\n}', "This is not JSON ("),
        (
            b'{"a": {"component": "x", "trigger": {"file": "f", "contain": "y"}}}',
            "labels.json, a, trigger: Unknown key `contain`. Did you mean `contains`?",
        ),
    ],
)
def test_a_slip_in_the_labels_is_named(tmp_path, content, message):
    (tmp_path / "labels.json").write_bytes(content)
    with pytest.raises(InputError, match=re.escape(message)):
        read_labels(tmp_path)
