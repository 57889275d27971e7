#pragma once

#include <array>
#include <span>
#include <string_view>

#include "base/source_location.h"
#include "isa/footprint.h"

/// What observers hear of a region: the kernel's own code running on the V pipe. The other pipes see all of a region as
/// one instruction, since no flag can stand inside it.
namespace ascsim {

enum class RegionKind : uint8_t { Registers, Simt };

struct RegionInfo {
  RegionKind kind = RegionKind::Registers;
  std::string_view name;  ///< A literal, such as "a vector function".
  SourceLocation where;
  int64_t threads = 0;
};

/// The classes of register instructions that differ in cost.
enum class RegionOp : uint8_t {
  Load,
  Store,
  Indexed,  ///< A gather from UB, or a scatter to it.
  Simple,   ///< Sums, products, extremes, logic, comparisons, choices and fills.
  Mask,
  Cast,
  Slow,  ///< Exp, Ln, Sqrt and Div. One on 16-bit elements counts twice.
  Reduce,
  Shuffle,
  Barrier,
};

struct RegionCounts {
  int64_t& operator[](RegionOp op) { return by_op[static_cast<int>(op)]; }
  int64_t operator[](RegionOp op) const { return by_op[static_cast<int>(op)]; }

  std::array<int64_t, static_cast<int>(RegionOp::Barrier) + 1> by_op{};
};

/// A call inside a region.
struct RegionSite {
  std::string_view call;  ///< A literal.
  SourceLocation where;
};

/// Bytes of UB or GM that one call touched, maybe over many iterations: `rows.count` runs of `bytes`.
struct RegionAccess {
  RegionSite site;
  isa::Role role = isa::Role::Read;  ///< `Update` is an atomic.
  isa::Address start;
  int64_t bytes = 0;
  isa::Axis rows;

  isa::Access footprint() const { return {role, start, bytes, {rows}}; }
};

/// Accesses that have been made, in no particular order.
using RegionBatch = std::span<const RegionAccess>;

}  // namespace ascsim
