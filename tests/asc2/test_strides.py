"""`global_tensor(..., strides=, l2_cache=)`."""

import numpy as np
import pytest
import torch

import asc2
import ascsim
from support import assert_equal, refused, whole_numbers

VIEWS = {
    "columns": lambda base: base[:20, 5:35],
    "every_other_row": lambda base: base[:40:2, :30],
    "transposed": lambda base: base[:30, 3:23].T,
    "every_other_element": lambda base: base[1:41:2, :60:2],
}


def strides_of(view):
    return [stride // view.itemsize for stride in view.strides]


@asc2.jit
def double(x_ptr, out_ptr, x_row, x_column, out_row, out_column, rows: asc2.ConstExpr = 16):
    x = asc2.global_tensor(x_ptr, [20, 30], strides=[x_row, x_column])
    out = asc2.global_tensor(out_ptr, [20, 30], strides=[out_row, out_column])
    for row in range(0, 20, rows):
        asc2.copy_out(asc2.copy_in(x, [row, 0], [rows, 32]) * 2, out, [row, 0])


@pytest.mark.parametrize("rows", [16, 3])
@pytest.mark.parametrize("name", VIEWS)
def test_a_view_is_read_and_written_in_place(each_chip, name, rows):
    x, base, expected = VIEWS[name](whole_numbers((64, 64))), *np.full((2, 64, 64), 9, np.float16)
    VIEWS[name](expected)[...] = 2 * x
    double[1](x, VIEWS[name](base), *strides_of(x) * 2, rows)
    assert_equal(base, expected)


@pytest.mark.parametrize("strides", [(0, 1), (1, 0), (3, 1)])
def test_a_view_that_repeats_elements_is_read_and_never_written(each_chip, strides):
    x, out = torch.arange(100.0).as_strided((20, 30), strides), torch.zeros(20, 30)
    double[1](x, out, *strides, 30, 1)
    assert torch.equal(out, 2 * x)
    with refused(ValueError, "`out_ptr`", "overlap", at="double[1]"):
        double[1](out, x, 30, 1, *strides)


@pytest.mark.parametrize("name", [*VIEWS, "repeated"])
def test_a_view_feeds_the_cube(each_chip, name):
    @asc2.jit(extensions=True)
    def kernel(x_ptr, out_ptr, strides: asc2.ConstExpr):
        x = asc2.global_tensor(x_ptr, [20, 30], strides=strides)
        product = asc2.copy_in(x, [0, 0], [32, 32]) @ asc2.copy_in(x, [0, 0], [32, 32]).T
        asc2.copy_out(product, asc2.global_tensor(out_ptr, [20, 20], strides=[40, 1]), [0, 0])

    base, out = whole_numbers((64, 64)), np.zeros((20, 40), np.float32)
    x = np.broadcast_to(base[0, :30], (20, 30)) if name == "repeated" else VIEWS[name](base)
    kernel[1](x, out[:, 20:], strides_of(x))
    assert_equal(out, np.hstack([np.zeros((20, 20)), x @ x.T]))


def test_a_pointer_offset_or_merged_axes_stand_for_the_views_own():
    @asc2.jit
    def kernel(x_ptr, out_ptr):
        head = asc2.global_tensor(x_ptr + asc2.block_idx() * 8, [6, 8], strides=[48, 1])
        last = asc2.copy_in(asc2.global_tensor(x_ptr, [2, 3, 16], strides=[144, 48, 1]), [1, 2, 15])
        out = asc2.global_tensor(out_ptr, [2, 6, 8])
        asc2.copy_out(asc2.copy_in(head, [0, 0], [6, 8]) + last, out, [asc2.block_idx(), 0, 0])

    keys, out = torch.arange(288.0).reshape(6, 3, 2, 8)[:, 1], torch.zeros(2, 6, 8)
    kernel[2](keys, out)
    assert torch.equal(out, keys.transpose(0, 1) + keys[-1, -1, -1])


@pytest.mark.parametrize(
    "view, strides", [(np.s_[:20, :30], (30, 1)), (np.s_[:20, :30], (1, 64)), (np.s_[:20, :29], (64, 1))]
)
def test_a_view_that_does_not_match_is_refused_by_name(view, strides):
    base, out = whole_numbers((64, 64)), whole_numbers((20, 30))
    double[1](base[:20, :30], out, 64, 1, 30, 1)
    with refused(ValueError, "`x_ptr`", f"the strides {list(strides)}", "strides=[64, 1]", at="double[1]"):
        double[1](base[view], out, *strides, 30, 1)


def test_data_that_bypasses_l2_is_fetched_again():
    @asc2.jit
    def kernel(x_ptr, l2_cache: asc2.ConstExpr):
        for _ in asc2.range(32, unroll_factor=2):
            asc2.copy_in(asc2.global_tensor(x_ptr, [48, 8192], l2_cache), [asc2.block_idx(), 0], [8192])

    with ascsim.profile() as profile:
        for l2_cache in (False, True):
            kernel[48](np.zeros((48, 8192), np.float32), l2_cache)
    assert profile.launches[0].time_us > 1.5 * profile.launches[1].time_us
