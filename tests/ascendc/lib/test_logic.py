import numpy as np

from ascendc.cases import A2, A950, Case, Out, bf16, f16, f32, i8, i32, i64, table, u8, u16
from ascendc.lib.routines import noise

DECLARE = "LocalTensor<bool> B(const LocalTensor<uint8_t>& bytes) { return bytes.ReinterpretCast<bool>(); }"
OWN = """
#if ASCSIM_NPU_ARCH == 2201
namespace own { template <class T> struct IsInf { T value = 3; }; }
using namespace own;
int own_value() { return IsInf<int>().value; }
#endif
"""


def integers(make, seed, size=77):
    return np.random.default_rng(seed).integers(-(2**62), 2**62, size).astype(make)


def with_zeros(make, seed, size=77):
    values = noise(size, seed=seed)
    return make(np.where(abs(values) < 0.6, 0, 3 * abs(values)))


def bitwise(name, function, make):
    a, b = integers(make, 0), integers(make, 1)
    return Case(name, f"{name}(y, a, b, 77);", a=a, b=b, y=Out(function(a, b)), chips=A950)


def logical(name, function, make, size=77):
    a, b = with_zeros(make, 0, size), with_zeros(make, 1, size)
    return Case(name, f"{name}(B(y), a, b, {size});", a=a, b=b, y=Out(u8(function(a != 0, b != 0))), chips=A950)


A, KINDS = with_zeros(f32, 2), [1, -np.inf, np.nan, -0.0, np.inf, -65504, -np.nan]
CONDITION = u8(with_zeros(i32, 3, 8201) != 0)

test_call = table(
    bitwise("BitwiseAnd", np.bitwise_and, i8),
    bitwise("BitwiseOr", np.bitwise_or, u16),
    bitwise("BitwiseXor", np.bitwise_xor, i64),
    Case("BitwiseNot", "BitwiseNot(y, a, 77);", a=integers(i32, 0), y=Out(~integers(i32, 0)), chips=A950),
    logical("LogicalAnd", np.logical_and, bf16),
    logical("LogicalOr", np.logical_or, i64),
    logical("LogicalXor", np.logical_xor, i8, 8201),
    Case("LogicalNot", "LogicalNot(B(y), a, 7);", a=f32(KINDS), y=Out(u8(np.logical_not(KINDS))), chips=A950),
    Case("logical_of_bools", "LogicalAnd(B(y), B(a), B(a), 3);", a=u8([1, 0, 1]), y=Out(u8([1, 0, 1])), chips=A950),
    Case("LogicalAnds", "LogicalAnds(B(y), a, 0.5F, 77);", a=A, y=Out(u8(A != 0)), chips=A950),
    Case("LogicalOrs", "LogicalOrs(B(y), 0.0F, a, 77);", a=A, y=Out(u8(A != 0)), chips=A950),
    Case("scalar_in_a_tensor", "LogicalAnds<LogicalAndsConfig{false, 0}>(B(y), s, a, 77);", a=A, s=f32([2, 0]),
         y=Out(u8(A != 0)), chips=A950),
    Case("IsFinite", "IsFinite(B(y), x, 7);", x=bf16(KINDS), y=Out(u8(np.isfinite(KINDS))), chips=A950),
    Case("IsInf", "IsInf(y, x, 7);", x=f16(KINDS), y=Out(f16(np.isinf(KINDS))), chips=A950),
    Case("IsNan", "IsNan(B(y), x, 7);", x=f32(KINDS), y=Out(u8(np.isnan(KINDS))), chips=A950),
    Case("Where", "Where(y, a, b, B(c), 8201);", a=noise(8201), b=-noise(8201), c=CONDITION,
         y=Out(np.where(CONDITION, noise(8201), -noise(8201))), chips=A950),
    Case("where_of_numbers", "Where(y, int64_t{1} << 40, int64_t{-2}, B(c), 77);", c=CONDITION,
         y=Out(np.where(CONDITION[:77], 1 << 40, -2)), chips=A950),
    Case("in_place", "BitwiseXor(y, y, a, 3);", a=u8([1, 2, 3]), y=Out(u8([2, 0, 2]), before=u8([3, 2, 1])), chips=A950,
         findings=[("operand-overlap", "warning.*BitwiseXor")]),
    Case("a_kernel_for_a2_may_use_the_names", "y.SetValue(0, own_value());", y=Out(i32([3])), chips=A2),
    declare=DECLARE + OWN,
)  # fmt: skip
