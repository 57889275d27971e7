#pragma once

#include <cstddef>

#include "check/byte_set.h"

namespace ascsim::check {

/// A sum over bytes, each weighted by its offset, so that the digests of two disjoint sets add up to that of their
/// union.
__extension__ using Digest = unsigned __int128;
Digest digest_of(const std::byte* data, ByteRange place);

}  // namespace ascsim::check
