#include "timing/recorder.h"

#include <map>
#include <utility>

#include "base/overloaded.h"
#include "machine/core.h"
#include "timing/costs.h"
#include "timing/footprints.h"
#include "timing/line_cache.h"

namespace ascsim::timing {
namespace {

using namespace isa;

constexpr int64_t kMachineWordBytes = 4;
constexpr uint32_t kMaxStepCount = 1U << 30;
constexpr size_t kMaxTouches = 3000;

class Recorder final : public CoreObserver {
 public:
  Recorder(const Core& core, const Timing& timing, const Recording& launch, CoreRecording& out)
      : timing_(timing),
        launch_(launch),
        result_(out),
        keeps_touches_(core.block() == 0),
        has_warm_code_(core.block() >= launch.capacity()),
        icache_(is_cube(core) ? timing.cube_icache_bytes : timing.vector_icache_bytes, timing.icache_fill_bytes),
        dcache_(is_cube(core) ? timing.cube_dcache_bytes : timing.vector_dcache_bytes, timing.dcache_line_bytes) {
    out_.kind = core.kind();
  }

  void scalar_work(int64_t operations) override { scalar_operations_ += operations; }

  void before(const Event& event) override {
    find_place(event);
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
                   [&](const CrossCoreWait& i) { sync(Action::CrossWait, {}, i.id); },
                   [&](const ScalarLoad& i) { access(event, i.src, i.dtype, Route::ToScalar, i.bypass_cache); },
                   [&](const ScalarStore& i) { access(event, i.dst, i.dtype, Route::FromScalar, i.bypass_cache); },
                   [&](const ScalarAtomic& i) {
                     if (i.op == ScalarAtomic::Op::Add)
                       poll_ = {};  // Counting is work; the others may be spinning on a lock.
                     access(event, i.dst, i.dtype, Route::ToScalar, true);
                   },
                   [&](const FlushDataCache& i) { flush(i); },
                   [&](const auto&) { work(event); },
               },
               event.instruction);
  }

  void finish() override {
    if (scalar_operations_ > 0 && place_ >= 0) add({.action = Action::ScalarWork}, 0);
    out_.bytes_used = usage_.bytes();
    result_ = std::move(out_);
  }

 private:
  /// What only recording needs to know of a place.
  struct Code {
    using Key = std::tuple<const void*, int32_t, size_t, Pipe>;

    Key key;
    int64_t chunk;           ///< Of the instruction cache.
    int32_t successor = -1;  ///< The place that last came next.
    int64_t last_fill = -1;
    std::array<int32_t, 4> recent_ops{-1, -1, -1, -1};
  };

  /// The last read of GM, if nothing has touched GM since and no real work has been done.
  struct Poll {
    int32_t place = -1, buffer = 0;
    int64_t offset = 0;
    size_t steps = 0;  ///< Up to and including it.
    bool is_seen = false;
  };

  static bool is_cube(const Core& core) { return core.kind() == CoreKind::Cube; }
  bool is_ascendc() const { return launch_.language == Language::AscendC; }

  /// Code is taken to lie in the order in which it first runs.
  void find_place(const Event& event) {
    const void* origin = is_ascendc() ? static_cast<const void*>(event.where.file) : &event.where;
    const Code::Key key{origin, event.where.line, event.instruction.index(), event.pipe};
    const int32_t previous = place_;
    place_ = previous < 0 ? -1 : code_[previous].successor;
    if (place_ >= 0 && code_[place_].key == key) return;
    const auto [entry, is_new] = places_.emplace(key, code_.size());
    place_ = entry->second;
    if (previous >= 0) code_[previous].successor = place_;
    if (!is_new) return;
    const bool is_flag =
        std::holds_alternative<SetFlag>(event.instruction) || std::holds_alternative<WaitFlag>(event.instruction);
    code_bytes_ += is_flag ? kMachineWordBytes : static_cast<int64_t>(timing_.call_code_bytes);
    code_.push_back({key, code_bytes_ / static_cast<int64_t>(timing_.icache_fill_bytes)});
    out_.places.push_back({event.where, call_of(event.instruction), event.pipe});
  }

  /// A block's set-up brings in the first chunk. A core that has run a block before still holds the code, if it fits.
  void fetch() {
    const int64_t chunk = code_[place_].chunk;
    if (std::exchange(chunk_, chunk) == chunk) return;
    if (last_chunk_ == 0) icache_.touch(0);
    const bool is_first_visit = std::exchange(last_chunk_, std::max(last_chunk_, chunk)) < chunk;
    const double capacity = out_.kind == CoreKind::Cube ? timing_.cube_icache_bytes : timing_.vector_icache_bytes;
    if (icache_.touch(chunk) || (is_first_visit && has_warm_code_ && code_bytes_ < capacity)) return;
    add({.action = Action::Fetch}, 0);
  }

  uint32_t intern(Op op) {
    op.place = place_;
    auto& recent = code_[place_].recent_ops;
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
    for (Step& step : std::span(out_.steps).subspan(from)) {
      if (out_.ops[step.op].place != place_) continue;
      if (step.argument + step.scalar_operations + scalar_operations_ >= kMaxStepCount) continue;
      ++step.argument;
      step.scalar_operations += std::exchange(scalar_operations_, 0);
      return;
    }
    add(op, 1);
  }

  /// How often a core polls GM depends on the host's threads, so a repeated read wipes out the turn before it.
  void add_transfer(const Op& op, int64_t offset, bool may_poll) {
    if (may_poll && poll_.is_seen && poll_.place == place_ && poll_.buffer == op.rows.buffer &&
        poll_.offset == offset) {
      out_.steps.resize(scalar_run_ = poll_.steps);
      while (!out_.touches.empty() && out_.touches.back().step >= poll_.steps) out_.touches.pop_back();
      scalar_operations_ = 0;
      return;
    }
    add(op, std::ssize(out_.transfers));
    out_.transfers.push_back({offset});
    poll_ = {may_poll ? place_ : -1, op.rows.buffer, offset, out_.steps.size(), op.pipe == Pipe::S};
  }

  uint64_t line_of(const Address& address) const {
    const auto line = static_cast<uint64_t>(address.offset / static_cast<int64_t>(timing_.dcache_line_bytes));
    return static_cast<uint64_t>(launch_.buffers[address.buffer].alias) << 40 | line;
  }

  void access(const Event& event, const Address& address, Dtype dtype, Route route, bool bypasses_cache) {
    if (event.is_stray) return add_scalar_access();
    if (address.memory != Memory::GM) {
      const Stretch bytes{address.offset, address.offset + byte_width(dtype)};
      usage_.mark(address.memory, bytes);
      poll_.is_seen = true;
      // The vendor's compiler makes the scalar unit wait for the pipe that wrote what it reads.
      for (const Pipe pipe : {Pipe::V, Pipe::Mte2}) {
        if (is_ascendc() && unawaited(pipe).take_if_meets(bytes)) add({.action = Action::Await, .other = pipe}, 0);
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
    const bool names_a_line = flush.line.memory == Memory::GM && size_t(flush.line.buffer) < launch_.buffers.size();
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
      const Stretch bytes = stretch_of(access);
      if (!access.is_partial) usage_.mark(access.start.memory, bytes);
      operands.add(bytes, writes);
      if (keeps_touches_) keep_touch(access, bytes);
    });
    if (bytes_written != 0 && write.start.memory != Memory::GM) note_fill(write, bytes_written);
    if (is_ascendc() && write.start.memory == Memory::UB && event.pipe != Pipe::Fix && event.pipe != Pipe::Mte1) {
      unawaited(event.pipe).add(stretch_of(write));
    }

    Op op{.pipe = event.pipe};
    price(event.instruction, read, write, bytes_written, timing_, op);
    if (event.pipe == Pipe::V) {
      if (!op.is_short) poll_ = {};
      return add(op, operands.depends_on(std::exchange(last_vector_, operands)) ? kAfterPrevious : 0);
    }
    const int64_t l0c_part = (event.pipe == Pipe::M ? write : read).start.offset / kHandOverBytes;
    if (op.mode != 0) op.mode = 1 + l0c_part;
    if (op.action != Action::Transfer) return add(op, 0);
    const bool loads = is_load(op.rows.route);
    add_transfer(op, (loads ? read : write).start.offset, loads && op.rows.total_bytes() <= kLargestPoll);
  }

  void note_fill(const Access& write, int64_t bytes) {
    Place& place = out_.places[place_];
    place.tile = write.start.buffer;
    place.fills = write.start.memory;
    place.bytes_filled = std::max(place.bytes_filled, bytes);
    if (std::exchange(code_[place_].last_fill, write.start.offset) == write.start.offset) ++place.refills;
  }

  void keep_touch(const Access& access, Stretch bytes) {
    out_.has_all_touches = out_.touches.size() < kMaxTouches;
    if (!out_.has_all_touches) return;
    out_.touches.push_back({static_cast<uint32_t>(out_.steps.size()), static_cast<int32_t>(bytes.low),
                            static_cast<int32_t>(bytes.high), access.start.buffer, access.start.memory,
                            access.role != Role::Read});
  }

  RecentWrites& unawaited(Pipe pipe) { return unawaited_[pipe == Pipe::V ? 0 : 1]; }

  const Timing& timing_;
  const Recording& launch_;
  CoreRecording& result_;
  CoreRecording out_;  ///< Apart from `result_`, whose neighbours other threads are writing.
  bool keeps_touches_, has_warm_code_;

  std::map<Code::Key, int32_t> places_;
  std::vector<Code> code_;
  int32_t place_ = -1;
  int64_t code_bytes_ = 0, chunk_ = 0, last_chunk_ = 0;
  LineCache icache_, dcache_;
  bool has_dirty_lines_ = false;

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
