"""Ascend C kernels as Python callables."""

import math
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ascsim import _engine
from ascsim._arguments import ArgumentError, Buffer, as_buffer, as_number, block_count, float_bits, mark_written
from ascsim._build.products import build_library
from ascsim._engine import Dtype, KernelParameter
from ascsim._errors import BuildError


def _struct_bytes(value: Any, size: int, *, exactly: bool) -> bytes:
    try:
        data = memoryview(value).tobytes()
    except TypeError:
        hint = "pass a tensor for a pointer, and bytes or a ctypes.Structure for a struct"
        raise ArgumentError(TypeError, f"has type {type(value).__name__}", hint) from None
    if len(data) < size or (exactly and len(data) > size):
        raise ArgumentError(
            ValueError, f"has {len(data)} bytes, but the struct has {size}", "mind the struct's padding"
        )
    return data


def _pointer(value: Any, parameter: KernelParameter, keep_alive: list[object]) -> Buffer:
    if value is None:
        return 0, 0, False
    found = as_buffer(value)
    if found is None:
        if hasattr(value, "ndim") and not isinstance(value, memoryview | np.void):
            raise ArgumentError(
                TypeError, "is a scalar, but the kernel takes a pointer", "pass a tensor of rank 1 or more"
            )
        copy = np.frombuffer(
            _struct_bytes(value, 0 if parameter.dtype else parameter.bytes, exactly=False), np.uint8
        ).copy()
        keep_alive.append(copy)
        return copy.ctypes.data, copy.nbytes, False
    dtype, buffer = found
    # `GM_ADDR` is a pointer to bytes, and so takes anything.
    if parameter.dtype is not None and parameter.dtype not in (dtype, Dtype.uint8):
        raise ArgumentError(
            TypeError,
            f"has dtype {dtype.name}, but the kernel takes {parameter.dtype.name}",
            "convert it, or view it as that",
        )
    return buffer


def _number(value: Any, dtype: Dtype, size: int) -> bytes:
    number = found[1] if (found := as_number(value)) else value
    if not isinstance(number, int | float) or (isinstance(number, float) and not _engine.is_float(dtype)):
        raise ArgumentError(
            TypeError,
            f"has type {type(value).__name__}, but the kernel takes {dtype.name}",
            "pass a number of that kind",
        )
    if _engine.is_float(dtype):
        return float_bits(dtype, number, "widen the parameter").to_bytes(8, "little", signed=True)[:size]
    bits = _engine.bit_width(dtype)
    lowest = 0 if _engine.is_unsigned(dtype) else -(2 ** (bits - 1))
    if not lowest <= number < lowest + 2**bits:
        raise ArgumentError(ValueError, f"is {number}, which does not fit in {dtype.name}", "widen the parameter")
    return int(number).to_bytes(size, "little", signed=lowest < 0)


def _convert(value: Any, parameter: KernelParameter, keep_alive: list[object]) -> Buffer | bytes:
    if parameter.is_pointer:
        return _pointer(value, parameter, keep_alive)
    if parameter.dtype is None:
        return _struct_bytes(value, parameter.bytes, exactly=True)
    return _number(value, parameter.dtype, parameter.bytes)


def _thread_shape(given: tuple[Any, ...]) -> list[int]:
    """The sides of the grid and of a block, and the bytes of dynamic UB."""
    sizes = [size if isinstance(size, tuple) else (size,) for size in given[:2]]
    numbers = [*(side for size in sizes for side in (*size, 1, 1)[:3]), *(given[2:] or [0])]
    is_whole = all(hasattr(number, "__index__") and 0 <= number < 2**32 for number in numbers)
    if len(numbers) != 7 or not is_whole or not all(1 <= len(size) <= 3 for size in sizes):
        hint = (
            "write kernel[grid, threads] or kernel[grid, threads, ub_bytes]; a size is a count, or a tuple of up to 3"
        )
        raise ArgumentError(TypeError, f"{given!r} is not the shape of a SIMT launch", hint)
    return [int(number) for number in numbers]


def define_flags(defines: Mapping[str, object]) -> list[str]:
    return [f"-D{name}={int(value) if isinstance(value, bool) else value}" for name, value in defines.items()]


class Kernel:
    """A `__global__` function. `kernel[blocks](...)` launches it, or for SIMT `kernel[grid, threads](...)`."""

    def __init__(self, module: "Module", name: str) -> None:
        self._module = module
        self.name = name

    def __call__(self, *arguments: Any) -> None:
        raise TypeError(f"a kernel needs a block count: launch it as {self.name}[8](...)")

    def __getitem__(self, blocks: int | tuple[Any, ...]) -> Callable[..., None]:
        """The launch takes tensors for pointers, numbers for scalars and bytes for structs, and `tiling_key=`."""

        def launch(*arguments: Any, tiling_key: int = 0, **named: Any) -> None:
            caller = sys._getframe(1)
            if named:
                rest = self.parameter_names[len(arguments) :]
                if named.keys() != set(rest):
                    raise TypeError(f"{self.name} still needs {', '.join(rest) or 'nothing'}, not {', '.join(named)}")
                arguments += tuple(named[name] for name in rest)
            self._launch(
                blocks, arguments, tiling_key, _engine.SourceLocation(caller.f_code.co_filename, caller.f_lineno)
            )

        return launch

    @property
    def parameter_names(self) -> list[str]:
        return self._module._for_current_chip(self.name).parameter_names

    @property
    def library(self) -> Path:
        """The file that holds its code for the current chip. Its name is a digest of that code."""
        self._module._built()
        return self._module._libraries[_engine.current_chip().npu_arch]

    def with_defines(self, defines: Mapping[str, object]) -> "Kernel":
        """The same kernel, built with those macros as well."""
        sources, flags, instances = self._module._recipe
        undefined = [f"-U{name}" for name in defines]
        return Kernel(Module(sources, [*flags, *undefined, *define_flags(defines)], instances), self.name)

    def _launch(self, blocks: Any, arguments: tuple[Any, ...], tiling_key: int, where: _engine.SourceLocation) -> None:
        def mistake(kind: type[Exception], message: str, hint: str) -> Exception:
            return kind(_engine.render_error(where, "bad-argument", message, hint))

        kernel = self._module._for_current_chip(self.name)
        names = kernel.parameter_names
        if len(arguments) != len(names):
            raise mistake(
                TypeError,
                f"{self.name} takes {len(names)} arguments, not {len(arguments)}",
                f"pass {', '.join(names) or 'none'}",
            )
        try:
            shape = _thread_shape(blocks) if isinstance(blocks, tuple) else []
        except ArgumentError as error:
            raise mistake(error.kind, str(error), error.hint) from None
        count = block_count(math.prod(shape[:3]) if shape else blocks, lambda: where, self.name)
        keep_alive: list[object] = []
        values: list[object] = []
        for name, parameter, value in zip(names, kernel.parameters, arguments, strict=True):
            try:
                values.append(_convert(value, parameter, keep_alive))
            except ArgumentError as error:
                raise mistake(error.kind, f"`{name}` of {self.name} {error}", error.hint) from None
        tensors = [argument for argument, value in zip(arguments, values, strict=True) if not isinstance(value, bytes)]
        kernel.launch(count, shape, values, tiling_key, where, lambda index: mark_written(tensors[index]))


class Module:
    """The kernels of some Ascend C files, as attributes. They are built again if the chip's generation changes."""

    def __init__(self, sources: list[Path], flags: list[str], instances: Mapping[str, str]) -> None:
        self._recipe = sources, flags, instances
        self._kernels: dict[str, dict[str, _engine.LoadedKernel]] = {}
        self._libraries: dict[str, Path] = {}
        self._built()

    def __reduce__(self) -> tuple[Any, ...]:
        return Module, self._recipe

    def _built(self) -> dict[str, _engine.LoadedKernel]:
        arch = _engine.current_chip().npu_arch
        if arch not in self._kernels:
            sources, flags, instances = self._recipe
            library = self._libraries[arch] = build_library(sources, flags, arch, instances)
            try:
                self._kernels[arch] = {kernel.name: kernel for kernel in _engine.load_kernels(str(library))}
            except RuntimeError as error:  # Only the loader can tell that a symbol is undefined.
                raise BuildError(str(error)) from None
        return self._kernels[arch]

    def _for_current_chip(self, name: str) -> _engine.LoadedKernel:
        kernels = self._built()
        if name not in kernels:
            raise AttributeError(
                f"{self._recipe[0][0]} has no kernel `{name}`; it has {', '.join(kernels) or 'none'}. "
                f'For a template, pass instances={{"{name}": "{name}<...>"}} to ascsim.load'
            )
        return kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        if name.startswith("__"):
            raise AttributeError(name)
        return Kernel(self, self._for_current_chip(name).name)

    def __dir__(self) -> list[str]:
        return list(self._built())
