import numpy as np
import pytest

import ascsim

SOURCE = """
#include "kernel_operator.h"
using namespace AscendC;

__global__ __vector__ void fill(__gm__ float* out, bool uses_spare) {
  TPipe pipe;
  TBuf<TPosition::VECCALC> used, spare;
  pipe.InitBuffer(used, 192 << 10);
  pipe.InitBuffer(spare, 32);
  LocalTensor<float> tile = (uses_spare ? spare : used).Get<float>();
  Duplicate(tile, 3.0f, 8);
  *out = tile.GetValue(7);
}
"""


def test_with_the_code_allowed_a_buffer_that_does_not_fit_stops_only_when_it_is_used(tmp_path):
    (tmp_path / "fill.asc").write_text(SOURCE)
    fill, out = ascsim.load(tmp_path / "fill.asc").fill[1], np.zeros(1, np.float32)
    with pytest.raises(ascsim.DeviceError, match=r"(?s)fill.asc:9: .*--allow local-overflow"):
        fill(out, False)
    with ascsim.check(allow=["local-overflow"]):
        fill(out, False)
        assert out[0] == 3
        with pytest.raises(ascsim.DeviceError, match=r"fill.asc:11: error\[local-overflow\]"):
            fill(out, True)
