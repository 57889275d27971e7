#pragma once

#include <cstddef>
#include <type_traits>

#include "ascendc/here.h"
#include "ascendc/pointer_state.h"
#include "ascendc/transfer_state.h"
#include "ascendc/vector_state.h"
#include "base/integer.h"
#include "isa/instruction_set.h"

/// The run time that the Ascend C headers call. Everything here acts on the core that the calling code is running on.
namespace ascsim::ascendc {

// The headers reach this namespace through one alias.
namespace isa = ascsim::isa;
using ascsim::Arch, ascsim::Bits, ascsim::CompareOp, ascsim::Dtype, ascsim::Memory, ascsim::ReduceOp, ascsim::Rounding,
    ascsim::ScalarSide, ascsim::VectorOp, ascsim::ceil_div, ascsim::round_up, ascsim::ByArch, ascsim::has;
namespace cap = ascsim::cap;

/// A class, since g++ and clang give a function different symbols if an expression decides its return type.
template <class Instruction>
struct Result : std::conditional<isa::kGivesValue<Instruction>, Bits, void> {};

/// Issues the instruction under the core's modes. In a mixed kernel, one meant for the other kind of core is skipped.
template <class Instruction>
typename Result<Instruction>::type issue(const Instruction& instruction, Here here);

/// While this lives, the core's instructions belong to a library routine. `name` is a literal.
class LibraryCall {
 public:
  LibraryCall(const char* name, Here here);
  LibraryCall(const LibraryCall&) = delete;
  LibraryCall& operator=(const LibraryCall&) = delete;
  ~LibraryCall();
};

/// The core's registers that later calls depend on.
struct Modes : VectorState, TransferState, PointerCallState {};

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
/// Null unless all the bytes are inside a buffer or a memory. Observers do not see this access.
const std::byte* peek(const isa::Address& address, int64_t bytes);

/// Stops the launch. `message` is a format with a `{}` for each number.
[[noreturn]] void fail(Here here, Code code, const char* message, const char* hint, int64_t first = 0,
                       int64_t second = 0);
/// Reports a finding to the observers, and lets the launch go on.
void remark(Here here, bool is_error, Code code, const char* message, const char* hint, int64_t first = 0,
            int64_t second = 0);
/// Stops the launch unless the chip has it.
void require(const Capability& capability, Here here);
/// Stops the launch unless the value fits its field.
void require_range(const char* field, int64_t value, int64_t lowest, int64_t highest, Here here);

/// ASCSIM_CUMSUM_LAST: whether a scan along the last axis gives its last row, and not its last column.
bool cumsum_gives_last_row();

}  // namespace ascsim::ascendc
