#include "simd/register_kernels.h"

#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

/// The kernel that `pick` takes from each target must do what `elementwise` does with those steps, one after another.
void expect_steps(Dtype dtype, const std::vector<VectorOp>& steps, bool with_scalar,
                  const std::function<RegisterKernels::Kernel(const RegisterKernels&)>& pick) {
  const int64_t count = RegisterKernels::kBytes / byte_width(dtype);
  for (int round = 0; round < 100; ++round) {
    const Values first = awkward_values(dtype, count), second = awkward_values(dtype, count);
    const Buffer b(dtype, second);
    Buffer expected(dtype, first);
    for (const VectorOp op : steps) {
      elementwise(op, dtype, expected.data(), expected.data(), b.data(),
                  with_scalar ? ScalarSide::Right : ScalarSide::None, second[0], count, Subnormals::Flush);
    }
    expect_update(dtype, first, expected.values(), cat(info(steps[0]).name), [&](uint8_t* out) {
      pick(register_kernels())(out, out, with_scalar ? nullptr : b.data(), second[0]);
    });
  }
}

TEST(RegisterKernels, GiveTheResultsOfElementwise) {
  for (const Dtype dtype : {Dtype::F16, Dtype::F32}) {
    const auto column = static_cast<size_t>(dtype);
    expect_steps(dtype, {VectorOp::Sub, VectorOp::Exp}, false,
                 [&](const RegisterKernels& kernels) { return kernels.sub_then_exp[column]; });
    for (const auto& row : kVectorOps) {
      const auto pick = [&](const RegisterKernels& kernels) {
        return kernels.by_op[static_cast<size_t>(row.op)][column];
      };
      if (pick(register_kernels()) == nullptr) continue;
      for (const bool with_scalar : {false, true}) expect_steps(dtype, {row.op}, with_scalar, pick);
    }
  }
}

TEST(RegisterKernels, CopyOneRegister) {
  const Values values = ordinary_values(Dtype::U8, RegisterKernels::kBytes);
  const Buffer in(Dtype::U8, values);
  expect_output(Dtype::U8, values, "copy", [&](uint8_t* out) { register_kernels().copy(out, in.data()); });
}

}  // namespace
}  // namespace ascsim::simd::test
