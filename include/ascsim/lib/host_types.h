#pragma once

// The types that the host's size and tiling functions take. Host code includes this header, so it is valid as C++11.

#include "ascsim/lib/configs.h"
#include "ascsim/lib/tiling.h"
#include "graph/tensor.h"
#include "tiling/platform/platform_ascendc.h"

namespace ascsim {
namespace tiling {

using Platform = platform_ascendc::PlatformAscendC;

/// As a defaulted last parameter: the place of the call, for warnings, and the generation that it is built for.
struct Call {
  struct Tag {};
  Call(Tag /*unused*/ = Tag(), const char* caller = __builtin_FILE(), int at = __builtin_LINE(),
       int npu_arch = ASCSIM_BUILT_FOR)
      : file(caller), line(at), built_for(npu_arch) {}

  const char* file;
  int line, built_for;
};

// Many routines have functions with the same parameters. Each of those is an object that names its routine.

struct SizeFunction {
  void operator()(const ge::Shape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                  Call call = {}) const;
  const char* routine;
};

/// The scratch is `factor` times the data, and `extra` more.
struct FactorFunction {
  void operator()(uint32_t type_size, uint32_t& factor, uint32_t& extra, Call call = {}) const;
  const char* routine;
};

struct PlatformSizeFunction {
  void operator()(const Platform& platform, const ge::Shape& shape, uint32_t type_size, bool reuses_source,
                  uint32_t& max, uint32_t& min, Call call = {}) const;
  const char* routine;
};

struct PlatformFactorFunction {
  void operator()(const Platform& platform, uint32_t type_size, uint32_t& factor, uint32_t& extra) const;
  const char* routine;
};

struct ReductionSizeFunction {
  void operator()(const ge::Shape& shape, ge::DataType dtype, AscendC::ReducePattern pattern, bool is_padded,
                  bool reuses_source, uint32_t& max, uint32_t& min, Call call = {}) const;
  const char* routine;
};

}  // namespace tiling
}  // namespace ascsim

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

}  // namespace AscendC
