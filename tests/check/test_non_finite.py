"""`non-finite`: where an infinity or a NaN was made, and how it reached GM."""

import inspect

import numpy as np
import pytest

import asc2
import ascsim


@asc2.jit
def scaled_exponential(x_ptr, out_ptr, is_inverted: asc2.ConstExpr):
    tile = asc2.copy_in(asc2.global_tensor(x_ptr, [64]), [0], [64])
    powers = asc2.exp(tile)
    doubled = powers * 2
    result = 1 / doubled if is_inverted else doubled + 1
    asc2.copy_out(result, asc2.global_tensor(out_ptr, [64]), [0])


@asc2.jit
def product(a_ptr, out_ptr):
    a = asc2.global_tensor(a_ptr, [16, 16])
    left, right = (
        asc2.copy_in(a, [0, 0], [16, 16], location=asc2.TensorLocation.L0A),
        asc2.copy_in(a, [0, 0], [16, 16], location=asc2.TensorLocation.L0B),
    )
    result = left @ right
    asc2.copy_out(result, asc2.global_tensor(out_ptr, [16, 16]), [0, 0])


def line_of(kernel, text):
    lines, first = inspect.getsourcelines(kernel.fn)
    return first + next(index for index, line in enumerate(lines) if text in line)


def findings(kernel, x, *arguments, non_finite=True):
    with ascsim.check(non_finite=non_finite) as report:
        kernel[1](x, np.zeros_like(x), *arguments)
    return report.findings


def with_one(value, size=64):
    x = np.ones(size, np.float32)
    x[5] = value
    return x


def test_the_first_instruction_is_named_with_the_lines_after_it():
    (finding,) = findings(scaled_exponential, with_one(100), False)
    assert (finding.code, finding.line) == ("non-finite", line_of(scaled_exponential, "asc2.exp"))
    expected = [line_of(scaled_exponential, text) for text in ("powers * 2", "doubled + 1", "copy_out")]
    assert [note.line for note in finding.notes] == expected


def test_it_is_reported_only_on_request():
    assert findings(scaled_exponential, with_one(100), False, non_finite=False) == []


def test_an_infinity_that_becomes_finite_again_is_not_reported():
    assert findings(scaled_exponential, with_one(100), True) == []


@pytest.mark.parametrize("value", [np.inf, np.nan])
def test_values_that_the_host_passed_in_are_not_reported(value):
    assert findings(scaled_exponential, with_one(value), False) == []
    assert findings(product, with_one(value, 256)) == []


def test_a_new_infinity_is_seen_beside_one_that_was_passed_in():
    x = with_one(88.5)
    x[40] = np.nan
    assert [finding.line for finding in findings(scaled_exponential, x, False)] == [
        line_of(scaled_exponential, "powers * 2")
    ]


def test_a_product_that_overflows():
    (finding,) = findings(product, np.full(256, 1e30, np.float32))
    assert finding.line == line_of(product, "left @ right")
