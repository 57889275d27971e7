"""Choosing the chip."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

from ascsim import _engine
from ascsim._engine import Memory


class Backend(Enum):
    """Where kernels run. ascsim has only the `Model`."""

    Model = "Model"
    NPU = "NPU"


class CompilationArch(Enum):
    """A generation of chips: C220 is Atlas A2 and A3, C310 the Ascend 950."""

    C220 = "c220"
    C310 = "c310"


Platform: Any = Enum("Platform", {name.replace("-", "_"): name for name in _engine.chip_names()}, module=__name__)  # type: ignore[misc]
Platform.__doc__ = "The chips; each member's value is its name."


@dataclass(frozen=True)
class PlatformInfo:
    """The sizes of a chip's local memories, in bytes."""

    ub_size: int
    l1_size: int
    l0a_size: int
    l0b_size: int
    l0c_size: int
    bt_size: int


def _chip(platform: Enum | str) -> _engine.Chip:
    return _engine.find_chip(platform.value if isinstance(platform, Enum) else platform)


def set_platform(
    backend: Backend | str, soc_version: Enum | str | None = None, device_id: int | None = None, check: bool = True
) -> None:
    """Chooses the chip that kernels run on; by default ASCSIM_PLATFORM, or else Ascend910B1.

    `backend` must be "Model". There is no device to choose or to check, so the other two change nothing.
    """
    if Backend(backend) is Backend.NPU:
        raise RuntimeError('ascsim has no NPU back end: it is a model of the chip. Use the "Model" back end')
    _engine.set_current_chip(_engine.default_chip() if soc_version is None else _chip(soc_version))


def platform_to_arch(platform: Enum | str) -> CompilationArch:
    """The generation that a chip belongs to."""
    return CompilationArch(_chip(platform).arch)


def get_platform_info(platform: Enum | str) -> PlatformInfo:
    """The sizes of a chip's local memories."""
    return PlatformInfo(
        *map(_chip(platform).capacity, (Memory.UB, Memory.L1, Memory.L0A, Memory.L0B, Memory.L0C, Memory.BT))
    )
