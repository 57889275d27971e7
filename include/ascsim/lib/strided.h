#pragma once

// The step of the routines that move elements without changing them.

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/contracts/transpose.h"
#include "ascsim/lib/steps.h"

namespace ascsim::ascendc {

/// One axis of a dense result, and the elements that its source moves on by for each step along it.
struct StridedAxis {
  int64_t size, stride;
};

/// The axes of a view, the innermost first, with those joined that can be.
class StridedView {
 public:
  /// The outermost comes first here, as in a shape.
  StridedView(std::initializer_list<StridedAxis> outermost_first) {
    for (const StridedAxis* axis = outermost_first.end(); axis-- != outermost_first.begin();) {
      if (axis->size == 1) continue;
      if (rank > 0 && axis->stride == axes[rank - 1].size * axes[rank - 1].stride) {
        axes[rank - 1].size *= axis->size;
      } else {
        axes[rank++] = *axis;
      }
      elements *= axis->size;
      span += (axis->size - 1) * axis->stride;
    }
    if (rank == 0) axes[rank++] = {1, 1};
  }

  /// The axis along which the source is contiguous in whole blocks, if every other moves on by whole blocks. Or -1.
  int contiguous_axis(int64_t block) const {
    int found = -1;
    for (int axis = 0; axis < rank; ++axis) {
      if (found < 0 && axes[axis].stride == 1 && axes[axis].size % block == 0) {
        found = axis;
      } else if (axes[axis].stride % block != 0) {
        return -1;
      }
    }
    return found;
  }

  int64_t result_stride(int of) const { return of == 0 ? 1 : axes[of - 1].size * result_stride(of - 1); }

  /// Calls `visit(to, from)` with the offsets of each slice along the innermost axis and one other.
  void for_each_slice(int other, const auto& visit) const {
    for (int64_t slice = 0; slice < elements / axes[0].size / axes[other].size; ++slice) {
      int64_t rest = slice, to = 0, from = 0;
      for (int axis = 1; axis < rank; ++axis) {
        if (axis == other) continue;
        to += rest % axes[axis].size * result_stride(axis);
        from += rest % axes[axis].size * axes[axis].stride;
        rest /= axes[axis].size;
      }
      visit(to, from);
    }
  }

  int rank = 0;
  StridedAxis axes[6] = {{1, 0}, {1, 0}};
  int64_t elements = 1, span = 1;
};

/// The innermost axis is contiguous in both.
template <class T>
void copy_bursts(const LocalTensor<T>& dst, const LocalTensor<T>& src, const StridedView& view) {
  constexpr int64_t kBlock = isa::block_elements(kDtype<T>);
  const StridedAxis run = view.axes[0], bursts = view.axes[1];
  view.for_each_slice(1, [&](int64_t to, int64_t from) {
    for_each_piece(bursts.size, isa::kMaxBursts, [&](int64_t first, int64_t count) {
      issue(isa::Copy{.dst = dst[to + first * run.size],
                      .src = src[from + first * bursts.stride],
                      .dtype = kDtype<T>,
                      .bursts = count,
                      .burst_blocks = run.size / kBlock,
                      .src_gap_blocks = count > 1 ? (bursts.stride - run.size) / kBlock : 0},
            {});
    });
  });
}

/// The source is contiguous along `axis`. Each repeat turns one block of 16 of its rows.
template <class T>
void transpose_fractals(const LocalTensor<T>& dst, const LocalTensor<T>& src, const StridedView& view, int axis) {
  constexpr int64_t kBlock = isa::block_elements(kDtype<T>), kBlocksEach = kFractalSide / kBlock;
  const int64_t src_pitch = view.axes[0].stride, dst_pitch = view.result_stride(axis);
  view.for_each_slice(axis, [&](int64_t to, int64_t from) {
    for (int64_t row = 0; row < view.axes[0].size; row += kFractalSide) {
      for_each_piece(view.axes[axis].size / kBlock, isa::kMaxRepeats, [&](int64_t first, int64_t repeats) {
        isa::TransposeBlocks step{.dtype = kDtype<T>,
                                  .repeats = repeats,
                                  .dst_repeat_stride = repeats > 1 ? dst_pitch : 0,
                                  .src_repeat_stride = repeats > 1 ? 1 : 0};
        for (int64_t i = 0; i < kFractalSide; ++i) {
          step.src[i] = src[from + (row + i) * src_pitch + first * kBlock].address();
          step.dst[i] =
              dst[to + (first * kBlock + i / kBlocksEach) * dst_pitch + row + i % kBlocksEach * kBlock].address();
        }
        issue(step, {});
      });
    }
  });
}

/// The 950's `Gather` of narrow elements reaches only part of UB. This takes whole words, and shifts each element down.
template <class T>
void gather_through_words(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t src_bytes,
                          const LocalTensor<int32_t>& offsets, const LocalTensor<int32_t>& starts,
                          const LocalTensor<uint32_t>& words, int64_t count) {
  constexpr int32_t kSpareBits = 32 - 8 * sizeof(T);
  compute(VectorOp::ShiftRight, starts, offsets, 2, count);
  compute(VectorOp::ShiftLeft, starts, starts, 2, count);
  vector::gather(strided(words), src.address(), round_up(src_bytes, 4), starts.address(), 0, by_count(count), {});
  end_step();
  compute(VectorOp::Sub, offsets, starts, offsets, count);
  compute(VectorOp::Mul, offsets, offsets, 8, count);
  compute(VectorOp::Add, offsets, offsets, kSpareBits, count);
  compute(VectorOp::ShiftLeft, words, words, as_unsigned(offsets), count);
  compute(VectorOp::ShiftRight, words, words, kSpareBits, count);
  AscendC::Cast(dst, words, AscendC::RoundMode::CAST_NONE, count);
  end_step();
}

/// A2 cannot divide integers, so the offsets are computed in floats, which hold any address in UB exactly.
template <class T>
void gather_elements(Routine call, const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t src_elements,
                     const StridedView& view, int64_t start) {
  constexpr int64_t kAtOnce = 1024;
  const auto bytes = [](int64_t elements) { return static_cast<float>(byte_offset<T>(elements)); };
  auto index = temporary<float>(call, kAtOnce), quotient = temporary<float>(call, kAtOnce);
  const auto sum = temporary<float>(call, kAtOnce);
  for_each_piece(view.elements, kAtOnce, [&](int64_t first, int64_t count) {
    AscendC::CreateVecIndex(index, static_cast<float>(first), count);
    fill_with(sum, bytes(start), count);
    for (int axis = 0; axis < view.rank; ++axis, std::swap(index, quotient)) {
      if (const auto size = static_cast<float>(view.axes[axis].size); axis + 1 < view.rank) {
        compute(VectorOp::Add, quotient, index, 0.5F, count);
        compute(VectorOp::Mul, quotient, quotient, 1 / size, count);
        compute(VectorOp::Floor, quotient, quotient, count);
        compute(VectorOp::MulAddDst, index, quotient, -size, count);
      }
      compute(VectorOp::MulAddDst, sum, index, bytes(view.axes[axis].stride), count);
    }
    compute(VectorOp::Max, sum, sum, 0.0F, count);
    compute(VectorOp::Min, sum, sum, bytes(src_elements - 1), count);
    const auto offsets = index.template ReinterpretCast<int32_t>();
    convert(offsets, sum, count);
    if constexpr (sizeof(T) < 4) {
      if (byte_offset<T>(src_elements - 1) > isa::largest_offset(kDtype<T>, kArch)) {
        return gather_through_words(dst[first], src, byte_offset<T>(src_elements), offsets,
                                    quotient.template ReinterpretCast<int32_t>(), as_unsigned(sum), count);
      }
    }
    vector::gather(strided(dst[first]), src.address(), byte_offset<T>(src_elements), offsets.address(), 0,
                   by_count(count), {});
    end_step();
  });
}

/// Fills `dst` densely from a view of `src` that begins at element `start`, with the fastest calls that its alignment
/// allows. Where the view leaves `src`, which padding may, the result is some element of `src`.
template <class T>
void copy_view(Routine& call, const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t src_elements,
               const StridedView& view, int64_t start = 0) {
  const int axis = start == 0 && view.span <= src_elements ? view.contiguous_axis(isa::block_elements(kDtype<T>)) : -1;
  if (axis == 0 && (view.rank == 1 || view.axes[1].stride >= view.axes[0].size)) {
    copy_bursts(as_unsigned(dst), as_unsigned(src), view);
    return end_step();
  }
  if constexpr (sizeof(T) > 1) {
    if (axis > 0 && view.axes[0].size % kFractalSide == 0) {
      transpose_fractals(as_unsigned(dst), as_unsigned(src), view, axis);
      return end_step();
    }
  }
  gather_elements(call, as_unsigned(dst), as_unsigned(src), src_elements, view, start);
}

// The NZ format holds one strip of 16 columns after another. `columns` is a multiple of 16.

template <class T>
void copy_from_nz(Routine& call, const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t rows, int64_t columns) {
  copy_view(call, dst, src, rows * columns,
            {{rows, kFractalSide}, {columns / kFractalSide, rows * kFractalSide}, {kFractalSide, 1}});
}

template <class T>
void copy_to_nz(Routine& call, const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t rows, int64_t columns) {
  copy_view(call, dst, src, rows * columns,
            {{columns / kFractalSide, kFractalSide}, {rows, columns}, {kFractalSide, 1}});
}

}  // namespace ascsim::ascendc
