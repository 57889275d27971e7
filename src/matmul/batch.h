#pragma once

#include "matmul/operand.h"
#include "matmul/result.h"

namespace ascsim::ascendc::cube {

/// Where the matrices of a batch lie.
class BatchWalk {
 public:
  BatchWalk(const MatmulTraits& traits, const Job& job, const Operand& a, const Operand& b);

  /// The matrices of C in each round.
  int64_t results() const { return products_ / terms_; }
  /// The products that are added up in each of them.
  int64_t terms() const { return terms_; }

  /// `result` counts through all rounds.
  Operand operand(Input input, int64_t result, int64_t term) const;
  int64_t bias_offset(int64_t result) const { return result * bias_bytes_; }
  int64_t result_offset(int64_t result) const { return c_.offset(result); }
  Extent result_extent() const { return {single_.m, c_.pitch}; }

 private:
  /// Matrices come in groups whose rows interleave. Without that, a group is one matrix.
  struct Matrices {
    Dtype dtype;
    int64_t pitch, group_size, step, group_step;

    int64_t offset(int64_t index) const {
      return isa::bytes_of(index / group_size * group_step + index % group_size * step, dtype);
    }
  };

  const Operand &a_, &b_;
  Batch batch_;
  Shape single_;
  int64_t products_, terms_ = 1, bias_bytes_;
  Matrices in_a_, in_b_, c_;
};

}  // namespace ascsim::ascendc::cube
