// Every instruction, with fields drawn at random from its own description: its footprint against what it touches.

#include <algorithm>
#include <limits>
#include <random>
#include <set>

#include "isa/flow.h"
#include "isa/rules/all.h"
#include "machine/bench.h"

namespace ascsim::test {
namespace {

using namespace isa;

/// Each memory is watched from its start for this many bytes.
constexpr int64_t kWatched = Bench::kGmBytes;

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
    const bool is_small = chosen.memory == Memory::BT || chosen.memory == Memory::FB;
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
  void word(const char* /*name*/, const Rounding& rounding) { pick(const_cast<Rounding&>(rounding), 6); }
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
  }

 private:
  void choose_modes(auto& /*i*/) {}
  void choose_modes(CopyPad& i) { toss(i.has_pad_value, i.is_compact); }
  void choose_modes(CopyNd& i) { toss(i.pad_with_nearest), i.rank = 1 + static_cast<int>(below(3)); }
  void choose_modes(CopyNdToNz& i) { toss(i.src_is_column_major); }
  void choose_modes(Mmad& i) { toss(i.k_aligned_to_16, i.disable_gemv, i.hf32), i.bias = in(Memory::BT); }
  void choose_modes(Fixpipe& i) {
    pick(i.layout, 3), pick(i.scaling, 3), toss(i.relu), i.channel_split = below(4) == 0;
  }
  void choose_modes(Elementwise& i) {
    pick(i.op, std::size(kVectorOps));
    pick(i.scalar_side, 3);
    toss(i.rounds_shift, i.saturates);
    i.widens_sources = i.op == VectorOp::MulAddDst && below(2) == 0;
  }
  void choose_modes(Select& i) { toss(i.bits_repeat); }
  void choose_modes(ReduceAll& i) { toss(i.with_index); }
  void choose_modes(Reduce2d& i) { toss(i.rows_are_padded); }
  void choose_modes(CumSum& i) { toss(i.sklansky), pick(i.edge, 3); }
  void choose_modes(Softmax& i) { toss(i.has_statistics); }
  void choose_modes(SoftmaxStep& i) { toss(i.continues); }
  void choose_modes(LayerNorm& i) { toss(i.statistics_have_dtype); }
  void choose_modes(ScalarAtomic& i) { pick(i.op, 5); }
  void choose_modes(ReduceLanes& i) { pick(i.group, 3), pick(i.result, 4); }
  void choose_modes(TransposeBlocks& i) { toss(i.dst_high_half, i.src_high_half); }
  void choose_modes(Interleave& i) { toss(i.undo); }
  void choose_modes(SortRecords& i) { toss(i.is_full_sort); }
  void choose_modes(MergeRecords& i) { toss(i.stops_when_one_ends); }

  std::mt19937_64& random_;
  bool is_wild_;
  int64_t operands_ = 0;
};

template <size_t... Index>
Instruction draw(size_t index, Chooser chooser, std::index_sequence<Index...>) {
  Instruction instruction;
  ((Index == index ? chooser.choose(instruction.emplace<Index>()) : void()), ...);
  return instruction;
}

Instruction draw(size_t index, const Chooser& chooser) {
  return draw(index, chooser, std::make_index_sequence<std::variant_size_v<Instruction>>());
}

enum Mark : uint8_t { kRead = 1, kWritten = 2, kFiller = 4, kMaybeWritten = 8 };

/// One byte for each watched byte of each memory.
using Image = std::vector<uint8_t>;

constexpr uint64_t kEachByte = 0x0101010101010101;

uint64_t word_at(const Image& image, size_t at) {
  uint64_t word = 0;
  std::memcpy(&word, &image[at], 8);
  return word;
}

/// Nothing if the instruction leaves the watched bytes, or if it reads what it writes through another operand.
std::optional<Image> marks_of(const Instruction& instruction, Arch arch) {
  Image marks(kMemoryCount * kWatched);
  bool is_testable = true;
  for_each_access(instruction, arch, [&](const Access& access) {
    is_testable &= access.start.offset + access.extent().high <= kWatched;
    if (!is_testable) return;
    const int writes = access.is_filler ? kFiller : access.is_partial ? kMaybeWritten : kWritten;
    const int mark = access.role == Role::Read ? kRead : access.role == Role::Write ? writes : kRead | writes;
    access.for_each_run([&](int64_t offset) {
      for (uint8_t& byte : std::span(&marks[static_cast<int>(access.start.memory) * kWatched + offset], access.bytes)) {
        is_testable &= access.role == Role::Update || byte == 0 || (byte == kRead) == (mark == kRead);
        byte |= mark;
      }
    });
  });
  return is_testable ? std::optional(marks) : std::nullopt;
}

/// The memories after the instruction has run on `before`; nothing if it is refused.
std::optional<Image> run_on(const Bench& bench, const Instruction& instruction, const Image& before) {
  const auto memory = [&](int index) { return bench.at<uint8_t>(in(static_cast<Memory>(index))); };
  for (int index = 0; index < kMemoryCount; ++index) std::memcpy(memory(index), &before[index * kWatched], kWatched);
  if (!bench.fault_of(instruction).empty()) return std::nullopt;
  Image after(before.size());
  for (int index = 0; index < kMemoryCount; ++index) std::memcpy(&after[index * kWatched], memory(index), kWatched);
  return after;
}

/// The bytes of the results that the instruction's flows lead to from one byte of the image.
std::set<int64_t> reached_from(int64_t source, const Instruction& instruction, Arch arch, const Image& image) {
  using Space = Strand::Space;
  const uint8_t no_bits[32] = {};
  std::set<std::pair<Space, int64_t>> marked{{Space::Input, source}};
  const Contents contents{reinterpret_cast<const std::byte*>(&image[kWatched]), no_bits};
  for_each_flow(instruction, arch, contents, [&](const Flow& flow) {
    const auto [inner, middle, outer] = flow.counts;
    for (int64_t at = 0; at < inner * middle * outer; ++at) {
      const auto bytes = [&](const Strand& strand) {
        const auto& [a, b, c] = strand.strides;
        const int64_t bit = 8 * kWatched * static_cast<int>(strand.memory) + strand.bit +
                            strand.bits * (at % inner * a + at / inner % middle * b + at / inner / middle * c);
        return std::pair(bit / 8, (bit + strand.bits - 1) / 8);
      };
      const auto [first, last] = bytes(flow.from);
      if (marked.lower_bound({flow.from.space, first}) == marked.upper_bound({flow.from.space, last})) continue;
      for (auto [byte, end] = bytes(flow.to); byte <= end; ++byte) marked.emplace(flow.to.space, byte);
    }
  });
  std::set<int64_t> reached;
  for (const auto& [space, byte] : marked) {
    if (space == Space::Output) reached.insert(byte);
    if (space == Space::Offsets) return {-1};
  }
  return reached;
}

/// Changes one byte that it reads: every result that changes with it must be one that its flows lead to.
void check_flows(const Bench& bench, const Instruction& instruction, const Image& marks, const Image& first,
                 const Image& one) {
  std::vector<int64_t> reads;
  bool is_local = pipe_of(instruction) != Pipe::S;
  for_each_access(instruction, bench.arch(), [&](const Access& access) {
    is_local &= access.start.memory != Memory::GM;
    if (access.role != Role::Read) return;
    const int64_t start = static_cast<int>(access.start.memory) * kWatched;
    access.for_each_run(
        [&](int64_t offset) { reads.push_back(start + offset + (reads.size() * 7 + 1) % access.bytes); });
  });
  if (!is_local || reads.empty()) return;
  const int64_t source = reads[std::hash<std::string>()(to_string(instruction)) % reads.size()];
  if (marks[source] != kRead) return;
  const std::set<int64_t> reached = reached_from(source, instruction, bench.arch(), first);
  Image second = first;
  second[source] ^= 0x15;
  const std::optional<Image> two = run_on(bench, instruction, second);
  // An offset leads anywhere, and the indices of a sort are not followed.
  if (!two || reached.contains(-1) || (reached.empty() && std::holds_alternative<SortRecords>(instruction))) return;
  for (auto at = one.begin(); (at = std::mismatch(at, one.end(), two->begin() + (at - one.begin())).first) != one.end();
       ++at) {
    const int64_t byte = at - one.begin();
    if ((marks[byte] & ~kRead) != kWritten || reached.contains(byte)) continue;
    ADD_FAILURE() << to_string(instruction) << " has no flow from " << source % kWatched << " to " << byte % kWatched;
    break;
  }
}

/// Runs it twice, on memories that agree only in the bytes that it claims to read. So a result that differs has read
/// something else or was not written, and a byte that changes was written.
bool check_footprint(const Bench& bench, const Instruction& instruction, Image first) {
  const std::optional<Image> marks = marks_of(instruction, bench.arch());
  if (!marks) return false;
  Image second = first;
  for (size_t at = 0; at < first.size(); at += 8) {
    const uint64_t unread = ~word_at(*marks, at) & kRead * kEachByte;
    const uint64_t word = word_at(first, at) ^ unread * 0x55;
    std::memcpy(&second[at], &word, 8);
  }
  const std::optional<Image> one = run_on(bench, instruction, first);
  const std::optional<Image> two = run_on(bench, instruction, second);
  EXPECT_EQ(one.has_value(), two.has_value()) << to_string(instruction);
  if (!one || !two) return false;
  check_flows(bench, instruction, *marks, first, *one);
  for (size_t at = 0; at < first.size(); ++at) {
    while (at % 8 == 0 && at + 8 < first.size() && word_at(*marks, at) == 0 && word_at(*one, at) == word_at(first, at))
      at += 8;
    const uint8_t mark = (*marks)[at];
    const bool is_right = mark <= kRead ? (*one)[at] == first[at] && (*two)[at] == second[at]
                                        : (mark & ~kRead) != kWritten || (*one)[at] == (*two)[at];
    if (is_right) continue;
    ADD_FAILURE() << to_string(instruction) << " on " << generation(bench.arch()).name << " is wrong about "
                  << static_cast<Memory>(at / kWatched) << '+' << at % kWatched << ", marked " << int{mark};
    break;
  }
  return true;
}

TEST(Footprint, IsWhatExecutionReadsAndWrites) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  Image noise(kMemoryCount * kWatched);
  std::ranges::generate(noise, [&] { return random() % 0x7b; });  // No byte makes an infinity or a NaN.
  std::vector<int> checked(std::variant_size_v<Instruction>);
  for (const Arch arch : {Arch::C220, Arch::C310}) {
    Bench::run(arch, [&](Bench& bench) {
      for (size_t index = 0; index < checked.size(); ++index) {
        for (int attempt = 0, done = 0; attempt < 3000 && done < 30; ++attempt) {
          const Instruction instruction = draw(index, Chooser(arch, random, false));
          // Offsets that are data must point somewhere.
          const Address* offsets = std::visit(
              [](const auto& i) -> const Address* {
                if constexpr (requires { i.offsets; }) return &i.offsets;
                return nullptr;
              },
              instruction);
          if (offsets != nullptr) std::memset(bench.at<char>(*offsets), 0, 8192);
          if (!bench.fault_of(instruction).empty()) continue;
          Image before = noise;
          if (offsets != nullptr) std::memset(&before[kWatched + offsets->offset], 0, 8192);
          if (check_footprint(bench, instruction, std::move(before))) ++done, ++checked[index];
        }
      }
    });
  }
  for (size_t index = 0; index < checked.size(); ++index) {
    const Instruction instruction = draw(index, Chooser(Arch::C220, random, false));
    // These two cannot run again and again on their own.
    if (std::holds_alternative<CrossCoreWait>(instruction) || std::holds_alternative<MutexOp>(instruction)) continue;
    EXPECT_GE(checked[index], 10) << to_string(instruction);
  }
}

TEST(Footprint, NoFieldValueEscapesTheMemories) {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed): failures must repeat.
  for (const Arch arch : {Arch::C220, Arch::C310}) {
    Bench::run(arch, [&](Bench& bench) {
      for (int attempt = 0; attempt < 40000; ++attempt) {
        const Instruction instruction = draw(attempt % std::variant_size_v<Instruction>, Chooser(arch, random, true));
        if (!bench.fault_of(instruction).empty() || pipe_of(instruction) == Pipe::S) continue;
        for_each_access(instruction, arch, [&](const Access& access) {
          const Memory memory = access.start.memory;
          ASSERT_GT(access.bytes, 0) << to_string(instruction);
          ASSERT_GE(access.start.offset + access.extent().low, 0) << to_string(instruction);
          ASSERT_LE(access.start.offset + access.extent().high,
                    memory == Memory::GM ? Bench::kGmBytes : chip_of(arch).capacity(memory))
              << to_string(instruction);
        });
      }
    });
  }
}

}  // namespace
}  // namespace ascsim::test
