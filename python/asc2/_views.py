"""Tensor arguments that are not contiguous. A kernel may use one only through `strides` that match it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

# A size, or None if only the running kernel knows it; and a stride in elements.
Axis = tuple[int | None, int | None]


class MismatchedView(Exception):
    """Its arguments are a parameter's position, and what the kernel does with it."""


def _merged(axes: Sequence[Axis]) -> list[Axis]:
    """The same elements in as few axes as possible."""
    merged: list[Axis] = []
    for size, stride in axes:
        outer, step = merged[-1] if merged else (None, None)
        if outer is not None and size is not None and stride is not None and step == size * stride:
            merged[-1] = outer * size, stride
        else:
            merged.append((size, stride))
    return merged


def _is_part_of(declared: Sequence[Axis], actual: Sequence[Axis]) -> bool:
    """A pointer's offset may stand for the axes that are left out."""
    left = iter(actual)
    return all(
        any(stride == step and (size or 0) <= (length or 0) for length, step in left) for size, stride in declared
    )


@dataclass(frozen=True)
class View:
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    """In elements."""
    copy: str
    """How to get a contiguous copy."""

    def matches(self, declared: Sequence[Axis]) -> bool:
        declared = [axis for axis in declared if axis[0] != 1]
        actual = [axis for axis in zip(self.shape, self.strides, strict=True) if axis[0] != 1]
        return _is_part_of(declared, actual) or _is_part_of(_merged(declared), _merged(actual))

    def overlaps_itself(self) -> bool:
        reach = 0
        for stride, size in sorted(zip(self.strides, self.shape, strict=True)):
            if size > 1 and stride <= reach:
                return True
            reach += (size - 1) * stride
        return False


def as_view(value: Any) -> tuple[View, Any] | None:
    """The layout of a NumPy or torch view with no negative stride, and a 1-D tensor of all the memory that it spans."""
    torch = sys.modules.get("torch")
    if isinstance(value, np.ndarray) and not value.flags.c_contiguous:
        if any(stride < 0 or stride % value.itemsize for stride in value.strides):
            return None
        view = View(value.shape, tuple(step // value.itemsize for step in value.strides), "np.ascontiguousarray(array)")
    elif torch and isinstance(value, torch.Tensor) and value.layout is torch.strided and not value.is_contiguous():
        view = View(tuple(value.shape), value.stride(), "tensor.contiguous()")
    else:
        return None
    span = 1 + sum((size - 1) * stride for size, stride in zip(view.shape, view.strides, strict=True))
    if isinstance(value, np.ndarray):
        return view, np.lib.stride_tricks.as_strided(value, [span], [value.itemsize])
    if (value.storage_offset() + span) * value.element_size() > value.untyped_storage().nbytes():
        return None  # It is then refused by name, as any other view of freed storage is.
    return view, value.as_strided([span], [1])
