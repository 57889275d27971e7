"""A call's arguments, copied so that the call can be made many times, anywhere, without touching the originals."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from ascsim._arguments import ArgumentError, as_buffer
from ascsim._regions import regions_of

Key = int | str
Outputs = dict[Key, NDArray[Any]]

# Tile sizes change the order of sums, so floats may differ by this much of a tensor's largest value.
_TOLERANCES = {"float16": 4e-3, "bfloat16": 3e-2, "float32": 1e-4, "float64": 1e-10}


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


def _same_bytes(a: NDArray[Any], b: NDArray[Any]) -> bool:
    return np.array_equal(a.view(np.uint8), b.view(np.uint8))


class Snapshot:
    """Arguments by position or by name. Tensors that share memory still do in every copy. It can be pickled."""

    def __init__(self, arguments: dict[Key, Any]) -> None:
        self._arguments = dict(arguments)
        self._views: dict[Key, _View] = {}
        dtypes, buffers = {}, {}
        for key, value in arguments.items():
            try:
                if found := as_buffer(value):
                    dtypes[key], buffers[key] = found
            except ArgumentError as error:
                raise error.kind(f"argument {key!r} {error}; {error.hint}") from None

        self._regions: list[NDArray[np.uint8]] = []
        for index, region in enumerate(regions_of(buffers)):
            self._regions.append(np.empty(region.size, np.uint8))
            ctypes.memmove(self._regions[index].ctypes.data, region.address, region.size)
            for key, offset in region.offsets.items():
                _, size, is_writable = buffers[key]
                self._views[key] = _View(index, offset, size, dtypes[key].name, is_writable)
                self._arguments[key] = None

    def _original(self, key: Key) -> NDArray[Any]:
        return self._views[key].of(self._regions)

    def fresh(self) -> tuple[dict[Key, Any], Outputs]:
        """A new copy of all the arguments, and of those the tensors."""
        regions = [region.copy() for region in self._regions]
        tensors = {key: view.of(regions) for key, view in self._views.items()}
        return self._arguments | tensors, tensors

    def changed(self, tensors: Outputs) -> Outputs:
        """Those of a copy's tensors that are no longer as they were."""
        return {key: tensor for key, tensor in tensors.items() if not _same_bytes(tensor, self._original(key))}

    def difference(self, ours: Outputs, theirs: Outputs, tolerance: float | None) -> str:
        """How two runs' results differ; empty if they agree."""
        for key in ours | theirs:
            a, b = ours.get(key, self._original(key)), theirs.get(key, self._original(key))
            if _same_bytes(a, b):
                continue
            if a.dtype.name in _TOLERANCES:
                allowed = _TOLERANCES[a.dtype.name] if tolerance is None else tolerance
                a, b = a.astype(np.float64), b.astype(np.float64)
                scale = np.abs(b).max(where=np.isfinite(b), initial=0)
                wrong = ~np.isclose(a, b, rtol=0, atol=allowed * scale, equal_nan=True)
            else:
                wrong = a != b
            if wrong.any():
                at = int(wrong.argmax())
                return f"{wrong.sum()} elements of argument {key!r}, first at {at}: {a[at]} against {b[at]}"
        return ""
