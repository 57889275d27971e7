#pragma once

#include "isa/scalar/access.h"

namespace ascsim::isa {

/// `GetValue`, from GM or UB. Issuing it returns the value.
struct ScalarLoad {
  Dtype dtype;
  Address src;
  bool bypass_cache = false;  ///< `ReadGmByPassDCache`.
};

template <>
inline constexpr bool kGivesValue<ScalarLoad> = true;

constexpr Names names(const ScalarLoad&) { return {"scalar_load", "GetValue"}; }
constexpr Unit unit(const ScalarLoad& i) { return {Pipe::S, core_with(i.src.memory)}; }
constexpr bool is_empty(const ScalarLoad&) { return false; }

void describe(const ScalarLoad& i, auto& f) {
  f.address("src", i.src, {Memory::GM, Memory::UB}, byte_width(i.dtype));
  f.word("dtype", i.dtype);
  f.flag("bypass_cache", i.bypass_cache);
}

inline void check(const ScalarLoad& i, Target target) { check_scalar_access(i.dtype, i.bypass_cache, target); }
void footprint(const ScalarLoad& i, Arch, const auto& touch) { touch(access(Role::Read, i.src, byte_width(i.dtype))); }
void flow(const ScalarLoad& i, const auto& flows) { flow_from_every_source(i, flows); }
constexpr Sharing sharing(const ScalarLoad&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const ScalarLoad&) { return kNoArithmetic; }
void cost(const ScalarLoad&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
