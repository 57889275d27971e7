#pragma once

// Vector calls whose operands are pointers to UB. The raw builtins and the C API are both spelt with these.

#include "ascsim/basic/compare.h"
#include "ascsim/basic/raw_calls.h"
#include "ascsim/basic/reduce.h"

namespace ascsim::ascendc::pointer {

inline vector::Extent by_mask_register(int64_t repeats) { return by_mask({}, repeats, false); }

inline isa::Address in_ub(const volatile void* start) { return pointed_in(Memory::UB, start); }

/// For a call that takes an address as 32 bits: an offset, or the low half of a pointer.
inline isa::Address from_low_half(uint32_t address) {
  const uint32_t offset = address - static_cast<uint32_t>(host_address({.memory = Memory::UB}));
  if (offset < allocatable_bytes(Memory::UB)) return with_array_bounds(Memory::UB, offset);
  return {address, Memory::UB};
}

/// The bytes from there to the end of its array, or else of UB.
inline int64_t reach(const isa::Address& start) {
  const int64_t end = start.tensor_bytes != 0 ? start.tensor_start + start.tensor_bytes : allocatable_bytes(Memory::UB);
  return end > start.offset ? end - start.offset : 1;
}

template <class T>
void unary(VectorOp op, T* dst, const T* src, const vector::Extent& extent, const UnaryRepeatParams& p, Here here) {
  vector::elementwise(op, pointed_at(dst, p.dstBlkStride, p.dstRepStride),
                      pointed_at(src, p.srcBlkStride, p.srcRepStride), {}, extent, {}, here);
}

template <class T, class U>
void require_one_dtype(VectorOp op, Here here) {
  if (op == VectorOp::MulAddDst ? kCanAccumulate<T, U> : std::is_same_v<T, U>) return;
  fail(here, "unsupported", "ascsim has no form of this call that converts its result",
       "give all the operands one dtype, and convert in a call of its own");
}

template <class T, class U>
void binary(VectorOp op, T* dst, const U* a, const U* b, const vector::Extent& extent, const BinaryRepeatParams& p,
            Here here) {
  require_one_dtype<T, U>(op, here);
  vector::elementwise(op, pointed_at(dst, p.dstBlkStride, p.dstRepStride),
                      pointed_at(a, p.src0BlkStride, p.src0RepStride), pointed_at(b, p.src1BlkStride, p.src1RepStride),
                      extent, {}, here);
}

template <bool kRoundsShift = false, class T, class U>
void with_scalar(VectorOp op, T* dst, const U* src, Scalar<U> value, const vector::Extent& extent,
                 const UnaryRepeatParams& p, Here here) {
  require_one_dtype<T, U>(op, here);
  vector::elementwise(op, pointed_at(dst, p.dstBlkStride, p.dstRepStride),
                      pointed_at(src, p.srcBlkStride, p.srcRepStride), TensorOrScalar<T>(value).operand(), extent,
                      {.rounds_shift = kRoundsShift}, here);
}

template <class T, class U>
void cast(AscendC::RoundMode mode, T* dst, const U* src, const vector::Extent& extent, const UnaryRepeatParams& p,
          Here here) {
  vector::cast(pointed_at(dst, p.dstBlkStride, p.dstRepStride), pointed_at(src, p.srcBlkStride, p.srcRepStride),
               static_cast<int>(mode), extent, here);
}

template <class T>
void compare(CompareOp op, const void* bits, const T* a, const T* b, const vector::Extent& extent,
             const BinaryRepeatParams& p, Here here) {
  const isa::Address address = in_ub(bits);
  vector::compare(op, &address, pointed_at(a, p.src0BlkStride, p.src0RepStride),
                  pointed_at(b, p.src1BlkStride, p.src1RepStride), extent, -1, here);
}

/// The register holds the bits of one repeat, so the chip ignores their number.
template <class T>
void compare_into_register(CompareOp op, const T* a, const T* b, vector::Extent extent, const BinaryRepeatParams& p,
                           Here here) {
  extent.count_or_repeats = 1;
  vector::compare(op, nullptr, pointed_at(a, p.src0BlkStride, p.src0RepStride),
                  pointed_at(b, p.src1BlkStride, p.src1RepStride), extent, -1, here);
}

template <class T>
void compare_with_scalar(CompareOp op, const void* bits, const T* src, Scalar<T> value, const vector::Extent& extent,
                         const UnaryRepeatParams& p, Here here) {
  const isa::Address address = in_ub(bits);
  vector::compare(op, &address, pointed_at(src, p.srcBlkStride, p.srcRepStride), TensorOrScalar<T>(value).operand(),
                  extent, -1, here);
}

/// The stride of `dst` is in units of one repeat's results.
struct ReductionStrides {
  int64_t dst_repeat = 1, src_block = 1, src_repeat = 8;
};

template <class T>
void reduce(ReduceOp op, Group group, AscendC::ReduceOrder order, Scalar<T>* dst, const T* src,
            const vector::Extent& extent, const ReductionStrides& strides, Here here) {
  vector::reduce_lanes(op, group, static_cast<isa::ReduceLanes::Result>(order), pointed_at(dst, 1, strides.dst_repeat),
                       pointed_at(src, strides.src_block, strides.src_repeat), extent, here);
}

/// `src` need not start a block.
template <class T>
void gather(T* dst, const isa::Address& src, const uint32_t* offsets, const vector::Extent& extent, int64_t dst_repeat,
            Here here) {
  const int64_t base = src.offset % isa::kBlockBytes;
  vector::gather(pointed_at(dst, 1, dst_repeat), src + -base, reach(src + -base), in_ub(offsets), base, extent, here);
}

template <class T>
void gather_blocks(T* dst, const isa::Address& src, const uint32_t* offsets, int64_t dst_repeat, int64_t dst_block,
                   int64_t repeats, Here here) {
  issue(isa::GatherBlocks{.dst = {in_ub(dst), dst_block == 0 ? 1 : dst_block, dst_repeat},
                          .src = src,
                          .offsets = in_ub(offsets),
                          .repeats = repeats,
                          .src_bytes = reach(src),
                          .dtype = kDtype<T>},
        here);
}

/// Packs the elements that a built-in pattern chooses, or with pattern 0 those whose bit is set.
template <class T>
void compress(T* dst, const T* src, const void* bits, int64_t pattern, int64_t count,
              const AscendC::GatherMaskParams& p, Here here) {
  const bool counted = modes().mask_counts;
  vector::compress({.dtype = kDtype<T>,
                    .dst = in_ub(dst),
                    .src = {in_ub(src), p.src0BlockStride, p.src0RepeatStride},
                    .repeats = p.repeatTimes,
                    .count = count,
                    .pattern = pattern,
                    .bits = pattern == 0 ? in_ub(bits) : isa::Address{},
                    .bits_repeat_stride = pattern == 0 ? p.src1RepeatStride : 0,
                    .dst_bytes = reach(in_ub(dst))},
                   here);
  modes().mask_counts = counted;  // `GatherMask` resets the mode, and the instruction alone does not.
}

/// Each list of 16 blocks is in the address register of that number and in the next one.
template <class T>
void transpose_blocks(int64_t dst, int64_t src, const AscendC::TransDataTo5HDParams& params, Here here) {
  for (const int64_t list : {dst, src})
    require_range("the number of the first of two address registers", list, 0, 6, here);
  const uint64_t* lists = modes().block_lists;
  AscendC::TransDataTo5HD<T>(lists + 8 * dst, lists + 8 * src, params, here);
}

template <class T>
void merge(T* dst, T* const src[4], const AscendC::MrgSort4Info& info, Here here) {
  isa::MergeRecords records{.dtype = kDtype<T>,
                            .dst = in_ub(dst),
                            .repeats = info.repeatTimes,
                            .stops_when_one_ends = info.ifExhaustedSuspension};
  for (int list = 0; list < 4 && (info.validBit >> list & 1) != 0; ++list) {
    records.src[list] = in_ub(src[list]);
    records.lengths[list] = info.elementLengths[list];
  }
  vector::merge(records, info.validBit, here);
}

}  // namespace ascsim::ascendc::pointer
