import numpy as np

from ascendc.cases import (
    A2,
    A950,
    Case,
    Out,
    Scratch,
    bf16,
    cpp_type,
    f16,
    f32,
    i8,
    i16,
    i32,
    i64,
    ramp,
    table,
    u8,
    u32,
    u64,
)

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.integers(-20, 20, 96)  # With ties, which keep their order.


def by_records(name, make, full, scratch=768, **options):
    groups = SCORES.reshape(1 if full else 3, -1)
    order = (np.argsort(-groups, kind="stable") + groups.shape[1] * np.arange(len(groups))[:, None]).ravel()
    kind = cpp_type(make([0]).dtype)
    body = f"""LocalTensor<{kind}> scores;
               Concat(scores, x, t, 6);
               Sort<{kind}, {str(full).lower()}>(records, scores, positions, t, 3);
               Extract(y, indices, records, 3);"""
    width = make([0]).itemsize
    spaces = {"t": Scratch(scratch // width, make), "records": Scratch(768 // width, make)}
    tensors = {
        "x": make(SCORES),
        "positions": ramp(96, u32, 0),
        "y": Out(make(SCORES[order])),
        "indices": Out(u32(order)),
    }
    return Case(name, body, **spaces, **tensors, **options)


def by_config(name, x, descends=False, indices="made", algorithm="RADIX", **options):
    ranks = np.unique(x if x.dtype.kind in "iu" else f32(x), return_inverse=True)[1]
    order = np.argsort(-ranks if descends else ranks, kind="stable")
    tensors, types, arguments = {"x": x, "y": Out(x[order])}, cpp_type(x.dtype), "y, x"
    if algorithm == "MERGE":
        tensors |= {"copy": tensors["y"], "y": Scratch(8 * x.size // x.itemsize, x.dtype.type)}
    if isinstance(indices, np.ndarray):
        tensors |= {"given": indices, "indices": Out(indices[order])}
        types, arguments = f"{types}, {cpp_type(indices.dtype)}", "y, indices, x, given"
    elif indices:
        tensors["indices"], arguments = Out(u32(order)), "y, indices, x"
    config = f"SortConfig{{SortType::{algorithm}_SORT, {str(descends).lower()}}}"
    body = f"Sort<{types}, false, {config}>({arguments}, {'t, ' if 't' in options else ''}{x.size});"
    body += f"\nAdds(copy, y, 0, {x.size});" if algorithm == "MERGE" else ""
    return Case(name, body, **tensors, **{"chips": A950} | options)


def spread_over(make):
    limits = np.iinfo(make)
    values = RANDOM.integers(limits.min, limits.max, 35, make, endpoint=True)
    return np.concatenate([values, values[:10], values[:5] ^ make(1), make([limits.min, limits.max, 0])])


MERGE = """const uint16_t lengths[4] = {{2, 3}};
           uint32_t taken[4] = {{}};
           MrgSort<float, {}>(y, {{x, x[8], x, x}}, lengths, taken, 3, 1);
           counts.SetValue(0, taken[0]), counts.SetValue(1, taken[1]);"""
LISTS = f32([9, 0, 4, 0, 0, 0, 0, 0, 7, 0, 2, 0, 1, 0])

test_call = table(
    by_records("full_sort", f32, True),
    by_records("full_sort_of_halves", f16, True),
    by_records("groups_of_32_need_no_scratch", f32, False, scratch=32),
    by_records("full_sort_with_too_little_scratch", f32, True, scratch=736, fault=("buffer-overrun", "768 .* 736")),
    Case(
        "sizes_of_records",
        "y.SetValue(0, GetSortLen<half>(5)), y.SetValue(1, GetSortOffset<float>(5));",
        y=Out(i32([20, 10])),
    ),
    Case("merge", MERGE.format("false"), x=LISTS, y=Out(f32([9, 0, 7, 0, 4, 0, 2, 0, 1, 0])), counts=Out(i32([0, 0]))),
    Case(
        "merge_until_a_list_ends",
        MERGE.format("true"),
        x=LISTS,
        y=Out(f32([9, 0, 7, 0, 4, 0]), size=16, ignore_rest=True),
        counts=Out(i32([2, 1])),
    ),
    by_config("floats", f32([*SCORES[:40] / 3, np.inf, -np.inf]), chips=(A2, A950), only=A950),
    by_config("halves_descending", f16([*SCORES[:40], -np.inf]), descends=True),
    by_config("bfloat16_without_indices", bf16(SCORES), indices=None, t=Scratch(512 + 9 * 96)),
    *(by_config(f"{make.__name__}", spread_over(make)) for make in (i8, u8, i16, i32, u64)),
    by_config("longs_descending_with_their_indices", spread_over(i64), descends=True, indices=ramp(53, i64, 1 << 40)),
    by_config("by_merging", f32(SCORES), algorithm="MERGE", indices=ramp(96, u32)),
    by_config("by_merging_a_ragged_count", f32(SCORES[:40]), algorithm="MERGE", fault="field-overflow"),
    by_config("radix_with_too_little_scratch", f32(SCORES), t=Scratch(1024), fault=("buffer-overrun", "1952")),
)
