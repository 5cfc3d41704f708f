import json

import pytest
import yaml

from benchmarks.accuracy_floors import FLOORS, LIMITS, breaches, main
from tests.shop import Shop

pytestmark = pytest.mark.slow

LIMITED = {"shop": {"least_right": 3, "most_wrong_proofs": 1}}


@pytest.mark.parametrize(
    ("right", "wrong_proofs", "broken"),
    [
        (3, 1, []),
        (4, 0, []),
        (2, 1, ["shop: 2 right, where at least 3 are expected."]),
        (3, 2, ["shop: 2 wrong proofs, where at most 1 are expected."]),
    ],
)
def test_only_a_worse_count_breaks_a_limit(right, wrong_proofs, broken):
    measured = {"shop": {"least_right": right, "most_wrong_proofs": wrong_proofs}, "new": {}}
    assert list(breaches(measured, LIMITED)) == broken


def test_a_suite_cannot_pass_by_going_missing():
    assert list(breaches({}, LIMITED)) == ["shop: it has floors, and was not run."]


def test_every_recorded_suite_has_every_limit():
    assert {tuple(each) for each in yaml.safe_load(FLOORS.read_text()).values()} == {tuple(LIMITS)}


def test_recorded_counts_hold_until_an_answer_gets_worse(tmp_path, capsys):
    Shop("slow", "cart").write(tmp_path / "shop/bundles/a")
    labels = tmp_path / "shop/labels.json"
    arguments = [str(labels.parent), "--floors", str(tmp_path / "floors.yaml")]
    labels.write_text(json.dumps({"a": {"component": "cart"}}))
    assert (main([*arguments, "--record"]), main(arguments)) == (0, 0)
    labels.write_text(json.dumps({"a": {"component": "web"}}))
    assert main(arguments) == 1
    assert "shop: 0 right, where at least 1 are expected." in capsys.readouterr().out
