#pragma once

// The element-wise routines. Those that are one operation have their dtypes and scratch rule in its row of
// `kVectorOps`.

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

using ascsim::VectorOp;

/// Reducing large angles takes two words for each element.
constexpr isa::ScratchSizes angle_scratch(Arch, const isa::Problem& p) {
  return {8 * round_up(p.rows * p.columns, 32) + isa::kBlockBytes};
}

/// The few operations that keep values in UB on the 950. `Sin`, `Cos` and `Power` do only for their second algorithm.
constexpr isa::ScratchSizes scratch_beside_registers(VectorOp op, Arch arch, const isa::Problem& p,
                                                     bool chooses_algorithm) {
  const auto bytes_each = [&](int64_t bytes) {
    return advised(bytes * p.rows * p.columns, bytes * p.rows * p.columns);
  };
  if (op == VectorOp::Lgamma) return bytes_each(4);
  if (op == VectorOp::Digamma && p.dtype == Dtype::F16) {
    const int64_t bytes = std::max<int64_t>(1024, bytes_each(8).max);
    return advised(bytes, bytes);
  }
  if (op == VectorOp::Pow && chooses_algorithm && is_float(p.dtype)) return bytes_each(12);
  return (op == VectorOp::Sin || op == VectorOp::Cos) && chooses_algorithm ? angle_scratch(arch, p)
                                                                           : isa::ScratchSizes{};
}

/// The scratch of a routine that is composed here, but follows a rule as an operation does.
constexpr isa::ScratchSizes composed_scratch(ElementwiseScratch rule, Arch arch, const isa::Problem& p) {
  isa::ScratchSizes sizes = isa::scratch_by_rule(rule, p);
  if (has(arch, cap::kLibraryInRegisters)) sizes.floor = kUntouched;
  return sizes;
}

inline constexpr ElementwiseScratch kTaylorExpScratch{{3, 8}, {96, 128}}, kPreciseAxpyScratch{{0, 4}, {0, 128}};

inline constexpr isa::Contract<> kTaylorExp{.name = "Exp",
                                            .dtypes = isa::kFloats,
                                            .scratch =
                                                [](Arch arch, const isa::Problem& p) {
                                                  isa::ScratchSizes sizes =
                                                      composed_scratch(kTaylorExpScratch, arch, p);
                                                  // Its smallest piece of halves is one repeat of floats.
                                                  if (p.dtype == Dtype::F16) sizes.min /= 2;
                                                  return sizes;
                                                },
                                            .in_place = isa::InPlace::Forbidden,
                                            .reuse_clobbers_source = {Dtype::F32}};

inline constexpr isa::Contract<> kPreciseAxpy{.name = "Axpy",
                                              .dtypes = isa::kFloats,
                                              .scratch =
                                                  [](Arch arch, const isa::Problem& p) {
                                                    return composed_scratch(kPreciseAxpyScratch, arch,
                                                                            {p.dtype, p.rows, p.columns});
                                                  },
                                              .in_place = isa::InPlace::Forbidden};

inline constexpr isa::Contract<> kSinCos{"SinCos", {{}, isa::kFloats}, angle_scratch, isa::InPlace::Forbidden};
inline constexpr isa::Contract<> kFma = only_in_registers("Fma", isa::kFloats);

}  // namespace ascsim::ascendc
