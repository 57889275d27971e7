from ascendc.cases import Case, Out, ramp, table

REGISTERS = """
    template <class T>
    __simt_vf__ __aicore__ inline void twice(__ubuf__ T* x) { x[threadIdx.x] *= 2; }
"""

test_other_dialects = table(
    Case("a_function_that_is_not_called", "Abs(y, x, 8);", declare=REGISTERS, x=ramp(8), y=Out(ramp(8))),
    Case(
        "a_function_that_is_called",
        "twice<float>((__ubuf__ float*)x.GetPhyAddr());",
        declare=REGISTERS,
        x=ramp(8),
        fault=("unsupported", "register or SIMT dialect"),
    ),
)
