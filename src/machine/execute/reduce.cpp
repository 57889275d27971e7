#include <cmath>

#include "machine/execute/lanes.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

/// The value that stands for an inactive lane.
Bits identity(ReduceOp op, Dtype dtype) {
  return op == ReduceOp::Sum ? 0 : from_double(dtype, op == ReduceOp::Max ? -INFINITY : INFINITY);
}

/// Copies one repeat's active lanes into `lanes`, and the identity into the others.
void load_repeat(const LaneGrid& grid, ReduceOp op, Dtype dtype, const Span& span, std::byte* lanes) {
  simd::fill(dtype, lanes, identity(op, dtype), grid.width());
  grid.for_each_run([&](const LaneGrid::Run& run) {
    if (grid.is_counted() && run.end != span.count) return;
    const int64_t skipped = bytes_of(run.begin, dtype);
    std::memcpy(lanes + skipped, span.a + skipped, bytes_of(run.end - run.begin, dtype));
  });
}

/// The first active lane that holds `value`. Any NaN matches a NaN.
int64_t find_lane(const LaneGrid& grid, Dtype dtype, const std::byte* lanes, int64_t first, int64_t count, Bits value) {
  const int64_t width = byte_width(dtype);
  for (int64_t lane = 0; lane < count; ++lane) {
    Bits bits = 0;
    std::memcpy(&bits, lanes + lane * width, width);
    const double seen = to_double(dtype, bits);
    const bool matches = is_float(dtype) ? seen == to_double(dtype, value) || std::isnan(seen) : bits == value;
    if (matches && grid.is_active((first + lane) / grid.width(), (first + lane) % grid.width())) return lane;
  }
  return 0;
}

void store_with_index(const ReduceLanes& i, std::byte* to, Bits value, int64_t index) {
  const int64_t width = byte_width(i.dtype);
  if (i.result == ReduceLanes::Result::Index) {
    std::memcpy(to, &index, 4);
    return;
  }
  const bool value_is_first = i.result == ReduceLanes::Result::ValueIndex;
  std::memcpy(to + (value_is_first ? 0 : width), &value, width);
  std::memcpy(to + (value_is_first ? width : 0), &index, width);
}

}  // namespace

[[gnu::noinline]] static void execute(const ReduceLanes& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneGroups groups(i);
  for_each_repeat(grid, on, {}, {&i.src, i.dtype}, {}, [&](const Span& span) {
    std::byte lanes[kRepeatBytes];
    std::byte results[kRepeatBytes / 2];
    load_repeat(grid, i.op, i.dtype, span, lanes);
    simd::reduce_rows(i.op, i.dtype, results, lanes, groups.per_repeat, groups.lanes, groups.lanes,
                      simd::SumOrder::Tree);
    std::byte* to = on[i.dst] + span.first / grid.width() * i.dst_repeat_stride * groups.repeat_bytes();
    if (i.result != ReduceLanes::Result::Value) {
      Bits value = 0;
      std::memcpy(&value, results, byte_width(i.dtype));
      return store_with_index(i, to, value, find_lane(grid, i.dtype, lanes, span.first, span.count, value));
    }
    const auto store = [&](int64_t first, int64_t end) {
      const int64_t skipped = first * groups.result_bytes;
      std::memcpy(to + skipped, results + skipped, (end - first) * groups.result_bytes);
    };
    if (on.core.arch() == Arch::C310) return store(0, groups.per_repeat);
    grid.for_each_run([&](const LaneGrid::Run& run) {
      if (!grid.is_counted() || run.end == span.count) store(run.begin / groups.lanes, ceil_div(run.end, groups.lanes));
    });
  });
}

[[gnu::noinline]] static void execute(const ReduceAll& i, Context on) {
  const Lanes lanes = lanes_of(i);
  const LaneGrid grid(lanes, i.dtype);
  const VectorOperand source = source_of(i);
  const std::byte* elements = on[i.src];
  const int64_t count = grid.is_counted() ? i.count : i.repeats * grid.width();
  std::vector<std::byte> masked(grid.is_counted() ? 0 : i.repeats * kRepeatBytes);
  if (!grid.is_counted()) {
    for_each_repeat(grid, on, {}, {&source, i.dtype}, {}, [&](const Span& span) {
      load_repeat(grid, i.op, i.dtype, span, masked.data() + bytes_of(span.first, i.dtype));
    });
    elements = masked.data();
  }
  const bool in_sequence = on.core.arch() == Arch::C220 && grid.is_counted();
  Bits value = 0;
  simd::reduce_rows(i.op, i.dtype, &value, elements, 1, count, count,
                    in_sequence ? simd::SumOrder::TreePerRepeat : simd::SumOrder::Tree);
  const int64_t width = byte_width(i.dtype);
  if (i.with_index) {
    const int64_t index = find_lane(grid, i.dtype, elements, 0, count, value);
    std::memcpy(on[i.dst] + width, &index, width);
  }
  std::memcpy(on[i.dst], &value, width);
}

template void Core::issue(const ReduceLanes&, const SourceLocation&);
template void Core::issue(const ReduceAll&, const SourceLocation&);

}  // namespace ascsim
