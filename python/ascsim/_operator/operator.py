"""An operator project as a Python callable."""

import math
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ascsim import _engine
from ascsim._arguments import mark_written
from ascsim._errors import DeviceWarning
from ascsim._operator.binding import Bound, Interface
from ascsim._operator.host import build_host
from ascsim._operator.kernel import build_kernel
from ascsim._operator.project import snake_case
from ascsim._operator.snapshot import Snapshot


@dataclass(frozen=True)
class Tiling:
    """What the tiling function decides for a call. All is zero or empty if no output has an element."""

    key: int
    blocks: int
    workspace_bytes: int
    """As the host set it, so with the system's part."""
    data: bytes


def choose_type(name: str | None, types: Iterable[str]) -> str:
    """`name` may also be spelt as the entry is. Raises ValueError."""
    types = sorted(set(types))
    found = [each for each in types if name in (None, each, snake_case(each))]
    if len(found) == 1:
        return found[0]
    problem = "has several operators" if name is None and found else f"has no operator {name or 'at all'}"
    raise ValueError(_engine.printable(f"the project {problem}; pass name= as one of: {', '.join(types) or 'none'}"))


class _OnChip:
    """The host code and the kernels that have been built for one chip."""

    def __init__(self, snapshot: Snapshot, name: str | None, chip: _engine.Chip) -> None:
        self._snapshot, self._npu_arch = snapshot, chip.npu_arch
        host = build_host(snapshot.on_disk(), chip.npu_arch)
        is_left_out = host.errors and name is not None and name not in (*host.types, *map(snake_case, host.types))
        self.interface = Interface(host.definition(str(name) if is_left_out else choose_type(name, host.types), chip))
        if host.errors:
            message = f"{self.interface.type} is loaded without the host code that does not build:\n{host.errors}"
            warnings.warn(message, DeviceWarning, stacklevel=5)
        self._kernels: dict[str, _engine.KernelVariant] = {}

    def kernel(self, variant: str) -> _engine.KernelVariant:
        if variant not in self._kernels:
            built = build_kernel(self._snapshot, self.interface.definition, self._npu_arch, variant)
            self._kernels[variant] = _engine.KernelVariant(self.interface.definition, *built)
        return self._kernels[variant]


class Operator:
    """Call it with its inputs in order and its attributes by name. It returns its outputs."""

    def __init__(self, snapshot: Snapshot, name: str | None) -> None:
        self._snapshot = snapshot
        self._chips: dict[str, _OnChip] = {}
        self._name = name
        self._name = self._on_chip().interface.type

    def __reduce__(self) -> tuple[Any, ...]:
        return Operator, (self._snapshot, self._name)

    @property
    def name(self) -> str:
        """Its type, as `OP_ADD` has it."""
        return self.interface.type

    @property
    def interface(self) -> Interface:
        return self._on_chip().interface

    def __repr__(self) -> str:
        return _engine.printable(f"{self.interface}\n{self.interface.definition.signatures()}")

    def _on_chip(self) -> _OnChip:
        chip = _engine.current_chip_name()
        if chip not in self._chips:
            self._chips[chip] = _OnChip(self._snapshot, self._name, _engine.find_chip(chip))
        return self._chips[chip]

    def with_flags(self, flags: Iterable[str]) -> "Operator":
        """The same operator, with more flags for its host code and its kernel."""
        words = list(flags)
        project = self._snapshot.project.with_flags(words, words)
        return Operator(Snapshot(project, self._snapshot.files), self._name)

    def tiling(self, /, *inputs: Any, out: Any = None, **attributes: Any) -> Tiling:
        """Runs the host code for that call. No kernel is built or run."""
        call = self.interface.bind(inputs, out, attributes).call
        call.plan()
        return Tiling(call.key, call.blocks, call.workspace_bytes, call.data)

    def __call__(self, /, *inputs: Any, out: Any = None, **attributes: Any) -> Any:
        """None stands for an absent input. `out` gives the outputs, in a tuple if there are several."""
        on_chip = self._on_chip()
        bound = on_chip.interface.bind(inputs, out, attributes)
        variant = bound.call.plan()
        on_chip.interface.make_outputs(bound)
        if variant is not None:
            caller = sys._getframe(1)
            bound.call.launch(
                on_chip.kernel(variant), _engine.SourceLocation(caller.f_code.co_filename, caller.f_lineno)
            )
            if "torch" in sys.modules:
                _tell_autograd(on_chip.interface, bound)
        return _results(on_chip.interface, bound)


def _tell_autograd(interface: Interface, bound: Bound) -> None:
    for index, items in enumerate(bound.values):
        for place, item in enumerate(items):
            if index >= interface.input_count or bound.call.was_written(index, place):
                mark_written(item)


def _results(interface: Interface, bound: Bound) -> Any:
    results = []
    for index, parameter in enumerate(interface.outputs, interface.input_count):
        items = bound.values[index]
        if parameter.is_shaped_by_kernel and items:
            shape = bound.call.tensor(index, 0)[1]
            items = [items[0].reshape(-1)[: math.prod(shape)].reshape(shape)]
        results.append(items if parameter.is_list else items[0] if items else None)
    return results[0] if len(results) == 1 else tuple(results) or None
