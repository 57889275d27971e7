from ascendc.cases import Case, Out, f16, f32, i16, ramp, table

POINTER = """
    template <class T>
    __ubuf__ T* start(const LocalTensor<T>& tensor) { return (__ubuf__ T*)tensor.GetPhyAddr(); }
"""
square = ramp(256, i16).reshape(16, 16)

test_call = table(
    Case("DuplicateImpl_by_count", "DuplicateImpl(start(y), 2.0f, 5);", y=Out(f32([2] * 5))),
    Case("DuplicateImpl_by_mask", "DuplicateImpl<float, true>(start(y), 2.0f, 1, 2, 1, 1);",
         y=Out({0: f32(2), 8: f32(2)})),
    Case("CastImpl_by_count", "CastImpl(start(y), start(x), RoundMode::CAST_NONE, 5);", x=ramp(5, f16), y=Out(ramp(5))),
    Case("CastImpl_by_mask", "CastImpl<float, half, true>(start(y), start(x), RoundMode::CAST_NONE, 5, 1, {});",
         x=ramp(5, f16), y=Out(ramp(5))),
    Case("TransDataTo5HDImpl_of_pointers",
         """__ubuf__ int16_t *dst[16], *src[16];
            for (int i = 0; i < 16; ++i) dst[i] = start(y) + 16 * i, src[i] = start(x) + 16 * i;
            TransDataTo5HDImpl(dst, src, {});""",
         x=square, y=Out(square.T)),
    Case("TransDataTo5HDImpl_of_addresses",
         """uint64_t dst[16], src[16];
            for (int i = 0; i < 16; ++i) dst[i] = y.GetPhyAddr(16 * i), src[i] = x.GetPhyAddr(16 * i);
            TransDataTo5HDImpl<int16_t>(dst, src, {});""",
         x=square, y=Out(square.T)),
    declare=POINTER,
)  # fmt: skip
