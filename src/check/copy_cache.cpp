#include "check/copy_cache.h"

#include "base/text.h"

namespace ascsim::check {

void CopyCache::read(const OperandAccess& operand) {
  constexpr int64_t kCacheBytes = 32 << 10;
  constexpr size_t kMostReads = 64;
  const LaunchContext& context = state_.context;
  for (const Record& earlier : cached_) {
    if (context.area_of(earlier.buffer) != operand.place) continue;
    const std::optional<ByteRange> bytes = shared_bytes(earlier.footprint, operand.footprint);
    if (!bytes || context.still_holds(earlier)) continue;
    state_.findings.report({"suspect-call", state_.where, earlier.where, Severity::Warning}, [&] {
      return Message{cat(state_.call, " reads ", state_.name(operand, *bytes),
                         " through a cache that on the chip may hold older values", state_.core.place()),
                     "call NdDmaDci() before the copy",
                     {{earlier.where, "this copy read them before they changed"}}};
    });
  }
  std::erase_if(cached_, [&](const Record& earlier) {
    return context.area_of(earlier.buffer) == operand.place && earlier.footprint == operand.footprint;
  });
  const auto size = [](const ByteSet& footprint) { return footprint.runs() * footprint.bytes; };
  if (state_.leaves_buffer || size(operand.footprint) > kCacheBytes) return drop();
  state_.describe(operand, cached_.emplace_back());
  cached_.back().written = context.digest_in_gm(cached_.back());
  int64_t total = 0;
  for (const Record& each : cached_) total += size(each.footprint);
  for (; total > kCacheBytes || cached_.size() > kMostReads; cached_.pop_front()) total -= size(cached_[0].footprint);
}

}  // namespace ascsim::check
