"""`asc.experimental.asctile` is the module `asctile`."""

import sys

import asctile

sys.modules[f"{__name__}.asctile"] = asctile

__all__ = ["asctile"]
