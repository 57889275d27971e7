#pragma once

#include "ascsim/lib/contracts/common.h"
#include "ascsim/lib/host_types.h"

/// From the arguments of the library's host functions to what the contracts take.
namespace ascsim::tiling {

/// The generation that the caller is built for. For plain C++, that of the chip which launches run on.
Arch arch_of(Call call);
Arch arch_of(const Platform& platform);

/// Prints a warning about the caller's line, as the vendor's functions log bad arguments.
void warn(Call call, const char* message);

/// Warns unless `holds`, and returns it.
bool expect(bool holds, Call call, const char* message);

/// A shape whose last axis holds the columns.
isa::Problem matrix(const ge::Shape& shape, Dtype dtype, bool reuses_source = false);
isa::Problem matrix(const ge::Shape& shape, uint32_t type_size, bool reuses_source = false);

/// Whether the rank is in that range, and every size is positive.
bool has_rank(const ge::Shape& shape, size_t lowest, size_t highest);

/// A dtype that ascsim lacks counts as one byte.
Dtype dtype_of(ge::DataType type);

constexpr uint32_t narrow(int64_t value) { return static_cast<uint32_t>(value); }
inline uint32_t size_at(const ge::Shape& shape, size_t axis) { return narrow(shape.GetDim(axis)); }
inline float inverse(int64_t count) { return 1.0F / static_cast<float>(count); }

inline void answer(const isa::ScratchSizes& sizes, uint32_t& max, uint32_t& min) {
  max = narrow(sizes.max);
  min = narrow(sizes.min);
}

}  // namespace ascsim::tiling

// The functions themselves have the vendor's namespace.
namespace AscendC {
using namespace ascsim::ascendc;
using namespace ascsim::tiling;
}  // namespace AscendC
