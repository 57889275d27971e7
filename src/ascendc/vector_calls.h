#pragma once

#include "ascendc/runtime.h"

/// From Ascend C's vector calls to instructions: what each call reads from the core's vector state, and what it leaves
/// there. The headers only pass on their arguments, so that kernels need not compile any of this.
namespace ascsim::ascendc::vector {

/// The number of lanes that are active in each repeat, or an array of mask bits.
struct Mask {
  Mask() = default;
  template <class Count>
    requires std::is_convertible_v<Count, int64_t>
  Mask(const Count& given) : lanes(static_cast<int64_t>(given)) {}
  Mask(const uint64_t* given) : bits(given) {}

  int64_t lanes = 0;
  const uint64_t* bits = nullptr;
};

/// The arguments that say which elements a call works on.
struct Extent {
  bool is_by_mask;
  bool sets_mask;  ///< `isSetMask`.
  int64_t count_or_repeats;
  Mask mask;
};

/// A tensor, a scalar or nothing. Strides count only in a call by mask.
struct Operand {
  enum class Kind : uint8_t { Absent, Tensor, Scalar };

  Kind kind = Kind::Absent;
  Dtype dtype = Dtype::U8;
  isa::Address address;
  int64_t block_stride = 1, repeat_stride = 8;
  Bits value = 0;
};

/// What a call's template arguments and rare arguments ask for.
struct Options {
  /// In a call that takes a scalar, the operand whose first element is that scalar if both are tensors. Otherwise -1.
  int8_t scalar_index = -1;
  bool rounds_shift = false;
  bool reuses_source = false;
  bool chooses_algorithm = false;  ///< Its config is not the default.
  bool needs_float32 = false;      ///< That algorithm has no float16 form.
  DtypeSet keeps_subnormals_of = {};
  Bits parameter = 0;
  isa::Scratch scratch = {};
};

/// Loads the mask register from a mask for `width` lanes.
void load_mask(VectorState& state, Mask mask, int64_t width, Here here);

/// Warns of a destination whose block stride is 0.
void remark_on_zero_block_stride(Here here);

/// The lanes of one call. Constructing it leaves the mask register as the call does.
class ActiveLanes {
 public:
  ActiveLanes(const Extent& extent, Dtype widest, Here here, DtypeSet maskable = isa::kMaskable);

  const isa::Lanes& lanes() const { return lanes_; }
  isa::VectorOperand source(const Operand& tensor) const;
  isa::VectorOperand destination(const Operand& tensor) const;

 private:
  isa::Lanes lanes_;
  Dtype widest_;
  bool has_strides_;
  Here here_;
};

// Element-wise calls

void elementwise(VectorOp op, const Operand& dst, const Operand& a, const Operand& b, const Extent& extent,
                 const Options& options, Here here);
/// `dst = a + b` and the like, on `count` elements.
void combine_tensors(VectorOp op, Dtype dtype, const isa::Address& dst, const isa::Address& a, const isa::Address& b,
                     int64_t count, Here here);
void duplicate(const Operand& dst, const Operand& value, const Extent& extent, Here here);
/// `mode` is the value of a `RoundMode`.
void cast(const Operand& dst, const Operand& src, int mode, const Extent& extent, Here here);

// Comparing and selecting

/// Without `bits`, the result goes to the compare register.
void compare(CompareOp op, const isa::Address* bits, const Operand& a, const Operand& b, const Extent& extent,
             int8_t scalar_index, Here here);
/// `bits = a < b` and the like, on `count` elements.
void compare_tensors(CompareOp op, Dtype dtype, const isa::Address& bits, const isa::Address& a, const isa::Address& b,
                     int64_t count, Here here);

/// In the order of `SELMODE`.
enum class SelectMode : uint8_t { RepeatedBits, Scalar, Tensors };

/// Whichever of `bits` and `b` is absent comes from the compare register.
void select(SelectMode mode, const Operand& dst, const isa::Address* bits, const Operand& a, const Operand& b,
            const Extent& extent, int8_t scalar_index, Here here);

// Reductions

/// The stride of `dst` is in units of one repeat's results.
void reduce_lanes(ReduceOp op, isa::ReduceLanes::Group group, isa::ReduceLanes::Result result, const Operand& dst,
                  const Operand& src, const Extent& extent, Here here);
void reduce_all(ReduceOp op, const isa::Address& dst, const Operand& src, const isa::Address& work,
                const Extent& extent, bool with_index, Here here);
/// Leaves the sum of all the active lanes in the accumulator register, and writes no UB.
void accumulate(const Operand& src, const Extent& extent, Here here);

// Rearranging

/// `Copy` by mask.
void copy(const Operand& dst, const Operand& src, const Extent& extent, Here here);
void spread_blocks(const Operand& dst, const isa::Address& src, int64_t repeats, Here here);
void gather(const Operand& dst, const isa::Address& src, int64_t src_bytes, const isa::Address& offsets, int64_t base,
            const Extent& extent, Here here);
void scatter(const isa::Address& dst, int64_t dst_bytes, const Operand& src, const isa::Address& offsets, int64_t base,
             const Extent& extent, Here here);
/// Returns the number of elements that it keeps.
int64_t compress(const isa::Compress& instruction, Here here);

struct ImageShape {
  int64_t images, channels, height, width;
};

/// From NCHW to NHWC, or back.
void change_layout(Dtype dtype, const isa::Address& dst, const isa::Address& src, const isa::Address& scratch,
                   const ImageShape& shape, bool to_channels_last, Here here);
/// `valid_lists` has a bit for each list that takes part.
void merge(isa::MergeRecords instruction, int64_t valid_lists, Here here);

/// Fills GM for the call of that name, which is a literal.
void fill_global(const char* name, Dtype dtype, const isa::Address& dst, int64_t count, Bits value, Here here);

/// Makes the scalar unit wait for the vector pipe, as reading one of its registers does.
void wait_for_vector_pipe(Here here);

}  // namespace ascsim::ascendc::vector
