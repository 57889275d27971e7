#include "check/byte_set.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "check/history.h"

namespace ascsim::check {
namespace {

using Bytes = std::set<int64_t>;

Bytes bytes_of(const ByteSet& set) {
  Bytes bytes;
  int64_t index = 0;
  set.for_each_run([&](ByteRange run) {
    EXPECT_EQ(run, set.run(index++));
    EXPECT_TRUE(bytes.empty() || *bytes.rbegin() < run.low);
    for (int64_t at = run.low; at < run.high; ++at) bytes.insert(at);
  });
  EXPECT_EQ(set.hull, (ByteRange{*bytes.begin(), *bytes.rbegin() + 1}));
  return bytes;
}

class ByteSets : public testing::Test {
 protected:
  int64_t any(int64_t lowest, int64_t highest) { return std::uniform_int_distribution(lowest, highest)(random_); }

  isa::Access any_access() {
    isa::Access access{isa::Role::Read, {.offset = any(1000, 1060)}, any(1, 4)};
    for (int64_t level = any(0, 4); level > 0; --level) access.axes[level] = {any(1, 4), any(-6, 12) * any(1, 4)};
    return access;
  }

  ByteSet any_region() {
    ByteSet last;
    for_each_byte_set(any_access(), 0, [&](const ByteSet& set) { last = set; });
    return last;
  }

 private:
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(ByteSets, HoldExactlyTheBytesOfAnAccess) {
  for (int trial = 0; trial < 5000; ++trial) {
    const isa::Access access = any_access();
    Bytes expected, found;
    access.for_each_run([&](int64_t start) {
      for (int64_t at = 0; at < access.bytes; ++at) expected.insert(start + at + 7);
    });
    for_each_byte_set(access, 7, [&](const ByteSet& set) { found.merge(bytes_of(set)); });
    ASSERT_EQ(found, expected);
  }
}

TEST_F(ByteSets, OverlapOnlyWhereTheyShareBytes) {
  for (int trial = 0; trial < 30000; ++trial) {
    const ByteSet a = any_region(), b = any_region();
    const Bytes mine = bytes_of(a), theirs = bytes_of(b);
    const std::optional<ByteRange> shared = shared_bytes(a, b);
    ASSERT_EQ(shared.has_value(), std::ranges::any_of(mine, [&](int64_t at) { return theirs.contains(at); }));
    const ByteRange run = shared.value_or(ByteRange());
    for (int64_t at = run.low; at < run.high; ++at) ASSERT_TRUE(mine.contains(at) && theirs.contains(at));
  }
}

TEST_F(ByteSets, GrowByExactlyWhatIsAppended) {
  int joined = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    ByteSet all = any_region(), next = all;
    Bytes expected = bytes_of(all);
    const int64_t step = any(1, 40);
    for (int pass = 0; pass < 4; ++pass) {
      next.hull = {next.hull.low + step, next.hull.high + step};
      if (any(0, 5) == 0) next = any_region();
      if (all.append(next)) ++joined, expected.merge(bytes_of(next));
      ASSERT_EQ(bytes_of(all), expected);
    }
  }
  EXPECT_GT(joined, 5000);
}

TEST_F(ByteSets, AreFoundInALongLog) {
  Log log;
  std::vector<Record> all;
  for (Time now = 1; now < 3000; ++now) {
    const int64_t low = any(0, 3) == 0 ? any(0, 50) * 8 : now * 8;
    all.push_back({.footprint = ByteSet::of({low, low + 4}), .time = now});
    if (!log.refresh(all.back())) log.add(all.back(), now);
    if (log.needs_compaction()) log.compact([] { return std::vector<Time>(); });
    const int64_t sought = any(0, now * 8);
    const ByteSet probe = ByteSet::of({sought, sought + any(1, 12)});
    const Time after = any(0, now);
    const auto newest = std::find_if(all.rbegin(), all.rend(), [&](const Record& record) {
      return record.time > after && record.footprint.hull.overlaps(probe.hull);
    });
    const Record* found = log.newest(probe, after, [](const Record&) { return true; });
    ASSERT_EQ(found != nullptr ? found->time : 0, newest != all.rend() ? newest->time : 0);
  }
}

TEST(Log, StaysShortInALoop) {
  Log log;
  for (Time now = 1; now < 10000; ++now) {
    const Record record{.footprint = ByteSet::of({now % 3 * 64, now % 3 * 64 + 8}), .time = now};
    if (!log.refresh(record)) log.add(record, now);
  }
  EXPECT_EQ(log.take().size(), 3);
}

TEST(Log, MergesOldTilesButNotAcrossACut) {
  Log log;
  for (Time now = 1; now < 10000; ++now) {
    if (log.needs_compaction()) log.compact([] { return std::vector<Time>{5000}; });
    log.add({.footprint = ByteSet::of({now * 64, now * 64 + 8}), .time = now}, now);
  }
  const auto is_pending = [&](int64_t byte) {
    return log.newest(ByteSet::of({byte, byte + 1}), 5000, [](const Record&) { return true; }) != nullptr;
  };
  EXPECT_FALSE(is_pending(int64_t{5000} * 64));
  EXPECT_TRUE(is_pending(int64_t{5001} * 64));
  EXPECT_FALSE(is_pending(int64_t{5001} * 64 + 8));
  EXPECT_LE(log.take().size(), 128);
}

TEST(Digest, AddsUpOverAnyCutAndSeesTwoSignsFlip) {
  float values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  const auto* data = reinterpret_cast<const std::byte*>(values);
  constexpr int64_t kLow = 4084, kHigh = kLow + sizeof(values);  // Across the end of a page.
  const Digest whole = digest_of(data, {kLow, kHigh});
  for (int64_t cut = kLow + 1; cut < kHigh; ++cut) {
    EXPECT_TRUE(digest_of(data, {kLow, cut}) + digest_of(data + cut - kLow, {cut, kHigh}) == whole);
  }
  values[0] = -values[0];
  values[2] = -values[2];
  EXPECT_FALSE(digest_of(data, {kLow, kHigh}) == whole);
}

}  // namespace
}  // namespace ascsim::check
