#pragma once

#include "platform/chip.h"

/// What is known of a generation at compile time.
namespace ascsim {

// Sizes in the order of `Memory`: GM, UB, L1, L0A, L0B, L0C, BT, FB, L0A_MX, L0B_MX.
inline constexpr Generation kC220{
    .arch = Arch::C220,
    .name = "Atlas A2/A3",
    .capacity = {0, 192 << 10, 512 << 10, 64 << 10, 64 << 10, 128 << 10, 1 << 10, 2 << 10},
    .addressable = {0, 192 << 10, 512 << 10, 64 << 10, 64 << 10, 128 << 10, 1 << 10, 2 << 10},
    .hf32_mantissa_bits = 11};
inline constexpr Generation kC310{
    .arch = Arch::C310,
    .name = "Ascend 950",
    .capacity = {0, 248 << 10, 512 << 10, 64 << 10, 64 << 10, 256 << 10, 4 << 10, 4 << 10, 4 << 10, 4 << 10},
    .addressable = {0, 256 << 10, 512 << 10, 64 << 10, 64 << 10, 256 << 10, 4 << 10, 4 << 10, 4 << 10, 4 << 10},
    .hf32_mantissa_bits = 10};
inline constexpr ByArch<const Generation*> kGenerations{&kC220, &kC310};

constexpr int64_t capacity_on(Arch arch, Memory local) { return kGenerations[arch]->capacity[static_cast<int>(local)]; }

/// The vendor's number, as in `__NPU_ARCH__` and `--npu-arch=dav-2201`.
constexpr int npu_arch(Arch arch) { return ByArch{2201, 3510}[arch]; }

/// The chip that stands for the generation where none is named.
constexpr std::string_view usual_chip(Arch arch) { return ByArch{"Ascend910B1", "Ascend950PR_9599"}[arch]; }

}  // namespace ascsim
