"""The exceptions of a kernel that does not compile."""

from asc2 import CodegenError, UnsupportedSyntaxError

__all__ = ["CodegenError", "UnsupportedSyntaxError"]
