#pragma once

#include <memory>
#include <vector>

#include "check/core_state.h"
#include "device/gm_shadow.h"
#include "machine/value_watcher.h"

namespace ascsim::check {

/// Which bits of a local memory are marked. Whole 32-byte blocks are the common case, and cost one byte each.
class Shadow {
 public:
  /// The states of a block. From `kPartlyUnwritten` on, `bits` says which of its bits are marked.
  static constexpr Taint kClean = 0, kUnwritten = 1, kPartlyUnwritten = 2, kFirstOrigin = 3;

  Shadow(int64_t bytes, Taint initial) : blocks_(bytes / isa::kBlockBytes, initial) {}

  /// The highest state among the blocks in which those bytes have a marked bit.
  Taint worst(const ByteSet& footprint) const;
  /// For bytes in one block.
  bool is_clean(ByteRange part) const {
    return blocks_[part.low / isa::kBlockBytes] == kClean || worst(ByteSet::of(part)) == kClean;
  }
  bool is_all_unwritten(const ByteSet& footprint) const;
  /// The first run of marked bytes. There must be one.
  ByteRange first_marked(const ByteSet& footprint);

  /// Visits each run of bytes that have a marked bit, with the state of their blocks.
  void for_each_marked(ByteRange bytes, FunctionRef<void(ByteRange, Taint)> visit) const;

  /// Marks or clears every bit.
  void fill(const ByteSet& footprint, Taint state);
  /// The same for bytes in one block.
  void fill_part(ByteRange part, Taint state);
  /// Makes `bits` valid for those bytes.
  void expand(const ByteSet& footprint);
  const uint8_t* bits() const { return bits_.get(); }
  /// Takes the marks of those bytes from the same offsets of `from`.
  void assign(const ByteSet& footprint, const uint8_t* from, Taint origin);

 private:
  void expand(int64_t block);
  void update_state(int64_t block, Taint origin);

  std::vector<Taint> blocks_;
  std::unique_ptr<uint8_t[]> bits_;
};

/// The shadows of all the local memories of a block. A mark follows its value through each instruction.
class ShadowMemory {
 public:
  /// Where marked values came from.
  struct Origin {
    Code code;
    SourceLocation where;
    std::string description;
    Taint previous = 0;  ///< If not 0, the values came from there, and only pass through this line.
    Undefined kind = Undefined::Local;
  };

  ShadowMemory(const Chip& chip, Taint initial) : chip_(chip), initial_(initial) {}

  Shadow& shadow(int place, Memory memory) {
    std::optional<Shadow>& shadow = shadows_[place];
    return shadow ? *shadow : create(shadow, memory);
  }
  Shadow& shadow(const OperandAccess& operand) { return shadow(operand.place, operand.start.memory); }

  Taint add_origin(Code code, SourceLocation where, FunctionRef<std::string()> describe,
                   Undefined kind = Undefined::Local);
  /// The taint of values that have passed through one more line. A line that is in their chain already adds nothing.
  Taint add_step(Taint taint, SourceLocation where, std::string_view call);
  const Origin& origin(Taint taint) const { return origins_[taint - Shadow::kFirstOrigin]; }

  /// Marks the results that depend on a marked input, and clears the rest. Returns whether a marked input is an offset.
  bool propagate(const CoreState& state, Taint origin);
  void fill_results(const CoreState& state, Taint taint) {
    for (const OperandAccess& operand : state.operands) {
      if (operand.writes() && !operand.is_global()) shadow(operand).fill(operand.footprint, taint);
    }
  }

 private:
  Shadow& create(std::optional<Shadow>& shadow, Memory memory) const;

  const Chip& chip_;
  Taint initial_;
  std::array<std::optional<Shadow>, kBlockMemories> shadows_;
  std::vector<Origin> origins_;
};

}  // namespace ascsim::check
