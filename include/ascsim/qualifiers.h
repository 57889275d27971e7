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
#define __ubuf__
#define __local_mem__
#define __no_simd_vf_fusion__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __ssbuf__
#define __forceinline__ inline
#define __BLOCK_LOCAL__ thread_local
#define GM_ADDR uint8_t*
