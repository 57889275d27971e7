import ml_dtypes
import numpy as np

from ascendc.cases import Out, f16, f32, i8, i16, i32, i64, u8, u16, u32, u64
from ascendc.reg.registers import BITS, active, lanes, mask_of, numbers, register_table, vf, zeroed

bf16 = ml_dtypes.bfloat16


def elementwise(call, dtype, compute, operands="a, b", *, pair=False, rtol=0, tag="", **limits):
    """`compute` gets the two sources and what the destination held."""
    count = lanes(dtype) * (2 if pair else 1)
    a, b, d = (numbers(dtype, seed, count, **limits) for seed in (1, 2, 3))
    get = f"get<{np.dtype(dtype).name}_t, RegTraitNumTwo>" if pair else "get"
    body = f"[[maybe_unused]] auto a = {get}(x), b = {get}(y), d = {get}(w); {call}(d, {operands}, m); put(z, d);"
    expected = zeroed(np.asarray(compute(a, b, d)).astype(dtype), d if "MERGING" in call or call == "Move" else 0)
    name = f"{call.partition('<')[0].lower()}_{np.dtype(dtype).name}{'_pair' * pair}{tag}"
    return vf(name, body, x=a, y=b, w=d, z=Out(expected, rtol=rtol))


def unary(call, dtype, compute, **options):
    return elementwise(call, dtype, lambda a, b, d: compute(a), "a", **options)


def binary(call, dtype, compute, **options):
    return elementwise(call, dtype, lambda a, b, d: compute(a, b), **options)


def with_scalar(call, dtype, number, compute, **options):
    return elementwise(call, dtype, lambda a, b, d: compute(a, dtype(number)), f"a, {number}", **options)


def shifted(call, dtype, compute):
    bits = 8 * np.dtype(dtype).itemsize
    a, counts = numbers(dtype), numbers(f"int{bits}", 2, low=0, high=bits + 3)
    body = f"auto d = get(x); {call}(d, d, get(y), m); put(z, d);"
    return vf(f"{call.lower()}_{a.dtype}", body, x=a, y=counts, z=Out(zeroed(compute(a, counts.astype(dtype)))))


def with_carry(call, subtracts, takes_carry):
    a, b = numbers(u32, 1), numbers(u32, 2)
    carried = BITS[::-1][::4] if takes_carry else np.full(64, subtracts)
    total = a.astype(i64) + (~b if subtracts else b) + carried
    body = f"""RegTensor<uint32_t> d; MaskReg carry;
        {call}(carry, d, get(x), get(y), {"mask_in(c), " * takes_carry}m); put(z, d); put(out, carry);"""
    out = Out(mask_of((total >> 32 != 0) & active(u32)))
    return vf(
        f"{call.lower()}_with_carry", body, x=a, y=b, c=mask_of(carried), z=Out(zeroed(total.astype(u32))), out=out
    )


def compared(mode, dtype, compute, pair=False):
    a, b = (numbers(dtype, seed, lanes(dtype) * (2 if pair else 1), low=0, high=3) for seed in (1, 2))
    if a.dtype.kind == "f":
        a[:8] = np.nan
    kind = "decltype(a)::ActualT"
    get = "get<int64_t, RegTraitNumTwo>" if pair else "get"
    body = f"""auto a = {get}(x), b = {get}(y); MaskReg d;
        Compare<{kind}, CMPMODE::{mode}>(d, a, b, m); put(z, d);
        Compares<{kind}, CMPMODE::{mode}>(d, a, 1, m); put(z, d, 1);"""
    flags = BITS[:: 256 // a.size]
    expected = np.concatenate([mask_of(compute(a, other) & flags) for other in (b, 1)])
    return vf(f"compare_{mode.lower()}_{a.dtype}{'_pair' * pair}", body, x=a, y=b, z=Out(expected))


def long_product(dtype):
    a, b = numbers(dtype, 1), numbers(dtype, 2)
    product = a.astype(i64) * b.astype(i64)
    body = "auto a = get(x), b = get(y); Mull(a, b, a, b, m); put(z, a); put(z, b, 1);"
    return vf(f"mull_{a.dtype}", body, x=a, y=b, z=Out([zeroed((product >> n).astype(dtype)) for n in (0, 32)]))


def exp_sub_of_halves(layout):
    a, b, place = numbers(f16, 1), numbers(f16, 2), ["ZERO", "ONE"].index(layout)
    expected = np.where(active(f16), np.exp(f32(a) - f32(b)), 0)[place::2]
    body = f"RegTensor<float> d; ExpSub<float, half, RegLayout::{layout}>(d, get(x), get(y), m); put(z, d);"
    return vf(f"expsub_float16_{layout.lower()}", body, x=a, y=b, z=Out(expected, rtol=3e-7))


def counted(dtype, order, first, trait="RegTraitNumOne"):
    values = (first + np.arange(lanes(dtype) * (2 if trait.endswith("Two") else 1))).astype(dtype)
    kind = {f16: "half", f32: "float"}.get(dtype, f"{values.dtype}_t")
    body = f"RegTensor<{kind}, {trait}> d; Arange<{kind}, IndexOrder::{order}_ORDER>(d, {first}); put(z, d);"
    return vf(f"arange_{order.lower()}_{values.dtype}", body, z=Out(values[:: 1 if order == "INCREASE" else -1]))


def quotient(a, b):
    return np.sign(a) * np.sign(b) * (np.abs(a) // np.abs(b))


TINY = np.full(64, 1e-39, f32)
LARGE_HALVES = np.full(128, 60000, f16)

test_call = register_table(
    unary("Abs", i8, np.abs),
    unary("Abs", f16, np.abs),
    unary("Neg", i64, np.negative),
    unary("Relu", f32, lambda a: np.maximum(a, 0)),
    unary("Not", u32, np.invert),
    unary("Exp", f32, np.exp, rtol=3e-7),
    unary("Exp", f16, lambda a: np.exp(f32(a)), rtol=1e-3),
    unary("Sqrt", f32, np.sqrt, low=0),
    unary("Ln", f32, np.log, low=0, rtol=3e-7),
    unary("Log", f16, lambda a: np.log(f32(a)), low=0, rtol=1e-3),
    unary("Log2", f32, np.log2, low=0, rtol=3e-7),
    unary("Log10", f32, np.log10, low=0, rtol=3e-7),
    unary("Move", i16, lambda a: a),
    binary("Add", u8, np.add),
    binary("Add", bf16, np.add),
    binary("Add", i64, np.add, pair=True),
    binary("Add<float, MaskMergeMode::MERGING>", f32, np.add),
    binary("Sub", i32, np.subtract),
    binary("Mul", u16, np.multiply),
    binary("Div", f32, np.divide, low=0),
    binary("Div", i32, quotient),
    binary("Div", u64, np.floor_divide, pair=True, low=1),
    binary("Max", f16, np.maximum),
    binary("Max<int64_t, MaskMergeMode::MERGING>", i64, np.maximum, pair=True),
    binary("Min<uint32_t, MaskMergeMode::MERGING>", u32, np.minimum),
    binary("And", i8, np.bitwise_and),
    binary("Or", u64, np.bitwise_or),
    binary("Xor", i32, np.bitwise_xor),
    binary("Prelu", f32, lambda a, b: np.where(a > 0, a, a * b), low=-2, high=-1),
    binary("AbsSub", f32, lambda a, b: np.abs(a - b)),
    binary("ExpSub", f32, lambda a, b: np.exp(a - b), rtol=3e-7),
    exp_sub_of_halves("ZERO"),
    exp_sub_of_halves("ONE"),
    elementwise("MulAddDst", f32, lambda a, b, d: a * b + d),
    elementwise("MulAddDst", i16, lambda a, b, d: a * b + d),
    elementwise("MulDstAdd", f16, lambda a, b, d: d * a + b),
    elementwise("Axpy", f32, lambda a, b, d: a * 3 + d, "a, 3"),
    with_scalar("Adds", f16, 1.5, np.add),
    with_scalar("Adds", i64, -7, np.add, pair=True),
    with_scalar("Muls", i32, -3, np.multiply),
    with_scalar("Maxs", u8, 100, np.maximum),
    with_scalar("Mins", bf16, 0.5, np.minimum),
    with_scalar("LeakyRelu", f32, 0.25, lambda a, b: np.where(a > 0, a, a * b)),
    with_scalar("ShiftLefts", u16, 3, np.left_shift),
    with_scalar("ShiftRights", i32, 5, np.right_shift),
    elementwise("ShiftRights", i8, lambda a, b, d: a >> 7, "a, 256", tag="_by_more_than_its_width"),
    shifted("ShiftLeft", u32, np.left_shift),
    shifted("ShiftRight", i16, np.right_shift),
    with_carry("Add", False, False),
    with_carry("AddC", False, True),
    with_carry("Sub", True, False),
    with_carry("SubC", True, True),
    long_product(i32),
    long_product(u32),
    compared("LT", f32, np.less),
    compared("GT", u8, np.greater),
    compared("EQ", i16, np.equal),
    compared("LE", u64, np.less_equal),
    compared("GE", i64, np.greater_equal, pair=True),
    compared("NE", f16, np.not_equal),
    counted(i8, "INCREASE", 100),
    counted(f32, "DECREASE", -2.5),
    counted(i64, "DECREASE", 2**32 - 40, "RegTraitNumTwo"),
    vf(
        "subnormals_are_flushed_unless_the_mode_keeps_them",
        """static constexpr DivSpecificMode kKeeps{MaskMergeMode::ZEROING, false, DivAlgo::PRECISION_1ULP_FTZ_FALSE};
        RegTensor<float> one, d; Duplicate(one, 1);
        Div(d, get(x), one, m); put(z, d);
        Div<float, &kKeeps>(d, get(x), one, m); put(z, d, 1);
        Log2(d, get(x), m); put(z, d, 2);""",
        x=TINY,
        z=Out([0 * TINY, zeroed(TINY), zeroed(np.full(64, -np.inf, f32))]),
    ),
    vf(
        "the_core_saturates_halves",
        "auto a = get(x); Add(a, a, a, m); put(z, a);",
        before="SetCtrlSpr<48, 48>(0);",
        x=LARGE_HALVES,
        z=Out(zeroed(np.full(128, 65504, f16))),
    ),
    vf(
        "the_old_names",
        """RegTensor<float> a, b; MaskReg large, small; UnalignReg rest; auto* from = at(x); auto* to = at(z, 1);
        DataCopy(a, from);
        MicroAPI::DataCopy<float, PostLiteral::POST_MODE_UPDATE, LoadDist::DIST_BRC_B32>(b, from, 1);
        Mula(a, a, b, m); CompareScalar<float, CMPMODE::GT>(large, a, 0.0f, m); MaskNot(small, large, m);
        vdup(a, 9, small, MODE_MERGING); ReduceSum(a, a, m);
        DataCopyUnAlign(to, a, rest, 1); DataCopyUnAlignPost(to, rest, 0);""",
        x=np.where(np.arange(64) % 2 == 0, 2, -1).astype(f32),
        z=Out({1: f32(np.where(np.arange(64) % 2 == 0, 6, 9)[active(f32)].sum())}),
    ),
)

test_refusal = register_table(
    vf(
        "merging_where_the_chip_has_none",
        "auto a = get(x); Mul<float, MaskMergeMode::MERGING>(a, a, a, m);",
        x=TINY,
        compile_error="only Add, Max, Min, Duplicate and Move take MERGING",
    ),
)
