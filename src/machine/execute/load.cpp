#include <cstring>

#include "machine/execute/sparse.h"
#include "machine/issue.h"
#include "simd/matrix.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

using Source = FractalCopy::Side<const std::byte>;
using Destination = FractalCopy::Side<std::byte>;

void flush_for(const auto& i, Context on) {
  footprint(i, on.core.arch(), [&](const Access& access) { on.core.flush_held_loads(access); });
  if (!on.core.ai_core().held_gm_loads().empty()) make_way(on.core, i);
}

/// Defers a load from L1 whose fractals do not overlap, and runs any other at once.
void load(const auto& i, Context on, const FractalCopy& copy, bool is_regular) {
  if (i.src.memory == Memory::L1 && is_regular) return on.core.ai_core().held_loads().hold(copy);
  flush_for(i, on);
  copy.run();
}

/// Temporary host memory for a matrix, valid until the next call for that `slot` on this thread.
std::byte* staging(int slot, int64_t bytes) {
  thread_local std::vector<std::byte> slots[2];
  if (std::ssize(slots[slot]) < bytes) slots[slot].resize(bytes);
  return slots[slot].data();
}

/// The window of a 3-D load, if L1 holds it as an NZ matrix of that many fractals.
std::optional<Source> window_in_place(const Load3d& i, Context on, int64_t bands, int64_t groups) {
  const Access plain = plain_window(i);
  if (!is_plain(i) || plain.bytes != bands * kFractalBytes || plain.axes[0].count != groups) return std::nullopt;
  return Source{on[plain.start], kFractalBytes, plain.axes[0].stride};
}

/// Any window, gathered into such a matrix.
Source stage_window(const Load3d& i, Context on, int64_t bands, int64_t groups) {
  const int64_t group_bytes = bands * kFractalBytes;
  const Access plain = plain_window(i);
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
  const Destination to{on[i.dst], i.transpose ? 0 : step, i.transpose ? step : 0};
  FractalCopy{to, from, i.repeats, 1, i.dtype, i.transpose}.run();
  if (i.is_sparse) load_sparse_indices(i, on.core, on[i.indices]);
}

[[gnu::noinline]] static void execute(const LoadTransposed& i, Context on) {
  const auto [read, write] = transfer_of(i, on.core.arch());
  simd::transpose_squares(bit_width(i.dtype), on[i.dst], {write.axes[1].stride, write.axes[0].stride}, on[read.start],
                          {read.axes[1].stride, read.axes[0].stride}, i.repeats);
}

[[gnu::noinline]] static void execute(const Load2dV2& i, Context on) {
  const auto [read, write] = transfer_of(i, on.core.arch());
  const Source from{on[read.start], kFractalBytes, i.src_stride * kFractalBytes};
  const Destination to{on[i.dst], kFractalBytes, i.dst_stride * kFractalBytes};
  const bool is_regular = i.src_stride >= 0 && write.axes[0].stride >= write.bytes;
  load(i, on, {to, from, i.m_step, i.k_step, i.dtype, i.transpose}, is_regular);
}

[[gnu::noinline]] static void execute(const Load3d& i, Context on) {
  const Load3dResult out(i, on.core.arch());
  const Destination to{on[i.dst], out.band_stride, out.group_stride};
  const Square square(i.dtype);
  const int64_t bands = transposes(i) ? ceil_div(out.groups, square.groups) * square.bands : out.bands;
  const int64_t groups = transposes(i) ? out.bands / square.bands * square.groups : out.groups;
  const std::optional<Source> in_place = window_in_place(i, on, bands, groups);
  if (!in_place || (transposes(i) && out.groups % square.groups != 0)) flush_for(i, on);
  FractalCopy copy{to,           in_place ? *in_place : stage_window(i, on, bands, groups), bands, groups, i.dtype,
                   transposes(i)};
  if (transposes(i) && out.groups % square.groups != 0) {
    // L0B takes only the first half of each of the last squares.
    const int64_t group_bytes = out.bands * kFractalBytes;
    copy.to = {staging(1, (out.groups + 1) * group_bytes), kFractalBytes, group_bytes};
    copy.run();
    return load(i, on, {to, {copy.to.data, kFractalBytes, group_bytes}, out.bands, out.groups, i.dtype}, false);
  }
  load(i, on, copy, in_place && (i.dst_stride == 0 || i.dst_stride >= out.bands));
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

static void execute(const LoadScales& i, Context on) {
  const auto [read, write] = transfer_of(i, on.core.arch());
  simd::copy_rows(on[write.start], write.axes[0].stride, on[read.start], read.axes[0].stride, i.x_step, read.bytes);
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
template void Core::issue(const LoadScales&, const SourceLocation&);
template void Core::issue(const Fill&, const SourceLocation&);

}  // namespace ascsim
