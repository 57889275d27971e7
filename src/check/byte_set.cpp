#include "check/byte_set.h"

#include <algorithm>
#include <span>

#include "base/integer.h"

namespace ascsim::check {
namespace {

using isa::Axis;

int64_t extent(const ByteSet& set, int rank) {
  int64_t bytes = set.bytes;
  for (int level = 0; level < rank; ++level) bytes += (set.axes[level].count - 1) * set.axes[level].stride;
  return bytes;
}

/// Repeats the set along one more axis, if the result has the normal form.
bool repeat(ByteSet& set, Axis axis) {
  Axis* const outer = set.rank > 0 ? &set.axes[set.rank - 1] : nullptr;
  const int64_t reach = (axis.count - 1) * axis.stride;
  if (outer == nullptr && axis.stride <= set.bytes) {
    set.bytes += reach;
  } else if (outer != nullptr && axis.stride % outer->stride == 0 && axis.stride <= outer->count * outer->stride) {
    outer->count += reach / outer->stride;
  } else if (set.rank < ByteSet::kMaxRank && axis.stride >= set.hull.high - set.hull.low) {
    set.axes[set.rank++] = axis;
  } else {
    return false;
  }
  set.hull.high += reach;
  return true;
}

void spread(ByteSet set, std::span<const Axis> axes, FunctionRef<void(const ByteSet&)> visit) {
  while (!axes.empty() && repeat(set, axes[0])) axes = axes.subspan(1);
  if (axes.empty()) return visit(set);
  for (int64_t i = 0; i < axes[0].count; ++i) {
    spread(set, axes.subspan(1), visit);
    set.hull = {set.hull.low + axes[0].stride, set.hull.high + axes[0].stride};
  }
}

/// A set without its axes from `rank` on, starting at `low`.
struct Part {
  const ByteSet& whole;
  int rank;
  int64_t low;

  ByteRange hull() const { return {low, low + extent(whole, rank)}; }
  Axis outer() const { return rank > 0 ? whole.axes[rank - 1] : Axis{}; }
  Part step(int64_t index) const { return {whole, rank - 1, low + index * outer().stride}; }
};

std::optional<ByteRange> shared(const Part& a, const Part& b) {
  const ByteRange mine = a.hull(), theirs = b.hull();
  if (!mine.overlaps(theirs)) return std::nullopt;
  if (a.rank == 0 && b.rank == 0) return ByteRange{std::max(mine.low, theirs.low), std::min(mine.high, theirs.high)};
  if (a.outer().stride < b.outer().stride) return shared(b, a);
  const Axis axis = a.outer();
  const int64_t before = theirs.low - a.low - extent(a.whole, a.rank - 1);
  const int64_t first = before < 0 ? 0 : before / axis.stride + 1;
  int64_t end = std::min(axis.count, ceil_div(theirs.high - a.low, axis.stride));
  // With equal strides, as two tiles of a matrix have, the overlap repeats, so three steps show every case.
  if (axis.stride == b.outer().stride) end = std::min(end, first + 3);
  for (int64_t index = first; index < end; ++index) {
    if (const std::optional<ByteRange> found = shared(a.step(index), b)) return found;
  }
  return std::nullopt;
}

}  // namespace

ByteRange ByteSet::run(int64_t index) const {
  int64_t low = hull.low;
  for (int level = 0; level < rank; ++level) {
    low += index % axes[level].count * axes[level].stride;
    index /= axes[level].count;
  }
  return {low, low + bytes};
}

bool ByteSet::append(const ByteSet& next) {
  const int64_t step = next.hull.low - hull.low;
  if (step <= 0) return false;
  const auto agree_below = [&](int level) { return has_axes_of(next, level); };
  if (rank == next.rank && step == bytes && agree_below(rank) && (rank == 0 || bytes + next.bytes < axes[0].stride)) {
    ByteSet wider = of({hull.low, hull.low + bytes + next.bytes});
    for (int level = 0; level < rank; ++level) {
      if (!repeat(wider, axes[level])) return false;
    }
    *this = wider;
    return true;
  }
  if (bytes != next.bytes || next.hull.low < hull.high) return false;
  if (rank > 0 && step == axes[rank - 1].count * axes[rank - 1].stride && agree_below(rank - 1) &&
      (next.rank == rank - 1 || (next.rank == rank && next.axes[rank - 1].stride == axes[rank - 1].stride))) {
    axes[rank - 1].count += next.axes[rank - 1].count;
    hull.high = next.hull.high;
    return true;
  }
  return rank == next.rank && agree_below(rank) && repeat(*this, {2, step});
}

bool ByteSet::has_axes_of(const ByteSet& other, int count) const {
  return std::equal(axes.begin(), axes.begin() + count, other.axes.begin(),
                    [](Axis a, Axis b) { return a.count == b.count && a.stride == b.stride; });
}

void for_each_byte_set(const isa::Access& access, int64_t shift, FunctionRef<void(const ByteSet&)> visit) {
  int64_t low = access.start.offset + shift;
  std::array<Axis, 5> axes;
  size_t rank = 0;
  for (Axis axis : access.axes) {
    if (axis.count < 1) return;
    if (axis.count == 1 || axis.stride == 0) continue;
    if (axis.stride < 0) low += (axis.count - 1) * axis.stride;
    axis.stride = std::abs(axis.stride);
    size_t at = rank++;
    for (; at > 0 && axes[at - 1].stride > axis.stride; --at) axes[at] = axes[at - 1];
    axes[at] = axis;
  }
  if (access.bytes > 0) spread(ByteSet::of({low, low + access.bytes}), std::span(axes).first(rank), visit);
}

std::optional<ByteRange> shared_bytes(const ByteSet& a, const ByteSet& b) {
  if (!a.hull.overlaps(b.hull)) return std::nullopt;
  return shared({a, a.rank, a.hull.low}, {b, b.rank, b.hull.low});
}

}  // namespace ascsim::check
