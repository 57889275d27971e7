"""A launch's arguments: the memory behind a NumPy, torch or DLPack tensor, numbers, and the block count."""

import math
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ascsim import _engine
from ascsim._engine import Dtype

# Address, bytes, and whether it is writable.
Buffer = tuple[int, int, bool]

_DTYPES = {dtype.name: dtype for dtype in Dtype if _engine.bit_width(dtype) >= 8}
# Also by the names of en_dtypes and torch. torch's fp4 has two elements in a byte, as the chip's has.
_NAMED = _DTYPES | {"float8_e8m0": Dtype.float8_e8m0fnu, "float4_e2m1fn_x2": Dtype.float4_e2m1}
_numpy_dtypes: dict[object, Dtype] = {}
_torch_dtypes: dict[object, Dtype] = {}
_DLPACK_CPU = 1


class ArgumentError(Exception):
    """Why a value cannot be passed, to follow its parameter's name, and what to pass instead."""

    def __init__(self, kind: type[Exception], problem: str, hint: str) -> None:
        super().__init__(problem)
        self.kind = kind
        self.hint = hint


def _unknown_dtype(dtype: object) -> ArgumentError:
    if str(dtype).startswith(("float4", "int4")):
        problem = f"has dtype {dtype}, with one element in a byte, but the chip packs two"
        return ArgumentError(TypeError, problem, "with b = array.view(np.uint8), pass b[..., ::2] | b[..., 1::2] << 4")
    hint = "view it as int8" if "bool" in str(dtype) else f"convert it to one of {', '.join(_DTYPES)}"
    return ArgumentError(TypeError, f"has dtype {dtype}, which the chip lacks", hint)


def _not_contiguous(fix: str) -> ArgumentError:
    return ArgumentError(ValueError, "is not contiguous, but a kernel sees memory in row-major order", f"pass {fix}")


def _not_on_cpu(device: object) -> ArgumentError:
    return ArgumentError(ValueError, f"is on device {device}, not on the CPU", "move it to the CPU first")


def _sparse() -> ArgumentError:
    return ArgumentError(TypeError, "is sparse, and asc2 has no sparse matrices", "pass it as a dense tensor")


def _numpy_dtype(value: Any) -> Dtype:
    dtype = _numpy_dtypes.get(value.dtype)
    if dtype is not None:
        return dtype
    if not value.dtype.isnative:
        raise ArgumentError(ValueError, "is byte-swapped", "pass array.astype(array.dtype.newbyteorder('='))")
    if value.dtype.name not in _NAMED:
        raise _unknown_dtype(value.dtype)
    return _numpy_dtypes.setdefault(value.dtype, _NAMED[value.dtype.name])


def _torch_dtype(tensor: Any) -> Dtype:
    dtype = _torch_dtypes.get(tensor.dtype) or _NAMED.get(str(tensor.dtype).removeprefix("torch."))
    if dtype is None:
        raise _unknown_dtype(tensor.dtype)
    _torch_dtypes[tensor.dtype] = dtype
    return dtype


def require_host_memory(tensor: Any) -> None:
    """Of a torch tensor. ascsim's own `npu` device has the host's memory, but a card does not."""
    if not tensor.is_cpu and not (tensor.device.type == "npu" and hasattr(sys.modules.get("torch_npu"), "IS_ASCSIM")):
        raise _not_on_cpu(tensor.device)


def _from_torch(tensor: Any, strided: object) -> tuple[Dtype, Buffer]:
    require_host_memory(tensor)
    if tensor.layout is not strided:
        raise _sparse()
    if not tensor.is_contiguous():
        raise _not_contiguous("tensor.contiguous()")
    if tensor.is_neg():
        raise ArgumentError(ValueError, "is a lazily negated view", "pass tensor.resolve_neg()")
    address, size = tensor.data_ptr(), tensor.nbytes
    if size:
        storage = tensor.untyped_storage()
        if address + size > storage.data_ptr() + storage.nbytes():
            problem = f"is a view of storage that was freed or shrunk, and now has {storage.nbytes()} bytes"
            raise ArgumentError(ValueError, problem, "allocate the storage again before the launch")
        if not address:
            raise ArgumentError(ValueError, "has no memory behind it", "pass a plain tensor")
    return _torch_dtype(tensor), (address, size, True)


def _from_dlpack(tensor: Any) -> tuple[Dtype, Buffer]:
    device = tensor.__dlpack_device__()
    if device[0] != _DLPACK_CPU:
        raise _not_on_cpu(device)
    try:
        address, size, name, contiguous, writable = _engine.describe_dlpack(tensor)
    except RuntimeError:
        raise ArgumentError(TypeError, "refuses to be exported through DLPack", "pass it as a NumPy array") from None
    if name not in _DTYPES:
        raise _unknown_dtype(name)
    if not contiguous:
        raise _not_contiguous("a contiguous copy")
    return _DTYPES[name], (address, size, writable)


def as_buffer(value: Any) -> tuple[Dtype, Buffer] | None:
    """The dtype and memory of a tensor of rank 1 or more, or None for anything else. Raises ArgumentError."""
    if isinstance(value, np.ndarray):
        if not value.ndim:
            return None
        if not value.flags.c_contiguous:
            raise _not_contiguous("np.ascontiguousarray(array)")
        return _numpy_dtype(value), _engine.memory_of(value)
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(value, torch.Tensor):
        return _from_torch(value, torch.strided) if value.ndim else None
    if hasattr(value, "nnz"):
        raise _sparse()
    return _from_dlpack(value) if hasattr(value, "__dlpack__") and not isinstance(value, np.generic) else None


def mark_written(value: Any) -> None:
    """Tells autograd that a launch changed this argument in place, if it is a torch tensor."""
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(value, torch.Tensor) and not value.is_inference():
        torch.autograd.graph.increment_version(value)


def as_number(value: Any) -> tuple[Dtype, int | float] | None:
    """The dtype and value of a NumPy scalar or a tensor of rank 0, or None for anything else."""
    if getattr(value, "ndim", None) != 0:
        return None
    if "bool" in str(value.dtype):
        return Dtype.int8, int(value)
    dtype = _numpy_dtype(value) if isinstance(value, np.generic | np.ndarray) else _torch_dtype(value)
    if _engine.is_narrow_float(dtype):  # The scalar unit cannot compute with it.
        return Dtype.float32, float(value)
    return dtype, float(value.item()) if _engine.is_float(dtype) else int(value.item())


def float_bits(dtype: Dtype, number: float, hint: str) -> int:
    """The number, rounded to that dtype. Raises ArgumentError if that makes it infinite."""
    bits = _engine.from_double(dtype, number)
    if math.isfinite(number) and not math.isfinite(_engine.to_double(dtype, bits)):
        raise ArgumentError(ValueError, f"is {number}, which does not fit in {dtype.name}", hint)
    return bits


def block_count(blocks: Any, where: Callable[[], _engine.SourceLocation], kernel: str = "kernel") -> int:
    """`where` gives the line of the launch, and is asked only if the count is refused."""
    if isinstance(blocks, bool) or not hasattr(blocks, "__index__"):
        message = f"the block count must be an integer, not {blocks!r}"
        raise TypeError(_engine.render_error(where(), "bad-argument", message, f"launch it as {kernel}[8](...)"))
    count = operator.index(blocks)
    if not 1 <= count <= _engine.MAX_BLOCKS:
        _engine.refuse_block_count(where(), str(count))
    return count
