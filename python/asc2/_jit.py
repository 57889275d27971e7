"""`jit`: launching kernels, and caching what they compile to."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, overload

import numpy as np

from asc2 import _context
from asc2._binding import Arguments, bind, caller_location, freeze
from asc2._compile import Compiled, compile_kernel
from asc2._context import error_at
from asc2._errors import CodegenError
from asc2._options import OPTION_NAMES, AsctileOptions, CompileOptions, is_switched_on, with_options
from asc2._syntax.function import Function
from asc2._syntax.statements import inline
from ascsim import _engine, _launcher
from ascsim._arguments import block_count, mark_written
from ascsim._errors import DeviceError

MAX_WORKSPACE_BYTES = 4 << 30


class JITFunction:
    """A kernel. `kernel[blocks](...)` launches it; another kernel calls it as a function, and it is inlined there."""

    _holds_user_values = True

    def __init__(self, fn: Callable[..., Any], options: CompileOptions) -> None:
        self.options = options
        self._function = Function(fn)
        functools.update_wrapper(self, fn)
        for name in OPTION_NAMES.intersection(self._function.constant_types):
            message = f"the parameter `{name}` has the name of a jit option"
            raise error_at(self._function.where, RuntimeError, message, "rename it")
        # By the arguments' kinds, then by which of them were specialised, then by the values of those.
        self._cache: dict[Any, dict[tuple[int, ...], dict[tuple[Any, ...], Compiled]]] = {}

    @property
    def fn(self) -> Callable[..., Any]:
        """The plain Python function."""
        compilation = _context.active.get()
        for guards in compilation.guards if compilation else ():
            guards.watch(self._function.fn, self._function.fn.__name__)
        return self._function.fn

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if _context.active.get() is None:
            return self.fn(*args, **kwargs)
        return inline(self._function, args, kwargs)

    def __getitem__(self, launch: int | tuple[int | None, Any] | None) -> Launcher:
        """The kernel on that many blocks; with None, on all the cores. A stream may follow; it is ignored."""
        if not isinstance(launch, tuple) or len(launch) != 2:
            return Launcher(self, launch)
        blocks, stream = launch
        if type(stream) is int and stream > 1:
            message = f"{launch} looks like a grid, but only its first number would count: the second is a stream"
            hint = "launch the product of the two, and split block_idx() with `//` and `%`"
            raise error_at(caller_location(), TypeError, message, hint)
        return Launcher(self, blocks)

    def __reduce__(self) -> str:
        return self.fn.__qualname__

    def _compiled(self, arguments: Arguments, blocks: int, options: CompileOptions) -> Compiled:
        options_key = None if options is self.options else freeze(vars(options))
        key = arguments.key, _engine.current_chip_name(), options_key
        values = [*arguments.values, blocks]
        for positions, by_values in tuple(self._cache.get(key, {}).items()):
            known = by_values.get(tuple([values[i] for i in positions]))
            if known is not None and not options.always_compile and known.guards.hold():
                return known
        compiled = compile_kernel(self._function, arguments, blocks, options)
        if compiled.guards.is_complete:
            positions = tuple(compiled.executable.specialised)
            self._cache.setdefault(key, {}).setdefault(positions, {})[tuple(values[i] for i in positions)] = compiled
        return compiled

    def _compiled_for_all_cores(self, arguments: Arguments, options: CompileOptions) -> tuple[Compiled, int]:
        """The kind of core is known only after compiling, and the shapes may be valid only for that kind's count."""
        chip = _engine.current_chip()
        try:
            compiled = self._compiled(arguments, chip.vector_cores, options)
        except CodegenError:
            with suppress(CodegenError):
                if (compiled := self._compiled(arguments, chip.cube_cores, options)).executable.uses_cube:
                    return compiled, chip.cube_cores
            raise
        if compiled.executable.uses_cube:
            return self._compiled(arguments, chip.cube_cores, options), chip.cube_cores
        return compiled, chip.vector_cores


def _add_workspace(arguments: Arguments, block_bytes: int, blocks: int) -> None:
    if block_bytes * blocks > MAX_WORKSPACE_BYTES:
        message = (
            f"{blocks} blocks with {block_bytes} bytes of workspace each need over {MAX_WORKSPACE_BYTES >> 30} GiB"
        )
        raise error_at(caller_location(), RuntimeError, message, "launch fewer blocks, and loop inside the kernel")
    workspace = np.zeros(block_bytes * blocks, np.int8)
    arguments.originals.append(workspace)
    arguments.values.append(_engine.memory_of(workspace))


class Launcher(_launcher.Launcher):
    """A kernel with its block count: calling it runs the kernel to its end."""

    __slots__ = ("blocks", "kernel")

    def __init__(self, kernel: JITFunction, blocks: Any) -> None:
        self.kernel = kernel
        self.blocks = blocks

    @property
    def name(self) -> str:
        return self.kernel.fn.__name__

    def _prepare(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Compiled, int, Arguments]:
        kernel, options = self.kernel, self.kernel.options
        if kwargs and (changes := {name: kwargs[name] for name in OPTION_NAMES.intersection(kwargs)}):
            options = with_options(options, changes)
            kwargs = {name: value for name, value in kwargs.items() if name not in changes}
        asked = options.core_num if self.blocks is None else self.blocks
        blocks = None if asked is None else block_count(asked, caller_location)
        arguments = bind(kernel._function, args, kwargs)
        if blocks is None:
            compiled, blocks = kernel._compiled_for_all_cores(arguments, options)
        else:
            compiled = kernel._compiled(arguments, blocks, options)
        if compiled.workspace_bytes:
            _add_workspace(arguments, compiled.workspace_bytes, blocks)
        return compiled, blocks, arguments

    def prepare(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[_engine.Executable, int, list[Any]]:
        compiled, blocks, arguments = self._prepare(args, kwargs)
        return compiled.executable, blocks, arguments.values

    def constants(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        named = {name: kwargs[name] for name in kwargs.keys() - OPTION_NAMES}
        return bind(self.kernel._function, args, named).constants

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            compiled, blocks, arguments = self._prepare(args, kwargs)
        except (CodegenError, DeviceError) as error:
            error.__traceback__ = None  # The message shows the user's line; the compiler's frames would hide it.
            raise
        if is_switched_on("PYASC_DRY_RUN"):
            return
        executable, values, caller = compiled.executable, arguments.values, sys._getframe(1)
        for position in compiled.written:
            mark_written(arguments.originals[position])
        if Launcher.watcher is None:
            executable.launch(blocks, values, caller.f_code.co_filename, caller.f_lineno, compiled.probes)
        else:
            with Launcher.watcher(self, executable, blocks, values, arguments.constants):
                executable.launch(blocks, values, caller.f_code.co_filename, caller.f_lineno, compiled.probes)


@overload
def jit(fn: Callable[..., Any], /, **options: Any) -> JITFunction: ...
@overload
def jit(fn: None = None, /, **options: Any) -> Callable[[Callable[..., Any]], JITFunction]: ...
def jit(fn: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Makes a function a kernel, as `@asc2.jit` or `@asc2.jit(debug=True)`. `CompileOptions` lists the options.

    It is compiled at its first launch, and again for other dtypes, constants or chips, or when anything that it
    read has changed.
    """
    chosen = with_options(CompileOptions(), options)
    return functools.partial(JITFunction, options=chosen) if fn is None else JITFunction(fn, chosen)


@overload
def asctile_jit(fn: Callable[..., Any], /, **options: Any) -> JITFunction: ...
@overload
def asctile_jit(fn: None = None, /, **options: Any) -> Callable[[Callable[..., Any]], JITFunction]: ...
def asctile_jit(fn: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Like `asc2.jit`, with the rules of the vendor's later compiler: it moves a matmul's operands by itself."""
    chosen = with_options(AsctileOptions(), options)
    return functools.partial(JITFunction, options=chosen) if fn is None else JITFunction(fn, chosen)
