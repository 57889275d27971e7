#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

/// `AtomicAdd`, `AtomicCas` and the other scalar atomics (950), on GM. Issuing it returns the old value.
struct ScalarAtomic {
  enum class Op : uint8_t { Add, Max, Min, Exchange, CompareExchange };

  Op op;
  Dtype dtype;
  Address dst;
  Bits value = 0, expected = 0;
};

template <>
inline constexpr bool kGivesValue<ScalarAtomic> = true;

constexpr Names names(const ScalarAtomic& i) {
  constexpr Names kNames[] = {{"atomic_add", "AtomicAdd"},
                              {"atomic_max", "AtomicMax"},
                              {"atomic_min", "AtomicMin"},
                              {"atomic_exchange", "AtomicExch"},
                              {"atomic_compare_exchange", "AtomicCas"}};
  return kNames[static_cast<int>(i.op)];
}

constexpr Unit unit(const ScalarAtomic&) { return {Pipe::S, kEitherCore}; }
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
  require_dtype(i.dtype, target.arch, {DtypeSet{}, exchanges ? DtypeSet{U32, U64} : DtypeSet{I32, U32, I64, U64, F32}});
}

void footprint(const ScalarAtomic& i, Arch, const auto& touch) {
  touch(access(Role::Update, i.dst, byte_width(i.dtype)));
}

void flow(const ScalarAtomic& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const ScalarAtomic&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const ScalarAtomic& i) { return Arithmetic{i.dtype, i.dtype}; }
void cost(const ScalarAtomic&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
