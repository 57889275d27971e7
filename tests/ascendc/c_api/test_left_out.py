"""The tensor-layout API, Hccl and the AI CPU are refused by name, at the user's line."""

import pytest

import ascsim

KERNEL = "__global__ __vector__ void kernel(GM_ADDR x) {{ {} }}"


@pytest.mark.parametrize(
    ("header", "code", "part"),
    [
        ("tensor_api/tensor.h", KERNEL.format("using namespace AscendC::Te;"), "the tensor-layout API"),
        ("lib/hccl/hccl.h", KERNEL.format("AscendC::Hccl<> hccl;"), "Hccl"),
        ("aicpu_api.h", "extern __global__ __aicpu__ uint32_t task(int);", "the AI CPU"),
    ],
)
def test_a_use_is_named(tmp_path, header, code, part):
    (source := tmp_path / "k.asc").write_text(f'#include "kernel_operator.h"\n#include "{header}"\n{code}\n')
    with pytest.raises(ascsim.BuildError, match=rf"^\S*k\.asc:3: error: ascsim does not support {part}.*\nhint: .*$"):
        ascsim.load(source)


def test_a_users_own_name_is_not_blamed(tmp_path, monkeypatch):
    monkeypatch.setenv("ASCSIM_CXX", "g++")
    (source := tmp_path / "k.asc").write_text("namespace Te { int n; }\n" + KERNEL.format("x[Te::n] = misspelt;"))
    with pytest.raises(ascsim.BuildError, match="misspelt"):
        ascsim.load(source)
