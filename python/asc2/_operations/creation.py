"""Making tiles, and changing their dtype."""

from __future__ import annotations

import typing
from collections.abc import Iterable
from typing import TypeVar, overload

from asc2._context import builder, error_here
from asc2._dtypes import DataType, int32
from asc2._enums import RoundMode, TensorLocation
from asc2._values import operands as check
from asc2._values.operands import Location
from asc2._values.scalar import Integer, Number, PlainValue
from asc2._values.tile import LocalTensor, as_tile
from asc2._values.tile_base import tile_handle

_T = TypeVar("_T")


def full(shape: Iterable[Integer], value: Number, dtype: DataType | None = None) -> LocalTensor:
    """A tile filled with `value`. The dtype defaults to int32 for an int, float32 for a float, or a scalar's own."""
    code = None if dtype is None else check.dtype_code(dtype)
    return LocalTensor(builder().full(check.shape(shape), check.number(value, "value"), code))


def zeros(shape: Iterable[Integer], dtype: DataType = int32) -> LocalTensor:
    """A tile of zeros. Note that the default dtype is an integer."""
    return full(shape, 0, dtype)


def full_like(input: LocalTensor, value: Number) -> LocalTensor:
    """A tile of the shape and dtype of `input`, filled with `value`."""
    tile_handle(input, "input")
    return full(input.shape, value, input.dtype)


def zeros_like(input: LocalTensor) -> LocalTensor:
    """A tile of zeros with the shape and dtype of `input`."""
    return full_like(input, 0)


def concat(*inputs: LocalTensor) -> LocalTensor:
    """Joins tiles of one dtype along dimension 0."""
    if not inputs:
        raise error_here(TypeError, "concat needs at least one tile in `inputs`")
    return LocalTensor(builder().concat([tile_handle(each, "inputs") for each in inputs]))


def number(value: Number, dtype: DataType) -> PlainValue:
    """A run-time scalar of that dtype."""
    return PlainValue(builder().scalar(check.number(value, "value"), check.dtype_code(dtype)))


@overload
def cast(input: LocalTensor, dtype: DataType, round_mode: RoundMode = ...) -> LocalTensor: ...
@overload
def cast(input: Number, dtype: DataType, round_mode: RoundMode = ...) -> PlainValue: ...
def cast(
    input: LocalTensor | Number, dtype: DataType, round_mode: RoundMode = RoundMode.Default
) -> LocalTensor | PlainValue:
    """Converts a tile or a number. A tile's integers saturate."""
    code = check.dtype_code(dtype)
    if not isinstance(round_mode, RoundMode):
        raise check.wrong_kind("round_mode", "a RoundMode", round_mode)
    if not check.is_number(input):
        return as_tile(input, "input").to(dtype, round_mode)
    if round_mode is not RoundMode.Default:
        raise error_here(RuntimeError, "a round_mode applies to tiles, not to a number")
    return PlainValue(builder().scalar(check.number(input, "input"), code))


def empty(shape: Iterable[Integer], dtype: DataType = int32, location: Location = TensorLocation.Auto) -> LocalTensor:
    """A tile with undefined contents. The checker reports them if they reach a result."""
    return from_asc(LocalTensor(builder().empty(check.shape(shape), check.dtype_code(dtype))), location)


def empty_like(input: LocalTensor, location: Location = TensorLocation.Auto) -> LocalTensor:
    """A tile with undefined contents, and the shape and dtype of `input`."""
    return empty(as_tile(input, "input").shape, input.dtype, location)


def to_asc(asctile_object: _T) -> _T:
    """The object itself: ascsim has no separate low-level tensors, and every tile has `get_value`."""
    return asctile_object


def from_asc(asc_object: _T, location: Location = TensorLocation.Auto) -> _T:
    """The object itself, or a copy if it is a tile in another `location`."""
    if check.memory(location) is None or not isinstance(asc_object, LocalTensor):
        return asc_object
    return typing.cast(_T, asc_object.to(location))


def arange(n: Integer, dtype: DataType = int32) -> LocalTensor:
    """The 1-D tile 0, 1, ..., n - 1. An addition of ascsim's."""
    return LocalTensor(builder().arange(check.extent(n, "n"), check.dtype_code(dtype)))


@overload
def bitcast(input: LocalTensor, dtype: DataType) -> LocalTensor: ...
@overload
def bitcast(input: PlainValue, dtype: DataType) -> PlainValue: ...
def bitcast(input: LocalTensor | PlainValue, dtype: DataType) -> LocalTensor | PlainValue:
    """The same bits as another dtype of the same width; also `tile.view(dtype)`. An addition of ascsim's."""
    if isinstance(input, PlainValue):
        return input.view(dtype)
    return as_tile(input, "input").view(dtype)
