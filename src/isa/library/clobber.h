#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

/// Stands for the vendor's use of a routine's scratch, or of a source that it may reuse. The checker then sees those
/// bytes as written and undefined. It takes no time, since the routine's own steps do.
struct Clobber {
  Scratch space;
};

constexpr Names names(const Clobber&) { return {"clobber", "a library routine"}; }
constexpr Unit unit(const Clobber&) { return kVectorUnit; }
constexpr bool is_empty(const Clobber& i) { return i.space.bytes == 0; }
void describe(const Clobber& i, auto& f) { describe(i.space, f); }
inline void check(const Clobber&, Target) {}
void footprint(const Clobber& i, Arch, const auto& touch) { footprint(i.space, touch); }
void flow(const Clobber&, const auto&) {}
constexpr Sharing sharing(const Clobber&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Clobber&) { return kNoArithmetic; }
void cost(const Clobber&, auto&) {}

}  // namespace ascsim::isa
