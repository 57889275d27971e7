#pragma once

#include "isa/sync/events.h"

namespace ascsim::isa {

inline constexpr int kMutexIds = 32;

/// `Mutex::Lock` and `Mutex::Unlock` (950). A lock stalls its pipe until the last unlock of that id has run.
struct MutexOp {
  Pipe on;
  Field id = 0;
  bool locks = true;
};

constexpr Names names(const MutexOp& i) {
  return i.locks ? Names{"lock", "Mutex::Lock"} : Names{"unlock", "Mutex::Unlock"};
}

constexpr Unit unit(const MutexOp& i) { return {i.on, kEitherCore}; }
constexpr bool is_empty(const MutexOp&) { return false; }

void describe(const MutexOp& i, auto& f) {
  f.word("on", i.on);
  f.bits("id", i.id);
}

inline void check(const MutexOp& i, Target target) {
  require(target, cap::kMutexes);
  require_id(i.id, kMutexIds);
  require_pipe(i.on, target.kind);
}

void footprint(const MutexOp&, Arch, const auto& /*touch*/) {}
void flow(const MutexOp&, const auto& /*flows*/) {}
constexpr Sharing sharing(const MutexOp&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const MutexOp&) { return kNoArithmetic; }
void cost(const MutexOp&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
