#pragma once

#include <array>

#include "isa/vector.h"

/// Vector instructions whose results do not stay in their lanes.
namespace ascsim::isa {

/// `Copy`: from UB to UB, by lanes.
struct Move {
  Dtype dtype;
  VectorOperand dst, src;
  Lanes lanes;
};

/// `WholeReduceSum`, `BlockReduceMax`, `PairReduceSum` and their kin: one result for each group of lanes.
struct ReduceLanes {
  enum class Group : uint8_t { Repeat, Block, Pair };
  /// What the maximum or minimum of a repeat gives. The values are those of the vendor's `ReduceOrder`.
  enum class Result : uint8_t { ValueIndex, IndexValue, Value, Index };

  ReduceOp op;
  Group group;
  Dtype dtype;
  Address dst;
  Field dst_repeat_stride = 1;  ///< In units of what one repeat gives.
  VectorOperand src;
  Lanes lanes;
  Result result = Result::Value;
};

/// `Brcb`: each of the eight elements of a repeat fills one block.
struct SpreadBlocks {
  Dtype dtype;
  VectorOperand dst;
  Address src;
  Field repeats = 0;
};

/// `GatherMask`: packs the chosen elements. Issuing it returns their number.
struct Compress {
  Dtype dtype;
  Address dst;
  VectorOperand src;
  Field repeats = 0, count = 0;  ///< `count` elements are scanned in each repeat.
  Field pattern = 0;             ///< One of the seven built in, or 0 to read `bits`.
  Address bits;
  Field bits_repeat_stride = 0;  ///< In blocks.
  Field dst_bytes = 0;           ///< The room in `dst`.
};

template <>
inline constexpr bool kGivesValue<Compress> = true;

/// `Gatherb`: eight blocks in each repeat, each from its byte offset in `src`.
struct GatherBlocks {
  VectorOperand dst;
  Address src, offsets;
  Field repeats = 0;
  Field src_bytes = 0;
};

/// `Scatter` (950): src[i] goes to byte `base + offsets[i]` of `dst`.
struct Scatter {
  Dtype dtype;
  Address dst, offsets;
  VectorOperand src;
  Lanes lanes;
  Field base = 0;
  Field dst_bytes = 0;
};

/// `Transpose`, of dense matrices.
struct Transpose {
  Dtype dtype;
  Address dst, src;
  Field matrices = 1, rows = 16, columns = 16;
  Scratch scratch;
};

/// `TransDataTo5HD`: transposes the matrix whose rows are 16 separate blocks.
struct TransposeBlocks {
  Dtype dtype;
  std::array<Address, 16> dst, src;
  Field repeats = 1, dst_repeat_stride = 0, src_repeat_stride = 0;
  bool dst_high_half = false, src_high_half = false;  ///< For one-byte elements.
};

/// `Interleave` and `DeInterleave` (950), of two operands of `count` elements into two more.
struct Interleave {
  Dtype dtype;
  Address dst0, dst1, src0, src1;
  Field count = 0;
  bool undo = false;
};

/// A sorted record holds a score in its low bytes and an index in its high four.
inline constexpr int64_t kRecordBytes = 8;

/// `Sort32`, and the library's `Sort`: records in falling order of score, in groups of 32 or all together.
struct SortRecords {
  Dtype dtype;
  Address dst, scores, indices;
  Field repeats = 0;
  bool is_full_sort = false;
  Scratch scratch;
};

/// `MrgSort`: merges sorted lists of records. Issuing it returns how many it took from each, in 16 bits apiece.
struct MergeRecords {
  Dtype dtype;
  Address dst;
  std::array<Address, 4> src;
  std::array<Field, 4> lengths{};
  Field lists = 4, repeats = 1;
  bool stops_when_one_ends = false;
};

template <>
inline constexpr bool kGivesValue<MergeRecords> = true;

/// `GetCmpMask` and `SetCmpMask`.
struct MoveCompareMask {
  Address bits;
  bool to_register = false;
};

}  // namespace ascsim::isa
