#pragma once

// What the library's element-wise routines are written with.

#include "ascsim/lib/configs.h"
#include "ascsim/lib/contracts/math.h"
#include "ascsim/lib/routine.h"

namespace AscendC {

// The 950's choices between approximations. Here each routine has one, which is at least as close as any of them.
enum class AtanAlgo : uint8_t { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
enum class ErfAlgo : uint8_t { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
enum class PowerAlgo : uint8_t { INTRINSIC, DOUBLE_FLOAT_TECH };
enum class TanhAlgo : uint8_t { INTRINSIC, SUBSECTION_COMPENSATION };

using AtanConfig = asim::AlgorithmConfig<AtanAlgo>;
using ErfConfig = asim::AlgorithmConfig<ErfAlgo>;
using PowerConfig = asim::AlgorithmConfig<PowerAlgo>;
using TanhConfig = asim::AlgorithmConfig<TanhAlgo>;

inline constexpr AtanConfig defaultAtanConfig;
inline constexpr CosConfig defaultCosConfig;
inline constexpr ErfConfig defaultErfConfig;
inline constexpr PowerConfig defaultPowerConfig;
inline constexpr SinConfig defaultSinConfig;
inline constexpr TanhConfig DEFAULT_TANH_CONFIG;

}  // namespace AscendC

namespace ascsim::ascendc {

/// The count of a call that gives none: the size of its first tensor source.
template <class T>
int64_t whole_size(const TensorOrScalar<T>& a, const TensorOrScalar<T>& b) {
  return a.tensor != nullptr ? a.tensor->GetSize() : b.tensor != nullptr ? b.tensor->GetSize() : 0;
}

constexpr vector::Options options_of(AscendC::SinConfig config) {
  return options_of(AlgorithmConfig<AscendC::SinAlgo>{config.algo});
}
constexpr vector::Options options_of(AscendC::CosConfig config) {
  return options_of(AlgorithmConfig<AscendC::CosAlgo>{config.algo});
}

constexpr vector::Options reusing(bool reuses_source, vector::Options options = {}) {
  options.reuses_source = reuses_source;
  return options;
}

/// The scratch of a call, after checking that it is enough. A2 divides all that it is given among its temporaries.
inline isa::Scratch elementwise_scratch(const VectorOpInfo& row, Dtype dtype, int64_t count, SharedTmpBuffer scratch,
                                        const vector::Options& options, Here here) {
  const isa::Scratch given = scratch != nullptr ? scratch_of(*scratch) : isa::Scratch{};
  const isa::ScratchSizes sizes =
      has(kArch, cap::kLibraryInRegisters)
          ? scratch_beside_registers(row.op, kArch, {dtype, 1, count}, options.chooses_algorithm)
          : isa::scratch_by_rule(row.scratch, {dtype, 1, capacity(Memory::UB), options.reuses_source});
  return sizes.max == 0 ? given
                        : checked_scratch(row.tensors.name.data(), sizes, scratch != nullptr ? &given : nullptr, here);
}

/// A routine of one source is given it twice. `scratch` is null if the call passes none.
template <class T>
void routine(VectorOp op, const LocalTensor<T>& dst, Either<T> a, Either<T> b, SharedTmpBuffer scratch, int64_t count,
             vector::Options options, Here here) {
  const VectorOpInfo& row = info(op);
  options.reuses_source = options.reuses_source && row.has(VectorTrait::OverwritesSource);
  options.scratch = elementwise_scratch(row, kDtype<T>, count, scratch, options, here);
  vector::elementwise(op, strided(dst), a.operand(), b.operand(), by_count(count), options, here);
}

}  // namespace ascsim::ascendc
