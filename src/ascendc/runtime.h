#pragma once

#include <cstddef>
#include <type_traits>

#include "base/integer.h"
#include "base/source_location.h"
#include "isa/copy.h"
#include "isa/cube.h"
#include "isa/library.h"
#include "isa/rearrange.h"
#include "isa/scalar.h"
#include "isa/sync.h"
#include "isa/vector.h"

/// What the Ascend C headers stand on. Everything here acts on the core that the calling code is running on.
namespace ascsim::ascendc {

// The headers reach this namespace through one alias.
namespace isa = ascsim::isa;
using ascsim::Arch, ascsim::Bits, ascsim::CompareOp, ascsim::Dtype, ascsim::Memory, ascsim::ReduceOp, ascsim::Rounding,
    ascsim::ScalarSide, ascsim::VectorOp, ascsim::ceil_div, ascsim::round_up;

/// As a defaulted last parameter, the place of the call.
struct Here : SourceLocation {
  struct Tag {};
  constexpr Here(Tag /*unused*/ = {}, const char* caller = __builtin_FILE(), int32_t at = __builtin_LINE())
      : SourceLocation{caller, at} {}
};

/// A class, since g++ and clang give a function different symbols if an expression decides its return type.
template <class Instruction>
struct Result : std::conditional<isa::kGivesValue<Instruction>, Bits, void> {};

/// Issues the instruction under the core's modes. In a mixed kernel, one meant for the other kind of core is skipped.
template <class Instruction>
typename Result<Instruction>::type issue(const Instruction& instruction, Here here);

/// Loops that the 950 can put around each copy in one direction. Strides are in bytes.
struct CopyLoops {
  bool is_on = false;
  int64_t sizes[2] = {}, src_strides[2] = {}, dst_strides[2] = {};
};

/// The core's registers that later calls depend on.
struct Modes {
  uint64_t mask_low = ~uint64_t{0}, mask_high = ~uint64_t{0};
  bool mask_counts = false;
  isa::Atomic atomic = isa::Atomic::None;
  Dtype atomic_dtype = Dtype::F32;
  bool saturates = false;
  bool hf32 = false, hf32_ties_away = false;
  bool has_pad_value = false;
  Bits pad_value = 0;
  Bits dequantise_scale = 0x3c00;
  CopyLoops loads, stores;
  isa::Load3d image;     ///< Its size, padding and `dst_stride`, for the 3-D loads that do not set their own.
  isa::Fixpipe fixpipe;  ///< Its matrices and scales, for `DataCopy` out of L0C.
  isa::Address last_reduction{isa::kUnallocated, Memory::UB};
  Bits merged_counts = 0;
  uint32_t mutexes_in_use = 0;
  uint8_t* system_workspace = nullptr;
  Here mask_set_at, atomic_set_at;
  bool mask_is_users = false;  ///< `SetVectorMask` loaded it, and not a call that sets its own.
};

Modes& modes();

struct Identity {
  Arch arch;
  bool is_cube;
  int64_t block, blocks;
  int64_t sub_block, cubes_per_block, vectors_per_block;
  uint64_t tiling_key;
};

const Identity& identity();
bool is_in_kernel();
int64_t capacity(Memory local);
/// The instructions that this core has issued.
int64_t instruction_count();

/// The launch's buffer that holds the pointer, or else the nearest one. `is_inside` tells which.
isa::Address locate(const void* gm, bool* is_inside = nullptr);
/// Copies out of GM, as the scalar unit does with a struct.
void read_gm(void* to, const void* gm, int64_t bytes, Here here);

/// Where the host keeps that byte of a local memory.
uint64_t host_address(const isa::Address& address);
/// The inverse of `host_address`. A number that is no host address is an offset.
isa::Address local_address(Memory memory, uint64_t host_address_or_offset);
/// Null unless all the bytes are inside a buffer or a memory. No observer hears of it.
const std::byte* peek(const isa::Address& address, int64_t bytes);

/// Stops the launch. `message` is a format with a `{}` for each number.
[[noreturn]] void fail(Here here, const char* code, const char* message, const char* hint, int64_t first = 0,
                       int64_t second = 0);
/// The same, for something that only an observer hears of.
void remark(Here here, bool is_error, const char* code, const char* message, const char* hint, int64_t first = 0,
            int64_t second = 0);
/// Stops the launch unless the chip is of that generation.
void require_arch(Arch arch, const char* feature, Here here);
/// Stops the launch unless the value fits its field.
void require_range(const char* field, int64_t value, int64_t lowest, int64_t highest, Here here);

/// ASCSIM_CUMSUM_LAST: whether a scan along the last axis gives its last row, and not its last column.
bool cumsum_gives_last_row();

}  // namespace ascsim::ascendc
