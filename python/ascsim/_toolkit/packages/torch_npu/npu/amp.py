"""`torch.amp`, with the device filled in."""

import functools

import torch


def autocast(enabled: bool = True, dtype: torch.dtype = torch.float16, cache_enabled: bool = True) -> torch.autocast:
    return torch.autocast("npu", dtype, enabled, cache_enabled)


GradScaler = functools.partial(torch.GradScaler, "npu")
custom_fwd = functools.partial(torch.amp.autocast_mode.custom_fwd, device_type="npu")
custom_bwd = functools.partial(torch.amp.autocast_mode.custom_bwd, device_type="npu")
