"""What one launch leaves for the next, and what cores that share data do to one another."""

import json
import subprocess

import numpy as np
import pytest
from timed import predict, stream

import asc2
import ascsim

SIZE = 2**20


def copy(x, out):
    stream[8](x, out, x.size, 8192, 2, 1)


def hbm_bytes(profile):
    return [launch.to_dict()["hbm_bytes"] for launch in profile.launches]


def repeated(l2):
    x, out = np.zeros((2, SIZE), np.float32)
    with ascsim.profile(l2=l2) as profile:
        for _ in range(3):
            copy(x, out)
    return profile


def test_a_repeated_launch_goes_from_cold_to_warm(each_chip):
    carry, cold, warm = ([launch.time_us for launch in repeated(l2).launches] for l2 in ("carry", "cold", "warm"))
    assert cold == [carry[0]] * 3
    assert warm == [carry[1]] * 3
    assert carry[1] == carry[2] < 0.9 * carry[0]


def test_l2_carries_by_default_and_knows_a_part_of_a_tensor():
    x, y, z, other = np.zeros((4, SIZE), np.float32)
    with ascsim.profile() as profile:
        copy(x[: SIZE // 4], y[: SIZE // 4])
        copy(x, y)
        copy(y[SIZE // 2 :], z[SIZE // 2 :])
        copy(other, z)
    assert hbm_bytes(profile) == [x.nbytes / 4, 3 * x.nbytes / 4, 0, x.nbytes]


def test_what_does_not_fit_is_not_warm():
    asc2.set_platform("Model", "Ascend950PR_950z")  # 16 MiB of L2
    x, out = np.zeros((2, 4 * SIZE), np.float32)
    with ascsim.profile(l2="warm") as profile:
        copy(x, out)
    assert hbm_bytes(profile) == [pytest.approx(2 * x.nbytes, rel=0.01)]


def test_l2_keeps_its_lines_through_a_long_series_of_launches():
    asc2.set_platform("Model", "Ascend950PR_950z")  # 32,768 lines; the launches make five times as many transfers.
    x, y, small, out = np.zeros((4, SIZE // 4), np.float32)
    with ascsim.profile() as profile:
        copy(x, y)
        for _ in range(5):
            stream[8](small, out, small.size, 16, 2, 1)
        copy(x, y)
    assert hbm_bytes(profile)[-1] == 0


def test_another_chip_starts_cold():
    x, out = np.zeros((2, SIZE), np.float32)
    with ascsim.profile() as profile:
        for chip in ("Ascend910B1", "Ascend910B4"):
            asc2.set_platform("Model", chip)
            copy(x, out)
    assert hbm_bytes(profile) == [x.nbytes] * 2


@asc2.jit
def all_read_all(x_ptr, out_ptr, size):
    total = asc2.zeros([8192], asc2.float32)
    for at in asc2.range(0, size, 8192, unroll_factor=2):
        total += asc2.copy_in(asc2.global_tensor(x_ptr, [size]), [at], [8192])
    asc2.copy_out(total, asc2.global_tensor(out_ptr, [size]), [asc2.block_idx() * 8192])


def test_a_line_that_is_on_its_way_is_no_hit(each_chip):
    x, out = np.zeros((2, SIZE), np.float32)
    one, eight, all_cores = (predict(all_read_all[blocks], x, out, SIZE) for blocks in (1, 8, 48))
    assert eight.to_dict()["hbm_bytes"] == x.nbytes
    assert 0.97 * one.time_us < eight.time_us < all_cores.time_us


def test_an_unknown_mode_is_refused():
    with pytest.raises(ValueError, match="l2 is 'hot', but must be 'carry', 'cold' or 'warm'"):
        ascsim.profile(l2="hot")


def test_the_command_takes_the_mode(tmp_path):
    script = tmp_path / "twice.py"
    script.write_text(
        "import numpy as np\nimport asc2\n\n\n@asc2.jit\ndef keep(x_ptr):\n"
        "    x = asc2.global_tensor(x_ptr, [1024])\n    asc2.copy_out(asc2.copy_in(x, [0], [1024]), x, [0])\n\n\n"
        "x = np.zeros(1024, np.float32)\nkeep[1](x)\nkeep[1](x)\n"
    )
    for options, expected in (([], [4096, 0]), (["--l2", "cold"], [4096, 4096]), (["--l2", "warm"], [0, 0])):
        subprocess.run(["ascsim", "profile", script, "-o", tmp_path / "out", *options], check=True, capture_output=True)
        launches = json.loads((tmp_path / "out" / "summary.json").read_text())["launches"]
        assert [launch["hbm_bytes"] for launch in launches] == expected
