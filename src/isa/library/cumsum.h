#pragma once

#include <utility>

#include "isa/library/rows.h"

namespace ascsim::isa {

inline constexpr Contract<AxisProblem> kCumSum{
    .name = "CumSum",
    .dtypes = kFloats,
    .scratch = [](Arch, const AxisProblem& p) -> ScratchSizes {
      if (!p.last_axis) return {p.dtype == Dtype::F16 ? kFloatBytes * p.rows * p.columns : 0};
      // It transposes 16 rows at a time.
      const int64_t band = (p.dtype == Dtype::F16 ? 96 : 128) * p.columns;
      return {.min = band, .max = band * ceil_div(p.rows, 16)};
    },
    .in_place = InPlace::Allowed};

/// `CumSum`.
struct CumSum {
  enum class Edge : uint8_t { None, LastRow, LastColumn };

  Dtype dtype;
  Address dst, src;
  Field rows = 0, columns = 0;
  bool last_axis = true;
  bool sklansky = false;
  Scratch scratch;
  Edge edge = Edge::None;  ///< What `edge_dst` gets a copy of.
  Address edge_dst;
};

constexpr Names names(const CumSum&) { return {"cumsum", "CumSum"}; }
constexpr Unit unit(const CumSum&) { return kVectorUnit; }
constexpr bool is_empty(const CumSum& i) { return i.rows == 0 || i.columns == 0; }

void describe(const CumSum& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("rows", i.rows, 0, kMaxSide);
  f.number("columns", i.columns, 0, kMaxSide);
  f.flag(i.last_axis ? "last_axis" : "first_axis", true);
  f.flag("sklansky", i.sklansky);
  describe(i.scratch, f);
  if (i.edge == CumSum::Edge::None) return;
  f.address(i.edge == CumSum::Edge::LastRow ? "last_row" : "last_column", i.edge_dst, {Memory::UB});
}

inline void check(const CumSum& i, Target target) {
  require_dtype(i.dtype, target.arch, kCumSum.dtypes);
  if (i.sklansky) require(target, cap::kSklanskyScan);
  const int64_t c0 = block_elements(i.dtype);
  if (i.columns % c0 != 0) {
    refuse("misaligned-local", {"pad each row to ", round_up(i.columns, c0), " elements"}, "a row of ", i.columns, ' ',
           i.dtype, " is ", bytes_of(i.columns, i.dtype), " bytes, but must be a multiple of 32 bytes");
  }
  const int64_t needed = kCumSum.scratch(target.arch, {{i.dtype, i.rows, i.columns}, i.last_axis}).floor;
  if (i.scratch.bytes < needed) {
    refuse("buffer-overrun", "reserve at least the minimum that GetCumSumMaxMinTmpSize gives", "it needs ", needed,
           " bytes of scratch, but has ", i.scratch.bytes);
  }
}

void footprint(const CumSum& i, Arch, const auto& touch) {
  const int64_t bytes = bytes_of(i.rows * i.columns, i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes));
  if (i.edge == CumSum::Edge::None) return;
  touch(access(Role::Write, i.edge_dst, bytes_of(i.edge == CumSum::Edge::LastRow ? i.columns : i.rows, i.dtype)));
}

void flow(const CumSum& i, const auto& flows) {
  flows.add(output(i.dst, i.dtype), input(i.src, i.dtype), i.rows * i.columns);
  const Grid strides = i.last_axis ? Grid{i.columns, 1} : Grid{1, i.columns};
  flows.add(output(i.dst, i.dtype, strides, strides[1]), output(i.dst, i.dtype, strides),
            i.last_axis ? i.rows : i.columns, (i.last_axis ? i.columns : i.rows) - 1);
  if (i.edge == CumSum::Edge::LastRow) {
    flows.add(output(i.edge_dst, i.dtype), output(i.dst, i.dtype, {1}, (i.rows - 1) * i.columns), i.columns);
  } else if (i.edge == CumSum::Edge::LastColumn) {
    flows.add(output(i.edge_dst, i.dtype), output(i.dst, i.dtype, {i.columns}, i.columns - 1), i.rows);
  }
}

constexpr Sharing sharing(const CumSum&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const CumSum& i) { return Arithmetic{i.dtype, i.dtype}; }

void cost(const CumSum& i, auto& meter) {
  meter.count(i.rows * i.columns, i.dtype);
  const auto [length, across] = i.last_axis ? std::pair(i.columns, i.rows) : std::pair(i.rows, i.columns);
  if (i.last_axis) meter.transpose(2 * i.rows, i.columns, i.dtype);
  const int64_t repeats = length * repeats_of(across, Dtype::F32);
  i.sklansky ? meter.calls(meter.halvings(length), meter.halvings(length) * repeats / 2, meter.two_sources())
             : meter.calls(length, repeats, meter.two_sources());
}

}  // namespace ascsim::isa
