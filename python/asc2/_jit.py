"""`jit`: launching kernels, and caching what they compile to."""

from __future__ import annotations

import functools
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, overload

from asc2 import _context
from asc2._compile import Arguments, Compiled, compile_kernel
from asc2._context import error_at
from asc2._dtypes import DataType
from asc2._errors import CodegenError
from asc2._guards import freeze
from asc2._options import OPTION_NAMES, CompileOptions, with_options
from asc2._syntax.function import Function
from asc2._syntax.statements import inline
from asc2._values.constants import ConstExpr
from ascsim import _engine, _launcher
from ascsim._arguments import ArgumentError, as_buffer, as_number, block_count
from ascsim._engine import Dtype
from ascsim._errors import DeviceError

_INT32 = Dtype.int32
_INT32_RANGE = range(-(2**31), 2**31)


def _scalar(value: Any) -> tuple[Dtype, int]:
    """The dtype and bits of a scalar argument."""
    typed = as_number(value)
    if typed is not None:
        dtype, number = typed
        if isinstance(number, float):
            return dtype, _engine.from_double(dtype, number)
        return dtype, (number + 2**63) % 2**64 - 2**63
    if isinstance(value, bool):
        return Dtype.int8, int(value)
    if isinstance(value, float):
        return Dtype.float32, _engine.from_double(Dtype.float32, value)
    if not isinstance(value, int):
        hint = "pass a tensor or a number, or annotate the parameter with asc2.ConstExpr"
        raise ArgumentError(TypeError, f"has type {type(value).__name__}, which a kernel cannot take at run time", hint)
    if int(value) not in _INT32_RANGE:
        raise ArgumentError(ValueError, f"is {value}, which does not fit in int32", "pass it as a numpy.int64")
    return Dtype.int32, int(value)


class JITFunction:
    """A kernel. `kernel[blocks](...)` launches it; another kernel calls it as a function, and it is inlined there."""

    def __init__(self, fn: Callable[..., Any], options: CompileOptions) -> None:
        self.fn = fn
        self.options = options
        self._function = Function(fn)
        functools.update_wrapper(self, fn)
        for name in OPTION_NAMES.intersection(self._function.constant_types):
            message = f"the parameter `{name}` has the name of a jit option"
            raise error_at(self._function.where, RuntimeError, message, "rename it")
        kinds = {parameter.kind for parameter in self._function.signature.parameters.values()}
        self._is_positional = kinds <= {inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD}
        # By the arguments' kinds, then by which of them were specialised, then by the values of those.
        self._cache: dict[Any, dict[tuple[int, ...], dict[tuple[Any, ...], Compiled]]] = {}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if _context.active.get() is None:
            return self.fn(*args, **kwargs)
        return inline(self._function, args, kwargs)

    def __getitem__(self, launch: int | tuple[int | None, Any] | None) -> Launcher:
        """The kernel on that many blocks; with None, on all the cores. A stream may follow, and changes nothing."""
        return Launcher(self, launch[0] if isinstance(launch, tuple) and len(launch) == 2 else launch)

    def __reduce__(self) -> str:
        return self.fn.__qualname__

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Arguments:
        constant_types = self._function.constant_types
        if kwargs or len(args) != len(constant_types) or not self._is_positional:
            try:
                bound = self._function.signature.bind(*args, **kwargs)
            except TypeError as error:
                raise error_at(_caller(), TypeError, f"{self.fn.__name__}{self._function.signature}: {error}") from None
            bound.apply_defaults()
            args = tuple(bound.arguments.values())

        constants, dtypes, values = {}, [], []
        key: list[object] = []
        for (name, constant_type), value in zip(constant_types.items(), args, strict=True):
            kind = type(value)
            try:
                if constant_type is not None or kind is ConstExpr or kind is DataType:
                    constants[name], frozen = _constant(value, constant_type)
                    key.append((frozen,))
                    continue
                if kind is int and value in _INT32_RANGE:
                    dtype = _INT32
                else:
                    dtype, value = as_buffer(value) or _scalar(value)
            except ArgumentError as error:
                raise error_at(_caller(), error.kind, f"`{name}` of {self.fn.__name__} {error}", error.hint) from None
            dtypes.append(dtype)
            values.append(value)
            # An enum member hashes slowly. The sign tells a scalar from a pointer.
            key.append(id(dtype) if type(value) is int else -id(dtype))
        return Arguments(constants, dtypes, values, tuple(key))

    def _compiled(self, arguments: Arguments, blocks: int, options: CompileOptions) -> _engine.Executable:
        options_key = None if options is self.options else freeze(vars(options))
        variants = self._cache.setdefault((arguments.key, _engine.current_chip_name(), options_key), {})
        values = [*arguments.values, blocks]
        for positions, by_values in tuple(variants.items()):
            known = by_values.get(tuple([values[i] for i in positions]))
            if known is not None and not options.always_compile and known.guards.hold():
                return known.executable
        compiled = compile_kernel(self._function, arguments, blocks, options)
        positions = tuple(compiled.executable.specialised)
        variants.setdefault(positions, {})[tuple(values[i] for i in positions)] = compiled
        return compiled.executable

    def _compiled_for_all_cores(self, arguments: Arguments, options: CompileOptions) -> tuple[_engine.Executable, int]:
        """Only compiling tells which kind of core it runs on, and its shapes may suit the count of that kind alone."""
        chip = _engine.current_chip()
        try:
            executable = self._compiled(arguments, chip.vector_cores, options)
        except CodegenError:
            with suppress(CodegenError):
                if (executable := self._compiled(arguments, chip.cube_cores, options)).uses_cube:
                    return executable, chip.cube_cores
            raise
        if executable.uses_cube:
            return self._compiled(arguments, chip.cube_cores, options), chip.cube_cores
        return executable, chip.vector_cores


def _constant(value: Any, wanted: Any) -> tuple[Any, Any]:
    """A constant argument and its cache key."""
    value = value.value if isinstance(value, ConstExpr) else value
    if wanted is not None and not isinstance(value, wanted):
        name = getattr(wanted, "__name__", wanted)
        raise ArgumentError(
            RuntimeError,
            f"has type {type(value).__name__}, but is annotated ConstExpr[{name}]",
            f"convert it to {name}",
        )
    if type(value) is not int and isinstance(value, Iterator):
        items = list(value)
        return iter(items), (Iterator, freeze(items))
    return value, freeze(value)


def _caller() -> _engine.SourceLocation:
    """The nearest line outside this package."""
    frame = sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__package__") in ("asc2", "ascsim"):
        frame = frame.f_back
    return _engine.SourceLocation(frame.f_code.co_filename, frame.f_lineno)


class Launcher(_launcher.Launcher):
    """A kernel with its block count: calling it runs the kernel to its end."""

    __slots__ = ("blocks", "kernel")

    def __init__(self, kernel: JITFunction, blocks: Any) -> None:
        self.kernel = kernel
        self.blocks = blocks

    @property
    def name(self) -> str:
        return self.kernel.fn.__name__

    def prepare(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[_engine.Executable, int, list[Any]]:
        kernel, options = self.kernel, self.kernel.options
        if kwargs and (changes := {name: kwargs[name] for name in OPTION_NAMES.intersection(kwargs)}):
            options = with_options(options, changes)
            kwargs = {name: value for name, value in kwargs.items() if name not in changes}
        asked = options.core_num if self.blocks is None else self.blocks
        blocks = None if asked is None else block_count(asked, _caller)
        arguments = kernel._bind(args, kwargs)
        if blocks is None:
            return *kernel._compiled_for_all_cores(arguments, options), arguments.values
        return kernel._compiled(arguments, blocks, options), blocks, arguments.values

    def constants(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        return self.kernel._bind(args, {name: kwargs[name] for name in kwargs.keys() - OPTION_NAMES}).constants

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            executable, blocks, values = self.prepare(args, kwargs)
        except (CodegenError, DeviceError) as error:
            error.__traceback__ = None  # It says where it is; the compiler's frames would only bury that.
            raise
        if "PYASC_DRY_RUN" in os.environ:
            return
        caller = sys._getframe(1)
        if Launcher.watcher is None:
            executable.launch(blocks, values, caller.f_code.co_filename, caller.f_lineno)
        else:
            with Launcher.watcher(self, executable, blocks, values, self.constants(args, kwargs)):
                executable.launch(blocks, values, caller.f_code.co_filename, caller.f_lineno)


@overload
def jit(fn: Callable[..., Any], /, **options: Any) -> JITFunction: ...
@overload
def jit(fn: None = None, /, **options: Any) -> Callable[[Callable[..., Any]], JITFunction]: ...
def jit(fn: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Makes a function a kernel, as `@asc2.jit` or `@asc2.jit(debug=True)`. `CompileOptions` lists the options.

    It is compiled at its first launch, and again for other dtypes, constants or chips.
    """
    chosen = with_options(CompileOptions(), options)
    return functools.partial(JITFunction, options=chosen) if fn is None else JITFunction(fn, chosen)
