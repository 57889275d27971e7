import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, cpp_type, f16, f32, i8, i64, ramp, table


def broadcast(name, call, source, result, make=f32, scratch=32, **options):
    x = ramp(int(np.prod(source)), make).reshape(source)
    shapes = f"uint32_t to[] = {{{str(list(result))[1:-1]}}}, from[] = {{{str(list(source))[1:-1]}}};\n"
    y = Scratch(64, make) if "fault" in options else Out(np.broadcast_to(x, result))
    return Case(name, shapes + call.replace("<T", f"<{cpp_type(x.dtype)}"), x=x, t=Scratch(scratch), y=y, **options)


def tiled(name, source, result, make=f32, **options):
    call = f"BroadcastTiling tiling;\nGetBroadcastTilingInfo<T>({len(source)}, to, from, false, tiling);\n"
    return broadcast(name, call + "Broadcast<T>(y, x, to, from, &tiling);", source, result, make, **options)


ROWS, COLUMNS = "Broadcast<T, 2, 0>(y, x, to, from, t);", "Broadcast<T, 2, 1>(y, x, to, from, t);"

test_call = table(
    broadcast("rows", ROWS, (1, 16), (3, 16)),
    broadcast("columns_with_the_least_scratch", COLUMNS, (3, 1), (3, 5), scratch=256 + 256),
    broadcast("columns_with_too_little", COLUMNS, (3, 1), (3, 5), scratch=256, chips=A2, fault="buffer-overrun"),
    broadcast("columns_need_no_scratch_on_the_950", COLUMNS, (3, 1), (3, 5), chips=A950),
    broadcast("bytes_with_hidden_scratch", "Broadcast<T, 2, 1>(y, x, to, from);", (3, 1), (3, 32), i8),
    broadcast("the_older_spelling", "BroadCast<T, 1, 0>(y, x, to, from);", (1,), (21,), f16),
    broadcast("one_element_along_either_axis", ROWS, (1, 1), (3, 5)),
    broadcast("equal_shapes", ROWS, (3, 5), (3, 5)),
    broadcast("longs", ROWS, (1, 4), (2, 4), i64, only=A950),
    broadcast("rows_off_a_block_on_a2", ROWS, (1, 5), (3, 5), chips=A2, fault="misaligned-local"),
    broadcast("rows_off_a_block_on_the_950", ROWS, (1, 5), (3, 5), chips=A950),
    broadcast("the_wrong_axis", ROWS, (3, 1), (3, 8), scratch=512, chips=A2, fault=("field-overflow", "axis 1")),
    broadcast("an_axis_that_is_not_1", ROWS, (2, 8), (4, 8), fault=("field-overflow", "2 cannot become 4")),
    broadcast("three_axes", "Broadcast<T, 3, 0>(y, x, to, from);", (1, 1, 8), (2, 1, 8), fault="field-overflow"),
    tiled("a_middle_axis", (2, 1, 3), (2, 4, 3), only=A950),
    tiled("axes_that_lie_apart", (1, 2, 1), (2, 2, 8), chips=A950),
    tiled("five_runs_of_axes", (1, 2, 1, 3, 1, 2, 1, 2, 1), (2, 2, 3, 3, 2, 2, 2, 2, 3), f16, chips=A950),
    tiled("adjacent_axes_around_a_1", (3, 1, 1, 1, 2), (3, 2, 1, 3, 2), i8, chips=A950),
    tiled("ten_axes", (1,) * 10, (1,) * 10, chips=A950, fault="field-overflow"),
    Case(
        "in_place",
        "const uint32_t to[] = {2, 8}, from[] = {2, 1};\nBroadcast<float, 2, 1>(x, x, to, from);",
        x=ramp(16),
        findings=[("operand-overlap", "error")],
    ),
    Case(
        "rows_in_place",
        "const uint32_t to[] = {3, 8}, from[] = {1, 8};\nBroadcast<float, 2, 0>(x, x, to, from);\n"
        "drain();\nDataCopy(y, x, 24);",
        x=ramp(24),
        y=Out(np.tile(ramp(8), 3)),
        findings=[("operand-overlap", "warning")],
    ),
)
