#pragma once

#include "check/findings.h"
#include "check/launch_context.h"
#include "check/pipe_order.h"
#include "isa/instruction.h"
#include "isa/library/work_area.h"
#include "machine/core.h"
#include "machine/observer.h"

namespace ascsim::check {

/// The checker treats the compare register as bytes above UB and the library's work area, so that undefined bits are
/// followed through it.
inline constexpr int32_t kCompareRegisterBytes = 32;
inline constexpr isa::Address kCompareRegister{
    .offset = isa::kWorkAreaEnd, .memory = Memory::UB, .buffer = isa::kWorkArea.buffer};

/// A part of an instruction's footprint.
struct OperandAccess {
  ByteSet footprint;
  isa::Address start;
  isa::Role role;
  bool is_filler, is_partial;
  /// Which of its block's local memories, as `block_memory` numbers them, or which area of GM.
  int place;

  bool reads() const { return role != isa::Role::Write; }
  bool writes() const { return role != isa::Role::Read; }
  bool is_global() const { return start.memory == Memory::GM; }
  /// Whether it is in the work area or the compare register, which the kernel cannot name.
  bool is_internal() const { return start.buffer == isa::kWorkArea.buffer; }
  std::string_view verb() const { return writes() ? "writes" : "reads"; }
};

/// A list that keeps its slots, so that each element is written once, in place.
class OperandAccesses {
 public:
  const OperandAccess* begin() const { return slots_.data(); }
  const OperandAccess* end() const { return end_; }
  const OperandAccess& operator[](size_t index) const { return slots_[index]; }
  size_t size() const { return end() - begin(); }
  bool empty() const { return begin() == end(); }

  void clear() { end_ = slots_.data(); }
  OperandAccess& push() {
    if (end_ == slots_.data() + slots_.size()) grow();
    return *end_++;
  }

 private:
  [[gnu::noinline]] void grow() { end_ = &slots_.emplace_back(); }

  std::vector<OperandAccess> slots_;
  OperandAccess* end_ = nullptr;
};

/// As in `CoreObserver::take`.
struct ScalarAccess {
  ScalarOperand operand;
  int64_t offset;
  SourceLocation where;
  Bits value = 0;
};

/// What all the rules look at: one core, and the instruction that it is running.
struct CoreState {
  const LaunchContext& context;
  const Core& core;
  PipeOrder order;
  Findings findings;

  const isa::Instruction* instruction = nullptr;  ///< `issued`, or `stand_in`.
  isa::Pipe pipe = isa::Pipe::S;
  SourceLocation where;
  std::string_view call;
  isa::Atomic atomic = isa::Atomic::None;
  bool has_unit_flag = false;
  bool is_raw = false, leaves_buffer = false;  ///< As in `Event`.
  bool is_in_region = false;                   ///< It is no instruction, but an access that a region has made.
  Handover handover;
  OperandAccesses operands;
  const OperandAccess* global = nullptr;  ///< The first access to GM.
  const OperandAccess* shared = nullptr;  ///< The same, but null if no core can write there.
  /// If the instruction uses the compare register, `instruction` points to this form of it, on `kCompareRegister`.
  isa::Instruction stand_in;
  const isa::Instruction* issued = nullptr;

  /// Moves on to that instruction. A stray access is reported, and has no footprint.
  void begin(const Event& event);

  /// Moves on to an access of a region.
  void begin(const RegionAccess& access);

  /// Shows the rules that access, without moving on in time. It has no `instruction`.
  void look_at(const ScalarAccess& access);

  bool is_raw_store() const { return is_raw && as<isa::ScalarStore>() != nullptr; }
  isa::Contents contents() const;
  template <class Kind>
  const Kind* as() const {
    return instruction->as<Kind>();
  }
  Bits bits_at(const isa::Address& address, Dtype dtype) const;
  const OperandAccess* store_to_gm() const { return global != nullptr && global->writes() ? global : nullptr; }
  /// For a copy to GM: visits each run of local bytes, with the bytes of GM that it goes to.
  void for_each_stored_run(const auto& visit) const {
    const ByteSet &source = operands[0].footprint, &target = global->footprint;
    const int64_t bytes = std::min(source.bytes, target.bytes);
    const auto run = [&](const ByteSet& side, int64_t index) {
      const int64_t low = side.hull.low + index * (side.rank == 0 ? bytes : side.axes[0].stride);
      return ByteRange{low, low + bytes};
    };
    for (int64_t index = 0; index < target.runs() * target.bytes / bytes; ++index)
      visit(run(source, index), run(target, index));
  }

  std::string name(const OperandAccess& operand, ByteRange bytes) const {
    return context.name(operand.start.memory, operand.start.buffer, bytes);
  }
  /// Fills in the fields that every record has.
  void describe(const OperandAccess& operand, Record& record) const {
    record.footprint = operand.footprint;
    record.where = where;
    record.call = call;
    record.time = order.now();
    record.buffer = operand.start.buffer;
    record.core = order.core();
    record.pipe = pipe;
    record.writes = operand.writes();
    record.is_raw = is_raw;
    record.handover = handover;
  }
};

inline constexpr int kBlockMemories = kMemoryCount;
/// Which of a block's local memories an address means to that core. The second vector core's UB has the number of GM.
inline int block_memory(const Core& core, const isa::Address& address) {
  const int owner = core.kind() == isa::CoreKind::Cube ? address.sub_block : core.sub_block();
  return address.memory == Memory::UB && owner == 1 ? 0 : static_cast<int>(address.memory);
}

}  // namespace ascsim::check
