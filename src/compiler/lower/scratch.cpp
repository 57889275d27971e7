#include "compiler/lower/scratch.h"

#include <algorithm>
#include <bit>

#include "base/integer.h"

namespace ascsim::lower {
namespace {

using isa::kBlockBytes;

/// Its squares in float32, and for float16 the row itself too.
int64_t rms_norm_row_bytes(Dtype dtype, const isa::NormRows& shape) {
  return (dtype == Dtype::F32 ? 1 : 2) * shape.pitch * kFloatBytes;
}

}  // namespace

/// The first level of a tree, unless the routine may build it in its source.
int64_t scratch_bytes(const isa::Reduce2d& routine) {
  if (routine.reuses_source) return 0;
  const auto halved = [](int64_t length) {
    return static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(length)) / 2);
  };
  const int64_t rows = routine.last_axis ? routine.rows : halved(routine.rows);
  const int64_t columns = routine.last_axis ? halved(routine.columns) : routine.columns;
  return rows * round_up(isa::bytes_of(columns, routine.dtype), kBlockBytes);
}

/// Along the last axis: a square of blocks, and its rows if they end off a block. Bytes go by way of float16.
int64_t scratch_bytes(const isa::Broadcast& routine) {
  const bool is_widened = byte_width(routine.dtype) == 1;
  const int64_t side = isa::block_elements(is_widened ? Dtype::F16 : routine.dtype);
  const int64_t source = routine.outer * routine.inner;
  const int64_t widened = is_widened ? ceil_div(source, side) + ceil_div(source * routine.copies, side) : 0;
  const int64_t rows = routine.copies % side != 0 ? round_up(routine.copies, side) : 0;
  return (widened + (routine.outer != 1 ? side + rows : 0)) * kBlockBytes;
}

/// One row in float32, with its partial results.
int64_t scratch_bytes(const isa::Softmax& routine) { return routine.shape.pitch * kFloatBytes + 4 * isa::kRepeatBytes; }

int64_t scratch_bytes(const isa::RmsNorm& routine) {
  return rms_norm_rows_at_once(routine.dtype, routine.shape) * rms_norm_row_bytes(routine.dtype, routine.shape) +
         kBlockBytes;
}

/// No more than have their sums in one block.
int64_t rms_norm_rows_at_once(Dtype dtype, const isa::NormRows& shape) {
  constexpr int64_t kBudgetBytes = int64_t{8} * 1024;
  return std::clamp<int64_t>(kBudgetBytes / rms_norm_row_bytes(dtype, shape), 1,
                             std::min(shape.rows, isa::block_elements(Dtype::F32)));
}

}  // namespace ascsim::lower
