"""A call's arguments, copied so that the call can be made many times, anywhere, without touching the originals."""

from __future__ import annotations

import contextlib
import ctypes
import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from ascsim import _engine
from ascsim._arguments import ArgumentError, as_buffer
from ascsim._overlap import overlap_groups

Key = int | str
Mask = NDArray[np.bool_]
_Memory = list[NDArray[np.uint8]]


@dataclass(frozen=True)
class Effect:
    """What one run did to a tensor. Elements that it overwrote with their old values count as stored."""

    values: NDArray[Any] | None  # None if it stored nothing.
    stored: Mask
    read: Mask


@dataclass(frozen=True)
class _View:
    group: int
    start: int
    size: int
    dtype: str
    is_writable: bool

    def of(self, memory: _Memory) -> NDArray[Any]:
        # Only en_dtypes has hifloat8, and NumPy has no pairs of fp4.
        library = importlib.import_module("en_dtypes") if self.dtype == "hifloat8" else ml_dtypes
        dtype = np.uint8 if self.dtype.startswith("float4") else getattr(library, self.dtype, self.dtype)
        array: NDArray[Any] = memory[self.group][self.start : self.start + self.size].view(dtype)
        array.flags.writeable = self.is_writable
        return array

    def bits(self, memory: _Memory) -> NDArray[Any]:
        array = self.of(memory)
        return array.view(f"u{array.itemsize}")


class Snapshot:
    """Arguments by position or by name. Tensors that share memory still do in every copy. It can be pickled."""

    def __init__(self, arguments: dict[Key, Any]) -> None:
        self.others = dict(arguments)
        self.views: dict[Key, _View] = {}
        dtypes, buffers = {}, {}
        for key, value in arguments.items():
            try:
                if found := as_buffer(value):
                    dtypes[key], buffers[key] = found
            except ArgumentError as error:
                raise error.kind(f"argument {key!r} {error}; {error.hint}") from None

        self.memory: _Memory = []
        for index, group in enumerate(overlap_groups(buffers)):
            self.memory.append(np.empty(group.size, np.uint8))
            ctypes.memmove(self.memory[index].ctypes.data, group.address, group.size)
            for key, offset in group.offsets.items():
                _, size, is_writable = buffers[key]
                self.views[key] = _View(index, offset, size, dtypes[key].name, is_writable)
                self.others[key] = None


class TrialArguments:
    """A snapshot's arguments for one run."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        # The spare byte keeps groups from touching. The checker would copy those elsewhere, out of our sight.
        self._memory = [np.append(group, np.uint8(0))[:-1] for group in snapshot.memory]
        self._read = [np.zeros(group.size, np.uint8) for group in self._memory]
        self._written = [np.zeros(group.size, np.uint8) for group in self._memory]
        self.arguments = snapshot.others | {key: view.of(self._memory) for key, view in snapshot.views.items()}

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Marks the bytes that launches read and write meanwhile."""
        targets = zip(self._memory, self._read, self._written, strict=True)
        coverage = _engine.Coverage(
            [(memory.ctypes.data, memory.size, read.ctypes.data, wrote.ctypes.data) for memory, read, wrote in targets]
        )
        coverage.attach()
        try:
            yield
        finally:
            coverage.detach()

    def effects(self) -> dict[Key, Effect]:
        effects = {}
        for key, view in self._snapshot.views.items():
            stored = (view.bits(self._written) != 0) | (view.bits(self._memory) != view.bits(self._snapshot.memory))
            effects[key] = Effect(view.of(self._memory) if stored.any() else None, stored, view.bits(self._read) != 0)
        return effects
