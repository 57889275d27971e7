#pragma once

#include <bit>

#include "isa/instruction.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// The first access of an instruction that reads, the first that writes, and the bytes of all that write.
struct MeteredAccesses {
  const isa::Access &read, &write;
  int64_t bytes_written;
};

/// The time of one repeat: a number of cycles, or a multiple of one of the chip's rates.
struct Slope {
  constexpr Slope(double multiple, VectorAmount of = VectorAmount::Cycles) : factor(multiple), rate(of) {}

  double factor;
  VectorAmount rate;
};

/// The terms in which each instruction's `cost` rule states its work. The meter adds them up in an `OpShape`.
class CostMeter {
 public:
  CostMeter(const isa::Instruction& instruction, MeteredAccesses accesses, const Timing& timing, OpShape& op)
      : instruction_(instruction), accesses_(accesses), timing_(timing), op_(op) {}

  struct Rates {
    Slope sort_element_cycles{1, VectorAmount::Records};
  };
  static constexpr Rates timing() { return {}; }

  /// It takes as long as its bytes need on their route.
  void transfer();
  void product(const isa::Mmad& mmad);
  /// Synchronisation or a scalar access, whose time depends on state that the recorder keeps.
  [[noreturn]] void control() const;

  // The vector pipe.

  /// Counts useful operations, for the roofline.
  void count(int64_t elements, Dtype dtype);
  /// That many machine instructions, each needing the one before, with `repeats` in all.
  void calls(int64_t instructions, int64_t repeats, Slope slope);
  void call(int64_t repeats, Slope slope) { calls(1, repeats, slope); }
  /// The whole instruction is one machine instruction.
  void single(int64_t repeats, Slope slope);
  /// As `single`, but slower if its operands, of which at most two are sources, meet in UB's banks.
  void by_bank(const isa::Lanes& lanes, Dtype dtype, Slope slope, const isa::VectorOperand& dst,
               std::initializer_list<isa::VectorOperand> sources);
  void by_element(const isa::Lanes& lanes, Dtype dtype);
  void elementwise(const isa::Elementwise& i);
  void expand(Expansion expansion, int64_t repeats, Dtype dtype);
  void transpose(int64_t rows, int64_t columns, Dtype dtype);
  void reduce(int64_t repeats);
  /// Folds each row in half until it is one repeat, and reduces those.
  void reduce_rows(int64_t rows, int64_t columns, Dtype dtype);
  /// Works in float32: reductions along rows, each spread out again, and steps over the whole tile.
  void normalise(const isa::NormRows& shape, Dtype dtype, int reductions, Expansion steps);

  /// For a repeat whose layout we cannot see.
  static Slope two_sources() { return {1, VectorAmount::ConflictingPairs}; }
  static Slope transcendental(Dtype dtype) {
    return {bit_width(dtype) == 16 ? 2.0 : 1.0, VectorAmount::Transcendentals};
  }
  static int64_t halvings(int64_t count) { return std::max<int64_t>(1, std::bit_width(uint64_t(count - 1))); }

 private:
  const isa::Instruction& instruction_;
  MeteredAccesses accesses_;
  const Timing& timing_;  ///< Only for the shape of UB's banks.
  OpShape& op_;
};

}  // namespace ascsim::timing
