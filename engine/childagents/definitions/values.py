"""Converts values: to a declared type on the way in, and to what a tool, a server or a file takes on the way out."""

from collections.abc import Callable, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from ..powerfx import Dynamic, ErrorValue, Option, convert
from .input_types import DATA_TYPES, NOT_CONVERTIBLE, input_type
from .inputs import Input, Output, Shape
from .scope import type_of


def conform(typed: Input | Output | Shape, value: Any) -> Any:
    """The value as the declared type. Raises ValueError, which never quotes the value, if it is not one."""
    if isinstance(value, Dynamic) and typed.type != "any":
        value = value.value
    if value is None:
        return None
    if isinstance(value, list) and isinstance(typed, Input) and typed.many:
        return [conform(typed, each) for each in items_of(value)]
    try:
        converted = input_type(typed.type).held_as.convert(value)
        if typed.fields and typed.type in DATA_TYPES:
            converted = convert(converted, type_of(typed))
        if isinstance(converted, ErrorValue):
            raise ValueError
    except NOT_CONVERTIBLE:
        raise ValueError(f"expected {typed.type}, found {type(value).__name__}") from None
    return converted


def items_of(rows: list[Any]) -> list[Any]:
    """A formula holds a list as a table with the one column `Value`."""
    return [row["Value"] if isinstance(row, dict) and row.keys() == {"Value"} else row for row in rows]


def for_tool(value: Any) -> Any:
    """A variable's value with the formula engine's own wrappers taken off."""
    return _each_scalar(value, _unwrapped)


def with_decimals(value: Any) -> Any:
    """JSON data with every number as a Decimal."""
    return _each_scalar(value, _decimal)


def plain(value: Any) -> Any:
    """As a YAML file holds it: numbers are Decimal, dates and times ISO 8601 text, and durations seconds."""
    return _each_scalar(for_tool(value), _plain)


def as_json(value: Any) -> Any:
    """Like `plain`, with numbers as int or float. One that a float would round becomes text."""
    return _each_scalar(for_tool(value), _json)


def _each_scalar(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, str):
        return value
    # Asking whether something is a `Mapping` is slow, and most other values are numbers.
    if type(value) is Decimal:
        return change(value)
    if isinstance(value, Mapping):
        return {str(name): _each_scalar(item, change) for name, item in value.items()}
    # Not `isinstance`, since some scalars of the formula engine are named tuples.
    if isinstance(value, list) or type(value) is tuple:
        return [_each_scalar(item, change) for item in value]
    return change(value)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, Option):
        return value.label
    return value.value if isinstance(value, Dynamic) else value


def _decimal(value: Any) -> Any:
    return Decimal(str(value)) if isinstance(value, int | float) and not isinstance(value, bool) else value


def _plain(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return Decimal(str(value.total_seconds()).removesuffix(".0"))
    return _decimal(value) if value is None or isinstance(value, int | float | Decimal) else str(value)


def _json(value: Any) -> Any:
    if isinstance(value, int | float) or not isinstance(value := _plain(value), Decimal):
        return value
    if value == value.to_integral_value() and -(2**63) <= value < 2**64:
        return int(value)
    return float(value) if Decimal(str(float(value))) == value else str(value)
