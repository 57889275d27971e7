#pragma once

#include "compiler/device/program.h"

/// Names for what the user did not name. `Names` later makes them legal and distinct.
namespace ascsim::emit {

/// What the kernel calls the tile in that buffer at that statement. A buffer holds several tiles in turn.
const std::string& name_at(const device::Program& program, const device::Statement& statement, int buffer,
                           bool is_written);

/// Calls each buffer after the instruction that first writes it. The cube's buffers also get their memory's name.
///   before: copy_pad dst=#0 src=x;  exp dst=#1 src=#0        after: #0 is `x_tile`, and #1 is `x_tile_exp`
void name_buffers(device::Program& program);

/// Gives each register that has neither a name nor a role one after what computes it, or after the loop that it bounds.
void name_registers(device::Program& program);

}  // namespace ascsim::emit
