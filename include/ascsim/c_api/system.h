#pragma once

// The C API's calls on the scalar unit: synchronisation, caches, registers and bit counts.

#include "ascsim/basic/scalar.h"
#include "ascsim/builtins/system.h"

namespace ascsim::ascendc::builtins {

inline void asc_init() { AscendC::InitSocState(); }

// Inside a core

inline void asc_sync_notify(pipe_t from, pipe_t to, int64_t id, Here here = {}) { ::set_flag(from, to, id, here); }
inline void asc_sync_wait(pipe_t from, pipe_t to, int64_t id, Here here = {}) { ::wait_flag(from, to, id, here); }
inline void asc_sync_pipe(pipe_t pipe, Here here = {}) { ::pipe_barrier(pipe, here); }
inline void asc_sync(Here here = {}) { ::pipe_barrier(PIPE_ALL, here); }
inline void asc_sync_vec(Here here = {}) { ::pipe_barrier(PIPE_ALL, here); }
inline void asc_sync_mte2(int64_t id, Here here = {}) { pointer::wait_for_pipe(PIPE_MTE2, id, here); }
inline void asc_sync_mte3(int64_t id, Here here = {}) { pointer::wait_for_pipe(PIPE_MTE3, id, here); }
inline void asc_sync_data_barrier(mem_dsb_t memory) { dsb(memory); }

enum ascMutexExecuteMode : uint8_t { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

inline void asc_lock(pipe_t pipe, int64_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK, Here here = {}) {
  get_buf(pipe, id, mode == ASC_LOCK_NON_BLOCK, here);
}

inline void asc_unlock(pipe_t pipe, int64_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK, Here here = {}) {
  rls_buf(pipe, id, mode == ASC_LOCK_NON_BLOCK, here);
}

// Between cores

inline void asc_sync_inter_arrive(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::signal_core(isa::CrossCoreMode::AllOfKind, pipe, id, here);
}

inline void asc_sync_subblock_arrive(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::signal_core(isa::CrossCoreMode::VectorPair, pipe, id, here);
}

inline void asc_sync_block_arrive(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::signal_core(isa::CrossCoreMode::CubeAndVectors, pipe, id, here);
}

inline void asc_sync_inter_wait(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::wait_for_core(isa::CrossCoreMode::AllOfKind, pipe, id, here);
}

inline void asc_sync_subblock_wait(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::wait_for_core(isa::CrossCoreMode::VectorPair, pipe, id, here);
}

inline void asc_sync_block_wait(pipe_t pipe, int64_t id, Here here = {}) {
  pointer::wait_for_core(isa::CrossCoreMode::CubeAndVectors, pipe, id, here);
}

inline void asc_sync_intra_arrive(pipe_t pipe, int64_t id, Here here = {}) { set_intra_block(pipe, id, here); }
inline void asc_sync_intra_wait(pipe_t pipe, int64_t id, Here here = {}) { wait_intra_block(pipe, id, here); }
inline void asc_set_ffts_base_addr(uint64_t address) { set_ffts_base_addr(address); }
inline int64_t asc_get_ffts_base_addr() { return get_ffts_base_addr(); }

// Caches

inline void asc_dcci_single(const volatile void* gm, Here here = {}) {
  dcci(gm, SINGLE_CACHE_LINE, CACHELINE_OUT, here);
}
inline void asc_dcci_entire_out(Here here = {}) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT, here); }
inline void asc_dcci_entire_all(Here here = {}) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL, here); }
inline void asc_dcci_entire_atomic(Here here = {}) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC, here); }
inline void asc_dcci_entire_ub(Here here = {}) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_UB, here); }
inline void asc_ub_dcci_single(const volatile void* ub, Here here = {}) {
  dcci(ub, SINGLE_CACHE_LINE, CACHELINE_UB, here);
}

template <class T>
void asc_store_dev(T* word, std::type_identity_t<T> value, Here here = {}) {
  st_dev(value, word, 0, here);
}

// Hints, which change no result.

inline void asc_datacache_preload(const void* /*gm*/, int64_t /*offset*/) {}
inline void asc_icache_preload(const void* /*code*/, int64_t lines) { AscendC::ICachePreLoad(lines); }
inline int64_t asc_get_icache_preload_status() { return AscendC::GetICachePreloadStatus(); }

// Registers

inline int64_t asc_get_block_idx() { return identity().block; }
inline int64_t asc_get_block_num() { return identity().blocks; }
inline int64_t asc_get_sub_block_id() { return AscendC::GetSubBlockIdx(); }
inline int64_t asc_get_sub_block_num() { return AscendC::GetSubBlockNum(); }
/// No page says how the chip numbers its cores.
inline int64_t asc_get_core_id() { return AscendC::GetBlockIdx(); }
inline int64_t asc_get_system_cycle() { return AscendC::GetSystemCycle(); }
inline void asc_get_arch_ver(uint32_t& version) { AscendC::GetArchVersion(version); }
constexpr int64_t asc_get_vf_len(Here here = {}) { return AscendC::GetVecLen(here); }
inline uint64_t asc_get_phy_buf_addr(uint64_t offset, Here here = {}) { return get_imm(offset, here); }
inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline void asc_set_ctrl(uint64_t word, Here here = {}) { set_ctrl(word, here); }

[[gnu::noinline]] inline int64_t asc_get_program_counter() {
  return reinterpret_cast<int64_t>(__builtin_return_address(0));
}

// Atomic copies

/// For calls of missing.h.
union asc_store_atomic_config {
  uint64_t config = 0;
  struct {
    uint64_t atomic_type : 3, atomic_op : 2, reserved1 : 59;
  };
};

inline void asc_set_atomic_none() { AscendC::SetAtomicNone(); }
inline void asc_set_atomic_add_float(Here here = {}) { AscendC::SetAtomicAdd<float>(here); }
inline void asc_set_atomic_add_float16(Here here = {}) { AscendC::SetAtomicAdd<half>(here); }
inline void asc_set_atomic_add_bfloat(Here here = {}) { AscendC::SetAtomicAdd<bfloat16_t>(here); }
inline void asc_set_atomic_add_int(Here here = {}) { AscendC::SetAtomicAdd<int32_t>(here); }
inline void asc_set_atomic_add_int16(Here here = {}) { AscendC::SetAtomicAdd<int16_t>(here); }
inline void asc_set_atomic_add_int8(Here here = {}) { AscendC::SetAtomicAdd<int8_t>(here); }
inline void asc_set_atomic_max_float(Here here = {}) { AscendC::SetAtomicMax<float>(here); }
inline void asc_set_atomic_max_float16(Here here = {}) { AscendC::SetAtomicMax<half>(here); }
inline void asc_set_atomic_max_bfloat(Here here = {}) { AscendC::SetAtomicMax<bfloat16_t>(here); }
inline void asc_set_atomic_max_int(Here here = {}) { AscendC::SetAtomicMax<int32_t>(here); }
inline void asc_set_atomic_max_int16(Here here = {}) { AscendC::SetAtomicMax<int16_t>(here); }
inline void asc_set_atomic_max_int8(Here here = {}) { AscendC::SetAtomicMax<int8_t>(here); }
inline void asc_set_atomic_min_float(Here here = {}) { AscendC::SetAtomicMin<float>(here); }
inline void asc_set_atomic_min_float16(Here here = {}) { AscendC::SetAtomicMin<half>(here); }
inline void asc_set_atomic_min_bfloat(Here here = {}) { AscendC::SetAtomicMin<bfloat16_t>(here); }
inline void asc_set_atomic_min_int(Here here = {}) { AscendC::SetAtomicMin<int32_t>(here); }
inline void asc_set_atomic_min_int16(Here here = {}) { AscendC::SetAtomicMin<int16_t>(here); }
inline void asc_set_atomic_min_int8(Here here = {}) { AscendC::SetAtomicMin<int8_t>(here); }

// Scalars

inline int64_t asc_clz(uint64_t value) { return clz(value); }
inline int64_t asc_ffs(uint64_t value) { return sff1(value); }
inline int64_t asc_ffz(uint64_t value) { return sff0(value); }
inline int64_t asc_popc(uint64_t value) { return bcnt1(value); }
inline int64_t asc_zero_bits_cnt(uint64_t value) { return bcnt0(value); }
inline int64_t asc_sflbits(int64_t value) { return sflbits(value); }
constexpr uint64_t asc_set_nthbit(uint64_t word, int64_t bit) { return sbitset1(word, bit); }
constexpr uint64_t asc_clear_nthbit(uint64_t word, int64_t bit) { return sbitset0(word, bit); }

inline int32_t asc_float2int32_rn(float value) {
  return AscendC::ScalarCast<float, int32_t, AscendC::RoundMode::CAST_RINT>(value);
}
inline int32_t asc_float2int32_rna(float value) {
  return AscendC::ScalarCast<float, int32_t, AscendC::RoundMode::CAST_ROUND>(value);
}
inline int32_t asc_float2int32_rd(float value) {
  return AscendC::ScalarCast<float, int32_t, AscendC::RoundMode::CAST_FLOOR>(value);
}
inline int32_t asc_float2int32_ru(float value) {
  return AscendC::ScalarCast<float, int32_t, AscendC::RoundMode::CAST_CEIL>(value);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
