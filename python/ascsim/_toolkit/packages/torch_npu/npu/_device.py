"""The one device."""

import contextlib
import os
from dataclasses import dataclass

import torch

from ascsim import _engine

Device = torch.device | str | int | None


def is_available() -> bool:
    return True


is_initialized = is_bf16_supported = is_available


def init() -> None:
    """The device is ready once `torch_npu` is imported."""


def device_count() -> int:
    return 1


def current_device() -> int:
    return 0


def set_device(device: Device) -> None:
    index = device if device is None or isinstance(device, int) else torch.device(device).index
    if index is not None and index > 0:
        raise RuntimeError(f"there is no npu:{index}: ascsim has one device, npu:0")


class device(contextlib.nullcontext[None]):
    def __init__(self, device: Device) -> None:
        super().__init__()
        set_device(device)


@dataclass(frozen=True)
class DeviceProperties:
    name: str
    cube_core_num: int
    vector_core_num: int
    total_memory: int
    """The host's, since that is where tensors are."""


def get_device_properties(device: Device = None) -> DeviceProperties:
    set_device(device)
    chip = _engine.current_chip()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return DeviceProperties(chip.name, chip.cube_cores, chip.vector_cores, memory)


def get_device_name(device: Device = None) -> str:
    return get_device_properties(device).name


def synchronize(device: Device = None) -> None:
    """Raises the fault of a kernel that has failed."""
    set_device(device)
    torch.ops.ascsim_npu.synchronize()
