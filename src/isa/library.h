#pragma once

#include "base/number.h"
#include "base/vector_op.h"
#include "isa/footprint.h"

/// Routines of the vendor's library. Each runs on the vector pipe as one instruction, on dense row-major data.
namespace ascsim::isa {

/// `ReduceSum`, `ReduceMax` and `ReduceMin` with a count: dst[0] is the result.
struct ReduceAll {
  static DtypeSet dtypes(Arch arch, ReduceOp op);

  ReduceOp op;
  Dtype dtype;
  Address dst, src;
  Field count = 0;
  Scratch scratch;
  bool with_index = false;  ///< dst[1] gets the bits of the first extreme element's index.
  /// With `repeats` above 0, a mask chooses the elements in place of `count`.
  Field repeats = 0, mask_low = 0, mask_high = 0, src_repeat_stride = 8;
};

/// `ReduceSum`, `ReduceMax`, `ReduceMin` and `ReduceProd` with a pattern: one result for each row or column.
struct Reduce2d {
  static DtypeSet dtypes(Arch arch, ReduceOp op);

  ReduceOp op;
  Dtype dtype;
  Address dst, src;
  Field rows = 0, columns = 0;
  bool last_axis = true;
  bool rows_are_padded = false;  ///< Each source row starts on a block.
  Scratch scratch;
  Field sum_pitch = 0;         ///< If not 0, this is the library's `Sum`, of rows that many elements apart.
  bool reuses_source = false;  ///< `isReuseSource`: the source serves as scratch too.
};

/// `Broadcast`: [outer, 1, inner] to [outer, copies, inner]. A2 needs `outer` or `inner` to be 1.
struct Broadcast {
  static DtypeSet dtypes(Arch arch);

  Dtype dtype;
  Address dst, src;
  Field outer = 1, copies = 1, inner = 1;
  Scratch scratch;
};

/// `CumSum`.
struct CumSum {
  enum class Edge : uint8_t { None, LastRow, LastColumn };

  static int64_t min_scratch_bytes(Dtype dtype, int64_t rows, int64_t columns, bool last_axis);

  Dtype dtype;
  Address dst, src;
  Field rows = 0, columns = 0;
  bool last_axis = true;
  bool sklansky = false;
  Scratch scratch;
  Edge edge = Edge::None;  ///< What `edge_dst` gets a copy of.
  Address edge_dst;
};

/// The rows that a norm works on: `columns` elements each, `pitch` apart.
struct NormRows {
  Field rows = 0, columns = 0, pitch = 0;
};

/// `SoftMax`, along rows.
struct Softmax {
  Dtype dtype;
  Address dst, src;
  NormRows shape;
  Scratch scratch;
  bool has_statistics = false;  ///< Each row fills one block of `sum` and one of `max`.
  Address sum, max;
  bool statistics_are_float32 = false;  ///< Otherwise of `dtype`.
};

/// `SoftmaxFlashV2`: exp(x - max) along rows, not yet divided by its sum, with statistics laid out as `SoftMax`'s.
struct SoftmaxStep {
  Dtype dtype;
  Address dst, src, sum, max;
  NormRows shape;
  Scratch scratch;
  bool statistics_are_float32 = false;
  /// Carries on from `old_sum` and `old_max`; `rescale` gets exp(old max - max), in `dtype`.
  bool continues = false;
  Address old_sum, old_max, rescale;
};

/// `RmsNorm`.
struct RmsNorm {
  Dtype dtype;
  Address dst, src, gamma;
  NormRows shape;
  Bits epsilon = 0;  ///< Of `dtype`.
  Scratch scratch;
};

/// `LayerNorm`. `mean` and `spread` get one float32 for each row.
struct LayerNorm {
  Dtype dtype;
  Address dst, mean, spread, src, gamma, beta;
  NormRows shape;
  Bits epsilon = 0;            ///< A float32.
  bool spread_is_rstd = true;  ///< 1 / sqrt(variance + epsilon), or else (950 only) the variance.
  Scratch scratch;
  bool statistics_have_dtype = false;  ///< The older call, whose `mean` and variance are of `dtype`.
};

}  // namespace ascsim::isa
