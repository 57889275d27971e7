#pragma once

#include "compiler/ir/ir.h"

/// The passes over the tile IR, in the order that `compile` runs them. They throw UserError.
namespace ascsim::passes {

using ir::Region;  // Not the machine's.

/// Notes the shapes that the kernel gives each pointer argument, where they follow from the scalar arguments.
///   copy_in x[%i, 0], of a tensor [%rows, %n * 2]   gives x the shape {"$1", "$2 2 *"}
void record_tensor_shapes(ir::Kernel& kernel);

/// Lists the tiles from which the host can work out each tile that a probe shows, since later passes fold some away.
///   %t = transpose %k;  probe %k                    shows %k, or else %t transposed back
void find_probe_sources(ir::Kernel& kernel);

/// Stops carrying a tile whose variable is only used again for another one.
///   before: %r = loop %x as %a { yield %y }   after: loop { }
void drop_unread_carries(ir::Kernel& kernel);

/// The cube multiplies one pair of matrices at a time, so each matrix of a batch becomes a tile of its own.
///   before: %a = copy_in x[0] : [2, 16, 32]   after: %a0 = copy_in x[0] : [16, 32];  %a1 = copy_in x[1] : [16, 32]
///           matmul_acc %c, %a, %b                    matmul_acc %c0, %a0, %b;  matmul_acc %c1, %a1, %b
void split_batches(ir::Kernel& kernel);

/// The cube's layouts cannot be reshaped, but a copy can drop dimensions of 1, or add leading ones.
///   before: %x = copy_in : [1, 16, 32]        after: %y = copy_in : [16, 32]
///           %y = reshape %x : [16, 32]
void fold_reshapes(ir::Kernel& kernel);

/// A transpose in UB is slow, and the load into L0A or L0B can do it at no cost.
///   before: %t = transpose %w : in UB         after: %b = copy %w : in L0B
///           matmul_acc %c, %a, %t                    matmul_acc %c, %a, (transpose %b)
void transpose_in_l0(ir::Kernel& kernel);

/// Gives each `Auto` tile the location that its users need, and copies operands that are somewhere else.
///   before: %a = copy_in x : in Auto          after: %a = copy_in x : in L0A
///           matmul_acc %c, %a, %b                    matmul_acc %c, %a, %b
///           exp %c                                   %u = copy %c : in UB
///                                                    exp %u
void infer_locations(ir::Kernel& kernel);

/// Under a `cv_strategy`, gives each of the two vector cores half of a product, and of every tile that meets it.
///   before: %u = copy %c : [32, 64] in UB     after: %u = copy halves_of_axis_0 %c : [16, 64] in UB
///           copy_out y[%i, 0] %u                     copy_out y[%i + 16 * sub_block_idx, 0] %u
void split_vector_work(ir::Kernel& kernel);

/// Leaves only moves that the chip has a path for, by going through L1 or, with extensions, through the
/// workspace in GM. Refuses tiles that cannot be where they are.
///   before: %a = copy_in x : in L0A           after: %t = copy_in x : in L1
///                                                    %a = copy %t : in L0A
void route_copies(ir::Kernel& kernel);

/// Merges each transposition into a copy next to it. Only UB can transpose on its own.
///   before: %a = copy %t : in L0A             after: %b = copy transpose %t : in L0A
///           %b = transpose %a
void fold_transposes(ir::Kernel& kernel);

/// Merges ReLU, casts and scales of an L0C tile into the copies that take it out.
///   before: %r = relu %c                      after: copy_out relu cast_to_float16 %c
///           copy_out (cast %r)
void fold_into_fixpipe(ir::Kernel& kernel);

/// Lets an element-wise operation on long rows read a broadcast operand where it is, with no tile to hold its copies.
/// A column is spread over one block for each row, which the vector unit reads again and again.
///   before: %b = broadcast %m : [2, 4096]     after: %b = broadcast %m : [2, 8]
///           %y = sub %x, %b                          %y = sub repeating operand 1 %x, %b
void fold_broadcasts(ir::Kernel& kernel);

/// A2 has no bfloat16 path into the bias table, so there a first product starts the accumulator.
///   before: %c = zeros_acc %bias              after: %c = zeros_acc
///                                                    matmul_acc %c, ones[m, 1], %bias[1, n]
void multiply_in_bias(ir::Kernel& kernel);

/// Numbers each tile's buffer. A result takes over an operand that dies in it, and a carried tile stays in one
/// buffer; a copy is added only where two of its values are needed at once.
///   before: %y = exp %x                       after: %y = exp %x : #0, where %x was #0
void assign_buffers(ir::Kernel& kernel);

}  // namespace ascsim::passes
