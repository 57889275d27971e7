"""`ascsim emit --operator`: the project gives the bits of the kernel, for any sizes."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from emit.round_trip import command
from generated import CHIPS
from support import assert_equal, bfloat16, random

SCRIPT = """
import sys
import ml_dtypes
import numpy as np
import asc2

TILE = 64

@asc2.jit
def scale(x_ptr, out_ptr, size, factor):
    x, out = asc2.global_tensor(x_ptr, [size]), asc2.global_tensor(out_ptr, [size])
    for at in range(asc2.block_idx() * TILE, size, asc2.block_num() * TILE):
        asc2.copy_out(asc2.exp(asc2.copy_in(x, [at], [TILE])) * factor, out, [at])

@asc2.jit(extensions=True)
def layer(total_ptr, x_ptr, int_ptr, stream_ptr, rows, width, half, brain, small):
    row = asc2.block_idx() * 16
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [rows, width]), [row, 0], [16, width])
    product = x @ asc2.copy_in(asc2.global_tensor(int_ptr, [width, 2 * width]), [0, 0], [width, 2 * width])
    result = asc2.tanh(product) * half.to(asc2.float32) + brain.to(asc2.float32) + small.to(asc2.float32)
    asc2.copy_out(result, asc2.global_tensor(stream_ptr, [rows, 2 * width]), [row, 0])
    asc2.atomic_add(result, asc2.global_tensor(total_ptr, [rows, 2 * width]), [row, 0])

if __name__ == "__main__":
    for chip in sys.argv[1:]:
        asc2.set_platform("Model", chip)
        scale[2](*np.zeros((2, 300), np.float32), 300, 2.0)
        total, out = np.zeros((2, 20, 64), np.float32)
        x, weights = np.ones((20, 32), np.float16), np.ones((32, 64), np.float16)
        layer[2](total, x, weights, out, 20, 32, np.float16(1), ml_dtypes.bfloat16(1), np.int8(1))
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The folder, and the script's kernels."""
    folder = tmp_path_factory.mktemp("operators")
    (script := folder / "kernels.py").write_text(SCRIPT)
    done = command("emit", script, "--operator", "-o", folder, "--", *CHIPS)
    assert done.returncode == 0, done.stderr
    assert f"wrote {folder / CHIPS[0]}/op_kernel/scale_custom.cpp\n" in done.stdout
    return folder, runpy.run_path(str(script))


def test_sizes_and_outputs_follow_from_the_inputs(exported):
    folder, kernels = exported
    scale = ascsim.load_operator(folder / CHIPS[0], "ScaleCustom")
    x, expected = random((7, 111)), np.zeros((7, 111), np.float32)
    kernels["scale"][2](x, expected, x.size, 0.3)
    with ascsim.check() as report:
        assert_equal(scale(x, factor=0.3), expected)
        assert_equal(scale(x, size=100, factor=0.3, blocks=5), expected.ravel()[:100])
    assert not report.findings
    assert (scale.tiling(x, factor=1).blocks, scale.tiling(x, factor=1, blocks=5).blocks) == (2, 5)
    for wrong, phrase in [
        ({"size": 778}, "`x` has 777 elements, but the kernel declares 778"),
        ({"out": np.zeros(776, np.float32)}, "`out` has 776 elements"),
        ({"size": 2**31}, "does not fit in int32"),
        ({"blocks": -1}, "must be from 1 to 65535"),
    ]:
        with pytest.raises(ascsim.TilingError, match=phrase):
            scale(x, factor=1, **wrong)


@pytest.mark.parametrize("chip", CHIPS)
def test_a_mixed_kernel_with_a_workspace_and_an_update_in_place(exported, chip):
    folder, kernels = exported
    asc2.set_platform("Model", chip)
    layer = ascsim.load_operator(folder / chip, "LayerCustom")
    x, weights, total = random((45, 32), np.float16, -1, 1), random((32, 64), np.float16, -1, 1), random((45, 64))
    numbers = {"half_": np.float16(0.3), "brain": bfloat16(1.7), "small": np.int8(-3)}
    expected = total.copy(), np.zeros_like(total)
    kernels["layer"][3](expected[0], x, weights, expected[1], 45, 32, *numbers.values())
    with ascsim.check() as report:
        results = layer(total, x, weights, **numbers, blocks=3)
    assert not report.errors and results[0] is total
    assert_equal(np.array(results), expected)
    for wrong, phrase in [({}, "`blocks` must be given"), ({"width": 16}, "compiled for 32")]:
        with pytest.raises(ascsim.TilingError, match=phrase):
            layer(total, x, weights, **numbers, **wrong)


CALLER = """
import torch, torch_npu
from kernels import scale
torch.ops.load_library("Ascend910B1/torch_binding/asc2_operators.so")
x, expected, out = torch.randn(5, 99), torch.zeros(5, 99), torch.zeros(5, 99).npu()
scale[2](x, expected, x.numel(), 0.3)
torch.ops.asc2.scale(x.npu(), out, x.numel(), 0.3, blocks=3)
assert torch.equal(out.cpu(), expected)
try:
    torch.ops.asc2.scale(x.npu().half(), out, x.numel(), 0.3)
except RuntimeError as error:
    print(error)
"""


def test_the_project_builds_and_torch_calls_it(exported):
    folder = exported[0]
    (folder / "caller.py").write_text(CALLER)
    steps = f"""export PATH="{Path(sys.executable).parent}:$PATH" && eval "$(python -m ascsim env)"
        (cd {CHIPS[0]} && ./build.sh && build_out/custom_opp_*.run)
        (cd {CHIPS[0]}/torch_binding && python setup.py build_ext --inplace)
        python caller.py"""
    done = subprocess.run(["bash", "-ec", steps], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "`x` is Half, but must be Float" in done.stdout


@pytest.mark.parametrize(
    ("edit", "phrase"),
    [
        (("300, 2.0", "300, np.float64(2)"), "`factor` of scale is a float64"),
        (("asc2.copy_out(asc2.exp", "print(asc2.exp"), "scale stores to no tensor"),
    ],
)
def test_a_kernel_that_cannot_be_an_operator_is_refused(tmp_path, edit, phrase):
    (tmp_path / "kernels.py").write_text(SCRIPT.replace(*edit))
    done = command("emit", tmp_path / "kernels.py", "--operator", "-o", tmp_path / "out", "--", CHIPS[0])
    assert done.returncode == 2 and phrase in done.stderr
    assert not (tmp_path / "out").exists()
