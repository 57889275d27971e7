"""The sizes of a chip's memories."""

from asc2._platform import PlatformInfo, get_platform_info

__all__ = ["PlatformInfo", "get_platform_info"]
