"""Python values as the attributes of an operator."""

import numbers
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ascsim import _engine
from ascsim._arguments import ArgumentError, float_bits


def _integer(value: Any) -> int:
    number = operator.index(value)
    if not -(2**63) <= number < 2**63:
        raise ArgumentError(ValueError, f"is {number}, which does not fit in int64", "pass a smaller number")
    return number


def _real(value: Any) -> float:
    if isinstance(value, str | bytes) or getattr(value, "ndim", 0) > 0:
        raise TypeError
    bits = float_bits(_engine.Dtype.float32, float(value), "pass a smaller number, or math.inf")
    return _engine.to_double(_engine.Dtype.float32, bits)


def _truth(value: Any) -> bool:
    if not isinstance(value, np.bool_ | numbers.Integral) or value not in (0, 1):
        raise TypeError
    return bool(value)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _list_of(convert: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda values: [convert(value) for value in values]


# By the kind that `OpAttrDef` gives it: how to convert a value, and what to call it.
_KINDS: dict[str, tuple[Callable[[Any], object], str]] = {
    "Int": (_integer, "int"),
    "Float": (_real, "float"),
    "Bool": (_truth, "bool"),
    "String": (_text, "str"),
    "ListInt": (_list_of(_integer), "list[int]"),
    "ListFloat": (_list_of(_real), "list[float]"),
    "ListBool": (_list_of(lambda value: int(_truth(value))), "list[bool]"),
    "ListListInt": (_list_of(_list_of(_integer)), "list[list[int]]"),
}


def python_type(kind: str) -> str:
    return _KINDS[kind][1]


def attribute_value(kind: str, value: Any) -> object:
    """Raises ArgumentError."""
    convert, name = _KINDS[kind]
    try:
        return convert(value)
    except (TypeError, OverflowError):
        raise ArgumentError(
            TypeError, f"has type {type(value).__name__}, and cannot be {name}", f"pass {name}"
        ) from None
