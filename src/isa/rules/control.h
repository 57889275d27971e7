#pragma once

#include "isa/rules/rules.h"
#include "isa/scalar.h"
#include "isa/sync.h"

/// The scalar unit's own instructions, and synchronisation.
namespace ascsim::isa {

constexpr std::optional<CoreKind> core_with(Memory memory) {
  return memory == Memory::UB ? std::optional(CoreKind::Vector) : std::nullopt;
}

// ScalarLoad

constexpr Names names(const ScalarLoad&) { return {"scalar_load", "GetValue"}; }
constexpr Pipe pipe(const ScalarLoad&) { return Pipe::S; }
constexpr std::optional<CoreKind> core(const ScalarLoad& i) { return core_with(i.src.memory); }
constexpr bool is_empty(const ScalarLoad&) { return false; }

void describe(const ScalarLoad& i, auto& f) {
  f.address("src", i.src, {Memory::GM, Memory::UB}, byte_width(i.dtype));
  f.word("dtype", i.dtype);
  f.flag("bypass_cache", i.bypass_cache);
}

inline void check(const ScalarLoad& i, Target target) { require_dtype(i.dtype, target.arch, kWholeBytes); }
void footprint(const ScalarLoad& i, Arch, const auto& touch) { touch(access(Role::Read, i.src, byte_width(i.dtype))); }

// ScalarStore

constexpr Names names(const ScalarStore&) { return {"scalar_store", "SetValue"}; }
constexpr Pipe pipe(const ScalarStore&) { return Pipe::S; }
constexpr std::optional<CoreKind> core(const ScalarStore& i) { return core_with(i.dst.memory); }
constexpr bool is_empty(const ScalarStore&) { return false; }

void describe(const ScalarStore& i, auto& f) {
  f.address("dst", i.dst, {Memory::GM, Memory::UB}, byte_width(i.dtype));
  f.word("dtype", i.dtype);
  f.bits("value", i.value);
  f.flag("bypass_cache", i.bypass_cache);
}

inline void check(const ScalarStore& i, Target target) { require_dtype(i.dtype, target.arch, kWholeBytes); }
void footprint(const ScalarStore& i, Arch, const auto& touch) {
  touch(access(Role::Write, i.dst, byte_width(i.dtype)));
}

// ScalarAtomic

constexpr Names names(const ScalarAtomic& i) {
  constexpr Names kNames[] = {{"atomic_add", "AtomicAdd"},
                              {"atomic_max", "AtomicMax"},
                              {"atomic_min", "AtomicMin"},
                              {"atomic_exchange", "AtomicExch"},
                              {"atomic_compare_exchange", "AtomicCas"}};
  return kNames[static_cast<int>(i.op)];
}
constexpr Pipe pipe(const ScalarAtomic&) { return Pipe::S; }
constexpr std::optional<CoreKind> core(const ScalarAtomic&) { return std::nullopt; }
constexpr bool is_empty(const ScalarAtomic&) { return false; }

void describe(const ScalarAtomic& i, auto& f) {
  f.address("dst", i.dst, {Memory::GM});
  f.word("dtype", i.dtype);
  f.bits("value", i.value);
  if (i.op == ScalarAtomic::Op::CompareExchange) f.bits("expected", i.expected);
}

inline void check(const ScalarAtomic& i, Target target) {
  using enum Dtype;
  const bool exchanges = i.op == ScalarAtomic::Op::Exchange || i.op == ScalarAtomic::Op::CompareExchange;
  require_dtype(i.dtype, target.arch, {}, exchanges ? DtypeSet{U32, U64} : DtypeSet{I32, U32, I64, U64, F32});
}

void footprint(const ScalarAtomic& i, Arch, const auto& touch) {
  touch(access(Role::Update, i.dst, byte_width(i.dtype)));
}

// Instructions that touch no byte, and that both kinds of core have

template <class Instruction>
concept Control =
    kIsOneOf<Instruction, MutexOp, FlushDataCache, SetFlag, WaitFlag, Barrier, CrossCoreSet, CrossCoreWait>;

template <Control Instruction>
constexpr std::optional<CoreKind> core(const Instruction&) {
  return std::nullopt;
}
constexpr bool is_empty(const Control auto&) { return false; }
void footprint(const Control auto&, Arch, const auto& /*touch*/) {}

constexpr Names names(const FlushDataCache&) { return {"flush_data_cache", "DataCacheCleanAndInvalid"}; }
constexpr Pipe pipe(const FlushDataCache&) { return Pipe::S; }
inline void check(const FlushDataCache&, Target) {}
void describe(const FlushDataCache& i, auto& f) {
  if (!i.entire_cache) f.address("line", i.line, {Memory::GM, Memory::UB}, 1);
}

constexpr Names names(const SetFlag&) { return {"set_flag", "SetFlag"}; }
constexpr Names names(const WaitFlag&) { return {"wait_flag", "WaitFlag"}; }
constexpr Pipe pipe(const SetFlag& i) { return i.from; }
constexpr Pipe pipe(const WaitFlag& i) { return i.to; }

template <class Instruction>
concept Flag = kIsOneOf<Instruction, SetFlag, WaitFlag>;

void describe(const Flag auto& i, auto& f) {
  f.word("from", i.from);
  f.word("to", i.to);
  f.bits("id", i.id);
}

inline void require_id(int64_t id, int64_t ids) {
  if (id >= 0 && id < ids) return;
  refuse("illegal-sync", "reuse an id whose wait is done", "the id is ", id, ", but there are only 0 to ", ids - 1);
}

void check(const Flag auto& i, Target target) {
  require_id(i.id, kEventIds);
  if (has_event(target.kind, i.from, i.to)) return;
  refuse("illegal-sync", "order the two through a third pipe, or with a barrier on all pipes", "a ", target.kind,
         " core has no flag from ", i.from, " to ", i.to);
}

inline void require_pipe(Pipe pipe, CoreKind kind) {
  if (has_pipe(kind, pipe)) return;
  refuse("illegal-sync", "name the pipe that does the work", "a ", kind, " core has no pipe ", pipe, " for this");
}

constexpr Names names(const Barrier&) { return {"barrier", "PipeBarrier"}; }
constexpr Pipe pipe(const Barrier& i) { return i.on; }
void describe(const Barrier& i, auto& f) { f.word("on", i.on); }

inline void check(const Barrier& i, Target target) {
  if (i.on == Pipe::S) refuse("illegal-sync", "remove it: scalar work is always in order", "pipe S has no barrier");
  if (i.on != Pipe::All) require_pipe(i.on, target.kind);
}

constexpr Names names(const MutexOp& i) {
  return i.locks ? Names{"lock", "Mutex::Lock"} : Names{"unlock", "Mutex::Unlock"};
}
constexpr Pipe pipe(const MutexOp& i) { return i.on; }

void describe(const MutexOp& i, auto& f) {
  f.word("on", i.on);
  f.bits("id", i.id);
}

inline void check(const MutexOp& i, Target target) {
  require_arch(target, Arch::C310, "mutexes");
  require_id(i.id, kMutexIds);
  require_pipe(i.on, target.kind);
}

inline void check_cross_core(CrossCoreMode mode, int64_t id, Target target) {
  const bool picks_a_vector_core = mode == CrossCoreMode::CubeAndOneVector;
  if (picks_a_vector_core) require_arch(target, Arch::C310, "cross-core mode 4");
  require_id(id, picks_a_vector_core && target.kind == CoreKind::Cube ? 2 * kCrossCoreIds : kCrossCoreIds);
}

constexpr Names names(const CrossCoreSet&) { return {"cross_core_set", "CrossCoreSetFlag"}; }
constexpr Pipe pipe(const CrossCoreSet& i) { return i.after; }

void describe(const CrossCoreSet& i, auto& f) {
  f.word("mode", static_cast<int>(i.mode));
  f.word("after", i.after);
  f.bits("id", i.id);
}

inline void check(const CrossCoreSet& i, Target target) {
  check_cross_core(i.mode, i.id, target);
  require_pipe(i.after, target.kind);
  if (i.after == Pipe::S && !target.is_950()) {
    refuse("illegal-sync", "name the pipe that wrote the data", "pipe S cannot signal another core");
  }
  if (i.mode == CrossCoreMode::VectorPair && target.kind == CoreKind::Cube) {
    refuse("illegal-sync", "use mode 0 or 2", "mode 1 joins two vector cores, but this is a cube core");
  }
}

constexpr Names names(const CrossCoreWait&) { return {"cross_core_wait", "CrossCoreWaitFlag"}; }
constexpr Pipe pipe(const CrossCoreWait& i) { return i.before; }

void describe(const CrossCoreWait& i, auto& f) {
  f.word("mode", static_cast<int>(i.mode));
  f.word("before", i.before);
  f.bits("id", i.id);
}

inline void check(const CrossCoreWait& i, Target target) {
  check_cross_core(i.mode, i.id, target);
  if (target.is_950()) require_pipe(i.before, target.kind);
}

}  // namespace ascsim::isa
