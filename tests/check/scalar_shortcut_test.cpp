// Generated programs of scalar loops, full of faults, must give the same report with and without the shortcut.

#include <map>
#include <random>

#include "base/text.h"
#include "check/checker.h"
#include "machine/bench.h"
#include "machine/value_watcher.h"

namespace ascsim::test {
namespace {

using namespace isa;

constexpr int64_t kBufferBytes = 4096, kTensorBytes = 256;
enum Buffer : int32_t { kOut, kShared, kWorkspace, kTable, kBuffers };

struct Counts {
  int64_t taken = 0, listed = 0;
};

/// Draws one block's instructions, and issues them.
class Program {
 public:
  Program(const Block& block, uint32_t seed, Counts& counts) : block_(block), random_(seed), counts_(counts) {}

  void run() {
    // Local memories keep what the last program left, and some findings compare values.
    for (const Core* core : {block_.vectors[0], block_.vectors[1], block_.cube}) {
      const Memory memory = core == block_.cube ? Memory::L0C : Memory::UB;
      if (core != nullptr) std::memset(core->at(in(memory)), 0, core->launch().chip->addressable(memory));
    }
    is_tidy_ = pick(2) == 0;
    for (core_ = block_.vectors[0]; const int64_t step : {0, 1, 2}) {
      if (is_tidy_) core_->issue(Duplicate{Dtype::I32, {tensor(step)}, {kTensorBytes / 4}}, line());
    }
    for (int64_t steps = 4 + pick(30); steps > 0; --steps) {
      core_ = block_.vectors[block_.cube != nullptr && pick(4) == 0 ? 1 : 0];
      pick(2) == 0 ? scalar_loop() : other_step();
      if (is_tidy_ && pick(2) == 0) core_->issue(Barrier{}, line());
    }
  }

 private:
  enum class Way : uint8_t { Offered, Issued, Raw };

  struct Site {
    Core* core;
    Address start;
    Dtype dtype;
    bool is_store;
    Way way;
    int64_t stride, span;
    SourceLocation where;
  };

  int64_t pick(int64_t count) { return static_cast<int64_t>(random_() % count); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[pick(std::ssize(choices))];
  }
  /// Lines that are 32 apart share a slot in the shortcut's table.
  SourceLocation line() { return {one_of({"a.asc", "b.asc"}), static_cast<int32_t>(1 + pick(4) + 32 * pick(2))}; }

  /// Three tensors side by side, one that overlaps two of them, one in the reserved top of UB, and no tensor.
  Address tensor(int64_t index) const {
    const auto top = static_cast<int32_t>(core_->launch().chip->addressable(Memory::UB) - 8192 - kTensorBytes / 2);
    const int32_t start = std::array{0, 256, 512, 128, top, 0}[index];
    return {.offset = start, .memory = Memory::UB, .tensor_start = start, .tensor_bytes = index == 5 ? 0 : 256};
  }
  Address any_tensor() { return tensor(pick(pick(3) == 0 ? 6 : 3)); }
  Address any_gm(bool is_store) {
    const auto buffer = static_cast<int32_t>(pick(is_store ? kTable : kBuffers));
    const int64_t own_part = buffer == kOut ? 1024 * block_.index : 0;
    return {.offset = own_part + one_of({0, 0, 64, 256, 960}), .buffer = buffer};
  }

  void scalar_loop() {
    std::vector<Site> sites(1 + pick(3));
    for (Site& site : sites) {
      site.core = block_.cube != nullptr && pick(8) == 0 ? block_.vectors[pick(2)] : core_;
      site.is_store = pick(2) == 0;
      site.start = pick(2) == 0 ? any_gm(site.is_store) : any_tensor();
      site.dtype = one_of({Dtype::F32, Dtype::I32, Dtype::I32, Dtype::F16, Dtype::U8, Dtype::I64});
      site.way = one_of({Way::Offered, Way::Offered, Way::Issued, Way::Raw});
      if (site.start.memory == Memory::GM && pick(16) == 0) site.start.offset += 3;
      site.stride = byte_width(site.dtype) * one_of({0, 1, 1, 1, 2, 7, 31});
      site.span = pick(8) == 0 ? kTensorBytes + 64 : kTensorBytes;
      site.where = &site != sites.data() && pick(2) == 0 ? sites[0].where : line();
    }
    for (int64_t index = 0, count = 1 + pick(40); index < count; ++index) {
      for (const Site& site : sites) access(site, site.start + index * site.stride % site.span, pick(2));
      if (pick(24) == 0) other_step();
    }
  }

  void access(const Site& site, const Address& at, Bits value) {
    Core& core = *site.core;
    const int64_t bytes = byte_width(site.dtype);
    if (site.way == Way::Raw) {
      core.raw_access({.offset = at.offset, .memory = at.memory, .buffer = at.buffer}, bytes, site.is_store,
                      [&] { return site.where; });
    } else if (site.way == Way::Issued || !offer(site, at, value)) {
      return site.is_store ? core.issue(ScalarStore{site.dtype, at, value}, site.where)
                           : void(core.issue(ScalarLoad{site.dtype, at}, site.where));
    }
    if (site.is_store) std::memcpy(const_cast<std::byte*>(core.peek(at)), &value, bytes);
    core.only_observer();  // Ends a raw access, as a core does before it yields to another.
  }

  /// As the run time of Ascend C does.
  bool offer(const Site& site, const Address& at, Bits value) {
    const ScalarOperand operand = ScalarOperand::of(at, site.dtype, site.is_store);
    const size_t slot = ScalarWindow::slot_of(operand, site.where.line);
    ScalarJournal& journal = *site.core->scalar_journal();
    if (at.offset % byte_width(site.dtype) == 0 && journal.accepts(slot, operand, at.offset, site.where)) {
      journal.add({slot, at.offset, value});
      return ++counts_.listed != 0;
    }
    return site.core->only_observer()->take(operand, at.offset, site.where, value) && ++counts_.taken != 0;
  }

  void other_step() {
    Core& core = *core_;
    const SourceLocation where = line();
    const Address local = any_tensor(), global = any_gm(true);
    const Dtype dtype = one_of({Dtype::F32, Dtype::I32});
    const int64_t blocks = one_of({1, 2, 4});
    const Pipe pipe = one_of({Pipe::V, Pipe::Mte2, Pipe::Mte3});
    switch (pick(18)) {
      case 0:
        return core.issue(Copy{local, global, dtype, 1, blocks}, where);
      case 1:
        return core.issue(Copy{global, local, dtype, 1 + pick(2), blocks, 0, 1}, where);
      case 2:
        return core.issue(CopyPad{local, global, Dtype::F32, 2, 4}, where);
      case 3:
        return core.issue(Duplicate{dtype, {local + 32 * pick(4)}, {8 * blocks - pick(2)}}, where);
      case 4:
        return core.issue(Barrier{}, where);
      case 5: {
        const auto [from, to] = pick(2) == 0 ? std::pair(pipe, Pipe::S) : std::pair(Pipe::S, pipe);
        core.issue(SetFlag{from, to}, where);
        return core.issue(WaitFlag{from, to}, where);
      }
      case 6:
      case 7:
        return core.issue(FlushDataCache{global, pick(2) == 0}, where);
      case 8:
        if (core.launch().properties.signals_through_gm) core.issue(ScalarStore{Dtype::I32, global, 1, true}, where);
        return;
      case 9:
        if (core.launch().properties.signals_through_gm) core.issue(ScalarLoad{Dtype::I32, global, true}, where);
        return;
      case 10:
        return core.value_watcher()->allocate(tensor(pick(3)));
      case 11:
        return core.value_watcher()->release(tensor(pick(3)), where);
      case 12:
        return core.call_scope() != nullptr ? core.leave_call() : core.enter_call({"Routine", where});
      case 13: {
        ValueWatcher& watcher = *core.value_watcher();
        return watcher.taint_next_operand(watcher.new_taint("uninit-read", where, "a scalar"));
      }
      case 14:
        return core.value_watcher()->finish_scalar_stores();
      case 15:  // It takes the top of UB for itself.
        return core.issue(
            Select{
                .dtype = Dtype::F32, .dst = {local}, .bits = tensor(0), .src0 = {local}, .src1 = {local}, .lanes = {8}},
            where);
      default:
        if (block_.cube != nullptr) cube_step(local, where);
    }
  }

  void cube_step(const Address& local, const SourceLocation& where) {
    if (pick(2) == 0)
      return block_.cube->issue(Fixpipe{local, in(Memory::L0C), Dtype::F32, Dtype::F32, 1, 16, 16, 16}, where);
    block_.cube->issue(CrossCoreSet{CrossCoreMode::CubeAndVectors, Pipe::Fix}, where);
    for (Core* vector : block_.vectors) vector->issue(CrossCoreWait{}, where);
  }

  const Block& block_;
  std::mt19937 random_;
  Counts& counts_;
  Core* core_ = nullptr;
  bool is_tidy_ = false;  ///< It has few faults, so that one does not hide the next.
};

std::shared_ptr<check::Checker> check_launch(Launch launch, const check::Options& options,
                                             FunctionRef<void(const Block&)> body) {
  std::vector<std::byte> memory(kBuffers * kBufferBytes);
  const auto part = [&](Buffer buffer) { return &memory[buffer * kBufferBytes]; };
  const GlobalBuffer buffers[] = {
      {part(kOut), kBufferBytes, true, "out"},
      {part(kShared), kBufferBytes, true, "shared"},
      {.data = part(kWorkspace), .bytes = kBufferBytes, .name = "workspace", .is_workspace = true},
      {part(kTable), kBufferBytes, false, "table"}};
  const OutputTensor outputs[] = {{"out", part(kOut), 128}};
  launch.kernel = "test";
  launch.buffers = buffers;
  launch.outputs = outputs;
  auto checker = std::make_shared<check::Checker>(options);
  const int threads = thread_count();
  set_thread_count(1);  // The findings of racy blocks can depend on their order.
  Device::instance().attach(checker);
  Device::instance().run_blocks(launch, body);
  Device::instance().detach(*checker);
  set_thread_count(threads);
  return checker;
}

std::shared_ptr<check::Checker> check_program(uint32_t seed, bool takes_shortcut, Counts& counts) {
  const bool is_mixed = seed % 3 == 0;
  Launch launch{.properties = seed % 5 == 0 ? KernelProperties() : kAscendCProperties,
                .chip = &chip_of(is_mixed ? Arch::C310 : Arch::C220),
                .blocks = 1 + seed / 7 % 3,
                .mix = is_mixed ? CoreMix{1, 2} : CoreMix()};
  launch.properties.auto_sync = seed % 4 != 0;
  return check_launch(launch, {.non_finite = seed % 11 == 0, .takes_shortcut = takes_shortcut},
                      [&](const Block& block) { Program(block, 4 * seed + block.index, counts).run(); });
}

std::string report_of(const check::Checker& checker) {
  std::string text;
  for (const check::Finding& finding : checker.findings())
    text += cat(render(finding.diagnostic), "\nseen ", finding.count, " times\n");
  return text;
}

TEST(ScalarShortcut, GivesTheSameReportAsTheRules) {
  constexpr uint32_t kPrograms = 3000;
  Counts on, off;
  std::map<std::string, int> codes;
  for (uint32_t seed = 0; seed < kPrograms; ++seed) {
    const auto by_rules = check_program(seed, false, off);
    ASSERT_EQ(report_of(*check_program(seed, true, on)), report_of(*by_rules)) << "seed " << seed;
    for (const check::Finding& finding : by_rules->findings()) ++codes[finding.diagnostic.code];
  }
  EXPECT_EQ(off.taken + off.listed, 0);
  EXPECT_GT(on.taken, 50 * kPrograms);
  EXPECT_GT(on.listed, 20 * kPrograms);
  for (const char* code : {"pipe-race", "cross-core-race", "scalar-cache-stale", "scalar-line-shared", "uninit-read",
                           "buffer-overrun", "queue-misuse", "live-buffer-alias", "narrow-row-pitch", "reserved-ub",
                           "signal-before-data", "output-unwritten"})
    EXPECT_GT(codes[code], 0) << code;
}

std::vector<check::Finding> findings_of(FunctionRef<void(Core&)> body) {
  const Launch launch{.properties = kAscendCProperties, .chip = &chip_of(Arch::C220)};
  return check_launch(launch, {}, [&](const Block& block) { body(*block.vectors[0]); })->findings();
}

TEST(ScalarCache, KeepsTheStoresOfManySourceLinesToOneCacheLine) {
  EXPECT_TRUE(findings_of([](Core& core) {
                for (int32_t at = 0; at < 128; at += 2) core.issue(ScalarStore{Dtype::F16, gm(at)}, {"a.asc", 1 + at});
              }).empty());
}

TEST(ScalarCache, KeepsBothPartsOfAWordThatSpansTwoLines) {
  EXPECT_TRUE(findings_of([](Core& core) {
                for (int64_t at = 0; at < 128; at += 3) core.issue(ScalarStore{Dtype::F32, gm(at)}, {"a.asc", 1});
              }).empty());
}

}  // namespace
}  // namespace ascsim::test
