#pragma once

#include "compiler/device/program.h"

/// The passes over a device program, in the order that `compile` runs them. They throw UserError.
namespace ascsim::device {

/// Removes scalar computations that nothing reads, and the loops and branches that this leaves empty.
///   before: %a = mul %i, 2;  %b = add %i, 1   after: %b = add %i, 1
///           copy_pad src=GM0+%b                      copy_pad src=GM0+%b
void remove_dead_code(Program& program);

/// Leaves the cores that have no work out of `mix`. Both cores of a mixed kernel run its scalar code, so a scalar load
/// that the cube's instructions depend on is issued on the cube as well.
///   before: %n = vector: scalar_load GM0      after: %n = cube: scalar_load GM0;  %n = vector: scalar_load GM0
///           for %i in range(%n) { mmad }             for %i in range(%n) { mmad }
void place_on_cores(Program& program);

/// Gives each buffer its address. Buffers that are never needed at once share bytes. In a loop with an unroll factor,
/// a buffer that passes between pipes gets a ring of that many slots, or of as many as fit.
///   before: declare #0                        after: counter %slot modulo 2
///           copy_pad dst=#0                          buffer #0 at UB+0, 2 x 32 KiB
void assign_addresses(Program& program);

/// Orders instructions on different pipes and cores that touch the same bytes. Needs addresses assigned.
///   before: for i {                           after: set_flag V->MTE2 0, 1
///             copy_pad dst=#0                        for i {
///             exp src=#0                               wait_flag V->MTE2 %slot;  copy_pad;  set_flag MTE2->V %slot
///           }                                          wait_flag MTE2->V %slot;  exp;  set_flag V->MTE2 %slot
///                                                    }
///                                                    wait_flag V->MTE2 0, 1
/// The set and wait with the number `omitted` are left out.
void insert_flags(Program& program, std::optional<int> omitted);

/// Gives the buffers in GM a place in the block's part of the workspace, which becomes the last parameter.
///   before: fixpipe dst=#3                    after: %start = mul %block_index, 8192
///                                                    fixpipe dst=GM4+(add %start, 4096)
void address_workspace(Program& program);

/// Not a pass: removes all but the chosen statements and what they depend on.
void keep_only(Program& program, FunctionRef<bool(const Statement&)> is_chosen);

/// Not a pass: removes what that kind of core does not run.
void keep_work_of(Program& program, CoreKind core);

}  // namespace ascsim::device
