#pragma once

#include "isa/sync/events.h"

namespace ascsim::isa {

/// `PipeBarrier`.
struct Barrier {
  Pipe on = Pipe::All;
};

constexpr Names names(const Barrier&) { return {"barrier", "PipeBarrier"}; }
constexpr Unit unit(const Barrier& i) { return {i.on, kEitherCore}; }
constexpr bool is_empty(const Barrier&) { return false; }
void describe(const Barrier& i, auto& f) { f.word("on", i.on); }

inline void check(const Barrier& i, Target target) {
  if (i.on == Pipe::S) refuse("illegal-sync", "remove it: scalar work is always in order", "pipe S has no barrier");
  if (i.on != Pipe::All) require_pipe(i.on, target.kind);
}

void footprint(const Barrier&, Arch, const auto& /*touch*/) {}
void flow(const Barrier&, const auto& /*flows*/) {}
constexpr Sharing sharing(const Barrier&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Barrier&) { return kNoArithmetic; }
void cost(const Barrier&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
