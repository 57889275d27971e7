"""Edits the object files of a source's images, so that they can be linked into one program.

Each image keeps its own functions and constants, and all share the variables. Only the host image runs initialisers.
"""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ascsim import _engine
from ascsim._build import elf
from ascsim._build.elf import ObjectFile, Symbol
from ascsim._build.rewrite import INSTANCE, PLACEHOLDER, SIGNATURE
from ascsim._errors import BuildError

_INITIALISERS = (".init_array", ".fini_array", ".preinit_array", ".ctors", ".dtors")
_INITIALISER_CODE = re.compile(r"_GLOBAL__sub_I|__static_initialization|__cxx_global_var_init|^\.text\.startup$")
# No device image defines these.
_LIBRARY_PREFIXES = ("_ZN6ascsim", "_ZNK6ascsim", "_ZSt", "_ZNS", "_ZNKS", "__", "_Unwind_")


class Calls(NamedTuple):
    """What a function can reach. The engine knows it as a `CallSummary`."""

    uses: set[_engine.SymbolUse]
    other_files: list[str]
    """Functions that this source does not define."""


class ImageObject:
    """`unit` makes names unique among the sources of a program."""

    def __init__(self, data: bytes, kind: str, unit: str) -> None:
        self.file = ObjectFile(data)
        self.kind = kind
        self._unit = unit
        self.variables = {symbol.name: symbol for symbol in self.file.symbols if self._is_variable(symbol)}
        self._aliases: dict[Symbol, str] = {}

    def _is_variable(self, symbol: Symbol) -> bool:
        if symbol.type != elf.OBJECT or symbol.section <= 0:
            return False
        section = self.file.sections[symbol.section]
        return section.flags & elf.WRITABLE != 0 and not section.name.startswith(".data.rel.ro")

    def global_name(self, symbol: Symbol) -> str:
        """A name by which another object file can refer to it."""
        if symbol.binding != elf.LOCAL:
            return symbol.name
        if symbol not in self._aliases:
            name = f"{symbol.name}.{self.kind}.{self._unit}.{len(self._aliases)}"
            self.file.add(Symbol(name, elf.WEAK, symbol.type, elf.HIDDEN, symbol.section, symbol.value, symbol.size))
            self._aliases[symbol] = name
        return self._aliases[symbol]


class HostObject(ImageObject):
    def bind_kernels(self, descriptor_of: Callable[[str], str]) -> list[str]:
        """Makes each kernel refer to its own descriptor. Returns the kernels' symbols."""
        placeholder = next((symbol for symbol in self.file.symbols if symbol.name == PLACEHOLDER), None)
        if placeholder is None:
            return []
        placeholder.binding = elf.WEAK
        kernels = []
        for function in [symbol for symbol in self.file.symbols if symbol.type == elf.FUNCTION and symbol.section > 0]:
            # An optimiser may split a function, or give it a local alias.
            name = re.sub(r"^\.L|[.$](?:cold|part|local).*", "", function.name)
            for use in self.file.relocations(function.section):
                if use.symbol is placeholder and function.value <= use.offset < function.value + function.size:
                    self.file.retarget(use, self.file.add(Symbol(descriptor_of(name), visibility=elf.HIDDEN)))
                    kernels.append(name)
        return kernels


class DeviceObject(ImageObject):
    """It must have been compiled with a section for each function and each variable."""

    def __init__(self, data: bytes, kind: str, unit: str) -> None:
        super().__init__(data, kind, unit)
        file = self.file
        self._uses = {
            index: list(file.relocations(index))
            for index, section in enumerate(file.sections)
            if section.flags & elf.ALLOCATED and section.name != ".eh_frame"
        }
        self._targets = {index: {use.symbol for use in uses} for index, uses in self._uses.items()}
        self.has_initialisers = any(section.name.startswith(_INITIALISERS) for section in file.sections)
        self.kernels = self._find_kernels()
        """By its symbol in the host image, each kernel's function and its signature."""
        self.exported = [
            symbol
            for symbol in file.symbols
            if symbol.binding == elf.GLOBAL
            and symbol.section > 0
            and symbol.name not in self.kernels
            and not symbol.name.startswith(INSTANCE)
        ]
        called = {use.symbol for uses in self._uses.values() for use in uses if use.is_call}
        self._outside = {
            symbol: symbol.name
            for symbol in called
            if symbol.section == 0
            and symbol.binding == elf.GLOBAL
            and not symbol.name.startswith(_LIBRARY_PREFIXES)
            and not _hook(symbol.name)
        }

    def _find_kernels(self) -> dict[str, tuple[Symbol, Symbol]]:
        signatures = {
            each.section: each for each in self.file.symbols if each.type == elf.OBJECT and SIGNATURE in each.name
        }
        return {
            function.name: (function, signatures[target.section])
            for function in self.file.symbols
            if function.type == elf.FUNCTION and not function.name.startswith(".L")
            for target in self._targets.get(function.section, ())
            if target.section in signatures
        }

    def instance(self, index: int) -> str | None:
        """The symbol of the kernel that the instance with that number stands for."""
        pointer = self.variables[f"{INSTANCE}{index}"]
        sections = {target.section for target in self._targets[pointer.section]}
        return next((name for name, (function, _) in self.kernels.items() if function.section in sections), None)

    def _reach(self, roots: Iterable[Symbol]) -> set[Symbol]:
        found = set(roots)
        pending = [symbol.section for symbol in found]
        visited = set(pending)
        while pending:
            targets = self._targets.get(pending.pop(), set())
            found |= targets
            sections = {target.section for target in targets} - visited
            visited |= sections
            pending += sections
        return found

    def calls(self, function: Symbol) -> Calls:
        undefined = [symbol for symbol in self._reach([function]) if symbol.section == 0]
        others = sorted(self._outside[symbol] for symbol in undefined if symbol in self._outside)
        return Calls({_engine.use_of_symbol(symbol.name) for symbol in undefined if symbol.name.isascii()}, others)

    @property
    def outside_functions(self) -> list[str]:
        """Those that it calls, and that a device image of another source may define."""
        return sorted(self._outside.values())

    def separate(self, earlier: Sequence[ImageObject]) -> None:
        """Renames all that is this image's own, and makes it use the variables of the images that came earlier."""
        own_variables = self._share_variables(earlier)
        self._refuse_uninitialised(earlier)
        for index, section in enumerate(self.file.sections):
            if section.name.startswith(_INITIALISERS):
                self.file.empty(index)
        # A group of sections that the linker keeps once is named by a symbol, which may be local.
        groups = {self.file.symbols[each.info] for each in self.file.sections if each.type == elf.GROUP}
        for symbol in self.file.symbols:
            if symbol.section == 0 and (hook := _hook(symbol.name)):
                symbol.name = hook
            elif symbol in self._outside or (symbol.section > 0 and (symbol.binding != elf.LOCAL or symbol in groups)):
                if self._is_variable(symbol) and symbol not in own_variables:
                    continue
                symbol.name += f".{self.kind}"
                symbol.visibility |= elf.HIDDEN if symbol.visibility & 3 == 0 else 0
                if symbol.binding > elf.WEAK:
                    symbol.binding = elf.WEAK

    def _share_variables(self, earlier: Sequence[ImageObject]) -> set[Symbol]:
        """Returns the variables that stay its own, because they start with another value, or with an address."""
        own, redirected = set(), {}
        for name, symbol in self.variables.items():
            owner = next((image for image in earlier if name in image.variables), None)
            if owner is None or name.startswith("DW.ref."):
                continue
            theirs = owner.variables[name]
            if self._uses[symbol.section] or self.file.initial_value(symbol) != owner.file.initial_value(theirs):
                own.add(symbol)
            elif symbol.binding == elf.LOCAL:
                redirected[symbol.section] = self.file.add(Symbol(owner.global_name(theirs), visibility=elf.HIDDEN))
            elif symbol.binding == elf.GLOBAL:
                symbol.binding = elf.WEAK
        for uses in self._uses.values():
            for use in uses:
                if use.symbol.section in redirected:
                    self.file.retarget(use, redirected[use.symbol.section])
        return own

    def _refuse_uninitialised(self, earlier: Sequence[ImageObject]) -> None:
        initialised = {
            target.section
            for index, targets in self._targets.items()
            if _INITIALISER_CODE.search(self.file.sections[index].name)
            for target in targets
        }
        hosts = earlier[0].variables if earlier and earlier[0].kind == "host" else {}
        used = {symbol.section for symbol in self._reach(function for function, _ in self.kernels.values())}
        for name, symbol in self.variables.items():
            if symbol.section in initialised & used and name not in hosts:
                raise BuildError(
                    f"error: a kernel uses the variable `{_engine.printable(name)}`, which only device code defines, "
                    "and whose first value is not a constant\nhint: make it constexpr, as the vendor's compiler demands"
                )


@functools.cache
def _hook(name: str) -> str | None:
    return _engine.hook_for_symbol(name) if name.isascii() and name else None
