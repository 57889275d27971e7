"""What the text says, and what the command writes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import asc2
import ascsim
from ascsim._export.chip import exported_for
from emit.round_trip import command
from support import assert_equal, assert_gives, define, random

ROOT = Path(__file__).parents[2]


@asc2.jit
def scale(x_ptr, out_ptr, size, factor, tile, depth: asc2.ConstExpr[int]):
    x, out = asc2.global_tensor(x_ptr, [size]), asc2.global_tensor(out_ptr, [size])
    for start in asc2.range(0, size, tile, unroll_factor=depth):
        values = asc2.copy_in(x, [start], [tile])
        asc2.copy_out(values * factor, out, [start])


def test_the_text_reads_like_the_kernel():
    out = np.zeros(1000, np.float32)
    text = ascsim.emit(scale[1], random(1000), out, 1000, 2.0, 256, depth=2)
    assert not out.any()
    for phrase in [
        "// Chip:      Ascend910B1",
        "// Type:      vector",
        "// Constants: depth = 2\n//            tile = 256\n",
        "// Memory:    UB: 2 KiB of 192 KiB",
        "has not been through the vendor's compiler",
        'extern "C" __global__ __vector__ void scale(GM_ADDR x_ptr, GM_ADDR out_ptr, int32_t size, float factor,',
        "for (int32_t start = 0; start < size; start += 256) {",
        ": values = asc2.copy_in(x, [start], [tile])\n",
        "DataCopyPad(values, x_gm[start],",
        "Muls(values, values, factor, 256);",
    ]:
        assert phrase in text


def test_int64_is_masked_without_the_mask_form(on_950):
    def masked(x):
        with asc2.mask(bits=[0, 0b101], other=-7):
            return x + x

    x = np.arange(72)
    assert_gives(masked, x, expected=np.where(np.isin(x % 32, [0, 2]), 2 * x, -7))


def test_rows_that_a_16_bit_index_cannot_span_are_transposed(on_950):
    for shape in (96, 1024), (32, 3072):
        x = random(shape, np.int8, -100, 100)
        assert_gives(asc2.transpose, x, expected=x.T)


def test_emit_needs_the_block_count():
    with pytest.raises(TypeError, match=re.escape("ascsim.emit(kernel[8], ...)")):
        ascsim.emit(scale, random(8), random(8), 8, 2.0, 8, 1)


AWKWARD_NAMES = """
@asc2.jit(debug=True)
def {name}(int, errno, größe, Add, M_PI, half_, note: asc2.ConstExpr):
    for_, Clip = asc2.global_tensor(int, [größe]), asc2.global_tensor(errno, [größe])  # */ ??/
    for slot in asc2.range(0, größe, 8, unroll_factor=2):  # \\
        register = asc2.copy_in(for_, [slot], [8])  # \u202e \\
        __gm__ = register * Add
        int32_t = M_PI + half_
        asc2.copy_out(__gm__ + register + int32_t, Clip, [slot])
    asc2.device_print(note)
kernel = {name}
"""
NOTE = '"); Trap(); /*\n#error %n %s \\'


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    asc2.set_platform("Model", "Ascend910B1")
    x = random(20)
    texts = [ascsim.emit(scale[1], x, x, 20, 2.0, 256, 2)]
    for name in ("exp", "main", "Muls", "matmul", "核"):
        texts.append(ascsim.emit(define(AWKWARD_NAMES.format(name=name))[1], x, x, 20, 2.0, 3, 4, NOTE))
    file = tmp_path_factory.mktemp("loaded") / "kernels.asc"
    file.write_text("\n".join(texts))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASCSIM_CXX", "g++ -Wall -Wextra -Werror")
        return ascsim.load(file)


def test_run_time_arguments_stay_arguments(loaded):
    x, out = random(777), np.zeros(777, np.float32)
    loaded.scale[1](x, out, 777, -3.0, 256)
    assert_equal(out, x * -3)


def test_an_argument_that_was_compiled_in_cannot_change(loaded):
    with pytest.raises(ascsim.DeviceError, match="tile != 256"):
        loaded.scale[1](random(8), random(8), 8, 2.0, 128)


@pytest.mark.parametrize("entry", ["exp_kernel", "main_kernel", "Muls_kernel", "matmul", "v"])
def test_names_and_strings_stay_text(loaded, entry, capfd):
    x, out = random(20), np.zeros(20, np.float32)
    getattr(loaded, entry)[1](x, out, 20, 2.0, 3, 4)
    assert_equal(out, x * 2 + x + 7)
    assert capfd.readouterr().out == "".join(f"[AIV Block 0/1] {line}\n" for line in NOTE.split("\n"))


SCRIPT = """
import sys
import numpy as np
import asc2

@asc2.jit
def double(x_ptr, out_ptr, size):
    x = asc2.copy_in(asc2.global_tensor(x_ptr, [size]), [0], [64])
    asc2.copy_out(x + x, asc2.global_tensor(out_ptr, [size]), [0])

for dtype in sys.argv[1:]:
    x = np.arange(1, 97).astype(dtype)
    double[1](x[32:], x[:64], 64)
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "double.py").write_text(SCRIPT)
    return tmp_path / "double.py"


def test_a_folder_builds_through_cmake_and_tells_whether_the_results_agree(script, tmp_path):
    folder, build = tmp_path / "a folder", tmp_path / "build"
    done = command("emit", script, "-o", folder, "--platform", "Ascend950PR_9599", "--", "float32", "float32", "int32")
    assert done.stdout.splitlines() == [f"wrote {folder / name}.asc" for name in ("double_kernel", "double_2")]
    assert exported_for([folder / "main.asc"]).name == "Ascend950PR_9599"
    wrapper = tmp_path / "ascsim"
    wrapper.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m ascsim "$@"\n')
    wrapper.chmod(0o755)
    cmake = shutil.which("cmake", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    options = [f"-DASC_DIR={ROOT / 'cmake'}", f"-DCMAKE_ASC_COMPILER={wrapper}"]
    subprocess.run([cmake, "-S", folder, "-B", build, *options], check=True, cwd=tmp_path)
    subprocess.run([cmake, "--build", build, "--target", "all", "test"], check=True, cwd=tmp_path)

    def verdict(entry, dtype, change):
        file = folder / "data" / entry / "0.after.bin"
        right = np.fromfile(file, dtype)
        assert_equal(right, np.r_[2 * np.arange(33, 97), 65:97])  # The two arguments still overlap.
        changed = right.copy()
        changed[5] += change
        changed.tofile(file)
        done = subprocess.run(build / "demo", capture_output=True, text=True)
        right.tofile(file)
        return done.returncode, re.search(f"{entry}: out_ptr: (.*)", done.stdout)[1]

    differs = 1, "DIFFERS in 1 of 64 elements, first at 5"
    assert verdict("double_kernel", np.float32, 0) == (0, "same bits")
    assert verdict("double_kernel", np.float32, 2**-7) == (0, "close, with a largest error of 3.8e-05")
    assert verdict("double_kernel", np.float32, 0.1) == differs
    assert verdict("double_kernel", np.float32, np.nan) == differs
    assert verdict("double_2", np.int32, 1) == differs


def test_only_an_earlier_export_is_overwritten(script, tmp_path):
    for _ in range(2):
        assert command("emit", script, "-o", tmp_path, "--", "float32").returncode == 0
    (tmp_path / "CMakeLists.txt").write_text("mine")
    done = command("emit", script, "-o", tmp_path, "--", "float32")
    assert (done.returncode, "would be lost" in done.stderr) == (2, True)
    assert (tmp_path / "CMakeLists.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("dtypes", "phrase"), [([], "launched no asc2 kernel"), (["float32", "?"], "nothing was written")]
)
def test_a_script_that_fails_or_launches_nothing_writes_nothing(script, tmp_path, dtypes, phrase):
    done = command("emit", script, "-o", tmp_path / "out", "--", *dtypes)
    assert done.returncode != 0 and phrase in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_platform_outlasts_a_script_that_asks_for_the_default(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import asc2\nasc2.set_platform('Model')\nprint(asc2.runtime.current_platform())\n")
    assert command("emit", script, "-o", tmp_path / "out", "--platform", "Ascend910B4").stdout == "Ascend910B4\n"


def test_the_replay_sees_an_error_among_mostly_huge_values(script, tmp_path):
    script.write_text(SCRIPT.replace("    double[1]", "    x[40:] = -1e9\n    double[1]"))
    command("emit", script, "-o", tmp_path, "--", "float32")
    file = tmp_path / "data/double_kernel/0.after.bin"
    expected = np.fromfile(file, np.float32)
    expected[5] += 1
    expected.tofile(file)
    assert "out_ptr: DIFFERS in 1 of 64 elements, first at 5" in command("run", tmp_path / "main.asc").stdout
