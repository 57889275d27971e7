from pathlib import Path

import ml_dtypes
import numpy as np
from numpy.testing import assert_array_equal

import ascsim


def test_short_floats_convert_exactly():
    kernels = ascsim.load(Path(__file__).parent / "kernels" / "short_float.asc")
    patterns = np.arange(65536, dtype=np.uint16)
    with np.errstate(all="ignore"):
        halves, brains = (
            patterns.view(np.float16).astype(np.float32),
            patterns.view(ml_dtypes.bfloat16).astype(np.float32),
        )
        # Each tie, and the floats on either side of it.
        ties = (halves / 2 + np.roll(halves, -1) / 2, (brains.view(np.uint32) | 0x8000).view(np.float32))
        for floats in [
            np.nextafter(tie, towards) for tie in ties for towards in (tie, np.float32(0), np.float32(np.inf))
        ]:
            wide, narrow = np.zeros((2, 65536), np.float32), np.zeros((2, 65536), np.uint16)
            kernels.short_floats[1](patterns, wide, floats, narrow, 65536)
            assert_array_equal(wide, [halves, brains])
            for bits, dtype in zip(narrow, (np.float16, ml_dtypes.bfloat16), strict=True):
                assert_array_equal(bits.view(dtype).astype(np.float32), floats.astype(dtype).astype(np.float32))
