#pragma once

#include "isa/vector/offsets.h"

namespace ascsim::isa {

/// `Gather`: dst[i] is the element at byte `base + offsets[i]` of `src`.
struct Gather {
  static constexpr ByArch<DtypeSet> dtypes() { return {kHalvesAndWords, vector_dtypes::kAll}; }

  Dtype dtype;
  VectorOperand dst;
  Address src, offsets;
  Lanes lanes;
  Field base = 0;
  Field src_bytes = 0;  ///< The extent of `src`. The footprint uses it, since the offsets are data.
};

constexpr Names names(const Gather&) { return {"gather", "Gather"}; }
constexpr Unit unit(const Gather&) { return kVectorUnit; }
constexpr bool is_empty(const Gather& i) { return is_empty(i.lanes); }

void describe(const Gather& i, auto& f) {
  describe("dst", i.dst, f, kWideStrides);
  f.address("src", i.src, {Memory::UB});
  f.address("offsets", i.offsets, {Memory::UB});
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.option("base", i.base, 0, kMax32);
  f.number("src_bytes", i.src_bytes, 1, kMax32);
}

inline void check(const Gather& i, Target target) {
  require_dtype(i.dtype, target.arch, Gather::dtypes());
  check(i.lanes, i.dtype, kMaskableWithLongs);
}

void footprint(const Gather& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  touch(partial(access(Role::Read, i.src, i.src_bytes)));
  grid.footprint(Role::Read, {i.offsets}, Dtype::U32, touch);
  grid.footprint(Role::Write, i.dst, i.dtype, touch);
}

Access narrow(const Gather& i, const Access& bound, const auto& contents) {
  return narrow_to_offsets(i, bound, contents);
}

void flow(const Gather& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneLayout to(grid, i.dst, i.dtype);
  flow_to_offsets(flows, grid, i.offsets);
  for_each_offset(i, flows.contents, [&](int64_t repeat, int64_t lane, int64_t offset) {
    if (offset + byte_width(i.dtype) > i.src_bytes) return;
    flows.add(output(i.dst.address, i.dtype, {1}, to.element(repeat, lane)), input(i.src + offset, i.dtype), 1);
  });
}

constexpr Sharing sharing(const Gather&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Gather&) { return kNoArithmetic; }
void cost(const Gather& i, auto& meter) { meter.by_element(i.lanes, i.dtype); }

}  // namespace ascsim::isa
