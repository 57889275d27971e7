#pragma once

#include "ascsim/op/platform.h"

namespace platform_ascendc {

using CoreMemType = fe::LocalMemType;

enum class SocVersion : int32_t {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_95 = ASCEND950,
  ASCEND910_55,
  ASCEND310 = 9,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  KIRINX90 = 20,
  KIRIN9030,
  RESERVED_VERSION = 99999
};

enum class ReservedSize : uint8_t { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class PlatformAscendC {
 public:
  static constexpr uint32_t kSystemWorkspaceBytes = 16 << 20;

  /// Null stands for the chip that launches run on.
  explicit PlatformAscendC(const fe::PlatFormInfos* platform = nullptr, int built_for = ASCSIM_BUILT_FOR)
      : platform_(platform != nullptr ? *platform : fe::PlatFormInfos::current(built_for)) {}

  uint32_t GetCoreNum() const { return platform_.GetCoreNum(); }
  uint32_t GetCoreNumAic() const { return platform_.cube_cores; }
  uint32_t GetCoreNumAiv() const { return platform_.vector_cores; }
  /// Only the Atlas inference chips have vector cores of this separate kind.
  uint32_t GetCoreNumVector() const { return 0; }
  uint32_t GetLibApiWorkSpaceSize() const { return kSystemWorkspaceBytes; }
  /// The A2 and A3 have no vector registers.
  uint32_t GetVecRegLen() const { return platform_.arch == NpuArch::DAV_2201 ? 0 : 256; }
  NpuArch GetCurNpuArch() const { return platform_.arch; }
  /// The A3 also answers `ASCEND910B`.
  SocVersion GetSocVersion() const {
    return platform_.arch == NpuArch::DAV_2201 ? SocVersion::ASCEND910B : SocVersion::ASCEND950;
  }

  /// The blocks that give each of `slices` parts a vector core, in a kernel that uses those cores.
  uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const {
    if (cube_cores == 0 || cube_cores > vector_cores) return slices;
    const uint32_t vectors_each = vector_cores / cube_cores;
    return (slices + vectors_each - 1) / vectors_each;
  }
  uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const {
    return CalcTschNumBlocks(slices, cube_cores, vector_cores);
  }

  void GetCoreMemSize(CoreMemType memory, uint64_t& bytes) const {
    platform_.GetLocalMemSize(memory, bytes);
    if (memory == CoreMemType::UB || memory == CoreMemType::L1) bytes -= platform_.reserved_bytes;
    if (memory == CoreMemType::UB) bytes -= reserved_ub_;
  }

  /// For one core. Only L2 and HBM have a figure.
  void GetCoreMemBw(CoreMemType memory, uint64_t& bytes_per_cycle) const {
    bytes_per_cycle = 0;
    if (memory == CoreMemType::L2) bytes_per_cycle = platform_.l2_bytes_per_cycle;
    if (memory == CoreMemType::HBM) bytes_per_cycle = platform_.hbm_bytes_per_cycle;
  }

  void ReserveLocalMemory(ReservedSize size) { reserved_ub_ = 8192U << static_cast<int>(size); }

  const ascsim::Chip& chip() const { return *platform_.chip; }

 private:
  fe::PlatFormInfos platform_;
  uint32_t reserved_ub_ = 0;
};

struct PlatformAscendCManager {
  /// The chip is the one that launches run on, whatever is named here.
  static PlatformAscendC* GetInstance(const char* soc_version = nullptr, int built_for = ASCSIM_BUILT_FOR);
};

}  // namespace platform_ascendc
