import itertools

import numpy as np
import pytest
from hypothesis import given

from generated import CHIPS, Case, cube_kernels, extended_kernels, sample, sharing_kernels, vector_kernels


@sample(150)
@given(vector_kernels())
def test_vector_kernels_match_numpy(case):
    case.check()


@sample(150)
@given(cube_kernels())
def test_cube_and_mixed_kernels_match_numpy(case):
    case.check()


@sample(150)
@given(sharing_kernels())
def test_tiles_that_share_buffers_match_numpy(case):
    case.check()


@sample(100)
@given(extended_kernels())
def test_kernels_with_our_additions_match_numpy(case):
    case.check()


@pytest.mark.parametrize("use", ["tile + 1", "asc2.cumsum(tile, 0)"])
@pytest.mark.parametrize("nest", list(itertools.product(["for", "if"], repeat=3)), ids="-".join)
def test_a_tile_stays_live_through_every_loop_around_its_last_use(nest, use):
    heads = {"for": "for _ in range(three):", "if": "if one == 1:"}
    lines = [heads[kind] for kind in nest]
    lines += [f"asc2.copy_out({use}, asc2.global_tensor(out, [16, 64]), [0, asc2.block_idx() * 32])"]
    source = "@asc2.jit\ndef kernel(x, out, zero, one, three):\n"
    source += "    tile = asc2.copy_in(asc2.global_tensor(x, [16, 32]), [0, 0], [16, 32])\n"
    source += "".join(f"{'    ' * depth}{line}\n" for depth, line in enumerate(lines, 1))
    Case(CHIPS[0], source, [((16, 32), np.float32), ((16, 64), np.float32)]).check()
