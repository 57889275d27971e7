#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "base/text.h"
#include "device/device.h"
#include "machine/bench.h"

namespace ascsim::test {
namespace {

using namespace isa;

constexpr SourceLocation kLine{"kernel.py", 7};

class Launches : public testing::TestWithParam<int> {
 protected:
  Launches() { set_thread_count(GetParam()); }

  Launch launch(int64_t blocks, CoreMix mix = {}) const {
    return {.kernel = "test", .chip = &chip_of(Arch::C220), .blocks = blocks, .mix = mix, .buffers = buffers};
  }

  static Diagnostic fault_of(FunctionRef<void()> run) {
    try {
      run();
    } catch (const DeviceError& error) {
      return error.diagnostic();
    }
    return {};
  }

  static void meet(Core& core) {
    core.issue(CrossCoreSet{CrossCoreMode::AllOfKind, Pipe::Mte3, 1}, kLine);
    core.issue(CrossCoreWait{CrossCoreMode::AllOfKind, Pipe::S, 1}, kLine);
  }

  int64_t count_blocks(int64_t blocks) const {
    std::atomic<int64_t> sum = 0;
    Device::instance().run_blocks(launch(blocks), [&](const Block& block) { sum += block.index + 1; });
    return sum;
  }

  int32_t words[64] = {};
  const GlobalBuffer buffers[1] = {{reinterpret_cast<std::byte*>(words), sizeof words, true, "x"}};
};

INSTANTIATE_TEST_SUITE_P(Threads, Launches, testing::Values(1, 2, 5));

TEST_P(Launches, RunEachBlockOnce) {
  for (const int64_t blocks : {1, 2, 72, 65535}) EXPECT_EQ(count_blocks(blocks), blocks * (blocks + 1) / 2);
  for (const int64_t blocks : {-1, 0, 65536}) EXPECT_EQ(fault_of([&] { count_blocks(blocks); }).code, "launch-invalid");
}

TEST_P(Launches, KeepOneBlockOnTheCallingThread) {
  const auto caller = std::this_thread::get_id();
  Device::instance().run_blocks(launch(1), [&](const Block&) { EXPECT_EQ(std::this_thread::get_id(), caller); });
}

TEST_P(Launches, ReportTheLowestFaultAndRecover) {
  for (int round = 0; round < 50; ++round) {
    const Diagnostic fault = fault_of([&] {
      Device::instance().run_blocks(launch(40), [](const Block& block) {
        if (block.index == 8) std::this_thread::yield();
        block.vectors[0]->issue(SetFlag{Pipe::V, Pipe::S}, kLine);
        block.vectors[0]->issue(Copy{ub(), gm(32 * block.index), Dtype::I32, 1, 1}, kLine);
      });
    });
    ASSERT_TRUE(fault.message.ends_with("(in block 8)")) << fault.message;
  }
  const auto wait = [](const Block& block) { block.vectors[0]->issue(WaitFlag{Pipe::V, Pipe::S}, kLine); };
  EXPECT_EQ(fault_of([&] { Device::instance().run_blocks(launch(1), wait); }).code, "flag-deadlock");
}

TEST_P(Launches, WarnOnceOfStrayScalars) {
  const std::vector<Diagnostic> warnings = Device::instance().run_blocks(launch(30), [](const Block& block) {
    block.vectors[0]->issue(ScalarStore{Dtype::I32, gm(240 + 4 * block.index), 1}, kLine);
    EXPECT_EQ(block.vectors[0]->issue(ScalarLoad{Dtype::I32, gm(240 + 4 * block.index)}, kLine), block.index < 4);
  });
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].severity, Severity::Warning);
  EXPECT_TRUE(warnings[0].message.ends_with("(in block 4)")) << warnings[0].message;
}

TEST_P(Launches, AddAtomicallyAcrossThreads) {
  Device::instance().run_blocks(launch(20000), [](const Block& block) {
    block.vectors[0]->issue(Duplicate{Dtype::I32, {ub()}, {64}, 1}, kLine);
    block.vectors[0]->issue(Copy{gm(), ub(), Dtype::I32, 1, 8, 0, 0, Atomic::Add}, kLine);
  });
  for (const int32_t word : words) EXPECT_EQ(word, 20000);
}

TEST_P(Launches, ComeFromSeveralThreads) {
  std::vector<std::thread> callers(3);
  for (std::thread& caller : callers) {
    caller = std::thread([&] {
      for (int round = 0; round < 300; ++round) ASSERT_EQ(count_blocks(8), 36);
    });
  }
  for (std::thread& caller : callers) caller.join();
}

TEST_P(Launches, ComeFromAForkedChild) {
  ASSERT_EQ(count_blocks(8), 36);
  const pid_t child = fork();
  if (child == 0) _exit(static_cast<int>(count_blocks(8)));
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WEXITSTATUS(status), 36);
}

TEST_P(Launches, StopWhenThePollThrows) {
  Launch endless = launch(4);
  endless.poll = [] { throw std::domain_error("interrupted"); };
  const auto spin = [](const Block& block) {
    while (!block.vectors[0]->should_stop()) std::this_thread::yield();
  };
  EXPECT_THROW(Device::instance().run_blocks(endless, spin), std::domain_error);
}

TEST_P(Launches, LetAllCoresMeetAtABarrier) {
  std::atomic<int> arrivals = 0;
  Device::instance().run_cores(launch(48), [&](Core& core) {
    for (int round = 1; round <= 20; ++round) {
      ++arrivals;
      meet(core);
      EXPECT_GE(arrivals, 48 * round);
    }
  });
}

TEST_P(Launches, ReportBarriersThatCannotComplete) {
  const Diagnostic skipped = fault_of(
      [&] { Device::instance().run_cores(launch(8), [](Core& core) { core.block() == 5 ? void() : meet(core); }); });
  EXPECT_EQ(skipped.code, "barrier-mismatch");
  EXPECT_EQ(skipped.notes.at(0).message, "block 0 waits for cross-core flag 1 (and so do 6 more)");
  EXPECT_EQ(fault_of([&] { Device::instance().run_cores(launch(49), [](Core& core) { meet(core); }); }).hint,
            "launch at most 48 blocks on Ascend910B1");
  const auto fault_then_meet = [](Core& core) {
    core.issue(Copy{ub(core.block() == 5 ? 1 : 0), gm(), Dtype::I32, 1, 1}, kLine);
    meet(core);
  };
  EXPECT_EQ(fault_of([&] { Device::instance().run_cores(launch(8), fault_then_meet); }).code, "misaligned-local");
}

TEST_P(Launches, HoldACubeCoreUntilBothVectorCoresHaveSignalled) {
  std::atomic<int> signals[30] = {};
  Device::instance().run_cores(launch(30, {1, 2}), [&](Core& core) {
    for (int round = 1; round <= 40; ++round) {
      if (core.kind() == CoreKind::Vector) {
        ++signals[core.block()];
        core.issue(CrossCoreSet{.after = Pipe::Mte3}, kLine);
      } else {
        core.issue(CrossCoreWait{}, kLine);
        EXPECT_GE(signals[core.block()], 2 * round);
      }
    }
  });
}

TEST_P(Launches, KeepTheFlagsOfMode4ApartFromTheOthers) {
  Launch on_950 = launch(1, {1, 2});
  on_950.chip = &chip_of(Arch::C310);
  const auto fault_of_wait = [&](CrossCoreMode mode) {
    const auto body = [mode](Core& core) {
      if (core.kind() == CoreKind::Vector)
        return core.issue(CrossCoreSet{CrossCoreMode::CubeAndOneVector, Pipe::V, 3}, kLine);
      core.issue(CrossCoreWait{mode, Pipe::S, 3}, kLine);
    };
    return fault_of([&] { Device::instance().run_cores(on_950, body); }).code;
  };
  EXPECT_EQ(fault_of_wait(CrossCoreMode::CubeAndOneVector), "");
  EXPECT_EQ(fault_of_wait(CrossCoreMode::CubeAndVectors), "flag-deadlock");
}

TEST_P(Launches, LetOthersRunWhileACorePolls) {
  const auto pass_token_down = [](Core& core) {
    while (core.issue(ScalarLoad{Dtype::I32, gm(), true}, kLine) != 11 - core.block()) core.issue(Barrier{}, kLine);
    core.issue(ScalarStore{Dtype::I32, gm(), 12 - core.block(), true}, kLine);
  };
  Device::instance().run_cores(launch(12), pass_token_down);
  EXPECT_EQ(words[0], 12);
  EXPECT_EQ(fault_of([&] { Device::instance().run_cores(launch(2), pass_token_down); }).code, "flag-deadlock");
}

/// Writes down every call that it gets.
class CallLog : public Observer {
 public:
  std::string text;

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& /*launch*/) override {
    return std::make_unique<OfLaunch>(text);
  }
  void refusal(const Diagnostic& diagnostic) override { text += "refused " + diagnostic.code; }

 private:
  struct OfCore : CoreObserver {
    explicit OfCore(std::string& log) : text(log) {}
    void before(const Event& event) override {
      text += cat(event.pipe, '@', event.where.line, event.is_stray ? "?" : "");
    }
    void after(const Event& /*event*/) override { text += "; "; }
    void scalar_work(int64_t operations) override { text += cat(operations, " scalar; "); }
    void finish() override { text += "core done; "; }
    std::string& text;
  };
  struct OfLaunch : LaunchObserver {
    explicit OfLaunch(std::string& log) : text(log) {}
    std::unique_ptr<CoreObserver> begin_core(const Core& /*core*/) override { return std::make_unique<OfCore>(text); }
    void finish() override { text += "done; "; }
    void fault(const Diagnostic& diagnostic) override { text += diagnostic.code + "; "; }
    std::string& text;
  };
};

TEST_P(Launches, TellTheirObservers) {
  const auto log = std::make_shared<CallLog>();
  Device::instance().attach(log);
  Device::instance().run_cores(launch(1), [](Core& core) {
    core.issue(Copy{ub(), gm(), Dtype::I32, 1, 1}, kLine);
    core.issue(Copy{ub(), gm(), Dtype::I32, 1, 0}, kLine);
    core.issue(ScalarLoad{Dtype::I32, gm(-4)}, kLine);
  });
  fault_of([&] { Device::instance().run_cores(launch(1), [](Core& core) { core.issue(Barrier{Pipe::M}, kLine); }); });
  fault_of([&] { count_blocks(0); });
  Device::instance().detach(*log);
  count_blocks(1);
  EXPECT_EQ(log->text, "MTE2@7; 1 scalar; S@7?; core done; done; illegal-sync; refused launch-invalid");
}

}  // namespace
}  // namespace ascsim::test
