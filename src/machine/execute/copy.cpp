#include <cstring>

#include "machine/execute/atomic_store.h"
#include "machine/issue.h"
#include "simd/lookahead.h"
#include "simd/matrix.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

[[gnu::noinline]] void move_strided(Core& core, std::byte* to, int64_t to_pitch, const std::byte* from,
                                    int64_t from_pitch, int64_t bursts, int64_t bytes, StoreMode mode) {
  if (to_pitch == bytes && from_pitch == bytes) return store_with_mode(core, to, from, bursts * bytes, mode);
  for (int64_t burst = 0; burst < bursts; ++burst, to += to_pitch, from += from_pitch) {
    if (mode.atomic != Atomic::None) {
      store_with_mode(core, to, from, bytes, mode);
      continue;
    }
    // The host's prefetchers do not follow short runs that lie far apart.
    if (burst + 4 < bursts) __builtin_prefetch(from + 4 * from_pitch);
    std::memmove(to, from, bytes);
  }
}

/// A shorter copy is over too soon for the arithmetic between two of them to prefetch the next.
constexpr int64_t kShortCopyBytes = 2048;
/// Holding a shorter load costs as much as it saves.
constexpr int64_t kHeldLoadBytes = 16 << 10;
static_assert(kHeldLoadBytes > kLargestPoll, "a poll must read GM at once");
/// A shorter row does not fill one host vector.
constexpr int64_t kShortRowBytes = 64;
/// A tensor of this size leaves the host's cache before anything reads it again.
constexpr int64_t kUncachedTensorBytes = int64_t{16} << 20;

void move_bursts(const auto& i, Context on, std::byte* to, int64_t to_pitch, int64_t from_pitch, int64_t bytes,
                 bool may_hold = true) {
  const std::byte* from = on[i.src];
  const bool loads = i.src.memory == Memory::GM, stores = i.dst.memory == Memory::GM;
  const bool is_short = i.bursts * bytes < kShortCopyBytes;
  const bool skips_cache = stores && bytes >= kShortCopyBytes && i.atomic == Atomic::None &&
                           on.core.launch().buffers[i.dst.buffer].bytes >= kUncachedTensorBytes;
  if (loads || (stores && !skips_cache)) {
    const int32_t buffer = loads ? i.src.buffer : i.dst.buffer;
    const std::byte* const gm = loads ? from : to;
    const int64_t pitch = loads ? from_pitch : to_pitch;
    if (is_short) {
      on.core.ai_core().stride_prefetcher().note_copy(buffer, on.where.line, gm, pitch, i.bursts, bytes);
    } else {
      simd::Lookahead::of_this_thread().note_step(on.core.launch().buffers[buffer].data, gm, pitch, i.bursts, bytes);
    }
  }
  const bool is_one_run = i.bursts == 1 || (to_pitch == bytes && from_pitch == bytes);
  if (loads && may_hold && is_one_run && i.dst.memory == Memory::UB && i.bursts * bytes >= kHeldLoadBytes) {
    on.core.ai_core().held_gm_loads().hold(to, from, i.src.buffer, i.bursts * bytes);
  } else if (loads && !is_short && !is_one_run && bytes >= kShortRowBytes) {
    simd::copy_rows(to, to_pitch, from, from_pitch, i.bursts, bytes);
  } else if (skips_cache) {
    simd::copy_past_cache(to, to_pitch, from, from_pitch, i.bursts, bytes);
  } else if (is_one_run && i.atomic == Atomic::None) {
    std::memmove(to, from, i.bursts * bytes);
  } else {
    move_strided(on.core, to, to_pitch, from, from_pitch, i.bursts, bytes, {i.atomic, i.dtype, i.saturates});
  }
  Waiter* waiter = on.core.waiter;
  if (waiter == nullptr) return;
  if (stores) waiter->has_published();
  if (loads) waiter->has_read(from, bytes, true, on.where);
}

[[gnu::noinline]] void pad(const CopyPad& i, const PaddedBursts& bursts, std::byte* row) {
  const int64_t width = byte_width(i.dtype);
  const int64_t data_bytes = i.is_compact ? i.bursts * i.burst_bytes : i.burst_bytes;
  for (int64_t burst = 0; burst < (i.is_compact ? 1 : i.bursts); ++burst, row += bursts.local_pitch) {
    Bits value = i.pad_value;
    if (!bursts.has_value) std::memcpy(&value, row + bursts.left, width);
    value = wrap(i.dtype, value);
    if (bursts.left != 0) simd::fill(i.dtype, row, value, bursts.left / width);
    simd::fill(i.dtype, row + bursts.left + data_bytes, value, bursts.right / width);
  }
}

/// Runs the loops of a multi-dimensional copy from the outermost in.
class NdCopier {
 public:
  explicit NdCopier(const CopyNd& i) : i_(i), width_(byte_width(i.dtype)) {
    // Where one loop is dense in the source and another in the destination, the two make a transposition.
    for (int level = 0; level < i.rank; ++level) {
      const CopyNd::Loop& loop = i.loops[level];
      if (padded_size(loop) != loop.size) has_padding_ = true;
      if (loop.size > 1 && loop.src_stride == 1) along_src_ = level;
      if (loop.size > 1 && loop.dst_stride == 1) along_dst_ = level;
    }
  }

  void run(std::byte* to, const std::byte* from) const {
    if (has_padding_ && !i_.pad_with_nearest) fill(i_.rank - 1, to);
    copy(i_.rank - 1, to, from);
  }

 private:
  void fill(int level, std::byte* to) const {
    if (level < 0) return simd::fill(i_.dtype, to, i_.pad_value, 1);
    const CopyNd::Loop& loop = i_.loops[level];
    if (level == 0 && loop.dst_stride == 1) return simd::fill(i_.dtype, to, i_.pad_value, padded_size(loop));
    for (int64_t at = 0; at < padded_size(loop); ++at) fill(level - 1, to + at * loop.dst_stride * width_);
  }

  bool has_dense_loops() const { return along_src_ >= 0 && along_dst_ >= 0 && !(has_padding_ && i_.pad_with_nearest); }

  void copy(int level, std::byte* to, const std::byte* from) const {
    if (level < 0) return copy_innermost(to, from);
    const CopyNd::Loop& loop = i_.loops[level];
    const int64_t to_step = loop.dst_stride * width_;
    to += loop.left_pad * to_step;
    if (has_dense_loops() && (level == along_src_ || level == along_dst_)) return copy(level - 1, to, from);
    const int64_t first = i_.pad_with_nearest ? -loop.left_pad : 0;
    const int64_t end = loop.size + (i_.pad_with_nearest ? loop.right_pad : 0);
    for (int64_t at = first; at < end; ++at) {
      copy(level - 1, to + at * to_step, from + std::clamp<int64_t>(at, 0, loop.size - 1) * loop.src_stride * width_);
    }
  }

  void copy_innermost(std::byte* to, const std::byte* from) const {
    if (!has_dense_loops() || along_src_ == along_dst_) {
      std::memcpy(to, from, has_dense_loops() ? i_.loops[along_src_].size * width_ : width_);
      return;
    }
    const CopyNd::Loop& rows = i_.loops[along_dst_];
    const CopyNd::Loop& columns = i_.loops[along_src_];
    simd::transpose(width_, to, columns.dst_stride, from, rows.src_stride, rows.size, columns.size);
  }

  const CopyNd& i_;
  int64_t width_;
  bool has_padding_ = false;
  int along_src_ = -1, along_dst_ = -1;
};

bool can_hold(const CopyNdToNz& i) {
  const int64_t row_bytes = bytes_of(i.columns, i.dtype);
  const bool is_dense =
      i.matrices == 1 && i.dst_row_blocks == 1 && i.dst_group_blocks == i.rows && row_bytes % kBlockBytes == 0;
  return is_dense && i.src.memory == Memory::GM && i.dst.memory == Memory::L1 && !i.src_is_column_major &&
         i.rows * row_bytes >= kHeldLoadBytes;
}

void pack_small_rows(const CopyNdToNz& i, std::byte* to, const std::byte* from, int64_t pitch) {
  std::memset(to, 0, small_c0_matrix_bytes(i));
  for (int64_t row = 0; row < i.rows; ++row) {
    std::memcpy(to + bytes_of(row * kSmallC0Elements, i.dtype), from + row * pitch, bytes_of(i.columns, i.dtype));
  }
}

}  // namespace

static void execute(const Copy& i, Context on) {
  const int64_t bytes = i.burst_blocks * kBlockBytes;
  move_bursts(i, on, on[i.dst], bytes + i.dst_gap_blocks * kBlockBytes, bytes + i.src_gap_blocks * kBlockBytes, bytes);
}

static void execute(const CopyPad& i, Context on) {
  const PaddedBursts bursts(i, on.core.arch());
  if (i.src.memory != Memory::GM) {
    return move_bursts(i, on, on[i.dst], bursts.gm_pitch, bursts.local_pitch, i.burst_bytes);
  }
  const bool is_padded = bursts.left != 0 || bursts.right != 0;
  move_bursts(i, on, on[i.dst] + bursts.left, bursts.local_pitch, bursts.gm_pitch, i.burst_bytes, !is_padded);
  if (is_padded) pad(i, bursts, on[i.dst]);
}

[[gnu::noinline]] static void execute(const CopyNd& i, Context on) { NdCopier(i).run(on[i.dst], on[i.src]); }

[[gnu::noinline]] static void execute(const CopyNdToNz& i, Context on) {
  const int64_t row_bytes = bytes_of(i.columns, i.dtype);
  std::vector<std::byte> rows(i.src_is_column_major ? i.rows * row_bytes : 0);
  for (int64_t matrix = 0; matrix < i.matrices; ++matrix) {
    const std::byte* from = on[i.src] + matrix * bytes_of(i.src_matrix_stride, i.dtype);
    int64_t pitch = bytes_of(i.src_pitch, i.dtype);
    if (i.src_is_column_major) {
      simd::transpose(byte_width(i.dtype), rows.data(), i.columns, from, i.src_pitch, i.columns, i.rows);
      from = rows.data();
      pitch = row_bytes;
    }
    std::byte* to = on[i.dst] + matrix * bytes_of(i.dst_matrix_stride, i.dtype);
    if (i.has_small_c0) {
      pack_small_rows(i, to, from, pitch);
      continue;
    }
    simd::Lookahead::of_this_thread().note_load(to, from, pitch, i.rows, row_bytes);
    if (can_hold(i)) {
      on.core.ai_core().held_gm_loads().hold_matrix(to, from, pitch, i.rows, row_bytes);
    } else {
      simd::nd_to_nz(to, i.dst_group_blocks * kBlockBytes, i.dst_row_blocks * kBlockBytes, from, pitch, i.rows,
                     row_bytes);
    }
  }
}

template void Core::issue(const Copy&, const SourceLocation&);
template void Core::issue(const CopyPad&, const SourceLocation&);
template void Core::issue(const CopyNd&, const SourceLocation&);
template void Core::issue(const CopyNdToNz&, const SourceLocation&);

}  // namespace ascsim
