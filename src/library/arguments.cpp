#include "library/arguments.h"

#include "ascendc/host_api.h"

namespace ascsim::tiling {

Arch arch_of(Call call) { return fe::PlatFormInfos::current(call.built_for).chip->arch(); }
Arch arch_of(const Platform& platform) { return platform.chip().arch(); }

void warn(Call call, const char* message) { ascendc::warn_on_host(message, {{}, call.file, call.line}); }

bool expect(bool holds, Call call, const char* message) {
  if (!holds) warn(call, message);
  return holds;
}

isa::Problem matrix(const ge::Shape& shape, Dtype dtype, bool reuses_source) {
  isa::Problem problem{dtype, 1, 1, reuses_source};
  for (const int64_t size : shape.GetDims()) problem.rows *= std::exchange(problem.columns, size);
  return problem;
}

isa::Problem matrix(const ge::Shape& shape, uint32_t type_size, bool reuses_source) {
  return matrix(shape, ascendc::dtype_of_size(type_size), reuses_source);
}

bool has_rank(const ge::Shape& shape, size_t lowest, size_t highest) {
  return shape.GetDimNum() >= lowest && shape.GetDimNum() <= highest &&
         std::ranges::all_of(shape.GetDims(), [](int64_t size) { return size > 0; });
}

Dtype dtype_of(ge::DataType type) {
  const auto* row = std::ranges::find(kDtypes, std::string_view(op::info(type).name), &DtypeInfo::name);
  return row != std::end(kDtypes) ? row->dtype : Dtype::U8;
}

}  // namespace ascsim::tiling
