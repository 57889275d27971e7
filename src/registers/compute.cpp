#include "isa/vector/elementwise.h"
#include "machine/execute/lanes.h"
#include "registers/calls.h"
#include "registers/unit.h"
#include "simd/simd.h"

namespace ascsim::registers {
namespace {

using Form = Operation::Form;

simd::Subnormals subnormals_of(Operation op) {
  return op.keeps_subnormals ? simd::Subnormals::Keep : simd::Subnormals::Flush;
}

/// With a null `b`, the second operand is the scalar.
void apply(VectorOp function, Operation op, void* out, const void* a, const void* b, Bits scalar) {
  simd::elementwise(function, op.dtype, out, a, b, b == nullptr ? ScalarSide::Right : ScalarSide::None, scalar,
                    op.lanes, subnormals_of(op));
}

bool takes_halves(Operation op) { return op.form == Form::EvenHalvesThenExp || op.form == Form::OddHalvesThenExp; }

/// `out` starts as the destination.
void evaluate(const Unit& unit, Operation op, uint8_t* out, const uint8_t* a, const uint8_t* b, Bits scalar) {
  const ascendc::Modes& modes = unit.state.modes;
  const auto run = [&](VectorOp function, uint8_t* to, const uint8_t* first, const uint8_t* second, Bits number = 0) {
    if (!modes.saturates && !modes.integers_saturate) return apply(function, op, to, first, second, number);
    const isa::Elementwise step{.op = function,
                                .dtype = op.dtype,
                                .scalar_side = second == nullptr ? ScalarSide::Right : ScalarSide::None,
                                .scalar = number,
                                .saturates = modes.saturates,
                                .saturates_integers = modes.integers_saturate,
                                .keeps_subnormals = op.keeps_subnormals};
    compute_span(step,
                 {reinterpret_cast<std::byte*>(to), reinterpret_cast<const std::byte*>(first),
                  reinterpret_cast<const std::byte*>(second), 0, op.lanes},
                 unit.state.core.arch());
  };
  Plane first, second;
  if (takes_halves(op)) {
    const auto widen = [&](Plane& wide, const uint8_t* halves) {
      Plane taken;
      take(taken.data(), halves, 2, 4, op.form == Form::OddHalvesThenExp ? 1 : 0);
      simd::convert(Dtype::F32, wide.data(), Dtype::F16, taken.data(), Rounding::NearestEven, op.lanes);
      return wide.data();
    };
    a = widen(first, a);
    b = widen(second, b);
  }
  if (op.form != Form::Composed) {
    run(op.op, out, a, b, scalar);
    if (op.form != Form::Plain) run(op.form == Form::ThenAbs ? VectorOp::Abs : VectorOp::Exp, out, out, out);
  } else if (op.op == VectorOp::MulAddDst) {
    run(VectorOp::Mul, first.data(), a, b, scalar);
    run(VectorOp::Add, out, out, first.data());
  } else {
    // A logarithm to another base. A division by 1 flushes its subnormal operands.
    run(VectorOp::Div, first.data(), a, nullptr, from_double(op.dtype, 1));
    run(op.op, out, first.data(), first.data());
  }
}

bool is_bitwise(VectorOp op) {
  return op == VectorOp::And || op == VectorOp::Or || op == VectorOp::Xor || op == VectorOp::Not;
}

/// The bytes of `other` that leave the result of a bitwise operation open: a defined 0 decides an AND by itself.
MaskBits undecided_bytes(VectorOp op, const Register& other, MaskBits active) {
  if ((op != VectorOp::And && op != VectorOp::Or) || !is_defined(other.marks)) return active;
  MaskBits open{};
  for (int byte = 0; byte < kBytes; ++byte) {
    if (is_set(active, byte) && other.bytes[byte] != (op == VectorOp::And ? 0 : 0xff)) set_bit(open, byte);
  }
  return open;
}

void mark_result(Tracker& tracker, Operation op, Register& dst, const Register& a, const Register* b, const Mask& mask,
                 const MaskBits& active, Here here) {
  NewMarks marks(tracker, here);
  const int shift = op.form == Form::OddHalvesThenExp ? 2 : 0;
  MaskBits read = active;
  if (takes_halves(op)) {
    for (uint64_t& word : read.words) word &= uint64_t{0x3333333333333333} << shift;
  }
  // Kernels clear integers with x - x or x ^ x.
  const bool gives_zeros = b == &a && !is_float(op.dtype) && (op.op == VectorOp::Sub || op.op == VectorOp::Xor);
  if (!gives_zeros) {
    marks.join(a.marks, b == nullptr || is_defined(a.marks) ? read : undecided_bytes(op.op, *b, read));
    if (b != nullptr && b != &a) marks.join(b->marks, is_defined(b->marks) ? read : undecided_bytes(op.op, a, read));
  }
  if (info(op.op).reads_dst) marks.join(dst.marks, active);
  if (!is_bitwise(op.op)) marks.spread_over(op.width);
  if (op.op == VectorOp::Div && !is_float(op.dtype) && b != nullptr) {
    const uint8_t* const of_divisor = marks.taints_of(b->marks);
    for (int first = 0; first < kBytes; first += op.width) {
      if (!is_set(active, first) || of_divisor[first] != 0 || element(b->bytes + first, op.width, 0) != 0) continue;
      marks.taint({first, first + op.width},
                  tracker.watcher().new_taint("division-by-zero", here, "Div divides an integer by zero"));
    }
  }
  marks.join_mask(mask, op.width, shift);
  if (op.merges) marks.join(dst.marks, ~active);
  marks.assign_to(dst.marks);
}

[[gnu::noinline]] void compute_in_steps(Operation op, Register& dst, const Register& a, const Register* b, Bits scalar,
                                        const Mask& mask, const Here& here) {
  Unit& unit = *dst.unit;
  const MaskBits active = active_bytes(mask.bits, op.width, op.form == Form::OddHalvesThenExp ? 2 : 0);
  if (!unit.is_plain) {
    const bool is_slow = info(op.op).has(VectorTrait::Slow) || op.op == VectorOp::Log2 || op.op == VectorOp::Log10 ||
                         op.form == Form::ThenExp || takes_halves(op);
    Tracker* const tracker =
        unit.step(is_slow ? RegionOp::Slow : RegionOp::Simple, here, is_slow && op.width == 2 ? 2 : 1);
    if (tracker != nullptr) mark_result(*tracker, op, dst, a, b, mask, active, here);
  }
  const uint8_t* const second = b != nullptr ? b->bytes : nullptr;
  if (is_full(mask, takes_halves(op) ? 2 : op.width)) return evaluate(unit, op, dst.bytes, a.bytes, second, scalar);
  Plane result;
  if (info(op.op).reads_dst) copy_plane(result.data(), dst.bytes);
  evaluate(unit, op, result.data(), a.bytes, second, scalar);
  blend(dst.bytes, active, result.data(), op.merges ? dst.bytes : nullptr);
}

/// The marks of a result whose elements each come from the same elements of its sources.
NewMarks marks_of_lanes(Tracker& tracker, int width, const Register& a, const Register* b, const Mask& mask,
                        const Here& here) {
  NewMarks marks(tracker, here);
  const MaskBits active = active_bytes(mask.bits, width);
  marks.join(a.marks, active);
  if (b != nullptr) marks.join(b->marks, active);
  marks.spread_over(width);
  marks.join_mask(mask, width);
  return marks;
}

bool is_whole_and_plain(Operation op, const Register& dst, const Mask& mask) {
  return dst.unit->is_plain && is_full(mask, op.width);
}

/// Null unless one of the register kernels does all that the call has to do.
[[gnu::always_inline]] inline simd::RegisterKernels::Kernel kernel_for(Operation op, const Register& dst,
                                                                       const Mask& mask) {
  if (!is_whole_and_plain(op, dst, mask) || op.keeps_subnormals) return nullptr;
  const simd::RegisterKernels& kernels = dst.unit->kernels;
  const auto dtype = static_cast<size_t>(op.dtype);
  if (op.form == Form::Plain) return kernels.by_op[static_cast<size_t>(op.op)][dtype];
  return op.form == Form::ThenExp && op.op == VectorOp::Sub ? kernels.sub_then_exp[dtype] : nullptr;
}

// These are out of line, so that a call that has a kernel needs no stack frame.

[[gnu::noinline]] void compute_without_kernel(Operation op, Register& dst, const Register& a, const Register& b,
                                              const Mask& mask, const char* file, int32_t line) noexcept {
  if (is_whole_and_plain(op, dst, mask) && op.form == Form::Plain)
    return apply(op.op, op, dst.bytes, a.bytes, b.bytes, 0);
  compute_in_steps(op, dst, a, &b, 0, mask, {{}, file, line});
}

[[gnu::noinline]] void compute_without_kernel(Operation op, Register& dst, const Register& a, Bits scalar,
                                              const Mask& mask, const char* file, int32_t line) noexcept {
  if (is_whole_and_plain(op, dst, mask) && op.form == Form::Plain)
    return apply(op.op, op, dst.bytes, a.bytes, nullptr, scalar);
  compute_in_steps(op, dst, a, nullptr, scalar, mask, {{}, file, line});
}

}  // namespace

void compute(Operation op, Register& dst, const Register& a, const Register& b, const Mask& mask, const char* file,
             int32_t line) noexcept {
  if (const auto run = kernel_for(op, dst, mask)) return run(dst.bytes, a.bytes, b.bytes, 0);
  compute_without_kernel(op, dst, a, b, mask, file, line);
}

void compute(Operation op, Register& dst, const Register& a, Bits scalar, const Mask& mask, const char* file,
             int32_t line) noexcept {
  if (const auto run = op.form == Form::Plain ? kernel_for(op, dst, mask) : nullptr)
    return run(dst.bytes, a.bytes, nullptr, scalar);
  compute_without_kernel(op, dst, a, scalar, mask, file, line);
}

void add_with_carry(bool subtracts, Mask& carry, Register& dst, const Register& a, const Register& b,
                    const Mask* carry_in, const Mask& mask, Here here) noexcept {
  MaskBits carries{};
  Plane sums{};
  for (int lane = 0; lane < kBytes / 4; ++lane) {
    if (!is_set(mask.bits, 4 * lane)) continue;
    const bool adds_one = carry_in != nullptr ? is_set(carry_in->bits, 4 * lane) : subtracts;
    const Bits sum =
        element(a.bytes, 4, lane) + (element(b.bytes, 4, lane) ^ (subtracts ? UINT32_MAX : 0)) + (adds_one ? 1 : 0);
    set_element(sums.data(), 4, lane, sum);
    if (sum >> 32 != 0) set_bit(carries, 4 * lane);
  }
  if (Tracker* tracker = dst.unit->step(RegionOp::Simple, here)) {
    NewMarks marks = marks_of_lanes(*tracker, 4, a, &b, mask, here);
    if (carry_in != nullptr) marks.join_mask(*carry_in, 4);
    marks.assign_to(dst.marks);
    marks.assign_to(carry.marks);
  }
  copy_plane(dst.bytes, sums.data());
  set_bits(carry, carries);
}

void multiply_long(Dtype dtype, Register& low, Register& high, const Register& a, const Register& b, const Mask& mask,
                   Here here) noexcept {
  if (Tracker* tracker = low.unit->step(RegionOp::Simple, here, 2)) {
    NewMarks marks = marks_of_lanes(*tracker, 4, a, &b, mask, here);
    marks.assign_to(low.marks);
    marks.assign_to(high.marks);
  }
  for (int lane = 0; lane < kBytes / 4; ++lane) {
    const auto factor = [&](const Register& of) {
      return static_cast<uint64_t>(wrap(dtype, element(of.bytes, 4, lane)));
    };
    const uint64_t product = is_set(mask.bits, 4 * lane) ? factor(a) * factor(b) : 0;
    set_element(low.bytes, 4, lane, static_cast<Bits>(product));
    set_element(high.bytes, 4, lane, static_cast<Bits>(product >> 32));
  }
}

void compare(CompareOp op, Dtype dtype, Mask& dst, const Register& a, const Register* b, Bits scalar, const Mask& mask,
             Here here) noexcept {
  const auto width = static_cast<int>(byte_width(dtype));
  if (Tracker* tracker = a.unit->step(RegionOp::Simple, here))
    marks_of_lanes(*tracker, width, a, b, mask, here).assign_to(dst.marks);
  MaskBits bits{};
  simd::compare(op, dtype, reinterpret_cast<uint8_t*>(bits.words), a.bytes, b != nullptr ? b->bytes : nullptr, scalar,
                kBytes / width, op == CompareOp::NotEqual);
  bits = spread_bits(bits, width);
  for (size_t index = 0; index < std::size(bits.words); ++index) bits.words[index] &= mask.bits.words[index];
  set_bits(dst, bits);
}

void count_up(Dtype dtype, Register& dst, Bits first, bool is_reversed, Here here) noexcept {
  if (dst.unit->step(RegionOp::Simple, here) != nullptr) reset(dst.marks, Marks::State::Defined);
  const auto width = static_cast<int>(byte_width(dtype));
  const int lanes = kBytes / width;
  Plane rising;
  simd::iota(dtype, is_reversed ? rising.data() : dst.bytes, first, from_double(dtype, 1), lanes);
  for (int lane = 0; is_reversed && lane < lanes; ++lane)
    set_element(dst.bytes, width, lane, element(rising.data(), width, lanes - 1 - lane));
}

}  // namespace ascsim::registers
