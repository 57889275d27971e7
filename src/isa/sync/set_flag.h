#pragma once

#include "isa/sync/events.h"

namespace ascsim::isa {

/// `SetFlag`.
struct SetFlag {
  Pipe from, to;
  Field id = 0;
};

constexpr Names names(const SetFlag&) { return {"set_flag", "SetFlag"}; }
constexpr Unit unit(const SetFlag& i) { return {i.from, kEitherCore}; }
constexpr bool is_empty(const SetFlag&) { return false; }
void describe(const SetFlag& i, auto& f) { describe_flag(i, f); }
inline void check(const SetFlag& i, Target target) { check_flag(i.from, i.to, i.id, target); }
void footprint(const SetFlag&, Arch, const auto& /*touch*/) {}
void flow(const SetFlag&, const auto& /*flows*/) {}
constexpr Sharing sharing(const SetFlag&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const SetFlag&) { return kNoArithmetic; }
void cost(const SetFlag&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
