#pragma once

#include "isa/cube/fractals.h"

namespace ascsim::isa {

/// The part of `LoadData` that `LoadData2DMxParams` describes (950): a window of MX scales, whose fractals are in
/// row-major order on both sides.
struct LoadScales {
  Address dst, src;
  Field x_start = 0, y_start = 0, x_step = 0, y_step = 0;  ///< In fractals: x along m or n, and y along k.
  Field src_stride = 0, dst_stride = 0;                    ///< Fractals from one x to the next.
};

constexpr Names names(const LoadScales&) { return {"load_scales", "LoadData"}; }
constexpr Unit unit(const LoadScales&) { return {Pipe::Mte1, CoreKind::Cube}; }
constexpr bool is_empty(const LoadScales& i) { return i.x_step == 0 || i.y_step == 0; }

void describe(const LoadScales& i, auto& f) {
  f.address("dst", i.dst, {Memory::L0AMx, Memory::L0BMx});
  f.address("src", i.src, {Memory::L1});
  f.option("x_start", i.x_start, 0, kMax16);
  f.option("y_start", i.y_start, 0, kMax16);
  f.number("x_step", i.x_step, 0, kMax8);
  f.number("y_step", i.y_step, 0, kMax8);
  f.number("src_stride", i.src_stride, 0, kMax16);
  f.number("dst_stride", i.dst_stride, 0, kMax16);
}

inline void check(const LoadScales&, Target target) { require(target, cap::kMxScales); }

void footprint(const LoadScales& i, Arch, const auto& touch) {
  const Address first = i.src + (i.x_start * i.src_stride + i.y_start) * kMxFractalBytes;
  touch(access(Role::Read, first, i.y_step * kMxFractalBytes, {i.x_step, i.src_stride * kMxFractalBytes}));
  touch(access(Role::Write, i.dst, i.y_step * kMxFractalBytes, {i.x_step, i.dst_stride * kMxFractalBytes}));
}

void flow(const LoadScales& i, const auto& flows) {
  const auto [read, write] = transfer_of(i, flows.arch);
  flows.add(output(write.start, kByte, {1, write.axes[0].stride}), input(read.start, kByte, {1, read.axes[0].stride}),
            read.bytes, i.x_step);
}

constexpr Sharing sharing(const LoadScales&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const LoadScales&) { return kNoArithmetic; }
void cost(const LoadScales&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
