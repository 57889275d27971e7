"""The device run time, for a model with one device whose launches are synchronous."""

from __future__ import annotations

import functools
from enum import Enum
from typing import Any

from asc2._platform import Backend, Platform, set_platform
from ascsim import _engine


class DeviceModuleType(Enum):
    """The part of the chip that `device_info` asks about."""

    RT_MODULE_TYPE_AICORE = 4
    RT_MODULE_TYPE_VECTOR_CORE = 7


class DeviceInfoType(Enum):
    """What `device_info` asks."""

    INFO_TYPE_CORE_NUM = 3


def get_soc_version() -> Any:
    """The current chip, as a `Platform`."""
    return Platform(current_platform())


def set_soc_version(platform: Enum | str) -> None:
    """Chooses the chip."""
    set_platform(Backend.Model, platform)


def current_platform() -> str:
    """The current chip's name."""
    return _engine.current_chip_name()


def is_model() -> bool:
    """Always true."""
    return True


def use_model() -> None:
    """Selects the model, which is always selected."""


def use_npu() -> None:
    """Refused: there is no NPU back end."""
    set_platform(Backend.NPU)


def is_available() -> bool:
    """Always true."""
    return True


def device_count() -> int:
    """Always 1."""
    return 1


def current_device() -> int:
    """Always 0."""
    return 0


def set_device(device_id: int) -> None:
    """Accepts only device 0."""
    if device_id != current_device():
        raise ValueError(f"there is no device {device_id}; the model has only device 0")


def current_stream() -> None:
    """The default stream, which `kernel[blocks, stream]` accepts."""


def synchronize() -> None:
    """Returns at once, since every launch has already ended."""


@functools.cache
def _tick_counter() -> _engine.Profiler:
    profiler = _engine.Profiler(_engine.Keep.cycles)
    profiler.attach()
    return profiler


def current_tick() -> int:
    """The predicted core cycles of all launches since the first call, which starts the count and returns 0."""
    return round(_tick_counter().cycles)


def device_info(module: DeviceModuleType, info: DeviceInfoType) -> int:
    """The current chip's number of AI Cores, or of vector cores."""
    DeviceInfoType(info)
    chip = _engine.current_chip()
    return chip.cube_cores if DeviceModuleType(module) is DeviceModuleType.RT_MODULE_TYPE_AICORE else chip.vector_cores
