#include <random>

#include "machine/ai_core.h"
#include "machine/bench.h"

namespace ascsim::test {
namespace {

using namespace isa;

constexpr int64_t kTileBytes = 16384, kTileFloats = kTileBytes / 4;

Copy load_tile(const Address& dst, const Address& src) {
  return {.dst = dst, .src = src, .dtype = Dtype::F32, .burst_blocks = kTileBytes / kBlockBytes};
}

/// Loads, arithmetic and stores on a few tiles that overlap in every way, in UB and in GM.
class VectorProgramMaker {
 public:
  explicit VectorProgramMaker(unsigned seed) : random_(seed) {}

  Instruction next() {
    const int64_t count = any({8, 512, 2048, 4095, 4096, 4096, 4096});
    const Address place = tile(), result = chance(2) ? place : tile();
    switch (random_() % 12) {
      case 0:
        return Elementwise{.op = VectorOp::Min,
                           .dtype = Dtype::I32,
                           .dst = {result},
                           .src0 = {place},
                           .src1 = {tile()},
                           .lanes = {count}};
      case 1:
        return Elementwise{
            .op = chance(2) ? VectorOp::Add : VectorOp::MulAddDst,
            .dtype = Dtype::F32,
            .dst = operand(result),
            .src0 = operand(place),
            .src1 = operand(tile()),
            .lanes = {.form = Lanes::Form::Mask, .repeats = 16, .mask_low = any({-1, -1, 0xfff, 0xff0, 0xf0f})}};
      case 2:
        return Cast{.to = Dtype::F16, .from = Dtype::F32, .dst = {result}, .src = {place}, .lanes = {count}};
      case 3:
        return Cast{.to = Dtype::F32, .from = Dtype::F16, .dst = {result}, .src = {place}, .lanes = {count}};
      case 4:
        return ReduceAll{.op = ReduceOp::Max, .dtype = Dtype::F32, .dst = result, .src = place, .count = count};
      case 5:
        return Reduce2d{.op = ReduceOp::Min,
                        .dtype = Dtype::F32,
                        .dst = result,
                        .src = place,
                        .rows = 2,
                        .columns = 1024,
                        .last_axis = chance(2)};
      case 6:
        return Duplicate{.dtype = Dtype::I32, .dst = operand(place), .lanes = {count}, .value = 0x30303030};
      case 7:
        return Copy{.dst = in_gm(), .src = place, .dtype = Dtype::F32, .burst_blocks = any({1, 256, 512})};
      case 8:
        return chance(2) ? Instruction(ScalarLoad{Dtype::I32, place})
                         : ScalarStore{Dtype::I32, chance(2) ? place : in_gm(), 7};
      case 9:
        return CopyPad{.dst = place, .src = in_gm(), .dtype = Dtype::F32, .burst_bytes = kTileBytes - any({0, 4})};
      default:
        return load_tile(place, in_gm());
    }
  }

 private:
  int64_t any(std::initializer_list<int64_t> choices) { return choices.begin()[random_() % choices.size()]; }
  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  int64_t offset() { return kTileBytes * any({0, 1, 2}) + any({0, 0, 0, 0, 32, 8192}); }
  Address tile() { return ub(offset()); }
  Address in_gm() { return gm(offset() + any({0, 4})); }
  VectorOperand operand(const Address& start) {
    return chance(4) ? VectorOperand{start, any({0, 2}), 16} : VectorOperand{start};
  }

  std::mt19937 random_;
};

/// The values of the scalar loads, and then digests of GM and UB.
std::vector<size_t> outcome(unsigned seed, bool holds) {
  std::vector<size_t> seen;
  Bench::run(Arch::C220, [&](const Bench& bench) {
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): both runs start alike.
    for (const Memory memory : {Memory::GM, Memory::UB}) {
      std::generate_n(bench.at<uint32_t>(in(memory)), Bench::kGmBytes / 4,
                      [&] { return (random() & 0x0f0f0f0f) | 0x30303030; });
    }
    VectorProgramMaker maker(seed);
    for (int step = 0; step < 24; ++step)
      seen.push_back(holds ? bench.issue_unseen(maker.next()) : bench.issue(maker.next()));
    for (const Memory memory : {Memory::GM, Memory::UB}) {
      seen.push_back(std::hash<std::string_view>()({bench.at<char>(in(memory)), Bench::kGmBytes}));
    }
  });
  return seen;
}

TEST(HeldGmLoads, GiveTheSameBytesAsImmediateLoads) {
  for (unsigned seed = 0; seed < 400; ++seed) ASSERT_EQ(outcome(seed, true), outcome(seed, false)) << "seed " << seed;
}

/// Whether a tile keeps the values that it was loaded with, if GM changes after `action`.
bool keeps_old_values(FunctionRef<void(Core&)> action) {
  std::vector<float> x(kTileFloats, 1), flags(kTileFloats);
  const GlobalBuffer buffers[] = {{reinterpret_cast<std::byte*>(x.data()), kTileBytes, true, "x"},
                                  {reinterpret_cast<std::byte*>(flags.data()), kTileBytes, true, "flags"},
                                  {reinterpret_cast<std::byte*>(x.data()), kTileBytes, true, "x_again"}};
  float seen = 0;
  Device::instance().run_blocks({.kernel = "test", .chip = &chip_of(Arch::C310), .buffers = buffers},
                                [&](const Block& block) {
                                  Core& core = *block.vectors[0];
                                  core.issue(load_tile(ub(), gm()), {});
                                  action(core);
                                  x.back() = 2;  // As another block could, once it has heard from this one.
                                  std::memcpy(&seen, core.peek(ub(kTileBytes - 4)), 4);
                                });
  return seen == 1;
}

TEST(HeldGmLoads, RunBeforeAnotherBlockMayChangeTheirSource) {
  constexpr Address kFlag{.buffer = 1};
  const auto after = [](const auto& instruction) {
    return keeps_old_values([&](Core& core) { core.issue(instruction, {}); });
  };
  EXPECT_FALSE(after(Barrier{}));
  EXPECT_FALSE(after(load_tile(kFlag, ub(kTileBytes))));
  EXPECT_FALSE(after(Elementwise{
      .op = VectorOp::Abs, .dtype = Dtype::F32, .dst = {ub(kTileBytes)}, .src0 = {ub()}, .lanes = {kTileFloats}}));

  EXPECT_TRUE(after(load_tile({.buffer = 2}, ub(kTileBytes))));
  EXPECT_TRUE(after(ScalarStore{Dtype::I32, kFlag, 1}));
  EXPECT_TRUE(after(ScalarAtomic{.op = ScalarAtomic::Op::Add, .dtype = Dtype::I32, .dst = kFlag, .value = 1}));
  EXPECT_TRUE(after(Copy{.dst = kFlag, .src = ub(kTileBytes), .dtype = Dtype::I32, .burst_blocks = 1}));
  EXPECT_TRUE(after(CrossCoreSet{CrossCoreMode::AllOfKind, Pipe::Mte2, 0}));
  EXPECT_TRUE(keeps_old_values([&](Core& core) { core.raw_access(kFlag, 4, true, [] { return SourceLocation(); }); }));
}

}  // namespace
}  // namespace ascsim::test
