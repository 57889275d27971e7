#include "timing/recorder.h"

#include <map>
#include <utility>

#include "base/overloaded.h"
#include "isa/library/work_area.h"
#include "machine/core.h"
#include "timing/costs.h"
#include "timing/footprints.h"
#include "timing/line_cache.h"

namespace ascsim::timing {
namespace {

using namespace isa;

constexpr int64_t kMachineWordBytes = 4;
constexpr uint32_t kMaxStepCount = 1U << 30;
/// The first steps of a library routine each have code of their own. We take later ones to be iterations of its loops.
constexpr int32_t kStraightSteps = 32;
constexpr size_t kMaxAccesses = 3000;

class Recorder final : public CoreObserver {
 public:
  Recorder(const Core& core, const Timing& timing, const Recording& launch, CoreRecording& out)
      : timing_(timing),
        launch_(launch),
        result_(out),
        keeps_accesses_(core.block() == 0),
        has_warm_code_(core.block() >= launch.capacity()),
        icache_(is_cube(core) ? timing.cube_icache_bytes : timing.vector_icache_bytes, timing.icache_fill_bytes),
        dcache_(is_cube(core) ? timing.cube_dcache_bytes : timing.vector_dcache_bytes, timing.dcache_line_bytes) {
    out_.kind = core.kind();
  }

  void scalar_work(int64_t operations) override { scalar_operations_ += operations; }

  void enter_call(const CallScope& /*scope*/) override {
    step_in_routine_ = 0;
    routine_pipes_ = 0;
  }

  void before(const Event& event) override {
    find_call_site(event);
    fetch();
    const auto sync = [&](Action action, Pipe other, int64_t id, CrossCoreMode mode = {}) {
      add({.action = action, .pipe = event.pipe, .other = other, .mode = static_cast<uint8_t>(mode)}, id);
      if (action == Action::CrossSet || action == Action::CrossWait) poll_ = {};
    };
    std::visit(Overloaded{
                   [&](const SetFlag& i) { sync(Action::Set, i.to, i.id); },
                   [&](const WaitFlag& i) { sync(Action::Wait, i.from, i.id); },
                   [&](const Barrier&) { sync(Action::Barrier, {}, 0); },
                   [&](const MutexOp& i) { sync(i.locks ? Action::Lock : Action::Unlock, {}, i.id); },
                   [&](const CrossCoreSet& i) { sync(Action::CrossSet, {}, i.id, i.mode); },
                   [&](const CrossCoreWait& i) { sync(Action::CrossWait, {}, i.id, i.mode); },
                   [&](const ScalarLoad& i) { access(event, i.src, i.dtype, Route::ToScalar, i.bypass_cache); },
                   [&](const ScalarStore& i) { access(event, i.dst, i.dtype, Route::FromScalar, i.bypass_cache); },
                   [&](const ScalarAtomic& i) {
                     if (i.op == ScalarAtomic::Op::Add)
                       poll_ = {};  // An addition is real work. The other atomics may be spinning on a lock.
                     access(event, i.dst, i.dtype, Route::ToScalar, true);
                   },
                   [&](const FlushDataCache& i) { flush(i); },
                   [&](const auto&) { work(event); },
               },
               event.instruction);
  }

  void finish() override {
    if (scalar_operations_ > 0 && call_site_ >= 0) add({.action = Action::ScalarWork}, 0);
    out_.bytes_used = usage_.bytes();
    result_ = std::move(out_);
  }

 private:
  /// State of a call site that is needed only while recording.
  struct Code {
    using Key = std::tuple<const void*, int32_t, size_t, Pipe, const char*, int32_t>;

    Key key;
    int64_t chunk;           ///< Its line in the instruction cache.
    int32_t successor = -1;  ///< The call site that followed it last time.
    int64_t last_fill = -1;
    std::array<int32_t, 4> recent_ops{-1, -1, -1, -1};
  };

  /// The last read of GM, if nothing has touched GM since and no real work has been done.
  struct Poll {
    int32_t call_site = -1, buffer = 0;
    int64_t offset = 0;
    size_t steps = 0;      ///< The number of steps up to and including that read.
    bool is_seen = false;  ///< The scalar unit has read the value.
  };

  static bool is_cube(const Core& core) { return core.kind() == CoreKind::Cube; }
  /// The vendor's compiler makes the scalar unit wait for the pipe that wrote what it reads. Ours issues flags for
  /// that.
  bool has_implicit_waits() const { return launch_.properties.auto_sync && !launch_.properties.is_compiler_scheduled; }

  /// We assume that code is laid out in the order in which it first runs.
  void find_call_site(const Event& event) {
    const void* origin =
        launch_.properties.is_compiler_scheduled ? static_cast<const void*>(&event.where) : event.where.file;
    // All the steps of a library routine have its caller's line, so its name and their order tell them apart.
    const bool is_routine = event.scope != nullptr;
    if (is_routine) step_in_routine_ = std::min(step_in_routine_ + 1, kStraightSteps);
    const Code::Key key{origin,
                        event.where.line,
                        event.instruction.index(),
                        event.pipe,
                        is_routine ? event.scope->name.data() : nullptr,
                        is_routine ? step_in_routine_ : 0};
    const unsigned pipe = 1U << static_cast<int>(event.pipe);
    continues_call_ = is_routine && (std::exchange(routine_pipes_, routine_pipes_ | pipe) & pipe) != 0;
    const int32_t previous = call_site_;
    call_site_ = previous < 0 ? -1 : code_[previous].successor;
    if (call_site_ >= 0 && code_[call_site_].key == key) return;
    const auto [entry, is_new] = call_sites_.emplace(key, code_.size());
    call_site_ = entry->second;
    if (previous >= 0) code_[previous].successor = call_site_;
    if (!is_new) return;
    const bool is_flag =
        std::holds_alternative<SetFlag>(event.instruction) || std::holds_alternative<WaitFlag>(event.instruction);
    code_bytes_ += is_flag ? kMachineWordBytes : static_cast<int64_t>(timing_.call_code_bytes);
    code_.push_back({key, code_bytes_ / static_cast<int64_t>(timing_.icache_fill_bytes)});
    out_.call_sites.push_back({event.where, ascsim::intern(event.call()), event.pipe, is_routine});
  }

  /// A block's set-up brings in the first chunk. A core that has run a block before still holds the code, if it fits.
  void fetch() {
    const int64_t chunk = code_[call_site_].chunk;
    if (std::exchange(chunk_, chunk) == chunk) return;
    if (last_chunk_ == 0) icache_.touch(0);
    const bool is_first_visit = std::exchange(last_chunk_, std::max(last_chunk_, chunk)) < chunk;
    const double capacity = out_.kind == CoreKind::Cube ? timing_.cube_icache_bytes : timing_.vector_icache_bytes;
    if (icache_.touch(chunk) || (is_first_visit && has_warm_code_ && code_bytes_ < capacity)) return;
    add({.action = Action::Fetch}, 0);
  }

  uint32_t intern(Op op) {
    op.call_site = call_site_;
    op.continues_call = continues_call_;
    auto& recent = code_[call_site_].recent_ops;
    for (const int32_t known : recent) {
      if (known >= 0 && out_.ops[known] == op) return known;
    }
    std::shift_right(recent.begin(), recent.end(), 1);
    recent[0] = static_cast<int32_t>(out_.ops.size());
    out_.ops.push_back(op);
    return recent[0];
  }

  void add(const Op& op, int64_t argument) {
    for (; scalar_operations_ > kMaxStepCount; scalar_operations_ -= kMaxStepCount) {
      out_.steps.push_back({intern({.action = Action::ScalarWork}), kMaxStepCount, 0});
    }
    out_.steps.push_back(
        {intern(op), static_cast<uint32_t>(std::exchange(scalar_operations_, 0)), static_cast<uint32_t>(argument)});
    if (op.action != Action::ScalarAccess) scalar_run_ = out_.steps.size();
  }

  /// A loop of scalar accesses keeps one step for each, with a count.
  void add_scalar_access() {
    const Op op{.action = Action::ScalarAccess};
    const size_t from = std::max(scalar_run_, out_.steps.size() - std::min<size_t>(out_.steps.size(), 16));
    for (RecordedStep& step : std::span(out_.steps).subspan(from)) {
      if (out_.ops[step.op].call_site != call_site_) continue;
      if (step.argument + step.scalar_operations + scalar_operations_ >= kMaxStepCount) continue;
      ++step.argument;
      step.scalar_operations += std::exchange(scalar_operations_, 0);
      return;
    }
    add(op, 1);
  }

  /// How often a core polls GM depends on the host's threads, so a repeated read removes the iteration before it.
  void add_transfer(const Op& op, int64_t offset, bool may_poll) {
    if (may_poll && poll_.is_seen && poll_.call_site == call_site_ && poll_.buffer == op.rows.buffer &&
        poll_.offset == offset) {
      out_.steps.resize(scalar_run_ = poll_.steps);
      while (!out_.accesses.empty() && out_.accesses.back().step >= poll_.steps) out_.accesses.pop_back();
      scalar_operations_ = 0;
      return;
    }
    add(op, std::ssize(out_.transfers));
    out_.transfers.push_back({offset});
    poll_ = {may_poll ? call_site_ : -1, op.rows.buffer, offset, out_.steps.size(), op.pipe == Pipe::S};
  }

  uint64_t line_of(const Address& address) const {
    const auto line = static_cast<uint64_t>(address.offset / static_cast<int64_t>(timing_.dcache_line_bytes));
    const bool is_argument = address.buffer < std::ssize(launch_.buffers);
    return static_cast<uint64_t>(is_argument ? launch_.buffers[address.buffer].alias : address.buffer) << 40 | line;
  }

  void access(const Event& event, const Address& address, Dtype dtype, Route route, bool bypasses_cache) {
    if (event.is_stray) return add_scalar_access();
    if (address.memory != Memory::GM) {
      const LocalRange bytes{address.offset, address.offset + byte_width(dtype)};
      if (address.offset < kWorkAreaStart) usage_.mark(address.memory, bytes);
      poll_.is_seen = true;
      for (const Pipe pipe : {Pipe::V, Pipe::Mte2}) {
        if (has_implicit_waits() && unawaited(pipe).clear_if_overlapping(bytes))
          add({.action = Action::Await, .other = pipe}, 0);
      }
      return add_scalar_access();
    }
    if (route == Route::FromScalar) poll_ = {};
    if (!bypasses_cache && dcache_.touch(line_of(address))) {
      has_dirty_lines_ |= route == Route::FromScalar;
      return add_scalar_access();
    }
    has_dirty_lines_ |= route == Route::FromScalar && !bypasses_cache;
    const int64_t bytes = bypasses_cache ? byte_width(dtype) : static_cast<int64_t>(timing_.dcache_line_bytes);
    const Rows rows{.bytes = bytes, .buffer = address.buffer, .route = bypasses_cache ? route : Route::ToScalar};
    add_transfer({.action = Action::Transfer, .rows = rows}, address.offset / bytes * bytes, route == Route::ToScalar);
  }

  void flush(const FlushDataCache& flush) {
    const bool names_a_line = flush.line.memory == Memory::GM && flush.line.buffer >= 0;
    if (flush.entire_cache) dcache_.clear();
    if (!flush.entire_cache && names_a_line) dcache_.drop(line_of(flush.line));
    add({.cycles = std::exchange(has_dirty_lines_, false) ? static_cast<float>(timing_.store_latency) : 0}, 0);
  }

  void work(const Event& event) {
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
    if (bytes_written != 0 && write.start.memory != Memory::GM) note_fill(write, bytes_written);
    if (has_implicit_waits() && write.start.memory == Memory::UB && event.pipe != Pipe::Fix &&
        event.pipe != Pipe::Mte1) {
      unawaited(event.pipe).add(range_of(write));
    }

    Op op{.pipe = event.pipe};
    price(event.instruction, read, write, bytes_written, timing_, op);
    if (event.scope != nullptr) {  // The user cannot change a routine's steps, so no advice counts on that.
      op.is_short = false;
      op.conflict_cycles = 0;
    }
    if (event.pipe == Pipe::V) {
      if (!op.is_short) poll_ = {};
      return add(op, operands.depends_on(std::exchange(last_vector_, operands)) ? kAfterPrevious : 0);
    }
    const int64_t l0c_part = (event.pipe == Pipe::M ? write : read).start.offset / kUnitFlagBytes;
    if (op.mode != 0) op.mode = 1 + l0c_part;
    if (op.action != Action::Transfer) return add(op, 0);
    const bool loads = is_load(op.rows.route);
    add_transfer(op, (loads ? read : write).start.offset, loads && op.rows.total_bytes() <= kLargestPoll);
  }

  void note_fill(const Access& write, int64_t bytes) {
    CallSite& call_site = out_.call_sites[call_site_];
    call_site.tile = write.start.buffer;
    call_site.fills = write.start.memory;
    call_site.bytes_filled = std::max(call_site.bytes_filled, bytes);
    if (std::exchange(code_[call_site_].last_fill, write.start.offset) == write.start.offset) ++call_site.refills;
  }

  void keep_access(const Access& access, LocalRange bytes) {
    out_.has_all_accesses = out_.accesses.size() < kMaxAccesses;
    if (!out_.has_all_accesses) return;
    out_.accesses.push_back({static_cast<uint32_t>(out_.steps.size()), static_cast<int32_t>(bytes.low),
                             static_cast<int32_t>(bytes.high), access.start.buffer, access.start.memory,
                             access.role != Role::Read});
  }

  RecentWrites& unawaited(Pipe pipe) { return unawaited_[pipe == Pipe::V ? 0 : 1]; }

  const Timing& timing_;
  const Recording& launch_;
  CoreRecording& result_;
  CoreRecording out_;  ///< Separate from `result_`, to avoid false sharing with other threads.
  bool keeps_accesses_, has_warm_code_;

  std::map<Code::Key, int32_t> call_sites_;
  std::vector<Code> code_;
  int32_t call_site_ = -1;
  int64_t code_bytes_ = 0, chunk_ = 0, last_chunk_ = 0;
  LineCache icache_, dcache_;
  bool has_dirty_lines_ = false;

  int32_t step_in_routine_ = 0;
  unsigned routine_pipes_ = 0;  ///< A bit for each pipe that the current library routine has used.
  bool continues_call_ = false;

  int64_t scalar_operations_ = 0;
  size_t scalar_run_ = 0;  ///< The steps from here on are all scalar accesses.
  Poll poll_;
  Usage usage_;
  Operands last_vector_;
  RecentWrites unawaited_[2];
};

}  // namespace

std::unique_ptr<CoreObserver> record(const Core& core, const Timing& timing, Recording& recording) {
  const int64_t within = core.kind() == CoreKind::Cube ? 0 : recording.mix.cubes + core.sub_block();
  CoreRecording& out = recording.cores[core.block() * recording.cores_per_block() + within];
  return std::make_unique<Recorder>(core, timing, recording, out);
}

}  // namespace ascsim::timing
