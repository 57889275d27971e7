#pragma once

#include <algorithm>
#include <limits>
#include <random>

#include "isa/instruction.h"
#include "machine/bench.h"

/// Instructions with fields drawn at random from their own descriptions. Wild ones also get values at and past limits.
namespace ascsim::test {

using namespace isa;

/// A visitor of `describe` that chooses each field as it is shown.
class Chooser {
 public:
  Chooser(Arch chosen_arch, std::mt19937_64& random, bool is_wild)
      : arch(chosen_arch), random_(random), is_wild_(is_wild) {}

  Arch arch;

  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % limit); }
  void toss(auto&... flags) { ((flags = below(2) == 0), ...); }
  template <class Enum>
  void pick(Enum& member, int members) {
    member = static_cast<Enum>(below(members));
  }

  void number(const char* /*name*/, const Field& field, int64_t lowest, int64_t highest) {
    constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
    const int64_t wild[] = {lowest, highest, highest / 2, highest + 1, -2, kLargest, -kLargest - 1};
    const int64_t tame[] = {1 + below(4), below(20), 8 * (1 + below(8)), 64 * (1 + below(3)), below(200)};
    const_cast<Field&>(field) =
        is_wild_ && below(5) == 0 ? wild[below(7)] : std::clamp(tame[below(5)], lowest, std::max(lowest, highest));
  }
  void option(const char* name, const Field& field, int64_t lowest, int64_t highest, int64_t /*usual*/ = 0) {
    if (below(4) == 0) number(name, field, lowest, highest);
  }
  void address(const char* /*name*/, const Address& address, EnumSet<Memory> allowed, int64_t /*alignment*/ = 0) {
    auto& chosen = const_cast<Address&>(address);
    do pick(chosen.memory, kMemoryCount);
    while (!allowed.contains(chosen.memory));
    // Operands lie apart, so that no instruction reads what it has written.
    const bool is_small = chosen.memory >= Memory::BT;
    chosen = in(chosen.memory, is_small ? 0 : operands_ < 8 ? 8192 * operands_ : 1024 * operands_ + 1024 * 25);
    ++operands_;
    const int64_t wild[] = {-1024, 1 << 18, std::numeric_limits<int64_t>::max() - 1023,
                            std::numeric_limits<int64_t>::min()};
    if (is_wild_ && below(10) == 0) chosen.offset = wild[below(4)];
  }
  void bits(std::string_view name, const Bits& bits) {
    const Bits masks[] = {-1, static_cast<Bits>(random_()), (Bits{1} << below(63)) - 1, 0};
    const_cast<Bits&>(bits) = name.starts_with("mask") || is_wild_ ? masks[below(4)] : below(8);
  }
  void word(const char* /*name*/, const Dtype& dtype) {
    const Dtype common[] = {Dtype::F16, Dtype::F32};
    const_cast<Dtype&>(dtype) = below(2) == 0 ? common[below(2)] : kDtypes[below(std::size(kDtypes))].dtype;
  }
  void word(const char* /*name*/, const Pipe& pipe) { pick(const_cast<Pipe&>(pipe), kPipeCount + 1); }
  void word(const char* /*name*/, const Rounding& rounding) { pick(const_cast<Rounding&>(rounding), 7); }
  void word(const char* /*name*/, const CompareOp& op) { pick(const_cast<CompareOp&>(op), 6); }
  void word(const char* /*name*/, const ReduceOp& op) { pick(const_cast<ReduceOp&>(op), 4); }
  void word(const char* /*name*/, int /*mode*/) {}
  void flag(const char* /*name*/, bool /*is_set*/) {}
  void within(const char* /*name*/) {}

  /// `describe` shows flags and modes by value, so they are chosen here. Later fields can depend on earlier ones.
  template <class I>
  void choose(I& i) {
    if constexpr (requires { i.lanes; }) pick(i.lanes.form, 2);
    if constexpr (requires { i.atomic; }) pick(i.atomic, below(3) == 0 ? 4 : 1);
    if constexpr (requires { i.transpose; }) toss(i.transpose);
    if constexpr (requires { i.backwards; }) i.backwards = below(4) == 0;
    if constexpr (requires { i.last_axis; }) toss(i.last_axis);
    if constexpr (requires { i.src1_is_scalar; }) toss(i.src1_is_scalar);
    if constexpr (requires { i.statistics_are_float32; }) toss(i.statistics_are_float32);
    choose_modes(i);
    for (int pass = 0; pass < 2; ++pass, operands_ = 0) describe(i, *this);
    if constexpr (std::is_same_v<I, Mmad>) i.is_mx = is_narrow_float(i.dtype) && i.k % kMxDepth == 0;
  }

 private:
  void choose_modes(auto& /*i*/) {}
  void choose_modes(Copy& i) { toss(i.saturates); }
  void choose_modes(CopyPad& i) { toss(i.has_pad_value, i.is_compact, i.saturates); }
  void choose_modes(CopyNd& i) { toss(i.pad_with_nearest), i.rank = 1 + static_cast<int>(below(3)); }
  void choose_modes(CopyNdToNz& i) { toss(i.src_is_column_major, i.has_small_c0); }
  void choose_modes(Mmad& i) { toss(i.k_aligned_to_16, i.disable_gemv, i.hf32, i.saturates), i.bias = in(Memory::BT); }
  void choose_modes(Fixpipe& i) {
    pick(i.layout, 3), pick(i.scaling, 3), toss(i.relu), i.channel_split = below(4) == 0;
  }
  void choose_modes(Elementwise& i) {
    pick(i.op, std::size(kVectorOps));
    pick(i.scalar_side, 3);
    toss(i.saturates, i.saturates_integers, i.keeps_subnormals);
    i.rounds_shift = below(4) == 0;
    i.scalar_is_in_ub = i.scalar_side != ScalarSide::None && below(4) == 0;
    i.widens_sources = i.op == VectorOp::MulAddDst && below(2) == 0;
  }
  void choose_modes(Duplicate& i) { i.value_is_in_ub = below(4) == 0; }
  void choose_modes(Cast& i) { toss(i.saturates, i.wraps, i.keeps_nan); }
  void choose_modes(Compare& i) { i.scalar_is_in_ub = i.src1_is_scalar && below(4) == 0; }
  void choose_modes(Select& i) {
    toss(i.bits_repeat);
    i.scalar_is_in_ub = i.src1_is_scalar && below(4) == 0;
    i.is_inverted = i.src1_is_scalar && below(4) == 0;
  }
  void choose_modes(ReduceAll& i) { toss(i.with_index, i.saturates); }
  void choose_modes(Reduce2d& i) { toss(i.rows_are_padded); }
  void choose_modes(CumSum& i) { toss(i.sklansky), pick(i.edge, 3); }
  void choose_modes(Softmax& i) { toss(i.has_statistics); }
  void choose_modes(ScalarAtomic& i) { pick(i.op, 5); }
  void choose_modes(ReduceLanes& i) {
    pick(i.group, 3), pick(i.result, 4), toss(i.saturates), i.widens = below(8) == 0;
  }
  void choose_modes(TransposeBlocks& i) { toss(i.dst_high_half, i.src_high_half); }
  void choose_modes(Interleave& i) { toss(i.undo); }
  void choose_modes(SortRecords& i) { toss(i.is_full_sort); }
  void choose_modes(MergeRecords& i) { toss(i.stops_when_one_ends); }

  std::mt19937_64& random_;
  bool is_wild_;
  int64_t operands_ = 0;
};

template <class... Instructions>
inline const Instruction kBlanks[] = {Instructions{}...};

inline Instruction draw(size_t index, Chooser chooser) {
  Instruction instruction = []<class... All>(PlainOneOf<All...>*) {
    return kBlanks<All...>;
  }(static_cast<Instruction*>(nullptr))[index];
  instruction.visit([&](auto& blank) { chooser.choose(blank); });
  return instruction;
}

/// The operand of an instruction that holds offsets as data, if it has one.
inline const Address* offsets_of(const Instruction& instruction) {
  return instruction.visit([](const auto& i) -> const Address* {
    if constexpr (requires { i.offsets; }) return &i.offsets;
    return nullptr;
  });
}

}  // namespace ascsim::test
