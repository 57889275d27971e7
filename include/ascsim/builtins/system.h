#pragma once

// The scalar unit's builtins: synchronisation, caches and special registers.

#include "ascsim/basic/debug.h"
#include "ascsim/pointer/control.h"

namespace ascsim::ascendc::builtins {

// Inside a core

/// A lock that does not block leaves the waiting to its release.
inline void get_buf(pipe_t pipe, int64_t id, bool does_not_block, Here here = {}) {
  require(cap::kMutexes, here);
  if (!does_not_block) pointer::use_mutex(pipe, id, true, here);
}

inline void rls_buf(pipe_t pipe, int64_t id, bool does_not_block, Here here = {}) {
  require(cap::kMutexes, here);
  if (does_not_block) pointer::use_mutex(pipe, id, true, here);
  pointer::use_mutex(pipe, id, false, here);
}

// Between cores

/// It tells the chip where its cross-core flags are kept. Here they need no memory.
inline void set_ffts_base_addr(uint64_t address) { modes().sync_base = address; }
inline int64_t get_ffts_base_addr() { return static_cast<int64_t>(modes().sync_base); }

/// `config` has the mode in bits 4 and 5, and the flag's id in bits 8 to 11.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config, Here here = {}) {
  require_range("the mode", bit_field(config, 4, 2), 0, 2, here);
  pointer::signal_core(static_cast<isa::CrossCoreMode>(bit_field(config, 4, 2)), pipe, bit_field(config, 8, 4), here);
}

/// Modes 0, 1 and 2 share their flags, so one wait serves them all.
inline void wait_flag_dev(int64_t id, Here here = {}) {
  pointer::wait_for_core(isa::CrossCoreMode::AllOfKind, PIPE_S, id, here);
}

inline void wait_flag_dev(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::wait_for_core(isa::CrossCoreMode::AllOfKind, pipe, id, here);
}

inline void set_intra_block(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::signal_core(isa::CrossCoreMode::CubeAndOneVector, pipe, id, here);
}

inline void wait_intra_block(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::wait_for_core(isa::CrossCoreMode::CubeAndOneVector, pipe, id, here);
}

// The data cache. The enums are in the order of `MemDsbT`, `CacheLine` and `DcciDst`.

enum mem_dsb_t : uint8_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
enum cache_line_t : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void dsb(mem_dsb_t memory) {
  if (memory == DSB_ALL || memory == DSB_DDR) finish_scalar_stores();
}

inline void dcci(const volatile void* gm, int64_t lines, int64_t dst = CACHELINE_ALL, Here here = {}) {
  if (dst == CACHELINE_ATOMIC) require(cap::kAtomicCacheLines, here);
  if (dst == CACHELINE_UB) return;  // No line of UB is ever stale here.
  const bool all = lines == ENTIRE_DATA_CACHE;
  issue(isa::FlushDataCache{all ? isa::Address{} : locate(const_cast<const void*>(gm)), all}, here);
}

template <class T>
T ld_dev(T* word, int64_t offset_bytes, Here here = {}) {
  return from_bits<T>(issue(isa::ScalarLoad{kDtype<T>, locate(word) + offset_bytes, true}, here));
}

template <class T>
void st_dev(std::type_identity_t<T> value, T* word, int64_t offset_bytes, Here here = {}) {
  issue(isa::ScalarStore{kDtype<T>, locate(word) + offset_bytes, bits_of(value), true}, here);
}

// Registers

inline int64_t get_ctrl() { return static_cast<int64_t>(pointer::control_word()); }
inline void set_ctrl(uint64_t word, Here here = {}) { pointer::set_control_word(word, here); }
constexpr uint64_t sbitset0(uint64_t word, int64_t bit) { return word & ~(uint64_t{1} << (bit & 63)); }
constexpr uint64_t sbitset1(uint64_t word, int64_t bit) { return word | uint64_t{1} << (bit & 63); }

inline void set_atomic_none() { AscendC::SetAtomicNone(); }
inline void set_atomic_add(Here here = {}) { write_control(kAtomicOpField, 0, here); }
inline void set_atomic_max(Here here = {}) { write_control(kAtomicOpField, 1, here); }
inline void set_atomic_min(Here here = {}) { write_control(kAtomicOpField, 2, here); }
inline void set_atomic_f32(Here here = {}) { enable_atomic(Dtype::F32, here); }
inline void set_atomic_f16(Here here = {}) { enable_atomic(Dtype::F16, here); }
inline void set_atomic_bf16(Here here = {}) { enable_atomic(Dtype::BF16, here); }
inline void set_atomic_s32(Here here = {}) { enable_atomic(Dtype::I32, here); }
inline void set_atomic_s16(Here here = {}) { enable_atomic(Dtype::I16, here); }
inline void set_atomic_s8(Here here = {}) { enable_atomic(Dtype::I8, here); }

inline int64_t get_subblockdim() { return AscendC::GetSubBlockNum(); }
inline int64_t get_sys_cnt() { return AscendC::GetSystemCycle(); }
inline uint64_t get_imm(uint64_t offset, Here here = {}) { return pointer_to_offset(offset, here); }
[[noreturn]] inline void trap(Here here = {}) { AscendC::Trap(here); }

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
