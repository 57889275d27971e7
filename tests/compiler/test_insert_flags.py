"""The flags and barriers that order the pipes."""

import re

import pytest

from ir_text import outline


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


def test_many_loads_and_loops_need_at_most_six_event_ids(after):
    loop = "for i in range(n, unroll_factor=4):\n    store(sum([" + "load(f, [i, 0], [64]), " * 8 + "]), f, [i, 0])\n"
    text = after("insert_flags", loop * 4)
    assert max(map(int, re.findall(r"id=(\d+)", text))) <= 5
    assert "barrier on=ALL" not in "".join(re.findall(r"\n    .*", text))
