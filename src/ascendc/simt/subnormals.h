#pragma once

namespace ascsim::ascendc::simt {

/// The threads' exponentials, roots and divisions make a subnormal operand or result a zero of its sign.
constexpr float flushed(float x) { return x > -0x1p-126F && x < 0x1p-126F ? x * 0 : x; }

}  // namespace ascsim::ascendc::simt
