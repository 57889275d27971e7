"""Each kernel shows what the comments on its lines say, and nothing once `fixed` is set."""

import contextlib
import inspect
import re
import warnings

import numpy as np
import pytest

import asc2
import ascsim

SIZE = 256
CASES = []


def case(blocks=1, dtype=np.float32, **options):
    def register(function):
        CASES.append(pytest.param(function, blocks, dtype, options, id=function.__name__))
        return function

    return register


def expected(function):
    lines, first = inspect.getsourcelines(function)
    marks = (re.search(r"# (error|warning): (.*)", line) for line in lines)
    return [(first + index, *mark.groups()) for index, mark in enumerate(marks) if mark]


def check(function, blocks, dtype, options, fixed):
    kernel = asc2.jit(**({} if fixed else options))(function)
    quietly = warnings.catch_warnings(action="ignore", category=ascsim.DeviceWarning)
    with ascsim.check(half_overflow=True) as report, contextlib.suppress(ascsim.DeviceError), quietly:
        kernel[blocks](np.arange(SIZE).astype(dtype), np.zeros(SIZE, dtype), fixed)
    return report


@case(insert_sync=False)
def no_flags(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    tile = asc2.copy_in(asc2.global_tensor(x_ptr, [SIZE]), [0], [64])
    tile = tile + 1  # error: pipe-race
    asc2.copy_out(tile, asc2.global_tensor(out_ptr, [SIZE]), [0])  # error: pipe-race


@case()
def each_iteration_reads_the_last(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    out = asc2.global_tensor(out_ptr, [SIZE])
    for at in asc2.range(0, 192, 64, unroll_factor=2, gm_barrier=fixed):
        tile = asc2.copy_in(out, [at], [64])  # error: parallel-dependence
        asc2.copy_out(tile + 1, out, [at + 64])


@case()
def each_iteration_has_a_tile_of_its_own(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    out = asc2.global_tensor(out_ptr, [SIZE])
    for at in asc2.range(0, SIZE, 64 if fixed else 56, unroll_factor=4):
        tile = asc2.copy_in(out, [at], [64])  # error: parallel-dependence
        asc2.copy_out(tile * 2, out, [at])


@case(blocks=4)
def blocks_share_an_output(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [SIZE]), asc2.global_tensor(out_ptr, [SIZE])
    tile = asc2.copy_in(x, [asc2.block_idx() * 64], [64])
    if fixed:
        asc2.atomic_add(tile, out, [0])
    else:
        asc2.copy_out(tile, out, [0])  # error: cross-core-race


@case(blocks=4)
def blocks_add_without_atomics(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    out, at = asc2.global_tensor(out_ptr, [SIZE]), asc2.block_idx() * 64 if fixed else 0
    tile = asc2.copy_in(out, [at], [64])  # error: cross-core-race
    asc2.copy_out(tile * 1, out, [at])  # warning: cross-core-race


@case(blocks=4)
def tiles_overlap_with_the_same_values(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [8, 32]), asc2.global_tensor(out_ptr, [8, 32])
    at = [0, asc2.block_idx() * (8 if fixed else 5)]
    asc2.copy_out(asc2.copy_in(x, at, [8, 8]), out, at)  # warning: cross-core-race


@case(blocks=4, dtype=np.float16)
def every_block_stores_the_whole_product(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [1, 16]), asc2.global_tensor(out_ptr, [16, 16])
    product = asc2.copy_in(x, [0, 0], [16, 16]) @ asc2.copy_in(x, [0, 0], [16, 16])
    if asc2.block_idx() < (1 if fixed else 4):
        asc2.copy_out(product.to(asc2.float16), out, [0, 0])  # warning: cross-core-race


@case(blocks=4)
def a_scalar_for_each_block(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    out = asc2.global_tensor(out_ptr, [SIZE])
    asc2.copy_out(1.0, out, [asc2.block_idx() * (16 if fixed else 1)])  # error: scalar-line-shared


@case(blocks=2)
def blocks_share_32_bytes(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    out = asc2.global_tensor(out_ptr, [SIZE])
    at = asc2.block_idx() * (8 if fixed else 4)
    asc2.copy_out(asc2.zeros([4], asc2.float32), out, [at])  # warning: gm-block-shared


@case()
def summed_past_the_edge(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [40]), asc2.global_tensor(out_ptr, [SIZE])
    tile = asc2.copy_in(x, [0], [64], pad_value=0 if fixed else None)
    asc2.copy_out(1 / (tile + 1), out, [64], real_shape=[40])
    asc2.copy_out(tile.sum() * 2, out, [0])  # error: tail-garbage


@case()
def rows_past_the_edge_stay_apart(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [5, 16]), asc2.global_tensor(out_ptr, [5, 16])
    tile = asc2.copy_in(x, [0, 0], [8, 16])
    tile = asc2.softmax(tile - tile.max(1 if fixed else 0, keep_dims=True))
    asc2.copy_out(asc2.cumsum(tile, 0), out, [0, 0])  # error: tail-garbage


@case()
def garbage_decides_a_branch(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [64 if fixed else 40]), asc2.global_tensor(out_ptr, [SIZE])
    if asc2.copy_in(x, [0], [64]).max() > 1:  # error: tail-garbage
        asc2.copy_out(1.0, out, [0])


@case(dtype=np.int32)
def garbage_decides_an_address(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    rows = asc2.copy_in(asc2.global_tensor(x_ptr, [8]), [0], [16])
    x, out = asc2.global_tensor(x_ptr, [32, 8]), asc2.global_tensor(out_ptr, [8, 8])
    tile = asc2.gather(x, [0], 0, rows, num_indices=8 if fixed else 16)  # error: tail-garbage
    asc2.copy_out(tile, out, [0, 0])


@case()
def garbage_scales_a_tile(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [40]), asc2.global_tensor(out_ptr, [SIZE])
    good = asc2.copy_in(x, [0], [32])
    scaled = good * asc2.copy_in(x, [0], [64]).sum()
    asc2.copy_out(good if fixed else scaled, out, [0])  # error: tail-garbage


@case()
def a_scalar_past_the_end(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x = asc2.global_tensor(x_ptr, [SIZE])
    asc2.copy_in(x, [SIZE - 8], [64])
    value = asc2.copy_in(x, [SIZE - 1 if fixed else SIZE])  # error: gm-out-of-bounds
    asc2.copy_out(value, asc2.global_tensor(out_ptr, [SIZE]), [0])


@case(blocks=2)
def an_offset_that_wraps(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [SIZE]), asc2.global_tensor(out_ptr, [SIZE])
    at = asc2.block_idx() * 65536 * 65536  # error: index-overflow
    at = at & 63 if fixed else at
    asc2.copy_out(asc2.copy_in(x, [at], [64]), out, [asc2.block_idx() * 64])


@case()
def a_last_step_that_wraps(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    for at in range(0, 2**31 - 1, 2**31 - 1 if fixed else 2**30):  # error: index-overflow
        asc2.copy_out(asc2.zeros([64], asc2.float32), asc2.global_tensor(out_ptr, [SIZE]), [at // 2**30 * 64])


@case()
def too_large_a_tile(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    tile = asc2.zeros([48 * 1024 + (0 if fixed else 8)], asc2.float32)  # error: local-overflow
    asc2.copy_out(tile, asc2.global_tensor(out_ptr, [SIZE]), [0])


@case()
def narrow_rows(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [16, 16]), asc2.global_tensor(out_ptr, [16, 16])
    tile = asc2.copy_in(x, [0, 0], [16, 8 if fixed else 1])  # error: narrow-row-pitch
    asc2.copy_out(tile, out, [0, 0])


@case(dtype=np.float16)
def powers_in_float16(x_ptr, out_ptr, fixed: asc2.ConstExpr):
    x, out = asc2.global_tensor(x_ptr, [40]), asc2.global_tensor(out_ptr, [SIZE])
    tile = asc2.copy_in(x, [0], [64], pad_value=float("-inf"))
    asc2.copy_out(tile * 2, out, [64])
    powers = asc2.exp(tile)  # error: half-overflow
    asc2.copy_out(1 / (powers + 1) if fixed else powers + 1, out, [0])


@pytest.mark.parametrize(("function", "blocks", "dtype", "options"), CASES)
def test_a_fault_is_reported_at_its_line(function, blocks, dtype, options):
    report = check(function, blocks, dtype, options, fixed=False)
    found = [(finding.line, finding.severity, finding.code) for finding in report.findings]
    assert found and found == expected(function), str(report)


@pytest.mark.parametrize(("function", "blocks", "dtype", "options"), CASES)
def test_the_fixed_form_has_no_finding(function, blocks, dtype, options):
    report = check(function, blocks, dtype, options, fixed=True)
    assert report.launches == 1 and not report.findings, str(report)


@pytest.mark.parametrize("blocks", [0, 65536])
def test_an_impossible_launch_is_a_finding(blocks):
    (finding,) = check(summed_past_the_edge, blocks, np.float32, {}, fixed=True).findings
    assert (finding.code, finding.stops_launch) == ("launch-invalid", True)


@pytest.mark.parametrize("blocks", [1, 65535])
def test_more_blocks_than_cores_and_blocks_with_no_work_are_silent(blocks):
    @asc2.jit
    def copy(x_ptr, out_ptr):
        x, out = asc2.global_tensor(x_ptr, [SIZE]), asc2.global_tensor(out_ptr, [SIZE])
        for at in range(asc2.block_idx() * 64, SIZE, asc2.block_num() * 64):
            asc2.copy_out(asc2.copy_in(x, [at], [64]), out, [at])

    x, out = np.ones(SIZE, np.float32), np.zeros(SIZE, np.float32)
    with ascsim.check() as report:
        copy[blocks](x, out)
    assert report.launches == 1 and not report.findings and out.all()


def test_half_overflow_is_reported_only_to_those_who_ask():
    with ascsim.check() as report:
        assert check(powers_in_float16, 1, np.float16, {}, fixed=False).findings
    assert report.launches == 1 and not report.findings


def test_one_cause_is_one_finding_however_often_it_shows():
    with ascsim.check() as report:
        for _ in range(3):
            check(summed_past_the_edge, 1, np.float32, {}, fixed=False)
            check(a_scalar_for_each_block, 16, np.float32, {}, fixed=False)
    assert [(finding.code, finding.count) for finding in report.findings] == [
        ("tail-garbage", 3),
        ("scalar-line-shared", 3 * 15),
    ]


def test_two_arguments_that_overlap_are_one_memory():
    @asc2.jit
    def copy(x_ptr, out_ptr):
        at = [asc2.block_idx() * 64]
        tile = asc2.copy_in(asc2.global_tensor(x_ptr, [128]), at, [64])
        asc2.copy_out(tile, asc2.global_tensor(out_ptr, [128]), at)

    memory = np.zeros(SIZE, np.float32)
    with ascsim.check() as in_place:
        copy[2](memory, memory)
    with ascsim.check() as shifted:
        copy[2](memory, memory[64:])
    assert not in_place.findings
    (race,) = shifted.findings
    assert race.message.startswith("DataCopyPad in block 1 reads bytes 256 to 511 of `x_ptr`, which block 0 writes")
