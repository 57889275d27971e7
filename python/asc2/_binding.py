"""Binds a launch's arguments to a kernel's parameters, and makes the key under which its code is cached."""

from __future__ import annotations

import collections
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from asc2._context import error_at
from asc2._dtypes import DataType, is_torch_dtype
from asc2._syntax.function import Function
from asc2._values.constants import ConstExpr
from asc2._views import View, as_view
from ascsim import _engine
from ascsim._arguments import ArgumentError, Buffer, as_buffer, as_number, float_bits
from ascsim._engine import Dtype

_INT32 = Dtype.int32
_INT32_RANGE = range(-(2**31), 2**31)
_CONSTANT_KINDS = frozenset({ConstExpr, DataType, type(None)})
_COLLECTIONS = (list, tuple, set, frozenset, collections.deque)


@dataclass(slots=True)
class Arguments:
    """A launch's arguments. The run-time ones are in the order of their parameters."""

    constants: dict[str, Any]
    originals: list[Any]
    dtypes: list[_engine.Dtype]
    values: list[Any]
    """A scalar's bits, or a tensor's buffer."""
    key: tuple[Any, ...]
    views: dict[int, View]
    """The tensors that are not contiguous, by position."""


class Drained(tuple[Any, ...]):
    """The items of an iterator that was passed as a constant. Each compilation gets a new iterator over them."""

    __slots__ = ()


def _has_default_equality(kind: Any) -> bool:
    return kind.__eq__ is object.__eq__


def freeze(value: Any) -> object:
    """A key that differs whenever a kernel could tell two constants apart: 1, 1.0 and True all do.

    An object that is equal only to itself stands for itself; the guards watch what it holds.
    """
    kind = type(value)
    if kind is int or kind is str or value is None:
        return value
    if kind is bool or kind is float or kind is DataType:
        return kind, repr(value)
    if kind is list or kind is tuple:
        return kind, *map(freeze, value)
    is_hashable = kind.__hash__ is not None
    if (is_hashable and _has_default_equality(kind)) or isinstance(value, Enum | type):
        return kind, id(value)
    if isinstance(value, _COLLECTIONS):
        contents = freeze(list(value))
    elif isinstance(value, dict):
        contents = freeze(list(value.items()))
    elif isinstance(value, np.ndarray | np.generic):
        contents = value.dtype, value.shape, value.tobytes()
    elif isinstance(value, float | complex | bytearray | slice):
        contents = repr(value)
    else:
        contents = value if is_hashable else None
    has_attributes = hasattr(value, "__dict__") or hasattr(kind, "__slots__")
    return kind, contents, freeze(object.__getstate__(value)) if has_attributes else None


def _scalar(value: Any) -> tuple[Dtype, int]:
    """The dtype and bits of a scalar argument."""
    typed = as_number(value)
    if typed is not None:
        dtype, number = typed
        if isinstance(number, float):
            return dtype, _engine.from_double(dtype, number)
        return dtype, (number + 2**63) % 2**64 - 2**63
    if isinstance(value, bool):
        return Dtype.int8, int(value)
    if isinstance(value, float):
        return Dtype.float32, float_bits(Dtype.float32, value, "pass it as a numpy.float64")
    if not isinstance(value, int):
        hint = "pass a tensor or a number, or annotate the parameter with asc2.ConstExpr"
        raise ArgumentError(TypeError, f"has type {type(value).__name__}, which a kernel cannot take at run time", hint)
    if int(value) not in _INT32_RANGE:
        raise ArgumentError(ValueError, f"is {value}, which does not fit in int32", "pass it as a numpy.int64")
    return Dtype.int32, int(value)


def _tensor(value: Any, position: int, views: dict[int, View]) -> tuple[Dtype, Buffer] | None:
    try:
        return as_buffer(value)
    except ArgumentError:
        if (found := as_view(value)) is None:
            raise
    views[position], memory = found
    return as_buffer(memory)


def _constant(value: Any, wanted: Any) -> tuple[Any, Any]:
    """A constant argument and its key."""
    value = value.value if isinstance(value, ConstExpr) else value
    if wanted is not None and not isinstance(value, wanted):
        name = getattr(wanted, "__name__", wanted)
        problem = f"has type {type(value).__name__}, but is annotated ConstExpr[{name}]"
        raise ArgumentError(RuntimeError, problem, f"convert it to {name}")
    if type(value) is int:
        return value, value
    if isinstance(value, Iterator):
        value = Drained(value)
    try:
        return value, freeze(value)
    except RecursionError:  # It contains itself.
        return value, (object, id(value))


def caller_location() -> _engine.SourceLocation:
    """The nearest line outside this package."""
    frame = sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__package__") in ("asc2", "ascsim"):
        frame = frame.f_back
    return _engine.SourceLocation(frame.f_code.co_filename, frame.f_lineno)


def bind(function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments:
    constant_types = function.constant_types
    if kwargs or len(args) != len(constant_types) or not function.is_positional:
        try:
            args = tuple(function.bind(args, kwargs).values())
        except TypeError as error:
            message = f"{function.fn.__name__}{function.signature}: {error}"
            raise error_at(caller_location(), TypeError, message) from None

    constants, originals, dtypes = {}, [], []
    values: list[Any] = []
    key: list[object] = []
    views: dict[int, View] = {}
    for (name, constant_type), value in zip(constant_types.items(), args, strict=True):
        kind = type(value)
        try:
            if (
                constant_type is not None
                or kind in _CONSTANT_KINDS
                or (kind.__name__ == "dtype" and is_torch_dtype(value))
            ):
                constants[name], frozen = _constant(value, constant_type)
                key.append((frozen,))
                continue
            originals.append(value)
            if kind is int and value in _INT32_RANGE:
                dtype = _INT32
            else:
                dtype, value = _tensor(value, len(values), views) or _scalar(value)
        except ArgumentError as error:
            message = f"`{name}` of {function.fn.__name__} {error}"
            raise error_at(caller_location(), error.kind, message, error.hint) from None
        dtypes.append(dtype)
        values.append(value)
        # An enum member hashes slowly. The sign tells a scalar from a pointer.
        key.append(id(dtype) if type(value) is int else -id(dtype))
    if views:
        key += views.items()
    return Arguments(constants, originals, dtypes, values, tuple(key), views)
