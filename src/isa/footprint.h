#pragma once

#include <array>

#include "isa/operand.h"

namespace ascsim::isa {

enum class Role : uint8_t { Read, Write, Update };

struct Axis {
  int64_t count = 1;
  int64_t stride = 0;  ///< In bytes.
};

/// Exactly the bytes of one operand, or of a part of one: runs of `bytes`, repeated along each axis.
struct Access {
  Role role;
  Address start;
  int64_t bytes;
  std::array<Axis, 5> axes{};  ///< Innermost first.
};

}  // namespace ascsim::isa
