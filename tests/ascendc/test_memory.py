from pathlib import Path

import numpy as np
import pytest

from ascendc.staging import assert_parts, fault, random, run


@pytest.mark.parametrize("fields", [(3, 2, 1, 4), (0, 5, 0, 0), (1, 512, 65535, 65535)])
def test_bursts(kernels, fields):
    count, blocks, src_gap, dst_gap = fields
    x = random(np.float32)
    parts = {8 * i * (blocks + dst_gap): x[8 * i * (blocks + src_gap) :][: 8 * blocks] for i in range(count)}
    assert_parts(run(kernels.bursts, x, *fields), parts)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ((4095, 1, 0, 0), "gm-out-of-bounds"),
        ((4096, 1, 0, 0), "field-overflow"),
        ((1, 65536, 0, 0), "field-overflow"),
        ((1, 1, 65536, 0), "field-overflow"),
        ((1, 1, 0, -1), "field-overflow"),
        ((2, 1, 0, 65535), "buffer-overrun"),
    ],
)
def test_bursts_past_each_limit(kernels, fields, code):
    with fault(code):
        run(kernels.bursts, random(np.float32), *fields)


def test_padding(kernels):
    x = random(np.float32)
    rows = [np.pad(x[start : start + 5], (8, 11), constant_values=-1) for start in (1, 7)]
    assert_parts(run(kernels.padded, x, 20, 8, 8), {0: rows[0], 32: rows[1]})
    for fields in [(20, 9, 0), (20, 0, 9), (21, 0, 0), (1 << 21, 0, 0)]:
        with fault("field-overflow"):
            run(kernels.padded, x, *fields)


def test_the_end_of_a_block_gets_the_padding_value_only_on_the_950(kernels, is_950, request):
    if not is_950:
        request.applymarker(pytest.mark.faulty("tail-garbage"))
    x = random(np.float32)
    rows = [np.pad(x[start : start + 5], (0, 3), constant_values=-1 if is_950 else x[start]) for start in (1, 7)]
    assert_parts(run(kernels.padded, x, 20, 0, 0), {0: rows[0], 16: rows[1]})


@pytest.mark.faulty("copy-truncated")
def test_other_copies(kernels):
    x = random(np.float32)
    parts = {
        0: x[:8],
        16: [7, x[0], x[1], 7, 7, 7, 7, 7],
        32: x[:60].reshape(3, 20)[:, :16].reshape(3, 2, 8).swapaxes(0, 1),
    }
    parts[80] = x[:120].reshape(4, 30)[1::2][:, np.r_[2:10, 13:21]]
    parts |= {128: x[:128].reshape(2, 4, 16)[:, :2].swapaxes(0, 1), 193: x[:3], 197: x[8:11], 201: [3] * 5}
    assert_parts(run(kernels.other_copies, x), parts)


def test_copies_that_only_the_950_has(kernels, is_950):
    x = random(np.float32)
    if not is_950:
        with fault("unsupported", "multi-dimensional"):
            run(kernels.permuting_copy, x)
        return
    packed = [[*x[start : start + 3], *x[start + 5 : start + 8], 9, 9] for start in (0, 100)]
    transposed = np.pad(x[:15].reshape(3, 5).T, [(0, 0), (0, 1)], constant_values=9)
    assert_parts(run(kernels.permuting_copy, x), {0: transposed, 24: packed})


def test_single_elements(kernels):
    x = random(np.float16)
    assert_parts(run(kernels.elements, x), {0: [x[0], (x[1] + 1) * x[2], 511, x[3]]})


def test_queues_from_a_pool(kernels):
    x = random(np.float32)
    assert_parts(run(kernels.pooled, x), {0: x[:512]})


MISTAKES = [
    ("local-overflow", "2 x 64 bytes"),
    ("queue-misuse", "all 2 buffers"),
    ("queue-misuse", "is empty"),
    ("queue-misuse", "not a buffer of this queue"),
    ("queue-misuse", "is full"),
    ("queue-misuse", "already freed"),
    ("queue-misuse", "no memory"),
    ("misaligned-local", "byte 4 of UB"),
    ("flag-deadlock", "flag 1 from MTE2"),
    ("gm-out-of-bounds", "16356 to 16387 of `in`"),
    ("assertion-failed", "`which < 3` is false: which is 10"),
    ("unsupported", "Mmad"),
    ("unsupported", "CAST_NONE"),
]


def test_each_mistake_is_reported_at_its_line(kernels):
    for which, (code, match) in enumerate(MISTAKES):
        with fault(code, match) as caught:
            kernels.mistake[1](random(np.float32), which)
        assert Path(caught.value.file).read_text().splitlines()[caught.value.line - 1].endswith(f"// {which}")


def test_printing(kernels, capfd):
    kernels.printing[1](np.arange(4, dtype=np.float32))
    assert capfd.readouterr().out.splitlines() == [
        "-1 7 ff 1099511627776 text 1.50   2.2%",
        "3.000000",
        "DumpTensor: desc=7, addr=0, data_type=float32, position=GM, dump_size=4",
        "[[0.000000, 1.000000],",
        "[2.000000, 3.000000]]",
    ]
