import pytest

import asc2

A2, C310 = "Ascend910B1", "Ascend950PR_9599"


@pytest.fixture(autouse=True)
def default_chip():
    asc2.set_platform("Model", A2)


@pytest.fixture
def on_950(default_chip):
    asc2.set_platform("Model", C310)


@pytest.fixture(params=[A2, C310], ids=["a2", "950"])
def each_chip(request, default_chip):
    asc2.set_platform("Model", request.param)
    return request.param
