#pragma once

#include <ATen/autocast_mode.h>

#include "fallback.h"

/// `torch.autocast("npu")`. It casts the arguments of the same operators as on CUDA, whose lists come with torch.
namespace ascsim::npu {

enum class CastTo : uint8_t {
  Lower,
  Float,
  FloatUnlessTyped,  ///< Float, but an operator that is given its `dtype` is left alone.
  Widest,
};

template <CastTo kTarget>
void run_with_casts(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  constexpr c10::DeviceType kDevice = c10::DeviceType::PrivateUse1;
  const c10::impl::ExcludeDispatchKeyGuard not_again(c10::DispatchKey::AutocastPrivateUse1);
  const size_t first = stack->size() - op.schema().arguments().size();
  const auto map_arguments = [&](const auto& change) {
    for (size_t index = first; index < stack->size(); ++index) map_tensors((*stack)[index], change);
  };
  const bool is_lower = kTarget == CastTo::Lower || kTarget == CastTo::Widest;
  c10::ScalarType dtype = is_lower ? at::autocast::get_autocast_dtype(kDevice) : c10::kFloat;
  if (kTarget == CastTo::Widest) {
    map_arguments([&](const at::Tensor& tensor) {
      dtype = at::autocast::prioritize(dtype, tensor, kDevice);
      return tensor;
    });
  }
  const std::optional<int> given =
      kTarget == CastTo::FloatUnlessTyped ? op.schema().argumentIndexWithName("dtype") : std::nullopt;
  if (!given || (*stack)[first + *given].isNone()) {
    map_arguments([&](const at::Tensor& tensor) { return at::autocast::cached_cast(dtype, tensor, kDevice); });
  }
  op.callBoxed(stack);
}

/// Each name is written as "operator" or as "operator, overload".
template <CastTo kTarget>
void cast_arguments_of(torch::Library& library, std::initializer_list<std::string> names) {
  for (std::string name : names) {
    if (const size_t comma = name.find(", "); comma != std::string::npos) name.replace(comma, 2, ".");
    library.impl(name.c_str(), torch::CppFunction::makeFromBoxedFunction<run_with_casts<kTarget>>());
  }
}

TORCH_LIBRARY_IMPL(_, AutocastPrivateUse1, library) { library.fallback(torch::CppFunction::makeFallthrough()); }

TORCH_LIBRARY_IMPL(aten, AutocastPrivateUse1, library) {
#define NAME(...) #__VA_ARGS__,
  cast_arguments_of<CastTo::Lower>(library, {AT_FORALL_LOWER_PRECISION_FP(NAME)});
  cast_arguments_of<CastTo::Float>(library, {AT_FORALL_FP32(NAME) "norm.Scalar", "norm.ScalarOpt_dim"});
  cast_arguments_of<CastTo::FloatUnlessTyped>(library, {AT_FORALL_FP32_SET_OPT_DTYPE(NAME)});
  cast_arguments_of<CastTo::Widest>(library, {AT_FORALL_PROMOTE(NAME)});
#undef NAME
}

}  // namespace ascsim::npu
