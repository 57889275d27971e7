"""`torch.npu`, which is also `torch_npu.npu`."""

# ruff: noqa: F401

import types
from typing import NoReturn

import torch

from . import amp
from ._device import (
    current_device,
    device,
    device_count,
    get_device_name,
    get_device_properties,
    init,
    is_available,
    is_bf16_supported,
    is_initialized,
    set_device,
    synchronize,
)
from .memory import (
    empty_cache,
    max_memory_allocated,
    max_memory_reserved,
    mem_get_info,
    memory_allocated,
    memory_reserved,
    reset_max_memory_allocated,
    reset_peak_memory_stats,
)
from .random import get_rng_state, initial_seed, manual_seed, manual_seed_all, set_rng_state
from .streams import Event, Stream, current_stream, default_stream, is_current_stream_capturing, set_stream, stream

# The vendor's switches for its own operators and their layouts. The CPU computes those, in torch's layouts.
config = types.SimpleNamespace(allow_internal_format=False)
matmul = types.SimpleNamespace(allow_hf32=False)
conv = types.SimpleNamespace(allow_hf32=False)


def set_compile_mode(jit_compile: bool = False) -> None:
    """Chooses how the vendor builds its own operators, so it changes nothing here."""


def get_amp_supported_dtype() -> list[torch.dtype]:
    return [torch.float16, torch.bfloat16]


def _is_in_bad_fork() -> bool:
    return False


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"ascsim's torch.npu has no `{name}`: graphs and the vendor's own tools are not simulated")
