#pragma once

#include "isa/vector/offsets.h"

namespace ascsim::isa {

/// `Scatter` (950): src[i] goes to byte `base + offsets[i]` of `dst`.
struct Scatter {
  Dtype dtype;
  Address dst, offsets;
  VectorOperand src;
  Lanes lanes;
  Field base = 0;
  Field dst_bytes = 0;
};

constexpr Names names(const Scatter&) { return {"scatter", "Scatter"}; }
constexpr Unit unit(const Scatter&) { return kVectorUnit; }
constexpr bool is_empty(const Scatter& i) { return is_empty(i.lanes); }

void describe(const Scatter& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("offsets", i.offsets, {Memory::UB});
  describe("src", i.src, f, kBinaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.option("base", i.base, 0, kMax32);
  f.number("dst_bytes", i.dst_bytes, 1, kMax32);
}

inline void check(const Scatter& i, Target target) {
  require_dtype(i.dtype, target.arch, {DtypeSet{}, vector_dtypes::kAll});
  check(i.lanes, i.dtype, kMaskableWithLongs);
}

void footprint(const Scatter& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src, i.dtype, touch);
  grid.footprint(Role::Read, {i.offsets}, Dtype::U32, touch);
  touch(partial(access(Role::Write, i.dst, i.dst_bytes)));
}

Access narrow(const Scatter& i, const Access& bound, const auto& contents) {
  return narrow_to_offsets(i, bound, contents);
}

void flow(const Scatter& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneLayout from(grid, i.src, i.dtype);
  flow_to_offsets(flows, grid, i.offsets);
  for_each_offset(i, flows.contents, [&](int64_t repeat, int64_t lane, int64_t offset) {
    if (offset + byte_width(i.dtype) > i.dst_bytes) return;
    flows.add(output(i.dst + offset, i.dtype), input(i.src.address, i.dtype, {1}, from.element(repeat, lane)), 1);
  });
}

constexpr Sharing sharing(const Scatter&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Scatter&) { return kNoArithmetic; }
void cost(const Scatter& i, auto& meter) { meter.by_element(i.lanes, i.dtype); }

}  // namespace ascsim::isa
