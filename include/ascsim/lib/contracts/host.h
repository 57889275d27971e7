#pragma once

// What the host's size and tiling functions share. Kernels include them too, so they take shapes and dtypes through
// small views, and need no heavy header.

#include "ascsim/detail/ascendc/host_api.h"
#include "ascsim/detail/isa/library/contract.h"
#include "ascsim/detail/platform/generations.h"

namespace platform_ascendc {
class PlatformAscendC;
}

namespace AscendC {
namespace asim = ::ascsim::ascendc;
}

namespace ascsim::ascendc {

namespace isa = ascsim::isa;
using ascsim::Dtype, ascsim::ReduceOp;
using Platform = platform_ascendc::PlatformAscendC;

/// The generation that the source is compiled for. Plain C++ host code asks the device.
[[maybe_unused]] static Arch host_arch() {
#ifdef ASCSIM_NPU_ARCH
  for (const Arch arch : kArchs) {
    if (npu_arch(arch) == ASCSIM_NPU_ARCH) return arch;
  }
#endif
  return device_arch();
}

/// The `floor` of a routine that never uses the scratch that its size function asks for.
inline constexpr int64_t kUntouched = -1;

/// A `TensorShape` argument.
struct HostShape {
  template <class Shape>
    requires requires(const Shape& shape) { shape.GetDimNum(); }
  HostShape(const Shape& shape) : rank(static_cast<int64_t>(shape.GetDimNum())) {
    for (int64_t axis = 0; axis < rank; ++axis) {
      if (axis < 4) first[axis] = shape.GetDim(axis);
      rows *= columns;
      columns = shape.GetDim(axis);
    }
  }

  int64_t elements() const { return rows * columns; }

  int64_t rank;
  int64_t first[4] = {};          ///< The sizes of the first axes.
  int64_t rows = 1, columns = 1;  ///< The last axis holds the columns.
};

/// A `TensorDataType` argument. tiling_api.h defines `ascsim_dtype` for it.
struct HostDtype {
  template <class DataType>
    requires std::is_enum_v<DataType>
  HostDtype(DataType given) : dtype(ascsim_dtype(given)) {}

  Dtype dtype;
};

/// A dtype of that size, for functions that are told only the size.
constexpr Dtype dtype_of_size(uint32_t bytes) {
  return bytes == 1 ? Dtype::U8 : bytes == 2 ? Dtype::F16 : bytes == 8 ? Dtype::I64 : Dtype::F32;
}

inline void answer(const isa::ScratchSizes& sizes, uint32_t& max, uint32_t& min) {
  max = static_cast<uint32_t>(sizes.max);
  min = static_cast<uint32_t>(sizes.min);
}

}  // namespace ascsim::ascendc
