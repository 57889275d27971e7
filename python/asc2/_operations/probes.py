"""Probes: places where a running kernel shows its values to Python, as numbers and NumPy arrays."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np

from asc2._context import builder, current, error_here
from asc2._dtypes import DataType, float4_e1m2, float4_e2m1, hifloat8, int1
from asc2._values.global_tensor import GlobalAddress, GlobalTensor, TensorShape
from asc2._values.operands import Operand, RunTimeValue
from asc2._values.unusable import Unusable, usable
from ascsim import _engine

Reader: TypeAlias = "Callable[[Stop], Any]"
Elements: TypeAlias = tuple[list[int], bytes]


class Interpolated:
    """An f-string with run-time values in it, which only `print` and `assert` can show."""

    def __init__(self, parts: list[Any]) -> None:
        self.parts = parts

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


@dataclass
class Field:
    """The braces of an f-string around a run-time value."""

    value: Any
    conversion: Callable[[Any], str] | None
    spec: str | Interpolated

    def __str__(self) -> str:
        return str(self.value)


@dataclass
class Stop:
    """One run of a probe."""

    values: list[Elements | None]
    memory: list[Any]
    """The bytes of each argument. They are valid only until the kernel goes on."""
    core: str

    def copy_memory(self) -> None:
        self.memory = list(map(bytes, self.memory))


@dataclass(repr=False)
class Missing:
    """Stands for a variable that has no value to show."""

    reason: str

    def __repr__(self) -> str:
        return f"<{self.reason}>"

    def __format__(self, spec: str) -> str:
        return repr(self)


class Real(float):
    """A float scalar. It is shown with no more digits than its dtype has."""

    def __init__(self, value: np.floating[Any]) -> None:
        self._text = str(value)

    def __repr__(self) -> str:
        return self._text

    __str__ = __repr__


def _numpy_dtype(dtype: DataType) -> np.dtype[Any]:
    if dtype.bitwidth == 4:
        return np.dtype(np.uint8)
    return np.dtype(bool if dtype == int1 else getattr(ml_dtypes, dtype.name, dtype.name))


def _unpack(words: bytes, dtype: DataType) -> np.ndarray[Any, Any]:
    if dtype in (hifloat8, float4_e2m1, float4_e1m2):  # ml_dtypes lacks them.
        return np.array([_engine.to_double(dtype._code, bits) for bits in memoryview(words).cast("q")], np.float32)
    return np.frombuffer(words, np.int64).astype(f"u{dtype.sizeof()}").view(_numpy_dtype(dtype))


def has_run_time_value(value: Any) -> bool:
    if type(value) in (list, tuple):
        return any(map(has_run_time_value, value))
    return isinstance(value, RunTimeValue | GlobalTensor | GlobalAddress | TensorShape | Interpolated)


def formatted(value: Any, spec: str = "") -> str:
    """As `format`, but an array applies the spec to each element."""
    if not spec or not isinstance(value, np.ndarray):
        return format(value, spec)
    numbers = value if value.dtype.kind in "biu" else value.astype(np.float64)

    def element(number: Any) -> str:
        return format(number.item(), spec)

    return np.array2string(numbers, formatter={"all": element})


class Probe:
    """Collects the values that one probe shows."""

    def __init__(self, needs_every_tile: bool = True) -> None:
        self._needs_every_tile = needs_every_tile
        self._shown: list[_engine.Value] = []
        self.is_needed = False
        """Whether a reader has been made of anything that is known only at run time."""

    def add(self, action: Callable[[Stop], str | None], assertion: Operand | None = None) -> None:
        """With `assertion`, the action runs only if that is false, and gives the error's message."""
        probes = current().probes
        builder().probe(len(probes), self._shown, self._needs_every_tile, assertion)
        probes.append(action)

    def reader(self, value: Any) -> Reader:
        """A function that gives what the value is at a stop."""
        if isinstance(value, Unusable):
            if self._needs_every_tile:
                usable(value, "an element")
            return lambda stop: Missing(value.reason)
        if isinstance(value, RunTimeValue):
            return self._scalar_or_tile(value)
        if isinstance(value, GlobalAddress):
            return self._pointer(value)
        if isinstance(value, GlobalTensor):
            return self._tensor(value)
        if isinstance(value, Field):
            return self._field(value)
        if isinstance(value, Interpolated):
            parts = list(map(self.reader, value.parts))
            return lambda stop: "".join(str(part(stop)) for part in parts)
        if type(value) in (list, tuple, TensorShape):
            items, kind = list(map(self.reader, value)), tuple if type(value) is tuple else list
            return lambda stop: kind(item(stop) for item in items)
        if type(value) is dict:
            entries = {key: self.reader(entry) for key, entry in value.items()}
            return lambda stop: {key: entry(stop) for key, entry in entries.items()}
        return lambda stop: value

    def _scalar_or_tile(self, value: RunTimeValue) -> Reader:
        position, dtype = len(self._shown), value.dtype
        self._shown.append(value._handle)
        self.is_needed = True

        def read(stop: Stop) -> Any:
            if (found := stop.values[position]) is None:
                return Missing(f"{value!r} that is optimised away, or on another core")
            shape, elements = found[0], _unpack(found[1], dtype)
            if shape:
                return elements.reshape(shape)
            return Real(elements[0]) if dtype.is_float() else elements[0].item()

        return read

    def _pointer(self, pointer: GlobalAddress) -> Reader:
        offset, dtype = self.reader(pointer._offset), _numpy_dtype(pointer.dtype)
        self.is_needed = True

        def read(stop: Stop) -> Any:
            if (first := offset(stop)) < 0:
                return Missing(f"a pointer to {-first} elements before its argument")
            return np.frombuffer(stop.memory[pointer._parameter], dtype)[first:]

        return read

    def _tensor(self, tensor: GlobalTensor) -> Reader:
        layout = self.reader((tensor._base, tensor.shape, tensor._strides))

        def read(stop: Stop) -> Any:
            elements, shape, strides = layout(stop)
            strides = strides or [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
            reach = all(shape) and 1 + sum((size - 1) * step for size, step in zip(shape, strides, strict=True))
            if isinstance(elements, Missing) or min(*shape, *strides) < 0 or reach > elements.size:
                return Missing(f"a {tensor.dtype}{shape} tensor that reaches outside its argument")
            return np.lib.stride_tricks.as_strided(elements, shape, [step * elements.itemsize for step in strides])

        return read

    def _field(self, field: Field) -> Reader:
        value, spec, convert = (
            self.reader(field.value),
            self.reader(field.spec),
            field.conversion or (lambda same: same),
        )
        if isinstance(field.spec, str):
            dtype = getattr(field.value, "dtype", None)
            try:
                format(convert([] if dtype is None else 0.0 if dtype.is_float() else 0), field.spec)
            except (TypeError, ValueError) as error:
                raise error_here(ValueError, f"the format `{field.spec}` does not suit {field}: {error}") from None
        return lambda stop: formatted(convert(value(stop)), spec(stop))


class Probes:
    """The actions of a kernel's probes, as a launch calls them."""

    def __init__(self, actions: Sequence[Callable[[Stop], str | None]]) -> None:
        self._actions = actions

    def __call__(self, number: int, values: list[Elements | None], memory: list[Any], core: str) -> str:
        return self._actions[number](Stop(values, memory, core)) or ""
