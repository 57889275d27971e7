#include "platform/chip.h"

#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "base/text.h"

namespace ascsim {
namespace {

constexpr int64_t kKiB = 1024;

// Capacities in the order of `Memory`: GM, UB, L1, L0A, L0B, L0C, BT, FB.
constexpr Generation kC220{
    Arch::C220, "Atlas A2/A3", {0, 192 * kKiB, 512 * kKiB, 64 * kKiB, 64 * kKiB, 128 * kKiB, 1 * kKiB, 2 * kKiB}, 11};
constexpr Generation kC310{
    Arch::C310, "Ascend 950", {0, 248 * kKiB, 512 * kKiB, 64 * kKiB, 64 * kKiB, 256 * kKiB, 4 * kKiB, 4 * kKiB}, 10};

constexpr Chip kChips[] = {
    {"Ascend910B1", &kC220, 24, 1850, 192},
    {"Ascend910B2", &kC220, 24, 1800, 192},
    {"Ascend910B2C", &kC220, 24, 1800, 192},
    {"Ascend910B3", &kC220, 20, 1800, 192},
    {"Ascend910B4", &kC220, 20, 1500, 96},
    {"Ascend910B4-1", &kC220, 20, 1500, 168},
    {"Ascend910_9362", &kC220, 20, 1500, 168},
    {"Ascend910_9372", &kC220, 20, 1800, 192},
    {"Ascend910_9381", &kC220, 24, 1800, 192},
    {"Ascend910_9382", &kC220, 24, 1800, 192},
    {"Ascend910_9391", &kC220, 24, 1850, 192},
    {"Ascend910_9392", &kC220, 24, 1850, 192},
    {"Ascend950PR_950z", &kC310, 4, 1650, 16},
    {"Ascend950PR_9579", &kC310, 28, 1650, 128},
    {"Ascend950PR_957b", &kC310, 28, 1650, 112},
    {"Ascend950PR_957c", &kC310, 28, 1650, 112},
    {"Ascend950PR_957d", &kC310, 28, 1650, 96},
    {"Ascend950PR_9589", &kC310, 32, 1650, 128},
    {"Ascend950PR_958b", &kC310, 32, 1650, 112},
    {"Ascend950PR_9599", &kC310, 36, 1800, 128},
    // The earlier names of three 950 parts.
    {"Ascend910_9579", &kC310, 28, 1650, 128},
    {"Ascend910_9589", &kC310, 32, 1650, 128},
    {"Ascend910_9599", &kC310, 36, 1800, 128},
};

std::atomic<const Chip*> chosen_chip{nullptr};

}  // namespace

std::span<const Chip> chips() { return kChips; }

const Generation& generation(Arch arch) { return arch == Arch::C220 ? kC220 : kC310; }

const Chip& find_chip(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Chip& chip : kChips) {
    if (chip.name == name) return chip;
    known.push_back(chip.name);
  }
  throw std::invalid_argument(cat("unknown platform '", name, "'; choose one of ", join(known)));
}

const Chip& current_chip() {
  if (chosen_chip == nullptr) {
    const char* name = std::getenv("ASCSIM_PLATFORM");
    chosen_chip = name != nullptr && *name != '\0' ? &find_chip(name) : &kChips[0];
  }
  return *chosen_chip;
}

void set_current_chip(const Chip& chip) { chosen_chip = &chip; }

std::string_view hint_to_use(Arch arch) {
  return arch == Arch::C220 ? "use an Atlas A2/A3 chip, such as Ascend910B1"
                            : "use an Ascend 950 chip, such as Ascend950PR_9599";
}

std::ostream& operator<<(std::ostream& out, Memory memory) { return out << info(memory).name; }

}  // namespace ascsim
