#include "simd/target/element.h"
#include "simd/target/lanes.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

/// Gives the vectors of a tensor one after another, or the same vector of a scalar each time.
template <Dtype kDtype>
class Stream {
  using E = Element<kDtype>;

 public:
  Stream(const void* tensor, const typename E::Stored* scalar)
      : at_(tensor != nullptr ? tensor : scalar), step_(tensor != nullptr ? sizeof *scalar : 0) {}

  typename E::Lanes next(auto count) { return E::read(std::exchange(at_, byte_at(at_, step_)), 0, count); }

 private:
  const void* at_;
  int64_t step_;
};

template <Dtype kDtype>
Floats flush_subnormals(Floats x) {
  constexpr float kSmallestNormal = kDtype == Dtype::F16 ? 0x1p-14F : 0x1p-126F;
  return abs(x) < kSmallestNormal ? as<Floats>(sign_bits(x)) : x;
}

/// The operation on one vector. It ignores the operands that it does not have.
template <VectorOp kOp, Dtype kDtype, Subnormals kSubnormals, class V>
[[gnu::flatten]] V apply(V a, V b, V dst, Bits scalar) {
  if constexpr (kSubnormals == Subnormals::Flush) {
    // Subnormal float16 operands stay: published kernels for the chip take the logarithm of one.
    constexpr auto kFlush = flush_subnormals<Dtype::F32>;
    return flush_subnormals<kDtype>(apply<kOp, Dtype::F32, Subnormals::Keep>(kFlush(a), kFlush(b), dst, scalar));
  } else if constexpr (info(kOp).has(VectorTrait::Parameter) && info(kOp).arity == 1) {
    return lanes(Op<kOp>{}, a, Element<Dtype::F32>::from_bits(scalar));
  } else if constexpr (info(kOp).has(VectorTrait::Parameter)) {
    return lanes(Op<kOp>{}, a, b, Element<Dtype::F32>::from_bits(scalar));
  } else if constexpr (info(kOp).reads_dst) {
    return lanes(Op<kOp>{}, a, b, dst);
  } else if constexpr (info(kOp).arity == 1) {
    return lanes(Op<kOp>{}, a);
  } else {
    return lanes(Op<kOp>{}, a, b);
  }
}

/// The loop for the operations that call their lane function. `dst` is null unless they read it.
template <Dtype kDtype, class V>
[[gnu::noinline, gnu::flatten]] void call_for_each_vector(void* out, const void* a, const void* b, Bits scalar,
                                                          int64_t count, const void* dst,
                                                          V (*function)(V, V, V, Bits)) {
  using E = Element<kDtype>;
  const auto repeated = splat<typename E::Stored>(scalar);
  Stream<kDtype> left(a, &repeated), right(b, &repeated), old(dst, &repeated);
  stream_vectors<E::kCount, false>(out, count, [&](int64_t i, auto n) {
    E::write(out, i, function(left.next(n), right.next(n), old.next(n), scalar), n);
  });
}

/// Loops are most of this file's compile time, so only machine instructions get their own. A library routine costs
/// more than the call.
template <VectorOp kOp, Dtype kDtype, Subnormals kSubnormals>
[[gnu::flatten]] void transform(void* out, const void* a, const void* b, Bits scalar, int64_t count) {
  using E = Element<kDtype>;
  using V = typename E::Lanes;
  constexpr Dtype kComputed = is_float(kDtype) && kSubnormals == Subnormals::Keep ? Dtype::F32 : kDtype;
  constexpr auto kApply = apply<kOp, kComputed, kSubnormals, V>;
  constexpr bool kIsCommon = kDtype == Dtype::F16 || bit_width(kDtype) == 32;
  if constexpr (info(kOp).is_library || kIsLastResort) {
    call_for_each_vector<kDtype>(out, a, info(kOp).arity == 2 ? b : nullptr, scalar, count,
                                 info(kOp).reads_dst ? out : nullptr, kApply);
  } else if constexpr (info(kOp).arity == 1) {
    stream_vectors<E::kCount, kIsCommon>(
        out, count, [=](int64_t i, auto n) { E::write(out, i, kApply(E::read(a, i, n), V{}, V{}, scalar), n); });
  } else {
    const auto repeated = splat<typename E::Stored>(scalar);
    Stream<kDtype> left(a, &repeated), right(b, &repeated);
    stream_vectors<E::kCount, kIsCommon>(out, count, [&](int64_t i, auto n) {
      V old{};
      if constexpr (info(kOp).reads_dst) old = E::read(out, i, n);
      E::write(out, i, kApply(left.next(n), right.next(n), old, scalar), n);
    });
  }
}

constexpr bool ignores_sign(VectorOp op) {
  return op == Add || op == Sub || op == Mul || op == And || op == Or || op == Xor || op == Not || op == ShiftLeft ||
         op == MulAddDst || op == FusedMulAdd;
}

template <VectorOp kOp, Dtype kDtype, Subnormals kSubnormals>
constexpr ElementwiseKernel kernel() {
  if constexpr (!info(kOp).dtypes().contains(kDtype)) {
    return nullptr;
  } else if constexpr (kOp == Not && is_float(kDtype)) {
    return kernel<kOp, kDtype == Dtype::F32 ? Dtype::U32 : Dtype::U16, Subnormals::Keep>();
  } else if constexpr (info(kOp).has(VectorTrait::FlushesSubnormals) && is_float(kDtype)) {
    return transform<kOp, kDtype, kSubnormals>;
  } else {
    return transform < kOp, ignores_sign(kOp) ? without_sign(kDtype) : kDtype, Subnormals::Keep > ;
  }
}

struct KernelRow {
  ElementwiseKernel by_dtype[std::size(kDtypes)][2];  ///< By `Subnormals`.
};

struct KernelTable {
  KernelRow by_op[std::size(kVectorOps)];
};

template <VectorOp kOp, size_t... kIndex>
constexpr KernelRow kernel_row(std::index_sequence<kIndex...> /*dtypes*/) {
  return {{{kernel<kOp, kDtypes[kIndex].dtype, Subnormals::Keep>(),
            kernel<kOp, kDtypes[kIndex].dtype, Subnormals::Flush>()}...}};
}

constexpr KernelTable kKernels = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
  static_assert(((kVectorOps[kIndex].op == static_cast<VectorOp>(kIndex)) && ...), "rows follow the enum's order");
  return KernelTable{{kernel_row<kVectorOps[kIndex].op>(std::make_index_sequence<std::size(kDtypes)>())...}};
}(std::make_index_sequence<std::size(kVectorOps)>());

template <Dtype kDtype>
void write_progression(void* out, Bits first, Bits step, int64_t count) {
  using E = Element<kDtype>;
  using Lanes = typename E::Lanes;
  for_each_vector<E::kCount>(count, [&](int64_t i, auto n) {
    const auto index = kLaneIndices<BitsOf<Lanes>> + static_cast<LaneOf<BitsOf<Lanes>>>(i);
    E::write(out, i, fma(cast<typename E::Lane>(index), E::from_bits(step), E::from_bits(first)), n);
  });
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
ElementwiseKernel Routines<kTarget>::elementwise_kernel(VectorOp op, Dtype dtype, Subnormals subnormals) {
  return kKernels.by_op[static_cast<int>(op)].by_dtype[static_cast<int>(dtype)][static_cast<int>(subnormals)];
}

template <>
void Routines<kTarget>::iota(Dtype dtype, void* out, Bits first, Bits step, int64_t count) {
  visit<kAll>("iota", dtype, [=]<Dtype kDtype>() { write_progression<kDtype>(out, first, step, count); });
}

}  // namespace ascsim::simd
