#include "isa/vector/cast.h"

namespace ascsim::isa {
namespace {

/// The conversions from one dtype.
struct Targets {
  DtypeSet one_mode;  ///< Exact, saturating, or always to nearest.
  DtypeSet five_modes;
};

constexpr Targets cast_targets(Arch arch, Dtype from) {
  using enum Dtype;
  const auto on_950 = [&](DtypeSet more) { return ByArch{DtypeSet{}, more}[arch]; };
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
      return {{F32}, DtypeSet{I32} | on_950({F16, F4E2M1, F4E1M2})};
    case F32:
      return {{}, {I16, I32, I64, F16, BF16, F32}};
    case F64:
      return {{}, on_950({BF16, F32})};
    case F8E4M3:
    case F8E5M2:
      return {on_950({F32})};
    case HiF8:
      return {on_950({F16, F32})};
    case F4E2M1:
    case F4E1M2:
      return {on_950({BF16})};
    default:
      return {};
  }
}

}  // namespace

bool Cast::exists(Arch arch, Dtype to, Dtype from, Rounding rounding) {
  using enum Dtype;
  if (to == HiF8 || kFp8.contains(to)) {
    const bool has_mode = to == HiF8 ? rounding == Rounding::NearestAway || rounding == Rounding::Hybrid
                                     : rounding == Rounding::NearestEven;
    return ByArch{false, true}[arch] && has_mode && (from == F32 || (from == F16 && to == HiF8));
  }
  if (rounding == Rounding::Hybrid) return false;
  if (rounding == Rounding::Odd) return from == F32 && to == F16;
  if (from == F64 && (to == I32 || to == I64)) return ByArch{false, true}[arch] && rounding == Rounding::Trunc;
  const Targets targets = cast_targets(arch, from);
  return targets.five_modes.contains(to) || (rounding == Rounding::NearestEven && targets.one_mode.contains(to));
}

bool Cast::takes_rounding(Arch arch, Dtype to, Dtype from) {
  return is_narrow_float(to) || exists(arch, to, from, Rounding::Trunc);
}

bool Cast::takes_no_rounding(Dtype to, Dtype from) {
  using enum Dtype;
  const auto is_exact = [&](Arch arch) { return cast_targets(arch, from).one_mode.contains(to); };
  if (std::ranges::any_of(kArchs, is_exact)) return true;
  // For these, CAST_NONE rounds to nearest.
  return ((from == F32 || from == I16) && to == F16) || (from == I32 && to == F32) ||
         (from == F16 && bit_width(to) <= 8 && !is_float(to));
}

void refuse_cast(const Cast& i, Arch arch) {
  for (const Rounding mode : {Rounding::Trunc, Rounding::NearestEven, Rounding::NearestAway}) {
    if (!Cast::exists(arch, i.to, i.from, mode)) continue;
    const bool has_modes = Cast::takes_rounding(arch, i.to, i.from);
    refuse("unsupported",
           {has_modes ? "use another mode, such as CAST_" : "use CAST_", has_modes ? info(mode).cpp_name : "NONE"},
           "a conversion from ", i.from, " to ", i.to, " does not take that rounding mode");
  }
  for (const Arch other : kArchs) {
    if (Cast::exists(other, i.to, i.from, i.rounding))
      refuse_missing({"a conversion from ", i.from, " to ", i.to}, arch, other);
  }
  const bool is_fp4 = kFp4.contains(i.to) || kFp4.contains(i.from);
  refuse("unsupported", {"convert in two steps, through ", is_fp4 ? "bfloat16" : "float16 or float32"},
         "no chip has a conversion from ", i.from, " to ", i.to);
}

}  // namespace ascsim::isa
