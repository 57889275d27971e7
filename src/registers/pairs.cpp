// A call on a pair joins the words into two registers of whole elements, and works on each of those.

#include "registers/calls.h"
#include "registers/planes.h"

namespace ascsim::registers {
namespace {

constexpr int kWord = 4, kLong = 8, kLongs = kBytes / kLong;

struct Joined {
  Joined() = default;
  Joined(const Pair& words, Here here) { interleave(kWord, halves[0], halves[1], words[0], words[1], here); }

  Register& operator[](int half) { return halves[half]; }
  void split(Pair& words, Here here) const { deinterleave(kWord, words[0], words[1], halves[0], halves[1], here); }

  Register halves[2];
};

Mask half_of(const Mask& mask, int half, Here here) {
  Mask wide;
  unpack(half, wide, mask, here);
  return wide;
}

template <class Byte>
Byte* in_half(Byte* pointer, int half) {
  return pointer + half * kBytes;
}

Indexing in_half(Indexing how, int half) {
  how.first_index = static_cast<uint8_t>(half * kLongs);
  return how;
}

}  // namespace

void compute(Operation op, Pair& dst, const Pair& a, const Pair& b, const Mask& mask, Here here) noexcept {
  Joined result(dst, here), x(a, here), y(b, here);
  for (int half = 0; half < 2; ++half)
    compute(op, result[half], x[half], &a == &b ? x[half] : y[half], half_of(mask, half, here), here);
  result.split(dst, here);
}

void compute(Operation op, Pair& dst, const Pair& a, Bits scalar, const Mask& mask, Here here) noexcept {
  Joined result(dst, here), x(a, here);
  for (int half = 0; half < 2; ++half) compute(op, result[half], x[half], scalar, half_of(mask, half, here), here);
  result.split(dst, here);
}

void compare(CompareOp op, Dtype dtype, Mask& dst, const Pair& a, const Pair* b, Bits scalar, const Mask& mask,
             Here here) noexcept {
  Joined x(a, here), y(b != nullptr ? *b : a, here);
  Mask results[2], unused;
  for (int half = 0; half < 2; ++half)
    compare(op, dtype, results[half], x[half], b != nullptr ? &y[half] : nullptr, scalar, half_of(mask, half, here),
            here);
  deinterleave(kWord, dst, unused, results[0], results[1], here);
}

void count_up(Dtype dtype, Pair& dst, Bits first, bool is_reversed, Here here) noexcept {
  Joined result;
  count_up(dtype, result[is_reversed ? 1 : 0], first, is_reversed, here);
  count_up(dtype, result[is_reversed ? 0 : 1], static_cast<Bits>(static_cast<uint64_t>(first) + kLongs), is_reversed,
           here);
  result.split(dst, here);
}

void convert(Conversion how, Pair& dst, const Register& src, const Mask& mask, Here here) noexcept {
  Joined result;
  how.layout = 0;
  for (int half = 0; half < 2; ++half) {
    unpack(kWord, false, half, result[half], src, here);
    convert(how, result[half], result[half], half_of(mask, half, here), here);
  }
  result.split(dst, here);
}

void convert(Conversion how, Register& dst, const Pair& src, const Mask& mask, Here here) noexcept {
  Joined x(src, here);
  how.layout = 0;
  for (int half = 0; half < 2; ++half) convert(how, x[half], x[half], half_of(mask, half, here), here);
  Register unused;
  deinterleave(kWord, dst, unused, x[0], x[1], here);
}

void reduce(ReduceOp op, Dtype dtype, Pair& dst, const Pair& src, const Mask& mask, Here here) noexcept {
  Joined x(src, here);
  const Mask first = half_of(mask, 0, here), second = half_of(mask, 1, here), every(MaskPattern::ALL, kLong);
  reduce(op, dtype, x[0], x[0], first, here);
  reduce(op, dtype, x[1], x[1], second, here);
  const Bits low = element(x[0].bytes, kLong, 0), high = element(x[1].bytes, kLong, 0);
  const bool is_less = dtype == Dtype::I64 ? high < low : static_cast<uint64_t>(high) < static_cast<uint64_t>(low);
  const bool second_wins =
      end_of(active_bytes(second.bits, kLong)) > 0 &&
      (end_of(active_bytes(first.bits, kLong)) == 0 || (high != low && is_less == (op == ReduceOp::Min)));
  const Bits index = second_wins ? element(x[1].bytes, kLong, 1) + kLongs : element(x[0].bytes, kLong, 1);
  const VectorOp join = op == ReduceOp::Sum ? VectorOp::Add : op == ReduceOp::Max ? VectorOp::Max : VectorOp::Min;
  compute({join, dtype, kLongs, kLong}, x[0], x[0], x[1], every, here);
  if (op != ReduceOp::Sum) set_element(x[0].bytes, kLong, 1, index);
  fill(kLong, x[1], 0, nullptr, false, here);
  x.split(dst, here);
}

void load(Pair& dst, const void* src, Here here) noexcept { load_deinterleaved(kWord, dst[0], dst[1], src, here); }

void store(int width, void* dst, const Pair& src, const Mask& mask, Here here) noexcept {
  Joined x(src, here);
  for (int half = 0; half < 2; ++half)
    store(width, in_half(static_cast<uint8_t*>(dst), half), x[half], half_of(mask, half, here), here);
}

void gather(Indexing how, Pair& dst, const void* base, const Register& indices, const Mask& mask, Here here) noexcept {
  Joined result;
  for (int half = 0; half < 2; ++half)
    gather(in_half(how, half), result[half], base, indices, half_of(mask, half, here), here);
  result.split(dst, here);
}

void scatter(Indexing how, void* base, const Pair& src, const Register& indices, const Mask& mask, Here here) noexcept {
  Joined x(src, here);
  for (int half = 0; half < 2; ++half)
    scatter(in_half(how, half), base, x[half], indices, half_of(mask, half, here), here);
}

void load_unaligned(int width, Pair& dst, Unaligned& state, const void* src, int64_t step, Here here) noexcept {
  Joined result;
  load_unaligned(width, result[0], state, src, kBytes, here);
  load_unaligned(width, result[1], state, in_half(static_cast<const uint8_t*>(src), 1), step - kBytes, here);
  result.split(dst, here);
}

void store_unaligned(int width, void* dst, const Pair& src, Unaligned& state, int64_t bytes, Here here) noexcept {
  Joined x(src, here);
  store_unaligned(width, dst, x[0], state, std::min<int64_t>(bytes, kBytes), here);
  if (bytes > kBytes) store_unaligned(width, in_half(static_cast<uint8_t*>(dst), 1), x[1], state, bytes - kBytes, here);
}

}  // namespace ascsim::registers
