#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <span>
#include <vector>

#include "device/device.h"
#include "machine/core.h"

namespace ascsim::test {

inline const Chip& chip_of(Arch arch) { return find_chip(arch == Arch::C220 ? "Ascend910B1" : "Ascend950PR_9599"); }

constexpr isa::Address in(Memory memory, int64_t offset = 0) {
  return {.offset = offset, .memory = memory, .buffer = memory == Memory::GM ? 0 : -1};
}
constexpr isa::Address ub(int64_t offset = 0) { return in(Memory::UB, offset); }
constexpr isa::Address gm(int64_t offset = 0) { return in(Memory::GM, offset); }

/// One block of a mixed launch, with one GM buffer, `x`, and all its memories open to the test.
class Bench {
 public:
  static constexpr int64_t kGmBytes = 1 << 16;

  static void run(Arch arch, FunctionRef<void(Bench&)> body) {
    std::vector<std::byte> memory(kGmBytes);
    const GlobalBuffer buffers[] = {{memory.data(), kGmBytes, true, "x"}, {memory.data(), 64, false, "constant"}};
    Device::instance().run_blocks({.kernel = "test", .chip = &chip_of(arch), .mix = {1, 2}, .buffers = buffers},
                                  [&](const Block& block) {
                                    Bench bench(block);
                                    body(bench);
                                  });
  }

  Arch arch() const { return block_.cube->arch(); }

  /// Runs it on the kind of core that has it, or else on a vector core.
  Bits issue(const isa::Instruction& instruction) const {
    const Bits value = issue_unseen(instruction);
    at<std::byte>(in(Memory::L0A));
    return value;
  }

  /// The same, but nothing looks at the memories afterwards, so loads may stay held.
  Bits issue_unseen(const isa::Instruction& instruction) const {
    Core& core = isa::core_of(instruction) == isa::CoreKind::Cube ? *block_.cube : *block_.vectors[0];
    return instruction.visit([&]<class Instruction>(const Instruction& i) -> Bits {
      if constexpr (isa::kGivesValue<Instruction>) {
        return core.issue(i, {"kernel.py", 7});
      } else {
        core.issue(i, {"kernel.py", 7});
        return 0;
      }
    });
  }

  /// "code: message; hint", or "" if it runs.
  std::string fault_of(const isa::Instruction& instruction) const {
    try {
      issue(instruction);
      return "";
    } catch (const DeviceError& error) {
      return error.diagnostic().code + ": " + error.diagnostic().message + "; " + error.diagnostic().hint;
    }
  }

  template <class T>
  T* at(const isa::Address& address) const {
    return reinterpret_cast<T*>(const_cast<std::byte*>(block_.cube->peek(address)));
  }

  /// Only for so many bytes. Loads to any others may stay held.
  template <class T>
  const T* at(const isa::Address& address, int64_t bytes) const {
    return reinterpret_cast<const T*>(block_.cube->peek(address, bytes));
  }

  template <class T>
  void put(const isa::Address& address, const std::vector<T>& values) const {
    std::memcpy(at<T>(address), values.data(), values.size() * sizeof(T));
  }

  template <class T>
  std::vector<T> get(const isa::Address& address, int64_t count) const {
    return {at<T>(address), at<T>(address) + count};
  }

  /// Fills it with first, first + 1, ...
  template <class T>
  T* count_up(const isa::Address& address, int64_t count, T first = 1) const {
    for (int64_t i = 0; i < count; ++i) at<T>(address)[i] = static_cast<T>(first + i);
    return at<T>(address);
  }

 private:
  explicit Bench(const Block& block) : block_(block) {}

  const Block& block_;
};

}  // namespace ascsim::test
