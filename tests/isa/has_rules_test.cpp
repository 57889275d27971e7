#include "isa/has_rules.h"

#include <gtest/gtest.h>

#include <utility>

#include "isa/instruction.h"

namespace ascsim::isa {

enum class Rule : uint8_t { Names, Unit, IsEmpty, Describe, Check, Footprint, Flow, Sharing, Arithmetic, Cost, None };

/// An instruction whose author forgot that rule. It has the members that other instructions share, so a default for
/// instructions with lanes or with a scratch would be seen too.
template <Rule kForgotten>
struct Draft {
  static constexpr Rule kLacks = kForgotten;

  Dtype dtype;
  Lanes lanes;
  Scratch scratch;
};

template <class Instruction, Rule kRule>
concept DraftWith = Instruction::kLacks != kRule;

Names names(const DraftWith<Rule::Names> auto&);
Unit unit(const DraftWith<Rule::Unit> auto&);
bool is_empty(const DraftWith<Rule::IsEmpty> auto&);
void describe(const DraftWith<Rule::Describe> auto&, auto&);
void check(const DraftWith<Rule::Check> auto&, Target);
void footprint(const DraftWith<Rule::Footprint> auto&, Arch, const auto&);
void flow(const DraftWith<Rule::Flow> auto&, const auto&);
Sharing sharing(const DraftWith<Rule::Sharing> auto&);
std::optional<Arithmetic> arithmetic(const DraftWith<Rule::Arithmetic> auto&);
void cost(const DraftWith<Rule::Cost> auto&, auto&);

TEST(HasRules, RefusesAnInstructionThatLacksAnyOneRule) {
  EXPECT_TRUE(HasRules<Draft<Rule::None>>);
  []<int... kRules>(std::integer_sequence<int, kRules...>) {
    const bool is_accepted[] = {HasRules<Draft<static_cast<Rule>(kRules)>>...};
    for (const int rule : {kRules...}) EXPECT_FALSE(is_accepted[rule]) << "without rule " << rule;
  }(std::make_integer_sequence<int, static_cast<int>(Rule::None)>());
}

}  // namespace ascsim::isa
