"""Each pass, by what the IR dump shows after it."""

import re
import textwrap

import numpy as np
import pytest

import ascsim
from support import define, refused


@pytest.fixture
def after(capsys, monkeypatch):
    monkeypatch.setenv("ASCSIM_DUMP_IR", "1")
    monkeypatch.setenv("PYASC_DRY_RUN", "1")

    def dump(name, body, **options):
        head = "@asc2.jit\ndef kernel(h, f, n):\n    load, store = asc2.copy_in, asc2.copy_out\n"
        head += "    h, f = asc2.global_tensor(h, [4096, 4096]), asc2.global_tensor(f, [4096, 4096])\n"
        kernel = define(head + textwrap.indent(textwrap.dedent(body), "    "))
        kernel[1](np.zeros(1, np.float16), np.zeros(1, np.float32), 3, **options)
        return re.search(rf"// after {name}\n(.*?)\n}}\n", capsys.readouterr().err, re.DOTALL)[1]

    return dump


def outline(text, keep):
    """The lines that start with one of those words, without their results, value numbers and offsets."""
    lines = (
        re.sub(r"^%\S+ = |at\[.*?\] |(?<=\b[hf])\[.*?\]|\.?(?<=[%.])\d+", "", line.strip())
        for line in text.splitlines()
    )
    return [re.sub(r"(?<=\w)\.(?= |,|$)", "", line) for line in lines if line.split()[0] in keep.split()]


TILE_OPS = "copy_in copy copy_out transpose cast elementwise zeros_acc matmul_acc full"


def test_auto_tiles_go_where_they_are_needed(after, on_950):
    text = after(
        "settle_locations", "a = load(h, [0, 0], [16, 16])\nx = load(f, [0, 0], [16, 16])\nc = a @ a\ny = c * c + x"
    )
    assert outline(text, "copy_in copy") == [
        "copy_in h : float16[16, 16] in L1",
        "copy_in f : float32[16, 16] in UB",
        "copy %a : float16[16, 16] in L0A",
        "copy %a : float16[16, 16] in L0B",
        "copy %c : float32[16, 16] in UB",
    ]


@pytest.mark.parametrize("columns, broadcasts", [(1024, ["float32[2, 8]"]), (512, ["float32[2, 512]"] * 2)])
def test_long_rows_read_a_broadcast_operand_where_it_is(after, columns, broadcasts):
    body = f"""
        x, row = load(f, [0, 0], [2, {columns}]), load(f, [2, 0], [1, {columns}])
        store(row * (x - x.max(1, keep_dims=True)), f, [0, 0])
    """
    assert re.findall(r"= broadcast.* : (.*) in UB", after("fold_broadcasts", body)) == broadcasts


def test_transposes_relu_and_casts_end_up_inside_copies(after):
    body = (
        "a = load(h, [0, 0], [32, 16], 'L0A')\nb = load(h, [0, 0], [48, 32], 'L1')\n"
        "c = a.T @ b.T.to('L0B')\nstore(c.relu().to(asc2.float16), h, [0, 0])"
    )
    assert outline(after("fold_into_fixpipe", body), TILE_OPS) == [
        "copy_in h : float16[32, 16] in L1",
        "copy transpose %a : float16[16, 32] in L0A",
        "copy_in h : float16[48, 32] in L1",
        "copy transpose %b : float16[32, 48] in L0B",
        "zeros_acc : float32[16, 48] in L0C",
        "matmul_acc %c, %, %",
        "copy_out h relu cast_to_float16 %c",
    ]


def test_only_the_950_transposes_rows_as_it_loads(after, each_chip):
    text = after("fold_transposes", "store(load(f, [0, 0], [8, 16]).T, f, [0, 0])")
    assert ("copy_in f transpose[1, 0] : float32[16, 8] in UB" in outline(text, TILE_OPS)) == ("950" in each_chip)


def buffers(text):
    return re.findall(r"buffer #\d+ `(\w*)` at (\w+\+\d+), (\d+) x", text)


def test_a_chain_works_in_place_and_a_dead_buffer_is_used_again(after):
    body = (
        "x = load(f, [0, 0], [49152])\nstore(asc2.exp(x * 2) + 1, f, [0, 0])\n"
        "y = load(h, [0, 0], [98304])\nstore(y, h, [0, 0])"
    )
    assert buffers(after("assign_addresses", body)) == [("x", "UB+0", "1"), ("y", "UB+0", "1")]


@pytest.mark.parametrize("outer, reuses", [("if n > 0", True), ("for i in range(n)", False)])
def test_a_reduction_takes_its_source_as_scratch_only_if_no_pass_needs_it_again(after, outer, reuses):
    body = f"""
        x = load(f, [0, 0], [16, 64])
        {outer}:
            if n > 1:
                store(x.max(0, keep_dims=True), f, [16, 0])
    """
    assert ("reuses_source" in after("lower", body)) == reuses


def test_a_carried_tile_stays_in_its_buffer(after):
    body = """
        total = asc2.zeros([64], asc2.float32)
        for i in range(n):
            if i > 1:
                total = total + load(f, [i, 0], [64])
        store(total, f, [0, 0])
    """
    text = after("assign_addresses", body)
    assert len(buffers(text)) == 2 and not outline(text, "copy")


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


def flags(text):
    lines = outline(text, "set_flag wait_flag barrier for copy_pad mmad")
    return [
        re.sub(r"from=(\w+) to=(\w+) id=", r"\1>\2 ", line) if "flag" in line or "barrier" in line else line.split()[0]
        for line in lines
    ]


def test_a_double_buffered_loop_primes_rotates_and_drains_its_flags(after):
    body = "for i in range(n, unroll_factor=2):\n    store(-load(f, [i, 0], [64]), f, [i, 0])"
    assert flags(after("insert_flags", body)) == [
        "set_flag MTE3>MTE2 0",
        "set_flag MTE3>MTE2 1",
        "for",
        "wait_flag MTE3>MTE2 %slot",
        "copy_pad",
        "set_flag MTE2>V %slot",
        "wait_flag MTE2>V %slot",
        "set_flag V>MTE3 %slot",
        "wait_flag V>MTE3 %slot",
        "copy_pad",
        "set_flag MTE3>MTE2 %slot",
        "wait_flag MTE3>MTE2 0",
        "wait_flag MTE3>MTE2 1",
    ]


@pytest.mark.parametrize("side, barriers", [(32, 1), (64, 0)])
def test_only_small_products_need_a_barrier_between_them(after, side, barriers):
    body = f"""
        a, b = load(h, [0, 0], [{side}, 16]), load(h, [0, 0], [16, {side}])
        c = asc2.zeros_acc([{side}, {side}], asc2.float32)
        asc2.matmul_acc(c, a, b)
        asc2.matmul_acc(c, a, b)
    """
    assert flags(after("insert_flags", body)).count("barrier on=M") == barriers


def test_many_loads_and_loops_still_get_by_on_six_event_ids(after):
    loop = "for i in range(n, unroll_factor=4):\n    store(sum([" + "load(f, [i, 0], [64]), " * 8 + "]), f, [i, 0])\n"
    text = after("insert_flags", loop * 4)
    assert max(map(int, re.findall(r"id=(\d+)", text))) <= 5
    assert "barrier on=ALL" not in "".join(re.findall(r"\n    .*", text))
