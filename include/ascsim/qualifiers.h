#pragma once

// The keywords of Ascend C that change nothing here. The build includes this file ahead of every source.
// It rewrites the others itself: `<<<...>>>`, `__global__`, `__vector__`, `__cube__`, `__mix__` and `[aicore]`.

#if (defined(__clang__) ? __clang_major__ < 14 : __GNUC__ < 11) || !__has_include(<span>)
#error "ascsim needs a newer compiler"  // The build then tries another.
#endif

#define __aicore__ __aicore__  // The build looks for it after preprocessing, and then removes it.
#define __host__
#define __host_aicore__ __aicore__
#define __schedmode__(mode)
#define __kfc_workspace__ __kfc_workspace__  // The build removes this too.
#define __gm__
#define __no_simd_vf_fusion__
// The build puts a variable that has one of these marks in that memory, and then removes them.
#define __ubuf__ __ascsim_in_UB
#define __cbuf__ __ascsim_in_L1
#define __ca__ __ascsim_in_L0A
#define __cb__ __ascsim_in_L0B
#define __cc__ __ascsim_in_L0C
#define __fbuf__ __ascsim_in_FB
#define __biasbuf__ __ascsim_in_BT
#define __local_mem__ __ubuf__
#define __ssbuf__
#define __forceinline__ inline
#define __BLOCK_LOCAL__ thread_local
#define __callee__ __aicore__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)
#ifdef ASCSIM_SIMT_KERNELS
#define __global__ __global__ __vector__
#endif
#define GM_ADDR uint8_t*
