#pragma once

// Synchronisation inside a core, between cores and between kernels.

#include "ascsim/basic/system.h"
#include "ascsim/detail/ascendc/buffers.h"
#include "ascsim/detail/ascendc/rendezvous.h"

namespace ascsim::ascendc {
constexpr uint8_t event_code(pipe_t from, pipe_t to) { return static_cast<uint8_t>(from * 8 + to); }
}  // namespace ascsim::ascendc

namespace AscendC {

enum class HardEvent : uint8_t {
  MTE2_MTE1 = asim::event_code(PIPE_MTE2, PIPE_MTE1),
  MTE1_MTE2 = asim::event_code(PIPE_MTE1, PIPE_MTE2),
  MTE1_M = asim::event_code(PIPE_MTE1, PIPE_M),
  M_MTE1 = asim::event_code(PIPE_M, PIPE_MTE1),
  M_FIX = asim::event_code(PIPE_M, PIPE_FIX),
  FIX_M = asim::event_code(PIPE_FIX, PIPE_M),
  MTE2_M = asim::event_code(PIPE_MTE2, PIPE_M),
  M_MTE2 = asim::event_code(PIPE_M, PIPE_MTE2),
  MTE1_FIX = asim::event_code(PIPE_MTE1, PIPE_FIX),
  FIX_MTE1 = asim::event_code(PIPE_FIX, PIPE_MTE1),
  MTE2_FIX = asim::event_code(PIPE_MTE2, PIPE_FIX),
  FIX_MTE2 = asim::event_code(PIPE_FIX, PIPE_MTE2),
  MTE1_MTE3 = asim::event_code(PIPE_MTE1, PIPE_MTE3),
  MTE3_MTE1 = asim::event_code(PIPE_MTE3, PIPE_MTE1),
  MTE2_MTE3 = asim::event_code(PIPE_MTE2, PIPE_MTE3),
  MTE3_MTE2 = asim::event_code(PIPE_MTE3, PIPE_MTE2),
  FIX_MTE3 = asim::event_code(PIPE_FIX, PIPE_MTE3),
  MTE3_FIX = asim::event_code(PIPE_MTE3, PIPE_FIX),
  MTE2_V = asim::event_code(PIPE_MTE2, PIPE_V),
  V_MTE2 = asim::event_code(PIPE_V, PIPE_MTE2),
  V_MTE3 = asim::event_code(PIPE_V, PIPE_MTE3),
  MTE3_V = asim::event_code(PIPE_MTE3, PIPE_V),
  S_V = asim::event_code(PIPE_S, PIPE_V),
  V_S = asim::event_code(PIPE_V, PIPE_S),
  S_MTE2 = asim::event_code(PIPE_S, PIPE_MTE2),
  MTE2_S = asim::event_code(PIPE_MTE2, PIPE_S),
  S_MTE3 = asim::event_code(PIPE_S, PIPE_MTE3),
  MTE3_S = asim::event_code(PIPE_MTE3, PIPE_S),
  M_V = asim::event_code(PIPE_M, PIPE_V),
  V_M = asim::event_code(PIPE_V, PIPE_M),
  MTE1_V = asim::event_code(PIPE_MTE1, PIPE_V),
  V_MTE1 = asim::event_code(PIPE_V, PIPE_MTE1),
  V_V = asim::event_code(PIPE_V, PIPE_V),
  FIX_FIX = asim::event_code(PIPE_FIX, PIPE_FIX),
  FIX_S = asim::event_code(PIPE_FIX, PIPE_S),
  M_S = asim::event_code(PIPE_M, PIPE_S),
};

using TEventID = int8_t;
using MutexID = uint8_t;

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };
enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

struct SyncAllConfig {
  pipe_t triggerPipe, waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG{PIPE_ALL, PIPE_ALL};

}  // namespace AscendC

namespace ascsim::ascendc {

constexpr Event event_of(AscendC::HardEvent event) {
  return {static_cast<isa::Pipe>(static_cast<int>(event) / 8), static_cast<isa::Pipe>(static_cast<int>(event) % 8)};
}

template <uint8_t kMode>
constexpr isa::CrossCoreMode cross_core_mode() {
  static_assert(kMode <= 2 || kMode == 4, "the cross-core modes are 0, 1, 2 and 4");
  return static_cast<isa::CrossCoreMode>(kMode);
}

/// The workspace holds one block for each event and core.
template <bool kVectorsOnly>
isa::Address signal_word(const AscendC::GlobalTensor<int32_t>& workspace, const AscendC::LocalTensor<int32_t>& local,
                         int64_t core, int64_t event, Here here) {
  use_local_workspace("IBSet or IBWait", local, local.reach(), 1, here);
  require_range("blockIdx", core, 0, identity().blocks * identity().vectors_per_block - 1, here);
  return workspace.address() + (event * identity().blocks * (kVectorsOnly ? 1 : 2) + core) * isa::kBlockBytes;
}

}  // namespace ascsim::ascendc

namespace AscendC {

// Inside a core

template <HardEvent kEvent>
void SetFlag(int32_t id, asim::Here here = {}) {
  asim::set_flag(asim::event_of(kEvent), id, here);
}

template <HardEvent kEvent>
void WaitFlag(int32_t id, asim::Here here = {}) {
  asim::wait_flag(asim::event_of(kEvent), id, here);
}

template <pipe_t kPipe>
void PipeBarrier(asim::Here here = {}) {
  ::pipe_barrier(kPipe, here);
}

template <MemDsbT kMemory>
void DataSyncBarrier() {
  if (kMemory == MemDsbT::ALL || kMemory == MemDsbT::DDR) asim::finish_scalar_stores();
}

/// A delay of `kCycles` between two barriers.
template <int kCycles = 1>
void Nop(asim::Here here = {}) {
  asim::require(asim::cap::kNop, here);
  if (kCycles > 0) PipeBarrier<PIPE_ALL>(here);
}

template <pipe_t kFrom, pipe_t kTo>
struct TQueSync {
  void SetFlag(TEventID id, asim::Here here = {}) { ::set_flag(kFrom, kTo, id, here); }
  void WaitFlag(TEventID id, asim::Here here = {}) { ::wait_flag(kFrom, kTo, id, here); }
};

struct Mutex {
  template <pipe_t kPipe>
  static void Lock(MutexID id, asim::Here here = {}) {
    act(kPipe, id, true, here);
  }
  template <pipe_t kPipe>
  static void Unlock(MutexID id, asim::Here here = {}) {
    act(kPipe, id, false, here);
  }

 private:
  static void act(pipe_t pipe, MutexID id, bool locks, asim::Here here) {
    const auto kind = asim::identity().is_cube ? asim::isa::CoreKind::Cube : asim::isa::CoreKind::Vector;
    if (asim::isa::has_pipe(kind, asim::pipe_of(pipe)))
      asim::issue(asim::isa::MutexOp{asim::pipe_of(pipe), id, locks}, here);
  }
};

inline MutexID AllocMutexID(asim::Here here = {}) {
  asim::require(asim::cap::kMutexes, here);
  uint32_t& in_use = asim::modes().mutexes_in_use;
  const int id = __builtin_ctz(~in_use);
  asim::require_range("the mutex id", id, 0, 27, here);
  in_use |= 1U << id;
  return static_cast<MutexID>(id);
}

inline void ReleaseMutexID(MutexID id, asim::Here here = {}) {
  asim::require_range("the mutex id", id, 0, 27, here);
  asim::modes().mutexes_in_use &= ~(1U << id);
}

// Between cores

template <uint8_t kMode, pipe_t kPipe>
void CrossCoreSetFlag(uint16_t id, asim::Here here = {}) {
  asim::require_cores_for(asim::cross_core_mode<kMode>(), here);
  asim::issue(asim::isa::CrossCoreSet{asim::cross_core_mode<kMode>(), asim::pipe_of(kPipe), kMode == 4 ? id : id % 16},
              here);
}

template <uint8_t kMode = 0, pipe_t kPipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id, asim::Here here = {}) {
  asim::issue(asim::isa::CrossCoreWait{asim::cross_core_mode<kMode>(), asim::pipe_of(kPipe), kMode == 4 ? id : id % 16},
              here);
}

// The older names of the two calls in mode 2.

template <pipe_t kPipe>
void NotifyEvent(uint16_t id, asim::Here here = {}) {
  CrossCoreSetFlag<2, kPipe>(id, here);
}

inline void WaitEvent(uint16_t id, asim::Here here = {}) { CrossCoreWaitFlag<2>(id, here); }

/// It tells the chip where its cross-core flags are kept. Here they need no memory.
inline void SetSyncBaseAddr(uint64_t /*address*/) {}

template <bool kVectorsOnly = true, SyncAllConfig kConfig = DEFAULT_SYNC_ALL_CONFIG>
void SyncAll(asim::Here here = {}) {
  constexpr auto kIsAllowed = [](pipe_t pipe) { return pipe == PIPE_MTE2 || pipe == PIPE_MTE3 || pipe == PIPE_ALL; };
  static_assert(kIsAllowed(kConfig.triggerPipe) && kIsAllowed(kConfig.waitPipe),
                "SyncAll takes MTE2, MTE3 or PIPE_ALL");
  if (kConfig.triggerPipe != PIPE_ALL || kConfig.waitPipe != PIPE_ALL)
    asim::require(asim::cap::kCrossCoreWaitOnOnePipe, here);
  if (!kVectorsOnly) return asim::sync_all_cores(here);
  asim::sync_vector_cores(asim::pipe_of(kConfig.triggerPipe), asim::pipe_of(kConfig.waitPipe), here);
}

template <bool kVectorsOnly = true>
void SyncAll(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& local, int32_t cores = 0,
             asim::Here here = {}) {
  if (asim::identity().is_cube) return;
  const int64_t started = GetBlockNum() * GetTaskRatio();
  asim::require_range("usedCores", cores, 0, started, here);
  asim::use_local_workspace("SyncAll", local, local.reach(), cores != 0 ? cores : started, here);
  asim::sync_through_gm(workspace.address(), GetBlockIdx(), cores != 0 ? cores : started, here);
}

template <bool kVectorsOnly = true>
void IBSet(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& local, int32_t core, int32_t event,
           asim::Here here = {}) {
  if (asim::identity().is_cube) return;
  const asim::isa::Address word = asim::signal_word<kVectorsOnly>(workspace, local, core, event, here);
  asim::wait_for_word(word, 0, 0, here);
  asim::store_word(word, 1, here);
}

template <bool kVectorsOnly = true>
void IBWait(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& local, int32_t core, int32_t event,
            asim::Here here = {}) {
  if (asim::identity().is_cube) return;
  const asim::isa::Address word = asim::signal_word<kVectorsOnly>(workspace, local, core, event, here);
  asim::wait_for_word(word, 1, 1, here);
  asim::store_word(word, 0, here);
}

inline void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& local,
                                          asim::Here here = {}) {
  if (asim::identity().is_cube) return;
  asim::use_local_workspace("InitDetermineComputeWorkspace", local, local.reach(), GetBlockNum() + 1, here);
  asim::store_word(workspace.address() + GetBlockIdx() * asim::isa::kBlockBytes, 0, here);
  SyncAll(here);
}

inline void WaitPreBlock(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& /*local*/,
                         asim::Here here = {}) {
  if (!asim::identity().is_cube) asim::wait_for_previous_core(workspace.address(), GetBlockIdx(), here);
}

inline void NotifyNextBlock(const GlobalTensor<int32_t>& workspace, const LocalTensor<int32_t>& /*local*/,
                            asim::Here here = {}) {
  if (!asim::identity().is_cube) asim::notify_next_core(workspace.address(), GetBlockIdx(), here);
}

/// One group of vector cores waits until every core of another has arrived. The workspace starts zeroed.
template <PipeMode kMode>
class GroupBarrier {
 public:
  GroupBarrier(uint8_t* workspace, uint32_t arriving, uint32_t waiting, asim::Here here = {})
      : counters_(asim::locate(workspace)), arriving_(arriving), waiting_(waiting) {
    if (counters_.offset % kLineBytes == 0) return;
    asim::fail(here, "illegal-sync", "the workspace of a GroupBarrier starts at byte {} of its buffer",
               "start it at a multiple of 512 bytes", counters_.offset);
  }

  void Arrive(uint32_t index, asim::Here here = {}) {
    asim::require_range("the index in the group", index, 0, arriving_ - 1, here);
    if (asim::identity().is_cube) return;
    asim::use_end_of_ub(here);
    asim::store_word(counters_ + index * kLineBytes, ++arrivals_, here);
  }

  void Wait(uint32_t index, asim::Here here = {}) {
    asim::require_range("the index in the group", index, 0, waiting_ - 1, here);
    if (asim::identity().is_cube) return;
    asim::use_end_of_ub(here);
    ++waits_;
    for (int64_t core = 0; core < arriving_; ++core)
      asim::wait_for_word(counters_ + core * kLineBytes, waits_, INT32_MAX, here);
  }

  uint64_t GetWorkspaceLen() const { return (arriving_ > waiting_ ? arriving_ : waiting_) * kLineBytes; }

 private:
  static constexpr int64_t kLineBytes = 512;

  asim::isa::Address counters_;
  int64_t arriving_, waiting_, arrivals_ = 0, waits_ = 0;
};

// Between kernels. On the chip these let two launches overlap. Here a launch ends before the next starts.

template <pipe_t = PIPE_MTE3, pipe_t = PIPE_FIX, bool = false>
void SetNextTaskStart() {}
template <bool = false>
void WaitPreTaskEnd() {}

}  // namespace AscendC
