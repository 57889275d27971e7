"""The graph compiler's log."""

import logging

logger = logging.getLogger("torchair")
