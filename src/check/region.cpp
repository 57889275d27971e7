#include "check/region.h"

#include <algorithm>
#include <span>

#include "base/integer.h"

namespace ascsim::check {
namespace {

using isa::Axis;

int64_t extent(const Region& region, int rank) {
  int64_t bytes = region.bytes;
  for (int level = 0; level < rank; ++level) bytes += (region.axes[level].count - 1) * region.axes[level].stride;
  return bytes;
}

/// Repeats the region along one more axis, if the result has the normal form.
bool repeat(Region& region, Axis axis) {
  Axis* const outer = region.rank > 0 ? &region.axes[region.rank - 1] : nullptr;
  const int64_t reach = (axis.count - 1) * axis.stride;
  if (outer == nullptr && axis.stride <= region.bytes) {
    region.bytes += reach;
  } else if (outer != nullptr && axis.stride % outer->stride == 0 && axis.stride <= outer->count * outer->stride) {
    outer->count += reach / outer->stride;
  } else if (region.rank < Region::kMaxRank && axis.stride >= region.hull.high - region.hull.low) {
    region.axes[region.rank++] = axis;
  } else {
    return false;
  }
  region.hull.high += reach;
  return true;
}

void spread(Region region, std::span<const Axis> axes, FunctionRef<void(const Region&)> visit) {
  while (!axes.empty() && repeat(region, axes[0])) axes = axes.subspan(1);
  if (axes.empty()) return visit(region);
  for (int64_t i = 0; i < axes[0].count; ++i) {
    spread(region, axes.subspan(1), visit);
    region.hull = {region.hull.low + axes[0].stride, region.hull.high + axes[0].stride};
  }
}

/// A region without its axes from `rank` on, starting at `low`.
struct Part {
  const Region& whole;
  int rank;
  int64_t low;

  Span hull() const { return {low, low + extent(whole, rank)}; }
  Axis outer() const { return rank > 0 ? whole.axes[rank - 1] : Axis{}; }
  Part step(int64_t index) const { return {whole, rank - 1, low + index * outer().stride}; }
};

std::optional<Span> shared(const Part& a, const Part& b) {
  const Span mine = a.hull(), theirs = b.hull();
  if (!mine.meets(theirs)) return std::nullopt;
  if (a.rank == 0 && b.rank == 0) return Span{std::max(mine.low, theirs.low), std::min(mine.high, theirs.high)};
  if (a.outer().stride < b.outer().stride) return shared(b, a);
  const Axis axis = a.outer();
  const int64_t before = theirs.low - a.low - extent(a.whole, a.rank - 1);
  const int64_t first = before < 0 ? 0 : before / axis.stride + 1;
  int64_t end = std::min(axis.count, ceil_div(theirs.high - a.low, axis.stride));
  // With one pitch, as two tiles of a matrix have, every later step meets the other as one of these does.
  if (axis.stride == b.outer().stride) end = std::min(end, first + 3);
  for (int64_t index = first; index < end; ++index) {
    if (const std::optional<Span> found = shared(a.step(index), b)) return found;
  }
  return std::nullopt;
}

}  // namespace

Span Region::run(int64_t index) const {
  int64_t low = hull.low;
  for (int level = 0; level < rank; ++level) {
    low += index % axes[level].count * axes[level].stride;
    index /= axes[level].count;
  }
  return {low, low + bytes};
}

bool Region::append(const Region& next) {
  const int64_t step = next.hull.low - hull.low;
  if (step <= 0) return false;
  const auto agree_below = [&](int level) { return has_axes_of(next, level); };
  if (rank == next.rank && step == bytes && agree_below(rank) && (rank == 0 || bytes + next.bytes < axes[0].stride)) {
    Region wider = of({hull.low, hull.low + bytes + next.bytes});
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

bool Region::has_axes_of(const Region& other, int count) const {
  return std::equal(axes.begin(), axes.begin() + count, other.axes.begin(),
                    [](Axis a, Axis b) { return a.count == b.count && a.stride == b.stride; });
}

void for_each_region(const isa::Access& access, int64_t shift, FunctionRef<void(const Region&)> visit) {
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
  if (access.bytes > 0) spread(Region::of({low, low + access.bytes}), std::span(axes).first(rank), visit);
}

std::optional<Span> shared_bytes(const Region& a, const Region& b) {
  if (!a.hull.meets(b.hull)) return std::nullopt;
  return shared({a, a.rank, a.hull.low}, {b, b.rank, b.hull.low});
}

}  // namespace ascsim::check
