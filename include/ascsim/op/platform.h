#pragma once

// The chip's figures, as host code sees them.

#include <stdint.h>

enum class NpuArch : uint32_t {
  DAV_1001 = 1001,
  DAV_2002 = 2002,
  DAV_2201 = 2201,
  DAV_3002 = 3002,
  DAV_3510 = 3510,
  DAV_RESV = 0xFFFF
};

// The generation that ascsim builds this source for, or 0 under another compiler.
#ifdef ASCSIM_NPU_ARCH
#define ASCSIM_BUILT_FOR ASCSIM_NPU_ARCH
#else
#define ASCSIM_BUILT_FOR 0
#endif

namespace ascsim {
struct Chip;
}

namespace fe {

enum class LocalMemType : uint8_t { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

class PlatFormInfos {
 public:
  /// Of the chip that this source's launches run on.
  static PlatFormInfos current(int built_for = ASCSIM_BUILT_FOR);
  explicit PlatFormInfos(const ascsim::Chip& of);

  uint32_t GetCoreNum() const { return vector_cores; }
  void GetLocalMemSize(LocalMemType memory, uint64_t& size) const {
    size = memory < LocalMemType::RESERVED ? bytes[static_cast<int>(memory)] : 0;
  }

  const ascsim::Chip* chip;
  NpuArch arch;
  uint32_t cube_cores, vector_cores;
  uint64_t bytes[static_cast<int>(LocalMemType::RESERVED)];
  uint32_t reserved_bytes;  ///< What the vendor keeps for itself of UB and of L1.
  uint32_t l2_bytes_per_cycle, hbm_bytes_per_cycle;
};

}  // namespace fe
