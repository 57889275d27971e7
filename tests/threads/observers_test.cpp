// Launches from several threads at once under both observers, which is where TSan has most to see.

#include <thread>

#include "check/checker.h"
#include "device/device.h"
#include "machine/bench.h"
#include "timing/profiler.h"

namespace ascsim::test {
namespace {

using namespace isa;

constexpr int kBlocks = 8, kWords = 8;

/// Each block stores its number, meets the others if it can, and adds up a neighbour's.
void exchange(Core& core, bool can_wait) {
  const auto issue = [&](const auto& instruction) {
    core.issue(instruction, {"kernel.py", 7});
    core.issue(Barrier{}, {"kernel.py", 8});
  };
  issue(Duplicate{Dtype::I32, {ub()}, {kWords}, core.block()});
  issue(Copy{gm(32 * (1 + core.block())), ub(), Dtype::I32, 1, 1});
  if (can_wait) {
    issue(CrossCoreSet{CrossCoreMode::AllOfKind, Pipe::Mte3, 1});
    issue(CrossCoreWait{CrossCoreMode::AllOfKind, Pipe::S, 1});
    issue(Copy{ub(), gm(32 * (1 + (core.block() + 1) % kBlocks)), Dtype::I32, 1, 1});
  }
  issue(Copy{gm(), ub(), Dtype::I32, 1, 1, 0, 0, Atomic::Add});
}

int32_t sum_of_blocks(bool can_wait) {
  int32_t words[kWords * (1 + kBlocks)] = {};
  const GlobalBuffer buffers[] = {{reinterpret_cast<std::byte*>(words), sizeof words, true, "x"}};
  const Launch launch{.kernel = "test", .chip = &chip_of(Arch::C220), .blocks = kBlocks, .buffers = buffers};
  can_wait ? Device::instance().run_cores(launch, [](Core& core) { exchange(core, true); })
           : Device::instance().run_blocks(launch, [](const Block& block) { exchange(*block.vectors[0], false); });
  return words[0];
}

TEST(Observers, FollowLaunchesFromSeveralThreads) {
  constexpr int kCallers = 3, kRounds = 40;
  set_thread_count(3);
  const auto checker = std::make_shared<check::Checker>();
  const auto profiler = std::make_shared<timing::Profiler>();
  Device::instance().attach(checker);
  Device::instance().attach(profiler);
  std::vector<std::thread> callers(kCallers);
  for (std::thread& caller : callers) {
    caller = std::thread([] {
      for (int round = 0; round < kRounds; ++round) EXPECT_EQ(sum_of_blocks(round % 2 == 0), 28);
    });
  }
  for (std::thread& caller : callers) caller.join();
  Device::instance().detach(*profiler);
  Device::instance().detach(*checker);
  EXPECT_EQ(profiler->size(), kCallers * kRounds);
  for (const check::Finding& finding : checker->findings()) ADD_FAILURE() << render(finding.diagnostic);
}

}  // namespace
}  // namespace ascsim::test
