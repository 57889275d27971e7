#include "machine/execute/lanes.h"
#include "machine/issue.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

/// The elements that go through the temporaries at a time.
constexpr int64_t kStepElements = 512;
using Temporary = std::array<std::byte, 8 * kStepElements>;

simd::Subnormals subnormals_of(const Elementwise& i, Arch arch) {
  return has(arch, cap::kFlushesSubnormals) && !i.keeps_subnormals ? simd::Subnormals::Flush : simd::Subnormals::Keep;
}

bool rounds_product(const Elementwise& i, Arch arch) {
  return info(i.op).reads_dst && is_float(i.dtype) && !has(arch, cap::kFusedMultiplyAdd);
}

bool saturates_integers(const Elementwise& i) {
  using enum VectorOp;
  const bool can_overflow = i.op == Add || i.op == Sub || i.op == Mul || i.op == AddRelu || i.op == SubRelu;
  return i.saturates_integers && can_overflow && !is_float(i.dtype);
}

void apply(const Elementwise& i, const Span& span, Arch arch) {
  const std::byte* b = i.scalar_side == ScalarSide::Left ? span.a : span.b;
  simd::elementwise(i.op, i.dtype, span.out, span.a, b, i.scalar_side, i.scalar, span.count, subnormals_of(i, arch));
}

void multiply_then_add(const Elementwise& i, const Span& span) {
  Temporary product;
  const bool adds_dst = i.op == VectorOp::MulAddDst;
  simd::elementwise(VectorOp::Mul, i.dtype, product.data(), span.a, adds_dst ? span.b : span.out, i.scalar_side,
                    i.scalar, span.count);
  if (i.saturates) saturate(i.dtype, product.data(), span.count);
  simd::elementwise(i.op == VectorOp::MulAddRelu ? VectorOp::AddRelu : VectorOp::Add, i.dtype, span.out, product.data(),
                    adds_dst ? span.out : span.b, ScalarSide::None, 0, span.count);
}

/// Adds the last bit that the shift drops.
void shift_and_round(const Elementwise& i, const Span& span) {
  Temporary dropped;
  simd::elementwise(i.op, i.dtype, dropped.data(), span.a, nullptr, ScalarSide::Right, i.scalar - 1, span.count);
  simd::elementwise(VectorOp::And, i.dtype, dropped.data(), dropped.data(), nullptr, ScalarSide::Right, 1, span.count);
  simd::elementwise(i.op, i.dtype, span.out, span.a, nullptr, ScalarSide::Right, i.scalar, span.count);
  simd::elementwise(VectorOp::Add, i.dtype, span.out, span.out, dropped.data(), ScalarSide::None, 0, span.count);
}

void apply_saturating(const Elementwise& i, const Span& span) {
  using enum VectorOp;
  using Wide = __int128;
  const int64_t width = byte_width(i.dtype);
  const Wide highest = (Wide{1} << (bit_width(i.dtype) - (is_unsigned(i.dtype) ? 0 : 1))) - 1;
  const Wide lowest = is_unsigned(i.dtype) || i.op == AddRelu || i.op == SubRelu ? 0 : -highest - 1;
  const auto operand = [&](const std::byte* tensor, int64_t lane) {
    const Bits bits = tensor != nullptr ? read_element(i.dtype, tensor + lane * width) : wrap(i.dtype, i.scalar);
    return is_unsigned(i.dtype) ? Wide{static_cast<uint64_t>(bits)} : Wide{bits};
  };
  for (int64_t lane = 0; lane < span.count; ++lane) {
    Wide a = operand(span.a, lane), b = operand(span.b, lane);
    if (i.scalar_side == ScalarSide::Left) std::swap(a, b);
    // Only the product of two uint64s can exceed 127 bits.
    const bool is_huge = i.op == Mul && is_unsigned(i.dtype) && a != 0 && b > highest / a;
    const Wide exact = is_huge ? highest : i.op == Mul ? a * b : i.op == Add || i.op == AddRelu ? a + b : a - b;
    const auto result = static_cast<uint64_t>(std::clamp(exact, lowest, highest));
    std::memcpy(span.out + lane * width, &result, width);
  }
}

/// `span` has at most `kStepElements`.
void apply_in_steps(const Elementwise& i, Span span, Arch arch) {
  Temporary wide[2];
  if (i.widens_sources) {
    const auto widen = [&](const std::byte* source, Temporary& to) {
      simd::convert(Dtype::F32, to.data(), Dtype::F16, source, Rounding::NearestEven, span.count);
      return to.data();
    };
    span.a = widen(span.a, wide[0]);
    if (span.b != nullptr) span.b = widen(span.b, wide[1]);
  }
  if (rounds_product(i, arch)) {
    multiply_then_add(i, span);
  } else if (saturates_integers(i)) {
    apply_saturating(i, span);
  } else if (i.rounds_shift && i.op == VectorOp::ShiftRight && !is_unsigned(i.dtype) && i.scalar > 0) {
    shift_and_round(i, span);
  } else {
    apply(i, span, arch);
  }
  if (i.saturates && i.dtype == Dtype::F16 && i.op != VectorOp::Not) saturate(i.dtype, span.out, span.count);
}

/// The forms that take more than one SIMD routine.
[[gnu::noinline]] void execute_in_steps(Elementwise i, Context on) {
  if (i.scalar_is_in_ub) i.scalar = read_element(i.dtype, on[i.src1.address]);
  const Stream second{has_two_tensors(i) ? &i.src1 : nullptr, source_dtype(i)};
  const auto compute = [&](const Span& span) {
    for (int64_t done = 0; done < span.count; done += kStepElements) {
      const int64_t skipped = bytes_of(done, source_dtype(i));
      apply_in_steps(i,
                     {span.out + bytes_of(done, i.dtype), span.a + skipped,
                      span.b != nullptr ? span.b + skipped : nullptr, 0, std::min(span.count - done, kStepElements)},
                     on.core.arch());
    }
  };
  for_each_span({i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {&i.src0, source_dtype(i)}, second, compute,
                info(i.op).reads_dst);
}

/// An operand that repeats one block of equal elements is a scalar. Returns false, with nothing done, if there is none.
[[gnu::noinline]] bool execute_with_block(const Elementwise& i, Context on) {
  const bool is_left = i.src0.block_stride == 0;
  const VectorOperand &block = is_left ? i.src0 : i.src1, &other = is_left ? i.src1 : i.src0;
  const LaneGrid grid(i.lanes, i.dtype);
  const int64_t count = grid.prefix(), width = byte_width(i.dtype);
  if (!has_two_tensors(i) || info(i.op).is_library || block.repeat_stride != 0 || count * width < kBlockBytes) {
    return false;
  }
  const std::byte* const first = on[block.address];
  std::byte* const out = on[i.dst.address];
  if (!grid.is_dense(other, i.dtype) || !grid.is_dense(i.dst, i.dtype)) return false;
  if ((out <= first && first < out + count * width) || std::memcmp(first, first + width, kBlockBytes - width) != 0) {
    return false;
  }
  simd::elementwise(i.op, i.dtype, out, on[other.address], on[other.address],
                    is_left ? ScalarSide::Left : ScalarSide::Right, read_element(i.dtype, first), count,
                    subnormals_of(i, on.core.arch()));
  return true;
}

}  // namespace

void compute_span(const Elementwise& i, const Span& span, Arch arch) { apply_in_steps(i, span, arch); }

static void execute(const Elementwise& i, Context on) {
  const Arch arch = on.core.arch();
  if (i.widens_sources || i.rounds_shift || i.saturates || i.saturates_integers || i.scalar_is_in_ub ||
      rounds_product(i, arch)) [[unlikely]] {
    return execute_in_steps(i, on);
  }
  if ((i.src0.block_stride == 0 || i.src1.block_stride == 0) && execute_with_block(i, on)) return;
  const Stream second{has_two_tensors(i) ? &i.src1 : nullptr, i.dtype};
  for_each_span(
      {i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {&i.src0, i.dtype}, second,
      [&](const Span& span) { apply(i, span, arch); }, info(i.op).reads_dst);
}

template void Core::issue(const Elementwise&, const SourceLocation&);

}  // namespace ascsim
