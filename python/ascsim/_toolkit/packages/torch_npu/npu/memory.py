"""What the allocator holds, in bytes."""

import torch

from ._device import Device, get_device_properties


def _statistic(index: int) -> int:
    return int(torch.ops.ascsim_npu.memory(False)[index])


def memory_allocated(device: Device = None) -> int:
    return _statistic(0)


def max_memory_allocated(device: Device = None) -> int:
    return _statistic(1)


def memory_reserved(device: Device = None) -> int:
    return _statistic(2)


def max_memory_reserved(device: Device = None) -> int:
    return _statistic(3)


def mem_get_info(device: Device = None) -> tuple[int, int]:
    total = get_device_properties(device).total_memory
    return total - memory_reserved(), total


def reset_peak_memory_stats(device: Device = None) -> None:
    torch.ops.ascsim_npu.memory(True)


reset_max_memory_allocated = reset_peak_memory_stats


def empty_cache() -> None:
    torch.ops.ascsim_npu.empty_cache()
