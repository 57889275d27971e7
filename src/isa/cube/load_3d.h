#pragma once

#include "isa/cube/fractals.h"

namespace ascsim::isa {

/// `LoadData` with `LoadData3DParamsV2`: a window of an image's im2col matrix. With a 1x1 filter that is a window of
/// the NZ matrix of `height * width` rows and `channels` columns. L0A receives the window, or its transpose; L0B
/// receives it with its rows as K.
struct Load3d {
  /// How the filter moves along one side of the image.
  struct Sweep {
    Field filter = 1, stride = 1, dilation = 1, pad_before = 0, pad_after = 0;
  };

  Address dst, src;
  Dtype dtype;
  Field height = 1, width = 0, channels = 0;
  Field m_start = 0, k_start = 0, m_extent = 0, k_extent = 0;  ///< In rows and columns of the matrix.
  bool transpose = false;
  Sweep across, down;
  Bits pad_value = 0;
  Field dst_stride = 0;  ///< 950: fractals between column groups; 0 leaves no gap.
  Field boundary = 0;    ///< A2: if not 0, reads from this byte of L1 on wrap around to the start of L1.
};

constexpr Names names(const Load3d&) { return {"load_3d", "LoadData"}; }
constexpr Unit unit(const Load3d&) { return {Pipe::Mte1, CoreKind::Cube}; }

constexpr bool is_empty(const Load3d& i) {
  return i.height == 0 || i.width == 0 || i.channels == 0 || i.m_extent == 0 || i.k_extent == 0 ||
         i.across.filter == 0 || i.down.filter == 0;
}

void describe(const Load3d::Sweep& sweep, auto& f) {
  f.option("filter", sweep.filter, 0, 511, 1);
  f.option("stride", sweep.stride, 1, 63, 1);
  f.option("dilation", sweep.dilation, 0, kMax8, 1);
  f.option("pad_before", sweep.pad_before, 0, kMax8);
  f.option("pad_after", sweep.pad_after, 0, kMax8);
}

constexpr bool is_plain(const Load3d::Sweep& sweep) {
  return sweep.filter == 1 && sweep.stride == 1 && sweep.pad_before == 0 && sweep.pad_after == 0;
}

/// Whether the im2col matrix is the image itself, in one piece.
constexpr bool is_plain(const Load3d& i) { return is_plain(i.across) && is_plain(i.down) && i.boundary == 0; }

/// The number of positions of the filter along a side.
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
  f.option("dst_stride", i.dst_stride, 0, has(f.arch, cap::kLoad3dStride) ? kMax16 : 0);
  f.option("boundary", i.boundary, 0, has(f.arch, cap::kLoad3dBoundary) ? kMax32 : 0);
  if (!is_plain(i)) f.bits("pad_value", i.pad_value);
  f.within("across");
  describe(i.across, f);
  f.within("down");
  describe(i.down, f);
}

constexpr bool transposes(const Load3d& i) { return i.transpose || i.dst.memory == Memory::L0B; }

inline void check(const Load3d& i, Target target) {
  using enum Dtype;
  const DtypeSet on_a2 = transposes(i) ? kMatrixOperands - DtypeSet{I8, U8} : kMatrixOperands | DtypeSet{I4};
  require_dtype(i.dtype, target.arch, {on_a2, kMatrixOperands | kByteFloatOperands});
  const int64_t c0 = block_elements(i.dtype);
  if (i.k_start % c0 != 0) {
    refuse("misaligned-local", {"start the window at a multiple of ", c0, " columns"}, "the window starts at column ",
           i.k_start, ", which is not on a 32-byte boundary");
  }
  // The chip takes a few other counts, but then expects an image whose last channels are packed.
  require_multiple("channels", i.channels, c0);
  const int64_t columns = i.channels * i.across.filter * i.down.filter;
  if (round_up(i.k_start + i.k_extent, c0) < columns) require_multiple("k_extent", i.k_extent, c0);
  if (i.m_extent % kFractalRows != 0 && bit_width(i.dtype) < 32 &&
      round_up(i.m_start + i.m_extent, kFractalRows) < positions(i.across, i.width) * positions(i.down, i.height)) {
    require_multiple("m_extent", i.m_extent, kFractalRows);
  }
  if (i.boundary != 0) {
    require_multiple("boundary", i.boundary, kBlockBytes);
    FieldChecker::number("the start of the image", i.src.offset, 0, i.boundary - 1);
  }
}

/// The fractals that a 3-D load fills.
struct Load3dResult {
  int64_t bands, groups;
  int64_t band_stride, group_stride;  ///< In bytes.

  constexpr Load3dResult(const Load3d& i, Arch arch) {
    const bool is_zz = !has(arch, cap::kNzInL0a) && i.dst.memory == Memory::L0A;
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
      const int64_t step = i.across.stride * kBlockBytes;
      if (i.boundary == 0) {
        visit(group, row_start + from - i.m_start, to - from, offset, step);
        continue;
      }
      for (int64_t line = 0; line < to - from; ++line) {
        const int64_t wrapped = (i.src.offset + offset + line * step) % i.boundary;
        visit(group, row_start + from + line - i.m_start, 1, wrapped - i.src.offset, step);
      }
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
  // The write is checked first, so a window that is too large for L0 is refused before its taps are visited.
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

void flow(const Load3d& i, const auto& flows) {
  const Load3dResult result(i, flows.arch);
  const Tiles to{i.dst, result.band_stride, result.group_stride};
  if (!is_plain(i)) {
    return for_each_tap(i, [&](int64_t group, int64_t row, int64_t lines, int64_t offset, int64_t step) {
      flow_lines(flows, to, row, group, lines, i.src + offset, step, i.dtype, transposes(i));
    });
  }
  const Access window = plain_window(i);
  for (int64_t group = 0; group < window.axes[0].count; ++group) {
    flow_lines(flows, to, 0, group, window.bytes / kBlockBytes, window.start + group * window.axes[0].stride,
               kBlockBytes, i.dtype, transposes(i));
  }
}

constexpr Sharing sharing(const Load3d&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Load3d&) { return kNoArithmetic; }
void cost(const Load3d&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
