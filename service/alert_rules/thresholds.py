"""Reads a PromQL expression as one measure and one threshold, or says why it is none."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from math import isfinite

import promql_parser as promql

from faultchain.core.times import spell_duration

# An incident's data is seldom longer, and a mean over a part of the range would overstate a burst.
LONGEST_RANGE = timedelta(minutes=30)

_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">=", "==": "==", "!=": "!="}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": pow,
}


class UnsupportedAlertError(Exception):
    """An alert cannot be turned into a rule. The text is the reason."""


@dataclass(frozen=True, slots=True)
class AlertSeries:
    """A metric that an alert selects, with the rate and the sum that it takes of it."""

    name: str
    matchers: tuple[promql.Matcher, ...]
    range: timedelta | None = None
    """Over which its rate is taken. None for a gauge."""
    by: frozenset[str] | None = None
    """The labels that a sum keeps apart. None where nothing is summed."""


@dataclass(frozen=True, slots=True)
class Threshold:
    """`series`, or `series / over`, compared with a number."""

    series: AlertSeries
    over: AlertSeries | None
    comparison: str
    bound: float


@dataclass(frozen=True, slots=True)
class _Term:
    """`factor * series / over + offset`. With no series, it is the number `offset`."""

    series: AlertSeries | None = None
    over: AlertSeries | None = None
    factor: float = 1
    offset: float = 0


def read_threshold(text: str) -> Threshold:
    """Reduces a PromQL expression to a series, or a ratio, compared with a number. Raises
    `UnsupportedAlertError`, with the reason, if it cannot.
    """
    try:
        expression = _unwrapped(promql.parse(text))
    except ValueError as error:
        raise UnsupportedAlertError(f"it is not PromQL ({error})") from None
    if not isinstance(expression, promql.BinaryExpr) or str(expression.op) not in _MIRRORED:
        _term(expression)  # It may have a more telling reason.
        raise UnsupportedAlertError("it has no threshold")
    comparison, (left, right) = str(expression.op), _sides(expression)
    if left.series and right.series:
        if right.factor < 0:
            comparison = _MIRRORED[comparison]
        left, right = _quotient(left, right), _Term(offset=1)
    elif right.series:
        left, right, comparison = right, left, _MIRRORED[comparison]
    if not (left.series and left.factor):
        raise UnsupportedAlertError("it measures no series")
    if not isfinite(bound := (right.offset - left.offset) / left.factor):
        raise UnsupportedAlertError("its threshold is not a finite number")
    comparison = _MIRRORED[comparison] if left.factor < 0 else comparison
    return _checked(Threshold(left.series, left.over, comparison, bound))


def _checked(threshold: Threshold) -> Threshold:
    series, is_floor = threshold.series, threshold.comparison in (">", ">=")
    if series.range and series.range > LONGEST_RANGE and (threshold.bound or not is_floor):
        length = spell_duration(series.range)
        raise UnsupportedAlertError(
            f"it averages over {length}, which an incident's data seldom covers"
        )
    if series.by is not None and not (is_floor or threshold.over):
        raise UnsupportedAlertError(
            "a rule sums for each entity, and a part of a sum is always lower"
        )
    return threshold


def _unwrapped(expression: promql.Expr) -> promql.Expr:
    return _unwrapped(expression.expr) if isinstance(expression, promql.ParenExpr) else expression


def _term(expression: promql.Expr) -> _Term:
    match expression := _unwrapped(expression):
        case promql.NumberLiteral():
            return _Term(offset=expression.val)
        case promql.UnaryExpr():
            return _scaled(_term(expression.expr), -1)
        case promql.VectorSelector():
            return _Term(_series(expression))
        case promql.Call():
            return _rate(expression)
        case promql.AggregateExpr():
            return _sum(expression)
        case promql.BinaryExpr() if str(expression.op) in _ARITHMETIC:
            return _arithmetic(str(expression.op), *_sides(expression))
        case promql.BinaryExpr() if str(expression.op) in _MIRRORED:
            raise UnsupportedAlertError("it has a comparison within another")
        case promql.BinaryExpr():
            raise UnsupportedAlertError(f"it joins expressions with `{expression.op}`")
    raise UnsupportedAlertError("it has a subquery, a bare range or a string")


def _sides(expression: promql.BinaryExpr) -> tuple[_Term, _Term]:
    sides = _term(expression.lhs), _term(expression.rhs)
    if (modifier := expression.modifier) and modifier.return_bool:
        raise UnsupportedAlertError("it uses `bool`")
    if modifier and modifier.matching:
        raise UnsupportedAlertError("it pairs series with `on` or `ignoring`")
    return sides


def _series(selector: promql.VectorSelector) -> AlertSeries:
    if selector.offset or selector.at:
        raise UnsupportedAlertError("it looks at another time, with `offset` or `@`")
    matchers = selector.matchers
    if not selector.name or matchers.or_matchers:
        raise UnsupportedAlertError("it names no one metric")
    return AlertSeries(selector.name, tuple(matchers.matchers))


def _rate(call: promql.Call) -> _Term:
    if (name := call.func.name) not in ("rate", "increase"):
        raise UnsupportedAlertError(f"it uses `{name}()`")
    if not isinstance(samples := _unwrapped(call.args[0]), promql.MatrixSelector):
        raise UnsupportedAlertError("it has a subquery")
    series = replace(_series(samples.vector_selector), range=samples.range)
    return _Term(series, factor=samples.range.total_seconds() if name == "increase" else 1)


def _sum(aggregate: promql.AggregateExpr) -> _Term:
    term, modifier = _term(aggregate.expr), aggregate.modifier
    if str(aggregate.op) != "sum":
        raise UnsupportedAlertError(f"it uses `{aggregate.op}`")
    if modifier and modifier.type == promql.AggModifierType.Without:
        raise UnsupportedAlertError("it sums `without` labels, so those that it keeps are unknown")
    if not term.series or term.over or term.offset or term.series.by is not None:
        raise UnsupportedAlertError("it sums the results of arithmetic or of another sum")
    by = frozenset(modifier.labels if modifier else ())
    return replace(term, series=replace(term.series, by=by))


def _arithmetic(operation: str, left: _Term, right: _Term) -> _Term:
    try:
        if not (left.series or right.series):
            return _Term(offset=float(_ARITHMETIC[operation](left.offset, right.offset)))
        if operation == "/" and not right.series:
            return _scaled(left, 1 / right.offset)
        if operation == "/" and left.series:
            return _quotient(left, right)
    except (ArithmeticError, TypeError):
        raise UnsupportedAlertError("its arithmetic gives no number") from None
    if operation == "-":
        operation, right = "+", _scaled(right, -1)
    term, other = (left, right) if left.series else (right, left)
    if other.series or operation not in ("+", "*"):
        raise UnsupportedAlertError("its arithmetic on series is more than one ratio")
    if operation == "*":
        return _scaled(term, other.offset)
    return replace(term, offset=term.offset + other.offset)


def _scaled(term: _Term, factor: float) -> _Term:
    return replace(term, factor=term.factor * factor, offset=term.offset * factor)


def _quotient(part: _Term, whole: _Term) -> _Term:
    assert part.series
    assert whole.series
    if part.over or whole.over or part.offset or whole.offset or not whole.factor:
        raise UnsupportedAlertError("its arithmetic on series is more than one ratio")
    if part.series.by != whole.series.by:
        raise UnsupportedAlertError("its two sides are summed in different ways")
    if whole.series.range and part.series.range != whole.series.range:
        raise UnsupportedAlertError("its two sides are taken over different times")
    return _Term(part.series, whole.series, part.factor / whole.factor)
