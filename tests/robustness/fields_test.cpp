// Whatever an instruction's fields hold, it runs inside its memories or is refused, with observers and without.

#include <cstdlib>

#include "check/checker.h"
#include "machine/chooser.h"
#include "timing/profiler.h"

namespace ascsim::test {
namespace {

int64_t scale() {
  const char* text = std::getenv("ASCSIM_TEST_SCALE");
  return text == nullptr ? 1 : std::stoi(text);
}

void expect_inside_memories(const Instruction& instruction, Arch arch) {
  if (pipe_of(instruction) == Pipe::S) return;  // A stray scalar access is dropped.
  for_each_access(instruction, arch, [&](const Access& access) {
    const Memory memory = access.start.memory;
    ASSERT_GT(access.bytes, 0) << to_string(instruction);
    ASSERT_GE(access.start.offset + access.extent().low, 0) << to_string(instruction);
    ASSERT_LE(access.start.offset + access.extent().high,
              memory == Memory::GM ? Bench::kGmBytes : chip_of(arch).addressable(memory))
        << to_string(instruction);
  });
}

/// Those of many wild instructions that are not refused.
std::vector<Instruction> run_wild(Arch arch, std::mt19937_64& random) {
  std::vector<Instruction> legal;
  Bench::run(arch, [&](Bench& bench) {
    for (size_t attempt = 0; attempt < 20000; ++attempt) {
      const Instruction instruction = draw(attempt % Instruction::kCount, Chooser(arch, random, true));
      if (!bench.fault_of(instruction).empty()) continue;
      expect_inside_memories(instruction, arch);
      legal.push_back(instruction);
    }
  });
  return legal;
}

/// In short launches, since what was legal in another order can end one. Returns how many ran to their end.
size_t run_observed(Arch arch, std::span<const Instruction> instructions) {
  constexpr size_t kPerLaunch = 24;
  const auto checker = std::make_shared<check::Checker>(check::Options{.half_overflow = true});
  const auto profiler = std::make_shared<timing::Profiler>();
  Device::instance().attach(checker);
  Device::instance().attach(profiler);
  size_t finished = 0;
  for (; instructions.size() >= kPerLaunch; instructions = instructions.subspan(kPerLaunch)) {
    try {
      Bench::run(arch, [&](Bench& bench) {
        for (const Instruction& instruction : instructions.first(kPerLaunch)) bench.issue(instruction);
      });
      ++finished;
    } catch (const DeviceError& error) {
      EXPECT_FALSE(error.diagnostic().code.empty());
    }
  }
  Device::instance().detach(*profiler);
  Device::instance().detach(*checker);
  EXPECT_EQ(profiler->size(), finished);
  EXPECT_FALSE(checker->findings().empty());
  return finished;
}

TEST(WildFields, RunInsideTheMemoriesOrAreRefused) {
  for (int64_t seed = 0; seed < 2 * scale(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937_64 random(seed);
    const Arch arch = seed % 2 == 0 ? Arch::C220 : Arch::C310;
    EXPECT_GT(run_observed(arch, run_wild(arch, random)), 20);
  }
}

}  // namespace
}  // namespace ascsim::test
