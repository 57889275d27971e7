#include "timing/recorder.h"

#include <atomic>
#include <cstring>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/overloaded.h"
#include "isa/library/work_area.h"
#include "machine/core.h"
#include "timing/costs.h"
#include "timing/footprints.h"
#include "timing/line_cache.h"
#include "timing/thread_recorder.h"

namespace ascsim::timing {
namespace {

using namespace isa;

constexpr uint32_t kMaxStepCount = 1U << 30;
/// The first steps of a library routine each have code of their own. We take later ones to be iterations of its loops.
constexpr int32_t kStraightSteps = 32;
constexpr size_t kMaxAccesses = 3000, kMostKnownWork = 4;

size_t hash_of(const OpShape& op) {
  size_t hash = op.call_site;
  const auto mix = [&](int64_t value) { hash = (hash ^ static_cast<size_t>(value)) * 0x9e3779b97f4a7c15U; };
  for (const int64_t value : {op.operations, op.rows.bytes, op.rows.count(), int64_t{op.rows.buffer}}) mix(value);
  for (size_t amount = 0; amount < Amounts::kCount; ++amount) mix(static_cast<int64_t>(op.amounts[amount]));
  return hash;
}

/// A launch, while it is recorded.
struct OpenRecording {
  Recording recording;
  std::atomic<uint32_t> last_order = 0;  ///< See `Transfer::order`.
};

class Recorder final : public CoreObserver {
 public:
  Recorder(const Core& core, OpenRecording& launch, CoreRecording& out)
      : timing_(timing_of(core.arch())),
        launch_(launch.recording),
        last_order_(launch.last_order),
        result_(out),
        keeps_accesses_(core.block() == 0),
        dcache_(is_cube(core) ? timing_.cube_dcache_bytes : timing_.vector_dcache_bytes, timing_.dcache_line_bytes) {
    out_.kind = core.kind();
  }

  void scalar_work(int64_t operations) override { scalar_operations_ += operations; }
  void runtime_call(RuntimeCall call, int64_t count) override {
    constexpr HiddenCall kHidden[] = {HiddenCall::BufferSetUp, HiddenCall::Queue, HiddenCall::StructLine};
    add_hidden(kHidden[static_cast<int>(call)], count);
  }

  void enter_call(const CallScope& /*scope*/) override {
    add_hidden(HiddenCall::Routine, 1);
    step_in_routine_ = 0;
    routine_pipes_ = 0;
  }

  void before(const Event& event) override {
    find_call_site(event.where, event.instruction.index(), event.pipe, event.scope, [&] { return event.call(); });
    const auto sync = [&](Action action, Pipe other, int64_t id, CrossCoreMode mode = {}) {
      add_sync(action, event.pipe, other, static_cast<uint8_t>(mode), id);
      if (action == Action::CrossSet || action == Action::CrossWait) poll_ = {};
    };
    event.instruction.visit(Overloaded{
        [&](const SetFlag& i) { sync(Action::Set, i.to, i.id); },
        [&](const WaitFlag& i) { sync(Action::Wait, i.from, i.id); },
        [&](const Barrier&) { sync(Action::Barrier, {}, 0); },
        [&](const MutexOp& i) { sync(i.locks ? Action::Lock : Action::Unlock, {}, i.id); },
        [&](const CrossCoreSet& i) { sync(Action::CrossSet, {}, i.id, i.mode); },
        [&](const CrossCoreWait& i) { sync(Action::CrossWait, {}, i.id, i.mode); },
        [&](const ScalarLoad& i) { access(event, i.src, i.dtype, Route::ToScalar, i.bypass_cache); },
        [&](const ScalarStore& i) { access(event, i.dst, i.dtype, Route::FromScalar, i.bypass_cache); },
        [&](const ScalarAtomic& i) { update(event, i); },
        [&](const FlushDataCache& i) { flush(i); },
        [&](const auto& i) { work(event, std::as_bytes(std::span(&i, 1))); },
    });
  }

  void begin_region(const RegionInfo& info) override {
    find_call_site(info.where, Instruction::kCount, Pipe::V, nullptr, [&] { return info.name; });
    region_ = {info, call_site_, std::exchange(scalar_operations_, 0)};
  }

  void region_batch(RegionBatch batch) override {
    for (const RegionAccess& each : batch) {
      if (each.start.memory == Memory::GM) continue;
      const Access access = each.footprint();
      const LocalRange bytes = range_of(access);
      usage_.mark(Memory::UB, bytes);
      if (keeps_accesses_) keep_access(access, bytes);
      if (has_implicit_waits() && each.role != Role::Read) unawaited(Pipe::V).add(bytes);
    }
  }

  ThreadObserver* begin_threads(const ThreadBlock& block) override {
    threads_ = std::make_unique<ThreadRecorder>(block);
    return threads_.get();
  }

  void end_region(const RegionCounts& counts) override {
    // The region's own code has been counted as scalar work, but it runs on the vector unit.
    const int64_t operations = std::exchange(scalar_operations_, region_.scalar_operations);
    call_site_ = region_.call_site;
    continues_call_ = false;
    poll_ = {};
    last_vector_ = {};
    last_vector_.add({0, kWorkAreaStart}, true);
    if (threads_ != nullptr) return add_threads(*std::exchange(threads_, nullptr), operations);
    OpShape op{.pipe = Pipe::V, .resource = Resource::Registers};
    for (size_t kind = 0; kind < counts.by_op.size(); ++kind) op.amounts[kind] = counts.by_op[kind];
    // The roofline counts a register as 64 elements, since its dtype is not known here.
    op.peak_cycles =
        counts[RegionOp::Simple] + counts[RegionOp::Cast] + counts[RegionOp::Slow] + counts[RegionOp::Reduce];
    op.operations = static_cast<int64_t>(op.peak_cycles) * repeat_elements(Dtype::F32);
    add(op, kAfterPrevious);
  }

  void after(const Event& /*event*/) override {
    if (std::exchange(is_reading_, false)) poll_.order = next_order();
    if (!poll_.is_seen || poll_.order == 0) return;
    out_.transfers.back().order = poll_.order;
    out_.has_polls = true;
  }

  void finish() override {
    if (scalar_operations_ > 0 || hidden_calls_ != HiddenCalls{}) add_scalar_work();
    out_.bytes_used = usage_.bytes();
    result_ = std::move(out_);
  }

 private:
  /// What a run of an instruction on local memories came to. A loop repeats it exactly, every few iterations.
  struct KnownWork {
    std::vector<std::byte> instruction;
    uint32_t op = 0;
    Operands operands;
    Address written;
    LocalRange bytes_written;
  };

  /// State of a call site that is needed only while recording.
  struct Code {
    using Key = std::tuple<const void*, int32_t, size_t, Pipe, const char*, int32_t>;

    Key key;
    std::array<int32_t, 2> successors{-1, -1};  ///< The last two call sites that have followed it.
    int64_t last_fill = -1;
    std::array<int32_t, 2> recent_ops{-1, -1};
    std::vector<KnownWork> known_work;
    size_t next_known = 0;  ///< The one that the next run probably repeats.

    size_t take_known() { return std::exchange(next_known, next_known + 1 == known_work.size() ? 0 : next_known + 1); }
  };

  /// The last read of GM, if nothing has touched GM since and no real work has been done.
  struct Poll {
    int32_t call_site = -1, buffer = 0;
    int64_t offset = 0;
    size_t steps = 0;      ///< The number of steps up to and including that read.
    bool is_seen = false;  ///< The scalar unit has read the value.
    uint32_t order = 0;
  };

  struct OpenRegion {
    RegionInfo info;
    int32_t call_site = 0;
    int64_t scalar_operations = 0;  ///< Those before it.
  };

  static bool is_cube(const Core& core) { return core.kind() == CoreKind::Cube; }
  /// The vendor's compiler makes the scalar unit wait for the pipe that wrote what it reads. Ours issues flags for
  /// that.
  bool has_implicit_waits() const { return launch_.properties.auto_sync && !launch_.properties.is_compiler_scheduled; }

  /// We assume that code is laid out in the order in which it first runs.
  void find_call_site(const SourceLocation& where, size_t kind, Pipe pipe, const CallScope* scope, const auto& name) {
    const void* origin = launch_.properties.is_compiler_scheduled ? static_cast<const void*>(&where) : where.file;
    // All the steps of a library routine have its caller's line, so its name and their order tell them apart.
    const bool is_routine = scope != nullptr;
    if (is_routine) step_in_routine_ = std::min(step_in_routine_ + 1, kStraightSteps);
    const Code::Key key{
        origin, where.line, kind, pipe, is_routine ? scope->name.data() : nullptr, is_routine ? step_in_routine_ : 0};
    const unsigned bit = 1U << static_cast<int>(pipe);
    continues_call_ = is_routine && (std::exchange(routine_pipes_, routine_pipes_ | bit) & bit) != 0;
    const int32_t previous = call_site_;
    for (size_t guess = 0; previous >= 0 && guess < code_[previous].successors.size(); ++guess) {
      call_site_ = code_[previous].successors[guess];
      if (call_site_ >= 0 && code_[call_site_].key == key) return;
    }
    const auto [entry, is_new] = call_sites_.try_emplace(key, code_.size());
    call_site_ = entry->second;
    if (previous >= 0) code_[previous].successors = {call_site_, code_[previous].successors[0]};
    if (!is_new) return;
    code_.push_back({key});
    out_.call_sites.push_back({.where = where,
                               .call = ascsim::intern(name()),
                               .pipe = pipe,
                               .is_routine = is_routine,
                               .scalar_operations = scalar_operations_});
  }

  uint32_t next_order() { return last_order_.fetch_add(1, std::memory_order_relaxed) + 1; }

  void add_hidden(HiddenCall call, int64_t count) {
    constexpr int64_t kMost = UINT16_MAX;
    uint16_t& calls = hidden_calls_[static_cast<int>(call)];
    if (calls + count > kMost) add_scalar_work();
    calls += std::min(count, kMost);
  }

  void add_scalar_work() {
    if (call_site_ < 0) {  // The kernel has issued nothing yet.
      call_site_ = 0;
      code_.emplace_back();
      out_.call_sites.push_back({launch_.where, "scalar code", Pipe::S});
    }
    add({.action = Action::ScalarWork}, 0);
  }

  uint32_t intern(OpShape& op) {
    op.call_site = call_site_;
    op.continues_call = continues_call_;
    auto& recent = code_[call_site_].recent_ops;
    for (const int32_t known : recent) {
      if (known >= 0 && op == out_.ops[known]) return known;
    }
    recent[1] = recent[0];
    const size_t hash = hash_of(op);
    for (auto [entry, end] = ops_by_hash_.equal_range(hash); entry != end; ++entry) {
      if (op == out_.ops[entry->second]) return recent[0] = entry->second;
    }
    recent[0] = static_cast<int32_t>(out_.ops.size());
    ops_by_hash_.emplace(hash, recent[0]);
    out_.ops.push_back({op});
    return recent[0];
  }

  void add(OpShape&& op, int64_t argument) { add(op, argument); }
  void add(OpShape& op, int64_t argument) {
    for (; scalar_operations_ > kMaxStepCount; scalar_operations_ -= kMaxStepCount) {
      OpShape work{.action = Action::ScalarWork};
      out_.steps.push_back({intern(work), kMaxStepCount, 0});
    }
    op.hidden_calls = std::exchange(hidden_calls_, {});
    out_.steps.push_back(
        {intern(op), static_cast<uint32_t>(std::exchange(scalar_operations_, 0)), static_cast<uint32_t>(argument)});
    if (op.action != Action::ScalarAccess) scalar_run_ = out_.steps.size();
  }

  /// Adds a step with that earlier op, if it still describes what has led up to this instruction.
  bool add_again(uint32_t known, int64_t argument) {
    const Op& op = out_.ops[known];
    if (op.hidden_calls != hidden_calls_ || op.continues_call != continues_call_ || scalar_operations_ > kMaxStepCount)
      return false;
    hidden_calls_ = {};
    out_.steps.push_back(
        {known, static_cast<uint32_t>(std::exchange(scalar_operations_, 0)), static_cast<uint32_t>(argument)});
    scalar_run_ = out_.steps.size();
    return true;
  }

  void add_sync(Action action, Pipe pipe, Pipe other, uint8_t mode, int64_t id) {
    for (const int32_t known : code_[call_site_].recent_ops) {
      if (known < 0) break;
      const Op& op = out_.ops[known];
      if (op.action == action && op.other == other && op.mode == mode && add_again(known, id)) return;
    }
    add({.action = action, .pipe = pipe, .other = other, .mode = mode}, id);
  }

  /// A loop of scalar accesses keeps one step for each, with a count.
  void add_scalar_access(Memory memory, Route route, uint8_t mode = 0) {
    const size_t merged = hidden_calls_ == HiddenCalls{} ? std::min<size_t>(out_.steps.size(), 16) : 0;
    const size_t from = std::max(scalar_run_, out_.steps.size() - merged);
    for (RecordedStep& step : std::span(out_.steps).subspan(from)) {
      if (const Op& op = out_.ops[step.op]; op.call_site != call_site_ || op.from != memory) continue;
      if (step.argument + step.scalar_operations + scalar_operations_ >= kMaxStepCount) continue;
      ++step.argument;
      step.scalar_operations += std::exchange(scalar_operations_, 0);
      return;
    }
    add({.action = Action::ScalarAccess, .mode = mode, .from = memory, .rows = {.route = route}}, 1);
  }

  /// How often a core polls GM depends on the host's threads, so a repeated read removes the iteration before it.
  void add_transfer(OpShape op, int64_t offset, bool may_poll) {
    is_reading_ = may_poll && launch_.properties.signals_through_gm;
    if (may_poll && poll_.is_seen && poll_.call_site == call_site_ && poll_.buffer == op.rows.buffer &&
        poll_.offset == offset) {
      out_.steps.resize(scalar_run_ = poll_.steps);
      while (!out_.accesses.empty() && out_.accesses.back().step >= poll_.steps) out_.accesses.pop_back();
      scalar_operations_ = 0;
      hidden_calls_ = {};
      return;
    }
    add(op, std::ssize(out_.transfers));
    const bool may_signal =
        launch_.properties.signals_through_gm && !is_load(op.rows.route) && op.rows.total_bytes() <= kLargestPoll;
    out_.transfers.push_back({offset, may_signal ? next_order() : 0});
    poll_ = {may_poll ? call_site_ : -1, op.rows.buffer, offset, out_.steps.size(), may_poll && op.pipe == Pipe::S};
  }

  void add_threads(ThreadRecorder& threads, int64_t operations) {
    OpShape begin{.pipe = Pipe::V, .resource = Resource::ThreadsBegin};
    begin.amounts[ThreadStart::Threads] = region_.info.threads;
    begin.amounts[ThreadStart::LaunchBound] = threads.launch_bound();
    add(begin, kAfterPrevious);
    continues_call_ = true;
    threads.for_each_transfer([&](const Rows& rows, int64_t offset) {
      add({.action = Action::Transfer, .pipe = Pipe::V, .rows = rows}, std::ssize(out_.transfers));
      out_.transfers.push_back({offset});
    });
    OpShape end{.pipe = Pipe::V, .resource = Resource::ThreadsEnd, .amounts = threads.amounts()};
    end.amounts[ThreadAmount::Operations] = operations;
    add(end, 0);
  }

  uint64_t line_of(const Address& address) const {
    const auto line = static_cast<uint64_t>(address.offset / static_cast<int64_t>(timing_.dcache_line_bytes));
    const bool is_argument = address.buffer < std::ssize(launch_.buffers);
    return static_cast<uint64_t>(is_argument ? launch_.buffers[address.buffer].alias : address.buffer) << 40 | line;
  }

  void access(const Event& event, const Address& address, Dtype dtype, Route route, bool bypasses_cache) {
    if (event.is_stray) return add_scalar_access(Memory::GM, route);
    if (address.memory != Memory::GM) {
      const LocalRange bytes{address.offset, address.offset + byte_width(dtype)};
      if (address.offset < kWorkAreaStart) usage_.mark(address.memory, bytes);
      poll_.is_seen = poll_.call_site >= 0;
      for (const Pipe pipe : {Pipe::V, Pipe::Mte2}) {
        if (has_implicit_waits() && unawaited(pipe).clear_if_overlapping(bytes))
          add({.action = Action::Await, .other = pipe}, 0);
      }
      return add_scalar_access(address.memory, route, event.is_raw ? kRawAccess : 0);
    }
    const auto line_bytes = static_cast<int64_t>(timing_.dcache_line_bytes);
    if (route == Route::FromScalar) poll_ = {};
    if (route == Route::FromScalar && !bypasses_cache) dirty_line_ = address + -(address.offset % line_bytes);
    if (!bypasses_cache && dcache_.touch(line_of(address))) return add_scalar_access(Memory::GM, route);
    const int64_t bytes = bypasses_cache ? byte_width(dtype) : line_bytes;
    const Rows rows{.bytes = bytes, .buffer = address.buffer, .route = bypasses_cache ? route : Route::ToScalar};
    const bool may_poll = route == Route::ToScalar && (bypasses_cache || has_flushed_);
    add_transfer({.action = Action::Transfer, .rows = rows}, address.offset / bytes * bytes, may_poll);
  }

  /// An atomic update reads, and may also be the signal that another core waits for.
  void update(const Event& event, const ScalarAtomic& atomic) {
    if (atomic.op != ScalarAtomic::Op::Add) return access(event, atomic.dst, atomic.dtype, Route::ToScalar, true);
    // An addition is real work. The other atomics may be spinning on a lock.
    if (event.is_stray || atomic.dst.memory != Memory::GM)
      return add_scalar_access(atomic.dst.memory, Route::FromScalar);
    const Rows rows{
        .bytes = byte_width(atomic.dtype), .buffer = atomic.dst.buffer, .route = Route::FromScalar, .is_atomic = true};
    add_transfer({.action = Action::Transfer, .rows = rows}, atomic.dst.offset, false);
  }

  /// The line that was written last stands for all that are written back.
  void flush(const FlushDataCache& flush) {
    const bool names_a_line = flush.line.memory == Memory::GM && flush.line.buffer >= 0;
    has_flushed_ = true;
    if (flush.entire_cache) dcache_.clear();
    if (!flush.entire_cache && names_a_line) dcache_.drop(line_of(flush.line));
    const std::optional<Address> line = std::exchange(dirty_line_, {});
    if (!line) return add({}, 0);
    const Rows rows{
        .bytes = static_cast<int64_t>(timing_.dcache_line_bytes), .buffer = line->buffer, .route = Route::FromScalar};
    add_transfer({.action = Action::Transfer, .rows = rows}, line->offset, false);
  }

  void work(const Event& event, std::span<const std::byte> instruction) {
    if (repeat_known_work(event.pipe, instruction)) return;
    Access read{}, write{};
    int64_t bytes_written = 0;
    Operands operands;
    for_each_access(event.instruction, launch_.chip->arch(), [&](const Access& access) {
      const bool writes = access.role != Role::Read;
      if (writes ? bytes_written == 0 : read.bytes == 0) (writes ? write : read) = access;
      if (writes) bytes_written += volume(access);
      if (access.start.memory == Memory::GM) return;
      const LocalRange bytes = range_of(access);
      operands.add(bytes, writes);
      if (is_in_work_area(access)) return;
      if (!access.is_partial) usage_.mark(access.start.memory, bytes);
      if (keeps_accesses_) keep_access(access, bytes);
    });
    if (write.start.memory != Memory::GM) {
      CallSite& call_site = out_.call_sites[call_site_];
      call_site.bytes_filled = std::max(call_site.bytes_filled, bytes_written);
    }

    OpShape op{.pipe = event.pipe};
    measure(event.instruction, read, write, bytes_written, timing_, op);
    if (event.scope != nullptr) op.is_short = false;  // The user cannot change a routine's steps.
    const int64_t l0c_part = (event.pipe == Pipe::M ? write : read).start.offset / kUnitFlagBytes;
    if (op.mode != 0) op.mode = 1 + l0c_part;
    if (op.action == Action::Transfer) {
      const bool loads = is_load(op.rows.route);
      add_transfer(op, (loads ? read : write).start.offset, loads && op.rows.total_bytes() <= kLargestPoll);
      return note_write(event.pipe, write.start, range_of(write));
    }
    add(op, argument_of(event.pipe, operands));
    Code& code = code_[call_site_];
    if (code.known_work.size() < kMostKnownWork) {
      code.next_known = code.known_work.size();
      code.known_work.emplace_back();
    }
    KnownWork& known = code.known_work[code.take_known()];
    known.instruction.assign(instruction.begin(), instruction.end());
    known.op = out_.steps.back().op;
    known.operands = operands;
    known.written = write.start;
    known.bytes_written = range_of(write);
    end_work(event.pipe, known);
  }

  /// Padding inside an instruction can make equal ones look different, which only costs time.
  bool repeat_known_work(Pipe pipe, std::span<const std::byte> instruction) {
    if (keeps_accesses_ && out_.has_all_accesses) return false;
    Code& code = code_[call_site_];
    for (size_t tried = 0; tried < code.known_work.size(); ++tried) {
      const KnownWork& known = code.known_work[code.take_known()];
      if (std::memcmp(known.instruction.data(), instruction.data(), instruction.size()) != 0) continue;
      if (!add_again(known.op, argument_of(pipe, known.operands))) return false;
      end_work(pipe, known);
      return true;
    }
    return false;
  }

  uint32_t argument_of(Pipe pipe, const Operands& operands) const {
    return pipe == Pipe::V && operands.depends_on(last_vector_) ? kAfterPrevious : 0;
  }

  void end_work(Pipe pipe, const KnownWork& work) {
    note_write(pipe, work.written, work.bytes_written);
    if (pipe != Pipe::V) return;
    last_vector_ = work.operands;
    if (!out_.ops[work.op].is_short) poll_ = {};
  }

  void note_write(Pipe pipe, const Address& start, LocalRange bytes) {
    if (start.memory == Memory::GM || bytes.low == bytes.high) return;
    CallSite& call_site = out_.call_sites[call_site_];
    call_site.tile = start.buffer;
    call_site.fills = start.memory;
    if (std::exchange(code_[call_site_].last_fill, start.offset) == start.offset) ++call_site.refills;
    if (has_implicit_waits() && start.memory == Memory::UB && pipe != Pipe::Fix && pipe != Pipe::Mte1)
      unawaited(pipe).add(bytes);
  }

  void keep_access(const Access& access, LocalRange bytes) {
    out_.has_all_accesses = out_.accesses.size() < kMaxAccesses;
    if (!out_.has_all_accesses) return;
    out_.accesses.push_back({static_cast<uint32_t>(out_.steps.size()), static_cast<int32_t>(bytes.low),
                             static_cast<int32_t>(bytes.high), access.start.buffer, access.start.memory,
                             access.role != Role::Read});
  }

  RecentWrites& unawaited(Pipe pipe) { return unawaited_[pipe == Pipe::V ? 0 : 1]; }

  const Timing& timing_;  ///< Only for the shapes of the data cache and of UB's banks.
  const Recording& launch_;
  std::atomic<uint32_t>& last_order_;
  CoreRecording& result_;
  CoreRecording out_;  ///< Separate from `result_`, to avoid false sharing with other threads.
  bool keeps_accesses_;

  std::map<Code::Key, int32_t> call_sites_;
  std::vector<Code> code_;
  int32_t call_site_ = -1;
  std::unordered_multimap<size_t, int32_t> ops_by_hash_;
  LineCache dcache_;
  std::optional<Address> dirty_line_;
  bool has_flushed_ = false;

  int32_t step_in_routine_ = 0;
  unsigned routine_pipes_ = 0;  ///< A bit for each pipe that the current library routine has used.
  bool continues_call_ = false;

  int64_t scalar_operations_ = 0;
  HiddenCalls hidden_calls_{};
  bool is_reading_ = false;  ///< The present instruction may be a poll.
  size_t scalar_run_ = 0;    ///< The steps from here on are all scalar accesses.
  Poll poll_;
  OpenRegion region_;
  std::unique_ptr<ThreadRecorder> threads_;
  Usage usage_;
  Operands last_vector_;
  RecentWrites unawaited_[2];
};

class LaunchRecorder final : public LaunchObserver {
 public:
  LaunchRecorder(const Launch& launch, RecordingSink sink) : launch_(launch), sink_(std::move(sink)) {
    Recording& recording = open_.recording;
    recording = {{std::string(launch.kernel), launch.where, launch.properties, launch.chip, launch.blocks, launch.mix}};
    add_new_buffers();
    recording.tiles.assign(launch.tiles.begin(), launch.tiles.end());
    recording.cores.resize(launch.blocks * recording.cores_per_block());
  }

  std::unique_ptr<CoreObserver> begin_core(const Core& core) override {
    Recording& recording = open_.recording;
    const int64_t within = core.kind() == CoreKind::Cube ? 0 : recording.mix.cubes + core.sub_block();
    return std::make_unique<Recorder>(core, open_,
                                      recording.cores[core.block() * recording.cores_per_block() + within]);
  }

  void finish() override {
    add_new_buffers();
    sink_(open_.recording);
  }

 private:
  /// A launch starts with its arguments, and gains each device allocation that a kernel points into.
  void add_new_buffers() {
    std::vector<LaunchInfo::Buffer>& buffers = open_.recording.buffers;
    for (size_t index = buffers.size(); index < launch_.buffers.size(); ++index) {
      const GlobalBuffer& buffer = launch_.buffers[index];
      buffers.push_back({buffer.bytes, aliases_.emplace(buffer.data, index).first->second, buffer.is_workspace,
                         reinterpret_cast<uintptr_t>(buffer.host_address())});
    }
  }

  const Launch& launch_;
  RecordingSink sink_;
  std::map<const std::byte*, int32_t> aliases_;
  OpenRecording open_;
};

}  // namespace

std::unique_ptr<LaunchObserver> record(const Launch& launch, RecordingSink sink) {
  return std::make_unique<LaunchRecorder>(launch, std::move(sink));
}

}  // namespace ascsim::timing
