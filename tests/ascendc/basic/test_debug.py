from ascendc.cases import A2, A950, Case, In, Out, i32, ramp, table, u64

X = ramp(16, i32, 10)
AIV = "[AIV Block 0/1] "
SHAPED = "const uint32_t sides[] = {%s}; DumpTensor(x, 1, %d, ShapeInfo(std::size(sides), sides));"


def heading(count, position="UB", address="0", dtype="int32"):
    return f"DumpTensor: desc=1, addr={address}, data_type={dtype}, position={position}, dump_size={count}\n"


test_call = table(
    Case(
        "conversions",
        r'AscendC::printf("%d %u %x %lld %s %.2f %5.1f%%\n", -1, 7U, 255, int64_t{1} << 40, "text", half(1.5), 2.25);',
        prints=AIV + "-1 7 ff 1099511627776 text 1.50   2.2%\n",
    ),
    Case("negative_hexadecimal", r'PRINTF("%x\n", -2);', prints=AIV + "fffffffffffffffe\n"),
    Case(
        "each_spelling",
        r'printf("a\n"); ::printf("%d\n", 1); std::printf("%f\n", bfloat16_t(3));',
        prints=f"{AIV}a\n{AIV}1\n{AIV}3.000000\n",
    ),
    Case("prefix_for_each_line", r'printf("a"); printf("b\nc\n");', prints=f"{AIV}ab\n{AIV}c\n"),
    Case(
        "prefix_of_a_cube_core",
        r'if (GetBlockIdx() == 1) printf("a\n");',
        cores="cube",
        blocks=3,
        prints="[AIC Block 1/3] a\n",
    ),
    Case("element", r'printf("%d\n", x(1));', x=X, prints=AIV + "11\n"),
    Case(
        "dump",
        "DumpTensor(x, 1, 2);",
        x=In(ramp(2), "GM"),
        prints=heading(2, "GM", dtype="float32") + "[1.000000, 2.000000]\n",
    ),
    Case("dump_with_a_shape", SHAPED % ("2, 1, 2", 4), x=X, prints=heading(4) + "[[[10,11]],\n[[12,13]]]\n"),
    Case(
        "dump_stops_with_its_shape",
        SHAPED % ("2, 2", 8),
        x=X,
        prints=heading(8) + "the shape has 4 elements, so the others are not shown\n[[10,11],\n[12,13]]\n",
    ),
    Case(
        "dump_fills_its_shape",
        SHAPED % ("2, 2", 3),
        x=X,
        prints=heading(3) + "the shape has 4 elements, so dashes fill its end\n[[10,11],\n[12,-]]\n",
    ),
    Case("dump_with_a_huge_shape", SHAPED % ("1U << 31, 1U << 31, 8", 3), x=X, fault="field-overflow"),
    Case("dump_from_an_offset", "DumpAccChkPoint(x, 1, 8, 2);", x=X, prints=heading(2, address="20") + "[18, 19]\n"),
    Case("dump_off_a_block", "DumpAccChkPoint(x, 1, 5, 2);", x=X, fault="misaligned-local"),
    Case("dump_past_the_end", "DumpTensor(x, 1, 17);", x=In(X, "GM"), fault="gm-out-of-bounds"),
    Case(
        "dump_of_l0a", "DumpTensor(LocalTensor<half>(TPosition::A2, 0, 16), 1, 1);", cores="cube", fault="unsupported"
    ),
    Case(
        "dump_of_the_fixpipe_buffer",
        """LocalTensor<uint64_t> l1(TPosition::C1, 0, 16), scales(TPosition::C2PIPE2GM, 0, 16);
           DataCopy(l1, x, 16); PipeBarrier<PIPE_ALL>(); DataCopy(scales, l1, 16); PipeBarrier<PIPE_ALL>();
           DumpTensor(scales, 1, 1);""",
        x=In(u64([2**64 - 1] * 16), "GM"),
        cores="cube",
        chips=A950,
        prints=heading(1, "FIXBUF", dtype="uint64") + f"[{0x7FE0FFFFE0FF}]\n",
    ),
    Case(
        "dump_by_pointer",
        "asc_dump_ubuf(reinterpret_cast<__ubuf__ int32_t*>(x.GetPhyAddr(8)), 1, 1); "
        "asc_dump_gm(z.GetPhyAddr(3), 1, 1);",
        x=X,
        z=In(X, "GM"),
        prints=heading(1, address="20") + "[18]\n" + heading(1, "GM", "c") + "[13]\n",
    ),
    Case(
        "dump_of_l1_by_pointer",
        "asc_dump_l1buf(reinterpret_cast<__cbuf__ int32_t*>(x.GetPhyAddr()), 1, 1);",
        x=In(X, "A1"),
        cores="cube",
        prints=heading(1, "L1") + "[10]\n",
    ),
    Case(
        "ascendc_assert",
        r'ascendc_assert(GetBlockNum() > 3, "only %d\n", 1);',
        fault=("assertion-failed", r"`GetBlockNum\(\) > 3` is false: only 1"),
    ),
    Case(
        "assert",
        "assert(GetBlockNum() == 1); assert(GetBlockNum() == 2);",
        fault=("assertion-failed", "== 2` is false"),
    ),
    Case("trap", "Trap();", fault=("assertion-failed", "Trap")),
    Case(
        "assertions_of_cpu_mode_are_not_compiled",
        'ASSERT(unknown); ASSERT_MSG(unknown, "a"); ASCENDC_ASSERT(unknown, {}); y(0) = 1;',
        y=Out(i32([1])),
        chips=A2,
    ),
    Case("profiler_marks", "MetricsProfStart(); y(0) = 1; MetricsProfStop();", y=Out(i32([1])), chips=A2),
)
