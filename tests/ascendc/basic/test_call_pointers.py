"""A vector call has the vendor's type where a program takes its address."""

from ascendc.cases import Case, Out, Scratch, f16, f32, ramp, table

DECLARE = """
template <class T>
using ByCount = void(const LocalTensor<T>&, const LocalTensor<T>&, const LocalTensor<T>&, const int32_t&);

template <ByCount<float>* kCall>
__aicore__ void apply(const LocalTensor<float>& dst, const LocalTensor<float>& a, const LocalTensor<float>& b) {
  kCall(dst, a, b, 8);
}
"""

test_call = table(
    Case("template_argument", "apply<Add<float>>(y, x, x); apply<Mul>(z, x, x);", x=ramp(8), y=Out(2 * ramp(8)),
         z=Out(ramp(8) ** 2)),
    Case("pointer_chosen_at_run_time", "ByCount<float>* call = GetBlockIdx() == 0 ? (ByCount<float>*)Sub : nullptr; "
         "call(y, x, x, 8);", x=ramp(8), y=Out(f32([0] * 8))),
    Case("by_mask", """
         void (*call)(const LocalTensor<float>&, const LocalTensor<float>&, uint64_t, const uint8_t,
                      const UnaryRepeatParams&) = Abs<float, true>;
         call(y, x, 2, 1, {1, 1, 8, 8});
         """, x=f32([-1, -2, -3]), y=Out(f32([1, 2]), size=8)),
    Case("with_a_scalar", """
         void (*call)(const LocalTensor<float>&, const LocalTensor<float>&, const float&, const int32_t&) = Adds<float>;
         call(y, x, 1.0F, 8);
         """, x=ramp(8), y=Out(ramp(8) + 1)),
    Case("cast", """
         void (*call)(const LocalTensor<half>&, const LocalTensor<float>&, const RoundMode&, const uint32_t) = Cast;
         call(y, x, RoundMode::CAST_RINT, 8);
         """, x=ramp(8), y=Out(ramp(8, f16))),
    Case("routine", """
         void (*call)(const LocalTensor<float>&, const LocalTensor<float>&, const LocalTensor<uint8_t>&,
                      const uint32_t) = Floor<float, false>;
         call(y, x, t, 8);
         """, x=ramp(8) + f32(0.5), t=Scratch(1024), y=Out(ramp(8))),
    Case("fault_names_the_call", "ByCount<float>* call = Add<float>;\ncall(x[1], x, x, 1);", x=ramp(8),
         fault="misaligned-local"),
    declare=DECLARE,
)  # fmt: skip
