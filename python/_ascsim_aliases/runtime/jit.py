"""The class of a kernel."""

from asc2 import JITFunction

__all__ = ["JITFunction"]
