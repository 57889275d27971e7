"""Broadcasts that an operation reads in place."""

import re

import pytest


@pytest.mark.parametrize("columns, broadcasts", [(1024, ["float32[2, 8]"]), (512, ["float32[2, 512]"] * 2)])
def test_long_rows_read_a_broadcast_operand_where_it_is(after, columns, broadcasts):
    body = f"""
        x, row = load(f, [0, 0], [2, {columns}]), load(f, [2, 0], [1, {columns}])
        store(row * (x - x.max(1, keep_dims=True)), f, [0, 0])
    """
    assert re.findall(r"= broadcast.* : (.*) in UB", after("fold_broadcasts", body)) == broadcasts
