import importlib.util
import shlex
from pathlib import Path

HERE = Path(__file__).parent

BINDING = """
#include <torch/library.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>

__global__ __vector__ void count(__gm__ int32_t* out, int n) {
  for (int i = 0; i < n; ++i) out[i] = i;
}

void launch(int64_t address, int64_t n) {
  count<<<1, nullptr, c10_npu::getCurrentNPUStream().stream()>>>(reinterpret_cast<int32_t*>(address), n);
}

TORCH_LIBRARY(direct, library) { library.def("count", &launch); }
"""
CALLER = """
import torch, torch_npu
torch.ops.load_library("./direct.so")
x = torch.zeros(8, dtype=torch.int32, device="npu")
torch.ops.direct.count(x.data_ptr(), 8)
print(x.tolist())
try:
    torch.ops.direct.count(1, 8)
    x.cpu()
except RuntimeError as error:
    print("caught", error)
torch.ops.direct.count(x.zero_().data_ptr(), 3)
print(x.tolist())
"""


def test_it_is_not_importable_outside_the_toolkit():
    assert importlib.util.find_spec("torch_npu") is None


def test_the_npu_device(shell):
    assert " passed" in shell(
        f"python -m pytest -q -p no:cacheprovider --noconftest {shlex.quote(str(HERE / 'npu_cases.py'))}"
    )


def test_a_fault_is_an_exception_with_the_kernels_line_and_the_device_goes_on(shell, tmp_path):
    (tmp_path / "direct.asc").write_text(BINDING)
    (tmp_path / "caller.py").write_text(CALLER)
    output = shell("""
        { read -r torch; read -r npu; } < <(python -c '
import torch, torch_npu
for module in torch, torch_npu: print(module.__file__.rpartition("/")[0])')
        bisheng -O0 -fPIC -shared direct.asc -I"$torch/include" -I"$npu/include" -L"$npu/lib" -ltorch_npu -o direct.so
        python caller.py""")
    assert "[0, 1, 2, 3, 4, 5, 6, 7]\ncaught " in output
    assert "direct.asc:6: error[" in output
    assert output.endswith("[0, 1, 2, 0, 0, 0, 0, 0]\n")
