#pragma once

#include "check/definedness.h"
#include "check/operands.h"
#include "check/sync.h"
#include "machine/scalar_journal.h"

namespace ascsim::check {

/// Checks the accesses of scalar loops without going through every rule.
///
/// The order among a block's pipes changes only at its other instructions. So the rules are asked once for each site:
/// in which window of bytes would they have nothing to report, and no order to add? An access inside it only updates
/// the shadows, its tensor and the scalar cache, exactly as the rules would. Any other access is refused and goes
/// through the rules, which closes all the block's windows.
///
/// If the accesses in a window of GM matter only to the scalar cache, the window is also opened in the journal.
class ScalarShortcut {
 public:
  struct Rules {
    OperandRules& operands;
    PipeRaces& races;
    Sync& sync;
    Definedness& definedness;
  };

  /// The cores of a block share `generation`. A window is open while it keeps its value.
  ScalarShortcut(CoreState& state, Rules rules, uint64_t& generation, EnumSet<Memory> memories)
      : state_(state),
        rules_(rules),
        generation_(generation),
        memories_(memories),
        journal_(rules.sync.gm_signals().areas()) {}

  /// If it returns false, the access must go through the rules.
  bool take(ScalarOperand operand, int64_t offset, SourceLocation where, Bits value);
  /// For an access that was taken before it ran. Only now are a raw store's value, and the signals that a load saw,
  /// known.
  void complete(const ScalarAccess& access);

  ScalarJournal& journal() { return journal_; }
  /// Call it before anything looks at the core's time or its scalar cache.
  void catch_up() {
    if (!journal_.entries().empty()) read_journal();
  }
  /// Catches up, before something happens that the rules' answers may depend on.
  void close_windows() {
    catch_up();
    journal_.close_all();
    ++generation_;
  }

 private:
  /// The accesses of one source line to one tensor, with one dtype and in one direction.
  struct Site {
    uint64_t generation = 0;
    ScalarWindow window;
    int place = 0, bytes = 0;

    // In GM.
    int64_t shift = 0;
    const ScalarSource* source = nullptr;  ///< Null if no core can write there.
    GmShadows::View shadow;
    bool is_word = false;       ///< It may be a signal or a poll.
    int64_t posted_block = -1;  ///< Where its last signal went.

    // In UB.
    std::optional<size_t> tensor;
    bool is_logged = false;

    bool is_store() const { return window.operand.is_store; }
    /// Counted as the rules count them.
    ByteRange bytes_at(int64_t offset) const { return {offset + shift, offset + shift + bytes}; }
  };

  [[gnu::noinline]] bool open(size_t slot, const ScalarAccess& access);
  bool can_be_listed(const Site& site) const;
  [[gnu::noinline]] void read_journal();
  bool take_in_gm(Site& site, int64_t offset, Bits value);
  bool take_in_ub(const Site& site, int64_t offset);
  [[gnu::noinline]] void log(const Site& site, int64_t offset);

  CoreState& state_;
  Rules rules_;
  uint64_t& generation_;
  EnumSet<Memory> memories_;
  std::vector<Site> sites_;  ///< By their slots. It is empty until the first access.
  ScalarJournal journal_;
};

}  // namespace ascsim::check
