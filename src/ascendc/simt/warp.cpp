#include "ascendc/simt/warp.h"

#include <cmath>

namespace ascsim::ascendc::simt {
namespace {

uint64_t low_bits(Dtype dtype, uint64_t value) { return value & ~uint64_t{0} >> (64 - bit_width(dtype)); }

bool is_less(Dtype dtype, uint64_t a, uint64_t b) {
  return is_unsigned(dtype) ? a < b : wrap(dtype, static_cast<Bits>(a)) < wrap(dtype, static_cast<Bits>(b));
}

uint64_t updated_float(AtomicOp op, Dtype dtype, uint64_t old, uint64_t value) {
  const double a = to_double(dtype, static_cast<Bits>(old)), b = to_double(dtype, static_cast<Bits>(value));
  if (op == AtomicOp::Add || op == AtomicOp::Sub) return from_double(dtype, op == AtomicOp::Add ? a + b : a - b);
  return std::isnan(a) || (op == AtomicOp::Max ? b > a : b < a) ? value : old;
}

}  // namespace

uint64_t updated(AtomicOp op, Dtype dtype, uint64_t old, uint64_t value) {
  using enum AtomicOp;
  if (op == Exchange || op == CompareExchange) return value;
  if (is_float(dtype)) return updated_float(op, dtype, old, value);
  switch (op) {
    case Add:
      return low_bits(dtype, old + value);
    case Sub:
      return low_bits(dtype, old - value);
    case Max:
      return is_less(dtype, old, value) ? value : old;
    case Min:
      return is_less(dtype, value, old) ? value : old;
    case Increment:
      return old >= value ? 0 : old + 1;
    case Decrement:
      return old == 0 || old > value ? value : old - 1;
    case And:
      return old & value;
    case Or:
      return old | value;
    default:
      return old ^ value;
  }
}

uint64_t combine(WarpOp op, Dtype dtype, LaneValues values, uint32_t lanes) {
  if (op == WarpOp::Ballot) {
    uint32_t votes = 0;
    for (int lane = 0; lane < kWarpSize; ++lane) votes |= values[lane] != 0 ? uint32_t{1} << lane : 0;
    return votes & lanes;
  }
  // As the vendor's page says, neighbours are combined first.
  const AtomicOp step = op == WarpOp::Add ? AtomicOp::Add : op == WarpOp::Max ? AtomicOp::Max : AtomicOp::Min;
  for (int width = 1; width < kWarpSize; width *= 2) {
    for (int left = 0; left < kWarpSize; left += 2 * width) {
      if ((lanes >> (left + width) & 1) == 0) continue;
      const uint64_t right = values[left + width];
      values[left] = (lanes >> left & 1) != 0 ? updated(step, dtype, values[left], right) : right;
      lanes |= uint32_t{1} << left;
    }
  }
  return values[0];
}

}  // namespace ascsim::ascendc::simt
