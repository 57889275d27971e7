#pragma once

#include <cstddef>

#include "check/region.h"

namespace ascsim::check {

/// A sum over bytes, each weighted by its place, so that the digests of two regions add up to that of their union.
__extension__ using Digest = unsigned __int128;
Digest digest_of(const std::byte* data, Span place);

}  // namespace ascsim::check
