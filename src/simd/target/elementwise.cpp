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

template <VectorOp kOp, Dtype kDtype, Subnormals kSubnormals>
[[gnu::flatten]] void transform(void* out, const void* a, const void* b, Bits scalar, int64_t count) {
  using E = Element<kDtype>;
  constexpr bool kIsCommon = !info(kOp).is_library && (is_float(kDtype) || kDtype == Dtype::I32);
  const auto apply = [=](auto... operands) {
    if constexpr (kSubnormals == Subnormals::Flush) {
      // Subnormal float16 operands stay: published kernels for the chip take the logarithm of one.
      return flush_subnormals<kDtype>(lanes(Op<kOp>{}, flush_subnormals<Dtype::F32>(operands)...));
    } else if constexpr (info(kOp).has(VectorTrait::Parameter)) {
      return lanes(Op<kOp>{}, operands..., Element<Dtype::F32>::from_bits(scalar));
    } else {
      return lanes(Op<kOp>{}, operands...);
    }
  };
  if constexpr (info(kOp).arity == 1) {
    stream_vectors<E::kCount, kIsCommon>(out, count,
                                         [=](int64_t i, auto n) { E::write(out, i, apply(E::read(a, i, n)), n); });
  } else {
    const auto repeated = splat<typename E::Stored>(scalar);
    Stream<kDtype> left(a, &repeated);
    Stream<kDtype> right(b, &repeated);
    stream_vectors<E::kCount, kIsCommon>(out, count, [&](int64_t i, auto n) {
      if constexpr (info(kOp).reads_dst) {
        E::write(out, i, apply(left.next(n), right.next(n), E::read(out, i, n)), n);
      } else {
        E::write(out, i, apply(left.next(n), right.next(n)), n);
      }
    });
  }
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
    return transform<kOp, kDtype, Subnormals::Keep>;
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
