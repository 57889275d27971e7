#pragma once

#include "platform/capability.h"

/// How the cube unit, its loads and its fixpipe differ between generations.
namespace ascsim::cap {

inline constexpr Capability kLoadGmToL0{"loads from GM to L0", kOnA2};
inline constexpr Capability kTransposingLoadToL0a{"this load into L0A", kOnA2};
/// `LoadDataWithTranspose` counts its source in fractals, and not in squares.
inline constexpr Capability kTransposingLoadV2{"LoadData2dTransposeParamsV2", kOn950};
inline constexpr Capability kLoad2dV2{"LoadData2DParamsV2", kOn950};
inline constexpr Capability kLoad3dStride{"LoadDataWithStride", kOn950};
inline constexpr Capability kLoad3dBoundary{"SetLoadDataBoundary", kOnA2};
inline constexpr Capability kBitModeParams{"parameters in bit mode", kOn950};
inline constexpr Capability kFillL0{"a way to fill L0A or L0B", kOnA2};
/// Without it, L0A holds its matrix in the ZZ layout.
inline constexpr Capability kNzInL0a{"the NZ layout in L0A", kOn950};
inline constexpr Capability kSparseProducts{"sparse products", kOnA2};
inline constexpr Capability kMxScales{"MX scales", kOn950};
inline constexpr Capability kDisableGemv{"disableGemv", kOn950};
inline constexpr Capability kPathL0cToUb{"a path from L0C to UB", kOn950};
inline constexpr Capability kWideResultsToL1{"a path from L0C to L1 for 32-bit results", kOn950};
/// Without it, results in L1 are NZ whatever the config says.
inline constexpr Capability kResultLayoutsInL1{"a choice of layout for results in L1", kOn950};
inline constexpr Capability kColumnMajorOutput{"column-major output", kOn950};
inline constexpr Capability kFixpipeParamsArch3510{"FixpipeParamsArch3510", kOn950};
inline constexpr Capability kScaledFloatResults{"a scale between two float dtypes", kOn950};
inline constexpr Capability kShiftBeforeScale{"a shift of int32 results before their scale", kOnA2};

}  // namespace ascsim::cap
