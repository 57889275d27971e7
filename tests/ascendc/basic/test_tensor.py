from ascendc.cases import A2, Case, In, Out, Scratch, f16, f32, i32, i64, ramp, table, u8

X = ramp(64)


def facts(name, expressions, expected, setup="", **tensors):
    """Stores each expression as an int64."""
    stores = "".join(f"y.SetValue({i}, static_cast<int64_t>({text})); " for i, text in enumerate(expressions))
    return Case(name, f"{setup} {stores}", y=Out(i64(expected)), **tensors)


test_global = table(
    Case("get_and_set_value", "y.SetValue(1, x.GetValue(2));", x=In(X, "GM"), y=Out({1: f32([3])}, "GM", size=4)),
    Case("element", "y(0) = x(1) + x[4](1);", x=In(X, "GM"), y=Out(f32([8]), "GM")),
    facts(
        "size",
        ["x.GetSize()", "x[10].GetSize()", "x.ReinterpretCast<half>().GetSize()", "bare.GetSize()"],
        [64, 54, 128, 0],
        "GlobalTensor<float> bare; bare.SetGlobalBuffer(x.GetPhyAddr());",
        findings=[("suspect-call", "without a size")],
        x=In(X, "GM"),
    ),
    facts("address", ["x.GetPhyAddr(3) - x.GetPhyAddr()", "x[5].GetPhyAddr() - x.GetPhyAddr()"], [3, 5], x=In(X, "GM")),
    facts(
        "shape",
        ["x.GetShapeInfo().shape[1]", "GetShapeSize(x.GetShapeInfo())"],
        [1 << 16, 1 << 32],
        "const uint32_t sides[] = {1 << 16, 1 << 16}; x.SetShapeInfo(ShapeInfo(2, sides));",
        x=In(X, "GM"),
    ),
    Case("l2_hint", "x.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE); DataCopy(y, x, 8);", x=In(X, "GM"), y=Out(X[:8])),
    Case(
        "view_stays_in_its_argument",
        "DataCopy(t, x[64].ReinterpretCast<uint8_t>(), 32);",
        x=In(X, "GM"),
        z=In(X, "GM"),
        t=Scratch(32),
        fault=("gm-out-of-bounds", "bytes 256 to 287 of `x"),
    ),
)

test_local = table(
    Case("get_and_set_value", "y.SetValue(1, x.GetValue(2));", x=ramp(4, f16), y=Out({1: f16([3])})),
    Case(
        "named_element_is_a_copy",
        "auto before = x(0); x(0) = x(1); y(0) = before; y(1) = x(0) * x(2);",
        x=ramp(4, f16),
        y=Out(f16([1, 6])),
    ),
    Case(
        "named_element_out_of_bounds",
        "auto far = x(1 << 20); y.SetValue(0, far);",
        x=X,
        y=Out(X[:1]),
        fault="buffer-overrun",
    ),
    Case(
        "compound_assignments",
        """
         y(0) += 3; y(1) -= 3; y(2) *= 3; y(3) /= 3; y(4) %= 5; y(5) &= 6; y(6) |= 1; y(7) ^= 5; y(8) <<= 1; y(9) >>= 1;
         y(10) = y(11)++; y(12) = --y(13);""",
        y=Out(i32([15, 9, 36, 4, 2, 4, 13, 9, 24, 6, 12, 13, 11, 11]), before=i32([12] * 14)),
    ),
    facts(
        "size",
        ["x.GetSize()", "x[8].GetSize()", "x.GetLength()", "x.ReinterpretCast<int4b_t>().GetSize()"],
        [64, 56, 256, 512],
        x=X,
    ),
    facts("set_size", ["x.GetSize()", "z.GetSize()"], [5, 8], "x.SetSize(5); z.SetBufferLen(32);", x=X, z=X),
    facts(
        "position_and_tag",
        ["x.GetPosition() == static_cast<int>(TPosition::VECIN)", "x[8].GetUserTag()"],
        [1, 7],
        "x.SetUserTag(7);",
        x=In(X, "VECIN"),
    ),
    facts(
        "shape",
        ["x.GetShapeInfo().originalShape[0]", "x.GetShapeInfo().dataFormat == DataFormat::NZ"],
        [3, 1],
        "const uint32_t a[] = {4}, b[] = {3}; x.SetShapeInfo(ShapeInfo(1, a, 1, b, DataFormat::NZ));",
        x=X,
    ),
    Case("at_an_offset", "DataCopy(y, LocalTensor<float>(TPosition::VECCALC, 32, 8), 8);", x=X, y=Out(X[8:16])),
    Case(
        "at_the_address_of_another",
        "DataCopy(y, LocalTensor<float>(TPosition::VECCALC, x.GetPhyAddr(8), 8), 8);",
        x=X,
        y=Out(X[8:16]),
    ),
    Case(
        "address_as_a_pointer",
        "y.SetValue(0, *reinterpret_cast<__ubuf__ float*>(x.GetPhyAddr(3)));",
        x=X,
        y=Out(X[3:4]),
    ),
    Case(
        "set_addr_with_offset",
        "LocalTensor<float> t; t.SetAddrWithOffset(x, 8); DataCopy(y, t, 8);",
        x=X,
        y=Out(X[8:16]),
    ),
    Case(
        "set_addr_of_another", "LocalTensor<float> t; t.SetAddr(x[8].address_); DataCopy(y, t, 8);", x=X, y=Out(X[8:16])
    ),
    Case(
        "set_addr_by_hand",
        "TBuffAddr at; at.logicPos = static_cast<uint8_t>(TPosition::VECCALC); at.bufferAddr = 64; "
        "at.dataLen = 32; LocalTensor<float> t; t.SetAddr(at); DataCopy(y, t, t.GetSize());",
        x=X,
        y=Out(X[16:24]),
    ),
    Case(
        "init_buffer",
        "LocalTensor<float> t; t.address_.logicPos = static_cast<uint8_t>(TPosition::VECIN); "
        "t.InitBuffer(32, 8); DataCopy(y, t, t.GetSize());",
        x=X,
        y=Out(X[8:16]),
    ),
    Case("without_memory", "DataCopy(y, LocalTensor<float>(), 8);", y=X, fault=("queue-misuse", "no memory")),
    Case("arithmetic_operators", "y = a + b; y = y * b; y = y - a; y = y / b;", a=X, b=0 * X + 2, y=Out(X / 2 + 2)),
    Case(
        "bit_operators",
        "y = a & b; z = a | b;",
        a=ramp(16, u8).view("u2"),
        b=ramp(16, u8, 9).view("u2"),
        y=Out((ramp(16, u8) & ramp(16, u8, 9)).view("u2")),
        z=Out((ramp(16, u8) | ramp(16, u8, 9)).view("u2")),
    ),
    Case(
        "comparisons_cover_the_first_source",
        "y = a < b; y[32] = a > b; y[64] = a <= b; y[96] = a >= b; y[128] = a == b; y[160] = a != b;",
        a=f32([0, 1, 2, 1] * 16),
        b=f32([1] * 64),
        y=Out({32 * i: u8([bits] * 8) for i, bits in enumerate([0x11, 0x44, 0xBB, 0xEE, 0xAA, 0x55])}),
    ),
    Case("value_in_l1", "x.GetValue(0);", x=In(X, "A1"), cores="cube", chips=A2, fault="unsupported"),
)
