"""NumPy and torch tensors as the arguments of an operator.

The engine takes each as (dtype, shape, strides or None, address, whether it is writable). For numbers, whose dtype it
may change to fit a signature, their bytes stand in place of the address.
"""

import numbers
import sys
from typing import Any

import ml_dtypes
import numpy as np

from ascsim._arguments import ArgumentError, require_host_memory
from ascsim._operator.template import DTYPES

Fields = tuple[object, ...]

_NUMBERS = {names[1]: number for number, names in DTYPES.items()}
_UNPACKED = ("int4", "int2", "uint2", "uint1", "float4_", "float6_")  # NumPy gives each of these elements a whole byte.
_NUMPY_DTYPES = {
    number: np.dtype(found)
    for name, number in _NUMBERS.items()
    if (found := getattr(ml_dtypes, name, None) or np.sctypeDict.get(name)) and not name.startswith(_UNPACKED)
}
_NUMPY_NUMBERS = {dtype: number for number, dtype in _NUMPY_DTYPES.items()}
_EN_DTYPES = {"hifloat8": _NUMBERS["hifloat8"], "float8_e8m0": _NUMBERS["float8_e8m0fnu"]}
_FP4, _TORCH_FP4 = _NUMBERS["float4_e2m1"], "float4_e2m1fn_x2"  # An element of torch's is a pair.
_torch_numbers: dict[object, int] = {}

TO_BE_INFERRED: Fields = (_NUMBERS["undefined"], (), None, 0, True)


def _no_such_dtype(dtype: object) -> ArgumentError:
    return ArgumentError(TypeError, f"has dtype {dtype}, which no operator takes", "convert it")


def _from_numpy(array: Any) -> Fields:
    number = _NUMPY_NUMBERS.get(array.dtype)
    if number is None and (number := _EN_DTYPES.get(array.dtype.name)) is None:
        raise _no_such_dtype(array.dtype)
    interface = array.__array_interface__
    address, is_read_only = interface["data"]
    strides = interface["strides"]
    if strides is not None:
        if any(stride % array.itemsize for stride in strides):
            raise ArgumentError(ValueError, "has strides that are not whole elements", "pass array.copy()")
        strides = [stride // array.itemsize for stride in strides]
    return number, array.shape, strides, address, not is_read_only


def _from_torch(tensor: Any, torch: Any) -> Fields:
    require_host_memory(tensor)
    if tensor.layout is not torch.strided:
        raise ArgumentError(TypeError, "is sparse", "pass it as a dense tensor")
    if tensor.is_neg() or tensor.is_conj():
        raise ArgumentError(ValueError, "is a lazily negated view", "pass tensor.resolve_neg().resolve_conj()")
    number = _torch_numbers.get(tensor.dtype)
    if number is None:
        name = str(tensor.dtype).removeprefix("torch.")
        if name != _TORCH_FP4 and (name not in _NUMBERS or name.startswith(_UNPACKED)):
            raise _no_such_dtype(tensor.dtype)
        number = _torch_numbers[tensor.dtype] = _NUMBERS.get(name, _FP4)
    shape, strides, count = tuple(tensor.shape), None, tensor.numel()
    if count and not tensor.is_contiguous():
        strides = tensor.stride()
        count = 1 + sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True))
    address = tensor.data_ptr()
    if count and (
        not address or (tensor.storage_offset() + count) * tensor.itemsize > tensor.untyped_storage().nbytes()
    ):
        raise ArgumentError(ValueError, "has no memory behind it, or its storage was shrunk", "pass a plain tensor")
    if number == _FP4:
        if strides is not None or not shape:
            raise ArgumentError(ValueError, "has pairs of fp4 that do not lie in rows", "pass a contiguous tensor")
        shape = (*shape[:-1], 2 * shape[-1])
    return number, shape, strides, address, True


def tensor_fields(value: Any) -> Fields | None:
    """None if it is no tensor. Raises ArgumentError."""
    if isinstance(value, np.ndarray):
        return _from_numpy(value)
    torch = sys.modules.get("torch")
    return _from_torch(value, torch) if torch is not None and isinstance(value, torch.Tensor) else None


def number_fields(value: Any) -> Fields | None:
    """None if it is no number, or list of numbers."""
    items = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(item, numbers.Real | np.bool_ | ml_dtypes.bfloat16) for item in items):
        return None
    array = np.array(value, None if items else np.int64)
    if array.dtype not in _NUMPY_NUMBERS:
        raise ArgumentError(ValueError, "has an integer that does not fit in 64 bits", "pass a smaller one")
    return _NUMPY_NUMBERS[array.dtype], array.shape, None, array.tobytes(), True


def numpy_dtype(number: int) -> np.dtype[Any]:
    if number not in _NUMPY_DTYPES:
        raise ArgumentError(TypeError, f"has dtype {DTYPES[number][1]}, which NumPy lacks", "call it through aclnn")
    return _NUMPY_DTYPES[number]


def new_tensor(like: Any, number: int, shape: list[int]) -> tuple[Any, int]:
    """Zeros, as fresh device memory is, of the same library and device as `like`; and their address."""
    if like is None or isinstance(like, np.ndarray):
        array = np.zeros(shape, numpy_dtype(number))
        return array, array.__array_interface__["data"][0]
    torch = sys.modules["torch"]
    dtype = None if DTYPES[number][1].startswith(_UNPACKED) else getattr(torch, DTYPES[number][1], None)
    if number == _FP4 and shape and shape[-1] % 2 == 0:
        dtype, shape = getattr(torch, _TORCH_FP4, None), [*shape[:-1], shape[-1] // 2]
    if dtype is None:
        raise ArgumentError(TypeError, f"has dtype {DTYPES[number][1]}, which torch lacks", "call it through aclnn")
    tensor = torch.zeros(shape, dtype=dtype, device=like.device)
    return tensor, tensor.data_ptr()
