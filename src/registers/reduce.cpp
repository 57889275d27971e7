#include <algorithm>
#include <cmath>
#include <limits>

#include "machine/execute/lanes.h"
#include "registers/calls.h"
#include "registers/unit.h"
#include "simd/simd.h"

namespace ascsim::registers {
namespace {

Dtype result_dtype(ReduceOp op, Dtype dtype) {
  return op != ReduceOp::Sum ? dtype : dtype == Dtype::I16 ? Dtype::I32 : dtype == Dtype::U16 ? Dtype::U32 : dtype;
}

/// Control bit 48 acts only on float16.
bool saturates(Dtype dtype, const Register& src) { return dtype == Dtype::F16 && src.unit->state.modes.saturates; }

void saturate_halves(Plane& values, int count) {
  saturate(Dtype::F16, reinterpret_cast<std::byte*>(values.data()), count);
}

/// Puts one result for each group at the start of `out`. An inactive element counts as the identity.
void reduce_into(Plane& out, ReduceOp op, Dtype dtype, int group_bytes, const Register& src, const Mask& mask) {
  const auto width = static_cast<int>(byte_width(dtype));
  const int lanes = kBytes / width, columns = group_bytes / width;
  const uint8_t* in = src.bytes;
  Plane filled, wide[2];
  if (!is_full(mask, width)) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    const double identity = op == ReduceOp::Sum ? 0 : op == ReduceOp::Max ? -kInfinity : kInfinity;
    simd::fill(dtype, filled.data(), from_double(dtype, identity), lanes);
    blend(filled.data(), active_bytes(mask.bits, width), in, filled.data());
    in = filled.data();
  }
  const Dtype result = result_dtype(op, dtype);
  if (result != dtype) {
    simd::convert(result, wide, dtype, in, Rounding::NearestEven, lanes);
    in = reinterpret_cast<const uint8_t*>(wide);
  }
  if (op == ReduceOp::Sum && saturates(dtype, src)) {
    Plane sums;
    copy_plane(sums.data(), in);
    reduce_saturating(op, reinterpret_cast<std::byte*>(sums.data()), lanes / columns, columns);
    std::copy_n(sums.data(), lanes / columns * width, out.data());
    return;
  }
  simd::reduce_rows(op, result, out.data(), in, lanes / columns, columns, columns, simd::SumOrder::Tree);
}

/// `result_bytes` of the destination come from each group.
void mark_groups(Tracker& tracker, int width, int group_bytes, int result_bytes, Register& dst, const Register& src,
                 const Mask& mask, Here here) {
  NewMarks lanes(tracker, here), marks(tracker, here);
  lanes.join(src.marks, active_bytes(mask.bits, width));
  lanes.join_mask(mask, width);
  const Marks& used = lanes.finish();
  const int groups = kBytes / group_bytes;
  groups == 1 ? marks.consume(used) : marks.follow(used, {}, {0, groups * result_bytes});
  for (int group = 0; group < groups && !is_defined(used); ++group) {
    const uint8_t* const first = used.taints + static_cast<ptrdiff_t>(group) * group_bytes;
    marks.taint({group * result_bytes, (group + 1) * result_bytes}, *std::max_element(first, first + group_bytes));
  }
  marks.assign_to(dst.marks);
}

}  // namespace

void reduce(ReduceOp op, Dtype dtype, Register& dst, const Register& src, const Mask& mask, Here here) noexcept {
  const auto width = static_cast<int>(byte_width(dtype));
  if (Tracker* tracker = dst.unit->step(RegionOp::Reduce, here)) {
    const auto bytes = op == ReduceOp::Sum ? static_cast<int>(byte_width(result_dtype(op, dtype))) : 2 * width;
    mark_groups(*tracker, width, kBytes, bytes, dst, src, mask, here);
  }
  Plane result{};
  reduce_into(result, op, dtype, kBytes, src, mask);
  if (op != ReduceOp::Sum) {
    const Bits extreme = element(result.data(), width, 0);
    const auto is_nan = [&](Bits bits) { return is_float(dtype) && std::isnan(to_double(dtype, bits)); };
    const bool finds_nan = is_nan(extreme);
    for (int lane = 0; lane < kBytes / width; ++lane) {
      const Bits value = element(src.bytes, width, lane);
      if (!(finds_nan ? is_nan(value) : value == extreme) || !is_set(mask.bits, lane * width)) continue;
      set_element(result.data(), width, 1, lane);
      break;
    }
  }
  if (saturates(dtype, src)) saturate_halves(result, 1);
  copy_plane(dst.bytes, result.data());
}

void reduce_groups(ReduceOp op, Dtype dtype, int group_bytes, Register& dst, const Register& src, const Mask& mask,
                   Here here) noexcept {
  if (Tracker* tracker = dst.unit->step(RegionOp::Reduce, here)) {
    mark_groups(*tracker, static_cast<int>(byte_width(dtype)), group_bytes,
                static_cast<int>(byte_width(result_dtype(op, dtype))), dst, src, mask, here);
  }
  Plane result{};
  reduce_into(result, op, dtype, group_bytes, src, mask);
  if (saturates(dtype, src)) saturate_halves(result, kBytes / group_bytes);
  copy_plane(dst.bytes, result.data());
}

void histogram(int first, bool accumulates, Register& dst, const Register& src, const Mask& mask, Here here) noexcept {
  if (Tracker* tracker = dst.unit->step(RegionOp::Reduce, here)) {
    NewMarks marks(*tracker, here);
    marks.join(dst.marks);
    marks.consume(src.marks, {0, end_of(mask.bits)});
    marks.consume(mask.marks);
    marks.taint({}, std::max(marks.worst(src.marks, mask.bits), marks.worst(mask.marks, kEveryBit)));
    marks.assign_to(dst.marks);
  }
  std::array<int, 256> counts{};
  for (int lane = 0; lane < kBytes; ++lane) counts[src.bytes[lane]] += is_set(mask.bits, lane) ? 1 : 0;
  for (size_t value = 1; accumulates && value < counts.size(); ++value) counts[value] += counts[value - 1];
  for (int bin = 0; bin < kBytes / 2; ++bin)
    set_element(dst.bytes, 2, bin, element(dst.bytes, 2, bin) + counts[first + bin]);
}

}  // namespace ascsim::registers
