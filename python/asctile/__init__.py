"""The later name of the `asc2` package."""

from asc2 import *  # noqa: F403
from asc2 import __all__ as __all__
