#pragma once

#include <algorithm>

#include "isa/cube.h"
#include "isa/rules/rules.h"

/// The instructions that feed the cube unit.
namespace ascsim::isa {

inline constexpr DtypeSet kLoadable{Dtype::I4,  Dtype::I8,   Dtype::U8,  Dtype::I16, Dtype::U16,
                                    Dtype::F16, Dtype::BF16, Dtype::I32, Dtype::U32, Dtype::F32};

/// The smallest piece that a load can transpose, in fractals.
struct Square {
  int64_t bands, groups;

  explicit constexpr Square(Dtype dtype)
      : bands(std::max(16 / bit_width(dtype), 1)), groups(std::max(bit_width(dtype) / 16, 1)) {}
  constexpr int64_t fractals() const { return bands * groups; }
};

// Load2d

constexpr Names names(const Load2d&) { return {"load_2d", "LoadData"}; }
constexpr Pipe pipe(const Load2d& i) { return i.src.memory == Memory::GM ? Pipe::Mte2 : Pipe::Mte1; }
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
}

inline void check(const Load2d& i, Target target) {
  require_dtype(i.dtype, target.arch, kLoadable);
  if (i.src.memory == Memory::GM && i.dst.memory != Memory::L1) require_arch(target, Arch::C220, "loads from GM to L0");
  if (i.transpose && (bit_width(i.dtype) != 16 || i.src.memory != Memory::L1)) {
    refuse("unsupported", "use LoadDataWithTranspose", "it can transpose only 16-bit elements that are in L1");
  }
}

void footprint(const Load2d& i, Arch, const auto& touch) {
  const int64_t step = (i.backwards ? -i.src_stride : i.src_stride) * kFractalBytes;
  touch(access(Role::Read, i.src + i.start * kFractalBytes, kFractalBytes, {i.repeats, step}));
  touch(access(Role::Write, i.dst, kFractalBytes, {i.repeats, (1 + i.dst_gap) * kFractalBytes}));
}

// LoadTransposed

constexpr Names names(const LoadTransposed&) { return {"load_transposed", "LoadDataWithTranspose"}; }
constexpr Pipe pipe(const LoadTransposed&) { return Pipe::Mte1; }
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
  f.option("src_fractal_gap", i.src_fractal_gap, 0, f.arch == Arch::C310 ? kMax16 : 0);
  f.flag("backwards", i.backwards);
}

inline void check(const LoadTransposed& i, Target target) {
  require_dtype(i.dtype, target.arch, kLoadable);
  if (i.dst.memory == Memory::L0A) require_arch(target, Arch::C220, "this load into L0A");
}

void footprint(const LoadTransposed& i, Arch arch, const auto& touch) {
  const int64_t fractals = Square(i.dtype).fractals();
  const int64_t unit = (arch == Arch::C220 ? fractals : 1) * kFractalBytes;
  touch(access(Role::Read, i.src + i.start * unit, kFractalBytes, {fractals, (1 + i.src_fractal_gap) * kFractalBytes},
               {i.repeats, (i.backwards ? -i.src_stride : i.src_stride) * unit}));
  touch(access(Role::Write, i.dst, kFractalBytes, {fractals, (1 + i.dst_fractal_gap) * kFractalBytes},
               {i.repeats, (1 + i.dst_gap) * kFractalBytes}));
}

// Load2dV2

constexpr Names names(const Load2dV2&) { return {"load_2d_v2", "LoadData"}; }
constexpr Pipe pipe(const Load2dV2& i) { return i.src.memory == Memory::GM ? Pipe::Mte2 : Pipe::Mte1; }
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
  require_arch(target, Arch::C310, "LoadData2DParamsV2");
  require_dtype(i.dtype, target.arch, kLoadable);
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

// Load3d

constexpr Names names(const Load3d&) { return {"load_3d", "LoadData"}; }
constexpr Pipe pipe(const Load3d&) { return Pipe::Mte1; }
constexpr bool is_empty(const Load3d& i) {
  return i.height == 0 || i.width == 0 || i.channels == 0 || i.m_extent == 0 || i.k_extent == 0 ||
         i.across.filter == 0 || i.down.filter == 0;
}

void describe(const Load3d::Sweep& sweep, auto& f) {
  f.option("filter", sweep.filter, 0, 511, 1);
  f.option("stride", sweep.stride, 1, 63, 1);
  f.option("dilation", sweep.dilation, 1, kMax8, 1);
  f.option("pad_before", sweep.pad_before, 0, kMax8);
  f.option("pad_after", sweep.pad_after, 0, kMax8);
}

constexpr bool is_plain(const Load3d::Sweep& sweep) {
  return sweep.filter == 1 && sweep.stride == 1 && sweep.pad_before == 0 && sweep.pad_after == 0;
}

/// Whether the im2col matrix is the image itself.
constexpr bool is_plain(const Load3d& i) { return is_plain(i.across) && is_plain(i.down); }

/// The places that the filter takes along a side.
constexpr int64_t positions(const Load3d::Sweep& sweep, int64_t side) {
  const int64_t room = side + sweep.pad_before + sweep.pad_after - sweep.dilation * (sweep.filter - 1) - 1;
  return room < 0 ? 0 : room / sweep.stride + 1;
}

void describe(const Load3d& i, auto& f) {
  f.address("dst", i.dst, {Memory::L0A, Memory::L0B});
  f.address("src", i.src, {Memory::L1});
  f.word("dtype", i.dtype);
  f.option("height", i.height, 0, kMax15, 1);
  f.number("width", i.width, 0, kMax15);
  f.number("channels", i.channels, 0, kMax16);
  f.number("m_start", i.m_start, 0, kMax15);
  f.number("k_start", i.k_start, 0, kMax16);
  f.number("m_extent", i.m_extent, 0, kMax16);
  f.number("k_extent", i.k_extent, 0, kMax16);
  f.flag("transpose", i.transpose);
  f.option("dst_stride", i.dst_stride, 0, f.arch == Arch::C310 ? kMax16 : 0);
  if (!is_plain(i)) f.bits("pad_value", i.pad_value);
  f.within("across");
  describe(i.across, f);
  f.within("down");
  describe(i.down, f);
}

constexpr bool transposes(const Load3d& i) { return i.transpose || i.dst.memory == Memory::L0B; }

inline void check(const Load3d& i, Target target) {
  const DtypeSet on_950 = kLoadable - DtypeSet{Dtype::I4};
  require_dtype(i.dtype, target.arch, transposes(i) ? kHalvesAndWords : kLoadable, on_950);
  const int64_t c0 = block_elements(i.dtype);
  if (i.k_start % c0 != 0) {
    refuse("misaligned-local", cat("start the window at a multiple of ", c0, " columns"),
           "the window starts at column ", i.k_start, ", which is not on a 32-byte boundary");
  }
  if (!is_plain(i)) require_multiple("channels", i.channels, c0);
}

/// The fractals that a 3-D load fills.
struct Load3dResult {
  int64_t bands, groups;
  int64_t band_stride, group_stride;  ///< In bytes.

  constexpr Load3dResult(const Load3d& i, Arch arch) {
    const bool is_zz = arch == Arch::C220 && i.dst.memory == Memory::L0A;
    const int64_t c0 = block_elements(i.dtype);
    const Square square(i.dtype);
    bands =
        transposes(i) ? round_up(ceil_div(i.k_extent, kFractalRows), square.bands) : ceil_div(i.m_extent, kFractalRows);
    groups = ceil_div(transposes(i) ? i.m_extent : i.k_extent, c0);
    if (i.transpose && i.dst.memory == Memory::L0A) groups = round_up(groups, square.groups);
    band_stride = (is_zz ? groups : 1) * kFractalBytes;
    group_stride = (is_zz ? 1 : i.dst_stride != 0 ? i.dst_stride : bands) * kFractalBytes;
  }
};

/// Visits the parts of the window that come from the image: `lines` lines, `step` bytes apart from byte `offset` of
/// the image, are the window's rows from `row` on in its column group `group`.
void for_each_tap(const Load3d& i, const auto& visit) {
  const int64_t c0 = block_elements(i.dtype);
  const int64_t taps = i.across.filter * i.down.filter;
  const int64_t first_group = i.k_start / c0;
  const int64_t groups = std::min(ceil_div(i.k_extent, c0), ceil_div(i.channels, c0) * taps - first_group);
  const int64_t out_width = positions(i.across, i.width);
  const int64_t end = std::min(i.m_start + i.m_extent, out_width * positions(i.down, i.height));
  for (int64_t group = 0; group < groups; ++group) {
    const int64_t plane = (first_group + group) / taps;
    const int64_t tap = (first_group + group) % taps;
    const int64_t dy = tap / i.across.filter * i.down.dilation - i.down.pad_before;
    const int64_t dx = tap % i.across.filter * i.across.dilation - i.across.pad_before;
    const int64_t inside_from = dx < 0 ? ceil_div(-dx, i.across.stride) : 0;
    const int64_t inside_to = dx < i.width ? std::min(ceil_div(i.width - dx, i.across.stride), out_width) : 0;
    for (int64_t row = i.m_start; row < end; row += out_width - row % out_width) {
      const int64_t row_start = row - row % out_width;
      const int64_t y = row / out_width * i.down.stride + dy;
      const int64_t from = std::max(row - row_start, inside_from);
      const int64_t to = std::min(end - row_start, inside_to);
      if (y < 0 || y >= i.height || from >= to) continue;
      const int64_t offset = ((plane * i.height + y) * i.width + from * i.across.stride + dx) * kBlockBytes;
      visit(group, row_start + from - i.m_start, to - from, offset, i.across.stride * kBlockBytes);
    }
  }
}

/// With a plain filter: the lines of the window that lie in the image. It has none if `bytes` or a count is below 1.
constexpr Access plain_window(const Load3d& i) {
  const int64_t c0 = block_elements(i.dtype);
  const int64_t pixels = i.height * i.width;
  const int64_t groups = ceil_div(std::min(i.k_start + i.k_extent, i.channels), c0) - i.k_start / c0;
  return access(Role::Read, i.src + (i.k_start / c0 * pixels + i.m_start) * kBlockBytes,
                std::min(i.m_extent, pixels - i.m_start) * kBlockBytes, {groups, pixels * kBlockBytes});
}

void footprint(const Load3d& i, Arch arch, const auto& touch) {
  // The write comes first: a window that fits in L0 is small enough to walk.
  const Load3dResult out(i, arch);
  if (out.band_stride == kFractalBytes) {
    touch(access(Role::Write, i.dst, out.bands * kFractalBytes, {out.groups, out.group_stride}));
  } else {
    touch(access(Role::Write, i.dst, out.bands * out.band_stride));
  }
  if (is_plain(i)) {
    const Access window = plain_window(i);
    if (window.bytes > 0 && window.axes[0].count > 0) touch(window);
    return;
  }
  for_each_tap(i, [&](int64_t, int64_t, int64_t lines, int64_t offset, int64_t step) {
    touch(access(Role::Read, i.src + offset, kBlockBytes, {lines, step}));
  });
}

// LoadBias

constexpr Names names(const LoadBias&) { return {"load_bias", "DataCopy"}; }
constexpr Pipe pipe(const LoadBias&) { return Pipe::Mte1; }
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
  require_dtype(i.src_dtype, target.arch, {I32, F16, F32}, {I32, F16, BF16, F32});
}

void footprint(const LoadBias& i, Arch arch, const auto& touch) {
  const int64_t unit = LoadBias::unit_bytes(arch);
  const int64_t read = i.burst_units * unit;
  const int64_t written = read * 4 / byte_width(i.src_dtype);
  touch(access(Role::Read, i.src, read, {i.bursts, read + i.src_gap_blocks * kBlockBytes}));
  touch(access(Role::Write, i.dst, written, {i.bursts, written + i.dst_gap_units * unit}));
}

// Fill

constexpr Names names(const Fill&) { return {"fill", "Fill"}; }
constexpr Pipe pipe(const Fill& i) { return i.dst.memory == Memory::L1 ? Pipe::Mte2 : Pipe::Mte1; }
constexpr bool is_empty(const Fill& i) { return i.repeats == 0 || i.units == 0; }

void describe(const Fill& i, auto& f) {
  f.address("dst", i.dst, {Memory::L1, Memory::L0A, Memory::L0B});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMax15);
  f.number("units", i.units, 0, kMax15);
  f.option("dst_gap", i.dst_gap, 0, kMax15);
  f.bits("value", i.value);
}

inline void check(const Fill& i, Target target) {
  require_dtype(i.dtype, target.arch, kHalvesAndWords);
  if (i.dst.memory != Memory::L1) require_arch(target, Arch::C220, "a way to fill L0A or L0B");
}

void footprint(const Fill& i, Arch, const auto& touch) {
  const int64_t unit = i.dst.memory == Memory::L1 ? kBlockBytes : kFractalBytes;
  touch(access(Role::Write, i.dst, i.units * unit, {i.repeats, (i.units + i.dst_gap) * unit}));
}

}  // namespace ascsim::isa
