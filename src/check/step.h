#pragma once

#include "check/findings.h"
#include "check/pipe_order.h"
#include "check/scene.h"
#include "isa/instruction.h"
#include "machine/core.h"
#include "machine/observer.h"

namespace ascsim::check {

/// A region of an instruction's footprint.
struct Touch {
  Region region;
  isa::Address start;
  isa::Role role;
  bool is_filler, is_partial;
  /// Which of its block's local memories, as `block_memory` numbers them, or which area of GM.
  int place;

  bool reads() const { return role != isa::Role::Write; }
  bool writes() const { return role != isa::Role::Read; }
  bool is_global() const { return start.memory == Memory::GM; }
  std::string_view verb() const { return writes() ? "writes" : "reads"; }
};

/// A list that keeps its slots, so that a touch is written once, in place.
class Touches {
 public:
  const Touch* begin() const { return slots_.data(); }
  const Touch* end() const { return end_; }
  const Touch& operator[](size_t index) const { return slots_[index]; }
  size_t size() const { return end() - begin(); }
  bool empty() const { return begin() == end(); }

  void clear() { end_ = slots_.data(); }
  Touch& push() {
    if (end_ == slots_.data() + slots_.size()) grow();
    return *end_++;
  }

 private:
  [[gnu::noinline]] void grow() { end_ = &slots_.emplace_back(); }

  std::vector<Touch> slots_;
  Touch* end_ = nullptr;
};

/// What all the rules look at: one core, at the instruction that it is about to run.
struct Step {
  const Scene& scene;
  const Core& core;
  PipeOrder order;
  Findings findings;

  const isa::Instruction* instruction = nullptr;
  isa::Pipe pipe = isa::Pipe::S;
  SourceLocation where;
  std::string_view call;
  isa::Atomic atomic = isa::Atomic::None;
  bool has_unit_flag = false;
  Touches touches;
  const Touch* global = nullptr;  ///< The first in GM.
  const Touch* shared = nullptr;  ///< The same, if some core could write there.

  /// Moves on to that instruction. A stray access is reported, and touches nothing.
  void begin(const Event& event);

  bool is_asc2() const { return scene.launch().language == Language::Asc2; }
  isa::Contents contents() const { return {core.peek({.memory = Memory::UB}), core.compare_register()}; }
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(instruction);
  }
  Bits bits_at(const isa::Address& address, Dtype dtype) const;
  const Touch* store_to_gm() const { return global != nullptr && global->writes() ? global : nullptr; }

  std::string name(const Touch& touch, Span bytes) const {
    return scene.name(touch.start.memory, touch.start.buffer, bytes);
  }
  /// Fills in the fields that every record has.
  void describe(const Touch& touch, Record& record) const {
    record.region = touch.region;
    record.where = where;
    record.call = call;
    record.time = order.now();
    record.buffer = touch.start.buffer;
    record.core = order.core();
    record.pipe = pipe;
    record.writes = touch.writes();
  }
};

/// Which of a block's local memories an address means to that core; each vector core has a UB of its own.
inline constexpr int kBlockMemories = kMemoryCount;
inline int block_memory(const Core& core, const isa::Address& address) {
  const int owner = core.kind() == isa::CoreKind::Cube ? address.sub_block : core.sub_block();
  return address.memory == Memory::UB && owner == 1 ? 0 : static_cast<int>(address.memory);
}

}  // namespace ascsim::check
