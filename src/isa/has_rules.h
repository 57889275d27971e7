#pragma once

#include <concepts>

#include "isa/rules.h"

namespace ascsim::isa {

/// Stands for timing's cost meter, which this layer cannot name. The body of a `void` rule is not compiled for it.
struct AnyMeter;

/// An instruction that states every rule that rules.h lists. No rule has a default, so a forgotten one fails here.
template <class Instruction>
concept HasRules = requires(const Instruction& i, FieldChecker& fields, Target target, void (*touch)(const Access&),
                            const Flows& flows, AnyMeter& meter) {
  { names(i) } -> std::same_as<Names>;
  { unit(i) } -> std::same_as<Unit>;
  { is_empty(i) } -> std::same_as<bool>;
  describe(i, fields);
  check(i, target);
  footprint(i, target.arch, touch);
  flow(i, flows);
  { sharing(i) } -> std::same_as<Sharing>;
  { arithmetic(i) } -> std::same_as<std::optional<Arithmetic>>;
  cost(i, meter);
};

}  // namespace ascsim::isa
