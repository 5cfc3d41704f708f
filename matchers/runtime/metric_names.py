"""Which series a rule's metric names: `pool*`, or `requests_total{code=~"5..",route!="/up"}`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from faultchain.formats.series_labels import unbraced
from faultchain.matchers.runtime.predicates import like_pattern

_TEST = r"""\s*([\w.]+)\s*(=~|!~|!=|=)\s*(?:"((?:[^"\\]|\\.)*+)"|'([^']*)'|([^,"'{}]*+))\s*"""
_LABELLED = re.compile(rf"(?P<name>[^{{]+)\{{(?P<tests>(?:{_TEST}(?:,|(?=\}})))*+)\s*\}}")


class LabelTest(NamedTuple):
    """One PromQL label matcher, such as `code=~"5.."`."""

    label: str
    pattern: str
    """A regular expression for its whole value."""
    must_match: bool


def label_key(label: str) -> str:
    """A label's name as `unbraced` spells it: in lower case, with `_` for each dot."""
    return label.replace(".", "_").lower()


def parse_metric(text: str) -> tuple[str, list[LabelTest]]:
    """Splits `name{label="value"}` into its name and label tests. Other text is all name."""
    if not (found := _LABELLED.fullmatch(text)):
        return text, []
    tests = []
    for label, way, quoted, single, bare in re.findall(_TEST, found["tests"]):
        value = quoted or single or bare.strip()
        # As in PromQL, a backslash within double quotes is written twice.
        pattern = "^(?:" + value.replace("\\\\", "\\") + ")$"
        pattern = pattern if "~" in way else like_pattern([value])
        tests.append(LabelTest(label_key(label), pattern, way[0] == "="))
    return found["name"].strip(), tests


def picked(wanted: Sequence[str], metrics: pl.Series) -> list[str]:
    """Those of the distinct `metrics` that fit, by their whole text or by name and labels."""
    found = set(metrics.filter(metrics.str.contains(like_pattern(wanted))))
    bare = metrics.str.replace(r"(?s)\s*\{.*", "")
    for name, tests in map(parse_metric, wanted):
        fitting = metrics.filter(bare.str.contains(like_pattern([name])))
        for test in tests:
            labels = [unbraced(metric)[1].get(test.label, "") for metric in fitting]
            values = pl.Series(labels, dtype=pl.String)
            fitting = fitting.filter(values.str.contains(test.pattern) == test.must_match)
        found.update(fitting)
    return sorted(found)
