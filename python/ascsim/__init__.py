"""An Ascend AI Core in software: the tools around asc2 and Ascend C kernels."""

from ascsim._ascendc.load import load
from ascsim._errors import BuildError, DeviceError, DeviceWarning

__all__ = ["BuildError", "DeviceError", "DeviceWarning", "load"]
