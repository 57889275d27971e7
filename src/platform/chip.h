#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <string_view>

#include "base/by_arch.h"
#include "base/enum_set.h"

namespace ascsim {

/// The last two hold the MX scales of the operands in L0A and L0B.
enum class Memory : uint8_t { GM, UB, L1, L0A, L0B, L0C, BT, FB, L0AMx, L0BMx };
inline constexpr int kMemoryCount = 10;

struct MemoryInfo {
  std::string_view name;
  int64_t alignment;  ///< Of an operand's start, in bytes.
};

inline constexpr MemoryInfo kMemories[kMemoryCount] = {
    {"GM", 1},   {"UB", 32}, {"L1", 32}, {"L0A", 512},   {"L0B", 512},
    {"L0C", 64}, {"BT", 64}, {"FB", 64}, {"L0A_MX", 32}, {"L0B_MX", 32},
};

constexpr const MemoryInfo& info(Memory memory) { return kMemories[static_cast<int>(memory)]; }

/// What all the chips of one generation share.
struct Generation {
  Arch arch;
  std::string_view name;              ///< For messages: "Atlas A2/A3".
  int64_t capacity[kMemoryCount];     ///< What the vendor's compiler and library let a kernel allocate.
  int64_t addressable[kMemoryCount];  ///< What an instruction can reach.
  int hf32_mantissa_bits;
};

struct Chip {
  std::string_view name;
  const Generation* generation;
  int cube_cores;  ///< Each comes with two vector cores.
  int megahertz;
  int l2_mib;
  int hbm_gb_per_s;  ///< Nominal.

  Arch arch() const { return generation->arch; }
  int vector_cores() const { return 2 * cube_cores; }
  int64_t capacity(Memory local) const { return generation->capacity[static_cast<int>(local)]; }
  int64_t addressable(Memory local) const { return generation->addressable[static_cast<int>(local)]; }
};

std::span<const Chip> chips();
const Generation& generation(Arch arch);

/// Throws std::invalid_argument, listing the known names, if there is none of that name.
const Chip& find_chip(std::string_view name);

/// ASCSIM_PLATFORM, or else Ascend910B1.
const Chip& default_chip();

/// The way out when only those generations can do something: "use an Ascend 950 chip, such as ...".
std::string_view hint_to_use(EnumSet<Arch> generations);

std::ostream& operator<<(std::ostream& out, Memory memory);

}  // namespace ascsim
