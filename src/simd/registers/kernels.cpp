#include "simd/register_kernels.h"
#include "simd/target/element.h"
#include "simd/target/lanes.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

template <VectorOp kOp, Dtype kDtype>
Floats flushed_lanes(auto... operands) {
  if constexpr (info(kOp).has(VectorTrait::FlushesSubnormals)) {
    const auto flush = [](Floats x, float smallest) { return abs(x) < smallest ? as<Floats>(sign_bits(x)) : x; };
    return flush(lanes(Op<kOp>{}, flush(operands, 0x1p-126F)...), kDtype == Dtype::F16 ? 0x1p-14F : 0x1p-126F);
  } else {
    return lanes(Op<kOp>{}, operands...);
  }
}

template <VectorOp kOp, Dtype kDtype, bool kThenExp = false>
[[gnu::flatten]] void on_register(void* out, const void* a, const void* b, Bits scalar) noexcept {
  using E = Element<kDtype>;
  const auto run = [&]([[maybe_unused]] const auto& second) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < RegisterKernels::kBytes / E::kSize; i += E::kCount) {
      Floats x = E::read(a, i, Whole{});
      if constexpr (info(kOp).arity == 1) {
        x = flushed_lanes<kOp, kDtype>(x);
      } else {
        x = flushed_lanes<kOp, kDtype>(x, second(i));
      }
      if constexpr (kThenExp) x = flushed_lanes<Exp, kDtype>(E::widen(E::narrow(x)));
      E::write(out, i, x, Whole{});
    }
  };
  if (info(kOp).arity == 1 || kThenExp || b != nullptr) return run([&](int64_t i) { return E::read(b, i, Whole{}); });
  run([&](int64_t /*i*/) { return E::from_bits(scalar); });
}

void copy_register(void* out, const void* in) noexcept {
#pragma GCC unroll 16
  for (int64_t at = 0; at < RegisterKernels::kBytes; at += kVectorBytes)
    store(byte_at(out, at), load<Words>(byte_at(in, at)));
}

template <Dtype kDtype, VectorOp... kOp>
constexpr void add_kernels(RegisterKernels& kernels) {
  ((kernels.by_op[static_cast<int>(kOp)][static_cast<int>(kDtype)] = on_register<kOp, kDtype>), ...);
  kernels.sub_then_exp[static_cast<int>(kDtype)] = on_register<Sub, kDtype, true>;
}

constexpr RegisterKernels kRegisterKernels = [] {
  RegisterKernels kernels{.copy = copy_register};
  add_kernels<Dtype::F32, Add, Sub, Mul, Div, Max, Min, Exp>(kernels);
  add_kernels<Dtype::F16, Add, Sub, Mul, Div, Max, Min, Exp>(kernels);
  return kernels;
}();

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {

template <>
const RegisterKernels& register_kernels_of<Target::ASCSIM_TARGET>() {
  return ASCSIM_TARGET::kRegisterKernels;
}

}  // namespace ascsim::simd
