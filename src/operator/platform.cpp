#include <memory_resource>
#include <vector>

#include "ascendc/host.h"
#include "device/device.h"
#include "platform/generations.h"
#include "platform/timing.h"
#include "tiling/platform/platform_ascendc.h"

namespace {

/// The least that any of these chips has.
constexpr uint64_t kHbmBytes = uint64_t{24} << 30;
constexpr ascsim::ByArch<uint32_t> kReservedBytes{256, 0};

const ascsim::Chip& chip_of_launches(int built_for) {
  for (const ascsim::Arch arch : ascsim::kArchs) {
    if (npu_arch(arch) == built_for) return ascsim::ascendc::chip_for(arch);
  }
  return ascsim::Device::instance().chip();
}

}  // namespace

fe::PlatFormInfos fe::PlatFormInfos::current(int built_for) { return PlatFormInfos(chip_of_launches(built_for)); }

fe::PlatFormInfos::PlatFormInfos(const ascsim::Chip& of)
    : chip(&of),
      arch(static_cast<NpuArch>(npu_arch(of.arch()))),
      cube_cores(of.cube_cores),
      vector_cores(of.vector_cores()),
      reserved_bytes(kReservedBytes[of.arch()]),
      l2_bytes_per_cycle(static_cast<uint32_t>(timing_of(of.arch()).l2_rate)),
      hbm_bytes_per_cycle(of.hbm_gb_per_s * 1000 / of.megahertz / of.cube_cores) {
  using enum ascsim::Memory;
  const auto size = [&](LocalMemType memory) -> uint64_t& { return bytes[static_cast<int>(memory)]; };
  size(LocalMemType::L0_A) = of.capacity(L0A);
  size(LocalMemType::L0_B) = of.capacity(L0B);
  size(LocalMemType::L0_C) = of.capacity(L0C);
  size(LocalMemType::L1) = of.capacity(L1);
  size(LocalMemType::L2) = static_cast<uint64_t>(of.l2_mib) << 20;
  size(LocalMemType::UB) = of.capacity(UB);
  size(LocalMemType::HBM) = kHbmBytes;
  size(LocalMemType::FB) = of.capacity(FB);
  size(LocalMemType::BT) = of.capacity(BT);
}

platform_ascendc::PlatformAscendC* platform_ascendc::PlatformAscendCManager::GetInstance(const char* /*soc_version*/,
                                                                                         int built_for) {
  // Callers keep the pointer, so each chip's object lives as long as the process. It is in static memory because device
  // code may read that, and not the host's heap.
  static std::byte storage[16 << 10];
  static auto* const platforms = [] {
    auto* all = new std::pmr::vector<PlatformAscendC>(
        new std::pmr::monotonic_buffer_resource(storage, sizeof storage, std::pmr::null_memory_resource()));
    all->reserve(ascsim::chips().size());
    for (const ascsim::Chip& chip : ascsim::chips()) {
      const fe::PlatFormInfos figures(chip);
      all->emplace_back(&figures);
    }
    return all;
  }();
  return &(*platforms)[&chip_of_launches(built_for) - ascsim::chips().data()];
}
