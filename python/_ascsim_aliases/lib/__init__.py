"""`asc.lib.runtime` and `asc.lib.profiling` are the modules `asc2.runtime` and `asc2.profiling`."""

import sys

from asc2 import profiling, runtime

sys.modules[f"{__name__}.profiling"] = profiling
sys.modules[f"{__name__}.runtime"] = runtime

__all__ = ["profiling", "runtime"]
