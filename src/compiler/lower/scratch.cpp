#include "compiler/lower/scratch.h"

#include <algorithm>

namespace ascsim::lower {
namespace {

/// What a norm may take beyond the scratch of one row.
constexpr int64_t kNormBudgetBytes = int64_t{8} * 1024;

}  // namespace

int64_t scratch_bytes(Arch arch, const isa::Reduce2d& routine) {
  const isa::AxisProblem problem{{routine.dtype, routine.rows, routine.columns, routine.reuses_source},
                                 routine.last_axis};
  return isa::contract_of(routine.op).scratch(arch, problem).min;
}

int64_t scratch_bytes(Arch arch, const isa::Broadcast& routine) {
  return isa::kBroadcast.scratch(arch, problem_of(routine)).min;
}

int64_t scratch_bytes(Arch arch, const isa::CumSum& routine) {
  return isa::kCumSum.scratch(arch, {{routine.dtype, routine.rows, routine.columns}, routine.last_axis}).min;
}

int64_t scratch_bytes(Arch arch, const isa::Softmax& routine) {
  return isa::kSoftMax.scratch(arch, {{routine.dtype, routine.shape.rows, routine.shape.pitch}}).min;
}

int64_t scratch_bytes(Arch arch, const isa::RmsNorm& routine) {
  const int64_t at_once = rms_norm_rows_at_once(routine.dtype, routine.shape);
  return isa::kRmsNorm.scratch(arch, {{routine.dtype, routine.shape.rows, routine.shape.pitch}, at_once}).span;
}

/// No more than have their sums in one block.
int64_t rms_norm_rows_at_once(Dtype dtype, const isa::NormRows& shape) {
  const isa::RmsNormProblem problem{{dtype, shape.rows, shape.pitch}};
  return std::clamp<int64_t>(kNormBudgetBytes / problem.row_bytes(), 1, std::min(shape.rows, isa::kBlockFloats));
}

int64_t softmax_rows_at_once(Arch arch, Dtype dtype, const isa::NormRows& shape) {
  const auto bytes_for = [&](int64_t rows) { return isa::kSoftMax.scratch(arch, {{dtype, rows, shape.pitch}}).min; };
  const int64_t budget = std::max(kNormBudgetBytes, bytes_for(1));
  int64_t rows = shape.rows;
  while (shape.rows % rows != 0 || bytes_for(rows) > budget) --rows;
  return rows;
}

}  // namespace ascsim::lower
