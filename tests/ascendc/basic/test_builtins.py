from ascendc.basic.test_raw_calls import POINTER, square
from ascendc.cases import Case, Out, f32, i16, ramp, table, u16

test_call = table(
    Case("vcadd_sums_each_repeat", "set_vector_mask(0, 7); vcadd(start(y), start(x), 2, 1, 1, 1, false); ResetMask();",
         x=ramp(16), y=Out(f32([1 + 2 + 3, 9 + 10 + 11]))),
    Case("vcadd_accumulates",
         """set_mask_count(); set_vector_mask(0, 100);
            for (int i = 0; i < 2; ++i) vcadd(nullptr, start(x), 1, 1, 1, 8, true);  // It keeps the mask.
            drain();
            y.SetValue(0, __builtin_bit_cast(float, static_cast<uint32_t>(get_acc_val())));
            set_mask_norm(); ResetMask();""",
         x=ramp(100), y=Out(f32([5050]))),
    Case("vector_dup", "set_vector_mask(0, 5); vector_dup(start(y), 2.0f, 2, 1, 0, 1, 0); ResetMask();",
         y=Out({0: f32(2), 2: f32(2), 8: f32(2), 10: f32(2)})),
    Case("vor", "set_vector_mask(0, 3); vor(start(y), start(x), start(z), 1, 1, 1, 1, 8, 8, 8); ResetMask();",
         x=u16([1, 2, 4]), z=u16([8, 3, 8]), y=Out(u16([9, 3]))),
    Case("copy_ubuf_to_ubuf", "copy_ubuf_to_ubuf(start(y), start(x), 0, 2, 1, 1, 0);",
         x=ramp(24), y=Out(f32([*range(1, 9), *range(17, 25)]))),
    Case("vtranspose", "vtranspose(start(y), start(x));", x=square, y=Out(square.T)),
    Case("scatter_vnchwconv_b16",
         """uint64_t dst[16], src[16];
            for (int i = 0; i < 16; ++i) dst[i] = y.GetPhyAddr(16 * i), src[i] = x.GetPhyAddr(16 * i);
            set_va_reg_sb(VA0, dst); set_va_reg_sb(VA1, dst + 8); set_va_reg_sb(VA4, src); set_va_reg_sb(VA5, src + 8);
            scatter_vnchwconv_b16(VA0, VA4, 1, 0, 0);""",
         x=square, y=Out(square.T)),
    Case("a_list_needs_two_registers", "scatter_vnchwconv_b16(VA0, VA7, 1, 0, 0);", x=i16([0]),
         fault=("field-overflow", "first of two")),
    declare=POINTER,
)  # fmt: skip
