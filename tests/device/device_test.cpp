#include "device/device.h"

#include "base/text.h"
#include "check/checker.h"
#include "machine/bench.h"

namespace ascsim::test {
namespace {

using namespace isa;

constexpr SourceLocation kLine{"kernel.asc", 7};

struct OwnDevice final : Device {};

class Devices : public testing::Test {
 protected:
  std::byte* allocate(size_t bytes) { return static_cast<std::byte*>(device.allocate(bytes)); }

  /// Runs one vector core with no arguments.
  void run(FunctionRef<void(Core&)> body, StreamId stream = kDefaultStream) {
    device.run_cores({.kernel = "test", .properties = kAscendCProperties, .chip = &device.chip(), .stream = stream},
                     body);
  }

  /// The code of the fault that stops it, or "".
  std::string fault_of(FunctionRef<void(Core&)> body, StreamId stream = kDefaultStream) {
    try {
      run(body, stream);
      return "";
    } catch (const DeviceError& error) {
      return error.diagnostic().code;
    }
  }

  std::vector<std::string> findings_of(FunctionRef<void(Core&)> body) {
    const auto checker = std::make_shared<check::Checker>();
    device.attach(checker);
    run(body);
    device.detach(*checker);
    std::vector<std::string> codes;
    for (const check::Finding& finding : checker->findings()) codes.push_back(finding.diagnostic.code);
    return codes;
  }

  /// Copies whole blocks through UB.
  static void copy(Core& core, const void* to, const void* from, int64_t blocks) {
    core.issue(Copy{ub(), core.locate(from).address, Dtype::I32, 1, blocks}, kLine);
    core.issue(Barrier{}, kLine);
    core.issue(Copy{core.locate(to).address, ub(), Dtype::I32, 1, blocks}, kLine);
  }

  OwnDevice device;
};

using Codes = std::vector<std::string>;

TEST_F(Devices, NeverReuseTheIdOfAnAllocation) {
  std::byte* const first = allocate(100);
  const AllocationId id = device.allocation_at(first + 99).value_or(GlobalBuffer()).allocation;
  EXPECT_TRUE(device.release(first));
  EXPECT_FALSE(device.release(first));
  EXPECT_FALSE(device.allocation_at(first));
  EXPECT_GT(id, 0);
  EXPECT_GT(device.allocation_at(allocate(100)).value_or(GlobalBuffer()).allocation, id);
}

TEST_F(Devices, GiveALaunchOnlyTheAllocationsThatItReaches) {
  std::vector<std::byte*> all(1000);
  for (std::byte*& start : all) start = allocate(32);
  device.fill(all[500], 7, 32);
  run([&](Core& core) {
    copy(core, all[3], all[500], 1);
    copy(core, all[3], all[500], 1);
    EXPECT_EQ(core.launch().buffers.size(), 2);
  });
  EXPECT_EQ(all[3][31], std::byte{7});
}

TEST_F(Devices, KeepMemoryMappedThatIsFreedDuringALaunch) {
  std::byte* const start = allocate(32);
  device.fill(start, 1, 32);
  run([&](Core& core) {
    const Address address = core.locate(start).address;
    device.release(start);
    EXPECT_EQ(core.issue(ScalarLoad{Dtype::U8, address}, kLine), 1);
  });
  EXPECT_EQ(fault_of([&](Core& core) { copy(core, start, start, 1); }), "gm-out-of-bounds");
}

TEST_F(Devices, LetACopyReachThePaddingAndNoFurther) {
  std::byte *const small = allocate(33), *const large = allocate(1024);
  void* const rounded = device.allocate(33, Padding::WholeBlocks);
  EXPECT_EQ(fault_of([&](Core& core) { copy(core, small, small, 3); }), "");
  EXPECT_EQ(fault_of([&](Core& core) { copy(core, large, small, 4); }), "gm-out-of-bounds");
  EXPECT_EQ(fault_of([&](Core& core) { copy(core, small, large, 4); }), "gm-out-of-bounds");
  EXPECT_EQ(fault_of([&](Core& core) { copy(core, large, rounded, 2); }), "");
  EXPECT_EQ(fault_of([&](Core& core) { copy(core, large, rounded, 3); }), "gm-out-of-bounds");
}

TEST_F(Devices, HaveUndefinedPaddingThatMayGoOnlyIntoPadding) {
  std::byte *const x = allocate(52), *const same = allocate(52), *const larger = allocate(53);
  device.fill(x, 3, 52);
  EXPECT_EQ(findings_of([&](Core& core) { copy(core, same, x, 2); }), Codes{"gm-padding"});
  EXPECT_EQ(same[51], std::byte{3});
  EXPECT_EQ(findings_of([&](Core& core) { copy(core, larger, x, 2); }), (Codes{"gm-padding", "tail-garbage"}));
}

TEST_F(Devices, RefuseAStreamThatIsDestroyed) {
  const StreamId stream = device.with_streams([](Streams& streams) { return streams.create_stream(); });
  EXPECT_EQ(fault_of([&](Core& core) { EXPECT_EQ(core.launch().stream, stream); }, stream), "");
  device.with_streams([&](Streams& streams) { streams.destroy_stream(stream); });
  EXPECT_EQ(fault_of([](Core&) {}, stream), "launch-invalid");
}

TEST_F(Devices, KeepTheFirstFaultUntilItIsTaken) {
  device.record_fault({"first"});
  device.record_fault({"second"});
  EXPECT_TRUE(device.pending_fault());
  EXPECT_EQ(device.take_fault().value_or(KernelFault()).message, "first");
  EXPECT_FALSE(device.take_fault());
}

TEST_F(Devices, SayWhichArgumentsALaunchWrote) {
  std::byte memory[64] = {};
  const GlobalBuffer arguments[] = {{memory, 32}, {memory + 32, 32}};
  std::atomic<bool> written[2] = {};
  device.run_cores({.chip = &device.chip(), .buffers = arguments, .written = written},
                   [&](Core& core) { copy(core, memory + 32, memory, 1); });
  EXPECT_FALSE(written[0]);
  EXPECT_TRUE(written[1]);
}

/// Writes down what the host does.
struct HostLog final : Observer {
  std::unique_ptr<LaunchObserver> begin_launch(const Launch& /*launch*/) override { return nullptr; }
  void allocated(const GlobalBuffer& buffer) override {
    text += cat("allocate #", buffer.allocation, ' ', buffer.bytes, "; ");
  }
  void released(const GlobalBuffer& buffer) override { text += cat("release #", buffer.allocation, "; "); }
  void host_accessed(const HostAccess& access) override {
    text += cat(access.kind == HostAccess::Kind::Write ? "write #" : "read #", access.allocation.buffer().allocation,
                ' ', access.offset, '+', access.row_bytes, " on ", access.call.submission.ticket.stream, "; ");
  }

  std::string text;
};

TEST_F(Devices, TellObserversWhatTheHostDoesToTheirMemory) {
  const auto log = std::make_shared<HostLog>();
  device.attach(log);
  std::byte* const start = allocate(40);
  std::byte on_host[8] = {};
  device.copy(start + 4, on_host, {8}, {.submission = device.submit(kDefaultStream)});
  device.copy(on_host, start, {8});
  device.fill(start + 32, 0, 2);
  device.release(start);
  EXPECT_EQ(log->text, "allocate #1 40; write #1 4+8 on 0; read #1 0+8 on -1; write #1 32+2 on -1; release #1; ");
}

}  // namespace
}  // namespace ascsim::test
