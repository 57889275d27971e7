"""Register-level Ascend C inside an asc2 kernel."""

import linecache

import numpy as np
import pytest

import asc2
import ascsim
from emit.round_trip import STRICT, command
from support import assert_equal, define, random, refused, whole_numbers

MULTIPLY_ADD = """
    using namespace AscendC::Reg;
    RegTensor<float> x, y;
    uint32_t left = 200;
    for (uint16_t step = 0; step < 4; ++step) {
      MaskReg mask = UpdateMask<float>(left);
      LoadAlign(x, (__ubuf__ float*)$1.GetPhyAddr() + step * 64);
      LoadAlign(y, (__ubuf__ float*)$2.GetPhyAddr() + step * 64);
      MulAddDst(y, x, x, mask);
      StoreAlign((__ubuf__ float*)$0.GetPhyAddr() + step * 64, y, mask);
    }
"""

PAST_THE_INPUT = """
    using namespace AscendC::Reg;
    RegTensor<float> x;
    MaskReg all = CreateMask<float>();
    LoadAlign(x, (__ubuf__ float*)$1.GetPhyAddr() + 160);
    StoreAlign((__ubuf__ float*)$0.GetPhyAddr(), x, all);
"""

SCRIPT = f"""
import asc2, numpy

@asc2.jit
def kernel(x_ptr, out_ptr):
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [200]), [0], [200])
    result = asc2.inline_vf({MULTIPLY_ADD!r}, [200], asc2.float32, [x, x + 1])
    asc2.copy_out(result, asc2.global_tensor(out_ptr, [200]), [0])

kernel[1](numpy.arange(200, dtype=numpy.float32), numpy.zeros(200, numpy.float32))
"""


@asc2.jit
def in_tiles(code: asc2.ConstExpr, x_ptr, out_ptr, size):
    x, out = asc2.global_tensor(x_ptr, [size]), asc2.global_tensor(out_ptr, [size])
    for start in asc2.range(asc2.block_idx() * 200, size, asc2.block_num() * 200, unroll_factor=2):
        tile = asc2.copy_in(x, [start], [200])
        asc2.copy_out(asc2.inline_vf(code, [200], asc2.float32, [tile, tile + 1]) - tile, out, [start])


def test_it_runs_in_order_with_the_operations_around_it(on_950):
    x = whole_numbers(2000, np.float32)
    for watch in (ascsim.profile, ascsim.check):
        out = np.zeros_like(x)
        with watch() as report:
            in_tiles[2](MULTIPLY_ADD, x, out, x.size)
        assert_equal(out, (x + 1) + x * x - x)
    assert not report.findings


@pytest.mark.faulty("buffer-overrun")
def test_findings_are_at_the_lines_of_the_code(on_950):
    with ascsim.check() as report:
        in_tiles[1](PAST_THE_INPUT, random(200), random(200), 200)
    (overrun,) = report.errors
    assert overrun.code == "buffer-overrun"
    assert any("+ 160" in linecache.getline(each.file, each.line) for each in (overrun, *overrun.notes))


def test_an_export_holds_the_code(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    chip = ["--platform", "Ascend950PR_9599"]
    assert command("emit", tmp_path / "script.py", "-o", tmp_path, *chip).returncode == 0
    done = command("run", tmp_path / "main.asc", *chip, "-O0", ASCSIM_CXX=f"g++ {STRICT}")
    assert (done.returncode, "out_ptr: same bits" in done.stdout) == (0, True), done.stderr


@pytest.mark.parametrize(
    "code, kind, phrase",
    [("$1.GetPhyAddr();", ValueError, "has 0 tiles"), (3, TypeError, "string"), ("Typo();", RuntimeError, "Typo")],
)
def test_wrong_code_is_refused(on_950, code, kind, phrase):
    kernel = define(f"@asc2.jit\ndef kernel():\n    asc2.inline_vf({code!r}, [8], asc2.float32)\n")
    with refused(kind, phrase, at="inline_vf"):
        kernel[1]()


def test_a2_has_no_registers():
    with refused(RuntimeError, "950", at="inline_vf"):
        in_tiles[1](MULTIPLY_ADD, random(200), random(200), 200)
