#pragma once

#include <cstdlib>

#include "isa/cube/fractals.h"

namespace ascsim::isa {

/// `LoadData` with `LoadData2DParamsV2` (950): a window of an NZ matrix, stored as NZ of itself or of its transpose.
struct Load2dV2 {
  Address dst, src;
  Dtype dtype;
  Field m_start = 0, k_start = 0, m_step = 0, k_step = 0;  ///< m in 16 rows, k in blocks.
  Field src_stride = 0, dst_stride = 0;                    ///< Fractals between column groups.
  bool transpose = false;
};

constexpr Names names(const Load2dV2&) { return {"load_2d_v2", "LoadData"}; }

constexpr Unit unit(const Load2dV2& i) {
  return {i.src.memory == Memory::GM ? Pipe::Mte2 : Pipe::Mte1, CoreKind::Cube};
}

constexpr bool is_empty(const Load2dV2& i) { return i.m_step == 0 || i.k_step == 0; }

void describe(const Load2dV2& i, auto& f) {
  using enum Memory;
  const bool from_gm = i.src.memory == GM;
  f.address("dst", i.dst, from_gm ? EnumSet{L1} : EnumSet{L0A, L0B});
  f.address("src", i.src, i.transpose ? EnumSet{L1} : EnumSet{GM, L1});
  f.word("dtype", i.dtype);
  f.number("m_start", i.m_start, 0, kMax32);
  f.number("k_start", i.k_start, 0, (1 << 22) - 1);
  f.number("m_step", i.m_step, 0, from_gm ? 4095 : kMax8);
  f.number("k_step", i.k_step, 0, from_gm ? 4095 : kMax8);
  f.number("src_stride", i.src_stride, -kMax31, kMax31);
  f.number("dst_stride", i.dst_stride, 0, kMax16);
  f.flag("transpose", i.transpose);
}

inline void check(const Load2dV2& i, Target target) {
  require(target, cap::kLoad2dV2);
  require_dtype(i.dtype, target.arch, kMatrixOperands | kByteFloatOperands | kFp4);
  require_volume(i.m_step * i.k_step * kFractalBytes, i.dst.memory, target.arch);
  if (!i.transpose) return;
  require_multiple("m_step", i.m_step, Square(i.dtype).bands);
  require_multiple("k_step", i.k_step, Square(i.dtype).groups);
}

void footprint(const Load2dV2& i, Arch, const auto& touch) {
  const int64_t first = i.k_start * std::abs(i.src_stride) + i.m_start;
  touch(access(Role::Read, i.src + first * kFractalBytes, i.m_step * kFractalBytes,
               {i.k_step, i.src_stride * kFractalBytes}));
  const Square square(i.dtype);
  const int64_t bands = i.transpose ? i.k_step / square.groups * square.bands : i.m_step;
  const int64_t groups = i.transpose ? i.m_step / square.bands * square.groups : i.k_step;
  touch(access(Role::Write, i.dst, bands * kFractalBytes, {groups, i.dst_stride * kFractalBytes}));
}

void flow(const Load2dV2& i, const auto& flows) {
  flow_fractals(flows, {i.dst, kFractalBytes, i.dst_stride * kFractalBytes},
                {transfer_of(i, flows.arch).read.start, kFractalBytes, i.src_stride * kFractalBytes}, i.m_step,
                i.k_step, i.dtype, i.transpose);
}

constexpr Sharing sharing(const Load2dV2&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Load2dV2&) { return kNoArithmetic; }
void cost(const Load2dV2&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
