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


def top_k(name, x, k, *, largest=True, small=False, given=None, finished=(), config="", scratch=0, **options):
    rows, columns = x.shape
    ranks = np.where(np.isnan(x), np.inf, x if largest else -x) if x.dtype.kind == "f" else x if largest else ~x
    order = np.argsort(-np.unique(ranks, return_inverse=True)[1].reshape(x.shape), kind="stable")[:, :k]
    indices = order.copy() if given is None else np.take_along_axis(np.broadcast_to(given, x.shape), order, 1)
    indices[list(finished)] = columns - 1

    def laid_out(values):
        pitch = k if small else -(-k * values.itemsize // 32) * 32 // values.itemsize
        return Out({row * pitch: values[row] for row in range(rows)}, size=rows * pitch)

    flags = f"{given is not None}, {bool(finished)}, false".lower()
    types = f"{cpp_type(x.dtype)}, {flags}, TopKMode::TOPK_{'NSMALL' if small else 'NORMAL'}, TopKConfig{{{config}}}"
    body = f"TopK<{types}>(y, indices, x, given, finished.ReinterpretCast<bool>(), {'t, ' if scratch else ''}{k}, "
    body += f"TopkTiling{{}}, {{{rows}, {columns}, {columns - 1}}}, {str(largest).lower()});"
    tensors = {"given": i32([0]) if given is None else given, "finished": u8(np.isin(range(rows), finished))}
    results = {"y": laid_out(np.take_along_axis(x, order, 1)), "indices": laid_out(i32(indices))}
    return Case(name, body, x=x, t=Scratch(scratch or 32), **tensors, **results, **options)


MANY = RANDOM.integers(-50, 50, (130, 32))
WITH_NAN = f32([[1, np.nan, np.inf, -np.inf, *range(28)]])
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
    top_k("top_k_with_its_least_scratch", f32(MANY[:6].reshape(2, 96)), 5, scratch=20 * 96),
    top_k("top_k_with_too_little_scratch", f32(MANY[:6].reshape(2, 96)), 5, scratch=16 * 96, fault="buffer-overrun"),
    top_k("smallest_k_with_shared_indices", f16(MANY[:6].reshape(3, 64)), 17, largest=False, given=ramp(64, i32, 100)),
    top_k("top_k_of_a_finished_row", f32(MANY[:3]), 3, finished=[1]),
    top_k("finished_small_row", f32(MANY[:3]), 3, finished=[1], small=True, fault=("unsupported", "isHasfinish")),
    top_k("top_k_of_many_small_rows", f32(MANY), 3, small=True),
    top_k("top_k_of_small_rows_with_indices", f16(MANY[:5]), 7, small=True, given=ramp(160, i32).reshape(5, 32)),
    top_k("nan_is_first_of_the_largest", WITH_NAN, 3),
    top_k("nan_is_first_of_the_smallest", WITH_NAN, 3, largest=False),
    top_k("top_k_by_radix", i64(MANY[:3]) << 35, 5, config="TopKAlgo::RADIX_SELECT", only=A950),
    top_k("top_k_of_more_than_a_row", f32(MANY[:1]), 32, fault=("field-overflow", "k is 32")),
    by_config("floats", f32([*SCORES[:40] / 3, np.inf, -np.inf]), chips=(A2, A950), only=A950),
    by_config("halves_descending", f16([*SCORES[:40], -np.inf]), descends=True),
    by_config("bfloat16_without_indices", bf16(SCORES), indices=None, t=Scratch(512 + 9 * 96)),
    *(by_config(f"{make.__name__}", spread_over(make)) for make in (i8, u8, i16, i32, u64)),
    by_config("longs_descending_with_their_indices", spread_over(i64), descends=True, indices=ramp(53, i64, 1 << 40)),
    by_config("more_than_255_groups", f16(RANDOM.integers(-999, 999, 9001))),
    by_config("by_merging", f32(SCORES), algorithm="MERGE", indices=ramp(96, u32)),
    by_config("by_merging_a_ragged_count", f32(SCORES[:40]), algorithm="MERGE", fault="field-overflow"),
    by_config("radix_with_too_little_scratch", f32(SCORES), t=Scratch(1024), fault=("buffer-overrun", "1952")),
)
