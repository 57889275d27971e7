import numpy as np

from ascendc.basic.test_raw_calls import POINTER, square
from ascendc.cases import A2, A950, Case, In, Out, f16, f32, i16, i32, ramp, table, u8, u16, u32, u64

a = (np.arange(16 * 32).reshape(16, 32) % 7 - 3).astype(f16)
b = (np.arange(32 * 16).reshape(32, 16) % 5 - 2).astype(f16)
product = f32(a) @ f32(b)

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
    Case("vadd_obeys_mask_and_strides",
         "set_vector_mask(0, 3); vadd(start(y), start(x), start(x) + 8, 2, 1, 1, 1, 1, 2, 0); ResetMask();",
         x=ramp(24), y=Out({0: f32([1 + 9, 2 + 10]), 8: f32([17 + 9, 18 + 10])})),
    Case("vconv_widens", "vconv_f162f32(start(y), start(x), 2, 1, 1, 8, 4);", x=ramp(128, f16), y=Out(ramp(128))),
    Case("vcmax_in_each_order",
         """vcmax(start(y), start(x), 1, 1, 1, 8, Order_t::ONLY_VALUE);
            vcmin(start(z), start(x), 1, 1, 1, 8, (Order_t)0b01);""",
         x=np.roll(ramp(64), 5), y=Out(f32([64])), z=Out(f32([u32(5).view(f32), 1]))),
    Case("vcmp_and_vsel_share_the_register",
         """vcmp_gt(start(x), start(z), 1, 1, 1, 1, 8, 8, 8);
            vsel(start(y), start(x), start(z), 1, 1, 1, 1, 8, 8, 8, 0);""",
         x=ramp(64), z=ramp(64)[::-1], y=Out(np.maximum(ramp(64), ramp(64)[::-1]))),
    Case("vsel_takes_its_scalar_from_the_register",
         "set_cmpmask(start(s)); vsel(start(y), start(x), start(bits), 1, 1, 1, 1, 8, 8, 8, 1);",
         x=ramp(64), s=f32([-1] * 8), bits=u8([0x55] * 8), y=Out(np.where(np.arange(64) % 2, f32(-1), ramp(64)))),
    Case("vshr_rounds", "vshr(start(y), start(x), 1, 1, 1, 1, 8, 8, true);", chips=A2,
         x=ramp(64, i32), y=Out((ramp(64, i32) + 1) // 2)),
    Case("vgather_takes_the_low_half_of_a_pointer",
         "vgather(start(y), start(offsets), (uint32_t)(uint64_t)start(x) + 4, 8, 1);",
         x=ramp(72), offsets=u32(np.arange(64)[::-1] * 4), y=Out(ramp(64, start=2)[::-1])),
    Case("vreducev2_counts_what_it_keeps",
         "vreducev2(start(y), start(x), start(x), 1, 1, 2, 8, 0); drain(); n.SetValue(0, get_rsvd_cnt());",
         x=ramp(64, u32), y=Out(ramp(64, u32)[1::2]), n=Out(i32([32]))),
    Case("vmrgsort4",
         """__ubuf__ float* lists[4] = {start(x), start(x) + 8, nullptr, nullptr};
            vmrgsort4(start(y), lists, 2 | 1 << 16, 1 | 3 << 8);""",
         x=f32([9, 0, 1, 0, 0, 0, 0, 0, 5, 0]), y=Out(f32([9, 0, 5, 0, 1, 0]))),
    Case("copies_of_blocks",
         """copy_gm_to_ubuf(start(t), x.GetPhyAddr(), 0, 2, 1, 1, 0); drain();
            copy_ubuf_to_gm(y.GetPhyAddr(), start(t), 0, 2, 1, 0, 2);""",
         x=In(ramp(24), "GM"), t=ramp(16), y=Out({0: ramp(8), 24: ramp(8, start=17)}, "GM")),
    Case("copies_of_any_length",
         """set_mov_pad_val(7);
            copy_gm_to_ubuf_align_b16(start(t), x.GetPhyAddr(), 0, 2, 6, 1, 12, 2, 0); drain();
            copy_ubuf_to_gm_align_b16(y.GetPhyAddr(), start(t), 0, 2, 10, 0, 0, 0, 0);""",
         x=In(ramp(8, i16), "GM"), t=ramp(32, i16), y=Out(i16([7, 1, 2, 3, 7, 7, 5, 6, 7, 7]), "GM")),
    Case("atomic_copy",
         """set_atomic_f32(); set_atomic_max();
            copy_ubuf_to_gm(y.GetPhyAddr(), start(x), 0, 1, 1, 0, 0); set_atomic_none();""",
         x=ramp(8), y=Out(np.maximum(ramp(8), 4), "GM", before=f32([4] * 8))),
    Case("a_product",
         """auto *a1 = (__cbuf__ half*)get_imm(0), *b1 = (__cbuf__ half*)get_imm(1024);
            auto *a2 = (__ca__ half*)get_imm(0), *b2 = (__cb__ half*)get_imm(0);
            auto* sums = (__cc__ float*)get_imm(0);
            copy_gm_to_cbuf_multi_nd2nz_b16(a1, a.GetPhyAddr(), 0, 1, 16, 32, 0, 32, 16, 1, 0);
            copy_gm_to_cbuf_multi_nd2nz_b16(b1, b.GetPhyAddr(), 0, 1, 32, 16, 0, 16, 32, 1, 0);
            drain();
            load_cbuf_to_ca(a2, a1, 0, 2, 1, 0, 0, false, inc);
            load_cbuf_to_cb(b2, b1, 0, 2, 1, 0, 0, true, inc);
            drain();
            mad(sums, a2, b2, 16, 32, 16, 0, false, false, true);
            drain();
            set_nd_para(1);
            copy_matrix_cc_to_gm(c.GetPhyAddr(), sums, 0, 16, 16, 16, 16, 0, F322F16, 1, false, true);""",
         cores="cube", a=In(a, "GM"), b=In(b, "GM"), c=Out(f16(np.maximum(product, 0)), "GM")),
    Case("an_offset_is_a_pointer_to_ub",
         """auto* p = (__ubuf__ int32_t*)get_imm(64); p[0] = 5; drain();
            copy_ubuf_to_gm_align_b32(y.GetPhyAddr(), (__ubuf__ void*)64, 0, 1, 4, 0, 0, 0, 0);""",
         y=Out(i32([5]), "GM")),
    Case("a_lock_orders_two_pipes",
         """get_buf(PIPE_MTE2, 3, 0); load(t, x); rls_buf(PIPE_MTE2, 3, 0);
            get_buf(PIPE_MTE3, 3, 0); store(y, t); rls_buf(PIPE_MTE3, 3, 0);""",
         only=A950, x=In(ramp(8), "GM"), t=f32([0] * 8), y=Out(ramp(8), "GM")),
    Case("a_lock_that_does_not_block_orders_nothing",
         """get_buf(PIPE_MTE2, 3, 0); load(t, x); rls_buf(PIPE_MTE2, 3, 0);
            get_buf(PIPE_MTE3, 3, 1); store(y, t); rls_buf(PIPE_MTE3, 3, 1);""",
         chips=A950, x=In(ramp(8), "GM"), t=f32([0] * 8), y=Out(ramp(8), "GM"), findings=["pipe-race"]),
    Case("a_flag_orders_two_cores",
         """set_ffts_base_addr(0);
            if (get_block_idx() == 1) copy_ubuf_to_gm(w.GetPhyAddr(), start(x), 0, 1, 1, 0, 0);
            ffts_cross_core_sync(PIPE_MTE3, 1 | 0 << 4 | 5 << 8);
            wait_flag_dev(5);
            if (get_block_idx() == 0) { copy_gm_to_ubuf(start(t), w.GetPhyAddr(), 0, 1, 1, 0, 0); drain(); }
            if (get_block_idx() == 0) copy_ubuf_to_gm(y.GetPhyAddr(), start(t), 0, 1, 1, 0, 0);""",
         blocks=2, x=ramp(8), t=f32([0] * 8), w=Out(ramp(8), "GM"), y=Out(ramp(8), "GM")),
    Case("a_wait_with_no_signal_hangs", "wait_flag_dev(5);", y=Out(u64([0]), "GM"), fault="flag-deadlock"),
    Case("the_control_register_holds_the_mask_mode",
         """set_ctrl(sbitset1(get_ctrl(), 56)); set_vector_mask(0, 3);
            vadds(start(y), start(x), 1.0f, 1, 1, 1, 8, 8);
            set_ctrl(sbitset0(get_ctrl(), 56)); ResetMask();""",
         x=ramp(8), y=Out(ramp(3, start=2))),
    Case("an_unknown_control_bit_is_refused", "set_ctrl(sbitset1(get_ctrl(), 2));", x=i16([0]),
         fault=("unsupported", "bit 2 ")),
    declare=POINTER + """
    #define load(to, from) copy_gm_to_ubuf(start(to), from.GetPhyAddr(), 0, 1, 1, 0, 0)
    #define store(to, from) copy_ubuf_to_gm(to.GetPhyAddr(), start(from), 0, 1, 1, 0, 0)
    """,
)  # fmt: skip
