#pragma once

#include <memory>
#include <vector>

#include "check/step.h"
#include "isa/library/work_area.h"
#include "machine/value_watcher.h"

namespace ascsim::check {

/// Which bits of a local memory are marked. Whole 32-byte blocks are the common case, and cost one byte each.
class Shadow {
 public:
  /// What a block holds. From `kPartlyBlank` on, a plane of bits says which are marked.
  static constexpr Doubt kClean = 0, kBlank = 1, kPartlyBlank = 2, kFirstOrigin = 3;

  Shadow(int64_t bytes, Doubt initial) : blocks_(bytes / isa::kBlockBytes, initial) {}

  /// The highest state among the blocks in which the region has a marked bit.
  Doubt worst(const Region& region) const;
  bool is_all_blank(const Region& region) const;
  /// The first marked bytes of a region that has some.
  Span first_marked(const Region& region);

  /// Marks or clears every bit.
  void fill(const Region& region, Doubt state);
  /// Makes `bits` valid for the region.
  void expand(const Region& region);
  const uint8_t* bits() const { return bits_.get(); }
  /// Takes the region's bits from the same offsets of `from`.
  void assign(const Region& region, const uint8_t* from, Doubt origin);

 private:
  void fill_part(Span part, Doubt state);
  void expand(int64_t block);
  void settle(int64_t block, Doubt origin);

  std::vector<Doubt> blocks_;
  std::unique_ptr<uint8_t[]> bits_;
};

/// Marks in all the memories of a block, which follow the values that they are on.
class Marks {
 public:
  /// Where marked values came from.
  struct Origin {
    std::string_view code;
    SourceLocation where;
    std::string remark;
  };

  Marks(const Chip& chip, Doubt initial) : chip_(chip), initial_(initial) {}

  Shadow& shadow(int place, Memory memory) {
    std::optional<Shadow>& shadow = shadows_[place];
    return shadow ? *shadow
                  : shadow.emplace(memory == Memory::UB ? isa::kWorkAreaEnd : chip_.addressable(memory), initial_);
  }
  Shadow& shadow(const Touch& touch) { return shadow(touch.place, touch.start.memory); }

  Doubt add_origin(std::string_view code, SourceLocation where, FunctionRef<std::string()> remark);
  const Origin& origin(Doubt doubt) const { return origins_[doubt - Shadow::kFirstOrigin]; }

  /// Marks the results that depend on a marked input, and clears the rest. Returns whether a marked input is an offset.
  bool propagate(const Step& step, Doubt origin);
  void fill_results(const Step& step, Doubt state) {
    for (const Touch& touch : step.touches) {
      if (touch.writes() && !touch.is_global()) shadow(touch).fill(touch.region, state);
    }
  }

 private:
  const Chip& chip_;
  Doubt initial_;
  std::array<std::optional<Shadow>, kBlockMemories> shadows_;
  std::vector<Origin> origins_;
};

}  // namespace ascsim::check
