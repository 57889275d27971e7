import pytest


@pytest.fixture(autouse=True, scope="module")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASCSIM_CACHE", str(tmp_path_factory.getbasetemp() / "emit"))
        yield
