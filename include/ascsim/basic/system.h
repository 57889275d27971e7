#pragma once

// The core's identity, the sizes of its memories, its initial state and the workspace.

#include "ascsim/basic/cache.h"
#include "ascsim/basic/control.h"

namespace ascsim::ascendc {

/// For the size queries that only the 950 has. On A2 the vendor's give 0, which a constant expression gets here too.
constexpr uint32_t size_on_950(uint32_t bytes, Here here) {
  if (has(kArch, cap::kSizeQueries)) return bytes;
  if (!std::is_constant_evaluated()) require(cap::kSizeQueries, here);
  return 0;
}

}  // namespace ascsim::ascendc

namespace AscendC {

inline int64_t GetBlockNum() { return asim::identity().blocks; }
inline int64_t GetSubBlockIdx() { return asim::identity().sub_block; }
inline int64_t GetSubBlockNum() { return asim::identity().is_cube ? 1 : asim::identity().vectors_per_block; }
inline int64_t GetBlockIdx() { return asim::identity().block * GetSubBlockNum() + GetSubBlockIdx(); }
inline int64_t GetTaskRatio() { return GetSubBlockNum(); }
inline int64_t GetTaskRation() { return GetSubBlockNum(); }

/// It counts this core's instructions, so it always rises but does not measure time.
inline int64_t GetSystemCycle() { return asim::instruction_count(); }
/// Three hexadecimal digits.
inline void GetArchVersion(uint32_t& version) { version = asim::ByArch{0x220, 0x310}[asim::kArch]; }

enum class EngineType : int32_t { AIC = 1, AIV = 2 };

template <EngineType kEngine, auto kFunction, class... Arguments>
void Async(Arguments... arguments) {
  if ((kEngine == EngineType::AIC) == asim::identity().is_cube) kFunction(arguments...);
}

constexpr uint32_t TOTAL_UB_SIZE = capacity_on(asim::kArch, asim::Memory::UB);
constexpr uint32_t TOTAL_L1_SIZE = capacity_on(asim::kArch, asim::Memory::L1);
constexpr uint32_t TOTAL_L0A_SIZE = capacity_on(asim::kArch, asim::Memory::L0A);
constexpr uint32_t TOTAL_L0B_SIZE = capacity_on(asim::kArch, asim::Memory::L0B);
constexpr uint32_t TOTAL_L0C_SIZE = capacity_on(asim::kArch, asim::Memory::L0C);
/// The start and the size of the part of UB that some calls use for themselves.
constexpr uint32_t TMP_UB_SIZE = 8 << 10;
constexpr uint32_t TMP_UB_OFFSET =
    ascsim::kGenerations[asim::kArch]->addressable[static_cast<int>(asim::Memory::UB)] - TMP_UB_SIZE;
constexpr uint32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;

constexpr int16_t GetDataBlockSizeInBytes() { return asim::isa::kBlockBytes; }
constexpr uint32_t GetUBSizeInBytes(asim::Here here = {}) { return asim::size_on_950(TOTAL_UB_SIZE, here); }
inline uint32_t GetRuntimeUBSize(asim::Here here = {}) { return asim::size_on_950(TOTAL_UB_SIZE, here); }
constexpr uint32_t GetVecLen(asim::Here here = {}) { return asim::size_on_950(asim::isa::kRepeatBytes, here); }

inline void InitSocState() {
  asim::Modes& modes = asim::modes();
  modes.reset_mask();
  modes.atomic = asim::isa::Atomic::None;
  modes.load_3d.pad_value = modes.load_3d.boundary = 0;
  if (!asim::has(asim::kArch, asim::cap::kWholeControlRegister)) return;
  // The 950 also resets the whole control register but for the saturation of floats.
  modes.chosen_atomic = asim::isa::Atomic::Add;
  modes.integers_saturate = modes.casts_wrap = modes.hf32 = modes.hf32_ties_away = false;
  modes.casts_choose_saturation = false;
  modes.float8_control_bits = 0;
  modes.dequantise_scale = asim::bits_of(half(1));
  modes.loads = modes.stores = {};
}

// The workspace

inline constexpr uint64_t RESERVED_WORKSPACE = asim::kSystemWorkspaceBytes;

inline uint8_t* GetSysWorkSpacePtr() { return asim::modes().system_workspace; }
inline void SetSysWorkspaceForce(uint8_t* workspace) { asim::modes().system_workspace = workspace; }
inline void SetSysWorkSpacePtr(uint8_t* workspace) { SetSysWorkspaceForce(workspace); }

/// It does nothing if the launch, or an earlier call, has set the workspace.
inline void SetSysWorkspace(uint8_t* workspace) {
  if (GetSysWorkSpacePtr() == nullptr) SetSysWorkspaceForce(workspace);
}
inline void SetSysWorkSpace(uint8_t* workspace) { SetSysWorkspace(workspace); }

/// The user's part follows the system's, if that is set; only otherwise does the argument count.
inline uint8_t* GetUserWorkspace(uint8_t* workspace) {
#ifdef ASCENDC_CPU_DEBUG
  return workspace;
#else
  return (GetSysWorkSpacePtr() != nullptr ? GetSysWorkSpacePtr() : workspace) + RESERVED_WORKSPACE;
#endif
}

}  // namespace AscendC

using AscendC::GetSysWorkSpacePtr, AscendC::SetSysWorkSpacePtr;
