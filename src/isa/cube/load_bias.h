#pragma once

#include "isa/copy/path.h"

namespace ascsim::isa {

/// `DataCopy` from L1 to the bias table. float16, and on the 950 bfloat16, is widened to float32.
struct LoadBias {
  /// Lengths count bytes of the source in units of this size.
  static constexpr int64_t unit_bytes(Arch arch) { return ByArch{64, 32}[arch]; }

  Address dst, src;
  Dtype src_dtype;
  Field bursts = 1, burst_units = 0, src_gap_blocks = 0, dst_gap_units = 0;
};

constexpr Names names(const LoadBias&) { return {"load_bias", "DataCopy"}; }
constexpr Unit unit(const LoadBias&) { return {Pipe::Mte1, CoreKind::Cube}; }
constexpr bool is_empty(const LoadBias& i) { return i.bursts == 0 || i.burst_units == 0; }

void describe(const LoadBias& i, auto& f) {
  f.address("dst", i.dst, {Memory::BT});
  f.address("src", i.src, {Memory::L1});
  f.word("src_dtype", i.src_dtype);
  f.option("bursts", i.bursts, 0, kMaxBursts, 1);
  f.number("burst_units", i.burst_units, 0, kMax16);
  f.option("src_gap_blocks", i.src_gap_blocks, 0, kMax16);
  f.option("dst_gap_units", i.dst_gap_units, 0, kMax16);
}

inline void check(const LoadBias& i, Target target) {
  using enum Dtype;
  require_dtype(i.src_dtype, target.arch, {DtypeSet{I32, F16, F32}, DtypeSet{I32, F16, BF16, F32}});
  require_multiple("blockLen", i.burst_units, info(Memory::BT).alignment / LoadBias::unit_bytes(target.arch));
}

void footprint(const LoadBias& i, Arch arch, const auto& touch) {
  const int64_t unit = LoadBias::unit_bytes(arch);
  const int64_t read = i.burst_units * unit;
  const int64_t written = read * 4 / byte_width(i.src_dtype);
  touch(access(Role::Read, i.src, read, {i.bursts, read + i.src_gap_blocks * kBlockBytes}));
  touch(access(Role::Write, i.dst, written, {i.bursts, written + i.dst_gap_units * unit}));
}

void flow(const LoadBias& i, const auto& flows) { flow_by_burst(i, flows, i.src_dtype, Dtype::F32); }
constexpr Sharing sharing(const LoadBias&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const LoadBias&) { return kNoArithmetic; }
void cost(const LoadBias&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
