#include "ascsim/matmul/tiling_search.h"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "ascendc/host_api.h"
#include "base/text.h"
#include "matmul/buffering.h"
#include "platform/generations.h"

namespace ascsim {
namespace {

using ascendc::cube::BlockCounts, ascendc::cube::fractal_bytes, ascendc::cube::l0_copies, ascendc::cube::L1Use;
using ascendc::cube::mx_scale_bytes;
using Axis = TilingRequest::Axis;

/// More cores than any chip has. It bounds the search.
constexpr int64_t kMostPieces = 1024;

// A rough model of one core, in cycles. It only has to rank divisions of the same product.
constexpr double kStartCycles = 3000, kBytesPerCycle = 64, kCutLinePenalty = 1.15;
constexpr int64_t kLineBytes = 512;
/// Many kernels neither clip their last piece nor round up half of `usedCoreNum`. A division that they can take is
/// worth this much time.
constexpr double kRaggedPenalty = 1.25, kOddCountPenalty = 1.1;

/// The vendor's examples find their MX scales only if a small product stays in one piece.
constexpr int64_t kMxPieceMultiple = 128, kMxBaseKMultiple = 64;

struct Extents {
  int64_t m = 0, n = 0, k = 0;
};

/// The tiling of one core's piece.
struct CoreTiling {
  Extents single, base;
  L1Use l1;
  int64_t a_block = 0, b_block = 0, c_block = 0, l1_bytes = 0;
  std::string refusal;  ///< Why there is none.
};

class TilingSearch {
 public:
  explicit TilingSearch(const TilingRequest& request)
      : r_(request),
        c0_(256 / r_.a.bits),
        square_(std::max<int64_t>(c0_, 16)),
        unit_{r_.a.is_transposed ? square_ : 16, r_.b.is_transposed && r_.c.bits > 8 ? 16 : square_,
              r_.is_mx                                    ? kMxBaseKMultiple
              : r_.is_sparse                              ? 2 * c0_
              : !r_.a.is_transposed && r_.b.is_transposed ? c0_
                                                          : square_} {}

  CoreTiling best() const {
    CoreTiling found;
    found.refusal = "no division keeps to SetDim and SetSingleRange";
    double least = -1;
    // Among equals the first wins. The vendor's examples expect a split of M, or with a fixed base block one of N.
    const bool prefers_n = has_fixed_tile();
    const std::vector<int64_t> rows = singles(r_.m, unit_.m, true), columns = singles(r_.n, unit_.n, true);
    const int64_t most_pieces = std::max(r_.cores, forced_pieces());
    for (const int64_t k : singles(r_.k, unit_.k, r_.splits_k)) {
      for (const int64_t first : prefers_n ? columns : rows) {
        for (const int64_t second : prefers_n ? rows : columns) {
          const Extents single{prefers_n ? second : first, prefers_n ? first : second, k};
          if (pieces(single) > most_pieces) continue;
          const CoreTiling candidate = for_core(single);
          if (!candidate.refusal.empty()) {
            if (least < 0) found = candidate;
          } else if (const double time = cost(candidate); least < 0 || time < least) {
            found = candidate;
            least = time;
          }
        }
      }
    }
    return found;
  }

  int64_t pieces(Extents single) const {
    return std::min(ceil_div(r_.m.size, single.m) * ceil_div(r_.n.size, single.n), int64_t{INT32_MAX}) *
           ceil_div(r_.k.size, single.k);
  }

 private:
  bool has_fixed_tile() const { return r_.m.base > 0 && r_.n.base > 0; }

  /// `SetSingleShape` is taken as given, even if it makes more pieces than there are cores.
  int64_t forced_pieces() const {
    const auto given = [](const Axis& axis) { return axis.single > 0 ? axis.single : axis.size; };
    return pieces({given(r_.m), given(r_.n), given(r_.k)});
  }

  /// The sizes that a core's piece may have along an axis, in rising order.
  std::vector<int64_t> singles(const Axis& axis, int64_t unit, bool may_split) const {
    if (axis.single > 0) return {axis.single};
    std::vector<int64_t> sizes;
    const int64_t least =
        r_.is_mx && axis.base < 1 && axis.single_multiple < 1 && axis.largest_single < 1 ? kMxPieceMultiple : 0;
    const int64_t multiple = round_up(std::max({axis.base, axis.single_multiple, unit, least}), unit);
    for (int64_t parts = may_split ? std::min(r_.cores, kMostPieces) : 1; parts >= 1; --parts) {
      const int64_t share = std::max(ceil_div(axis.size, parts), axis.least_single);
      const int64_t size = std::min(round_up(share, multiple), axis.size);
      if (axis.largest_single > 0 && size > axis.largest_single) break;
      if (sizes.empty() || sizes.back() != size) sizes.push_back(size);
    }
    return sizes;
  }

  /// The largest base up to `limit` that the axis allows. With `is_even`, one that leaves no tail if there is one.
  static int64_t base_along(const Axis& axis, int64_t single, int64_t unit, int64_t limit, bool is_even) {
    if (axis.base > 0) return axis.base;
    if (axis.largest_base > 0) limit = std::min(limit, axis.largest_base);
    const int64_t largest = std::max(std::min(limit / unit * unit, round_up(single, unit)), unit);
    for (int64_t base = largest; is_even && 2 * base >= largest && base >= axis.least_base; base -= unit) {
      if (single % base == 0) return base;
    }
    return std::max(largest, round_up(axis.least_base, unit));
  }

  /// Along M or K.
  int64_t least_base(int64_t single, int64_t unit) const {
    return r_.holds_3x3 ? round_up(ceil_div(single, 3), unit) : unit;
  }

  Extents choose_base(Extents single) const {
    // A kernel that takes tiles in UB usually has two buffers for them, and places the tiles by counting.
    const bool is_even = r_.c.is_in_ub;
    const int64_t area = std::min(r_.l0c_bytes / 4, is_even ? r_.ub_bytes * 4 / r_.c.bits : r_.l0c_bytes);
    Extents base;
    const int64_t least_m = r_.m.base > 0 ? r_.m.base : std::min<int64_t>(round_up(single.m, unit_.m), 128);
    base.n = base_along(r_.n, single.n, unit_.n, std::min<int64_t>(256, std::max(area / least_m, unit_.n)), is_even);
    base.m = base_along(r_.m, single.m, unit_.m, area / base.n >= 256 ? 256 : std::min<int64_t>(area / base.n, 128),
                        is_even);
    // Two blocks of each operand fit in L0, so that a load overlaps a product.
    const int64_t depth = std::min(r_.l0a_bytes / round_up(base.m, unit_.m), r_.l0b_bytes / round_up(base.n, unit_.n));
    const int64_t limit = std::min<int64_t>(depth * 4 / r_.a.bits, 1024);
    base.k = base_along(r_.k, single.k, unit_.k,
                        limit >= single.k ? limit : std::max(std::bit_floor<uint64_t>(limit), 1UL), false);
    if (r_.m.base < 1) base.m = std::max(base.m, least_base(single.m, unit_.m));
    if (r_.k.base < 1) base.k = std::max(base.k, least_base(single.k, unit_.k));
    return base;
  }

  CoreTiling for_core(Extents single) const {
    CoreTiling core{single, choose_base(single)};
    while (fit(core), !core.refusal.empty() && shrink(core.base, single)) {
    }
    return core;
  }

  /// Halves the longest side of the base block that the user has left free.
  bool shrink(Extents& base, Extents single) const {
    int64_t* longest = nullptr;
    int64_t halved = 0;
    const auto consider = [&](int64_t& side, const Axis& axis, int64_t unit, int64_t least) {
      if (axis.base > 0 || side <= least || (longest != nullptr && side <= *longest)) return;
      longest = &side;
      halved = std::max(round_up(side / 2, unit), least);
    };
    consider(base.k, r_.k, unit_.k, least_base(single.k, unit_.k));
    consider(base.n, r_.n, unit_.n, unit_.n);
    consider(base.m, r_.m, unit_.m, least_base(single.m, unit_.m));
    if (longest != nullptr) *longest = halved;
    return longest != nullptr;
  }

  int64_t a_bytes(int64_t m, int64_t k) const { return fractal_bytes(m, k, r_.a.bits, !r_.a.is_transposed); }
  int64_t b_bytes(int64_t n, int64_t k) const {
    return fractal_bytes(n, r_.is_sparse ? k / 2 : k, r_.b.bits, r_.b.is_transposed);
  }

  void fit(CoreTiling& core) const {
    const int64_t m = core.base.m, n = core.base.n, k = core.base.k;
    const Extents& single = core.single;
    core.a_block = a_bytes(m, k);
    core.b_block = b_bytes(n, k);
    core.c_block = 4 * m * n;
    core.refusal.clear();
    const auto require_room = [&](const char* what, int64_t bytes, const char* memory, int64_t room) {
      if (bytes <= room || !core.refusal.empty()) return;
      core.refusal = cat("with a base block of ", m, " x ", n, " x ", k, ", ", what, " needs ", bytes, " bytes of ",
                         memory, ", which has ", room);
    };
    require_room("A", core.a_block, "L0A", r_.l0a_bytes);
    require_room("B", core.b_block, "L0B", r_.l0b_bytes);
    require_room("C", core.c_block, "L0C", r_.l0c_bytes);
    if (r_.has_bias) require_room("the bias", 4 * n, "the bias table", r_.bias_table_bytes);
    if (!core.refusal.empty()) return;

    const int64_t whole_a = a_bytes(single.m, single.k), whole_b = b_bytes(single.n, single.k);
    if (r_.batch_in_l1 > 0) {
      const int64_t each = std::min(whole_a / 2 + whole_b / 2, int64_t{1} << 30) * 2;
      require_room("a whole batch", r_.batch_in_l1 * each, "L1", r_.l1_bytes);
    }
    const int64_t rows = (r_.has_bias ? round_up(n * r_.bias.bits / 8, 64) : 0) + (r_.has_scales ? 8 * n : 0);
    const int64_t taken = rows + (r_.a.is_in_l1 ? whole_a : 0) + (r_.b.is_in_l1 ? whole_b : 0);
    const int64_t indices = r_.is_sparse ? core.b_block / 4 : 0;
    const BlockCounts blocks{
        {ceil_div(single.m, m), (r_.a.is_in_l1 ? 0 : core.a_block) + (r_.is_mx ? mx_scale_bytes(m, k) : 0)},
        {ceil_div(single.n, n), (r_.b.is_in_l1 ? 0 : core.b_block + indices) + (r_.is_mx ? mx_scale_bytes(n, k) : 0)},
        ceil_div(single.k, k)};
    require_room("the product", taken + blocks.a.block_bytes + blocks.b.block_bytes, "L1", r_.l1_bytes);
    if (!core.refusal.empty()) return;
    core.l1 = choose_l1_use(blocks, r_.l1_bytes - taken, r_.order);
    if (r_.holds_3x3) {
      if (std::max(blocks.a.tiles, blocks.k_blocks) > 3)
        core.refusal = "N_BUFFER_33 takes at most 3 x 3 base blocks of A on a core";
      const int64_t of_a = blocks.a.tiles * blocks.k_blocks * core.a_block, of_b = blocks.k_blocks * core.b_block;
      core.l1 = {{blocks.a.tiles, blocks.k_blocks, 1},
                 {1, blocks.k_blocks, 2},
                 false,
                 of_a + 2 * of_b,
                 of_a + blocks.b.tiles * of_b};
      require_room("N_BUFFER_33", taken + core.l1.bytes, "L1", r_.l1_bytes);
    }
    core.l1_bytes = core.l1.bytes + rows;
  }

  /// Whether pieces of long rows start inside a line of the cache.
  bool cuts_lines(const Axis& axis, int64_t single) const {
    const int64_t bytes = single * r_.a.bits / 8;
    return single < axis.size && bytes > kLineBytes && bytes % kLineBytes != 0;
  }

  double cost(const CoreTiling& core) const {
    const auto [m, n, k] = core.single;
    const auto padded = [](int64_t size, int64_t unit) { return static_cast<double>(round_up(size, unit)); };
    const double area =
        has_fixed_tile() ? padded(m, core.base.m) * padded(n, core.base.n) : padded(m, 16) * padded(n, 16);
    const double products = area * padded(k, c0_) / static_cast<double>(256 * c0_) * (r_.a.bits == 32 ? 2 : 1);
    // The traffic counts whole blocks, of which the last ones may be mostly empty.
    const double used = padded(m, 16) / padded(m, core.base.m) * padded(n, 16) / padded(n, core.base.n);
    double loads = has_fixed_tile() ? 0 : used * static_cast<double>(core.l1.traffic) / kBytesPerCycle;
    if (r_.a.is_transposed && cuts_lines(r_.m, m)) loads *= kCutLinePenalty;
    if (!r_.b.is_transposed && cuts_lines(r_.n, n)) loads *= kCutLinePenalty;
    const double stores = area * static_cast<double>(r_.c.bits) / 8 / kBytesPerCycle * (k < r_.k.size ? 2 : 1);
    double cycles = kStartCycles + std::max({products, loads, stores}) + (products + loads + stores) / 8;

    const auto is_ragged = [](const Axis& axis, int64_t single) { return axis.size % single != 0; };
    if (is_ragged(r_.m, m) || is_ragged(r_.n, n) || is_ragged(r_.k, k)) cycles *= kRaggedPenalty;
    if (r_.cores % 2 == 0 && pieces(core.single) % 2 != 0) cycles *= kOddCountPenalty;
    // A kernel puts all of an operand into L1 itself, so that is split only if it must be.
    if ((r_.a.is_in_l1 && m < r_.m.size) || (r_.b.is_in_l1 && n < r_.n.size)) cycles *= kMostPieces;
    return cycles;
  }

  const TilingRequest& r_;
  int64_t c0_, square_;
  Extents unit_;  ///< Base blocks and pieces are multiples of it.
};

std::string refusal_of(const TilingRequest& r) {
  if (r.m.size < 1 || r.n.size < 1 || r.k.size < 1)
    return cat("the shape is ", r.m.size, " x ", r.n.size, " x ", r.k.size, "; call SetShape with positive sizes");
  if (static_cast<double>(r.m.size) * static_cast<double>(r.n.size) * static_cast<double>(r.k.size) > 0x1p56)
    return "M x N x K is above 2^56";
  if (r.cores < 1) return cat("SetDim was given ", r.cores);
  if (r.a.bits == 0 || r.c.bits == 0 || (r.has_bias && r.bias.bits == 0)) return "the cube does not take that dtype";
  if (r.a.bits != r.b.bits) return "A and B have dtypes of different sizes";
  if (r.is_mx && r.a.bits > 8) return "MXMODE takes operands of fp8 or fp4";
  if (const int64_t unit = r.is_mx ? kMxBaseKMultiple : 256 / r.a.bits; r.k.base > 0 && r.k.base % unit != 0)
    return cat("the fixed baseK of ", r.k.base, " is no multiple of ", unit);
  return "";
}

}  // namespace

int64_t bias_table_bytes(bool is_950) { return capacity_on(kArchs[is_950 ? 1 : 0], Memory::BT); }

bool search_tiling(const TilingRequest& request, TCubeTiling& tiling, const char* file, int line) {
  CoreTiling core;
  core.refusal = refusal_of(request);
  if (core.refusal.empty()) core = TilingSearch(request).best();
  if (!core.refusal.empty()) {
    ascendc::warn_on_host(cat("GetTiling finds no tiling: ", core.refusal).c_str(), {{}, file, line});
    return false;
  }
  const bool is_given = request.m.single > 0 && request.n.single > 0;
  tiling.usedCoreNum = static_cast<int32_t>(is_given ? request.cores : TilingSearch(request).pieces(core.single));
  tiling.singleCoreM = static_cast<int32_t>(core.single.m);
  tiling.singleCoreN = static_cast<int32_t>(core.single.n);
  tiling.singleCoreK = static_cast<int32_t>(core.single.k);
  tiling.baseM = static_cast<int32_t>(core.base.m);
  tiling.baseN = static_cast<int32_t>(core.base.n);
  tiling.baseK = static_cast<int32_t>(core.base.k);
  write_l1_use(core.l1, tiling);
  tiling.dbL0A = l0_copies(core.a_block, request.l0a_bytes);
  tiling.dbL0B = l0_copies(core.b_block, request.l0b_bytes);
  tiling.dbL0C = l0_copies(core.c_block, request.l0c_bytes);
  tiling.mxTypePara = request.is_mx ? ascendc::cube::kScalesWithTheirBlocks : 0;
  tiling.isBias = request.has_bias ? 1 : 0;
  tiling.shareL1Size = static_cast<int32_t>(core.l1_bytes);
  tiling.shareL0CSize = static_cast<int32_t>(core.c_block);
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  return true;
}

}  // namespace ascsim
