"""A call's arguments, copied so that the call can be made many times, anywhere, without touching the originals."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from ascsim._arguments import ArgumentError, as_buffer

Key = int | str


@dataclass(frozen=True)
class _View:
    region: int
    start: int
    size: int
    dtype: str
    is_writable: bool

    def of(self, regions: list[NDArray[np.uint8]]) -> NDArray[Any]:
        dtype = getattr(ml_dtypes, self.dtype, self.dtype)
        array: NDArray[Any] = regions[self.region][self.start : self.start + self.size].view(dtype)
        array.flags.writeable = self.is_writable
        return array


class Snapshot:
    """Arguments by position or by name. Tensors that share memory still do in every copy. It can be pickled."""

    def __init__(self, arguments: dict[Key, Any]) -> None:
        self._arguments = dict(arguments)
        self._views: dict[Key, _View] = {}
        tensors = []
        for key, value in arguments.items():
            try:
                if found := as_buffer(value):
                    tensors.append((*found[1], found[0].name, key))
            except ArgumentError as error:
                raise error.kind(f"argument {key!r} {error}; {error.hint}") from None

        bounds: list[list[int]] = []
        for address, size, is_writable, dtype, key in sorted(tensors, key=lambda tensor: tensor[0]):
            if not bounds or address >= bounds[-1][1]:
                bounds.append([address, address])
            bounds[-1][1] = max(bounds[-1][1], address + size)
            self._views[key] = _View(len(bounds) - 1, address - bounds[-1][0], size, dtype, is_writable)
            self._arguments[key] = None
        self._regions = [np.empty(end - start, np.uint8) for start, end in bounds]
        for region, (start, _) in zip(self._regions, bounds, strict=True):
            ctypes.memmove(region.ctypes.data, start, region.size)

    def original(self, key: Key) -> NDArray[Any]:
        """That tensor as it was, flat."""
        return self._views[key].of(self._regions)

    def fresh(self) -> tuple[dict[Key, Any], dict[Key, NDArray[Any]]]:
        """A new copy of all the arguments, and of those the tensors."""
        regions = [region.copy() for region in self._regions]
        tensors = {key: view.of(regions) for key, view in self._views.items()}
        return self._arguments | tensors, tensors
