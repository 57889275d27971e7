#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `Broadcast`: [outer, 1, inner] to [outer, copies, inner]. A2 needs `outer` or `inner` to be 1.
struct Broadcast {
  static constexpr ByArch<DtypeSet> dtypes() {
    using enum Dtype;
    return {DtypeSet{I8, U8, F16, F32}, kWholeBytes};
  }

  Dtype dtype;
  Address dst, src;
  Field outer = 1, copies = 1, inner = 1;
  Scratch scratch;
};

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
