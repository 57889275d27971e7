"""Importing this makes code that was written for `cuda` use `npu`."""

import functools
from collections.abc import Callable
from typing import Any

import torch

from .. import npu

_FACTORIES = [
    "arange",
    "as_tensor",
    "empty",
    "empty_like",
    "empty_strided",
    "eye",
    "full",
    "full_like",
    "linspace",
    "logspace",
    "normal",
    "ones",
    "ones_like",
    "rand",
    "rand_like",
    "randint",
    "randint_like",
    "randn",
    "randn_like",
    "randperm",
    "tensor",
    "zeros",
    "zeros_like",
]
_METHODS = ["new_empty", "new_full", "new_ones", "new_tensor", "new_zeros", "to"]
_CLASSES = [(torch.autocast, ["__init__"]), (torch.GradScaler, ["__init__"])]


def _for_npu(value: object) -> object:
    if isinstance(value, torch.device) and value.type == "cuda":
        return torch.device("npu", value.index)
    return value.replace("cuda", "npu") if isinstance(value, str) and value.partition(":")[0] == "cuda" else value


def _redirect(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def redirected(*arguments: object, **options: object) -> Any:
        return function(*map(_for_npu, arguments), **{key: _for_npu(value) for key, value in options.items()})

    return redirected


for _owner, _names in [(torch, _FACTORIES), (torch.Tensor, _METHODS), (torch.nn.Module, ["to"]), *_CLASSES]:
    for _name in _names:
        setattr(_owner, _name, _redirect(getattr(_owner, _name)))
for _owner, _name in [(torch.Tensor, "cuda"), (torch.Tensor, "is_cuda"), (torch.nn.Module, "cuda")]:
    setattr(_owner, _name, getattr(_owner, _name.replace("cuda", "npu")))
for _name, _value in vars(npu).items():
    if getattr(_value, "__module__", "").startswith(npu.__name__) and _name[0] != "_" and hasattr(torch.cuda, _name):
        setattr(torch.cuda, _name, _value)
for _name in ("autocast", "GradScaler", "custom_fwd", "custom_bwd"):
    setattr(torch.cuda.amp, _name, getattr(npu.amp, _name))
