#pragma once

// Steps for routines that work along the rows of a matrix, in float32. Each ends with `end_step`.

#include "ascsim/lib/steps.h"

namespace ascsim::ascendc {

/// A row-major matrix. The padding from `columns` to `pitch` takes no part in reductions.
template <class T>
struct Rows {
  LocalTensor<T> data;
  int64_t count, columns, pitch;

  int64_t size() const { return count * pitch; }
  Rows slice(int64_t first, int64_t rows) const { return {data[first * pitch], rows, columns, pitch}; }
  /// A matrix of the same shape in other memory.
  template <class U>
  Rows<U> in(const LocalTensor<U>& other) const {
    return {other, count, columns, pitch};
  }
};

template <class T>
Rows<T> rows_of(const LocalTensor<T>& data, const isa::NormRows& shape) {
  return {data, shape.rows, shape.columns, shape.padded_columns()};
}

/// One float for each row, repeated through a 32-byte block, as vector calls need it to work on whole rows.
using RowValues = Rows<float>;

/// Whether a matrix must be converted for the steps, which takes room.
template <class T>
inline constexpr bool kIsNarrow = !std::is_same_v<T, float>;

/// The rows whose statistics a routine holds at once. Any dtype of that many fills whole blocks.
inline constexpr int64_t kBatchRows = 240;

/// The matrix itself if it holds floats, or else its values in `room`.
template <class T>
Rows<float> as_floats(const Rows<T>& src, const LocalTensor<float>& room) {
  return src.in(as_floats(src.data, src.size(), room));
}

/// Where to compute float results for `dst`: in `dst` itself if it holds floats, or else in `room`.
template <class T>
Rows<float> floats_for(const Rows<T>& dst, const LocalTensor<float>& room) {
  if constexpr (std::is_same_v<T, float>)
    return dst;
  else
    return dst.in(room);
}

/// Moves the results of `floats_for(dst, ...)` to `dst`.
template <class T>
void store_results(const Rows<T>& dst, const Rows<float>& results) {
  if constexpr (!std::is_same_v<T, float>) convert(dst.data, results.data, dst.size());
}

// Element by element, padding included.

inline void compute(VectorOp op, const Rows<float>& dst, const Rows<float>& a, const Rows<float>& b) {
  compute(op, dst.data, a.data, b.data, dst.size());
}

inline void compute(VectorOp op, const Rows<float>& dst, const Rows<float>& a, float b) {
  compute(op, dst.data, a.data, b, dst.size());
}

inline void compute(VectorOp op, const Rows<float>& dst, const Rows<float>& src) { compute(op, dst, src, src); }

/// dst[row] = op over that row.
template <class T>
void reduce_each_row(ReduceOp op, const LocalTensor<T>& dst, const Rows<T>& src) {
  issue(isa::Reduce2d{.op = op,
                      .dtype = kDtype<T>,
                      .dst = dst,
                      .src = src.data,
                      .rows = src.count,
                      .columns = src.columns,
                      .pitch = src.pitch},
        {});
  end_step();
}

/// Adds each column of `src` to its element of `sums`. `room` holds one row.
inline void add_columns(const LocalTensor<float>& sums, const Rows<float>& src, const LocalTensor<float>& room) {
  issue(isa::Reduce2d{.op = ReduceOp::Sum,
                      .dtype = Dtype::F32,
                      .dst = room,
                      .src = src.data,
                      .rows = src.count,
                      .columns = src.columns,
                      .last_axis = false,
                      .pitch = src.pitch},
        {});
  end_step();
  compute(VectorOp::Add, sums, sums, room, src.columns);
}

/// Fills one block of `dst` with each element of `src`.
template <class T>
void spread(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count) {
  issue(isa::Broadcast{kDtype<T>, dst, src, count, isa::block_elements(kDtype<T>)}, {});
  end_step();
}

/// dst = op(src, other), where `other` advances by these numbers of blocks along a row and from row to row. It takes
/// one call for each row or for each strip of 64 columns, whichever are fewer.
inline void combine_rows(VectorOp op, const Rows<float>& dst, const Rows<float>& src, int64_t columns,
                         const isa::Address& other, int64_t along, int64_t down) {
  const auto call = [&](int64_t row, int64_t column, int64_t stride, int64_t other_stride, isa::Lanes lanes) {
    const int64_t skipped = isa::kFloatBytes * (row * dst.pitch + column);
    const int64_t other_skipped = isa::kBlockBytes * row * down + isa::kFloatBytes * column * along;
    issue(isa::Elementwise{.op = op,
                           .dtype = Dtype::F32,
                           .dst = {dst.data.address() + skipped, 1, stride},
                           .src0 = {src.data.address() + skipped, 1, stride},
                           .src1 = {other + other_skipped, along, other_stride},
                           .lanes = lanes},
          {});
  };
  const int64_t pitch_blocks = dst.pitch / isa::kBlockFloats;
  if (dst.count <= ceil_div(columns, isa::kRepeatFloats) || pitch_blocks > isa::kMax8) {
    constexpr int64_t kDense = isa::VectorOperand::kDense;
    for (int64_t row = 0; row < dst.count; ++row) call(row, 0, kDense, along != 0 ? kDense : 0, {columns});
  } else {
    for_each_piece(columns, isa::kRepeatFloats, [&](int64_t column, int64_t width) {
      const auto mask = static_cast<int64_t>(~uint64_t{0} >> (isa::kRepeatFloats - width));
      for_each_piece(dst.count, isa::kMaxRepeats, [&](int64_t row, int64_t rows) {
        call(row, column, pitch_blocks, down, {.form = isa::Lanes::Form::Mask, .repeats = rows, .mask_low = mask});
      });
    });
  }
  end_step();
}

/// dst[row][column] = op(src[row][column], values[row]), padding included.
inline void apply_by_row(VectorOp op, const Rows<float>& dst, const Rows<float>& src, const RowValues& values) {
  combine_rows(op, dst, src, dst.pitch, values.data, 0, 1);
}

/// dst[row][column] = op(dst[row][column], values[column]).
inline void apply_by_column(VectorOp op, const Rows<float>& dst, const LocalTensor<float>& values) {
  combine_rows(op, dst, dst, dst.columns, values, 1, 0);
}

/// Makes and moves the statistics of one batch of rows.
class RowStatistics {
 public:
  /// How a caller's tensor holds one value for each row.
  enum class Layout : uint8_t { Packed, Blocks };

  RowStatistics(Routine& routine, int64_t rows)
      : routine_(routine),
        rows_(std::min(rows, kBatchRows)),
        packed_(temporary<float>(routine, rows_)),
        packed_narrow_(temporary<uint16_t>(routine, rows_)) {}

  RowValues allocate() const {
    return {temporary<float>(routine_, rows_ * isa::kBlockFloats), rows_, 1, isa::kBlockFloats};
  }

  /// How many rows of that pitch fit, `copies` times, in what is left of the work area.
  int64_t rows_that_fit(int64_t pitch, int64_t copies) const {
    const int64_t row_bytes = copies * round_up(pitch * isa::kFloatBytes, isa::kBlockBytes);
    return copies == 0 ? rows_ : std::clamp<int64_t>(routine_.free_bytes() / row_bytes, 1, rows_);
  }

  void reduce(ReduceOp op, const RowValues& dst, const Rows<float>& src) const {
    reduce_each_row(op, packed_, src);
    spread(dst.data, packed_, src.count);
  }

  /// The values of the rows from `first` on, in `room` unless the tensor has them in that form already.
  template <class T>
  RowValues load(const LocalTensor<T>& tensor, Layout layout, int64_t first, const RowValues& room) const {
    LocalTensor<T> packed = tensor[first * stride<T>(layout)];
    if (layout == Layout::Blocks) {
      if constexpr (std::is_same_v<T, float>) {
        return room.in(packed);
      } else {
        reduce_each_row(ReduceOp::Max, packed_narrow_.ReinterpretCast<T>(),
                        Rows<T>{packed, room.count, 1, stride<T>(layout)});
        packed = packed_narrow_.ReinterpretCast<T>();
      }
    }
    spread(room.data, as_floats(packed, room.count, packed_), room.count);
    return room;
  }

  template <class T>
  void store(const LocalTensor<T>& tensor, Layout layout, int64_t first, const RowValues& values) const {
    const LocalTensor<T> dst = tensor[first * stride<T>(layout)];
    if constexpr (std::is_same_v<T, float>) {
      layout == Layout::Blocks ? convert(dst, values.data, values.size()) : reduce_each_row(ReduceOp::Max, dst, values);
    } else {
      reduce_each_row(ReduceOp::Max, packed_, values);
      convert(layout == Layout::Blocks ? packed_narrow_.ReinterpretCast<T>() : dst, packed_, values.count);
      if (layout == Layout::Blocks) spread(dst, packed_narrow_.ReinterpretCast<T>(), values.count);
    }
  }

  /// The elements from one row's value to the next.
  template <class T>
  static constexpr int64_t stride(Layout layout) {
    return layout == Layout::Blocks ? isa::block_elements(kDtype<T>) : 1;
  }

 private:
  Routine& routine_;
  int64_t rows_;
  LocalTensor<float> packed_;
  LocalTensor<uint16_t> packed_narrow_;
};

/// On A2, `isBasicBlock` chooses code that is right only for some shapes.
inline void check_basic_block(const isa::NormRows& shape, Here here = {}) {
  if (has(kArch, cap::kLibraryInRegisters) || isa::is_basic_block(shape.rows, shape.pitch)) return;
  remark(here, false, "suspect-call", "isBasicBlock is set, but {} rows of {} elements are not a basic block",
         "use a multiple of 8 rows, each a multiple of 64 elements and below 2048, or set it to false", shape.rows,
         shape.pitch);
}

/// A tiling that was made for too little scratch, or by hand, may leave out rows that the call's shape has.
inline void check_tiled_rows(int64_t tiled, int64_t rows) {
  if (has(kArch, cap::kLibraryInRegisters) || tiled >= rows) return;
  remark({}, false, "suspect-call", "the tiling covers {} of the {} rows, and the chip computes only those",
         "make the tiling with the routine's tiling function, for at least its least scratch", tiled, rows);
}

}  // namespace ascsim::ascendc
