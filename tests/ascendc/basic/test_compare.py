import operator

import numpy as np

from ascendc.cases import A2, A950, Case, Out, Scratch, f32, i32, ramp, table, u8, u32

a, b = f32(np.arange(128) * 7 % 11), f32(np.arange(128) * 5 % 13)
MODES = {name: getattr(operator, name.lower()) for name in ["LT", "GT", "EQ", "LE", "GE", "NE"]}
nans = f32([np.nan] * 64)


def packed(flags):
    return np.packbits(flags, bitorder="little")


less = packed(a < b)
SCALAR, TENSORS = "SELMODE::VSEL_TENSOR_SCALAR_MODE", "SELMODE::VSEL_TENSOR_TENSOR_MODE"
LEFT = "static constexpr BinaryConfig left{0};"

test_call = table(
    *[Case(f"Compare_{name}", f"Compare(y, x, z, CMPMODE::{name}, 128);", x=a, z=b, y=Out(packed(holds(a, b))))
      for name, holds in MODES.items()],
    Case("Compare_by_mask", "Compare(y, x, z, CMPMODE::LT, 64, 2, {1, 1, 1, 8, 8, 0});", x=a, z=b,
         y=Out(packed(a < np.tile(b[:64], 2)))),
    Case("a2_ignores_the_mask", "Compare(y, x, z, CMPMODE::LT, 8, 1, {});", x=a, z=b, y=Out(less[:8]), chips=A2),
    Case("the_950_follows_the_mask", "Compare(y, x, z, CMPMODE::LT, 8, 1, {});", x=a, z=b,
         y=Out(u8([less[0]] + [0] * 7)), chips=A950),
    Case("a2_drops_part_of_a_repeat", "Compare(y, x, z, CMPMODE::LT, 100);", x=a, z=b, y=Out(less[:8]), chips=A2,
         findings=[("copy-truncated", "last 36")]),
    Case("nan_is_in_no_order", "Compare(y, x, x, CMPMODE::NE, 64);", x=nans, y=Out(u8([0] * 8)), chips=A2),
    Case("nan_is_not_equal", "Compare(y, x, x, CMPMODE::NE, 64);", x=nans, y=Out(u8([255] * 8)), chips=A950),
    Case("nan_is_not_greater", "Compares(y, x, 0.0f, CMPMODE::GE, 64);", x=nans, y=Out(u8([0] * 8))),
    Case("int32_equality", "Compare(y, x, z, CMPMODE::EQ, 64);", x=i32(a), z=i32(b), y=Out(packed(a == b)[:8])),
    Case("int32_order", "Compare(y, x, z, CMPMODE::LT, 64);", x=i32(a), z=i32(b), y=Out(less[:8]), only=A950),
    Case("doubles", "Compare(y, x, z, CMPMODE::LT, 32);", x=1 + np.float64(a) * 1e-12, z=1 + np.float64(b) * 1e-12,
         y=Out(less[:4]), only=A950),
    Case("Compares", "Compares(y, x, 4.0f, CMPMODE::GT, 128);", x=a, y=Out(packed(a > 4))),
    Case("Compares_by_mask", "Compares<float, uint8_t>(y, x, 4, CMPMODE::GT, 64, 2, {});", x=a, y=Out(packed(a > 4))),
    Case("CompareScalar", "CompareScalar(y, x, 4.0f, CMPMODE::LE, 128);", x=a, y=Out(packed(a <= 4))),
    Case("CompareScalar_by_mask", "CompareScalar(y, x, 4.0f, CMPMODE::LE, 64, 2, {});", x=a, y=Out(packed(a <= 4))),
    Case("scalar_first", "Compares(y, 4.0f, x, CMPMODE::GT, 128);", x=a, y=Out(packed(a < 4)), only=A950),
    Case("scalar_in_ub_first",
         LEFT + "Compares<BinaryDefaultType, BinaryDefaultType, true, left>(y, z[1], x, CMPMODE::LE, 128);",
         x=a, z=b, y=Out(packed(b[1] <= a)), only=A950),
    Case("GetCmpMask", "Compare(x, z, CMPMODE::LT, 64, {}); GetCmpMask(y);", x=a, z=b,
         y=Out(less[:8], size=32, ignore_rest=True)),
    Case("register_follows_the_mask", "Compare(x, z, CMPMODE::LT, 8, {}); GetCmpMask(y);", x=a[:8], z=b[:8],
         y=Out(less[:1], size=32, ignore_rest=True)),
    Case("register_takes_only_floats", "Compare(x, x, CMPMODE::EQ, 64, {});", x=ramp(64, i32), fault="unsupported"),
    Case("Select_of_tensors", f"Select(y, s, x, z, {TENSORS}, 100);", s=less, x=a, z=b, y=Out(np.minimum(a, b)[:100])),
    Case("Select_of_a_scalar", f"Select(y, s, x, 9.0f, {SCALAR}, 64, 2, {{}});", s=less, x=a,
         y=Out(np.where(a < b, a, 9))),
    Case("Select_repeats_its_bits", "Select(y, s, x, z, SELMODE::VSEL_CMPMASK_SPR, 128);", s=less, x=a, z=b,
         y=Out(np.where(np.tile((a < b)[:64], 2), a, b))),
    Case("Select_of_a_scalar_first", f"Select(y, s, 9.0f, z, {SCALAR}, 128);", s=less, z=b,
         y=Out(np.where(a < b, 9, b)), only=A950),
    Case("Select_of_a_scalar_in_ub", f"Select(y, s, x, z[1], {SCALAR}, 128);", s=less, x=a, z=b,
         y=Out(np.where(a < b, a, b[1])), only=A950),
    Case("Select_of_a_scalar_in_the_wrong_mode", f"Select(y, s, y, 1.0f, {TENSORS}, 8);", s=less, y=a,
         fault=("unsupported", "two tensors")),
    Case("SetCmpMask_of_bits", "SetCmpMask(s); Select<float, SELMODE::VSEL_CMPMASK_SPR>(y, x, z, 1, {});",
         s=less, x=a, z=b, y=Out(np.minimum(a, b)[:64])),
    Case("SetCmpMask_of_a_scalar", "SetCmpMask(v); Select(y, s, x, 2, {});", v=f32([9] * 4), s=less, x=a,
         y=Out(np.where(a < b, a, 9))),
    Case("SetCmpMask_of_an_address",
         f"""Duplicate(t, static_cast<uint32_t>(s.GetPhyAddr()), 8);
             SetCmpMask(t);
             Select<float, {TENSORS}>(y, x, z, 2, {{}});""",
         t=Scratch(8, u32), s=less, x=a, z=b, y=Out(np.minimum(a, b))),
)  # fmt: skip
