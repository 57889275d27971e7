#pragma once

// Sorting. A record is a score and a 32-bit index in 8 bytes.

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/arange.h"
#include "ascsim/lib/contracts/sort.h"
#include "ascsim/lib/steps.h"
#include "ascsim/lib/tiling.h"

namespace AscendC {

inline constexpr TopKConfig defaultTopKConfig;

struct TopKInfo {
  int32_t outter = 1, inner = 0, n = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The records that one repeat sorts or extracts.
inline constexpr int64_t kRepeatRecords = isa::kRepeatBytes / isa::kRecordBytes;

/// Picks every second (patterns 1 and 2) or every fourth (pattern 3) element of the records.
template <class T>
void pick_from_records(const LocalTensor<T>& dst, const LocalTensor<T>& records, uint8_t pattern, int64_t repeats) {
  uint64_t kept = 0;
  AscendC::GatherMaskParams params;
  params.src0BlockStride = 1;
  params.repeatTimes = repeats;
  params.src0RepeatStride = 8;
  params.src1RepeatStride = 0;
  AscendC::GatherMask(dst, records, pattern, false, 0, params, kept);
}

/// Finds the order of any values with the chip's stable sort of float scores. Integers that a float cannot hold take
/// one round for each 16 bits, the lowest first.
template <class T>
class SortedOrder {
 public:
  SortedOrder(Routine& call, int64_t most)
      : offsets_(temporary<uint32_t>(call, round_up(most, kRepeatRecords))),
        scores_(temporary<float>(call, offsets_.GetSize())),
        records_(temporary<float>(call, 2 * offsets_.GetSize())) {}

  /// Sorts them all together, or each group of 32 by itself.
  void sort(const LocalTensor<T>& values, int64_t count, bool is_descending, bool is_full_sort = true) {
    count_ = count;
    AscendC::Arange(offsets_.ReinterpretCast<int32_t>(), 0, sizeof(T), round_up(count, kRepeatRecords));
    end_step();
    const float sign = is_descending ? 1.0F : -1.0F;
    if constexpr (std::is_integral_v<T> && sizeof(T) > 2) {
      for (uint32_t byte = 0; byte + 2 < sizeof(T); byte += 2) sort_by<uint16_t>(values, byte, sign, is_full_sort);
      sort_by<std::conditional_t<std::is_signed_v<T>, int16_t, uint16_t>>(values, sizeof(T) - 2, sign, is_full_sort);
    } else {
      sort_by<T>(values, 0, sign, is_full_sort);
    }
  }

  void keep_first(int64_t count) { count_ = count; }

  /// Keeps the first `count` of each group of 32, packed.
  void keep_first_of_each_group(int64_t count) {
    const auto kept = records_.ReinterpretCast<uint32_t>();
    issue(isa::Compress{.dtype = Dtype::U32,
                        .dst = kept,
                        .src = {offsets_, 1, kRepeatRecords / isa::kBlockFloats},
                        .repeats = count_ / kRepeatRecords,
                        .count = count,
                        .pattern = 7,
                        .dst_bytes = kept.GetLength()},
          {});
    end_step();
    count_ = count_ / kRepeatRecords * count;
    convert(offsets_.ReinterpretCast<int32_t>(), kept.ReinterpretCast<int32_t>(), count_);
  }

  /// The positions that the values had.
  void positions(const LocalTensor<uint32_t>& dst) const {
    AscendC::ShiftRight(dst, offsets_, static_cast<uint32_t>(__builtin_ctz(sizeof(T))), count_);
    end_step();
  }

  /// Puts `src`, which has one element for each value, in this order.
  template <class U>
  void apply(const LocalTensor<U>& dst, const LocalTensor<U>& src) const {
    const auto offsets = scores_.ReinterpretCast<uint32_t>();
    positions(offsets);
    AscendC::ShiftLeft(offsets, offsets, static_cast<uint32_t>(__builtin_ctz(sizeof(U))), count_);
    end_step();
    AscendC::Gather(dst, src, offsets, 0, count_);
    end_step();
  }

 private:
  template <class Digit>
  void sort_by(const LocalTensor<T>& values, uint32_t byte, float sign, bool is_full_sort) const {
    using namespace AscendC;
    const int64_t padded = round_up(count_, kRepeatRecords);
    const auto digits = records_.ReinterpretCast<Digit>();
    Gather(digits, values.template ReinterpretCast<Digit>(), offsets_, byte, count_);
    // The padding sorts last.
    Duplicate(scores_[padded - kRepeatRecords], -__builtin_inff(), kRepeatRecords);
    end_step();
    if constexpr (std::is_integral_v<Digit>) {
      const auto words =
          records_[padded].ReinterpretCast<std::conditional_t<std::is_signed_v<Digit>, int32_t, uint32_t>>();
      convert(words, digits, count_);
      convert(scores_, words.template ReinterpretCast<int32_t>(), count_);
    } else {
      convert(scores_, digits, count_);
    }
    Muls(scores_, scores_, sign, count_);
    end_step();
    issue(isa::SortRecords{Dtype::F32, records_, scores_, offsets_, padded / kRepeatRecords, is_full_sort}, {});
    end_step();
    pick_from_records(offsets_, records_.ReinterpretCast<uint32_t>(), 2, padded / kRepeatRecords);
    end_step();
  }

  int64_t count_ = 0;
  LocalTensor<uint32_t> offsets_;  ///< Of the values, in bytes.
  LocalTensor<float> scores_, records_;
};

/// With `dst_indices` and no `src_indices`, the indices are the positions that the values had.
template <class T, class U = uint32_t>
void sort(AscendC::SortConfig config, bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& src,
          int64_t count, SharedTmpBuffer scratch, Here here, const LocalTensor<U>* dst_indices = nullptr,
          const LocalTensor<U>* src_indices = nullptr) {
  static_assert(std::is_integral_v<U> && sizeof(U) >= 4, "indices are integers of 32 or 64 bits");
  require(cap::kSortWithConfig, here);
  const bool merges = config.type == AscendC::SortType::MERGE_SORT;
  config.hasDstIndex = dst_indices != nullptr;
  config.hasSrcIndex = src_indices != nullptr;
  const LocalTensor<U> none;
  routine(
      merges ? kMergeSort : kRadixSort, {{kDtype<T>, 1, count, reuses_source}, config, sizeof(U)}, scratch,
      {source(src, count), reusable_source(config.hasSrcIndex ? *src_indices : none, config.hasSrcIndex ? count : 0),
       result(dst, count), result(config.hasDstIndex ? *dst_indices : none, config.hasDstIndex ? count : 0)},
      here, [&](Routine& call) {
        if (merges) isa::require_multiple("calCount", count, kRepeatRecords);
        if (merges) isa::require_dtype(kDtype<U>, kArch, DtypeSet{Dtype::U32});
        // The merge sort builds its records in the destination.
        if (merges) issue(isa::Clobber{{dst, count * isa::kRecordBytes}}, here), end_step();
        SortedOrder<T> order(call, count);
        order.sort(src, count, config.isDescend);
        order.apply(dst, src);
        if (config.hasSrcIndex) {
          order.apply(*dst_indices, *src_indices);
        } else if (config.hasDstIndex) {
          order.positions(dst_indices->template ReinterpretCast<uint32_t>());
        }
      });
}

/// A call of `TopK`, but for its tensors of values.
struct TopKCall {
  bool has_indices, has_finished_rows, reuses_source, is_small;
  AscendC::TopKConfig config;
  const LocalTensor<int32_t>&dst_indices, &src_indices;
  const LocalTensor<bool>& is_finished;
  int32_t k;
  AscendC::TopKInfo shape;
  bool is_largest;
  SharedTmpBuffer scratch;
  Here here;
};

/// In the normal mode each row of results starts on a block, and all rows share `src_indices`. In the small mode, rows
/// have 32 elements and their own indices, and the results are packed.
template <class T>
void top_k(const TopKCall& c, const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  using namespace AscendC;
  // Kernels choose the mode with a plain `if`, so this case must compile.
  if (c.has_finished_rows && c.is_small) {
    fail(c.here, "unsupported", "TopK: the small mode has no isHasfinish", "use TOPK_NORMAL, or turn isHasfinish off");
  }
  const bool by_radix = c.config.algo == TopKAlgo::RADIX_SELECT;
  const bool is_largest = c.config.order == TopKOrder::UNSET ? c.is_largest : c.config.order == TopKOrder::LARGEST;
  const int64_t rows = c.shape.outter, columns = c.shape.inner;
  const int64_t value_pitch = c.is_small ? c.k : round_up(c.k, isa::block_elements(kDtype<T>));
  const int64_t index_pitch = c.is_small ? c.k : round_up(c.k, isa::kBlockFloats);
  const auto steps = [&](Routine& call) {
    isa::require_multiple("TopKInfo::inner", columns, kRepeatRecords);
    isa::FieldChecker::number("TopKInfo::inner", columns, kRepeatRecords, c.is_small ? kRepeatRecords : 4096);
    isa::FieldChecker::number("TopKInfo::n", c.shape.n, 1, columns);
    isa::FieldChecker::number("k", c.k, 1, c.shape.n);
    const int64_t at_once = c.is_small ? 128 : 1;
    SortedOrder<T> order(call, at_once * columns);
    for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
      order.sort(src[row * columns], count * columns, is_largest, !c.is_small);
      c.is_small ? order.keep_first_of_each_group(c.k) : order.keep_first(c.k);
      order.apply(dst[row * value_pitch], src[row * columns]);
      const LocalTensor<int32_t> indices = c.dst_indices[row * index_pitch];
      const auto positions = indices.ReinterpretCast<uint32_t>();
      if (c.has_finished_rows && !by_radix && c.is_finished.GetValue(row)) {
        Duplicate(indices, c.shape.n, c.k);
      } else if (c.has_indices) {
        order.apply(indices, c.src_indices[c.is_small ? row * columns : 0]);
      } else if (order.positions(positions); c.is_small) {
        // Only the low five bits count within a row.
        ShiftLeft(positions, positions, 27U, count * c.k), end_step();
        ShiftRight(positions, positions, 27U, count * c.k);
      }
    });
  };
  const bool reuses = c.reuses_source && has(kArch, cap::kLibraryInRegisters);
  routine(by_radix ? kRadixTopK : kTopK,
          {{kDtype<T>, rows, columns, reuses}, c.is_small, c.has_indices, is_largest, c.k}, c.scratch,
          {source(src, rows * columns),
           source(c.src_indices, !c.has_indices ? 0
                                 : c.is_small   ? rows * columns
                                                : columns),
           result(dst, rows * value_pitch), result(c.dst_indices, rows * index_pitch)},
          c.here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

/// Makes records in falling order of score: all together, or in groups of 32.
template <class T, bool kIsFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
          const LocalTensor<T>& scratch, int64_t repeats, asim::Here here = {}) {
  asim::require_range("repeatTime", repeats, 0, asim::isa::kMaxRepeats, here);
  const int64_t count = repeats * asim::kRepeatRecords;
  const auto bytes = scratch.template ReinterpretCast<uint8_t>();
  asim::routine(asim::kSort, {{asim::kDtype<T>, 1, count}, kIsFullSort}, &bytes,
                {asim::source(scores, count), asim::source(indices, count),
                 asim::result(dst, count * asim::isa::kRecordBytes / sizeof(T))},
                here, [&](asim::Routine& call) {
                  asim::issue(asim::isa::SortRecords{asim::kDtype<T>, dst, scores, indices, repeats, kIsFullSort,
                                                     call.take_scratch()},
                              here);
                });
}

inline constexpr SortConfig DEFAULT_SORT_CONFIG;

template <class T, bool kReusesSource = false, SortConfig kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, uint32_t count,
          asim::Here here = {}) {
  asim::sort(kConfig, kReusesSource, dst, src, count, &scratch, here);
}

template <class T, bool kReusesSource = false, SortConfig kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, asim::Here here = {}) {
  asim::sort(kConfig, kReusesSource, dst, src, count, nullptr, here);
}

template <class T, bool kReusesSource = false, SortConfig kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& dst_indices, const LocalTensor<T>& src,
          const LocalTensor<uint8_t>& scratch, uint32_t count, asim::Here here = {}) {
  asim::sort(kConfig, kReusesSource, dst, src, count, &scratch, here, &dst_indices);
}

template <class T, bool kReusesSource = false, SortConfig kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& dst_indices, const LocalTensor<T>& src,
          uint32_t count, asim::Here here = {}) {
  asim::sort(kConfig, kReusesSource, dst, src, count, nullptr, here, &dst_indices);
}

template <class T, class U, bool kReusesSource = false, SortConfig kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& dst_indices, const LocalTensor<T>& src,
          const LocalTensor<U>& src_indices, const LocalTensor<uint8_t>& scratch, uint32_t count,
          asim::Here here = {}) {
  asim::sort(kConfig, kReusesSource, dst, src, count, &scratch, here, &dst_indices, &src_indices);
}

template <class T, class U, bool kReusesSource = false, SortConfig kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& dst_indices, const LocalTensor<T>& src,
          const LocalTensor<U>& src_indices, uint32_t count, asim::Here here = {}) {
  asim::sort(kConfig, kReusesSource, dst, src, count, nullptr, here, &dst_indices, &src_indices);
}

template <class T, bool kHasIndices = false, bool kHasFinishedRows = false, bool kReusesSource = false,
          TopKMode kMode = TopKMode::TOPK_NORMAL, TopKConfig kConfig = defaultTopKConfig>
void TopK(const LocalTensor<T>& dst, const LocalTensor<int32_t>& dst_indices, const LocalTensor<T>& src,
          const LocalTensor<int32_t>& src_indices, const LocalTensor<bool>& is_finished,
          const LocalTensor<uint8_t>& scratch, int32_t k, const TopkTiling& /*tiling*/, const TopKInfo& shape,
          bool is_largest = true, asim::Here here = {}) {
  asim::top_k({kHasIndices, kHasFinishedRows, kReusesSource, kMode == TopKMode::TOPK_NSMALL, kConfig, dst_indices,
               src_indices, is_finished, k, shape, is_largest, &scratch, here},
              dst, src);
}

template <class T, bool kHasIndices = false, bool kHasFinishedRows = false, bool kReusesSource = false,
          TopKMode kMode = TopKMode::TOPK_NORMAL, TopKConfig kConfig = defaultTopKConfig>
void TopK(const LocalTensor<T>& dst, const LocalTensor<int32_t>& dst_indices, const LocalTensor<T>& src,
          const LocalTensor<int32_t>& src_indices, const LocalTensor<bool>& is_finished, int32_t k,
          const TopkTiling& /*tiling*/, const TopKInfo& shape, bool is_largest = true, asim::Here here = {}) {
  asim::top_k({kHasIndices, kHasFinishedRows, kReusesSource, kMode == TopKMode::TOPK_NSMALL, kConfig, dst_indices,
               src_indices, is_finished, k, shape, is_largest, nullptr, here},
              dst, src);
}

/// With `kStopsWhenOneEnds`, `taken` gets the number of records that came from each list.
template <class T, bool kStopsWhenOneEnds = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& lists, const uint16_t lengths[4], uint32_t taken[4],
             uint16_t valid_bits, int32_t repeats, asim::Here here = {}) {
  asim::require_range("repeatTime", repeats, 1, asim::isa::kMaxRepeats, here);
  MrgSort(dst, lists, MrgSort4Info(lengths, kStopsWhenOneEnds, valid_bits, repeats), here);
  if (!kStopsWhenOneEnds) return;
  for (int list = 0; list < 4; ++list) taken[list] = static_cast<uint16_t>(asim::modes().merged_counts >> 16 * list);
}

/// These chips sort scores as they are, so nothing needs to be made.
template <class T>
void Concat(LocalTensor<T>& scores, const LocalTensor<T>& src, const LocalTensor<T>& /*scratch*/, int64_t repeats,
            asim::Here here = {}) {
  static_assert(asim::isa::kFloats.contains(asim::kDtype<T>), "scores are half or float");
  asim::require_range("repeatTime", repeats, 0, INT32_MAX, here);
  scores = src;
}

template <class T>
void Extract(const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices, const LocalTensor<T>& records,
             int64_t repeats, asim::Here here = {}) {
  asim::require_range("repeatTime", repeats, 0, asim::isa::kMaxRepeats, here);
  const int64_t count = repeats * asim::kRepeatRecords;
  asim::routine(asim::kExtract, {asim::kDtype<T>, 1, count}, nullptr, {}, here, [&](asim::Routine&) {
    asim::pick_from_records(scores, records, sizeof(T) == 2 ? 3 : 1, repeats);
    asim::end_step();
    asim::pick_from_records(indices, records.template ReinterpretCast<uint32_t>(), 2, repeats);
  });
}

/// The elements of `T` that so many records take.
template <class T>
constexpr uint32_t GetSortLen(uint32_t records) {
  return records * asim::isa::kRecordBytes / sizeof(T);
}

template <class T>
constexpr uint32_t GetSortOffset(uint32_t records) {
  return GetSortLen<T>(records);
}

}  // namespace AscendC
