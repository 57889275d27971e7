#include "platform/chip.h"

#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "base/source_location.h"
#include "base/text.h"
#include "platform/generations.h"

namespace ascsim {
namespace {

constexpr Chip kChips[] = {
    {"Ascend910B1", &kC220, 24, 1850, 192, 1800},
    {"Ascend910B2", &kC220, 24, 1800, 192, 1800},
    {"Ascend910B2C", &kC220, 24, 1800, 192, 1800},
    {"Ascend910B3", &kC220, 20, 1800, 192, 1800},
    {"Ascend910B4", &kC220, 20, 1500, 96, 900},
    {"Ascend910B4-1", &kC220, 20, 1500, 168, 900},
    {"Ascend910_9362", &kC220, 20, 1500, 168, 1800},
    {"Ascend910_9372", &kC220, 20, 1800, 192, 1800},
    {"Ascend910_9381", &kC220, 24, 1800, 192, 1800},
    {"Ascend910_9382", &kC220, 24, 1800, 192, 1800},
    {"Ascend910_9391", &kC220, 24, 1850, 192, 1800},
    {"Ascend910_9392", &kC220, 24, 1850, 192, 1800},
    {"Ascend950PR_950z", &kC310, 4, 1650, 16, 200},
    {"Ascend950PR_9579", &kC310, 28, 1650, 128, 1600},
    {"Ascend950PR_957b", &kC310, 28, 1650, 112, 1400},
    {"Ascend950PR_957c", &kC310, 28, 1650, 112, 1400},
    {"Ascend950PR_957d", &kC310, 28, 1650, 96, 1200},
    {"Ascend950PR_9589", &kC310, 32, 1650, 128, 1600},
    {"Ascend950PR_958b", &kC310, 32, 1650, 112, 1400},
    {"Ascend950PR_9599", &kC310, 36, 1800, 128, 1600},
    // The earlier names of three 950 parts.
    {"Ascend910_9579", &kC310, 28, 1650, 128, 1600},
    {"Ascend910_9589", &kC310, 32, 1650, 128, 1600},
    {"Ascend910_9599", &kC310, 36, 1800, 128, 1600},
};

}  // namespace

std::span<const Chip> chips() { return kChips; }

const Generation& generation(Arch arch) { return *kGenerations[arch]; }

const Chip& find_chip(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Chip& chip : kChips) {
    if (chip.name == name) return chip;
    known.push_back(chip.name);
  }
  throw std::invalid_argument(cat("unknown platform '", name, "'; choose one of ", join(known)));
}

const Chip& default_chip() {
  const char* name = std::getenv("ASCSIM_PLATFORM");
  return find_chip(name != nullptr && *name != '\0' ? name : usual_chip(Arch::C220));
}

std::string_view hint_to_use(EnumSet<Arch> generations) {
  for (const Arch arch : kArchs) {
    if (!generations.contains(arch)) continue;
    return intern(cat("use an ", generation(arch).name, " chip, such as ", usual_chip(arch)));
  }
  return "no chip has it";
}

std::ostream& operator<<(std::ostream& out, Memory memory) { return out << info(memory).name; }

}  // namespace ascsim
