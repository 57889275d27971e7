#pragma once

#include "isa/sync/cross_core.h"

namespace ascsim::isa {

/// `CrossCoreWaitFlag`. The 950 stalls only the pipe `before`; A2 stalls the whole core.
struct CrossCoreWait {
  CrossCoreMode mode = CrossCoreMode::CubeAndVectors;
  Pipe before = Pipe::S;
  Field id = 0;
};

constexpr Names names(const CrossCoreWait&) { return {"cross_core_wait", "CrossCoreWaitFlag"}; }
constexpr Unit unit(const CrossCoreWait& i) { return {i.before, kEitherCore}; }
constexpr bool is_empty(const CrossCoreWait&) { return false; }

void describe(const CrossCoreWait& i, auto& f) {
  f.word("mode", static_cast<int>(i.mode));
  f.word("before", i.before);
  f.bits("id", i.id);
}

inline void check(const CrossCoreWait& i, Target target) {
  check_cross_core(i.mode, i.id, target);
  if (has(target.arch, cap::kCrossCoreWaitOnOnePipe)) require_pipe(i.before, target.kind);
}

void footprint(const CrossCoreWait&, Arch, const auto& /*touch*/) {}
void flow(const CrossCoreWait&, const auto& /*flows*/) {}
constexpr Sharing sharing(const CrossCoreWait&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const CrossCoreWait&) { return kNoArithmetic; }
void cost(const CrossCoreWait&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
