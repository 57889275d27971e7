#pragma once

#include "isa/sync/cross_core.h"

namespace ascsim::isa {

/// `CrossCoreSetFlag`: signals once earlier work on `after` is done.
struct CrossCoreSet {
  CrossCoreMode mode = CrossCoreMode::CubeAndVectors;
  Pipe after;
  Field id = 0;
};

constexpr Names names(const CrossCoreSet&) { return {"cross_core_set", "CrossCoreSetFlag"}; }
constexpr Unit unit(const CrossCoreSet& i) { return {i.after, kEitherCore}; }
constexpr bool is_empty(const CrossCoreSet&) { return false; }

void describe(const CrossCoreSet& i, auto& f) {
  f.word("mode", static_cast<int>(i.mode));
  f.word("after", i.after);
  f.bits("id", i.id);
}

inline void check(const CrossCoreSet& i, Target target) {
  check_cross_core(i.mode, i.id, target);
  require_pipe(i.after, target.kind);
  if (i.after == Pipe::S && !picks_a_vector_core(i.mode)) {
    refuse("illegal-sync", "name the pipe that wrote the data", "pipe S cannot signal another core in this mode");
  }
  if (i.mode == CrossCoreMode::VectorPair && target.kind == CoreKind::Cube) {
    refuse("illegal-sync", "use mode 0 or 2", "mode 1 joins two vector cores, but this is a cube core");
  }
}

void footprint(const CrossCoreSet&, Arch, const auto& /*touch*/) {}
void flow(const CrossCoreSet&, const auto& /*flows*/) {}
constexpr Sharing sharing(const CrossCoreSet&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const CrossCoreSet&) { return kNoArithmetic; }
void cost(const CrossCoreSet&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
