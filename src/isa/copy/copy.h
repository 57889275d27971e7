#pragma once

#include "isa/copy/path.h"

namespace ascsim::isa {

/// `DataCopy`: bursts of whole 32-byte blocks. Gaps run from the end of one burst to the start of the next.
struct Copy {
  Address dst, src;
  Dtype dtype;
  Field bursts = 1, burst_blocks = 0, src_gap_blocks = 0, dst_gap_blocks = 0;
  Atomic atomic = Atomic::None;
  bool saturates = false;  ///< Atomic sums of 16-bit floats.
};

constexpr Names names(const Copy&) { return {"copy", "DataCopy"}; }
constexpr Unit unit(const Copy& i) { return path(i.src.memory, i.dst.memory).unit; }
constexpr bool is_empty(const Copy& i) { return i.bursts == 0 || i.burst_blocks == 0; }

void describe(const Copy& i, auto& f) {
  using enum Memory;
  f.address("dst", i.dst, {GM, UB, L1, FB});
  f.address("src", i.src, {GM, UB, L1});
  f.word("dtype", i.dtype);
  f.number("bursts", i.bursts, 0, kMaxBursts);
  f.number("burst_blocks", i.burst_blocks, 0, kMax16);
  f.option("src_gap_blocks", i.src_gap_blocks, 0, kMax16);
  // A gap in FB is stated in units of 128 bytes.
  f.option("dst_gap_blocks", i.dst_gap_blocks, 0, i.dst.memory == FB ? 4 * kMax16 : kMax16);
  describe(i.atomic, f);
  if (i.atomic != Atomic::None) f.flag("saturates", i.saturates);
}

inline void check(const Copy& i, Target target) {
  require_path(i, target);
  check_atomic(i.atomic, i.dst, i.dtype, target.arch);
}

void footprint(const Copy& i, Arch, const auto& touch) {
  const int64_t bytes = i.burst_blocks * kBlockBytes;
  touch(access(Role::Read, i.src, bytes, {i.bursts, bytes + i.src_gap_blocks * kBlockBytes}));
  touch(access(role_of(i.atomic), i.dst, bytes, {i.bursts, bytes + i.dst_gap_blocks * kBlockBytes}));
}

void flow(const Copy& i, const auto& flows) { flow_by_burst(i, flows); }
constexpr Sharing sharing(const Copy&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const Copy&) { return kNoArithmetic; }

void cost(const Copy& i, auto& meter) {
  if (pipe(i) != Pipe::V) return meter.transfer();
  meter.single(i.bursts * ceil_div(i.burst_blocks * kBlockBytes, kRepeatBytes), 1);
}

}  // namespace ascsim::isa
