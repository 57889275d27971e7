#pragma once

#include <cstdint>

#include "base/dtype.h"
#include "base/spelling.h"
#include "platform/chip.h"

namespace ascsim::isa {

/// Every number in an instruction is held at full width, so that legality sees a value before the chip's narrower
/// field would cut it, and so that a device program can fill any of them from a scalar register.
using Field = int64_t;

inline constexpr int64_t kBlockBytes = 32;
inline constexpr int64_t kRepeatBytes = 256;
inline constexpr int64_t kFractalBytes = 512;
inline constexpr int64_t kFractalRows = 16;

/// C0: the elements in one 32-byte block.
constexpr int64_t block_elements(Dtype dtype) { return 8 * kBlockBytes / bit_width(dtype); }
constexpr int64_t repeat_elements(Dtype dtype) { return 8 * block_elements(dtype); }
constexpr int64_t bytes_of(int64_t elements, Dtype dtype) { return (elements * bit_width(dtype) + 7) >> 3; }

enum class CoreKind : uint8_t { Cube, Vector };
enum class Pipe : uint8_t { S, V, M, Mte1, Mte2, Mte3, Fix, All };
inline constexpr int kPipeCount = 7;  ///< `All` is not a pipe of its own.

struct Address {
  Field offset = 0;  ///< In bytes: from the start of a local memory, or of the GM buffer.
  Memory memory = Memory::GM;
  uint8_t sub_block = 0;     ///< Which vector core's UB a cube core means.
  bool bypasses_l2 = false;  ///< `SetL2CacheHint(CACHE_MODE_DISABLE)` on a GM tensor. It changes only the time taken.
  /// In GM, an index into the launch's buffers. In a local memory, an index into its named tiles, or -1.
  int32_t buffer = -1;
  /// The local tensor that this address was derived from; 0 bytes if unknown. Only observers look at it.
  int32_t tensor_start = 0;
  int32_t tensor_bytes = 0;
};

/// The `buffer` of a view: a local tensor that was cut from a larger one, and may share its bytes with others.
inline constexpr int32_t kViewBuffer = INT32_MIN + 1;

/// The offset of a local tensor that has not been given any memory.
inline constexpr int64_t kUnallocated = -(int64_t{1} << 60);

/// A sum that overflows wraps around, to an address far outside every memory.
constexpr Address operator+(Address address, int64_t bytes) {
  address.offset = static_cast<int64_t>(static_cast<uint64_t>(address.offset) + static_cast<uint64_t>(bytes));
  return address;
}

/// Space that a library routine overwrites; none if it has 0 bytes.
struct Scratch {
  Address address;
  Field bytes = 0;
};

/// How a write to GM combines with what is there.
enum class Atomic : uint8_t { None, Add, Max, Min };
inline constexpr Spelling kAtomics[] = {{"none", "None"}, {"add", "Add"}, {"max", "Max"}, {"min", "Min"}};
constexpr const Spelling& info(Atomic member) { return kAtomics[static_cast<int>(member)]; }

/// Whether issuing the instruction gives the scalar unit a value.
template <class Instruction>
inline constexpr bool kGivesValue = false;

std::ostream& operator<<(std::ostream& out, CoreKind kind);
std::ostream& operator<<(std::ostream& out, Pipe pipe);

}  // namespace ascsim::isa
