#pragma once

// Host code includes this header as C++11.

#include <stddef.h>
#include <stdint.h>

/// The fields of `TCubeTiling`, in the order of its bytes.
// clang-format off
#define ASCSIM_CUBE_TILING_FIELDS(X)                                                                                   \
  X(usedCoreNum) X(M) X(N) X(Ka) X(Kb) X(singleCoreM) X(singleCoreN) X(singleCoreK) X(baseM) X(baseN) X(baseK)         \
  X(depthA1) X(depthB1) X(stepM) X(stepN) X(isBias) X(transLength) X(iterateOrder) X(shareMode) X(shareL1Size)         \
  X(shareL0CSize) X(shareUbSize) X(batchM) X(batchN) X(singleBatchM) X(singleBatchN) X(stepKa) X(stepKb)               \
  X(depthAL1CacheUB) X(depthBL1CacheUB) X(dbL0A) X(dbL0B) X(dbL0C)                                                     \
  X(ALayoutInfoB) X(ALayoutInfoS) X(ALayoutInfoN) X(ALayoutInfoG) X(ALayoutInfoD)                                      \
  X(BLayoutInfoB) X(BLayoutInfoS) X(BLayoutInfoN) X(BLayoutInfoG) X(BLayoutInfoD)                                      \
  X(CLayoutInfoB) X(CLayoutInfoS1) X(CLayoutInfoN) X(CLayoutInfoG) X(CLayoutInfoS2) X(BatchNum) X(mxTypePara)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define ASCSIM_CUBE_TILING_FIELD(name)                  \
  int32_t name = 0;                                     \
  constexpr int32_t get_##name() const { return name; } \
  void set_##name(int32_t value) { name = value; }
// NOLINTEND(bugprone-macro-parentheses)

namespace AscendC {
namespace tiling {

/// The vendor has a plain struct for kernels, and a class with the same bytes for hosts. This serves as both.
struct TCubeTiling {
  ASCSIM_CUBE_TILING_FIELDS(ASCSIM_CUBE_TILING_FIELD)

  static constexpr size_t GetDataSize() { return sizeof(TCubeTiling); }
  void SaveToBuffer(void* buffer, size_t room) const {
    __builtin_memcpy(buffer, this, room < sizeof *this ? room : sizeof *this);
  }
};

}  // namespace tiling
}  // namespace AscendC

#undef ASCSIM_CUBE_TILING_FIELD

using AscendC::tiling::TCubeTiling;

namespace optiling {
using ::TCubeTiling;
}
