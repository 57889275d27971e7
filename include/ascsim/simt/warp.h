#pragma once

// Votes, shuffles and reductions among the lanes of a warp that reach the call together.

#include "ascsim/simt/threads.h"
#include "ascsim/simt/vectors.h"

namespace ascsim::ascendc::simt {

inline uint32_t lane() { return thread_rank() % warpSize; }

inline uint32_t ballot(bool vote, Here here) {
  return static_cast<uint32_t>(across_warp(WarpOp::Ballot, Dtype::U32, vote, 0, here));
}

template <class T>
T shuffle(T value, uint32_t source, Here here) {
  return from_bits<T>(across_warp(WarpOp::Shuffle, Dtype::U64, to_word(value), source, here));
}

/// The lanes of a warp form groups of `width`. This is the first lane of this thread's.
inline uint32_t group_start(int32_t width, Here here) {
  if (width < 1 || width > warpSize || (width & (width - 1)) != 0) {
    fail(here, "field-overflow", "the width of a shuffle is {}", "use a power of two up to 32", width);
  }
  return lane() & -width;
}

/// Narrow integers become `int`, as they do for the vendor's overloads.
template <class T>
using Reduced = std::conditional_t<std::is_integral_v<T> && sizeof(T) < 4, int32_t, T>;

template <class T>
T reduce(WarpOp op, T value, Here here) {
  static_assert(sizeof(T) == 4 || std::is_same_v<T, half>, "a warp reduces int32_t, uint32_t, float or half");
  return from_bits<T>(across_warp(op, kDtype<T>, to_word(value), 0, here));
}

}  // namespace ascsim::ascendc::simt

inline int32_t laneid() { return AscendC::asim::simt::lane(); }
inline int32_t lanemask_eq() { return 1U << laneid(); }
inline int32_t lanemask_lt() { return (1U << laneid()) - 1; }
inline int32_t lanemask_le() { return (2U << laneid()) - 1; }
inline int32_t lanemask_ge() { return ~lanemask_lt(); }
inline int32_t lanemask_gt() { return ~lanemask_le(); }

inline uint32_t asc_ballot(int32_t vote, AscendC::asim::Here here = {}) {
  return AscendC::asim::simt::ballot(vote, here);
}
inline uint32_t asc_activemask(AscendC::asim::Here here = {}) { return asc_ballot(1, here); }
inline int32_t asc_any(int32_t vote, AscendC::asim::Here here = {}) { return asc_ballot(vote, here) != 0; }
inline int32_t asc_all(int32_t vote, AscendC::asim::Here here = {}) { return asc_ballot(!vote, here) == 0; }

template <class T>
T asc_shfl(T value, int32_t source, int32_t width = warpSize, AscendC::asim::Here here = {}) {
  namespace simt = AscendC::asim::simt;
  return simt::shuffle(value, simt::group_start(width, here) + (source & (width - 1)), here);
}
template <class T>
T asc_shfl_up(T value, uint32_t delta, int32_t width = warpSize, AscendC::asim::Here here = {}) {
  namespace simt = AscendC::asim::simt;
  const uint32_t own = simt::lane();
  return simt::shuffle(value, delta <= own - simt::group_start(width, here) ? own - delta : own, here);
}
template <class T>
T asc_shfl_down(T value, uint32_t delta, int32_t width = warpSize, AscendC::asim::Here here = {}) {
  namespace simt = AscendC::asim::simt;
  const uint32_t own = simt::lane();
  return simt::shuffle(value, delta < simt::group_start(width, here) + width - own ? own + delta : own, here);
}
template <class T>
T asc_shfl_xor(T value, int32_t mask, int32_t width = warpSize, AscendC::asim::Here here = {}) {
  namespace simt = AscendC::asim::simt;
  const uint32_t own = simt::lane(), other = own ^ mask;
  return simt::shuffle(value, other < simt::group_start(width, here) + width ? other : own, here);
}

#define ASCSIM_WARP_REDUCTION(name, op)                                                                                \
  template <class T>                                                                                                   \
  auto name(T value, AscendC::asim::Here here = {}) {                                                                  \
    return AscendC::asim::simt::reduce<AscendC::asim::simt::Reduced<T>>(AscendC::asim::simt::WarpOp::op, value, here); \
  }
ASCSIM_WARP_REDUCTION(asc_reduce_add, Add)
ASCSIM_WARP_REDUCTION(asc_reduce_max, Max)
ASCSIM_WARP_REDUCTION(asc_reduce_min, Min)
#undef ASCSIM_WARP_REDUCTION
