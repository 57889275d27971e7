#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "base/source_location.h"
#include "isa/instruction.h"
#include "isa/library/call_scope.h"
#include "machine/held_gm_loads.h"
#include "machine/launch.h"

namespace ascsim {

class AiCore;
class CoreObserver;
class LaunchState;
class Region;
class ScalarJournal;
class ValueWatcher;
class Waiter;
struct Event;

/// What issuing an instruction returns.
template <class Instruction>
using Issued = std::conditional_t<isa::kGivesValue<Instruction>, Bits, void>;

/// How an instruction that goes on reaches outside its GM buffer.
enum class Overreach : uint8_t {
  None,
  Stray,    ///< A scalar access: it reads 0, or is dropped.
  Padding,  ///< A copy that can run on the allocation's padding as it is.
  Read,     ///< A copy that must read a stand-in for the bytes outside.
};

/// One cube or vector core with its memories. It runs each instruction at once, in program order.
class Core {
 public:
  Core(LaunchState& state, AiCore& ai_core, isa::CoreKind kind, int sub_block);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core();

  /// Checks that the instruction is legal, shows it to the observers, and runs it. Throws DeviceError.
  template <class Instruction>
  Issued<Instruction> issue(const Instruction& instruction, const SourceLocation& where);

  /// Brackets a library routine. These may nest, and the outermost one counts.
  void enter_call(const isa::CallScope& scope);
  void leave_call();
  /// Null outside library routines.
  const isa::CallScope* call_scope() const { return call_depth_ > 0 ? &call_scope_ : nullptr; }
  /// The user's line for something that happens at `where`, which may be inside a library routine.
  const SourceLocation& user_line(const SourceLocation& where) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the profiler knows an asc2 instruction by this address.
    return call_depth_ > 0 ? call_scope_.where : where;
  }

  /// Runs vector functions and SIMT code.
  Region& region();

  /// The GM address of a host pointer.
  Located locate(const void* pointer) const;
  /// The kernel is about to read or write these bytes through a raw pointer. Checks their bounds, and shows the access
  /// to the observers as scalar loads or stores. Throws DeviceError. `where` is called only if the line is needed.
  void raw_access(const isa::Address& start, int64_t bytes, bool is_write, FunctionRef<SourceLocation()> where);

  /// Tells the observers of scalar operations done since the last instruction.
  void count_scalar_work(int64_t operations);
  void count_runtime_call(RuntimeCall call, int64_t count);
  /// Tells the observers of a possible fault that does not stop the launch.
  void remark(const Diagnostic& diagnostic);
  /// Tells the observers that the kernel has ended on this core.
  void finish();
  bool is_observed() const { return !observers_.empty(); }
  std::span<const std::unique_ptr<CoreObserver>> observers() const { return observers_; }
  /// Null unless there is exactly one, for `CoreObserver::take`.
  CoreObserver* only_observer() {
    end_raw_access();
    return observers_.size() == 1 ? observers_[0].get() : nullptr;
  }
  /// That observer's, or null. It is null too while the observer has yet to hear the end of a raw access.
  ScalarJournal* scalar_journal() const { return raw_.bytes == 0 ? journal_ : nullptr; }
  /// Null unless an observer follows this core's values.
  ValueWatcher* value_watcher();

  /// Whether this block should stop, because a lower one has faulted or the launch was interrupted.
  bool should_stop() const;

  /// Host memory at that address, unchecked and unobserved: for printing. It runs the held loads that it could see.
  const std::byte* peek(const isa::Address& address) const {
    if (feeds_cube(address.memory)) flush_all_held_loads();
    if (address.memory != Memory::GM && !held_gm_loads_.empty()) held_gm_loads_.flush_all();
    return at(address);
  }
  /// The same for a look at only so many bytes.
  const std::byte* peek(const isa::Address& address, int64_t bytes) const {
    flush_held_loads({isa::Role::Read, address, bytes});
    if (address.memory != Memory::GM) held_gm_loads_.flush(at(address), at(address) + bytes, false);
    return at(address);
  }

  /// The word of a scalar load or store, if the access is legal and only the waiter and the observers need hear of it.
  /// Otherwise it is null, and the access must be issued.
  std::byte* plain_word(const isa::Address& address, int64_t bytes, isa::Role role) const {
    const isa::Access access{role, address, bytes};
    const bool is_legal =
        address.memory == Memory::GM || (address.memory == Memory::UB && address.sub_block == 0 &&
                                         kind_ == isa::CoreKind::Vector && address.offset % bytes == 0);
    if (!is_legal || !can_reach(access)) return nullptr;
    if (!held_gm_loads_.empty() && (address.memory == Memory::UB || role != isa::Role::Read)) return nullptr;
    note_write(access);
    return at(address);
  }

  const Launch& launch() const { return launch_; }
  Arch arch() const { return arch_; }
  isa::CoreKind kind() const { return kind_; }
  int64_t block() const { return block_; }
  /// Which of its block's two vector cores this is; 0 for a cube core.
  int sub_block() const { return sub_block_; }
  std::string name() const;
  /// " (in block 3)", to end a message with; nothing if the launch has no other core.
  std::string place() const;

  // What `execute` works with.

  std::byte* at(const isa::Address& address) const {
    if (address.memory == Memory::GM) return buffers_[address.buffer].data + address.offset;
    return local_[address.sub_block][static_cast<int>(address.memory)] + address.offset;
  }

  /// Whether the launch's buffers or this core's memories hold all those bytes, and allow the access.
  bool can_reach(const isa::Access& access) const {
    int64_t size = capacity_[static_cast<int>(access.start.memory)];
    if (access.start.memory == Memory::GM) {
      const GlobalBuffer* buffer = buffers_.find(access.start);
      if (buffer == nullptr || (access.role != isa::Role::Read && !buffer->writable)) return false;
      size = buffer->bytes;
    }
    const auto [low, high] = access.extent();
    return access.start.offset >= -low && access.start.offset <= size - high;
  }

  /// Runs the held loads whose results this access reads, or whose bytes it overwrites.
  void flush_held_loads(const isa::Access& access) const {
    if (feeds_cube(access.start.memory))
      flush_held_loads(access.start, access.extent(), access.role != isa::Role::Read);
  }

  /// Whether a held load from GM may have to run before this access.
  bool meets_held_gm_loads(const isa::Access& access) const {
    const bool is_gm = access.start.memory == Memory::GM;
    if (held_gm_loads_.empty() || (is_gm && access.role == isa::Role::Read)) return false;
    const auto [low, high] = access.extent();
    return held_gm_loads_.hinder(at(access.start) + low, at(access.start) + high, is_gm);
  }

  /// How many sets of that flag no wait has taken yet.
  uint8_t& raised(isa::Pipe from, isa::Pipe to, int64_t id) {
    return raised_[static_cast<int>(from)][static_cast<int>(to)][id];
  }

  /// The pipe that holds that mutex, if one does.
  std::optional<isa::Pipe>& mutex_holder(int64_t id) { return mutex_holders_[id]; }
  /// One bit for each lane of a repeat.
  uint8_t* compare_register() { return compare_register_; }
  const uint8_t* compare_register() const { return compare_register_; }

  LaunchState& state() const { return state_; }
  AiCore& ai_core() const { return ai_core_; }

  /// Set under `run_cores`, where this core can yield to others.
  Waiter* waiter = nullptr;
  /// The state that the language's run time keeps for this core.
  void* language_state = nullptr;

 private:
  friend class Region;

  static constexpr bool feeds_cube(Memory memory) {
    return memory == Memory::L1 || memory == Memory::L0A || memory == Memory::L0B;
  }
  void flush_held_loads(isa::Address start, isa::Access::Extent extent, bool is_write) const;
  void flush_all_held_loads() const;

  /// A raw access whose end the observers have not been told of. It is over when the core next does anything.
  struct RawAccess {
    isa::Address start;
    int64_t bytes = 0;  ///< 0 if there is none.
    SourceLocation where;
    bool is_write = false, is_stray = false;
    bool is_one_word = false;  ///< The observers have been told of its start.
  };

  template <class Instruction>
  Issued<Instruction> run(const Instruction& instruction, const SourceLocation& where, Overreach overreach);
  Event notify_before(const isa::Instruction& instruction, isa::Pipe pipe, const SourceLocation& where,
                      Overreach overreach);
  void notify_after(const Event& event);

  /// What an instruction's footprint means for running it.
  struct Admission {
    isa::Pipe pipe;
    bool manages_held_loads;
    Overreach overreach = Overreach::None;
    bool is_hindered = false;  ///< By a held load from GM.
  };
  void admit(const isa::Access& access, const SourceLocation& where, Admission& admission) {
    note_write(access);
    if (!can_reach(access)) [[unlikely]] {
      admission.overreach = std::max(admission.overreach, classify_overreach(access, admission.pipe, where));
      admission.is_hindered = admission.overreach != Overreach::Stray && !held_gm_loads_.empty();
    } else if (!admission.manages_held_loads) {
      flush_held_loads(access);
      admission.is_hindered |= meets_held_gm_loads(access);
    }
  }
  void admit_all(const isa::Instruction& instruction, const SourceLocation& where, Admission& admission);

  /// For an access that `can_reach` rejects: says how it goes on, or throws the Refusal that says why it cannot.
  [[gnu::cold]] Overreach classify_overreach(isa::Access access, isa::Pipe pipe, const SourceLocation& where);
  /// Runs a copy that reads outside its GM buffer, by calling `issue_again` on a stand-in for that buffer.
  [[gnu::cold]] void read_through_stand_in(const isa::Instruction& copy, FunctionRef<void()> issue_again);

  void note_write(const isa::Access& access) const {
    if (access.role == isa::Role::Read || access.start.memory != Memory::GM) return;
    const auto index = static_cast<size_t>(access.start.buffer);
    // Most writes only read the flag, so the cores do not compete for its cache line.
    if (index < launch_.written.size() && !launch_.written[index].load(std::memory_order_relaxed))
      launch_.written[index] = true;
  }

  void end_raw_access() {
    if (raw_.bytes != 0) notify_end_of_raw_access();
  }
  void notify_end_of_raw_access();

  LaunchState& state_;
  AiCore& ai_core_;
  HeldGmLoads& held_gm_loads_;
  const Launch& launch_;
  GlobalBuffers buffers_;
  const int64_t* capacity_;
  std::byte* local_[2][kMemoryCount];
  int64_t block_;
  Arch arch_;
  isa::CoreKind kind_;
  int sub_block_;
  int call_depth_ = 0;
  isa::CallScope call_scope_;
  mutable uint32_t stop_checks_ = 0;
  mutable int32_t locate_hint_ = -1;
  bool reads_stand_in_ = false;
  RawAccess raw_;
  isa::Instruction raw_word_;  ///< Observers may keep a reference to it from `before` to `after`.
  std::vector<std::unique_ptr<CoreObserver>> observers_;
  ScalarJournal* journal_ = nullptr;
  std::unique_ptr<Region> region_;
  uint8_t raised_[isa::kPipeCount][isa::kPipeCount][isa::kEventIds] = {};
  std::optional<isa::Pipe> mutex_holders_[isa::kMutexIds];
  uint8_t compare_register_[32] = {};
};

}  // namespace ascsim
