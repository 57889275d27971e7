#pragma once

#include "isa/cube/fractals.h"

namespace ascsim::isa {

/// `LoadDataWithTranspose`: squares of one, two or four fractals, from L1 to L0A or L0B.
struct LoadTransposed {
  Address dst, src;
  Dtype dtype;
  Field start = 0, repeats = 0, src_stride = 0;  ///< In squares; on the 950 in fractals.
  Field dst_gap = 0, dst_fractal_gap = 0;        ///< In fractals.
  Field src_fractal_gap = 0;                     ///< 950 only.
  bool backwards = false;
};

constexpr Names names(const LoadTransposed&) { return {"load_transposed", "LoadDataWithTranspose"}; }
constexpr Unit unit(const LoadTransposed&) { return {Pipe::Mte1, CoreKind::Cube}; }
constexpr bool is_empty(const LoadTransposed& i) { return i.repeats == 0; }

void describe(const LoadTransposed& i, auto& f) {
  f.address("dst", i.dst, {Memory::L0A, Memory::L0B});
  f.address("src", i.src, {Memory::L1});
  f.word("dtype", i.dtype);
  f.option("start", i.start, 0, kMax16);
  f.number("repeats", i.repeats, 0, kMax8);
  f.number("src_stride", i.src_stride, 0, kMax16);
  f.option("dst_gap", i.dst_gap, 0, kMax16);
  f.option("dst_fractal_gap", i.dst_fractal_gap, 0, kMax16);
  f.option("src_fractal_gap", i.src_fractal_gap, 0, has(f.arch, cap::kTransposingLoadV2) ? kMax16 : 0);
  f.flag("backwards", i.backwards);
}

inline void check(const LoadTransposed& i, Target target) {
  require_dtype(i.dtype, target.arch,
                {i.dst.memory == Memory::L0B ? kMatrixOperands | DtypeSet{Dtype::I4} : kMatrixOperands,
                 kMatrixOperands | kByteFloatOperands});
  if (i.dst.memory == Memory::L0A) require(target, cap::kTransposingLoadToL0a);
}

void footprint(const LoadTransposed& i, Arch arch, const auto& touch) {
  const int64_t fractals = Square(i.dtype).fractals();
  const int64_t unit = (has(arch, cap::kTransposingLoadV2) ? 1 : fractals) * kFractalBytes;
  touch(access(Role::Read, i.src + i.start * unit, kFractalBytes, {fractals, (1 + i.src_fractal_gap) * kFractalBytes},
               {i.repeats, (i.backwards ? -i.src_stride : i.src_stride) * unit}));
  touch(access(Role::Write, i.dst, kFractalBytes, {fractals, (1 + i.dst_fractal_gap) * kFractalBytes},
               {i.repeats, (1 + i.dst_gap) * kFractalBytes}));
}

void flow(const LoadTransposed& i, const auto& flows) {
  const auto [read, write] = transfer_of(i, flows.arch);
  const Square square(i.dtype);
  const int64_t to = write.axes[0].stride, from = read.axes[0].stride;
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    flow_fractals(flows, {i.dst + repeat * write.axes[1].stride, to, to},
                  {read.start + repeat * read.axes[1].stride, from, from}, square.bands, square.groups, i.dtype, true);
  }
}

constexpr Sharing sharing(const LoadTransposed&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const LoadTransposed&) { return kNoArithmetic; }
void cost(const LoadTransposed&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
