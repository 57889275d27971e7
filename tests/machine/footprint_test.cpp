// Every instruction, with fields drawn at random from its own description: its footprint against what it touches.

#include <algorithm>
#include <set>

#include "isa/instruction.h"
#include "machine/chooser.h"

namespace ascsim::test {
namespace {

/// Each memory is watched from its start for this many bytes.
constexpr int64_t kWatched = Bench::kGmBytes;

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
  const auto bytes = [&](int index) {
    return index == 0 ? kWatched : std::min(kWatched, generation(bench.arch()).capacity[index]);
  };
  for (int at = 0; at < kMemoryCount; ++at) std::memcpy(memory(at), &before[at * kWatched], bytes(at));
  if (!bench.fault_of(instruction).empty()) return std::nullopt;
  Image after = before;
  for (int at = 0; at < kMemoryCount; ++at) std::memcpy(&after[at * kWatched], memory(at), bytes(at));
  return after;
}

/// The bytes of the results that the instruction's flows lead to from one byte of the image.
std::set<int64_t> reached_from(int64_t source, const Instruction& instruction, Arch arch, const Image& image) {
  using Space = StridedView::Space;
  const uint8_t no_bits[32] = {};
  std::set<std::pair<Space, int64_t>> marked{{Space::Input, source}};
  const Contents contents{reinterpret_cast<const std::byte*>(&image[kWatched]), no_bits};
  for_each_flow(instruction, arch, contents, [&](const Flow& flow) {
    const int64_t inner = flow.counts[0];
    const int64_t middle = flow.counts[1];
    const int64_t outer = flow.counts[2];
    for (int64_t at = 0; at < inner * middle * outer; ++at) {
      const auto bytes = [&](const StridedView& strand) {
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
  if (!two || reached.contains(-1) || (reached.empty() && instruction.is<SortRecords>())) return;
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
  std::vector<int> checked(Instruction::kCount);
  for (const Arch arch : {Arch::C220, Arch::C310}) {
    Bench::run(arch, [&](Bench& bench) {
      for (size_t index = 0; index < checked.size(); ++index) {
        for (int attempt = 0, done = 0; attempt < 3000 && done < 30; ++attempt) {
          const Instruction instruction = draw(index, Chooser(arch, random, false));
          // Offsets that are data must point somewhere.
          const Address* offsets = offsets_of(instruction);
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
    if (instruction.is<CrossCoreWait>() || instruction.is<MutexOp>()) continue;
    EXPECT_GE(checked[index], 10) << to_string(instruction);
  }
}

}  // namespace
}  // namespace ascsim::test
