#pragma once

// The library's `Transpose`, which takes a `TransposeType` and a tiling.

#include "ascsim/lib/strided.h"
#include "ascsim/lib/tiling.h"

namespace ascsim::ascendc {

inline constexpr Capability kTransposeOfAnyAxes{"this transposeType", cap::kLibraryInRegisters.generations};

/// One batch of attention's data: `heads` matrices of `tokens` rows and `depth` columns. The NZ format pads both sides
/// of each matrix to multiples of 16, and the ND format its rows.
struct HeadsShape {
  int64_t heads, tokens, depth;

  int64_t padded_tokens() const { return round_up(tokens, kFractalSide); }
  int64_t padded_depth() const { return round_up(depth, kFractalSide); }
  int64_t joined_depth() const { return round_up(heads * depth, kFractalSide); }
  int64_t split_size() const { return heads * padded_tokens() * padded_depth(); }
  int64_t joined_size() const { return padded_tokens() * joined_depth(); }
};

/// Of one batch.
struct TransposeSizes {
  int64_t source, result;
};

inline TransposeSizes sizes_by_heads(AscendC::TransposeType type, const HeadsShape& s) {
  using enum AscendC::TransposeType;
  const int64_t split_rows = s.heads * s.tokens * s.padded_depth();
  if (type == TRANSPOSE_NZ2NZ_012_WITH_N) return {s.joined_size(), s.split_size()};
  if (type == TRANSPOSE_NZ2ND_012_WITH_N) return {s.joined_size(), split_rows};
  if (type == TRANSPOSE_NZ2ND_012_WITHOUT_N) return {s.split_size(), s.tokens * s.joined_depth()};
  return {s.split_size(), type == TRANSPOSE_NZ2NZ_012_WITHOUT_N ? s.joined_size() : split_rows};
}

/// The types 1 to 6, on one batch. `call` is a copy, so that its temporaries end here.
template <class T>
void transpose_heads(Routine call, AscendC::TransposeType type, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                     const HeadsShape& s) {
  using Type = AscendC::TransposeType;
  const int64_t rows = s.padded_tokens(), depth = s.padded_depth(), joined = s.joined_depth();
  const int64_t strip = rows * kFractalSide;
  const StridedAxis in_strip{kFractalSide, 1};
  if (type == Type::TRANSPOSE_NZ2ND_0213 || type == Type::TRANSPOSE_NZ2NZ_0213) {
    const StridedAxis tokens{s.tokens, kFractalSide}, heads{s.heads, rows * depth}, strips{depth / kFractalSide, strip};
    const bool to_nd = type == Type::TRANSPOSE_NZ2ND_0213;
    return copy_view(call, dst, src, s.split_size(),
                     {tokens, to_nd ? heads : strips, to_nd ? strips : heads, in_strip});
  }
  if (type == Type::TRANSPOSE_NZ2NZ_012_WITH_N || type == Type::TRANSPOSE_NZ2ND_012_WITH_N) {
    const auto all = temporary<T>(call, s.joined_size());
    copy_from_nz(call, all, src, rows, joined);
    const StridedAxis heads{s.heads, s.depth};
    return copy_view(call, dst, all, s.joined_size(),
                     type == Type::TRANSPOSE_NZ2ND_012_WITH_N
                         ? StridedView{heads, {s.tokens, joined}, {depth, 1}}
                         : StridedView{heads, {depth / kFractalSide, kFractalSide}, {rows, joined}, in_strip});
  }
  const int64_t columns = s.heads * s.depth;
  const auto padded = temporary<T>(call, s.split_size());
  copy_from_nz(call, padded, src, rows, s.heads * depth);
  const auto packed = depth == s.depth ? padded : temporary<T>(call, rows * columns);
  if (depth != s.depth) copy_view(call, packed, padded, s.split_size(), {{rows * s.heads, depth}, {s.depth, 1}});
  copy_view(call, dst, packed, rows * columns,
            type == Type::TRANSPOSE_NZ2ND_012_WITHOUT_N
                ? StridedView{{s.tokens, columns}, {joined, 1}}
                : StridedView{{joined / kFractalSide, kFractalSide}, {rows, columns}, in_strip});
}

/// The other types, on a dense [n, h, w].
inline StridedView transposed_view(AscendC::TransposeType type, int64_t n, int64_t h, int64_t w) {
  using enum AscendC::TransposeType;
  const StridedAxis first{n, h * w}, second{h, w}, third{w, 1};
  if (type == TRANSPOSE_ND2ND_102) return {second, first, third};
  if (type == TRANSPOSE_ND2ND_210) return {third, second, first};
  if (type == TRANSPOSE_ND2ND_021) return {first, third, second};
  const int64_t strip = type == TRANSPOSE_ND2NZ_WITH_INTLV ? 2 : 1;
  isa::require_multiple("the number of rows", h, kFractalSide);
  isa::require_multiple("the length of a row", w, strip == 1 ? kFractalSide : strip);
  return {{w / strip, strip}, second, {strip, 1}};
}

template <class T>
void confusion_transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, SharedTmpBuffer scratch,
                         AscendC::TransposeType type, const AscendC::tiling::ConfusionTransposeTiling& t, Here here) {
  const int64_t rank = t.param1 == 0 ? 0 : t.param2 == 0 ? 2 : t.param3 == 0 ? 3 : 4;
  const TransposeProblem problem{{kDtype<T>, std::max(t.param2, 1U), 1}, static_cast<uint32_t>(type)};
  if (!problem.is_known() || !problem.takes_rank(rank)) {
    fail(here, "unsupported", "Transpose: transposeType is {}, and the tiling is for a shape of rank {}",
         "make the tiling with GetTransposeTilingInfo, for the same type: 1 to 7, or 13 to 16", problem.type, rank);
  }
  if (problem.is_in_registers()) require(kTransposeOfAnyAxes, here);
  const HeadsShape heads{t.param1, t.param2, t.param3};
  const int64_t n = rank == 3 ? t.param0 : 1, h = rank == 3 ? t.param1 : t.param0, w = rank == 3 ? t.param2 : t.param1;
  const int64_t batches = rank == 4 ? t.param0 : 1;
  const TransposeSizes sizes = rank == 4 ? sizes_by_heads(type, heads) : TransposeSizes{n * h * w, n * h * w};
  const auto steps = [&](Routine& call) {
    if (!problem.is_in_registers()) isa::require_dtype(kDtype<T>, kArch, kPaddable);
    if (type == AscendC::TransposeType::TRANSPOSE_ND2NZ_WITH_INTLV)
      isa::require_dtype(kDtype<T>, kArch, vector_dtypes::kBytes);
    isa::FieldChecker::number("the number of elements", batches * sizes.source, 1, isa::kMaxSide);
    if (rank != 4) return copy_view(call, dst, src, sizes.source, transposed_view(type, n, h, w));
    for (int64_t batch = 0; batch < batches; ++batch) {
      transpose_heads(call, type, dst[batch * sizes.result], src[batch * sizes.source], heads);
    }
  };
  routine(kConfusionTranspose, problem, scratch,
          {source(src, batches * sizes.source), result(dst, batches * sizes.result)}, here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               TransposeType type, const tiling::ConfusionTransposeTiling& tiling, asim::Here here = {}) {
  asim::confusion_transpose(dst, src, &scratch, type, tiling, here);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
               const tiling::ConfusionTransposeTiling& tiling, asim::Here here = {}) {
  asim::confusion_transpose(dst, src, nullptr, type, tiling, here);
}

// The older spelling.

template <class T>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                        TransposeType type, const tiling::ConfusionTransposeTiling& tiling, asim::Here here = {}) {
  asim::confusion_transpose(dst, src, &scratch, type, tiling, here);
}

template <class T>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
                        const tiling::ConfusionTransposeTiling& tiling, asim::Here here = {}) {
  asim::confusion_transpose(dst, src, nullptr, type, tiling, here);
}

}  // namespace AscendC
