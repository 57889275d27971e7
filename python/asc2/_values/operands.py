"""Checks the kinds of the language's arguments, and converts between its objects and the builder's."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias, TypeGuard

import ml_dtypes
import numpy as np

from asc2._context import active, builder, error_here
from asc2._dtypes import DataType, from_code, is_torch_dtype
from asc2._enums import TensorLocation
from asc2._values.unusable import usable
from ascsim import _engine

Location: TypeAlias = "TensorLocation | str"
Operand: TypeAlias = "_engine.Value | bool | int | float"


class RunTimeValue:
    """A scalar or a tile: something that has a value only when the kernel runs."""

    # NumPy scalars must leave `np.float32(2) * tile` to the tile.
    __array_ufunc__ = None
    _is_scalar: ClassVar[bool] = False

    def __init__(self, handle: _engine.Value, code: _engine.Dtype) -> None:
        self._handle = handle
        self.dtype: DataType = from_code(code)

    def __bool__(self) -> bool:
        raise error_here(
            TypeError, f"{self!r} has no truth value while the kernel is compiled", "test it in a jit function"
        )

    __hash__ = object.__hash__


def wrong_kind(name: str, wanted: str, value: object, hint: str = "") -> Exception:
    usable(value, name)
    found = repr(value) if isinstance(value, RunTimeValue) or value is None else type(value).__name__
    compilation = active.get()
    for parameter, argument in compilation.arguments.items() if compilation else ():
        if argument is value:
            found += f" (the argument `{parameter}`)"
    return error_here(TypeError, f"`{name}` must be {wanted}, not {found}", hint)


def is_constant_number(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating | np.bool_ | ml_dtypes.bfloat16)


def is_scalar(value: object) -> TypeGuard[RunTimeValue]:
    return isinstance(value, RunTimeValue) and value._is_scalar


def is_number(value: object) -> bool:
    return is_scalar(value) or is_constant_number(value)


def operand(value: Any, name: str) -> Operand:
    """A tile or a number."""
    if isinstance(value, RunTimeValue):
        return value._handle
    if not is_constant_number(value):
        raise wrong_kind(name, "a tile or a number", value)
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, float | np.floating | ml_dtypes.bfloat16):
        return float(value)
    integer = int(value)
    if not -(2**63) <= integer < 2**64:
        raise error_here(ValueError, f"`{name}` is {integer}, which does not fit in 64 bits")
    return integer


def number(value: Any, name: str) -> Operand:
    if not is_number(value):
        raise wrong_kind(name, "a number", value)
    return operand(value, name)


def optional_number(value: Any, name: str) -> Operand | None:
    return None if value is None else number(value, name)


def entries(values: Any, name: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise wrong_kind(name, "a list or a tuple", values)
    return list(values)


def numbers(values: Any, name: str) -> list[Operand]:
    return [number(value, f"{name}[{i}]") for i, value in enumerate(entries(values, name))]


def optional_numbers(values: Any, name: str) -> list[Operand] | None:
    return None if values is None else numbers(values, name)


def integer(value: Any, name: str) -> int:
    """An integer constant."""
    if not isinstance(value, int | np.integer):
        raise wrong_kind(name, "an integer constant", value)
    if abs(operator.index(value)) >= 2**31:
        raise error_here(ValueError, f"`{name}` is {value}, which does not fit in int32")
    return int(value)


def flag(value: Any, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_kind(name, "a bool constant", value)
    return bool(value)


def extent(value: Any, name: str) -> int:
    """An integer constant, or a scalar that becomes one because the launch decides its value."""
    if not is_scalar(value):
        return integer(value, name)
    known = builder().specialise(value._handle)
    if known is None:
        hint = "work it out from integer arguments and block_num() alone, and cut a tile short with real_shape"
        raise error_here(
            TypeError, f"a tile's `{name}` must be known at launch, but this {value.dtype} scalar is not", hint
        )
    return known


def shape(values: Any, name: str = "shape") -> list[int]:
    return [extent(value, f"{name}[{i}]") for i, value in enumerate(entries(values, name))]


def spread(arguments: tuple[Any, ...]) -> list[Any]:
    """The items of `f(1, 2)` or of `f([1, 2])`."""
    return list(arguments[0]) if len(arguments) == 1 and isinstance(arguments[0], Iterable) else list(arguments)


def dtype_code(value: Any, name: str = "dtype") -> _engine.Dtype:
    if is_torch_dtype(value) and (code := _engine.Dtype.__members__.get(str(value).removeprefix("torch."))) is not None:
        return code
    if not isinstance(value, DataType):
        raise wrong_kind(name, "a dtype such as asc2.float16", value)
    return value._code


def memory(location: Any) -> _engine.Memory | None:
    if not isinstance(location, TensorLocation | str):
        raise wrong_kind("location", "a TensorLocation or its name", location)
    name = TensorLocation(location).name
    return None if name == "Auto" else _engine.Memory["FB" if name == "FIX" else name]
