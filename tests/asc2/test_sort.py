"""`sort` and `topk`, against torch's stable sort."""

import numpy as np
import pytest
import torch

import asc2
from support import apply, assert_gives, bfloat16, random, refused


def check(x, k, largest):
    order = torch.from_numpy(x.astype(np.float64)).sort(stable=True, descending=largest).indices.numpy()[..., :k]
    assert_gives(lambda x: asc2.topk(x, k, largest=largest).indices, x, expected=order.astype(np.int32))
    assert_gives(lambda x: x.topk(k, largest=largest).values, x, expected=np.take_along_axis(x, order, -1))


@pytest.mark.parametrize("largest", [False, True])
@pytest.mark.parametrize(
    "shape, k", [((1,), 1), ((5, 7), 3), ((3, 32), 32), ((2, 2, 160), 16), ((3, 700), 700), ((8192,), 8192)]
)
def test_rows_of_any_length_with_ties(each_chip, shape, k, largest):
    check(random(shape, np.int32, -99, 99).astype(np.float32), k, largest)


@pytest.mark.parametrize("largest", [False, True])
@pytest.mark.parametrize("dtype", [np.float16, bfloat16, np.float32])
def test_nan_is_the_largest_and_padding_never_shows(each_chip, dtype, largest):
    x = random((2, 45), dtype)
    x[:, [3, 40]], x[:, [0, 44]], x[0, 9], x[1, 10:12] = np.nan, -np.inf, np.inf, [-0.0, 0.0]
    check(x, 45, largest)


@pytest.mark.parametrize("largest", [False, True])
@pytest.mark.parametrize("dtype", [np.int8, np.int16, np.int32])
def test_integers_are_sorted_exactly(each_chip, dtype, largest):
    limits = np.iinfo(dtype)
    x = random((3, 50), dtype, limits.min, limits.max)
    x[:, :6] = [limits.max, limits.max - 1, limits.min + 1, limits.min, limits.max, -1]
    check(x, 37, largest)


def test_sort_ascends_unless_it_is_told_otherwise():
    x = random(40)
    assert_gives(lambda x: asc2.sort(x)[0], x, expected=np.sort(x))
    assert_gives(lambda x: asc2.sort(x, descending=True)[0], x, expected=np.sort(x)[::-1])


@pytest.mark.parametrize("length, k, phrase", [(8, 9, "from 1 to the 8"), (8, 0, "not 0"), (8193, 1, "at most 8192")])
def test_refusal(length, k, phrase):
    with refused(RuntimeError, phrase):
        apply(lambda x: x.topk(k), random(length), like=random(1))
