"""A series' label matchers, as a rule says them, with an example that fits.

Labels that say where a series was scraped do not stay in its name: they become its entity or its
instance, or are dropped. A test of one must follow it there.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl
from promql_parser import Matcher, MatchOp

from faultchain.formats.series_labels import INSTANCE_LABELS, braced
from faultchain.matchers.language.validation import pattern_problem
from faultchain.service.alert_rules.thresholds import AlertSeries, UnsupportedAlertError
from faultchain.telemetry.labels import ENTITY_LABELS, PLACE_LABELS, entity_of

# Prometheus makes these for every target, so only their labels say what they are about.
_OF_ANY_TARGET = re.compile(r"up|scrape_\w+")
_ANY_TEXT = (".*", ".+")
# These may say what is measured, as in `health_check{name="DISK_FULL"}`, so they must be there.
IDENTIFYING_LABELS = frozenset({"name", "id", "uid", "image", "endpoint"})
# Each reduces a part of a regular expression to one text that it matches.
_SIMPLIFIED = (
    (r"\(\?[a-z]+\)|(?<![\\\[])\^|(?<!\\)\$", ""),
    (r"\\[dwS]|(?<!\\)\.", "0"),
    (r"\[([^\]^])[^\]]*\]", r"\1"),
    (r"(\w)\{(\d{1,2})(?:,\d*)?\}", lambda found: found[1] * int(found[2])),
    (r"(?<!\\)[*+?](?!:)", ""),
)
_INNER_GROUP = re.compile(r"\((?:\?:)?([^()|]*)[^()]*\)")


@dataclass(frozen=True, slots=True)
class LabelMatcher:
    """A PromQL label matcher, as a regular expression that a value must or must not fit."""

    label: str
    pattern: str
    is_negated: bool

    @classmethod
    def of(cls, matcher: Matcher) -> "LabelMatcher":
        """The test for a parsed matcher. Raises `UnsupportedAlertError` for a bad pattern."""
        is_text = matcher.op in (MatchOp.Equal, MatchOp.NotEqual)
        pattern = pl.escape_regex(matcher.value) if is_text else matcher.value
        if pattern_problem(pattern):
            raise UnsupportedAlertError(f"its pattern for `{matcher.name}` is not usable")
        return cls(matcher.name, pattern, matcher.op in (MatchOp.NotEqual, MatchOp.NotRe))

    @property
    def whole(self) -> str:
        """The pattern anchored at both ends, as Prometheus applies it."""
        return f"^(?:{self.pattern})$"

    def passes(self, value: str) -> bool:
        """Whether a label with this value satisfies the matcher."""
        return bool(pl.Series([value]).str.contains(self.whole).item() != self.is_negated)


@dataclass(frozen=True, slots=True)
class AlertSelection:
    """A PromQL selector as a rule writes it, with the name of a series that fits it."""

    metric: str
    """With the tests of its labels."""
    example: str
    """The name of a series that fits."""
    places: Sequence[LabelMatcher]
    """The tests that only its entity or its instance can answer."""


def select(series: AlertSeries) -> AlertSelection:
    """Rewrites a series' selector for a rule, and sets apart its tests of place labels."""
    written, places, own = [], [], []
    for matcher in series.matchers:
        test = LabelMatcher.of(matcher)
        if test.label in PLACE_LABELS and test.pattern in ("", *_ANY_TEXT):
            continue
        if test.label not in PLACE_LABELS - IDENTIFYING_LABELS:
            written.append(_spelled(matcher))
            own.append(test)
        else:
            # The label stays where it tells two series apart, and must then fit.
            or_none = f"{test.label}=~{_quoted(test.pattern + '|')}"
            written.append(_spelled(matcher) if test.is_negated else or_none)
            places.append(test)
    labels = {test.label: example([t for t in own if t.label == test.label]) for test in own}
    metric = f"{series.name}{{{','.join(written)}}}" if written else series.name
    named = series.name + braced(labels, [label for label in labels if not labels[label]])
    return AlertSelection(metric, named, places)


def place_tests(
    series: AlertSeries, tests: Sequence[LabelMatcher]
) -> Iterator[tuple[str, LabelMatcher]]:
    """Each test with what answers it: `entity`, `instance`, or nothing."""
    is_single = series.by is None or not series.by.isdisjoint(INSTANCE_LABELS)
    for test in tests:
        if test.label in INSTANCE_LABELS:
            if not is_single:
                raise UnsupportedAlertError(f"it picks by `{test.label}` within a sum")
            yield "instance", test
        elif test.label not in ENTITY_LABELS:
            yield "", test
        elif test.is_negated or entity_of({test.label: example([test])}):
            yield "entity", test
        elif _OF_ANY_TARGET.fullmatch(series.name):
            raise UnsupportedAlertError(f"its `{test.label}` is an exporter, which is no entity")


def example(tests: Sequence[LabelMatcher]) -> str:
    """A value that passes all the tests."""
    wanted = (_instance_of(test.pattern) for test in tests if not test.is_negated)
    for value in (*wanted, "example", ""):
        if all(test.passes(value) for test in tests):
            return value
    raise UnsupportedAlertError(f"no value of `{tests[0].label}` was found to test it with")


def _instance_of(pattern: str) -> str:
    for part, text in _SIMPLIFIED:
        pattern = re.sub(part, text, pattern)
    pattern, groups = f"({pattern})", 1
    while groups:
        pattern, groups = _INNER_GROUP.subn(r"\1", pattern)
    return re.sub(r"\\(.)", r"\1", pattern)


def _spelled(matcher: Matcher) -> str:
    ways = (MatchOp.Equal, "="), (MatchOp.NotEqual, "!="), (MatchOp.Re, "=~"), (MatchOp.NotRe, "!~")
    way = next(text for op, text in ways if op == matcher.op)
    return f"{matcher.name}{way}{_quoted(matcher.value)}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
