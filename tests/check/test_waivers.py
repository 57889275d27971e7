"""A comment waives a code on its own line."""

import numpy as np
import pytest

import ascsim
from support import define

KERNEL = """
@asc2.jit
def kernel(out_ptr, start):
    out = asc2.global_tensor(out_ptr, [64])  # ascsim: allow cross-core-race
    asc2.copy_out(asc2.zeros([8], asc2.int32) + asc2.block_idx(), out, [start])  {comment}
"""


@pytest.mark.parametrize(
    ("comment", "codes"),
    [
        ("", ["cross-core-race"]),
        ("# ascsim: allow cross-core-race", []),
        ("# noqa  # ascsim: allow pipe-race, cross-core-race: any block's value will do", []),
        ("# ascsim: allow pipe-race", ["cross-core-race"]),
        ("# ascsim: allow pipe-race, but not cross-core-race", ["cross-core-race"]),
        ("# allow cross-core-race", ["cross-core-race"]),
    ],
)
def test_only_the_named_code_on_that_line(comment, codes):
    with ascsim.check() as report:
        define(KERNEL.format(comment=comment))[2](np.zeros(64, np.int32), 0)
    assert [finding.code for finding in report.findings] == codes


def test_a_fault_that_stops_is_not_waived():
    with ascsim.check() as report, pytest.raises(ascsim.DeviceError):
        define(KERNEL.format(comment="# ascsim: allow gm-out-of-bounds"))[1](np.zeros(64, np.int32), -8)
    assert [finding.code for finding in report.findings] == ["gm-out-of-bounds"]
