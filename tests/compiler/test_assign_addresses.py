"""Rings of buffers, and what fits."""

import pytest

import ascsim
from ir_text import buffers
from support import refused


@pytest.mark.parametrize(
    "elements, slots", [(1024, ["4", "4"]), (8192, ["3", "3"]), (16384, ["1", "2"]), (24576, ["1", "1"])]
)
def test_a_ring_has_as_many_slots_as_fit(after, elements, slots):
    body = (
        "for i in range(n, unroll_factor=4):\n"
        f"    store(load(f, [i, 0], [{elements}]) + load(f, [0, 0], [{elements}]), f, [i, 0])"
    )
    assert sorted(count for _, _, count in buffers(after("assign_addresses", body))) == slots


def test_the_product_of_zeros_for_an_empty_loop_takes_no_room_from_the_rings(after):
    body = """
        for i in range(n, unroll_factor=2):
            c = asc2.zeros_acc([16, 256], asc2.float32)
            for j in range(n, unroll_factor=2):
                b = load(h, [j, 0], [64, 256])
                asc2.matmul_acc(c, load(h, [i, j], [16, 64]), b)
            store(c, f, [i, 0])
    """
    assert ("b", "L0B+0", "2") in buffers(after("assign_addresses", body))


def test_one_element_too_many_overflows(after):
    with refused(ascsim.DeviceError, "196640 bytes of UB"):
        after("assign_addresses", "load(f, [0, 0], [49153])")
