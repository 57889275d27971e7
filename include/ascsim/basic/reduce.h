#pragma once

#include "ascsim/basic/vector.h"

namespace AscendC {

/// In the order of `ReduceOp`.
enum class ReduceType : uint8_t { SUM, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

}  // namespace AscendC

namespace ascsim::ascendc {

using Group = isa::ReduceLanes::Group;

template <AscendC::ReduceType kType, bool kSetsMask, class T>
void reduce_lanes(Group group, const isa::Address& dst, const LocalTensor<T>& src, Extent mask, int64_t repeats,
                  int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, Here here,
                  AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_ONLY_VALUE) {
  const Form form(mask, repeats, kSetsMask, kDtype<T>, here);
  const auto result = kType == AscendC::ReduceType::SUM ? isa::ReduceLanes::Result::Value
                                                        : static_cast<isa::ReduceLanes::Result>(order);
  issue(isa::ReduceLanes{static_cast<ReduceOp>(kType), group, kDtype<T>, dst, dst_stride,
                         form(src, block_stride, repeat_stride), form.lanes, result},
        here);
}

template <class T>
void reduce_all(ReduceOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work,
                Extent extent, Optional repeats, int64_t repeat_stride, bool with_index, Here here) {
  const isa::Lanes lanes = Form(extent, repeats, true, kDtype<T>, here).lanes;
  // It takes one or two results for each repeat, and only on A2; there a sum by count takes none.
  const int64_t partials = (repeats.is_given ? lanes.repeats : ceil_div(lanes.count, isa::repeat_elements(kDtype<T>))) *
                           (op == ReduceOp::Sum ? 1 : 2);
  const bool needs_work =
      kArch == Arch::C220 && (op != ReduceOp::Sum || repeats.is_given) && work.address().offset >= 0;
  const isa::Scratch scratch = needs_work ? isa::Scratch{work, isa::bytes_of(partials, kDtype<T>)} : isa::Scratch{};
  issue(isa::ReduceAll{op, kDtype<T>, dst, src, lanes.count, scratch, with_index, lanes.repeats, lanes.mask_low,
                       lanes.mask_high, repeat_stride},
        here);
  modes().last_reduction = dst;
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <ReduceType kType, class T, class U, bool kSetsMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Extent mask, int64_t repeats,
                  int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, asim::Here here = {}) {
  static_assert(std::is_same_v<T, U>, "ascsim has no reduction that widens");
  asim::reduce_lanes<kType, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                       repeat_stride, here, order);
}

template <ReduceType kType, class T, class U, bool kSetsMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Extent mask, int64_t repeats,
                     int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  static_assert(std::is_same_v<T, U>, "ascsim has no reduction that widens");
  asim::reduce_lanes<kType, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                       repeat_stride, here);
}

template <ReduceType kType, class T, class U, bool kSetsMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Extent mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  static_assert(std::is_same_v<T, U>, "ascsim has no reduction that widens");
  asim::reduce_lanes<kType, kSetsMask>(asim::Group::Pair, dst, src, mask, repeats, dst_stride, block_stride,
                                       repeat_stride, here);
}

// The older spellings. Those of blocks and pairs take the repeats before the mask.

template <class T, bool kSetsMask = true>
void WholeReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::SUM, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void WholeReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MAX, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here, order);
}

template <class T, bool kSetsMask = true>
void WholeReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Extent mask, int64_t repeats,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MIN, kSetsMask>(asim::Group::Repeat, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here, order);
}

template <class T, bool kSetsMask = true>
void BlockReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Extent mask,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::SUM, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void BlockReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Extent mask,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MAX, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void BlockReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Extent mask,
                    int64_t dst_stride, int64_t block_stride, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_lanes<ReduceType::MIN, kSetsMask>(asim::Group::Block, dst, src, mask, repeats, dst_stride, block_stride,
                                                 repeat_stride, here);
}

template <class T, bool kSetsMask = true>
void PairReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, asim::Extent mask,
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

template <class T, bool = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int32_t count,
               asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Sum, dst, src, work, count, {}, 8, false, here);
}

template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, asim::Extent mask,
               int64_t repeats, int64_t repeat_stride, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Sum, dst, src, work, mask, repeats, repeat_stride, false, here);
}

template <class T, bool = true>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int32_t count,
               bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Max, dst, src, work, count, {}, 8, with_index, here);
}

template <class T>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, asim::Extent mask,
               int64_t repeats, int64_t repeat_stride, bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Max, dst, src, work, mask, repeats, repeat_stride, with_index, here);
}

template <class T, bool = true>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int32_t count,
               bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Min, dst, src, work, count, {}, 8, with_index, here);
}

template <class T>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, asim::Extent mask,
               int64_t repeats, int64_t repeat_stride, bool with_index = false, asim::Here here = {}) {
  asim::reduce_all(asim::ReduceOp::Min, dst, src, work, mask, repeats, repeat_stride, with_index, here);
}

/// The result of the last `ReduceSum`, which must still be in its destination.
template <class T>
T GetReduceRepeatSumSpr(asim::Here here = {}) {
  return asim::load<T>(asim::modes().last_reduction, here);
}

template <class T>
T GetAccVal(asim::Here here = {}) {
  return GetReduceRepeatSumSpr<T>(here);
}

}  // namespace AscendC
