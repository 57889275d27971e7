#include "timing/banks.h"

#include <algorithm>
#include <numeric>

#include "isa/operand.h"

namespace ascsim::timing {
namespace {

/// Neighbouring blocks are read through different ports, and the pattern starts again after this many.
constexpr int64_t kPorts = 16;

/// Adds a repeat's blocks to the queue of each port. Returns the ports that it used, one bit each.
unsigned enqueue(const BlockPattern& operand, int64_t repeat, int64_t ports, uint8_t (&queues)[kPorts]) {
  unsigned used = 0;
  const int64_t first = operand.start + repeat * operand.repeat_stride;
  for (int64_t block = 0; block < (operand.block_stride == 0 ? 1 : operand.blocks); ++block) {
    const int64_t port = (first + block * operand.block_stride) & (ports - 1);
    ++queues[port];
    used |= 1U << port;
  }
  return used;
}

bool same_blocks(const BlockPattern& a, const BlockPattern& b) {
  return a.start == b.start && a.block_stride == b.block_stride && a.repeat_stride == b.repeat_stride;
}

}  // namespace

BankCycles bank_cycles(const BlockPattern& dst, std::span<const BlockPattern> sources, int64_t repeats,
                       const Timing& timing) {
  const auto bank_blocks = static_cast<int64_t>(timing.ub_bank_bytes) / isa::kBlockBytes;
  const bool in_step = std::ranges::all_of(
      sources, [&](const BlockPattern& source) { return (source.repeat_stride - dst.repeat_stride) % kPorts == 0; });
  int64_t period = in_step ? 1 : std::min(repeats, kPorts);
  int64_t step = std::gcd(kPorts, dst.repeat_stride);
  for (const BlockPattern& source : sources) step = std::gcd(step, source.repeat_stride);
  if (period % (kPorts / step) == 0) period = std::min(period, kPorts / step);
  if (sources.size() == 2 && same_blocks(sources[0], sources[1])) sources = sources.first(1);

  BankCycles sum;
  for (int64_t repeat = 0; repeat < period; ++repeat) {
    uint8_t reads[kPorts] = {}, writes[kPorts] = {};
    const unsigned written = enqueue(dst, repeat, static_cast<int64_t>(timing.ub_write_groups), writes);
    bool shares_a_bank = false;
    for (const BlockPattern& source : sources) {
      const unsigned read = enqueue(source, repeat, kPorts, reads);
      // A write to exactly the banks that were read follows the reads at no cost.
      const bool overlaps_in_part = (read & written) != 0 && (read & ~written) != 0 && (written & ~read) != 0;
      shares_a_bank |= overlaps_in_part && source.start / bank_blocks == dst.start / bank_blocks;
    }
    const int longest = std::max({std::ranges::max(reads), std::ranges::max(writes), uint8_t{1}});
    sum.cycles += longest;
    sum.write_conflicts += shares_a_bank && longest == 1 ? 1 : 0;
  }
  return {sum.cycles / period, sum.write_conflicts / period};
}

}  // namespace ascsim::timing
