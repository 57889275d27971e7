"""The base class of the vendor's example tests."""

import unittest

import numpy as np
import torch

Values = torch.Tensor | np.ndarray


def run_tests() -> None:
    unittest.main()


def _as_tensor(values: Values) -> torch.Tensor:
    return values.detach().cpu() if isinstance(values, torch.Tensor) else torch.from_numpy(np.array(values))


class TestCase(unittest.TestCase):
    def assertRtolEqual(self, x: Values, y: Values, prec: float = 1e-4, prec16: float = 1e-3) -> None:
        """An element is off if its error is above the precision, both absolutely and relatively. Only that same share
        of the elements may be off. `prec16` is the precision of 16-bit floats; other dtypes must match exactly."""
        left, right = _as_tensor(x), _as_tensor(y)
        self.assertEqual(left.shape, right.shape, "the shapes differ")
        self.assertEqual(left.dtype, right.dtype, "the dtypes differ")
        if not left.is_floating_point():
            return self.assertTrue(torch.equal(left, right), "the values differ")
        precision = prec16 if left.element_size() == 2 else prec
        left, right = left.double(), right.double()
        is_close = (left - right).abs() <= precision * torch.maximum(left.abs(), right.abs()).clamp(
            1, torch.finfo().max
        )
        off = int((~(is_close | (left == right) | (left.isnan() & right.isnan()))).sum())
        self.assertLessEqual(
            off, precision * left.numel(), f"{off} of {left.numel()} elements are off by over {precision}"
        )
