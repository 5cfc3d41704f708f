"""The small parts of the language: durations, names, and conditions on one event."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from faultchain.core.documented import Documented
from faultchain.core.events import RAW_LINE, Signal
from faultchain.core.times import spell_duration, total_seconds

_AMOUNT = re.compile(r"(\d+(?:\.\d+)?) ?(ms|min|sec|[smhd]) ?")
_CAPTURE = re.compile(r"(?<!\\)\(\?P?<(\w+)>")
_NUMBER = r"(\d+(?:\.\d+)?)"
_MULTIPLE = re.compile(rf"{_NUMBER} *(?:(%) *of|[x*\xd7]|times) +(?:its +)?([^ ].*)", re.IGNORECASE)
_PERCENTAGE = re.compile(rf"{_NUMBER} *%")
BASELINE = "baseline"
EACH_SERIES = "*"
# Far beyond any incident, and far below what overflows a time in microseconds.
LONGEST = timedelta(days=3650)


class RulePart(Documented, BaseModel):
    """The base of all that a rule file holds: immutable, and with no unknown keys."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
    )


def parse_duration(value: object) -> timedelta:
    """A text such as `1h30m` as a duration. Raises `ValueError` if it is none, or is over ten
    years.
    """
    if isinstance(value, timedelta):
        return value
    text = "0s" if value == 0 else str(value).strip().lower()
    if not text or _AMOUNT.sub("", text):
        raise ValueError(f"`{value}` is not a duration. Give a unit: 500ms, 30s, 10m, 1h30m or 2d")
    seconds = total_seconds(_AMOUNT.findall(text))
    if seconds > LONGEST.total_seconds():
        raise ValueError(f"`{value}` is longer than ten years. Shorten it")
    return timedelta(seconds=seconds)


def one_or_many(value: object) -> object:
    """A list or a tuple as it is, and any other value as a list of one."""
    return value if isinstance(value, list | tuple) else [value]


def short_form(key: str, accepts: Any) -> BeforeValidator:
    """Lets a bare value stand for `{key: value}`. `accepts` is the type that the schema shows."""
    return BeforeValidator(
        lambda value: value if isinstance(value, dict | RulePart) else {key: value},
        json_schema_input_type=accepts,
    )


def _named(pattern: str, example: str) -> BeforeValidator:
    shape = re.compile(pattern)

    def check(value: object) -> object:
        if not isinstance(value, str) or not shape.fullmatch(value):
            raise ValueError(f"`{value}` cannot be used here. Spell it like `{example}`")
        return value

    return BeforeValidator(
        check, json_schema_input_type=Annotated[str, Field(pattern=f"^{pattern}$")]
    )


Duration = Annotated[timedelta, BeforeValidator(parse_duration, json_schema_input_type=str)]
Id = Annotated[str, _named(r"[a-z0-9][a-z0-9_.-]*", "pool-connection-leak")]
Name = Annotated[str, _named(r"[a-z][a-z0-9_]*", "connection_leak")]
# A JSON path in polars cannot spell a key that has a double quote or a backslash.
FieldName = Annotated[str, _named(r'[^"\\]+', "request_id")]
FieldNames = Annotated[
    tuple[FieldName, ...], BeforeValidator(one_or_many, json_schema_input_type=str | list[str])
]
Scalar = bool | int | float | str
Texts = Annotated[
    tuple[Annotated[str, Field(min_length=1)], ...],
    BeforeValidator(one_or_many, json_schema_input_type=str | list[str]),
]
Scalars = Annotated[
    tuple[Scalar, ...], BeforeValidator(one_or_many, json_schema_input_type=Scalar | list[Scalar])
]


def captures(pattern: str) -> list[str]:
    """The names of a regular expression's groups."""
    return _CAPTURE.findall(pattern)


class Multiple(NamedTuple):
    """A bound such as `90% of max_fds` or `2 x baseline`."""

    factor: float
    of: str


def parse_bound(bound: float | str) -> float | Multiple:
    """A bound as a number or a multiple; `90%` is 0.9. Raises `ValueError` if it is neither."""
    if found := _MULTIPLE.fullmatch(text := str(bound).strip()):
        return Multiple(float(found[1] + "e-2" * bool(found[2])), found[3])
    return float(f"{found[1]}e-2" if (found := _PERCENTAGE.fullmatch(text)) else bound)


def is_percentage(bound: float | str) -> bool:
    """Whether a bound is a bare percentage: `90%`, but not `90% of max`."""
    return bool(_PERCENTAGE.fullmatch(str(bound).strip()))


class Condition(RulePart):
    """Tests of one value, which must all hold. Of a list, any one member will do."""

    equals: Scalars = ()
    """Text exactly, and numbers by value."""
    one_of: Scalars = ()
    """The same as `equals`."""
    contains: Texts = ()
    """A piece of text, in any letter case."""
    like: Texts = ()
    """The whole value in any letter case, with `*` for any text."""
    matches: Texts = ()
    """A regular expression, found anywhere in the value. Its named groups become fields."""
    above: float | str | None = None
    """Like the next three: a number, a level, or a multiple such as `90% of max` or `2 x usual`."""
    at_least: float | str | None = None
    below: float | str | None = None
    at_most: float | str | None = None
    exists: bool | None = None
    not_: "Test | None" = Field(default=None, alias="not")
    """Holds when the inner condition does not, as it does for a missing value."""

    @model_validator(mode="after")
    def _tests_something(self) -> "Condition":
        if all(value in ((), None) for value in self.__dict__.values()):
            raise ValueError("This condition is empty. Give a value, or a test such as `exists`")
        if self.equals and self.one_of:
            raise ValueError("`equals` and `one_of` are the same test. Keep one")
        return self

    @property
    def choices(self) -> tuple[Scalar, ...]:
        """The values that it accepts, whether given as `equals` or as `one_of`."""
        return self.equals or self.one_of

    @property
    def bounds(self) -> dict[str, float | str]:
        """Those of `above`, `at_least`, `below` and `at_most` that are given, by name."""
        names = ("above", "at_least", "below", "at_most")
        return {name: bound for name in names if (bound := getattr(self, name)) is not None}

    @property
    def references(self) -> list[str]:
        """The names that its bounds are multiples of, such as `max` in `90% of max`."""
        found = (_MULTIPLE.fullmatch(str(bound).strip()) for bound in self.bounds.values())
        inner = self.not_.references if self.not_ else []
        return list(dict.fromkeys([*(each[3] for each in found if each), *inner]))

    def __str__(self) -> str:
        tests = [
            f"{_VERBS.get(name, 'is ' + name.replace('_', ' '))} {_spell(value)}"
            for name, value in self.__dict__.items()
            if value not in ((), None) and name != "exists"
        ]
        if self.exists is not None:
            tests.append("exists" if self.exists else "is missing")
        return " and ".join(tests)


_VERBS = {
    "equals": "is",
    "one_of": "is",
    "contains": "contains",
    "matches": "matches",
    "not_": "never",
}


def _spell(value: object) -> str:
    if isinstance(value, tuple):
        return " or ".join(f"`{member}`" for member in value)
    return f"{value:g}" if isinstance(value, float) else str(value)


Test = Annotated[Condition, short_form("equals", Scalar | list[Scalar] | Condition)]


class Quantity(RulePart):
    """Give `metric` or `rate`."""

    metric: Texts = ()
    """A gauge's name, with `*` for any text, and any labels: `pool_size{state="used"}`."""
    rate: "Texts | Selector | None" = None
    """How much a counter grows in a second, or how many records that fit come in one."""

    @model_validator(mode="after")
    def _is_one(self) -> "Quantity":
        if bool(self.metric) == bool(self.rate):
            raise ValueError("Give exactly one of `metric`, for a gauge, and `rate`, for a counter")
        if self.records and (self.records.held or len(self.records.signal) > 1):
            raise ValueError("A rate counts the records of one signal, and cannot have `held`")
        return self

    @property
    def records(self) -> "Selector | None":
        """The selector of the records that a rate counts. None if it measures a metric."""
        return self.rate if isinstance(self.rate, Selector) else None

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the metrics that it reads. Empty if it counts records."""
        return self.rate if isinstance(self.rate, tuple) else self.metric

    @property
    def signal(self) -> Signal:
        """The signal that it reads: metrics, or that of the counted records (by default, logs)."""
        return next(iter(self.records.signal), Signal.LOGS) if self.records else Signal.METRICS

    @property
    def name(self) -> str:
        """The quantity in words, such as "the rate of requests_total"."""
        if not self.records:
            return "the rate of " * bool(self.rate) + " or ".join(self.names)
        tests = [f"{name} {test}" for name, test in self.records.conditions() if name != "signal"]
        noun = " or ".join(self.records.event) or self.signal.replace("logs", "log lines")
        return f"the rate of {noun}" + f" whose {' and '.join(tests)}" * bool(tests)


class Held(Quantity):
    """A measure that met a condition, or kept a trend, for some time."""

    over: Annotated[
        Quantity | None,
        BeforeValidator(lambda value: value, json_schema_input_type=str | list[str] | dict),
    ] = None
    """What to divide it by: another name or other records, or `{metric: …}` or `{rate: …}`."""
    by: FieldNames | None = None
    """Sums the series that agree on these labels, fields or `instance`. `*` sums none."""
    every: Duration | None = None
    """The time over which each rate is taken. By default, a minute."""
    value: Test | None = None
    """A bound may be a multiple: `2 x baseline`, or `90% of` another metric."""
    trend: Literal["rising", "falling"] | None = None
    for_: Duration = Field(timedelta(0), alias="for")

    @model_validator(mode="before")
    @classmethod
    def _over_the_same_kind(cls, keys: Any) -> Any:
        over = keys.get("over") if isinstance(keys, dict) else None
        if over == BASELINE:
            raise ValueError("To compare with the baseline, write `value: {above: 2 x baseline}`")
        if over is None or (isinstance(over, dict) and over.keys() & Quantity.model_fields):
            return keys
        is_rate = "rate" in keys or isinstance(over, dict)
        return keys | {"over": {"rate" if is_rate else "metric": over}}

    @model_validator(mode="after")
    def _tests_something(self) -> "Held":
        if not (self.value or self.trend):
            raise ValueError("Say what held: add `value: {above: 10}`, or `trend: rising`")
        if self.every is not None and self.every < timedelta(seconds=1):
            raise ValueError("`every` must be 1s or more")
        if self.trend and not self.for_:
            raise ValueError("Say for how long it kept its trend: add `for: 10m`")
        if EACH_SERIES in (self.by or ()) and (self.by != (EACH_SERIES,) or self.records):
            raise ValueError("`by: '*'` keeps each series of a metric apart, and stands alone")
        return self

    @property
    def references(self) -> list[str]:
        """What its bounds are multiples of: other metrics, or `baseline`."""
        return self.value.references if self.value else []

    @cached_property
    def limits(self) -> dict[str, Quantity]:
        """The other metrics that its bounds are multiples of."""
        key = "rate" if self.rate else "metric"
        names = (name for name in self.references if name != BASELINE)
        return {name: Quantity.model_validate({key: name}) for name in names}

    @property
    def quantities(self) -> list[Quantity]:
        """All that must be measured: itself, its divisor and its limits."""
        return [self, *filter(None, [self.over]), *self.limits.values()]

    @property
    def is_sum(self) -> bool:
        """Whether series are summed. Without `by`, a rate's are and a gauge's are not."""
        return bool(self.rate) if self.by is None else self.by != (EACH_SERIES,)

    @property
    def is_stepped(self) -> bool:
        """Whether it sums or compares series, which must then be read at the same moments."""
        return bool(self.rate or self.every or self.by is not None or len(self.quantities) > 1)

    @property
    def is_computed(self) -> bool:
        """Whether it is more than a test of each sample, as a rate, a ratio or a trend is."""
        return bool(self.is_stepped or self.trend or self.references)

    @property
    def measure(self) -> str:
        """What is measured, in words, with any divisor: "pool_used over pool_size"."""
        return f"{self.name} over {self.over.name}" if self.over else self.name

    @property
    def subject(self) -> str:
        """The whole condition in words, such as "queue_depth that is above 10"."""
        tests = [f"is {self.trend} steadily"] * bool(self.trend)
        tests += [str(self.value)] * bool(self.value)
        length = f" for {spell_duration(self.for_)}" if self.for_ else ""
        return f"{self.measure.removeprefix('the ')} that {' and '.join(tests)}{length}"


class Selector(RulePart):
    """Which events fit. All that is given must hold."""

    event: Texts = ()
    """Its name, from a detector, from the record itself or from a vocabulary."""
    signal: Annotated[
        tuple[Signal, ...],
        BeforeValidator(one_or_many, json_schema_input_type=Signal | list[Signal]),
    ] = ()
    level: Test | None = None
    """In any spelling. Levels compare in the order debug, info, warning, error, fatal."""
    message: Test | None = None
    raw: Test | None = None
    """The record as it was written, with its time, its level and its JSON."""
    strength: Test | None = None
    entity: Test | None = None
    where: dict[FieldName, Test] = Field(default_factory=dict)
    """Conditions on fields, and on the event's other attributes."""
    held: Held | None = None

    def conditions(self) -> Iterator[tuple[str, Condition]]:
        """Each field with its condition. The cheap ones are first, and captures before uses."""
        if self.signal:
            yield "signal", Condition(equals=tuple(signal.value for signal in self.signal))
        for name in ("level", "strength", "entity", "message"):
            if condition := getattr(self, name):
                yield name, condition
        if self.raw:
            yield RAW_LINE, self.raw
        yield from self.where.items()

    @property
    def counted(self) -> list["Selector"]:
        """The selectors of the records whose rates its `held` takes."""
        return [each.records for each in self.held.quantities if each.records] if self.held else []

    @cached_property
    def fingerprint(self) -> str:
        """A cache key, equal for selectors that pick the same events."""
        return repr([getattr(self, name) for name in Selector.model_fields])

    @property
    def subject(self) -> str:
        """What it picks, for a sentence."""
        if self.held:
            return self.held.subject
        if self.event:
            return " or ".join(self.event)
        return "event whose " + " and ".join(f"{name} {test}" for name, test in self.conditions())
