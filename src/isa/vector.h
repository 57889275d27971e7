#pragma once

#include "base/number.h"
#include "base/vector_op.h"
#include "isa/footprint.h"

namespace ascsim::isa {

inline constexpr int64_t kMaxRepeats = 255;

/// Which elements a vector instruction works on.
struct Lanes {
  enum class Form : uint8_t {
    Count,  ///< The first `count` lanes, over as many repeats as that takes.
    Mask,   ///< In each of `repeats` repeats, the lanes whose bit is set.
  };
  Field count = 0;
  Form form = Form::Count;
  Field repeats = 0, mask_low = 0, mask_high = 0;
};

/// Strides are in blocks, from start to start.
struct VectorOperand {
  static constexpr Field kDense = -1;  ///< A repeat stride that leaves no gap, whatever the operand's width.

  Address address;
  Field block_stride = 1, repeat_stride = kDense;
};

/// Any call of `kVectorOps`. With a scalar on either side, the tensor operand is `src0`.
struct Elementwise {
  VectorOp op;
  Dtype dtype;
  VectorOperand dst, src0, src1;
  Lanes lanes;
  ScalarSide scalar_side = ScalarSide::None;
  Bits scalar = 0;
  Scratch scratch;
  bool widens_sources = false;  ///< An accumulating call with float16 sources and a float32 `dtype`.
  bool rounds_shift = false;    ///< `roundEn`: a right shift adds the last bit that it drops.
  bool saturates = false;       ///< Infinite 16-bit floats become the largest finite ones, and NaN becomes 0.
};

constexpr bool has_two_tensors(const Elementwise& i) {
  return info(i.op).arity == 2 && i.scalar_side == ScalarSide::None;
}

/// `Duplicate`.
struct Duplicate {
  static DtypeSet dtypes(Arch arch);

  Dtype dtype;
  VectorOperand dst;
  Lanes lanes;
  Bits value = 0;
  /// The language leaves these elements undefined; they are written only to keep results repeatable.
  bool is_filler = false;
};

/// `CreateVecIndex`: first, first + 1, ...
struct Iota {
  static DtypeSet dtypes(Arch arch);

  Dtype dtype;
  VectorOperand dst;
  Lanes lanes;
  Bits first = 0;
  bool has_step = false;  ///< The library's `Arange`.
  Bits step = 0;
};

/// `Cast`.
struct Cast {
  static bool exists(Arch arch, Dtype to, Dtype from, Rounding rounding);

  Dtype to, from;
  Rounding rounding = Rounding::NearestEven;  ///< Also stands for `CAST_NONE`.
  VectorOperand dst, src;
  Lanes lanes;
  Bits scale = 0x3c00;  ///< `SetDeqScale`: a float16 that multiplies an int32 on its way to float16.
  bool saturates = false;
};

/// `Compare` and `Compares`: one bit for each lane. A2 works on whole repeats only.
struct Compare {
  static DtypeSet dtypes(Arch arch, CompareOp op);

  CompareOp op;
  Dtype dtype;
  Address bits;
  VectorOperand src0, src1;
  Lanes lanes;
  bool src1_is_scalar = false;
  Bits scalar = 0;
  bool bits_in_register = false;  ///< One repeat, into the compare register.
};

/// On A2/A3 a `Select` whose bits do not repeat takes the top of UB for itself.
inline constexpr int64_t kSelectReserveBytes = int64_t{8} * 1024;

/// `Select`: `src0` where the bit is set, else `src1`.
struct Select {
  static DtypeSet dtypes(Arch arch);

  Dtype dtype;
  VectorOperand dst;
  Address bits;
  VectorOperand src0, src1;
  Lanes lanes;
  bool src1_is_scalar = false;
  Bits scalar = 0;
  bool bits_repeat = false;       ///< `VSEL_CMPMASK_SPR`: the first repeat's bits serve every repeat.
  bool bits_in_register = false;  ///< They repeat, and are in the compare register.
};

/// `Gather`: dst[i] is the element at byte `base + offsets[i]` of `src`.
struct Gather {
  static DtypeSet dtypes(Arch arch);

  Dtype dtype;
  VectorOperand dst;
  Address src, offsets;
  Lanes lanes;
  Field base = 0;
  Field src_bytes = 0;  ///< The extent of `src`. It stands in the footprint, as the offsets are data.
};

}  // namespace ascsim::isa
