#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

/// `DataCacheCleanAndInvalid`: one line of the scalar unit's data cache, or all of it.
struct FlushDataCache {
  Address line;
  bool entire_cache = true;
};

constexpr Names names(const FlushDataCache&) { return {"flush_data_cache", "DataCacheCleanAndInvalid"}; }
constexpr Unit unit(const FlushDataCache&) { return {Pipe::S, kEitherCore}; }
constexpr bool is_empty(const FlushDataCache&) { return false; }
inline void check(const FlushDataCache&, Target) {}

void describe(const FlushDataCache& i, auto& f) {
  if (!i.entire_cache) f.address("line", i.line, {Memory::GM, Memory::UB}, 1);
}

void footprint(const FlushDataCache&, Arch, const auto& /*touch*/) {}
void flow(const FlushDataCache&, const auto& /*flows*/) {}
constexpr Sharing sharing(const FlushDataCache&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const FlushDataCache&) { return kNoArithmetic; }
void cost(const FlushDataCache&, auto& meter) { meter.control(); }

}  // namespace ascsim::isa
