#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace ascsim {

/// Zeros that take host memory only where they are touched, if they are many. Throws std::bad_alloc.
using Zeros = std::unique_ptr<void, void (*)(void*)>;
Zeros allocate_zeros(int64_t bytes);

/// One bit for each byte of a memory, all clear at first. Any thread may call. Ranges are [low, high), and lie inside.
class ByteBitmap {
 public:
  explicit ByteBitmap(int64_t bytes) : words_(allocate_zeros((bytes + 63) / 64 * 8)) {}

  void assign(int64_t low, int64_t high, bool value);
  /// The first byte whose bit has that value, or else `high`.
  int64_t find(int64_t low, int64_t high, bool value) const;

 private:
  Zeros words_;
};

}  // namespace ascsim
