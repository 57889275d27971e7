#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `rows` and `columns` are the result's.
struct BroadcastProblem : Problem {
  int64_t source_elements = 0;
  bool stretches_columns = false;  ///< The source is one column, and not one row.
};

inline constexpr Contract<BroadcastProblem> kBroadcast{
    .name = "Broadcast",
    .dtypes = {DtypeSet{Dtype::I8, Dtype::U8, Dtype::F16, Dtype::F32}, kWholeBytes},
    .scratch = [](Arch arch, const BroadcastProblem& p) -> ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) return {};
      // Bytes are converted to float16 and back.
      const int64_t elements = p.rows * p.columns, width = std::max<int64_t>(p.width(), 2), c0 = kBlockBytes / width;
      const int64_t widened = p.width() == 1 ? 2 * (round_up(p.source_elements, c0) + round_up(elements, c0)) : 0;
      const bool is_trivial = p.source_elements == elements || p.source_elements == 1;
      if (is_trivial && widened == 0) return {};
      if (is_trivial || !p.stretches_columns) return {.min = widened + kBlockBytes, .floor = widened};
      const int64_t padded = p.columns % c0 != 0 ? round_up(p.columns, c0) : 0;
      return {.min = widened + kBlockBytes * (c0 + padded),
              .max = widened + kBlockBytes * round_up(p.rows, 8) + p.rows * width * padded};
    },
    .in_place = InPlace::Fails};

/// `Broadcast`: [outer, 1, inner] to [outer, copies, inner]. A2 needs `outer` or `inner` to be 1.
struct Broadcast {
  static constexpr ByArch<DtypeSet> dtypes() { return kBroadcast.dtypes; }

  Dtype dtype;
  Address dst, src;
  Field outer = 1, copies = 1, inner = 1;
  Scratch scratch;
};

constexpr BroadcastProblem problem_of(const Broadcast& i) {
  const bool by_column = i.inner == 1;
  return {{i.dtype, by_column ? i.outer : i.outer * i.copies, by_column ? i.copies : i.inner},
          i.outer * i.inner,
          by_column};
}

constexpr Names names(const Broadcast&) { return {"broadcast", "Broadcast"}; }
constexpr Unit unit(const Broadcast&) { return kVectorUnit; }
constexpr bool is_empty(const Broadcast& i) { return i.outer == 0 || i.copies == 0 || i.inner == 0; }

void describe(const Broadcast& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("outer", i.outer, 0, kMaxSide / 2);
  f.number("copies", i.copies, 0, kMaxSide / 2);
  f.number("inner", i.inner, 0, kMaxSide / 2);
  describe(i.scratch, f);
}

inline void check(const Broadcast& i, Target target) {
  require_dtype(i.dtype, target.arch, Broadcast::dtypes());
  if (i.outer != 1 && i.inner != 1) require(target, cap::kBroadcastOfAnyAxis);
}

void footprint(const Broadcast& i, Arch, const auto& touch) {
  const int64_t bytes = i.outer * i.inner * byte_width(i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes * i.copies));
}

void flow(const Broadcast& i, const auto& flows) {
  if (i.inner == 1)
    return flows.add(output(i.dst, i.dtype, {1, i.copies}), input(i.src, i.dtype, {0, 1}), i.copies, i.outer);
  flows.add(output(i.dst, i.dtype, {1, i.inner, i.copies * i.inner}), input(i.src, i.dtype, {1, 0, i.inner}), i.inner,
            i.copies, i.outer);
}

constexpr Sharing sharing(const Broadcast&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Broadcast&) { return kNoArithmetic; }

void cost(const Broadcast& i, auto& meter) {
  if (i.inner == 1) meter.call(ceil_div(i.outer, 8), 1);
  meter.call(i.outer * repeats_of(i.copies * i.inner, i.dtype), 1);
}

}  // namespace ascsim::isa
