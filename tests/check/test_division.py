"""An integer tile that is divided by zero."""

import numpy as np
import pytest

import asc2
import ascsim

pytestmark = pytest.mark.usefixtures("on_950")


@asc2.jit
def apply(function: asc2.ConstExpr, x_ptr, out_ptr, size, scalar):
    tile = asc2.copy_in(asc2.global_tensor(x_ptr, [size]), [0], [64], pad_value=0)
    asc2.copy_out(function(tile, scalar), asc2.global_tensor(out_ptr, [size]), [0])


def findings(function, x, scalar=1):
    with ascsim.check() as report:
        apply[1](function, x, np.zeros_like(x), x.size, scalar)
    return [(finding.code, finding.line) for finding in report.findings]


@asc2.jit
def of_a_constant(tile, scalar):
    return 100 // tile


@asc2.jit
def of_a_tile(tile, scalar):
    return (tile + 7) // tile


@asc2.jit
def guarded(tile, scalar):
    return asc2.where(tile == 0, 0, 100 // tile)


@asc2.jit
def by_a_scalar(tile, scalar):
    return tile // scalar


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.int64])
@pytest.mark.parametrize("function", [of_a_constant, of_a_tile])
def test_a_zero_in_the_data_is_reported_at_the_division(function, dtype):
    x = np.arange(-20, 20, dtype=dtype)
    assert findings(function, x) == [("division-by-zero", function.fn.__code__.co_firstlineno + 2)]


@pytest.mark.parametrize("function", [of_a_constant, of_a_tile])
def test_zeros_in_the_padding_are_not_reported(function):
    assert findings(function, np.arange(1, 41, dtype=np.int32)) == []


def test_a_quotient_that_is_replaced_is_not_reported():
    assert findings(guarded, np.arange(-20, 20, dtype=np.int32)) == []


def test_a_scalar_divisor():
    x = np.arange(40, dtype=np.int32)
    assert findings(by_a_scalar, x, 3) == []
    assert [code for code, _ in findings(by_a_scalar, x, 0)] == ["division-by-zero"]
