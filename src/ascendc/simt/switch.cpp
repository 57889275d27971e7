#include "ascendc/simt/switch.h"

#include <cstdint>

// An undefined return address ends a backtrace there.
#if defined(__x86_64__)
asm(R"(
  .pushsection .text
  .p2align 4
  .globl ascsim_switch_stack, ascsim_start_stack
  .hidden ascsim_switch_stack, ascsim_start_stack
  .type ascsim_switch_stack, @function
ascsim_switch_stack:
  .cfi_startproc
  .cfi_undefined rip
  push %rbp; push %r15; push %r14; push %r13; push %r12; push %rbx
  mov %rsi, %rax
  mov %rsp, %rsi
  mov %rdx, %rsp
  call *%rax
  mov %rax, %rsp
  pop %rbx; pop %r12; pop %r13; pop %r14; pop %r15; pop %rbp
  ret
ascsim_start_stack:
  call *%rbx
  ud2
  .cfi_endproc
  .popsection
)");
#elif defined(__aarch64__)
asm(R"(
  .pushsection .text
  .p2align 4
  .globl ascsim_switch_stack, ascsim_start_stack
  .hidden ascsim_switch_stack, ascsim_start_stack
  .type ascsim_switch_stack, %function
ascsim_switch_stack:
  .cfi_startproc
  .cfi_undefined x30
  sub sp, sp, #160
  stp x19, x20, [sp]; stp x21, x22, [sp, #16]; stp x23, x24, [sp, #32]; stp x25, x26, [sp, #48]
  stp x27, x28, [sp, #64]; stp d8, d9, [sp, #80]; stp d10, d11, [sp, #96]; stp d12, d13, [sp, #112]
  stp d14, d15, [sp, #128]; stp x29, x30, [sp, #144]
  mov x3, x1
  mov x1, sp
  mov sp, x2
  blr x3
  mov sp, x0
  ldp x19, x20, [sp]; ldp x21, x22, [sp, #16]; ldp x23, x24, [sp, #32]; ldp x25, x26, [sp, #48]
  ldp x27, x28, [sp, #64]; ldp d8, d9, [sp, #80]; ldp d10, d11, [sp, #96]; ldp d12, d13, [sp, #112]
  ldp d14, d15, [sp, #128]; ldp x29, x30, [sp, #144]
  add sp, sp, #160
  ret
ascsim_start_stack:
  blr x19
  brk #0
  .cfi_endproc
  .popsection
)");
#else
#error "ascsim runs on x86-64 and AArch64"
#endif

namespace ascsim::ascendc::simt {

[[gnu::visibility("hidden")]] void start_stack() asm("ascsim_start_stack");

std::byte* prepare_stack(std::byte* top, void (*entry)()) {
#ifdef __x86_64__
  constexpr int kWords = 7;
#else
  constexpr int kWords = 20;
#endif
  // The first word is the register that `start_stack` calls, and the last two are the frame and the return address.
  uintptr_t* const words = reinterpret_cast<uintptr_t*>(top) - kWords;
  words[0] = reinterpret_cast<uintptr_t>(entry);
  words[kWords - 2] = 0;
  words[kWords - 1] = reinterpret_cast<uintptr_t>(&start_stack);
  return reinterpret_cast<std::byte*>(words);
}

}  // namespace ascsim::ascendc::simt
