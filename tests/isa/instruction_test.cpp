#include "isa/instruction.h"

#include <gtest/gtest.h>

namespace ascsim::isa {
namespace {

using enum Dtype;

constexpr Address in(Memory memory, int64_t offset = 0) { return {.offset = offset, .memory = memory, .buffer = 2}; }

TEST(Text, LeavesOutUsualValuesUnlessTheyAreSpelt) {
  const Instruction copy = Copy{in(Memory::UB, 64), in(Memory::GM, 8), F16, 3, 2, 0, 5};
  EXPECT_EQ(to_string(copy), "copy dst=UB+64 src=GM2+8 dtype=float16 bursts=3 burst_blocks=2 dst_gap_blocks=5");
  const auto spell = [&](const Field& field) -> std::string {
    const Copy& fields = *copy.as<Copy>();
    return &field == &fields.src.offset ? "%i" : &field == &fields.src_gap_blocks ? "%gap" : "";
  };
  EXPECT_EQ(to_string(copy, spell),
            "copy dst=UB+64 src=GM2+%i dtype=float16 bursts=3 burst_blocks=2 src_gap_blocks=%gap dst_gap_blocks=5");
}

TEST(Pipes, FollowTheMemories) {
  using enum Memory;
  const std::tuple<Memory, Memory, Pipe, CoreKind> paths[] = {
      {GM, UB, Pipe::Mte2, CoreKind::Vector}, {UB, GM, Pipe::Mte3, CoreKind::Vector},
      {UB, UB, Pipe::V, CoreKind::Vector},    {GM, L1, Pipe::Mte2, CoreKind::Cube},
      {UB, L1, Pipe::Mte3, CoreKind::Vector}, {L1, FB, Pipe::Fix, CoreKind::Cube}};
  for (const auto& [from, to, pipe, kind] : paths) {
    EXPECT_EQ(pipe_of(Copy{in(to), in(from), F16}), pipe);
    EXPECT_EQ(core_of(Copy{in(to), in(from), F16}), kind);
  }
  EXPECT_EQ(pipe_of(Fill{in(L0A), F16}), Pipe::Mte1);
  EXPECT_EQ(pipe_of(SetFlag{Pipe::M, Pipe::Fix}), Pipe::M);
  EXPECT_EQ(pipe_of(WaitFlag{Pipe::M, Pipe::Fix}), Pipe::Fix);
  EXPECT_EQ(core_of(Barrier{}), std::nullopt);
}

TEST(Footprint, OfAProductLeavesOutThePadding) {
  int64_t bytes[kMemoryCount] = {};
  const Mmad mmad{in(Memory::L0C), in(Memory::L0A), in(Memory::L0B), {}, F16, 19, 21, 35};
  for_each_access(mmad, Arch::C220, [&](const Access& access) {
    if (!access.is_filler)
      access.for_each_run([&](int64_t) { bytes[static_cast<int>(access.start.memory)] += access.bytes; });
  });
  EXPECT_EQ(bytes[static_cast<int>(Memory::L0A)], 19 * 35 * 2);
  EXPECT_EQ(bytes[static_cast<int>(Memory::L0B)], 35 * 21 * 2);
  EXPECT_EQ(bytes[static_cast<int>(Memory::L0C)], 19 * 21 * 4);
}

TEST(Tables, KnowEachGeneration) {
  EXPECT_TRUE(Cast::exists(Arch::C220, F32, F16, Rounding::NearestEven));
  EXPECT_FALSE(Cast::exists(Arch::C220, F32, F16, Rounding::Floor));
  EXPECT_FALSE(Cast::exists(Arch::C220, BF16, F16, Rounding::NearestEven));
  EXPECT_TRUE(Cast::exists(Arch::C310, BF16, F16, Rounding::Trunc));
  EXPECT_FALSE(Cast::exists(Arch::C310, BF16, F32, Rounding::Odd));
  EXPECT_TRUE(Compare::dtypes(CompareOp::Equal)[Arch::C220].contains(I32));
  EXPECT_FALSE(Compare::dtypes(CompareOp::Less)[Arch::C220].contains(I32));
  EXPECT_TRUE(has_event(CoreKind::Vector, Pipe::S, Pipe::Mte3));
  EXPECT_FALSE(has_event(CoreKind::Cube, Pipe::S, Pipe::Mte3));
  EXPECT_FALSE(has_event(CoreKind::Cube, Pipe::Mte3, Pipe::M));
}

}  // namespace
}  // namespace ascsim::isa
