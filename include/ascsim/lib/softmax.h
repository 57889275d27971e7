#pragma once

// `SoftMax`, `SoftmaxFlashV2` and `AdjustSoftMaxRes`.

#include "ascsim/lib/contracts/softmax.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

enum class SoftmaxMode : uint8_t { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };
inline constexpr SoftmaxMode SOFTMAX_NORMAL = SoftmaxMode::SOFTMAX_NORMAL;
inline constexpr SoftmaxMode SOFTMAX_OUTPUT_WITHOUT_BRC = SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;

struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0, oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG;

}  // namespace AscendC

namespace ascsim::ascendc {

/// A call's template arguments, tiling and shape.
struct SoftmaxCall {
  bool reuses_source, is_basic_block;
  AscendC::SoftmaxConfig config;
  const SoftMaxTiling& tiling;
  const AscendC::SoftMaxShapeInfo& given;
  SharedTmpBuffer scratch;
  Here here;

  bool has_constant_shape() const { return config.oriSrcM != 0 && config.oriSrcK != 0; }

  /// The shape comes from the config, or else from the call, the tensor or the tiling, in that order.
  template <class T>
  isa::NormRows shape(const LocalTensor<T>& src) const {
    if (has_constant_shape()) {
      const int64_t pitch = round_up(config.oriSrcK, isa::block_elements(kDtype<T>));
      return {config.oriSrcM, config.oriSrcK, std::max<int64_t>(pitch, given.srcK)};
    }
    if (given.srcM != 0 && given.srcK != 0) return {given.srcM, given.oriSrcK, given.srcK};
    const AscendC::ShapeInfo info = src.GetShapeInfo();
    if (info.shapeDim == 0 || info.originalShapeDim == 0 || info.shape[info.shapeDim - 1] == 0)
      return {tiling.srcM, tiling.srcK, tiling.srcK};
    const int64_t pitch = info.shape[info.shapeDim - 1];
    return {static_cast<int64_t>(GetShapeSize(info)) / pitch, info.originalShape[info.originalShapeDim - 1], pitch};
  }

  /// The vendor's routine follows a tiling that was made for its shape. Otherwise it makes its own.
  bool follows_tiling(const isa::NormRows& rows) const { return tiling.srcM == rows.rows && tiling.srcK == rows.pitch; }

  isa::SoftmaxProblem problem(Dtype data, Dtype statistics, const isa::NormRows& rows) const {
    return {{data, rows.rows, rows.padded_columns(), reuses_source},
            statistics,
            is_basic_block,
            follows_tiling(rows) ? std::min<int64_t>(tiling.splitM, rows.rows) : 0};
  }

  void check(const isa::NormRows& rows, Dtype dtype) const {
    isa::check_rows(rows, dtype);
    if (is_basic_block && !has_constant_shape()) check_basic_block(rows);
    if (follows_tiling(rows) && tiling.splitM == 0) check_tiled_rows(0, rows.rows);
  }
};

/// Statistics have the data's dtype, or are float.
template <class S, class T>
concept StatisticOf = std::is_same_v<S, T> || std::is_same_v<S, float>;

/// `sum` and `max` are both null, or both given.
template <bool kIsNz, class T, class S = T>
void softmax(SoftmaxCall call, const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<S>* sum = nullptr, const LocalTensor<S>* max = nullptr) {
  static_assert(!kIsNz, "ascsim's softmax takes only row-major data");
  if (has(kArch, cap::kLibraryInRegisters)) call.config = {};
  const isa::NormRows shape = call.shape(src);
  const int64_t size = shape.rows * shape.padded_columns();
  const int64_t values = sum != nullptr ? shape.rows * isa::block_elements(kDtype<S>) : 0;
  const LocalTensor<S> sums = sum != nullptr ? *sum : LocalTensor<S>(), maxima = max != nullptr ? *max : sums;
  routine(isa::kSoftMax, call.problem(kDtype<T>, kDtype<S>, shape), call.scratch,
          {source(src, size), result(dst, size), result(sums, values), result(maxima, values)}, call.here,
          [&](Routine& running) {
            call.check(shape, kDtype<T>);
            issue(isa::Softmax{kDtype<T>, dst, src, shape, running.take_scratch(), sum != nullptr, sums, maxima,
                               !std::is_same_v<S, T>},
                  call.here);
          });
}

/// exp(x - max) along rows, not yet divided by its sum. An update carries on from the `old_sum` and `old_max` of
/// earlier columns: `rescale` gets exp(old max - max), and `own_max`, if given, the maxima of these columns alone.
template <bool kIsNz, class T, class S>
void softmax_flash(const SoftmaxCall& call, bool updates, const LocalTensor<T>& dst, const LocalTensor<S>& sum,
                   const LocalTensor<S>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                   const LocalTensor<S>& old_sum, const LocalTensor<S>& old_max,
                   const LocalTensor<S>* own_max = nullptr) {
  static_assert(!kIsNz, "ascsim's softmax takes only row-major data");
  using namespace AscendC;
  using enum RowStatistics::Layout;
  const auto layout = call.config.mode == SoftmaxMode::SOFTMAX_NORMAL ? Blocks : Packed;
  if (own_max != nullptr && layout != Packed) {
    return remark(call.here, false, "suspect-call",
                  "the SoftmaxFlashV2 that has outReduceMax does nothing in this mode",
                  "set the config's mode to SOFTMAX_OUTPUT_WITHOUT_BRC");
  }
  const isa::NormRows shape = call.shape(src);
  const Rows<T> in = rows_of(src, shape), out = rows_of(dst, shape);

  const auto steps = [&](Routine& running) {
    call.check(shape, kDtype<T>);
    const RowStatistics statistics(running, in.count);
    const RowValues sums = statistics.allocate(), maxima = statistics.allocate(), own_maxima = statistics.allocate();
    const RowValues factors = statistics.allocate(), loaded = statistics.allocate();
    constexpr bool kIsNarrow = !std::is_same_v<T, float>;
    const int64_t at_once = statistics.rows_that_fit(in.pitch, kIsNarrow ? 1 : 0);
    const auto wide = temporary<float>(running, kIsNarrow ? at_once * in.pitch : 0);

    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      const RowValues room = loaded.slice(0, rows);
      const RowValues old_maxima = updates ? statistics.load(old_max, layout, first, room) : room;
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const Rows<T> from = in.slice(first + row, count), to = out.slice(first + row, count);
        const Rows<float> x = from.in(as_floats(from.data, from.size(), wide)), y = floats_for(to, wide);
        const RowValues highest = maxima.slice(row, count), own = updates ? own_maxima.slice(row, count) : highest;
        statistics.reduce(ReduceOp::Max, own, x);
        if (updates) {
          Max(highest.data, own.data, old_maxima.slice(row, count).data, highest.size());
          end_step();
        }
        apply_by_row(VectorOp::Sub, y, x, highest);
        Exp(y.data, y.data, y.size());
        end_step();
        statistics.reduce(ReduceOp::Sum, sums.slice(row, count), y);
        store_results(to, y);
      });
      if (updates) {
        Sub(factors.data, old_maxima.data, maxima.data, room.size());
        end_step();
        Exp(factors.data, factors.data, room.size());
        end_step();
        MulAddDst(sums.data, factors.data, statistics.load(old_sum, layout, first, room).data, room.size());
        end_step();
        statistics.store(rescale, layout, first, factors.slice(0, rows));
        if (own_max != nullptr) statistics.store(*own_max, layout, first, own_maxima.slice(0, rows));
      }
      statistics.store(sum, layout, first, sums.slice(0, rows));
      statistics.store(max, layout, first, maxima.slice(0, rows));
    });
  };
  const int64_t values = in.count * RowStatistics::stride<S>(layout), old_values = updates ? values : 0;
  routine(kSoftmaxFlashV2, {call.problem(kDtype<T>, kDtype<S>, shape), updates, layout == Packed}, call.scratch,
          {source(src, in.size()), source(old_sum, old_values), source(old_max, old_values), result(dst, in.size()),
           result(sum, values), result(max, values),
           result(rescale, updates ? in.count * RowStatistics::stride<T>(layout) : 0),
           result(own_max != nullptr ? *own_max : max, own_max != nullptr ? old_values : 0)},
          call.here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max, const LocalTensor<T>& src,
             const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
             asim::Here here = {}) {
  asim::softmax<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, dst, src, &sum, &max);
}

template <class T, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max, const LocalTensor<T>& src,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, dst, src, &sum, &max);
}

template <class T, bool kReusesSource = false, bool kIsBasicBlock = false, SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax<false>({kReusesSource, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, dst, src);
}

template <class T, bool kReusesSource = false, bool kIsBasicBlock = false, SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax<false>({kReusesSource, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, dst, src);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                    const LocalTensor<S>& old_max, const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, kUpdates, dst, sum, max,
                             src, rescale, old_sum, old_max);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                    const LocalTensor<S>& old_max, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
                    asim::Here here = {}) {
  asim::softmax_flash<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, kUpdates, dst, sum, max,
                             src, rescale, old_sum, old_max);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& own_max, const LocalTensor<T>& sum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                    const LocalTensor<T>& old_sum, const LocalTensor<T>& old_max, const LocalTensor<uint8_t>& scratch,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, kUpdates, dst, sum, max,
                             src, rescale, old_sum, old_max, &own_max);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& own_max, const LocalTensor<T>& sum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                    const LocalTensor<T>& old_sum, const LocalTensor<T>& old_max, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, kUpdates, dst, sum, max,
                             src, rescale, old_sum, old_max, &own_max);
}

/// Fills each row whose maximum has the bits `from` with `to`, and says whether there was one.
template <class T, class S, bool kIsNz = false, uint8_t kIsPacked = 0>
bool AdjustSoftMaxRes(const LocalTensor<T>& values, const LocalTensor<S>& max, uint32_t from,
                      std::type_identity_t<T> to, const SoftMaxShapeInfo& shape, asim::Here here = {}) {
  static_assert(!kIsNz, "ascsim's softmax takes only row-major data");
  static_assert(asim::isa::kFloats.contains(asim::kDtype<S>), "the maxima are half or float");
  const int64_t stride = kIsPacked != 0 ? 1 : asim::isa::block_elements(asim::kDtype<S>);
  bool has_found = false;
  asim::routine(asim::kAdjustSoftMaxRes, {asim::kDtype<T>, shape.srcM, shape.srcK}, nullptr,
                {asim::source(max, shape.srcM * stride), asim::result(values, int64_t{shape.srcM} * shape.srcK)}, here,
                [&](asim::Routine&) {
                  asim::order(asim::isa::Pipe::V, asim::isa::Pipe::S);
                  for (uint32_t row = 0; row < shape.srcM; ++row) {
                    if (asim::bits_of(max.GetValue(row * stride)) != from) continue;
                    Duplicate(values[row * shape.srcK], to, shape.srcK);
                    has_found = true;
                  }
                  asim::order(asim::isa::Pipe::S, asim::isa::Pipe::V);
                });
  return has_found;
}

}  // namespace AscendC
