#include <bit>
#include <cmath>

#include "base/integer.h"
#include "simd/routines.h"

namespace ascsim::simd {
namespace {

/// float32 arithmetic on one row, with two rows of scratch. Reductions leave out the row's padding.
class Row {
 public:
  Row(Dtype dtype, int64_t columns, int64_t padding)
      : dtype_(dtype),
        columns_(columns),
        count_(columns + padding),
        result_(workspace(2 * row_bytes())),
        spare_(result_ + row_bytes()) {}

  void* result() const { return result_; }
  void* spare() const { return spare_; }

  /// `in` as float32, in `buffer` if it needs converting.
  const void* widen(const void* in, void* buffer) const {
    if (dtype_ == Dtype::F32) return in;
    convert(Dtype::F32, buffer, dtype_, in, Rounding::NearestEven, count_);
    return buffer;
  }

  void apply(VectorOp op, void* out, const void* a, const void* b = nullptr) const {
    elementwise(op, Dtype::F32, out, a, b, ScalarSide::None, 0, count_);
  }

  void apply(VectorOp op, void* out, const void* a, float b) const {
    elementwise(op, Dtype::F32, out, a, nullptr, ScalarSide::Right, std::bit_cast<uint32_t>(b), count_);
  }

  /// out = op(result, b), in the row's own dtype.
  template <class Operand>
  void finish(VectorOp op, void* out, Operand b) const {
    apply(op, dtype_ == Dtype::F32 ? out : result_, result_, b);
    if (dtype_ != Dtype::F32) convert(dtype_, out, Dtype::F32, result_, Rounding::NearestEven, count_);
  }

  float reduce(ReduceOp op, const void* in) const {
    float value = 0;
    reduce_rows(op, Dtype::F32, &value, in, 1, columns_, columns_, SumOrder::PairwiseWide);
    return value;
  }

 private:
  int64_t row_bytes() const { return round_up(count_ * byte_width(Dtype::F32), 64); }

  Dtype dtype_;
  int64_t columns_, count_;
  std::byte* result_;
  std::byte* spare_;
};

}  // namespace

SoftmaxStats softmax(Dtype dtype, void* out, const void* in, int64_t count, int64_t padding) {
  const Row row(dtype, count, padding);
  const void* x = row.widen(in, row.result());
  const float max = row.reduce(ReduceOp::Max, x);
  row.apply(VectorOp::Sub, row.result(), x, max);
  row.apply(VectorOp::Exp, row.result(), row.result());
  const float sum = row.reduce(ReduceOp::Sum, row.result());
  row.finish(VectorOp::Div, out, sum);
  return {max, sum};
}

void rms_norm(Dtype dtype, void* out, const void* in, const void* gamma, float epsilon, int64_t count,
              int64_t padding) {
  const Row row(dtype, count, padding);
  const void* x = row.widen(in, row.result());
  row.apply(VectorOp::Mul, row.spare(), x, x);
  const float mean_square = row.reduce(ReduceOp::Sum, row.spare()) / static_cast<float>(count);
  row.apply(VectorOp::Div, row.result(), x, std::sqrt(mean_square + epsilon));
  row.finish(VectorOp::Mul, out, row.widen(gamma, row.spare()));
}

}  // namespace ascsim::simd
