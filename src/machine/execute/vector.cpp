#include "machine/execute/lanes.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

/// The forms of an element-wise call that take more than one pass, one repeat at a time.
[[gnu::noinline]] static void execute_in_passes(const Elementwise& i, Context on) {
  const Stream second{has_two_tensors(i) ? &i.src1 : nullptr, source_dtype(i)};
  const auto compute = [&](const Span& span) {
    std::byte temporaries[2][kRepeatBytes];
    const std::byte* a = span.a;
    const std::byte* b = i.scalar_side == ScalarSide::Left ? span.a : span.b;
    if (i.widens_sources) {
      simd::convert(Dtype::F32, temporaries[0], Dtype::F16, a, Rounding::NearestEven, span.count);
      if (b != nullptr) simd::convert(Dtype::F32, temporaries[1], Dtype::F16, b, Rounding::NearestEven, span.count);
      a = temporaries[0];
      b = temporaries[1];
    }
    const bool rounds = i.rounds_shift && i.op == VectorOp::ShiftRight && !is_unsigned(i.dtype) && i.scalar > 0;
    if (rounds) {
      std::byte* dropped = temporaries[0];
      simd::elementwise(i.op, i.dtype, dropped, a, nullptr, ScalarSide::Right, i.scalar - 1, span.count);
      simd::elementwise(VectorOp::And, i.dtype, dropped, dropped, nullptr, ScalarSide::Right, 1, span.count);
    }
    simd::elementwise(i.op, i.dtype, span.out, a, b, i.scalar_side, i.scalar, span.count);
    if (rounds) simd::elementwise(VectorOp::Add, i.dtype, span.out, span.out, temporaries[0], {}, 0, span.count);
    if (i.saturates) saturate(i.dtype, span.out, span.count);
  };
  for_each_repeat({i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {&i.src0, source_dtype(i)}, second, compute,
                  info(i.op).reads_dst);
}

/// An operand that is one block, read again and again, is a scalar if all its elements are equal. False if none is.
[[gnu::noinline]] static bool execute_with_block(const Elementwise& i, Context on) {
  const bool is_left = i.src0.block_stride == 0;
  const VectorOperand &block = is_left ? i.src0 : i.src1, &other = is_left ? i.src1 : i.src0;
  const LaneGrid grid(i.lanes, i.dtype);
  const int64_t count = grid.prefix(), width = byte_width(i.dtype);
  const std::byte* const first = on[block.address];
  std::byte* const out = on[i.dst.address];
  if (!has_two_tensors(i) || block.repeat_stride != 0 || count * width < kBlockBytes) return false;
  if (!grid.is_dense(other, i.dtype) || !grid.is_dense(i.dst, i.dtype)) return false;
  if ((out <= first && first < out + count * width) || std::memcmp(first, first + width, kBlockBytes - width) != 0) {
    return false;
  }
  Bits scalar = 0;
  std::memcpy(&scalar, first, width);
  simd::elementwise(i.op, i.dtype, out, on[other.address], on[other.address],
                    is_left ? ScalarSide::Left : ScalarSide::Right, scalar, count);
  return true;
}

static void execute(const Elementwise& i, Context on) {
  if (i.widens_sources || i.rounds_shift || i.saturates) [[unlikely]]
    return execute_in_passes(i, on);
  if ((i.src0.block_stride == 0 || i.src1.block_stride == 0) && execute_with_block(i, on)) return;
  const Stream second{has_two_tensors(i) ? &i.src1 : nullptr, i.dtype};
  const auto compute = [&](const Span& span) {
    const std::byte* b = i.scalar_side == ScalarSide::Left ? span.a : span.b;
    simd::elementwise(i.op, i.dtype, span.out, span.a, b, i.scalar_side, i.scalar, span.count);
  };
  for_each_span({i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {&i.src0, i.dtype}, second, compute, info(i.op).reads_dst);
}

static void execute(const Duplicate& i, Context on) {
  for_each_span({i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {}, {},
                [&](const Span& span) { simd::fill(i.dtype, span.out, i.value, span.count); });
}

[[gnu::noinline]] static void execute(const Iota& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  for_each_span(grid, on, {&i.dst, i.dtype}, {}, {}, [&](const Span& span) {
    // The index counts lanes up to the last active one of each repeat.
    const int64_t before = grid.is_counted() ? span.first : span.first / grid.width() * span.count;
    const Bits first = is_float(i.dtype)
                           ? from_double(i.dtype, to_double(i.dtype, i.first) + static_cast<double>(before))
                           : wrap(i.dtype, static_cast<int64_t>(static_cast<uint64_t>(i.first) + before));
    simd::iota(i.dtype, span.out, first, i.has_step ? i.step : from_double(i.dtype, 1), span.count);
  });
}

[[gnu::noinline]] static void convert_scaled(const Cast& i, const Span& span) {
  float wide[256];
  const Bits scale = convert_number(Dtype::F32, Dtype::F16, i.scale);
  for (int64_t done = 0; done < span.count; done += std::ssize(wide)) {
    const int64_t count = std::min(span.count - done, std::ssize(wide));
    simd::convert(Dtype::F32, wide, Dtype::I32, span.a + 4 * done, Rounding::NearestEven, count);
    simd::elementwise(VectorOp::Mul, Dtype::F32, wide, wide, nullptr, ScalarSide::Right, scale, count);
    simd::convert(Dtype::F16, span.out + 2 * done, Dtype::F32, wide, Rounding::NearestEven, count);
  }
}

static void execute(const Cast& i, Context on) {
  for_each_span({i.lanes, wider(i.to, i.from)}, on, {&i.dst, i.to}, {&i.src, i.from}, {}, [&](const Span& span) {
    is_scaled(i) ? convert_scaled(i, span) : simd::convert(i.to, span.out, i.from, span.a, i.rounding, span.count);
    if (i.saturates) saturate(i.to, span.out, span.count);
  });
}

static uint8_t* bits_of(const auto& i, Context on) {
  return i.bits_in_register ? on.core.compare_register() : reinterpret_cast<uint8_t*>(on[i.bits]);
}

static void execute(const Compare& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  uint8_t* bits = bits_of(i, on);
  const Stream second{i.src1_is_scalar ? nullptr : &i.src1, i.dtype};
  for_each_span(grid, on, {}, {&i.src0, i.dtype}, second, [&](const Span& span) {
    simd::compare(i.op, i.dtype, bits + span.first / 8, span.a, span.b, i.scalar, span.count);
  });
  if (grid.is_counted()) return;
  const Field mask[] = {i.lanes.mask_low, i.lanes.mask_high};
  for (int64_t byte = 0; byte < bit_bytes(i.lanes, i.dtype); ++byte) {
    bits[byte] &= reinterpret_cast<const uint8_t*>(mask)[byte % (grid.width() / 8)];
  }
}

static void execute(const Select& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const uint8_t* bits = bits_of(i, on);
  const bool bits_repeat = i.bits_repeat || i.bits_in_register;
  const Stream second{i.src1_is_scalar ? nullptr : &i.src1, i.dtype};
  const auto select = [&](const Span& span) {
    simd::select(i.dtype, span.out, bits + (bits_repeat ? 0 : span.first / 8), span.a, span.b, i.scalar, span.count);
  };
  if (bits_repeat) return for_each_repeat(grid, on, {&i.dst, i.dtype}, {&i.src0, i.dtype}, second, select);
  for_each_span(grid, on, {&i.dst, i.dtype}, {&i.src0, i.dtype}, second, select);
}

[[gnu::noinline]] static void execute(const Gather& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const VectorOperand offsets{i.offsets};
  const int64_t width = byte_width(i.dtype);
  for_each_span(grid, on, {&i.dst, i.dtype}, {&offsets, Dtype::U32}, {}, [&](const Span& span) {
    // The offsets are copied before they are checked, since the result may overwrite them.
    uint32_t checked[256];
    for (int64_t done = 0; done < span.count; done += std::ssize(checked)) {
      const int64_t count = std::min(span.count - done, std::ssize(checked));
      std::memcpy(checked, span.a + 4 * done, 4 * count);
      for (int64_t lane = 0; lane < count; ++lane) {
        const bool is_active = grid.is_counted() || grid.is_active(0, (done + lane) % grid.width());
        checked[lane] = is_active ? checked[lane] + static_cast<uint32_t>(i.base) : 0;
        if (is_active) require_element(checked[lane], width, i.src_bytes, span.first + done + lane);
      }
      simd::gather(width, span.out + done * width, on[i.src], checked, count);
    }
  });
}

template void Core::issue(const Elementwise&, const SourceLocation&);
template void Core::issue(const Duplicate&, const SourceLocation&);
template void Core::issue(const Iota&, const SourceLocation&);
template void Core::issue(const Cast&, const SourceLocation&);
template void Core::issue(const Compare&, const SourceLocation&);
template void Core::issue(const Select&, const SourceLocation&);
template void Core::issue(const Gather&, const SourceLocation&);

}  // namespace ascsim
