#pragma once

#include <vector>

#include "base/function_ref.h"
#include "matmul/hazards.h"
#include "matmul/plan.h"
#include "matmul/result.h"

namespace ascsim::ascendc::cube {

/// Turns jobs into the cube core's instructions. All the objects of a block share one, as they share its memories.
class Executor {
 public:
  /// Takes the L1 and L0C that the tiling asks for from the pipe.
  void reserve(const MatmulTraits& traits, const Settings& settings, Here here);

  /// Calls `has_stored` with the index of each tile of `All`, and of each round of `Batch`, and whether it is the last.
  void run(const MatmulTraits& traits, const Job& job, FunctionRef<void(int64_t, bool)> has_stored);

  /// Makes the next job load its operands again.
  void forget();

  /// The vector cores have buffers of their own in L1 from this byte on.
  void limit_l1(int64_t end) { l1_limit_ = std::min(l1_limit_, end); }

 private:
  /// `Matmul`'s part of a memory.
  struct Region {
    Memory memory;
    int64_t start = 0, bytes = 0;
    size_t allocation = SIZE_MAX;  ///< Its index among the pipe's.

    void reserve(int64_t wanted, Here here);
  };

  /// What the buffers of a `Ring` hold.
  class Contents {
   public:
    struct Key {
      int64_t version = 0, offset = 0, pitch = 0;
      Window window;
      int64_t mx_version = 0;  ///< In L0, a block lies with its scales.

      bool operator==(const Key&) const = default;
    };
    struct Found {
      int64_t slot;
      bool is_there;
    };

    /// The slot that has it, or else the one that was used longest ago, which then counts as having it.
    Found take(const Key& key, int64_t slots);
    void clear();

   private:
    struct Slot {
      Key key;
      int64_t last_use = 0;
    };

    std::vector<Slot> slots_;
    int64_t uses_ = 0;
  };

  struct Buffers {
    Contents l1, l0, mx;
  };

  struct Held {
    Sums sums;
    int64_t owner;
    bool is_fetched = false;
  };

  static Contents::Key key_of(const Operand& operand, const Window& window) {
    return {operand.source.version, operand.source.place.address.offset, operand.pitch, window};
  }

  void begin(const Operand& a, const Operand& b);
  void run_all(const Operand& a, const Operand& b, FunctionRef<void(int64_t, bool)> has_stored);
  void run_batch(const Operand& a, const Operand& b, FunctionRef<void(int64_t, bool)> has_stored);
  void store_oldest();

  /// The place in L0C for a tile: a new one, or with `accumulates` that of the object's last tile.
  Held& hold(const Operand& a, const Operand& b, const Tile& tile, bool accumulates);
  void multiply(const Operand& a, const Operand& b, const Sums& sums, bool accumulates, int64_t bias_offset);
  Panel fetch(const Operand& operand, const Window& block);
  MxScales::InL1 fetch_mx(const Operand& operand, const Window& block);
  void prefetch(const Operand& operand, Window block, int64_t k_end);
  /// Gives the block's place in L0, and sets `has_loaded` if it was not there yet.
  isa::Address load(const Operand& operand, const Window& block, bool& has_loaded);
  void load_bias(int64_t offset, int64_t column, int64_t columns, int64_t padded_columns);
  void store(Held& held, const Output& output, Extent extent);
  /// A buffer in L1, once nothing reads it any more.
  isa::Address overwrite_l1(const Ring& ring, int64_t slot);
  Extent extent_of_c(const Output& output) const;

  // Of the running job.
  const MatmulTraits* traits_ = nullptr;
  const Job* job_ = nullptr;
  Here here_;

  Plan plan_;
  Region l1_{Memory::L1}, l0c_{Memory::L0C};
  int64_t l1_limit_ = INT64_MAX;
  int64_t last_owner_ = 0, next_l0c_slot_ = 0;
  Buffers left_, right_;
  std::vector<Held> held_;  ///< The oldest first.

  Hazards l1_fills_{{isa::Pipe::Mte2, isa::Pipe::Mte1}, 4}, l1_reads_{{isa::Pipe::Mte1, isa::Pipe::Mte2}, 4};
  Hazards l0_reads_{{isa::Pipe::M, isa::Pipe::Mte1}, 2}, scale_reads_{{isa::Pipe::Fix, isa::Pipe::Mte2}, 1};
  Hazards products_{{isa::Pipe::M, isa::Pipe::Fix}, 2}, l0c_reads_{{isa::Pipe::Fix, isa::Pipe::M}, 2};
  /// Moves that have the unit flag. A product that has it too follows them by itself.
  Hazards flagged_l0c_reads_{{isa::Pipe::Fix, isa::Pipe::M}, 1};
};

}  // namespace ascsim::ascendc::cube
