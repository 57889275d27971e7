import signal

import pytest

import asc2
import ascsim

A2, C310 = "Ascend910B1", "Ascend950PR_9599"
CHECKED_FOLDERS = {"tests", "asc2", "ascendc", "compiler", "operator", "timing"}


@pytest.fixture(autouse=True, scope="session")
def ctrl_c():
    """A shell starts a background job with SIGINT ignored, and then nothing would stop the endless kernels."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def default_chip():
    asc2.set_platform("Model", A2)


@pytest.fixture(autouse=True)
def checked(request):
    """Kernels run under the checker. A fault that stops a launch raises, and so is the test's own business."""
    if request.path.parent.name not in CHECKED_FOLDERS:
        yield
        return
    with ascsim.check() as report:
        yield
    errors = [error for error in report.errors if not error.stops_launch]
    on_purpose = {code for mark in request.node.iter_markers("faulty") for code in mark.args}
    assert {error.code for error in errors} == on_purpose, "\n\n".join(map(str, errors))


@pytest.fixture
def on_950(default_chip):
    asc2.set_platform("Model", C310)


@pytest.fixture(params=[A2, C310], ids=["a2", "950"])
def each_chip(request, default_chip):
    asc2.set_platform("Model", request.param)
    return request.param
