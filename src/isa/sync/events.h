#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

inline constexpr int kEventIds = 8;

constexpr bool has_pipe(CoreKind kind, Pipe pipe) {
  using enum Pipe;
  return (kind == CoreKind::Vector ? EnumSet{S, V, Mte2, Mte3} : EnumSet{S, M, Mte1, Mte2, Mte3, Fix}).contains(pipe);
}

/// Whether that kind of core has flags from one pipe to the other. Both generations have the same.
constexpr bool has_event(CoreKind kind, Pipe from, Pipe to) {
  if (from == to || !has_pipe(kind, from) || !has_pipe(kind, to)) return false;
  const EnumSet pair{from, to};
  return kind == CoreKind::Vector || (!pair.contains(Pipe::S) && pair != EnumSet{Pipe::M, Pipe::Mte3});
}

inline void require_id(int64_t id, int64_t ids) {
  if (id >= 0 && id < ids) return;
  refuse("illegal-sync", "reuse an id whose wait is done", "the id is ", id, ", but there are only 0 to ", ids - 1);
}

inline void require_pipe(Pipe pipe, CoreKind kind) {
  if (has_pipe(kind, pipe)) return;
  refuse("illegal-sync", "name the pipe that does the work", "a ", kind, " core has no pipe ", pipe, " for this");
}

void describe_flag(const auto& i, auto& f) {
  f.word("from", i.from);
  f.word("to", i.to);
  f.bits("id", i.id);
}

inline void check_flag(Pipe from, Pipe to, int64_t id, Target target) {
  require_id(id, kEventIds);
  if (has_event(target.kind, from, to)) return;
  refuse("illegal-sync", "order the two through a third pipe, or with a barrier on all pipes", "a ", target.kind,
         " core has no flag from ", from, " to ", to);
}

}  // namespace ascsim::isa
