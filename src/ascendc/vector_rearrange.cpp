#include <bit>

#include "ascendc/vector_calls.h"

namespace ascsim::ascendc::vector {
namespace {

/// Only then do the repeats of `MrgSort` take effect.
bool has_four_equal_lists_in_a_row(const isa::MergeRecords& i) {
  if (i.lists != 4 || i.stops_when_one_ends) return false;
  for (int list = 1; list < 4; ++list) {
    const int64_t previous_end = i.src[list - 1].offset + i.lengths[0] * isa::kRecordBytes;
    if (i.lengths[list] != i.lengths[0] || i.src[list].offset != previous_end) return false;
  }
  return true;
}

}  // namespace

void copy(const Operand& dst, const Operand& src, const Extent& extent, Here here) {
  const ActiveLanes active(extent, dst.dtype, here, vector_dtypes::kAll);
  if (active.lanes().form == isa::Lanes::Form::Mask) {
    return issue(isa::Move{dst.dtype, active.source(dst), active.source(src), active.lanes()}, here);
  }
  // Unlike other calls in counter mode, each repeat moves that many elements.
  require_range("repeatTime", extent.count_or_repeats, 0, isa::kMaxRepeats, here);
  require_range("dstRepeatSize", dst.repeat_stride, 0, isa::Move::kStrides.repeat, here);
  require_range("srcRepeatSize", src.repeat_stride, 0, isa::Move::kStrides.repeat, here);
  const bool fits_one_repeat = active.lanes().count <= isa::repeat_elements(dst.dtype);
  for (int64_t repeat = 0; repeat < extent.count_or_repeats; ++repeat) {
    const auto row = [&](const Operand& tensor) {
      const int64_t stride = std::clamp<int64_t>(tensor.block_stride, 0, isa::kMax16);
      return isa::VectorOperand{tensor.address + isa::kBlockBytes * repeat * tensor.repeat_stride, tensor.block_stride,
                                fits_one_repeat ? isa::VectorOperand::kDense : 8 * stride};
    };
    issue(isa::Move{dst.dtype, row(dst), row(src), active.lanes()}, here);
  }
}

void spread_blocks(const Operand& dst, const isa::Address& src, int64_t repeats, Here here) {
  if (dst.block_stride == 0 && repeats != 0 && !identity().is_cube) remark_on_zero_block_stride(here);
  const isa::VectorOperand blocks{dst.address, dst.block_stride == 0 ? 1 : dst.block_stride, dst.repeat_stride};
  issue(isa::SpreadBlocks{dst.dtype, blocks, src, repeats}, here);
}

void gather(const Operand& dst, const isa::Address& src, int64_t src_bytes, const isa::Address& offsets, int64_t base,
            const Extent& extent, Here here) {
  const ActiveLanes active(extent, dst.dtype, here, isa::kMaskableWithLongs);
  issue(isa::Gather{dst.dtype, active.destination(dst), src, offsets, active.lanes(), base, src_bytes}, here);
}

void scatter(const isa::Address& dst, int64_t dst_bytes, const Operand& src, const isa::Address& offsets, int64_t base,
             const Extent& extent, Here here) {
  const ActiveLanes active(extent, src.dtype, here, isa::kMaskableWithLongs);
  issue(isa::Scatter{src.dtype, dst, offsets, active.source(src), active.lanes(), base, dst_bytes}, here);
}

int64_t compress(const isa::Compress& instruction, Here here) {
  VectorState& state = modes();
  state.mask_counts = false;
  return state.gathered_count = issue(instruction, here);
}

void change_layout(Dtype dtype, const isa::Address& dst, const isa::Address& src, const isa::Address& scratch,
                   const ImageShape& shape, bool to_channels_last, Here here) {
  require_range("cSize", shape.channels, 0, 4095, here);
  require_range("hSize", shape.height, 0, isa::kMax16, here);
  require_range("wSize", shape.width, 0, isa::kMax16, here);
  const int64_t pixels = shape.height * shape.width;
  if (isa::bytes_of(pixels, dtype) % isa::kBlockBytes != 0) {
    fail(here, "misaligned-local", "Transpose: a plane of {} elements is not a multiple of 32 bytes",
         "pad the height or the width", pixels);
  }
  const int64_t tile_bytes = (byte_width(dtype) == 1 ? 32 : 16) * isa::kBlockBytes;
  const int64_t tiles = to_channels_last ? shape.channels + 2 : 2 * shape.channels + 1;
  issue(isa::Transpose{.dtype = dtype,
                       .dst = dst,
                       .src = src,
                       .matrices = shape.images,
                       .rows = to_channels_last ? shape.channels : pixels,
                       .columns = to_channels_last ? pixels : shape.channels,
                       .scratch = {scratch, tiles * tile_bytes}},
        here);
}

void merge(isa::MergeRecords instruction, int64_t valid_lists, Here here) {
  if (valid_lists != 3 && valid_lists != 7 && valid_lists != 15) {
    fail(here, "field-overflow", "MrgSort: validBit is {}", "use 3, 7 or 15", valid_lists);
  }
  instruction.lists = std::popcount(static_cast<uint64_t>(valid_lists));
  const bool asks_for_repeats = instruction.repeats > 1 && instruction.repeats <= isa::kMaxRepeats;
  if (asks_for_repeats && !has_four_equal_lists_in_a_row(instruction) && !identity().is_cube) {
    remark(
        here, false, "suspect-call",
        "MrgSort repeats only with four lists of one length in a row, and no suspension; so it runs once, not {} times",
        "call it once for each group of lists", instruction.repeats);
    instruction.repeats = 1;
  }
  modes().merged_counts = issue(instruction, here);
}

}  // namespace ascsim::ascendc::vector
