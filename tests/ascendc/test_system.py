import numpy as np
import pytest
from numpy.testing import assert_array_equal

import ascsim
from asc.runtime.launcher import get_platform_info
from ascendc.staging import assert_parts, fault, random, run


@pytest.mark.parametrize(("skipped", "codes"), [(0, []), (1, ["pipe-race"]), (2, ["pipe-race"])])
def test_flags_by_hand_order_the_pipes(kernels, skipped, codes, request):
    request.applymarker(pytest.mark.faulty(*codes))
    x = random(np.float32)
    with ascsim.check() as report:
        assert_parts(run(kernels.by_hand, x, skipped), {0: 2 * x[:64]})
    assert [finding.code for finding in report.findings] == codes


def test_a_pool_of_the_kernels_own_making(kernels):
    starts = np.zeros(3, np.uint64)
    kernels.own_pool[1](starts)
    assert list(starts) == [64, 192, 352]


def test_atomic_copies_and_words(kernels, is_950):
    rows, out, words = random(np.float32).reshape(-1, 8)[:40], np.zeros((3, 8), np.float32), np.zeros(32, np.int32)
    kernels.atomics[40](rows, out, words)
    assert_array_equal(out, [rows.sum(0), rows.max(0), rows.min(0)])
    assert list(words[::16]) == ([39, -39] if is_950 else [0, 0])


def test_one_group_waits_for_another(kernels):
    values = np.zeros((12, 16), np.int32)
    with ascsim.check() as report:
        kernels.groups[12](values, np.zeros(10 * 512, np.uint8))
    assert list(values[:, 0]) == [*range(1, 11), 55, 55]
    assert not report.findings


def test_scalar_functions_and_constants(kernels, each_chip):
    out, sizes = np.zeros(16, np.int64), get_platform_info(each_chip)
    kernels.scalars[1](out)
    assert list(out) == [3, 48, 2, 2, 3, -3, 0x3C01, 60, 4, -1, 56, 55, 1, 1, sizes.ub_size, sizes.l0c_size]


def test_a_list_of_tensors(kernels):
    out = np.zeros((2, 4), np.uint64)
    kernels.tensor_list[1](np.uint64([56, 2, 3, 4, 2 | 1 << 32, 5, 6, 1024, 2048]), out)
    assert out.tolist() == [[0, 12, 4, 1024], [1, 30, 6, 2048]]


def test_a_view_of_a_tensor_cannot_reach_its_neighbour(kernels):
    first, second = np.zeros((2, 16), np.float32)
    kernels.viewed[1](first, second, 8)
    with fault("gm-out-of-bounds", "bytes 64 to 95 of `first`"):
        kernels.viewed[1](first, second, 16)


def test_each_way_to_dump(kernels, capfd):
    kernels.dumping[1](np.arange(10, 18, dtype=np.int32))
    assert capfd.readouterr().out.splitlines() == [
        "DumpTensor: desc=1, addr=54, data_type=int32, position=UB, dump_size=2",
        "[15, 16]",
        "DumpTensor: desc=2, addr=40, data_type=int32, position=UB, dump_size=1",
        "[10]",
        "DumpTensor: desc=3, addr=c, data_type=int32, position=GM, dump_size=1",
        "[13]",
    ]


@pytest.mark.faulty("gm-out-of-bounds")
def test_a_warning_can_show_a_line_that_is_not_utf8(tmp_path):
    source = tmp_path / "gbk.asc"
    kernel = "__global__ __vector__ void stray(__gm__ int* x) { AscendC::ReadGmByPassDCache(x + 9); }  // 越界\n"
    source.write_text('#include "kernel_operator.h"\n' + kernel, encoding="gbk")
    with pytest.warns(ascsim.DeviceWarning, match=r"gbk\.asc:2: warning\[gm-out-of-bounds\]"):
        ascsim.load(source, flags=["-O0", "-g0"]).stray[1](np.zeros(1, np.int32))
