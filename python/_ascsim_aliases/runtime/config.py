"""Choosing the chip."""

from asc2._enums import KernelType
from asc2._platform import Backend, CompilationArch, Platform, platform_to_arch, set_platform

__all__ = ["Backend", "CompilationArch", "KernelType", "Platform", "platform_to_arch", "set_platform"]
