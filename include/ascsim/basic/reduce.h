#pragma once

#include "ascsim/basic/vector.h"

namespace AscendC {

/// In the order of `ReduceOp`.
enum class ReduceType : uint8_t { SUM, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

}  // namespace AscendC

namespace ascsim::ascendc {

using Group = isa::ReduceLanes::Group;

template <AscendC::ReduceType kType, bool kSetsMask, class T, class U>
void reduce_lanes(Group group, const LocalTensor<T>& dst, const LocalTensor<U>& src, Mask mask, int64_t repeats,
                  int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, Here here,
                  AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_ONLY_VALUE) {
  vector::reduce_lanes(static_cast<ReduceOp>(kType), group, static_cast<isa::ReduceLanes::Result>(order),
                       strided(dst, 1, dst_stride), strided(src, block_stride, repeat_stride),
                       by_mask(mask, repeats, kSetsMask), here);
}

template <class T>
void reduce_all(ReduceOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work,
                const vector::Extent& extent, int64_t repeat_stride, bool with_index, Here here) {
  vector::reduce_all(op, dst.address(), strided(src, 1, repeat_stride), work.address(), extent, with_index, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <ReduceType kType, class T, class U, bool kSetsMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Mask mask, int64_t repeats,
                  int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, asim::Here here = {}) {
  asim::reduce_lanes<kType, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                       repeat_stride, here, order);
}

template <ReduceType kType, class T, class U, bool kSetsMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Mask mask, int64_t repeats,
                     int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<kType, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                       repeat_stride, here);
}

template <ReduceType kType, class T, class U, bool kSetsMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Mask mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<kType, kSetsMask>(asim::Group::Pair, dst, src, mask, repeats, dst_stride, block_stride,
                                       repeat_stride, here);
}

// The older spellings. Those of blocks and pairs take the repeats before the mask.

template <class T, bool kSetsMask = true>
void WholeReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::SUM, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void WholeReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MAX, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here, order);
}

template <class T, bool kSetsMask = true>
void WholeReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MIN, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here, order);
}

template <class T, bool kSetsMask = true>
void BlockReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Mask mask,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::SUM, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void BlockReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Mask mask,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MAX, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void BlockReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Mask mask,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MIN, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void PairReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Mask mask,
                   int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::SUM, kSetsMask>(asim::Group::Pair, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, int64_t mask,
                     int64_t /*dst_block_stride*/, int64_t block_stride, int64_t dst_stride, int64_t repeat_stride,
                     asim::Here here = {}) {
  WholeReduceSum<T, kSetsMask>(dst, src, mask, repeats, dst_stride, block_stride, repeat_stride, here);
}

// To one result

template <class T, bool kSetsMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int64_t count,
               asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Sum, dst, src, work, asim::by_count(count, kSetsMask), 8, false, here);
}

template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, asim::Mask mask,
               int64_t repeats, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Sum, dst, src, work, asim::by_mask(mask, repeats), repeat_stride, false, here);
}

template <class T>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int64_t count,
               bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Max, dst, src, work, asim::by_count(count), 8, with_index, here);
}

template <class T>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, asim::Mask mask,
               int64_t repeats, int64_t repeat_stride, bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Max, dst, src, work, asim::by_mask(mask, repeats), repeat_stride, with_index, here);
}

template <class T>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int64_t count,
               bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Min, dst, src, work, asim::by_count(count), 8, with_index, here);
}

template <class T>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, asim::Mask mask,
               int64_t repeats, int64_t repeat_stride, bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Min, dst, src, work, asim::by_mask(mask, repeats), repeat_stride, with_index, here);
}

// The registers that keep a result. `GetAccVal` and `GetReduceMaxMinCount` are the older names.

/// The result of the last `ReduceSum` by count.
template <class T>
T GetReduceRepeatSumSpr(asim::Here here = {}) {
  asim::vector::wait_for_vector_pipe(here);
  return asim::from_bits<T>(asim::modes().last_sum);
}

/// Without a dtype, it gives the register's bits.
template <class T = int64_t>
T GetAccVal(asim::Here here = {}) {
  return GetReduceRepeatSumSpr<T>(here);
}

/// The extreme of all the repeats of the last maximum or minimum, and the bits of its index. After `ReduceMax` or
/// `ReduceMin` only the value is right.
template <class T>
void GetReduceRepeatMaxMinSpr(T& value, T& index, asim::Here here = {}) {
  asim::require(asim::cap::kExtremeRegister, here);
  asim::vector::wait_for_vector_pipe(here);
  value = asim::from_bits<T>(asim::modes().last_extreme);
  index = asim::from_bits<T>(asim::modes().last_extreme >> 32);
}

template <class T>
void GetReduceMaxMinCount(T& value, T& index, asim::Here here = {}) {
  GetReduceRepeatMaxMinSpr(value, index, here);
}

}  // namespace AscendC
