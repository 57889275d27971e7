// The dtypes that each generation takes in the instructions that are not rows of `kVectorOps`.

#include "isa/rules/all.h"

namespace ascsim::isa {
namespace {

using enum Dtype;
using vector_dtypes::kAll;

constexpr DtypeSet by_arch(Arch arch, DtypeSet on_c220, DtypeSet on_c310) {
  return arch == Arch::C220 ? on_c220 : on_c310;
}

/// The conversions from one dtype.
struct Targets {
  DtypeSet one_mode;  ///< Exact, saturating, or always to nearest.
  DtypeSet five_modes;
};

constexpr Targets cast_targets(Arch arch, Dtype from) {
  const auto on_950 = [&](DtypeSet more) { return by_arch(arch, {}, more); };
  switch (from) {
    case I4:
      return {DtypeSet{F16} | on_950({I16, BF16})};
    case I8:
      return {DtypeSet{F16} | on_950({I16, I32})};
    case U8:
      return {DtypeSet{F16} | on_950({U16, U32})};
    case I16:
      return {DtypeSet{F32} | on_950({I4, U8, I32, U32}), {F16}};
    case U16:
      return {on_950({U8, U32})};
    case I32:
      return {DtypeSet{I16, I64, F16} | on_950({U8, U16}), {F32}};
    case U32:
      return {on_950({U8, I16, U16})};
    case I64:
      return {{I32}, DtypeSet{F32} | on_950({F64})};
    case F16:
      return {{F32}, DtypeSet{I4, I8, U8, I16, I32} | on_950({BF16})};
    case BF16:
      return {{F32}, DtypeSet{I32} | on_950({F16})};
    case F32:
      return {{}, {I16, I32, I64, F16, BF16, F32}};
    case F64:
      return {{}, on_950({BF16, F32})};
    default:
      return {};
  }
}

}  // namespace

bool Cast::exists(Arch arch, Dtype to, Dtype from, Rounding rounding) {
  if (rounding == Rounding::Odd) return from == F32 && to == F16;
  if (from == F64 && (to == I32 || to == I64)) return arch == Arch::C310 && rounding == Rounding::Trunc;
  const Targets targets = cast_targets(arch, from);
  return targets.five_modes.contains(to) || (rounding == Rounding::NearestEven && targets.one_mode.contains(to));
}

void refuse_cast(const Cast& i, Arch arch) {
  const std::string what = cat("a conversion from ", i.from, " to ", i.to);
  if (Cast::exists(arch, i.to, i.from, Rounding::NearestEven)) {
    refuse("unsupported", "use CAST_NONE or CAST_RINT", what, " does not take that rounding mode");
  }
  if (Cast::exists(other(arch), i.to, i.from, i.rounding)) refuse_arch(what, arch);
  refuse("unsupported", "convert in two steps, through float16 or float32", "no chip has ", what);
}

DtypeSet Duplicate::dtypes(Arch arch) { return by_arch(arch, kHalvesAndWords, kAll); }
DtypeSet Iota::dtypes(Arch arch) { return by_arch(arch, {I16, I32, F16, F32}, {I8, I16, I32, I64, F16, F32}); }
DtypeSet Select::dtypes(Arch arch) { return by_arch(arch, kFloats, kAll); }
DtypeSet Gather::dtypes(Arch arch) { return by_arch(arch, kHalvesAndWords, kAll); }
DtypeSet Broadcast::dtypes(Arch arch) { return by_arch(arch, {I8, U8, F16, F32}, kWholeBytes); }

DtypeSet Compare::dtypes(Arch arch, CompareOp op) {
  return by_arch(arch, op == CompareOp::Equal ? kFloats | DtypeSet{I32} : kFloats, kAll);
}

DtypeSet ReduceAll::dtypes(Arch arch, ReduceOp op) {
  if (op == ReduceOp::Product) return {};
  const DtypeSet summable = kFloats | DtypeSet{I32, U32, I64, U64};
  return by_arch(arch, kFloats, op == ReduceOp::Sum ? summable : summable | DtypeSet{I16, U16});
}

DtypeSet Reduce2d::dtypes(Arch arch, ReduceOp op) {
  if (op == ReduceOp::Product) return {F32};
  return op == ReduceOp::Sum ? by_arch(arch, {F32}, {I32, U32, I64, U64, F32}) : by_arch(arch, kFloats, kAll);
}

int64_t CumSum::min_scratch_bytes(Dtype dtype, int64_t rows, int64_t columns, bool last_axis) {
  if (last_axis) return (dtype == F16 ? 96 : 128) * columns;
  return dtype == F16 ? 4 * rows * columns : 0;
}

}  // namespace ascsim::isa
