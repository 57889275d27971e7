#include <cstring>

#include "machine/issue.h"
#include "simd/matrix.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

/// A matrix of whole fractals: bands of 16 rows, cut into groups of 32 bytes. Strides are in bytes.
template <class Byte>
struct Tiles {
  Byte* data;
  int64_t band_stride, group_stride;
};
using Source = Tiles<const std::byte>;
using Destination = Tiles<std::byte>;

void copy_tiles(Destination to, Source from, int64_t bands, int64_t groups) {
  const bool bands_adjoin = to.band_stride == kFractalBytes && from.band_stride == kFractalBytes;
  const int64_t together = bands_adjoin ? bands : 1;
  for (int64_t band = 0; band < bands; band += together) {
    for (int64_t group = 0; group < groups; ++group) {
      std::memmove(to.data + band * to.band_stride + group * to.group_stride,
                   from.data + band * from.band_stride + group * from.group_stride, together * kFractalBytes);
    }
  }
}

/// Stores the transpose of `bands` x `groups` fractals, which make whole squares.
void transpose_tiles(Dtype dtype, Destination to, Source from, int64_t bands, int64_t groups) {
  const Square square(dtype);
  const bool side_by_side = square.groups > 1;
  const simd::SquareStrides out{square.groups * to.group_stride, side_by_side ? to.group_stride : to.band_stride};
  const simd::SquareStrides in{square.bands * from.band_stride, side_by_side ? from.group_stride : from.band_stride};
  for (int64_t column = 0; column < groups / square.groups; ++column) {
    simd::transpose_squares(bit_width(dtype), to.data + column * square.bands * to.band_stride, out,
                            from.data + column * square.groups * from.group_stride, in, bands / square.bands);
  }
}

/// Host memory for a matrix on its way, valid until the next call for that `slot` on this thread.
std::byte* staging(int slot, int64_t bytes) {
  thread_local std::vector<std::byte> slots[2];
  if (std::ssize(slots[slot]) < bytes) slots[slot].resize(bytes);
  return slots[slot].data();
}

/// The window of a 3-D load as an NZ matrix of that many fractals. A plain window that covers them is already one.
Source window_of(const Load3d& i, Context on, int64_t bands, int64_t groups) {
  const int64_t group_bytes = bands * kFractalBytes;
  const Access plain = plain_window(i);
  if (is_plain(i) && plain.bytes == group_bytes && plain.axes[0].count == groups) {
    return {on[plain.start], kFractalBytes, plain.axes[0].stride};
  }
  std::byte* window = staging(0, groups * group_bytes);
  simd::fill(bit_width(i.dtype) < 8 ? Dtype::U8 : i.dtype, window, is_plain(i) ? 0 : i.pad_value,
             groups * group_bytes / byte_width(i.dtype));
  if (is_plain(i)) {
    for (int64_t group = 0; group < plain.axes[0].count && plain.bytes > 0; ++group) {
      std::memcpy(window + group * group_bytes, on[plain.start + group * plain.axes[0].stride], plain.bytes);
    }
  } else {
    for_each_tap(i, [&](int64_t group, int64_t row, int64_t lines, int64_t offset, int64_t step) {
      std::byte* to = window + group * group_bytes + row * kBlockBytes;
      for (int64_t line = 0; line < lines; ++line) {
        std::memcpy(to + line * kBlockBytes, on[i.src + (offset + line * step)], kBlockBytes);
      }
    });
  }
  return {window, kFractalBytes, group_bytes};
}

}  // namespace

[[gnu::noinline]] static void execute(const Load2d& i, Context on) {
  const auto [read, write] = transfer_of(i, on.core.arch());
  const Source from{on[read.start], read.axes[0].stride, 0};
  const int64_t step = write.axes[0].stride;
  if (i.transpose) return transpose_tiles(i.dtype, {on[i.dst], 0, step}, from, i.repeats, 1);
  copy_tiles({on[i.dst], step, 0}, from, i.repeats, 1);
}

[[gnu::noinline]] static void execute(const LoadTransposed& i, Context on) {
  const auto [read, write] = transfer_of(i, on.core.arch());
  simd::transpose_squares(bit_width(i.dtype), on[i.dst], {write.axes[1].stride, write.axes[0].stride}, on[read.start],
                          {read.axes[1].stride, read.axes[0].stride}, i.repeats);
}

[[gnu::noinline]] static void execute(const Load2dV2& i, Context on) {
  const Source from{on[transfer_of(i, on.core.arch()).read.start], kFractalBytes, i.src_stride * kFractalBytes};
  const Destination to{on[i.dst], kFractalBytes, i.dst_stride * kFractalBytes};
  i.transpose ? transpose_tiles(i.dtype, to, from, i.m_step, i.k_step) : copy_tiles(to, from, i.m_step, i.k_step);
}

[[gnu::noinline]] static void execute(const Load3d& i, Context on) {
  const Load3dResult out(i, on.core.arch());
  const Destination to{on[i.dst], out.band_stride, out.group_stride};
  if (!transposes(i)) return copy_tiles(to, window_of(i, on, out.bands, out.groups), out.bands, out.groups);

  const Square square(i.dtype);
  const int64_t bands = ceil_div(out.groups, square.groups) * square.bands;
  const int64_t groups = out.bands / square.bands * square.groups;
  const Source from = window_of(i, on, bands, groups);
  if (out.groups % square.groups == 0) return transpose_tiles(i.dtype, to, from, bands, groups);
  // L0B takes only the first half of each of the last squares.
  const int64_t group_bytes = out.bands * kFractalBytes;
  std::byte* whole = staging(1, (out.groups + 1) * group_bytes);
  transpose_tiles(i.dtype, {whole, kFractalBytes, group_bytes}, from, bands, groups);
  copy_tiles(to, {whole, kFractalBytes, group_bytes}, out.bands, out.groups);
}

static void execute(const LoadBias& i, Context on) {
  const auto [read, write] = transfer_of(i, on.core.arch());
  for (int64_t burst = 0; burst < i.bursts; ++burst) {
    std::byte* to = on[i.dst] + burst * write.axes[0].stride;
    const std::byte* from = on[i.src] + burst * read.axes[0].stride;
    if (read.bytes == write.bytes) {
      std::memcpy(to, from, read.bytes);
    } else {
      simd::convert(Dtype::F32, to, i.src_dtype, from, Rounding::NearestEven, write.bytes / 4);
    }
  }
}

static void execute(const Fill& i, Context on) {
  const Access write = transfer_of(i, on.core.arch()).write;
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    simd::fill(i.dtype, on[i.dst] + repeat * write.axes[0].stride, i.value, write.bytes / byte_width(i.dtype));
  }
}

template void Core::issue(const Load2d&, const SourceLocation&);
template void Core::issue(const LoadTransposed&, const SourceLocation&);
template void Core::issue(const Load2dV2&, const SourceLocation&);
template void Core::issue(const Load3d&, const SourceLocation&);
template void Core::issue(const LoadBias&, const SourceLocation&);
template void Core::issue(const Fill&, const SourceLocation&);

}  // namespace ascsim
