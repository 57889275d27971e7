#pragma once

// Sorting. A record is a score and a 32-bit index in 8 bytes.

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/arange.h"
#include "ascsim/lib/contracts/sort.h"
#include "ascsim/lib/rows.h"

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
  SortedOrder(Routine& call, const LocalTensor<T>& values, int64_t count, bool is_descending)
      : values_(values),
        count_(count),
        padded_(round_up(count, kRepeatRecords)),
        offsets_(temporary<uint32_t>(call, padded_)),
        scores_(temporary<float>(call, padded_)),
        records_(temporary<float>(call, 2 * padded_)),
        sign_(is_descending ? 1.0F : -1.0F) {
    AscendC::Arange(offsets_.ReinterpretCast<int32_t>(), 0, sizeof(T), padded_);
    end_step();
    if constexpr (std::is_integral_v<T> && sizeof(T) > 2) {
      for (uint32_t byte = 0; byte + 2 < sizeof(T); byte += 2) sort_by<uint16_t>(byte);
      sort_by<std::conditional_t<std::is_signed_v<T>, int16_t, uint16_t>>(sizeof(T) - 2);
    } else {
      sort_by<T>(0);
    }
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
  void sort_by(uint32_t byte) const {
    using namespace AscendC;
    const auto digits = records_.ReinterpretCast<Digit>();
    Gather(digits, values_.template ReinterpretCast<Digit>(), offsets_, byte, count_);
    // The padding sorts last.
    Duplicate(scores_[padded_ - kRepeatRecords], -__builtin_inff(), kRepeatRecords);
    end_step();
    if constexpr (std::is_integral_v<Digit>) {
      const auto words =
          records_[padded_].ReinterpretCast<std::conditional_t<std::is_signed_v<Digit>, int32_t, uint32_t>>();
      convert(words, digits, count_);
      convert(scores_, words.template ReinterpretCast<int32_t>(), count_);
    } else {
      convert(scores_, digits, count_);
    }
    Muls(scores_, scores_, sign_, count_);
    end_step();
    issue(isa::SortRecords{Dtype::F32, records_, scores_, offsets_, padded_ / kRepeatRecords, true}, {});
    end_step();
    pick_from_records(offsets_, records_.ReinterpretCast<uint32_t>(), 2, padded_ / kRepeatRecords);
    end_step();
  }

  LocalTensor<T> values_;
  int64_t count_, padded_;
  LocalTensor<uint32_t> offsets_;  ///< Of the values in `values_`, in bytes.
  LocalTensor<float> scores_, records_;
  float sign_;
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
  routine(merges ? kMergeSort : kRadixSort, {{kDtype<T>, 1, count, reuses_source}, config, sizeof(U)}, scratch,
          {source(src, count), source(config.hasSrcIndex ? *src_indices : none, config.hasSrcIndex ? count : 0),
           result(dst, count), result(config.hasDstIndex ? *dst_indices : none, config.hasDstIndex ? count : 0)},
          here, [&](Routine& call) {
            if (merges) isa::require_multiple("calCount", count, kRepeatRecords);
            if (merges) isa::require_dtype(kDtype<U>, kArch, DtypeSet{Dtype::U32});
            // The merge sort builds its records in the destination.
            if (merges) issue(isa::Clobber{{dst, count * isa::kRecordBytes}}, here), end_step();
            const SortedOrder<T> order(call, src, count, config.isDescend);
            order.apply(dst, src);
            if (config.hasSrcIndex) {
              order.apply(*dst_indices, *src_indices);
              if (reuses_source && !merges) issue(isa::Clobber{{*src_indices, byte_offset<U>(count)}}, here);
            } else if (config.hasDstIndex) {
              order.positions(dst_indices->template ReinterpretCast<uint32_t>());
            }
          });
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
