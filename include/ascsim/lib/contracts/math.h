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

#ifdef ASCSIM_HOST_FUNCTIONS
#include "ascsim/lib/contracts/filter.h"

namespace ascsim::tiling {
namespace {

using namespace ascendc;

/// Null for the routines that have no row. Those that are not named below need no scratch.
const VectorOpInfo* row_of(std::string_view routine) {
  const auto* row = std::ranges::find_if(
      kVectorOps, [&](const VectorOpInfo& other) { return other.is_library && other.tensors.name == routine; });
  return row != std::end(kVectorOps) ? row : nullptr;
}

/// Most functions give A2's figure on either chip.
isa::ScratchSizes elementwise_sizes(std::string_view routine, Arch arch, isa::Problem p) {
  if (routine == "Clamp") return kClamp.scratch(arch, p);
  for (const isa::Contract<>* contract : {&kTaylorExp, &kPreciseAxpy, &kSinCos}) {
    if (routine == contract->name) return contract->scratch(arch, p);
  }
  const VectorOpInfo* row = row_of(routine);
  if (row == nullptr) return {};
  if (has(arch, cap::kLibraryInRegisters) && (row->op == VectorOp::Lgamma || row->op == VectorOp::Digamma)) {
    return scratch_beside_registers(row->op, arch, p, false);
  }
  if (row->op == VectorOp::ReGlu && p.dtype == Dtype::F32) return {isa::kRepeatBytes};
  if (row->op == VectorOp::Log2 && p.dtype == Dtype::F16) {
    return {isa::kRepeatBytes, std::max(isa::kRepeatBytes, isa::kFloatBytes * p.rows * p.columns)};
  }
  p.reuses_source = p.reuses_source && row->has(VectorTrait::OverwritesSource);
  return isa::scratch_by_rule(row->scratch, p);
}

void angle_factor(uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  factor = type_size >= 4 ? 2 : 4;
  extra = type_size >= 4 ? isa::kBlockBytes : 0;
}

void elementwise_factor(std::string_view routine, Arch arch, uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  if (routine == "SinCos") return angle_factor(type_size, factor, extra);
  const bool is_narrow = type_size < 4;
  const VectorOpInfo* row = row_of(routine);
  const ElementwiseScratch rule = routine == "Exp"     ? kTaylorExpScratch
                                  : routine == "Axpy"  ? kPreciseAxpyScratch
                                  : routine == "Clamp" ? ElementwiseScratch{{1, 1}}
                                  : row != nullptr     ? row->scratch
                                                       : ElementwiseScratch{};
  factor = rule.factor[is_narrow ? 1 : 0];
  extra = 0;
  // Where the vendor's factors differ from its sizes.
  if (routine == "Axpy" && !is_narrow) factor = 1;
  if (routine == "Lgamma" && is_narrow) factor /= 2;
  if (routine == "Digamma" && has(arch, cap::kLibraryInRegisters)) factor = is_narrow ? 4 : 0;
}

}  // namespace

void SizeFunction::operator()(const ge::Shape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                              uint32_t& min, Call call) const {
  answer(elementwise_sizes(routine, arch_of(call), matrix(shape, type_size, reuses_source)), max, min);
}

void FactorFunction::operator()(uint32_t type_size, uint32_t& factor, uint32_t& extra, Call call) const {
  elementwise_factor(routine, arch_of(call), type_size, factor, extra);
}

void PlatformSizeFunction::operator()(const Platform& platform, const ge::Shape& shape, uint32_t type_size,
                                      bool reuses_source, uint32_t& max, uint32_t& min, Call call) const {
  if (routine == std::string_view("Round") && has(arch_of(platform), cap::kLibraryInRegisters)) {
    return warn(call, "Round needs no scratch on this chip, so its size function sets neither size");
  }
  answer(elementwise_sizes(routine, arch_of(platform), matrix(shape, type_size, reuses_source)), max, min);
}

void PlatformFactorFunction::operator()(const Platform& platform, uint32_t type_size, uint32_t& factor,
                                        uint32_t& extra) const {
  elementwise_factor(routine, arch_of(platform), type_size, factor, extra);
}

}  // namespace ascsim::tiling

namespace AscendC {

void GetSinMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         Call call = {}) {
  SizeFunction{"Sin"}(shape, type_size, reuses_source, max, min, call);
}

void GetSinMaxMinTmpSize(const SinConfig& config, const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/,
                         uint32_t& max, uint32_t& min) {
  const bool reduces = config.algo == SinAlgo::RADIAN_REDUCTION;
  answer(reduces ? angle_scratch({}, matrix(shape, type_size)) : isa::ScratchSizes{}, max, min);
}

void GetSinTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra, Call call = {}) {
  FactorFunction{"Sin"}(type_size, factor, extra, call);
}

void GetSinTmpBufferFactorSize(const SinConfig& config, uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  factor = extra = 0;
  if (config.algo == SinAlgo::RADIAN_REDUCTION) angle_factor(type_size, factor, extra);
}

void GetCosMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         Call call = {}) {
  SizeFunction{"Cos"}(shape, type_size, reuses_source, max, min, call);
}

void GetCosMaxMinTmpSize(const CosConfig& config, const TensorShape& shape, uint32_t type_size, bool reuses_source,
                         uint32_t& max, uint32_t& min) {
  GetSinMaxMinTmpSize(SinConfig{static_cast<SinAlgo>(config.algo)}, shape, type_size, reuses_source, max, min);
}

void GetCosTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra, Call call = {}) {
  FactorFunction{"Cos"}(type_size, factor, extra, call);
}

void GetCosTmpBufferFactorSize(const CosConfig& config, uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  GetSinTmpBufferFactorSize(SinConfig{static_cast<SinAlgo>(config.algo)}, type_size, factor, extra);
}

bool GetExpMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         Call call = {}) {
  if (!expect(type_size == 2 || type_size == 4, call, "Exp takes half or float")) return false;
  SizeFunction{"Exp"}(shape, type_size, reuses_source, max, min, call);
  return true;
}

// Every dtype counts as float32.
void GetGeluMaxMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, uint32_t& max, uint32_t& min,
                          Call call = {}) {
  SizeFunction{"Gelu"}(shape, sizeof(float), false, max, min, call);
}

uint32_t GetGeluMaxTmpSize(const TensorShape& shape, uint32_t /*type_size*/, Call call = {}) {
  return narrow(elementwise_sizes("Gelu", arch_of(call), matrix(shape, Dtype::F32)).max);
}

uint32_t GetGeluMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, Call call = {}) {
  return narrow(elementwise_sizes("Gelu", arch_of(call), matrix(shape, Dtype::F32)).min);
}

void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                            bool reuses_source = false, Call call = {}) {
  SizeFunction{"SwiGLU"}(shape, type_size, reuses_source, max, min, call);
}

void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer, uint32_t type_size,
                                 uint32_t& factor, uint32_t& extra, Call call = {}) {
  const ascsim::Arch arch = arch_of(call);
  elementwise_factor("Power", arch, type_size, factor, extra);
  if (has(arch, ascsim::cap::kLibraryInRegisters)) {
    const isa::Problem one{is_integer ? Dtype::I32 : dtype_of_size(type_size), 1, 1};
    factor = narrow(scratch_beside_registers(VectorOp::Pow, arch, one, true).max / one.width());
    return;
  }
  // A2 keeps one more copy if an operand is a scalar.
  if (type_size >= 4) factor += (is_integer ? 2 : 0) + (base_is_tensor && exponent_is_tensor ? 0 : 1);
  extra = is_integer ? 0 : isa::kRepeatBytes;
}

/// An operand that is a scalar has the shape {1}.
void GetPowerMaxMinTmpSize(const TensorShape& base, const TensorShape& exponent, bool is_integer, uint32_t type_size,
                           bool /*reuses_source*/, uint32_t& max, uint32_t& min, Call call = {}) {
  uint32_t factor = 0, extra = 0;
  GetPowerTmpBufferFactorSize(base.GetShapeSize() > 1, exponent.GetShapeSize() > 1, is_integer, type_size, factor,
                              extra, call);
  const uint32_t bytes = narrow(std::max(base.GetShapeSize(), exponent.GetShapeSize())) * type_size;
  // A2 works in pieces of at least 64 elements, and the 950 on all at once.
  const uint32_t piece = has(arch_of(call), ascsim::cap::kLibraryInRegisters) ? bytes : 64 * type_size;
  min = factor * piece + extra;
  max = factor * std::max(bytes, piece) + extra;
}

constexpr SizeFunction GetAxpyMaxMinTmpSize{"Axpy"};
constexpr FactorFunction GetAxpyTmpBufferFactorSize{"Axpy"};
constexpr SizeFunction GetLogMaxMinTmpSize{"Log"};
constexpr FactorFunction GetLogTmpBufferFactorSize{"Log"};
constexpr SizeFunction GetReGluMaxMinTmpSize{"ReGlu"};
constexpr SizeFunction GetSigmoidMaxMinTmpSize{"Sigmoid"};
constexpr SizeFunction GetSiluTmpSize{"Silu"};
constexpr SizeFunction GetSwishTmpSize{"Swish"};
constexpr FactorFunction GetExpTmpBufferFactorSize{"Exp"};
constexpr FactorFunction GetSwiGLUTmpBufferFactorSize{"SwiGLU"};
constexpr PlatformSizeFunction GetFmaMaxMinTmpSize{"Fma"};
constexpr PlatformFactorFunction GetFmaTmpBufferFactorSize{"Fma"};
constexpr PlatformSizeFunction GetRintMaxMinTmpSize{"Rint"};
constexpr PlatformFactorFunction GetRintTmpBufferFactorSize{"Rint"};
constexpr PlatformSizeFunction GetRoundMaxMinTmpSize{"Round"};
constexpr PlatformFactorFunction GetRoundTmpBufferFactorSize{"Round"};
constexpr PlatformSizeFunction GetSinCosMaxMinTmpSize{"SinCos"};
constexpr PlatformFactorFunction GetSinCosTmpBufferFactorSize{"SinCos"};

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
