"""Compiles a kernel for one set of arguments."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass

from asc2 import _context
from asc2._binding import Arguments, Drained, caller_location
from asc2._context import Compilation, error_at
from asc2._dtypes import from_code
from asc2._enums import KernelType
from asc2._errors import CodegenError, UnsupportedSyntaxError
from asc2._guards import Guards
from asc2._operations.probes import Probes
from asc2._options import CompileOptions, is_switched_on
from asc2._syntax.function import Function
from asc2._syntax.statements import Statements
from asc2._values.constants import own_copy
from asc2._values.global_tensor import GlobalAddress
from asc2._values.tile import wrap
from asc2._views import MismatchedView
from ascsim import _engine

_VECTOR_ONLY = (KernelType.AIV_ONLY, KernelType.MIX_AIV_1_0, KernelType.MIX_AIV_HARD_SYNC)
_CUBE_ONLY = (KernelType.AIC_ONLY, KernelType.MIX_AIC_1_0, KernelType.MIX_AIC_HARD_SYNC)


@dataclass(slots=True)
class Compiled:
    executable: _engine.Executable
    guards: Guards
    written: list[int]
    """The positions of the run-time arguments that the kernel stores to."""
    probes: Probes
    workspace_bytes: int


def _check_options(function: Function, options: CompileOptions, chip: _engine.Chip) -> None:
    if options.opt_level not in (1, 2, 3):
        raise error_at(function.where, RuntimeError, f"opt_level must be 1, 2 or 3, not {options.opt_level!r}")
    if options.reuse_alloc not in (0, 1, 2):
        raise error_at(function.where, RuntimeError, f"reuse_alloc must be 0, 1 or 2, not {options.reuse_alloc!r}")
    if options.cv_ratio not in (1, 2):
        raise error_at(function.where, RuntimeError, f"cv_ratio must be 1 or 2, not {options.cv_ratio!r}")
    if options.cv_ratio == 2 and options.kernel_type is KernelType.MIX_AIC_1_1:
        message = f"cv_ratio=2 needs a vector core that kernel_type={options.kernel_type} does not start"
        raise error_at(function.where, RuntimeError, message, "leave kernel_type out")
    if options.vf_fusion:
        _engine.require_vector_fusion(chip, function.where)


def _explained(error: Exception, compilation: Compilation) -> CodegenError:
    where, text = compilation.where, str(error)
    if re.match(r".+:\d+: error\[", text):
        error.__traceback__ = None  # The message shows the user's line; the compiler's frames would hide it.
    else:
        text = _engine.render_error(where, "python", f"{type(error).__name__}: {text}", "")
    callers = dict.fromkeys(
        f"\n{caller.file}:{caller.line}: note: called from here" for caller in compilation.callers[::-1]
    )
    return (type(error) if isinstance(error, CodegenError) else CodegenError)(text + "".join(callers))


def _trace(function: Function, compilation: Compilation, names: list[str], arguments: Arguments) -> None:
    scope = {}
    for name, value in arguments.constants.items():
        is_iterator = type(value) is Drained
        compilation.guards[0].watch(list(value) if is_iterator else value, name)
        scope[name] = iter(value) if is_iterator else own_copy(value)
    for position, (name, dtype, value) in enumerate(zip(names, arguments.dtypes, arguments.values, strict=True)):
        is_pointer = isinstance(value, tuple)
        scope[name] = (
            GlobalAddress(position, from_code(dtype)) if is_pointer else wrap(compilation.builder.argument(position))
        )
    compilation.arguments = {name: scope[name] for name in names}
    if Statements(function, scope).run() is not None:
        raise _context.error_here(
            UnsupportedSyntaxError, "a launched kernel cannot return a value", "store it with asc2.copy_out"
        )
    for position in compilation.views.keys() - compilation.matched_views:
        raise MismatchedView(position, "the kernel gives it no `strides`")


def _refuse_view(function: Function, names: list[str], arguments: Arguments, position: int, why: str) -> Exception:
    view = arguments.views[position]
    message = f"`{names[position]}` of {function.fn.__name__} is not contiguous, but {why}"
    hint = f"pass {view.copy}"
    if not view.overlaps_itself():
        hint += f", or give global_tensor the shape {list(view.shape)} and strides={list(view.strides)}"
    return error_at(caller_location(), ValueError, message, hint)


def _show_ir(after: str, text: str) -> None:
    print(f"// after {after}\n{text}", file=sys.stderr)


def compile_kernel(function: Function, arguments: Arguments, blocks: int, options: CompileOptions) -> Compiled:
    chip = _engine.current_chip()
    _check_options(function, options, chip)
    names = [name for name in function.signature.parameters if name not in arguments.constants]
    parameters = [
        _engine.Parameter(name, dtype, isinstance(value, tuple), 0 if isinstance(value, tuple) else value)
        for name, dtype, value in zip(names, arguments.dtypes, arguments.values, strict=True)
    ]
    builder = _engine.Builder(function.fn.__name__, function.where, chip, parameters, blocks)
    if options.follows_asctile:
        builder.follow_asctile()
    if options.extensions:
        builder.use_extensions()
    if options.cv_ratio == 2:
        builder.use_two_vector_cores()
    compilation = Compilation(builder, options, function.where, views=arguments.views)
    token = _context.active.set(compilation)
    try:
        _trace(function, compilation, names, arguments)
    except MismatchedView as mismatch:
        raise _refuse_view(function, names, arguments, *mismatch.args) from None
    except Exception as error:
        if not options.capture_exceptions:
            raise
        raise _explained(error, compilation) from error
    finally:
        _context.active.reset(token)
        for text, file in compilation.printed:
            print(text, end="", file=file)

    shows_ir = options.print_ir_before_all or is_switched_on("ASCSIM_DUMP_IR")
    executable = _engine.compile(builder, options.insert_sync, _show_ir if shows_ir else None)
    if (options.kernel_type in _VECTOR_ONLY and executable.uses_cube) or (
        options.kernel_type in _CUBE_ONLY and executable.uses_vector
    ):
        message = f"the kernel needs a core that kernel_type={options.kernel_type} does not start"
        raise error_at(function.where, RuntimeError, message, "leave kernel_type out")
    written = [position for position in executable.written if position < len(names)]
    for position in written:
        if position in arguments.views and arguments.views[position].overlaps_itself():
            raise _refuse_view(
                function, names, arguments, position, "the kernel writes to it, and its elements overlap"
            )
    return Compiled(executable, compilation.guards[0], written, Probes(compilation.probes), executable.workspace_bytes)
