#include "check/stream_races.h"

#include <algorithm>

#include "base/text.h"
#include "device/allocator.h"

namespace ascsim::check {
namespace {

/// A stream that is never waited for keeps only its latest accesses to each allocation.
constexpr size_t kMostPendingAccesses = 256, kMostPendingTouches = size_t{1} << 14;

std::string stream_name(StreamId stream) {
  return stream == kNoStream ? "" : stream == kDefaultStream ? " on the default stream" : cat(" on stream ", stream);
}

}  // namespace

ByteSet bytes_of(const HostAccess& access) {
  ByteSet bytes;  // Its rows do not interleave, so they make one set.
  for_each_byte_set(isa::access(isa::Role::Read, {access.offset}, access.row_bytes, {access.rows, access.pitch}), 0,
                    [&](const ByteSet& all) { bytes = all; });
  return bytes;
}

std::vector<Finding> StreamRaces::add(const LaunchContext& context, const GmAccesses& accesses) {
  const Launch& launch = context.launch();
  if (launch.submission == nullptr) return {};
  const SourceLocation where{intern(launch.where.file), launch.where.line};
  std::map<AllocationId, Access> by_allocation;
  for (const auto& [area, records] : accesses) {
    // A launch on a stream has whole allocations as its buffers, so offsets in an area are those in its allocation.
    const GlobalBuffer& buffer = launch.buffers[area];
    if (buffer.allocation == 0) continue;
    Access& access = by_allocation[buffer.allocation];
    access = {.kernel = std::string(launch.kernel),
              .buffer = std::string(buffer.name),
              .call = {.submission = *launch.submission, .find_line = [where] { return where; }}};
    const char *file = nullptr, *kept_file = nullptr;
    for (const Record& record : records) {
      if (std::exchange(file, record.where.file) != record.where.file) kept_file = intern(file);
      access.touches.push_back({record.footprint, record.writes, record.atomic, {kept_file, record.where.line}});
    }
  }
  return add(std::move(by_allocation));
}

std::vector<Finding> StreamRaces::add(const HostAccess& access) {
  if (!access.is_exact) return {};
  const bool frees = access.kind == HostAccess::Kind::Free, writes = frees || access.kind == HostAccess::Kind::Write;
  std::map<AllocationId, Access> accesses;
  accesses[access.allocation.buffer().allocation] = {
      .call = access.call, .touches = {{bytes_of(access), writes}}, .frees = frees};
  return add(std::move(accesses));
}

std::vector<Finding> StreamRaces::add(std::map<AllocationId, Access> accesses) {
  std::vector<Race> races;
  std::unique_lock lock(mutex_);
  for (auto& [allocation, access] : accesses) {
    if (access.touches.empty()) continue;
    std::ranges::stable_sort(access.touches, {}, [](const Touch& touch) { return touch.bytes.hull.low; });
    access.hull = access.touches[0].bytes.hull;
    for (const Touch& touch : access.touches) {
      access.hull.high = std::max(access.hull.high, touch.bytes.hull.high);
      access.writes |= touch.writes;
    }
    const Submission& submission = access.call.submission;
    StreamClock raced;
    for (const auto& [stream, queue] : pending_[allocation]) {
      // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot use the views of libstdc++ 12.
      for (auto earlier = queue.accesses.rbegin(); earlier != queue.accesses.rend(); ++earlier) {
        const Ticket ticket = earlier->call.submission.ticket;
        if (stream == submission.ticket.stream || submission.after.covers(ticket)) break;
        std::optional<Race> race = compare(*earlier, access);
        if (!race) continue;
        races.push_back(std::move(*race));
        raced.numbers[stream] = ticket.number;
        break;
      }
    }
    // As if the host had waited, so that one missing wait is one finding.
    if (!raced.numbers.empty()) drop(raced);
    if (submission.ticket.stream == kNoStream) continue;
    Queue& queue = pending_[allocation][submission.ticket.stream];
    for (; queue.accesses.size() == kMostPendingAccesses || queue.touches > kMostPendingTouches;
         queue.accesses.pop_front()) {
      queue.touches -= queue.accesses.front().touches.size();
    }
    queue.touches += access.touches.size();
    access.call.find_script_line = nullptr;
    queue.accesses.push_back(std::move(access));
  }
  lock.unlock();  // Finding a line of Python takes the GIL.
  std::vector<Finding> findings(races.size());
  std::ranges::transform(races, findings.begin(), describe);
  return findings;
}

/// Sweeps over the two lists, and compares each touch with those of the other list that reach its first byte.
std::optional<StreamRaces::Race> StreamRaces::compare(const Access& earlier, const Access& later) {
  if (!(earlier.writes || later.writes) || !earlier.hull.overlaps(later.hull)) return std::nullopt;
  std::span<const Touch> rest[] = {earlier.touches, later.touches};
  std::vector<const Touch*> open[2];
  while (!rest[0].empty() || !rest[1].empty()) {
    const int side =
        rest[0].empty() || (!rest[1].empty() && rest[1][0].bytes.hull.low < rest[0][0].bytes.hull.low) ? 1 : 0;
    const Touch& touch = rest[side][0];
    rest[side] = rest[side].subspan(1);
    std::erase_if(open[1 - side], [&](const Touch* other) { return other->bytes.hull.high <= touch.bytes.hull.low; });
    for (const Touch* other : open[1 - side]) {
      if (!(touch.writes || other->writes) || (touch.atomic != isa::Atomic::None && touch.atomic == other->atomic))
        continue;
      const std::optional<ByteRange> bytes = shared_bytes(touch.bytes, other->bytes);
      if (!bytes) continue;
      Race race{earlier, later, *bytes};
      race.earlier.touches = {side == 0 ? touch : *other};
      race.later.touches = {side == 1 ? touch : *other};
      return race;
    }
    open[side].push_back(&touch);
  }
  return std::nullopt;
}

Finding StreamRaces::describe(const Race& race) {
  const Access &earlier = race.earlier, &later = race.later;
  const auto actor = [](const Access& access) {
    return (access.kernel.empty() ? std::string(access.call.name) : cat("kernel `", access.kernel, '`')) +
           stream_name(access.call.submission.ticket.stream);
  };
  const auto verb = [](const Access& access) { return access.touches[0].writes ? "writes" : "reads"; };
  const std::string& buffer = later.buffer.empty() ? earlier.buffer : later.buffer;
  Diagnostic diagnostic{
      later.call.line(), "stream-race",
      cat(actor(later), ' ', later.frees ? "frees" : verb(later), " bytes ", race.bytes.low, " to ",
          race.bytes.high - 1, " of ", buffer.empty() ? "a device allocation" : cat('`', buffer, '`'), ", which ",
          actor(earlier), " may still be ", earlier.touches[0].writes ? "writing" : "reading"),
      later.call.submission.ticket.stream == kNoStream
          ? cat("call aclrtSynchronizeStream first: ", later.call.name, " does not wait for any stream")
          : "record an event on the first stream and make the second wait for it, or synchronise the first stream"};
  if (const SourceLocation where = earlier.call.line(); where.line > 0)
    diagnostic.notes.push_back({where, "this work is not waited for"});
  for (const Access* access : {&earlier, &later}) {
    if (!access->kernel.empty())
      diagnostic.notes.push_back({access->touches[0].where, cat('`', access->kernel, "` ", verb(*access), " here")});
  }
  if (diagnostic.where.line == 0 && !diagnostic.notes.empty()) diagnostic.where = diagnostic.notes[0].where;
  return {std::move(diagnostic), later.kernel.empty() ? earlier.kernel : later.kernel};
}

void StreamRaces::drop(const StreamClock& done) {
  for (auto next = pending_.begin(); next != pending_.end();) {
    auto& queues = next->second;
    for (auto& [stream, queue] : queues) {
      for (; !queue.accesses.empty() && done.covers(queue.accesses.front().call.submission.ticket);
           queue.accesses.pop_front()) {
        queue.touches -= queue.accesses.front().touches.size();
      }
    }
    std::erase_if(queues, [](const auto& entry) { return entry.second.accesses.empty(); });
    next = queues.empty() ? pending_.erase(next) : std::next(next);
  }
}

void StreamRaces::forget(const StreamClock& done) {
  const std::scoped_lock lock(mutex_);
  drop(done);
}

void StreamRaces::forget(AllocationId allocation) {
  const std::scoped_lock lock(mutex_);
  pending_.erase(allocation);
}

}  // namespace ascsim::check
