#include "isa/vector/reserved_ub.h"

namespace ascsim::isa {
namespace {

/// A call in counter mode is known by its strides, since its lanes look like those of a call by count.
template <class Vector>
bool is_by_mask(const Instruction& instruction) {
  const auto* i = instruction.as<Vector>();
  return i != nullptr && (i->lanes.form == Lanes::Form::Mask || !has_no_strides(i->dst));
}

bool emulates_a_register(const Instruction& instruction) {
  if (const auto* i = instruction.as<Select>()) return i->bits_in_register;
  if (const auto* i = instruction.as<Compress>()) return i->pattern != 0;
  if (const auto* i = instruction.as<Compare>()) {
    return i->bits_in_register || (i->src1_is_scalar && i->lanes.form == Lanes::Form::Mask);
  }
  return instruction.is<ReduceLanes>() || is_by_mask<Elementwise>(instruction) || is_by_mask<Duplicate>(instruction) ||
         is_by_mask<Cast>(instruction) || is_by_mask<Move>(instruction);
}

}  // namespace

bool uses_reserved_ub(const Instruction& instruction, Arch arch) {
  if (has(arch, cap::kMasksReserveUb) && emulates_a_register(instruction)) return true;
  const auto* select = instruction.as<Select>();
  return has(arch, cap::kSelectReservesUb) && select != nullptr && !select->bits_repeat && !select->bits_in_register;
}

}  // namespace ascsim::isa
