"""One alert, written as a rule and its tests."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from promql_parser import parse_duration
from pydantic import BaseModel, Field

from faultchain.core.documents import keyword
from faultchain.formats.series_labels import INSTANCE_LABELS
from faultchain.matchers.authoring.rule_files import mechanism_keys
from faultchain.matchers.language.conditions import EACH_SERIES
from faultchain.matchers.language.placeholders import plain, with_placeholders_renamed
from faultchain.matchers.runtime.predicates import EXACT_DIGITS
from faultchain.service.alert_rules.selectors import (
    IDENTIFYING_LABELS,
    LabelMatcher,
    example,
    place_tests,
    select,
)
from faultchain.service.alert_rules.thresholds import (
    AlertSeries,
    Threshold,
    UnsupportedAlertError,
    read_threshold,
)
from faultchain.telemetry.labels import ENTITY_LABELS, PLACE_LABELS

# A threshold is a sign that many causes leave. It names a suspect, and gives way to any other rule.
WEIGHT = 0.4
STEP = "alert"
# Of a test's series: enough to show that it held, and few enough to read.
SAMPLES = 6
# What a test's ratio is taken of.
WHOLE = 100
_SCRAPE = timedelta(seconds=15)
_TESTS = {">": "above", ">=": "at_least", "<": "below", "<=": "at_most", "==": "equals"}
_ACTION = re.compile(r"\{\{-?\s*(.*?)\s*-?\}\}")
_LABEL = re.compile(r"(?:\$labels|\.Labels)\.(\w+)")


class AlertingRule(BaseModel):
    """An entry of a rule group. One that records a series has no `alert`."""

    alert: str | None = None
    expr: str
    for_: str | None = Field(None, alias="for")
    labels: dict[str, str | None] | None = None
    annotations: dict[str, str | None] | None = None

    @property
    def words(self) -> str:
        """The alert's name in snake case: `redis_down` for `RedisDown`."""
        name = re.sub(r"(?<=[A-Z0-9])(?=[A-Z][a-z])", "_", self.alert or "")
        return "_".join(re.findall("[a-z0-9]+", keyword(name)))


@dataclass(frozen=True, slots=True)
class Conversion:
    """The rule and the tests that one Prometheus alert became, ready to write as YAML."""

    rule: Mapping[str, Any]
    tests: Mapping[str, Any]
    notes: Sequence[str]
    """Where the rule is not the alert."""


def convert(alert: AlertingRule, id: str) -> Conversion:
    """Turns an alert into a rule with this id, and tests for it. Raises `UnsupportedAlertError` if
    the alert is more than a plain threshold.
    """
    threshold, length = read_threshold(alert.expr), _duration(alert.for_)
    series, over = threshold.series, threshold.over
    part, whole = select(series), over and select(over)
    held: dict[str, Any] = _quantity(series, part.metric)
    if over and whole:
        if not set(whole.places) <= set(part.places):
            raise UnsupportedAlertError("its two sides are from different places")
        held["over"] = _quantity(over, whole.metric)
    held |= _grouping(threshold)
    if series.range:
        held["every"] = _spelled(series.range)
    held |= {"value": _condition(threshold), "for": _spelled(length)}

    places = list(place_tests(series, part.places))
    where, owner = {}, {}
    for field in ("entity", "instance"):
        if tests := [test for answer, test in places if answer == field]:
            where[field], owner[field] = _place_condition(tests), example(tests)
    step = {"held": held, **({"where": where} if where else {}), "role": "mechanism"}
    examples = [part.example, *([whole.example] if whole else [])]
    cases = _cases(threshold, length, examples, owner)
    rule = {**_heading(alert, id), "steps": {STEP: step}, **_advice(alert)}
    return Conversion(
        rule, {"rule": id, "cases": list(cases)}, list(_notes(series, part.metric, places))
    )


def _duration(text: str | None) -> timedelta:
    # The parser refuses a duration of zero, which Prometheus allows here.
    if not text or re.fullmatch(r"0+(?:ms|[smhdwy])?", text):
        return timedelta(0)
    try:
        return parse_duration(text)
    except ValueError:
        raise UnsupportedAlertError("its `for` is not a duration") from None


def _spelled(length: timedelta) -> str:
    units = ("h", 3_600_000), ("m", 60_000), ("s", 1000), ("ms", 1)
    millis = length // timedelta(milliseconds=1)
    whole = (f"{millis // size}{unit}" for unit, size in units if millis % size == 0)
    return next(whole) if millis else "0s"


def _quantity(series: AlertSeries, metric: str) -> dict[str, Any]:
    return {"rate" if series.range else "metric": metric}


def _grouping(threshold: Threshold) -> dict[str, Any]:
    by = threshold.series.by
    if by is None:
        return {"by": EACH_SERIES} if threshold.series.range else {}
    kept = {"instance" if label in INSTANCE_LABELS else label for label in by}
    return {"by": sorted(kept - (PLACE_LABELS - {"instance"}))}


def _condition(threshold: Threshold) -> dict[str, Any]:
    # A rate or a ratio is rounded before it is compared, so its bound must be too.
    is_computed = threshold.series.range or threshold.over
    bound = _number(threshold.bound, EXACT_DIGITS if is_computed else 15)
    if threshold.comparison == "!=":
        return {"not": {"equals": bound}}
    return {_TESTS[threshold.comparison]: bound}


def _number(value: float, digits: int = 15) -> float:
    rounded = float(f"{value:.{digits}g}")
    return int(rounded) if rounded.is_integer() else rounded


def _place_condition(tests: Sequence[LabelMatcher]) -> dict[str, Any]:
    wanted = [test.whole for test in tests if not test.is_negated]
    unwanted = [test.whole for test in tests if test.is_negated]
    if len(wanted) > 1:
        raise UnsupportedAlertError(
            "several of its labels name the entity, and it can have one name"
        )
    return ({"matches": wanted[0]} if wanted else {}) | (
        {"not": {"matches": unwanted}} if unwanted else {}
    )


def _notes(
    series: AlertSeries, metric: str, places: Sequence[tuple[str, LabelMatcher]]
) -> Iterator[str]:
    for answer, test in places:
        if answer == "entity":
            yield f"The test of `{test.label}` is put to the entity's name."
        elif not answer:
            yield f"`{test.label}` is tested only where a series' name keeps it."
    lost = {each.name for each in series.matchers} & IDENTIFYING_LABELS
    for label in sorted(label for label in lost if f"{label}=" in metric):
        yield f"It needs `{label}` in a series' name, where an export keeps it only if it varies."
    if series.range:
        yield "Its range does not slide, so a short burst that straddles two steps can be missed."
    if series.by is not None and series.by.isdisjoint(ENTITY_LABELS):
        yield "The sum is taken for each entity, and not over all of them."


def _heading(alert: AlertingRule, id: str) -> dict[str, Any]:
    title = alert.words.replace("_", " ").capitalize() or plain(alert.alert or "")
    mechanism = alert.words if alert.words[:1].isalpha() else id.replace("-", "_")
    named = {"id": id, "title": title, **mechanism_keys(mechanism, title)}
    return named | {"weight": WEIGHT, "only_if_new": True}


def _advice(alert: AlertingRule) -> dict[str, Any]:
    annotations = {key: text.strip() for key, text in (alert.annotations or {}).items() if text}
    # What follows a description's first line is mostly a dump of the labels.
    lines = (annotations.get(key, "").partition("\n")[0] for key in ("description", "summary"))
    says = next(filter(None, map(_sentence, lines)), None)
    runbook = annotations.get("runbook_url", annotations.get("runbook", ""))
    docs = {"docs": runbook} if re.fullmatch(r"https?://[^\s{]+", runbook) else {}
    return ({"says": says} if says else {}) | docs


def _sentence(template: str) -> str | None:
    """None if it needs more than labels: the value is in other units, and is cited anyway."""
    pieces = _ACTION.split(template)
    for at, piece in enumerate(pieces):
        if at % 2 == 0:
            pieces[at] = with_placeholders_renamed(piece, lambda name: f"{{{name}}}")
        elif not (label := _LABEL.fullmatch(piece)):
            return None
        elif label[1] in ENTITY_LABELS:
            pieces[at] = "{entity}"
        else:
            pieces[at] = f"{{{STEP}.{label[1].lower()}|unknown}}"
    text = "".join(pieces).strip()
    return text + "." * text[-1:].isalnum()


def _cases(
    threshold: Threshold, length: timedelta, metrics: Sequence[str], owner: Mapping[str, str]
) -> Iterator[dict[str, Any]]:
    bound, way = threshold.bound, threshold.comparison
    beyond = bound + (abs(bound) / 10 or 1) * (-1 if way in ("<", ">=") else 1)
    meets, fails = (bound, beyond) if "=" in way and way != "!=" else (beyond, bound)
    span = length + 2 * (threshold.series.range or _SCRAPE)
    every = max(_SCRAPE, timedelta(seconds=-(-span.total_seconds() // (SAMPLES - 1))))

    def case(name: str, kind: str, value: float, samples: int = SAMPLES) -> dict[str, Any]:
        levels = [value * WHOLE, WHOLE] if threshold.over else [value]
        measured = zip(metrics, (threshold.series, threshold.over), levels, strict=False)
        rows = [
            {"metric": metric, **owner, "every": _spelled(every)}
            | {"values": _values(level, samples, every if series and series.range else None)}
            for metric, series, level in measured
        ]
        return {"name": name, "kind": kind, "metrics": rows}

    yield case("it meets the threshold", "match", meets)
    yield case("it does not meet the threshold", "near_miss", fails)
    if length > _SCRAPE and not threshold.series.range:
        yield case("it does not last", "near_miss", meets, 1)


def _values(level: float, samples: int, counter_step: timedelta | None) -> list[float]:
    if counter_step is None:
        return [_number(level)] * samples
    return [_number(level * counter_step.total_seconds() * n) for n in range(samples)]
