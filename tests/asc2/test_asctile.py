"""Where `asctile.jit` follows the vendor's later compiler, and `asc2.jit` does not."""

import numpy as np
import pytest

import asc2
import ascsim
import asctile
from support import assert_equal, bfloat16, refused, whole_numbers


def test_it_imports_from_asc_experimental():
    from asc.experimental import asctile as same

    assert same.jit is asctile.jit


def test_operands_move_from_l1_by_themselves(each_chip):
    def square(x_ptr, out_ptr):
        staged = asc2.copy_in(asc2.global_tensor(x_ptr, [32, 32]), [0, 0], [32, 32], "L1")
        asc2.copy_out(staged @ staged, asc2.global_tensor(out_ptr, [32, 32]), [0, 0])

    x, out = whole_numbers((32, 32)), np.zeros((32, 32), np.float32)
    asctile.jit(square)[1](x, out, always_compile=True)
    assert_equal(out, x @ x)
    with refused(RuntimeError, "must be in L0A"):
        asc2.jit(square)[1](x, out)


def test_layer_norm_on_a2_gives_rstd_with_a_warning():
    @asctile.jit
    def kernel(out_ptr):
        ones = asc2.full([8], 1.0)
        spread = asc2.layer_norm(ones, ones, ones, 0.25, output_rstd=False)[2]
        asc2.copy_out(spread, asc2.global_tensor(out_ptr, [1]), [0])

    with pytest.warns(ascsim.DeviceWarning, match="ignores output_rstd"):
        kernel[1](out := np.zeros(1, np.float32))
    assert out[0] == 2


def test_int32_casts_to_bfloat16_toward_zero(each_chip):
    @asctile.jit
    def kernel(out_ptr):
        asc2.copy_out(asc2.full([16], 2**26 - 1).to(asc2.bfloat16), asc2.global_tensor(out_ptr, [16]), [0])

    kernel[1](out := np.zeros(16, bfloat16))
    assert_equal(out, [2**26 - 2**18] * 16)


@pytest.mark.faulty("tail-garbage")
def test_the_contents_of_an_empty_tile_are_undefined():
    @asctile.jit
    def kernel(out_ptr):
        asc2.copy_out(asctile.empty([8], asc2.float32).sum(), asc2.global_tensor(out_ptr, [1]), [0])

    kernel[1](np.zeros(1, np.float32))
