#pragma once

#include "isa/scalar/access.h"

namespace ascsim::isa {

/// `SetValue`, to GM or UB.
struct ScalarStore {
  Dtype dtype;
  Address dst;
  Bits value = 0;
  bool bypass_cache = false;  ///< `WriteGmByPassDCache`.
};

constexpr Names names(const ScalarStore&) { return {"scalar_store", "SetValue"}; }
constexpr Unit unit(const ScalarStore& i) { return {Pipe::S, core_with(i.dst.memory)}; }
constexpr bool is_empty(const ScalarStore&) { return false; }

void describe(const ScalarStore& i, auto& f) {
  f.address("dst", i.dst, {Memory::GM, Memory::UB}, byte_width(i.dtype));
  f.word("dtype", i.dtype);
  f.bits("value", i.value);
  f.flag("bypass_cache", i.bypass_cache);
}

inline void check(const ScalarStore& i, Target target) { check_scalar_access(i.dtype, i.bypass_cache, target); }

void footprint(const ScalarStore& i, Arch, const auto& touch) {
  touch(access(Role::Write, i.dst, byte_width(i.dtype)));
}

void flow(const ScalarStore& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const ScalarStore&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const ScalarStore&) { return kNoArithmetic; }
void cost(const ScalarStore&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
