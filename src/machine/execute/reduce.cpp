#include <cmath>

#include "machine/execute/lanes.h"
#include "machine/issue.h"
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

/// The first active lane that holds `value`. Any NaN matches a NaN, and either zero matches a zero.
int64_t find_lane(const LaneGrid& grid, Dtype dtype, const std::byte* lanes, int64_t first, int64_t count, Bits value) {
  const double wanted = to_double(dtype, value);
  const bool has_other_bits = is_float(dtype) && (wanted == 0 || std::isnan(wanted));
  for (int64_t lane = 0; lane < count; ++lane) {
    const Bits bits = read_element(dtype, lanes + bytes_of(lane, dtype));
    const bool matches =
        has_other_bits ? to_double(dtype, bits) == wanted || std::isnan(to_double(dtype, bits)) : bits == value;
    if (matches && grid.is_active((first + lane) / grid.width(), (first + lane) % grid.width())) return lane;
  }
  return 0;
}

/// Gives one result for each group of a repeat.
void reduce_groups(const ReduceLanes& i, const LaneGroups& groups, const std::byte* lanes, std::byte* results) {
  std::byte copy[2 * kRepeatBytes];
  if (i.saturates && i.dtype == Dtype::F16) {
    std::memcpy(copy, lanes, kRepeatBytes);
    reduce_saturating(i.op, copy, groups.per_repeat, groups.lanes);
    std::memcpy(results, copy, bytes_of(groups.per_repeat, i.dtype));
    return;
  }
  if (i.widens) simd::convert(result_dtype(i), copy, i.dtype, lanes, Rounding::NearestEven, repeat_elements(i.dtype));
  simd::reduce_rows(i.op, result_dtype(i), results, i.widens ? copy : lanes, groups.per_repeat, groups.lanes,
                    groups.lanes, simd::SumOrder::Tree);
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

/// The first repeat with the largest or the smallest result so far. It keeps the lanes, which dst may overwrite.
class ExtremeRepeat {
 public:
  void offer(const ReduceLanes& i, Bits value, const std::byte* lanes, int64_t first) {
    const double offered = to_double(i.dtype, value);
    const bool is_better = std::isnan(offered) || (i.op == ReduceOp::Max ? offered > number_ : offered < number_);
    if (first_ >= 0 && (std::isnan(number_) || !is_better)) return;
    value_ = value;
    number_ = offered;
    first_ = first;
    std::memcpy(lanes_, lanes, kRepeatBytes);
  }

  Bits value_and_index(const LaneGrid& grid, Dtype dtype) const {
    if (first_ < 0) return 0;
    return (value_ & kMax32) | (first_ + find_lane(grid, dtype, lanes_, first_, grid.width(), value_)) << 32;
  }

 private:
  Bits value_ = 0;
  double number_ = 0;
  int64_t first_ = -1;
  std::byte lanes_[kRepeatBytes] = {};
};

/// How `ReduceSum` combines its repeats.
enum class RepeatOrder : uint8_t { Tree, Sequence, LaneByLane };

RepeatOrder repeat_order(const ReduceAll& i, const LaneGrid& grid, Arch arch) {
  if (i.op != ReduceOp::Sum || !is_float(i.dtype) || !grid.is_counted()) return RepeatOrder::Tree;
  if (has(arch, cap::kSumsRepeatsInSequence)) return RepeatOrder::Sequence;
  const bool is_short = grid.repeats() > 1 && grid.repeats() <= 4;
  return is_short && has(arch, cap::kFoldsShortSums) ? RepeatOrder::LaneByLane : RepeatOrder::Tree;
}

/// Adds the other repeats to the first.
void fold_repeats(const ReduceAll& i, std::byte* elements, int64_t repeats) {
  const int64_t width = repeat_elements(i.dtype);
  for (int64_t repeat = 1; repeat < repeats; ++repeat) {
    simd::elementwise(VectorOp::Add, i.dtype, elements, elements, elements + repeat * kRepeatBytes, {}, 0, width);
    if (i.saturates) saturate(i.dtype, elements, width);
  }
}

/// Each repeat saturates by itself, and then their results are combined.
Bits reduce_all_saturating(ReduceOp op, std::vector<std::byte> elements, int64_t repeats, RepeatOrder order) {
  reduce_saturating(op, elements.data(), repeats, repeat_elements(Dtype::F16));
  if (order == RepeatOrder::Sequence) {
    for (int64_t repeat = 1; repeat < repeats; ++repeat) {
      std::memmove(&elements[2], &elements[2 * repeat], 2);
      reduce_saturating(op, elements.data(), 1, 2);
    }
  } else {
    const auto padded = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(repeats)));
    simd::fill(Dtype::F16, &elements[2 * repeats], identity(op, Dtype::F16), padded - repeats);
    reduce_saturating(op, elements.data(), 1, padded);
  }
  return read_element(Dtype::F16, elements.data());
}

}  // namespace

void reduce_saturating(ReduceOp op, std::byte* elements, int64_t groups, int64_t size) {
  for (; size > 1; size /= 2) {
    simd::reduce_rows(op, Dtype::F16, elements, elements, groups * size / 2, 2, 2, simd::SumOrder::Tree);
    if (op == ReduceOp::Sum) saturate(Dtype::F16, elements, groups * size / 2);
  }
  saturate(Dtype::F16, elements, groups);
}

[[gnu::noinline]] static Bits execute(const ReduceLanes& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneGroups groups(i);
  ExtremeRepeat extreme;
  for_each_repeat(grid, on, {}, {&i.src, i.dtype}, {}, [&](const Span& span) {
    std::byte lanes[kRepeatBytes];
    std::byte results[kRepeatBytes / 2];
    load_repeat(grid, i.op, i.dtype, span, lanes);
    reduce_groups(i, groups, lanes, results);
    const Bits value = read_element(i.dtype, results);
    if (i.op != ReduceOp::Sum && i.group == ReduceLanes::Group::Repeat) extreme.offer(i, value, lanes, span.first);
    std::byte* to = on[i.dst] + span.first / grid.width() * i.dst_repeat_stride * groups.repeat_bytes();
    if (i.result != ReduceLanes::Result::Value) {
      if (i.saturates) saturate(i.dtype, lanes, grid.width());
      return store_with_index(i, to, value, find_lane(grid, i.dtype, lanes, span.first, span.count, value));
    }
    const auto store = [&](int64_t first, int64_t end) {
      const int64_t skipped = first * groups.result_bytes;
      std::memcpy(to + skipped, results + skipped, (end - first) * groups.result_bytes);
    };
    if (has(on.core.arch(), cap::kReductionWritesEveryGroup)) return store(0, groups.per_repeat);
    grid.for_each_run([&](const LaneGrid::Run& run) {
      if (!grid.is_counted() || run.end == span.count) store(run.begin / groups.lanes, ceil_div(run.end, groups.lanes));
    });
  });
  return extreme.value_and_index(grid, i.dtype);
}

[[gnu::noinline]] static void execute(const ReduceAll& i, Context on) {
  const Lanes lanes = lanes_of(i);
  const LaneGrid grid(lanes, i.dtype);
  const VectorOperand source = source_of(i);
  const RepeatOrder order = repeat_order(i, grid, on.core.arch());
  const bool saturates = i.saturates && i.dtype == Dtype::F16;
  const std::byte* elements = on[i.src];
  int64_t count = i.count, repeats = grid.repeats();
  // Every case but the usual one works on a dense copy in whole repeats.
  std::vector<std::byte> copy;
  if (!grid.is_counted() || !grid.is_dense(source, i.dtype) || saturates || order == RepeatOrder::LaneByLane) {
    copy.resize(repeats * kRepeatBytes);
    for_each_repeat(grid, on, {}, {&source, i.dtype}, {}, [&](const Span& span) {
      load_repeat(grid, i.op, i.dtype, span, copy.data() + bytes_of(span.first, i.dtype));
    });
    if (order == RepeatOrder::LaneByLane) fold_repeats(i, copy.data(), std::exchange(repeats, 1));
    elements = copy.data();
    count = repeats * grid.width();
  }
  Bits value = 0;
  if (saturates) {
    value = reduce_all_saturating(i.op, copy, repeats, order);
    saturate(i.dtype, copy.data(), count);
  } else {
    simd::reduce_rows(i.op, i.dtype, &value, elements, 1, count, count,
                      order == RepeatOrder::Sequence ? simd::SumOrder::TreePerRepeat : simd::SumOrder::Tree);
  }
  const int64_t width = byte_width(i.dtype);
  if (i.with_index) {
    const int64_t index = find_lane(grid, i.dtype, elements, 0, count, wrap(i.dtype, value));
    if (width == 2) FieldChecker::number("the index of the result", index, 0, kMax16);
    std::memcpy(on[i.dst] + width, &index, width);
  }
  std::memcpy(on[i.dst], &value, width);
}

template Bits Core::issue(const ReduceLanes&, const SourceLocation&);
template void Core::issue(const ReduceAll&, const SourceLocation&);

}  // namespace ascsim
