"""What a launch costs when the device has many live allocations."""

import contextlib
import ctypes
import tempfile
from pathlib import Path

import numpy as np
from harness import Row, interleave

import ascsim
from ascsim import _engine

MANY = 10_000
LAUNCHES = 200

# The kernel gets the allocation's address as a number, so each launch has to look it up.
SOURCE = """
#include "kernel_operator.h"
__global__ __vector__ void first_word(uint64_t address, __gm__ int32_t* out) {
  AscendC::GlobalTensor<int32_t> from, to;
  from.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(address));
  to.SetGlobalBuffer(out);
  to.SetValue(0, from.GetValue(0) + 1);
}
"""


@contextlib.contextmanager
def allocations(count):
    acl = ctypes.CDLL(Path(_engine.__file__).with_name("libascendcl.so"))
    starts = [ctypes.c_void_p() for _ in range(count)]
    for start in starts:
        assert acl.aclrtMalloc(ctypes.byref(start), ctypes.c_size_t(64), 0) == 0
    yield starts[0].value
    for start in starts:
        acl.aclrtFree(start)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "first_word.asc")
        source.write_text(SOURCE)
        launch = ascsim.load(source).first_word[1]
    out = np.zeros(1, np.int32)

    def seconds(live):
        with allocations(live) as address:
            (best,) = interleave(lambda: [launch(address, out) for _ in range(LAUNCHES)], rest=0)
        return best / LAUNCHES

    for work, observed in [("a launch", contextlib.nullcontext), ("a checked launch", ascsim.check)]:
        with observed():
            one, many = seconds(1), seconds(MANY)
        detail = f"{many * 1e6:.1f} us against {one * 1e6:.1f}"
        yield Row(f"{work} with {MANY:,} live allocations, against one", many / one, "x", at_most=2, detail=detail)
    assert out[0] == 1
