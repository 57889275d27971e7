#pragma once

#include <cstddef>

/// Switching between threads. `swapcontext` makes a system call, which costs as much as a hundred threads of an add.
namespace ascsim::ascendc::simt {

/// Given the stack pointer of the code that has stopped, returns that of the code to go on with.
using Chooser = std::byte* (*)(void* argument, std::byte* stopped);

/// Pushes the registers that a call must keep, calls `choose` on the stack that ends at `side`, and pops those
/// registers from the stack that it returns.
[[gnu::visibility("hidden")]] void switch_stack(void* argument, Chooser choose,
                                                std::byte* side) asm("ascsim_switch_stack");

/// Fills the top of a stack so that switching to the result calls `entry`, which must not return.
std::byte* prepare_stack(std::byte* top, void (*entry)());

}  // namespace ascsim::ascendc::simt
