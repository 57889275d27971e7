"""The later name of the `asc2` package."""

from asc2 import *  # noqa: F403
