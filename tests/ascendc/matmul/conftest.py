import pytest


@pytest.fixture
def run(request, each_chip, monkeypatch, private_cache):
    """Runs a kernel of the test file's `KERNELS`."""
    return request.module.KERNELS.for_chip(each_chip, monkeypatch)


@pytest.fixture
def only_a2(is_950):
    if is_950:
        pytest.skip("only the A2 has it")


@pytest.fixture
def only_950(is_950):
    if not is_950:
        pytest.skip("only the 950 has it")
