// The mask register, and which lanes a call works on.

#include "ascendc/buffers.h"
#include "ascendc/vector_calls.h"
#include "isa/library/work_area.h"

namespace ascsim::ascendc::vector {
namespace {

constexpr uint64_t lowest_bits(int64_t count) {
  return count <= 0 ? 0 : count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

isa::Lanes lanes_in_register(const VectorState& state, int64_t repeats) {
  const auto low = static_cast<int64_t>(state.mask_low);
  if (state.mask_counts) return {low};
  return {0, isa::Lanes::Form::Mask, repeats, low, static_cast<int64_t>(state.mask_high)};
}

/// The chip checks the addresses of an instruction whose mask is empty, and skips only one with no repeats.
void require_inside_ub(const isa::Address& start, const isa::Lanes& lanes, Here here) {
  const bool is_skipped = lanes.form == isa::Lanes::Form::Mask && lanes.repeats == 0;
  // A tensor with no memory yet has no known address, and an empty one may start at the very end.
  const int64_t bytes = allocatable_bytes(Memory::UB);
  const bool is_outside = start.offset > bytes || (start.offset < 0 && start.offset > isa::kUnallocated / 2);
  if (is_skipped || !is_outside || identity().is_cube || start.buffer == isa::kWorkArea.buffer) return;
  fail(here, "buffer-overrun",
       "an operand starts at byte {} of UB, which holds {}; the chip faults even if no lane is active",
       "skip the call when it has nothing to do", start.offset, bytes);
}

}  // namespace

void load_mask(VectorState& state, Mask mask, int64_t width, Here here) {
  if (mask.lanes < 0 && !identity().is_cube) {
    fail(here, "field-overflow", "the mask is {}, but a number of lanes cannot be negative",
         "check how the value is computed", mask.lanes);
  }
  const bool has_high_word = width > 64 && !state.mask_counts;
  if (mask.bits != nullptr) {
    state.mask_low = mask.bits[0];
    state.mask_high = has_high_word ? mask.bits[1] : 0;
  } else {
    state.mask_low = state.mask_counts ? mask.lanes : lowest_bits(mask.lanes);
    state.mask_high = has_high_word ? lowest_bits(mask.lanes - 64) : 0;
  }
}

void remark_on_zero_block_stride(Here here) {
  remark(here, false, "suspect-call",
         "the destination's block stride is 0, which the vendor leaves undefined; here it acts as 1", "pass 1");
}

ActiveLanes::ActiveLanes(const Extent& extent, Dtype widest, Here here, DtypeSet maskable)
    : widest_(widest), has_strides_(extent.is_by_mask), here_(here) {
  VectorState& state = modes();
  if (!extent.is_by_mask) {
    const bool reads_register = !extent.sets_mask && has(identity().arch, cap::kCountFromMaskRegister);
    lanes_ = reads_register ? lanes_in_register(state, 1) : isa::Lanes{extent.count_or_repeats};
    if (extent.sets_mask) state.reset_mask();
    return;
  }
  if (extent.sets_mask) {
    load_mask(state, extent.mask, isa::repeat_elements(widest), here);
    state.mask_is_users = false;
  }
  // The instruction refuses a mask itself, but it cannot tell counter mode from a count.
  if (state.mask_counts && !maskable.contains(widest)) {
    fail(here, "unsupported", "this call takes no mask for elements of {} bits", "use the form that takes a count",
         bit_width(widest));
  }
  lanes_ = lanes_in_register(state, extent.count_or_repeats);
}

isa::VectorOperand ActiveLanes::source(const Operand& tensor) const {
  if (is_empty(lanes_) && tensor.kind == Operand::Kind::Tensor) [[unlikely]]
    require_inside_ub(tensor.address, lanes_, here_);
  if (!has_strides_ || tensor.kind != Operand::Kind::Tensor) return {tensor.address};
  if (tensor.repeat_stride < 0) require_range("a repeat stride", tensor.repeat_stride, 0, isa::kMaxRepeats, here_);
  const int64_t dense_stride = isa::bytes_of(isa::repeat_elements(widest_), tensor.dtype) / isa::kBlockBytes;
  return {tensor.address, tensor.block_stride,
          tensor.repeat_stride == dense_stride ? isa::VectorOperand::kDense : tensor.repeat_stride};
}

isa::VectorOperand ActiveLanes::destination(const Operand& tensor) const {
  isa::VectorOperand operand = source(tensor);
  if (operand.block_stride != 0) return operand;
  operand.block_stride = 1;
  bool leaves_first_block = false;
  isa::LaneGrid(lanes_, widest_).for_each_run([&](const isa::LaneGrid::Run& run) {
    leaves_first_block |= run.end > isa::block_elements(tensor.dtype);
  });
  if (leaves_first_block && !identity().is_cube) remark_on_zero_block_stride(here_);
  return operand;
}

}  // namespace ascsim::ascendc::vector
