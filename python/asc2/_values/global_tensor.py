"""Pointer arguments, and the tensors that view them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from asc2._context import builder, current, error_here
from asc2._dtypes import DataType, int64
from asc2._values import operands as check
from asc2._values.scalar import Integer, PlainValue, as_int32
from asc2._views import MismatchedView
from ascsim import _engine


def _index(value: object, name: str) -> Integer:
    if not isinstance(value, PlainValue):
        return check.integer(value, name)
    if not value.dtype.is_int():
        raise check.wrong_kind(name, "an integer", value)
    return value


def _dimension(value: object, name: str) -> Integer:
    extent = _index(value, name)
    return as_int32(extent, f"a tensor's {name}") if isinstance(extent, PlainValue) else extent


class GlobalAddress:
    """A pointer into global memory: what a tensor argument is inside a kernel. `ptr + n` is n elements further on."""

    def __init__(self, parameter: int, dtype: DataType, offset: Integer = 0) -> None:
        self._parameter = parameter
        self._offset = offset
        self.dtype = dtype

    def __add__(self, elements: Integer) -> GlobalAddress:
        offset = _index(elements, "offset")
        if isinstance(self._offset, PlainValue) or self._offset != 0:
            # A sum of offsets must not wrap where each one alone would not.
            first, second = (n.cast(int64) if isinstance(n, PlainValue) else n for n in (self._offset, offset))
            offset = first + second
        return GlobalAddress(self._parameter, self.dtype, offset)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, GlobalAddress) and other is not self:
            message = "`==` of two pointers would compare the Python objects, not the addresses"
            raise error_here(TypeError, message, "compare them on the host, and pass the result")
        return other is self

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"GlobalAddress({self.dtype})"


class TensorShape:
    """The dimensions of a global tensor: an int where it was given a constant, otherwise an int32 scalar."""

    def __init__(self, dimensions: list[Integer]) -> None:
        self._dimensions = dimensions

    def __len__(self) -> int:
        return len(self._dimensions)

    def __iter__(self) -> Iterator[Integer]:
        return iter(self._dimensions)

    def __getitem__(self, axis: int) -> Integer:
        if not -len(self) <= check.integer(axis, "index") < len(self):
            raise error_here(IndexError, f"index {axis} is out of range for a shape of rank {len(self)}")
        return self._dimensions[axis]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, TensorShape | list | tuple) and other is not self:
            message = "`==` of a global tensor's shape would compare the Python objects, not the dimensions"
            raise error_here(TypeError, message, "compare each dimension, as in x.shape[0] == y.shape[0]")
        return other is self

    __hash__ = object.__hash__

    def is_dynamic_dim(self, axis: int) -> bool:
        """Whether that dimension is a run-time scalar."""
        return isinstance(self[axis], PlainValue)

    def is_static(self) -> bool:
        """Whether every dimension is a constant."""
        return not any(isinstance(extent, PlainValue) for extent in self)

    def __repr__(self) -> str:
        return repr(self._dimensions)


class GlobalTensor:
    """A view of global memory, made by `global_tensor`."""

    def __init__(self, base: GlobalAddress, shape: TensorShape, strides: list[Integer], l2_cache: bool) -> None:
        start, steps = check.number(base._offset, "base"), check.numbers(strides, "strides")
        self._handle = _engine.GlobalTensor(base._parameter, start, check.numbers(shape, "shape"), steps, not l2_cache)
        self._base = base
        self._strides = strides
        self.dtype = base.dtype
        self.shape = shape
        self.rank = len(shape)

    def __repr__(self) -> str:
        return f"GlobalTensor({self.dtype}, {self.shape})"


def _strides(strides: Iterable[Integer], rank: int) -> list[Integer]:
    steps = [_index(step, f"strides[{i}]") for i, step in enumerate(check.entries(strides, "strides"))]
    if len(steps) != rank or any(isinstance(step, int) and step < 0 for step in steps):
        raise error_here(ValueError, f"`strides` needs {rank} entries, one for each dimension, and no negative one")
    return steps


def _match_view(parameter: int, dimensions: list[Integer], strides: list[Integer]) -> None:
    """The values that are compared become constants of the kernel."""
    compilation = current()
    shape, steps = (
        [builder().specialise(each._handle) if isinstance(each, PlainValue) else each for each in numbers]
        for numbers in (dimensions, strides)
    )
    if not steps or not compilation.views[parameter].matches(list(zip(shape, steps, strict=True))):
        layout = f"with the shape {shape} and the strides {steps}".replace("None", "?") if steps else "as row-major"
        raise MismatchedView(parameter, f"line {compilation.where.line} views it {layout}")
    compilation.matched_views.add(parameter)


def global_tensor(
    base: GlobalAddress, shape: Iterable[Integer], l2_cache: bool = True, *, strides: Iterable[Integer] | None = None
) -> GlobalTensor:
    """Views the memory at `base` as a tensor. Copies are clipped at the edges of this `shape`.

    With `l2_cache=False` its copies bypass L2, which suits data that is read once. It is row-major unless it has
    `strides`, in elements; those are an addition of ascsim's.
    """
    compilation = current()
    if not isinstance(base, GlobalAddress):
        raise check.wrong_kind("base", "a pointer (GlobalAddress)", base, "pass an array or a tensor of rank 1 or more")
    dimensions = [_dimension(extent, f"shape[{i}]") for i, extent in enumerate(check.entries(shape, "shape"))]
    if not dimensions or any(isinstance(extent, int) and extent < 0 for extent in dimensions):
        raise error_here(
            RuntimeError, f"a tensor's shape needs at least one dimension, and no negative one: {dimensions}"
        )
    steps = [] if strides is None else _strides(strides, len(dimensions))
    if base._parameter in compilation.views:
        _match_view(base._parameter, dimensions, steps)
    return GlobalTensor(base, TensorShape(dimensions), steps, check.flag(l2_cache, "l2_cache"))


def tensor_handle(value: object, name: str) -> _engine.GlobalTensor:
    if not isinstance(value, GlobalTensor):
        hint = "view it with asc2.global_tensor(pointer, shape)" if isinstance(value, GlobalAddress) else ""
        raise check.wrong_kind(name, "a GlobalTensor", value, hint)
    return value._handle
