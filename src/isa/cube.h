#pragma once

#include <array>

#include "base/integer.h"
#include "base/number.h"
#include "isa/footprint.h"

namespace ascsim::isa {

inline constexpr int64_t kMaxMatrixSide = 4095;

/// `LoadData` with `LoadData2DParams`: whole fractals from L1 to L0A or L0B, or from GM.
struct Load2d {
  Address dst, src;
  Dtype dtype;
  Field start = 0, repeats = 0, src_stride = 0, dst_gap = 0;  ///< In fractals.
  bool transpose = false;
  bool backwards = false;  ///< `addrMode`: the source steps down.
};

/// `LoadDataWithTranspose`: squares of one, two or four fractals, from L1 to L0A or L0B.
struct LoadTransposed {
  Address dst, src;
  Dtype dtype;
  Field start = 0, repeats = 0, src_stride = 0;  ///< In squares; on the 950 in fractals.
  Field dst_gap = 0, dst_fractal_gap = 0;        ///< In fractals.
  Field src_fractal_gap = 0;                     ///< 950 only.
  bool backwards = false;
};

/// `LoadData` with `LoadData2DParamsV2` (950): a window of an NZ matrix, stored as NZ of itself or of its transpose.
struct Load2dV2 {
  Address dst, src;
  Dtype dtype;
  Field m_start = 0, k_start = 0, m_step = 0, k_step = 0;  ///< m in 16 rows, k in blocks.
  Field src_stride = 0, dst_stride = 0;                    ///< Fractals between column groups.
  bool transpose = false;
};

/// `LoadData` with `LoadData3DParamsV2`: a window of an image's im2col matrix. With a 1x1 filter that is a window of
/// the NZ matrix of `height * width` rows and `channels` columns. L0A receives the window, or its transpose; L0B
/// receives it with its rows as K.
struct Load3d {
  /// How the filter moves along one side of the image.
  struct Sweep {
    Field filter = 1, stride = 1, dilation = 1, pad_before = 0, pad_after = 0;
  };

  Address dst, src;
  Dtype dtype;
  Field height = 1, width = 0, channels = 0;
  Field m_start = 0, k_start = 0, m_extent = 0, k_extent = 0;  ///< In rows and columns of the matrix.
  bool transpose = false;
  Sweep across, down;
  Bits pad_value = 0;
  Field dst_stride = 0;  ///< 950: fractals between column groups; 0 leaves no gap.
};

/// `DataCopy` from L1 to the bias table. float16, and on the 950 bfloat16, is widened to float32.
struct LoadBias {
  /// Lengths count bytes of the source in units of this size.
  static constexpr int64_t unit_bytes(Arch arch) { return arch == Arch::C220 ? 64 : 32; }

  Address dst, src;
  Dtype src_dtype;
  Field bursts = 1, burst_units = 0, src_gap_blocks = 0, dst_gap_units = 0;
};

/// `Fill` (`InitConstValue`) of L1, in blocks, or of L0A or L0B, in fractals.
struct Fill {
  Address dst;
  Dtype dtype;
  Field repeats = 1, units = 0, dst_gap = 0;
  Bits value = 0;
};

/// `Mmad`: c = start + a * b.
struct Mmad {
  Address c, a, b, bias;
  Dtype dtype;  ///< Of a and b.
  Field m = 0, n = 0, k = 0;
  /// The start is zero if `start_from_zero`, else the bias row if `start_from_bias`, else what c holds.
  Field start_from_zero = 1, start_from_bias = 0;
  bool k_aligned_to_16 = false;  ///< `kDirectionAlign`.
  bool disable_gemv = false;     ///< Otherwise `a` is contiguous when m is 1.
  bool hf32 = false;
  bool hf32_ties_away = false;
  Field unit_flag = 0;
};

/// Whether the cube runs it after earlier products unasked, which it does only for a result of at least 10 fractals.
constexpr bool follows_earlier_products(const Mmad& i) { return ceil_div(i.m, 16) * ceil_div(i.n, 16) >= 10; }

enum class MatrixLayout : uint8_t { RowMajor, Nz, ColumnMajor };

/// Where the fixpipe finds the 64-bit word that holds a result's scale, shift and offset.
enum class Scaling : uint8_t { None, Scalar, PerColumn };

/// `Fixpipe`: from L0C to GM, to L1 or (950) to UB, with ReLU and conversion on the way.
struct Fixpipe {
  Address dst, src;
  Dtype dst_dtype;
  Dtype src_dtype = Dtype::F32;
  Field m = 0, n = 0;
  Field src_stride = 0;  ///< Rows in each column group.
  Field dst_stride = 0;  ///< In elements: between rows, or for NZ between column groups.
  MatrixLayout layout = MatrixLayout::RowMajor;
  bool relu = false;
  Atomic atomic = Atomic::None;
  bool channel_split = false;  ///< NZ of float32 in groups of 8 columns.
  Field matrices = 1;
  Field src_matrix_stride = 0;  ///< In rows.
  Field dst_matrix_stride = 0;  ///< In elements.
  Field src_row_stride = 1;     ///< `ColumnMajor` only.
  Scaling scaling = Scaling::None;
  Bits scale = 0;
  Address scales;  ///< In L1 or FB.
  bool saturates = false;
  Field unit_flag = 0;
};

}  // namespace ascsim::isa
