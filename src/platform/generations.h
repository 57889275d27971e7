#pragma once

#include "platform/chip.h"

/// What is known of a generation at compile time.
namespace ascsim {

// Capacities in the order of `Memory`: GM, UB, L1, L0A, L0B, L0C, BT, FB.
inline constexpr Generation kC220{
    Arch::C220, "Atlas A2/A3", {0, 192 << 10, 512 << 10, 64 << 10, 64 << 10, 128 << 10, 1 << 10, 2 << 10}, 11};
inline constexpr Generation kC310{
    Arch::C310, "Ascend 950", {0, 248 << 10, 512 << 10, 64 << 10, 64 << 10, 256 << 10, 4 << 10, 4 << 10}, 10};

constexpr int64_t capacity_on(Arch arch, Memory local) {
  return (arch == Arch::C220 ? kC220 : kC310).capacity[static_cast<int>(local)];
}

/// The vendor's number, as in `__NPU_ARCH__` and `--npu-arch=dav-2201`.
constexpr int npu_arch(Arch arch) { return arch == Arch::C220 ? 2201 : 3510; }

/// The chip that stands for the generation where none is named.
constexpr std::string_view usual_chip(Arch arch) { return arch == Arch::C220 ? "Ascend910B1" : "Ascend950PR_9599"; }

}  // namespace ascsim
