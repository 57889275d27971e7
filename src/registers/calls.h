#pragma once

#include "base/number.h"
#include "base/vector_op.h"
#include "registers/values.h"

/// What the calls of the register dialect do. A `width` is that of an element, in bytes.
///
/// None of these throws: a fault leaves the kernel as one in a hook does. A call that may throw would end a basic block
/// of the device image, and each block costs a call of a hook.
namespace ascsim::registers {

// Arithmetic (compute.cpp)

struct Operation {
  enum class Form : uint8_t {
    Plain,
    ThenAbs,
    ThenExp,
    /// `ThenExp` in float32, on the float16 elements at even or odd places.
    EvenHalvesThenExp,
    OddHalvesThenExp,
    /// The engine has no lane function that does all of it.
    Composed,
  };

  VectorOp op;
  Dtype dtype;
  uint16_t lanes;  ///< Of `dtype`.
  uint8_t width;   ///< Of the elements that the mask picks. Bitwise operations have one dtype for all widths.
  Form form = Form::Plain;
  bool merges = false;  ///< Inactive elements keep their values, and are not cleared.
  bool keeps_subnormals = false;
};

// These take the place in two parts. A whole `Here` would be copied through the stack, which stalls the host.
void compute(Operation op, Register& dst, const Register& a, const Register& b, const Mask& mask, const char* file,
             int32_t line) noexcept;
void compute(Operation op, Register& dst, const Register& a, Bits scalar, const Mask& mask, const char* file,
             int32_t line) noexcept;
/// An operation with one source ignores `b`.
[[gnu::always_inline]] inline void compute(Operation op, Register& dst, const Register& a, const Register& b,
                                           const Mask& mask, Here here) noexcept {
  compute(op, dst, a, b, mask, here.file, here.line);
}
[[gnu::always_inline]] inline void compute(Operation op, Register& dst, const Register& a, Bits scalar,
                                           const Mask& mask, Here here) noexcept {
  compute(op, dst, a, scalar, mask, here.file, here.line);
}
/// On 32-bit words. `carry_in` may be null. Subtraction adds the complement, so a carry means no borrow.
void add_with_carry(bool subtracts, Mask& carry, Register& dst, const Register& a, const Register& b,
                    const Mask* carry_in, const Mask& mask, Here here) noexcept;
void multiply_long(Dtype dtype, Register& low, Register& high, const Register& a, const Register& b, const Mask& mask,
                   Here here) noexcept;
/// Compares with the scalar if `b` is null.
void compare(CompareOp op, Dtype dtype, Mask& dst, const Register& a, const Register* b, Bits scalar, const Mask& mask,
             Here here) noexcept;
void count_up(Dtype dtype, Register& dst, Bits first, bool is_reversed, Here here) noexcept;

// Conversions (convert.cpp)

struct Conversion {
  enum class Saturates : uint8_t { AsCoreDoes, No, Yes };

  Dtype to, from;
  Rounding rounding;
  Saturates saturates;
  uint8_t layout;  ///< The place of the narrower element within the bytes of the wider one.
};

/// The mask is that of the source's elements.
void convert(Conversion how, Register& dst, const Register& src, const Mask& mask, Here here) noexcept;

// Reductions (reduce.cpp). Sums of 16-bit integers have 32 bits.

/// Of all active elements. An extreme is followed by its index.
void reduce(ReduceOp op, Dtype dtype, Register& dst, const Register& src, const Mask& mask, Here here) noexcept;
/// One result for each `group_bytes` of the source.
void reduce_groups(ReduceOp op, Dtype dtype, int group_bytes, Register& dst, const Register& src, const Mask& mask,
                   Here here) noexcept;
/// Adds the counts of 128 byte values, from `first` on.
void histogram(int first, bool accumulates, Register& dst, const Register& src, const Mask& mask, Here here) noexcept;

// Moving elements (rearrange.cpp). A null mask has every element active.

void fill(int width, Register& dst, Bits value, const Mask* mask, bool merges, Here here) noexcept;
void broadcast(int width, Register& dst, const Register& src, bool takes_last, const Mask& mask, bool merges,
               Here here) noexcept;
void select(int width, Register& dst, const Register& a, const Register& b, const Mask& mask, Here here) noexcept;
void interleave(int width, Register& low, Register& high, const Register& a, const Register& b, Here here) noexcept;
void deinterleave(int width, Register& even, Register& odd, const Register& a, const Register& b, Here here) noexcept;
/// `width` is that of the narrow elements, and `half` is the half of a register that holds them.
void pack(int width, int half, Register& dst, const Register& src, Here here) noexcept;
void unpack(int width, bool is_signed, int half, Register& dst, const Register& src, Here here) noexcept;
void permute(int width, Register& dst, const Register& src, const Register& indices, Here here) noexcept;
/// With `is_for_store`, the next `store_squeezed` stores the elements that it kept.
void squeeze(int width, bool is_for_store, Register& dst, const Register& src, const Mask& mask, Here here) noexcept;
/// Each element becomes the number of active ones before it.
void count_active(int width, Register& dst, const Mask& mask, Here here) noexcept;

// Masks (masks.cpp)

enum class MaskLogic : uint8_t { And, Or, Xor, Not, Move, Select };
void combine(MaskLogic logic, Mask& dst, const Mask& a, const Mask& b, const Mask& mask, Here here) noexcept;
void interleave(int width, Mask& low, Mask& high, const Mask& a, const Mask& b, Here here) noexcept;
void deinterleave(int width, Mask& even, Mask& odd, const Mask& a, const Mask& b, Here here) noexcept;
void pack(int half, Mask& dst, const Mask& src, Here here) noexcept;
void unpack(int half, Mask& dst, const Mask& src, Here here) noexcept;
/// From one bit for each element: those of that part of a register, or those that `SetVectorMask` set.
void mask_from_register(int width, int part, Mask& dst, const Register& src, Here here) noexcept;
void mask_from_core(int width, Mask& dst) noexcept;

// UB (memory.cpp)

/// How the bytes of UB lie in a register. `width` is that of the elements in UB.
struct Distribution {
  enum class Kind : uint8_t {
    Plain,
    One,       ///< One element: for a load, in every place.
    Block,     ///< One block in every place.
    ToBlocks,  ///< Each element fills a block.
    Up,        ///< Each element twice.
    Down,      ///< Every second element.
    Halves,    ///< Each is the low half of an element of the register.
    Quarters,
  };

  Kind kind;
  uint8_t width;
};

void load(Register& dst, const void* src, Here here) noexcept;
void load(Distribution how, Register& dst, const void* src, Here here) noexcept;
void load_deinterleaved(int width, Register& even, Register& odd, const void* src, Here here) noexcept;
void load_blocks(int width, Register& dst, const void* src, int64_t block_stride, const Mask& mask, Here here) noexcept;
void load(Distribution::Kind kind, Mask& dst, const void* src, Here here) noexcept;

void store(int width, void* dst, const Register& src, const Mask& mask, Here here) noexcept;
void store(Distribution how, void* dst, const Register& src, const Mask& mask, Here here) noexcept;
void store_interleaved(int width, void* dst, const Register& a, const Register& b, Here here) noexcept;
void store_blocks(int width, void* dst, const Register& src, int64_t block_stride, const Mask& mask,
                  Here here) noexcept;
void store(bool packs, void* dst, const Mask& src, Here here) noexcept;

struct Indexing {
  uint8_t width;       ///< Of the elements in UB.
  uint8_t lane_width;  ///< Of those in the register.
  uint8_t index_width;
  uint8_t first_index = 0;  ///< The element of the indices that belongs to the register's first.
};

void gather(Indexing how, Register& dst, const void* base, const Register& indices, const Mask& mask,
            Here here) noexcept;
void gather_blocks(Register& dst, const void* base, const Register& byte_offsets, const Mask& mask, Here here) noexcept;
void scatter(Indexing how, void* base, const Register& src, const Register& indices, const Mask& mask,
             Here here) noexcept;

/// The kinds of access that a barrier can order, as bits.
enum Accesses : uint8_t { kVectorStores = 1, kVectorLoads = 2, kScalarStores = 4, kScalarLoads = 8 };
void barrier(int earlier, int later, Here here) noexcept;

// Unaligned accesses (unaligned.cpp)

void prepare_load(Unaligned& state, const void* src, Here here) noexcept;
/// The next load is to start `step` bytes further on.
void load_unaligned(int width, Register& dst, Unaligned& state, const void* src, int64_t step, Here here) noexcept;
/// What it would put into its last, partial block stays in `state`.
void store_unaligned(int width, void* dst, const Register& src, Unaligned& state, int64_t bytes, Here here) noexcept;
/// One bit for each element.
void store_unaligned(int width, void* dst, const Mask& src, Unaligned& state, Here here) noexcept;
/// Stores what the last `squeeze` kept, at the offset in the core's AR register.
void store_squeezed(int width, void* base, const Register& src, Unaligned& state, bool advances, Here here) noexcept;
/// `end`, or the place `slack` bytes after it, is where the caller says that the stores ended.
void finish_store(Unaligned& state, const void* end, int64_t slack, Here here) noexcept;
void finish_store(Unaligned& state, Here here) noexcept;
/// The AR register.
int64_t squeezed_bytes() noexcept;
void clear_squeezed_bytes() noexcept;

// The same on pairs (pairs.cpp). Their masks are those of 32-bit elements.

void compute(Operation op, Pair& dst, const Pair& a, const Pair& b, const Mask& mask, Here here) noexcept;
void compute(Operation op, Pair& dst, const Pair& a, Bits scalar, const Mask& mask, Here here) noexcept;
void compare(CompareOp op, Dtype dtype, Mask& dst, const Pair& a, const Pair* b, Bits scalar, const Mask& mask,
             Here here) noexcept;
void count_up(Dtype dtype, Pair& dst, Bits first, bool is_reversed, Here here) noexcept;
void convert(Conversion how, Pair& dst, const Register& src, const Mask& mask, Here here) noexcept;
void convert(Conversion how, Register& dst, const Pair& src, const Mask& mask, Here here) noexcept;
void reduce(ReduceOp op, Dtype dtype, Pair& dst, const Pair& src, const Mask& mask, Here here) noexcept;
void load(Pair& dst, const void* src, Here here) noexcept;
void store(int width, void* dst, const Pair& src, const Mask& mask, Here here) noexcept;
void gather(Indexing how, Pair& dst, const void* base, const Register& indices, const Mask& mask, Here here) noexcept;
void scatter(Indexing how, void* base, const Pair& src, const Register& indices, const Mask& mask, Here here) noexcept;
void load_unaligned(int width, Pair& dst, Unaligned& state, const void* src, int64_t step, Here here) noexcept;
void store_unaligned(int width, void* dst, const Pair& src, Unaligned& state, int64_t bytes, Here here) noexcept;

/// Prints the first `count` elements.
void dump(Dtype dtype, const Register& src, int64_t label, int64_t count, Here here);

}  // namespace ascsim::registers
