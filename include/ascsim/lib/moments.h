#pragma once

// The steps that the norms share.

#include "ascsim/lib/contracts/norm.h"
#include "ascsim/lib/rows.h"
#include "ascsim/lib/tiling.h"

namespace ascsim::ascendc {

/// dst = 1 / sqrt(variances + epsilon). `ones` holds as many ones.
inline void invert_deviations(const LocalTensor<float>& dst, const LocalTensor<float>& variances, float epsilon,
                              const LocalTensor<float>& ones, int64_t count) {
  compute(VectorOp::Add, dst, variances, epsilon, count);
  compute(VectorOp::Sqrt, dst, dst, count);
  compute(VectorOp::Div, dst, ones, dst, count);
}

/// The means, the variances and 1 / sqrt(variance + epsilon) of a batch of rows. `row` counts from its start.
class RowMoments {
 public:
  RowMoments(Routine& call, int64_t rows, int64_t terms, float epsilon)
      : statistics(call, rows),
        means(statistics.allocate()),
        variances(statistics.allocate()),
        rstds(statistics.allocate()),
        lengths_(statistics.allocate()),
        ones_(statistics.allocate()),
        epsilon_(epsilon) {
    fill_with(lengths_.data, static_cast<float>(terms), lengths_.size());
    fill_with(ones_.data, 1.0F, ones_.size());
  }

  /// y = (x - mean) * rstd, with moments found here. `add(sums, rows)` sums each row. `x` may lie in `spare`.
  void standardise(const Rows<float>& y, const Rows<float>& x, const LocalTensor<float>& spare, int64_t row,
                   const auto& add) const {
    const RowValues mean = means.slice(row, x.count), variance = variances.slice(row, x.count);
    add(mean, x);
    compute(VectorOp::Div, mean, mean, lengths_);
    apply_by_row(VectorOp::Sub, y, x, mean);
    compute(VectorOp::Mul, y.in(spare), y, y);
    add(variance, y.in(spare));
    compute(VectorOp::Div, variance, variance, lengths_);
    apply_by_row(VectorOp::Mul, y, y, invert(row, x.count));
  }

  /// Sets these rows of `rstds` from their variances.
  RowValues invert(int64_t row, int64_t count) const {
    const RowValues rstd = rstds.slice(row, count);
    invert_deviations(rstd.data, variances.slice(row, count).data, epsilon_, ones_.data, rstd.size());
    return rstd;
  }

  /// Takes the moments of a batch from the caller's tensors.
  template <class T>
  void load(const LocalTensor<T>& mean, const LocalTensor<T>& variance, int64_t first, int64_t rows) const {
    statistics.load(mean, RowStatistics::Layout::Packed, first, means.slice(0, rows));
    statistics.load(variance, RowStatistics::Layout::Packed, first, variances.slice(0, rows));
    invert(0, rows);
  }

  template <class T>
  void store(const LocalTensor<T>& tensor, const RowValues& values, int64_t first, int64_t rows) const {
    statistics.store(tensor, RowStatistics::Layout::Packed, first, values.slice(0, rows));
  }

  const RowStatistics statistics;
  const RowValues means, variances, rstds;

 private:
  RowValues lengths_, ones_;
  float epsilon_;
};

}  // namespace ascsim::ascendc
