#pragma once

#include "ascsim/dialect.h"

namespace platform_ascendc {

enum class CoreMemType : uint8_t { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT };
enum class SocVersion : uint8_t { ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_95 = ASCEND950 };

class PlatformAscendC {
 public:
  explicit PlatformAscendC(const void* /*platform_info*/ = nullptr) {}

  uint32_t GetCoreNum() const { return GetCoreNumAiv(); }
  uint32_t GetCoreNumAic() const { return chip().cube_cores; }
  uint32_t GetCoreNumAiv() const { return chip().vector_cores(); }
  uint32_t GetLibApiWorkSpaceSize() const { return ascsim::ascendc::kSystemWorkspaceBytes; }
  SocVersion GetSocVersion() const {
    return chip().arch() == ascsim::Arch::C220 ? SocVersion::ASCEND910B : SocVersion::ASCEND950;
  }

  /// For HBM it gives the least that any of these chips has.
  void GetCoreMemSize(CoreMemType memory, uint64_t& bytes) const {
    using enum ascsim::Memory;
    constexpr ascsim::Memory kLocal[] = {L0A, L0B, L0C, L1, GM, UB, GM, FB, BT};
    bytes = memory == CoreMemType::L2    ? static_cast<uint64_t>(chip().l2_mib) << 20
            : memory == CoreMemType::HBM ? uint64_t{24} << 30
                                         : chip().capacity(kLocal[static_cast<int>(memory)]);
  }

 private:
  static const ascsim::Chip& chip() { return ascsim::ascendc::chip_for(ascsim::ascendc::kArch); }
};

struct PlatformAscendCManager {
  /// The chip is the one that the program runs on, whatever it names here.
  static PlatformAscendC* GetInstance(const char* /*soc_version*/ = nullptr) {
    static PlatformAscendC platform;
    return &platform;
  }
};

}  // namespace platform_ascendc
