#include "ascsim/lib/contracts/filter.h"
#include "ascsim/lib/contracts/math.h"
#include "library/arguments.h"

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
                         Call call) {
  SizeFunction{"Sin"}(shape, type_size, reuses_source, max, min, call);
}

void GetSinMaxMinTmpSize(const SinConfig& config, const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/,
                         uint32_t& max, uint32_t& min) {
  const bool reduces = config.algo == SinAlgo::RADIAN_REDUCTION;
  answer(reduces ? angle_scratch({}, matrix(shape, type_size)) : isa::ScratchSizes{}, max, min);
}

void GetSinTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra, Call call) {
  FactorFunction{"Sin"}(type_size, factor, extra, call);
}

void GetSinTmpBufferFactorSize(const SinConfig& config, uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  factor = extra = 0;
  if (config.algo == SinAlgo::RADIAN_REDUCTION) angle_factor(type_size, factor, extra);
}

void GetCosMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         Call call) {
  SizeFunction{"Cos"}(shape, type_size, reuses_source, max, min, call);
}

void GetCosMaxMinTmpSize(const CosConfig& config, const TensorShape& shape, uint32_t type_size, bool reuses_source,
                         uint32_t& max, uint32_t& min) {
  GetSinMaxMinTmpSize(SinConfig{static_cast<SinAlgo>(config.algo)}, shape, type_size, reuses_source, max, min);
}

void GetCosTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra, Call call) {
  FactorFunction{"Cos"}(type_size, factor, extra, call);
}

void GetCosTmpBufferFactorSize(const CosConfig& config, uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  GetSinTmpBufferFactorSize(SinConfig{static_cast<SinAlgo>(config.algo)}, type_size, factor, extra);
}

bool GetExpMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         Call call) {
  if (!expect(type_size == 2 || type_size == 4, call, "Exp takes half or float")) return false;
  SizeFunction{"Exp"}(shape, type_size, reuses_source, max, min, call);
  return true;
}

// Every dtype counts as float32.
void GetGeluMaxMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, uint32_t& max, uint32_t& min, Call call) {
  SizeFunction{"Gelu"}(shape, sizeof(float), false, max, min, call);
}

uint32_t GetGeluMaxTmpSize(const TensorShape& shape, uint32_t /*type_size*/, Call call) {
  return narrow(elementwise_sizes("Gelu", arch_of(call), matrix(shape, Dtype::F32)).max);
}

uint32_t GetGeluMinTmpSize(const TensorShape& shape, uint32_t /*type_size*/, Call call) {
  return narrow(elementwise_sizes("Gelu", arch_of(call), matrix(shape, Dtype::F32)).min);
}

void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                            bool reuses_source, Call call) {
  SizeFunction{"SwiGLU"}(shape, type_size, reuses_source, max, min, call);
}

void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer, uint32_t type_size,
                                 uint32_t& factor, uint32_t& extra, Call call) {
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

void GetPowerMaxMinTmpSize(const TensorShape& base, const TensorShape& exponent, bool is_integer, uint32_t type_size,
                           bool /*reuses_source*/, uint32_t& max, uint32_t& min, Call call) {
  uint32_t factor = 0, extra = 0;
  GetPowerTmpBufferFactorSize(base.GetShapeSize() > 1, exponent.GetShapeSize() > 1, is_integer, type_size, factor,
                              extra, call);
  const uint32_t bytes = narrow(std::max(base.GetShapeSize(), exponent.GetShapeSize())) * type_size;
  // A2 works in pieces of at least 64 elements, and the 950 on all at once.
  const uint32_t piece = has(arch_of(call), ascsim::cap::kLibraryInRegisters) ? bytes : 64 * type_size;
  min = factor * piece + extra;
  max = factor * std::max(bytes, piece) + extra;
}

}  // namespace AscendC
