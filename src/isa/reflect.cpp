#include "isa/reflect.h"

namespace ascsim::isa {
namespace {

/// The visitor of `describe` that hands out the members themselves, which the caller owns as non-const.
struct Members {
  static constexpr Arch arch = kArchs[0];

  void bits(const char* /*name*/, const Bits& value) const { on_datum(const_cast<Bits&>(value)); }
  void number(const char* /*name*/, const Field& value, auto... /*range*/) const {
    on_number(const_cast<Field&>(value));
  }
  void option(const char* name, const Field& value, auto... /*range*/) const { number(name, value); }
  void address(const char* name, const Address& value, EnumSet<Memory> /*allowed*/, int64_t /*alignment*/ = 0) const {
    on_address(const_cast<Address&>(value));
    number(name, value.offset);
  }
  void flag(const char* /*name*/, bool /*is_set*/) const {}
  void word(const char* /*name*/, const auto& /*value*/) const {}
  void within(const char* /*name*/) const {}

  FunctionRef<void(Field&)> on_number, on_datum;
  FunctionRef<void(Address&)> on_address;
};

void visit_members(Instruction& instruction, Members members) {
  instruction.visit([&](const auto& each) { describe(each, members); });
}

}  // namespace

void for_each_field(Instruction& instruction, FunctionRef<void(Field&)> visit) {
  visit_members(instruction, {visit, visit, [](Address&) {}});
}

void for_each_datum(Instruction& instruction, FunctionRef<void(Field&)> visit) {
  visit_members(instruction, {[](Field&) {}, visit, [](Address&) {}});
}

void for_each_address(Instruction& instruction, FunctionRef<void(Address&)> visit) {
  visit_members(instruction, {[](Field&) {}, [](Field&) {}, visit});
}

}  // namespace ascsim::isa
