#include <random>

#include "machine/bench.h"

namespace ascsim::test {
namespace {

using namespace isa;

constexpr Memory kMemories[] = {Memory::L1, Memory::L0A, Memory::L0B, Memory::L0C};
constexpr int64_t kBytes = 1 << 16;

/// Products as kernels issue them, on a few buffers that overlap, with other uses of those buffers in between.
class ProgramMaker {
 public:
  ProgramMaker(Arch arch, unsigned seed) : arch_(arch), random_(seed) {}

  std::vector<Instruction> make() {
    std::vector<Instruction>& program = program_;
    for (int round = 0; round < 12; ++round) {
      const Dtype dtype = any({Dtype::F16, Dtype::BF16, Dtype::F32, Dtype::I8});
      const int64_t m = any({32, 64}), n = any({32, 64}), k = any({32, 64});
      const Address a = buffer(Memory::L0A), b = buffer(Memory::L0B);
      const bool can_turn = dtype != Dtype::I8 || arch_ == Arch::C310;
      program.push_back(load(a, dtype, m, k, can_turn && chance(4)));
      if (can_turn) program.push_back(load(b, chance(8) ? Dtype::F16 : dtype, n, k, arch_ == Arch::C220 || chance(2)));
      while (chance(3)) program.push_back(disturbance());
      do {
        const auto clip = [&](int64_t side) { return side - (chance(4) ? any({1, 5, 16, side - 1}) : 0); };
        program.emplace_back(Mmad{.c = in(Memory::L0C, any({0, 16384, 32768})),
                                  .a = chance(8) ? buffer(Memory::L0A) : a,
                                  .b = chance(8) ? buffer(Memory::L0B) : b,
                                  .dtype = dtype,
                                  .m = clip(m),
                                  .n = clip(n),
                                  .k = clip(k)});
      } while (chance(3));
    }
    return program;
  }

 private:
  template <class T = int64_t>
  T any(std::initializer_list<std::type_identity_t<T>> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  Dtype any(std::initializer_list<Dtype> choices) { return any<Dtype>(choices); }
  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  Address buffer(Memory memory) {
    return in(memory, 1024 * static_cast<int64_t>(random_() % 12 * (chance(2) ? 1 : 2)));
  }

  /// Leaves `rows` x `k` in L0.
  Instruction load(const Address& dst, Dtype dtype, int64_t rows, int64_t k, bool turns) {
    const int64_t height = turns ? k : rows, width = turns ? rows : k;
    const Address whole = buffer(Memory::L1), src = whole + any({0, 0, 0, 32, 512});
    const int64_t rows_in_l1 = height + any({0, 16, 64, 64});
    if (chance(2)) {
      program_.emplace_back(CopyNdToNz{.dst = whole,
                                       .src = gm(any({0, 4, 8192})),
                                       .dtype = dtype,
                                       .rows = rows_in_l1,
                                       .columns = any({128, 256}) / byte_width(dtype),
                                       .src_pitch = 272 / byte_width(dtype),
                                       .dst_group_blocks = rows_in_l1});
    }
    if (arch_ == Arch::C220) {
      return Load3d{.dst = dst,
                    .src = src,
                    .dtype = dtype,
                    .width = rows_in_l1 + any({0, 0, 0, 16, -8}),
                    .channels = width,
                    .m_extent = height,
                    .k_extent = width,
                    .transpose = turns};
    }
    return Load2dV2{.dst = dst,
                    .src = src,
                    .dtype = dtype,
                    .m_step = height / 16,
                    .k_step = width / block_elements(dtype),
                    .src_stride = rows_in_l1 / 16 + any({0, 0, 1}),
                    .dst_stride = rows / 16 + any({0, 0, 0, 1, -1}),
                    .transpose = turns};
  }

  Instruction disturbance() {
    switch (random_() % 5) {
      case 4:
        return Copy{.dst = gm(any({0, 16384, 57344})), .src = ub(), .dtype = Dtype::F16, .burst_blocks = 200};
      case 0:
        return Fill{.dst = buffer(Memory::L1), .dtype = Dtype::F16, .units = 40, .value = 0x3c00};
      case 1:
        return Copy{.dst = buffer(Memory::L1), .src = gm(), .dtype = Dtype::F16, .burst_blocks = 100};
      case 2:
        return CopyNdToNz{.dst = buffer(Memory::L1),
                          .src = gm(),
                          .dtype = Dtype::F16,
                          .rows = 16,
                          .columns = 64,
                          .src_pitch = 64,
                          .dst_group_blocks = 64};
      default:
        return Load2d{.dst = buffer(chance(2) ? Memory::L0A : Memory::L0B),
                      .src = buffer(Memory::L1),
                      .dtype = Dtype::F16,
                      .repeats = 3,
                      .src_stride = 1};
    }
  }

  Arch arch_;
  std::mt19937 random_;
  std::vector<Instruction> program_;
};

/// L0C after each instruction, and last all the memories.
std::vector<size_t> digests(Arch arch, const std::vector<Instruction>& program, bool holds) {
  std::vector<size_t> seen;
  Bench::run(arch, [&](const Bench& bench) {
    const auto look_at = [&](Memory memory) {
      seen.push_back(std::hash<std::string_view>()({bench.at<char>(in(memory), kBytes), kBytes}));
    };
    // Bytes below 0x40 make no NaN in any dtype.
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): both runs start alike.
    for (const Memory memory : {Memory::GM, Memory::UB, Memory::L1, Memory::L0A, Memory::L0B, Memory::L0C}) {
      std::generate_n(bench.at<uint32_t>(in(memory)), kBytes / 4, [&] { return (random() & 0x0f0f0f0f) | 0x30303030; });
    }
    for (const Instruction& instruction : program) {
      holds ? bench.issue_unseen(instruction) : bench.issue(instruction);
      if (instruction.is<Mmad>()) look_at(Memory::L0C);
    }
    for (const Memory memory : kMemories) look_at(memory);
  });
  return seen;
}

TEST(HeldLoads, GiveTheSameBytesAsImmediateLoads) {
  for (const Arch arch : {Arch::C220, Arch::C310}) {
    for (unsigned seed = 0; seed < 100; ++seed) {
      const std::vector<Instruction> program = ProgramMaker(arch, seed).make();
      ASSERT_EQ(digests(arch, program, true), digests(arch, program, false)) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace ascsim::test
