#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/text.h"
#include "machine/execute/lanes.h"
#include "machine/issue.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

uint32_t word_at(const std::byte* words, int64_t index) {
  uint32_t word = 0;
  std::memcpy(&word, words + 4 * index, 4);
  return word;
}

/// NaN sorts above everything, so that the order is total.
double score_of(Dtype dtype, uint64_t record) {
  const double score = to_double(dtype, wrap(dtype, static_cast<Bits>(record)));
  return std::isnan(score) ? 1e300 : std::min(score, 1e299);
}

}  // namespace

static void execute(const Move& i, Context on) {
  for_each_span({i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {&i.src, i.dtype}, {},
                [&](const Span& span) { std::memmove(span.out, span.a, bytes_of(span.count, i.dtype)); });
}

static void execute(const SpreadBlocks& i, Context on) {
  const Access write = whole_repeats(Role::Write, i.dst, i.repeats);
  const int64_t width = byte_width(i.dtype);
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    std::byte blocks[8][kBlockBytes];
    simd::repeat_elements(width, blocks, on[i.src] + 8 * repeat * width, 8, block_elements(i.dtype));
    std::byte* to = on[write.start] + repeat * write.axes[1].stride;
    for (int block = 0; block < 8; ++block) std::memcpy(to + block * write.axes[0].stride, blocks[block], kBlockBytes);
  }
}

[[gnu::noinline]] static Bits execute(const Compress& i, Context on) {
  const int64_t width = byte_width(i.dtype);
  const BuiltInPattern pattern(i.pattern == 0 ? 7 : i.pattern);
  int64_t kept = 0;
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    const std::byte* from = on[i.src.address] + repeat * repeat_bytes(i);
    const std::byte* bits = i.pattern == 0 ? on[i.bits] + repeat * i.bits_repeat_stride * kBlockBytes : nullptr;
    for (int64_t lane = pattern.first; lane < i.count; lane += pattern.step) {
      if (bits != nullptr && (std::to_integer<int>(bits[lane / 8]) >> lane % 8 & 1) == 0) continue;
      if (bits != nullptr && (kept + 1) * width > i.dst_bytes) {
        refuse("buffer-overrun", "make dst larger", "it keeps more than the ", kept, " elements that dst holds");
      }
      const int64_t at = lane * width;
      std::memmove(on[i.dst] + kept++ * width,
                   from + at / kBlockBytes * i.src.block_stride * kBlockBytes + at % kBlockBytes, width);
    }
  }
  return kept;
}

static void execute(const GatherBlocks& i, Context on) {
  int64_t block = 0;
  whole_repeats(Role::Write, i.dst, i.repeats).for_each_run([&](int64_t offset) {
    const uint32_t from = word_at(on[i.offsets], block);
    require_element(from, kBlockBytes, i.src_bytes, block++);
    std::memmove(on[i.dst.address] + (offset - i.dst.address.offset), on[i.src] + from, kBlockBytes);
  });
}

[[gnu::noinline]] static void execute(const Scatter& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const VectorOperand offsets{i.offsets};
  const int64_t width = byte_width(i.dtype), largest = largest_offset(i.dtype, on.core.arch());
  std::vector<int64_t> targets;
  for_each_repeat(grid, on, {}, {&i.src, i.dtype}, {&offsets, Dtype::U32}, [&](const Span& span) {
    for (int64_t lane = 0; lane < span.count; ++lane) {
      if (!grid.is_active(span.first / grid.width(), lane)) continue;
      require_reachable(word_at(span.b, lane), largest, span.first + lane);
      const int64_t offset = i.base + word_at(span.b, lane);
      if (on.core.is_observed()) targets.push_back(offset);
      require_element(offset, width, i.dst_bytes, span.first + lane);
      std::memmove(on[i.dst] + offset, span.a + lane * width, width);
    }
  });
  std::ranges::sort(targets);
  const auto repeated = std::ranges::adjacent_find(targets);
  if (repeated == targets.end()) return;
  on.core.remark({on.where,
                  "suspect-call",
                  cat("Scatter sends several elements to byte ", *repeated, " of dst; the chip may keep any of them"),
                  "make the offsets differ",
                  {},
                  Severity::Warning});
}

[[gnu::noinline]] static void execute(const Transpose& i, Context on) {
  const int64_t bytes = bytes_of(i.rows * i.columns, i.dtype);
  std::vector<std::byte> result(bytes);  // It may work in place.
  for (int64_t matrix = 0; matrix < i.matrices; ++matrix) {
    simd::transpose(byte_width(i.dtype), result.data(), i.rows, on[i.src] + matrix * bytes, i.columns, i.rows,
                    i.columns);
    std::memcpy(on[i.dst] + matrix * bytes, result.data(), bytes);
  }
}

[[gnu::noinline]] static void execute(const TransposeBlocks& i, Context on) {
  const int64_t width = byte_width(i.dtype);
  const int64_t bytes = listed_block(i, Role::Read, 0).bytes;
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    const auto block = [&](Role role, int index) {
      const Access listed = listed_block(i, role, index);
      return on[listed.start] + repeat * listed.axes[0].stride;
    };
    std::byte in[kFractalBytes];
    std::byte out[kFractalBytes];
    for (int index = 0; index < 16; ++index) std::memcpy(in + index * bytes, block(Role::Read, index), bytes);
    simd::transpose(width, out, 16, in, bytes / width, 16, bytes / width);
    for (int index = 0; index < 16; ++index) std::memcpy(block(Role::Write, index), out + index * bytes, bytes);
  }
}

[[gnu::noinline]] static void execute(const Interleave& i, Context on) {
  // One after the other, the two operands are a matrix of two rows, or of two columns.
  const int64_t bytes = bytes_of(i.count, i.dtype);
  std::vector<std::byte> in(2 * bytes);
  std::vector<std::byte> out(2 * bytes);
  std::memcpy(in.data(), on[i.src0], bytes);
  std::memcpy(in.data() + bytes, on[i.src1], bytes);
  const int64_t rows = i.undo ? i.count : 2;
  const int64_t columns = i.undo ? 2 : i.count;
  simd::transpose(byte_width(i.dtype), out.data(), rows, in.data(), columns, rows, columns);
  std::memcpy(on[i.dst0], out.data(), bytes);
  std::memcpy(on[i.dst1], out.data() + bytes, bytes);
}

[[gnu::noinline]] static void execute(const SortRecords& i, Context on) {
  const int64_t width = byte_width(i.dtype);
  std::vector<uint64_t> records(32 * i.repeats);
  for (int64_t at = 0; at < std::ssize(records); ++at) {
    records[at] = uint64_t{word_at(on[i.indices], at)} << 32;
    std::memcpy(&records[at], on[i.scores] + at * width, width);
  }
  // By group, then by descending score, then by position, which makes the sort stable.
  std::vector<std::tuple<int64_t, double, int64_t>> order(records.size());
  for (int64_t at = 0; at < std::ssize(order); ++at)
    order[at] = {i.is_full_sort ? 0 : at / 32, -score_of(i.dtype, records[at]), at};
  std::ranges::sort(order);
  for (int64_t at = 0; at < std::ssize(order); ++at)
    std::memcpy(on[i.dst] + at * kRecordBytes, &records[std::get<2>(order[at])], kRecordBytes);
}

[[gnu::noinline]] static Bits execute(const MergeRecords& i, Context on) {
  std::array<int64_t, 4> taken{};
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    taken = {};
    std::vector<uint64_t> merged;
    for (bool continues = true; continues && std::ssize(merged) * kRecordBytes < merged_bytes(i);) {
      int best = -1;
      uint64_t best_record = 0;
      for (int list = 0; list < i.lists; ++list) {
        if (taken[list] == i.lengths[list]) continue;
        uint64_t record = 0;
        std::memcpy(&record, on[i.src[list]] + repeat * merged_bytes(i) + taken[list] * kRecordBytes, kRecordBytes);
        if (best >= 0 && score_of(i.dtype, record) <= score_of(i.dtype, best_record)) continue;
        best = list;
        best_record = record;
      }
      merged.push_back(best_record);
      continues = ++taken[best] < i.lengths[best] || !i.stops_when_one_ends;
    }
    std::ranges::copy(std::as_bytes(std::span(merged)), on[i.dst] + repeat * merged_bytes(i));
  }
  return taken[0] | taken[1] << 16 | taken[2] << 32 | taken[3] << 48;
}

static void execute(const MoveCompareMask& i, Context on) {
  void* in_register = on.core.compare_register();
  std::memcpy(i.to_register ? in_register : on[i.bits], i.to_register ? on[i.bits] : in_register, 16);
}

template void Core::issue(const Move&, const SourceLocation&);
template void Core::issue(const SpreadBlocks&, const SourceLocation&);
template Bits Core::issue(const Compress&, const SourceLocation&);
template void Core::issue(const GatherBlocks&, const SourceLocation&);
template void Core::issue(const Scatter&, const SourceLocation&);
template void Core::issue(const Transpose&, const SourceLocation&);
template void Core::issue(const TransposeBlocks&, const SourceLocation&);
template void Core::issue(const Interleave&, const SourceLocation&);
template void Core::issue(const SortRecords&, const SourceLocation&);
template Bits Core::issue(const MergeRecords&, const SourceLocation&);
template void Core::issue(const MoveCompareMask&, const SourceLocation&);

}  // namespace ascsim
