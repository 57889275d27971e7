#pragma once

#include <string>
#include <vector>

#include "check/findings.h"
#include "check/history.h"
#include "check/pipe_order.h"
#include "isa/flow.h"
#include "machine/core.h"
#include "machine/observer.h"

/// What all the rules look at: the launch, the core and the instruction.
namespace ascsim::check {

/// Buffers that overlap in host memory, as the two arguments of an in-place call do, are one area of GM.
class Scene {
 public:
  struct Area {
    std::byte* data;
    bool is_written;  ///< If not, no access to it can race.
  };

  explicit Scene(const Launch& launch);

  const Launch& launch() const { return launch_; }
  const std::vector<Area>& areas() const { return areas_; }
  int area_of(int32_t buffer) const { return area_of_[buffer]; }
  /// Where the buffer starts in its area. Regions of GM count from the start of the area.
  int64_t shift(int32_t buffer) const { return launch_.buffers[buffer].data - areas_[area_of(buffer)].data; }

  /// Whether GM still holds what the record wrote.
  bool survives(const Record& write) const;

  /// "bytes 0 to 63 of `x`", or "bytes 0 to 63 of UB (`tile`)".
  std::string name(Memory memory, int32_t buffer, Span bytes) const;
  std::string name(CoreId core) const;

 private:
  const Launch& launch_;
  std::vector<Area> areas_;
  std::vector<int> area_of_;
};

/// A region of an instruction's footprint.
struct Touch {
  Region region;
  isa::Address start;
  isa::Role role;
  bool is_filler, is_partial;

  bool reads() const { return role != isa::Role::Write; }
  bool writes() const { return role != isa::Role::Read; }
  bool is_global() const { return start.memory == Memory::GM; }
  std::string_view verb() const { return writes() ? "writes" : "reads"; }
};

/// One core, at the instruction that it is about to run.
struct Step {
  const Scene& scene;
  const Core& core;
  PipeOrder order;
  Findings findings;

  const isa::Instruction* instruction = nullptr;
  isa::Pipe pipe = isa::Pipe::S;
  SourceLocation where;
  std::string_view call;
  std::vector<Touch> touches;

  bool is_asc2() const { return scene.launch().language == Language::Asc2; }
  isa::Contents contents() const { return {core.peek({.memory = Memory::UB}), core.compare_register()}; }
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(instruction);
  }

  std::string name(const Touch& touch, Span bytes) const {
    return scene.name(touch.start.memory, touch.start.buffer, bytes);
  }
  /// " (in block 3)", if the launch has more than one core.
  std::string on_core() const;
  Record record_of(const Touch& touch) const;
};

/// Which of a block's local memories an address means to that core; each vector core has a UB of its own.
inline constexpr int kBlockMemories = kMemoryCount;
inline int block_memory(const Core& core, const isa::Address& address) {
  const int owner = core.kind() == isa::CoreKind::Cube ? address.sub_block : core.sub_block();
  return address.memory == Memory::UB && owner == 1 ? 0 : static_cast<int>(address.memory);
}

}  // namespace ascsim::check
