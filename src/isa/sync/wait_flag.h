#pragma once

#include "isa/sync/events.h"

namespace ascsim::isa {

/// `WaitFlag`.
struct WaitFlag {
  Pipe from, to;
  Field id = 0;
};

constexpr Names names(const WaitFlag&) { return {"wait_flag", "WaitFlag"}; }
constexpr Unit unit(const WaitFlag& i) { return {i.to, kEitherCore}; }
constexpr bool is_empty(const WaitFlag&) { return false; }
void describe(const WaitFlag& i, auto& f) { describe_flag(i, f); }
inline void check(const WaitFlag& i, Target target) { check_flag(i.from, i.to, i.id, target); }
void footprint(const WaitFlag&, Arch, const auto& /*touch*/) {}
void flow(const WaitFlag&, const auto& /*flows*/) {}
constexpr Sharing sharing(const WaitFlag&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const WaitFlag&) { return kNoArithmetic; }
void cost(const WaitFlag&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
