import faulthandler

import pytest

from support import SCALE


@pytest.fixture(autouse=True)
def hang_guard():
    """A hang in the engine ignores signals, so this ends the whole process."""
    faulthandler.dump_traceback_later(600 * SCALE, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()
