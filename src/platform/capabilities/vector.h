#pragma once

#include "platform/capability.h"

/// What the generations' vector units differ in.
namespace ascsim::cap {

// Dialects

inline constexpr Capability kVectorRegisters{"vector registers", kOn950};
inline constexpr Capability kSimtThreads{"SIMT threads", kOn950};

// Forms of calls

inline constexpr Capability kScalarOnTheLeft{"a scalar on the left", kOn950};
inline constexpr Capability kScalarOperandInUb{"scalar operands that are in UB", kOn950};
inline constexpr Capability kAlgorithmChoice{"a choice of algorithm for this call", kOn950};
inline constexpr Capability kFillOfAnyDtype{"a Fill of GM with bfloat16_t, or with elements of 1 or 8 bytes", kOn950};
inline constexpr Capability kCopyByCount{"Copy with a count", kOn950};
/// With `isSetMask` false, a call by count ignores its count. Without this, it ignores the flag.
inline constexpr Capability kCountFromMaskRegister{"counts from the mask register", kOnA2};
/// `And` and `Or` by count take 32-bit integers, but their count is of 16-bit halves.
inline constexpr Capability kBitwiseCountsHalves{"bitwise calls that count halves", kOnA2};
inline constexpr Capability kPartialCompare{"comparisons of part of a 256-byte repeat", kOn950};
inline constexpr Capability kRoundingShift{"a right shift that rounds", kOnA2};
inline constexpr Capability kShiftBeyondWidth{"shifts by more than an element's width", kOn950};
/// `Gather` and `Scatter` reach only 65,536 elements of one or two bytes from their base.
inline constexpr Capability kShortGatherIndices{"16-bit indices for narrow elements", kOn950};
inline constexpr Capability kExtendedTransposeOfAnyHalves{"TRANSPOSE_ND2ND_B16 for any dtype but uint16_t", kOn950};
inline constexpr Capability kExtremeRegister{"a register for the result of a maximum or minimum", kOnA2};

// Numerics

inline constexpr Capability kFlushesSubnormals{"instructions that take subnormal numbers for zero", kOn950};
/// Without it, `Axpy`, `MulAddDst`, `FusedMulAdd` and `MulAddRelu` round the product before they add.
inline constexpr Capability kFusedMultiplyAdd{"a fused multiply-add", kOn950};
/// Without it, every comparison with NaN is false.
inline constexpr Capability kNanIsNotEqual{"a NaN that is not equal to anything", kOn950};
/// `ReduceSum` by count adds the sums of its repeats one after another. Without this, it uses a tree.
inline constexpr Capability kSumsRepeatsInSequence{"sums that add their repeats in sequence", kOnA2};
/// `ReduceSum` by count of at most four repeats first adds them lane by lane.
inline constexpr Capability kFoldsShortSums{"sums that add their repeats first", kOn950};
/// Without it, a reduction leaves the result of a group with no active lane unchanged.
inline constexpr Capability kReductionWritesEveryGroup{"results for groups with no active lane", kOn950};

// Memory that calls use

/// A `Select` whose bits do not repeat takes the top of UB for itself.
inline constexpr Capability kSelectReservesUb{"a part of UB that Select reserves", kOnA2};
/// Masks and the compare register are emulated in the top of UB.
inline constexpr Capability kMasksReserveUb{"a part of UB that masks reserve", kOn950};
/// Routines and reductions keep their steps in UB: in scratch, in the destination or in a reused source.
inline constexpr Capability kStepsInUb{"routines that keep their steps in UB", kOnA2};

}  // namespace ascsim::cap
