"""An Ascend AI Core in software: the tools around asc2 and Ascend C kernels."""

from ascsim._errors import DeviceError, DeviceWarning

__all__ = ["DeviceError", "DeviceWarning"]
