"""Keeps the first launch of each distinct kernel: its source, and its memory before and after."""

from __future__ import annotations

import contextlib
import ctypes
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ascsim import _engine
from ascsim._errors import is_trial
from ascsim._export.kernel import source_of
from ascsim._launcher import Launcher
from ascsim._overlap import overlap_groups


@dataclass
class Allocation:
    """The memory of one tensor, or of several that overlap."""

    address: int
    size: int
    before: bytes = b""
    after: bytes = b""

    def read(self) -> bytes:
        return bytes((ctypes.c_char * self.size).from_address(self.address)) if self.size else b""


@dataclass
class Tensor:
    name: str
    dtype: _engine.Dtype
    allocation: int
    offset: int
    size: int


@dataclass
class Scalar:
    dtype: _engine.Dtype
    bits: int


@dataclass
class Launch:
    source: _engine.AscendCSource
    chip: _engine.Chip
    blocks: int
    arguments: list[Tensor | Scalar]
    allocations: list[Allocation]
    signature: _engine.Signature
    written: list[int]
    workspace_bytes: int
    """For each block. If it is not 0, the last argument is the workspace."""

    @property
    def argument_count(self) -> int:
        """Of the kernel's own arguments."""
        return len(self.arguments) - (self.workspace_bytes > 0)


def _lay_out(executable: _engine.Executable, values: list[Any]) -> tuple[list[Tensor | Scalar], list[Allocation]]:
    parameters = [(each.name, each.dtype) for each in _engine.signature_of(executable).parameters]
    groups = overlap_groups({position: value for position, value in enumerate(values) if isinstance(value, tuple)})
    tensors = {
        position: Tensor(*parameters[position], index, offset, values[position][1])
        for index, group in enumerate(groups)
        for position, offset in group.offsets.items()
    }
    arguments = [tensors.get(i) or Scalar(parameters[i][1], value) for i, value in enumerate(values)]
    return arguments, [Allocation(group.address, group.size) for group in groups]


class Recording:
    def __init__(self, for_operators: bool = False) -> None:
        self._for_operators = for_operators
        self.launches: list[Launch] = []
        self.launches_seen = 0
        self._executables: set[_engine.Executable] = set()
        self._texts: set[str] = set()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        outer, Launcher.watcher = Launcher.watcher, self._watch
        try:
            yield
        finally:
            Launcher.watcher = outer

    @contextlib.contextmanager
    def _watch(
        self,
        launcher: Launcher,
        executable: _engine.Executable,
        blocks: int,
        values: list[Any],
        constants: dict[str, Any],
    ) -> Iterator[None]:
        if is_trial.get():
            yield
            return
        self.launches_seen += 1
        name = launcher.name
        if executable in self._executables or (source := source_of(executable, name, constants)).text in self._texts:
            yield
            return
        text = source.text
        # Each generation of chips gets a folder. Some file systems ignore case.
        arch = _engine.current_chip().npu_arch
        taken = {launch.source.entry.lower() for launch in self.launches if launch.chip.npu_arch == arch}
        serials = itertools.count(2)
        while source.entry.lower() in taken:
            source = source_of(executable, f"{name}_{next(serials)}", constants)

        arguments, allocations = _lay_out(executable, values)
        if self._for_operators:  # A project holds no data.
            source, allocations = source_of(executable, source.entry, constants, as_function=True), []
        for allocation in allocations:
            allocation.before = allocation.read()
        yield
        for allocation in allocations:
            after = allocation.read()
            allocation.after = allocation.before if after == allocation.before else after
        self._executables.add(executable)
        self._texts.add(text)
        facts = _engine.signature_of(executable), executable.written, executable.workspace_bytes
        self.launches.append(Launch(source, _engine.current_chip(), blocks, arguments, allocations, *facts))
