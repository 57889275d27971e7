#pragma once

#include "isa/cube/fractals.h"

namespace ascsim::isa {

/// `LoadData` with `LoadData2DParams`: whole fractals from L1 to L0A or L0B, or from GM.
struct Load2d {
  Address dst, src;
  Dtype dtype;
  Field start = 0, repeats = 0, src_stride = 0, dst_gap = 0;  ///< In fractals.
  bool transpose = false;
  bool backwards = false;  ///< `addrMode`: the source steps down.
  /// `LoadDataWithSparse` (A2): the fractals' indices go from here to a buffer that only the cube can read.
  bool is_sparse = false;
  Address indices;
};

inline constexpr int64_t kFractalIndexBytes = kFractalBytes / kBytesPerIndexByte;

constexpr Names names(const Load2d& i) { return {"load_2d", i.is_sparse ? "LoadDataWithSparse" : "LoadData"}; }
constexpr Unit unit(const Load2d& i) { return {i.src.memory == Memory::GM ? Pipe::Mte2 : Pipe::Mte1, CoreKind::Cube}; }
constexpr bool is_empty(const Load2d& i) { return i.repeats == 0; }

void describe(const Load2d& i, auto& f) {
  using enum Memory;
  f.address("dst", i.dst, i.src.memory == GM ? EnumSet{L1, L0A, L0B} : EnumSet{L0A, L0B});
  f.address("src", i.src, {GM, L1});
  f.word("dtype", i.dtype);
  f.option("start", i.start, 0, kMax16);
  f.number("repeats", i.repeats, 0, kMax8);
  f.number("src_stride", i.src_stride, 0, kMax16);
  f.option("dst_gap", i.dst_gap, 0, kMax16);
  f.flag("transpose", i.transpose);
  f.flag("backwards", i.backwards);
  if (i.is_sparse) f.address("indices", i.indices, {L1});
}

inline void check(const Load2d& i, Target target) {
  if (i.is_sparse) {
    require(target, cap::kSparseProducts);
    FieldChecker::address("dst", i.dst, {Memory::L0B});
  }
  const DtypeSet whole_bytes = kLoadable - DtypeSet{Dtype::I4};
  require_dtype(i.dtype, target.arch, {i.src.memory == Memory::L1 ? kLoadable : whole_bytes, whole_bytes});
  if (i.src.memory == Memory::GM && i.dst.memory != Memory::L1) require(target, cap::kLoadGmToL0);
  if (i.transpose && (bit_width(i.dtype) != 16 || i.src.memory != Memory::L1)) {
    refuse("unsupported", "use LoadDataWithTranspose", "it can transpose only 16-bit elements that are in L1");
  }
  if (i.backwards && i.dst.memory != Memory::L1) {
    refuse("unsupported", "set addrMode to 0", "only a load from GM to L1 can step backwards");
  }
}

void footprint(const Load2d& i, Arch, const auto& touch) {
  if (i.is_sparse) touch(access(Role::Read, i.indices + i.start * kFractalIndexBytes, i.repeats * kFractalIndexBytes));
  const int64_t step = (i.backwards ? -i.src_stride : i.src_stride) * kFractalBytes;
  touch(access(Role::Read, i.src + i.start * kFractalBytes, kFractalBytes, {i.repeats, step}));
  touch(access(Role::Write, i.dst, kFractalBytes, {i.repeats, (1 + i.dst_gap) * kFractalBytes}));
}

void flow(const Load2d& i, const auto& flows) {
  const auto [read, write] = transfer_of(i, flows.arch);
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    flow_fractals(flows, {i.dst + repeat * write.axes[0].stride}, {read.start + repeat * read.axes[0].stride}, 1, 1,
                  i.dtype, i.transpose);
  }
}

constexpr Sharing sharing(const Load2d&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Load2d&) { return kNoArithmetic; }
void cost(const Load2d&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
