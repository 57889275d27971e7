#include "compiler/emit/constants.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "compiler/emit/prepare.h"

namespace ascsim::emit {
namespace {

using enum Dtype;

/// What the constant's definition holds.
Expression definition_of(double value, bool is_float) {
  return is_float ? literal(from_double(F32, value), F32) : literal(static_cast<Bits>(value), I32);
}

/// As the exported text converts it: the 16-bit floats are reached through float.
Bits bits_in(Dtype dtype, const ir::Mention& mention) {
  if (!is_float(dtype)) return static_cast<Bits>(std::clamp(mention.value, -0x1p62, 0x1p62));
  const bool is_exact = dtype == F64 && !mention.is_float;
  return is_exact ? from_double(F64, mention.value) : convert_number(dtype, F32, from_double(F32, mention.value));
}

}  // namespace

Constants::Constants(const device::Program& program, Names& names, const std::string& entry) {
  // A variable may start as a constant.
  std::set<std::string> unusable{entry};
  for (const device::Register& each : program.registers) unusable.insert(each.name);
  for (const device::Buffer& each : program.buffers) unusable.insert(each.name);
  for (const ir::Mention& mention : program.mentions) {
    lines_[{mention.where.file, mention.where.line}].push_back(&mention);
    if (mention.axis > 0 && !mention.is_float) in_lists_[static_cast<int64_t>(mention.value)].push_back(&mention);
    if (mention.name.empty()) continue;
    const Named& first = named_.emplace(mention.name, Named{mention.value, mention.is_float}).first->second;
    // The compiler's own zeros and ones are everywhere.
    const bool is_distinct = mention.value != 1 && std::isnormal(static_cast<float>(mention.value));
    if (!is_distinct || first.value != mention.value || first.is_float != mention.is_float)
      unusable.insert(mention.name);
  }
  for (auto& [name, constant] : named_) {
    if (unusable.contains(name)) continue;
    constant.identifier = names.claim_constant(name);
    if (constant.identifier == entry) constant.identifier.clear();
  }
}

Constants::Named* Constants::common_name(const Mentions& mentions) {
  const auto differs = [&](const ir::Mention* other) { return other->name != mentions[0]->name; };
  if (mentions.empty() || mentions[0]->name.empty() || std::ranges::any_of(mentions, differs)) return nullptr;
  Named& constant = named_.at(mentions[0]->name);
  if (constant.identifier.empty()) return nullptr;
  constant.is_used = true;
  return &constant;
}

Expression Constants::operand(Bits bits, Dtype dtype, SourceLocation where) {
  Expression number = literal(bits, dtype);
  if (!is_float(dtype) && dtype != I32 && dtype != I64) return number;
  Mentions same;
  std::ranges::copy_if(on_line(where), std::back_inserter(same), [&](const ir::Mention* mention) {
    return (is_float(dtype) || !mention->is_float) && bits_in(dtype, *mention) == wrap(dtype, bits);
  });
  const Named* constant = common_name(same);
  if (constant == nullptr) return number;
  if (!is_float(dtype)) return converted(named_integer(constant->identifier, wrap(dtype, bits)), dtype);
  return converted({constant->identifier, constant->is_float ? F32 : I32}, dtype);
}

Expression Constants::extent(int64_t size, int axis, SourceLocation where) {
  const auto chosen = [&](const Mentions& mentions, bool on_that_axis) {
    Mentions same;
    std::ranges::copy_if(mentions, std::back_inserter(same), [&](const ir::Mention* mention) {
      return !mention->is_float && mention->value == static_cast<double>(size) &&
             (!on_that_axis || (axis > 0 && mention->axis == axis));
    });
    return same;
  };
  for (const Mentions& mentions :
       {chosen(on_line(where), true), chosen(in_lists_[size], true), chosen(on_line(where), false), in_lists_[size]}) {
    if (mentions.empty()) continue;
    const Named* constant = common_name(mentions);
    if (constant != nullptr) return named_integer(constant->identifier, size);
    break;
  }
  return literal(size, size == wrap(I32, size) ? I32 : I64);
}

std::string Constants::count(int64_t elements, const device::Buffer& buffer) {
  // Scratch and a comparison's bits are counted in bytes.
  if (elements != ir::size_of(buffer.shape) || stored(buffer.dtype) == U8) return cat(elements);
  std::vector<std::string> factors;
  bool has_name = false;
  for (auto axis = std::ssize(buffer.shape); const int64_t size : buffer.shape) {
    const Expression factor = extent(size, static_cast<int>(axis--), buffer.where);
    has_name |= !factor.name.empty();
    if (size != 1) factors.push_back(factor.text);
  }
  return has_name ? join(factors, " * ") : cat(elements);
}

void Constants::define(const Code& user, Code& out) const {
  bool is_first = true;
  for (const auto& [name, constant] : named_) {
    if (!constant.is_used || !user.mentions(constant.identifier)) continue;
    if (std::exchange(is_first, false)) {
      out.separate();
      out.comment("The tiles' addresses were worked out from these. To change one, export the kernel again.");
    }
    const Expression value = definition_of(constant.value, constant.is_float);
    out.line(cat("constexpr ", type_of(value.dtype), ' ', constant.identifier, " = ", value.text, ';'));
  }
}

}  // namespace ascsim::emit
